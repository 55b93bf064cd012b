//! Trigonometry for any scalar, by polynomials on a reduced range.
//!
//! Unlike `libm`'s, it runs in lanes. It errs by a few roundings of its argument.

mod polynomials;

use super::by_precision;
use crate::{Mask, Scalar};
use core::f64::consts::{FRAC_1_PI, FRAC_PI_2, PI};
use polynomials::{ARC_SINE, ARC_TANGENT, COSINE, SINE};

/// The angle of the point `(x, y)`, in `[-π, π]`; 0 for the origin.
#[inline(always)]
pub(crate) fn angle_of<T: Scalar>(x: T, y: T) -> T {
    let steep = y.abs().greater(x.abs());
    let (rise, run) = (x.abs().at_most(y.abs()), y.abs().at_least(x.abs()));
    let tangent = rise / run.equal(T::ZERO).select(T::ONE, run);
    let angle = tangent * ARC_TANGENT.at(tangent * tangent);

    let angle = steep.select(T::of(FRAC_PI_2) - angle, angle);
    let angle = x.less(T::ZERO).select(T::of(PI) - angle, angle);
    y.less(T::ZERO).select(-angle, angle)
}

/// The angle, of at most π / 2, between two unit vectors, from the square of the distance between them.
#[inline(always)]
pub(crate) fn angle_of_chord<T: Scalar>(square: T) -> T {
    square.sqrt() * ARC_SINE.at(square * T::of(0.25))
}

/// The sine and the cosine.
#[inline(always)]
pub(crate) fn sine_cosine<T: Scalar>(angle: T) -> (T, T) {
    let is_small = |angle: T| angle.abs().less(T::of(1.6));
    let of_small = |angle: T| (angle * SINE.at(angle * angle), COSINE.at(angle * angle));
    if is_small(angle).all() {
        return of_small(angle);
    }
    // Cody and Waite's reduction: the first digits of π are so few that their multiples are exact. A small angle is
    // left as it is, so that no lane depends on another.
    const SHORT_PI: f64 = 3.140625;
    let half_turns = is_small(angle).select(T::ZERO, round(angle * T::of(FRAC_1_PI)));
    let rest = angle - half_turns * T::of(SHORT_PI) - half_turns * T::of(PI - SHORT_PI);
    // Only an angle so large that it has no digits below a turn leaves more. Multiplying keeps a NaN.
    let (sine, cosine) = of_small(rest * is_small(rest).select(T::ONE, T::ZERO));

    let turns = half_turns * T::of(0.5);
    let sign = round(turns).equal(turns).select(T::ONE, -T::ONE);
    (sine * sign, cosine * sign)
}

/// The nearest whole number: the sum has no digits left for a fraction.
#[inline(always)]
fn round<T: Scalar>(value: T) -> T {
    let shift = T::of(1.5 / by_precision::<T, _>(f32::EPSILON.into(), f64::EPSILON));
    value + shift - shift
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomials_agree_with_libm_to_a_few_roundings() {
        for angle in (-20_000..=20_000).map(|step| f64::from(step) / 997.0) {
            let (sin, cos) = libm::sincos(angle);
            let (double, single) = (sine_cosine(angle), sine_cosine(angle as f32));
            let exact = libm::sincos(f64::from(angle as f32));
            assert!((double.0 - sin).abs() + (double.1 - cos).abs() < 2e-15, "{angle}");
            assert!((f64::from(single.0) - exact.0).abs() + (f64::from(single.1) - exact.1).abs() < 4e-7, "{angle}");

            let expected = libm::atan2(sin, cos);
            assert!((angle_of(3.0 * cos, 3.0 * sin) - expected).abs() <= 8e-16 * expected.abs(), "{angle}");
            assert!((f64::from(angle_of(cos as f32, sin as f32)) - expected).abs() <= 4e-7 * expected.abs(), "{angle}");
        }
    }

    #[test]
    fn a_chord_gives_its_angle_to_a_few_roundings() {
        for square in (0..=2000).map(|step| f64::from(step) / 1000.0) {
            let expected = 2.0 * libm::asin(0.5 * libm::sqrt(square));
            assert!((angle_of_chord(square) - expected).abs() <= 8e-16 * expected, "{square}");
            assert!((f64::from(angle_of_chord(square as f32)) - expected).abs() <= 4e-7 * expected, "{square}");
        }
    }

    #[test]
    fn any_finite_angle_gives_a_point_on_the_circle_and_nan_gives_nan() {
        for angle in [1e5, -1e7, 3e9, f32::MAX] {
            let (sin, cos) = sine_cosine(angle);
            assert!((sin * sin + cos * cos - 1.0).abs() < 1e-6, "{angle}");
        }
        let answers = [sine_cosine(f32::NAN).1, angle_of(f32::NAN, 0.0), angle_of(0.0, f32::NAN)];
        assert!(answers.iter().all(|answer| answer.is_nan()) && angle_of(0.0, 0.0) == 0.0);
    }
}
