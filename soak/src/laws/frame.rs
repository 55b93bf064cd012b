//! A scene that is not chaotic goes the same when all of it is turned, with gravity, or moves at 100 m/s.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::Dimension;
use carom_scenes::random::Scenario;

use super::alike::{Alike, Trusted};
use super::{Law, Watch, Watcher};
use crate::engine::Engine;
use crate::rerun::Rerun;

pub(super) const FRAME: Law = Law { name: "frame", unit: "mm", watch: Watcher::Reruns(watch) };

/// In meters a second, and in radians. The angle and the directions lay no axis on another.
const SPEED: f32 = 100.0;
const ANGLE: f32 = 2.0;
const HEADING: Vec3 = Vec3::new(0.8, 0.36, -0.48);
const AXIS: Vec3 = Vec3::new(0.36, 0.48, 0.8);

fn watch(engine: &Engine, scenario: &Scenario) -> Result<Box<dyn Watch>> {
    let is_flat = scenario.dimension == Dimension::Two;
    let heading = if is_flat { HEADING.scale(Vec3::new(1.0, 1.0, 0.0)).normalize() } else { HEADING };
    let mut reruns = vec![("at 100 m/s, off by", Rerun::moving(engine, scenario, heading * SPEED)?)];

    // A lock is about an axis of the world, which the turn has to keep.
    let mut locks = scenario.bodies.iter().filter_map(|body| body.locked_rotation);
    let lock = if is_flat { Some(2) } else { locks.next() };
    if locks.all(|other| Some(other) == lock) {
        let turn = Quat::from_axis_angle(lock.map_or(AXIS, |axis| [Vec3::X, Vec3::Y, Vec3::Z][axis]), ANGLE);
        reruns.push(("turned, off by", Rerun::turned(engine, scenario, turn)?));
    }
    Ok(Box::new(Alike::new(engine, scenario, reruns, Trusted::Run)))
}
