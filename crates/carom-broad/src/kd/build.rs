//! Builds a balanced tree, or a branch of one.

use super::coordinates::Rows;
use super::divider::Divider;
use super::nodes::{Entry, IS_LEAF, LEAF, Lane, Leaf, MAX_CHILDREN, Node, Nodes, Record, TOP};
use crate::memory::{allocate, append};
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Packed, Scalar};

impl<T: Rows, const N: usize> Nodes<T, N> {
    /// A tree with full leaves over points whose ids run from 0.
    pub fn over(entries: &[Entry<T, N>], weights: &[T; N]) -> Self {
        let mut tree = Self { homes: vec![0; entries.len()], ..Self::default() };
        if !entries.is_empty() {
            tree.leaves.reserve_exact(entries.len().div_ceil(LEAF));
            let root = tree.new_node(TOP);
            tree.grow(root, entries, weights, LEAF);
        }
        tree
    }

    pub fn new_node(&mut self, parent: Lane) -> u32 {
        let vacant = [T::Row::of(f64::NAN); N];
        let index = allocate(
            &mut self.nodes,
            &mut self.free_nodes,
            Node { min: vacant, max: vacant, children: [0; MAX_CHILDREN] },
        );
        put(&mut self.records, index, Record { parent, count: 0, credit: 0 });
        index
    }

    /// Gives an empty node children that hold `entries`, with at most `fill` in a leaf.
    pub fn grow(&mut self, node: u32, entries: &[Entry<T, N>], weights: &[T; N], fill: usize) {
        let (mut divider, mut numbers) = Divider::new(entries, weights);
        self.build(node, &mut numbers, entries.len().div_ceil(fill).max(1), &mut divider);
    }

    fn build(&mut self, node: u32, numbers: &mut [u32], leaves: usize, divider: &mut Divider<T, N>) {
        let mut leaves_per_child = 1;
        while leaves_per_child * T::Row::WIDTH < leaves {
            leaves_per_child *= T::Row::WIDTH;
        }
        self.records[node as usize].credit = (numbers.len() + LEAF) as u32;
        self.divide(node, numbers, leaves, leaves.div_ceil(leaves_per_child), divider);
    }

    /// Adds `children` to a node, which share the points of `numbers` among `leaves`.
    pub fn divide(
        &mut self,
        node: u32,
        numbers: &mut [u32],
        leaves: usize,
        children: usize,
        divider: &mut Divider<T, N>,
    ) {
        if children > 1 {
            let first_leaves = leaves * (children / 2) / children;
            let rank = (numbers.len() as u64 * first_leaves as u64 / leaves as u64) as usize;
            let (first, second) = divider.cut(numbers, rank);
            self.divide(node, first, first_leaves, children / 2, divider);
            return self.divide(node, second, leaves - first_leaves, children - children / 2, divider);
        }
        let count = &mut self.records[node as usize].count;
        let lane = node * MAX_CHILDREN as u32 + *count;
        *count += 1;
        if leaves == 1 {
            return self.plant_leaf(lane, numbers, divider.entries);
        }
        let child = self.new_node(lane);
        self.build(child, numbers, leaves, divider);
        let Node { min, max, .. } = &self.nodes[child as usize];
        self.attach(lane, child, min.map(|row| -(-row).largest_lane().1), max.map(|row| row.largest_lane().1));
    }

    /// Puts a new leaf in `lane`.
    pub fn plant_leaf(&mut self, lane: Lane, numbers: &[u32], entries: &[Entry<T, N>]) {
        let vacant = Leaf { columns: [Packed::from_fields(|_| Scalar::of(f64::NAN)); N], ids: [u32::MAX; LEAF] };
        let index = allocate(&mut self.leaves, &mut self.free_leaves, vacant);
        put(&mut self.parents, index, lane);
        let leaf = &mut self.leaves[index as usize];
        for (slot, &number) in numbers.iter().enumerate() {
            let entry = entries[number as usize];
            leaf.set(slot, entry);
            self.homes[entry.1 as usize] = index;
        }
        let largest = |column: &T::Column, sign: T| {
            let rows = column.fields().iter().map(|&row| row * Packed::splat(sign));
            rows.fold(-T::Row::INFINITY, |most, row: T::Row| row.at_least(most)).largest_lane().1 * sign
        };
        let [min, max] = [-T::ONE, T::ONE].map(|sign| leaf.columns.each_ref().map(|column| largest(column, sign)));
        self.attach(lane, index | IS_LEAF, min, max);
    }

    fn attach(&mut self, lane: Lane, child: u32, min: [T; N], max: [T; N]) {
        let (node, lane) = (&mut self.nodes[lane as usize / MAX_CHILDREN], lane as usize % MAX_CHILDREN);
        node.children[lane] = child;
        for axis in 0..N {
            node.min[axis].set_lane(lane, min[axis]);
            node.max[axis].set_lane(lane, max[axis]);
        }
    }
}

/// Sets an item of a list, or the one just past its end.
fn put<I>(list: &mut Vec<I>, index: u32, item: I) {
    match list.get_mut(index as usize) {
        Some(place) => *place = item,
        None => _ = append(list, item),
    }
}
