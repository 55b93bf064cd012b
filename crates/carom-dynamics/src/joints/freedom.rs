//! What can be done to one axis of a joint: limits, a motor and a spring.

use crate::WorldError;
use crate::builders::setters;
use crate::constants::LARGEST;
use crate::error::{in_range, invalid, not_negative, require};
use carom_math::Real;
use core::ops::RangeInclusive;

/// Drives an axis to a velocity or to a position. About an axis of rotation, those are in radians and the force is a
/// torque.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor<T> {
    /// The position to go to and hold; `None` to keep a velocity.
    pub target: Option<T>,
    /// The velocity to keep, or with a target the most speed to go there at.
    pub speed: T,
    /// The most that it pushes with, in newtons, or turns with, in N·m. By default infinite.
    pub max_force: T,
}

impl<T: Real> Motor<T> {
    /// A motor that keeps a velocity. At 0 and with a cap on its force, it is a brake or friction.
    pub fn velocity(velocity: T) -> Self {
        Self { target: None, speed: velocity, max_force: T::INFINITY }
    }

    /// A motor that goes to a position as fast as it can, brakes in time, and holds it.
    pub fn position(target: T) -> Self {
        Self { target: Some(target), speed: T::INFINITY, max_force: T::INFINITY }
    }

    setters!(speed: T, max_force: T);
    setters!(some target: T);

    fn check(&self) -> Result<(), WorldError> {
        match self.target {
            Some(target) => {
                in_range("a motor's target", target).and(cap("the speed of a motor with a target", self.speed))
            }
            None => in_range("a motor's velocity", self.speed),
        }
        .and(cap("a motor's max_force", self.max_force))
        .map(drop)
    }
}

/// `value` if it is at least 0. It may be infinite.
pub(super) fn cap<T: Real>(what: &'static str, value: T) -> Result<T, WorldError> {
    require(value >= T::ZERO, what, "at least 0", value)
}

/// Pulls an axis to a position. Its stiffness follows the mass that it moves, so that it keeps its frequency.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring<T> {
    /// How often it would swing in a second without damping; up to 10⁶.
    pub hertz: T,
    /// With 0 it swings on, and with 1 it just does not overshoot; up to 10⁶.
    pub damping_ratio: T,
    /// Where it is at rest. By default that is the joint's zero, or for a distance joint the length that it was made with.
    pub target: Option<T>,
}

impl<T: Real> Spring<T> {
    /// A spring that is at rest where the joint was made.
    pub fn new(hertz: T, damping_ratio: T) -> Self {
        Self { hertz, damping_ratio, target: None }
    }

    setters!(hertz: T, damping_ratio: T);
    setters!(some target: T);

    fn check(&self) -> Result<(), WorldError> {
        for (what, value) in [("a spring's hertz", self.hertz), ("a spring's damping ratio", self.damping_ratio)] {
            require(value >= T::ZERO && value <= T::of(1e6), what, "from 0 to 1e6", value)?;
        }
        self.target.map(|target| in_range("a spring's target", target)).transpose().map(drop)
    }
}

/// How far one axis of a joint can go, and what drives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Freedom<T> {
    /// Its least and greatest position. Either may be infinite. If the two are equal, the axis is locked there.
    pub limits: Option<RangeInclusive<T>>,
    /// Drives or brakes the axis. By default none.
    pub motor: Option<Motor<T>>,
    /// Pulls the axis to a position. By default none.
    pub spring: Option<Spring<T>>,
}

impl<T: Real> Freedom<T> {
    /// An axis without limits.
    pub const FREE: Self = Self { limits: None, motor: None, spring: None };
    /// An axis that stays at the joint's zero.
    pub const LOCKED: Self = Self { limits: Some(T::ZERO..=T::ZERO), motor: None, spring: None };

    /// An axis with these limits.
    pub fn limited(limits: RangeInclusive<T>) -> Self {
        Self::FREE.limits(limits)
    }

    setters!(some limits: RangeInclusive<T>, motor: Motor<T>, spring: Spring<T>);

    /// The limits, with the largest number that the step works with where there is none.
    pub(crate) fn range(&self) -> [T; 2] {
        let far = T::of(LARGEST);
        self.limits.as_ref().map_or([-far, far], |limits| [limits.start().at_least(-far), limits.end().at_most(far)])
    }

    pub(super) fn check(&self) -> Result<(), WorldError> {
        if let Some(limits) = &self.limits {
            let (&lower, &upper) = (limits.start(), limits.end());
            if !(lower <= upper && lower < T::of(LARGEST) && upper > T::of(-LARGEST)) {
                return Err(invalid(
                    "a joint's limits",
                    "a range from a lower number to a higher, or to the same",
                    limits,
                ));
            }
        }
        self.motor.as_ref().map_or(Ok(()), Motor::check)?;
        self.spring.as_ref().map_or(Ok(()), Spring::check)
    }

    /// Which of its limits, its motor and its spring can act.
    pub(super) fn parts(&self) -> [bool; 3] {
        let [lower, upper] = self.range();
        let has_motor = self.motor.is_some_and(|motor| motor.max_force > T::ZERO);
        let has_spring = self.spring.is_some_and(|spring| spring.hertz > T::ZERO);
        [lower > T::of(-LARGEST) || upper < T::of(LARGEST), has_motor && lower < upper, has_spring && lower < upper]
    }

    /// Every limit and target that is finite.
    pub(super) fn positions(&self) -> impl Iterator<Item = T> {
        let limits = self.range().into_iter().filter(|limit| limit.abs() < T::of(LARGEST));
        limits.chain(self.motor.and_then(|motor| motor.target)).chain(self.spring.and_then(|spring| spring.target))
    }

    /// A brake, if its `force` is not 0.
    pub(crate) fn friction(force: T) -> Result<Option<Motor<T>>, WorldError> {
        Ok((not_negative("a joint's friction", force)? > T::ZERO).then(|| Motor::velocity(T::ZERO).max_force(force)))
    }
}

/// An axis of the frames of a [`GeneralJoint`](crate::GeneralJoint). In 2D there are only `X`, `Y` and `RotationZ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JointAxis {
    /// Along x.
    X,
    /// Along y.
    Y,
    /// Along z.
    Z,
    /// About x.
    RotationX,
    /// About y.
    RotationY,
    /// About z.
    RotationZ,
}

impl JointAxis {
    pub(crate) const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::RotationX, Self::RotationY, Self::RotationZ];

    /// Its place among the linear and then the angular axes of `dim` dimensions.
    pub(crate) fn place(self, dim: usize) -> Result<usize, WorldError> {
        match (dim, self) {
            (3, _) | (_, Self::X | Self::Y) => Ok(self as usize),
            (_, Self::RotationZ) => Ok(2),
            _ => Err(invalid("a joint's axis in 2D", "X, Y or RotationZ", self)),
        }
    }
}
