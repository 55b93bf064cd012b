//! Collides pairs, and renews in place the contacts that go on. Threads do that side by side. What changes the graph
//! is only noted.

use super::near_miss::is_near_miss;
use super::one_way::Gate;
use super::seams::Suspect;
use super::{Contacts, Record};
use crate::WorldSpace;
use crate::bodies::{Bodies, NOBODY, NONE, chain};
use crate::constraints::contact::{Contact, ContactKind, Sides, Surface};
use crate::crew::{Crew, Outputs, Shared, SharedTable};
use crate::graph::SharedGraph;
use crate::pairs::{Pair, Pairs};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Vector};
use carom_narrow::internal::{Batch, Colliders, Collision};
use carom_narrow::{Manifold, PartId};

/// Pairs are collided this many at a time: enough to fill lanes, and few enough to stay in the cache.
const BATCH: usize = 128;

/// So many pairs are worth a share of their own.
const GRAIN: usize = 24;

/// A new manifold takes over an old one's lane and impulses if their normals are within this cosine.
const SAME_CONTACT: f64 = 0.9;

/// Where one share works, and what it leaves to be done.
pub(super) struct Bench<S: WorldSpace> {
    pub changes: Vec<Change<S>>,
    pub begun: Vec<(Record, Contact<S>, Surface<S>)>,
    pub ended: Vec<u32>,
    /// What has a new manifold with what may be one of several flush shapes.
    pub on_tiles: Vec<Suspect>,
    batch: Batch<S>,
}

/// A pair that is apart, or whose contacts are no longer the same.
pub(super) struct Change<S: WorldSpace> {
    pub pair: u32,
    /// The first of the contacts that go on, or [`NONE`].
    pub first: u32,
    /// How many of the bench's begun and ended contacts are this pair's.
    pub begins: usize,
    pub ends: usize,
    /// Its watch, if it has no contact left.
    pub direction: S::Vector,
    pub slack: S::Scalar,
}

impl<S: WorldSpace> Default for Bench<S> {
    fn default() -> Self {
        let (changes, begun, ended, on_tiles, batch) = Default::default();
        Self { changes, begun, ended, on_tiles, batch }
    }
}

struct Renewal<'a, S: WorldSpace> {
    graph: SharedGraph<'a, S, ContactKind>,
    records: Shared<'a, Option<Record>>,
    surfaces: SharedTable<'a, Surface<S>>,
    scene: &'a Colliders<S>,
    bodies: &'a Bodies<S>,
    dt: S::Scalar,
}

#[inline(never)]
pub(super) fn renew<S: WorldSpace>(
    due: &[u32],
    benches: &mut Outputs<Bench<S>>,
    (contacts, pairs): (&mut Contacts<S>, &mut Pairs<S>),
    (scene, bodies): (&Colliders<S>, &Bodies<S>),
    dt: S::Scalar,
    crew: &Crew,
) {
    let (graph, records) = (contacts.graph.shared(crew), Shared::new(contacts.records.open().0, crew));
    let renewal =
        Renewal { graph, records, surfaces: SharedTable::new(&mut contacts.surfaces, crew), scene, bodies, dt };
    let pairs = Shared::new(pairs.records.open().0, crew);
    crew.split(due.len(), GRAIN, benches, |range, bench| {
        let (mut batch, mut fetched) = (core::mem::take(&mut bench.batch), (0, NONE));
        for chunk in due[range].chunks(BATCH) {
            // Each round asks for what the next one reads, so that the waits for many pairs overlap.
            chunk.iter().for_each(|&pair| pairs.fetch(pair));
            chunk.iter().for_each(|&pair| pairs.with_slot(pair, |record| renewal.fetch_colliders(record)));
            batch.clear();
            for &pair in chunk {
                pairs.with_slot(pair, |record| {
                    renewal.fetch_bodies(record);
                    batch.push(
                        record.colliders,
                        record.axis,
                        bodies.tolerances_of(record.colliders, scene),
                        renewal.way_back(record),
                    );
                });
            }
            batch.collide(scene);
            for (index, &pair) in chunk.iter().enumerate() {
                let later = chunk.get(index + 2).and_then(|&later| pairs.with_slot(later, |it| it.first_contact()));
                renewal.graph.fetch(later.unwrap_or(NONE), &mut fetched);
                pairs.with_slot(pair, |record| renewal.pair(pair, record, &batch.collision(index), bench));
            }
        }
        bench.batch = batch;
    });
}

impl<S: WorldSpace> Renewal<'_, S> {
    #[inline(always)]
    fn fetch_colliders(&self, pair: &Pair) {
        for index in pair.colliders {
            self.scene.fetch_posed(index);
            self.bodies.fetch_collider(index);
        }
        self.fetch_contact(pair.first_contact().unwrap_or(NOBODY));
    }

    #[inline(always)]
    fn fetch_bodies(&self, pair: &Pair) {
        for body in self.bodies.owners_of(pair.colliders) {
            self.bodies.records.fetch(body);
            self.bodies.rows.poses.fetch(body);
            self.bodies.rows.velocities.fetch(body);
        }
        let second = pair.first_contact().map(|first| self.record(first).next).filter(|&next| next != NONE);
        second.into_iter().for_each(|contact| self.fetch_contact(contact));
    }

    #[inline(always)]
    fn fetch_contact(&self, contact: u32) {
        self.records.fetch(contact);
        self.graph.fetch_place(contact);
    }

    /// The move of the second body that would undo the deepest overlap of a pair with a surface.
    ///
    /// A surface pushes a shape to the side that its middle is on, and a thin one may have been pressed in past that.
    #[inline(always)]
    fn way_back(&self, pair: &Pair) -> S::Vector {
        let has_surface = |index: u32| self.bodies.colliders[index as usize].size.has_surface();
        let Some(first) = pair.first_contact().filter(|_| pair.colliders.into_iter().any(has_surface)) else {
            return Vector::ZERO;
        };
        let poses = self.bodies.owners_of(pair.colliders).map(|body| self.bodies.rows.poses.get(body));
        let contacts = chain(first, |contact| self.record(contact).next).map(|contact| self.graph.get(contact));
        let ways = contacts.filter(|contact| !contact.is_expired()).map(|it| (it.normal, it.depth_at(poses)));
        let none = (S::Vector::ZERO, S::Scalar::ZERO);
        let (normal, depth) = ways.fold(none, |deepest, way| if way.1 > deepest.1 { way } else { deepest });
        normal * depth
    }

    #[inline(always)]
    fn pair(&self, pair: u32, record: &mut Pair, collision: &Collision<'_, S>, bench: &mut Bench<S>) {
        let (&Self { scene, bodies, dt, .. }, begun, ended) = (self, bench.begun.len(), bench.ended.len());
        let (colliders, old_first, mut first) = (record.colliders, record.first_contact().unwrap_or(NONE), NONE);
        // All count as ended until a manifold takes them over.
        bench.ended.extend(chain(old_first, |contact| self.record(contact).next));
        record.axis = collision.axis;
        let gate = Gate::new(record, collision, scene, bodies);
        if !collision.manifolds.is_empty() {
            let sides = Sides::new(colliders, scene, bodies);
            bench.on_tiles.extend(Suspect::of(pair, colliders, collision.manifolds, bodies));
            let blocks = |found: &&Manifold<S>| {
                gate.as_ref().is_none_or(|gate| gate.blocks(found))
                    && !is_near_miss(found, colliders, (scene, bodies), (&sides.tolerances, dt))
            };
            for manifold in collision.manifolds.iter().filter(blocks) {
                let (mut contact, ids) = Contact::new(manifold, &sides);
                let surface = Surface::new(manifold, &contact, &sides, colliders, scene);
                let new = Record { pair, next: first, ids, parts: [manifold.part_a, manifold.part_b] };
                let Some(place) = self.best_match(&bench.ended[ended..], new.parts, manifold.normal) else {
                    bench.begun.push((new, contact, surface));
                    continue;
                };
                first = bench.ended.swap_remove(ended + place);
                let old = self.records.with_slot(first, |old| core::mem::replace(old, new));
                contact.inherit(&ids, &self.graph.get(first), &old.ids);
                self.graph.set(first, contact);
                if self.surfaces.has(first) {
                    self.surfaces.with(first, |old| *old = surface.after(old));
                }
            }
        }
        let (begins, ends) = (bench.begun.len() - begun, bench.ended.len() - ended);
        if begins + ends > 0 || first != old_first || first == NONE {
            let (direction, slack) = match collision.manifolds {
                [] => (collision.direction, collision.tolerances.slack(collision.gap)),
                // It is on its way through a one-way collider, or past a corner.
                _ => (Vector::ZERO, collision.tolerances.tie()),
            };
            bench.changes.push(Change { pair, first, begins, ends, direction, slack });
        }
    }

    #[inline(always)]
    fn record(&self, contact: u32) -> Record {
        self.records.with_slot(contact, |record| *record)
    }

    /// Which of these contacts has the same parts and the normal that is nearest to `normal`, if that is near enough.
    #[inline(always)]
    fn best_match(&self, contacts: &[u32], parts: [PartId; 2], normal: S::Vector) -> Option<usize> {
        let (mut best, mut best_cosine): (_, S::Scalar) = (None, of(SAME_CONTACT));
        let is_same = |old: u32| self.record(old).parts.map(|id| id.part) == parts.map(|id| id.part);
        for (place, &contact) in contacts.iter().enumerate().filter(|(_, old)| is_same(**old)) {
            let cosine = self.graph.get(contact).normal.dot(normal);
            if cosine.greater(best_cosine) {
                (best, best_cosine) = (Some(place), cosine);
            }
        }
        best
    }
}
