//! Continuous collision: a body that moved far for its size is put back to where it first met something.
//!
//! It keeps its velocity and loses the rest of the step; the contact of the next step then does what it always does.
//! `fixed` sweeps against what stands, before the poses are published. `moving` sweeps against all else after that,
//! when the boxes of the fastest bodies have paired them with all that they passed.

mod fixed;
mod moving;

use crate::WorldSpace;
use crate::bodies::{Bodies, NONE, Velocity};
use crate::contacts::drops;
use crate::crew::Outputs;
use crate::pairs::Pairs;
use alloc::vec::Vec;
use carom_math::internal::Grow;
use carom_math::internal::Zeroable;
use carom_math::internal::reused;
use carom_math::{Linear, Pose, Scalar, Space};
use carom_narrow::internal::{Colliders, Flight, Landing};

pub(crate) use fixed::stop_at_fixed;
pub(crate) use moving::stop_at_moving;

/// The bodies that this step sweeps against moving ones.
pub(crate) struct Sweeps<S: Space> {
    runners: Vec<Runner<S>>,
    /// Each body's place among them.
    places: Vec<u32>,
    /// The places of those that are yet to be looked at.
    queue: Vec<u32>,
    flights: Outputs<Vec<fixed::Swept<S>>>,
    /// How many bodies the last step swept, and how often it stopped one.
    pub swept: usize,
    pub stopped: usize,
}

reused!([S: Space] Sweeps<S> { swept, stopped; runners, places, queue, flights });

#[derive(Clone, Copy)]
struct Runner<S: Space> {
    body: u32,
    /// Whether it is fast itself, and not just in the way of a kinematic body that is.
    is_bullet: bool,
    is_queued: bool,
    /// How often it has been put back.
    setbacks: u8,
    /// The part of the step after which it stands.
    until: S::Scalar,
}

impl<S: Space> Default for Sweeps<S> {
    fn default() -> Self {
        let (runners, places, queue, flights, swept, stopped) = Default::default();
        Self { runners, places, queue, flights, swept, stopped }
    }
}

impl<S: WorldSpace> Sweeps<S> {
    fn runner(&self, body: u32) -> Option<&Runner<S>> {
        self.runners.get(*self.places.get(body as usize)? as usize)
    }

    /// Has a body looked at, and makes it a runner if it is none.
    fn enqueue(&mut self, body: u32) -> &mut Runner<S> {
        let place = self.places.grow_to(body, NONE);
        if *place == NONE {
            *place = self.runners.len() as u32;
            self.runners.push(Runner { body, is_bullet: false, is_queued: false, setbacks: 0, until: Scalar::ONE });
        }
        let runner = &mut self.runners[*place as usize];
        if !core::mem::replace(&mut runner.is_queued, true) {
            self.queue.push(*place);
        }
        runner
    }
}

/// The flight of a collider whose body's center of mass goes from `start` to `end`.
fn flight_of<S: WorldSpace>(collider: u32, [start, end]: [Pose<S>; 2], bodies: &Bodies<S>) -> Flight<S> {
    let collider = &bodies.colliders[collider as usize];
    let center = bodies.rows.extents.get(collider.body).center;
    let offset = Pose::new(collider.pose.position - center, collider.pose.rotation);
    Flight { start, end, offset, reach: collider.size.reach }
}

/// Whether one of two colliders is dropping through the other.
fn is_dropping<S: WorldSpace>(colliders: [u32; 2], pairs: &Pairs<S>, scene: &Colliders<S>, bodies: &Bodies<S>) -> bool {
    let ends = bodies.owners_of(colliders);
    let has_started = || pairs.find(colliders, ends).is_some_and(|pair| pairs.records[pair].is_dropping);
    bodies.census.one_way > 0 && (drops(colliders, scene, bodies) || has_started())
}

/// The velocity of a body that is turned back from `end` to `rotation`.
///
/// The same spin about other axes of the body would have another energy, so we keep the direction of its angular
/// momentum, and its energy.
fn turned_back<S: WorldSpace>(body: u32, [end, rotation]: [S::Rotation; 2], bodies: &Bodies<S>) -> Velocity<S> {
    let (velocity, mass) = (bodies.rows.velocities.get(body), bodies.rows.masses.get(body));
    let momentum = S::inertia_times(S::rotate_inertia(mass.inertia, end), velocity.angular);
    let turned = mass.response(rotation, bodies.rows.drives.get(body).locked_spin).spin(momentum);
    let share = velocity.angular.dot(momentum) / turned.dot(momentum);
    let is_sound = share > S::Scalar::ZERO && share < S::Scalar::INFINITY;
    Velocity { angular: if is_sound { turned * share.sqrt() } else { velocity.angular }, ..velocity }
}

/// The velocity of a body that has landed on something that does not give way, and that moves at `ground`. `fall` is
/// gravity and the length of the step.
fn landed<S: WorldSpace>(
    body: u32,
    mut velocity: Velocity<S>,
    (landing, ground): (Landing<S>, S::Vector),
    (gravity, dt): (S::Vector, S::Scalar),
    bodies: &Bodies<S>,
) -> Velocity<S> {
    let (normal, inverse_mass) = (landing.normal, bodies.rows.masses.get(body).inverse_mass);
    // The body has not fallen toward the obstacle for the part of the step that it loses.
    let pull = bodies.rows.drives.get(body).acceleration(inverse_mass, gravity).dot(normal);
    velocity.linear -= normal * (pull * dt * (S::Scalar::ONE - landing.fraction));
    if landing.is_last_resort {
        // Its contacts have failed to hold it, as when it spins too fast for them, and would fail again.
        let inward = normal * (velocity.linear - ground).dot(normal).at_most(Scalar::ZERO);
        velocity = Velocity { linear: velocity.linear - inward, angular: Zeroable::zeroed() };
    }
    bodies.details[body as usize].options.allowed(velocity)
}
