//! Where a rigid thing is, and how it is turned.

use crate::internal::packed;
use crate::{D2, D3, Rotation, Scalar, Space, Vec2, Vec3, Vector};
use core::ops::Mul;

packed! {
    /// A rotation followed by a translation. `a * b` applies `b` first.
    ///
    /// ```
    /// use carom_math::d2::*;
    ///
    /// let car = Pose::new([10.0, 0.0], Rot2::from_angle(std::f32::consts::FRAC_PI_2));
    /// let bumper = car * Vec2::new(2.0, 0.0);
    /// assert!(bumper.approx_eq(Vec2::new(10.0, 2.0), 1e-6));
    /// assert!(car.inverse_transform_point(bumper).approx_eq(Vec2::new(2.0, 0.0), 1e-6));
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Pose<S: Space> {
        /// Where the origin goes.
        pub position: S::Vector,
        /// How the axes turn.
        pub rotation: S::Rotation,
    }
}

impl<S: Space> Pose<S> {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self { position: Vector::ZERO, rotation: Rotation::IDENTITY };

    /// A pose from its parts.
    #[inline(always)]
    pub fn new(position: impl Into<S::Vector>, rotation: S::Rotation) -> Self {
        Self { position: position.into(), rotation }
    }

    /// The pose that undoes this one.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self { position: rotation * -self.position, rotation }
    }

    /// `other` as seen from this pose: `self.inverse() * other`, without losing digits far from the origin.
    #[inline(always)]
    pub fn inverse_times(self, other: Self) -> Self {
        let back = self.rotation.inverse();
        Self { position: back * (other.position - self.position), rotation: back * other.rotation }
    }

    /// Where this pose puts `point`. Also written `pose * point`.
    #[inline(always)]
    pub fn transform_point(self, point: S::Vector) -> S::Vector {
        self.rotation * point + self.position
    }

    /// How this pose turns `direction`, on which its position has no effect.
    #[inline(always)]
    pub fn transform_direction(self, direction: S::Vector) -> S::Vector {
        self.rotation * direction
    }

    /// `point` as seen from this pose: `self.inverse() * point`, without losing digits far from the origin.
    #[inline(always)]
    pub fn inverse_transform_point(self, point: S::Vector) -> S::Vector {
        self.rotation.inverse() * (point - self.position)
    }

    /// `self` at `t = 0` and `other` at `t = 1`. The origin moves on a straight line and the axes turn the shorter way
    /// round, both at a steady rate.
    #[inline]
    pub fn interpolate(self, other: Self, t: S::Scalar) -> Self {
        Self { position: self.position.lerp(other.position, t), rotation: self.rotation.slerp(other.rotation, t) }
    }
}

impl<S: Space> Default for Pose<S> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<S: Space> Mul for Pose<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { position: self.transform_point(other.position), rotation: self.rotation * other.rotation }
    }
}

macro_rules! points {
    ($space:ident, $vector:ident, $dim:literal) => {
        impl<T: Scalar> Mul<$vector<T>> for Pose<$space<T>> {
            type Output = $vector<T>;
            #[inline(always)]
            fn mul(self, point: $vector<T>) -> $vector<T> {
                self.transform_point(point)
            }
        }
        impl<T: Scalar> From<$vector<T>> for Pose<$space<T>> {
            #[inline(always)]
            fn from(position: $vector<T>) -> Self {
                Self { position, ..Self::IDENTITY }
            }
        }
        impl<T: Scalar> From<[T; $dim]> for Pose<$space<T>> {
            #[inline(always)]
            fn from(position: [T; $dim]) -> Self {
                Self::from($vector::from(position))
            }
        }
    };
}

points!(D2, Vec2, 2);
points!(D3, Vec3, 3);
