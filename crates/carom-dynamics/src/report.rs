//! Makes the step's result known: poses, bounds, who may sleep, and events.

use crate::bodies::{Bodies, NONE, Shift};
use crate::constants::{REST_SPEED, REST_TIME};
use crate::contacts::Contacts;
use crate::islands::Islands;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::solver::Solver;
use crate::{BodyKind, Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Mask, Packed, Pose, Scalar};
use carom_narrow::BodyId;
use carom_narrow::internal::{Colliders, Key};

/// What happened in the last step.
#[derive(Clone, Debug, Default)]
pub struct Events {
    frozen: Vec<BodyEvent>,
    steps: u64,
}

/// Something that happened to one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyEvent {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// The number of the step, counted from 1.
    pub step: u64,
}

impl Events {
    /// The bodies whose position or velocity grew past 10¹⁵. Each was put back where the step began, and stopped.
    pub fn frozen(&self) -> &[BodyEvent] {
        &self.frozen
    }
}

pub(crate) fn publish<S: WorldSpace>(
    events: &mut Events,
    islands: &mut Islands,
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    scene: &mut Colliders<S>,
    settings: &Settings<S>,
    dt: S::Scalar,
) {
    events.frozen.clear();
    events.steps += 1;
    let rest_speed = if settings.sleep { settings.units_per_meter * of(REST_SPEED) } else { -S::Scalar::ONE };
    let Bodies { records, colliders, awake, shifts, rows, .. } = bodies;
    for (movers, awake) in solver.movers.iter_mut().zip(awake.chunks(Solver::<S>::WIDTH)) {
        let sound = movers.is_sound();
        movers.end = sound.select(movers.end, movers.start);
        movers.store(rows);
        let ((travel, swing), speed, origins) = (movers.shift(), movers.speed(dt), movers.origins());

        for (lane, &body) in awake.iter().enumerate() {
            if sound.bits() >> lane & 1 == 0 {
                rows.velocities.set(body, Zeroable::zeroed());
                shifts[body as usize] = Shift::none();
                let (user_data, step) = (records[body].user_data, events.steps);
                events.frozen.push(BodyEvent { body: records.key(body).into(), user_data, step });
                continue;
            }
            let (pose, shift): (Pose<S>, _) =
                (origins.lane(lane), Shift { travel: travel.lane(lane), swing: swing.lane(lane) });
            let record = &mut records[body];
            (record.pose, shifts[body as usize]) = (pose, shift);

            let mut index = record.first_collider;
            while index != NONE {
                let collider = &colliders[index as usize];
                let pose = if collider.is_offset { pose * collider.pose } else { pose };
                scene.advance(index, pose, shift.travel, shift.swing);
                index = collider.next;
            }

            if record.kind == BodyKind::Kinematic {
                islands.drowsy.extend((movers.velocity.lane(lane) == Zeroable::zeroed()).then_some(body));
            } else if speed.lane(lane) > rest_speed {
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

/// Clears the impulses on frozen bodies, which may have overflowed with them.
pub(crate) fn forget_overflows<S: WorldSpace>(
    events: &Events,
    pairs: &Pairs<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
) {
    for event in &events.frozen {
        let body = Key::from(event.body).index;
        pairs.links.of(body).for_each(|(pair, _)| contacts.forget_impulses(pair, pairs));
        joints.forget_impulses(body);
    }
}
