//! Divides cells as they fill, and merges them as they empty.

use super::{Branch, Content, Orthant, Place, Subdivided};
use crate::boxes::{nothing, vacancy};
use crate::partition::partition;
use crate::structures::cells::buckets::{Buckets, NONE};
use alloc::vec::Vec;
use carom_math::{RealSpace, Scalar, Vector};
use carom_shapes::Aabb;

/// A box and its id.
pub(super) type Entry<S> = (u32, Aabb<S>);

impl<S: RealSpace> Subdivided<S> {
    fn must_divide(&self, cell: Orthant<S>, count: usize) -> bool {
        count > self.limits.leaf_capacity as usize
            && cell.depth < self.limits.max_depth
            && cell.bounds.half_extents().max_element() >= self.limits.min_cell_size
            && cell.bounds.half_extents().max_element() > Scalar::ZERO
    }

    /// Makes the empty `place`, whose cell is `cell`, hold `entries`. Returns the box around them.
    pub(super) fn plant(
        &mut self,
        buckets: &mut Buckets<S>,
        place: Place,
        cell: Orthant<S>,
        entries: &mut [Entry<S>],
    ) -> Aabb<S> {
        if entries.is_empty() {
            return vacancy();
        }
        let (count, mut bounds) = (entries.len() as u32, nothing());
        let content = if self.must_divide(cell, entries.len()) {
            let branch = self.allocate();
            let (center, mut ends) = (cell.bounds.center(), [0; 9]);
            ends[Self::CHILDREN] = entries.len();
            for axis in (0..S::DIM).rev() {
                for first in (0..Self::CHILDREN).step_by(2 << axis) {
                    let part = &mut entries[ends[first]..ends[first + (2 << axis)]];
                    ends[first + (1 << axis)] =
                        ends[first] + partition(part, |entry| entry.1.center()[axis] < center[axis]);
                }
            }
            for child in 0..Self::CHILDREN {
                let part = &mut entries[ends[child]..ends[child + 1]];
                bounds = self.plant(buckets, Place::of(branch, child), cell.child(child), part).union(bounds);
            }
            Content::Branch(branch)
        } else {
            let mut head = NONE;
            for &mut (id, entry) in entries {
                buckets.push(&mut head, id, entry);
                bounds = entry.union(bounds);
            }
            Content::Leaf(head)
        };
        *self.slot_mut(place) = (content, count);
        self.set_bounds(place, bounds);
        bounds
    }

    /// Empties `place` into `entries`.
    fn uproot(&mut self, buckets: &mut Buckets<S>, place: Place, entries: &mut Vec<Entry<S>>) {
        self.set_bounds(place, vacancy());
        match core::mem::replace(self.slot_mut(place), Self::EMPTY) {
            (Content::Leaf(mut head), count) => entries.extend((0..count).map(|_| buckets.pop(&mut head))),
            (Content::Branch(branch), _) => {
                (0..Self::CHILDREN).for_each(|child| self.uproot(buckets, Place::of(branch, child), entries));
                self.free.push(branch);
            }
        }
    }

    /// Makes `place` anew from what it holds, which divides a leaf or merges a branch.
    fn replant(&mut self, buckets: &mut Buckets<S>, place: Place, cell: Orthant<S>) {
        let mut entries = Vec::with_capacity(self.slot(place).1 as usize);
        self.uproot(buckets, place, &mut entries);
        self.plant(buckets, place, cell, &mut entries);
    }

    pub(super) fn add(&mut self, buckets: &mut Buckets<S>, id: u32, bounds: Aabb<S>) {
        let (mut place, mut cell) = (Place::ROOT, self.root);
        loop {
            self.grow(place, bounds);
            let (content, count) = self.slot_mut(place);
            *count += 1;
            match content {
                Content::Branch(branch) => (place, cell) = cell.step(*branch, bounds),
                Content::Leaf(head) => break buckets.push(head, id, bounds),
            }
        }
        if self.must_divide(cell, self.slot(place).1 as usize) {
            self.replant(buckets, place, cell);
        }
    }

    pub(super) fn take(&mut self, buckets: &mut Buckets<S>, id: u32) {
        let (bounds, few) = (buckets.get(id), self.limits.leaf_capacity / 2);
        let (mut place, mut cell, mut thinned) = (Place::ROOT, self.root, None);
        loop {
            let (content, count) = self.slot_mut(place);
            *count -= 1;
            if *count == 0 || *count <= few && matches!(content, Content::Branch(_)) {
                thinned = thinned.or(Some((place, cell)));
            }
            match content {
                Content::Branch(branch) => (place, cell) = cell.step(*branch, bounds),
                Content::Leaf(head) => break buckets.remove(head, id),
            }
        }
        if let Some((place, cell)) = thinned {
            self.replant(buckets, place, cell);
        }
    }

    /// A branch whose children are empty.
    fn allocate(&mut self) -> Branch {
        self.free.pop().unwrap_or_else(|| {
            let branch = self.quartets.len() as Branch;
            (0..Self::CHILDREN / 4).for_each(|_| self.add_quartet());
            branch
        })
    }
}
