//! Vectors: what they do in any dimension.

mod angle;
mod operators;
mod types;

use crate::{Mask, Maybe, Packed, Scalar};
use core::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub, SubAssign};

pub(crate) use angle::Arc;
pub(crate) use operators::{linear, vector_operators};
pub use types::{Vec2, Vec3, Vec4};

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
    /// The sum of the products of the components.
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

/// A vector of any dimension. Indexing gives its components.
///
/// Arithmetic follows IEEE 754 and is not checked. Lengths are squared on the way, so they must lie between 10⁻¹⁸ and
/// 10¹⁹ in `f32`.
pub trait Vector<T: Scalar>: Linear<T> + Index<usize, Output = T> + IndexMut<usize> {
    /// The number of components.
    const DIM: usize;
    /// All components 0.
    const ZERO: Self;

    /// All components `value`.
    #[doc(alias = "splat")]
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
        has_direction(self).select(self.normalize(), fallback)
    }

    /// The same direction with length 1, or 0 if the vector is too short or too long to have one.
    #[inline(always)]
    fn normalize_or_zero(self) -> Self {
        self.normalize_or(Self::ZERO)
    }

    /// The same direction with length 1, or nothing if the vector is too short (10⁻¹⁸ or less), too long to be
    /// squared, or NaN.
    #[inline(always)]
    fn try_normalize(self) -> Maybe<Self> {
        has_direction(self).then_some(self.normalize())
    }

    /// [`Self::normalize`] by the processor's estimate of a root: the length is within 4 × 10⁻⁴ of 1. Unlike
    /// everything else here, its bits differ between machines. In `f64` there is no estimate, and it is exact.
    #[inline(always)]
    fn normalize_fast(self) -> Self {
        self * self.length_squared().inverse_sqrt_fast()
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

    /// `self` at `t = 0` and `other` at `t = 1`, with direction and length each changing at a steady rate. Opposite
    /// vectors turn by way of [`Self::any_perpendicular`]. If either has no direction, this is [`Self::lerp`].
    #[inline]
    fn slerp(self, other: Self, t: T) -> Self {
        (has_direction(self) & has_direction(other)).select(angle::slerp(self, other, t), self.lerp(other, t))
    }

    /// The angle to `other` in radians, in `[0, π]`. It keeps its digits near both ends, and is NaN if either is 0.
    #[inline(always)]
    fn angle_between(self, other: Self) -> T {
        Arc::new(self.normalize(), other.normalize()).angle
    }

    /// Whether no component is larger than that of `other`, or NaN.
    #[inline(always)]
    fn all_less_or_equal(self, other: Self) -> T::Mask {
        (1..Self::DIM).fold(self[0].less_or_equal(other[0]), |all, axis| all & self[axis].less_or_equal(other[axis]))
    }

    /// The Euclidean distance between two points.
    #[inline(always)]
    fn distance(self, other: Self) -> T {
        (other - self).length()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    fn distance_squared(self, other: Self) -> T {
        (other - self).length_squared()
    }

    /// The sum of the distances along the axes.
    #[inline(always)]
    fn manhattan_distance(self, other: Self) -> T {
        (other - self).abs().dot(Self::filled(T::ONE))
    }

    /// The largest of the distances along the axes.
    #[inline(always)]
    fn chebyshev_distance(self, other: Self) -> T {
        largest_magnitude(other - self)
    }

    /// The factor by which `direction` comes nearest to this vector; 0 if `direction` has no length.
    #[inline(always)]
    fn projection_factor(self, direction: Self) -> T {
        let length_squared = direction.length_squared();
        length_squared.greater(T::ZERO).select(self.dot(direction) / length_squared, T::ZERO)
    }

    /// The part of this vector along `direction`, which may have any length; 0 if it has none.
    #[inline(always)]
    fn project_onto(self, direction: Self) -> Self {
        direction * self.projection_factor(direction)
    }

    /// The part of this vector at a right angle to `direction`: what [`Self::project_onto`] leaves.
    #[inline(always)]
    fn reject_from(self, direction: Self) -> Self {
        self - self.project_onto(direction)
    }

    /// This vector after it has bounced off a surface whose `normal` has length 1.
    #[inline(always)]
    fn reflect(self, normal: Self) -> Self {
        let along = self.dot(normal);
        self - normal * (along + along)
    }

    /// This direction after it has crossed a surface, by Snell's law; nothing if it is totally reflected.
    ///
    /// Both vectors have length 1, and `normal` points against `self`. `ratio` is the index of refraction on the side
    /// that is left over that on the side that is entered.
    #[inline(always)]
    fn refract(self, normal: Self, ratio: T) -> Maybe<Self> {
        let along = self.dot(normal);
        let cos_squared = T::ONE - ratio * ratio * (T::ONE - along * along);
        cos_squared.greater_or_equal(T::ZERO).then_some(self * ratio - normal * (ratio * along + cos_squared.sqrt()))
    }

    /// A unit vector at a right angle to this one, which must have length 1.
    fn any_perpendicular(self) -> Self;
}

#[inline(always)]
fn has_direction<T: Scalar>(vector: impl Vector<T>) -> T::Mask {
    let square = vector.length_squared();
    // Below this the square has lost digits in single precision.
    square.greater(T::of(1e-36)) & square.less(T::INFINITY)
}

/// The largest absolute value of a field; NaN if one is NaN.
#[inline(always)]
pub fn largest_magnitude<P: Packed>(value: P) -> P::Scalar {
    let (first, rest) = (value.fields()[0].abs(), &value.fields()[1..]);
    rest.iter().fold(first, |most, &field| field.equal(field).select(field.abs().at_least(most), field))
}
