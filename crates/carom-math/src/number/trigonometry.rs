//! Trigonometry for any scalar, by Taylor series on a reduced range.
//!
//! Unlike `libm`'s, it has no branches, and so runs in lanes. It errs by a few roundings of its argument.

use super::by_precision;
use crate::{Mask, Scalar};
use core::f64::consts::{FRAC_1_PI, FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

/// The angle of the point `(x, y)`, in `[-π, π]`; 0 for the origin.
#[inline(always)]
pub(crate) fn angle_of<T: Scalar>(x: T, y: T) -> T {
    let steep = y.abs().greater(x.abs());
    let (low, high) = (steep.select(x.abs(), y.abs()), steep.select(y.abs(), x.abs()));
    // Past π / 8 the angle is measured from the diagonal.
    let far = low.greater(high * T::of(SQRT_2 - 1.0));
    let (rise, run) = (far.select(low - high, low), far.select(low + high, high));
    let tangent = rise / run.equal(T::ZERO).select(T::ONE, run);
    let ratio = series(tangent * tangent, by_precision::<T, _>(8, 20), |term| 1.0 / (2 * term + 1) as f64);

    let angle = tangent * ratio + far.select(T::of(FRAC_PI_4), T::ZERO);
    let angle = steep.select(T::of(FRAC_PI_2) - angle, angle);
    let angle = x.less(T::ZERO).select(T::of(PI) - angle, angle);
    y.less(T::ZERO).select(-angle, angle)
}

/// The sine and the cosine.
#[inline(always)]
pub(crate) fn sine_cosine<T: Scalar>(angle: T) -> (T, T) {
    // Cody and Waite's reduction: the first digits of π are so few that their multiples are exact.
    const SHORT_PI: f64 = 3.140625;
    let half_turns = round(angle * T::of(FRAC_1_PI));
    let rest = angle - half_turns * T::of(SHORT_PI) - half_turns * T::of(PI - SHORT_PI);
    // Only an angle so large that it has no digits below a turn leaves more. Multiplying keeps a NaN.
    let rest = rest * rest.abs().less(T::of(1.6)).select(T::ONE, T::ZERO);

    let turns = half_turns * T::of(0.5);
    let sign = round(turns).equal(turns).select(T::ONE, -T::ONE);
    let (square, terms) = (rest * rest, by_precision::<T, _>(7, 11));
    let sine = rest * series(square, terms, |term| INVERSE_FACTORIALS[2 * term + 1]);
    (sine * sign, series(square, terms, |term| INVERSE_FACTORIALS[2 * term]) * sign)
}

const INVERSE_FACTORIALS: [f64; 22] = {
    let (mut table, mut n) = ([1.0; 22], 1);
    while n < table.len() {
        table[n] = table[n - 1] / n as f64;
        n += 1;
    }
    table
};

/// The sum of `coefficient(term) * (-square)^term`, by Horner's rule.
#[inline(always)]
fn series<T: Scalar>(square: T, terms: usize, coefficient: impl Fn(usize) -> f64) -> T {
    let mut sum = T::of(coefficient(terms - 1));
    for term in (0..terms - 1).rev() {
        sum = T::of(coefficient(term)) - square * sum;
    }
    sum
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
    fn the_series_agree_with_libm_to_a_few_roundings() {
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
    fn any_finite_angle_gives_a_point_on_the_circle_and_nan_gives_nan() {
        for angle in [1e5, -1e7, 3e9, f32::MAX] {
            let (sin, cos) = sine_cosine(angle);
            assert!((sin * sin + cos * cos - 1.0).abs() < 1e-6, "{angle}");
        }
        let answers = [sine_cosine(f32::NAN).1, angle_of(f32::NAN, 0.0), angle_of(0.0, f32::NAN)];
        assert!(answers.iter().all(|answer| answer.is_nan()) && angle_of(0.0, 0.0) == 0.0);
    }
}
