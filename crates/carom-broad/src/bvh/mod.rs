//! The bounding volume hierarchy behind both trees, and behind meshes, scenes and worlds. Its keys are small numbers.
//!
//! A node has four children on every target, and all four are tested at once. So what a search finds, and in which
//! order, depends only on the calls that were made.

mod build;
mod dynamic;
mod nearest;
mod node;
mod search;
mod split;

pub use dynamic::DynamicBvh;

use crate::slabs::Slabs;
use alloc::vec::Vec;
use build::{Store, build};
use carom_math::{Mask, Packed, RealSpace, Scalar};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
use core::convert::Infallible;
use core::ops::ControlFlow;
use node::{Node, Quad, ROOT};
use split::Item;

/// A tree of boxes, each under a key below 2³¹. No search allocates.
#[derive(Clone, Debug)]
pub struct Bvh<S: RealSpace> {
    nodes: Vec<Node<S>>,
}

impl<S: RealSpace> Default for Bvh<S> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<S: RealSpace> Bvh<S> {
    /// Builds the tree by the surface area heuristic. Each box is known by its index in `boxes`.
    pub fn new(boxes: impl IntoIterator<Item = Aabb<S>>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).map(|(bounds, key)| Item { bounds, key }).collect();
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
        self.nodes.capacity() * size_of::<Node<S>>()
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
        self.search(|node| node.boxes.overlaps(bounds).bits() as u8, visit)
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
            (costs, costs.less_or_equal(limit))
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
        let slabs = Slabs::<S::Quad>::new(start, direction).widened();
        nearest::search(&self.nodes, limit, |boxes, limit| slabs.entry(boxes, limit), |key, _, limit| visit(key, limit))
    }

    #[inline(always)]
    fn search<B>(&self, test: impl Fn(&Node<S>) -> u8, mut visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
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
