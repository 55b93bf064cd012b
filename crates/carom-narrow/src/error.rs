//! What a query refuses.

use alloc::format;
use alloc::string::String;
use carom_math::{Packed, Pose, RealSpace, Scalar};
pub use carom_shapes::internal::checked_rotation;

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
    /// Manifolds need at least one convex shape.
    #[error("two meshes have no manifolds; make one of them a hull")]
    TwoMeshes,
}

pub(crate) fn checked_pose<S: RealSpace>(pose: Pose<S>) -> Result<Pose<S>, QueryError> {
    let invalid =
        |what, expected, fields: &[S::Scalar]| QueryError::Invalid { what, expected, value: format!("{fields:?}") };
    // Beyond this, the square of a distance overflows in single precision.
    if !pose.position.fields().iter().all(|part| part.abs().less_or_equal(Scalar::of(1e15))) {
        return Err(invalid("a position", "finite and within ±1e15", pose.position.fields()));
    }
    let rotation = checked_rotation::<S>(pose.rotation);
    Ok(Pose { rotation: rotation.ok_or_else(|| invalid("a rotation", "of length 1", pose.rotation.fields()))?, ..pose })
}
