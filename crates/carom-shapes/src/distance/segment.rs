//! Segments, and their nearest points.

use super::{NearestPair, NearestPoint};
use carom_math::internal::packed;
use carom_math::{Mask, Scalar, Space, Vector};

packed! {
    /// The straight line between two points, or lanes of such lines. The points may be the same.
    ///
    /// ```
    /// use carom_shapes::d2::*;
    ///
    /// let nearest = Segment::new([0.0, 0.0], [4.0, 0.0]).nearest([1.0, 3.0]);
    /// assert_eq!((nearest.point, nearest.parameter, nearest.distance()), (Vec2::X, 0.25, 3.0));
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Segment<S: Space> {
        /// The point at parameter 0.
        pub start: S::Vector,
        /// The point at parameter 1.
        pub end: S::Vector,
    }
}

impl<S: Space> Segment<S> {
    /// The segment from `start` to `end`.
    #[inline(always)]
    pub fn new(start: impl Into<S::Vector>, end: impl Into<S::Vector>) -> Self {
        Self { start: start.into(), end: end.into() }
    }

    /// The distance between the ends.
    #[inline(always)]
    pub fn length(self) -> S::Scalar {
        self.start.distance(self.end)
    }

    /// The point at parameter `t`.
    #[inline(always)]
    pub fn point_at(self, t: S::Scalar) -> S::Vector {
        self.start.lerp(self.end, t)
    }

    /// The parameter in `[0, 1]` of the point that is nearest to `point`; 0 if the segment has no length.
    #[inline(always)]
    pub fn nearest_parameter(self, point: impl Into<S::Vector>) -> S::Scalar {
        (point.into() - self.start).projection_factor(self.end - self.start).saturate()
    }

    /// The point that is nearest to `point`, with a parameter in `[0, 1]`. At 0 and 1 it is exactly an end.
    #[inline(always)]
    pub fn nearest(self, point: impl Into<S::Vector>) -> NearestPoint<S> {
        let point = point.into();
        let (parameter, along) = (self.nearest_parameter(point), self.end - self.start);
        // Measuring from the start keeps the digits that the point itself loses far from the origin.
        let distance_squared = (along * parameter).distance_squared(point - self.start);
        NearestPoint { point: self.point_or_end_at(parameter), parameter, distance_squared }
    }

    /// The distance from `point` to the segment.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance_squared
    }

    /// A point of this segment (`a`) and one of `other` (`b`) that are as near to each other as any.
    #[inline(always)]
    pub fn nearest_pair(self, other: Self) -> NearestPair<S> {
        let [a, b] = [self, other].map(|Self { start, end }| Self { start: start - self.start, end: end - self.start });
        let (parameter_a, parameter_b) = a.nearest_parameters(b);
        NearestPair {
            point_a: self.point_or_end_at(parameter_a),
            point_b: other.point_or_end_at(parameter_b),
            parameter_a,
            parameter_b,
            distance_squared: a.point_at(parameter_a).distance_squared(b.point_at(parameter_b)),
        }
    }

    /// [`Self::point_at`] may miss the end by a rounding.
    #[inline(always)]
    pub(super) fn point_or_end_at(self, t: S::Scalar) -> S::Vector {
        t.equal(Scalar::ONE).select(self.end, self.point_at(t))
    }

    /// The parameters in `[0, 1]`, on this segment and on `other`, of a pair of points that are as near as any.
    #[inline(always)]
    pub fn nearest_parameters(self, other: Self) -> (S::Scalar, S::Scalar) {
        // Ericson, "Real-Time Collision Detection", 5.1.9, but for the first guess. His determinant cancels for lines
        // that are nearly parallel. Looking along `other` instead, which makes it a point, keeps their digits.
        let sight = other.end - other.start;
        let seen = |vector: S::Vector| vector.reject_from(sight);
        let guess = seen(other.start - self.start).projection_factor(seen(self.end - self.start)).saturate();
        let t = other.nearest_parameter(self.point_at(guess));
        (self.nearest_parameter(other.point_at(t)), t)
    }
}
