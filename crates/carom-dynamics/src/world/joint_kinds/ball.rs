//! Three free rotations.

use super::*;
use crate::constraints::rig::axis_count;
use crate::error::require;
use carom_math::internal::of;
use carom_math::{D3, Real, Vec3, Vector};
use core::f64::consts::PI;
use core::ops::Range;

/// The axis of the swing's size.
const SWING: usize = 4;

joint! {
    /// Pins two bodies together at a point in 3D, about which they turn. The x of the second frame *swings* away from
    /// that of the first, and the body *twists* about it. In 2D, use a [`HingeJoint`].
    ///
    /// ```
    /// use carom_dynamics::d3::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let limb = world.add(Body::dynamic().position([0.5, 0.0, 0.0]).collider(Shape::ball(0.2)?))?;
    /// let shoulder = world.join(post, limb, BallJoint::new(Vec3::ZERO).cone(0.5))?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(shoulder)?.swing() - 0.5).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("SphericalJoint"))]
    BallJoint {
        /// The largest swing, in radians, from more than 0 to π. By default there is none.
        pub cone: Option<S::Scalar> = None,
        /// The limits of the twist, in radians. They need a cone that keeps well clear of a half turn. By default none.
        pub twist_limits: Option<RangeInclusive<S::Scalar>> = None,
        /// Pulls the swing back to 0, and the twist to its target. By default none.
        pub spring: Option<Spring<S::Scalar>> = None,
        /// The torque with which it resists turning about each axis. By default 0.
        pub friction: S::Scalar = Scalar::ZERO,
    }
}

impl<T: Real> BallJoint<D3<T>>
where
    D3<T>: WorldSpace<Vector = Vec3<T>>,
{
    /// A joint at `anchor`, in world space. The pose in which it is made is its zero, and its axis points at the second
    /// body's center of mass, as along a limb.
    pub fn new(anchor: impl Into<Vec3<T>>) -> Self {
        Self::mounted(Mount::at(anchor.into(), None))
    }

    /// A joint at `anchor` with this axis, both in world space. The pose in which it is made is its zero.
    pub fn along(anchor: impl Into<Vec3<T>>, axis: impl Into<Vec3<T>>) -> Self {
        Self::mounted(Mount::at(anchor.into(), Some(axis.into())))
    }
}

impl<S: WorldSpace> BallJoint<S> {
    setters!(some cone: S::Scalar, twist_limits: RangeInclusive<S::Scalar>, spring: Spring<S::Scalar>);
    setters!(friction: S::Scalar);
}

fn turning<S: Space>() -> Range<usize> {
    S::DIM..axis_count::<S>()
}

fn within<T: Real>(cone: Option<T>) -> Result<Option<RangeInclusive<T>>, WorldError> {
    let checked =
        |angle: T| require(angle > T::ZERO && angle <= of(PI), "a cone's angle", "from more than 0 to π", angle);
    Ok(cone.map(checked).transpose()?.map(|angle| -T::INFINITY..=angle))
}

fn set_spring<S: WorldSpace>(plan: &mut Plan<S>, spring: Option<Spring<S::Scalar>>) {
    turning::<S>().for_each(|axis| plan.axes[axis].spring = spring.map(|spring| Spring { target: None, ..spring }));
    plan.axes[Plan::<S>::TWIST].spring = spring;
}

impl<S: WorldSpace> Planned<S> for BallJoint<S> {
    const KIND: JointKind = JointKind::Ball;

    fn plan(mut self, poses: [Pose<S>; 2], center: S::Vector) -> Result<Plan<S>, WorldError> {
        if let Mount::World { anchors, x: x @ None, .. } = &mut self.mount {
            *x = Some((center - anchors[0]).normalize_or(Vector::along(0, Scalar::ONE)));
        }
        let (mut plan, motor) = (self.locked(poses)?, Freedom::friction(self.friction)?);
        plan.axes[turning::<S>()].fill(Freedom { motor, ..Freedom::FREE });
        (plan.axes[Plan::<S>::TWIST].limits, plan.axes[SWING].limits) = (self.twist_limits, within(self.cone)?);
        set_spring(&mut plan, self.spring);
        Ok(plan)
    }
}

impl<T: Real> JointRef<'_, D3<T>, BallJoint<D3<T>>>
where
    D3<T>: WorldSpace<Scalar = T>,
{
    /// The angle between the axis on the first body and that on the second, in radians from 0 to π.
    pub fn swing(self) -> T {
        self.motion(SWING)[0]
    }

    /// How far the second body is turned about its axis, in radians.
    pub fn twist(self) -> T {
        self.motion(Plan::<D3<T>>::TWIST)[0]
    }
}

impl<S: WorldSpace> JointRef<'_, S, BallJoint<S>> {
    /// See [`cone`](BallJoint#structfield.cone).
    pub fn cone(self) -> Option<S::Scalar> {
        self.plan().axes[SWING].limits.as_ref().map(|limits| *limits.end())
    }

    /// See [`spring`](BallJoint#structfield.spring).
    pub fn spring(self) -> Option<Spring<S::Scalar>> {
        self.plan().axes[Plan::<S>::TWIST].spring
    }

    /// See [`friction`](BallJoint#structfield.friction).
    pub fn friction(self) -> S::Scalar {
        self.plan().axes[Plan::<S>::TWIST].motor.map_or(Scalar::ZERO, |brake| brake.max_force)
    }
}

impl<S: WorldSpace> JointMut<'_, S, BallJoint<S>> {
    /// Sets [`cone`](BallJoint#structfield.cone).
    ///
    /// # Errors
    ///
    /// If the angle is not above 0 and at most π.
    pub fn set_cone(&mut self, cone: impl Into<Option<S::Scalar>>) -> Result<(), WorldError> {
        let limits = within(cone.into())?;
        self.edit(|plan| plan.axes[SWING].limits = limits)
    }

    /// Sets [`spring`](BallJoint#structfield.spring).
    ///
    /// # Errors
    ///
    /// If a number of the spring is out of range.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring<S::Scalar>>>) -> Result<(), WorldError> {
        self.edit(|plan| set_spring(plan, spring.into()))
    }

    /// Sets [`friction`](BallJoint#structfield.friction).
    ///
    /// # Errors
    ///
    /// If the torque is negative or NaN.
    pub fn set_friction(&mut self, friction: S::Scalar) -> Result<(), WorldError> {
        let brake = Freedom::friction(friction)?;
        self.edit_axes(turning::<S>(), |axis| axis.motor = brake)
    }
}

parts! {
    BallJoint:
    twist_limits, set_twist_limits = limits: RangeInclusive of [Plan::<S>::TWIST];
}
