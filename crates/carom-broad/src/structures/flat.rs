//! Boxes in a row, in the widest lanes. It is an index by itself, and the inner loop of others.

use super::{Editable, Structure};
use crate::boxes::{nothing, vacancy};
use crate::memory::{append, bytes};
use crate::search::{Pairs, Probe, Search, Visitor, bits};
use alloc::vec::Vec;
use carom_math::{Mask, Packed, Real, RealSpace, Scalar};
use carom_shapes::Aabb;
use core::ops::{ControlFlow, Range};

#[derive(Clone, Debug)]
pub(crate) struct Flat<S: RealSpace> {
    /// Lanes past the end are vacant.
    blocks: Vec<Aabb<S::Wide>>,
    len: usize,
}

impl<S: RealSpace> Default for Flat<S> {
    fn default() -> Self {
        Self { blocks: Vec::new(), len: 0 }
    }
}

impl<S: RealSpace> Flat<S> {
    const WIDTH: usize = <S::Scalar as Real>::Lanes::WIDTH;

    #[inline(always)]
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.len = 0;
    }

    /// Offers `search` the boxes at some `places`, each under `id(place)`.
    #[inline(always)]
    pub fn scan(
        &self,
        places: Range<usize>,
        search: &mut Search<S, impl Probe<S>, impl Visitor<S>>,
        id: impl Fn(usize) -> u32,
    ) {
        _ = self.try_for_each_block(
            places,
            #[inline(always)]
            |block, first, lanes| {
                search.offer(block, lanes, |lane| id(first + lane));
                if search.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
    }

    /// Pairs the box at `place` with those at `others` that it overlaps.
    #[inline(always)]
    pub fn pair_up(
        &self,
        place: usize,
        others: Range<usize>,
        id: impl Fn(usize) -> u32,
        pairs: &mut Pairs,
    ) -> ControlFlow<()> {
        let bounds = Packed::splat(self.get(place as u32));
        pairs.tests += others.len() as u64;
        self.try_for_each_block(
            others,
            #[inline(always)]
            |block, first, lanes| {
                bits(block.overlaps(bounds).bits() & lanes)
                    .try_for_each(|lane| pairs.add([id(place), id(first + lane)]))
            },
        )
    }

    /// Shows `visit` each block that has some of `places`, the place of its first lane, and a bit for each of them.
    #[inline(always)]
    fn try_for_each_block(
        &self,
        places: Range<usize>,
        mut visit: impl FnMut(&Aabb<S::Wide>, usize, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut first = places.start - places.start % Self::WIDTH;
        let mut lanes = u32::MAX << (places.start % Self::WIDTH);
        for block in &self.blocks[first / Self::WIDTH..places.end.div_ceil(Self::WIDTH)] {
            visit(block, first, lanes & !(u32::MAX << (places.end - first).min(Self::WIDTH)))?;
            (first, lanes) = (first + Self::WIDTH, u32::MAX);
        }
        ControlFlow::Continue(())
    }
}

impl<S: RealSpace> Structure<S> for Flat<S> {
    fn build(&mut self, boxes: &[Aabb<S>]) {
        *self = Self { blocks: alloc::vec![vacancy(); boxes.len().div_ceil(Self::WIDTH)], len: boxes.len() };
        self.set_all(boxes);
    }

    #[inline(always)]
    fn get(&self, id: u32) -> Aabb<S> {
        self.blocks[id as usize / Self::WIDTH].lane(id as usize % Self::WIDTH)
    }

    #[inline(always)]
    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        self.scan(0..self.len, search, |place| place as u32);
    }

    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        (0..self.len).try_for_each(|place| self.pair_up(place, place + 1..self.len, |place| place as u32, pairs))
    }

    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        if self.len > 0 {
            visit((0..self.len as u32).fold(nothing(), |all, id| self.get(id).union(all)), 0);
        }
    }

    fn heap_bytes(&self) -> usize {
        bytes(&self.blocks)
    }
}

impl<S: RealSpace> Editable<S> for Flat<S> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn push(&mut self, bounds: Aabb<S>) {
        if self.len == self.blocks.len() * Self::WIDTH {
            append(&mut self.blocks, vacancy());
        }
        self.set(self.len as u32, bounds);
        self.len += 1;
    }

    #[inline(always)]
    fn set(&mut self, id: u32, bounds: Aabb<S>) {
        self.blocks[id as usize / Self::WIDTH].set_lane(id as usize % Self::WIDTH, bounds);
    }

    fn swap_remove(&mut self, id: u32) {
        self.len -= 1;
        self.set(id, self.get(self.len as u32));
        self.set(self.len as u32, vacancy());
    }

    fn set_all(&mut self, boxes: &[Aabb<S>]) {
        for (block, boxes) in self.blocks.iter_mut().zip(boxes.chunks(Self::WIDTH)) {
            boxes.iter().enumerate().for_each(|(lane, &bounds)| block.set_lane(lane, bounds));
        }
    }
}
