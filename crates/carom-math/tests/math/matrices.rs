use crate::check;
use crate::samples::*;
use carom_math::f64::d2::{Mat2, Rot2, Sym2, Vec2};
use carom_math::f64::d3::*;
use carom_math::{D3, Space, d2, d3};
use glam::dcamera::rh::proj::{directx, opengl};
use glam::dcamera::rh::view::look_at_mat4;
use glam::{DMat2, DMat3, DMat4, DQuat, DVec3};

fn to_glam(vector: Vec3) -> DVec3 {
    vector.to_array().into()
}

#[test]
fn matrices_of_every_size_agree_with_glam() {
    macro_rules! compare {
        ($ours:ty, $glams:ty, $bits:ident) => {
            let [a, b] = $bits.map(|bits| <$ours>::from_fields(|index| f64::from(bits[index]) / 32768.0));
            let [ga, gb] = [a, b].map(|matrix| <$glams>::from_cols_array(&matrix.to_array()));
            let (ours, glams) =
                ([a * b, a + b, a - b * 2.0, a.transpose()], [ga * gb, ga + gb, ga - gb * 2.0, ga.transpose()]);
            assert_near(ours.map(<$ours>::to_array), glams.map(|matrix| matrix.to_cols_array()), 1e-14);
            assert_near(a.determinant(), ga.determinant(), 1e-14);
            assert_near((a * b.row(1)).to_array(), (ga * gb.row(1)).to_array(), 1e-14);
            if ga.determinant().abs() > 1e-3 {
                assert_near(a.try_inverse().unwrap().to_array(), ga.inverse().to_cols_array(), 1e-9);
            }
        };
    }
    fn property(bits: [[i16; 16]; 2]) {
        compare!(Mat2, DMat2, bits);
        compare!(Mat3, DMat3, bits);
        compare!(Mat4, DMat4, bits);
    }
    check(property as fn(_));
}

#[test]
fn a_matrix_that_is_singular_but_for_rounding_has_no_inverse() {
    fn property(bits: [[i16; 3]; 5]) {
        let [a, b, c, d, mix] = bits.map(point);
        let [a, b, c] = [a.extend(d.x), b.extend(d.y), c.extend(d.z)];
        for columns in [[a, b, c, a * mix.x + b * mix.y + c * mix.z], [a, a * mix.x, a * mix.y, a * mix.z]] {
            let single: d3::Mat4 = Mat4 { columns }.cast();
            assert_eq!((single.try_inverse(), d3::Mat4A::from(single).try_inverse()), (None, None));
        }
        assert_eq!(Mat3::from_columns([d, mix, d * 0.3 - mix * 0.7]).cast::<f32>().try_inverse(), None);
        assert_eq!(Mat2::from_columns([d.truncate(), d.truncate() * 0.3]).cast::<f32>().try_inverse(), None);
    }
    check(property as fn(_));
    for entry in [0.0, f32::NAN, f32::INFINITY, 1e-30, 1e30] {
        assert_eq!(d2::Mat2::from_diagonal([entry; 2].into()).try_inverse(), None, "{entry}");
    }
}

#[test]
fn a_matrix_that_is_only_small_uneven_or_far_away_has_an_inverse() {
    let turn = rotation([9000, -5000, 12000]);
    for (position, scale) in [(0.0, [1e-9; 3]), (1e9, [1.0; 3]), (1.0, [1e-6, 1.0, 1e6])] {
        let (single, exact): (d3::Mat4, _) = rounded(Mat4::compose([position; 3], turn, scale));
        assert!(single.try_inverse().unwrap().cast().approx_eq_relative(exact.inverse(), 1e-5));
    }
}

#[test]
fn a_transform_agrees_with_glam_and_comes_apart_again() {
    fn property(bits: [[i16; 3]; 4], mirrors: bool) {
        let (position, turn, p) = (point(bits[0]), rotation(bits[1]), point(bits[3]));
        let scale = (point(bits[2]) + Vec3::filled(1.1)).scale([if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0].into());
        let matrix = Mat4::compose(position, turn, scale);
        let glams = DMat4::from_scale_rotation_translation(
            to_glam(scale),
            DQuat::from_array(turn.to_array()),
            to_glam(position),
        );
        assert_near(matrix.to_array(), glams.to_cols_array(), 1e-14);
        assert_near(
            Mat4::from_translation(position) * Mat4::from_rotation(turn) * Mat4::from_scale(scale),
            matrix,
            1e-14,
        );
        assert_near(Mat4::from_pose(Pose::new(position, turn)).transform_point(p), turn * p + position, 1e-14);
        let expected = [glams.transform_point3(to_glam(p)), glams.transform_vector3(to_glam(p))];
        assert_near(
            [matrix.transform_point(p), matrix.transform_direction(p)].map(Vec3::to_array),
            expected.map(Into::into),
            1e-14,
        );

        let parts = matrix.cast::<f32>().decompose().unwrap();
        assert_near([parts.position.cast(), parts.scale.cast()], [position, scale], 1e-6);
        assert_near(parts.rotation.cast().angle_between(turn), 0.0, 1e-6);

        let (flat_turn, flat_scale) = (Rot2::from_angle(3.0 * p.x), scale.truncate());
        let flat = Mat3::compose(position.truncate(), flat_turn, flat_scale);
        assert_near(flat.transform_point(Vec2::Y), flat_turn * Vec2::Y * scale.y + position.truncate(), 1e-14);
        let parts = flat.decompose().unwrap();
        assert_near([parts.scale, parts.rotation * Vec2::X], [flat_scale, flat_turn * Vec2::X], 1e-14);
    }
    check(property as fn(_, _));
}

#[test]
fn a_matrix_that_shears_flattens_or_projects_does_not_come_apart() -> Result<(), MathError> {
    let sheared = Mat4::from_scale([1.0, 2.0, 1.0]) * Mat4::from_rotation(Quat::from_axis_angle(Vec3::Z, 0.01));
    let projection = Mat4::perspective(1.0, 1.0, 0.1, 9.0, DepthRange::ZeroToOne)?;
    for matrix in [sheared, projection, Mat4::from_scale([1.0, 0.0, 1.0]), Mat4::from_translation([f64::NAN; 3])] {
        assert_eq!(matrix.decompose(), None);
    }
    Ok(())
}

#[test]
fn a_normal_stays_at_a_right_angle_and_outside_under_scale_and_mirrors() {
    let (normal, turn) = (Vec3::new(0.6, 0.0, 0.8), rotation([9000, -5000, 12000]));
    for scale in [[1.0, 5.0, 0.1], [-3.0, 1.0, 1.0]] {
        let matrix = Mat4::compose([7.0; 3], turn, scale);
        let [out, u, v] = normal.orthonormal_basis().columns.map(|axis| matrix.transform_direction(axis));
        let moved = matrix.transform_normal(normal);
        assert_near([moved.length(), moved.dot(u), moved.dot(v), moved.dot(out).signum()], [1.0, 0.0, 0.0, 1.0], 1e-14);
    }
}

#[test]
fn cameras_agree_with_glam() -> Result<(), MathError> {
    use DepthRange::*;
    let (eye, target) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(-4.0, 0.5, 1.0));
    let cases = [
        (Mat4::look_at(eye, target, Vec3::Y * 3.0)?, look_at_mat4(to_glam(eye), to_glam(target), DVec3::Y)),
        (Mat4::perspective(1.0, 1.5, 0.1, 50.0, ZeroToOne)?, directx::perspective(1.0, 1.5, 0.1, 50.0)),
        (Mat4::perspective(1.0, 1.5, 0.1, 50.0, MinusOneToOne)?, opengl::perspective(1.0, 1.5, 0.1, 50.0)),
        (Mat4::perspective(1.0, 1.5, 0.1, f64::INFINITY, ZeroToOne)?, directx::perspective_infinite(1.0, 1.5, 0.1)),
        (
            Mat4::perspective(1.0, 1.5, 0.1, f64::INFINITY, OneToZero)?,
            directx::perspective_infinite_reverse(1.0, 1.5, 0.1),
        ),
        (Mat4::orthographic(8.0, 6.0, -1.0, 9.0, ZeroToOne)?, directx::orthographic(-4.0, 4.0, -3.0, 3.0, -1.0, 9.0)),
        (Mat4::orthographic(8.0, 6.0, 1.0, 9.0, MinusOneToOne)?, opengl::orthographic(-4.0, 4.0, -3.0, 3.0, 1.0, 9.0)),
    ];
    for (ours, glams) in cases {
        assert_near(ours.to_array(), glams.to_cols_array(), 1e-14);
        assert_near(ours.project_point(target).to_array(), glams.project_point3(to_glam(target)).into(), 1e-14);
    }
    Ok(())
}

#[test]
fn a_camera_that_cannot_see_is_refused_with_the_value_at_fault() {
    let depth = DepthRange::ZeroToOne;
    let cases = [
        (
            d3::Mat4::perspective(60.0, 1.0, 0.1, 9.0, depth),
            "a field of view must be between 0 and π radians, but is 60",
        ),
        (
            d3::Mat4::perspective(1.0, f32::NAN, 0.1, 9.0, depth),
            "an aspect ratio must be positive and finite, but is NaN",
        ),
        (d3::Mat4::perspective(1.0, 1.0, 0.0, 9.0, depth), "near plane must be positive and finite, but is 0"),
        (d3::Mat4::perspective(1.0, 1.0, 0.2, 0.1, depth), "more than that of the near plane, but is 0.1"),
        (d3::Mat4::orthographic(1.0, 1.0, 3.0, 1.0, depth), "to the far plane must be positive and finite, but is -2"),
        (d3::Mat4::look_at([1.0; 3], [1.0; 3], d3::Vec3::Y), "eye to its target must be positive and finite, but is 0"),
        (
            d3::Mat4::look_at([0.0, 5.0, 0.0], [0.0; 3], d3::Vec3::Y),
            "line of sight must be more than rounding, but is 0",
        ),
    ];
    for (result, expected) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.ends_with(expected), "{message}");
    }
}

#[test]
fn eigenvectors_rebuild_their_matrix_at_any_scale_and_with_equal_values() {
    fn property(turn: [i16; 3], values: [i16; 3], closeness: u8, power: i8) {
        let scale = 10f64.powi(i32::from(power % 30));
        let mut values = point(values).to_array();
        values[1] = values[0] + values[1] * 0.5f64.powi(i32::from(closeness % 70));
        values.sort_by(f64::total_cmp);
        let matrix = D3::rotate_inertia(Sym3::from_diagonal(values.into()), rotation(turn));
        let single: d3::Sym3 = convert(matrix * scale);
        for (eigen, tolerance) in [((matrix * scale).eigen(), 1e-14), (convert(single.eigen()), 2e-6)] {
            let (found, vectors) = (eigen.values / scale, eigen.vectors);
            assert_near(found.to_array(), values, tolerance);
            assert_near(
                Sym3::from_matrix(vectors * Mat3::from_diagonal(found) * vectors.transpose()),
                matrix,
                tolerance,
            );
            assert_near(Quat::from_matrix(vectors).to_matrix(), vectors, tolerance);
        }
    }
    check(property as fn(_, _, _, _));

    let flat = Sym2 { xx: 41.0, yy: 34.0, xy: 12.0 };
    assert_near(flat.eigen().values, Vec2::new(25.0, 50.0), 1e-13);
    assert_near(
        flat.to_matrix() * flat.eigen().vectors,
        flat.eigen().vectors * Mat2::from_diagonal([25.0, 50.0].into()),
        1e-13,
    );
    assert_eq!(Sym3::from_diagonal(Vec3::ZERO).eigen().vectors, Mat3::IDENTITY);
}
