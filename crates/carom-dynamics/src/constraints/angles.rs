//! The angles between two frames, and how they answer to spin.

use carom_math::internal::{by_precision, of};
use carom_math::{D2, D3, Linear, Mask, Packed, Quat, Rot2, Rotation, Scalar, Space, Vec2, Vec3};
use core::f64::consts::TAU;

pub(crate) trait Angles: Space {
    /// The angles of the second frame in the first, each within ±π, and for each the direction whose product with the
    /// spin of the second against the first is its rate. Rows that the dimension does not have are of no account.
    ///
    /// In 3D the first is the twist about x. The others are the swing that takes x to x: its parts about y and z, or
    /// for a cone its size and 0.
    fn angles(
        frames: [Self::Rotation; 2],
        is_cone: <Self::Scalar as Scalar>::Mask,
    ) -> (Self::Angular, [Self::Angular; 3]);

    /// The rotation without swing, from the sine and the cosine of half its twist.
    fn twisted_by(half: (Self::Scalar, Self::Scalar)) -> Self::Rotation;
}

impl<T: Scalar> Angles for D2<T> {
    #[inline(always)]
    fn angles([a, b]: [Rot2<T>; 2], _: T::Mask) -> (T, [T; 3]) {
        (a.angle_to(b), [T::ONE; 3])
    }

    fn twisted_by((sin, cos): (T, T)) -> Rot2<T> {
        Rot2 { cos, sin } * Rot2 { cos, sin }
    }
}

impl<T: Scalar> Angles for D3<T> {
    #[inline(always)]
    fn angles([a, b]: [Quat<T>; 2], is_cone: T::Mask) -> (Vec3<T>, [Vec3<T>; 3]) {
        let angle_of = |x: T, y: T| Vec2::new(T::ONE, T::ZERO).angle_to(Vec2::new(x, y));
        let ([from, y, z], to, between) = (a.to_matrix().columns, b.to_matrix().columns[0], a.inverse() * b);
        let twist = angle_of(between.w * between.w - between.x * between.x, between.w * between.x * of(2.0));
        // At a half turn of swing there is no twist to speak of, and its rate has no bound.
        let cosine = from.dot(to);
        let twist_row = (from + to) * (T::ONE / (T::ONE + cosine).at_least(of(1e-3)));

        // The swing is by `angle` about `normal`, which has the parts `share` along y and z.
        let tilt = Vec2::new(-to.dot(z), to.dot(y));
        let sine = tilt.length();
        let (angle, swings) = (angle_of(cosine, sine), sine.greater(of(1e-6)));
        let share = swings.select(tilt * (T::ONE / sine), Vec2::new(T::ONE, T::ZERO));
        let normal = y * share.x + z * share.y;
        let sideways = to.cross(normal);
        let stretched = sideways * swings.select(angle / sine.at_least(angle * of(0.03)), T::ONE);
        let parts = [normal * share.x - stretched * share.y, normal * share.y + stretched * share.x];
        let [first, second] = is_cone.select([normal, sideways], parts);
        let swing = is_cone.select(Vec2::new(angle, T::ZERO), share * angle);
        (Vec3::new(twist, swing.x, swing.y), [twist_row, first, second])
    }

    fn twisted_by((x, w): (T, T)) -> Quat<T> {
        Quat { x, y: T::ZERO, z: T::ZERO, w }
    }
}

/// `angle` plus the whole turns that bring it nearest to `near`.
#[inline(always)]
pub(crate) fn unwrapped<T: Scalar>(angle: T, near: T) -> T {
    // Adding this leaves no digit for a fraction.
    let rounding = of::<T>(by_precision::<T, f64>(1.5 * (1u64 << 23) as f64, 1.5 * (1u64 << 52) as f64));
    angle + ((near - angle) * of(1.0 / TAU) + rounding - rounding) * of(TAU)
}

/// The first of the angles between two frames.
#[inline(always)]
pub(crate) fn twist_between<W: Angles>(frames: [W::Rotation; 2]) -> W::Scalar {
    W::angles(frames, W::Scalar::ONE.less(Scalar::ZERO)).0.fields()[0]
}
