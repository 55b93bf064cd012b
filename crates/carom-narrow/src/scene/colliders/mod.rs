//! Posed shapes in two trees: one for what stands and one for what moves.
//!
//! The trees hold enlarged boxes, so a collider that jiggles in place costs them nothing. Only one that leaves its
//! box looks for new neighbors, and a neighbor is new just if their previous boxes did not overlap: no set of known
//! pairs is needed.

#[cfg(feature = "serde")]
mod saved;

use super::{Behavior, BodyId, Candidate, ColliderId, Filter, Fitter, Layers, Slots, Way};
use crate::tolerances::Tolerances;
use crate::{PartId, QuerySpace, Shape};
use alloc::vec::Vec;
use carom_broad::internal::{DynamicTree, StaticTree};
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use carom_math::{Pose, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
use core::ops::Range;

/// Colliders, each under an index that it keeps until it is removed.
pub struct Colliders<S: QuerySpace> {
    colliders: Slots<Posed<S>>,
    /// By the same index. Apart from `colliders`, because the search for pairs reads nothing else.
    proxies: Vec<Proxy<S>>,
    /// Also by that index.
    labels: Vec<Label<S>>,
    standing: DynamicTree<S>,
    moving: DynamicTree<S>,
    /// The colliders whose box has changed since pairs were last looked for.
    changed: Vec<u32>,
    tolerances: Tolerances<S::Scalar>,
}

reused!([S: QuerySpace] Colliders<S> { colliders, proxies, labels, standing, moving, changed, tolerances });

/// Which tree a collider is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// None: no query and no pair has it.
    Absent,
    /// Two that stand are never a pair.
    Standing,
    /// Its box is enlarged.
    Moving,
}

#[derive(Clone, Copy)]
struct Label<S: QuerySpace> {
    body: BodyId,
    user_data: u64,
    behavior: Behavior<S>,
}

/// A shape where it is.
#[derive(Clone)]
pub struct Posed<S: QuerySpace> {
    pub(super) shape: Shape<S>,
    pub(super) pose: Pose<S>,
    /// How far the shape can move before its box needs another look.
    pub(super) room: S::Scalar,
}

impl<S: QuerySpace> Posed<S> {
    /// Where it is.
    #[inline(always)]
    pub fn pose(&self) -> Pose<S> {
        self.pose
    }
}

#[derive(Clone, Copy)]
pub(super) struct Proxy<S: QuerySpace> {
    /// The box in the tree.
    pub bounds: Aabb<S>,
    /// The box when pairs were last looked for; `None` if they never were.
    previous: Option<Aabb<S>>,
    layers: Layers,
    presence: Presence,
    changed: bool,
}

impl<S: QuerySpace> Colliders<S> {
    /// No colliders yet.
    pub fn new(tolerances: Tolerances<S::Scalar>) -> Self {
        let (colliders, standing, moving) = Default::default();
        Self { colliders, proxies: Vec::new(), labels: Vec::new(), standing, moving, changed: Vec::new(), tolerances }
    }

    /// The tolerances that these were made with.
    #[inline(always)]
    pub fn tolerances(&self) -> &Tolerances<S::Scalar> {
        &self.tolerances
    }

    /// Adds a collider.
    pub fn insert(&mut self, shape: Shape<S>, pose: Pose<S>, layers: Layers, presence: Presence) -> u32 {
        let index = self.colliders.insert(Posed { shape, pose, room: Scalar::ZERO });
        let bounds = aabb(pose.position, pose.position);
        let proxy = Proxy { bounds, previous: None, layers, presence: Presence::Absent, changed: false };
        *self.proxies.grow_to(index, proxy) = proxy;
        self.set_presence(index, presence);
        index
    }

    /// Says whose a collider is, and what it does. For a new one it must come before any query.
    pub fn label(&mut self, index: u32, body: BodyId, user_data: u64, behavior: Behavior<S>) {
        let label = Label { body, user_data, behavior };
        *self.labels.grow_to(index, label) = label;
    }

    /// Removes a collider.
    pub fn remove(&mut self, index: u32) {
        self.set_presence(index, Presence::Absent);
        self.colliders.remove(index);
    }

    /// Moves a collider to another tree, or takes it out. All its pairs are reported again.
    pub fn set_presence(&mut self, index: u32, presence: Presence) {
        let old = core::mem::replace(&mut self.proxies[index as usize].presence, presence);
        self.tree(old).into_iter().for_each(|tree| tree.remove(index));
        let bounds = self.renew_box(index);
        self.tree(presence).into_iter().for_each(|tree| tree.insert(index, bounds));
        self.report_again(index);
    }

    /// Has all pairs of a collider reported again, as if it were new.
    pub fn report_again(&mut self, index: u32) {
        self.proxies[index as usize].previous = None;
        self.note_change(index);
    }

    #[inline]
    fn note_change(&mut self, index: u32) {
        let proxy = &mut self.proxies[index as usize];
        let was_noted = core::mem::replace(&mut proxy.changed, proxy.presence != Presence::Absent);
        if proxy.changed && !was_noted {
            self.changed.push(index);
        }
    }

    /// Gives a collider the box of one at rest. The tree is yet to be told.
    fn renew_box(&mut self, index: u32) -> Aabb<S> {
        let (shape, pose) = self.posed(index);
        let fitter = Fitter { proxies: &self.proxies, tolerances: &self.tolerances };
        let (needed, moves) =
            (fitter.needed_box(shape, pose), self.proxies[index as usize].presence == Presence::Moving);
        let bounds = if moves { fitter.enlarge(needed, Vector::ZERO) } else { needed };
        (self.proxies[index as usize].bounds, self.colliders[index].room) = (bounds, Scalar::ZERO);
        bounds
    }

    /// The id of a collider.
    #[inline]
    pub fn id(&self, index: u32) -> ColliderId {
        self.colliders.key(index).into()
    }

    /// The index of a collider, if it is there.
    pub fn find(&self, id: ColliderId) -> Option<u32> {
        self.colliders.find(id.into())
    }

    /// All colliders, in rising order.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.colliders.indices()
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.colliders.count()
    }

    /// A collider as a query's shape number `probe` comes upon it.
    #[inline]
    pub fn candidate(&self, index: u32, probe: usize) -> Candidate {
        let Label { body, user_data, .. } = self.labels[index as usize];
        Candidate { body, collider: self.id(index), user_data, probe }
    }

    /// What a collider does.
    #[inline]
    pub fn behavior(&self, index: u32) -> &Behavior<S> {
        &self.labels[index as usize].behavior
    }

    /// The material of a part of a collider.
    pub fn material(&self, index: u32, part: PartId) -> Option<u32> {
        self.posed(index).0.material(part).or(self.behavior(index).material)
    }

    /// Whether a collider blocks what meets it where its outward normal is `normal`.
    #[inline]
    pub fn blocks(&self, index: u32, normal: S::Vector) -> bool {
        self.behavior(index).blocks(self.posed(index).1.rotation, normal)
    }

    /// Whether `filter` sees a collider, for a query's shape number `probe`.
    #[inline]
    pub fn seen(&self, index: u32, filter: &Filter<'_>, probe: usize) -> Option<Candidate> {
        let (candidate, proxy) = (self.candidate(index, probe), &self.proxies[index as usize]);
        let is_there = proxy.presence != Presence::Absent && (filter.sensors || !self.behavior(index).is_sensor);
        (is_there && filter.sees(candidate, proxy.layers.member_of)).then_some(candidate)
    }

    /// Visits what `filter` sees and may overlap `bounds`.
    pub fn for_each_near(&self, bounds: Aabb<S>, filter: &Filter<'_>, visit: &mut dyn FnMut(u32)) {
        for tree in self.trees() {
            tree.for_each_overlap(bounds, |index| self.seen(index, filter, 0).into_iter().for_each(|_| visit(index)));
        }
    }

    /// Visits the moving colliders whose boxes overlap `bounds`.
    pub fn for_each_moving(&self, bounds: Aabb<S>, visit: &mut dyn FnMut(u32)) {
        self.moving.for_each_overlap(bounds, visit);
    }

    /// Visits the box and the depth of each node of both trees.
    pub fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        for tree in self.trees() {
            tree.cells(visit);
        }
    }

    /// A collider's layers.
    #[inline]
    pub fn layers(&self, index: u32) -> Layers {
        self.proxies[index as usize].layers
    }

    /// Where pairs are looked for, [`Self::report_again`] must follow.
    pub fn set_layers(&mut self, index: u32, layers: Layers) {
        self.proxies[index as usize].layers = layers;
    }

    /// [`Self::teleport`] must follow.
    pub fn set_shape(&mut self, index: u32, shape: Shape<S>) {
        self.colliders[index].shape = shape;
    }

    /// Puts a collider at `pose`, however far that is.
    pub fn teleport(&mut self, index: u32, pose: Pose<S>) {
        self.colliders[index].pose = pose;
        let bounds = self.renew_box(index);
        self.tree(self.proxies[index as usize].presence).into_iter().for_each(|tree| tree.set_bounds(index, bounds));
        self.note_change(index);
    }

    /// The same where no pairs are looked for.
    pub(crate) fn place(&mut self, index: u32, pose: Pose<S>) {
        self.teleport(index, pose);
        self.settle();
    }

    /// The upkeep of [`Self::begin_search`], where that is never called.
    pub(super) fn settle(&mut self) {
        self.standing.optimize();
        self.changed.drain(..).for_each(|index| self.proxies[index as usize].changed = false);
    }

    pub(super) fn trees(&self) -> [&StaticTree<S>; 2] {
        [&self.standing, &self.moving]
    }

    /// A collider's shape and its pose in the world.
    #[inline(always)]
    pub fn posed(&self, index: u32) -> (&Shape<S>, Pose<S>) {
        let collider = &self.colliders[index];
        (&collider.shape, collider.pose)
    }

    /// Asks for what [`Self::posed`] reads, ahead of its use.
    #[inline(always)]
    pub fn fetch_posed(&self, index: u32) {
        self.colliders.fetch(index);
    }

    /// Asks for what [`Self::are_near`] reads, ahead of its use.
    #[inline(always)]
    pub fn fetch_box(&self, index: u32) {
        fetch_item(self.proxies.as_ptr(), index);
    }

    /// The colliders, to be moved by a fitter. [`Self::set_box`] must follow where that gives one.
    pub fn open(&mut self) -> (&mut [Option<Posed<S>>], Fitter<'_, S>) {
        (self.colliders.open().0, Fitter { proxies: &self.proxies, tolerances: &self.tolerances })
    }

    /// [`Fitter::advance`] for one collider.
    pub fn advance(&mut self, index: u32, pose: Pose<S>, shift: (S::Vector, S::Scalar)) {
        let fitter = Fitter { proxies: &self.proxies, tolerances: &self.tolerances };
        if let Some(bounds) = fitter.advance(index, &mut self.colliders[index], pose, shift) {
            self.set_box(index, bounds);
        }
    }

    /// [`Fitter::cover`] for one collider. Says whether its box has changed.
    pub fn cover(&mut self, index: u32, way: &Way<S>) -> bool {
        let fitter = Fitter { proxies: &self.proxies, tolerances: &self.tolerances };
        fitter.cover(index, &mut self.colliders[index], way).map(|bounds| self.set_box(index, bounds)).is_some()
    }

    /// Gives a moving collider another box.
    #[inline]
    pub fn set_box(&mut self, index: u32, bounds: Aabb<S>) {
        self.moving.set_bounds(index, bounds);
        self.proxies[index as usize].bounds = bounds;
        self.note_change(index);
    }

    /// Whether the boxes of a pair still overlap. If not, it may be forgotten: it is reported again when they do.
    #[inline(always)]
    pub fn are_near(&self, [a, b]: [u32; 2]) -> bool {
        self.proxies[a as usize].bounds.overlaps(self.proxies[b as usize].bounds)
    }

    /// Starts a search for new pairs, and gives the number of colliders to [search](Self::search) from.
    pub fn begin_search(&mut self) -> usize {
        self.standing.optimize();
        self.moving.optimize();
        // A slot that was emptied and filled again is listed twice.
        self.changed.sort_unstable();
        self.changed.dedup();
        self.changed.len()
    }

    /// Over all ranges, reports each pair that may touch and whose boxes have come to overlap since the last search,
    /// once, in the order in which the two are to be collided.
    pub fn search(&self, range: Range<usize>, mut report: impl FnMut([u32; 2])) {
        for &index in &self.changed[range] {
            let proxy = &self.proxies[index as usize];
            if !proxy.changed || proxy.layers.collides_with == 0 {
                continue;
            }
            let mut consider = |other_index: u32| {
                let other = &self.proxies[other_index as usize];
                let was_near = proxy.previous.zip(other.previous).is_some_and(|(a, b)| a.overlaps(b));
                let is_its_turn = other.changed & (other_index <= index);
                if !(was_near | is_its_turn) && proxy.layers.touches(other.layers) {
                    self.ordered([index, other_index]).into_iter().for_each(&mut report);
                }
            };
            self.moving.for_each_overlap(proxy.bounds, &mut consider);
            if proxy.presence == Presence::Moving {
                self.standing.for_each_overlap(proxy.bounds, &mut consider);
            }
        }
    }

    /// Ends that search.
    pub fn end_search(&mut self) {
        for index in self.changed.drain(..) {
            let proxy = &mut self.proxies[index as usize];
            (proxy.previous, proxy.changed) = (Some(proxy.bounds), false);
        }
    }

    /// By rank, and then by index. Two half-spaces are no pair.
    fn ordered(&self, mut pair: [u32; 2]) -> Option<[u32; 2]> {
        let order = |index: u32| (self.posed(index).0.rank(), index);
        if order(pair[0]) > order(pair[1]) {
            pair.reverse();
        }
        (!pair.iter().all(|&index| self.posed(index).0.is_half_space())).then_some(pair)
    }

    fn tree(&mut self, presence: Presence) -> Option<&mut DynamicTree<S>> {
        match presence {
            Presence::Absent => None,
            Presence::Standing => Some(&mut self.standing),
            Presence::Moving => Some(&mut self.moving),
        }
    }
}
