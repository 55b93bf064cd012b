//! What a query refuses.

use crate::space::convert;
use crate::tolerances::farthest;
use alloc::format;
use alloc::string::{String, ToString};
use carom_math::internal::by_precision;
use carom_math::{Packed, Pose, Real, RealSpace, Scalar};
use carom_shapes::ShapeError;
use carom_shapes::internal::checked_rotation;

/// Why a query gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// An argument is out of range.
    #[error("{what} must be {expected}, but is {value}")]
    #[non_exhaustive]
    Invalid {
        /// The argument.
        what: &'static str,
        /// What it has to be.
        expected: &'static str,
        /// What it is.
        value: String,
    },
    /// No move parts two half-spaces, unless they face each other squarely.
    #[error("two half-spaces that cross have no depth; make one of them a cuboid")]
    NoDepth,
    /// A half-space was asked for its bounds or its triangles.
    #[error("a half-space has no bounds; use a cuboid where they are needed")]
    Unbounded,
    /// A collider was removed, or its id is known to be another scene's.
    #[error("{0:?} is not in this scene; it may have been removed")]
    NoSuchCollider(crate::ColliderId),
    /// The result would not be a valid shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

#[cold]
pub(crate) fn invalid<P: Packed>(what: &'static str, expected: &'static str, value: P) -> QueryError {
    let value = if let [single] = value.fields() { format!("{single:?}") } else { format!("{:?}", value.fields()) };
    QueryError::Invalid { what, expected, value }
}

/// A position, a move or a turn, whose squares cannot overflow.
#[inline(always)]
pub(crate) fn checked_vector<V: Packed<Scalar: Real>>(what: &'static str, vector: V) -> Result<V, QueryError> {
    let fits = vector.fields().iter().fold(true, |fits, part| fits & part.abs().less_or_equal(farthest()));
    let expected = by_precision::<V::Scalar, _>("finite and within ±1e15", "finite and within ±1e30");
    if fits { Ok(vector) } else { Err(invalid(what, expected, vector)) }
}

#[inline(always)]
pub(crate) fn checked_pose<S: RealSpace>(pose: Pose<S>) -> Result<Pose<S>, QueryError> {
    let position = checked_vector("a position", pose.position)?;
    let rotation = checked_rotation::<S>(pose.rotation);
    Ok(Pose { position, rotation: rotation.ok_or_else(|| invalid("a rotation", "of length 1", pose.rotation))? })
}

#[inline(always)]
pub(crate) fn checked_margin<T: Real>(margin: T) -> Result<f64, QueryError> {
    if margin >= T::ZERO && margin <= farthest() {
        return Ok(convert(margin));
    }
    Err(QueryError::Invalid { what: "a margin", expected: "finite and at least 0", value: margin.to_string() })
}

/// Any number, infinite or negative too.
#[inline(always)]
pub(crate) fn checked_cutoff<T: Real>(cutoff: T) -> Result<f64, QueryError> {
    if cutoff.to_f64().is_nan() { Err(invalid("a cutoff", "a number", cutoff)) } else { Ok(cutoff.to_f64()) }
}
