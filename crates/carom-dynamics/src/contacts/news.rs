//! What users learn of contacts: which began and ended, which were struck, and where they press.

use super::{Contact, Contacts};
use crate::bodies::Bodies;
use crate::constraints::Linkage;
use crate::constraints::contact::{at_point, to_contact};
use crate::events::{ContactEvent, ImpactEvent, Journal, party};
use crate::pairs::Pairs;
use crate::{BodyKind, ContactPoint, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Packed, Scalar, Vector};
use carom_narrow::internal::Colliders;

/// What a step has noticed, and is yet to report.
#[derive(Default)]
pub(crate) struct News {
    /// Pairs that have lost a contact.
    pub(super) thinned: Vec<u32>,
    /// Contacts that have come to touch, that have ceased to, and that may have been struck.
    pub met: Vec<u32>,
    pub parted: Vec<u32>,
    pub struck: Vec<u32>,
}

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
    let (mut news, step) = (core::mem::take(&mut contacts.news), journal.step());
    let pair_of = |contact: u32| contacts.records[contact].pair;
    let event = |colliders: [u32; 2]| ContactEvent::new(colliders.map(|index| party(index, scene, bodies)), step);
    for pair in news.met.drain(..).map(pair_of) {
        let record = &mut pairs.records[pair];
        if !core::mem::replace(&mut record.has_begun, true) {
            journal.pending.contacts_began.push(event(record.colliders));
        }
    }
    for pair in news.parted.drain(..).map(pair_of).chain(news.thinned.drain(..)) {
        let touches = |contact: u32| contacts.graph.get(contact).touches > S::Scalar::ZERO;
        if pairs.records[pair].has_begun && !contacts.of(pair, pairs).any(touches) {
            pairs.records[pair].has_begun = false;
            journal.pending.contacts_ended.push(event(pairs.records[pair].colliders));
        }
    }
    for pair in news.struck.drain(..).map(pair_of) {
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
}

/// An end of a pair that is not fixed, and so has its arm.
fn moving_end<S: WorldSpace>(ends: [u32; 2], bodies: &Bodies<S>) -> usize {
    usize::from(bodies.records[ends[0]].kind == BodyKind::Fixed)
}

impl<S: WorldSpace> Contacts<S> {
    /// Counts an impulse that a contact took before the solver ran.
    pub(super) fn note_blow(&mut self, index: u32, impulse: S::Scalar) {
        let (contact, seen) = (self.graph.get(index), &mut self.news);
        seen.met.extend((contact.touches == Scalar::ZERO).then_some(index));
        seen.struck.push(index);
        self.graph.set(index, Contact { total: contact.total + impulse, touches: Scalar::ONE, ..contact });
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
        let (responses, zero) = (ends.map(|body| rows.responses.get(body)), S::Scalar::ZERO);
        let (mut hardest, mut impulse) = (None, zero);
        for index in self.of(pair, pairs) {
            let contact = self.graph.get(index);
            if contact.total <= zero {
                continue;
            }
            let (axes, linkage) = (contact.axes(), Linkage { arms: &contact.arms, responses: &responses });
            let [before, after] = [&rows.approaches, &rows.velocities]
                .map(|table| to_contact::<S>(&axes, linkage.relative(ends.map(|body| table.get(body)))));
            let place = contact.center_of_impact(before, dt);
            let (arms, end) = ([0, 1].map(|end| contact.arm_to(place, end)), moving_end(ends, bodies));
            let mass = linkage.mass_for(Linkage { arms: &arms, responses: &responses }.compliance(contact.normal));
            impulse += contact.total + mass * (-at_point::<S>(place, after)).at_least(zero);

            let speed =
                -contact.loaded_points().fold(zero, |least, (point, _)| least.at_most(at_point::<S>(point, before)));
            if hardest.is_none_or(|(fastest, _, _, _)| speed > fastest) {
                hardest = Some((speed, rows.poses.get(ends[end]).position + arms[end], contact.normal, index));
            }
        }
        let (speed, point, normal, index) = hardest?;
        let [a, b] = colliders.map(|index| party(index, scene, bodies));
        let materials = [0, 1].map(|end| scene.material(colliders[end], self.records[index].parts[end]));
        Some(ImpactEvent {
            a,
            b,
            point,
            normal,
            speed,
            impulse,
            material_a: materials[0],
            material_b: materials[1],
            step,
        })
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
