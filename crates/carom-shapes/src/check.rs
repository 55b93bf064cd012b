//! Holds input against the limits.

use crate::ShapeError;
use crate::error::invalid;
use crate::limits::{max_coordinate, max_size, min_size};
use alloc::format;
use alloc::vec::Vec;
use carom_math::internal::{epsilon, largest_magnitude, of};
use carom_math::{Linear, Packed, Real, RealSpace, Rotation, Scalar, Vector};

pub(crate) const AXES: [char; 3] = ['x', 'y', 'z'];

/// A length that must be positive.
pub(crate) fn size<T: Real>(what: &'static str, value: T) -> Result<T, ShapeError> {
    if !(value > T::ZERO && value.all_finite()) {
        return Err(ShapeError::InvalidSize { what, expected: "positive", value: value.to_f64() });
    }
    between(what, value, min_size(), max_size())
}

/// A length that may be 0.
pub fn size_or_zero<T: Real>(what: &'static str, value: T) -> Result<T, ShapeError> {
    up_to(what, value, max_size())
}

/// A length from 0 to `max`.
pub(crate) fn up_to<T: Real>(what: &'static str, value: T, max: T) -> Result<T, ShapeError> {
    if !(value >= T::ZERO && value.all_finite()) {
        return Err(ShapeError::InvalidSize { what, expected: "0 or more", value: value.to_f64() });
    }
    between(what, value, T::ZERO, max)
}

pub(crate) fn between<T: Real>(what: &'static str, value: T, min: T, max: T) -> Result<T, ShapeError> {
    if (min..=max).contains(&value) {
        return Ok(value);
    }
    Err(ShapeError::SizeOutOfRange { what, value: value.to_f64(), min: min.to_f64(), max: max.to_f64() })
}

/// Vertices that are each within [`max_size`].
pub fn vertices<S: RealSpace>(vertices: &[S::Vector]) -> Result<(), ShapeError> {
    let max = max_size::<S::Scalar>();
    vertices.iter().enumerate().try_for_each(|(index, &position)| vertex::<S>(index, position, max))
}

#[inline]
pub(crate) fn vertex<S: RealSpace>(vertex: usize, position: S::Vector, max: S::Scalar) -> Result<(), ShapeError> {
    let invalid = |(axis, value)| Err(ShapeError::InvalidVertex { vertex, axis, value, max: max.to_f64() });
    first_beyond::<S>(position, max).map_or(Ok(()), invalid)
}

/// At least one point, each within [`max_coordinate`].
pub(crate) fn points<S: RealSpace>(
    what: &'static str,
    points: impl IntoIterator<Item: Into<S::Vector>>,
    most: usize,
) -> Result<Vec<S::Vector>, ShapeError> {
    let points = collect(what, points.into_iter().map(Into::into), most)?;
    points.iter().enumerate().try_for_each(|(index, &point)| vertex::<S>(index, point, max_coordinate()))?;
    if points.is_empty() { Err(ShapeError::NoPoints { what }) } else { Ok(points) }
}

/// A vector whose coordinates are finite.
#[inline]
pub(crate) fn finite<S: RealSpace>(what: &'static str, vector: S::Vector) -> Result<S::Vector, ShapeError> {
    let invalid = |(axis, value)| Err(ShapeError::NotFinite { what, axis, value });
    first_beyond::<S>(vector, largest_finite()).map_or(Ok(vector), invalid)
}

pub(crate) fn largest_finite<T: Real>() -> T {
    of(carom_math::internal::by_precision::<T, _>(f32::MAX.into(), f64::MAX))
}

#[inline]
fn first_beyond<S: RealSpace>(vector: S::Vector, max: S::Scalar) -> Option<(char, f64)> {
    let axis = (0..S::DIM).find(|&axis| !vector[axis].abs().less_or_equal(max))?;
    Some((AXES[axis], vector[axis].to_f64()))
}

/// `vector` at length 1, however short or long it is.
#[inline]
pub fn direction<S: RealSpace>(what: &'static str, vector: S::Vector) -> Result<S::Vector, ShapeError> {
    // One that is right to rounding keeps its bits, so that it reads back as it was given.
    if (vector.length_squared() - Scalar::ONE).abs() <= epsilon::<S::Scalar>() * of(4.0) {
        return Ok(vector);
    }
    let largest = largest_magnitude(finite::<S>(what, vector)?);
    S::Vector::from_fields(|axis| vector[axis] / largest).try_normalize().ok_or(ShapeError::NoDirection { what })
}

/// `rotation` at length 1, if it is near enough to that to have been meant as a rotation.
#[inline(always)]
pub fn checked_rotation<S: RealSpace>(rotation: S::Rotation) -> Option<S::Rotation> {
    let error = (rotation.norm_squared() - S::Scalar::ONE).abs();
    // One that is right to rounding keeps its bits, so that a pose reads back as it was given.
    let exact = error < S::Scalar::of(1e-6);
    (error < S::Scalar::of(0.01)).then(|| if exact { rotation } else { rotation.normalize() })
}

/// Collects up to `max` items, and reads no further than it must to know that there are more.
pub fn collect<T>(what: &'static str, items: impl Iterator<Item = T>, max: usize) -> Result<Vec<T>, ShapeError> {
    (items.size_hint().0 <= max)
        .then(|| items.take(max + 1).collect::<Vec<_>>())
        .filter(|items| items.len() <= max)
        .ok_or(ShapeError::TooMany { what, max })
}

/// Collects just `count` items.
pub(crate) fn exactly<T>(
    what: &'static str,
    items: impl Iterator<Item = T>,
    count: usize,
) -> Result<Vec<T>, ShapeError> {
    match collect(what, items, count)? {
        items if items.len() == count => Ok(items),
        items => Err(invalid(what, format!("{count} in number"), format!("{} in number", items.len()))),
    }
}

/// Factors that a shape can be scaled by.
pub fn factors<S: RealSpace>(factors: S::Vector) -> Result<S::Vector, ShapeError> {
    if factors.all_finite() && !factors.fields().contains(&Scalar::ZERO) {
        return Ok(factors);
    }
    Err(invalid("a scale", "finite and not 0 on any axis", format!("{:?}", factors.fields())))
}

/// Whether scaling by `factors` gives a mirror image.
pub fn mirrors<S: RealSpace>(factors: S::Vector) -> bool {
    factors.fields().iter().filter(|&&factor| factor < Scalar::ZERO).count() % 2 == 1
}
