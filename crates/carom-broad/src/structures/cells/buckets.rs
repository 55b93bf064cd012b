//! The boxes of all cells: for each cell a chain of blocks of four, of which only the first may have vacant lanes.

use crate::boxes::{nothing, vacancy};
use crate::memory::{allocate, bytes};
use crate::search::{Probe, Search, Visitor};
use alloc::vec::Vec;
use carom_math::{Packed, RealSpace};
use carom_shapes::Aabb;

/// The index of a bucket's first block.
pub(crate) type Head = u32;

/// The head of an empty bucket, and the place of a box that is in none.
pub(crate) const NONE: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<S: RealSpace> {
    pub boxes: Aabb<S::Quad>,
    pub ids: [u32; 4],
    /// How many lanes are occupied, from the first on.
    pub count: u32,
    next: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Buckets<S: RealSpace> {
    /// Those that are not in use are vacant, so a scan needs no cells.
    pub blocks: Vec<Block<S>>,
    free: Vec<u32>,
    /// For each id, four times its block plus its lane.
    pub places: Vec<u32>,
}

impl<S: RealSpace> Buckets<S> {
    /// Room for `count` ids, none of which is in a bucket.
    pub fn new(count: usize) -> Self {
        Self { blocks: Vec::with_capacity(count / 3), free: Vec::new(), places: alloc::vec![NONE; count] }
    }

    #[inline(always)]
    pub fn holds(&self, id: u32) -> bool {
        self.places[id as usize] != NONE
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Aabb<S> {
        let place = self.places[id as usize] as usize;
        self.blocks[place / 4].boxes.lane(place % 4)
    }

    #[inline(always)]
    pub fn set(&mut self, id: u32, bounds: Aabb<S>) {
        self.put(self.places[id as usize], id, bounds);
    }

    #[inline(always)]
    pub fn push(&mut self, head: &mut Head, id: u32, bounds: Aabb<S>) {
        if self.blocks.get(*head as usize).is_none_or(|block| block.count == 4) {
            let block = Block { boxes: vacancy(), ids: [0; 4], count: 0, next: *head };
            *head = allocate(&mut self.blocks, &mut self.free, block);
        }
        let count = &mut self.blocks[*head as usize].count;
        let place = *head * 4 + *count;
        *count += 1;
        self.put(place, id, bounds);
    }

    /// Takes out the box that came last, from a bucket that has one.
    #[inline]
    pub fn pop(&mut self, head: &mut Head) -> (u32, Aabb<S>) {
        let block = &mut self.blocks[*head as usize];
        block.count -= 1;
        let lane = block.count as usize % 4;
        let (id, bounds) = (block.ids[lane], block.boxes.lane(lane));
        block.boxes.set_lane(lane, vacancy());
        self.places[id as usize] = NONE;
        if lane == 0 {
            self.free.push(core::mem::replace(head, block.next));
        }
        (id, bounds)
    }

    #[inline]
    pub fn remove(&mut self, head: &mut Head, id: u32) {
        let (last, bounds) = self.pop(head);
        if last != id {
            let place = core::mem::replace(&mut self.places[id as usize], NONE);
            self.put(place, last, bounds);
        }
    }

    /// Forgets an id that is in no bucket, and gives it to the last one.
    pub fn swap_remove(&mut self, id: u32) {
        self.places.swap_remove(id as usize);
        if (id as usize) < self.places.len() && self.holds(id) {
            self.set(id, self.get(id));
        }
    }

    #[inline(always)]
    pub fn chain(&self, head: Head) -> impl Iterator<Item = &Block<S>> {
        let mut next = head;
        core::iter::from_fn(move || self.blocks.get(next as usize).inspect(|block| next = block.next))
    }

    /// The least box around those of a bucket.
    #[inline]
    pub fn bounds(&self, head: Head) -> Aabb<S> {
        let lanes = self.chain(head).fold(nothing::<S::Quad>(), |all, block| block.boxes.union(all));
        (0..4).fold(nothing(), |all, lane| lanes.lane(lane).union(all))
    }

    #[inline(always)]
    pub fn search(&self, head: Head, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        for block in self.chain(head) {
            search.offer(&block.boxes, u32::MAX, |lane| block.ids[lane % 4]);
            if search.is_over() {
                return;
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes(&self.blocks) + bytes(&self.free) + bytes(&self.places)
    }

    #[inline(always)]
    fn put(&mut self, place: u32, id: u32, bounds: Aabb<S>) {
        let (block, lane) = (&mut self.blocks[place as usize / 4], place as usize % 4);
        block.boxes.set_lane(lane, bounds);
        block.ids[lane] = id;
        self.places[id as usize] = place;
    }
}
