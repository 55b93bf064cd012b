//! Why an edit or a query was refused.

use alloc::string::String;
use carom_math::internal::Short;
use carom_shapes::ShapeError;

/// Input that an index does not take. The index is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// A key to move or remove is not there.
    #[error("the index has no key {key}")]
    #[non_exhaustive]
    NoSuchKey {
        /// The key, as `Debug` prints it.
        key: String,
    },
    /// A key to insert is there already, or was given twice.
    #[error("the key {key} is taken; use `update` to move what it names")]
    #[non_exhaustive]
    DuplicateKey {
        /// The key, as `Debug` prints it.
        key: String,
    },
    /// A box to insert or to move to is not valid.
    #[error("cannot place key {key}: {reason}")]
    #[non_exhaustive]
    InvalidBox {
        /// The key, as `Debug` prints it.
        key: String,
        /// What is wrong with the box.
        reason: ShapeError,
    },
    /// A box, ball or plane that no key names is not valid.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A point's coordinate is not finite, or is too large for distances to be computed.
    #[error("coordinate {axis} of a point must be finite and within ±{}, but is {}", Short(*max), Short(*value))]
    #[non_exhaustive]
    InvalidPoint {
        /// Which coordinate, from 0.
        axis: usize,
        /// What was given.
        value: f64,
        /// The largest magnitude that is taken.
        max: f64,
    },
    /// A radius, a cell size or another option is out of its range.
    #[error("{what} must be {expected}, but is {}", Short(*value))]
    #[non_exhaustive]
    Invalid {
        /// Which value.
        what: &'static str,
        /// What it must be.
        expected: &'static str,
        /// What was given.
        value: f64,
    },
    /// There would be more items or cells than the [`limits`](crate::limits) allow.
    #[error("an index holds at most {max} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// The most that are taken.
        max: usize,
    },
}

/// Refuses `value` unless it `is_valid`.
#[inline]
pub(crate) fn require(
    is_valid: bool,
    what: &'static str,
    expected: &'static str,
    value: f64,
) -> Result<(), IndexError> {
    if is_valid { Ok(()) } else { Err(IndexError::Invalid { what, expected, value }) }
}
