//! The same scenario from another point of view, or with a slightly different start. None keeps its edits or the corners
//! of its room.

use carom_math::d3::*;

use super::dice::Dice;
use super::scenario::{Kind, Scenario};

impl Scenario {
    fn variant(&self) -> Self {
        Self { edits: Vec::new(), room: None, ..self.clone() }
    }

    /// With all bodies turned about the origin. Whoever runs it has to turn gravity too.
    pub fn turned(&self, turn: Quat) -> Self {
        let mut turned = self.variant();
        for body in &mut turned.bodies {
            body.pose = Pose::new(Vec3::ZERO, turn) * body.pose;
            (body.velocity, body.spin) = (turn * body.velocity, turn * body.spin);
        }
        turned
    }

    /// With this velocity added to all bodies. The fixed ones become kinematic.
    pub fn moving(&self, velocity: Vec3) -> Self {
        let mut moving = self.variant();
        for body in &mut moving.bodies {
            body.velocity += velocity;
            if body.kind == Kind::Fixed {
                body.kind = Kind::Kinematic;
            }
        }
        moving
    }

    /// With each dynamic body's velocity, spin, mass and material off by up to `share`, at random. Poses stay, so that
    /// nothing comes to overlap. A body at rest gets that share of the speed of a fall by its `sizes`, which is
    /// enough to tip what is balanced.
    pub fn nudged(&self, seed: u64, share: f32, sizes: &[f32]) -> Self {
        let (mut nudged, mut dice) = (self.variant(), Dice::new(seed, self.dimension));
        let room_velocity = self.moving_floor().map_or(Vec3::ZERO, |floor| self.bodies[floor].velocity);
        for (body, size) in nudged.bodies.iter_mut().zip(sizes).filter(|(body, _)| body.is_dynamic()) {
            let fall = libm::sqrtf(2.0 * self.gravity.abs() * size);
            body.velocity += dice.direction() * (share * (body.velocity.distance(room_velocity) + fall));
            body.spin += dice.spin(share * (body.spin.length() + fall / size));
            body.locked_rotation.into_iter().for_each(|axis| body.spin[axis] = 0.0);
            body.mass *= 1.0 + dice.signed(share);
            body.material.friction *= 1.0 + dice.signed(share);
            body.material.restitution *= 1.0 - dice.range(0.0, share);
        }
        nudged
    }
}
