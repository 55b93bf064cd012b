//! Geometry as data in 2D and 3D: primitives, bounds, convex hulls, meshes and mass properties.
//!
//! ```
//! use carom_shapes::d3::*;
//!
//! let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0], [0.1, 0.1, 0.1]];
//! let hull = Hull::new(corners)?;
//! assert_eq!((hull.vertices().len(), hull.face_count(), hull.edges().len()), (4, 4, 6));
//! assert!((hull.mass_properties(1000.0)?.mass - 1000.0).abs() < 1e-3);
//! assert!(hull.bounds(Pose::IDENTITY).overlaps(Ball::new(1.0)?.bounds(Pose::from([2.0, 0.0, 0.0]))));
//! # Ok::<(), ShapeError>(())
//! ```
//!
//! An invalid shape cannot be constructed: each `new` checks its input against the [`limits`].
//!
//! | Module | Job |
//! |---|---|
//! | [`limits`], `error`, `check` | What input is taken, and how the rest is refused |
//! | `aabb`, `segment` | [`Aabb`] and [`Segment`], which also work in lanes |
//! | `mass` | [`MassProperties`], and the integrals behind them |
//! | `primitives` | [`Ball`], [`Cuboid`] and [`Capsule`] |
//! | `hull` | [`Hull`], built by quickhull |
//! | `mesh` | [`Mesh`], and which of its facets are neighbors |
//! | `space` | [`ShapeSpace`]: the spaces in which shapes can be built |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;

mod aabb;
mod check;
mod error;
mod hull;
pub mod limits;
mod mass;
mod mesh;
mod primitives;
mod segment;
mod space;

pub use aabb::Aabb;
pub use error::ShapeError;
pub use hull::{Hull, HullEdge};
pub use mass::MassProperties;
pub use mesh::Mesh;
pub use primitives::{Ball, Capsule, Cuboid};
pub use segment::Segment;
pub use space::ShapeSpace;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::aabb::aabb;
    pub use crate::mesh::{Facet, facets};
}

macro_rules! aliases {
    ($space:ident, $t:ty, $($path:ident)::+) => {
        pub use crate::{HullEdge, ShapeError};
        pub use carom_math::$($path)::+::*;
        /// A box whose sides are parallel to the axes.
        pub type Aabb = crate::Aabb<carom_math::$space<$t>>;
        /// A ball about the origin.
        pub type Ball = crate::Ball<carom_math::$space<$t>>;
        /// The points within a radius of a segment along y.
        pub type Capsule = crate::Capsule<carom_math::$space<$t>>;
        /// A box about the origin.
        pub type Cuboid = crate::Cuboid<carom_math::$space<$t>>;
        /// The convex hull of some points.
        pub type Hull = crate::Hull<carom_math::$space<$t>>;
        /// A mass, its center and its inertia.
        pub type MassProperties = crate::MassProperties<carom_math::$space<$t>>;
        /// A set of triangles.
        pub type Mesh = crate::Mesh<carom_math::$space<$t>>;
        /// The straight line between two points.
        pub type Segment = crate::Segment<carom_math::$space<$t>>;
    };
}
carom_math::internal::spaces!(aliases);
