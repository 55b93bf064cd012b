//! Input and comparisons that several tests share.

use carom_math::f64::d3::*;
use carom_math::{Packed, Real, Scalar};

#[track_caller]
pub fn assert_near<P: Packed<Scalar = f64>>(value: P, expected: P, tolerance: f64) {
    let near = value.fields().iter().zip(expected.fields()).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{value:?} is not within {tolerance} of {expected:?}");
}

pub fn convert<A: Packed<Scalar: Real>, B: Packed>(value: A) -> B {
    B::from_fields(|index| Scalar::of(value.fields()[index].to_f64()))
}

pub fn point(bits: [i16; 3]) -> Vec3 {
    bits.map(|bits| f64::from(bits) / 32768.0).into()
}

pub fn direction(bits: [i16; 3]) -> Vec3 {
    point(bits).normalize_or(Vec3::X)
}

pub fn rotation(bits: [i16; 3]) -> Quat {
    Quat::from_axis_angle(direction(bits), 4.0 * point(bits).length())
}

/// The value in single precision, and the very same value in double.
pub fn rounded<A: Packed<Scalar = f64>, B: Packed<Scalar = f32>>(value: A) -> (B, A) {
    let single = convert(value);
    (single, convert(single))
}
