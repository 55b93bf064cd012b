//! An impact runs through bouncy bodies that touch, from one to the next, as in Newton's cradle.
//!
//! The solver would have them all take it at once, like one body. But touching bodies are far softer where they meet
//! than within, so each collision is over before the next begins. We play those collisions out before the solver runs
//! (after Smith and others, "Reflections on Simultaneous Impact", but a pair at a time). An impact that strikes no
//! second contact is left to the solver, which knows of friction and of all points at once.

use super::Contacts;
use crate::WorldSpace;
use crate::bodies::{Bodies, SharedRows, Velocity};
use crate::constraints::contact::{ContactKind, to_contact};
use crate::constraints::{Linkage, Timing};
use crate::crew::{Crew, Outputs};
use crate::graph::{Bundle, each_bundle};
use crate::pairs::Pairs;
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::set_bits;
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Vector};

/// A wave ends after so many collisions, and the solver has the rest.
const MOST_BLOWS: usize = 256;

/// Scratch, but for the length of a step.
pub(crate) struct Waves<S: Space> {
    seeds: Outputs<Vec<u32>>,
    /// The bodies that waves have reached, each with the pose and the velocity that it had.
    pub reached: Vec<(u32, Pose<S>, Velocity<S>)>,
    /// The contacts that they struck, with the impulse.
    blows: Vec<(u32, S::Scalar)>,
}

impl<S: Space> Default for Waves<S> {
    fn default() -> Self {
        Self { seeds: Outputs::default(), reached: Vec::new(), blows: Vec::new() }
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// Lists the bouncy contacts that close fast enough to bounce.
    #[inline(never)]
    fn find_impacts(&self, contacts: &[u32], rows: &SharedRows<'_, S>, timing: &Timing<S>, seeds: &mut Vec<u32>) {
        let (contact, bouncy) = (&self.kept, self.kept.restitution.greater(Scalar::ZERO));
        if bouncy.any() {
            let [a, b]: [Velocity<W>; 2] = self.ends.gather(&rows.velocities);
            let speed = (b.at(contact.arms[1]) - a.at(contact.arms[0])).dot(contact.normal);
            let strikes = bouncy & speed.less(Packed::splat(-timing.bounce_speed));
            seeds.extend(set_bits(strikes).filter_map(|lane| contacts.get(lane)));
        }
    }
}

impl<S: WorldSpace> Waves<S> {
    #[inline(never)]
    pub fn run(
        &mut self,
        contacts: &mut Contacts<S>,
        pairs: &Pairs<S>,
        bodies: &mut Bodies<S>,
        timing: &Timing<S>,
        crew: &Crew,
    ) {
        let (mut seeds, rows) = (core::mem::take(&mut self.seeds), &bodies.rows.shared(crew));
        each_bundle!(crew, &mut contacts.graph.tiers, &mut seeds, |bundle, owners, seeds| {
            bundle.find_impacts(owners, rows, timing, seeds);
        });
        seeds.drain().for_each(|contact| self.spread(contact, (contacts, pairs), bodies, timing));
        self.seeds = seeds;
    }

    fn spread(
        &mut self,
        seed: u32,
        ground @ (contacts, pairs): (&Contacts<S>, &Pairs<S>),
        bodies: &mut Bodies<S>,
        timing: &Timing<S>,
    ) {
        let (first_body, first_blow) = (self.reached.len(), self.blows.len());
        let Some(since) = self.strike(seed, ground, bodies, timing, first_body) else { return };
        let (mut done, mut has_passed) = (first_blow, false);
        while let Some(&(struck, _)) = self.blows.get(done).filter(|_| self.blows.len() - first_blow < MOST_BLOWS) {
            done += 1;
            for body in pairs.links.bodies(contacts.pair_of(struck)) {
                let links = pairs.links.of(body).take(if bodies.is_dynamic(body) { usize::MAX } else { 0 });
                for (next, other) in links.flat_map(|(pair, other)| contacts.of(pair, pairs).map(move |it| (it, other)))
                {
                    let is_new = !self.reached[first_body..].iter().any(|&(it, ..)| it == other);
                    // One that was coming anyway meets it at the same moment, and not after.
                    let waits = bodies.rows.velocities.get(other).linear.length() < timing.bounce_speed;
                    let is_struck = self.strike(next, ground, bodies, timing, first_body).is_some();
                    has_passed |= is_struck && is_new && waits && bodies.is_dynamic(other);
                }
            }
        }
        if !has_passed {
            self.reached.drain(first_body..).for_each(|(body, _, velocity)| bodies.rows.velocities.set(body, velocity));
            return self.blows.truncate(first_blow);
        }
        // The step has found the impact a little early or late. Along gravity, moving the bodies would add energy.
        let down = timing.gravity.normalize_or_zero();
        for &(body, pose, velocity) in &self.reached[first_body..] {
            let way = (bodies.rows.velocities.get(body).linear - velocity.linear) * since;
            bodies.rows.poses.set(body, Pose { position: pose.position + way - down * way.dot(down), ..pose });
        }
    }

    /// Has a contact bounce if it closes within the step, and gives the time since it did.
    fn strike(
        &mut self,
        index: u32,
        (contacts, pairs): (&Contacts<S>, &Pairs<S>),
        bodies: &mut Bodies<S>,
        timing: &Timing<S>,
        first_body: usize,
    ) -> Option<S::Scalar> {
        let (contact, ends) = (contacts.graph.get(index), pairs.links.bodies(contacts.pair_of(index)));
        let (responses, poses) = (ends.map(|body| bodies.response(body)), ends.map(|body| bodies.rows.poses.get(body)));
        let (linkage, velocities) =
            (Linkage { arms: &contact.arms, responses: &responses }, ends.map(|body| bodies.rows.velocities.get(body)));
        let (speed, gap) =
            (-to_contact::<S>(&contact.axes(), linkage.relative(velocities))[0], -contact.depth_at(poses));
        if contact.restitution == Scalar::ZERO || speed <= timing.bounce_speed || gap * timing.per_step >= speed {
            return None;
        }
        let impulse =
            linkage.mass_for(linkage.compliance(contact.normal)) * speed * (S::Scalar::ONE + contact.restitution);
        let after = linkage.apply(velocities, contact.normal * impulse, carom_math::internal::Zeroable::zeroed());
        if !after.all_finite() {
            return None;
        }
        for end in (0..2).filter(|&end| bodies.records[ends[end]].kind == crate::BodyKind::Dynamic) {
            if !self.reached[first_body..].iter().any(|&(body, ..)| body == ends[end]) {
                self.reached.push((ends[end], poses[end], velocities[end]));
            }
            bodies.rows.velocities.set(ends[end], after[end]);
        }
        self.blows.push((index, impulse));
        Some((-gap / speed).at_most(S::Scalar::ONE / timing.per_step))
    }

    /// Has the waves' impulses reported with those of the step.
    pub fn report(&mut self, contacts: &mut Contacts<S>) {
        self.blows.drain(..).for_each(|(contact, impulse)| contacts.note_blow(contact, impulse));
    }
}
