//! What is particular to Rapier in 2D.

#[path = "world.rs"]
mod world;

use carom_scenes::random::TWIST;
use peers::rapier::d2 as plain;
use rapier::{JointAxesMask, JointAxis, LockedAxes};
use rapier2d::prelude as rapier;

pub use world::build;

/// Each with its index among a joint's axes.
const AXES: [(usize, JointAxis); 3] = [(0, JointAxis::LinX), (1, JointAxis::LinY), (TWIST, JointAxis::AngX)];

/// Those that a cone couples, of which the first has its limit.
const SWING: Option<(JointAxesMask, JointAxis)> = None;

const ROTATION_LOCKS: [LockedAxes; 3] = [LockedAxes::empty(), LockedAxes::empty(), LockedAxes::ROTATION_LOCKED];
