//! Posed shapes in two trees: one for what stands and one for what moves.
//!
//! The trees hold enlarged boxes, so a collider that jiggles in place costs them nothing. Only one that leaves its
//! box looks for new neighbors, and a neighbor is new just if their previous boxes did not overlap: no set of known
//! pairs is needed.

use super::{BodyId, Candidate, ColliderId, Layers, Slots};
use crate::flight::{Flight, Landing};
use crate::shape::padded;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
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
    /// Also by that index: the body and the user data.
    labels: Vec<(BodyId, u64)>,
    standing: DynamicTree<S>,
    moving: DynamicTree<S>,
    /// The colliders whose box has changed since pairs were last looked for.
    changed: Vec<u32>,
    tolerances: Tolerances<S::Scalar>,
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
    moves: bool,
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

    /// Adds a collider. Two that do not move are never a pair.
    pub fn insert(&mut self, shape: Shape<S>, pose: Pose<S>, layers: Layers, moves: bool) -> u32 {
        let needed = self.needed_box(&shape, pose);
        let bounds = if moves { self.enlarge(needed, Vector::ZERO) } else { needed };
        let index = self.colliders.insert(Posed { shape, pose, room: Scalar::ZERO });
        let proxy = Proxy { bounds, previous: None, layers, moves, changed: true };
        self.proxies.resize(self.proxies.len().max(index as usize + 1), proxy);
        self.proxies[index as usize] = proxy;
        self.changed.push(index);
        self.tree(moves).insert(index, bounds);
        index
    }

    /// Says whose a new collider is. It must come before any query.
    pub fn label(&mut self, index: u32, body: BodyId, user_data: u64) {
        self.labels.resize(self.labels.len().max(index as usize + 1), (body, user_data));
        self.labels[index as usize] = (body, user_data);
    }

    /// Removes a collider.
    pub fn remove(&mut self, index: u32) {
        self.colliders.remove(index);
        self.proxies[index as usize].changed = false;
        self.tree(self.proxies[index as usize].moves).remove(index);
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

    pub(super) fn indices(&self) -> impl Iterator<Item = u32> {
        self.colliders.indices()
    }

    /// A collider as a query's shape number `probe` comes upon it.
    #[inline]
    pub fn candidate(&self, index: u32, probe: usize) -> Candidate {
        let (body, user_data) = self.labels[index as usize];
        Candidate { body, collider: self.id(index), user_data, probe }
    }

    #[inline]
    pub(super) fn layers(&self, index: u32) -> Layers {
        self.proxies[index as usize].layers
    }

    pub(super) fn set_layers(&mut self, index: u32, layers: Layers) {
        self.proxies[index as usize].layers = layers;
    }

    /// [`Self::place`] must follow.
    pub(super) fn set_shape(&mut self, index: u32, shape: Shape<S>) {
        self.colliders[index].shape = shape;
    }

    /// Moves a collider that stands, where no pairs are looked for.
    pub(crate) fn place(&mut self, index: u32, pose: Pose<S>) {
        self.colliders[index].pose = pose;
        self.standing.set_bounds(index, self.needed_box(&self.colliders[index].shape, pose));
        self.settle();
    }

    /// The upkeep of [`Self::find_new_pairs`], where that is never called.
    pub(super) fn settle(&mut self) {
        self.standing.optimize();
        self.changed.clear();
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
    /// most `swing` more.
    #[inline]
    pub fn advance(&mut self, index: u32, pose: Pose<S>, travel: S::Vector, swing: S::Scalar) {
        let collider = &mut self.colliders[index];
        collider.pose = pose;
        collider.room -= travel.abs().max_element() + swing;
        if collider.room < S::Scalar::ZERO {
            self.refit(index, travel);
        }
    }

    fn refit(&mut self, index: u32, travel: S::Vector) {
        let (shape, pose) = self.posed(index);
        let needed = self.needed_box(shape, pose);
        let Proxy { mut bounds, moves, .. } = self.proxies[index as usize];
        let fresh = self.enlarge(needed, travel);
        // A box that was stretched for a flight is renewed when that has ended, or it would keep needless pairs.
        if !bounds.contains(needed) || bounds.half_extents().length() > fresh.half_extents().length() * of(1.5) {
            bounds = fresh;
            self.tree(moves).set_bounds(index, bounds);
            let proxy = &mut self.proxies[index as usize];
            proxy.bounds = bounds;
            if !core::mem::replace(&mut proxy.changed, true) {
                self.changed.push(index);
            }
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
    pub fn find_new_pairs(&mut self, mut report: impl FnMut([u32; 2])) {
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
                    self.ordered([index, other_index]).map(&mut report);
                }
            };
            self.moving.for_each_overlap(proxy.bounds, &mut consider);
            if proxy.moves {
                self.standing.for_each_overlap(proxy.bounds, &mut consider);
            }
        }
        for index in self.changed.drain(..) {
            let proxy = &mut self.proxies[index as usize];
            (proxy.previous, proxy.changed) = (Some(proxy.bounds), false);
        }
    }

    /// The first hit, before `limit`, of a collider in `flight` with one that stands and that `accept` agrees to.
    pub fn sweep(
        &self,
        index: u32,
        flight: &Flight<S>,
        limit: S::Scalar,
        accept: impl Fn(u32) -> bool,
    ) -> Option<Landing<S>> {
        let (shape, layers) = (self.posed(index).0, self.proxies[index as usize].layers);
        let mut first: Option<Landing<S>> = None;
        self.standing.for_each_overlap(flight.bounds(shape), |other| {
            if layers.touches(self.proxies[other as usize].layers) && accept(other) {
                let limit = first.map_or(limit, |first| first.fraction);
                first = S::land(flight, shape, self.posed(other), limit, &self.tolerances).or(first);
            }
        });
        first
    }

    /// By rank, and then by index. Two half-spaces are no pair.
    fn ordered(&self, mut pair: [u32; 2]) -> Option<[u32; 2]> {
        let order = |index: u32| (self.posed(index).0.rank(), index);
        if order(pair[0]) > order(pair[1]) {
            pair.reverse();
        }
        (!pair.iter().all(|&index| self.posed(index).0.is_half_space())).then_some(pair)
    }

    fn tree(&mut self, moves: bool) -> &mut DynamicTree<S> {
        if moves { &mut self.moving } else { &mut self.standing }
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
