//! Turns drawn outlines and concave meshes into convex parts.
//!
//! In 2D the parts cover an [`Outline`] exactly:
//!
//! ```
//! use carom_decompose::d2::*;
//!
//! let ell = Outline::new([[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]]).decompose()?;
//! assert_eq!((ell.parts().len(), ell.area()), (2, 5.0));
//! let shape: Shape = ell.shape();
//! # Ok::<(), DecomposeError>(())
//! ```
//!
//! In 3D they contain a mesh, and stand out of it by no more than a tolerance:
//!
//! ```
//! use carom_decompose::d3::*;
//!
//! let cube = Shape::cuboid([0.5, 0.5, 0.5])?;
//! let pair = Shape::compound([([-2.0, 0.0, 0.0], &cube), ([2.0, 0.0, 0.0], &cube)])?.triangles(8)?;
//! let mesh = Mesh::new(pair.vertices, pair.indices)?;
//!
//! let solid = decompose(&mesh, DecomposeOptions::new(0.01))?;
//! assert!(solid.parts().len() == 2 && solid.error() < 1e-4);
//! let shape: Shape = solid.shape();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same input gives the same bits on every machine.
//!
//! | Module | Job |
//! |---|---|
//! | `outline` | 2D: [`Outline`] into [`Polygon`] |
//! | `mesh` | 3D: [`decompose`] a mesh into a [`Decomposition`] |
//! | [`limits`], `error` | What input is taken, and how the rest is refused |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with the precision filled in, and all of `carom-narrow` |

#![no_std]

extern crate alloc;

mod error;
pub mod limits;
mod mesh;
mod outline;
mod parts;
mod sets;

pub use error::DecomposeError;
pub use mesh::{DecomposeOptions, Decomposition, Progress, decompose, decompose_with};
pub use outline::{NearestEdge, Outline, Polygon};

macro_rules! aliases {
    (D2, $t:ty, $($path:tt)*) => {
        pub use crate::DecomposeError;
        pub use carom_narrow::$($path)*::*;

        carom_math::internal::concrete! {
            [$($path)*]
            /// A point on an edge of a polygon.
            type NearestEdge = NearestEdge<$t>;
            /// A loop of points, with holes, as it was drawn.
            type Outline = Outline<$t>;
            /// The inside of an outline, as convex parts.
            type Polygon = Polygon<$t>;
        }
    };
    (D3, $t:ty, $($path:tt)*) => {
        pub use crate::{DecomposeError, Progress, decompose, decompose_with};
        pub use carom_narrow::$($path)*::*;

        carom_math::internal::concrete! {
            [$($path)*]
            /// The tolerance and the caps of [`decompose`].
            type DecomposeOptions = DecomposeOptions<$t>;
            /// Convex parts that contain a mesh.
            type Decomposition = Decomposition<$t>;
        }
    };
}
carom_math::internal::spaces!(aliases);
