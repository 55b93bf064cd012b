//! Spatial indexes over boxes in 2D and 3D.
//!
//! ```
//! use carom_broad::d2::*;
//!
//! let tile = |x: f32| Aabb::new([x, 0.0], [x + 1.0, 1.0]);
//! let tree = StaticTree::new([tile(0.0)?, tile(2.0)?, tile(4.0)?]);
//!
//! let mut found = Vec::new();
//! tree.for_each_overlap(tile(2.5)?, |index| found.push(index));
//! assert_eq!(found, [1]);
//! # Ok::<(), ShapeError>(())
//! ```
//!
//! The trees have four children to a node on every target, and test all four at once. So what they find, and in which
//! order, depends only on the calls that were made.
//!
//! | Module | Job |
//! |---|---|
//! | `node` | The node of both trees |
//! | `search` | Finding the boxes that overlap another |
//! | `build`, `split` | Building a tree from the top down |
//! | `static_tree` | [`StaticTree`], which is built once |
//! | `dynamic` | The tree that is edited, on which scenes and worlds stand |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;

mod bvh;
mod slabs;

pub use bvh::Bvh as StaticTree;

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::bvh::{Bvh as StaticTree, DynamicBvh as DynamicTree};
}

macro_rules! aliases {
    ($space:ident, $t:ty, $($path:ident)::+) => {
        pub use carom_shapes::$($path)::+::*;
        /// A tree of boxes that is built once.
        pub type StaticTree = crate::StaticTree<carom_math::$space<$t>>;
    };
}
carom_math::internal::spaces!(aliases);
