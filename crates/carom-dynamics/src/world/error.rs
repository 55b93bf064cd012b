//! What a world refuses, and the checks behind that.

use crate::constants::LARGEST;
use alloc::format;
use alloc::string::String;
use carom_math::{Packed, Pose, Real, RealSpace, Scalar};
use carom_narrow::BodyId;
use carom_narrow::internal::checked_rotation;
use carom_shapes::ShapeError;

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
    /// The body was removed, or is another world's.
    #[error("{0:?} is not in this world; it may have been removed")]
    NoSuchBody(BodyId),
    /// A joint was given the same body twice.
    #[error("{0:?} cannot be joined to itself")]
    JoinedToItself(BodyId),
    /// The call needs a dynamic body.
    #[error("{0:?} is not dynamic, so nothing can push it")]
    NotDynamic(BodyId),
    /// A collider's density does not suit its shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

/// `value` if it `holds`.
pub(super) fn require<P: Packed>(
    holds: bool,
    what: &'static str,
    expected: &'static str,
    value: P,
) -> Result<P, WorldError> {
    if holds {
        return Ok(value);
    }
    let value = match value.fields() {
        [number] => format!("{number:?}"),
        numbers => format!("{numbers:?}"),
    };
    Err(WorldError::Invalid { what, expected, value })
}

/// `value` if every number in it is of a size that the step can work with.
pub(super) fn in_range<P: Packed<Scalar: Real>>(what: &'static str, value: P) -> Result<P, WorldError> {
    let fits = value.fields().iter().all(|number| number.abs() <= Scalar::of(LARGEST));
    require(fits, what, "finite and within ±1e15", value)
}

pub(super) fn checked_pose<S: RealSpace>(what: [&'static str; 2], pose: Pose<S>) -> Result<Pose<S>, WorldError> {
    let (position, rotation) = (in_range(what[0], pose.position)?, checked_rotation::<S>(pose.rotation));
    let rotation = require(rotation.is_some(), what[1], "of length 1", rotation.unwrap_or(pose.rotation))?;
    Ok(Pose { position, rotation })
}
