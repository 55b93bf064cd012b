//! Square matrices, stored by columns.

mod basis;
mod camera;
mod eigen;
mod inverse;
mod symmetric;
mod transform;
mod types;

use crate::number::epsilon;
use crate::{Mask, Maybe, Optional, Packed, Scalar, Vector};
use core::ops::Mul;

pub use camera::DepthRange;
pub use eigen::{Eigen, eigen};
pub(crate) use inverse::{adjugate4, expand4};
pub use symmetric::{Sym2, Sym3, Symmetric};
pub use transform::{ScaledPose, Transform};
pub(crate) use types::matrix;
pub use types::{Mat2, Mat3, Mat4};

/// A square matrix of any size. `matrix * vector` takes the vector as a column, so `a * b` applies `b` first.
pub trait Matrix<T: Scalar, V: Vector<T>>: Packed<Scalar = T> + Mul<V, Output = V> {
    /// One column. In a rotation it is where that axis ends up. Like a slice's index, `index` must be in range.
    fn column(&self, index: usize) -> V;

    /// The inverse. It is not finite, or is nothing but rounding, if the matrix is singular: see
    /// [`Self::try_inverse`].
    fn inverse(&self) -> Self;

    /// The determinant if `SIGNED`, and else the sum of its terms without their signs. No part of the API.
    #[doc(hidden)]
    fn expand<const SIGNED: bool>(&self) -> T;

    /// The matrix with this diagonal and 0 elsewhere.
    #[inline(always)]
    fn from_diagonal(diagonal: V) -> Self {
        Self::from_fields(|index| if index % (V::DIM + 1) == 0 { diagonal[index % V::DIM] } else { T::ZERO })
    }

    /// One row. Like a slice's index, `index` must be in range.
    #[inline(always)]
    fn row(&self, index: usize) -> V {
        V::from_fields(|column| self.column(column)[index])
    }

    /// The transpose times `vector`. For a rotation this turns the vector back, and for any orthonormal basis it gives
    /// the vector's coordinates.
    #[inline(always)]
    fn transpose_times(&self, vector: V) -> V {
        V::from_fields(|index| self.column(index).dot(vector))
    }

    /// Rows and columns exchanged.
    #[inline(always)]
    fn transpose(&self) -> Self {
        Self::from_fields(|index| self.column(index % V::DIM)[index / V::DIM])
    }

    /// The factor by which the matrix scales areas or volumes. It is negative if the matrix mirrors.
    #[inline(always)]
    fn determinant(&self) -> T {
        self.expand::<true>()
    }

    /// The inverse, or nothing if the matrix is singular.
    ///
    /// It counts as singular if rounding alone could have made its determinant, a test that scaling a row or a column
    /// does not change. So does one whose determinant or inverse is out of the range of its numbers.
    #[inline(always)]
    fn try_inverse(&self) -> Maybe<Self> {
        let terms = self.zip_fields(*self, |entry, _| entry.abs()).expand::<false>();
        let (inverse, rounding) = (self.inverse(), terms * (epsilon::<T>() * T::of(V::DIM as f64)));
        (self.determinant().abs().greater(rounding) & inverse.all_finite()).then_some(inverse)
    }

    /// The coordinates of `vector` in the basis of the columns, or nothing if they are no basis.
    /// `matrix * coordinates` is the way back.
    #[inline(always)]
    fn coordinates_of(&self, vector: V) -> Maybe<V> {
        let inverse = self.try_inverse();
        inverse.is_some().then_some(inverse.unwrap_or(*self) * vector)
    }
}
