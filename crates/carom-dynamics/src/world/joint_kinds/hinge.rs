//! One free rotation.

use super::*;
use carom_math::{D2, D3, Real, Vec2, Vec3};

joint! {
    /// Lets the second body turn about one axis: in 3D, the x of its frames. Its angle counts whole turns.
    HingeJoint {
        /// In radians. They may lie any number of turns apart.
        pub limits: Option<RangeInclusive<S::Scalar>> = None,
        /// By default none.
        pub motor: Option<Motor<S::Scalar>> = None,
        /// By default none.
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
    /// In radians from its zero, counterclockwise about its axis, with all whole turns.
    pub fn angle(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[0]
    }

    /// The rate of that.
    pub fn speed(self) -> S::Scalar {
        self.motion(Plan::<S>::TWIST)[1]
    }
}

parts! {
    HingeJoint:
    limits, set_limits = limits: RangeInclusive of [Plan::<S>::TWIST];
    motor, set_motor = motor: Motor of [Plan::<S>::TWIST];
    spring, set_spring = spring: Spring of [Plan::<S>::TWIST];
}
