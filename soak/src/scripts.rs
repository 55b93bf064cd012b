//! A scenario's scripts in carom: sending kinematic bodies along their courses, and walking characters.

use std::f32::consts::TAU;

use anyhow::Result;
use carom_dynamics::d3::{BodyId, Pose, Quat, Vec3};
use carom_dynamics::{Walk, World};
use carom_math::{Linear, Scalar, Vector};
use carom_scenes::Translate;
use carom_scenes::random::{Body, Script};

/// A body with a script.
pub(crate) struct Actor {
    id: BodyId,
    /// As it started.
    body: Body,
    /// Of a character: its velocity along y, and whether it has ground.
    rise: f32,
    stands: bool,
}

impl Actor {
    pub fn new(id: BodyId, body: &Body) -> Option<Self> {
        body.script.is_some().then(|| Self { id, body: body.clone(), rise: 0.0, stands: false })
    }

    /// Before the step that ends at `time`.
    pub fn aim<S: Translate>(&self, world: &mut World<S>, time: f32) -> Result<()> {
        if let Some(Script::Course { travel, period, spin }) = self.body.script {
            let position = self.body.pose.position + travel * (0.5 - 0.5 * libm::cosf(TAU * time / period));
            let rotation = Quat::from_axis_angle(Vec3::Y, spin * time) * self.body.pose.rotation;
            world.body_mut(self.id)?.move_to(S::pose(Pose::new(position, rotation)))?;
        }
        Ok(())
    }

    /// After that step.
    pub fn walk<S: Translate>(&mut self, world: &mut World<S>, gravity: f32, [time, dt]: [f32; 2]) -> Result<()> {
        let Some(Script::Walk { push_force, gap, cues }) = &self.body.script else { return Ok(()) };
        let (mut velocity, mut jump) = (Vec3::ZERO, 0.0);
        if let Some(cue) = cues.iter().rfind(|cue| cue.time <= time) {
            let way = (cue.goal - S::motion(world.body(self.id)?).pose().position).reject_from(Vec3::Y);
            (velocity, jump) = (way.normalize_or_zero() * cue.speed.at_most(way.length() / dt), cue.jump);
        }
        velocity.y = if self.stands && jump > 0.0 { jump } else { self.rise - gravity * dt };
        let walk = Walk::new(S::vector(velocity.into()), dt).mass(self.body.mass).push_force(*push_force).gap(*gap);
        let movement = world.move_character(self.id, walk)?;
        (self.rise, self.stands) = (movement.velocity[1], movement.ground.is_some());
        Ok(())
    }
}
