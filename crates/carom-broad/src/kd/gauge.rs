//! Scores lanes of points and of boxes against one query.

use super::{Metric, Norm};
use crate::IndexError;
use crate::error::require;
use carom_math::internal::by_precision;
use carom_math::{Real, Scalar};

/// A metric, made ready to measure from one point. What it gives is a *score*, which rises with distance.
///
/// A box scores no more than any point inside it, even after rounding. A vacant lane is below no limit.
pub(super) trait Gauge<T: Real, const N: usize> {
    fn to_points<L: Scalar<Real = T>>(&self, coordinate: impl Fn(usize) -> L) -> L;
    fn to_boxes<L: Scalar<Real = T>>(&self, min: &[L; N], max: &[L; N]) -> L;
}

/// How far `value` is outside a range.
#[inline(always)]
fn gap<L: Scalar>(value: L, min: L, max: L) -> L {
    L::ZERO.at_least((min - value).at_least(value - max))
}

#[inline(always)]
fn combine<L: Scalar, const N: usize>(norm: Norm, difference: impl Fn(usize) -> L) -> L {
    match norm {
        Norm::Euclidean => (1..N).fold(square(difference(0)), |sum, axis| sum + square(difference(axis))),
        Norm::Manhattan => (1..N).fold(difference(0), |sum, axis| sum + difference(axis)),
        Norm::Chebyshev => (1..N).fold(difference(0), |most, axis| most.at_least(difference(axis))),
    }
}

#[inline(always)]
fn square<L: Scalar>(value: L) -> L {
    value * value
}

impl Norm {
    #[inline(always)]
    pub(super) fn distance<T: Real>(self, score: T) -> T {
        if self == Self::Euclidean { score.sqrt() } else { score }
    }

    /// A score that all within `distance` are below, and few others.
    #[inline(always)]
    pub(super) fn ceiling<T: Real>(self, distance: T) -> T {
        let score = if self == Self::Euclidean { square(distance) } else { distance };
        let tiny = T::of(by_precision::<T, _>(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE));
        score * (T::ONE + T::of(4.0) * T::EPSILON) + tiny
    }
}

/// The default metric, from this point.
pub(super) struct Plain<T, const N: usize>(pub [T; N]);

impl<T: Real, const N: usize> Gauge<T, N> for Plain<T, N> {
    #[inline(always)]
    fn to_points<L: Scalar<Real = T>>(&self, coordinate: impl Fn(usize) -> L) -> L {
        combine::<L, N>(
            Norm::Euclidean,
            #[inline(always)]
            |axis| coordinate(axis) - L::splat(self.0[axis]),
        )
    }

    #[inline(always)]
    fn to_boxes<L: Scalar<Real = T>>(&self, min: &[L; N], max: &[L; N]) -> L {
        combine::<L, N>(
            Norm::Euclidean,
            #[inline(always)]
            |axis| gap(L::splat(self.0[axis]), min[axis], max[axis]),
        )
    }
}

/// Any metric.
pub(super) struct General<T, const N: usize> {
    pub point: [T; N],
    pub norm: Norm,
    pub weights: [T; N],
    pub periods: [T; N],
}

impl<T: Real, const N: usize> General<T, N> {
    /// The weighted difference to something whose `nearest` and `furthest` parts are so far, without wrapping.
    #[inline(always)]
    fn shorter_way<L: Scalar<Real = T>>(&self, axis: usize, nearest: L, furthest: L) -> L {
        (L::splat(self.periods[axis]) - furthest).at_most(nearest) * L::splat(self.weights[axis])
    }
}

impl<T: Real, const N: usize> Gauge<T, N> for General<T, N> {
    #[inline(always)]
    fn to_points<L: Scalar<Real = T>>(&self, coordinate: impl Fn(usize) -> L) -> L {
        combine::<L, N>(
            self.norm,
            #[inline(always)]
            |axis| {
                let difference = (coordinate(axis) - L::splat(self.point[axis])).abs();
                self.shorter_way(axis, difference, difference)
            },
        )
    }

    #[inline(always)]
    fn to_boxes<L: Scalar<Real = T>>(&self, min: &[L; N], max: &[L; N]) -> L {
        combine::<L, N>(
            self.norm,
            #[inline(always)]
            |axis| {
                let (value, min, max) = (L::splat(self.point[axis]), min[axis], max[axis]);
                self.shorter_way(axis, gap(value, min, max), (value - min).at_least(max - value))
            },
        )
    }
}

/// A box in which a point scores 0, and outside which it scores 1. On a wrapping axis `min` may be above `max`.
pub(super) struct Window<T, const N: usize> {
    min: [T; N],
    max: [T; N],
}

impl<T: Real, const N: usize> Window<T, N> {
    pub fn new(metric: &Metric<T, N>, low: [T; N], high: [T; N]) -> Result<Self, IndexError> {
        let (mut min, mut max) = (metric.admit(low)?, metric.admit(high)?);
        for (axis, period) in metric.periods().into_iter().enumerate() {
            let length = high[axis] - low[axis];
            require(length >= T::ZERO, "a box's max less its min", "0 or more", length.to_f64())?;
            if length >= period {
                (min[axis], max[axis]) = (-T::INFINITY, T::INFINITY);
            }
        }
        Ok(Self { min, max })
    }
}

impl<T: Real, const N: usize> Gauge<T, N> for Window<T, N> {
    #[inline(always)]
    fn to_points<L: Scalar<Real = T>>(&self, coordinate: impl Fn(usize) -> L) -> L {
        let points = core::array::from_fn(coordinate);
        self.to_boxes(&points, &points)
    }

    #[inline(always)]
    fn to_boxes<L: Scalar<Real = T>>(&self, min: &[L; N], max: &[L; N]) -> L {
        (0..N).fold(L::ZERO, |score, axis| {
            let above = L::splat(self.min[axis]).less_or_equal(max[axis]);
            let below = min[axis].less_or_equal(L::splat(self.max[axis]));
            L::blend(if self.min[axis] <= self.max[axis] { above & below } else { above | below }, score, L::ONE)
        })
    }
}
