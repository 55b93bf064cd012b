//! What a character has from its ground.

use super::Ground;
use super::footing::{Footing, Stand};
use super::walker::Gait;
use crate::WorldSpace;
use crate::constants::MOST_BURDEN;
use crate::error::in_range;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Rotation, Scalar, Space, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{Filter, Hit};

/// Ground with this share of a character's mass takes it along wherever it goes. What is lighter slips under it.
const FIRM_SHARE: f64 = 0.25;

/// What its ground has done to a character since the last walk.
#[derive(Clone, Copy)]
pub(super) struct Ride<S: Space> {
    pub body: u32,
    pub travel: S::Vector,
    /// Of the character, which has turned with the ground about up.
    pub rotation: S::Rotation,
    /// How the surface runs, and the velocity that the character has from the ground and that together.
    pub belt: S::Vector,
    pub velocity: S::Vector,
    pub level: S::Scalar,
    /// From 0 to 1: how far the ground takes it along.
    pub firmness: S::Scalar,
}

impl<S: WorldSpace> Ride<S> {
    /// `None` if it had no ground, or that has gone or is no longer in its way.
    pub fn new(
        state: &State<S>,
        (footing, pose): (&Footing<S>, Pose<S>),
        (up, dt): (S::Vector, S::Scalar),
        filter: &Filter<'_>,
    ) -> Option<Self> {
        let Stand { collider, pose: then, foot, level, normal } = footing.stand.filter(|_| up != Vector::ZERO)?;
        let index = state.scene.find(collider).filter(|&index| state.scene.seen(index, filter, 0).is_some())?;
        let (body, belt) = (state.bodies.colliders[index as usize].body, state.surface_velocity(index, normal));
        let (now, mut rotation) = (state.bodies.records[body].pose, pose.rotation);
        let position = pose.position - footing.drifted;
        let mut travel = travel_of([then, now], position + up * foot.dot(up));
        if S::DIM == 3 && now.rotation != then.rotation {
            let turn = now.rotation * then.rotation.inverse();
            rotation = (S::Rotation::from_arc(turn * up, up) * turn * rotation).normalize();
        }
        if !state.bodies.is_dynamic(body) {
            let velocity = state.ground_velocity(index, position + travel + foot, normal);
            return Some(Self { body, travel, rotation, belt, velocity, level, firmness: Scalar::ONE });
        }
        let firmness = state.firmness(body, footing.mass);
        if firmness < Scalar::ONE && now != then {
            travel = ((footing.drift - belt) * dt).lerp(travel, firmness);
            rotation = pose.interpolate(Pose { rotation, ..pose }, firmness).rotation.normalize();
        }
        Some(Self { body, travel, rotation, belt, velocity: footing.drift, level, firmness })
    }
}

/// How far a body has taken `point` along, from one pose to another.
pub(super) fn travel_of<S: WorldSpace>([then, now]: [Pose<S>; 2], point: S::Vector) -> S::Vector {
    let (travel, arm) = (now.position - then.position, point - then.position);
    if now.rotation == then.rotation { travel } else { travel + (now.rotation * then.rotation.inverse() * arm - arm) }
}

impl<S: WorldSpace> State<S> {
    /// For a character at `pose`.
    pub(super) fn stand(&self, ground: &Ground<S>, pose: Pose<S>, level: S::Scalar) -> Stand<S> {
        let (&Ground { collider, point, normal, .. }, body) = (ground, Key::from(ground.body).index);
        Stand { collider, pose: self.bodies.records[body].pose, foot: point - pose.position, level, normal }
    }

    pub(super) fn ground(&self, hit: Hit<S>, gait: &Gait<S>) -> Ground<S> {
        let Hit { body, collider, user_data, point, material, .. } = hit;
        let normal = if hit.normal.dot(gait.up) >= gait.cosine { hit.normal } else { gait.up };
        let velocity = self.ground_velocity(Key::from(collider).index, point, normal);
        Ground { body, collider, user_data, point, normal, velocity, material }
    }

    /// Makes a character's feet stick to a dynamic ground, as in an inelastic hit, and gives its new drift. So all the
    /// speed that it has from such ground is paid for with the ground's momentum.
    pub(super) fn share_momentum(&mut self, ground: &Ground<S>, footing: &Footing<S>) -> S::Vector {
        let (body, Footing { gait, mass, mut drift, .. }) = (Key::from(ground.body).index, *footing);
        if !self.bodies.is_awake(body) {
            return ground.velocity;
        }
        let (rows, response) = (&self.bodies.rows, self.bodies.response(body));
        let (arm, mut motion) = (ground.point - rows.poses.get(body).position, rows.velocities.get(body));
        let belt = ground.velocity - motion.at(arm);
        // What sinks under it meets as much inertia as it bears weight, so that the two fall as all things do.
        let borne = mass.at_most(self.bodies.details[body as usize].mass * of(MOST_BURDEN));
        for is_level in [false, true] {
            let slip = motion.at(arm) + belt - drift;
            let direction = if is_level { gait.flat(slip).normalize_or_zero() } else { gait.up };
            let (slip, answer) = (slip.dot(direction), response.to(direction, S::cross(arm, direction)));
            let mass = if is_level || slip > Scalar::ZERO { mass } else { borne };
            let gain = slip / (S::Scalar::ONE + mass * answer.at(arm).dot(direction));
            (drift, motion) = (drift + direction * gain, motion - answer * (mass * gain));
        }
        if in_range("a velocity", motion).and(in_range("a velocity", drift)).is_err() {
            return footing.drift;
        }
        self.bodies.rows.velocities.set(body, motion);
        drift
    }

    /// From 0 to 1: how far a dynamic body, with all that is joined to it, takes a character of this `mass` along.
    fn firmness(&self, body: u32, mass: S::Scalar) -> S::Scalar {
        let share_of = |body: u32| match self.bodies.is_dynamic(body) {
            true => self.bodies.details[body as usize].mass / (mass * of(FIRM_SHARE)),
            false => Scalar::ONE,
        };
        let (mut firmness, mut joined, mut next, mut done) = (share_of(body), Vec::new(), Some(body), 0);
        while let Some(member) = next.filter(|_| firmness < Scalar::ONE) {
            for (_, other) in self.joints.links.of(member) {
                if other != body && !joined.contains(&other) {
                    joined.push(other);
                    firmness += share_of(other);
                }
            }
            (next, done) = (joined.get(done).copied(), done + 1);
        }
        firmness.at_most(Scalar::ONE)
    }

    /// How the surface of a collider runs where its normal is `normal`.
    fn surface_velocity(&self, collider: u32, normal: S::Vector) -> S::Vector {
        let run =
            self.scene.posed(collider).1.rotation * self.bodies.colliders[collider as usize].material.surface_velocity;
        run - normal * run.dot(normal)
    }

    fn ground_velocity(&self, collider: u32, point: S::Vector, normal: S::Vector) -> S::Vector {
        self.velocity_at(self.bodies.colliders[collider as usize].body, point) + self.surface_velocity(collider, normal)
    }

    pub(super) fn velocity_at(&self, body: u32, point: S::Vector) -> S::Vector {
        self.bodies.rows.velocities.get(body).at(point - self.bodies.rows.poses.get(body).position)
    }
}
