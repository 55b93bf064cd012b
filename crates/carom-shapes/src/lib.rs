//! Geometry as data in 2D and 3D: distances, bounding volumes, primitives, convex hulls, meshes and mass properties.
//!
//! ```
//! use carom_shapes::d3::*;
//!
//! let nearest = Segment::new([0.0, 0.0, 0.0], [4.0, 0.0, 0.0]).nearest(Vec3::new(1.0, 3.0, 4.0));
//! assert_eq!((nearest.point, nearest.parameter, nearest.distance()), (Vec3::X, 0.25, 5.0));
//!
//! let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0], [0.1, 0.1, 0.1]];
//! let hull = Hull::new(corners)?;
//! assert_eq!((hull.vertices().len(), hull.face_count(), hull.edges().len()), (4, 4, 6));
//! assert!((hull.mass_properties(1000.0)?.mass - 1000.0).abs() < 1e-3);
//! assert!(hull.bounds(Pose::IDENTITY).overlaps(Ball::new(1.0)?.bounds(Pose::from([2.0, 0.0, 0.0]))));
//! # Ok::<(), ShapeError>(())
//! ```
//!
//! An invalid shape cannot be constructed: each `new` checks its input against the [`limits`]. [`Segment`] and
//! [`Triangle`] are plain points, and like vectors are not checked.
//!
//! | Module | Job |
//! |---|---|
//! | [`limits`], `error`, `check` | What input is taken, and how the rest is refused |
//! | `distance` | Nearest points on a [`Line`], [`Plane`], [`Segment`], [`Polyline`] or [`Triangle`], also in lanes |
//! | `intersection` | Where two segments meet in 2D, decided exactly |
//! | `ray`, `bounds` | [`Ray`], and the volumes [`Aabb`], [`Obb`] and [`BoundingBall`], also in lanes |
//! | `farthest` | The farthest points of curved sets |
//! | `mass` | [`MassProperties`], and the integrals behind them |
//! | `primitives` | [`Ball`], [`Cuboid`] and [`Capsule`] |
//! | `curved` | [`TaperedCylinder`], [`TaperedCapsule`] and [`Ellipsoid`] |
//! | `support` | [`Support`]: convex sets, yours too, by their farthest points |
//! | `height_field` | [`HeightField`] |
//! | `hull` | [`Hull`], built by quickhull |
//! | `fit` | The least ball, and a tight turned box, around points |
//! | `mesh` | [`Mesh`], and which of its facets are neighbors |
//! | `stored`, `bytes` | The feature `serde`: these types through serde, and what saved shapes and worlds are written in |
//! | `space` | [`ShapeSpace`]: the spaces in which shapes can be built |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;

mod bounds;
#[cfg(feature = "serde")]
mod bytes;
mod check;
mod curved;
mod distance;
mod error;
mod farthest;
mod fit;
mod height_field;
mod hull;
mod intersection;
pub mod limits;
mod mass;
mod mesh;
mod primitives;
mod ray;
mod space;
#[cfg(feature = "serde")]
mod stored;
mod support;

pub use bounds::{Aabb, BoundingBall, Obb};
#[cfg(feature = "serde")]
pub use bytes::LoadError;
pub use curved::{Ellipsoid, TaperedCapsule, TaperedCylinder};
pub use distance::{
    Line, NearestItem, NearestOnTriangle, NearestPair, NearestPoint, Plane, Polyline, Segment, Segments, Triangle,
};
pub use error::ShapeError;
pub use height_field::HeightField;
pub use hull::{Hull, HullEdge};
pub use intersection::SegmentIntersection;
pub use mass::MassProperties;
pub use mesh::Mesh;
pub use primitives::{Ball, Capsule, Cuboid};
pub use ray::Ray;
pub use space::ShapeSpace;
pub use support::{MinkowskiDifference, MinkowskiSum, Polytope, Support, Transformed};

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::bounds::aabb;
    pub use crate::check::{checked_rotation, collect, direction, factors, mirrors, size_or_zero, vertices};
    pub use crate::error::invalid;
    pub use crate::farthest::{Taper, ellipsoid_support, radial, unit};
    pub use crate::hull::d3::{hull_triangles, outermost};
    pub use crate::mass::Moments;
    pub use crate::mesh::groups::root;
    pub use crate::mesh::{Facet, Surface, mapped_mesh};
    #[cfg(feature = "serde")]
    pub use crate::{bytes::*, height_field::saved::*, hull::saved::*};
}

macro_rules! aliases {
    (@only D2, $t:ty) => {
        /// What two segments have in common.
        pub type SegmentIntersection = crate::SegmentIntersection<$t>;
    };
    (@only D3, $t:ty) => {};
    ($space:ident, $t:ty, $($path:tt)*) => {
        #[cfg(feature = "serde")]
        pub use crate::LoadError;
        pub use crate::{HullEdge, MinkowskiDifference, MinkowskiSum, Polytope, Segments as _, ShapeError, Support};
        pub use carom_math::$($path)*::*;

        type Space = carom_math::$space<$t>;
        type Wide = carom_math::$space<Lanes>;

        carom_math::internal::concrete! {
            [$($path)*]
            /// A box whose sides are parallel to the axes.
            type Aabb = Aabb<Space>;
            /// A ball about the origin.
            type Ball = Ball<Space>;
            /// A ball about any point, as a bounding volume.
            type BoundingBall = BoundingBall<Space>;
            /// The points within a radius of a segment along y.
            type Capsule = Capsule<Space>;
            /// A box about the origin.
            type Cuboid = Cuboid<Space>;
            /// A ball that is stretched along the axes.
            type Ellipsoid = Ellipsoid<Space>;
            /// Heights on a grid.
            type HeightField = HeightField<Space>;
            /// The convex hull of some points.
            type Hull = Hull<Space>;
            /// A straight line without ends.
            type Line = Line<Space>;
            /// A mass, its center and its inertia.
            type MassProperties = MassProperties<Space>;
            /// A set of triangles.
            type Mesh = Mesh<Space>;
            /// The nearest of many points or segments.
            type NearestItem = NearestItem<Space>;
            /// The point of a triangle that is nearest to another point.
            type NearestOnTriangle = NearestOnTriangle<Space>;
            /// The nearest points of two segments.
            type NearestPair = NearestPair<Space>;
            /// The point of a line or a segment that is nearest to another point.
            type NearestPoint = NearestPoint<Space>;
            /// A box at any pose, as a bounding volume.
            type Obb = Obb<Space>;
            /// A plane with a front and a back: in 2D, a line.
            type Plane = Plane<Space>;
            /// Points joined by segments.
            type Polyline = Polyline<Space>;
            /// A half line, or a part of one.
            type Ray = Ray<Space>;
            /// The straight line between two points.
            type Segment = Segment<Space>;
            /// The hull of two balls on the y axis.
            type TaperedCapsule = TaperedCapsule<Space>;
            /// The hull of two discs about the y axis.
            type TaperedCylinder = TaperedCylinder<Space>;
            /// Three points and what lies between them.
            type Triangle = Triangle<Space>;
            /// A convex set that is scaled, turned and moved.
            type Transformed[C] = Transformed<Space, C>;
        }
        aliases!(@only $space, $t);

        /// A box in each lane.
        pub type AabbLanes = crate::Aabb<Wide>;
        /// Any number of boxes, stored in lanes.
        pub type AabbBatch = Batch<AabbLanes>;
        /// A segment in each lane.
        pub type SegmentLanes = crate::Segment<Wide>;
        /// Any number of segments, stored in lanes.
        pub type SegmentBatch = Batch<SegmentLanes>;
    };
}
carom_math::internal::spaces!(aliases);
