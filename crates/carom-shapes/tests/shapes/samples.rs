//! Input that several tests share.

use carom_shapes::d3::*;
use quickcheck::{Gen, QuickCheck, Testable};

/// Runs a property on the same cases every time.
pub fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 1)).tests(300).quickcheck(property);
}

#[track_caller]
pub fn assert_near(value: impl Into<f64>, expected: f64, tolerance: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// A point with coordinates from -1 to 1.
pub fn point(bits: [i16; 3]) -> Vec3 {
    bits.map(|bits| f32::from(bits) / 32768.0).into()
}

pub fn rotation(bits: [i16; 3]) -> Quat {
    Quat::from_axis_angle(point(bits).normalize_or(Vec3::X), 3.0 * point(bits).length())
}

/// A lattice of `side`³ points that fills the cube from -1 to 1.
pub fn lattice(side: u16) -> Vec<Vec3> {
    let at = |index: u16| 2.0 * f32::from(index % side) / f32::from(side - 1) - 1.0;
    (0..side.pow(3)).map(|index| Vec3::new(at(index), at(index / side), at(index / side / side))).collect()
}

/// The triangles of `lattice(2)`, counterclockwise as seen from outside.
pub fn cube_triangles() -> Vec<[u32; 3]> {
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

/// Points spread evenly over the unit sphere, along a spiral that turns by the golden angle.
pub fn sphere(count: u32) -> Vec<Vec3> {
    let at = |i: f64| {
        let y = 1.0 - (2.0 * i + 1.0) / f64::from(count);
        let (radius, angle) = ((1.0 - y * y).sqrt(), 2.399_963_229_728_653 * i);
        [radius * angle.cos(), y, radius * angle.sin()].map(|value| value as f32).into()
    };
    (0..count).map(|index| at(index.into())).collect()
}

/// The corners of a regular polygon on the unit circle.
pub fn circle(count: u32) -> impl Iterator<Item = [f32; 2]> + Clone {
    let angle = move |index| std::f64::consts::TAU * f64::from(index) / f64::from(count);
    (0..count).map(move |index| [angle(index).cos() as f32, angle(index).sin() as f32])
}

/// The same value in double precision.
pub fn widen<A: carom_math::Packed<Scalar = f32>, B: carom_math::Packed<Scalar = f64>>(value: A) -> B {
    B::from_fields(|index| value.fields()[index].into())
}

/// The least value of a convex function from `low` to `high`, by a ternary search.
pub fn least(low: f64, high: f64, function: impl Fn(f64) -> f64) -> f64 {
    let (found, _) = (0..60).fold((low, high), |(low, high), _| {
        let third = (high - low) / 3.0;
        if function(low + third) < function(high - third) { (low, high - third) } else { (low + third, high) }
    });
    function(found)
}
