//! Steps of one length from frames of any.

use crate::error::{checked_step, invalid, not_negative};
use crate::{BodyRef, World, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Pose, Real, Scalar, Space};
use carom_narrow::BodyId;

/// A frame that falls short of a whole number of steps by this share of one only does so by rounding.
const ROUNDING: f64 = 1e-4;

/// Turns frames of any length into steps of one, and blends the poses between steps for drawing.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// let (mut world, mut clock) = (World::default(), Clock::new(1.0 / 60.0)?);
/// let ball = world.add(Body::dynamic().collider(Shape::ball(0.5)?))?;
/// assert_eq!(clock.advance(&mut world, 0.04)?, 2);
/// let drawn = clock.poses(&world).next().ok_or("nothing moved")?;
/// assert!(drawn.body == ball && drawn.pose.position.y > world.body(ball)?.position().y);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clock<S: Space> {
    dt: S::Scalar,
    max_steps: u32,
    /// The time that has passed and is not yet stepped, in steps.
    owed: f64,
    /// In seconds.
    dropped: f64,
    /// The bodies that the last frame drew between two poses.
    blended: Vec<BodyId>,
    /// All that the last frame has to draw.
    drawn: Vec<BodyId>,
    /// The forces and torques of the frame, and those that were applied after its last step.
    loads: Vec<Load<S>>,
    late_loads: Vec<Load<S>>,
}

type Load<S> = (BodyId, <S as Space>::Vector, <S as Space>::Angular);

/// A body and the pose to draw it at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn<S: Space> {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// The pose of its origin.
    pub pose: Pose<S>,
}

/// Steps of 1/60 s.
impl<S: WorldSpace> Default for Clock<S> {
    fn default() -> Self {
        let (blended, drawn, loads, late_loads) = Default::default();
        Self { dt: of(1.0 / 60.0), max_steps: 8, owed: 0.0, dropped: 0.0, blended, drawn, loads, late_loads }
    }
}

impl<S: WorldSpace> Clock<S> {
    /// A clock for steps of `dt` seconds, of which a frame has at most 8.
    ///
    /// # Errors
    ///
    /// If the step is not from a nanosecond to an hour.
    pub fn new(dt: S::Scalar) -> Result<Self, WorldError> {
        Ok(Self { dt: checked_step(dt)?, ..Self::default() })
    }

    /// The clock with another limit on the steps of a frame. A frame that needs more drops the rest of its time, so
    /// that a slow machine slows the game down and does not fall ever further behind.
    ///
    /// # Errors
    ///
    /// If the limit is not from 1 to 65,536.
    pub fn with_max_steps(self, max_steps: u32) -> Result<Self, WorldError> {
        let fits = (1..=1 << 16).contains(&max_steps);
        if fits { Ok(Self { max_steps, ..self }) } else { Err(invalid("max_steps", "from 1 to 65,536", max_steps)) }
    }

    /// Lets a frame of `seconds` pass, and gives the number of steps that this took.
    ///
    /// The world's events are then those of all these steps. The forces that you applied before act in each of them, and
    /// are dropped if there is none, since the next frame will apply its own.
    ///
    /// # Errors
    ///
    /// If the time is negative or not finite.
    pub fn advance(&mut self, world: &mut World<S>, seconds: S::Scalar) -> Result<u32, WorldError> {
        self.advance_with(world, seconds, |_| Ok(()))
    }

    /// [`Self::advance`], which calls `after_step` after each step: the place to move characters, and for all else that
    /// should run at the rate of the steps. A force that it applies acts in the next step alone.
    ///
    /// # Errors
    ///
    /// If the time is negative or not finite, or if `after_step` fails, which ends the frame there.
    pub fn advance_with<E: From<WorldError>>(
        &mut self,
        world: &mut World<S>,
        seconds: S::Scalar,
        mut after_step: impl FnMut(&mut World<S>) -> Result<(), E>,
    ) -> Result<u32, E> {
        let step = self.dt.to_f64();
        let owed = self.owed + not_negative("a frame's duration", seconds)?.to_f64() / step;
        let due = (owed + ROUNDING) as u64;
        let steps = due.min(self.max_steps.into()) as u32;
        self.owed = (owed - due as f64).at_most(1.0 - 2.0 * ROUNDING);
        self.dropped += (due - u64::from(steps)) as f64 * step;

        world.state.journal.shown.clear();
        self.loads.clear();
        take_loads(world, &mut self.loads);
        let outcome = (1..=steps).rev().try_for_each(|steps_left| {
            for &(body, force, torque) in self.loads.iter().chain(&self.late_loads) {
                // A body that has gone or is no longer dynamic takes no force.
                _ = world.body_mut(body).and_then(|mut body| body.apply_force(force).and(body.apply_torque(torque)));
            }
            self.late_loads.clear();
            S::step(&mut world.state, self.dt, steps_left);
            after_step(world)
        });
        take_loads(world, &mut self.late_loads);
        self.list_drawn(world);
        outcome.map(|()| steps)
    }

    fn list_drawn(&mut self, world: &World<S>) {
        // What was drawn blended and has stopped since is drawn once more, where it stands.
        let (moved, bodies) = (world.events().moved(), &world.state.bodies);
        let teleported = bodies.teleported.iter().filter(|&&body| bodies.records.get(body).is_some());
        self.drawn.clear();
        self.drawn.extend(self.blended.iter().filter(|&&body| world.body(body).is_ok()));
        self.drawn.extend(moved.iter().map(|event| event.body));
        self.drawn.extend(teleported.map(|&body| BodyId::from(bodies.records.key(body))));
        self.drawn.sort_unstable();
        self.drawn.dedup();
        let is_blended = |&body: &BodyId| world.body(body).is_ok_and(|body| body.previous_pose() != body.pose());
        self.blended.clear();
        self.blended.extend(self.drawn.iter().copied().filter(is_blended));
    }

    /// The poses to draw this frame, of just the bodies that need drawing anew, in the order of their ids.
    ///
    /// They lie between the last two steps, and so lag by less than one. A teleport is not blended.
    pub fn poses<'a>(&'a self, world: &'a World<S>) -> impl Iterator<Item = Drawn<S>> {
        let fraction = self.fraction();
        let drawn = move |body: BodyRef<'_, S>| Drawn {
            body: body.id(),
            user_data: body.user_data(),
            pose: body.blended_pose(fraction),
        };
        self.drawn.iter().filter_map(|&body| world.body(body).ok()).map(drawn)
    }

    /// How much of the next step has passed, from 0 to 1.
    pub fn fraction(&self) -> S::Scalar {
        of(self.owed.saturate())
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> S::Scalar {
        self.dt
    }

    /// The most steps of a frame.
    pub fn max_steps(&self) -> u32 {
        self.max_steps
    }

    /// The seconds that frames have dropped so far, for needing more than [`Self::max_steps`].
    pub fn dropped(&self) -> S::Scalar {
        of(self.dropped)
    }
}

/// Moves the forces and torques that are waiting for a step out of a world.
fn take_loads<S: WorldSpace>(world: &mut World<S>, loads: &mut Vec<Load<S>>) {
    let bodies = &mut world.state.bodies;
    while let Some(body) = bodies.forced.pop() {
        let (force, torque) = bodies.take_load(body);
        loads.extend(bodies.records.get(body).map(|_| (bodies.records.key(body).into(), force, torque)));
    }
}
