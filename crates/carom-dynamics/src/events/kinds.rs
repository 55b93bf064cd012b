//! The things that can happen.

use crate::JointId;
use carom_math::Space;
use carom_narrow::{BodyId, ColliderId};

/// Something that happened to one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyEvent {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// The number of the step, counted from 1.
    pub step: u64,
}

/// One of the two colliders that something happened to. It may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The collider's body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The user data of the body.
    pub body_data: u64,
    /// The user data of the collider.
    pub collider_data: u64,
}

/// Two colliders began or ceased to touch. The one with the lower id is `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// The first collider.
    pub a: Party,
    /// The second collider.
    pub b: Party,
    /// The number of the step, counted from 1.
    pub step: u64,
}

impl ContactEvent {
    #[inline]
    pub(crate) fn new([a, b]: [Party; 2], step: u64) -> Self {
        if a.collider < b.collider { Self { a, b, step } } else { Self { a: b, b: a, step } }
    }
}

/// A collider entered or left a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEvent {
    /// The sensor.
    pub sensor: Party,
    /// The collider that came or went.
    pub visitor: Party,
    /// The number of the step, counted from 1.
    pub step: u64,
}

/// Two colliders met faster than [`Settings::impact_speed`](crate::Settings#structfield.impact_speed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactEvent<S: Space> {
    /// The first collider.
    pub a: Party,
    /// The second collider.
    pub b: Party,
    /// Where, in world space.
    pub point: S::Vector,
    /// From `a` to `b`, with length 1.
    pub normal: S::Vector,
    /// How fast they came together along the normal, in m/s.
    pub speed: S::Scalar,
    /// The impulse along the normal that stops them and bounces them back, in N·s.
    pub impulse: S::Scalar,
    /// The material of the triangle, if `a` is a mesh with materials; or else that of the collider, if it has one.
    pub material_a: Option<u32>,
    /// The material of the triangle, if `b` is a mesh with materials; or else that of the collider, if it has one.
    pub material_b: Option<u32>,
    /// The number of the step, counted from 1.
    pub step: u64,
}

/// A joint broke.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointEvent<S: Space> {
    /// The joint.
    pub joint: JointId,
    /// Its user data.
    pub user_data: u64,
    /// Its first body.
    pub a: BodyId,
    /// Its second body.
    pub b: BodyId,
    /// The [force](crate::JointRef::force) that it carried in that step.
    pub force: S::Vector,
    /// The [torque](crate::JointRef::torque) that it carried in that step.
    pub torque: S::Angular,
    /// The number of the step, counted from 1.
    pub step: u64,
}
