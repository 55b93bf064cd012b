//! A free rotation on a sprung direction.

use super::*;
use carom_math::internal::of;
use carom_math::{D2, D3, Real, Vec2, Vec3};

/// The axes of the suspension and of the steering.
const TRAVEL: usize = 1;
const STEERING: usize = 4;

joint! {
    /// Holds a wheel, the second body, on a chassis: it travels along the y of its frames, and spins about their x in 3D.
    /// There it can also be steered about y.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let chassis = world.add(Body::fixed())?;
    /// let wheel = world.add(Body::dynamic().position([0.0, -1.0]).collider(Shape::ball(0.2)?))?;
    /// let axle = world.join(chassis, wheel, WheelJoint::new([0.0, -1.0], Vec2::Y).motor(Motor::velocity(-10.0)))?;
    /// (0..30).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(axle)?.speed() + 10.0).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    WheelJoint {
        /// The ends of the suspension's travel, which is positive toward the chassis. By default none.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// The suspension. Its frequency is that of this wheel against the chassis, so a car with light wheels bobs
        /// much more slowly. By default 5 Hz, with a damping ratio of 0.7.
        pub spring: Option<Spring<S::Scalar>> = Some(Spring::new(of(5.0), of(0.7))),
        /// Drives or brakes the wheel's spin. By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
    }
}

impl<T: Real> WheelJoint<D2<T>>
where
    D2<T>: WorldSpace<Vector = Vec2<T>>,
{
    /// A wheel with its hub at `anchor`, whose suspension lies along `up`, both in world space.
    pub fn new(anchor: impl Into<Vec2<T>>, up: impl Into<Vec2<T>>) -> Self {
        Self::mounted(Mount::World { anchors: [anchor.into(); 2], x: None, y: Some(up.into()) })
    }
}

impl<T: Real> WheelJoint<D3<T>>
where
    D3<T>: WorldSpace<Vector = Vec3<T>>,
{
    /// A wheel with its hub at `anchor`, whose suspension lies along `up` and whose `axle` is at right angles to that,
    /// all in world space.
    pub fn new(anchor: impl Into<Vec3<T>>, up: impl Into<Vec3<T>>, axle: impl Into<Vec3<T>>) -> Self {
        Self::mounted(Mount::World { anchors: [anchor.into(); 2], x: Some(axle.into()), y: Some(up.into()) })
    }
}

impl<S: WorldSpace> WheelJoint<S> {
    setters!(some limits: RangeInclusive<S::Scalar>, spring: Spring<S::Scalar>, motor: Motor<S::Scalar>);
}

impl<S: WorldSpace> Planned<S> for WheelJoint<S> {
    const KIND: JointKind = JointKind::Wheel;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let (mut plan, Self { limits, motor, spring, .. }) = (self.locked(poses)?, self);
        plan.axes[TRAVEL] = Freedom { limits, motor: None, spring };
        plan.axes[Plan::<S>::TWIST] = Freedom { motor, ..Freedom::FREE };
        Ok(plan)
    }
}

impl<S: WorldSpace> JointRef<'_, S, WheelJoint<S>> {
    /// How far the wheel has spun, in radians, with all whole turns.
    pub fn angle(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[0]
    }

    /// How fast the wheel spins, in radians a second.
    pub fn speed(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[1]
    }

    /// How far the suspension is from its zero.
    pub fn travel(self) -> S::Scalar {
        self.motion(TRAVEL)[0]
    }

    /// How fast the suspension moves, in m/s.
    pub fn travel_speed(self) -> S::Scalar {
        self.motion(TRAVEL)[1]
    }
}

impl<T: Real> JointRef<'_, D3<T>, WheelJoint<D3<T>>>
where
    D3<T>: WorldSpace<Scalar = T>,
{
    /// How far the wheel is steered, in radians.
    pub fn steering(self) -> T {
        self.motion(STEERING)[0]
    }
}

impl<T: Real> JointMut<'_, D3<T>, WheelJoint<D3<T>>>
where
    D3<T>: WorldSpace<Scalar = T>,
{
    /// Steers the wheel to an angle about its suspension, which it reaches within a few steps.
    ///
    /// # Errors
    ///
    /// If the angle is not within ±π.
    pub fn set_steering(&mut self, angle: T) -> Result<(), WorldError> {
        let angle = crate::error::in_range("a steering angle", angle)?;
        self.edit_axes([STEERING], |axis| *axis = Freedom::limited(angle..=angle))
    }
}

impl<S: WorldSpace> JointMut<'_, S, WheelJoint<S>> {
    /// Sets how fast the wheel spins on its axle, in radians a second.
    ///
    /// # Errors
    ///
    /// If the speed is out of range, or neither side is [free](JointMut::set_relative_pose).
    pub fn set_speed(&mut self, speed: S::Scalar) -> Result<(), WorldError> {
        self.set_axis_speed(Plan::<S>::TWIST, speed)
    }
}

parts! {
    WheelJoint:
    limits, set_limits = limits: RangeInclusive of [TRAVEL];
    spring, set_spring = spring: Spring of [TRAVEL];
    motor, set_motor = motor: Motor of [Plan::<S>::TWIST];
}
