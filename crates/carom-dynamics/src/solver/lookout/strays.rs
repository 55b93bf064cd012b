//! Strays: the bodies that have left the courses which their pairs were collided for, and when those pairs are due.

use super::{Linked, Lookout};
use crate::bodies::{Bodies, Shift, Velocity};
use crate::contacts::{Approach, Moment};
use crate::crew::Crew;
use crate::{WorldSpace, outlook, pairs};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Pose, Rotation, Scalar, Vector};

/// How far a body will have moved since the step began, after so much more `time`.
fn shift<S: WorldSpace>(body: u32, time: S::Scalar, moment: &Moment<S>, linked: &Linked<'_, S>) -> Shift<S> {
    let (Pose { position, rotation }, rows) = (moment.move_of(body, linked.bodies), &linked.bodies.rows);
    let Velocity { linear, angular } = rows.velocities.get(body);
    let turn = rotation.chord(Rotation::IDENTITY) + angular.length() * time;
    Shift { travel: position + linear * time, swing: turn * rows.extents.get(body).reach }
}

impl<S: WorldSpace> Lookout<S> {
    /// Takes up that a body has left its course bit by bit. One that is squeezed out of a heap is more than jostled.
    pub fn note_stray(&mut self, body: u32, moment: &Moment<S>, bodies: &Bodies<S>) {
        let is_jostled = bodies.is_packed(body) && {
            let (rows, extent) = (&bodies.rows, bodies.rows.extents.get(body));
            let Velocity { linear, angular } = rows.velocities.get(body) - rows.approaches.get(body);
            (linear.length() + angular.length() * extent.reach) * (moment.now + moment.rest) < extent.depth
        };
        if is_jostled {
            self.jostled.push(body)
        } else {
            self.strays.push(body)
        }
        self.note_move(body, bodies);
    }

    pub fn note_move(&mut self, body: u32, bodies: &Bodies<S>) {
        self.moved.push((body, bodies.rows.velocities.get(body).linear));
    }

    /// What closes an error moves a body but leaves it no velocity. That too uses up the margins of its contacts.
    pub(super) fn hasten(
        &mut self,
        moment: &Moment<S>,
        Linked { bodies, pairs, contacts, scene, .. }: &mut Linked<'_, S>,
    ) {
        for (body, velocity) in self.moved.drain(..).filter(|&(body, _)| moment.pushes(body, bodies)) {
            let drift = velocity.distance(bodies.rows.velocities.get(body).linear);
            let is_notable = drift * (moment.now + moment.rest) > bodies.rows.extents.get(body).depth;
            for (pair, _) in pairs.links.of(body).take_while(|_| is_notable) {
                let colliders = pairs.records[pair].colliders;
                if pairs.first_contact(pair).is_some() && !moment.is_coarse(colliders, bodies) {
                    let encounter = contacts.encounters.of(pair);
                    let margin = encounter.margin.at_least(bodies.tolerances_of(colliders, scene).margin);
                    encounter.due = encounter.due.at_most(encounter.seen + margin * of(0.5) / drift);
                }
            }
        }
    }

    /// Pairs the strays with all that is on their new ways, and lists their pairs as due.
    pub(super) fn scout(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>, crew: &Crew) {
        let Linked { bodies, pairs, scene, sensors, joints, .. } = linked;
        self.strays.retain(|&body| moment.pushes(body, bodies));
        self.strays.sort_unstable();
        self.strays.dedup();
        let mut has_grown = false;
        for &body in &self.strays {
            let (center, velocity) = (moment.center_of(body, bodies), bodies.rows.velocities.get(body));
            for index in bodies.colliders_of(body) {
                let from = (center * bodies.offset_of(index), center.position);
                has_grown |=
                    scene.cover(index, &outlook::way(&bodies.colliders[index as usize], from, velocity, moment.rest));
            }
        }
        if has_grown {
            pairs::find(pairs, sensors, scene, bodies, joints, crew);
        }
        self.due.extend(self.strays.drain(..).flat_map(|body| pairs.links.of(body)).map(|(pair, _)| pair));
        self.due.sort_unstable();
        self.due.dedup();
    }

    /// Has each pair that is listed as due collided when its new velocities call for that.
    pub(super) fn schedule(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>) {
        while let Some(pair) = self.due.pop() {
            let left = self.time_left(pair, moment, linked);
            if left < moment.rest {
                let encounter = linked.contacts.encounters.of(pair);
                encounter.due = encounter.due.at_most(moment.now + left);
            }
        }
    }

    /// For how much longer a pair's contacts or its watch hold.
    pub(super) fn time_left(&mut self, pair: u32, moment: &Moment<S>, linked: &mut Linked<'_, S>) -> S::Scalar {
        let colliders = linked.pairs.records[pair].colliders;
        if moment.is_coarse(colliders, linked.bodies) {
            return Scalar::INFINITY;
        }
        self.welcome(pair, moment, linked);
        let Linked { bodies, pairs, contacts, scene, .. } = &*linked;
        if pairs.first_contact(pair).is_none() {
            let after = |time: S::Scalar| pairs.links.bodies(pair).map(|body| shift(body, time, moment, linked));
            let [now, end] = [Scalar::ZERO, moment.rest].map(|time| pairs.slack_after(pair, after(time)));
            return match end >= Scalar::ZERO {
                true if now >= Scalar::ZERO => Scalar::INFINITY,
                false if now > Scalar::ZERO => moment.rest * now / (now - end),
                _ => Scalar::ZERO,
            };
        }
        let approach = Approach::new(colliders, moment, scene, bodies);
        let is_whole = approach.is_convex(bodies) && contacts.has_points(pair, pairs);
        if is_whole && moment.only_adds {
            return Scalar::INFINITY;
        }
        let (seen, margin) = contacts.encounters.get(pair).map_or(Zeroable::zeroed(), |it| (it.seen, it.margin));
        let margin = margin.at_least(bodies.tolerances_of(colliders, scene).margin);
        seen + approach.lifetime(margin, is_whole, bodies) - moment.now
    }
}
