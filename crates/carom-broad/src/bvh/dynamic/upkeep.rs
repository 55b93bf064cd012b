//! Keeps queries fast while boxes move.

use super::{DynamicBvh, Record};
use crate::bvh::build::{Store, build};
use crate::bvh::node::{Child, Link, Node, ROOT, Slot, lanes};
use crate::bvh::split::Item;
use carom_math::{Packed, RealSpace};
use core::mem;

/// A branch is rebuilt when its wear is this much for each of its leaves. Moving a leaf wears it by 1.
const WEAR_LIMIT: u64 = 16;

pub(super) const WEAR_OF_INSERTION: u32 = 32;

impl<S: RealSpace> DynamicBvh<S> {
    /// Makes queries fast again after edits, at a cost in proportion to those edits. No answer depends on it.
    pub fn optimize(&mut self) {
        if self.records.first().is_some_and(|root| root.stale != 0) {
            self.tend(ROOT);
        }
    }

    /// Shrinks the stale boxes of a node, or rebuilds it. Returns how many leaves below it were set.
    fn tend(&mut self, index: u32) -> u32 {
        let Record { size, wear, stale, .. } = self.records[index as usize];
        let node = &self.bvh.nodes[index as usize];
        let (ids, leaves, branches) = (node.links.map(Link::id), node.leaves(), node.branches());
        if size > 64 && u64::from(wear) >= WEAR_LIMIT * u64::from(size) {
            self.rebuild(index);
            return 0;
        }
        let mut moved = (stale & leaves).count_ones();
        for lane in lanes(stale & branches) {
            moved += self.tend(ids[lane]);
            self.set_bounds_at(Slot::new(index, lane), self.bvh.nodes[ids[lane] as usize].bounds());
        }
        self.recount(index);
        let record = &mut self.records[index as usize];
        (record.stale, record.wear) = (0, wear.saturating_add(moved));
        moved
    }

    /// Builds the branch under a node anew.
    pub(super) fn rebuild(&mut self, index: u32) {
        let mut items = mem::take(&mut self.scratch);
        self.take_apart(index, &mut items);
        build(self, index, &mut items);
        items.clear();
        self.scratch = items;
    }

    fn take_apart(&mut self, index: u32, items: &mut alloc::vec::Vec<Item<S>>) {
        let node = self.bvh.nodes[index as usize];
        for lane in lanes(node.occupied()) {
            match node.child(lane) {
                Child::Leaf(key) => items.push(Item { bounds: node.boxes.lane(lane), key }),
                Child::Branch(branch) => {
                    self.take_apart(branch, items);
                    self.free.push(branch);
                }
            }
        }
    }
}

impl<S: RealSpace> Store<S> for DynamicBvh<S> {
    fn reserve(&mut self) -> u32 {
        self.allocate()
    }

    fn fill(&mut self, index: u32, node: &Node<S>) {
        self.bvh.nodes[index as usize] = *node;
        for lane in lanes(node.occupied()) {
            self.point_back(node.child(lane), Slot::new(index, lane));
        }
        self.records[index as usize] = Record { parent: self.records[index as usize].parent, ..Record::NEW };
        self.recount(index);
    }
}
