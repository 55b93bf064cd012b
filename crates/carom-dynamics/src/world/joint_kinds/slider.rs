//! One free direction.

use super::*;

joint! {
    /// Lets the second body slide along one axis, the x of its frames, and not turn.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let lift = world.add(Body::dynamic().position([0.0, -1.0]).collider(Shape::ball(0.2)?))?;
    /// let rail = SliderJoint::new([0.0, -1.0], Vec2::Y).motor(Motor::position(2.0).speed(4.0));
    /// let rail = world.join(post, lift, rail)?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(rail)?.position() - 2.0).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("PrismaticJoint"))]
    SliderJoint {
        /// The ends of its travel, measured from its zero. By default none.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// Drives or brakes it. By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
        /// Pulls it to a position. By default none.
        pub spring: Option<Spring<S::Scalar>> = None,
    }
}

impl<S: WorldSpace> SliderJoint<S> {
    /// A slider through `anchor` along `axis`, both in world space. The pose in which it is made is its zero.
    pub fn new(anchor: impl Into<S::Vector>, axis: impl Into<S::Vector>) -> Self {
        Self::mounted(Mount::at(anchor.into(), Some(axis.into())))
    }

    setters!(some limits: RangeInclusive<S::Scalar>, motor: Motor<S::Scalar>, spring: Spring<S::Scalar>);
}

impl<S: WorldSpace> Planned<S> for SliderJoint<S> {
    const KIND: JointKind = JointKind::Slider;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let (mut plan, Self { limits, motor, spring, .. }) = (self.locked(poses)?, self);
        plan.axes[0] = Freedom { limits, motor, spring };
        Ok(plan)
    }
}

impl<S: WorldSpace> JointRef<'_, S, SliderJoint<S>> {
    /// How far it is from its zero, along its axis.
    pub fn position(self) -> S::Scalar {
        self.motion(0)[0]
    }

    /// How fast it slides, in m/s.
    pub fn speed(self) -> S::Scalar {
        self.motion(0)[1]
    }
}

impl<S: WorldSpace> JointMut<'_, S, SliderJoint<S>> {
    /// Slides it to a position at once, along with all that hangs on it.
    ///
    /// # Errors
    ///
    /// If the position is not within its limits, or neither side is [free](JointMut::set_relative_pose).
    pub fn set_position(&mut self, position: S::Scalar) -> Result<(), WorldError> {
        self.set_axis_position(0, "a slider's position", position)
    }

    /// Sets how fast it slides, in m/s, along with all that hangs on it.
    ///
    /// # Errors
    ///
    /// If the speed is out of range, or neither side is [free](JointMut::set_relative_pose).
    pub fn set_speed(&mut self, speed: S::Scalar) -> Result<(), WorldError> {
        self.set_axis_speed(0, speed)
    }
}

parts! {
    SliderJoint:
    limits, set_limits = limits: RangeInclusive of [0];
    motor, set_motor = motor: Motor of [0];
    spring, set_spring = spring: Spring of [0];
}
