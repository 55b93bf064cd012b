//! Giving a body or a joint its motion, along with all that hangs on it.

use super::{BodyMut, JointMut};
use crate::bodies::Velocity;
use crate::edits::RigidMotion;
use crate::error::{checked_pose, in_range, require};
use crate::joints::Plan;
use crate::state::State;
use crate::{WorldError, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Packed, Pose, Real, Rotation, Scalar, Vector};

type Outcome = Result<(), WorldError>;

/// A body's *assembly* is the body, and every dynamic body that joints tie to it, directly or through other dynamic ones.
/// A drag joint does not count.
impl<S: WorldSpace> BodyMut<'_, S> {
    /// Teleports it with its assembly. It keeps its velocity, and the joints keep their positions and speeds.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let car = world.add(Body::dynamic().collider(Shape::cuboid([1.5, 0.25])?))?;
    /// let wheel = world.add(Body::dynamic().position([1.0, -0.5]).collider(Shape::ball(0.4)?))?;
    /// world.join(car, wheel, WheelJoint::new([1.0, -0.5], Vec2::Y))?;
    ///
    /// world.body_mut(car)?.set_assembly_pose([100.0, 2.0])?;
    /// assert_eq!(world.body(wheel)?.position(), Vec2::new(101.0, 1.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a position would not be finite or be past ±10¹⁵, the rotation is not of length 1, a velocity would be
    /// turned against a lock, or a joint holds the assembly to a body that is not dynamic.
    pub fn set_assembly_pose(&mut self, pose: impl Into<Pose<S>>) -> Outcome {
        let (first, from, to) = (self.index, self.get().pose(), State::checked_pose(pose.into())?);
        let before = self.state.motion_of(first);
        let after = RigidMotion { point: self.state.bodies.centered(first, to).position, ..before };
        let moved = |body: u32, pose: Pose<S>| if body == first { to } else { to * from.inverse_times(pose) };
        self.state.transport(&self.state.free_assembly(first)?, moved, [before, after], |_| {})
    }

    /// Sets the velocity of its center of mass, in m/s, and its angular velocity, in radians a second. Its assembly
    /// follows, so that the joints keep their speeds.
    ///
    /// # Errors
    ///
    /// If a velocity would not be finite or be past ±10¹⁵, is not 0 for a fixed body or is against a lock, or a
    /// joint holds the assembly to a body that is not dynamic.
    pub fn set_assembly_velocity(&mut self, linear: impl Into<S::Vector>, angular: impl Into<S::Angular>) -> Outcome {
        let wanted = Velocity { linear: linear.into(), angular: angular.into() };
        let (wanted, old) = (State::checked_velocity(self.get().kind(), wanted)?, self.state.motion_of(self.index));
        let change = RigidMotion { velocity: wanted - old.velocity, ..old };
        self.state.hurry(&self.state.free_assembly(self.index)?, change)
    }
}

/// These move the second body with all that hangs on it. If other joints hold that to a body that is not dynamic, they
/// move the first body's side instead.
impl<S: WorldSpace, J> JointMut<'_, S, J> {
    /// Teleports a side, so that the second frame is at this pose as seen from the first. What the joint does not allow
    /// of that, it then closes.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or neither side is free, as in a loop.
    pub fn set_relative_pose(&mut self, pose: impl Into<Pose<S>>) -> Outcome {
        let pose = checked_pose(["a joint's relative position", "a joint's relative rotation"], pose.into())?;
        self.pose_at(pose, None)
    }

    /// Sets how the second anchor moves and the second body spins against the first body, in world axes.
    ///
    /// # Errors
    ///
    /// If a velocity is out of range or against a lock, or neither side is free, as in a loop.
    pub fn set_relative_velocity(&mut self, linear: impl Into<S::Vector>, angular: impl Into<S::Angular>) -> Outcome {
        let linear = in_range("a velocity", linear.into())? - self.get().relative_velocity();
        let angular = in_range("an angular velocity", angular.into())? - self.get().relative_angular_velocity();
        self.speed_up(Velocity { linear, angular })
    }

    /// Sets the position of the one free axis, which is linear or the twist. It closes the others, so no error adds up.
    pub(super) fn set_axis_position(&mut self, axis: usize, what: &'static str, position: S::Scalar) -> Outcome {
        // A load presses a joint a little past its limit, and what has been read there can be set again.
        let ([lower, upper], now) = (self.get().plan().axes[axis].range(), self.get().motion(axis)[0]);
        let is_within = (lower.at_most(now)..=upper.at_least(now)).contains(&in_range(what, position)?);
        require(is_within, what, "within the joint's limits", position)?;
        if axis < Plan::<S>::TWIST {
            return self.pose_at(Pose::new(S::Vector::along(axis, position), Rotation::IDENTITY), None);
        }
        self.pose_at(Pose::new(S::Vector::ZERO, S::twisted_by((position * of(0.5)).sine_cosine())), Some(position))
    }

    /// Sets the speed of such an axis.
    pub(super) fn set_axis_speed(&mut self, axis: usize, speed: S::Scalar) -> Outcome {
        let more = in_range("a joint's speed", speed)? - self.get().motion(axis)[1];
        let ([a, b], mut change) = (self.state.joints.frames(self.index, &self.state.bodies), Velocity::<S>::zeroed());
        if axis < Plan::<S>::TWIST {
            change.linear = a.rotation * S::Vector::along(axis, more);
        } else {
            change.angular.fields_mut()[0] = more;
            change.angular = S::turned(change.angular, b.rotation);
        }
        self.speed_up(change)
    }

    fn pose_at(&mut self, relative: Pose<S>, twist: Option<S::Scalar>) -> Outcome {
        let (joint, side) = (self.index, self.state.free_side(self.index)?);
        let [a, b] = self.state.joints.frames(joint, &self.state.bodies);
        let (from, to) = if side.is_first { (a, b * relative.inverse()) } else { (b, a * relative) };
        let reference = self.state.motion_of(self.state.joints.links.bodies(joint)[usize::from(side.is_first)]);
        let count_turns =
            |state: &mut State<S>| twist.into_iter().for_each(|it| state.joints.set_twist(joint, it, &state.bodies));
        self.state.transport(&side.bodies, |_, pose| to * from.inverse_times(pose), [reference; 2], count_turns)
    }

    fn speed_up(&mut self, change: Velocity<S>) -> Outcome {
        let (side, [_, point]) = (self.state.free_side(self.index)?, self.get().anchors());
        let velocity = change * if side.is_first { -S::Scalar::ONE } else { Scalar::ONE };
        self.state.hurry(&side.bodies, RigidMotion { point, velocity })
    }
}
