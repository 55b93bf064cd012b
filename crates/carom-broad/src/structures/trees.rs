//! The two bounding volume hierarchies as structures.

use super::{Editable, Structure};
use crate::bvh::{Bvh, DynamicBvh};
use crate::memory::bytes;
use crate::search::{Pairs, Probe, Search, Visitor};
use alloc::vec::Vec;
use carom_math::{RealSpace, Scalar};
use carom_shapes::Aabb;
use core::ops::ControlFlow;

/// A tree that is built once.
#[derive(Clone, Debug)]
pub(crate) struct Built<S: RealSpace> {
    tree: Bvh<S>,
    places: Vec<u32>,
}

impl<S: RealSpace> Default for Built<S> {
    fn default() -> Self {
        Self { tree: Bvh::default(), places: Vec::new() }
    }
}

impl<S: RealSpace> Structure<S> for Built<S> {
    fn build(&mut self, boxes: &[Aabb<S>]) {
        self.tree = Bvh::new(boxes.iter().copied());
        self.places = self.tree.places(boxes.len());
    }

    fn get(&self, id: u32) -> Aabb<S> {
        self.tree.at(self.places[id as usize])
    }

    #[inline(always)]
    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        self.tree.search(search);
    }

    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        self.tree.pairs(pairs)
    }

    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        self.tree.cells(visit);
    }

    fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes() + bytes(&self.places)
    }
}

/// A dynamic tree that sees to its own upkeep. As a part of another structure, it may hold only some of the ids.
#[derive(Clone, Debug)]
pub(crate) struct Tended<S: RealSpace> {
    pub tree: DynamicBvh<S>,
    len: usize,
    /// How many edits there were since the last upkeep.
    edits: usize,
    /// The sizes of the nodes when all boxes were last set on a fresh tree.
    fresh: Option<Sizes>,
}

impl<S: RealSpace> Default for Tended<S> {
    fn default() -> Self {
        Self { tree: DynamicBvh::default(), len: 0, edits: 0, fresh: None }
    }
}

impl<S: RealSpace> Tended<S> {
    pub fn over(boxes: impl Iterator<Item = (u32, Aabb<S>)>) -> Self {
        let mut len = 0;
        Self { tree: DynamicBvh::over(boxes.inspect(|_| len += 1)), len, edits: 0, fresh: None }
    }

    pub fn insert(&mut self, id: u32, bounds: Aabb<S>) {
        self.tree.economize();
        self.tree.insert(id, bounds);
        self.len += 1;
        self.count_edit();
    }

    pub fn remove(&mut self, id: u32) {
        self.tree.remove(id);
        self.len -= 1;
    }

    #[inline]
    fn count_edit(&mut self) {
        self.edits += 1;
        if self.edits > 64 + self.len / 4 {
            self.edits = 0;
            self.tree.optimize();
            self.tree.economize();
        }
    }

    fn refit(&mut self, boxes: &[Aabb<S>]) -> Sizes {
        let mut sizes = Sizes::default();
        self.tree.set_all(boxes, |area| sizes.add(area));
        sizes
    }
}

impl<S: RealSpace> Structure<S> for Tended<S> {
    fn build(&mut self, boxes: &[Aabb<S>]) {
        *self = Self::over((0..).zip(boxes.iter().copied()));
        self.fresh = Some(self.refit(&[]));
    }

    #[inline]
    fn get(&self, id: u32) -> Aabb<S> {
        self.tree.get(id)
    }

    #[inline(always)]
    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        self.tree.search(search);
    }

    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        self.tree.pairs(pairs)
    }

    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        self.tree.cells(visit);
    }

    fn heap_bytes(&self) -> usize {
        self.tree.heap_bytes()
    }
}

impl<S: RealSpace> Editable<S> for Tended<S> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    fn push(&mut self, bounds: Aabb<S>) {
        self.insert(self.len as u32, bounds);
    }

    #[inline]
    fn set(&mut self, id: u32, bounds: Aabb<S>) {
        self.tree.economize();
        self.tree.set_bounds(id, bounds);
        self.count_edit();
    }

    fn swap_remove(&mut self, id: u32) {
        self.remove(id);
        self.tree.rename(self.len as u32, id);
    }

    fn set_all(&mut self, boxes: &[Aabb<S>]) {
        let sizes = self.refit(boxes);
        if self.fresh.is_none_or(|fresh| sizes.differ_from(fresh)) {
            self.build(boxes);
        }
    }
}

/// Two means of the areas of a tree's nodes. The arithmetic one shows a few boxes that have jumped far, and the
/// geometric one shows many that have mixed, even beside a box that dwarfs them.
#[derive(Clone, Copy, Debug, Default)]
struct Sizes {
    count: f64,
    areas: f64,
    logarithms: f64,
}

impl Sizes {
    /// A tree is built anew when its nodes have grown by this factor, and its searches about as much.
    const GROWTH: f64 = 1.5;

    #[inline(always)]
    fn add(&mut self, area: f64) {
        self.count += 1.0;
        self.areas += area;
        self.logarithms += Self::logarithm(area);
    }

    fn differ_from(self, fresh: Self) -> bool {
        let drift = self.logarithms / self.count - fresh.logarithms / fresh.count;
        self.areas > Self::GROWTH * fresh.areas || drift.abs() > Self::logarithm(Self::GROWTH) - Self::logarithm(1.0)
    }

    /// Roughly the logarithm, in some base and plus some constant: the leading bits of the number.
    #[inline(always)]
    fn logarithm(number: f64) -> f64 {
        f64::from((number.at_least(0.0).to_bits() >> 32) as u32)
    }
}
