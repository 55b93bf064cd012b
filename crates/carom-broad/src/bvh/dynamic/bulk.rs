//! Work on the whole tree at once.

use super::{DynamicBvh, Record};
use crate::bvh::build::build;
use crate::bvh::node::{Child, ROOT, Slot, area, lanes};
use crate::bvh::split::Item;
use crate::memory::bytes;
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Packed, Real, RealSpace};
use carom_shapes::Aabb;

impl<S: RealSpace> DynamicBvh<S> {
    /// Builds a tree over boxes and their keys, as good as one that is built once.
    pub(crate) fn over(boxes: impl Iterator<Item = (u32, Aabb<S>)>) -> Self {
        let mut items: Vec<_> = boxes.map(|(key, bounds)| Item { bounds, key }).collect();
        let Some(last) = items.iter().map(|item| item.key).max() else { return Self::default() };
        let mut tree = Self { slots: vec![Slot::NONE; last as usize + 1], ..Self::default() };
        tree.bvh.nodes.reserve(items.len() / 2);
        tree.allocate();
        build(&mut tree, ROOT, &mut items);
        tree.bvh.nodes.shrink_to_fit();
        tree
    }

    /// Gives each leaf the box at its key, and shrinks every branch around its leaves. Shows `measure` their areas.
    pub(crate) fn set_all(&mut self, boxes: &[Aabb<S>], mut measure: impl FnMut(f64)) {
        // In the order of the keys, so that the stores to the nodes wait for nothing.
        for (key, &bounds) in boxes.iter().enumerate() {
            self.set_bounds_at(self.slots[key], bounds);
        }
        if !self.bvh.nodes.is_empty() {
            self.shrink(ROOT, &mut measure);
        }
    }

    fn shrink(&mut self, index: u32, measure: &mut impl FnMut(f64)) -> Aabb<S> {
        for lane in lanes(self.bvh.nodes[index as usize].branches()) {
            let bounds = self.shrink(self.bvh.nodes[index as usize].links[lane].id(), measure);
            self.bvh.nodes[index as usize].boxes.set_lane(lane, bounds);
        }
        self.records[index as usize] = Record { stale: 0, ..self.records[index as usize] };
        let bounds = self.bvh.nodes[index as usize].bounds();
        measure(area(bounds).to_f64());
        bounds
    }

    /// The box of a key that has one.
    #[inline]
    pub(crate) fn get(&self, key: u32) -> Aabb<S> {
        self.bounds_at(self.slots[key as usize])
    }

    /// Gives the box of `from`, if it has one, to the lesser key `to`, which has none.
    pub(crate) fn rename(&mut self, from: u32, to: u32) {
        if let Some(slot) = self.slot_of(from) {
            self.slots[from as usize] = Slot::NONE;
            self.attach(slot, Child::Leaf(to), self.bounds_at(slot));
        }
    }

    /// Gives back the memory that rebuilding a large branch took, and grows the lists before they would double. A world
    /// does neither, so that its steps allocate nothing.
    #[inline]
    pub(crate) fn economize(&mut self) {
        self.scratch.shrink_to(64 + self.slots.len() / 16);
        let count = self.records.len();
        if self.bvh.nodes.capacity().min(self.records.capacity()) <= count + count / 32 {
            self.bvh.nodes.reserve_exact(count / 8 + 4);
            self.records.reserve_exact(count / 8 + 4);
        }
    }

    /// The bytes that the tree has allocated.
    pub fn heap_bytes(&self) -> usize {
        self.bvh.heap_bytes() + bytes(&self.records) + bytes(&self.free) + bytes(&self.slots) + bytes(&self.scratch)
    }
}
