//! Collision detection between shapes, in 2D and 3D.
//!
//! ```
//! use carom_narrow::d3::*;
//!
//! let (table, book) = (Shape::cuboid([1.0, 0.05, 1.0])?, Shape::cuboid([0.1, 0.02, 0.15])?);
//! let touching = manifolds(&table, Pose::IDENTITY, &book, [0.3, 0.069, 0.0], 0.0)?;
//! assert_eq!(touching[0].normal, Vec3::Y);
//! assert_eq!(touching[0].points().len(), 4);
//! assert!(touching[0].points().iter().all(|point| (point.gap + 0.001).abs() < 1e-6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `shape` | [`Shape`]: any geometry, ready for queries |
//! | `convex` | Every convex shape as a core with vertices, faces and edges, plus a radius |
//! | `gjk` | The distance between two cores |
//! | `manifold` | Where two shapes touch: [`manifolds`] |
//! | `sweep` | When a moving shape first meets a standing one |
//! | `scene` | Posed shapes in two trees, with [`Layers`] |
//! | `space` | What differs between 2D and 3D |
//! | `tolerances` | Every length tolerance, with its reason |

#![no_std]

extern crate alloc;

mod convex;
mod error;
mod gjk;
mod manifold;
mod scene;
mod shape;
mod space;
mod sweep;
mod tolerances;

pub use error::QueryError;
pub use manifold::{Manifold, ManifoldPoint, manifolds};
pub use scene::{BodyId, ColliderId, Layers};
pub use shape::{Shape, ShapeView};
pub use space::QuerySpace;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::checked_rotation;
    pub use crate::manifold::{Axis, Batch, Collision};
    pub use crate::scene::{Key, Scene, Slots};
    pub use crate::shape::Size;
    pub use crate::sweep::{Flight, Landing};
    pub use crate::tolerances::Tolerances;
}

macro_rules! aliases {
    ($space:ident, $t:ty, $($path:tt)*) => {
        pub use crate::{BodyId, ColliderId, Layers, ManifoldPoint, QueryError, ShapeView};
        pub use carom_broad::$($path)*::*;

        type Space = carom_math::$space<$t>;

        /// Any geometry, ready for queries and cheap to clone.
        pub type Shape = crate::Shape<Space>;
        /// Where two shapes touch along one normal.
        pub type Manifold = crate::Manifold<Space>;

        pub use crate::manifolds;
    };
}
carom_math::internal::spaces!(aliases);
