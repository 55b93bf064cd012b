//! What users learn of contacts: which began and ended, which were struck, and where they press.

use super::{Contact, Contacts};
use crate::bodies::{Bodies, Velocity};
use crate::constraints::Linkage;
use crate::constraints::contact::{at_point, to_contact};
use crate::events::{ContactEvent, ImpactEvent, Journal, party};
use crate::pairs::Pairs;
use crate::{BodyKind, ContactPoint, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Packed, Pose, Scalar, Space, Vector};
use carom_narrow::PartId;
use carom_narrow::internal::Colliders;

/// What a step has noticed, and is yet to report.
#[derive(Default)]
pub(crate) struct News {
    /// Pairs that have lost a contact.
    pub(super) thinned: Vec<u32>,
    /// Pairs with a contact that has come to touch, that has ceased to, and that may have been struck.
    pub met: Vec<u32>,
    pub parted: Vec<u32>,
    pub struck: Vec<u32>,
}

/// Where and how fast two colliders have met.
#[derive(Clone, Copy)]
pub(crate) struct Blow<S: Space> {
    speed: S::Scalar,
    point: S::Vector,
    normal: S::Vector,
    parts: [PartId; 2],
}

impl<S: WorldSpace> Blow<S> {
    /// Of two that are as hard, the first.
    pub(super) fn harder(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        second.filter(|second| first.is_none_or(|first| second.speed > first.speed)).or(first)
    }
}

/// The velocities with which two bodies have met, and where their centers of mass are.
type Meeting<S> = ([Velocity<S>; 2], [Pose<S>; 2]);

/// Turns the step's news into events. The bodies have their new velocities, but not yet their new poses.
#[inline(never)]
pub(crate) fn report<S: WorldSpace>(
    contacts: &mut Contacts<S>,
    pairs: &mut Pairs<S>,
    journal: &mut Journal<S>,
    scene: &Colliders<S>,
    bodies: &Bodies<S>,
    (impact_speed, dt): (S::Scalar, S::Scalar),
) {
    contacts.sum_up_encounters(pairs);
    let (mut news, step) = (core::mem::take(&mut contacts.news), journal.step());
    let event = |colliders: [u32; 2]| ContactEvent::new(colliders.map(|index| party(index, scene, bodies)), step);
    if !bodies.stances.is_empty() {
        // A walk tells of the walls that a character meets.
        for list in [&mut news.met, &mut news.struck] {
            list.retain(|&pair| bodies.walled(pairs.links.bodies(pair)).is_none());
        }
    }
    for pair in news.met.drain(..) {
        let record = &mut pairs.records[pair];
        if record.first_contact().is_some() && !core::mem::replace(&mut record.has_begun, true) {
            journal.pending.contacts_began.push(event(record.colliders));
        }
    }
    for pair in news.parted.drain(..).chain(news.thinned.drain(..)) {
        let touches = |contact: u32| contacts.graph.get(contact).touches > S::Scalar::ZERO;
        if pairs.records[pair].has_begun && !contacts.of(pair, pairs).any(touches) {
            pairs.records[pair].has_begun = false;
            journal.pending.contacts_ended.push(event(pairs.records[pair].colliders));
        }
    }
    for pair in news.struck.drain(..) {
        // An impact that a step ends in the middle of is told once, with all of its impulse.
        if pairs.records[pair].echo.wrapping_sub(step as u32) > 1
            && let Some(impact) = contacts.impact(pair, pairs, (scene, bodies), (step, dt))
            && impact.speed > impact_speed
            && (impact.speed * impact.impulse).all_finite()
        {
            pairs.records[pair].echo = (step as u32).wrapping_add(1);
            journal.pending.impacts.push(impact);
        }
    }
    contacts.news = news;
    contacts.encounters.clear();
}

/// An end of a pair that is not fixed, and so has its arm.
fn moving_end<S: WorldSpace>(ends: [u32; 2], bodies: &Bodies<S>) -> usize {
    usize::from(bodies.records[ends[0]].kind == BodyKind::Fixed)
}

impl<S: WorldSpace> Contacts<S> {
    /// Takes the contacts that have met, parted and been struck.
    pub fn take_news(&mut self, lists: [&mut Vec<u32>; 3]) {
        let News { met, parted, struck, .. } = &mut self.news;
        for (pairs, contacts) in [met, parted, struck].into_iter().zip(lists) {
            pairs.extend(contacts.drain(..).map(|contact| self.records[contact].pair));
        }
    }

    /// A pair that has pushed within the step has touched in it, and its first contact stands for those that are gone.
    fn sum_up_encounters(&mut self, pairs: &Pairs<S>) {
        for encounter in &self.encounters.list {
            let (pair, Some(history)) = (encounter.pair, encounter.history) else { continue };
            let Some(first) = pairs.first_contact(pair) else { continue };
            if history.impulse > Scalar::ZERO {
                let contact = self.graph.get(first);
                self.graph
                    .set(first, Contact { total: contact.total + history.impulse, touches: Scalar::ONE, ..contact });
                self.news.met.push(pair);
            }
            self.news.struck.push(pair);
        }
    }

    /// How a contact was struck in a meeting, if the bodies went on for `time`.
    pub fn blow(
        &self,
        index: u32,
        ends: [u32; 2],
        (velocities, centers): Meeting<S>,
        bodies: &Bodies<S>,
        time: S::Scalar,
    ) -> Blow<S> {
        let contact = self.graph.get(index);
        let relative = contact.relative(velocities);
        let place = contact.center_of_impact(to_contact::<S>(&contact.axes(), relative), time);
        // The slower body is nearer to where it was then.
        let end = usize::from(velocities[1].linear.length_squared() < velocities[0].linear.length_squared());
        let arm = match bodies.records[ends[end]].kind {
            BodyKind::Fixed => contact.arm_by_way_of(1 - end) + contact.arm_to(place, end),
            _ => contact.arm_to(place, end),
        };
        let speed = contact.closing(relative).at_least(Scalar::ZERO);
        Blow { speed, point: centers[end].position + arm, normal: contact.normal, parts: self.records[index].parts }
    }

    /// The hardest of those contacts of a pair that have pushed in this step.
    pub fn hardest_blow(
        &self,
        pair: u32,
        pairs: &Pairs<S>,
        meeting: Meeting<S>,
        bodies: &Bodies<S>,
        time: S::Scalar,
    ) -> Option<Blow<S>> {
        let pushed = self.of(pair, pairs).filter(|&index| self.graph.get(index).total > Scalar::ZERO);
        let blows = pushed.map(|index| Some(self.blow(index, pairs.links.bodies(pair), meeting, bodies, time)));
        blows.fold(None, Blow::harder)
    }

    /// The hardest meeting of a pair in the step just solved, with the impulse of all its contacts.
    fn impact(
        &self,
        pair: u32,
        pairs: &Pairs<S>,
        (scene, bodies): (&Colliders<S>, &Bodies<S>),
        (step, dt): (u64, S::Scalar),
    ) -> Option<ImpactEvent<S>> {
        let (ends, colliders, rows) = (pairs.links.bodies(pair), pairs.records[pair].colliders, &bodies.rows);
        let history = self.encounters.get(pair).and_then(|encounter| encounter.history);
        let before = history.map_or_else(|| ends.map(|body| rows.approaches.get(body)), |history| history.velocities);
        let last = self.hardest_blow(pair, pairs, (before, ends.map(|body| rows.poses.get(body))), bodies, dt);
        let Blow { speed, point, normal, parts } = Blow::harder(history.and_then(|history| history.hardest), last)?;

        let (responses, after) =
            (ends.map(|body| rows.responses.get(body)), ends.map(|body| rows.velocities.get(body)));
        let pushed = self.of(pair, pairs).map(|index| self.graph.get(index)).filter(|it| it.total > Scalar::ZERO);
        let impulse = pushed.fold(S::Scalar::ZERO, |sum, contact| {
            let [before, after] = [before, after].map(|it| to_contact::<S>(&contact.axes(), contact.relative(it)));
            let place = contact.center_of_impact(before, dt);
            let linkage = Linkage { arms: &[0, 1].map(|end| contact.arm_to(place, end)), responses: &responses };
            let left = if contact.is_expired() { Scalar::ZERO } else { -at_point::<S>(place, after) };
            sum + contact.total + linkage.mass_for(linkage.compliance(contact.normal)) * left.at_least(Scalar::ZERO)
        });
        let [a, b] = colliders.map(|index| party(index, scene, bodies));
        let [material_a, material_b] = [0, 1].map(|end| scene.material(colliders[end], parts[end]));
        Some(ImpactEvent { a, b, point, normal, speed, impulse, material_a, material_b, step })
    }

    /// The points of a pair, but for those that an edit has outdated.
    pub fn points(&self, pair: u32, pairs: &Pairs<S>, bodies: &Bodies<S>) -> impl Iterator<Item = ContactPoint<S>> {
        let ends = pairs.links.bodies(pair);
        let (poses, end) = (ends.map(|body| bodies.rows.poses.get(body)), moving_end(ends, bodies));
        let contacts = self.of(pair, pairs).map(|index| (self.graph.get(index), self.records[index].parts));
        contacts.filter(|(contact, _)| !contact.is_expired()).flat_map(move |(contact, [part_a, part_b])| {
            let (opening, count) = (contact.opening_since_made(poses), contact.loaded_points().count());
            (0..count).map(move |index| {
                // The middle between the surfaces has moved half as far as they have opened.
                let point = contact.points.as_ref()[index];
                let opened = at_point::<S>(point, opening);
                let since = contact.normal * (opened * of([0.5, -0.5][end]));
                let (position, normal) = (poses[end].position + contact.arm_to(point, end) + since, contact.normal);
                let (gap, impulse) = (point[0] + opened, contact.total * contact.share_of_load(index));
                ContactPoint { position, normal, gap, impulse, part_a, part_b }
            })
        })
    }
}

impl<S: WorldSpace> Contact<S> {
    /// As the last substep spread it; evenly if that had none.
    fn share_of_load(&self, index: usize) -> S::Scalar {
        let load = self.loaded_points().fold(S::Scalar::ZERO, |sum, (_, impulse)| sum + impulse);
        let even = || S::Scalar::ONE / of(self.loaded_points().count() as f64);
        if load > Scalar::ZERO { self.impulses.fields()[index] / load } else { even() }
    }

    /// The middle of the points in the contact's own axes, each by how deep an `approach` would take it in `dt`.
    fn center_of_impact(&self, approach: S::Vector, dt: S::Scalar) -> S::Vector {
        let depth = |point: S::Vector| (-point[0] - at_point::<S>(point, approach) * dt).at_least(Scalar::ZERO);
        let total = self.loaded_points().fold(S::Scalar::ZERO, |sum, (point, _)| sum + depth(point));
        self.loaded_points()
            .fold(S::Vector::ZERO, |sum, (point, _)| sum + point * (depth(point) * total.inverse_or_zero()))
    }
}
