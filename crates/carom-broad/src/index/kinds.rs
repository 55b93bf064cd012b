//! The indexes over boxes, and the options that some of them take.

use super::{EditableParts, Parts};
use crate::error::require;
use crate::keys::Keys;
use crate::limits::MAX_CELLS;
use crate::space::{Edits, Work};
use crate::structures::cells::Partition;
use crate::structures::cells::grid::{Dense, Grid, Hashed, LARGEST_CELL, Lattice, SMALLEST_CELL};
use crate::structures::cells::orthtree::Subdivided;
use crate::structures::flat::Flat;
use crate::structures::sweep::Sorted;
use crate::structures::trees::{Built, Tended};
use crate::{EditableIndex, IndexError, IndexKey, IndexSpace, SpatialIndex, Subdivision};
use carom_math::Real;
use carom_shapes::Aabb;
use core::fmt::{self, Debug, Formatter};

macro_rules! index {
    ($(#[$doc:meta])* $name:ident: $structure:ty, $entry:ident) => {
        index!($(#[$doc])* $name: $structure, $entry, Edits<S, $structure>);

        impl<S: IndexSpace, K: IndexKey> EditableIndex<S, K> for $name<S, K> {}
        impl<S: IndexSpace, K: IndexKey> EditableParts<S, K> for $name<S, K> {
            #[inline(always)]
            fn edits() -> &'static Edits<S, $structure> {
                &Self::work().edits
            }
        }
    };
    ($(#[$doc:meta])* $name:ident: $structure:ty, $entry:ident, $edits:ty) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name<S: IndexSpace, K> {
            keys: Keys<K>,
            structure: $structure,
        }

        impl<S: IndexSpace, K> Default for $name<S, K> {
            fn default() -> Self {
                Self { keys: Keys::default(), structure: Default::default() }
            }
        }

        impl<S: IndexSpace, K: IndexKey> Debug for $name<S, K> {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                out.debug_map().entries(self.iter()).finish()
            }
        }

        impl<S: IndexSpace, K: IndexKey> SpatialIndex<S, K> for $name<S, K> {}
        impl<S: IndexSpace, K: IndexKey> Parts<S, K> for $name<S, K> {
            type Structure = $structure;
            type Edits = $edits;

            fn empty() -> Self {
                Self::default()
            }
            #[inline(always)]
            fn work() -> &'static Work<S, $structure, $edits> {
                &S::entries().$entry
            }
            #[inline(always)]
            fn key_map(&self) -> &Keys<K> {
                &self.keys
            }
            #[inline(always)]
            fn structure(&self) -> &$structure {
                &self.structure
            }
            #[inline(always)]
            fn parts_mut(&mut self) -> (&mut Keys<K>, &mut $structure) {
                (&mut self.keys, &mut self.structure)
            }
        }
    };
}

index! {
    /// A bounding volume tree whose boxes come, move and go. It suits boxes of any size and spread, and is the index
    /// to start with.
    ///
    /// Its methods are those of [`SpatialIndex`] and [`EditableIndex`], whose examples fit every index.
    DynamicTree: Tended<S>, tended
}

index! {
    /// A bounding volume tree that is built once, by the surface area heuristic. It is the smallest of the trees.
    ///
    /// Its methods are those of [`SpatialIndex`].
    StaticTree: Built<S>, built, ()
}

index! {
    /// Boxes that are kept sorted along the axis on which they spread most. It suits a thousand boxes, or many
    /// along a track or a side-scrolling level.
    ///
    /// Its methods are those of [`SpatialIndex`] and [`EditableIndex`].
    SortAndSweep: Sorted<S>, sorted
}

index! {
    /// Boxes in a row, of which every query tests all, in the widest lanes. Moves cost next to nothing, so it wins
    /// when everything moves and there are few queries. Finding all pairs takes time with the square of their number.
    ///
    /// Its methods are those of [`SpatialIndex`] and [`EditableIndex`].
    FlatScan: Flat<S>, flat
}

index! {
    /// Equal cells over a region. It suits many boxes of like size that are spread evenly.
    ///
    /// By default, region and cell size follow the boxes. Boxes that are outside the region or longer than a cell are
    /// kept in a tree, so one that covers a million cells costs no more than any other.
    ///
    /// Its other methods are those of [`SpatialIndex`] and [`EditableIndex`].
    UniformGrid: Partition<S, Grid<S, Dense>>, dense
}

index! {
    /// Equal cells without end, of which only those that hold something take memory. It suits many boxes of like size
    /// in an open world. A ray or a search for neighbors that crosses much empty space costs up to a scan of all boxes.
    ///
    /// By default, the cell size follows the boxes. Boxes that are longer than a cell, or over 2³⁰ cells from the
    /// origin, are kept in a tree.
    ///
    /// Its other methods are those of [`SpatialIndex`] and [`EditableIndex`].
    SpatialHash: Partition<S, Grid<S, Hashed>>, hashed
}

index! {
    /// A quadtree in 2D and an octree in 3D: cells that are halved along every axis as they fill, and merge again as
    /// they empty. It is quicker to build than the other trees, and is nearly as good at rays.
    ///
    /// A box is in the leaf that holds its center. Boxes whose center is outside the root are kept in a tree beside it.
    ///
    /// Its other methods are those of [`SpatialIndex`] and [`EditableIndex`].
    Orthtree: Partition<S, Subdivided<S>>, subdivided
}

impl<S: IndexSpace, K> UniformGrid<S, K> {
    /// An empty grid over `region`, with cells whose side is `cell_size`. It is fastest with about ten boxes in a cell.
    /// There may be up to [`MAX_CELLS`] cells.
    ///
    /// # Errors
    ///
    /// If the region is not valid, the cell size is not from 10⁻²⁰⁰ to 10²⁰⁰, or there would be too many cells.
    pub fn new(region: Aabb<S>, cell_size: S::Scalar) -> Result<Self, IndexError> {
        let lattice = Lattice::over::<S>(Aabb::new(region.min(), region.max())?, checked_cell_size(cell_size)?);
        if lattice.cell_count() > MAX_CELLS as f64 {
            return Err(IndexError::TooMany { what: "cells", max: MAX_CELLS });
        }
        Ok(Self { keys: Keys::default(), structure: Partition::new(Grid::new(lattice)) })
    }
}

impl<S: IndexSpace, K> SpatialHash<S, K> {
    /// An empty hash with cells whose side is `cell_size`. It is fastest with about ten boxes in a cell.
    ///
    /// # Errors
    ///
    /// If the cell size is not from 10⁻²⁰⁰ to 10²⁰⁰.
    pub fn new(cell_size: S::Scalar) -> Result<Self, IndexError> {
        let lattice = Lattice::endless(checked_cell_size(cell_size)?);
        Ok(Self { keys: Keys::default(), structure: Partition::new(Grid::new(lattice)) })
    }
}

impl<S: IndexSpace, K> Orthtree<S, K> {
    /// An empty tree that is divided as `subdivision` says.
    ///
    /// # Errors
    ///
    /// If an option is out of the range that [`Subdivision`] gives.
    pub fn new(subdivision: Subdivision<S>) -> Result<Self, IndexError> {
        subdivision.check()?;
        Ok(Self { keys: Keys::default(), structure: Partition::new(Subdivided::new(subdivision, &[])) })
    }
}

fn checked_cell_size(size: impl Real) -> Result<f64, IndexError> {
    let size = size.to_f64();
    require((SMALLEST_CELL..=LARGEST_CELL).contains(&size), "a cell's size", "between 1e-200 and 1e200", size)?;
    Ok(size)
}
