//! One free direction.

use super::*;

joint! {
    /// Lets the second body slide along one axis, the x of its frames, and not turn.
    SliderJoint {
        /// By default none.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
        /// By default none.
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

    /// The rate of that.
    pub fn speed(self) -> S::Scalar {
        self.motion(0)[1]
    }
}

parts! {
    SliderJoint:
    limits, set_limits = limits: RangeInclusive of [0];
    motor, set_motor = motor: Motor of [0];
    spring, set_spring = spring: Spring of [0];
}
