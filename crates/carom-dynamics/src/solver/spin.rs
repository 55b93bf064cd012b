//! How a body's spin changes by itself: the gyroscopic torque, which only 3D has.

use crate::bodies::Mass;
use carom_math::internal::of;
use carom_math::{D2, D3, Linear, Mask, Quat, Rotation, Scalar, Space, Sym3, Vec3};

pub(crate) trait Spin: Space {
    /// For a body that turns freely for `time`: the mean spin that it turns by, and its spin at the end.
    /// `None` if no lane's spin changes.
    fn precess(
        spin: Self::Angular,
        rotation: impl FnOnce() -> Self::Rotation,
        mass: &Mass<Self>,
        time: Self::Scalar,
    ) -> Option<[Self::Angular; 2]>;
}

impl<T: Scalar> Spin for D2<T> {
    #[inline(always)]
    fn precess(_: T, _: impl FnOnce() -> Self::Rotation, _: &Mass<Self>, _: T) -> Option<[T; 2]> {
        None
    }
}

impl<T: Scalar> Spin for D3<T> {
    /// The midpoint rule on Euler's equations. In the body's axes the angular momentum turns back by just the turn
    /// that the body makes, so in the world it stays put. Scaling to the old energy keeps any spin stable.
    #[inline(always)]
    fn precess(spin: Vec3<T>, rotation: impl FnOnce() -> Quat<T>, mass: &Mass<Self>, time: T) -> Option<[Vec3<T>; 2]> {
        let Sym3 { xx, yy, zz, xy, xz, yz } = mass.inertia;
        let unevenness = (xx - yy).abs() + (xx - zz).abs() + xy.abs() + xz.abs() + yz.abs();
        let wobbles = unevenness.greater(T::ZERO);
        if !wobbles.any() {
            return None;
        }
        let rotation = rotation();
        let start = rotation.inverse() * spin;
        let momentum = mass.inertia * start;
        let mean = start - mass.inverse_inertia * start.cross(momentum) * (time * of(0.5));
        let turn = Self::turn(mean * time);
        let end_momentum = turn.inverse() * momentum;
        let end = start + mass.inverse_inertia * (end_momentum - momentum);
        let (energy, end_energy) = (start.dot(momentum), end.dot(mass.inertia * end));
        let end = end * energy.at_most(end_energy).greater(T::ZERO).select((energy / end_energy).sqrt(), T::ONE);
        Some(wobbles.select([rotation * mean, rotation * (turn * end)], [spin; 2]))
    }
}
