//! Inserts and removes points.
//!
//! A node is built anew once it has seen as many edits as it had points, which keeps the tree balanced whatever the
//! order of the points. Overmars, "The Design of Dynamic Data Structures", calls this partial rebuilding.

use super::coordinates::Rows;
use super::divider::Divider;
use super::gauge::{Gauge, Plain};
use super::nodes::{Entry, IS_LEAF, LEAF, Lane, MAX_CHILDREN, Nodes, TOP};
use crate::memory::append;
use alloc::vec::Vec;
use carom_math::{Packed, Scalar};

/// Where points have come, more will, so a branch that is built anew leaves room in its leaves.
const FILL: usize = LEAF * 3 / 4;

impl<T: Rows, const N: usize> Nodes<T, N> {
    /// Gives `point` the next id.
    pub fn push(&mut self, point: [T; N], weights: &[T; N]) {
        let id = append(&mut self.homes, 0);
        self.insert((point, id), weights);
    }

    /// Removes a point, and gives its id to the last one.
    pub fn swap_remove(&mut self, id: u32, weights: &[T; N]) {
        self.remove(id, weights);
        let last = self.homes.len() as u32 - 1;
        if last != id {
            let (leaf, slot) = self.place(last);
            self.leaves[leaf].ids[slot] = id;
        }
        self.homes.swap_remove(id as usize);
    }

    pub fn insert(&mut self, entry: Entry<T, N>, weights: &[T; N]) {
        if self.nodes.is_empty() {
            let root = self.new_node(TOP);
            return self.grow(root, &[entry], weights, FILL);
        }
        let leaf = self.descend(entry.0);
        let (count, lane) = (self.leaves[leaf].count(), self.parents[leaf]);
        let node = lane / MAX_CHILDREN as u32;
        if count < LEAF {
            self.leaves[leaf].set(count, entry);
            self.homes[entry.1 as usize] = leaf as u32;
        } else if self.records[node as usize].count < T::Row::WIDTH as u32 {
            self.split(leaf, entry, weights);
        } else {
            self.rebuild(node, Some(entry), weights);
        }
        self.charge(node, weights);
    }

    /// Takes a point out of its leaf.
    pub fn remove(&mut self, id: u32, weights: &[T; N]) {
        let (index, slot) = self.place(id);
        let leaf = &mut self.leaves[index];
        let last = leaf.count() - 1;
        leaf.set(slot, leaf.get(last));
        leaf.set(last, ([T::of(f64::NAN); N], u32::MAX));
        self.charge(self.parents[index] / MAX_CHILDREN as u32, weights);
    }

    /// Goes down to the nearest leaf, and makes each box on the way hold `point`.
    fn descend(&mut self, point: [T; N]) -> usize {
        let mut child = 0;
        while child & IS_LEAF == 0 {
            let node = &mut self.nodes[child as usize];
            let lane = (-Plain(point).to_boxes(&node.min, &node.max)).largest_lane().0;
            for (axis, value) in point.into_iter().enumerate() {
                node.min[axis].set_lane(lane, node.min[axis].lane(lane).at_most(value));
                node.max[axis].set_lane(lane, node.max[axis].lane(lane).at_least(value));
            }
            child = node.children[lane];
        }
        (child & !IS_LEAF) as usize
    }

    /// Shares a full leaf and one more point with a new leaf beside it.
    fn split(&mut self, leaf: usize, entry: Entry<T, N>, weights: &[T; N]) {
        let entries: [_; LEAF + 1] =
            core::array::from_fn(|slot| if slot < LEAF { self.leaves[leaf].get(slot) } else { entry });
        let (lane, (mut divider, mut numbers)) = (self.parents[leaf], Divider::new(&entries, weights));
        let (first, second) = divider.cut(&mut numbers, LEAF / 2);
        self.free_leaves.push(leaf as u32);
        self.plant_leaf(lane, first, &entries);
        self.divide(lane / MAX_CHILDREN as u32, second, 1, 1, &mut divider);
    }

    /// Counts an edit against `node` and all above it, and rebuilds the highest that has had enough.
    fn charge(&mut self, mut node: u32, weights: &[T; N]) {
        let mut worn = None;
        loop {
            let record = &mut self.records[node as usize];
            record.credit = record.credit.saturating_sub(1);
            worn = if record.credit == 0 { Some(node) } else { worn };
            if record.parent == TOP {
                break;
            }
            node = record.parent / MAX_CHILDREN as u32;
        }
        if let Some(node) = worn {
            self.rebuild(node, None, weights);
        }
    }

    fn rebuild(&mut self, node: u32, extra: Option<Entry<T, N>>, weights: &[T; N]) {
        let (mut entries, parent): (Vec<_>, Lane) = (extra.into_iter().collect(), self.records[node as usize].parent);
        self.take_apart(node, &mut entries);
        // It was freed last, so it comes back under the same index.
        let node = self.new_node(parent);
        self.grow(node, &entries, weights, FILL);
    }

    pub fn take_apart(&mut self, node: u32, entries: &mut Vec<Entry<T, N>>) {
        let children = self.nodes[node as usize].children;
        for &child in &children[..self.records[node as usize].count as usize] {
            if child & IS_LEAF == 0 {
                self.take_apart(child, entries);
            } else {
                let leaf = &self.leaves[(child & !IS_LEAF) as usize];
                entries.extend((0..leaf.count()).map(|slot| leaf.get(slot)));
                self.free_leaves.push(child & !IS_LEAF);
            }
        }
        self.free_nodes.push(node);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The levels of nodes above the deepest leaf.
    fn height(tree: &Nodes<f32, 2>, node: u32) -> u32 {
        let children = &tree.nodes[node as usize].children[..tree.records[node as usize].count as usize];
        1 + children.iter().filter(|&&child| child & IS_LEAF == 0).map(|&child| height(tree, child)).max().unwrap_or(0)
    }

    #[test]
    fn sorted_or_equal_points_keep_the_tree_shallow_and_its_leaves_half_full() {
        let sequences: [fn(f32) -> [f32; 2]; 3] = [|i| [i, 0.0], |i| [-i, i * i], |_| [1.0, 2.0]];
        for point in sequences {
            let mut tree = Nodes::default();
            (0..50_000).for_each(|i| tree.push(point(i as f32), &[1.0; 2]));
            // A built tree has 3 levels. At worst one is added each time that the points double, from 512 on.
            assert!(height(&tree, 0) <= 3 + 7, "{}", height(&tree, 0));
            assert!(tree.leaves.len() <= 50_000 / (LEAF / 2));
        }
    }
}
