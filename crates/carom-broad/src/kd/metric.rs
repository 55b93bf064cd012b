//! How a k-d tree measures distance.

use crate::IndexError;
use crate::error::require;
use crate::limits::max_point_coordinate;
use carom_math::Real;
use core::ops::Range;

/// How the differences along the axes make one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Norm {
    /// The root of the sum of their squares.
    #[default]
    Euclidean,
    /// Their sum.
    Manhattan,
    /// The largest of them.
    Chebyshev,
}

/// How a [`KdTree`](crate::KdTree) measures the distance between points of `N` coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metric<T, const N: usize> {
    /// How the differences along the axes are combined. The default is Euclidean.
    pub norm: Norm,
    /// What the difference along each axis is multiplied by: 0 or more. The default is 1.
    pub weights: [T; N],
    /// For each axis that wraps around, such as an angle, the range whose two ends are one place. Differences along it
    /// go the shorter way, and a coordinate outside it stands for the one inside. By default no axis wraps.
    pub wraps: [Option<Range<T>>; N],
}

impl<T: Real, const N: usize> Default for Metric<T, N> {
    fn default() -> Self {
        Self { norm: Norm::Euclidean, weights: [T::ONE; N], wraps: [const { None }; N] }
    }
}

impl<T: Real, const N: usize> Metric<T, N> {
    /// Sets [`norm`](#structfield.norm).
    #[must_use]
    pub fn norm(self, norm: Norm) -> Self {
        Self { norm, ..self }
    }

    /// Sets [`weights`](#structfield.weights).
    #[must_use]
    pub fn weights(self, weights: [T; N]) -> Self {
        Self { weights, ..self }
    }

    /// Sets [`wraps`](#structfield.wraps).
    #[must_use]
    pub fn wraps(self, wraps: [Option<Range<T>>; N]) -> Self {
        Self { wraps, ..self }
    }

    pub(super) fn check(&self) -> Result<(), IndexError> {
        for (axis, &weight) in self.weights.iter().enumerate() {
            require(
                weight >= T::ZERO && weight.all_finite(),
                "an axis's weight",
                "0 or more and finite",
                weight.to_f64(),
            )?;
            if let Some(Range { start, end }) = self.wraps[axis] {
                [start, end].into_iter().try_for_each(|value| self.check_coordinate(axis, value))?;
                require(start < end, "the length of a wrapping range", "positive", (end - start).to_f64())?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn check_coordinate(&self, axis: usize, value: T) -> Result<(), IndexError> {
        let (max, weight) = (max_point_coordinate::<T>(), self.weights[axis].at_least(T::ONE));
        if value.abs() * weight <= max {
            return Ok(());
        }
        Err(IndexError::InvalidPoint { axis, value: value.to_f64(), max: (max / weight).to_f64() })
    }

    #[inline(always)]
    pub(crate) fn check_point(&self, point: [T; N]) -> Result<(), IndexError> {
        for (axis, value) in point.into_iter().enumerate() {
            self.check_coordinate(axis, value)?;
        }
        Ok(())
    }

    /// The same point with its coordinates in their wrapping ranges.
    #[inline(always)]
    pub(super) fn wrapped(&self, point: [T; N]) -> [T; N] {
        core::array::from_fn(|axis| match &self.wraps[axis] {
            Some(range) if !range.contains(&point[axis]) => wrap(point[axis], range),
            _ => point[axis],
        })
    }

    /// Checks a point, and wraps it.
    #[inline(always)]
    pub(super) fn admit(&self, point: [T; N]) -> Result<[T; N], IndexError> {
        self.check_point(point).map(|()| self.wrapped(point))
    }

    /// The length of each axis's range; infinite if it does not wrap.
    pub(super) fn periods(&self) -> [T; N] {
        self.wraps.each_ref().map(|range| range.as_ref().map_or(T::INFINITY, |range| range.end - range.start))
    }
}

#[cold]
fn wrap<T: Real>(value: T, range: &Range<T>) -> T {
    let (start, end) = (range.start.to_f64(), range.end.to_f64());
    let offset = (value.to_f64() - start) % (end - start);
    let wrapped = T::of(if offset < 0.0 { end + offset } else { start + offset });
    if range.contains(&wrapped) { wrapped } else { range.start }
}
