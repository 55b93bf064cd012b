//! Holds input against the limits.

use crate::ShapeError;
use crate::limits::{max_size, min_size};
use alloc::vec::Vec;
use carom_math::{Packed, Real, RealSpace, Scalar};

pub(crate) const AXES: [char; 3] = ['x', 'y', 'z'];

/// A length that must be positive.
pub(crate) fn size<T: Real>(name: &'static str, value: T) -> Result<T, ShapeError> {
    if !(value > T::ZERO && value.all_finite()) {
        return Err(ShapeError::InvalidSize { name, expected: "positive", value: value.to_f64() });
    }
    between(name, value, min_size(), max_size())
}

/// A length that may be 0.
pub(crate) fn size_or_zero<T: Real>(name: &'static str, value: T) -> Result<T, ShapeError> {
    if !(value >= T::ZERO && value.all_finite()) {
        return Err(ShapeError::InvalidSize { name, expected: "0 or more", value: value.to_f64() });
    }
    between(name, value, T::ZERO, max_size())
}

pub(crate) fn between<T: Real>(name: &'static str, value: T, min: T, max: T) -> Result<T, ShapeError> {
    if (min..=max).contains(&value) {
        return Ok(value);
    }
    Err(ShapeError::SizeOutOfRange { name, value: value.to_f64(), min: min.to_f64(), max: max.to_f64() })
}

pub(crate) fn vertices<S: RealSpace>(vertices: &[S::Vector]) -> Result<(), ShapeError> {
    let max = max_size::<S::Scalar>();
    for (vertex, position) in vertices.iter().enumerate() {
        for (&value, axis) in position.fields().iter().zip(AXES) {
            if !value.abs().less_or_equal(max) {
                return Err(ShapeError::InvalidVertex { vertex, axis, value: value.to_f64(), max: max.to_f64() });
            }
        }
    }
    Ok(())
}

/// Collects up to `max` items, and reads no further than it must to know that there are more.
pub(crate) fn collect<T>(name: &'static str, items: impl Iterator<Item = T>, max: usize) -> Result<Vec<T>, ShapeError> {
    (items.size_hint().0 <= max)
        .then(|| items.take(max + 1).collect::<Vec<_>>())
        .filter(|items| items.len() <= max)
        .ok_or(ShapeError::TooMany { name, max })
}
