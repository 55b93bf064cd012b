//! A 4×4 matrix in four registers.

use super::twin;
use super::vector::{Vec3A, Vec4A};
use crate::matrix::{adjugate4, expand4, matrix};
use crate::number::Register;
use crate::{D3, F32x4, Linear, Mat4, Matrix, Vector};
use bytemuck::{Pod, Zeroable, must_cast as cast};

/// A [`Mat4`] of `f32` with each column in a 16-byte register. A camera's matrices are made as `Mat4`, and converted.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Mat4A {
    /// The columns.
    pub columns: [Vec4A; 4],
}

twin!(
    Mat4A,
    Mat4<f32>,
    fn all_finite(&self) -> bool {
        let [a, b, c, d] = (*self * 0.0).columns;
        ((a + b) + (c + d)).dot(Vec4A::filled(1.0)) == 0.0
    }
);
matrix!([] Mat4A, Vec4A, f32, 4: X x 0, Y y 1, Z z 2, W w 3);

impl Mat4A {
    /// [`Transform::transform_point`](crate::Transform::transform_point) in registers.
    #[inline(always)]
    pub fn transform_point(&self, point: Vec3A) -> Vec3A {
        self.transform_direction(point) + self.columns[3].truncate()
    }

    /// [`Transform::transform_direction`](crate::Transform::transform_direction) in registers.
    #[inline(always)]
    pub fn transform_direction(&self, direction: Vec3A) -> Vec3A {
        (self.columns[0] * direction.x + self.columns[1] * direction.y + self.columns[2] * direction.z).truncate()
    }

    /// [`Transform::transform_normal`](crate::Transform::transform_normal) for a [`Vec3A`].
    #[inline(always)]
    pub fn transform_normal(&self, normal: Vec3A) -> Vec3A {
        crate::Transform::transform_normal(self, *normal).into()
    }

    /// [`Transform::project_point`](crate::Transform::project_point) in registers.
    #[inline(always)]
    pub fn project_point(&self, point: Vec3A) -> Vec3A {
        let image = Vec4A(self.transform_point(point).0);
        (image / image.w).truncate()
    }
}

impl crate::Transform<D3<f32>> for Mat4A {}

impl Matrix<f32, Vec4A> for Mat4A {
    #[inline(always)]
    fn column(&self, index: usize) -> Vec4A {
        self.columns[index]
    }
    #[inline(always)]
    fn transpose(&self) -> Self {
        cast(F32x4::from_rows(|index| cast(self.columns[index])))
    }
    #[inline(always)]
    fn inverse(&self) -> Self {
        Self { columns: adjugate4(self.columns) }.transpose() * (1.0 / self.determinant())
    }
    #[inline(always)]
    fn expand<const SIGNED: bool>(&self) -> f32 {
        expand4::<SIGNED, f32, _>(self.columns)
    }
}

impl From<Mat4<f32>> for Mat4A {
    #[inline(always)]
    fn from(plain: Mat4<f32>) -> Self {
        cast(plain)
    }
}

impl From<Mat4A> for Mat4<f32> {
    #[inline(always)]
    fn from(aligned: Mat4A) -> Self {
        cast(aligned)
    }
}
