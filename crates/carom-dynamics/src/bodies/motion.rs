//! Velocity, mass and size, for one body or a register of them.

use carom_math::Space;
use carom_math::internal::packed;
use core::ops::{Add, Sub};

packed! {
    /// Of the center of mass, in world axes.
    pub(crate) struct Velocity<W: Space> {
        pub linear: W::Vector,
        pub angular: W::Angular,
    }

    /// In the body's own axes, about its center of mass. All zero for a body that cannot be pushed.
    pub(crate) struct Mass<W: Space> {
        pub inverse_mass: W::Scalar,
        pub inertia: W::Inertia,
        pub inverse_inertia: W::Inertia,
    }

    /// Where a body's center of mass is, and how its colliders lie about it.
    pub(crate) struct Extent<W: Space> {
        /// In the body's frame.
        pub center: W::Vector,
        /// How far the cores reach from the center, and how far the surfaces do.
        pub reach: W::Scalar,
        pub outer_radius: W::Scalar,
        /// Of the thinnest collider.
        pub inner_radius: W::Scalar,
    }

    /// How a body's velocity answers to an impulse, in world axes.
    pub(crate) struct Response<W: Space> {
        pub inverse_mass: W::Scalar,
        pub inverse_inertia: W::Inertia,
    }
}

impl<W: Space> Velocity<W> {
    /// The velocity of the point at `arm` from the center of mass.
    #[inline(always)]
    pub fn at(self, arm: W::Vector) -> W::Vector {
        self.linear + W::swing(self.angular, arm)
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

impl<W: Space> Mass<W> {
    #[inline(always)]
    pub fn response(&self, rotation: W::Rotation) -> Response<W> {
        Response { inverse_mass: self.inverse_mass, inverse_inertia: W::rotate_inertia(self.inverse_inertia, rotation) }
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
        Velocity { linear: impulse * self.inverse_mass, angular: self.spin(moment) }
    }
}
