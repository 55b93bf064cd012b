//! A world, with what has to be done to it at each step: sending its platforms along and walking its character.

use core::f32::consts::TAU;

use carom_dynamics::{Walk, World, WorldError, WorldSpace};
use carom_math::{Linear, Packed, Pose, Scalar, Vector};
use carom_narrow::BodyId;

use crate::blueprint::{Course, Cue, Laws, TIME_STEP};

/// In meters a second.
const WALKING_SPEED: f32 = 3.0;

/// A world and its script.
#[derive(Clone)]
pub struct Stage<S: WorldSpace<Scalar = f32>> {
    /// The world.
    pub world: World<S>,
    /// Each with the pose that it starts at.
    pub(crate) platforms: Vec<(BodyId, Pose<S>, Course)>,
    pub(crate) walker: Option<(BodyId, Vec<Cue>)>,
    /// The walker's velocity along y.
    rise: f32,
}

/// A world with no script.
impl<S: WorldSpace<Scalar = f32>> From<World<S>> for Stage<S> {
    fn from(world: World<S>) -> Self {
        Self { world, platforms: Vec::new(), walker: None, rise: 0.0 }
    }
}

impl<S: WorldSpace<Scalar = f32>> Stage<S> {
    /// Has the world run on so many threads.
    pub fn set_threads(&mut self, threads: u32) -> Result<(), WorldError> {
        self.world.set_settings(self.world.settings().clone().threads(threads))
    }

    /// Advances by [`TIME_STEP`].
    pub fn step(&mut self) -> Result<(), WorldError> {
        let (vector, time) =
            (|parts: [f32; 3]| S::Vector::from_fields(|axis| parts[axis]), (self.world.steps() + 1) as f32 * TIME_STEP);
        for &(body, start, Course { travel, period, spin }) in &self.platforms {
            let mut platform = self.world.body_mut(body)?;
            let turn = S::turn(S::cross(S::Vector::along(S::DIM - 1, spin * TIME_STEP), S::Vector::along(0, 1.0)));
            let position = start.position + vector(travel) * (0.5 - 0.5 * libm::cosf(TAU * time / period));
            platform.move_to(Pose::new(position, turn * platform.get().rotation()))?;
        }
        self.world.step(TIME_STEP)?;
        if let Some((body, cues)) = &self.walker {
            let (position, goal) = (
                self.world.body(*body)?.position(),
                cues.iter().rfind(|cue| cue.time <= time).and_then(|cue| cue.goal),
            );
            let mut way = goal.map_or(Vector::ZERO, |goal| vector(goal) - position);
            way[1] = 0.0;
            let mut velocity = way.normalize_or_zero() * (way.length() / TIME_STEP).at_most(WALKING_SPEED);
            velocity[1] = self.rise + Laws::USUAL.gravity * TIME_STEP;
            self.rise = self.world.move_character(*body, Walk::new(velocity, TIME_STEP))?.velocity[1];
        }
        Ok(())
    }
}
