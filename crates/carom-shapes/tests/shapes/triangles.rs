use crate::samples::*;
use carom_shapes::d3::*;
use carom_shapes::{d2, f64 as double};

#[test]
fn a_collapsed_triangle_is_its_longest_side_in_every_order() {
    let (origin, end) = ([0.0; 3], [4.0, 0.0, 0.0]);
    let cases = [
        ([origin, end, end], [1.0, 3.0, 4.0], [1.0, 0.0, 0.0]),
        ([origin, end, end], [7.0, 4.0, 0.0], end),
        ([origin, end, [2.0, 0.0, 0.0]], [1.0, 3.0, 4.0], [1.0, 0.0, 0.0]),
        ([origin, end, [2.0, 0.0, 0.0]], [7.0, 4.0, 0.0], end),
        ([[1.0, 0.0, 0.0]; 3], [1.0, 3.0, 4.0], [1.0, 0.0, 0.0]),
        ([origin, [0.1, 0.2, 0.3], [0.3, 0.6, 0.9]], [0.4, 0.3, 0.6], [0.2, 0.4, 0.6]),
    ];
    for (corners, point, expected) in cases {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let ([a, b, c], point, expected) =
                (order.map(|at| Vec3::from(corners[at])), Vec3::from(point), Vec3::from(expected));
            let triangle = Triangle::new(a, b, c);
            let nearest = triangle.nearest(point);
            assert!(nearest.point.distance(expected) <= 1e-5, "{triangle:?} gives {nearest:?}");
            assert!(triangle.point_at(nearest.weights).distance(expected) <= 1e-5 && nearest.distance() > 0.2);
            assert_eq!((triangle.is_collapsed(), triangle.normal(), triangle.barycentric(point)), (true, None, None));

            let flat = d2::Triangle::new(a.truncate(), b.truncate(), c.truncate()).nearest(point.truncate());
            assert!(flat.point.distance(expected.truncate()) <= 1e-5, "{triangle:?} gives {flat:?}");
        }
    }
}

#[test]
fn the_distance_is_that_of_a_search_in_double_precision_however_thin_the_triangle() {
    fn property(bits: [[i16; 3]; 4], along: i8, thinness: u8, nearness: u8) {
        let ([a, b, apex, p], half) = (bits.map(point), |power: u8| 0.5f32.powi(i32::from(power)));
        let c = a.lerp(b, f32::from(along) / 80.0) + apex * half((thinness % 40).saturating_sub(10));
        let (triangle, p) = (Triangle::new(a, b, c), (a + b + c) / 3.0 + p * half((nearness % 30).saturating_sub(10)));
        let flatten = |point: Vec3| point.truncate().extend(0.0);
        let flat = d2::Triangle::new(a.truncate(), b.truncate(), c.truncate()).nearest(p.truncate());
        let solid = triangle.nearest(p);

        for (points, distance, found, weights) in [
            ([a, b, c, p], solid.distance(), solid.point, solid.weights),
            ([a, b, c, p].map(flatten), flat.distance(), flat.point.extend(0.0), flat.weights),
        ] {
            let [a, b, c, p]: [double::d3::Vec3; 4] = widen(points);
            let expected = least(0.0, 1.0, |t| double::d3::Segment::new(a.lerp(c, t), b.lerp(c, t)).distance(p));
            assert_near(distance, expected, 2e-6);
            assert_near(found.distance(points[3]), expected, 2e-6);
            let rebuilt = Triangle::new(points[0], points[1], points[2]).point_at(weights);
            assert!(weights.iter().all(|&weight| weight >= 0.0) && rebuilt.approx_eq(found, 2e-6));
        }
    }
    check(property as fn(_, _, _, _));
}

#[test]
fn a_point_just_past_a_corner_is_not_taken_for_the_corner() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
    for first in 0..3 {
        let triangle = Triangle::new(corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]);
        assert!(triangle.nearest(Vec3::new(1e-3, -50.0, 0.0)).point.approx_eq(Vec3::X * 1e-3, 1e-7));
    }
}

#[test]
fn area_normal_and_barycentric_coordinates_hold_at_any_scale() {
    for scale in [1.0, -1e17, 1e-15] {
        let [a, b, c, above] =
            [[1.0, 0.0, 2.0], [5.0, 0.0, 2.0], [1.0, 3.0, 2.0], [-1.0, 3.0, 9.0]].map(|p| Vec3::from(p) * scale);
        let triangle = Triangle::new(a, b, c);
        assert_near(triangle.area() / scale / scale, 6.0, 2e-6);
        assert_near(
            d2::Triangle::new(b.truncate(), a.truncate(), c.truncate()).signed_area() / scale / scale,
            -6.0,
            2e-6,
        );
        assert_eq!((triangle.normal(), Triangle::new(b, a, c).normal()), (Some(Vec3::Z), Some(-Vec3::Z)));
        assert!(triangle.barycentric(above).unwrap().approx_eq([0.5, -0.5, 1.0], 1e-6));
    }
    let inside = d2::Vec2::new(0.1, 0.7);
    assert_eq!(d2::Triangle::new([-1.0, 0.0], [3.0, 0.1], [0.2, 2.0]).distance(inside), 0.0);
}

#[test]
fn a_nan_anywhere_gives_a_nan_distance() {
    for broken in 0..4 {
        let mut points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(0.3, -1.0, 0.0)];
        points[broken].y = f32::NAN;
        let [a, b, c, d] = points;
        assert!(Triangle::new(a, b, c).distance(d).is_nan());
        assert!(Segment::new(a, b).nearest_pair(Segment::new(c, d)).distance().is_nan());
    }
}
