//! What a walk does to the world: to the character's body, to its ground, and to what it runs into.

use super::Walk;
use super::footing::Footing;
use super::room::reach;
use super::walker::Gait;
use crate::WorldSpace;
use crate::bodies::{Drive, Velocity};
use crate::constants::MOST_BURDEN;
use crate::constraints::Linkage;
use crate::edits::Scope;
use crate::error::in_range;
use crate::state::State;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Pose, Rotation, Scalar, Vector};
use carom_narrow::Hit;
use carom_narrow::internal::Key;

impl<S: WorldSpace> State<S> {
    /// Forgets what a character stands on, and how it was moving.
    pub fn lose_footing(&mut self, body: u32) {
        if self.footings.remove(body).is_some() {
            self.set_ground(body, None);
        }
    }

    pub(super) fn set_ground(&mut self, body: u32, ground: Option<Key>) {
        let old = core::mem::replace(&mut self.bodies.details[body as usize].ground, ground);
        if old != ground {
            old.and_then(|key| self.bodies.records.find(key)).into_iter().for_each(|left| self.wake([left]));
            self.refilter(body, Scope::Body);
        }
    }

    /// Puts the weight of a character that walks with `collider` on a dynamic body. One that has fallen asleep under it
    /// is left so, unless it `stirs`.
    pub(super) fn burden(&mut self, [collider, ground]: [u32; 2], point: S::Vector, mass: S::Scalar, stirs: bool) {
        if stirs {
            self.wake([ground]);
        }
        let (rows, (shape, pose)) = (&self.bodies.rows, self.scene.posed(collider));
        let weight = self.settings.pull() * mass.at_most(self.bodies.details[ground as usize].mass * of(MOST_BURDEN));
        // A foot covers what is smaller than itself, and so has little lever on it. A ball would else be a treadmill.
        let arm = point - rows.poses.get(ground).position;
        let foot = reach(shape, pose, arm.reject_from(weight).normalize_or_zero()).unwrap_or(Scalar::ZERO);
        let size = rows.extents.get(ground).outer_radius;
        let share = if size < foot { size / foot } else { Scalar::ONE };
        self.bodies.add_load(ground, weight, S::cross(arm * (share * share), weight));
    }

    /// Pushes what a character has run into at `velocity` up to that speed, with at most `force` for `dt`.
    pub(super) fn shove(&mut self, hit: &Hit<S>, velocity: S::Vector, gait: &Gait<S>, [force, dt]: [S::Scalar; 2]) {
        let (body, steps) = (Key::from(hit.body).index, self.journal.steps);
        let level = gait.flat(-hit.normal).normalize_or_zero();
        if self.bodies.is_dynamic(body) {
            // It pushes at the height of the center of mass, so that a crate slides and does not tip.
            let (rows, response) = (&self.bodies.rows, self.bodies.response(body));
            let (arm, Drive { force: load, torque, .. }) =
                (gait.flat(hit.point - rows.poses.get(body).position), rows.drives.get(body));
            // Others may push it too.
            let coming = rows.velocities.get(body) + response.to(load, torque) * dt;
            // The step stops what comes at it.
            let lack =
                velocity.dot(level) - coming.at(arm).dot(level).at_least(velocity.dot(level).at_most(Scalar::ZERO));
            let force = (lack * self.effective_mass(body, arm, level) / dt).at_most(force);
            if force > Scalar::ZERO && in_range("a force", load + level * force).is_ok() {
                self.bodies.add_load(body, level * force, S::cross(arm, level * force));
                self.wake([body]);
            }
        } else if let Some(other) = self.footings.get_mut(body).filter(|other| other.is_walking(steps))
            && hit.normal.dot(gait.up).abs() < gait.cosine
        {
            // One that is held up must not gather ever more knock.
            let speed = other.velocity.dot(level).at_least((other.drift + other.wish + other.knock).dot(level));
            let lack = (velocity.dot(level) - speed).at_most(force * dt / other.mass);
            let gain = other.gait.flat(level) * lack.at_least(Scalar::ZERO);
            (other.knock, other.velocity) = (other.knock + gain, other.velocity + gain);
        }
    }

    /// Shares the momentum of a jump with a dynamic body overhead, as in an inelastic hit. Gives what is left of the wished rise.
    pub(super) fn butt(
        &mut self,
        hit: &Hit<S>,
        walk: &Walk<'_, S>,
        (old, &Footing { gait: Gait { up, .. }, mass, drift, .. }): (Option<&Footing<S>>, &Footing<S>),
    ) -> S::Scalar {
        let (body, rows, wished) = (Key::from(hit.body).index, &self.bodies.rows, walk.velocity.dot(up));
        let (arm, motion) = (hit.point - rows.poses.get(body).position, rows.velocities.get(body));
        let (answer, ahead) = (self.bodies.response(body).to(up, S::cross(arm, up)), motion.at(arm).dot(up));
        // What has held it up in the last walk, and has not given way since, is held by something else.
        let risen = old.filter(|old| old.stand.is_none()).map(|old| old.travel.dot(up) / walk.dt);
        let rise = (wished + drift.dot(up)).at_most(risen.map_or(Scalar::INFINITY, |risen| risen.at_least(ahead)));
        let loss = (rise - ahead).at_least(Scalar::ZERO) / (S::Scalar::ONE + mass * answer.at(arm).dot(up));
        if loss > Scalar::ZERO
            && let Ok(motion) = in_range("a velocity", motion + answer * (mass * loss))
        {
            self.set_velocity(body, motion);
        }
        (rise - loss - drift.dot(up)).at_most(wished).at_least(Scalar::ZERO)
    }

    /// Of a dynamic body on its own, at `arm` from its center and along `direction`. It is 0 where locks hold the body.
    fn effective_mass(&self, body: u32, arm: S::Vector, direction: S::Vector) -> S::Scalar {
        let linkage =
            Linkage { arms: &[Vector::ZERO, arm], responses: &[Zeroable::zeroed(), self.bodies.response(body)] };
        linkage.mass_for(linkage.compliance(direction))
    }

    /// Gives a character's body a velocity that ends with the next step, unless the user has set it moving.
    pub(super) fn show_velocity(&mut self, body: u32, linear: S::Vector) {
        let has_own = !self.targets.contains(body) && self.bodies.rows.velocities.get(body) != Zeroable::zeroed();
        if !has_own && self.targets.get(body).is_none() {
            self.bodies.rows.velocities.set(body, Velocity { linear, angular: Zeroable::zeroed() });
            if linear != Vector::ZERO {
                self.targets.set(body, None);
            }
        }
    }

    /// Moves a character's body a short way. It is drawn as if the last step had moved it.
    pub(super) fn carry(&mut self, body: u32, [from, pose]: [Pose<S>; 2]) {
        let (record, steps) = (&mut self.bodies.records[body], self.journal.steps);
        (record.previous, record.moved_in) = (from, steps);
        if pose != record.pose {
            self.put(body, pose);
            self.note_move(body);
        }
    }

    /// The same, and tells nobody.
    pub(super) fn put(&mut self, body: u32, pose: Pose<S>) {
        let before = core::mem::replace(&mut self.bodies.records[body].pose, pose);
        self.bodies.rows.poses.set(body, pose);
        let shift = (
            pose.position - before.position,
            pose.rotation.chord(before.rotation) * self.bodies.rows.extents.get(body).reach,
        );
        for index in self.bodies.colliders_of(body) {
            self.scene.advance(index, self.bodies.colliders[index as usize].in_world(pose), shift);
        }
    }
}
