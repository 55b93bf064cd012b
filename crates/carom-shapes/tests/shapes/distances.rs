use crate::samples::*;
use carom_shapes::d3::*;
use carom_shapes::{d2, f64 as double};

#[test]
fn the_foot_may_be_before_on_between_or_after_the_ends_at_any_place_and_scale() -> Result<(), ShapeError> {
    // The foot's x, and the parameter and distance on the segment from 0 to 8.
    let feet = [(-3.0, 0.0, 5.0), (0.0, 0.0, 4.0), (2.0, 0.25, 4.0), (8.0, 1.0, 4.0), (11.0, 1.0, 5.0)];
    for (offset, scale) in [(0.0, 1.0), (-8e6, 1.0), (0.0, -2f32.powi(55)), (0.0, 2f32.powi(-50))] {
        let at = |x: f32, y: f32| Vec3::new(x, y, 0.0) * scale + Vec3::filled(offset);
        let (start, end) = (at(0.0, 0.0), at(8.0, 0.0));
        let (line, plane) = (Line::through(start, end)?, Plane::new(start, at(0.0, 1.0) - start)?);
        for (x, parameter, distance) in feet {
            let (point, size) = (at(x, 4.0), scale.abs());
            let nearest = Segment::new(start, end).nearest(point);
            let expected = (at(8.0 * parameter, 0.0), parameter, distance * size);
            assert_eq!((nearest.point, nearest.parameter, nearest.distance()), expected);
            assert_eq!(Polyline::new([start, end])?.distance(point), distance * size);
            assert_eq!(d2::Segment::new(start.truncate(), end.truncate()).distance(point.truncate()), distance * size);

            let foot = line.nearest(point);
            assert_eq!((foot.point, foot.parameter, line.distance(point)), (at(x, 0.0), x * size, 4.0 * size));
            assert_eq!((plane.nearest_point(point), plane.signed_distance(at(x, -4.0))), (at(x, 0.0), -4.0 * size));
        }
    }
    let huge = double::d2::Segment::new([-1e150, 0.0], [1e150, 0.0]);
    assert_eq!(huge.distance([0.0, -1e149]), 1e149);
    Ok(())
}

#[test]
fn the_plane_through_a_side_of_a_counterclockwise_polygon_faces_outward() -> Result<(), ShapeError> {
    assert_eq!(d2::Plane::through([0.0, 1.0], [4.0, 1.0])?.signed_distance([9.0, -2.0]), 3.0);
    assert!(d2::Plane::through([4.0, 1.0], [4.0, 1.0]).is_err());
    Ok(())
}

#[test]
fn distances_are_those_of_a_search_in_double_precision() {
    fn property(bits: [[i16; 3]; 3]) -> Result<(), ShapeError> {
        let [start, end, p] = bits.map(point);
        let [a, b, q]: [double::d3::Vec3; 3] = widen([start, end, p]);
        let to_segment = least(0.0, 1.0, |t| a.lerp(b, t).distance(q));
        assert_near(Segment::new(start, end).distance(p), to_segment, 1e-6);
        assert_near(Segment::new(start, end).distance_squared(p), to_segment * to_segment, 2e-6);
        if a != b {
            let along = (b - a).normalize();
            assert_near(
                Line::through(start, end)?.distance(p),
                least(-4.0, 4.0, |t| (a + along * t).distance(q)),
                1e-6,
            );

            let ([_, u, v], plane) = (along.orthonormal_basis().columns, Plane::new(start, end - start)?);
            let to_plane = least(-4.0, 4.0, |s| least(-4.0, 4.0, |t| (a + u * s + v * t).distance(q)));
            assert_near(plane.distance(p), to_plane, 1e-6);
            assert_near(plane.distance_squared(p), to_plane * to_plane, 4e-6);
            let (normal, constant) = plane.coefficients();
            let same = Plane::from_coefficients(normal * 7.0, constant * 7.0)?;
            assert_near(same.signed_distance(p), plane.signed_distance(p).into(), 1e-6);
        }
        Ok(())
    }
    check(property as fn(_) -> _);
}

#[test]
fn a_line_from_its_equation_is_positive_where_the_equation_is() -> Result<(), ShapeError> {
    for scale in [1.0, -1.0, 1e-30, 1e30] {
        let line = d2::Line::from_coefficients(3.0 * scale, 4.0 * scale, -10.0 * scale)?;
        let sign = scale.signum();
        assert!(line.coefficients().approx_eq([0.6 * sign, 0.8 * sign, -2.0 * sign], 1e-6));
        assert_near(line.signed_distance([5.0, 5.0]) * sign, 5.0, 1e-6);
        assert!(line.nearest([5.0, 5.0]).point.approx_eq([2.0, 1.0].into(), 1e-6));
    }
    assert_eq!(d2::Line::new([0.0; 2], [2.0, 0.0])?.signed_distance(d2::Vec2::Y), 1.0);
    assert_eq!(Plane::through([0.0; 3], Vec3::X, Vec3::Y)?.normal(), Vec3::Z);
    Ok(())
}

#[test]
fn batches_and_polylines_find_what_a_loop_finds() {
    fn property(bits: Vec<[i8; 3]>, target: [[i16; 3]; 2]) -> Result<(), ShapeError> {
        // Coarse points make ties and repeats.
        let points: Vec<_> = bits.iter().map(|bits| Vec3::from(bits.map(|bits| f32::from(bits % 3)))).collect();
        let first_least = |distances: &[f32]| distances.iter().copied().enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let found = |item: NearestItem| (item.index, item.distance_squared);
        let (p, segment) = (point(target[0]), Segment::new(point(target[0]), point(target[1])));

        let (batch, squares) =
            (Batch::from_slice(&points), Vec::from_iter(points.iter().map(|&p| segment.distance_squared(p))));
        assert_eq!(segment.distances_squared(&batch).to_vec(), squares);
        assert_eq!(segment.distances(&batch), squares.iter().map(|square| square.sqrt()).collect());
        assert_eq!(segment.nearest_of(&batch).map(found), first_least(&squares));

        let segments: Vec<_> = points.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect();
        let (batch, squares) =
            (SegmentBatch::from_slice(&segments), Vec::from_iter(segments.iter().map(|s| s.distance_squared(p))));
        assert_eq!(batch.distances_squared(p).to_vec(), squares);
        assert_eq!(batch.distances(p), squares.iter().map(|square| square.sqrt()).collect());
        assert_eq!(batch.nearest(p).map(found), first_least(&squares));
        if let Some(nearest) = batch.nearest(p) {
            assert_eq!(
                (Polyline::new(&points)?.nearest(p), nearest.point),
                (nearest, segments[nearest.index].nearest(p).point)
            );
        }
        Ok(())
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn a_polyline_may_be_closed_or_a_single_point() -> Result<(), ShapeError> {
    let (corners, beside) = ([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]], d2::Vec2::new(1.5, 2.0));
    let (open, closed) = (d2::Polyline::new(corners)?, d2::Polyline::closed(corners)?);
    assert_eq!([open.length(), open.distance(beside), closed.length(), closed.distance(beside)], [7.0, 1.5, 12.0, 0.0]);
    assert_eq!((closed.nearest(beside).index, d2::Polyline::new([[0.0; 2]])?.distance(beside)), (2, 2.5));
    assert!(open.distance([f32::NAN, 0.0]).is_nan());
    Ok(())
}

#[test]
fn what_has_no_direction_or_is_not_finite_is_refused() {
    let (nan, ray) = (f32::NAN, Ray::new([0.0; 3], Vec3::X).unwrap());
    let cases = [
        (Line::through(Vec3::X, Vec3::X).err(), "a line's direction must have some length, but has none"),
        (Line::new([0.0, nan, 0.0], Vec3::X).err(), "the y of a line's origin must be finite, but is NaN"),
        (
            d2::Line::from_coefficients(0.0, 0.0, 1.0).err(),
            "a line's normal (a, b) must have some length, but has none",
        ),
        (
            d2::Line::from_coefficients(1.0, 0.0, nan).err(),
            "an equation's constant over the length of its normal must be between -3.4028235e38 and 3.4028235e38, but is NaN",
        ),
        (Plane::new(Vec3::X, [0.0, 0.0, f32::INFINITY]).err(), "the z of a plane's normal must be finite, but is inf"),
        (
            Plane::through([0.0; 3], [0.1, 0.2, 0.3], [0.3, 0.6, 0.9]).err(),
            "the normal of a plane through three points must have some length, but has none",
        ),
        (Ray::new(Vec3::X, Vec3::ZERO).err(), "a ray's direction must have some length, but has none"),
        (ray.with_max_distance(-1.0).err(), "a ray's maximum distance must be between 0 and inf, but is -1"),
        (Polyline::new([Vec3::X; 0]).err(), "a polyline's points must number at least 1, but there are none"),
        (
            Polyline::new([Vec3::X, Vec3::Y * 1e30]).err(),
            "the y of vertex 1 must be finite and within ±1e18, but is 1e30",
        ),
        (
            Polyline::new(std::iter::repeat(Vec3::X)).err(),
            "a polyline's points must number at most 67108864, but there are more",
        ),
    ];
    for (error, expected) in cases {
        assert_eq!(error.unwrap().to_string(), expected);
    }
}
