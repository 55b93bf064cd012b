//! Collision detection between shapes, in 2D and 3D.
//!
//! ```
//! use carom_narrow::d3::*;
//!
//! let (cube, can) = (Shape::cuboid([1.0, 1.0, 1.0])?, Shape::cylinder(1.0, 0.5)?);
//! let gap = separation(&cube, Pose::IDENTITY, &can, [3.0, 0.0, 0.0])?;
//! assert!((gap.distance - 1.5).abs() < 1e-6);
//!
//! let flight = Motion::between([5.0, 0.0, 0.0], [-5.0, 0.0, 0.0]);
//! let Sweep::Hit(impact) = sweep(&can, flight, &cube, Motion::still(Pose::IDENTITY))? else { panic!() };
//! assert!((impact.fraction - 0.35).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every pair of shapes answers every query, in world space.
//!
//! | Module | Job |
//! |---|---|
//! | `shape` | [`Shape`]: any geometry, ready for queries |
//! | `piece` | The convex pieces that shapes are made of: closed forms, GJK, EPA and casts |
//! | `query` | [`separation`], [`intersects`], [`sweep`], points and rays; [`gjk`], [`epa`], [`cast`] and [`sat`] |
//! | `convex` | Cuboids, hulls and facets with their vertices, faces and edges, in lanes |
//! | `manifold` | Where two shapes touch: [`manifolds`] |
//! | `scene` | [`Scene`]: many posed shapes, and the queries on them |
//! | `flight` | The cheap sweep of a world's fast bodies |
//! | `space` | What differs between 2D and 3D, and between the precisions |
//! | `tolerances` | Every length tolerance, with its reason |

#![no_std]

extern crate alloc;

mod convex;
mod error;
mod flight;
mod manifold;
mod piece;
mod query;
mod scene;
mod shape;
mod space;
mod tolerances;

pub use error::QueryError;
pub use manifold::{Manifold, ManifoldPoint, Manifolds, manifolds};
pub use query::PartId;
pub use query::point::ShapeHit;
pub use query::separation::{Separation, SeparationCache, SeparationOptions, intersects, separation, separation_with};
pub use query::support::{AxisSource, QueryVector, SeparatingAxis, cast, epa, gjk, sat};
pub use query::sweep::{Impact, Motion, Sweep, SweepOptions, sweep, sweep_with};
pub use scene::{BodyId, Candidate, ColliderId, Filter, Hit, Layers, NearPair, Nearby, Obstacle, Scene};
pub use shape::{MAX_PARTS, Part, Shape, ShapeView, Triangles, WithShape};
pub use space::QuerySpace;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::flight::{Flight, Landing};
    pub use crate::manifold::{Axis, Batch, Collision, roundings};
    pub use crate::scene::{Behavior, Colliders, Key, Presence, Slots, Surroundings};
    pub use crate::shape::Size;
    pub use crate::tolerances::Tolerances;
    pub use crate::{__entries as entries, __queries as queries};
    #[cfg(feature = "serde")]
    pub use crate::{scene::Unfilled, shape::saved::*};
    pub use carom_shapes::internal::checked_rotation;
}

macro_rules! aliases {
    (@types $($(#[$doc:meta])* $name:ident $(<$life:lifetime>)?)*) => {
        $($(#[$doc])* pub type $name$(<$life>)? = crate::$name<$($life,)? Space>;)*
    };
    ($space:ident, $t:ty, $($path:tt)*) => {
        pub use crate::{AxisSource, BodyId, Candidate, ColliderId, Filter, Layers, PartId, QueryError, ShapeView};
        pub use crate::{cast, epa, gjk, intersects, manifolds, sat, separation, separation_with, sweep, sweep_with};
        pub use carom_broad::$($path)*::*;

        type Space = carom_math::$space<$t>;

        aliases! {
            @types
            /// A point of a collider that a ray hit, or that is nearest to another point.
            Hit
            /// The first touch of two moving shapes.
            Impact
            /// Where two shapes touch along one normal.
            Manifold
            /// One point of a manifold.
            ManifoldPoint
            /// Finds manifolds without allocating.
            Manifolds
            /// How a shape moves during a sweep.
            Motion<'a>
            /// Two colliders that are near each other.
            NearPair
            /// A collider near one of a query's shapes.
            Nearby
            /// A collider in the way of one of a query's shapes.
            Obstacle
            /// One part of a compound.
            Part
            /// Posed shapes without dynamics.
            Scene
            /// The signed distance of two shapes.
            Separation
            /// What [`separation_with`] remembers of one pair of shapes.
            SeparationCache
            /// The options of [`separation_with`].
            SeparationOptions<'a>
            /// Any geometry, ready for queries and cheap to clone.
            Shape
            /// A point of a shape that a ray hit, or that is nearest to another point.
            ShapeHit
            /// The options of [`sweep_with`].
            SweepOptions
            /// A shape as triangles and lines.
            Triangles
        }
        /// The axis that [`sat`] found.
        pub type SeparatingAxis = crate::SeparatingAxis<<Space as carom_math::Space>::Vector>;
        /// How a sweep ends.
        pub type Sweep<H = Impact> = crate::Sweep<H, $t>;
    };
}
carom_math::internal::spaces!(aliases);
