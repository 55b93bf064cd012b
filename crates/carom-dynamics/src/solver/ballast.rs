//! Geometric stiffness: how a joint's pull swings a body whose arm turns.
//!
//! A pull `F` at the arm `r` is a torsion spring of `F r`. The passes take it from the pose before the move, which is
//! unstable once it swings a body through about a radian in the substep `h`. For a small or thin body on a long arm no
//! number of substeps avoids that. An implicit method has `h² F r` beside the inertia (Tournier and others, "Stable
//! Constrained Dynamics"). As Andrews and others do ("Geometric Stiffness for Real-time Constrained Multibody Dynamics"),
//! we keep only as much of that as stability needs, here as a *ballast* on the inertia.
//!
//! A body that turns too easily also makes its joints soft, and gets ballast for that too.
//!
//! Shorter substeps are the better remedy, so only an island gets any that can have no more.

use super::{Linked, Movers};
use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::constants::{BALLAST_TIME, LARGEST, SLIGHT_BALLAST};
use crate::constraints::Timing;
use crate::contacts::Moment;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Scalar, Space, Vector};

/// Scratch, for the length of a step.
pub(super) struct Ballasts<S: Space> {
    /// Bodies, and what their joints have just asked to be added.
    pub lacking: Vec<(u32, f64)>,
    /// What bodies had before they got more in this tier.
    before: Vec<(u32, S::Scalar)>,
    /// What they have ended with.
    pub next: Vec<(u32, S::Scalar)>,
    links: Vec<(u32, usize)>,
}

impl<S: Space> Default for Ballasts<S> {
    fn default() -> Self {
        let (lacking, before, next, links) = Default::default();
        Self { lacking, before, next, links }
    }
}

impl<S: WorldSpace> Ballasts<S> {
    /// Before the bodies move: adds what they lack. They keep their angular momentum, so that makes no energy.
    pub fn add(
        &mut self,
        (moment, timing): (&Moment<S>, &Timing<S>),
        Linked { bodies, pairs, contacts, joints, .. }: &mut Linked<'_, S>,
        movers: &mut [Movers<S::Wide>],
        lane_of: impl Fn(u32, &Bodies<S>) -> (usize, usize),
    ) {
        // The most that any joint has asked for counts.
        self.lacking.retain(|&(body, moment)| bodies.efforts[body as usize].is_capped && moment < LARGEST * LARGEST);
        self.lacking.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        self.lacking.dedup_by_key(|&mut (body, _)| body);
        for (body, added) in self.lacking.drain(..) {
            let (had, added) = (bodies.rows.ballasts.get(body), S::Scalar::of(added));
            self.before.push((body, had));
            bodies.rows.ballasts.set(body, had + added);

            let (response, velocity) = (moment.response_of(body, bodies), bodies.rows.velocities.get(body));
            let slowed = |spin: S::Angular| spin - response.spin(spin) * added;
            bodies.rows.responses.set(body, response);
            bodies.rows.velocities.set(body, Velocity { angular: slowed(velocity.angular), ..velocity });
            let (number, lane) = lane_of(body, bodies);
            movers[number].reweigh(lane, bodies.ballasted_mass(body), slowed);

            let end_of = |ends: [u32; 2]| usize::from(ends[1] == body);
            self.links.extend(joints.links.of(body).map(|(joint, _)| (joint, end_of(joints.links.bodies(joint)))));
            self.links.drain(..).for_each(|(joint, end)| joints.reweigh(joint, (end, response), timing));
            for (pair, _) in pairs.links.of(body) {
                let end = end_of(pairs.links.bodies(pair));
                contacts.each_of(pair, pairs, |graph, contact| graph.alone(contact, |it| it.reweigh(end, response)));
            }
        }
    }

    /// After a tier: takes back what its bodies have got, in case they are solved again.
    pub fn finish_tier(&mut self, Bodies { rows, .. }: &mut Bodies<S>) {
        self.next.extend(self.before.iter().map(|&(body, _)| (body, rows.ballasts.get(body))));
        self.before.drain(..).rev().for_each(|(body, had)| rows.ballasts.set(body, had));
    }

    /// What is no longer needed fades. If it went at once, the impulses that have been turning it would spin the body.
    pub fn finish_step(&mut self, Bodies { awake, rows, .. }: &mut Bodies<S>, dt: S::Scalar) {
        let kept = S::Scalar::ONE / (S::Scalar::ONE + dt * of(1.0 / BALLAST_TIME));
        self.next.drain(..).for_each(|(body, ballast)| rows.ballasts.set(body, ballast));
        for &body in &*awake {
            let ballast = rows.ballasts.get(body);
            if ballast > Scalar::ZERO {
                let [inverse_inertia, _] = S::traces(rows.masses.get(body).inverse_inertia, Vector::ZERO);
                let matters = ballast * inverse_inertia > of(SLIGHT_BALLAST);
                rows.ballasts.set(body, if matters { ballast * kept } else { Scalar::ZERO });
            }
        }
    }
}
