//! What a world stores of a collider, besides what its scene does.

use crate::{Collider, Mix, WorldSpace};
use carom_math::{Pose, Scalar, Space, Vector};
use carom_narrow::internal::Size;

#[derive(Clone, Copy)]
pub(crate) struct ColliderRecord<S: Space> {
    pub body: u32,
    /// The body's next collider, or [`NONE`](super::NONE).
    pub next: u32,
    /// Relative to the body's origin.
    pub pose: Pose<S>,
    /// Whether that is not the identity.
    pub is_offset: bool,
    /// About the body's center of mass.
    pub size: Size<S::Scalar>,
    pub material: Material<S>,
    pub density: S::Scalar,
}

impl<S: Space> ColliderRecord<S> {
    /// Its pose if its body is at `origin`.
    #[inline(always)]
    pub fn in_world(&self, origin: Pose<S>) -> Pose<S> {
        if self.is_offset { origin * self.pose } else { origin }
    }
}

/// What a collider brings to a contact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Material<S: Space> {
    pub friction: S::Scalar,
    pub restitution: S::Scalar,
    pub rolling_resistance: S::Scalar,
    /// For those three.
    pub mixes: [Mix; 3],
    pub surface_velocity: S::Vector,
}

impl<S: WorldSpace> Material<S> {
    pub fn of(collider: &Collider<S>) -> Self {
        let &Collider { friction, restitution, rolling_resistance, surface_velocity, .. } = collider;
        let mixes = [collider.friction_mix, collider.restitution_mix, collider.rolling_resistance_mix];
        Self { friction, restitution, rolling_resistance, mixes, surface_velocity }
    }

    #[inline(always)]
    pub fn friction_with(&self, other: &Self) -> S::Scalar {
        Mix::FRICTION.or_asked((self.friction, self.mixes[0]), (other.friction, other.mixes[0]))
    }

    #[inline(always)]
    pub fn restitution_with(&self, other: &Self) -> S::Scalar {
        Mix::RESTITUTION.or_asked((self.restitution, self.mixes[1]), (other.restitution, other.mixes[1]))
    }

    #[inline(always)]
    pub fn rolling_resistance_with(&self, other: &Self) -> S::Scalar {
        Mix::ROLLING.or_asked((self.rolling_resistance, self.mixes[2]), (other.rolling_resistance, other.mixes[2]))
    }

    #[inline(always)]
    pub fn is_belt(&self) -> bool {
        self.surface_velocity != Vector::ZERO
    }
}

/// How many colliders need each part of the step that most worlds can skip.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    pub bouncy: isize,
    pub belts: isize,
    pub rolling: isize,
    pub one_way: isize,
    pub sensors: isize,
}

impl Census {
    pub fn has_surfaces(&self) -> bool {
        self.belts + self.rolling > 0
    }

    /// Counts a collider in, with 1, or out, with −1.
    pub fn count<S: WorldSpace>(&mut self, collider: &Collider<S>, change: isize) {
        let counted = |holds: bool| change * isize::from(holds);
        self.bouncy += counted(collider.restitution > S::Scalar::ZERO);
        self.belts += counted(collider.surface_velocity != Vector::ZERO);
        self.rolling += counted(collider.rolling_resistance > S::Scalar::ZERO);
        self.one_way += counted(collider.one_way.is_some());
        self.sensors += counted(collider.sensor);
    }
}
