//! What has friction and cannot roll comes to rest, and sleeps.
//!
//! A body that may move for ever keeps all that it touches awake. So a body's time counts only while no such body is
//! awake and near it, directly or by way of others.

use anyhow::Result;
use carom_math::Scalar;
use carom_scenes::Geometry;
use carom_scenes::random::{Edit, Material};

use super::{Law, Reading, Watch, Watcher};
use crate::moment::Moment;

pub(super) const REST: Law =
    Law { name: "rest", unit: "s", watch: Watcher::Moments(|start| Box::new(Rest::new(start))) };

/// With less friction, or more restitution, things take too long to tell.
const LEAST_FRICTION: f32 = 0.2;
const MOST_RESTITUTION: f32 = 0.5;

/// A hull with more corners rolls.
const MOST_CORNERS: usize = 8;

/// A body has this many seconds, and so many times as long as a fall through the room takes.
const PATIENCE: f32 = 10.0;
const FALLS: f32 = 10.0;

/// Bodies may share an island if they are this near, in meters. It is checked this often, in seconds.
const NEAR: f32 = 0.05;
const INTERVAL: f32 = 0.1;

struct Rest {
    /// For each body, whether it has to come to rest, and since when it has been awake and left alone.
    must_rest: Vec<bool>,
    since: Vec<f32>,
    patience: f32,
    checked_at: f32,
}

fn can_roll(geometry: &Geometry, is_flat: bool) -> bool {
    match geometry {
        Geometry::Cuboid { .. } => false,
        Geometry::Hull { points } | Geometry::SolidMesh { vertices: points, .. } => points.len() > MOST_CORNERS,
        Geometry::Cylinder { .. } | Geometry::Cone { .. } | Geometry::TaperedCylinder { .. } => !is_flat,
        Geometry::Compound { parts } => parts.iter().any(|(_, part)| can_roll(part, is_flat)),
        _ => true,
    }
}

impl Rest {
    fn new(now: &Moment) -> Self {
        let (scenario, count) = (&now.scenario, now.solids.len());
        let is_dull =
            |Material { friction, restitution }| friction >= LEAST_FRICTION && restitution <= MOST_RESTITUTION;
        let is_ground_dull = scenario.bodies.iter().all(|body| body.is_dynamic() || is_dull(body.material));
        // What rides in a moving room has a velocity, so its sleep cannot be seen. A script never lets be.
        let can_rest =
            is_ground_dull && scenario.gravity > 0.0 && now.moving_floor.is_none() && !scenario.is_scripted();
        let height = scenario.room.filter(|_| can_rest).map(|[low, high]| high.y - low.y);
        let must_rest = scenario.bodies.iter().enumerate().map(|(index, body)| {
            let is_loose = body.is_dynamic() && body.collides && scenario.assembly(index).len() == 1;
            height.is_some() && is_loose && is_dull(body.material) && !can_roll(&body.geometry, now.is_flat())
        });
        let patience = PATIENCE + height.map_or(0.0, |height| FALLS * (2.0 * height / scenario.gravity).sqrt());
        Self { must_rest: must_rest.collect(), since: vec![now.time; count], patience, checked_at: now.time }
    }

    /// The bodies that have to rest, and that nothing keeps awake but each other.
    fn restless(&self, now: &Moment) -> Result<Vec<usize>> {
        let awake = now.dynamic().filter(|&body| !now.is_asleep(body));
        let (mut alone, mut stirring): (Vec<_>, Vec<_>) = awake.partition(|&body| self.must_rest[body]);
        while let Some(body) = stirring.pop() {
            for other in std::mem::take(&mut alone) {
                let reach = NEAR + INTERVAL * (now.top_speed(body) + now.top_speed(other));
                if now.distance(body, other, reach)?.is_some() { &mut stirring } else { &mut alone }.push(other);
            }
        }
        Ok(alone)
    }
}

impl Watch for Rest {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        if now.time < self.checked_at + INTERVAL {
            return Ok(None);
        }
        let restless = self.restless(now)?;
        self.checked_at = now.time;
        for (_, since) in self.since.iter_mut().enumerate().filter(|(body, _)| !restless.contains(body)) {
            *since = now.time;
        }
        let earliest = restless.iter().map(|&body| self.since[body]).fold(now.time, f32::at_most);
        let longest = restless.into_iter().filter(|&body| self.since[body] == earliest);
        Ok(longest.max_by(|&a, &b| now.top_speed(a).total_cmp(&now.top_speed(b))).map(|body| {
            let what = format!("awake (at {:.3} m/s) for", now.top_speed(body));
            Reading::new(&what, now.time - earliest, self.patience, [body])
        }))
    }

    fn edited(&mut self, _: &Moment, after: &Moment, _: &Edit) {
        *self = Self::new(after);
    }

    /// A body whose time began within the scenario's duration gets all of it.
    fn is_waiting(&self, now: &Moment) -> bool {
        let is_pending = |&since: &f32| since < self.checked_at && self.checked_at - since <= self.patience;
        self.since.iter().any(|since| *since < now.scenario.duration && is_pending(since))
    }
}
