//! Rapier. Its 2D and 3D crates have the same names, so `world.rs` is compiled once against each.

#![expect(clippy::duplicate_mod, reason = "the two crates share no trait to be generic over")]

mod d2;
mod d3;

use anyhow::Result;
use carom_scenes::{Blueprint, Dimension};

use super::engines::Simulation;

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    match blueprint.dimension() {
        Dimension::Two => d2::build(blueprint, threads),
        Dimension::Three => d3::build(blueprint, threads),
    }
}
