//! Removes a leaf, and the node that it leaves with one child.

use super::DynamicBvh;
use crate::bvh::node::{Slot, lanes};
use carom_math::RealSpace;

impl<S: RealSpace> DynamicBvh<S> {
    /// Takes out the box of `key`, if it has one.
    pub fn remove(&mut self, key: u32) {
        let Some(mut slot) = self.slot_of(key) else { return };
        self.slots[key as usize] = Slot::NONE;
        let index = slot.node();
        self.bvh.nodes[index as usize].vacate(slot.lane());

        let (occupied, parent) = (self.bvh.nodes[index as usize].occupied(), self.records[index as usize].parent);
        if occupied.count_ones() == 1 && parent != Slot::NONE {
            for last in lanes(occupied).map(|lane| Slot::new(index, lane)) {
                self.attach(parent, self.child_at(last), self.bounds_at(last));
            }
            self.free.push(index);
            slot = parent;
        }
        while slot != Slot::NONE {
            slot = self.refit(slot.node());
        }
    }
}
