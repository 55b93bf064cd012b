//! The quadtree and the octree. Finkel and Bentley, "Quad Trees: A Data Structure for Retrieval on Composite Keys".
//!
//! A box is in the leaf that holds its center. Searches go by a box around what each cell holds, not by the cell, so
//! boxes on a border do not gather near the root.

mod edit;
mod options;

pub use options::Subdivision;

use super::buckets::{Buckets, Head, NONE};
use super::{Cells, fit};
use crate::boxes::vacancy;
use crate::memory::{append, bytes};
use crate::search::{Probe, Search, Visitor, bits};
use alloc::vec::Vec;
use carom_math::{Mask, Packed, RealSpace, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// The first quartet of a cell's children. In 3D a second follows it.
type Branch = u32;

#[derive(Clone, Copy, Debug)]
enum Content {
    Leaf(Head),
    Branch(Branch),
}

/// Four cells in lanes.
#[derive(Clone, Copy, Debug)]
struct Quartet<S: RealSpace> {
    /// A box around what each holds.
    boxes: Aabb<S::Quad>,
    /// What each holds, and how many boxes that is.
    slots: [(Content, u32); 4],
}

/// Where a cell is kept: four times its quartet plus its lane.
#[derive(Clone, Copy)]
struct Place(usize);

impl Place {
    /// The root has the first quartet to itself.
    const ROOT: Self = Self(0);

    #[inline(always)]
    fn of(branch: Branch, child: usize) -> Self {
        Self(4 * branch as usize + child)
    }
}

/// Where a cell lies.
#[derive(Clone, Copy, Debug)]
struct Orthant<S: RealSpace> {
    bounds: Aabb<S>,
    depth: u32,
}

impl<S: RealSpace> Orthant<S> {
    /// Bit `axis` of `child` says whether it is the upper half along that axis.
    #[inline(always)]
    fn child(self, child: usize) -> Self {
        let center = self.bounds.center();
        let pick = |lower: S::Vector, upper: S::Vector| {
            S::Vector::from_fields(|axis| {
                core::hint::select_unpredictable(child >> axis & 1 == 1, upper[axis], lower[axis])
            })
        };
        Self { bounds: aabb(pick(self.bounds.min(), center), pick(center, self.bounds.max())), depth: self.depth + 1 }
    }

    /// The child that `bounds` belongs in.
    #[inline(always)]
    fn side(self, bounds: Aabb<S>) -> usize {
        (0..S::DIM).map(|axis| usize::from(bounds.center()[axis] >= self.bounds.center()[axis]) << axis).sum()
    }

    /// Goes down into the child of `branch` that `bounds` belongs in.
    #[inline(always)]
    fn step(self, branch: Branch, bounds: Aabb<S>) -> (Place, Self) {
        let child = self.side(bounds);
        (Place::of(branch, child), self.child(child))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Subdivided<S: RealSpace> {
    limits: Subdivision<S>,
    root: Orthant<S>,
    quartets: Vec<Quartet<S>>,
    free: Vec<Branch>,
}

impl<S: RealSpace> Default for Subdivided<S> {
    fn default() -> Self {
        Self::new(Subdivision::default(), &[])
    }
}

impl<S: RealSpace> Subdivided<S> {
    const CHILDREN: usize = 1 << S::DIM;
    const EMPTY: (Content, u32) = (Content::Leaf(NONE), 0);

    /// An empty tree, with a root that suits `boxes`.
    pub fn new(limits: Subdivision<S>, boxes: &[Aabb<S>]) -> Self {
        let bounds = limits.root.unwrap_or_else(|| {
            let region = fit::region(boxes);
            let cube =
                aabb::<S>(region.min(), region.min() + Vector::filled((region.max() - region.min()).max_element()));
            if cube.all_finite() { cube.union(region) } else { region }
        });
        let mut tree = Self { limits, root: Orthant { bounds, depth: 0 }, quartets: Vec::new(), free: Vec::new() };
        tree.add_quartet();
        tree
    }

    fn add_quartet(&mut self) {
        append(&mut self.quartets, Quartet { boxes: vacancy(), slots: [Self::EMPTY; 4] });
    }

    #[inline(always)]
    fn slot(&self, place: Place) -> (Content, u32) {
        self.quartets[place.0 / 4].slots[place.0 % 4]
    }

    #[inline(always)]
    fn slot_mut(&mut self, place: Place) -> &mut (Content, u32) {
        &mut self.quartets[place.0 / 4].slots[place.0 % 4]
    }

    #[inline(always)]
    fn set_bounds(&mut self, place: Place, bounds: Aabb<S>) {
        self.quartets[place.0 / 4].boxes.set_lane(place.0 % 4, bounds);
    }

    #[inline(always)]
    fn grow(&mut self, place: Place, bounds: Aabb<S>) {
        self.set_bounds(place, self.quartets[place.0 / 4].boxes.lane(place.0 % 4).union(bounds));
    }

    #[inline(always)]
    fn children(&self, branch: Branch) -> &[Quartet<S>] {
        &self.quartets[branch as usize..][..Self::CHILDREN / 4]
    }

    fn descend<P: Probe<S>>(&self, buckets: &Buckets<S>, content: Content, search: &mut Search<S, P, impl Visitor<S>>) {
        let branch = match content {
            Content::Leaf(head) => return buckets.search(head, search),
            Content::Branch(branch) => branch,
        };
        let (mut costs, mut passed) = ([Scalar::ZERO; 2], 0);
        for (index, quartet) in self.children(branch).iter().enumerate() {
            let test = search.probe.test(&quartet.boxes, search.limit);
            (costs[index], passed) = (test.0, passed | test.1 << (4 * index));
        }
        let cost = |child: usize| costs[child / 4 % 2].lane(child % 4);
        let cheaper = |a: usize, b: usize| if cost(b) < cost(a) { b } else { a };
        while let Some(child) = if P::RANKS { bits(passed).reduce(cheaper) } else { bits(passed).next() }
            && cost(child) <= search.limit
        {
            passed &= !(1 << child);
            self.descend(buckets, self.slot(Place::of(branch, child)).0, search);
        }
    }

    /// Visits the leaves that overlap `bounds` and come before `head` in the tree. Says whether it has met that one.
    fn earlier_leaves(
        &self,
        content: Content,
        head: Head,
        bounds: &Aabb<S::Quad>,
        tests: &mut u64,
        visit: &mut impl FnMut(Head),
    ) -> bool {
        match content {
            Content::Leaf(leaf) if leaf == head => return true,
            Content::Leaf(leaf) => visit(leaf),
            Content::Branch(branch) => {
                for quartet in self.children(branch) {
                    *tests += 4;
                    for lane in bits(quartet.boxes.overlaps(*bounds).bits()) {
                        if self.earlier_leaves(quartet.slots[lane % 4].0, head, bounds, tests, visit) {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    /// Visits every cell, each before its children.
    fn walk(&self, place: Place, cell: Orthant<S>, visit: &mut impl FnMut(Content, Orthant<S>)) {
        let content = self.slot(place).0;
        visit(content, cell);
        if let Content::Branch(branch) = content {
            (0..Self::CHILDREN).for_each(|child| self.walk(Place::of(branch, child), cell.child(child), visit));
        }
    }
}

impl<S: RealSpace> Cells<S> for Subdivided<S> {
    const MOVES_CHEAPLY: bool = false;

    fn fill(&mut self, buckets: &mut Buckets<S>, boxes: &[Aabb<S>]) {
        (*self, *buckets) = (Self::new(self.limits, boxes), Buckets::new(boxes.len()));
        let mut entries = Vec::with_capacity(boxes.len());
        entries.extend((0..).zip(boxes.iter().copied()).filter(|entry| self.admits(entry.1)));
        self.plant(buckets, Place::ROOT, self.root, &mut entries);
    }

    #[inline(always)]
    fn admits(&self, bounds: Aabb<S>) -> bool {
        self.root.bounds.contains(aabb(bounds.center(), bounds.center()))
    }

    fn insert(&mut self, buckets: &mut Buckets<S>, id: u32, bounds: Aabb<S>) {
        self.add(buckets, id, bounds);
    }

    fn remove(&mut self, buckets: &mut Buckets<S>, id: u32) {
        self.take(buckets, id);
    }

    fn stretch(&mut self, old: Aabb<S>, new: Aabb<S>) -> bool {
        let (mut place, mut cell) = (Place::ROOT, self.root);
        loop {
            self.grow(place, new);
            let Content::Branch(branch) = self.slot(place).0 else { return true };
            if cell.side(old) != cell.side(new) {
                return false;
            }
            (place, cell) = cell.step(branch, new);
        }
    }

    #[inline(always)]
    fn search(&self, buckets: &Buckets<S>, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        self.descend(buckets, self.slot(Place::ROOT).0, search);
    }

    fn heads(&self, _: &Buckets<S>) -> Vec<Head> {
        let mut heads = Vec::new();
        self.walk(Place::ROOT, self.root, &mut |content, _| match content {
            Content::Leaf(head) if head != NONE => heads.push(head),
            _ => {}
        });
        heads
    }

    #[inline(always)]
    fn neighbors(&self, _: &Buckets<S>, head: Head, bounds: Aabb<S>, mut visit: impl FnMut(Head)) -> u64 {
        let mut tests = 0;
        self.earlier_leaves(self.slot(Place::ROOT).0, head, &Packed::splat(bounds), &mut tests, &mut visit);
        tests
    }

    fn cells(&self, _: &Buckets<S>, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        if self.slot(Place::ROOT).1 > 0 {
            self.walk(Place::ROOT, self.root, &mut |_, cell| visit(cell.bounds, cell.depth));
        }
    }

    fn heap_bytes(&self) -> usize {
        bytes(&self.quartets) + bytes(&self.free)
    }
}
