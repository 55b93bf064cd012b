//! What an engine has to do to be soaked. Bodies are named by their indexes in the scenario.

use anyhow::Result;
use carom_math::d3::{Pose, Vec3};
use carom_scenes::Motion;
use carom_scenes::random::{Body, Kind, Scenario};

/// An engine at its default settings.
#[derive(Clone, Copy)]
pub struct Engine {
    /// What the counts call it.
    pub name: &'static str,
    /// The nearest scenario that it can express, which is then run and judged.
    pub adapt: fn(Scenario) -> Result<Scenario>,
    /// Builds an adapted scenario.
    pub build: fn(&Scenario) -> Result<Box<dyn Simulation>>,
}

/// A scenario that an engine has built.
pub trait Simulation {
    /// Advances by `dt` seconds. It fails if the engine gives up on a body.
    fn step(&mut self, dt: f32) -> Result<()>;

    /// How the bodies move, in order. A velocity is that of the center of mass.
    fn motions(&self) -> Vec<Motion>;

    /// Gives gravity another direction, before the first step.
    fn set_gravity(&mut self, gravity: Vec3) -> Result<()>;

    /// Puts a body at `pose`, with the velocity that it has.
    fn teleport(&mut self, index: usize, pose: Pose) -> Result<()>;

    /// Gives a body the mass of `body`.
    fn set_mass(&mut self, index: usize, body: &Body) -> Result<()>;

    /// Gives a body the shape of `body`, at the same mass.
    fn set_shape(&mut self, index: usize, body: &Body) -> Result<()>;

    /// Gives a body another kind. Unless that is dynamic, it stops.
    fn set_kind(&mut self, index: usize, kind: Kind) -> Result<()>;
}
