//! What is particular to Rapier in 3D.

#[path = "world.rs"]
mod world;

use peers::rapier::d3 as plain;
use rapier::JointAxis::{self, AngX, AngY, AngZ, LinX, LinY, LinZ};
use rapier::{JointAxesMask, LockedAxes};
use rapier3d::prelude as rapier;

pub use world::build;

/// Each with its index among a joint's axes.
const AXES: [(usize, JointAxis); 6] = [(0, LinX), (1, LinY), (2, LinZ), (3, AngX), (4, AngY), (5, AngZ)];

/// Those that a cone couples, of which the first has its limit.
const SWING: Option<(JointAxesMask, JointAxis)> = Some((JointAxesMask::ANG_Y.union(JointAxesMask::ANG_Z), AngY));

const ROTATION_LOCKS: [LockedAxes; 3] =
    [LockedAxes::ROTATION_LOCKED_X, LockedAxes::ROTATION_LOCKED_Y, LockedAxes::ROTATION_LOCKED_Z];
