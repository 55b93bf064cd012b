//! Rotations in space.

use super::Rotation;
use crate::internal::packed;
use crate::number::epsilon;
use crate::number::trigonometry::{angle_of, sine_cosine};
use crate::vector::Arc;
use crate::{Linear, Mask, Mat3, Packed, Real, Scalar, Vec3, Vec4, Vector};
use core::ops::Mul;

packed! {
    /// A rotation in space, as a quaternion of length 1.
    ///
    /// ```
    /// use carom_math::d3::*;
    ///
    /// let quarter = Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2);
    /// assert!((quarter * Vec3::X).approx_eq(Vec3::Y, 1e-6) && (quarter.inverse() * Vec3::Y).approx_eq(Vec3::X, 1e-6));
    /// ```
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

    #[inline(always)]
    const fn to_vec4(self) -> Vec4<T> {
        self.xyz().extend(self.w)
    }

    /// The axis, of length 1, and the angle in radians, in `[0, π]`. With no rotation the axis is x.
    #[inline(always)]
    pub fn to_axis_angle(self) -> (Vec3<T>, T) {
        let xyz = self.w.less(T::ZERO).select(-self.xyz(), self.xyz());
        (xyz.normalize_or(Vec3::X), angle_of(self.w.abs(), xyz.length()) * T::of(2.0))
    }

    /// The rotation about `vector` by its length in radians, such as an angular velocity times a time.
    #[inline(always)]
    pub fn from_rotation_vector(vector: impl Into<Vec3<T>>) -> Self {
        let vector: Vec3<T> = vector.into();
        let angle = vector.length();
        let (sin, cos) = sine_cosine(angle * T::of(0.5));
        Self::from_parts(vector * angle.greater(T::ZERO).select(sin / angle, T::of(0.5)), cos)
    }

    /// The axis times the angle, which is at most π.
    #[inline(always)]
    pub fn to_rotation_vector(self) -> Vec3<T> {
        let (axis, angle) = self.to_axis_angle();
        axis * angle
    }

    /// The rotation of a matrix whose columns are orthonormal and right-handed.
    #[inline(always)]
    pub fn from_matrix(matrix: Mat3<T>) -> Self {
        // Shepperd's method. Each of these is the quaternion times four times one of its components, and that of a
        // large component has the most digits.
        let [a, b, c] = matrix.columns;
        let (low, high) = (T::ONE - c.z, T::ONE + c.z);
        let by_x = || [low + (a.x - b.y), a.y + b.x, a.z + c.x, b.z - c.y];
        let by_y = || [a.y + b.x, low - (a.x - b.y), b.z + c.y, c.x - a.z];
        let by_z = || [a.z + c.x, b.z + c.y, high - (a.x + b.y), a.y - b.x];
        let by_w = || [b.z - c.y, c.x - a.z, a.y - b.x, high + (a.x + b.y)];
        let by_x_or_y = || choose(a.x.greater(b.y), by_x, by_y);
        let by_z_or_w = || choose((a.x + b.y).less(T::ZERO), by_z, by_w);
        Self::from(choose(c.z.less(T::ZERO), by_x_or_y, by_z_or_w)).normalize()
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

    /// The nearest quaternion in another precision.
    #[inline(always)]
    pub fn cast<U: Real>(self) -> Quat<U> {
        self.to_vec4().cast().to_array().into()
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

impl<T: Scalar> From<Quat<T>> for [T; 4] {
    #[inline(always)]
    fn from(rotation: Quat<T>) -> Self {
        rotation.to_array()
    }
}

impl<T: Scalar> From<(T, T, T, T)> for Quat<T> {
    #[inline(always)]
    fn from((x, y, z, w): (T, T, T, T)) -> Self {
        Self { x, y, z, w }
    }
}

impl<T: Scalar> From<Quat<T>> for (T, T, T, T) {
    #[inline(always)]
    fn from(rotation: Quat<T>) -> Self {
        rotation.to_array().into()
    }
}

impl<T: Scalar> Rotation<T, Vec3<T>> for Quat<T> {
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn inverse(self) -> Self {
        Self::from_parts(-self.xyz(), self.w)
    }

    #[inline(always)]
    fn from_arc(from: Vec3<T>, to: Vec3<T>) -> Self {
        // This is (from × to, 1 + from · to). Both cancel for directions that are nearly opposite, but their sum is
        // then exact.
        let from = from.normalize();
        let sum = from + to.normalize();
        let (axis, w) = (from.cross(sum), sum.length_squared() * T::of(0.5));
        let opposite = w.less(T::ONE) & axis.length_squared().less(epsilon::<T>() * epsilon());
        let rotation = Self::from_parts(axis, w).normalize();
        if !opposite.any() {
            return rotation;
        }
        opposite.select(Self::from_parts(from.any_perpendicular(), T::ZERO), rotation)
    }

    #[inline(always)]
    fn angle_between(self, other: Self) -> T {
        angle_between(self.to_vec4(), other.to_vec4())
    }

    #[inline(always)]
    fn slerp(self, other: Self, t: T) -> Self {
        slerp(self.to_vec4(), other.to_vec4(), t).to_array().into()
    }

    #[inline(always)]
    fn nlerp(self, other: Self, t: T) -> Self {
        let (from, to) = (self.to_vec4(), other.to_vec4());
        (from * (T::ONE - t) + to * from.dot(to).less(T::ZERO).select(-t, t)).normalize().to_array().into()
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

/// [`Mask::select`], but a single value computes only the side that it takes.
#[inline(always)]
fn choose<T: Scalar>(mask: T::Mask, yes: impl Fn() -> [T; 4], no: impl Fn() -> [T; 4]) -> [T; 4] {
    match T::WIDTH {
        1 if mask.any() => yes(),
        1 => no(),
        _ => mask.select(yes(), no()),
    }
}

// Quaternions as points on the unit sphere of four dimensions, in whichever layout. Opposite points are one rotation.

#[inline(always)]
pub(crate) fn angle_between<T: Scalar, V: Vector<T>>(from: V, to: V) -> T {
    Arc::acute(from, to).angle * T::of(2.0)
}

#[inline(always)]
pub(crate) fn slerp<T: Scalar, V: Vector<T>>(from: V, to: V, t: T) -> V {
    Arc::acute(from, to).point_at(t)
}
