//! Nothing leaves a closed box, passes through a solid, or is frozen. The run itself sees what is frozen.

use std::collections::BTreeMap;

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::Geometry;
use carom_scenes::random::{Edit, Role};

use super::{Law, Reading, Watch};
use crate::moment::Moment;

/// Its figure is 0 while it holds. Any other is counted in the body's own reach, and is over 1.
pub(crate) const INSIDE: Law = Law { name: "inside", unit: "radii", watch: |_| Box::new(Inside::default()) };

/// An obstacle that turns by more than this in a step, in radians, may have swung round a body.
const STEADY_TURN: f32 = 0.2;

#[derive(Default)]
struct Inside {
    /// For each body and obstacle that it is sunk into.
    entries: BTreeMap<[usize; 2], Entry>,
}

struct Entry {
    /// Where the body's core was before it sank in, in the obstacle's frame.
    from: Vec3,
    /// Whether the core has been seen within the obstacle since.
    was_within: bool,
}

fn breach(what: &str, way: f32, now: &Moment, bodies: &[usize], is_severe: bool) -> Reading {
    Reading { is_severe, ..Reading::new(what, 1.0 + way / now.solids[bodies[0]].reach, 1.0, bodies) }
}

/// A body that is wholly outside the room, or wholly below a floor that has no thickness.
fn escape(now: &Moment, body: usize) -> Result<Option<Reading>> {
    let (center, reach) = (now.center(body), now.solids[body].reach);
    let outside = now.scenario.room.map_or(0.0, |[least, most]| center.distance(center.max(least).min(most)));
    if outside > reach {
        return Ok(Some(breach("out of the room", outside - reach, now, &[body], true)));
    }
    for (floor, solid) in now.solids.iter().enumerate().filter(|(_, solid)| solid.thickness.is_infinite()) {
        let center = now.pose(floor).inverse_transform_point(center);
        if center.y < solid.bounds[1].y
            && let Some(depth) = solid.ray_distance(center, Vec3::Y)?
            && depth > reach
        {
            return Ok(Some(breach("below the floor", depth - reach, now, &[body, floor], true)));
        }
    }
    Ok(None)
}

impl Inside {
    /// A body whose core has come out on the far side of a convex obstacle.
    fn passage(&mut self, now: &Moment, body: usize, obstacle: usize) -> Result<Option<Reading>> {
        let (solid, own) = (&now.solids[obstacle], &now.solids[body]);
        let core = |pose: Pose, frame: Pose| frame.inverse_transform_point(pose.transform_point(own.core));
        let fresh = || Entry { from: core(now.previous[body], now.previous[obstacle]), was_within: false };
        let Entry { from, was_within } = self.entries.remove(&[body, obstacle]).unwrap_or_else(fresh);
        let to = core(now.pose(body), now.pose(obstacle));
        let [least, most] = solid.bounds;
        let is_near = from.min(to).all_less_or_equal(most) && least.all_less_or_equal(from.max(to));
        let (length, way) = (from.distance(to), (to - from).normalize_or_zero());
        if !is_near || way == Vec3::ZERO {
            return Ok(None);
        }
        let meets = |start: Vec3| anyhow::Ok(solid.ray_distance(start, way)?.filter(|&it| it > 0.0 && it <= length));
        let is_steady = now.previous[obstacle].rotation.chord(now.pose(obstacle).rotation) < STEADY_TURN;
        let Some(before) = meets(from)?.filter(|_| is_steady && now.scenario.can_collide(body, obstacle)) else {
            return Ok(None);
        };
        let beyond = solid.ray_distance(to, -way)?.unwrap_or(length);
        if beyond == 0.0 || now.distance(body, obstacle, -0.25 * own.thickness.at_most(solid.thickness))?.is_some() {
            self.entries.insert([body, obstacle], Entry { from, was_within: was_within || beyond == 0.0 });
            return Ok(None);
        }

        // A core that was not seen within may have gone round, unless the straight way is blocked on all sides too.
        let across = if now.is_flat() { Vec3::Z.cross(way) } else { way.any_perpendicular().normalize() };
        let sides = [across, -across, way.cross(across), across.cross(way)];
        let mut is_blocked = true;
        for &side in &sides[..if now.is_flat() { 2 } else { 4 }] {
            is_blocked &= meets(from + side * (length + own.reach))?.is_some();
        }
        let has_passed = is_blocked || (was_within && length - before - beyond > 0.9 * solid.thickness);
        let is_escape = is_blocked && matches!(now.scenario.bodies[obstacle].role, Role::Floor | Role::Wall);
        Ok(has_passed.then(|| breach("through a solid", length, now, &[body, obstacle], is_escape)))
    }
}

impl Watch for Inside {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        let (bodies, mut readings) = (&now.scenario.bodies, Vec::new());
        for body in now.dynamic().filter(|&body| bodies[body].collides) {
            readings.extend(escape(now, body)?);
            for (obstacle, solid) in now.solids.iter().enumerate() {
                let is_convex =
                    solid.thickness.is_finite() && !matches!(bodies[obstacle].geometry, Geometry::Compound { .. });
                if is_convex && obstacle != body {
                    readings.extend(self.passage(now, body, obstacle)?);
                }
            }
        }
        Ok(readings.into_iter().max_by(Reading::compare))
    }

    fn edited(&mut self, _: &Moment, _: &Moment, _: &Edit) {
        self.entries.clear();
    }
}
