//! Stops bodies that moved far for their size where they first met something fixed, so that nothing tunnels.

use crate::WorldSpace;
use crate::bodies::{Bodies, Mass, Velocity};
use crate::constants::SWEEP_SHARE;
use crate::joints::Joints;
use crate::solver::Solver;
use carom_math::internal::{Zeroable, of, set_bits};
use carom_math::{Linear, Packed, Pose, Scalar};
use carom_narrow::internal::{Colliders, Flight, Landing};

/// `fall` is the velocity that gravity gives in one step.
pub(crate) fn stop_fast_bodies<S: WorldSpace>(
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    scene: &Colliders<S>,
    joints: &Joints<S>,
    fall: S::Vector,
) {
    for (movers, awake) in solver.movers.iter_mut().zip(bodies.awake.chunks(Solver::<S>::WIDTH)) {
        let (travel, swing) = movers.shift();
        let is_fast = (travel.length() + swing).greater(movers.extent.inner_radius * of(SWEEP_SHARE));
        for lane in set_bits(is_fast & movers.is_sound()).take_while(|&lane| lane < awake.len()) {
            let (body, start, end) = (awake[lane], movers.start.lane(lane), movers.end.lane(lane));
            let Some((landing, pose)) = first_landing(body, [start, end], bodies, scene, joints) else { continue };
            // The body has not fallen toward the obstacle for the part of the step that it loses.
            let unspent = landing.normal * (fall.dot(landing.normal) * (S::Scalar::ONE - landing.fraction));
            let velocity: Velocity<S> = movers.velocity.lane(lane);
            let angular = spin_at(pose.rotation, (end.rotation, velocity.angular), &bodies.rows.masses.get(body));
            let mut velocity = Velocity::<S> { linear: velocity.linear - unspent, angular };
            if landing.is_last_resort {
                // Its contacts have failed to hold it, as when it spins too fast for them, and would fail again.
                let inward = landing.normal * velocity.linear.dot(landing.normal).at_most(Scalar::ZERO);
                velocity = Velocity { linear: velocity.linear - inward, angular: Zeroable::zeroed() };
            }
            movers.end.set_lane(lane, pose);
            movers.velocity.set_lane(lane, velocity);
            bodies.rows.velocities.set(body, velocity);
        }
    }
}

/// The spin of a body that is turned back to `rotation`. The same spin about other axes of the body would have another
/// energy, so we keep the direction of its angular momentum, and its energy.
fn spin_at<S: WorldSpace>(rotation: S::Rotation, (end, spin): (S::Rotation, S::Angular), mass: &Mass<S>) -> S::Angular {
    let momentum = S::inertia_times(S::rotate_inertia(mass.inertia, end), spin);
    let turned = S::inertia_times(S::rotate_inertia(mass.inverse_inertia, rotation), momentum);
    let share = spin.dot(momentum) / turned.dot(momentum);
    if share > S::Scalar::ZERO && share < S::Scalar::INFINITY { turned * share.sqrt() } else { spin }
}

fn first_landing<S: WorldSpace>(
    body: u32,
    [start, end]: [Pose<S>; 2],
    bodies: &Bodies<S>,
    scene: &Colliders<S>,
    joints: &Joints<S>,
) -> Option<(Landing<S>, Pose<S>)> {
    if !bodies.is_dynamic(body) {
        return None;
    }
    let mut first: Option<(Landing<S>, Pose<S>)> = None;
    for index in bodies.colliders_of(body) {
        let collider = &bodies.colliders[index as usize];
        let offset = Pose { position: collider.pose.position - bodies.rows.extents.get(body).center, ..collider.pose };
        let flight = Flight { start, end, offset, reach: collider.size.reach };
        let limit = first.map_or(Scalar::ONE, |(landing, _)| landing.fraction);
        let is_free = |other: u32| !joints.are_joined([body, bodies.colliders[other as usize].body]);
        if let Some(landing) = scene.sweep(index, &flight, limit, is_free) {
            first = Some((landing, flight.at(landing.fraction)));
        }
    }
    first
}
