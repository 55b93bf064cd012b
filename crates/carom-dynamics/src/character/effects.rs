//! What a walk does to the world: to the character's body, to its ground, and to what it runs into.

use crate::WorldSpace;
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

    /// Puts a character's weight on a dynamic body. One that has fallen asleep under it is left so, unless it `stirs`.
    pub(super) fn burden(&mut self, ground: u32, point: S::Vector, mass: S::Scalar, stirs: bool) {
        if stirs {
            self.wake([ground]);
        }
        let weight = self.settings.pull() * mass.at_most(self.bodies.details[ground as usize].mass * of(MOST_BURDEN));
        self.bodies.add_load(ground, weight, S::cross(point - self.bodies.rows.poses.get(ground).position, weight));
    }

    /// Brings a dynamic body that a character ran into up to its speed, by an impulse of at most `most`.
    pub(super) fn shove(&mut self, hit: &Hit<S>, velocity: S::Vector, up: S::Vector, most: S::Scalar) {
        let (body, rows) = (Key::from(hit.body).index, &self.bodies.rows);
        if !self.bodies.is_dynamic(body) {
            return;
        }
        // It pushes level and at the height of the center of mass, so that a crate slides and does not tip.
        let flat = |vector: S::Vector| vector - up * vector.dot(up);
        let is_overhead = hit.normal.dot(up) < of(-0.7);
        let direction = if is_overhead { -hit.normal } else { flat(-hit.normal).normalize_or_zero() };
        let (arm, before) = (flat(hit.point - rows.poses.get(body).position), rows.velocities.get(body));
        let linkage =
            Linkage { arms: &[Vector::ZERO, arm], responses: &[Zeroable::zeroed(), self.bodies.response(body)] };
        let lack = (velocity - before.at(arm)).dot(direction);
        let impulse = (lack * linkage.mass_for(linkage.compliance(direction))).at_most(most);
        let [_, after] = linkage.apply([before; 2], direction * impulse, Zeroable::zeroed());
        if impulse > Scalar::ZERO && in_range("a velocity", after).is_ok() {
            self.set_velocity(body, after);
        }
    }

    /// Moves a character's body a short way. It is drawn as if the last step had moved it.
    pub(super) fn carry(&mut self, body: u32, pose: Pose<S>) {
        let (record, steps) = (&mut self.bodies.records[body], self.journal.steps);
        let before = core::mem::replace(&mut record.pose, pose);
        (record.previous, record.moved_in) = (before, steps);
        if pose == before {
            return;
        }
        self.bodies.rows.poses.set(body, pose);
        let shift = (
            pose.position - before.position,
            pose.rotation.chord(before.rotation) * self.bodies.rows.extents.get(body).reach,
        );
        for index in self.bodies.colliders_of(body) {
            self.scene.advance(index, self.bodies.colliders[index as usize].in_world(pose), shift);
        }
        self.note_move(body);
    }
}
