//! Nothing leaves a closed box, passes through a solid, or is frozen. The run itself sees what is frozen.

use std::collections::BTreeMap;

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::Geometry;
use carom_scenes::random::{Edit, Role};

use super::{Law, Reading, Watch, Watcher};
use crate::moment::Moment;

/// Its figure is 0 while it holds. Any other is counted in the body's own reach, and is over 1.
pub(crate) const INSIDE: Law =
    Law { name: "inside", unit: "radii", watch: Watcher::Moments(|start| Box::new(Inside::new(start))) };

/// An obstacle that turns by more than this in a step, in radians, may have swung round a body.
const STEADY_TURN: f32 = 0.2;

/// A body flew straight if its velocity and its way say so to this share.
const STRAIGHT: f32 = 1e-3;

struct Inside {
    /// Each body that started in a vessel, and that vessel.
    cargo: Vec<[usize; 2]>,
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

/// How far a body's center is outside a vessel. It is negative within.
fn distance_from_vessel(now: &Moment, body: usize, vessel: usize) -> f32 {
    let (center, [least, most]) =
        (now.pose(vessel).inverse_transform_point(now.center(body)), now.solids[vessel].bounds);
    let beyond = (least - center).max(center - most);
    if now.is_flat() { beyond.truncate().max_element() } else { beyond.max_element() }
}

/// Whether nothing but gravity has turned a body's course or changed its spin in the last step.
fn flew_straight(now: &Moment, body: usize) -> bool {
    let (after, [velocity, spin]) = (&now.scenario.bodies[body], now.previous_velocities[body]);
    let way = now.center(body) - now.previous[body].transform_point(now.solids[body].center);
    let slack = STRAIGHT * way.length() + now.scenario.gravity * now.dt * now.dt;
    let is_spin_kept = spin.distance(after.spin) * now.dt <= STRAIGHT + 0.5 * spin.length() * now.dt;
    is_spin_kept && [velocity, after.velocity].iter().all(|&velocity| way.distance(velocity * now.dt) <= slack)
}

/// How far a body's core can have strayed in the last step from its chord of this length, as an obstacle sees it.
fn detour(now: &Moment, body: usize, obstacle: usize, length: f32) -> f32 {
    let own = &now.solids[body];
    let swing = now.turn(obstacle) * (now.center(body).distance(now.center(obstacle)) + length);
    if flew_straight(now, body) && flew_straight(now, obstacle) {
        let bend = now.scenario.gravity * now.dt * now.dt + STRAIGHT * length;
        return bend + swing + 2.0 * own.core.distance(own.center);
    }
    // A blow gives it up to twice the speed of what strikes it, and half of that way leads back to the chord.
    let travel = |it: usize| now.travel(it);
    let is_near = |&it: &usize| {
        now.center(it).distance(now.center(body)) <= own.reach + now.solids[it].reach + travel(body) + 3.0 * travel(it)
    };
    own.reach + now.dynamic().filter(is_near).map(travel).fold(length, f32::at_least)
}

impl Inside {
    fn new(start: &Moment) -> Self {
        let vessels = (0..start.solids.len()).filter(|&it| start.scenario.bodies[it].role == Role::Vessel);
        let pairs = vessels.flat_map(|vessel| start.dynamic().map(move |body| [body, vessel]));
        let cargo = pairs.filter(|&[body, vessel]| body != vessel && distance_from_vessel(start, body, vessel) < 0.0);
        Self { cargo: cargo.collect(), entries: BTreeMap::new() }
    }

    /// A body that is wholly on the other side of a vessel's wall than at the start.
    fn leak(&self, now: &Moment, body: usize, vessel: usize) -> Option<Reading> {
        let (what, side) =
            if self.cargo.contains(&[body, vessel]) { ("out of its vessel", 1.0) } else { ("into a vessel", -1.0) };
        let way = side * distance_from_vessel(now, body, vessel) - now.solids[body].reach;
        (way > 0.0).then(|| breach(what, way, now, &[body, vessel], true))
    }

    /// A body whose core has come out on the far side of a convex obstacle.
    fn passage(&mut self, now: &Moment, body: usize, obstacle: usize) -> Result<Option<Reading>> {
        let (solid, own) = (&now.solids[obstacle], &now.solids[body]);
        let core = |pose: Pose, frame: Pose| frame.inverse_transform_point(pose.transform_point(own.core));
        let fresh = || Entry { from: core(now.previous[body], now.previous[obstacle]), was_within: false };
        let known = self.entries.remove(&[body, obstacle]);
        let (was_sunk, Entry { from, was_within }) = (known.is_some(), known.unwrap_or_else(fresh));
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
        let detour = detour(now, body, obstacle, length).at_least(if was_sunk { length + own.reach } else { 0.0 });
        let (mut is_blocked, role) = (true, now.scenario.bodies[obstacle].role);
        for &side in &sides[..if now.is_flat() { 2 } else { 4 }] {
            is_blocked &= meets(from + side * detour)?.is_some();
        }
        is_blocked |= role == Role::Partition;
        let has_passed = is_blocked || (was_within && length - before - beyond > 0.9 * solid.thickness);
        let is_escape = is_blocked && matches!(role, Role::Floor | Role::Wall | Role::Partition);
        Ok(has_passed.then(|| breach("through a solid", length, now, &[body, obstacle], is_escape)))
    }
}

impl Watch for Inside {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        let (bodies, mut readings) = (&now.scenario.bodies, Vec::new());
        for body in now.mobile().filter(|&body| bodies[body].collides) {
            readings.extend(escape(now, body)?);
            for (obstacle, solid) in now.solids.iter().enumerate() {
                let is_convex =
                    solid.thickness.is_finite() && !matches!(bodies[obstacle].geometry, Geometry::Compound { .. });
                // Cargo may well cross the center of its vessel.
                if obstacle == body || self.cargo.contains(&[obstacle, body]) {
                    continue;
                } else if bodies[obstacle].role == Role::Vessel {
                    readings.extend(self.leak(now, body, obstacle));
                } else if is_convex {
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
