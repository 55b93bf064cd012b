//! The engines of this build, behind one interface. Each has the scene's settings, and its own defaults for the rest.

use anyhow::Result;
use carom_scenes::Dimension::{Three, Two};
use carom_scenes::{AnyWorld, Blueprint, Dimension, Motion};

/// A scene that an engine has built.
pub trait Simulation {
    fn step(&mut self) -> Result<()>;

    /// The blueprint's bodies, in order.
    fn motions(&self) -> Vec<Motion>;

    /// A hash of the state, if the engine has one.
    fn checksum(&self) -> Option<u64> {
        None
    }

    /// The bytes that it holds apart from Rust's heap.
    fn foreign_bytes(&self) -> usize {
        0
    }
}

pub struct Engine {
    pub name: &'static str,
    pub dimensions: &'static [Dimension],
    /// Takes the number of threads too.
    pub build: fn(&Blueprint, u32) -> Result<Box<dyn Simulation>>,
}

pub const ENGINES: &[Engine] = &[
    Engine { name: "carom", dimensions: &[Two, Three], build },
    #[cfg(feature = "rapier")]
    Engine { name: "rapier", dimensions: &[Two, Three], build: super::rapier::build },
    #[cfg(feature = "box3d")]
    Engine { name: "box3d", dimensions: &[Three], build: super::box3d::build },
    #[cfg(feature = "box2d")]
    Engine { name: "box2d", dimensions: &[Two], build: super::box2d::build },
];

fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let mut world = blueprint.build()?;
    world.set_threads(threads)?;
    Ok(Box::new(world))
}

impl Simulation for AnyWorld {
    fn step(&mut self) -> Result<()> {
        Ok(AnyWorld::step(self)?)
    }

    fn motions(&self) -> Vec<Motion> {
        AnyWorld::motions(self)
    }

    fn checksum(&self) -> Option<u64> {
        Some(AnyWorld::checksum(self))
    }
}
