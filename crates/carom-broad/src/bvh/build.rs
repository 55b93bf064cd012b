//! Builds a tree, or a branch of one, from the top down.

use crate::bvh::node::{Child, Node};
use crate::bvh::split::{Item, split};
use carom_math::RealSpace;

/// How many levels a built tree may have beyond those of a perfectly even one.
pub(crate) const SPARE_LEVELS: u32 = 4;

/// Where a tree keeps its nodes.
pub(crate) trait Store<S: RealSpace> {
    /// The index of a node that is yet to be filled.
    fn reserve(&mut self) -> u32;
    /// Takes a finished node. Its children were finished before it.
    fn fill(&mut self, index: u32, node: &Node<S>);
}

/// The levels of a perfectly even tree over `leaves` boxes.
pub(crate) fn even_height(leaves: usize) -> u32 {
    leaves.next_power_of_two().ilog2().div_ceil(2)
}

/// Makes node `top` the top of a tree over `items`.
pub(crate) fn build<S: RealSpace>(store: &mut impl Store<S>, top: u32, items: &mut [Item<S>]) {
    build_within(store, top, items, even_height(items.len()) + SPARE_LEVELS);
}

fn build_within<S: RealSpace>(store: &mut impl Store<S>, index: u32, items: &mut [Item<S>], levels: u32) -> Node<S> {
    let mut node = Node::vacant();
    for (lane, group) in groups(items, levels <= even_height(items.len())).into_iter().enumerate() {
        match group {
            [] => {}
            [item] => node.set(lane, Child::Leaf(item.key), item.bounds),
            _ => {
                let branch = store.reserve();
                node.set(lane, Child::Branch(branch), build_within(store, branch, group, levels - 1).bounds());
            }
        }
    }
    store.fill(index, &node);
    node
}

/// Divides `items` among the four lanes of a node, by splitting the largest group while there is a lane to spare.
fn groups<S: RealSpace>(items: &mut [Item<S>], evenly: bool) -> [&mut [Item<S>]; 4] {
    let mut groups = [items, &mut [], &mut [], &mut []];
    for spare in 1..4 {
        let largest = (0..spare).max_by_key(|&lane| groups[lane].len()).unwrap_or(0);
        // A group that fits one node is split only if that saves the node.
        let fits = |group: &&mut [Item<S>]| (2..=5 - spare).contains(&group.len());
        let (lane, count) = if groups[largest].len() > 4 {
            (largest, split(groups[largest], evenly))
        } else if let Some(lane) = groups.iter().position(fits) {
            (lane, 1)
        } else {
            break;
        };
        (groups[lane], groups[spare]) = core::mem::take(&mut groups[lane]).split_at_mut(count);
    }
    groups
}
