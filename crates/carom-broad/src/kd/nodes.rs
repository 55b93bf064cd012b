//! The nodes and leaves of a k-d tree, over ids from 0 up.
//!
//! Points are split at medians, as in Bentley, "Multidimensional Binary Search Trees Used for Associative Searching".
//! But a node stands for several levels of splits, and keeps the boxes of its children in place of the planes between
//! them. So one test in lanes does the work of those levels, and equal coordinates need no rule.

use super::coordinates::Rows;
use crate::memory::bytes;
use alloc::vec::Vec;
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use carom_math::Packed;

/// The most points in a leaf.
pub(super) const LEAF: usize = 32;

/// The most children of a node, in either precision.
pub(super) const MAX_CHILDREN: usize = 16;

/// A point and its id.
pub(super) type Entry<T, const N: usize> = ([T; N], u32);

/// One lane of one node: sixteen times its index, plus the lane.
pub(super) type Lane = u32;

/// The lane that holds the root.
pub(super) const TOP: Lane = u32::MAX;

/// The bit that marks the index of a leaf among a node's children.
pub(super) const IS_LEAF: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Node<T: Rows, const N: usize> {
    /// A box around each child. That of a vacant lane is NaN.
    pub min: [T::Row; N],
    pub max: [T::Row; N],
    pub children: [u32; MAX_CHILDREN],
}

/// What edits need to know of a node, kept out of the way of searches.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub parent: Lane,
    /// How many lanes are occupied, from the first on.
    pub count: u32,
    /// The edits below it that are left before it is built anew.
    pub credit: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Leaf<T: Rows, const N: usize> {
    /// Past the last point they are NaN.
    pub columns: [T::Column; N],
    pub ids: [u32; LEAF],
}

impl<T: Rows, const N: usize> Leaf<T, N> {
    #[inline(always)]
    pub fn column(&self, axis: usize) -> &[T] {
        must_cast_slice(self.columns[axis].fields())
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.column(0).iter().filter(|value| value.equal(**value)).count()
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Entry<T, N> {
        (core::array::from_fn(|axis| self.column(axis)[slot]), self.ids[slot])
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, (point, id): Entry<T, N>) {
        for (column, value) in self.columns.iter_mut().zip(point) {
            must_cast_slice_mut(column.fields_mut())[slot] = value;
        }
        self.ids[slot] = id;
    }
}

/// The first node is the root, once there is one.
#[derive(Clone)]
pub(super) struct Nodes<T: Rows, const N: usize> {
    pub nodes: Vec<Node<T, N>>,
    pub records: Vec<Record>,
    pub free_nodes: Vec<u32>,
    pub leaves: Vec<Leaf<T, N>>,
    /// The lane that holds each leaf.
    pub parents: Vec<Lane>,
    pub free_leaves: Vec<u32>,
    /// The leaf of each id.
    pub homes: Vec<u32>,
}

impl<T: Rows, const N: usize> Default for Nodes<T, N> {
    fn default() -> Self {
        let (nodes, records, free_nodes, leaves, parents, free_leaves, homes) = Default::default();
        Self { nodes, records, free_nodes, leaves, parents, free_leaves, homes }
    }
}

impl<T: Rows, const N: usize> Nodes<T, N> {
    /// The leaf of an id, and its slot in that.
    #[inline]
    pub fn place(&self, id: u32) -> (usize, usize) {
        let leaf = self.homes[id as usize] as usize;
        (leaf, self.leaves[leaf].ids.iter().position(|&other| other == id).unwrap_or(0))
    }

    #[inline]
    pub fn point(&self, id: u32) -> [T; N] {
        let (leaf, slot) = self.place(id);
        self.leaves[leaf].get(slot).0
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = [&self.free_nodes, &self.parents, &self.free_leaves, &self.homes];
        bytes(&self.nodes) + bytes(&self.records) + bytes(&self.leaves) + lists.map(bytes).iter().sum::<usize>()
    }
}
