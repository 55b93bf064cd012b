//! Vectors: what they do in any dimension.

mod types;

use crate::{Mask, Packed, Scalar};
use core::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub, SubAssign};

pub(crate) use types::linear;
pub use types::{Vec2, Vec3};

/// A quantity that adds and scales: a vector, an inertia tensor, or a number (as an angular velocity is in 2D).
pub trait Linear<T: Scalar>:
    Packed<Scalar = T>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<T, Output = Self>
    + AddAssign
    + SubAssign
{
    /// The sum of the products of the components, added in their order.
    fn dot(self, other: Self) -> T;

    /// The square of the length.
    #[inline(always)]
    fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The Euclidean length.
    #[inline(always)]
    fn length(self) -> T {
        self.length_squared().sqrt()
    }
}

impl<T: Scalar> Linear<T> for T {
    #[inline(always)]
    fn dot(self, other: T) -> T {
        self * other
    }
}

/// A vector of either dimension. Indexing gives its components.
pub trait Vector<T: Scalar>: Linear<T> + Index<usize, Output = T> + IndexMut<usize> {
    /// The number of components.
    const DIM: usize;
    /// All components 0.
    const ZERO: Self;

    /// All components `value`.
    #[inline(always)]
    fn filled(value: T) -> Self {
        Self::from_fields(|_| value)
    }

    /// The vector that is `length` along one axis and 0 along the others.
    #[inline(always)]
    fn along(axis: usize, length: T) -> Self {
        Self::from_fields(|index| if index == axis { length } else { T::ZERO })
    }

    /// The same direction with length 1. Not finite if the length is 0.
    #[inline(always)]
    fn normalize(self) -> Self {
        self * (T::ONE / self.length())
    }

    /// The same direction with length 1, or `fallback` if the vector is too short or too long to have one.
    #[inline(always)]
    fn normalize_or(self, fallback: Self) -> Self {
        let square = self.length_squared();
        // Below this the square has lost digits in single precision.
        (square.greater(T::of(1e-36)) & square.less(T::INFINITY)).select(self.normalize(), fallback)
    }

    /// The product, component by component.
    #[inline(always)]
    fn scale(self, factors: Self) -> Self {
        self.zip_fields(factors, T::mul)
    }

    /// The absolute value of each component.
    #[inline(always)]
    fn abs(self) -> Self {
        Self::from_fields(|axis| self[axis].abs())
    }

    /// The smaller of each pair of components.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip_fields(other, T::at_most)
    }

    /// The larger of each pair of components.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip_fields(other, T::at_least)
    }

    /// The smallest component.
    #[inline(always)]
    fn min_element(self) -> T {
        (1..Self::DIM).fold(self[0], |least, axis| least.at_most(self[axis]))
    }

    /// The largest component.
    #[inline(always)]
    fn max_element(self) -> T {
        (1..Self::DIM).fold(self[0], |most, axis| most.at_least(self[axis]))
    }

    /// `self` at `t = 0`, `other` at `t = 1`, and a straight line through both.
    #[inline(always)]
    fn lerp(self, other: Self, t: T) -> Self {
        self + (other - self) * t
    }

    /// A unit vector at a right angle to this one, which must have length 1.
    fn any_perpendicular(self) -> Self;
}
