use crate::samples::*;
use carom_math::{D3, F32x8, Packed};
use carom_shapes::d3::*;

fn distance(a: Segment, b: Segment) -> f32 {
    let pair = a.nearest_pair(b);
    for (segment, t, point) in [(a, pair.parameter_a, pair.point_a), (b, pair.parameter_b, pair.point_b)] {
        assert!((0.0..=1.0).contains(&t) && segment.point_at(t).approx_eq(point, 1e-6));
    }
    assert_near(pair.point_a.distance(pair.point_b), pair.distance().into(), 1e-6);
    pair.distance()
}

#[test]
fn the_foot_of_the_perpendicular_is_held_to_the_segment() {
    let along = Segment::new([0.0; 3], [4.0, 0.0, 0.0]);
    assert_eq!(
        [-1.0, 0.0, 1.0, 4.0, 9.0].map(|x| along.nearest_parameter(Vec3::new(x, 2.0, 0.0))),
        [0.0, 0.0, 0.25, 1.0, 1.0]
    );
    assert_eq!(Segment::new(Vec3::X, Vec3::X).nearest_parameter(Vec3::Y), 0.0);
}

#[test]
fn parallel_nearly_parallel_and_short_segments_have_their_distances() {
    let along = Segment::new([0.0; 3], [4.0, 0.0, 0.0]);
    let cases = [
        (along, Segment::new([1.0, 1.0, 0.0], [3.0, 1.0, 0.0]), 1.0),
        (along, Segment::new([7.0, 4.0, 0.0], [9.0, 4.0, 0.0]), 5.0),
        (along, Segment::new([2.0, 3.0, 0.0], [2.0, 3.0, 0.0]), 3.0),
        (Segment::new([0.0; 3], [0.0; 3]), Segment::new([3.0, 4.0, 0.0], [3.0, 4.0, 0.0]), 5.0),
        (
            Segment::new([-10.0, 0.0, 0.0], [10.0, 0.0, 0.0]),
            Segment::new([-10.0, 1e-3, -2e-3], [10.0, 1e-3, 2e-3]),
            1e-3,
        ),
        (Segment::new([-1e-4, 0.0, 0.0], [1e-4, 0.0, 0.0]), Segment::new([0.0, 1e-4, -1e-4], [0.0, 1e-4, 1e-4]), 1e-4),
    ];
    for (a, b, expected) in cases {
        assert_near(distance(a, b), expected, 1e-5 * expected);
        assert_near(distance(b, a), expected, 1e-5 * expected);
    }
}

#[test]
fn segments_that_cross_touch_or_share_a_line_have_their_distances_anywhere() {
    let cases = [
        ([2.0, -1.0], [2.0, 3.0], 0.0),
        ([2.0, 0.0], [2.0, 3.0], 0.0),
        ([4.0, 0.0], [5.0, 3.0], 0.0),
        ([3.0, 0.0], [9.0, 0.0], 0.0),
        ([6.0, 0.0], [9.0, 0.0], 2.0),
        ([3.0, 1.0], [-2.0, 1.0], 1.0),
    ];
    for (offset, scale) in [(0.0, 1.0), (-4e6, 1.0), (0.0, -1e17), (0.0, 1e-15)] {
        let placed = |start: [f32; 2], end: [f32; 2]| {
            let [start, end] = [start, end].map(|point| point.map(|coordinate| coordinate * scale + offset));
            carom_shapes::d2::Segment::new(start, end)
        };
        for (start, end, expected) in cases {
            let (a, b) = (placed([0.0; 2], [4.0, 0.0]), placed(start, end));
            for pair in [a.nearest_pair(b), b.nearest_pair(a)] {
                assert_near(pair.distance() / scale.abs(), expected, 1e-6);
            }
        }
    }
}

#[test]
fn the_distance_is_that_of_a_search_in_double_precision() {
    fn property(ends: [[i16; 3]; 4], power: u8) {
        let [p, q, offset, skew] = ends.map(point);
        let closeness = 0.5f32.powi(i32::from(power % 24));
        let (a, b) = (Segment::new(p, q), Segment::new(p + offset * closeness, q + skew * closeness));
        let [wide_a, wide_b]: [carom_shapes::f64::d3::Segment; 2] = widen([a, b]);
        assert_near(distance(a, b), least(0.0, 1.0, |s| wide_b.distance(wide_a.point_at(s))), 1e-6);
    }
    check(property as fn(_, _));
}

#[test]
fn lanes_give_the_bits_of_single_segments() {
    fn property(ends: [[[i16; 3]; 4]; 8]) -> bool {
        let pairs = ends
            .map(|ends| ends.map(point))
            .map(|[p, q, r, s]| [Segment::new(p, q), Segment::new(r, if r.x > 0.5 { r } else { s })]);
        let [a, b] = <[carom_shapes::Segment<D3<F32x8>>; 2]>::from_lanes(|lane| pairs[lane]);
        let wide: [F32x8; 2] = a.nearest_parameters(b).into();
        pairs.iter().enumerate().all(|(lane, &[a, b])| {
            wide.lane(lane).map(f32::to_bits) == <[f32; 2]>::from(a.nearest_parameters(b)).map(f32::to_bits)
        })
    }
    check(property as fn(_) -> bool);
}
