//! The node of both trees: four boxes in lanes, and what each of them holds.

use carom_math::{Packed, Real, RealSpace, Scalar, Space, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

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
    /// The key or the index of each child.
    pub ids: [u32; 4],
    /// A bit for each lane that holds a leaf.
    pub leaves: u8,
    /// A bit for each lane that holds a branch.
    pub branches: u8,
}

impl<S: RealSpace> Node<S> {
    #[inline(always)]
    pub fn vacant() -> Self {
        Self { boxes: Packed::from_fields(|_| Scalar::of(f64::NAN)), ids: [0; 4], leaves: 0, branches: 0 }
    }

    /// A bit for each lane that holds something.
    #[inline(always)]
    pub fn occupied(&self) -> u8 {
        self.leaves | self.branches
    }

    /// The child in a lane that is occupied.
    #[inline(always)]
    pub fn child(&self, lane: usize) -> Child {
        if self.leaves >> lane & 1 == 1 { Child::Leaf(self.ids[lane]) } else { Child::Branch(self.ids[lane]) }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, child: Child, bounds: Aabb<S>) {
        let (Child::Leaf(id) | Child::Branch(id)) = child;
        let is_leaf = matches!(child, Child::Leaf(_));
        self.boxes.set_lane(lane, bounds);
        self.ids[lane] = id;
        self.leaves = self.leaves & !(1 << lane) | u8::from(is_leaf) << lane;
        self.branches = self.branches & !(1 << lane) | u8::from(!is_leaf) << lane;
    }

    pub fn vacate(&mut self, lane: usize) {
        self.boxes.set_lane(lane, Self::vacant().boxes.lane(0));
        self.leaves &= !(1 << lane);
        self.branches &= !(1 << lane);
    }

    /// The least box that holds all children.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb<S> {
        // A union with NaN is its second box, so vacant lanes drop out.
        (0..4).fold(nothing(), |all, lane| self.boxes.lane(lane).union(all))
    }
}

/// The box whose union with any other is that other.
#[inline(always)]
pub(crate) fn nothing<S: Space>() -> Aabb<S> {
    let far = S::Vector::filled(Scalar::INFINITY);
    aabb(far, -far)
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
pub(crate) fn lanes(mut bits: u8) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 4);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
