use crate::check;
use crate::samples::*;
use carom_math::f64::d2::Vec2;
use carom_math::f64::d3::*;
use carom_math::{Scalar, d3};
use glam::{DVec2, DVec3, DVec4};
use std::f64::consts::{FRAC_PI_2, PI};

#[test]
fn vectors_agree_with_glam() {
    fn property(a: [i16; 3], b: [i16; 3], t: i8) {
        let (a, b, t) = (point(a) + Vec3::X * 1e-3, point(b) + Vec3::Y * 1e-3, f64::from(t) / 128.0);
        let [ga, gb] = [a, b].map(|vector| DVec3::from(vector.to_array()));
        let (unit, normal, gunit, gnormal) = (a.normalize(), b.normalize(), ga.normalize(), gb.normalize());
        let ours =
            [a.cross(b), a.scale(b), a.project_onto(b), a.reject_from(b), a.reflect(normal), a.lerp(b, t), t * a];
        let glams = [
            ga.cross(gb),
            ga * gb,
            ga.project_onto(gb),
            ga.reject_from(gb),
            ga.reflect(gnormal),
            ga.lerp(gb, t),
            t * ga,
        ];
        assert_near(ours.map(Vec3::to_array), glams.map(Into::into), 1e-13);
        assert_near([a.distance(b), a.distance_squared(b)], [ga.distance(gb), ga.distance_squared(gb)], 1e-14);
        let apart = (ga - gb).abs();
        assert_near(
            [a.manhattan_distance(b), a.chebyshev_distance(b)],
            [apart.element_sum(), apart.max_element()],
            1e-15,
        );
        assert_near(a.angle_between(b), ga.cross(gb).length().atan2(ga.dot(gb)), 1e-14);
        let refracted = unit.refract(normal, 1.0 + t).unwrap_or(Vec3::ZERO);
        assert_near(refracted.to_array(), gunit.refract(gnormal, 1.0 + t).into(), 1e-7);

        let (flat_a, flat_b) = (a.truncate(), b.truncate());
        assert_near(flat_a.angle_to(flat_b), flat_a.cross(flat_b).atan2(flat_a.dot(flat_b)), 1e-14);
        assert_near(flat_a.angle_between(flat_b), DVec2::angle_to(ga.truncate(), gb.truncate()).abs(), 1e-6);
        let (long, glong) = (a.extend(t), DVec4::from((ga, t)));
        assert_near(long.reject_from(b.extend(1.0)).to_array(), glong.reject_from(gb.extend(1.0)).into(), 1e-14);
    }
    check(property as fn(_, _, _));
}

#[test]
fn an_angle_keeps_its_digits_near_0_and_a_half_turn_at_any_length() {
    for (angle, length) in [(1e-6f32, 1.0), (1e-4, 1e-15), (1e-3, 1e17)] {
        let (a, b) = (d3::Vec3::X * length, d3::Vec3::new(1.0, angle, 0.0) * length);
        assert_near(f64::from(a.angle_between(b) / angle), 1.0, 1e-6);
        assert_near(f64::from(a.angle_between(-b)), PI - f64::from(angle), 3e-7);
    }
    assert!(Vec3::ZERO.angle_between(Vec3::X).is_nan());
}

#[test]
fn slerp_turns_and_stretches_at_a_steady_rate() {
    fn property(turn: [i16; 3], power: u8, t: i8, obtuse: bool) {
        let (turn, small, t) = (rotation(turn), 1.5 * 0.5f64.powi(i32::from(power % 20)), f64::from(t) / 64.0);
        let angle = if obtuse { PI - small } else { small };
        let at = |t: f64| turn * Vec3::new((angle * t).cos(), (angle * t).sin(), 0.0) * (2.0 + 0.5 * t);
        assert_near(at(0.0).slerp(at(1.0), t), at(t), if obtuse { 1e-14 / small } else { 1e-14 });
    }
    check(property as fn(_, _, _, _));
}

#[test]
fn slerp_takes_parallel_opposite_and_zero_vectors() {
    fn property(bits: [i16; 3], factor: u8) {
        let (a, factor): (d3::Vec3, _) = (convert(direction(bits)), 0.1 + f32::from(factor) / 100.0);
        assert!(a.slerp(a * factor, 0.5).approx_eq(a * (0.5 + 0.5 * factor), 1e-6));
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|t| a.slerp(a * -factor, t));
        assert!(start.approx_eq(a, 1e-6) && end.approx_eq(a * -factor, 2e-6), "{start:?} {end:?}");
        assert!([middle.length(), middle.dot(a)].approx_eq([0.5 + 0.5 * factor, 0.0], 2e-6), "{middle:?}");
    }
    check(property as fn(_, _));
    assert_near(Vec2::X.slerp(-Vec2::X, 0.5), Vec2::Y, 1e-15);
    assert_near(Vec4::W.slerp(-Vec4::W, 0.5).angle_between(Vec4::W), FRAC_PI_2, 1e-15);
    assert_eq!(Vec3::ZERO.slerp(Vec3::Y, 0.25), Vec3::Y * 0.25);
}

#[test]
fn the_safe_forms_of_normalize_report_a_vector_without_a_direction() {
    for x in [0.0, 1e-30, 1e30, f32::INFINITY, f32::NAN] {
        let vector = d3::Vec3::new(x, 0.0, 0.0);
        assert_eq!((vector.try_normalize(), vector.normalize_or_zero()), (None, d3::Vec3::ZERO));
    }
    assert_eq!(Vec4::new(0.0, 0.0, 0.0, -2.0).try_normalize(), Some(-Vec4::W));
    assert_eq!((Vec2::X.project_onto(Vec2::ZERO), Vec2::X.reject_from(Vec2::ZERO)), (Vec2::ZERO, Vec2::X));
}

#[test]
fn the_fast_form_of_normalize_is_within_its_stated_error() {
    fn test<T: Scalar>() {
        for step in 0..4000 {
            let length = 10f64.powf(f64::from(step) / 125.0 - 16.0);
            let unit = (carom_math::Vec2::new(T::of(0.6), T::of(-0.8)) * T::of(length)).normalize_fast();
            assert_near(convert(unit.lane(T::WIDTH - 1)), Vec2::new(0.6, -0.8), 0.8 * 4e-4);
        }
    }
    crate::at_every_width!(test);
}

#[test]
fn refraction_follows_snell_and_stops_at_the_critical_angle() {
    let falling = |sine: f64| Vec2::new(sine, -(1.0 - sine * sine).sqrt());
    assert_near(falling(0.6).refract(Vec2::Y, 1.0 / 1.5).unwrap(), falling(0.4), 1e-15);
    assert_near(falling(0.66).refract(Vec2::Y, 1.5).unwrap(), falling(0.99), 1e-14);
    assert_eq!(falling(0.67).refract(Vec2::Y, 1.5), None);
}

#[test]
fn a_basis_from_one_direction_is_orthonormal_and_gives_coordinates() {
    fn property(first: [i16; 3], vector: [i16; 3]) {
        let (first, vector) = (direction(first), point(vector));
        let basis = first.orthonormal_basis();
        assert_near(basis.transpose() * basis, Mat3::IDENTITY, 1e-14);
        assert_near([basis.determinant(), basis.columns[0].dot(first)], [1.0; 2], 1e-14);
        let skewed = basis * Mat3::from_rows([[2.0, 1.0, 0.0], [0.0, 1.0, 3.0], [0.0, 0.0, -0.5]]);
        assert_near(
            [basis * basis.transpose_times(vector), skewed * skewed.coordinates_of(vector).unwrap()],
            [vector; 2],
            1e-13,
        );
    }
    check(property as fn(_, _));
    assert_eq!(Vec2::Y.orthonormal_basis().columns, [Vec2::Y, -Vec2::X]);
    assert_eq!(Mat3::from_columns([Vec3::X, Vec3::Y, Vec3::X]).coordinates_of(Vec3::X), None);
}

#[test]
fn nothing_is_near_nan_or_infinity() {
    assert!(Vec2::X.approx_eq(Vec2::new(1.5, -0.5), 0.5) && !Vec2::X.approx_eq(Vec2::new(1.0, 0.6), 0.5));
    assert!(1e9f64.approx_eq_relative(1e9 + 1.0, 1e-8) && !1e-9f64.approx_eq_relative(2e-9, 0.1));
    for (bad, axis) in [(f64::NAN, 0), (f64::NAN, 2), (f64::INFINITY, 1)] {
        let bad = Vec3::along(axis, bad);
        assert!(
            [bad, Vec3::ZERO]
                .iter()
                .all(|&other: &Vec3| !bad.approx_eq(other, 1.0) && !bad.approx_eq_relative(other, 1.0))
        );
        assert!(!bad.chebyshev_distance(Vec3::ZERO).is_finite());
    }
}

#[test]
fn a_change_of_axes_keeps_right_up_and_forward_and_commutes_with_motion() {
    let frames = [
        (Axes::RightHandedYUp, Vec3::Y, -Vec3::Z),
        (Axes::RightHandedZUp, Vec3::Z, Vec3::Y),
        (Axes::LeftHandedYUp, Vec3::Y, Vec3::Z),
        (Axes::LeftHandedZUp, Vec3::Z, -Vec3::Y),
    ];
    let (pose, p) = (Pose::new([1.0, 2.0, 3.0], rotation([9000, -5000, 12000])), Vec3::new(0.3, -0.7, 0.2));
    for (from, up, forward) in frames {
        for (to, new_up, new_forward) in frames {
            let change = from.to(to);
            assert_eq!([Vec3::X, up, forward].map(|vector| change.vector(vector)), [Vec3::X, new_up, new_forward]);
            assert_eq!(
                (change.mirrors(), change.to_matrix() * p),
                (change.to_matrix::<f64>().determinant() < 0.0, change.vector(p))
            );
            assert_near(change.pose(pose) * change.vector(p), change.vector(pose * p), 1e-14);
            assert_near(change.angular(p).cross(change.vector(up)), change.vector(p.cross(up)), 1e-15);
        }
    }
}
