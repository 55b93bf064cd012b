//! Sensors, and the colliders that are near them or in them.

#[cfg(feature = "serde")]
mod saved;

use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::constants::BULLET_SHARE;
use crate::crew::{Crew, Outputs};
use crate::events::{Journal, SensorEvent, party};
use crate::graph::Links;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::internal::reused;
use carom_math::{Linear, Scalar};
use carom_narrow::internal::{Colliders, Slots};
use carom_narrow::{Motion, Sweep, overlaps, sweep};

#[cfg(feature = "serde")]
pub(crate) use saved::load_visit;

#[derive(Default)]
pub(crate) struct Sensors {
    pub visits: Slots<Visit>,
    pub links: Links,
    /// The visits to look at after the next step, besides those of awake bodies. Some may be gone, or listed again.
    due: Vec<u32>,
    verdicts: Outputs<Vec<Verdict>>,
}

reused!([] Sensors { visits, links, due; verdicts });

/// So many visits are worth a share of their own.
const GRAIN: usize = 24;

/// What has become of a visit.
struct Verdict {
    visit: u32,
    is_near: bool,
    is_inside: bool,
    has_crossed: bool,
}

/// A collider whose box overlaps that of a sensor.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    /// The sensor, and then the visitor.
    pub colliders: [u32; 2],
    pub is_inside: bool,
    is_due: bool,
}

impl Visit {
    pub fn new(colliders: [u32; 2]) -> Self {
        Self { colliders, is_inside: false, is_due: false }
    }

    pub fn event<S: WorldSpace>(&self, scene: &Colliders<S>, bodies: &Bodies<S>, step: u64) -> SensorEvent {
        let [sensor, visitor] = self.colliders.map(|index| party(index, scene, bodies));
        SensorEvent { sensor, visitor, step }
    }
}

impl Sensors {
    /// Adds the visit of a sensor and a visitor, which are those of the bodies `ends`, unless it is known.
    pub fn add(&mut self, colliders: [u32; 2], ends: [u32; 2]) {
        if !self.links.between(ends).any(|visit| self.visits[visit].colliders == colliders) {
            self.insert(Visit { colliders, is_inside: false, is_due: true }, ends);
        }
    }

    fn insert(&mut self, visit: Visit, ends: [u32; 2]) {
        let (is_due, index) = (visit.is_due, self.visits.insert(visit));
        self.links.insert(index, ends);
        self.due.extend(is_due.then_some(index));
    }

    pub fn remove(&mut self, visit: u32) -> Visit {
        self.links.remove(visit);
        self.visits.remove(visit)
    }

    /// Each visit that is due once, the last listed first. They are then no longer due.
    fn take_due(&mut self) -> Vec<u32> {
        let (mut due, (visits, _)) = (core::mem::take(&mut self.due), self.visits.open());
        due.reverse();
        due.retain(|&visit| visits[visit as usize].as_mut().is_some_and(|visit| core::mem::take(&mut visit.is_due)));
        due
    }

    /// Has all visits of a body looked at.
    #[inline]
    pub fn disturb(&mut self, body: u32) {
        for (visit, _) in self.links.of(body) {
            if !core::mem::replace(&mut self.visits[visit].is_due, true) {
                self.due.push(visit);
            }
        }
    }
}

/// Tells who has entered and left, now that all bodies are where the step leaves them.
pub(crate) fn update<S: WorldSpace>(
    sensors: &mut Sensors,
    journal: &mut Journal<S>,
    scene: &Colliders<S>,
    bodies: &Bodies<S>,
    crew: &Crew,
) {
    if sensors.visits.count() > 0 {
        bodies.awake.iter().for_each(|&body| sensors.disturb(body));
    }
    let (mut due, mut verdicts, step) = (sensors.take_due(), core::mem::take(&mut sensors.verdicts), journal.step());
    crew.each_into(&mut due, GRAIN, &mut verdicts, |_, &mut visit, verdicts| {
        let Visit { colliders, is_inside: was_inside, .. } = sensors.visits[visit];
        let [(sensor, sensor_pose), (visitor, visitor_pose)] = colliders.map(|index| scene.posed(index));
        let is_near = scene.are_near(colliders);
        let is_inside = is_near && overlaps(sensor, sensor_pose, visitor, visitor_pose) == Ok(true);
        let has_crossed = !was_inside && !is_inside && crossed(colliders, scene, bodies, step);
        verdicts.push(Verdict { visit, is_near, is_inside, has_crossed });
    });
    for Verdict { visit: index, is_near, is_inside, has_crossed } in verdicts.drain() {
        let visit = &mut sensors.visits[index];
        if has_crossed || is_inside && !visit.is_inside {
            journal.pending.sensors_entered.push(visit.event(scene, bodies, step));
        }
        if has_crossed || visit.is_inside && !is_inside {
            journal.pending.sensors_left.push(visit.event(scene, bodies, step));
        }
        visit.is_inside = is_inside;
        if !is_near {
            sensors.remove(index);
        }
    }
    due.clear();
    (sensors.due, sensors.verdicts) = (due, verdicts);
}

/// Whether two colliders that are apart before and after a step met during it.
fn crossed<S: WorldSpace>(colliders: [u32; 2], scene: &Colliders<S>, bodies: &Bodies<S>, step: u64) -> bool {
    let [a, b] = colliders.map(|index| &bodies.colliders[index as usize]);
    // A character has no shift, although the step may have moved it.
    let [(from, from_swing), (to, to_swing)] = [a, b].map(|collider| {
        let record = &bodies.records[collider.body];
        (record.pose.position - record.pose_before(step).position, bodies.shifts[collider.body as usize].swing)
    });
    if (to - from).length() + from_swing + to_swing <= a.size.depth.at_most(b.size.depth) * of(BULLET_SHARE) {
        return false;
    }
    let [(shape_a, end_a), (shape_b, end_b)] = colliders.map(|index| scene.posed(index));
    let [start_a, start_b] = [a, b].map(|collider| collider.in_world(bodies.records[collider.body].pose_before(step)));
    matches!(
        sweep(shape_a, Motion::between(start_a, end_a), shape_b, Motion::between(start_b, end_b)),
        Ok(Sweep::Hit(_))
    )
}
