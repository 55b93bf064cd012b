//! One free rotation.

use super::*;
use carom_math::{D2, D3, Real, Vec2, Vec3};

joint! {
    /// Lets the second body turn about one axis: in 3D, the x of its frames. Its angle counts whole turns.
    ///
    /// ```
    /// use carom_dynamics::d3::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let leaf = world.add(Body::dynamic().position([0.5, 0.0, 0.0]).collider(Shape::cuboid([0.5, 1.0, 0.05])?))?;
    ///
    /// // In 2D there is no axis: `HingeJoint::new(anchor)`.
    /// let hinge = HingeJoint::new(Vec3::ZERO, Vec3::Y).limits(0.0..=1.5).motor(Motor::velocity(2.0));
    /// let door = world.join(post, leaf, hinge)?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(door)?.angle() - 1.5).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("RevoluteJoint"))]
    HingeJoint {
        /// The least and the greatest angle, in radians. They may lie any number of turns apart. By default none.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// Drives or brakes it. By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
        /// Pulls it to an angle. By default none.
        pub spring: Option<Spring<S::Scalar>> = None,
    }
}

impl<T: Real> HingeJoint<D2<T>>
where
    D2<T>: WorldSpace<Vector = Vec2<T>>,
{
    /// A hinge at `anchor`, in world space. The pose in which it is made is its zero.
    pub fn new(anchor: impl Into<Vec2<T>>) -> Self {
        Self::mounted(Mount::at(anchor.into(), None))
    }
}

impl<T: Real> HingeJoint<D3<T>>
where
    D3<T>: WorldSpace<Vector = Vec3<T>>,
{
    /// A hinge through `anchor` along `axis`, both in world space. The pose in which it is made is its zero.
    pub fn new(anchor: impl Into<Vec3<T>>, axis: impl Into<Vec3<T>>) -> Self {
        Self::mounted(Mount::at(anchor.into(), Some(axis.into())))
    }
}

impl<S: WorldSpace> HingeJoint<S> {
    setters!(some limits: RangeInclusive<S::Scalar>, motor: Motor<S::Scalar>, spring: Spring<S::Scalar>);
}

impl<S: WorldSpace> Planned<S> for HingeJoint<S> {
    const KIND: JointKind = JointKind::Hinge;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let (mut plan, Self { limits, motor, spring, .. }) = (self.locked(poses)?, self);
        plan.axes[Plan::<S>::TWIST] = Freedom { limits, motor, spring };
        Ok(plan)
    }
}

impl<S: WorldSpace> JointRef<'_, S, HingeJoint<S>> {
    /// How far it is turned from its zero, in radians counterclockwise about its axis, with all whole turns.
    pub fn angle(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[0]
    }

    /// How fast it turns, in radians a second.
    pub fn speed(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[1]
    }
}

impl<S: WorldSpace> JointMut<'_, S, HingeJoint<S>> {
    /// Turns it to an angle at once, in radians with whole turns, along with all that hangs on it.
    ///
    /// # Errors
    ///
    /// If the angle is not within its limits, or neither side is [free](JointMut::set_relative_pose).
    pub fn set_angle(&mut self, angle: S::Scalar) -> Result<(), WorldError> {
        self.set_axis_position(Plan::<S>::TWIST, "a hinge's angle", angle)
    }

    /// Sets how fast it turns, in radians a second, along with all that hangs on it.
    ///
    /// # Errors
    ///
    /// If the speed is out of range, or neither side is [free](JointMut::set_relative_pose).
    pub fn set_speed(&mut self, speed: S::Scalar) -> Result<(), WorldError> {
        self.set_axis_speed(Plan::<S>::TWIST, speed)
    }
}

parts! {
    HingeJoint:
    limits, set_limits = limits: RangeInclusive of [Plan::<S>::TWIST];
    motor, set_motor = motor: Motor of [Plan::<S>::TWIST];
    spring, set_spring = spring: Spring of [Plan::<S>::TWIST];
}
