//! Rotations in space.

use super::Rotation;
use crate::internal::packed;
use crate::{Linear, Mat3, Packed, Real, Scalar, Vec3, Vector};
use core::ops::Mul;

packed! {
    /// A rotation in space, as a quaternion of length 1.
    pub struct Quat<T: Scalar> {
        /// The axis's x, times the sine of half the angle.
        pub x: T,
        /// The axis's y, times the sine of half the angle.
        pub y: T,
        /// The axis's z, times the sine of half the angle.
        pub z: T,
        /// The cosine of half the angle.
        pub w: T,
    }
}

impl<T: Scalar> Quat<T> {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_parts(Vec3::ZERO, T::ONE);

    /// A quaternion from its vector part and its scalar part.
    #[inline(always)]
    pub const fn from_parts(xyz: Vec3<T>, w: T) -> Self {
        Self { x: xyz.x, y: xyz.y, z: xyz.z, w }
    }

    /// The vector part.
    #[inline(always)]
    pub const fn xyz(self) -> Vec3<T> {
        Vec3::new(self.x, self.y, self.z)
    }

    /// `[x, y, z, w]`.
    #[inline(always)]
    pub const fn to_array(self) -> [T; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The same rotation as a matrix.
    #[inline(always)]
    pub fn to_matrix(self) -> Mat3<T> {
        let Self { x, y, z, w } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        Mat3 {
            columns: [
                Vec3::new(T::ONE - (yy + zz), xy + wz, xz - wy),
                Vec3::new(xy - wz, T::ONE - (xx + zz), yz + wx),
                Vec3::new(xz + wy, yz - wx, T::ONE - (xx + yy)),
            ],
        }
    }
}

impl<T: Real> Quat<T> {
    /// The rotation by `angle` radians about `axis`, by the right-hand rule. The axis may have any length but 0.
    #[inline]
    pub fn from_axis_angle(axis: impl Into<Vec3<T>>, angle: T) -> Self {
        let (sin, cos) = (angle * T::of(0.5)).sine_cosine();
        Self::from_parts(axis.into().normalize() * sin, cos)
    }
}

impl<T: Scalar> Default for Quat<T> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<T: Scalar> From<[T; 4]> for Quat<T> {
    #[inline(always)]
    fn from([x, y, z, w]: [T; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl<T: Scalar> Rotation<T, Vec3<T>> for Quat<T> {
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn inverse(self) -> Self {
        Self::from_parts(-self.xyz(), self.w)
    }

    #[inline(always)]
    fn chord(self, other: Self) -> T {
        let distance = self.zip_fields(other, T::sub).norm_squared().sqrt();
        distance + distance
    }
}

impl<T: Scalar> Mul for Quat<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.xyz(), other.xyz());
        Self::from_parts(b * self.w + a * other.w + a.cross(b), self.w * other.w - a.dot(b))
    }
}

impl<T: Scalar> Mul<Vec3<T>> for Quat<T> {
    type Output = Vec3<T>;
    #[inline(always)]
    fn mul(self, vector: Vec3<T>) -> Vec3<T> {
        let half = self.xyz().cross(vector);
        let swing = half + half;
        vector + swing * self.w + self.xyz().cross(swing)
    }
}
