//! Manifolds that are kept from step to step.
//!
//! A pair whose bodies have barely moved keeps its manifold, normal and arms, and only its gaps follow the bodies.
//! This is the contact recycling of Erin Catto's Box2D. Here the test runs in lanes, so a contact at rest never leaves
//! its bundle. It is also what keeps tall stacks standing: arms that followed every lean would feed it.

mod constraint;
mod patch;
mod rows;

use crate::WorldSpace;
use crate::bodies::{Bodies, NONE, chain};
use crate::graph::{Graph, each_color};
use crate::islands::Islands;
use crate::pairs::{PairState, Pairs};
use alloc::vec::Vec;
use carom_math::internal::{of, set_bits};
use carom_math::{Linear, Scalar};
use carom_narrow::internal::{Batch, Colliders, Collision, Slots};
use constraint::ContactKind;
use patch::{Contact, PointIds, Sides};

pub(crate) use rows::Rows;

/// Pairs are collided this many at a time: enough to fill lanes, and few enough to stay in the cache.
const BATCH: usize = 256;

/// A new manifold takes over an old one's lane and impulses if their normals are within this cosine.
const SAME_CONTACT: f64 = 0.9;

#[derive(Clone)]
pub(crate) struct Contacts<S: WorldSpace> {
    pub graph: Graph<S, ContactKind>,
    records: Slots<Record>,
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
    parts: [u32; 2],
}

impl<S: WorldSpace> Default for Contacts<S> {
    fn default() -> Self {
        let (graph, records, due, batch, unmatched) = Default::default();
        Self { graph, records, due, batch, unmatched }
    }
}

/// Collides the pairs that have moved enough to need it, and begins, renews and ends their contacts.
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
            match (touched, !collision.manifolds.is_empty()) {
                (false, true) => islands.link(pairs.links.bodies(pair), bodies),
                (true, false) => islands.unlink(pairs.links.bodies(pair), bodies),
                _ => {}
            }
        }
    }
    (contacts.due, contacts.batch) = (due, batch);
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
        self.each_of(pair, pairs, |graph, contact| graph.set(contact, graph.get(contact).unloaded()));
    }

    fn collect_stale(&mut self, pairs: &Pairs<S>, bodies: &Bodies<S>, due: &mut Vec<u32>) {
        each_color!(self.graph, |color| {
            let mut owners = color.owners.as_slice();
            for bundle in &color.bundles {
                for lane in set_bits(bundle.kept.is_stale(bundle.ends.gather(&bodies.rows.poses))) {
                    // The contacts of one pair go stale together.
                    let pair = self.records[owners[lane]].pair;
                    if pairs.first_contact(pair) == Some(owners[lane]) {
                        due.push(pair);
                    }
                }
                owners = owners.get(bundle.width()..).unwrap_or_default();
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
        pairs.records[pair].axis = collision.axis;
        if collision.manifolds.is_empty() {
            pairs.watch(pair, collision.direction, scene.tolerances().slack(collision.gap));
        } else {
            let sides = Sides::new(pairs.records[pair].colliders, scene, bodies);
            let mut first = NONE;
            for manifold in collision.manifolds {
                let (mut contact, ids) = Contact::new(manifold, &sides);
                let record = Record { pair, next: first, ids, parts: [manifold.part_a.part, manifold.part_b.part] };
                if let Some(old) = self.take_match(record.parts, manifold.normal) {
                    contact.inherit(&ids, &self.graph.get(old), &self.records[old].ids);
                    self.graph.set(old, contact);
                    (self.records[old], first) = (record, old);
                } else {
                    first = self.records.insert(record);
                    self.graph.insert(first, sides.bodies, bodies, contact);
                }
            }
            pairs.set_state(pair, PairState::Touching(first));
        }
        self.remove_unmatched();
    }

    #[inline(always)]
    fn list_unmatched(&mut self, pair: u32, pairs: &Pairs<S>) {
        self.unmatched.extend(chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next));
    }

    /// The unmatched contact of the same parts whose normal is nearest to `normal`, if that is near enough.
    #[inline(always)]
    fn take_match(&mut self, parts: [u32; 2], normal: S::Vector) -> Option<u32> {
        let (mut best, mut best_cosine): (_, S::Scalar) = (None, of(SAME_CONTACT));
        for (place, &contact) in self.unmatched.iter().enumerate().filter(|(_, old)| self.records[**old].parts == parts)
        {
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
