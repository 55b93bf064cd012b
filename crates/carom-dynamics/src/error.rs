//! What a world refuses, and the checks behind that.

use crate::constants::LARGEST;
use alloc::format;
use alloc::string::String;
use carom_math::{Linear, Packed, Pose, Real, RealSpace, Scalar, Vector};
use carom_narrow::internal::checked_rotation;
use carom_narrow::{BodyId, ColliderId, QueryError};
use carom_shapes::ShapeError;
use core::fmt::Debug;

/// Why a call on a world failed. The world is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A number is out of range.
    #[error("{what} must be {expected}, but is {value}")]
    #[non_exhaustive]
    Invalid {
        /// Which number.
        what: &'static str,
        /// What it has to be.
        expected: &'static str,
        /// What it is.
        value: String,
    },
    /// The body was removed, or its id is known to be another world's.
    #[error("{0:?} is not in this world; it may have been removed")]
    NoSuchBody(BodyId),
    /// The collider was removed, or its id is known to be another world's.
    #[error("{0:?} is not in this world; it may have been removed")]
    NoSuchCollider(ColliderId),
    /// The joint was removed, has broken, or its id is known to be another world's.
    #[error("{0:?} is not in this world; it may have been removed or have broken")]
    NoSuchJoint(crate::JointId),
    /// The body cannot be moved as a character.
    #[error(
        "{0:?} is no character: that is an enabled kinematic body whose first collider is convex, bounded and no sensor"
    )]
    NotACharacter(BodyId),
    /// A call that takes two bodies was given the same one twice.
    #[error("{0:?} cannot be joined to itself, nor ignore itself")]
    SameBody(BodyId),
    /// The call needs a dynamic body.
    #[error("{0:?} is not dynamic, so nothing can push it or put it to sleep; make it dynamic with `set_kind`")]
    NotDynamic(BodyId),
    /// This body would have to sleep with the one that was put to sleep, or is that one.
    #[error("{0:?} cannot sleep: it is kinematic and moves, or `can_sleep` or `Settings::sleep` is off")]
    CannotSleep(BodyId),
    /// The call needs a kinematic body.
    #[error(
        "{0:?} is not kinematic, so it cannot be sent to a pose; teleport it with `set_pose`, or make it kinematic"
    )]
    NotKinematic(BodyId),
    /// The motion would tear this joint, or another one of a loop that it is in.
    #[error("{0:?} is held: it is in a loop, or ties what would move to a body that is not dynamic")]
    HeldJoint(crate::JointId),
    /// The system would not start the threads.
    #[error("cannot run on {threads} threads: {reason}")]
    #[non_exhaustive]
    NoThreads {
        /// How many were asked for.
        threads: u32,
        /// What the system said.
        reason: String,
    },
    /// A collider's density does not suit its shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A shape does not suit the call.
    #[error(transparent)]
    Query(#[from] QueryError),
}

#[cold]
pub(crate) fn invalid(what: &'static str, expected: &'static str, value: impl Debug) -> WorldError {
    WorldError::Invalid { what, expected, value: format!("{value:?}") }
}

/// `value` if it `holds`.
#[inline]
pub(crate) fn require<P: Packed>(
    holds: bool,
    what: &'static str,
    expected: &'static str,
    value: P,
) -> Result<P, WorldError> {
    match value.fields() {
        _ if holds => Ok(value),
        [number] => Err(invalid(what, expected, number)),
        numbers => Err(invalid(what, expected, numbers)),
    }
}

/// `value` if every number in it is of a size that the step can work with.
#[inline]
pub(crate) fn in_range<P: Packed<Scalar: Real>>(what: &'static str, value: P) -> Result<P, WorldError> {
    let fits = value.fields().iter().all(|number| number.abs() <= Scalar::of(LARGEST));
    require(fits, what, "finite and within ±1e15", value)
}

pub(crate) fn not_negative<T: Real>(what: &'static str, value: T) -> Result<T, WorldError> {
    require(value >= T::ZERO && value <= T::of(LARGEST), what, "from 0 to 1e15", value)
}

pub(crate) fn positive<T: Real>(what: &'static str, value: T) -> Result<T, WorldError> {
    require(value > T::ZERO && value <= T::of(LARGEST), what, "positive and at most 1e15", value)
}

pub(crate) fn share<T: Real>(what: &'static str, value: T) -> Result<T, WorldError> {
    require(value >= T::ZERO && value <= T::ONE, what, "from 0 to 1", value)
}

pub(crate) fn checked_step<T: Real>(dt: T) -> Result<T, WorldError> {
    require(dt >= T::of(1e-9) && dt <= T::of(3600.0), "a step's length", "from 1e-9 to 3,600 seconds", dt)
}

/// `direction` at length 1. One that has that already is left as it is, so that checking twice changes nothing.
pub(crate) fn checked_direction<S: RealSpace>(
    what: &'static str,
    direction: S::Vector,
) -> Result<S::Vector, WorldError> {
    let largest = in_range(what, direction)?.abs().max_element();
    require(largest > Scalar::ZERO, what, "a direction, and not 0", direction)?;
    let is_unit = (direction.length_squared() - Scalar::ONE).abs() <= S::Scalar::EPSILON * Scalar::of(4.0);
    Ok(if is_unit { direction } else { S::Vector::from_fields(|axis| direction[axis] / largest).normalize() })
}

pub(crate) fn checked_pose<S: RealSpace>(what: [&'static str; 2], pose: Pose<S>) -> Result<Pose<S>, WorldError> {
    let (position, rotation) = (in_range(what[0], pose.position)?, checked_rotation::<S>(pose.rotation));
    let rotation = require(rotation.is_some(), what[1], "of length 1", rotation.unwrap_or(pose.rotation))?;
    Ok(Pose { position, rotation })
}
