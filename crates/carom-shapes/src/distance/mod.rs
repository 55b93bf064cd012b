//! Distances and nearest points.
//!
//! Nothing here compares a length with a fixed tolerance, so an answer is as good at any scale within
//! [`max_coordinate`](crate::limits::max_coordinate).

mod batch;
mod line;
mod plane;
mod polyline;
mod segment;
mod triangle;

use carom_math::internal::packed;
use carom_math::{RealSpace, Scalar, Space};

pub use batch::Segments;
pub use line::Line;
pub use plane::Plane;
pub use polyline::Polyline;
pub use segment::Segment;
pub use triangle::Triangle;

packed! {
    /// The point of a line or a segment that is nearest to another point.
    #[non_exhaustive]
    pub struct NearestPoint<S: Space> {
        /// The point on the line or segment.
        pub point: S::Vector,
        /// Where `point_at` finds it.
        pub parameter: S::Scalar,
        /// The square of its distance from the other point.
        pub distance_squared: S::Scalar,
    }

    /// The nearest points of two segments.
    #[non_exhaustive]
    pub struct NearestPair<S: Space> {
        /// The point on the first segment.
        pub point_a: S::Vector,
        /// The point on the second.
        pub point_b: S::Vector,
        /// The parameter of `point_a`, in `[0, 1]`.
        pub parameter_a: S::Scalar,
        /// The parameter of `point_b`, in `[0, 1]`.
        pub parameter_b: S::Scalar,
        /// The square of the distance between the points.
        pub distance_squared: S::Scalar,
    }

    /// The point of a triangle that is nearest to another point.
    #[non_exhaustive]
    pub struct NearestOnTriangle<S: Space> {
        /// The point on the triangle.
        pub point: S::Vector,
        /// Its barycentric coordinates: the shares of `a`, `b` and `c`. None is negative.
        pub weights: [S::Scalar; 3],
        /// The square of its distance from the other point.
        pub distance_squared: S::Scalar,
    }
}

/// Which of many segments is nearest to a point, or which of many points to a segment. Of equals it is the first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestItem<S: RealSpace> {
    /// Its index among the many.
    pub index: usize,
    /// The nearest point on the segment.
    pub point: S::Vector,
    /// The parameter of `point`, in `[0, 1]`.
    pub parameter: S::Scalar,
    /// The square of the distance.
    pub distance_squared: S::Scalar,
}

impl<S: RealSpace> NearestItem<S> {
    fn new(index: usize, NearestPoint { point, parameter, distance_squared }: NearestPoint<S>) -> Self {
        Self { index, point, parameter, distance_squared }
    }
}

macro_rules! distance {
    ($($name:ident: $space:ident),*) => {$(
        impl<S: $space> $name<S> {
            /// The distance.
            #[inline(always)]
            pub fn distance(self) -> S::Scalar {
                self.distance_squared.sqrt()
            }
        }
    )*};
}

distance!(NearestPoint: Space, NearestPair: Space, NearestOnTriangle: Space, NearestItem: RealSpace);
