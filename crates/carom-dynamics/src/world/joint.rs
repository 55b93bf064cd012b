//! Making, reading and changing the joints of a world: what all kinds have in common.

use super::Joint;
use crate::joints::{AnyJoint, Freedom, JointId, JointKind, Plan, checked_frame};
use crate::state::State;
use crate::{BodyRef, World, WorldError, WorldSpace};
use carom_math::Pose;
use carom_narrow::BodyId;
use core::fmt;
use core::marker::PhantomData;

/// A joint in a world, to be read. Each kind `J` adds its own methods.
pub struct JointRef<'a, S: WorldSpace, J = AnyJoint> {
    state: &'a State<S>,
    index: u32,
    kind: PhantomData<fn() -> J>,
}

/// A joint in a world, to be changed. Each kind `J` adds its own methods.
///
/// A change wakes the joint's bodies. A method fails, and changes nothing, if it is given what
/// [`World::join`] would refuse.
pub struct JointMut<'a, S: WorldSpace, J = AnyJoint> {
    pub(super) state: &'a mut State<S>,
    pub(super) index: u32,
    kind: PhantomData<fn() -> J>,
}

/// Joints.
impl<S: WorldSpace> World<S> {
    /// Joins two bodies. Positions, speeds and loads of the joint are those of `b` against `a`.
    ///
    /// # Errors
    ///
    /// If a body is not in the world, the two are the same, an axis is 0, limits are reversed, or a number is out of range.
    pub fn join<J: Joint<S>>(&mut self, a: BodyId, b: BodyId, joint: J) -> Result<JointId<J>, WorldError> {
        let (ends, bodies) = (self.two(a, b)?, &self.state.bodies);
        let plan = joint.plan(ends.map(|body| bodies.records[body].pose), bodies.rows.poses.get(ends[1]).position)?;
        S::join(&mut self.state, ends, plan).map(|index| self.state.joints.id(index))
    }

    /// Removes a joint, and wakes its bodies.
    ///
    /// # Errors
    ///
    /// If the joint is not in the world.
    pub fn remove_joint<J>(&mut self, joint: JointId<J>) -> Result<(), WorldError> {
        self.state.unjoin(self.joint_index(joint)?);
        Ok(())
    }

    /// A joint, to be read.
    ///
    /// # Errors
    ///
    /// If the joint is not in the world.
    pub fn joint<J>(&self, joint: JointId<J>) -> Result<JointRef<'_, S, J>, WorldError> {
        Ok(JointRef::new(&self.state, self.joint_index(joint)?))
    }

    /// A joint, to be changed.
    ///
    /// # Errors
    ///
    /// If the joint is not in the world.
    pub fn joint_mut<J>(&mut self, joint: JointId<J>) -> Result<JointMut<'_, S, J>, WorldError> {
        Ok(JointMut { index: self.joint_index(joint)?, state: &mut self.state, kind: PhantomData })
    }

    /// All joints, in the order of their ids.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, S>> {
        self.state.joints.records.indices().map(|index| JointRef::new(&self.state, index))
    }

    fn joint_index<J>(&self, joint: JointId<J>) -> Result<u32, WorldError> {
        let records = &self.state.joints.records;
        let index = records.find(joint.key).filter(|&index| records[index].plan.kind == joint.kind);
        index.ok_or(WorldError::NoSuchJoint(joint.any()))
    }
}

impl<'a, S: WorldSpace> BodyRef<'a, S> {
    /// The joints that it is an end of.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'a, S>> {
        self.state.joints.links.of(self.index).map(move |(index, _)| JointRef::new(self.state, index))
    }
}

impl<'a, S: WorldSpace, J> JointRef<'a, S, J> {
    fn new(state: &'a State<S>, index: u32) -> Self {
        Self { state, index, kind: PhantomData }
    }

    /// Its id.
    pub fn id(self) -> JointId<J> {
        self.state.joints.id(self.index)
    }

    /// Its kind.
    pub fn kind(self) -> JointKind {
        self.plan().kind
    }

    /// The same joint with the methods of the kind `K`, if it is of that kind.
    pub fn downcast<K: Joint<S>>(self) -> Option<JointRef<'a, S, K>> {
        (self.kind() == K::KIND).then(|| JointRef::new(self.state, self.index))
    }

    /// Its two bodies.
    pub fn bodies(self) -> [BodyRef<'a, S>; 2] {
        self.state.joints.links.bodies(self.index).map(|index| BodyRef { state: self.state, index })
    }

    /// Its frame on each body, relative to that body.
    pub fn frames(self) -> [Pose<S>; 2] {
        self.plan().frames
    }

    /// Where its frame on each body is, in world space.
    pub fn anchors(self) -> [S::Vector; 2] {
        self.state.joints.frames(self.index, &self.state.bodies).map(|frame| frame.position)
    }

    /// The second frame as seen from the first.
    pub fn relative_pose(self) -> Pose<S> {
        let [a, b] = self.state.joints.frames(self.index, &self.state.bodies);
        a.inverse_times(b)
    }

    /// How the second anchor moves against the first body, in world axes.
    pub fn relative_velocity(self) -> S::Vector {
        let ([a, b], [_, anchor]) = (self.bodies(), self.anchors());
        b.velocity_at(anchor) - a.velocity_at(anchor)
    }

    /// How the second body spins against the first, in world axes.
    pub fn relative_angular_velocity(self) -> S::Angular {
        let [a, b] = self.bodies();
        b.angular_velocity() - a.angular_velocity()
    }

    /// The force that it put on the second body in the last step in which that was awake, in newtons and world axes.
    /// Its limits, motors and springs count. The first body got the opposite.
    pub fn force(self) -> S::Vector {
        self.state.joints.load(self.index).linear
    }

    /// The torque that it put on the second body in the last step in which that was awake, in N·m about the second
    /// anchor.
    pub fn torque(self) -> S::Angular {
        self.state.joints.load(self.index).angular
    }

    /// The force above which it breaks, in newtons.
    pub fn break_force(self) -> S::Scalar {
        self.plan().strength[0]
    }

    /// The torque above which it breaks, in N·m.
    pub fn break_torque(self) -> S::Scalar {
        self.plan().strength[1]
    }

    /// Whether it lets its bodies collide with each other.
    pub fn collides(self) -> bool {
        self.plan().collides
    }

    /// The number that it was given.
    pub fn user_data(self) -> u64 {
        self.plan().user_data
    }

    pub(super) fn plan(self) -> &'a Plan<S> {
        &self.state.joints.records[self.index].plan
    }

    /// The position and the speed of an axis.
    pub(super) fn motion(self, axis: usize) -> [S::Scalar; 2] {
        self.state.joints.motion(self.index, axis, &self.state.bodies)
    }
}

/// The six axes that every kind of joint comes down to, and where the first one's spring rests by default.
pub fn freedoms<'a, S: WorldSpace>(joint: JointRef<'a, S>) -> (&'a [Freedom<S::Scalar>; 6], S::Scalar) {
    (&joint.plan().axes, joint.plan().rest)
}

impl<S: WorldSpace, J> JointMut<'_, S, J> {
    /// The joint, to be read.
    pub fn get(&self) -> JointRef<'_, S, J> {
        JointRef::new(self.state, self.index)
    }

    /// Gives it other frames, each relative to its body.
    ///
    /// # Errors
    ///
    /// If a position is out of range, or a rotation is not of length 1.
    pub fn set_frames(&mut self, a: impl Into<Pose<S>>, b: impl Into<Pose<S>>) -> Result<(), WorldError> {
        let frames = [checked_frame(a.into())?, checked_frame(b.into())?];
        self.edit(|plan| plan.frames = frames)
    }

    /// Sets the force above which it breaks.
    ///
    /// # Errors
    ///
    /// If it is negative or NaN.
    pub fn set_break_force(&mut self, force: S::Scalar) -> Result<(), WorldError> {
        self.edit(|plan| plan.strength[0] = force)
    }

    /// Sets the torque above which it breaks.
    ///
    /// # Errors
    ///
    /// If it is negative or NaN.
    pub fn set_break_torque(&mut self, torque: S::Scalar) -> Result<(), WorldError> {
        self.edit(|plan| plan.strength[1] = torque)
    }

    /// Sets whether it lets its bodies collide with each other.
    pub fn set_collides(&mut self, collides: bool) {
        self.state.set_collides(self.index, collides);
    }

    /// Gives it another number of yours.
    pub fn set_user_data(&mut self, user_data: u64) {
        self.state.joints.records[self.index].plan.user_data = user_data;
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Plan<S>)) -> Result<(), WorldError> {
        let mut plan = self.get().plan().clone();
        change(&mut plan);
        S::replan(self.state, self.index, plan)
    }

    /// Changes each of some axes.
    pub(super) fn edit_axes(
        &mut self,
        axes: impl IntoIterator<Item = usize>,
        change: impl Fn(&mut Freedom<S::Scalar>),
    ) -> Result<(), WorldError> {
        self.edit(|plan| axes.into_iter().for_each(|axis| change(&mut plan.axes[axis])))
    }
}

// Deriving these would ask them of `J` too.
impl<S: WorldSpace, J> Copy for JointRef<'_, S, J> {}
impl<S: WorldSpace, J> Clone for JointRef<'_, S, J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: WorldSpace, J> fmt::Debug for JointRef<'_, S, J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JointRef").field("id", &self.id()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl<S: WorldSpace, J> fmt::Debug for JointMut<'_, S, J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("JointMut").field(&self.get()).finish()
    }
}
