use crate::check;
use crate::samples::*;
use carom_math::f64::d2::{Rot2, Vec2};
use carom_math::f64::d3::*;
use carom_math::{D2, D3, Space, Sym2, d3};
use std::f64::consts::{FRAC_PI_2, PI};

#[test]
fn rotations_are_right_handed_and_the_second_factor_turns_first() {
    let [about_x, about_z] = [Vec3::X, Vec3::Z * 5.0].map(|axis| Quat::from_axis_angle(axis, FRAC_PI_2));
    assert_near(about_z * Vec3::X, Vec3::Y, 1e-15);
    assert_near(about_x * about_z * Vec3::X, Vec3::Z, 1e-15);
    assert_near(Rot2::from_angle(FRAC_PI_2) * Vec2::X, Vec2::Y, 1e-15);
    assert_near((Rot2::from_angle(2.0) * Rot2::from_angle(-0.5).inverse()).angle(), 2.5, 1e-15);
    assert_eq!((Vec3::X.cross(Vec3::Y), Vec2::X.cross(Vec2::Y)), (Vec3::Z, 1.0));
}

#[test]
fn rotations_and_their_matrices_follow_the_formula_of_rodrigues() {
    fn property(axis: [i16; 3], angle: i16, vector: [i16; 3]) {
        let (axis, angle, v) = (direction(axis), f64::from(angle) / 5e3, point(vector));
        let expected = v * angle.cos() + axis.cross(v) * angle.sin() + axis * (axis.dot(v) * (1.0 - angle.cos()));
        let rotation = Quat::from_axis_angle(axis, angle);
        let matrix = rotation.to_matrix();
        assert_near([rotation * v, matrix * v], [expected; 2], 1e-14);
        let back = [rotation.inverse() * expected, matrix.transpose_times(expected), matrix.transpose() * expected];
        assert_near(back, [v; 3], 1e-14);

        let (flat, rotation) = (Vec2::new(v.x, v.y), Rot2::from_angle(angle));
        let expected = flat * angle.cos() + flat.perpendicular() * angle.sin();
        assert_near([rotation * flat, rotation.to_matrix() * flat], [expected; 2], 1e-14);
    }
    check(property as fn(_, _, _));
}

#[test]
fn poses_compose_and_invert_in_both_precisions() {
    fn property(bits: [[i16; 3]; 5]) {
        let [a, b] = [0, 2].map(|at| Pose::new(point(bits[at]), rotation(bits[at + 1])));
        let p = point(bits[4]);
        assert_near((a * b) * p, a * (b * p), 1e-14);
        assert_near(a.inverse() * a, Pose::IDENTITY, 1e-14);
        assert_near(a.inverse_times(b), a.inverse() * b, 1e-14);
        let [single_a, single_b]: [d3::Pose; 2] = convert([a, b]);
        assert_near(
            convert(single_a.inverse_times(single_b) * convert::<_, d3::Vec3>(p)),
            a.inverse_times(b) * p,
            5e-6,
        );
    }
    check(property as fn(_));
}

#[test]
fn a_relative_pose_keeps_its_digits_far_from_the_origin() {
    let turn = d3::Quat::from_axis_angle([1.0, 2.0, 3.0], 0.7);
    let [a, b] = [1e6, 1e6 + 1.0].map(|x| d3::Pose::new([x, 1e6, 1e6], turn));
    assert_near(convert(turn * a.inverse_times(b).position), Vec3::X, 1e-6);
}

#[test]
fn the_chord_bounds_how_far_two_rotations_part_a_unit_vector() {
    fn property(a: [i16; 3], b: [i16; 3], unit: [i16; 3]) -> bool {
        let (a, b, unit) = (rotation(a), rotation(b), direction(unit));
        let [flat_a, flat_b] = [a, b].map(|rotation| Rot2::from_angle(PI * rotation.w));
        assert_near(flat_a.chord(flat_b), (flat_a * Vec2::Y - flat_b * Vec2::Y).length(), 1e-14);
        (a * unit - b * unit).length() <= a.chord(b) + 1e-14 && a.chord(a) == 0.0
    }
    check(property as fn(_, _, _) -> bool);
}

/// The angles by which `turn` turns when it is asked for `angle`, in 2D and in 3D.
fn turned(angle: f64) -> [f64; 2] {
    let axis = Vec3::new(0.6, 0.0, -0.8);
    let (plane, space) = (D2::turn(angle), D3::turn(axis * angle));
    assert_near([plane.norm_squared(), space.norm_squared()], [1.0; 2], 1e-15);
    assert_near(space.xyz().cross(axis), Vec3::ZERO, 1e-15);
    [plane.angle(), 2.0 * space.xyz().dot(axis).atan2(space.w)]
}

#[test]
fn a_small_turn_errs_by_less_than_the_seventh_power_of_its_angle_over_500() {
    for angle in (-150..=150).map(|step| f64::from(step) / 100.0) {
        assert_near(turned(angle), [angle; 2], angle.abs().powi(7) / 500.0 + 1e-16);
    }
}

#[test]
fn a_large_turn_grows_but_stays_short_of_a_half_turn() {
    let angles = [2.0, 3.0, PI, 7.0, 13.0, 100.0, 1e9].map(turned);
    assert!(angles.as_flattened().iter().all(|&angle| angle < PI) && angles.is_sorted());
}

#[test]
fn a_perpendicular_is_a_unit_vector_at_a_right_angle() {
    fn property(bits: [i16; 3]) {
        for unit in [direction(bits), Vec3::Y, -Vec3::Y] {
            assert_near([unit.any_perpendicular().length(), unit.any_perpendicular().dot(unit)], [1.0, 0.0], 1e-14);
        }
    }
    check(property as fn(_));
}

#[test]
fn a_vector_without_a_direction_normalizes_to_the_fallback() {
    for x in [0.0, 1e-30, 1e30, f32::INFINITY, f32::NAN] {
        assert_eq!(d3::Vec3::new(x, 0.0, 0.0).normalize_or(d3::Vec3::Y), d3::Vec3::Y);
    }
    assert_eq!(d3::Vec3::new(0.0, 0.0, -4.0).normalize_or(d3::Vec3::Y), -d3::Vec3::Z);
}

#[test]
fn inertia_turns_with_its_body_and_gives_its_angular_momentum() {
    fn property(turn: [i16; 3], arm: [i16; 3], spin: [i16; 3]) {
        let (turn, arm, spin) = (rotation(turn), point(arm), point(spin));
        let inertia = D3::point_inertia(arm);
        assert_near(D3::rotate_inertia(inertia, turn), D3::point_inertia(turn * arm), 1e-13);
        assert_near(D3::inertia_times(inertia, spin), D3::cross(arm, D3::swing(spin, arm)), 1e-14);
        let arm = Vec2::new(arm.x, arm.y);
        assert_near(D2::inertia_times(D2::point_inertia(arm), spin.z), D2::cross(arm, D2::swing(spin.z, arm)), 1e-14);
    }
    check(property as fn(_, _, _));
}

#[test]
fn a_symmetric_matrix_is_inverted_at_any_scale() {
    fn property(turn: [i16; 3], power: i8) {
        let scale = 10f64.powi(i32::from(power % 31));
        let turned = |diagonal: [f64; 3]| D3::rotate_inertia(Sym3::from_diagonal(diagonal.into()), rotation(turn));
        let single: d3::Sym3 = convert(turned([1.0, 2.0, 4.0]) * scale);
        assert_near(convert::<_, Sym3>(single.inverse_or_zero()) * scale, turned([1.0, 0.5, 0.25]), 1e-6);
        let flat = Sym2 { xx: 2.0, yy: 5.0, xy: 3.0 } * scale;
        assert_near(flat.inverse_or_zero() * scale, Sym2 { xx: 5.0, yy: 2.0, xy: -3.0 }, 1e-13);
    }
    check(property as fn(_, _));
}

#[test]
fn a_singular_matrix_has_the_inverse_zero() {
    let zero = Sym3::from_diagonal(Vec3::ZERO);
    assert_eq!([zero, Sym3::from_diagonal(Vec3::X + Vec3::Y)].map(Sym3::inverse_or_zero), [zero; 2]);
}
