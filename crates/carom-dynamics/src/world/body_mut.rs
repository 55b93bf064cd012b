//! Changing a body.

use super::BodyRef;
use crate::bodies::{Options, Velocity};
use crate::error::in_range;
use crate::state::State;
use crate::{BodyKind, Collider, Locks, WorldError, WorldSpace};
use carom_math::internal::Zeroable;
use carom_math::{Pose, Vector};
use carom_narrow::ColliderId;
use core::fmt;

/// A body in a world, to be changed. A change takes effect at once, and wakes whom it can matter to.
///
/// A method that fails changes nothing. Where a unit has meters in it,
/// [yours](crate::Settings#structfield.units_per_meter) take their place.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// let mut world = World::default();
/// let id = world.add(Body::dynamic().mass(2.0))?;
///
/// let mut body = world.body_mut(id)?;
/// body.set_position([0.0, 5.0])?;
/// body.apply_impulse([6.0, 0.0])?;
/// assert_eq!(body.get().velocity(), Vec2::new(3.0, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BodyMut<'a, S: WorldSpace> {
    pub(super) state: &'a mut State<S>,
    pub(super) index: u32,
}

type Outcome = Result<(), WorldError>;

impl<S: WorldSpace> BodyMut<'_, S> {
    /// The body, to be read.
    pub fn get(&self) -> BodyRef<'_, S> {
        BodyRef { state: self.state, index: self.index }
    }

    /// Changes how it moves. It keeps its velocity, unless it becomes fixed.
    ///
    /// # Errors
    ///
    /// If it becomes dynamic, and its mass or inertia is too large or too small to compute with.
    pub fn set_kind(&mut self, kind: BodyKind) -> Outcome {
        self.state.set_kind(self.index, kind)
    }

    /// Teleports it: it meets nothing on the way, keeps its velocity, and its drawn pose is not blended.
    ///
    /// # Errors
    ///
    /// If the position is not finite or is past ±10¹⁵, or the rotation is not of length 1.
    pub fn set_pose(&mut self, pose: impl Into<Pose<S>>) -> Outcome {
        S::teleport(self.state, self.index, State::checked_pose(pose.into())?);
        Ok(())
    }

    /// Teleports its origin.
    ///
    /// # Errors
    ///
    /// If the position is not finite or is past ±10¹⁵.
    pub fn set_position(&mut self, position: impl Into<S::Vector>) -> Outcome {
        self.set_pose(Pose::new(position, self.get().rotation()))
    }

    /// Teleports it by turning it about its origin.
    ///
    /// # Errors
    ///
    /// If the rotation is not of length 1.
    pub fn set_rotation(&mut self, rotation: S::Rotation) -> Outcome {
        self.set_pose(Pose::new(self.get().position(), rotation))
    }

    /// Sends a kinematic body to a pose, which it reaches by the end of the next step, or of the next frame of a
    /// [`Clock`](crate::Clock) that has a step. It carries and pushes others on the way, and then stands. A velocity or
    /// a teleport that you give it before then takes the place of this.
    ///
    /// # Errors
    ///
    /// If the body is not kinematic, the position is not finite or is past ±10¹⁵, or the rotation is not of length 1.
    pub fn move_to(&mut self, pose: impl Into<Pose<S>>) -> Outcome {
        if self.get().kind() != BodyKind::Kinematic {
            return Err(WorldError::NotKinematic(self.get().id()));
        }
        self.state.targets.set(self.index, Some(State::checked_pose(pose.into())?));
        Ok(())
    }

    /// Sets the velocity of its center of mass, in m/s.
    ///
    /// # Errors
    ///
    /// If it is not finite or is past ±10¹⁵, or is not 0 for a fixed body.
    pub fn set_velocity(&mut self, velocity: impl Into<S::Vector>) -> Outcome {
        self.set_motion(|motion| motion.linear = velocity.into())
    }

    /// Sets its angular velocity, in radians a second and in world axes.
    ///
    /// # Errors
    ///
    /// If it is not finite or is past ±10¹⁵, or is not 0 for a fixed body.
    pub fn set_angular_velocity(&mut self, angular_velocity: impl Into<S::Angular>) -> Outcome {
        self.set_motion(|motion| motion.angular = angular_velocity.into())
    }

    /// Applies an impulse, in N·s, at its center of mass.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the new velocity is not finite or is past ±10¹⁵.
    pub fn apply_impulse(&mut self, impulse: impl Into<S::Vector>) -> Outcome {
        self.kick(in_range("an impulse", impulse.into())?, Zeroable::zeroed())
    }

    /// Applies an impulse, in N·s, at a point in world space.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the new velocity is not finite or is past ±10¹⁵.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<S::Vector>, point: impl Into<S::Vector>) -> Outcome {
        let impulse = in_range("an impulse", impulse.into())?;
        self.kick(impulse, self.moment(impulse, point.into())?)
    }

    /// Applies an angular impulse, in N·m·s and in world axes.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the new velocity is not finite or is past ±10¹⁵.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<S::Angular>) -> Outcome {
        self.kick(Vector::ZERO, in_range("an angular impulse", impulse.into())?)
    }

    /// Applies a force, in newtons, at its center of mass. It lasts for the next step, or the next frame of a
    /// [`Clock`](crate::Clock).
    ///
    /// Forces and torques whose sums are the same in every step let it sleep. It wakes in the step in which they change.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the sum so far is not finite or is past ±10¹⁵.
    pub fn apply_force(&mut self, force: impl Into<S::Vector>) -> Outcome {
        self.load(force.into(), Zeroable::zeroed())
    }

    /// Applies a force, in newtons, at a point in world space. It lasts for the next step or frame.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the sum so far is not finite or is past ±10¹⁵.
    pub fn apply_force_at(&mut self, force: impl Into<S::Vector>, point: impl Into<S::Vector>) -> Outcome {
        let force = in_range("a force", force.into())?;
        self.load(force, self.moment(force, point.into())?)
    }

    /// Applies a torque, in N·m and in world axes. It lasts for the next step or frame.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or an argument or the sum so far is not finite or is past ±10¹⁵.
    pub fn apply_torque(&mut self, torque: impl Into<S::Angular>) -> Outcome {
        self.load(Vector::ZERO, torque.into())
    }

    /// Gives it a mass, in kilograms, or with `None` that of its colliders.
    ///
    /// # Errors
    ///
    /// If the mass is not from 10⁻¹⁵ to 10¹⁵, or the inertia that follows is too large or too small to compute with.
    pub fn set_mass(&mut self, mass: impl Into<Option<S::Scalar>>) -> Outcome {
        self.set_option(|options| options.given.mass = mass.into())
    }

    /// Gives it a center of mass in its own frame, or with `None` that of its colliders.
    ///
    /// # Errors
    ///
    /// If the point is not finite or is past ±10¹⁵.
    pub fn set_center_of_mass(&mut self, center: impl Into<Option<S::Vector>>) -> Outcome {
        self.set_option(|options| options.given.center = center.into())
    }

    /// Gives it an inertia, in kg·m², or with `None` that of its colliders.
    ///
    /// # Errors
    ///
    /// If it is not finite, or is neither 0 nor positive about every axis.
    pub fn set_inertia(&mut self, inertia: impl Into<Option<S::Inertia>>) -> Outcome {
        self.set_option(|options| options.given.inertia = inertia.into())
    }

    /// Sets the rate, per second, at which its velocity fades.
    ///
    /// # Errors
    ///
    /// If the rate is not from 0 to 10¹⁵.
    pub fn set_damping(&mut self, damping: S::Scalar) -> Outcome {
        self.set_option(|options| options.damping = damping)
    }

    /// Sets the rate, per second, at which its spin fades.
    ///
    /// # Errors
    ///
    /// If the rate is not from 0 to 10¹⁵.
    pub fn set_angular_damping(&mut self, damping: S::Scalar) -> Outcome {
        self.set_option(|options| options.angular_damping = damping)
    }

    /// Sets how much of gravity it feels.
    ///
    /// # Errors
    ///
    /// If the scale is not finite or is past ±10¹⁵.
    pub fn set_gravity_scale(&mut self, scale: S::Scalar) -> Outcome {
        self.set_option(|options| options.gravity_scale = scale)
    }

    /// Sets the axes that it cannot move along or turn about, and stops it there.
    ///
    /// # Errors
    ///
    /// None at present. It gives a `Result` like the setters of mass and damping.
    pub fn set_locks(&mut self, locks: Locks) -> Outcome {
        self.set_option(|options| options.locks = locks)
    }

    /// Sets whether it may sleep.
    pub fn set_can_sleep(&mut self, can_sleep: bool) {
        self.state.bodies.records[self.index].can_sleep = can_sleep;
        if !can_sleep {
            self.wake();
        }
    }

    /// Wakes a dynamic body, with all that it touches or is joined to.
    pub fn wake(&mut self) {
        self.state.wake([self.index]);
    }

    /// Stops a dynamic body and puts it to sleep where it is, even in the air, with all that it touches or is joined to.
    ///
    /// What it touches is known as of the last step. If you have added or teleported it since, put each body that it
    /// touches to sleep too, or that one wakes it.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, if one of those bodies may not sleep, or if one is kinematic and moves.
    pub fn sleep(&mut self) -> Outcome {
        self.require_dynamic()?;
        self.state.lull(self.index)
    }

    /// Sets whether it passes one-way colliders from every side. One step of this is enough to drop through what it
    /// stands on.
    pub fn set_drops_through(&mut self, drops_through: bool) {
        let details = &mut self.state.bodies.details[self.index as usize];
        if !core::mem::replace(&mut details.drops_through, drops_through) && drops_through {
            let is_one_way = |state: &State<S>, index: u32| state.scene.behavior(index).one_way.is_some();
            self.state.recollide(self.index, |state, [a, b]| is_one_way(state, a) || is_one_way(state, b));
        }
    }

    /// Takes it out of the simulation with its joints, or puts it back. See
    /// [`Body::enabled`](crate::Body#structfield.enabled).
    pub fn set_enabled(&mut self, enabled: bool) {
        self.state.set_enabled(self.index, enabled);
    }

    /// Gives it another number of yours.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.state.bodies.records[self.index].user_data = user_data;
    }

    /// Gives it another collider, or a shape with the default material.
    ///
    /// # Errors
    ///
    /// If one of its numbers, or the mass that the body would have, is out of range.
    pub fn add_collider(&mut self, collider: impl Into<Collider<S>>) -> Result<ColliderId, WorldError> {
        S::attach(self.state, self.index, collider.into()).map(|index| self.state.scene.id(index))
    }

    fn set_option(&mut self, change: impl FnOnce(&mut Options<S>)) -> Outcome {
        let mut options = *self.get().options();
        change(&mut options);
        self.state.set_options(self.index, options)
    }

    fn set_motion(&mut self, change: impl FnOnce(&mut Velocity<S>)) -> Outcome {
        // The velocity that a target gave ends with it.
        let is_aimed = self.state.targets.contains(self.index);
        let mut velocity =
            if is_aimed { Zeroable::zeroed() } else { self.state.bodies.rows.velocities.get(self.index) };
        change(&mut velocity);
        let velocity = State::checked_velocity(self.get().kind(), velocity)?;
        self.state.targets.cancel(self.index);
        self.state.set_velocity(self.index, velocity);
        Ok(())
    }

    fn moment(&self, push: S::Vector, point: S::Vector) -> Result<S::Angular, WorldError> {
        Ok(S::cross(in_range("a point", point)? - self.get().center_of_mass(), push))
    }

    fn require_dynamic(&self) -> Outcome {
        if self.get().kind() == BodyKind::Dynamic { Ok(()) } else { Err(WorldError::NotDynamic(self.get().id())) }
    }

    fn kick(&mut self, impulse: S::Vector, moment: S::Angular) -> Outcome {
        self.require_dynamic()?;
        let change = self.state.bodies.response(self.index).to(impulse, moment);
        self.set_motion(|velocity| *velocity = *velocity + change)
    }

    fn load(&mut self, force: S::Vector, torque: S::Angular) -> Outcome {
        self.require_dynamic()?;
        in_range("a force", self.get().force() + force)?;
        in_range("a torque", self.get().torque() + torque)?;
        if (force, torque) != (Vector::ZERO, Zeroable::zeroed()) {
            self.state.bodies.add_load(self.index, force, torque);
            // If it has a steady load, only the step can tell whether the sum is another.
            if self.state.bodies.details[self.index as usize].steady_load == Zeroable::zeroed() {
                self.wake();
            }
        }
        Ok(())
    }
}

impl<S: WorldSpace> fmt::Debug for BodyMut<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyMut").field(&self.get()).finish()
    }
}
