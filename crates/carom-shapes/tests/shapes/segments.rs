use crate::samples::*;
use carom_math::{D3, F32x8, Packed};
use carom_shapes::d3::*;

fn segment(start: impl Into<Vec3>, end: impl Into<Vec3>) -> Segment {
    Segment { start: start.into(), end: end.into() }
}

fn distance(a: Segment, b: Segment) -> f32 {
    let (s, t) = a.nearest_parameters(b);
    assert!((0.0..=1.0).contains(&s) && (0.0..=1.0).contains(&t));
    (a.point_at(s) - b.point_at(t)).length()
}

#[test]
fn the_foot_of_the_perpendicular_is_held_to_the_segment() {
    let along = segment([0.0; 3], [4.0, 0.0, 0.0]);
    assert_eq!(
        [-1.0, 0.0, 1.0, 4.0, 9.0].map(|x| along.nearest_parameter(Vec3::new(x, 2.0, 0.0))),
        [0.0, 0.0, 0.25, 1.0, 1.0]
    );
    assert_eq!(segment(Vec3::X, Vec3::X).nearest_parameter(Vec3::Y), 0.0);
}

#[test]
fn parallel_nearly_parallel_and_short_segments_have_their_distances() {
    let along = segment([0.0; 3], [4.0, 0.0, 0.0]);
    let cases = [
        (along, segment([1.0, 1.0, 0.0], [3.0, 1.0, 0.0]), 1.0),
        (along, segment([7.0, 4.0, 0.0], [9.0, 4.0, 0.0]), 5.0),
        (along, segment([2.0, 3.0, 0.0], [2.0, 3.0, 0.0]), 3.0),
        (segment([0.0; 3], [0.0; 3]), segment([3.0, 4.0, 0.0], [3.0, 4.0, 0.0]), 5.0),
        (segment([-10.0, 0.0, 0.0], [10.0, 0.0, 0.0]), segment([-10.0, 1e-3, -2e-3], [10.0, 1e-3, 2e-3]), 1e-3),
        (segment([-1e-4, 0.0, 0.0], [1e-4, 0.0, 0.0]), segment([0.0, 1e-4, -1e-4], [0.0, 1e-4, 1e-4]), 1e-4),
    ];
    for (a, b, expected) in cases {
        assert_near(distance(a, b), expected, 1e-5 * expected);
        assert_near(distance(b, a), expected, 1e-5 * expected);
    }
}

#[test]
fn the_distance_is_that_of_a_search_in_double_precision() {
    fn property(ends: [[i16; 3]; 4], power: u8) {
        let [p, q, offset, skew] = ends.map(point);
        let closeness = 0.5f32.powi(i32::from(power % 24));
        let (a, b) = (segment(p, q), segment(p + offset * closeness, q + skew * closeness));
        let [wide_a, wide_b] =
            [a, b].map(|segment| carom_shapes::f64::d3::Segment::from_fields(|index| segment.fields()[index].into()));
        let gap =
            |s: f64| (wide_b.point_at(wide_b.nearest_parameter(wide_a.point_at(s))) - wide_a.point_at(s)).length();
        // The gap is convex in s, so a ternary search finds its least value.
        let (least, _) = (0..100).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
            let third = (high - low) / 3.0;
            if gap(low + third) < gap(high - third) { (low, high - third) } else { (low + third, high) }
        });
        assert_near(distance(a, b), gap(least), 1e-6);
    }
    check(property as fn(_, _));
}

#[test]
fn lanes_give_the_bits_of_single_segments() {
    fn property(ends: [[[i16; 3]; 4]; 8]) -> bool {
        let pairs = ends
            .map(|ends| ends.map(point))
            .map(|[p, q, r, s]| [segment(p, q), segment(r, if r.x > 0.5 { r } else { s })]);
        let [a, b] = <[carom_shapes::Segment<D3<F32x8>>; 2]>::from_lanes(|lane| pairs[lane]);
        let wide: [F32x8; 2] = a.nearest_parameters(b).into();
        pairs.iter().enumerate().all(|(lane, &[a, b])| {
            wide.lane(lane).map(f32::to_bits) == <[f32; 2]>::from(a.nearest_parameters(b)).map(f32::to_bits)
        })
    }
    check(property as fn(_) -> bool);
}
