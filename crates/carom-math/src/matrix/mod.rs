//! Square matrices, stored by columns.

mod symmetric;

use crate::internal::packed;
use crate::{Packed, Scalar, Vec2, Vec3, Vector};
use core::ops::Mul;

pub use symmetric::{Sym2, Sym3, Symmetric};

/// A square matrix of either dimension. `matrix * vector` takes the vector as a column.
pub trait Matrix<T: Scalar, V: Vector<T>>: Packed<Scalar = T> + Mul<V, Output = V> {
    /// One column. In a rotation it is where that axis ends up.
    fn column(&self, index: usize) -> V;

    /// The transpose times `vector`. For a rotation this turns the vector back.
    #[inline(always)]
    fn transpose_times(&self, vector: V) -> V {
        V::from_fields(|index| self.column(index).dot(vector))
    }

    /// Rows and columns exchanged.
    #[inline(always)]
    fn transpose(&self) -> Self {
        Self::from_fields(|index| self.column(index % V::DIM)[index / V::DIM])
    }
}

packed! {
    /// A 2×2 matrix.
    pub struct Mat2<T: Scalar> {
        /// The columns.
        pub columns: [Vec2<T>; 2],
    }

    /// A 3×3 matrix.
    pub struct Mat3<T: Scalar> {
        /// The columns.
        pub columns: [Vec3<T>; 3],
    }
}

impl<T: Scalar> Matrix<T, Vec2<T>> for Mat2<T> {
    #[inline(always)]
    fn column(&self, index: usize) -> Vec2<T> {
        self.columns[index]
    }
}

impl<T: Scalar> Mul<Vec2<T>> for Mat2<T> {
    type Output = Vec2<T>;
    #[inline(always)]
    fn mul(self, vector: Vec2<T>) -> Vec2<T> {
        self.columns[0] * vector.x + self.columns[1] * vector.y
    }
}

impl<T: Scalar> Matrix<T, Vec3<T>> for Mat3<T> {
    #[inline(always)]
    fn column(&self, index: usize) -> Vec3<T> {
        self.columns[index]
    }
}

impl<T: Scalar> Mul<Vec3<T>> for Mat3<T> {
    type Output = Vec3<T>;
    #[inline(always)]
    fn mul(self, vector: Vec3<T>) -> Vec3<T> {
        self.columns[0] * vector.x + self.columns[1] * vector.y + self.columns[2] * vector.z
    }
}
