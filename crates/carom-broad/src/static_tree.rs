//! The tree that is built once.

use crate::build::{Store, build};
use crate::node::Node;
use crate::search;
use crate::split::Item;
use alloc::vec::Vec;
use carom_math::RealSpace;
use carom_shapes::Aabb;

/// A bounding volume tree over boxes that never change, such as those of a mesh's triangles.
#[derive(Clone, Debug)]
pub struct StaticTree<S: RealSpace> {
    nodes: Vec<Node<S>>,
}

impl<S: RealSpace> StaticTree<S> {
    /// Builds the tree by the surface area heuristic. Each box is known by its index in `boxes`.
    pub fn new(boxes: impl IntoIterator<Item = Aabb<S>>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).map(|(bounds, key)| Item { bounds, key }).collect();
        let mut nodes = Vec::with_capacity(items.len() / 2);
        let root = Store::reserve(&mut nodes);
        build(&mut nodes, root, &mut items);
        nodes.shrink_to_fit();
        Self { nodes }
    }

    /// Calls `visit` once with the index of each box that overlaps or touches `bounds`. It allocates nothing.
    #[inline]
    pub fn for_each_overlap(&self, bounds: Aabb<S>, visit: impl FnMut(u32)) {
        search::for_each_overlap(&self.nodes, bounds, visit);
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
