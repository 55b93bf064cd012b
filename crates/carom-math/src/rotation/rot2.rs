//! Rotations in the plane.

use super::Rotation;
use crate::internal::packed;
use crate::number::trigonometry::sine_cosine;
use crate::{Linear, Mask, Mat2, Real, Scalar, Vec2, Vector};
use core::ops::Mul;

packed! {
    /// A counterclockwise rotation in the plane, as a complex number of length 1.
    ///
    /// ```
    /// use carom_math::d2::*;
    ///
    /// let turn = Rot2::from_angle(0.5) * Rot2::from_angle(0.25);
    /// assert!((turn.angle() - 0.75).abs() < 1e-6 && (turn * Vec2::X).y > 0.0);
    /// ```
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

    /// The rotation that turns x into `unit`.
    #[inline(always)]
    const fn toward(unit: Vec2<T>) -> Self {
        Self { cos: unit.x, sin: unit.y }
    }

    /// Where x is turned to.
    #[inline(always)]
    const fn direction(self) -> Vec2<T> {
        Vec2::new(self.cos, self.sin)
    }

    /// The counterclockwise angle from `self` to `other` in radians, in `[-π, π]`.
    #[inline(always)]
    pub fn angle_to(self, other: Self) -> T {
        self.direction().angle_to(other.direction())
    }

    /// `[cos, sin]`.
    #[inline(always)]
    pub const fn to_array(self) -> [T; 2] {
        [self.cos, self.sin]
    }

    /// The rotation of a matrix whose columns are orthonormal and right-handed.
    #[inline(always)]
    pub fn from_matrix(matrix: Mat2<T>) -> Self {
        Self::toward((matrix.columns[0] - matrix.columns[1].perpendicular()).normalize())
    }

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

    /// The nearest rotation in another precision.
    #[inline(always)]
    pub fn cast<U: Real>(self) -> Rot2<U> {
        Rot2::toward(self.direction().cast())
    }
}

impl<T: Scalar> From<[T; 2]> for Rot2<T> {
    #[inline(always)]
    fn from([cos, sin]: [T; 2]) -> Self {
        Self { cos, sin }
    }
}

impl<T: Scalar> From<Rot2<T>> for [T; 2] {
    #[inline(always)]
    fn from(rotation: Rot2<T>) -> Self {
        rotation.to_array()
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
    fn from_arc(from: Vec2<T>, to: Vec2<T>) -> Self {
        Self::toward(to.normalize()) * Self::toward(from.normalize()).inverse()
    }

    #[inline(always)]
    fn angle_between(self, other: Self) -> T {
        self.angle_to(other).abs()
    }

    #[inline(always)]
    fn slerp(self, other: Self, t: T) -> Self {
        let (sin, cos) = sine_cosine(self.angle_to(other) * t);
        self * Self { cos, sin }
    }

    #[inline(always)]
    fn nlerp(self, other: Self, t: T) -> Self {
        // The chord of a half turn passes through 0. That of half the angle, as in a quaternion, never does.
        let Self { cos, sin } = self.inverse() * other;
        let sign = sin.less(T::ZERO).select(-T::ONE, T::ONE);
        let half = cos.less(T::ZERO).select(Vec2::new(sin, T::ONE - cos) * sign, Vec2::new(T::ONE + cos, sin));
        let half = Self::toward(Vec2::X.lerp(half.normalize(), t).normalize());
        self * half * half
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
