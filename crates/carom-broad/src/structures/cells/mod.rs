//! The structures that cut space into cells: grid, hash, quadtree and octree.
//!
//! A box is in one cell only, and may stick out of it, so no result comes twice and a move touches one place. Boxes
//! that no cell admits, for being too large or too far out, spill into a dynamic tree.

mod buckets;
mod fit;
pub(crate) mod grid;
pub(crate) mod orthtree;

use super::flat::Flat;
use super::trees::Tended;
use super::{Editable, Structure};
use crate::memory::append;
use crate::search::{Pairs, Probe, Search, Visitor, bits};
use alloc::vec::Vec;
use buckets::{Buckets, Head, NONE};
use carom_math::{Mask, Packed, RealSpace};
use carom_shapes::Aabb;
use core::ops::ControlFlow;

/// The cells are laid out anew after this many edits for each box, which shrinks what has grown stale and brings
/// neighbors together in memory again.
const EDITS_PER_BOX: usize = 32;

/// A way to cut space into cells, each of which has a bucket.
pub(crate) trait Cells<S: RealSpace>: Default {
    /// Whether moving every box is cheaper than starting afresh.
    const MOVES_CHEAPLY: bool;

    /// Starts afresh, with new `buckets`: fits to `boxes` what the user has left open, and takes those that it admits.
    fn fill(&mut self, buckets: &mut Buckets<S>, boxes: &[Aabb<S>]);
    fn admits(&self, bounds: Aabb<S>) -> bool;
    fn insert(&mut self, buckets: &mut Buckets<S>, id: u32, bounds: Aabb<S>);
    fn remove(&mut self, buckets: &mut Buckets<S>, id: u32);
    /// Whether a box that it admits belongs in the cell of `old`. If so, makes that cell answer for it.
    fn stretch(&mut self, old: Aabb<S>, new: Aabb<S>) -> bool;
    fn search(&self, buckets: &Buckets<S>, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>);
    /// The buckets that hold something, with neighbors near each other.
    fn heads(&self, buckets: &Buckets<S>) -> Vec<Head>;
    /// Visits the buckets that may overlap `bounds`, which is around that of `head`. Of two, only one visits the other.
    /// Returns how many boxes it tested.
    fn neighbors(&self, buckets: &Buckets<S>, head: Head, bounds: Aabb<S>, visit: impl FnMut(Head)) -> u64;
    fn cells(&self, buckets: &Buckets<S>, visit: &mut dyn FnMut(Aabb<S>, u32));
    fn heap_bytes(&self) -> usize;
}

#[derive(Clone, Debug)]
pub(crate) struct Partition<S: RealSpace, C> {
    cells: C,
    buckets: Buckets<S>,
    spilled: Tended<S>,
    /// The edits that are left before the cells are laid out anew.
    credit: usize,
}

impl<S: RealSpace, C: Cells<S>> Default for Partition<S, C> {
    fn default() -> Self {
        Self::new(C::default())
    }
}

impl<S: RealSpace, C: Cells<S>> Partition<S, C> {
    pub fn new(cells: C) -> Self {
        Self { cells, buckets: Buckets::new(0), spilled: Tended::default(), credit: 0 }
    }

    /// Returns what the edit costs in credit. Spilling costs most: if many boxes do, the cells no longer fit them.
    #[inline]
    fn insert(&mut self, id: u32, bounds: Aabb<S>) -> usize {
        if self.cells.admits(bounds) {
            self.cells.insert(&mut self.buckets, id, bounds);
            return 1;
        }
        self.spilled.insert(id, bounds);
        4 * EDITS_PER_BOX
    }

    #[inline]
    fn remove(&mut self, id: u32) {
        if self.buckets.holds(id) { self.cells.remove(&mut self.buckets, id) } else { self.spilled.remove(id) }
    }

    /// Returns what the edit costs in credit.
    #[inline(always)]
    fn shift(&mut self, id: u32, bounds: Aabb<S>) -> usize {
        match (self.buckets.holds(id), self.cells.admits(bounds)) {
            (true, true) if self.cells.stretch(self.buckets.get(id), bounds) => self.buckets.set(id, bounds),
            (false, false) => self.spilled.set(id, bounds),
            _ => {
                self.remove(id);
                return self.insert(id, bounds) + 1;
            }
        }
        1
    }

    #[inline]
    fn spend(&mut self, cost: usize) {
        match self.credit.checked_sub(cost) {
            Some(credit) => self.credit = credit,
            None => self.build(&self.boxes()),
        }
    }
}

impl<S: RealSpace, C: Cells<S>> Structure<S> for Partition<S, C> {
    fn build(&mut self, boxes: &[Aabb<S>]) {
        self.cells.fill(&mut self.buckets, boxes);
        self.spilled = Tended::over((0..).zip(boxes.iter().copied()).filter(|&(id, _)| !self.buckets.holds(id)));
        self.credit = EDITS_PER_BOX.saturating_mul(boxes.len() + 16);
    }

    #[inline]
    fn get(&self, id: u32) -> Aabb<S> {
        if self.buckets.holds(id) { self.buckets.get(id) } else { self.spilled.get(id) }
    }

    #[inline]
    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        self.cells.search(&self.buckets, search);
        if self.spilled.len() > 0 {
            self.spilled.search(search);
        }
    }

    /// Copies each bucket into the widest lanes, followed by the boxes nearby that reach it, and scans those.
    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        let (mut near, mut ids) = (Flat::default(), Vec::new());
        for head in self.cells.heads(&self.buckets) {
            near.clear();
            ids.clear();
            let bounds = self.buckets.bounds(head);
            let mut add = |id: u32, bounds: Aabb<S>| {
                near.push(bounds);
                ids.push(id);
            };
            let mut own = 0;
            for block in self.buckets.chain(head) {
                (0..block.count as usize).for_each(|lane| add(block.ids[lane % 4], block.boxes.lane(lane % 4)));
                own += block.count as usize;
            }
            let tests = self.cells.neighbors(&self.buckets, head, bounds, |neighbor| {
                for block in self.buckets.chain(neighbor) {
                    let reaching = bits(block.boxes.overlaps(Packed::splat(bounds)).bits());
                    reaching.for_each(|lane| add(block.ids[lane % 4], block.boxes.lane(lane % 4)));
                    pairs.tests += 4;
                }
            });
            pairs.tests += tests;
            if self.spilled.len() > 0 {
                pairs.tests += self.spilled.tree.count_tests(bounds, |id| add(id, self.spilled.get(id)));
            }
            (0..own).try_for_each(|place| near.pair_up(place, place + 1..ids.len(), |place| ids[place], pairs))?;
        }
        self.spilled.pairs(pairs)
    }

    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        self.cells.cells(&self.buckets, visit);
        self.spilled.cells(visit);
    }

    fn heap_bytes(&self) -> usize {
        self.cells.heap_bytes() + self.buckets.heap_bytes() + self.spilled.heap_bytes()
    }
}

impl<S: RealSpace, C: Cells<S>> Editable<S> for Partition<S, C> {
    fn len(&self) -> usize {
        self.buckets.places.len()
    }

    /// The credit runs out by the time that the boxes have doubled.
    fn push(&mut self, bounds: Aabb<S>) {
        let id = append(&mut self.buckets.places, NONE);
        let cost = self.insert(id, bounds);
        self.spend(cost.max(EDITS_PER_BOX));
    }

    #[inline]
    fn set(&mut self, id: u32, bounds: Aabb<S>) {
        let cost = self.shift(id, bounds);
        self.spend(cost);
    }

    fn swap_remove(&mut self, id: u32) {
        self.remove(id);
        self.buckets.swap_remove(id);
        self.spilled.tree.rename(self.len() as u32, id);
        self.spend(1);
    }

    fn set_all(&mut self, boxes: &[Aabb<S>]) {
        let mut moves = (0..).zip(boxes);
        let credit = C::MOVES_CHEAPLY.then_some(self.credit);
        match credit
            .and_then(|credit| moves.try_fold(credit, |left, (id, &bounds)| left.checked_sub(self.shift(id, bounds))))
        {
            Some(credit) => self.credit = credit,
            None => self.build(boxes),
        }
    }
}
