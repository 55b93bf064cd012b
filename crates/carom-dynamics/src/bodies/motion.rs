//! Velocity, mass and size, for one body or a register of them.

use super::Spin;
use crate::constants::{MOST_STRAY, ROUND_TRACES, STRAY_DEPTH, WHIRL};
use carom_math::internal::{of, packed};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Vector};
use core::ops::{Add, Mul, Sub};

packed! {
    /// Of the center of mass, in world axes.
    pub(crate) struct Velocity<W: Space> {
        pub linear: W::Vector,
        pub angular: W::Angular,
    }

    /// In the body's own axes, about its center of mass. All zero for a body that cannot be pushed.
    pub(crate) struct Mass<W: Space> {
        /// Along each axis of the world; 0 along one that is locked.
        pub inverse_mass: W::Vector,
        pub inertia: W::Inertia,
        pub inverse_inertia: W::Inertia,
    }

    /// What speeds a body up and slows it down, besides constraints. All zero for a body that cannot be pushed.
    pub(crate) struct Drive<W: Space> {
        /// These two last one step.
        pub force: W::Vector,
        pub torque: W::Angular,
        pub gravity_scale: W::Scalar,
        pub damping: W::Scalar,
        pub angular_damping: W::Scalar,
        /// 1 for each axis of the world that the body cannot turn about.
        pub locked_spin: W::Angular,
    }

    /// Where a body's center of mass is, and how its colliders lie about it.
    pub(crate) struct Extent<W: Space> {
        /// In the body's frame.
        pub center: W::Vector,
        /// How far the cores reach from the center, and how far the surfaces do.
        pub reach: W::Scalar,
        pub outer_radius: W::Scalar,
        /// How deep its thinnest collider can safely sink in.
        pub depth: W::Scalar,
        /// What the errors of its joints are measured against; 0 unless it is dynamic.
        pub size: W::Scalar,
    }

    /// How a body's velocity answers to an impulse, in world axes.
    pub(crate) struct Response<W: Space> {
        pub inverse_mass: W::Vector,
        pub inverse_inertia: W::Inertia,
    }
}

impl<W: Space> Velocity<W> {
    /// The velocity of the point at `arm` from the center of mass.
    #[inline(always)]
    pub fn at(self, arm: W::Vector) -> W::Vector {
        self.linear + W::swing(self.angular, arm)
    }

    /// How far it moves and turns a body in `time`.
    #[inline(always)]
    pub fn over(self, time: W::Scalar) -> Pose<W> {
        Pose { position: self.linear * time, rotation: W::turn(self.angular * time) }
    }
}

impl<W: Space> Extent<W> {
    /// How far the body may stray from the way that was foreseen, before its pairs need another look. Half of a pair's
    /// `margin` is kept for that, and it may sink in a little.
    #[inline(always)]
    pub fn leeway(&self, margin: W::Scalar) -> W::Scalar {
        let spare = margin.at_most(self.outer_radius) * of(0.25) + self.depth * of(STRAY_DEPTH);
        spare.at_most(self.depth * of(MOST_STRAY))
    }
}

impl<W: Space> Add for Velocity<W> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl<W: Space> Sub for Velocity<W> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl<W: Space> Mul<W::Scalar> for Velocity<W> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: W::Scalar) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl<W: Spin> Mass<W> {
    /// Whether its inertia is another after such a `turn`.
    #[inline(always)]
    pub fn whirls(&self, turn: W::Angular) -> <W::Scalar as Scalar>::Mask {
        let [own, inverse] = [self.inertia, self.inverse_inertia].map(|it| W::traces(it, Vector::ZERO)[0]);
        ((own * inverse - of(ROUND_TRACES)) * turn.length_squared()).greater(of(WHIRL))
    }

    /// With this moment of inertia added about every axis, unless nothing turns it.
    #[inline(always)]
    pub fn ballasted(self, moment: W::Scalar) -> Self {
        let has_any = moment.greater(Scalar::ZERO);
        if !has_any.any() {
            return self;
        }
        let inertia = self.inertia + W::even_inertia(moment);
        let turns = W::traces(self.inverse_inertia, Vector::ZERO)[0].greater(Scalar::ZERO);
        (has_any & turns).select(Self { inertia, inverse_inertia: W::invert_inertia(inertia), ..self }, self)
    }

    #[inline(always)]
    pub fn response(&self, rotation: W::Rotation, locked_spin: W::Angular) -> Response<W> {
        let mut inverse_inertia = W::rotate_inertia(self.inverse_inertia, rotation);
        let is_locked = locked_spin.length_squared().greater(Scalar::ZERO);
        if is_locked.any() {
            let restricted = W::invert_free(W::rotate_inertia(self.inertia, rotation), locked_spin);
            inverse_inertia = is_locked.select(restricted, inverse_inertia);
        }
        Response { inverse_mass: self.inverse_mass, inverse_inertia }
    }
}

impl<W: Space> Drive<W> {
    /// Of the center of mass, if nothing is in the way.
    #[inline(always)]
    pub fn acceleration(&self, inverse_mass: W::Vector, gravity: W::Vector) -> W::Vector {
        let pull = |gravity: W::Scalar, inverse_mass: W::Scalar| {
            inverse_mass.greater(Scalar::ZERO).select(gravity * self.gravity_scale, Scalar::ZERO)
        };
        gravity.zip_fields(inverse_mass, pull) + self.force.scale(inverse_mass)
    }
}

impl<W: Space> Response<W> {
    /// The change of spin that an angular impulse makes.
    #[inline(always)]
    pub fn spin(&self, moment: W::Angular) -> W::Angular {
        W::inertia_times(self.inverse_inertia, moment)
    }

    /// The change of velocity that an impulse and its moment about the center of mass make.
    #[inline(always)]
    pub fn to(&self, impulse: W::Vector, moment: W::Angular) -> Velocity<W> {
        Velocity { linear: impulse.scale(self.inverse_mass), angular: self.spin(moment) }
    }
}
