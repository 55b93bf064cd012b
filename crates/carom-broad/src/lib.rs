//! Spatial indexes over boxes in 2D and 3D, and a k-d tree over points in any dimension.
//!
//! ```
//! use carom_broad::d2::*;
//!
//! let tile = |x: f32| Aabb::new([x, 0.0], [x + 1.0, 1.0]);
//! let mut tiles = DynamicTree::from_boxes([(10, tile(0.0)?), (20, tile(2.0)?), (30, tile(4.0)?)])?;
//! tiles.update(10, tile(6.0)?)?;
//!
//! let mut found = Vec::new();
//! tiles.overlaps(tile(2.5)?, &mut found)?;
//! assert_eq!(found, [20]);
//!
//! let hit = tiles.cast_ray(Ray::new([9.0, 0.5], [-1.0, 0.0])?);
//! assert_eq!(hit.map(|hit| (hit.key, hit.distance)), Some((10, 2.0)));
//! # Ok::<(), IndexError>(())
//! ```
//!
//! Every index over boxes has the queries of [`SpatialIndex`], and all but [`StaticTree`] have the edits of
//! [`EditableIndex`]. They give the same answers, so changing one word changes the index.
//!
//! | Index | Suits |
//! |---|---|
//! | [`DynamicTree`] | Anything; start here |
//! | [`StaticTree`] | Boxes that never change |
//! | [`UniformGrid`], [`SpatialHash`] | Boxes of like size that are built anew often, in a region or without bounds |
//! | [`Orthtree`] (`Quadtree`, `Octree`) | Boxes that are built anew often, and take many rays |
//! | [`SortAndSweep`] | A thousand boxes, or many along a track |
//! | [`FlatScan`] | Everything moves, and there are few queries |
//! | [`KdTree`] | Points |
//!
//! | Module | Job |
//! |---|---|
//! | `index` | The two traits, and the indexes as users see them |
//! | `keys`, `results`, `error`, [`limits`] | What goes in and what comes out |
//! | `search` | What a query asks of a box: [`Region`], [`Frustum`], rays and distances |
//! | `structures` | How each index finds the boxes to ask it of |
//! | `bvh` | The hierarchy behind both trees, and behind meshes, scenes and worlds |
//! | `kd` | [`KdTree`] and its [`Metric`] |
//! | `batch` | The feature `parallel`: many queries at once |
//! | `boxes`, `partition`, `memory` | Stand-ins for boxes; dividing a list; growing one |
//! | `space` | [`IndexSpace`]: the spaces for which the heavy work is compiled |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;

#[cfg(feature = "parallel")]
mod batch;
mod boxes;
mod bvh;
mod error;
mod index;
mod kd;
mod keys;
pub mod limits;
mod memory;
mod partition;
mod results;
mod search;
mod space;
mod structures;

pub use carom_math::{D2, D3};
pub use error::IndexError;
pub use index::{
    DynamicTree, EditableIndex, FlatScan, Orthtree, SortAndSweep, SpatialHash, SpatialIndex, StaticTree, UniformGrid,
};
pub use kd::{Coordinate, Coordinates, KdTree, Metric, Norm};
pub use keys::IndexKey;
pub use results::{Flow, Found};
pub use search::{Frustum, Region};
pub use space::IndexSpace;
pub use structures::cells::orthtree::Subdivision;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "parallel")]
    pub use crate::batch::answer_all;
    pub use crate::bvh::{Bvh as StaticTree, DynamicBvh as DynamicTree};
    pub use crate::index::pair_tests;
}

macro_rules! aliases {
    (D2, $($rest:tt)*) => {
        aliases!(D2 in 2, /** Squares that are quartered as they fill. */ Quadtree, $($rest)*);
    };
    (D3, $($rest:tt)*) => {
        aliases!(D3 in 3, /** Cubes that are cut into eight as they fill. */ Octree, $($rest)*);
    };
    ($space:ident in $dimension:tt, #[$doc:meta] $orthtree:ident, $t:ty, $($path:tt)*) => {
        pub use crate::{Coordinates, EditableIndex, IndexError, Norm, SpatialIndex};
        pub use carom_shapes::$($path)*::*;

        type Space = carom_math::$space<$t>;

        carom_math::internal::concrete! {
            [$($path)*]
            /// A tree whose boxes come, move and go.
            type DynamicTree[K = u32] = DynamicTree<Space, K>;
            /// A tree of boxes that is built once.
            type StaticTree[K = u32] = StaticTree<Space, K>;
            /// Boxes that are kept sorted along one axis.
            type SortAndSweep[K = u32] = SortAndSweep<Space, K>;
            /// Equal cells over a region.
            type UniformGrid[K = u32] = UniformGrid<Space, K>;
            /// Equal cells without end.
            type SpatialHash[K = u32] = SpatialHash<Space, K>;
            /// Boxes in a row, of which every query tests all.
            type FlatScan[K = u32] = FlatScan<Space, K>;
            #[$doc]
            type $orthtree[K = u32] = Orthtree<Space, K>;
            /// A k-d tree over points of `N` coordinates.
            type KdTree[K = u32, const N: usize = $dimension] = KdTree<$t, K, N>;
            /// How a k-d tree measures distance.
            type Metric[const N: usize = $dimension] = Metric<$t, N>;
            /// An item that a ray or a search for neighbors has found.
            type Found[K = u32] = Found<$t, K>;
            /// The region in front of some planes, such as those around a camera's view.
            type Frustum = Frustum<Space>;
            /// Where a quadtree or an octree lies, and when its cells are divided.
            type Subdivision = Subdivision<Space>;
        }
    };
}
carom_math::internal::spaces!(aliases);
