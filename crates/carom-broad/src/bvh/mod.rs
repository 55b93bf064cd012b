//! The bounding volume hierarchy behind both trees, and behind meshes, scenes and worlds. Its keys are small numbers.
//!
//! A node has four children on every target, and all four are tested at once. So what a search finds, and in which
//! order, depends only on the calls that were made.

mod build;
mod dynamic;
mod list;
mod nearest;
mod node;
mod pairs;
mod search;
mod split;

pub use dynamic::DynamicBvh;

use crate::boxes::is_occupied;
use crate::memory::bytes;
use crate::search::{Pairs, Probe, Search, Slabs, Visitor};
use alloc::vec::Vec;
use build::{Store, build};
use carom_math::internal::reused;
use carom_math::{Mask, Packed, RealSpace, Scalar};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
use core::convert::Infallible;
use core::ops::ControlFlow;
use node::{Node, Quad, ROOT, Slot, lanes};
use split::Item;

/// A tree of boxes, each under a key below 2³¹. No search allocates.
#[derive(Debug)]
pub struct Bvh<S: RealSpace> {
    nodes: Vec<Node<S>>,
}

reused!([S: RealSpace] Bvh<S> { nodes });

impl<S: RealSpace> Default for Bvh<S> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<S: RealSpace> Bvh<S> {
    /// Builds the tree by the surface area heuristic. Each box is known by its index in `boxes`.
    pub fn new(boxes: impl IntoIterator<Item = Aabb<S>>) -> Self {
        Self::with_keys((0..).zip(boxes))
    }

    /// The same, with a key for each box.
    pub fn with_keys(boxes: impl IntoIterator<Item = (u32, Aabb<S>)>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().map(|(key, bounds)| Item { bounds, key }).collect();
        let mut nodes = Vec::with_capacity(items.len() / 2);
        let root = Store::reserve(&mut nodes);
        build(&mut nodes, root, &mut items);
        nodes.shrink_to_fit();
        Self { nodes }
    }

    /// A box around all boxes, if there are any. It is the least one, unless some have moved since the last upkeep.
    #[inline]
    pub fn bounds(&self) -> Option<Aabb<S>> {
        self.nodes.first().filter(|root| root.occupied() != 0).map(Node::bounds)
    }

    /// The bytes that the nodes take.
    pub fn heap_bytes(&self) -> usize {
        bytes(&self.nodes)
    }

    /// Calls `visit` once with the key of each box that overlaps or touches `bounds`.
    #[inline]
    pub fn for_each_overlap(&self, bounds: Aabb<S>, mut visit: impl FnMut(u32)) {
        let ControlFlow::<Infallible>::Continue(()) = self.try_for_each_overlap(bounds, |key| {
            visit(key);
            ControlFlow::Continue(())
        });
    }

    /// As [`Self::for_each_overlap`], in the same order, until `visit` breaks.
    #[inline]
    pub fn try_for_each_overlap<B>(&self, bounds: Aabb<S>, visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
        let bounds = Packed::splat(bounds);
        self.search_all(|node| node.boxes.overlaps(bounds).bits() as u8, visit)
    }

    /// Visits the boxes whose `cost` is at most `limit`, cheaper branches first, and returns the last limit.
    ///
    /// A box must cost no more than any box inside it. Costs may be negative. Some lanes hold NaN, and what they cost
    /// is ignored. `visit` takes a key and the limit, and gives the new limit; NaN ends the search.
    #[inline]
    pub fn search_nearest(
        &self,
        limit: S::Scalar,
        cost: impl Fn(&Aabb<S::Quad>) -> Quad<S>,
        mut visit: impl FnMut(u32, S::Scalar) -> S::Scalar,
    ) -> S::Scalar {
        let test = |boxes: &Aabb<S::Quad>, limit| {
            let costs = cost(boxes);
            (costs, (costs.less_or_equal(Packed::splat(limit)) & is_occupied(boxes)).bits())
        };
        nearest::search(&self.nodes, limit, test, |key, _, limit| visit(key, limit))
    }

    /// [`Self::search_nearest`] for the boxes that `origin + t * direction` meets with `t` from 0 to the limit.
    /// Rounding may add a box, but loses none. The direction may have any length, 0 too.
    #[inline]
    pub fn search_ray(
        &self,
        origin: S::Vector,
        direction: S::Vector,
        limit: S::Scalar,
        visit: impl FnMut(u32, S::Scalar) -> S::Scalar,
    ) -> S::Scalar {
        self.search_cast(aabb(origin, origin), direction, limit, visit)
    }

    /// [`Self::search_ray`] for a box that moves by `t * direction`.
    #[inline]
    pub fn search_cast(
        &self,
        start: Aabb<S>,
        direction: S::Vector,
        limit: S::Scalar,
        mut visit: impl FnMut(u32, S::Scalar) -> S::Scalar,
    ) -> S::Scalar {
        let slabs = Slabs::new(start, direction);
        nearest::search(&self.nodes, limit, |boxes, limit| slabs.test(boxes, limit), |key, _, limit| visit(key, limit))
    }

    #[inline(always)]
    pub(crate) fn search<P: Probe<S>>(&self, search: &mut Search<S, P, impl Visitor<S>>) {
        let Search { probe, limit, visit } = search;
        if P::RANKS {
            *limit = nearest::search(&self.nodes, *limit, |boxes, limit| probe.test(boxes, limit), visit);
        } else if *limit >= Scalar::ZERO {
            let test = |node: &Node<S>| probe.test(&node.boxes, Scalar::ZERO).1 as u8;
            _ = self.search_all(test, |key| {
                *limit = visit(key, Scalar::ZERO, *limit);
                if *limit >= Scalar::ZERO { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
    }

    /// [`Self::for_each_overlap`], which also returns how many boxes it tested.
    #[inline]
    pub(crate) fn count_tests(&self, bounds: Aabb<S>, mut visit: impl FnMut(u32)) -> u64 {
        let (bounds, tests) = (Packed::splat(bounds), core::cell::Cell::new(0));
        let test = |node: &Node<S>| {
            tests.set(tests.get() + 4);
            node.boxes.overlaps(bounds).bits() as u8
        };
        _ = self.search_all(test, |key| {
            visit(key);
            ControlFlow::<()>::Continue(())
        });
        tests.get()
    }

    pub(crate) fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        pairs::find(&self.nodes, pairs)
    }

    /// Shows `visit` the box and the depth of each node.
    pub fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        let mut unseen: Vec<_> = self.bounds().map(|bounds| (ROOT, bounds, 0)).into_iter().collect();
        while let Some((index, bounds, depth)) = unseen.pop() {
            visit(bounds, depth);
            let node = &self.nodes[index as usize];
            unseen.extend(lanes(node.branches()).map(|lane| (node.links[lane].id(), node.boxes.lane(lane), depth + 1)));
        }
    }

    /// Where the leaf of each key is, in a tree that [`Self::new`] built over `count` boxes.
    pub(crate) fn places(&self, count: usize) -> Vec<u32> {
        let mut places = alloc::vec![0; count];
        for (node, index) in self.nodes.iter().zip(0..) {
            lanes(node.leaves()).for_each(|lane| places[node.links[lane].id() as usize] = Slot::new(index, lane).0);
        }
        places
    }

    /// The box at one of [`Self::places`].
    pub(crate) fn at(&self, place: u32) -> Aabb<S> {
        self.nodes[Slot(place).node() as usize].boxes.lane(Slot(place).lane())
    }

    #[inline(always)]
    fn search_all<B>(
        &self,
        test: impl Fn(&Node<S>) -> u8,
        mut visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.nodes.is_empty() {
            return ControlFlow::Continue(());
        }
        search::search(&self.nodes, ROOT, &test, &mut visit)
    }
}

impl<S: RealSpace> Store<S> for Vec<Node<S>> {
    fn reserve(&mut self) -> u32 {
        self.push(Node::vacant());
        self.len() as u32 - 1
    }

    fn fill(&mut self, index: u32, node: &Node<S>) {
        self[index as usize] = *node;
    }
}
