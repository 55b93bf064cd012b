//! What few contacts have: a surface that runs, and resistance to rolling. It is stored apart from the lanes, so that
//! a world without either does not pay for it.

use super::{Contact, Sides};
use crate::WorldSpace;
use crate::bodies::Velocity;
use crate::constraints::Linkage;
use carom_math::internal::{Zeroable, packed};
use carom_math::{Linear, Mask, Scalar, Space, Vector};
use carom_narrow::Manifold;
use carom_narrow::internal::{Colliders, roundings};

packed! {
    pub(crate) struct Surface<W: Space> {
        /// How the second surface runs against the first, in the axes of the friction.
        pub run: W::Angular,
        /// The largest moment against rolling is this length times the load.
        pub lever: W::Scalar,
        /// That moment in one substep, in world axes.
        pub rolling: W::Angular,
    }
}

impl<S: WorldSpace> Surface<S> {
    #[inline(always)]
    pub(crate) fn new(
        manifold: &Manifold<S>,
        contact: &Contact<S>,
        sides: &Sides<'_, S>,
        colliders: [u32; 2],
        scene: &Colliders<S>,
    ) -> Self {
        let ([a, b], mut surface) = (sides.materials, Self::zeroed());
        if a.is_belt() || b.is_belt() {
            let run = |end: usize| scene.posed(colliders[end]).1.rotation * sides.materials[end].surface_velocity;
            surface.run = S::grip_from_world(&contact.axes(), run(1) - run(0), Zeroable::zeroed());
        }
        if a.rolling_resistance + b.rolling_resistance > S::Scalar::ZERO {
            // Curvatures add, and a flat side has no rounding.
            let curvature = roundings(manifold).map(Scalar::inverse_or_zero);
            surface.lever = a.rolling_resistance_with(b) * (curvature[0] + curvature[1]).inverse_or_zero();
        }
        surface
    }

    /// The same, with the moment that `old` had.
    #[inline(always)]
    pub(crate) fn after(self, old: &Self) -> Self {
        if self.lever > S::Scalar::ZERO { Self { rolling: old.rolling, ..self } } else { self }
    }
}

impl<W: Space> Surface<W> {
    /// Brakes the bodies' spin against each other, along that spin and as far as `load` allows.
    #[inline(always)]
    pub(crate) fn resist_rolling(
        &mut self,
        linkage: &Linkage<'_, W>,
        velocities: [Velocity<W>; 2],
        load: W::Scalar,
    ) -> [Velocity<W>; 2] {
        if !self.resists().any() {
            return velocities;
        }
        let spin = velocities[1].angular - velocities[0].angular;
        let direction = spin * spin.length().inverse_or_zero();
        let row = linkage.angular_row(direction);
        let wanted = self.rolling - spin * row.coupling(&row).inverse_or_zero();
        let (size, most) = (wanted.length(), self.lever * load);
        let rolling = wanted * size.greater(most).select(most / size, Scalar::ONE);
        let change = rolling - self.rolling;
        self.rolling = self.resists().select(rolling, self.rolling);
        self.twist(linkage, velocities, change)
    }

    #[inline(always)]
    pub(super) fn resists(&self) -> <W::Scalar as Scalar>::Mask {
        self.lever.greater(Scalar::ZERO)
    }

    #[inline(always)]
    pub(super) fn twist(
        &self,
        linkage: &Linkage<'_, W>,
        velocities: [Velocity<W>; 2],
        moment: W::Angular,
    ) -> [Velocity<W>; 2] {
        self.resists().select(linkage.apply_with_moments(velocities, Vector::ZERO, [moment; 2]), velocities)
    }
}
