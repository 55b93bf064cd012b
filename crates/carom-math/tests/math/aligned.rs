use crate::check;
use crate::samples::{convert, direction, point, rotation};
use carom_math::d3::*;
use carom_math::{Matrix, Packed, Rotation, Vector};

#[track_caller]
fn assert_agree(aligned: Vec<f32>, plain: Vec<f32>) {
    assert_eq!(aligned.len(), plain.len());
    let agree = |(a, b): (&f32, &f32)| a.approx_eq(*b, 1e-5) || a.approx_eq_relative(*b, 1e-5);
    assert!(aligned.iter().zip(&plain).all(agree), "{aligned:?} is not {plain:?}");
}

fn flatten<P: Packed<Scalar = f32>>(values: &[P]) -> Vec<f32> {
    values.iter().flat_map(Packed::fields).copied().collect()
}

fn vector_operations<V: Vector<f32>>(a: V, b: V) -> Vec<f32> {
    let vectors =
        [a + b, a - b, -a * 3.0, a.scale(b), a.abs(), a.min(b), a.max(b), a.normalize(), a.any_perpendicular()];
    let numbers = [a.dot(b), a.angle_between(b), a.manhattan_distance(b), a.chebyshev_distance(b), a.max_element()];
    let orders = [a.all_less_or_equal(b), a.all_less_or_equal(a.max(b))].map(f32::from);
    [flatten(&vectors), numbers.into(), orders.into()].concat()
}

fn rotation_operations<V: Vector<f32>, R: Rotation<f32, V>>(a: R, b: R, v: V) -> Vec<f32> {
    let rotations =
        [a * b, a.inverse(), a.normalize(), a.slerp(b, 0.3), a.nlerp(b, 0.3), R::from_arc(v, V::filled(0.3))];
    [flatten(&rotations), flatten(&[a * v]), vec![a.angle_between(b), a.chord(b)]].concat()
}

fn matrix_operations<V: Vector<f32>, M: Matrix<f32, V>>(m: M, v: V) -> Vec<f32> {
    [flatten(&[m.transpose(), m.try_inverse().unwrap()]), flatten(&[m * v, m.row(2)]), vec![m.determinant()]].concat()
}

#[test]
fn the_aligned_types_agree_with_the_plain_ones() {
    fn property(bits: [[i16; 3]; 4]) {
        let [a, b]: [Vec3; 2] = convert([direction(bits[0]), direction(bits[1])]);
        let [p, q]: [Quat; 2] = convert([rotation(bits[2]), rotation(bits[3])]);
        let (long_a, long_b) = (a.extend(p.w), b.extend(q.w));
        let (aligned_a, aligned_b) = (Vec3A::from(a), Vec3A::from(b));
        assert_agree(vector_operations(aligned_a, aligned_b), vector_operations(a, b));
        assert_agree(vector_operations::<Vec4A>(long_a.into(), long_b.into()), vector_operations(long_a, long_b));
        assert_eq!([aligned_a.cross(aligned_b), 2.0 * aligned_a / 3.0].map(Vec3::from), [a.cross(b), 2.0 * a / 3.0]);
        assert_agree(rotation_operations::<_, QuatA>(p.into(), q.into(), aligned_a), rotation_operations(p, q, a));

        let mut m = Mat4::compose(b, p, convert::<_, Vec3>(point(bits[3])) + Vec3::filled(2.0));
        m.columns[0].w = 0.1;
        let aligned = Mat4A::from(m);
        assert_agree(matrix_operations(aligned, long_a.into()), matrix_operations(m, long_a));
        assert_eq!(Mat4::from(aligned * aligned), m * m);
        let images =
            [Mat4A::transform_point, Mat4A::transform_direction, Mat4A::transform_normal, Mat4A::project_point];
        let expected = [m.transform_point(a), m.transform_direction(a), m.transform_normal(a), m.project_point(a)];
        assert_agree(flatten(&images.map(|image| image(&aligned, aligned_a))), flatten(&expected));
    }
    check(property as fn(_));
}

#[test]
fn the_fourth_lane_of_a_vector_of_three_counts_for_nothing() {
    let mut vector = Vec4A::new(1.0, 2.0, 0.0, f32::NAN).truncate();
    vector.z = 2.0;
    assert!(vector == Vec3A::new(1.0, 2.0, 2.0) && vector.all_finite() && vector.all_less_or_equal(vector));
    assert_eq!((vector.length(), vector.max_element(), vector.cross(Vec3A::X).length_squared()), (3.0, 2.0, 8.0));
    assert_eq!([align_of::<Vec3A>(), align_of::<Vec4A>(), align_of::<QuatA>(), align_of::<Mat4A>()], [16; 4]);
    assert_eq!([size_of::<Vec3A>(), size_of::<Vec4A>(), size_of::<QuatA>(), size_of::<Mat4A>()], [16, 16, 16, 64]);
}
