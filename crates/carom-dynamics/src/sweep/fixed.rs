//! Fast bodies against fixed ones.

use super::{Sweeps, flight_of, is_dropping, landed, turned_back};
use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::constants::{BULLET_SHARE, SWEEP_SHARE};
use crate::crew::Crew;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::solver::Solver;
use carom_math::internal::set_bits;
use carom_math::{Mask, Packed, Pose, Scalar, Space, Vector};
use carom_narrow::internal::{Colliders, Landing};

/// A body that has been swept.
pub(super) struct Swept<S: Space> {
    body: u32,
    is_bullet: bool,
    /// The part of the step after which it met something, and its velocity there.
    stop: Option<(S::Scalar, Velocity<S>)>,
}

/// Also lists the bullets. `fall` is gravity and the length of the step.
#[inline(never)]
pub(crate) fn stop_at_fixed<S: WorldSpace>(
    sweeps: &mut Sweeps<S>,
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (scene, pairs, joints): (&Colliders<S>, &Pairs<S>, &Joints<S>),
    fall: (S::Vector, S::Scalar),
    crew: &Crew,
) {
    let mut flights = core::mem::take(&mut sweeps.flights);
    crew.each_into(&mut solver.movers, Solver::<S>::GRAIN, &mut flights, |number, movers, flights| {
        movers.fetch_next_outcome();
        let shift = movers.shift();
        let (is_fast, bullets) = (movers.outruns(shift, SWEEP_SHARE), movers.outruns(shift, BULLET_SHARE).bits());
        for lane in set_bits(is_fast & movers.is_sound()) {
            let Some(&body) = Solver::<S>::bodies_of(number, &bodies.awake).get(lane) else { break };
            let (start, end): (Pose<S>, Pose<S>) = (movers.start.lane(lane), movers.end.lane(lane));
            let stop = first_landing(body, [start, end], bodies, (scene, pairs, joints)).map(|(landing, pose)| {
                let velocity = turned_back(body, [end.rotation, pose.rotation], bodies);
                let velocity = landed(body, velocity, (landing, Vector::ZERO), fall, bodies);
                movers.end.set_lane(lane, pose);
                movers.velocity.set_lane(lane, velocity);
                (landing.fraction, velocity)
            });
            flights.push(Swept { body, is_bullet: bullets >> lane & 1 == 1, stop });
        }
    });
    (sweeps.swept, sweeps.stopped) = (0, 0);
    for Swept { body, is_bullet, stop } in flights.drain() {
        sweeps.swept += 1;
        if is_bullet {
            let runner = sweeps.enqueue(body);
            (runner.is_bullet, runner.until) = (true, stop.map_or(Scalar::ONE, |(until, _)| until));
        }
        if let Some((_, velocity)) = stop {
            bodies.rows.velocities.set(body, velocity);
            sweeps.stopped += 1;
        }
    }
    sweeps.flights = flights;
}

/// Where a dynamic body whose center of mass goes along `path` first meets a fixed one, and its pose there.
pub(super) fn first_landing<S: WorldSpace>(
    body: u32,
    path: [Pose<S>; 2],
    bodies: &Bodies<S>,
    (scene, pairs, joints): (&Colliders<S>, &Pairs<S>, &Joints<S>),
) -> Option<(Landing<S>, Pose<S>)> {
    if !bodies.is_dynamic(body) {
        return None;
    }
    let mut first: Option<(Landing<S>, Pose<S>)> = None;
    for index in
        bodies.colliders_of(body).filter(|&index| bodies.census.sensors == 0 || !scene.behavior(index).is_sensor)
    {
        let (flight, limit) = (flight_of(index, path, bodies), first.map_or(Scalar::ONE, |(first, _)| first.fraction));
        let blocks = |other: u32| {
            pairs.may_collide([body, bodies.colliders[other as usize].body], bodies, joints)
                && !is_dropping([index, other], pairs, scene, bodies)
        };
        if let Some(landing) = scene.sweep(index, &flight, limit, blocks) {
            first = Some((landing, flight.at(landing.fraction)));
        }
    }
    first
}
