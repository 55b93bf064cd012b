//! A basis from one of its axes.

use crate::{Mat2, Mat3, Scalar, Vec2, Vec3, Vector};

impl<T: Scalar> Vec2<T> {
    /// The right-handed orthonormal basis whose first column is this vector, which must have length 1.
    #[inline(always)]
    pub fn orthonormal_basis(self) -> Mat2<T> {
        Mat2 { columns: [self, self.perpendicular()] }
    }
}

impl<T: Scalar> Vec3<T> {
    /// A right-handed orthonormal basis whose first column is this vector, which must have length 1.
    #[inline(always)]
    pub fn orthonormal_basis(self) -> Mat3<T> {
        let second = self.any_perpendicular();
        Mat3 { columns: [self, second, self.cross(second)] }
    }
}
