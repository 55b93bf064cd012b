//! The vectors of two, three and four dimensions.

use super::{Linear, Vector};
use crate::internal::packed;
use crate::number::trigonometry::angle_of;
use crate::{Mask, Scalar};

packed! {
    /// A point or a direction in the plane.
    ///
    /// Most of its methods are those of [`Vector`] and [`Linear`].
    ///
    /// ```
    /// use carom_math::d2::*;
    ///
    /// let way = Vec2::new(4.0, 5.0) - Vec2::filled(1.0);
    /// assert_eq!((way.length(), way.perpendicular()), (5.0, Vec2::new(-4.0, 3.0)));
    /// ```
    #[derive(Default)]
    pub struct Vec2<T: Scalar> {
        /// To the right.
        pub x: T,
        /// Up.
        pub y: T,
    }

    /// A point or a direction in right-handed space.
    ///
    /// Most of its methods are those of [`Vector`] and [`Linear`].
    ///
    /// ```
    /// use carom_math::d3::*;
    ///
    /// let velocity = Vec3::new(3.0, -4.0, 0.0);
    /// assert_eq!((velocity.length(), velocity.reflect(Vec3::Y)), (5.0, Vec3::new(3.0, 4.0, 0.0)));
    /// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
    /// ```
    #[derive(Default)]
    pub struct Vec3<T: Scalar> {
        /// To the right.
        pub x: T,
        /// Up.
        pub y: T,
        /// Toward the viewer.
        pub z: T,
    }

    /// Four numbers, such as a point (`w = 1`) or a direction (`w = 0`) in homogeneous coordinates.
    #[derive(Default)]
    pub struct Vec4<T: Scalar> {
        /// The first component.
        pub x: T,
        /// The second component.
        pub y: T,
        /// The third component.
        pub z: T,
        /// The fourth component.
        pub w: T,
    }
}

impl<T: Scalar> Vec2<T> {
    /// The unit vector along x.
    pub const X: Self = Self::new(T::ONE, T::ZERO);
    /// The unit vector along y.
    pub const Y: Self = Self::new(T::ZERO, T::ONE);

    /// The z component of the cross product: positive if `other` is counterclockwise from `self`.
    #[inline(always)]
    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }

    /// Turned counterclockwise by a right angle.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The counterclockwise angle from `self` to `other` in radians, in `[-π, π]`; 0 if either is 0.
    #[inline(always)]
    pub fn angle_to(self, other: Self) -> T {
        angle_of(self.dot(other), self.cross(other))
    }

    /// With a third component.
    #[inline(always)]
    pub const fn extend(self, z: T) -> Vec3<T> {
        Vec3::new(self.x, self.y, z)
    }
}

impl<T: Scalar> Vector<T> for Vec2<T> {
    const DIM: usize = 2;
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn any_perpendicular(self) -> Self {
        self.perpendicular()
    }
}

impl<T: Scalar> Vec3<T> {
    /// The unit vector along x.
    pub const X: Self = Self::new(T::ONE, T::ZERO, T::ZERO);
    /// The unit vector along y.
    pub const Y: Self = Self::new(T::ZERO, T::ONE, T::ZERO);
    /// The unit vector along z.
    pub const Z: Self = Self::new(T::ZERO, T::ZERO, T::ONE);

    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// With a fourth component.
    #[inline(always)]
    pub const fn extend(self, w: T) -> Vec4<T> {
        Vec4::new(self.x, self.y, self.z, w)
    }

    /// Without `z`.
    #[inline(always)]
    pub const fn truncate(self) -> Vec2<T> {
        Vec2::new(self.x, self.y)
    }
}

impl<T: Scalar> Vector<T> for Vec3<T> {
    const DIM: usize = 3;
    const ZERO: Self = Self::ZERO;

    /// Duff and others, "Building an Orthonormal Basis, Revisited", with y as the pole.
    #[inline(always)]
    fn any_perpendicular(self) -> Self {
        let sign = self.y.less(T::ZERO).select(-T::ONE, T::ONE);
        let k = self.x / (sign + self.y);
        Self::new(T::ONE - sign * self.x * k, -sign * self.x, -sign * self.z * k)
    }
}

impl<T: Scalar> Vec4<T> {
    /// The unit vector along x.
    pub const X: Self = Vec3::X.extend(T::ZERO);
    /// The unit vector along y.
    pub const Y: Self = Vec3::Y.extend(T::ZERO);
    /// The unit vector along z.
    pub const Z: Self = Vec3::Z.extend(T::ZERO);
    /// The unit vector along w.
    pub const W: Self = Vec3::ZERO.extend(T::ONE);

    /// Without `w`.
    #[inline(always)]
    pub const fn truncate(self) -> Vec3<T> {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl<T: Scalar> Vector<T> for Vec4<T> {
    const DIM: usize = 4;
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn any_perpendicular(self) -> Self {
        Self::new(-self.y, self.x, -self.w, self.z)
    }
}
