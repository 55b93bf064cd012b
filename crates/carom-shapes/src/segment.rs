//! Segments, and their nearest points.

use carom_math::internal::packed;
use carom_math::{Linear, Mask, Scalar, Space, Vector};

packed! {
    /// The straight line between two points, or lanes of such lines. The points may be the same.
    pub struct Segment<S: Space> {
        /// The point at parameter 0.
        pub start: S::Vector,
        /// The point at parameter 1.
        pub end: S::Vector,
    }
}

impl<S: Space> Segment<S> {
    /// The point at parameter `t`.
    #[inline(always)]
    pub fn point_at(self, t: S::Scalar) -> S::Vector {
        self.start.lerp(self.end, t)
    }

    /// The parameter in `[0, 1]` of the point that is nearest to `point`; 0 if the segment has no length.
    #[inline(always)]
    pub fn nearest_parameter(self, point: S::Vector) -> S::Scalar {
        multiple::<S>(point - self.start, self.end - self.start).saturate()
    }

    /// The parameters in `[0, 1]`, on this segment and on `other`, of a pair of points that are as near as any.
    #[inline(always)]
    pub fn nearest_parameters(self, other: Self) -> (S::Scalar, S::Scalar) {
        // Ericson, "Real-Time Collision Detection", 5.1.9, but for the first guess. His determinant cancels for lines
        // that are nearly parallel. Looking along `other` instead, which makes it a point, keeps their digits.
        let sight = other.end - other.start;
        let seen = |vector: S::Vector| vector - sight * multiple::<S>(vector, sight);
        let guess = multiple::<S>(seen(other.start - self.start), seen(self.end - self.start)).saturate();
        let t = other.nearest_parameter(self.point_at(guess));
        (self.nearest_parameter(other.point_at(t)), t)
    }
}

/// The multiple of `direction` that is nearest to `vector`; 0 if `direction` has no length.
#[inline(always)]
fn multiple<S: Space>(vector: S::Vector, direction: S::Vector) -> S::Scalar {
    let length_squared = direction.length_squared();
    length_squared.greater(Scalar::ZERO).select(vector.dot(direction) / length_squared, Scalar::ZERO)
}
