//! Where the bucket of each cell is: in an array, or in a hash table. It is all that grid and hash differ in.

use super::lattice::{Cell, Lattice};
use crate::keys::hash;
use crate::memory::bytes;
use crate::structures::cells::buckets::{Head, NONE};
use crate::structures::cells::fit;
use alloc::vec::Vec;
use carom_math::{RealSpace, Scalar};
use carom_shapes::Aabb;
use hashbrown::HashTable;

pub(crate) trait Directory: Default {
    /// Cells for `boxes`, of about this size.
    fn fit<S: RealSpace>(boxes: &[Aabb<S>], size: f64) -> Lattice;
    /// A directory of empty cells, for about this many boxes.
    fn new(lattice: &Lattice, boxes: usize) -> Self;
    fn head(&self, cell: Cell) -> Head;
    fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Head));
    fn heap_bytes(&self) -> usize;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dense {
    heads: Vec<Head>,
    counts: [u32; 3],
}

impl Dense {
    /// A grid that chooses its own cells has at most this many for each box.
    const CELLS_PER_BOX: f64 = 4.0;

    #[inline(always)]
    fn index(&self, [x, y, z]: Cell) -> usize {
        (x + self.counts[0] * (y + self.counts[1] * z)) as usize
    }
}

impl Directory for Dense {
    fn fit<S: RealSpace>(boxes: &[Aabb<S>], mut size: f64) -> Lattice {
        let region = fit::region(boxes);
        let most = (Self::CELLS_PER_BOX * boxes.len() as f64 + 64.0).at_most(crate::limits::MAX_CELLS as f64);
        while Lattice::over(region, size).cell_count() > most {
            size *= 1.125;
            if size > super::LARGEST_CELL {
                // Nearly everything spills.
                return Lattice::over(carom_shapes::internal::aabb::<S>(region.min(), region.min()), 1.0);
            }
        }
        Lattice::over(region, size)
    }

    fn new(lattice: &Lattice, _: usize) -> Self {
        Self { heads: alloc::vec![NONE; lattice.cell_count() as usize], counts: lattice.counts }
    }

    #[inline(always)]
    fn head(&self, cell: Cell) -> Head {
        self.heads[self.index(cell)]
    }

    #[inline(always)]
    fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Head)) {
        let index = self.index(cell);
        change(&mut self.heads[index]);
    }

    fn heap_bytes(&self) -> usize {
        bytes(&self.heads)
    }
}

/// Only the cells that hold something. The table is never walked, so its order shows nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed(HashTable<(Cell, Head)>);

impl Hashed {
    #[inline(always)]
    fn hash([x, y, z]: Cell) -> u64 {
        hash((u64::from(x) << 32 | u64::from(y), z))
    }
}

impl Directory for Hashed {
    fn fit<S: RealSpace>(_: &[Aabb<S>], size: f64) -> Lattice {
        Lattice::endless(size)
    }

    fn new(_: &Lattice, boxes: usize) -> Self {
        Self(HashTable::with_capacity(boxes / 8))
    }

    #[inline(always)]
    fn head(&self, cell: Cell) -> Head {
        self.0.find(Self::hash(cell), |entry| entry.0 == cell).map_or(NONE, |entry| entry.1)
    }

    #[inline(always)]
    fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Head)) {
        let entry = self.0.entry(Self::hash(cell), |entry| entry.0 == cell, |entry| Self::hash(entry.0));
        let mut entry = entry.or_insert((cell, NONE));
        change(&mut entry.get_mut().1);
        if entry.get().1 == NONE {
            entry.remove();
        }
    }

    fn heap_bytes(&self) -> usize {
        self.0.allocation_size()
    }
}
