//! A second run of a scenario that mechanics says must go as the first, seen from where the first is.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::Scenario;

use crate::engine::{Engine, Simulation};
use crate::run::step;

pub(crate) struct Rerun {
    simulation: Box<dyn Simulation>,
    /// How the whole scene is turned, and the velocity that it has been given.
    turn: Quat,
    velocity: Vec3,
    /// How many steps it takes for one of the first run.
    pub parts: usize,
    /// In seconds.
    time: f64,
}

impl Rerun {
    /// In steps that are so many times shorter.
    pub fn new(engine: &Engine, scenario: &Scenario, parts: usize) -> Result<Self> {
        Ok(Self { simulation: (engine.build)(scenario)?, turn: Quat::IDENTITY, velocity: Vec3::ZERO, parts, time: 0.0 })
    }

    pub fn turned(engine: &Engine, scenario: &Scenario, turn: Quat) -> Result<Self> {
        let mut rerun = Self { turn, ..Self::new(engine, &scenario.turned(turn), 1)? };
        rerun.simulation.set_gravity(turn * Vec3::Y * -scenario.gravity)?;
        Ok(rerun)
    }

    pub fn moving(engine: &Engine, scenario: &Scenario, velocity: Vec3) -> Result<Self> {
        Ok(Self { velocity, ..Self::new(engine, &scenario.moving(velocity), 1)? })
    }

    /// How far the whole scene has moved.
    pub fn shift(&self) -> Vec3 {
        self.velocity * self.time as f32
    }

    /// The poses after `dt` more seconds, or `None` if the engine fails or loses a body.
    pub fn advance(&mut self, dt: f32) -> Option<Vec<Pose>> {
        let motions = (0..self.parts).try_fold(Vec::new(), |_, _| step(&mut *self.simulation, dt / self.parts as f32));
        self.time += f64::from(dt);
        let view = Pose::new(self.shift(), self.turn);
        Some(motions.ok()?.iter().map(|motion| view.inverse_times(motion.pose())).collect())
    }
}
