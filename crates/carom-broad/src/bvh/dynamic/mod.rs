//! The tree that is edited.
//!
//! Every edit leaves each box around all that is below it, so the tree always answers rightly. How fast it answers is
//! the job of `insert`, which picks a good place, and of `upkeep`, which shrinks boxes and rebuilds worn branches.

mod bulk;
mod insert;
mod remove;
#[cfg(feature = "serde")]
mod saved;
mod upkeep;

use crate::bvh::Bvh;
use crate::bvh::node::{Child, Node, Slot, lanes};
use crate::bvh::split::Item;
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Packed, RealSpace};
use carom_shapes::Aabb;
use core::ops::Deref;

/// A bounding volume tree whose boxes come, move and go.
///
/// Keys are small numbers of the caller's choice: the tree spends four bytes on each up to the largest.
#[derive(Debug)]
pub struct DynamicBvh<S: RealSpace> {
    bvh: Bvh<S>,
    /// What edits need to know of each node, kept out of the way of queries.
    records: Vec<Record>,
    /// The nodes that are not in use.
    free: Vec<u32>,
    /// Where each key's leaf is.
    slots: Vec<Slot>,
    /// The leaves of a branch while it is rebuilt.
    scratch: Vec<Item<S>>,
}

reused!([S: RealSpace] DynamicBvh<S> { bvh, records, free, slots; scratch });

#[derive(Clone, Copy, Debug)]
struct Record {
    /// The lane that holds this node.
    parent: Slot,
    /// The number of leaves below it.
    size: u32,
    /// The levels of nodes from this one down.
    height: u8,
    /// A bit for each lane in or below which a box was set since the last upkeep.
    stale: u8,
    /// How much the edits below it have earned toward a rebuild.
    wear: u32,
}

impl Record {
    const NEW: Self = Self { parent: Slot::NONE, size: 0, height: 1, stale: 0, wear: 0 };
}

impl<S: RealSpace> Default for DynamicBvh<S> {
    fn default() -> Self {
        Self { bvh: Bvh::default(), records: Vec::new(), free: Vec::new(), slots: Vec::new(), scratch: Vec::new() }
    }
}

/// The searches are those of any tree.
impl<S: RealSpace> Deref for DynamicBvh<S> {
    type Target = Bvh<S>;

    #[inline(always)]
    fn deref(&self) -> &Bvh<S> {
        &self.bvh
    }
}

impl<S: RealSpace> DynamicBvh<S> {
    /// Gives `key` a new box, and inserts it if it has none.
    #[inline]
    pub fn set_bounds(&mut self, key: u32, bounds: Aabb<S>) {
        let Some(leaf) = self.slot_of(key) else { return self.insert(key, bounds) };
        let parent = self.records[leaf.node() as usize].parent;
        // A box that jumps clear of its siblings would stretch every box above it.
        if parent != Slot::NONE && !self.bounds_at(parent).overlaps(bounds) {
            return self.insert(key, bounds);
        }
        self.set_bounds_at(leaf, bounds);
        let mut slot = parent;
        while slot != Slot::NONE && !self.bounds_at(slot).contains(bounds) {
            self.set_bounds_at(slot, bounds.union(self.bounds_at(slot)));
            slot = self.records[slot.node() as usize].parent;
        }
        self.mark_stale(leaf);
    }

    #[inline(always)]
    fn slot_of(&self, key: u32) -> Option<Slot> {
        self.slots.get(key as usize).copied().filter(|&slot| slot != Slot::NONE)
    }

    #[inline(always)]
    fn bounds_at(&self, slot: Slot) -> Aabb<S> {
        self.bvh.nodes[slot.node() as usize].boxes.lane(slot.lane())
    }

    #[inline(always)]
    fn set_bounds_at(&mut self, slot: Slot, bounds: Aabb<S>) {
        self.bvh.nodes[slot.node() as usize].boxes.set_lane(slot.lane(), bounds);
    }

    fn child_at(&self, slot: Slot) -> Child {
        self.bvh.nodes[slot.node() as usize].child(slot.lane())
    }

    /// Leaves a trail from the root to `slot` for the next upkeep.
    #[inline(always)]
    fn mark_stale(&mut self, mut slot: Slot) {
        while slot != Slot::NONE {
            let record = &mut self.records[slot.node() as usize];
            let on_a_trail = record.stale != 0;
            record.stale |= 1 << slot.lane();
            slot = if on_a_trail { Slot::NONE } else { record.parent };
        }
    }

    /// A node that holds nothing.
    fn allocate(&mut self) -> u32 {
        let index = self.free.pop().unwrap_or(self.bvh.nodes.len() as u32);
        if index as usize == self.bvh.nodes.len() {
            self.bvh.nodes.push(Node::vacant());
            self.records.push(Record::NEW);
        } else {
            (self.bvh.nodes[index as usize], self.records[index as usize]) = (Node::vacant(), Record::NEW);
        }
        index
    }

    /// Puts `child` in `slot`, in place of whatever was there.
    fn attach(&mut self, slot: Slot, child: Child, bounds: Aabb<S>) {
        self.bvh.nodes[slot.node() as usize].set(slot.lane(), child, bounds);
        self.point_back(child, slot);
    }

    #[inline(always)]
    fn point_back(&mut self, child: Child, slot: Slot) {
        match child {
            Child::Leaf(key) => self.slots[key as usize] = slot,
            Child::Branch(index) => self.records[index as usize].parent = slot,
        }
    }

    /// Brings a node's record up to date with its children.
    fn recount(&mut self, index: u32) {
        let node = &self.bvh.nodes[index as usize];
        let (mut size, mut height) = (node.leaves().count_ones(), 1);
        let mut stale = self.records[index as usize].stale & node.leaves();
        for lane in lanes(node.branches()) {
            let below = &self.records[node.links[lane].id() as usize];
            size += below.size;
            height = height.max(below.height + 1);
            stale |= u8::from(below.stale != 0) << lane;
        }
        let record = &mut self.records[index as usize];
        *record = Record { size, height, stale, ..*record };
    }

    /// Brings a node's record and the box around it up to date with its children. Returns the lane that holds it.
    fn refit(&mut self, index: u32) -> Slot {
        self.recount(index);
        let parent = self.records[index as usize].parent;
        if parent != Slot::NONE {
            self.set_bounds_at(parent, self.bvh.nodes[index as usize].bounds());
        }
        parent
    }
}
