use crate::samples::*;
use carom_shapes::d2::*;
use carom_shapes::f64 as double;

#[test]
fn segments_cross_touch_overlap_or_miss() -> Result<(), ShapeError> {
    let (point, none) = (|x: f32| SegmentIntersection::Point([x, 0.0].into()), SegmentIntersection::None);
    let overlap = |from: f32, to: f32| SegmentIntersection::Overlap(Segment::new([from, 0.0], [to, 0.0]));
    let cases = [
        ([0.0, -1.0], [4.0, 3.0], point(1.0)),
        ([3.0, 0.0], [2.0, 3.0], point(3.0)),
        ([5.0, 3.0], [4.0, 0.0], point(4.0)),
        ([3.0, f32::MIN_POSITIVE], [2.0, 3.0], none),
        ([5.0, -1.0], [5.0, 1.0], none),
        ([0.0, 1.0], [4.0, 1.0], none),
        ([9.0, 0.0], [3.0, 0.0], overlap(3.0, 4.0)),
        ([-9.0, 0.0], [9.0, 0.0], overlap(0.0, 4.0)),
        ([4.0, 0.0], [9.0, 0.0], point(4.0)),
        ([4f32.next_up(), 0.0], [9.0, 0.0], none),
        ([2.0, 0.0], [2.0, 0.0], point(2.0)),
        ([2.0, 1.0], [2.0, 1.0], none),
        ([5.0, 0.0], [5.0, 0.0], none),
    ];
    for (start, end, expected) in cases {
        assert_eq!(Segment::new([0.0; 2], [4.0, 0.0]).intersection(Segment::new(start, end))?, expected, "{start:?}");
    }
    let broken = Segment::new([0.0; 2], [f32::NAN, 0.0]);
    assert_eq!(
        broken.intersection(broken).unwrap_err().to_string(),
        "the x of a segment's end must be finite, but is NaN"
    );
    Ok(())
}

#[test]
fn a_tiny_segment_crosses_a_huge_one_at_the_right_place() -> Result<(), ShapeError> {
    let huge = double::d2::Segment::new([-3.1e13, -3.1e13], [7.3e13, 7.3e13]);
    let tiny = double::d2::Segment::new([0.3, 1.7], [1.7, 0.3]);
    for found in [huge.intersection(tiny)?, tiny.intersection(huge)?] {
        let is_near = |point: double::d2::Vec2| point.approx_eq([1.0; 2].into(), 0.01);
        assert!(matches!(found, double::d2::SegmentIntersection::Point(point) if is_near(point)), "{found:?}");
    }
    Ok(())
}

/// How many points two segments share: 0, 1, or 2 for many. It solves for their parameters in whole numbers.
fn shared_points([a, b, c, d]: [[i128; 2]; 4]) -> usize {
    let cross = |p: [i128; 2], q: [i128; 2], r: [i128; 2], s: [i128; 2]| {
        (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0])
    };
    let denominator = cross(a, b, c, d);
    if denominator != 0 {
        let is_within = |numerator: i128| (0..=denominator.abs()).contains(&(numerator * denominator.signum()));
        return usize::from(is_within(cross(a, c, c, d)) && is_within(cross(a, c, a, b)));
    }
    let is_on = |p, q, r: [i128; 2]| {
        cross(p, q, p, r) == 0 && (0..2).all(|axis| (r[axis] - p[axis]) * (r[axis] - q[axis]) <= 0)
    };
    let ends: std::collections::BTreeSet<_> =
        [a, b, c, d].into_iter().filter(|&end| is_on(a, b, end) && is_on(c, d, end)).collect();
    ends.len().min(2)
}

#[test]
fn the_case_is_that_of_whole_number_arithmetic_at_any_scale() {
    fn property(cells: [[[u8; 2]; 4]; 8], nudges: [[u8; 2]; 4], power: i16) -> Result<(), ShapeError> {
        // A skewed lattice with 50 digits, on which points miss a line by the last digit or not at all.
        const STEPS: [[i128; 2]; 2] =
            [[123_456_789_012_345, 98_765_432_109_877], [-77_777_777_777_771, 31_415_926_535_897]];
        let scale = 2f64.powi(i32::from(power % 970));
        for (round, cells) in cells.into_iter().enumerate() {
            let ends: [[i128; 2]; 4] = std::array::from_fn(|end| {
                let (along, across) =
                    (i128::from(cells[end][0] % 5) - 2, i128::from(cells[end][1] % [1, 3][round % 2]));
                [0, 1].map(|axis| {
                    along * STEPS[0][axis]
                        + across * STEPS[1][axis]
                        + i128::from(round > 3 && nudges[end][axis] % 4 == 1)
                })
            });
            let [a, b, c, d] = ends.map(|end| double::d2::Vec2::from(end.map(|whole| whole as f64)));
            let [first, second] =
                [[a, b], [d, c]].map(|[start, end]| double::d2::Segment::new(start * scale, end * scale));
            let shared = match first.intersection(second)? {
                double::d2::SegmentIntersection::None => vec![],
                double::d2::SegmentIntersection::Point(point) => vec![point],
                double::d2::SegmentIntersection::Overlap(piece) => vec![piece.start, piece.end],
            };
            assert_eq!(shared.len(), shared_points(ends), "{ends:?}");
            for (point, (start, end)) in shared.into_iter().flat_map(|point| [(point, (a, b)), (point, (c, d))]) {
                assert_near(double::d2::Segment::new(start, end).distance(point / scale), 0.0, 0.5);
            }
        }
        Ok(())
    }
    check(property as fn(_, _, _) -> _);
}
