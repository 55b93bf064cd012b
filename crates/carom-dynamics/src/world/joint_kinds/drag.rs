//! A spring on every linear axis, with one cap on their force.

use super::*;
use crate::error::in_range;
use carom_math::internal::of;

joint! {
    /// Pulls a point of the second body toward a target, as a mouse or a hand does, and calms its spin.
    ///
    /// The target is a point of the first body, which is usually any fixed one.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let ball = world.add(Body::dynamic().position([0.0, -1.0]).collider(Shape::ball(0.2)?))?;
    /// let hand = world.join(post, ball, DragJoint::new([0.0, -1.0]))?;
    /// world.joint_mut(hand)?.set_target([3.0, 2.0])?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!(world.body(ball)?.position().distance(Vec2::new(3.0, 2.0)) < 0.02);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("MouseJoint"))]
    DragJoint {
        /// How it pulls. By default at 5 Hz, with a damping ratio of 0.7.
        pub spring: Spring<S::Scalar> = Spring::new(of(5.0), of(0.7)),
        /// The most that it pulls with. By default infinite; a cap keeps it from forcing the body into a wall.
        pub max_force: S::Scalar = Scalar::INFINITY,
    }
}

impl<S: WorldSpace> DragJoint<S> {
    /// Takes hold of the second body at `point`, in world space, which is also the first target.
    pub fn new(point: impl Into<S::Vector>) -> Self {
        Self::mounted(Mount::at(point.into(), None))
    }

    setters!(spring: Spring<S::Scalar>, max_force: S::Scalar);
}

impl<S: WorldSpace> Planned<S> for DragJoint<S> {
    const KIND: JointKind = JointKind::Drag;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let mut axes = [Freedom::FREE; 6];
        axes[..S::DIM].fill(Freedom::FREE.spring(self.spring));
        Ok(Plan { axes, max_pull: self.max_force, ..self.locked(poses)? })
    }
}

impl<S: WorldSpace> JointRef<'_, S, DragJoint<S>> {
    /// What it pulls toward, in world space.
    pub fn target(self) -> S::Vector {
        self.anchors()[0]
    }

    /// See [`max_force`](DragJoint#structfield.max_force).
    pub fn max_force(self) -> S::Scalar {
        self.plan().max_pull
    }
}

impl<S: WorldSpace> JointMut<'_, S, DragJoint<S>> {
    /// Sets what it pulls toward, in world space.
    ///
    /// # Errors
    ///
    /// If the point is out of range.
    pub fn set_target(&mut self, target: impl Into<S::Vector>) -> Result<(), WorldError> {
        let target =
            self.get().bodies()[0].pose().inverse_transform_point(in_range("a drag joint's target", target.into())?);
        self.edit(|plan| plan.frames[0].position = target)
    }

    /// Sets [`max_force`](DragJoint#structfield.max_force).
    ///
    /// # Errors
    ///
    /// If the force is negative or NaN.
    pub fn set_max_force(&mut self, max_force: S::Scalar) -> Result<(), WorldError> {
        self.edit(|plan| plan.max_pull = max_force)
    }
}

parts! {
    DragJoint:
    spring, set_spring = spring: Spring of 0..S::DIM;
}
