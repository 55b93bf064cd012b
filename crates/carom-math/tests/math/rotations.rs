use crate::check;
use crate::samples::*;
use carom_math::f64::d2::{Rot2, Vec2};
use carom_math::f64::d3::*;
use carom_math::{d2, d3};
use glam::{DMat3, DQuat, EulerRot};
use std::f64::consts::{FRAC_PI_2, PI};

#[track_caller]
fn assert_same_rotation(value: Quat, expected: Quat, tolerance: f64) {
    assert_near(value.to_matrix(), expected.to_matrix(), tolerance);
}

fn from_glam(rotation: DQuat) -> Quat {
    rotation.to_array().into()
}

#[test]
fn a_tiny_rotation_keeps_its_angle_and_its_axis() {
    for angle in [1e-4, 1e-6] {
        let (axis, read) = d3::Quat::from_axis_angle([0.6, 0.0, 0.8], angle).to_axis_angle();
        assert!(read.approx_eq_relative(angle, 1e-4) && axis.distance([0.6, 0.0, 0.8].into()) <= 1e-5);
        assert!(d2::Rot2::from_angle(angle).angle_between(d2::Rot2::IDENTITY).approx_eq_relative(angle, 1e-4));
        let pitch = d3::Quat::from_axis_angle(d3::Vec3::X, angle).to_euler(EulerOrder::YXZ)[1];
        assert!(pitch.approx_eq_relative(angle, 1e-4));
    }
    let [a, b] = [0.5, 0.5001].map(|angle| d3::Quat::from_axis_angle(d3::Vec3::Y, angle));
    let flat = d2::Rot2::from_angle(0.5).angle_between(d2::Rot2::from_angle(0.5001));
    assert!([a.angle_between(b), d3::QuatA::from(a).angle_between(b.into()), flat].approx_eq([1e-4; 3], 1e-6));
    assert_eq!((a.angle_between(a), Quat::IDENTITY.to_axis_angle()), (0.0, (Vec3::X, 0.0)));
}

#[test]
fn the_shortest_arc_joins_nearly_parallel_and_opposite_vectors() {
    let (up, slant) = (d3::Vec3::Y, d3::Vec3::new(0.6, 0.0, 0.8));
    let beside =
        [1e-4f32, 1e-3, 1e-2].map(|e| [1.0, -1.0].map(|sign| (up, d3::Vec3::new(e.sin(), sign * e.cos(), 0.0))));
    for &(from, to) in [(up, up), (up, -up), (slant, -slant)].iter().chain(beside.as_flattened()) {
        let arc = d3::Quat::from_arc(from, to);
        assert!((arc * from).distance(to) <= 1e-5 && arc.norm_squared().sqrt().approx_eq(1.0, 1e-6), "{to:?}");
        let (from, to) = (from.truncate().normalize(), to.truncate().normalize());
        assert!((d2::Rot2::from_arc(from, to) * from).distance(to) <= 1e-5, "{to:?}");
    }

    fn property(from: [i16; 3], nudge: [i16; 3], power: u8, length: i8) {
        let length = (f64::from(length) + 0.5) / 16.0;
        let to = (direction(from) + point(nudge) * 0.5f64.powi(1 + i32::from(power % 30))) * length;
        let ([from, to], [exact_from, exact_to]): ([d3::Vec3; 2], _) = rounded([direction(from), to]);
        let arc: Quat = convert(d3::Quat::from_arc(from, to));
        assert_near(arc * exact_from, exact_to.normalize(), 2e-6);
        assert_near(arc.to_axis_angle().1, exact_from.angle_between(exact_to), 2e-6);
    }
    check(property as fn(_, _, _, _));
}

#[test]
fn slerp_goes_on_at_the_same_rate_beyond_its_ends() {
    for (angle, t) in [(0.02f32, 0.5), (0.02, 50.0), (0.02, -25.0), (1.0, 2.0), (1.0, -1.0), (1.0, 40.0), (0.0, 9.0)] {
        let (end, expected) =
            (d3::Quat::from_axis_angle(d3::Vec3::Z, angle), d2::Rot2::from_angle(angle * t) * d2::Vec2::X);
        for turned in [d3::Quat::IDENTITY.slerp(end, t), d3::QuatA::IDENTITY.slerp(end.into(), t).into()] {
            assert!((turned * d3::Vec3::X).distance(expected.extend(0.0)) <= 1e-4, "{angle} {t}");
            assert!(turned.norm_squared().sqrt().approx_eq(1.0, 1e-4));
        }
        assert!((d2::Rot2::IDENTITY.slerp(d2::Rot2::from_angle(angle), t) * d2::Vec2::X).distance(expected) <= 1e-4);
    }
}

#[test]
fn quaternions_agree_with_glam() {
    fn property(a: [i16; 3], b: [i16; 3], t: u8) {
        let (vector, a, b, t) = (point(a) * 5.0, rotation(a), rotation(b), f64::from(t) / 255.0);
        let [ga, gb] = [a, b].map(|rotation| DQuat::from_array(rotation.to_array()));
        assert_near(
            [a * b, a.conjugate(), a.nlerp(b, t)],
            [ga * gb, ga.conjugate(), ga.lerp(gb, t)].map(from_glam),
            1e-14,
        );
        assert_same_rotation(a.slerp(b, t), from_glam(ga.slerp(gb, t)), 1e-6);
        assert_near(a.angle_between(b), ga.angle_between(gb), 1e-6);
        assert_near(a.to_matrix().to_array(), DMat3::from_quat(ga).to_cols_array(), 1e-14);
        assert_near(
            Quat::from_rotation_vector(vector),
            from_glam(DQuat::from_scaled_axis(vector.to_array().into())),
            1e-14,
        );

        let (axis, angle) = a.to_axis_angle();
        assert!((0.0..=PI).contains(&angle));
        let rebuilt = [
            Quat::from_matrix(a.to_matrix()),
            Quat::from_axis_angle(axis, angle),
            Quat::from_rotation_vector(a.to_rotation_vector()),
        ];
        rebuilt.into_iter().for_each(|rebuilt| assert_same_rotation(rebuilt, a, 1e-14));
    }
    check(property as fn(_, _, _));
    for half_turn in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(1.0, -1.0, 0.0)].map(|axis| Quat::from_axis_angle(axis, PI))
    {
        assert_same_rotation(Quat::from_matrix(half_turn.to_matrix()), half_turn, 1e-15);
    }
}

#[test]
fn rotations_in_the_plane_are_those_about_z() {
    fn property(a: i16, b: i16, t: u8) {
        let (angles, t) = ([a, b].map(|bits| f64::from(bits) / 5e3), f64::from(t) / 255.0);
        let ([a, b], [qa, qb]) =
            (angles.map(Rot2::from_angle), angles.map(|angle| Quat::from_axis_angle(Vec3::Z, angle)));
        let flat = [a.slerp(b, t), a.nlerp(b, t), Rot2::from_matrix(a.to_matrix()), a.conjugate()];
        let solid = [qa.slerp(qb, t), qa.nlerp(qb, t), qa, qa.inverse()];
        assert_near(flat.map(|turn| turn * Vec2::X), solid.map(|turn| (turn * Vec3::X).truncate()), 1e-14);
        assert_near(a.angle_between(b), qa.angle_between(qb), 1e-14);
        assert_near(Rot2::from_angle(a.angle_to(b)) * a, b, 1e-14);
    }
    check(property as fn(_, _, _));
    assert_near(Rot2::IDENTITY.nlerp(Rot2::from([-1.0, 0.0]), 0.5).angle(), FRAC_PI_2, 1e-15);
}

#[test]
fn euler_angles_agree_with_glam_and_read_back_even_in_gimbal_lock() {
    macro_rules! orders {
        ($($order:ident)*) => { [$((EulerOrder::$order, EulerRot::$order)),*] };
    }
    fn property(bits: [i16; 3], power: u8) {
        for (index, (order, glams)) in orders!(XYZ XZY YXZ YZX ZXY ZYX XYX XZX YXY YZY ZXZ ZYZ).into_iter().enumerate()
        {
            let center = if index < 6 { 0.0 } else { FRAC_PI_2 };
            let angles @ [a, b, c] = (point(bits).scale([3.1, 1.5, 3.1].into()) + Vec3::Y * center).to_array();
            let rotation = Quat::from_euler(order, angles);
            assert_near(rotation, from_glam(DQuat::from_euler(glams, a, b, c)), 1e-14);
            assert_near(rotation.to_euler(order), angles, 1e-13);

            for side in [-1.0, 1.0] {
                assert_eq!(Quat::from_euler(order, [a, center + side * FRAC_PI_2, c]).to_euler(order)[2], 0.0);
                let middle = center + side * (FRAC_PI_2 - 0.5f64.powi(i32::from(power % 30)));
                let (single, exact): (d3::Quat, _) = rounded(Quat::from_euler(order, [a, middle, c]));
                assert_same_rotation(Quat::from_euler(order, convert(single.to_euler(order))), exact, 3e-6);
            }
        }
    }
    check(property as fn(_, _));
}

#[test]
fn a_pose_is_interpolated_and_undone() {
    let [start, end] =
        [(0.0, 3.0), (8.0, -3.0)].map(|(x, angle)| Pose::new([x, 1.0, 0.0], Quat::from_axis_angle(Vec3::Z, angle)));
    let middle = start.interpolate(end, 0.5);
    assert_near([middle * Vec3::X, middle.transform_direction(Vec3::X)], [Vec3::new(3.0, 1.0, 0.0), -Vec3::X], 1e-14);
    assert_near(end.inverse_transform_point(end * Vec3::Y), Vec3::Y, 1e-14);
}
