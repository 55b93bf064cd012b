//! Builds a balanced tree, or a branch of one.

use super::coordinates::Rows;
use super::nodes::{Entry, IS_LEAF, LEAF, Lane, Leaf, MAX_CHILDREN, Node, Nodes, Record, TOP};
use crate::memory::{allocate, append};
use crate::select::select;
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Packed, Scalar};

/// From how many points the axis of a split is chosen.
const SAMPLES: usize = 16;

/// The place of a point among those of a [`Plan`], and a number by which it is being sorted. Points stay where they
/// are, since they can be many times as large.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    value: f32,
    entry: u32,
}

/// How a branch is built.
pub(super) struct Plan<'a, T, const N: usize> {
    pub entries: &'a [Entry<T, N>],
    /// What the spread along each axis counts for.
    pub weights: &'a [T; N],
    /// The most points in a leaf.
    pub fill: usize,
}

impl<T: Rows, const N: usize> Plan<'_, T, N> {
    pub fn tickets(&self) -> Vec<Ticket> {
        (0..self.entries.len() as u32).map(|entry| Ticket { value: 0.0, entry }).collect()
    }

    /// The first `rank` points along the axis on which a sample of them spreads most, and the rest.
    pub fn cut<'t>(&self, tickets: &'t mut [Ticket], rank: usize) -> (&'t mut [Ticket], &'t mut [Ticket]) {
        let (mut min, mut max) = ([T::INFINITY; N], [-T::INFINITY; N]);
        for ticket in tickets.iter().step_by(tickets.len().div_ceil(SAMPLES).max(1)) {
            for (axis, value) in self.entries[ticket.entry as usize].0.into_iter().enumerate() {
                (min[axis], max[axis]) = (value.at_most(min[axis]), value.at_least(max[axis]));
            }
        }
        let spread = |axis: usize| (max[axis] - min[axis]) * self.weights[axis];
        let axis = (1..N).fold(0, |widest, axis| if spread(axis) > spread(widest) { axis } else { widest });

        // Single precision will do, since boxes are measured afterward: a point on the wrong side is still found.
        let scale = T::ONE / (max[axis] - min[axis]);
        let (start, scale) = (min[axis], if scale.all_finite() { scale } else { T::ONE });
        for ticket in &mut *tickets {
            ticket.value = ((self.entries[ticket.entry as usize].0[axis] - start) * scale).to_f64() as f32;
        }
        select(tickets, rank, |ticket| ticket.value);
        tickets.split_at_mut(rank)
    }
}

impl<T: Rows, const N: usize> Nodes<T, N> {
    /// A tree with full leaves over points whose ids run from 0.
    pub fn over(entries: &[Entry<T, N>], weights: &[T; N]) -> Self {
        let mut tree = Self { homes: vec![0; entries.len()], ..Self::default() };
        if !entries.is_empty() {
            tree.leaves.reserve_exact(entries.len().div_ceil(LEAF));
            let root = tree.new_node(TOP);
            let plan = Plan { entries, weights, fill: LEAF };
            tree.build(root, &mut plan.tickets(), &plan);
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

    /// Gives an empty node children that hold the points of `tickets`.
    pub fn build(&mut self, node: u32, tickets: &mut [Ticket], plan: &Plan<T, N>) {
        let leaves = tickets.len().div_ceil(plan.fill).max(1);
        let mut leaves_per_child = 1;
        while leaves_per_child * T::Row::WIDTH < leaves {
            leaves_per_child *= T::Row::WIDTH;
        }
        self.records[node as usize].credit = (tickets.len() + LEAF) as u32;
        self.divide(node, tickets, leaves, leaves.div_ceil(leaves_per_child), plan);
    }

    /// Adds `children` to a node, which share the points of `tickets` among `leaves`.
    pub fn divide(&mut self, node: u32, tickets: &mut [Ticket], leaves: usize, children: usize, plan: &Plan<T, N>) {
        if children > 1 {
            let first_leaves = leaves * (children / 2) / children;
            let rank = (tickets.len() as u64 * first_leaves as u64 / leaves as u64) as usize;
            let (first, second) = plan.cut(tickets, rank);
            self.divide(node, first, first_leaves, children / 2, plan);
            return self.divide(node, second, leaves - first_leaves, children - children / 2, plan);
        }
        let count = &mut self.records[node as usize].count;
        let lane = node * MAX_CHILDREN as u32 + *count;
        *count += 1;
        if leaves == 1 {
            return self.plant_leaf(lane, tickets, plan);
        }
        let child = self.new_node(lane);
        self.build(child, tickets, plan);
        let Node { min, max, .. } = &self.nodes[child as usize];
        self.attach(lane, child, min.map(|row| -(-row).largest_lane().1), max.map(|row| row.largest_lane().1));
    }

    /// Puts a new leaf in `lane`.
    pub fn plant_leaf(&mut self, lane: Lane, tickets: &[Ticket], plan: &Plan<T, N>) {
        let vacant = Leaf { columns: [Packed::from_fields(|_| Scalar::of(f64::NAN)); N], ids: [u32::MAX; LEAF] };
        let index = allocate(&mut self.leaves, &mut self.free_leaves, vacant);
        put(&mut self.parents, index, lane);
        let leaf = &mut self.leaves[index as usize];
        for (slot, ticket) in tickets.iter().enumerate() {
            let entry = plan.entries[ticket.entry as usize];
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
