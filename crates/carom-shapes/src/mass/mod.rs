//! Mass, its center, and inertia.

pub(crate) mod moments;
mod revolved;

use carom_math::{Mask, Pose, RealSpace, Scalar, Vector};
use core::ops::Add;

pub use moments::Moments;

/// How much mass a thing has, and how it is spread. The sum of two is that of both things as one rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MassProperties<S: RealSpace> {
    /// The mass, in kg.
    pub mass: S::Scalar,
    /// The center of mass.
    pub center: S::Vector,
    /// The moment of inertia about the center of mass, in kg·m². In 3D, its entry `xy` is `-∫ x y dm`.
    pub inertia: S::Inertia,
}

impl<S: RealSpace> MassProperties<S> {
    /// No mass at all.
    pub const ZERO: Self = Self { mass: Scalar::ZERO, center: Vector::ZERO, inertia: bytemuck::zeroed() };

    /// The mass properties after `pose` has moved the thing.
    #[inline]
    pub fn transformed(self, pose: impl Into<Pose<S>>) -> Self {
        let pose = pose.into();
        let inertia = S::rotate_inertia(self.inertia, pose.rotation);
        Self { mass: self.mass, center: pose.transform_point(self.center), inertia }
    }
}

impl<S: RealSpace> Add for MassProperties<S> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        // Starting from the heavier one keeps its center exact when the other has no mass.
        let (heavy, light) = if other.mass > self.mass { (other, self) } else { (self, other) };
        let mass = heavy.mass + light.mass;
        let share = mass.greater(Scalar::ZERO).select(light.mass / mass, Scalar::ZERO);
        // The parallel axis terms of both come to that of the reduced mass at their distance.
        let apart = S::point_inertia(light.center - heavy.center) * (heavy.mass * share);
        Self { mass, center: heavy.center.lerp(light.center, share), inertia: heavy.inertia + light.inertia + apart }
    }
}
