//! A scenario in Rapier. `world.rs` is compiled once against its 2D crate, and once against its 3D one.

#![expect(clippy::duplicate_mod, reason = "the two crates share no trait to be generic over")]

mod d2;
mod d3;

use anyhow::Result;
use carom_scenes::random::{Joint, JointKind, Scenario};
use carom_scenes::{Dimension, Geometry};
use carom_soak::Simulation;

use crate::stand_ins::Abilities;

pub const ABILITIES: Abilities = Abilities { has_shape, corners: 64, fit_joint };

fn has_shape(geometry: &Geometry) -> bool {
    use Geometry::*;
    matches!(geometry, Capsule { .. } | Cylinder { .. } | Cone { .. } | RoundedCuboid { .. })
}

/// An axis has a spring or a motor, but not both. A distance has no least length, so a rod becomes a rope.
fn fit_joint(joint: &mut Joint, _: Dimension) {
    joint.axes.iter_mut().filter(|axis| axis.spring.is_some()).for_each(|axis| axis.motor = None);
    if let (JointKind::Distance, Some([least, _])) = (joint.kind, &mut joint.axes[0].limits) {
        *least = 0.0;
    }
}

pub fn build(scenario: &Scenario) -> Result<Box<dyn Simulation>> {
    if scenario.dimension == Dimension::Two { d2::build(scenario) } else { d3::build(scenario) }
}
