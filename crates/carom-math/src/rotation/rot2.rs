//! Rotations in the plane.

use super::Rotation;
use crate::internal::packed;
use crate::{Linear, Mat2, Real, Scalar, Vec2};
use core::ops::Mul;

packed! {
    /// A counterclockwise rotation in the plane, as a complex number of length 1.
    pub struct Rot2<T: Scalar> {
        /// The cosine of the angle.
        pub cos: T,
        /// The sine of the angle.
        pub sin: T,
    }
}

impl<T: Scalar> Rot2<T> {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: T::ONE, sin: T::ZERO };

    /// The same rotation as a matrix.
    #[inline(always)]
    pub fn to_matrix(self) -> Mat2<T> {
        Mat2 { columns: [Vec2::new(self.cos, self.sin), Vec2::new(-self.sin, self.cos)] }
    }
}

impl<T: Real> Rot2<T> {
    /// The rotation by `angle` radians.
    #[inline]
    pub fn from_angle(angle: T) -> Self {
        let (sin, cos) = angle.sine_cosine();
        Self { cos, sin }
    }

    /// The angle in radians, in `[-π, π]`.
    #[inline]
    pub fn angle(self) -> T {
        T::angle_of(self.cos, self.sin)
    }
}

impl<T: Scalar> Default for Rot2<T> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<T: Scalar> Rotation<T, Vec2<T>> for Rot2<T> {
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    #[inline(always)]
    fn chord(self, other: Self) -> T {
        Vec2::new(self.cos - other.cos, self.sin - other.sin).length()
    }
}

impl<T: Scalar> Mul for Rot2<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self * Vec2::new(other.cos, other.sin);
        Self { cos, sin }
    }
}

impl<T: Scalar> Mul<Vec2<T>> for Rot2<T> {
    type Output = Vec2<T>;
    #[inline(always)]
    fn mul(self, v: Vec2<T>) -> Vec2<T> {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }
}
