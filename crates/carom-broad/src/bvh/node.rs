//! The node of both trees: four boxes in lanes, and what each of them holds.

use crate::boxes::{nothing, vacancy};
use crate::search::bits;
use bytemuck::{Pod, Zeroable, must_cast};
use carom_math::{Packed, Real, RealSpace, Space};
use carom_shapes::Aabb;
use wide::{i32x4, u32x4};

/// The index of the root among a tree's nodes.
pub(crate) const ROOT: u32 = 0;

/// Four numbers, one for each lane of a node.
pub(crate) type Quad<S> = <<S as Space>::Scalar as Real>::Quad;

/// What a lane holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Child {
    /// One of the user's boxes, by its key.
    Leaf(u32),
    /// A node, by its index.
    Branch(u32),
}

/// A [`Child`] in 32 bits: a leaf has the top bit set. The root is no node's child, so its index marks a vacant lane.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(u32);

impl Link {
    pub const VACANT: Self = Self(ROOT);
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn to(child: Child) -> Self {
        match child {
            Child::Leaf(key) => Self(key | Self::LEAF),
            Child::Branch(index) => Self(index),
        }
    }
    /// The key or the index.
    #[inline(always)]
    pub fn id(self) -> u32 {
        self.0 & !Self::LEAF
    }
    #[inline(always)]
    pub fn child(self) -> Child {
        if self.0 < Self::LEAF { Child::Branch(self.0) } else { Child::Leaf(self.id()) }
    }
}

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * 4 + lane as u32)
    }
    #[inline(always)]
    pub fn node(self) -> u32 {
        self.0 / 4
    }
    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % 4
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<S: RealSpace> {
    /// The box of a vacant lane is NaN, which overlaps nothing.
    pub boxes: Aabb<S::Quad>,
    pub links: [Link; 4],
}

impl<S: RealSpace> Node<S> {
    #[inline(always)]
    pub fn vacant() -> Self {
        Self { boxes: vacancy(), links: [Link::VACANT; 4] }
    }

    /// A bit for each lane that holds something.
    #[inline(always)]
    pub fn occupied(&self) -> u8 {
        must_cast::<_, i32x4>(self.links).simd_eq(i32x4::ZERO).to_bitmask() as u8 ^ 0b1111
    }

    /// A bit for each lane that holds a leaf.
    #[inline(always)]
    pub fn leaves(&self) -> u8 {
        must_cast::<_, i32x4>(self.links).simd_lt(i32x4::ZERO).to_bitmask() as u8
    }

    /// A bit for each lane that holds a branch.
    #[inline(always)]
    pub fn branches(&self) -> u8 {
        must_cast::<_, i32x4>(self.links).simd_gt(i32x4::ZERO).to_bitmask() as u8
    }

    /// The key or the index of each child.
    #[inline(always)]
    pub fn ids(&self) -> u32x4 {
        must_cast::<_, u32x4>(self.links) & u32x4::splat(!Link::LEAF)
    }

    /// The child in a lane that is occupied.
    #[inline(always)]
    pub fn child(&self, lane: usize) -> Child {
        self.links[lane].child()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, child: Child, bounds: Aabb<S>) {
        self.boxes.set_lane(lane, bounds);
        self.links[lane] = Link::to(child);
    }

    pub fn vacate(&mut self, lane: usize) {
        self.boxes.set_lane(lane, vacancy());
        self.links[lane] = Link::VACANT;
    }

    /// The least box that holds all children.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb<S> {
        // A union with NaN is its second box, so vacant lanes drop out.
        (0..4).fold(nothing(), |all, lane| self.boxes.lane(lane).union(all))
    }
}

/// Half the surface of a box: in proportion to it, queries come upon the box. It may overflow, which makes a tree
/// slower but never wrong.
#[inline(always)]
pub(crate) fn area<S: Space>(bounds: Aabb<S>) -> S::Scalar {
    let size = bounds.max() - bounds.min();
    if S::DIM == 2 { size[0] + size[1] } else { size[0] * size[1] + size[2] * (size[0] + size[1]) }
}

/// The lanes whose bits are set, in rising order.
#[inline(always)]
pub(crate) fn lanes(set: u8) -> impl Iterator<Item = usize> {
    bits(set.into()).map(|lane| lane % 4)
}
