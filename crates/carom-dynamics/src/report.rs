//! Makes the solver's result known: poses, bounds, who has moved, and who may sleep.

use crate::bodies::{Bodies, BodyRecord, Shift, Velocity, chain};
use crate::constants::{AHEAD, REST_SPEED, REST_TIME};
use crate::contacts::Contacts;
use crate::crew::{Crew, Outputs, Shared};
use crate::events::{BodyEvent, Journal};
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::sleep::Sleepers;
use crate::solver::Solver;
use crate::{BodyKind, Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::fetch_item;
use carom_math::internal::{Zeroable, of};
use carom_math::{Mask, Packed, Pose, Rotation, Scalar};
use carom_narrow::internal::{Colliders, Key};
use carom_shapes::Aabb;

/// What one share of the bodies has to tell.
pub(crate) struct Report<S: WorldSpace> {
    moved: Vec<BodyEvent>,
    frozen: Vec<BodyEvent>,
    drowsy: Vec<u32>,
    /// The colliders that need a new box.
    boxes: Vec<(u32, Aabb<S>)>,
}

impl<S: WorldSpace> Default for Report<S> {
    fn default() -> Self {
        Self { moved: Vec::new(), frozen: Vec::new(), drowsy: Vec::new(), boxes: Vec::new() }
    }
}

/// Gives the awake bodies and their colliders the poses that the solver has found.
#[inline(never)]
pub(crate) fn move_bodies<S: WorldSpace>(
    reports: &mut Outputs<Report<S>>,
    solver: &mut Solver<S>,
    (bodies, scene): (&mut Bodies<S>, &mut Colliders<S>),
    (settings, step, dt): (&Settings<S>, u64, S::Scalar),
    crew: &Crew,
) {
    let rest_speed = if settings.sleep { settings.scaled(REST_SPEED) } else { -S::Scalar::ONE };
    let (Bodies { records, colliders, awake, shifts, rows, .. }, (posed, fitter)) = (bodies, scene.open());
    let ((records, key), rows) = (records.open(), &rows.shared(crew));
    let (records, shifts, posed) = (Shared::new(records, crew), Shared::new(shifts, crew), Shared::new(posed, crew));
    crew.each_into(&mut solver.movers, Solver::<S>::GRAIN, reports, |number, movers, report| {
        movers.fetch_next_outcome();
        let sound = movers.is_sound();
        movers.end = sound.select(movers.end, movers.start);
        let (way, (travel, swing), origins) = (movers.store(rows), movers.shift(), movers.origins());
        let speed = movers.speed((way, swing), dt);

        for (lane, &body) in Solver::<S>::bodies_of(number, awake).iter().enumerate() {
            let (user_data, first_collider) = records.with_slot(body, |it| (it.user_data, it.first_collider));
            // Bodies and colliders mostly wake in the order in which they are stored.
            let [next_body, next_collider] = [body, first_collider].map(|it| it.wrapping_add(AHEAD as u32));
            records.fetch(next_body);
            posed.fetch(next_collider);
            fetch_item(colliders.as_ptr(), next_collider);
            let event = BodyEvent { body: key(body).into(), user_data, step };
            if sound.bits() >> lane & 1 == 0 {
                rows.velocities.with(body, |velocity| *velocity = Zeroable::zeroed());
                shifts.with(body, |shift| *shift = Shift::none());
                report.frozen.push(event);
                continue;
            }
            let (pose, travel, swing): (Pose<S>, _, _) = (origins.lane(lane), travel.lane(lane), swing.lane(lane));
            shifts.with(body, |shift| *shift = Shift { travel, swing });
            report.moved.push(event);

            records.with_slot(body, |record| {
                (record.previous, record.moved_in, record.pose) = (record.pose, step, pose);
                let is_slow = speed.lane(lane) <= rest_speed;
                if is_slow {
                    let turn = S::turn_of(pose.rotation * record.previous.rotation.inverse());
                    let scale = [movers.extent.size.lane(lane), settings.units_per_meter];
                    rows.stillness.with(body, |stillness| {
                        if record.rested == S::Scalar::ZERO {
                            *stillness = Zeroable::zeroed();
                        }
                        stillness.add(Velocity { linear: way.lane(lane), angular: turn }, dt, scale);
                    });
                }
                let is_drowsy = match record.kind {
                    BodyKind::Kinematic => movers.velocity.lane(lane) == Zeroable::zeroed(),
                    _ => record.rest(is_slow, dt),
                };
                report.drowsy.extend(is_drowsy.then_some(body));
            });
            for index in chain(first_collider, |index| colliders[index as usize].next) {
                let pose = colliders[index as usize].in_world(pose);
                let bounds = posed.with_slot(index, |posed| fitter.advance(index, posed, pose, (travel, swing)));
                report.boxes.extend(bounds.map(|bounds| (index, bounds)));
            }
        }
    });
}

impl<S: WorldSpace> BodyRecord<S> {
    /// Counts a step toward sleep if it `is_slow`, and says whether the body's island is now worth a look.
    #[inline(always)]
    fn rest(&mut self, is_slow: bool, dt: S::Scalar) -> bool {
        if !is_slow || !self.can_sleep {
            (self.rested, self.waits_for_island) = (Scalar::ZERO, false);
            return false;
        }
        self.rested += dt;
        self.rested >= of(REST_TIME) && !core::mem::replace(&mut self.waits_for_island, true)
    }
}

#[inline(never)]
pub(crate) fn publish<S: WorldSpace>(
    reports: &mut Outputs<Report<S>>,
    journal: &mut Journal<S>,
    sleepers: &mut Sleepers,
    scene: &mut Colliders<S>,
) {
    for report in reports.finish() {
        journal.pending.moved.append(&mut report.moved);
        journal.pending.frozen.append(&mut report.frozen);
        sleepers.drowsy.append(&mut report.drowsy);
        report.boxes.drain(..).for_each(|(index, bounds)| scene.set_box(index, bounds));
    }
}

/// Lists as moved the bodies that were given a pose, unless the step has moved them too.
pub(crate) fn list_teleported<S: WorldSpace>(journal: &mut Journal<S>, bodies: &mut Bodies<S>) {
    while let Some(body) = bodies.teleported.pop() {
        let is_listed = core::mem::take(&mut bodies.details[body as usize].is_teleported);
        if is_listed && bodies.records.get(body).is_some_and(|record| record.moved_in != journal.step()) {
            journal.pending.moved.push(journal.about(body, bodies));
        }
    }
}

/// Clears the impulses on frozen bodies, which may have overflowed with them.
pub(crate) fn forget_overflows<S: WorldSpace>(
    journal: &Journal<S>,
    pairs: &Pairs<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
) {
    for event in &journal.pending.frozen {
        let body = Key::from(event.body).index;
        pairs.links.of(body).for_each(|(pair, _)| contacts.forget_impulses(pair, pairs));
        joints.forget_impulses(body);
    }
}
