//! Equal cells. A box is in the cell of its lowest corner, and is no longer than a cell.

mod directory;
mod lattice;
mod search;

pub(crate) use directory::{Dense, Hashed};
pub(crate) use lattice::Lattice;

use super::buckets::{Buckets, Head, NONE};
use super::{Cells, fit};
use crate::boxes::Extent;
use crate::search::{Probe, Search, Visitor};
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Packed, Real, RealSpace, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
use directory::Directory;
use lattice::{Cell, Span};

/// The range of a cell's size, in which neither its inverse nor the place of any cell overflows.
pub(crate) const SMALLEST_CELL: f64 = 1e-200;
pub(crate) const LARGEST_CELL: f64 = 1e200;

#[derive(Clone, Debug)]
pub(crate) struct Grid<S: RealSpace, D> {
    lattice: Lattice,
    /// Whether the user chose the lattice.
    is_fixed: bool,
    directory: D,
    /// That of the boxes in the cells.
    extent: Extent<S>,
}

impl<S: RealSpace, D: Directory> Default for Grid<S, D> {
    fn default() -> Self {
        Self { is_fixed: false, ..Self::new(D::fit::<S>(&[], 1.0)) }
    }
}

impl<S: RealSpace, D: Directory> Grid<S, D> {
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, is_fixed: true, directory: D::new(&lattice, 0), extent: Extent::default() }
    }

    #[inline(always)]
    fn cell_of(&self, bounds: Aabb<S>) -> Cell {
        self.lattice.cell_of::<S>(bounds.min())
    }

    /// The cell of a block that is in use.
    #[inline(always)]
    fn cell_of_block(&self, buckets: &Buckets<S>, block: u32) -> Cell {
        self.cell_of(buckets.blocks[block as usize].boxes.lane(0))
    }

    /// The cells whose boxes may overlap `bounds`.
    #[inline(always)]
    fn span(&self, bounds: Aabb<S>) -> Span {
        let first = self.lattice.cell_at::<S>(|axis| self.extent.earliest_start(bounds, axis));
        Span { first, last: self.lattice.cell_of::<S>(bounds.max()) }
    }
}

impl<S: RealSpace, D: Directory> Cells<S> for Grid<S, D> {
    const MOVES_CHEAPLY: bool = true;

    fn fill(&mut self, buckets: &mut Buckets<S>, boxes: &[Aabb<S>]) {
        if self.is_fixed {
            // The user's grid may have far more cells than boxes, so only those in use are emptied.
            for head in self.heads(buckets) {
                self.directory.edit(self.cell_of_block(buckets, head), |head| *head = NONE);
            }
        } else {
            self.lattice = D::fit(boxes, fit::cell_size(boxes));
            self.directory = D::new(&self.lattice, boxes.len());
        }
        *buckets = Buckets::new(boxes.len());
        self.extent = Extent::default();
        for id in by_cell::<S>(boxes.iter().map(|&bounds| self.cell_of(bounds))) {
            if self.admits(boxes[id as usize]) {
                self.insert(buckets, id, boxes[id as usize]);
            }
        }
    }

    #[inline(always)]
    fn admits(&self, bounds: Aabb<S>) -> bool {
        (bounds.max() - bounds.min()).max_element().to_f64() <= self.lattice.size
            && self.lattice.covers::<S>(bounds.min())
    }

    #[inline(always)]
    fn insert(&mut self, buckets: &mut Buckets<S>, id: u32, bounds: Aabb<S>) {
        self.extent.include(bounds);
        self.directory.edit(self.cell_of(bounds), |head| buckets.push(head, id, bounds));
    }

    fn remove(&mut self, buckets: &mut Buckets<S>, id: u32) {
        self.directory.edit(self.cell_of(buckets.get(id)), |head| buckets.remove(head, id));
    }

    #[inline(always)]
    fn stretch(&mut self, old: Aabb<S>, new: Aabb<S>) -> bool {
        self.extent.include(new);
        self.cell_of(old) == self.cell_of(new)
    }

    #[inline(always)]
    fn search(&self, buckets: &Buckets<S>, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        search::search(self, buckets, search);
    }

    fn heads(&self, buckets: &Buckets<S>) -> Vec<Head> {
        let in_use = (0..buckets.blocks.len() as u32).filter(|&block| buckets.blocks[block as usize].count > 0);
        in_use.filter(|&block| self.directory.head(self.cell_of_block(buckets, block)) == block).collect()
    }

    #[inline(always)]
    fn neighbors(&self, buckets: &Buckets<S>, head: Head, bounds: Aabb<S>, mut visit: impl FnMut(Head)) -> u64 {
        let rank = |[x, y, z]: Cell| u128::from(z) << 64 | u128::from(y) << 32 | u128::from(x);
        let (own, mut span) = (self.cell_of_block(buckets, head), self.span(bounds));
        span.first[S::DIM - 1] = own[S::DIM - 1];
        span.for_each(|cell| {
            if rank(cell) > rank(own) {
                visit(self.directory.head(cell));
            }
        });
        0
    }

    fn cells(&self, buckets: &Buckets<S>, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        for cell in self.heads(buckets).into_iter().map(|head| self.cell_of_block(buckets, head)) {
            let corner =
                |step| S::Vector::from_fields(|axis| Scalar::of(self.lattice.border(cell[axis] + step, axis).0));
            visit(aabb(corner(0), corner(1)), 0);
        }
    }

    fn heap_bytes(&self) -> usize {
        self.directory.heap_bytes()
    }
}

/// The indices of `cells`, with those of one cell together and those of neighbors near each other: a counting sort by
/// the low bits of each axis.
fn by_cell<S: RealSpace>(cells: impl ExactSizeIterator<Item = Cell>) -> Vec<u32> {
    let bits = (cells.len() / 4).max(1).ilog2().div_ceil(S::DIM as u32);
    let bin = |cell: Cell| cell.iter().rfold(0, |bin, number| bin << bits | number & ((1 << bits) - 1));
    let bins: Vec<u32> = cells.map(bin).collect();
    let mut starts = vec![0; 1 << (bits * S::DIM as u32)];
    bins.iter().for_each(|&bin| starts[bin as usize] += 1);
    starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
    let mut order = vec![NONE; bins.len()];
    for (&bin, index) in bins.iter().zip(0..) {
        order[starts[bin as usize] as usize] = index;
        starts[bin as usize] += 1;
    }
    order
}
