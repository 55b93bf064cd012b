//! Manifolds that are kept from step to step.
//!
//! A pair whose bodies have barely moved keeps its manifold, normal and arms, and only its gaps follow the bodies.
//! This is the contact recycling of Erin Catto's Box2D. Here the test runs in lanes, so a contact at rest never leaves
//! its bundle. It is also what keeps tall stacks standing: arms that followed every lean would feed it.

mod constraint;
mod news;
mod one_way;
mod patch;
mod rows;
mod surface;

use crate::WorldSpace;
use crate::bodies::{Bodies, NONE, SINK, chain};
use crate::graph::{Graph, each_bundle};
use crate::islands::Islands;
use crate::pairs::{PairState, Pairs};
use alloc::vec::Vec;
use carom_math::internal::{Table, Zeroable, of, set_bits};
use carom_math::{Linear, Scalar, Vector};
use carom_narrow::PartId;
use carom_narrow::internal::{Batch, Colliders, Collision, Slots};
use constraint::ContactKind;
use news::News;
use patch::{Contact, PointIds, Sides};
use surface::Surface;

pub(crate) use news::report;
pub(crate) use one_way::drops;
pub(crate) use rows::Rows;

/// Pairs are collided this many at a time: enough to fill lanes, and few enough to stay in the cache.
const BATCH: usize = 256;

/// A new manifold takes over an old one's lane and impulses if their normals are within this cosine.
const SAME_CONTACT: f64 = 0.9;

#[derive(Clone)]
pub(crate) struct Contacts<S: WorldSpace> {
    pub graph: Graph<S, ContactKind>,
    records: Slots<Record>,
    /// By the index of the contact.
    pub surfaces: Table<Surface<S>>,
    pub news: News,
    /// How many pairs the last step collided.
    pub collided: usize,
    /// The rest is scratch, kept for its allocations.
    due: Vec<u32>,
    batch: Batch<S>,
    unmatched: Vec<u32>,
}

/// What a contact has besides its lane.
#[derive(Clone, Copy)]
struct Record {
    pair: u32,
    /// The pair's next contact, or [`NONE`]. Only a pair with a surface or a compound has several.
    next: u32,
    ids: PointIds,
    /// The part of each shape.
    parts: [PartId; 2],
}

impl<S: WorldSpace> Default for Contacts<S> {
    fn default() -> Self {
        let (graph, surfaces, news, collided, due, batch, unmatched) = Default::default();
        Self { graph, records: Slots::reserving(SINK as usize + 1), surfaces, news, collided, due, batch, unmatched }
    }
}

/// Collides the pairs that have moved enough to need it, and begins, renews and ends their contacts.
#[inline(never)]
pub(crate) fn update<S: WorldSpace>(
    contacts: &mut Contacts<S>,
    pairs: &mut Pairs<S>,
    islands: &mut Islands,
    scene: &Colliders<S>,
    bodies: &mut Bodies<S>,
) {
    let (mut due, mut batch) = (core::mem::take(&mut contacts.due), core::mem::take(&mut contacts.batch));
    due.clear();
    contacts.collect_stale(pairs, bodies, &mut due);
    pairs.collect_due(bodies, &mut due);
    for chunk in due.chunks(BATCH) {
        batch.clear();
        chunk.iter().for_each(|&pair| batch.push(pairs.records[pair].colliders, pairs.records[pair].axis));
        batch.collide(scene);
        for (index, &pair) in chunk.iter().enumerate() {
            let touched = pairs.first_contact(pair).is_some();
            let collision = batch.collision(index);
            contacts.renew(pair, &collision, pairs, scene, bodies);
            match (touched, pairs.first_contact(pair).is_some()) {
                (false, true) => islands.link(pairs.links.bodies(pair), bodies),
                (true, false) => islands.unlink(pairs.links.bodies(pair), bodies),
                _ => {}
            }
        }
    }
    (contacts.collided, contacts.due, contacts.batch) = (due.len(), due, batch);
}

impl<S: WorldSpace> Contacts<S> {
    /// Calls `visit` with each contact of a pair.
    pub fn each_of(&mut self, pair: u32, pairs: &Pairs<S>, mut visit: impl FnMut(&mut Graph<S, ContactKind>, u32)) {
        let first = pairs.first_contact(pair).unwrap_or(NONE);
        chain(first, |contact| self.records[contact].next).for_each(|contact| visit(&mut self.graph, contact));
    }

    /// Removes a pair with its contacts.
    pub fn remove_pair(&mut self, pair: u32, pairs: &mut Pairs<S>) {
        self.list_unmatched(pair, pairs);
        self.remove_unmatched();
        pairs.remove(pair);
    }

    pub fn forget_impulses(&mut self, pair: u32, pairs: &Pairs<S>) {
        for contact in chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next) {
            self.graph.set(contact, self.graph.get(contact).unloaded());
            self.surfaces.set(contact, Surface { rolling: Zeroable::zeroed(), ..self.surfaces.get(contact) });
        }
    }

    /// Has a pair collided at the next chance. Its impulses are kept.
    pub fn expire(&mut self, pair: u32, pairs: &mut Pairs<S>) {
        match pairs.first_contact(pair) {
            Some(_) => self.each_of(pair, pairs, |graph, contact| graph.set(contact, graph.get(contact).expired())),
            None => pairs.watch_closely(pair),
        }
    }

    /// The contacts of a pair.
    fn of(&self, pair: u32, pairs: &Pairs<S>) -> impl Iterator<Item = u32> {
        chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next)
    }

    #[inline(never)]
    fn collect_stale(&mut self, pairs: &Pairs<S>, bodies: &Bodies<S>, due: &mut Vec<u32>) {
        each_bundle!(self.graph, |bundle, owners| {
            for lane in set_bits(bundle.kept.is_stale(bundle.ends.gather(&bodies.rows.poses))) {
                // The contacts of one pair go stale together.
                let pair = self.records[owners[lane]].pair;
                if pairs.first_contact(pair) == Some(owners[lane]) {
                    due.push(pair);
                }
            }
        });
    }

    /// Replaces the contacts of a pair with what was just found.
    #[inline]
    fn renew(
        &mut self,
        pair: u32,
        collision: &Collision<'_, S>,
        pairs: &mut Pairs<S>,
        scene: &Colliders<S>,
        bodies: &Bodies<S>,
    ) {
        self.list_unmatched(pair, pairs);
        let record = &mut pairs.records[pair];
        let (colliders, mut first) = (record.colliders, NONE);
        record.axis = collision.axis;
        let gate = one_way::Gate::new(record, collision, scene, bodies);
        if !collision.manifolds.is_empty() {
            let sides = Sides::new(colliders, scene, bodies);
            for manifold in collision.manifolds.iter().filter(|found| gate.as_ref().is_none_or(|it| it.blocks(found))) {
                let (mut contact, ids) = Contact::new(manifold, &sides);
                let mut surface = Surface::new(manifold, &contact, &sides, colliders, scene);
                let record = Record { pair, next: first, ids, parts: [manifold.part_a, manifold.part_b] };
                if let Some(old) = self.take_match(record.parts, manifold.normal) {
                    contact.inherit(&ids, &self.graph.get(old), &self.records[old].ids);
                    surface.inherit(|| self.surfaces.get(old));
                    self.graph.set(old, contact);
                    (self.records[old], first) = (record, old);
                } else {
                    first = self.records.insert(record);
                    self.graph.insert(first, sides.bodies, bodies, contact);
                    self.surfaces.grow(first as usize + 1);
                }
                self.surfaces.set(first, surface);
            }
        }
        match (first, collision.manifolds) {
            (NONE, []) => pairs.watch(pair, collision.direction, scene.tolerances().slack(collision.gap)),
            // It is on its way through a one-way collider.
            (NONE, _) => pairs.watch(pair, Vector::ZERO, scene.tolerances().tie()),
            _ => pairs.set_state(pair, PairState::Touching(first)),
        }
        if !self.unmatched.is_empty() {
            self.news.thinned.push(pair);
        }
        self.remove_unmatched();
    }

    #[inline(always)]
    fn list_unmatched(&mut self, pair: u32, pairs: &Pairs<S>) {
        self.unmatched.extend(chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next));
    }

    /// The unmatched contact of the same parts whose normal is nearest to `normal`, if that is near enough.
    #[inline(always)]
    fn take_match(&mut self, parts: [PartId; 2], normal: S::Vector) -> Option<u32> {
        let (mut best, mut best_cosine): (_, S::Scalar) = (None, of(SAME_CONTACT));
        let is_same = |old: u32| self.records[old].parts.map(|id| id.part) == parts.map(|id| id.part);
        for (place, &contact) in self.unmatched.iter().enumerate().filter(|(_, old)| is_same(**old)) {
            let cosine = self.graph.get(contact).normal.dot(normal);
            if cosine.greater(best_cosine) {
                (best, best_cosine) = (Some(place), cosine);
            }
        }
        best.map(|place| self.unmatched.swap_remove(place))
    }

    #[inline(always)]
    fn remove_unmatched(&mut self) {
        while let Some(contact) = self.unmatched.pop() {
            self.graph.remove(contact);
            self.records.remove(contact);
        }
    }
}
