//! What differs between the dimensions in how a body turns: above all the gyroscopic torque, which only 3D has.

use super::Mass;
use carom_math::internal::of;
use carom_math::{D2, D3, Linear, Mask, Packed, Quat, Rot2, Rotation, Scalar, Space, Sym3, Symmetric, Vec3, Vector};

pub(crate) trait Spin: Space {
    /// For a body that turns for `time`, as freely as its locks allow: the mean spin that it turns by, and its spin at the end.
    /// `None` if no lane's spin changes.
    fn precess(
        spin: Self::Angular,
        rotation: impl FnOnce() -> Self::Rotation,
        mass_and_locks: (&Mass<Self>, Self::Angular),
        time: Self::Scalar,
    ) -> Option<[Self::Angular; 2]>;

    /// Whether an inertia, or its inverse, changes by more than `share` of its size as its body turns.
    fn is_uneven(inertia: Self::Inertia, share: f64) -> <Self::Scalar as Scalar>::Mask;

    /// The inverse of `inertia` for a body that can turn only about the axes for which `locked` has a 0.
    fn invert_free(inertia: Self::Inertia, locked: Self::Angular) -> Self::Inertia;

    /// The inertia that has this moment about every axis.
    fn even_inertia(moment: Self::Scalar) -> Self::Inertia;

    /// The trace of an inverse inertia, and that of how the point at `arm` answers to an impulse through it.
    fn traces(inverse: Self::Inertia, arm: Self::Vector) -> [Self::Scalar; 2];

    /// Whether every spin has a positive energy.
    fn is_positive(inertia: Self::Inertia) -> <Self::Scalar as Scalar>::Mask;

    /// A spin or a torque after its axes have turned by `rotation`.
    fn turned(angular: Self::Angular, rotation: Self::Rotation) -> Self::Angular;

    /// The shortest turn that makes `rotation`.
    fn turn_of(rotation: Self::Rotation) -> Self::Angular;
}

impl<T: Scalar> Spin for D2<T> {
    #[inline(always)]
    fn precess(_: T, _: impl FnOnce() -> Self::Rotation, _: (&Mass<Self>, T), _: T) -> Option<[T; 2]> {
        None
    }

    #[inline(always)]
    fn is_uneven(_: T, _: f64) -> T::Mask {
        T::ONE.less(T::ZERO)
    }

    #[inline(always)]
    fn invert_free(inertia: T, locked: T) -> T {
        inertia.inverse_or_zero() * (T::ONE - locked)
    }

    fn even_inertia(moment: T) -> T {
        moment
    }

    #[inline(always)]
    fn traces(inverse: T, arm: Self::Vector) -> [T; 2] {
        [inverse, inverse * arm.length_squared()]
    }

    fn is_positive(inertia: T) -> T::Mask {
        inertia.greater(T::ZERO)
    }

    fn turned(angular: T, _: Self::Rotation) -> T {
        angular
    }

    #[inline(always)]
    fn turn_of(rotation: Self::Rotation) -> T {
        Rot2::IDENTITY.angle_to(rotation)
    }
}

impl<T: Scalar> Spin for D3<T> {
    /// The midpoint rule on Euler's equations. In the body's axes the angular momentum turns back by just the turn
    /// that the body makes, so in the world it stays put. Scaling to the old energy keeps any spin stable.
    #[inline(always)]
    fn precess(
        spin: Vec3<T>,
        rotation: impl FnOnce() -> Quat<T>,
        (mass, locked): (&Mass<Self>, Vec3<T>),
        time: T,
    ) -> Option<[Vec3<T>; 2]> {
        // About one fixed axis the inertia never changes.
        let locks = locked.x + locked.y + locked.z;
        let wobbles = Self::is_uneven(mass.inertia, 0.0) & locks.less(of(2.0));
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
        // The root of their ratio, less 1. Taken plainly it would round down more often than up.
        let excess = (energy - end_energy) / end_energy;
        let growth = excess / (T::ONE + (T::ONE + excess).sqrt());
        let end = end + end * energy.at_most(end_energy).greater(T::ZERO).select(growth, T::ZERO);
        // Only the changes are turned into the world, so that a rotation's rounding does not scale the spin each time.
        let mut spins = [spin + rotation * (mean - start), spin + rotation * (turn * end - start)];
        if locks.greater(T::ZERO).any() {
            // A lock takes up the momentum about its own axis, and does no work.
            let (turned, momentum) = (Self::turn(spin * time) * rotation, rotation * momentum);
            let end = mass.response(turned, locked).spin(momentum);
            let end = end * (energy * end.dot(momentum).inverse_or_zero()).sqrt();
            spins = locks.greater(T::ZERO).select([spin, end], spins);
        }
        Some(wobbles.select(spins, [spin; 2]))
    }

    #[inline(always)]
    fn is_uneven(Sym3 { xx, yy, zz, xy, xz, yz }: Sym3<T>, share: f64) -> T::Mask {
        ((xx - yy).abs() + (xx - zz).abs() + xy.abs() + xz.abs() + yz.abs()).greater(xx * of(share))
    }

    #[inline(always)]
    fn invert_free(inertia: Sym3<T>, locked: Vec3<T>) -> Sym3<T> {
        let free = Vec3::filled(T::ONE) - locked;
        let kept = Sym3::from_entries(|i, j| free[i] * free[j]);
        // A locked axis stands apart with an inertia of about the others' size, which leaves their inverse as it is.
        let stand_ins = Sym3::from_diagonal(locked * (inertia.xx + inertia.yy + inertia.zz));
        (inertia.zip_fields(kept, T::mul) + stand_ins).inverse_or_zero().zip_fields(kept, T::mul)
    }

    fn even_inertia(moment: T) -> Sym3<T> {
        Sym3::from_diagonal(Vec3::filled(moment))
    }

    #[inline(always)]
    fn traces(inverse: Sym3<T>, arm: Vec3<T>) -> [T; 2] {
        let trace = inverse.xx + inverse.yy + inverse.zz;
        [trace, (trace * arm.length_squared() - arm.dot(inverse * arm)).at_least(T::ZERO)]
    }

    fn is_positive(inertia: Sym3<T>) -> T::Mask {
        // Sylvester's criterion. The inverse is 0 unless the determinant is positive, and its `zz` has the second minor.
        inertia.xx.greater(T::ZERO) & inertia.inverse_or_zero().zz.greater(T::ZERO)
    }

    fn turned(angular: Vec3<T>, rotation: Quat<T>) -> Vec3<T> {
        rotation * angular
    }

    #[inline(always)]
    fn turn_of(rotation: Quat<T>) -> Vec3<T> {
        rotation.to_rotation_vector()
    }
}
