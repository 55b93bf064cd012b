//! Vectors in one register.

use super::{fields, shuffle, twin};
use crate::number::operators;
use crate::vector::vector_operators;
use crate::{F32x4, Linear, Mask, Packed, Scalar, Vec3, Vec4, Vector};
use bytemuck::{Pod, Zeroable, must_cast as cast};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use wide::f32x4;

/// A [`Vec3`] of `f32` in one 16-byte register. It has the same fields and methods, and its fourth lane has no meaning.
///
/// ```
/// use carom_math::d3::*;
///
/// let normal = Vec3A::new(2.0, 0.0, 0.0).cross(Vec3A::Y).normalize();
/// assert_eq!((normal.z, Vec3::from(normal)), (1.0, Vec3::Z));
/// ```
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Vec3A(pub(super) f32x4);

/// A [`Vec4`] of `f32` in one 16-byte register. It has the same fields and methods.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Vec4A(pub(super) f32x4);

twin!(
    Vec3A,
    Vec3<f32>,
    fn fields(&self) -> &[f32] {
        &self.0.as_array()[..3]
    },
    fn fields_mut(&mut self) -> &mut [f32] {
        &mut self.0.as_mut_array()[..3]
    }
);
twin!(Vec4A, Vec4<f32>);
fields!(Vec3A, Vec3, [f32; 3], (f32, f32, f32));
fields!(Vec4A, Vec4, [f32; 4], (f32, f32, f32, f32));

impl Vec3A {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self(f32x4::from_array([x, y, z, z]))
    }

    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        // The difference comes out one place on, which saves a shuffle.
        let roll = |register| shuffle(register, [1, 2, 0, 0]);
        Self(roll(self.0 * roll(other.0) - roll(self.0) * other.0))
    }

    /// With a fourth component.
    #[inline(always)]
    pub fn extend(self, w: f32) -> Vec4A {
        Vec4A::new(self.x, self.y, self.z, w)
    }
}

impl Linear<f32> for Vec3A {
    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        let products = self.0 * other.0;
        (products + shuffle(products, [1, 1, 3, 3]) + shuffle(products, [2, 3, 2, 3])).to_array()[0]
    }
}

impl Vec4A {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0, 0.0);
    /// The unit vector along w.
    pub const W: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self(f32x4::from_array([x, y, z, w]))
    }

    /// Without `w`.
    #[inline(always)]
    pub const fn truncate(self) -> Vec3A {
        Vec3A(self.0)
    }

    #[inline(always)]
    pub(super) fn dot_in_every_lane(self, other: Self) -> f32x4 {
        let products = self.0 * other.0;
        let pairs = products + shuffle(products, [2, 3, 0, 1]);
        pairs + shuffle(pairs, [1, 0, 3, 2])
    }
}

impl Linear<f32> for Vec4A {
    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        self.dot_in_every_lane(other).to_array()[0]
    }
}

/// What is the same in every lane.
macro_rules! lane_by_lane {
    ($name:ident, $dim:literal) => {
        impl $name {
            /// All components 0.
            pub const ZERO: Self = Self(f32x4::ZERO);
        }

        impl Vector<f32> for $name {
            const DIM: usize = $dim;
            const ZERO: Self = Self::ZERO;

            #[inline(always)]
            fn normalize_or(self, fallback: Self) -> Self {
                self.try_normalize().unwrap_or(fallback)
            }
            #[inline(always)]
            fn scale(self, factors: Self) -> Self {
                Self(self.0 * factors.0)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                cast(F32x4::at_most(cast(self), cast(other)))
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                cast(F32x4::at_least(cast(self), cast(other)))
            }
            #[inline(always)]
            fn all_less_or_equal(self, other: Self) -> bool {
                F32x4::less_or_equal(cast(self), cast(other)).bits().trailing_ones() >= $dim
            }
            #[inline(always)]
            fn any_perpendicular(self) -> Self {
                (*self).any_perpendicular().into()
            }
        }

        vector_operators!([] $name, f32);
        operators!($name: Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
        lane_by_lane!(@numbers $name: Mul mul, Div div);
        impl Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }
        impl Mul<$name> for f32 {
            type Output = $name;
            #[inline(always)]
            fn mul(self, vector: $name) -> $name {
                vector * self
            }
        }
    };
    (@numbers $name:ident: $($trait:ident $method:ident),*) => {$(
        impl $trait<f32> for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, number: f32) -> Self {
                Self(self.0.$method(f32x4::splat(number)))
            }
        }
    )*};
}

lane_by_lane!(Vec3A, 3);
lane_by_lane!(Vec4A, 4);
