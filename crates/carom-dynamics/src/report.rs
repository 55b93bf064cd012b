//! Makes the solver's result known: poses, bounds, who has moved, and who may sleep.

use crate::bodies::{Bodies, NONE, Shift};
use crate::constants::{BULLET_SHARE, REST_SPEED, REST_TIME};
use crate::contacts::Contacts;
use crate::events::{BodyEvent, Journal};
use crate::islands::Islands;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::solver::Solver;
use crate::{BodyKind, Settings, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Mask, Packed, Pose, Scalar};
use carom_narrow::internal::{Colliders, Key};

#[inline(never)]
pub(crate) fn publish<S: WorldSpace>(
    journal: &mut Journal<S>,
    islands: &mut Islands,
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    scene: &mut Colliders<S>,
    settings: &Settings<S>,
    dt: S::Scalar,
) {
    let rest_speed = if settings.sleep { settings.scaled(REST_SPEED) } else { -S::Scalar::ONE };
    let (Bodies { records, colliders, awake, shifts, rows, .. }, step) = (bodies, journal.step());
    for (movers, awake) in solver.movers.iter_mut().zip(awake.chunks(Solver::<S>::WIDTH)) {
        let sound = movers.is_sound();
        movers.end = sound.select(movers.end, movers.start);
        movers.store(rows);
        let ((travel, swing), speed, origins) = (movers.shift(), movers.speed(dt), movers.origins());
        let bullets = movers.outruns((travel, swing), BULLET_SHARE).bits();

        for (lane, &body) in awake.iter().enumerate() {
            let event = BodyEvent { body: records.key(body).into(), user_data: records[body].user_data, step };
            if sound.bits() >> lane & 1 == 0 {
                rows.velocities.set(body, Zeroable::zeroed());
                shifts[body as usize] = Shift::none();
                journal.pending.frozen.push(event);
                continue;
            }
            let (pose, shift): (Pose<S>, _) =
                (origins.lane(lane), Shift { travel: travel.lane(lane), swing: swing.lane(lane) });
            let record = &mut records[body];
            (record.previous, record.moved_in) = (record.pose, step);
            (record.pose, shifts[body as usize]) = (pose, shift);
            journal.pending.moved.push(event);

            let mut index = record.first_collider;
            while index != NONE {
                let collider = &colliders[index as usize];
                scene.advance(index, collider.in_world(pose), (shift.travel, shift.swing), bullets >> lane & 1 == 1);
                index = collider.next;
            }

            if record.kind == BodyKind::Kinematic {
                islands.drowsy.extend((movers.velocity.lane(lane) == Zeroable::zeroed()).then_some(body));
            } else if speed.lane(lane) > rest_speed || !record.can_sleep {
                (record.rested, record.waits_for_island) = (Scalar::ZERO, false);
            } else {
                record.rested += dt;
                if record.rested >= of(REST_TIME) && !core::mem::replace(&mut record.waits_for_island, true) {
                    islands.drowsy.push(body);
                }
            }
        }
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
