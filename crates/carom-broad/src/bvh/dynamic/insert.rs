//! Inserts a leaf where it makes boxes grow least, and mends the tree on the way back up.

use super::DynamicBvh;
use super::upkeep::WEAR_OF_INSERTION;
use crate::bvh::build::{SPARE_LEVELS, even_height};
use crate::bvh::node::{Child, Quad, ROOT, Slot, area, lanes};
use carom_math::{Packed, RealSpace, Scalar};
use carom_shapes::Aabb;

impl<S: RealSpace> DynamicBvh<S> {
    /// Adds a box under `key`, in place of any that the key had.
    pub fn insert(&mut self, key: u32, bounds: Aabb<S>) {
        self.remove(key);
        if self.bvh.nodes.is_empty() {
            self.allocate();
        }
        self.slots.resize(self.slots.len().max(key as usize + 1), Slot::NONE);
        let mut slot = self.make_room(bounds);
        self.attach(slot, Child::Leaf(key), bounds);

        while slot != Slot::NONE {
            let index = slot.node();
            if let Child::Branch(branch) = self.child_at(slot) {
                self.rotate(slot, branch);
            }
            slot = self.refit(index);
            let record = &mut self.records[index as usize];
            record.wear = record.wear.saturating_add(WEAR_OF_INSERTION);
            // Rotations look at areas alone, so equal or nested boxes could still form a chain. This bounds the
            // height, as in Galperin and Rivest, "Scapegoat Trees".
            if u32::from(record.height) > 2 * even_height(record.size as usize) + SPARE_LEVELS {
                self.rebuild(index);
            }
        }
        if let Some(leaf) = self.slot_of(key) {
            self.mark_stale(leaf);
        }
    }

    /// A vacant lane for `bounds`. Goldsmith and Salmon, "Automatic Creation of Object Hierarchies for Ray Tracing".
    fn make_room(&mut self, bounds: Aabb<S>) -> Slot {
        let mut index = ROOT;
        loop {
            let node = &self.bvh.nodes[index as usize];
            let joined = area(node.boxes.union(Packed::splat(bounds)));
            let growth = joined - area(node.boxes);
            // A leaf must be paired with the box under a new node. A branch only grows, but what is below it will too.
            let cost = Quad::<S>::from_lanes(|lane| match node.child(lane) {
                Child::Leaf(_) => joined.lane(lane),
                Child::Branch(_) => joined.lane(lane).at_most(growth.lane(lane) + area(bounds)),
            });
            let vacancy = lanes(!node.occupied() & 0b1111).next();
            let home = lanes(node.branches()).find(|&lane| node.boxes.lane(lane).contains(bounds));
            let best = match (vacancy, home) {
                (Some(lane), None) => return Slot::new(index, lane),
                (Some(_), Some(lane)) => Slot::new(index, lane),
                (None, _) => Slot::new(index, (-cost).largest_lane().0),
            };
            match self.child_at(best) {
                Child::Branch(branch) => index = branch,
                leaf => {
                    let pair = self.allocate();
                    self.attach(Slot::new(pair, 0), leaf, self.bounds_at(best));
                    self.attach(best, Child::Branch(pair), bounds);
                    return Slot::new(pair, 1);
                }
            }
        }
    }

    /// Exchanges a child of `branch`, which is in `slot`, with a sibling of it, if that makes the branch smaller.
    ///
    /// Kopta and others, "Fast, Effective BVH Updates for Animated Scenes", for four children.
    fn rotate(&mut self, slot: Slot, branch: u32) {
        let (upper, lower) = (&self.bvh.nodes[slot.node() as usize], &self.bvh.nodes[branch as usize]);
        let (mut best, mut least) = (None, area(self.bounds_at(slot)));
        for child in lanes(lower.occupied()) {
            let mut rest = *lower;
            rest.vacate(child);
            let areas = area(upper.boxes.union(Packed::splat(rest.bounds())));
            for sibling in lanes(upper.occupied() & !(1 << slot.lane())) {
                if areas.lane(sibling) < least {
                    (best, least) = (Some((child, sibling)), areas.lane(sibling));
                }
            }
        }
        if let Some((child, sibling)) = best {
            let (low, high) = (Slot::new(branch, child), Slot::new(slot.node(), sibling));
            let (rising, its_bounds) = (self.child_at(low), self.bounds_at(low));
            self.attach(low, self.child_at(high), self.bounds_at(high));
            self.attach(high, rising, its_bounds);
            self.refit(branch);
        }
    }
}
