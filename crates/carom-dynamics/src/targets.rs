//! Kinematic bodies that are sent to a pose.

use crate::WorldSpace;
use crate::bodies::{Bodies, NONE, Velocity};
use crate::sleep::Sleepers;
use crate::solver::Solver;
use alloc::vec::Vec;
use carom_math::internal::Grow;
use carom_math::internal::Zeroable;
use carom_math::internal::reused;
use carom_math::{Packed, Pose, Rotation, Scalar, Space};

/// Every body that is on its way to a pose, or reached one in the last step.
pub(crate) struct Targets<S: Space> {
    list: Vec<Target<S>>,
    /// Each body's place in the list.
    places: Vec<u32>,
}

reused!([S: Space] Targets<S> { list, places });

#[derive(Clone, Copy)]
struct Target<S: Space> {
    body: u32,
    /// `None` once the body is there, as a character is after its walk. It keeps the velocity that it came with until
    /// the next step, for its riders.
    pose: Option<Pose<S>>,
}

impl<S: Space> Default for Targets<S> {
    fn default() -> Self {
        Self { list: Vec::new(), places: Vec::new() }
    }
}

impl<S: WorldSpace> Targets<S> {
    pub fn set(&mut self, body: u32, pose: Option<Pose<S>>) {
        self.cancel(body);
        self.places.grow_to(body, NONE);
        self.places[body as usize] = self.list.len() as u32;
        self.list.push(Target { body, pose });
    }

    pub fn get(&self, body: u32) -> Option<Pose<S>> {
        self.list.get(*self.places.get(body as usize)? as usize)?.pose
    }

    #[cfg(feature = "serde")]
    pub fn iter(&self) -> impl Iterator<Item = (u32, Option<Pose<S>>)> {
        self.list.iter().map(|target| (target.body, target.pose))
    }

    pub fn contains(&self, body: u32) -> bool {
        self.places.get(body as usize).is_some_and(|&place| place != NONE)
    }

    /// Whether the body had a target.
    pub fn cancel(&mut self, body: u32) -> bool {
        let place = self.places.get_mut(body as usize).map_or(NONE, |place| core::mem::replace(place, NONE));
        if place != NONE {
            self.list.swap_remove(place as usize);
            self.list.get(place as usize).into_iter().for_each(|moved| self.places[moved.body as usize] = place);
        }
        place != NONE
    }

    pub fn poses_mut(&mut self) -> impl Iterator<Item = &mut Pose<S>> {
        self.list.iter_mut().filter_map(|target| target.pose.as_mut())
    }

    /// Gives each body the velocity that takes it to its target in `time`, and stops those that have arrived.
    pub fn aim(&mut self, bodies: &mut Bodies<S>, sleepers: &mut Sleepers, time: S::Scalar) {
        for place in (0..self.list.len()).rev() {
            let Target { body, pose: target } = self.list[place];
            let (pose, rate) = (bodies.records[body].pose, S::Scalar::ONE / time);
            let mut velocity = Velocity::<S>::zeroed();
            match target.filter(|&target| target != pose) {
                Some(target) => {
                    velocity.linear = (target.position - pose.position) * rate;
                    if target.rotation != pose.rotation {
                        velocity.angular = S::turn_of(target.rotation * pose.rotation.inverse()) * rate;
                    }
                    sleepers.disturbed.push(body);
                }
                None => _ = self.cancel(body),
            }
            bodies.rows.velocities.set(body, velocity);
        }
    }

    /// Takes the rounding out of where the solver has moved the bodies.
    pub fn arrive(&mut self, solver: &mut Solver<S>, bodies: &Bodies<S>) {
        for Target { body, pose } in self.list.iter_mut().filter(|target| bodies.is_awake(target.body)) {
            let Some(mut target) = pose.take() else { continue };
            let (bundle, lane) = Solver::<S>::lane_of(bodies.records[*body].awake_at);
            let ends = &mut solver.movers[bundle].end;
            // A quaternion and its negative are one rotation, and only the nearer one continues the motion.
            let negative = S::Rotation::from_fields(|index| -target.rotation.fields()[index]);
            let reached: Pose<S> = ends.lane(lane);
            if S::DIM == 3 && negative.chord(reached.rotation) < target.rotation.chord(reached.rotation) {
                target.rotation = negative;
            }
            ends.set_lane(lane, target);
        }
    }
}
