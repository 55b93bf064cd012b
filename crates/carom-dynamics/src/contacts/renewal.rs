//! Collides pairs, and renews in place the contacts that go on. Threads do that side by side. What changes the graph
//! is only noted.

use super::approach::{Approach, Moment, Placement};
use super::encounters::{Encounter, Encounters};
use super::foresight::{Findings, Forecast, Foresight, SAME_PLANE};
use super::one_way::Gate;
use super::seams::Suspect;
use super::walls::Wall;
use super::way_back::way_back;
use super::{Contacts, Record};
use crate::WorldSpace;
use crate::bodies::{Bodies, NOBODY, NONE, chain};
use crate::constraints::contact::{Contact, ContactKind, Sides, Surface};
use crate::crew::{Crew, Outputs, Shared, SharedTable};
use crate::graph::SharedGraph;
use crate::pairs::{Pair, Pairs};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
use carom_narrow::Manifold;
use carom_narrow::internal::{Batch, Colliders, Collision, roundings, turned};

/// Pairs are collided this many at a time: enough to fill lanes, and few enough to stay in the cache.
const BATCH: usize = 128;

/// So many pairs are worth a share of their own.
const GRAIN: usize = 24;

/// A new manifold takes over an old one's lane and impulses if their normals are within this cosine.
const SAME_CONTACT: f64 = 0.9;

/// One that has a point in common with it counts as this much nearer.
const SAME_POINT: f64 = 1e-4;

/// Where one share works, and what it leaves to be done.
pub(super) struct Bench<S: WorldSpace> {
    pub changes: Vec<Change<S>>,
    pub begun: Vec<(Record, Contact<S>, Surface<S>)>,
    pub ended: Vec<u32>,
    /// What has a new manifold with what may be one of several flush shapes.
    pub on_tiles: Vec<Suspect>,
    /// The pairs that may be collided again in this step.
    pub forecasts: Vec<Encounter<S>>,
    pub findings: Findings<S>,
    batch: Batch<S>,
    sightings: Vec<Sighting<S>>,
}

/// What a pair is collided with.
struct Sighting<S: WorldSpace> {
    approach: Approach<S>,
    /// Where, if that is not where it is.
    ahead: Option<Placement<S>>,
    margin: S::Scalar,
    way_back: S::Vector,
}

/// The contacts of a pair while it is renewed.
struct Chain<T> {
    pair: u32,
    /// The first of those that go on, and where those that may end begin on the bench.
    first: u32,
    ended: usize,
    /// The time after which they have to be renewed again.
    within: T,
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
        let (changes, begun, ended, on_tiles, forecasts, findings, batch, sightings) = Default::default();
        Self { changes, begun, ended, on_tiles, forecasts, findings, batch, sightings }
    }
}

struct Renewal<'a, S: WorldSpace> {
    graph: SharedGraph<'a, S, ContactKind>,
    records: Shared<'a, Option<Record>>,
    surfaces: SharedTable<'a, Surface<S>>,
    encounters: &'a Encounters<S>,
    scene: &'a Colliders<S>,
    bodies: &'a Bodies<S>,
    moment: &'a Moment<S>,
}

#[inline(never)]
pub(super) fn renew<S: WorldSpace>(
    due: &[u32],
    benches: &mut Outputs<Bench<S>>,
    (contacts, pairs): (&mut Contacts<S>, &mut Pairs<S>),
    (scene, bodies): (&Colliders<S>, &Bodies<S>),
    moment: &Moment<S>,
    crew: &Crew,
) {
    let (graph, records) = (contacts.graph.shared(crew), Shared::new(contacts.records.open().0, crew));
    let renewal = Renewal {
        graph,
        records,
        surfaces: SharedTable::new(&mut contacts.surfaces, crew),
        encounters: &contacts.encounters,
        scene,
        bodies,
        moment,
    };
    let pairs = Shared::new(pairs.records.open().0, crew);
    crew.split(due.len(), GRAIN, benches, |range, bench| {
        let (mut batch, mut sightings) = (core::mem::take(&mut bench.batch), core::mem::take(&mut bench.sightings));
        let mut fetched = (0, NONE);
        for chunk in due[range].chunks(BATCH) {
            // Each round asks for what the next one reads, so that the waits for many pairs overlap.
            chunk.iter().for_each(|&pair| pairs.fetch(pair));
            chunk.iter().for_each(|&pair| pairs.with_slot(pair, |record| renewal.fetch_colliders(record)));
            chunk.iter().for_each(|&pair| pairs.with_slot(pair, |record| renewal.fetch_bodies(record)));
            batch.clear();
            sightings.clear();
            for &pair in chunk {
                pairs.with_slot(pair, |record| {
                    let approach = Approach::new(record.colliders, moment, scene, bodies);
                    let tolerances = bodies.tolerances_of(record.colliders, scene);
                    let margin = approach.margin(tolerances.margin, moment, bodies);
                    let way_back = match moment.tier.is_some() && moment.now == Scalar::ZERO {
                        true => renewal.first_way_back(pair, record),
                        false => renewal.way_back(record, approach.placement.centers),
                    };
                    let ahead = approach.halfway(margin, moment, bodies);
                    let posed = (record.colliders, ahead.as_ref().unwrap_or(&approach.placement).colliders);
                    batch.push(posed, record.axis, approach.widened(tolerances, margin, moment, bodies), way_back);
                    sightings.push(Sighting { approach, ahead, margin, way_back });
                });
            }
            batch.collide(scene);
            for (index, &pair) in chunk.iter().enumerate() {
                let later = chunk.get(index + 2).and_then(|&later| pairs.with_slot(later, |it| it.first_contact()));
                renewal.graph.fetch(later.unwrap_or(NONE), &mut fetched);
                pairs.with_slot(pair, |record| {
                    renewal.pair(pair, record, (&sightings[index], &batch.collision(index)), bench)
                });
            }
        }
        (bench.batch, bench.sightings) = (batch, sightings);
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

    /// That of a pair with a surface.
    #[inline(always)]
    fn way_back(&self, pair: &Pair, poses: [Pose<S>; 2]) -> S::Vector {
        let has_surface = |index: u32| self.bodies.colliders[index as usize].size.has_surface();
        let Some(first) = pair.first_contact().filter(|_| pair.colliders.into_iter().any(has_surface)) else {
            return Vector::ZERO;
        };
        let contacts = chain(first, |contact| self.record(contact).next).map(|contact| self.graph.get(contact));
        way_back((pair.colliders, poses), contacts, self.scene, self.bodies)
    }

    /// The same where the step began. Contacts that a failed attempt has left may be on the other side.
    fn first_way_back(&self, pair: u32, record: &Pair) -> S::Vector {
        let known = self.encounters.get(pair).and_then(|encounter| encounter.way_back);
        known.unwrap_or_else(|| self.way_back(record, Placement::of(record.colliders, self.scene, self.bodies).centers))
    }

    #[inline(always)]
    fn pair(
        &self,
        pair: u32,
        record: &mut Pair,
        (sighting, collision): (&Sighting<S>, &Collision<'_, S>),
        bench: &mut Bench<S>,
    ) {
        let (&Self { scene, bodies, moment, .. }, &Sighting { ref approach, ref ahead, margin, way_back }) =
            (self, sighting);
        let (colliders, old_first, begun) =
            (record.colliders, record.first_contact().unwrap_or(NONE), bench.begun.len());
        let (olds, tolerances) =
            (|| chain(old_first, |it| self.record(it).next), &bodies.tolerances_of(colliders, scene));
        let is_held = || olds().any(|contact| self.graph.get(contact).loaded_points().next().is_some());
        let gate = Gate::new((record, is_held), collision, scene, bodies);
        record.axis = collision.axis;

        let blocks = &|found: &Manifold<S>| gate.as_ref().is_none_or(|gate| gate.blocks(found));
        // One that has used up its looks has to wait for the next.
        let wait =
            self.encounters.history(pair).map(|it| it.next_look(moment) - moment.now + moment.substep * of(0.99));
        let wait = wait.unwrap_or(Scalar::ZERO).at_least(moment.substep);
        let foresight =
            Foresight { approach, moment, scene, bodies, tolerances, margin, collision, way_back, wait, blocks };
        let Forecast { within, will_meet, may_touch } = foresight.look(&mut bench.findings);
        if bodies.walled(bodies.owners_of(colliders)).is_some() {
            Wall { approach, scene, bodies }.sort_out(&mut bench.findings);
        }

        let first_way_back = moment.tier.map(|_| self.first_way_back(pair, record));

        // All count as ended until a manifold takes them over.
        let mut contacts = Chain { pair, first: NONE, ended: bench.ended.len(), within };
        bench.ended.extend(olds());
        let found = bench.findings.present.len() + bench.findings.foreseen.len();
        let placement = ahead.as_ref().unwrap_or(&approach.placement);
        let sides = || Sides::at(colliders, placement, scene, bodies);
        if found > 0 {
            bench.on_tiles.extend(Suspect::of(pair, colliders, found, bodies));
            foresight.add_cores(&mut bench.findings);
            foresight.add_stops(moment.whole_substeps(within.at_least(wait)), &mut bench.findings);
            let carry = approach
                .carry(moment.whole_substeps(within.at_least(wait)), bodies)
                .filter(|_| !approach.is_coarse && (approach.rides() || is_held()));
            let sides = match carry {
                Some(turn) => {
                    bench.findings.present.iter_mut().for_each(|manifold| *manifold = turned(*manifold, turn));
                    Sides::at(colliders, &placement.turned(turn), scene, bodies).on_the_way()
                }
                None if moment.now > Scalar::ZERO || ahead.is_some() => sides().on_the_way(),
                None => sides(),
            };
            for place in 0..bench.findings.present.len() {
                self.keep((&{ bench.findings.present[place] }, Scalar::ZERO), (approach, &sides), &mut contacts, bench);
            }
            bench.findings.present.clear();
            while let Some((manifold, time)) = bench.findings.foreseen.pop() {
                let sides = Sides::at(colliders, &approach.tamed(moment.substep).after(time, bodies), scene, bodies)
                    .on_the_way();
                self.keep_foreseen((&manifold, time), (approach, &sides), &mut contacts, bench);
            }
        }
        if contacts.within < moment.rest || moment.tier.is_some() {
            let (due, pace) = (moment.now + contacts.within, if may_touch { approach.pace() } else { Scalar::ZERO });
            bench.forecasts.push(Encounter {
                pair,
                seen: moment.now,
                due,
                margin,
                pace,
                way_back: first_way_back,
                history: None,
            });
        }
        if moment.only_adds {
            bench.ended.truncate(contacts.ended);
            contacts.first = old_first;
        } else if found == 0 && (will_meet && moment.tier.is_none() || old_first != NONE && moment.tier.is_some()) {
            // A contact without points keeps two bodies in one island for the whole step.
            let blank = Contact { touches: Scalar::ZERO, ..Contact::blank(Vector::along(1, Scalar::ONE), &sides()) };
            let record = Record { pair, next: NONE, ids: [0; 4], parts: Default::default() };
            match is_held() || old_first == NONE {
                true => bench.begun.push((record, blank.expired(), Zeroable::zeroed())),
                false => (_, contacts.first) = (bench.ended.truncate(contacts.ended), old_first),
            }
        }

        let (first, begins, ends) = (contacts.first, bench.begun.len() - begun, bench.ended.len() - contacts.ended);
        if begins + ends > 0 || first != old_first || first == NONE {
            let (direction, slack) = match collision.manifolds {
                [] => (collision.direction, tolerances.slack(collision.gap)),
                // It is on its way through a one-way collider, or past a corner.
                _ => (Vector::ZERO, tolerances.tie()),
            };
            let slack = slack + self.way_so_far(colliders, direction);
            // An attempt that has overflowed tells nothing, and its pair is due at once.
            let is_known = direction.all_finite() && slack > -S::Scalar::INFINITY;
            let (direction, slack) = if is_known { (direction, slack) } else { (Vector::ZERO, -S::Scalar::INFINITY) };
            bench.changes.push(Change { pair, first, begins, ends, direction, slack });
        }
    }

    /// A watch counts from the start of the step. The gap along its direction was at least this much wider then.
    #[inline(always)]
    fn way_so_far(&self, colliders: [u32; 2], direction: S::Vector) -> S::Scalar {
        if self.moment.now == Scalar::ZERO {
            return Scalar::ZERO;
        }
        let [(a, swing_a), (b, swing_b)] = self.bodies.owners_of(colliders).map(|body| {
            let moved = self.moment.move_of(body, self.bodies);
            (moved.position, moved.rotation.chord(Rotation::IDENTITY) * self.bodies.rows.extents.get(body).reach)
        });
        (if direction == Vector::ZERO { -(a - b).length() } else { (a - b).dot(direction) }) - swing_a - swing_b
    }

    #[inline(never)]
    fn keep_foreseen(
        &self,
        manifold: (&Manifold<S>, S::Scalar),
        sides: (&Approach<S>, &Sides<'_, S>),
        contacts: &mut Chain<S::Scalar>,
        bench: &mut Bench<S>,
    ) {
        self.keep(manifold, sides, contacts, bench);
    }

    /// Has a manifold that is for a `time` from now take over an old contact, or begin a new one.
    #[inline(always)]
    fn keep(
        &self,
        (manifold, time): (&Manifold<S>, S::Scalar),
        (approach, sides): (&Approach<S>, &Sides<'_, S>),
        contacts: &mut Chain<S::Scalar>,
        bench: &mut Bench<S>,
    ) {
        let (mut contact, ids) = Contact::new(manifold, sides);
        let surface = Surface::new(manifold, &contact, sides, approach.colliders, self.scene);
        let new = Record { pair: contacts.pair, next: contacts.first, ids, parts: [manifold.part_a, manifold.part_b] };
        let mut is_steady = false;
        match self.best_match(&bench.ended[contacts.ended..], &new, manifold.normal) {
            None => bench.begun.push((new, contact, surface)),
            Some(_) if self.moment.only_adds => {}
            Some(place) => {
                let index = bench.ended.swap_remove(contacts.ended + place);
                let old = self.records.with_slot(index, |old| core::mem::replace(old, new));
                let before = self.graph.get(index);
                let [a, b] = roundings(manifold);
                is_steady = time == Scalar::ZERO && contact.is_on_flat_side(&before, a + b);
                contact.inherit(&ids, &before, &old.ids);
                self.graph.set(index, contact);
                if self.surfaces.has(index) {
                    self.surfaces.with(index, |old| *old = surface.after(old));
                }
                contacts.first = index;
            }
        }
        if approach.is_coarse {
            return;
        }
        let life = approach.life_of_arms(self.bodies).at_most(approach.life_of_points(manifold, self.bodies));
        let life = if is_steady { life } else { life.at_most(approach.life_of_normal(manifold)) };
        let life = if time > Scalar::ZERO { time + life.at_least(self.moment.substep) } else { life };
        contacts.within = contacts.within.at_most(life);
    }

    #[inline(always)]
    fn record(&self, contact: u32) -> Record {
        self.records.with_slot(contact, |record| *record)
    }

    /// Which of these contacts has the same parts and the normal that is nearest to `normal`, if that is near enough.
    #[inline(always)]
    fn best_match(&self, contacts: &[u32], new: &Record, normal: S::Vector) -> Option<usize> {
        let least = if self.moment.only_adds { SAME_PLANE } else { SAME_CONTACT };
        let (mut best, mut best_cosine): (_, S::Scalar) = (None, of(least));
        let is_same = |old: u32| self.record(old).parts.map(|id| id.part) == new.parts.map(|id| id.part);
        for (place, &contact) in contacts.iter().enumerate().filter(|(_, old)| is_same(**old)) {
            let cosine = self.graph.get(contact).normal.dot(normal);
            // Two may have the same normal.
            let has_same_point = contacts.len() > 1 && self.record(contact).ids.contains(&new.ids[0]);
            let cosine = cosine + of(if has_same_point { SAME_POINT } else { 0.0 });
            let stands_in = || !self.moment.only_adds || !self.graph.get(contact).is_expired();
            if cosine.greater(best_cosine) && stands_in() {
                (best, best_cosine) = (Some(place), cosine);
            }
        }
        best
    }
}
