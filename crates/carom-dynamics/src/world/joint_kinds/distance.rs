//! One row, along the line between two points.

use super::*;
use carom_math::Vector;

joint! {
    /// Keeps a point of one body at a distance from a point of the other. Made [from frames](Self::from_frames), it is
    /// a rod between their origins.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let lamp = world.add(Body::dynamic().position([0.0, -1.0]).collider(Shape::ball(0.2)?))?;
    /// let cord = world.join(post, lamp, DistanceJoint::rope([0.0, 0.0], [0.0, -1.0]).limits(0.0..=1.5))?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(cord)?.length() - 1.5).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    DistanceJoint {
        /// Its least and greatest length. By default a rod keeps the length that it is made with, a rope may be shorter
        /// than that, and one with a spring or a motor has none.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// A winch or a piston. By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
        /// Pulls it to a length. By default none.
        pub spring: Option<Spring<S::Scalar>> = None,
        is_rope: bool = false,
    }
}

impl<S: WorldSpace> DistanceJoint<S> {
    /// Keeps the point `a` of the first body as far from the point `b` of the second as it is, in world space.
    pub fn rod(a: impl Into<S::Vector>, b: impl Into<S::Vector>) -> Self {
        Self::mounted(Mount::World { anchors: [a.into(), b.into()], x: None, y: None })
    }

    /// Keeps them no farther apart than they are.
    pub fn rope(a: impl Into<S::Vector>, b: impl Into<S::Vector>) -> Self {
        Self { is_rope: true, ..Self::rod(a, b) }
    }

    /// Pulls and pushes them toward the distance that they have, or toward the spring's target.
    pub fn sprung(a: impl Into<S::Vector>, b: impl Into<S::Vector>, spring: Spring<S::Scalar>) -> Self {
        Self::rod(a, b).spring(spring)
    }

    setters!(some limits: RangeInclusive<S::Scalar>, motor: Motor<S::Scalar>, spring: Spring<S::Scalar>);
}

impl<S: WorldSpace> Planned<S> for DistanceJoint<S> {
    const KIND: JointKind = JointKind::Distance;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let (plan, Self { limits, motor, spring, is_rope, .. }) = (self.locked(poses)?, self);
        let [a, b] = [0, 1].map(|end| poses[end].transform_point(plan.frames[end].position));
        let (rest, is_rod) = (a.distance(b), motor.is_none() && spring.is_none());
        let limits = limits.or(if is_rope { Some(Scalar::ZERO..=rest) } else { is_rod.then_some(rest..=rest) });
        let mut axes = [Freedom::FREE; 6];
        axes[0] = Freedom { limits, motor, spring };
        Ok(Plan { axes, rest, ..plan })
    }
}

impl<S: WorldSpace> JointRef<'_, S, DistanceJoint<S>> {
    /// The distance of its two points.
    pub fn length(self) -> S::Scalar {
        self.motion(0)[0]
    }

    /// How fast its length grows, in m/s.
    pub fn speed(self) -> S::Scalar {
        self.motion(0)[1]
    }
}

parts! {
    DistanceJoint:
    limits, set_limits = limits: RangeInclusive of [0];
    motor, set_motor = motor: Motor of [0];
    spring, set_spring = spring: Spring of [0];
}
