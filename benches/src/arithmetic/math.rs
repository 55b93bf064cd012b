//! The suite `math`: operations on one value at a time, beside glam.
//!
//! The compiler is kept from doing several at once. glam's `Vec4`, `Quat` and `Mat4` are aligned, and so stand against
//! `Vec4A`, `QuatA` and `Mat4A`.

use std::hint::black_box;

use anyhow::Result;
use carom_math::d2::{Mat2, Vec2};
use carom_math::d3::*;

use super::values::{Samples, Value, numbers, samples};
use super::{Entrant, Suite, Task};
use crate::Options;
use crate::report::{Comparison, Report};

pub const ENGINES: [&str; 2] = ["carom", "glam"];

/// Few enough that three lists of matrices fit the first cache.
const ITEMS: usize = 128;

const SUITE: Suite =
    Suite { name: "math", operation: "operation", engines: &ENGINES, comparisons: &[Comparison::WITH_PEERS] };

pub fn run(options: &Options) -> Result<Report> {
    SUITE.run(&tasks(), &options.cases, options)
}

/// Each row has a name, the operation in carom, and the same in glam.
macro_rules! tasks {
    ($($name:literal: $ours:expr, $glams:expr;)*) => {
        vec![$(Task {
            name: $name.into(),
            items: ITEMS,
            entrants: |count| vec![one_by_one("carom", count, $ours), one_by_one("glam", count, $glams)],
        }),*]
    };
}

pub(super) fn tasks() -> Vec<Task> {
    use glam::{Mat2 as GMat2, Mat3 as GMat3, Mat4 as GMat4, Quat as GQuat};
    use glam::{Vec2 as GVec2, Vec3 as GVec3, Vec3A as GVec3A, Vec4 as GVec4};
    tasks! {
        "vec2-normalize": alone(Vec2::normalize), alone(GVec2::normalize);
        "vec2-angle": Vec2::angle_to, GVec2::angle_to;
        "vec3-dot": Vec3::dot, GVec3::dot;
        "vec3-cross": Vec3::cross, GVec3::cross;
        "vec3-normalize": alone(Vec3::normalize), alone(GVec3::normalize);
        "vec3-normalize-or-zero": alone(Vec3::normalize_or_zero), alone(GVec3::normalize_or_zero);
        "vec3-lerp": |a: Vec3, b| a.lerp(b, 0.3), |a: GVec3, b| a.lerp(b, 0.3);
        "vec3-slerp": |a: Vec3, b| a.slerp(b, 0.3), |a: GVec3, b| a.slerp(b, 0.3);
        "vec3-project": Vec3::project_onto, GVec3::project_onto;
        "vec3-reflect": Vec3::reflect, GVec3::reflect;
        "vec3-angle": Vec3::angle_between, GVec3::angle_between;
        "vec3a-dot": Vec3A::dot, GVec3A::dot;
        "vec3a-cross": Vec3A::cross, GVec3A::cross;
        "vec3a-normalize": alone(Vec3A::normalize), alone(GVec3A::normalize);
        "vec3a-normalize-or-zero": alone(Vec3A::normalize_or_zero), alone(GVec3A::normalize_or_zero);
        "vec3a-min": Vec3A::min, GVec3A::min;
        "vec4-dot": Vec4A::dot, GVec4::dot;
        "vec4-normalize": alone(Vec4A::normalize), alone(GVec4::normalize);
        "quat-product": |a: QuatA, b: QuatA| a * b, GQuat::mul_quat;
        "quat-rotate": |q: QuatA, v: Vec3A| q * v, GQuat::mul_vec3a;
        "quat-nlerp": |a: QuatA, b| a.nlerp(b, 0.3), |a: GQuat, b| a.lerp(b, 0.3);
        "quat-slerp": |a: QuatA, b| a.slerp(b, 0.3), |a: GQuat, b| a.slerp(b, 0.3);
        "quat-angle": QuatA::angle_between, GQuat::angle_between;
        "quat-from-axis-angle": |axis: Vec3, angle| Quat::from_axis_angle(axis, angle),
            |axis: GVec3, angle| GQuat::from_axis_angle(axis.normalize(), angle);
        "quat-to-axis-angle": alone(|q: Quat| q.to_rotation_vector()),
            alone(|q: GQuat| (q * q.w.signum()).to_scaled_axis());
        "quat-from-arc": Quat::from_arc, |a: GVec3, b: GVec3| GQuat::from_rotation_arc(a.normalize(), b.normalize());
        "quat-from-euler": alone(|v: Vec3| Quat::from_euler(EulerOrder::YXZ, v.into())),
            alone(|v: GVec3| GQuat::from_euler(glam::EulerRot::YXZ, v.x, v.y, v.z));
        "quat-to-euler": alone(|q: Quat| Vec3::from(q.to_euler(EulerOrder::YXZ))),
            alone(|q: GQuat| GVec3::from(q.to_euler(glam::EulerRot::YXZ)));
        "quat-from-matrix": alone(Quat::from_matrix), alone(|m: GMat3| GQuat::from_mat3(&m));
        "quat-to-matrix": alone(Quat::to_matrix), alone(GMat3::from_quat);
        "mat2-product": |a: Mat2, b: Mat2| a * b, |a: GMat2, b: GMat2| a * b;
        "mat2-inverse": alone(|m: Mat2| m.inverse()), alone(|m: GMat2| m.inverse());
        "mat3-product": |a: Mat3, b: Mat3| a * b, |a: GMat3, b: GMat3| a * b;
        "mat3-vector": |m: Mat3, v: Vec3| m * v, |m: GMat3, v: GVec3| m * v;
        "mat3-inverse": alone(|m: Mat3| m.inverse()), alone(|m: GMat3| m.inverse());
        "mat4-product": |a: Mat4A, b: Mat4A| a * b, |a: GMat4, b: GMat4| a * b;
        "mat4-vector": |m: Mat4A, v: Vec4A| m * v, |m: GMat4, v: GVec4| m * v;
        "mat4-point": |m: Mat4A, v| m.transform_point(v), |m: GMat4, v| m.transform_point3a(v);
        "mat4-transpose": alone(|m: Mat4A| m.transpose()), alone(|m: GMat4| m.transpose());
        "mat4-determinant": alone(|m: Mat4A| m.determinant()), alone(|m: GMat4| m.determinant());
        "mat4-inverse": alone(|m: Mat4A| m.inverse()), alone(|m: GMat4| m.inverse());
        "mat4-try-inverse": alone(|m: Mat4A| m.try_inverse().unwrap_or(m)),
            alone(|m: GMat4| m.try_inverse().unwrap_or(m));
        "mat4-compose": |q: Quat, v: Vec3| Mat4A::compose(v, q, v),
            |q: GQuat, v: GVec3| GMat4::from_scale_rotation_translation(v, q, v);
    }
}

/// An operation on one value, as one that ignores a second.
fn alone<A, R>(operation: impl Fn(A) -> R) -> impl Fn(A, f32) -> R {
    move |value, _| operation(value)
}

fn one_by_one<A: Value, B: Value, R: Value>(
    engine: &'static str,
    count: usize,
    operation: impl Fn(A, B) -> R + 'static,
) -> Entrant {
    let pass = move |(a, b, results): &mut (Samples<A>, Samples<B>, Samples<R>)| {
        // With one short operation a round, the time would be that of the loop, and of where its code happens to lie.
        let inputs = a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0);
        for (results, (a, b)) in results.as_chunks_mut::<4>().0.iter_mut().zip(inputs) {
            for index in 0..4 {
                results[index] = operation(a[index], b[index]);
                black_box(());
            }
        }
    };
    Entrant::new(engine, (samples(0, count), samples(1, count), samples(0, count)), pass, |(.., results)| {
        numbers(results)
    })
}
