//! At rest, no overlap is deeper than 2% of the thinner shape.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::Edit;

use super::{Law, Reading, Watch, Watcher};
use crate::moment::Moment;

pub(super) const RIGID: Law =
    Law { name: "rigid", unit: "mm", watch: Watcher::Moments(|start| Box::new(Rigid::new(start))) };

/// Of a shape's thickness. A body rests while no point of it moves by more than that either.
const SHARE: f32 = 0.02;

/// How long a body has to rest unless it sleeps, and how often overlaps are measured, in seconds.
const REST_TIME: f32 = 0.5;

struct Rigid {
    /// For each body, the pose that it has kept near to, and since when.
    places: Vec<(Pose, f32)>,
    measured_at: f32,
}

impl Rigid {
    fn new(now: &Moment) -> Self {
        Self { places: now.scenario.bodies.iter().map(|body| (body.pose, now.time)).collect(), measured_at: now.time }
    }
}

impl Watch for Rigid {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        for body in 0..self.places.len() {
            let ((place, _), solid, pose) = (self.places[body], &now.solids[body], now.pose(body));
            let shift = place.transform_point(solid.center).distance(now.center(body));
            if shift + place.rotation.chord(pose.rotation) * solid.reach > SHARE * solid.thickness {
                self.places[body] = (pose, now.time);
            }
        }
        let falls_asleep =
            now.are_all_asleep() && self.places.iter().any(|&(_, since)| since + REST_TIME > self.measured_at);
        if now.time < self.measured_at + REST_TIME && !falls_asleep {
            return Ok(None);
        }
        self.measured_at = now.time;

        let rests = |&body: &usize| now.is_asleep(body) || now.time >= self.places[body].1 + REST_TIME;
        let resting: Vec<_> = (0..self.places.len()).filter(rests).collect();
        let mut readings = Vec::new();
        for (a, b) in resting.iter().flat_map(|&a| resting.iter().map(move |&b| (a, b))) {
            if a < b && now.scenario.can_collide(a, b) {
                let bound = 1e3 * SHARE * now.solids[a].thickness.at_most(now.solids[b].thickness);
                readings.extend(now.distance(a, b, 0.0)?.map(|it| Reading::new("overlap", -1e3 * it, bound, [a, b])));
            }
        }
        Ok(readings.into_iter().max_by(Reading::compare))
    }

    fn edited(&mut self, _: &Moment, after: &Moment, _: &Edit) {
        *self = Self::new(after);
    }
}
