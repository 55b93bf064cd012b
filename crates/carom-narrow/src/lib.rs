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
//! | `query` | [`separation`], [`overlaps`], [`sweep`], points and rays; [`gjk`], [`epa`], [`cast_convex`] and [`sat`] |
//! | `convex` | Cuboids, hulls and facets with their vertices, faces and edges, in lanes |
//! | `manifold` | Where two shapes touch: [`manifolds`] |
//! | `scene` | [`Scene`]: many posed shapes, and the queries on them |
//! | `ids` | [`BodyId`], [`ColliderId`], and the storage that gives them out |
//! | `space` | What differs between 2D and 3D, and between the precisions |
//! | [`limits`], `error` | What input is taken, and how the rest is refused |
//! | `tolerances` | Every length tolerance, with its reason |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;

mod convex;
mod error;
mod ids;
pub mod limits;
mod manifold;
mod piece;
mod query;
mod scene;
mod shape;
mod space;
mod tolerances;

pub use error::QueryError;
pub use ids::{BodyId, ColliderId};
pub use manifold::{Manifold, ManifoldPoint, Manifolds, manifolds};
pub use query::point::ShapeHit;
pub use query::separation::{Separation, SeparationCache, SeparationOptions, overlaps, separation, separation_with};
pub use query::support::{AxisSource, QueryVector, SeparatingAxis, cast_convex, epa, gjk, sat};
pub use query::sweep::{Impact, Motion, Sweep, SweepOptions, sweep, sweep_with};
pub use scene::{Candidate, Filter, Hit, Layers, NearPair, Nearby, Obstacle, Scene};
pub use shape::{Part, PartId, Shape, ShapeView, Triangles, WithShape};
pub use space::QuerySpace;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::convex::Axis;
    pub use crate::ids::{Key, Slots};
    pub use crate::manifold::{Batch, Collision, is_point, of_core, remeasured, roundings, turned};
    pub use crate::query::sweep::flight::Flight;
    pub use crate::scene::{Behavior, Colliders, Presence, Surroundings, Way};
    pub use crate::shape::{Size, kind_of};
    pub use crate::tolerances::{Tolerances, slop_for};
    pub use crate::{__entries as entries, __queries as queries};
    #[cfg(feature = "serde")]
    pub use crate::{ids::Unfilled, shape::saved::*};
    pub use carom_shapes::internal::checked_rotation;
}

macro_rules! aliases {
    ($space:ident, $t:ty, $($path:tt)*) => {
        pub use crate::{AxisSource, BodyId, Candidate, ColliderId, Filter, Layers, PartId, QueryError};
        pub use crate::{cast_convex, epa, gjk, overlaps, manifolds, sat, separation, separation_with, sweep, sweep_with};
        pub use carom_broad::$($path)*::*;

        type Space = carom_math::$space<$t>;
        type Vector = <Space as carom_math::Space>::Vector;

        carom_math::internal::concrete! {
            [$($path)*]
            /// A point of a collider that a ray hit, or that is nearest to another point.
            type Hit = Hit<Space>;
            /// The first touch of two moving shapes.
            type Impact = Impact<Space>;
            /// Where two shapes touch along one normal.
            type Manifold = Manifold<Space>;
            /// One point of a manifold.
            type ManifoldPoint = ManifoldPoint<Space>;
            /// Finds manifolds without allocating.
            type Manifolds = Manifolds<Space>;
            /// How a shape moves during a sweep.
            type Motion['a] = Motion<'a, Space>;
            /// Two colliders that are near each other.
            type NearPair = NearPair<Space>;
            /// A collider near one of a query's shapes.
            type Nearby = Nearby<Space>;
            /// A collider in the way of one of a query's shapes.
            type Obstacle = Obstacle<Space>;
            /// One part of a compound.
            type Part = Part<Space>;
            /// Posed shapes without dynamics.
            type Scene = Scene<Space>;
            /// The signed distance of two shapes.
            type Separation = Separation<Space>;
            /// What [`separation_with`] remembers of one pair of shapes.
            type SeparationCache = SeparationCache<Space>;
            /// The options of [`separation_with`].
            type SeparationOptions['a] = SeparationOptions<'a, Space>;
            /// Any geometry, ready for queries and cheap to clone.
            type Shape = Shape<Space>;
            /// A point of a shape that a ray hit, or that is nearest to another point.
            type ShapeHit = ShapeHit<Space>;
            /// The options of [`sweep_with`].
            type SweepOptions = SweepOptions<Space>;
            /// A shape as triangles and lines.
            type Triangles = Triangles<Space>;
            /// What kind of shape a [`Shape`] is, and its measures.
            type ShapeView['a] = ShapeView<'a, Space>;
            /// The axis that [`sat`] found.
            type SeparatingAxis = SeparatingAxis<Vector>;
            /// How a sweep ends.
            type Sweep[H = Impact] = Sweep<H, $t>;
        }
    };
}
carom_math::internal::spaces! {
    /// Start with [`Shape`]. Two of them go to [`separation`], [`overlaps`], [`sweep`] or [`manifolds`], and
    /// many into a [`Scene`]. The vectors, bounds and spatial indexes of the crates below are here too.
    aliases
}
