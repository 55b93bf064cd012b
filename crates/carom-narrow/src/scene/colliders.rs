//! Posed shapes in two trees: one for what stands and one for what moves.
//!
//! The trees hold enlarged boxes, so a collider that jiggles in place costs them nothing. Only one that leaves its
//! box looks for new neighbors, and a neighbor is new just if their previous boxes did not overlap: no set of known
//! pairs is needed.

use super::{Behavior, BodyId, Candidate, ColliderId, Filter, Layers, Slots};
use crate::shape::padded;
use crate::tolerances::Tolerances;
use crate::{PartId, QuerySpace, Shape};
use alloc::vec::Vec;
use carom_broad::internal::{DynamicTree, StaticTree};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A moving collider's box is stretched to hold it for this many steps at its present velocity.
const STEPS_AHEAD: f64 = 3.0;

/// Colliders, each under an index that it keeps until it is removed.
#[derive(Clone)]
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

#[derive(Clone)]
struct Posed<S: QuerySpace> {
    shape: Shape<S>,
    pose: Pose<S>,
    /// How far the shape can move before its box needs another look.
    room: S::Scalar,
}

#[derive(Clone, Copy)]
struct Proxy<S: QuerySpace> {
    /// The box in the tree.
    bounds: Aabb<S>,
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
        self.proxies.resize(self.proxies.len().max(index as usize + 1), proxy);
        self.proxies[index as usize] = proxy;
        self.set_presence(index, presence);
        index
    }

    /// Says whose a collider is, and what it does. For a new one it must come before any query.
    pub fn label(&mut self, index: u32, body: BodyId, user_data: u64, behavior: Behavior<S>) {
        let label = Label { body, user_data, behavior };
        self.labels.resize(self.labels.len().max(index as usize + 1), label);
        self.labels[index as usize] = label;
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
        let (needed, moves) = (self.needed_box(shape, pose), self.proxies[index as usize].presence == Presence::Moving);
        let bounds = if moves { self.enlarge(needed, Vector::ZERO) } else { needed };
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

    /// The upkeep of [`Self::find_new_pairs`], where that is never called.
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

    /// Moves a collider to `pose`. On the way it has traveled by `travel`, and turning has moved its surface by at
    /// most `swing` more. With a `trail`, its box holds all of that way, so that it is paired with what it passed.
    #[inline(always)]
    pub fn advance(&mut self, index: u32, pose: Pose<S>, (travel, swing): (S::Vector, S::Scalar), trail: bool) {
        let collider = &mut self.colliders[index];
        let from = core::mem::replace(&mut collider.pose, pose);
        collider.room -= travel.abs().max_element() + swing;
        if collider.room < S::Scalar::ZERO {
            self.refit(index, travel, trail.then_some(from));
        }
    }

    #[inline(never)]
    fn refit(&mut self, index: u32, travel: S::Vector, from: Option<Pose<S>>) {
        let (shape, pose) = self.posed(index);
        let (needed, mut bounds) = (self.needed_box(shape, pose), self.proxies[index as usize].bounds);
        let fresh = self.enlarge(needed, travel);
        let fresh = from.map_or(fresh, |from| fresh.union(S::box_at(shape, from)));
        // A box that was stretched for a flight is renewed when that has ended, or it would keep needless pairs.
        if !bounds.contains(needed) || bounds.half_extents().length() > fresh.half_extents().length() * of(1.5) {
            bounds = fresh;
            self.moving.set_bounds(index, bounds);
            self.proxies[index as usize].bounds = bounds;
            self.note_change(index);
        }
        self.colliders[index].room = (needed.min() - bounds.min()).min(bounds.max() - needed.max()).min_element();
    }

    /// Whether the boxes of a pair still overlap. If not, it may be forgotten: it is reported again when they do.
    #[inline(always)]
    pub fn are_near(&self, [a, b]: [u32; 2]) -> bool {
        self.proxies[a as usize].bounds.overlaps(self.proxies[b as usize].bounds)
    }

    /// Reports each pair that may touch and whose boxes have come to overlap since the last call, once, in the order
    /// in which the two are to be collided.
    pub fn find_new_pairs(&mut self, mut report: impl FnMut(&Self, [u32; 2])) {
        self.standing.optimize();
        self.moving.optimize();
        // A slot that was emptied and filled again is listed twice.
        self.changed.sort_unstable();
        self.changed.dedup();
        for &index in &self.changed {
            let proxy = &self.proxies[index as usize];
            if !proxy.changed || proxy.layers.collides_with == 0 {
                continue;
            }
            let mut consider = |other_index: u32| {
                let other = &self.proxies[other_index as usize];
                let was_near = proxy.previous.zip(other.previous).is_some_and(|(a, b)| a.overlaps(b));
                let is_its_turn = other.changed & (other_index <= index);
                if !(was_near | is_its_turn) && proxy.layers.touches(other.layers) {
                    self.ordered([index, other_index]).into_iter().for_each(|pair| report(self, pair));
                }
            };
            self.moving.for_each_overlap(proxy.bounds, &mut consider);
            if proxy.presence == Presence::Moving {
                self.standing.for_each_overlap(proxy.bounds, &mut consider);
            }
        }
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

    /// The shape's box with half the speculative margin, so that the boxes of two shapes within it overlap.
    fn needed_box(&self, shape: &Shape<S>, pose: Pose<S>) -> Aabb<S> {
        padded(S::box_at(shape, pose), self.tolerances.margin * of(0.5))
    }

    fn enlarge(&self, needed: Aabb<S>, travel: S::Vector) -> Aabb<S> {
        let size = needed.half_extents().max_element();
        let margin = S::Vector::filled(self.tolerances.box_margin.at_most(size * of(0.15)));
        // A bullet's box would otherwise pair it with everything along its path.
        let most = S::Vector::filled(size * of(2.0));
        let ahead = (travel * of(STEPS_AHEAD)).min(most).max(-most);
        aabb(needed.min() - margin + ahead.min(Vector::ZERO), needed.max() + margin + ahead.max(Vector::ZERO))
    }
}
