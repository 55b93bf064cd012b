//! The eigenvalues and eigenvectors of symmetric matrices, by Jacobi's rotations.

use crate::internal::packed;
use crate::number::{by_precision, epsilon};
use crate::{D2, D3, Mask, Mat2, Mat3, Packed, Scalar, Space, Sym2, Sym3, Symmetric, Vector};
use core::array;

packed! {
    /// A symmetric matrix as `vectors * diagonal(values) * vectors.transpose()`.
    #[non_exhaustive]
    pub struct Eigen<S: Space> {
        /// The eigenvalues, in rising order. Of an inertia tensor they are the principal moments.
        pub values: S::Vector,
        /// The eigenvector of each, as the columns of a rotation: orthonormal and right-handed.
        pub vectors: S::Matrix,
    }
}

macro_rules! entries {
    ($($name:ident, $space:ident, $matrix:ident: $([$($entry:ident)*])*;)*) => {$(
        impl<T: Scalar> $name<T> {
            /// The eigenvalues and eigenvectors. Equal eigenvalues get some orthonormal set of vectors.
            pub fn eigen(self) -> Eigen<$space<T>> {
                eigen(self)
            }

            /// The same matrix with every entry stored.
            #[inline(always)]
            pub fn to_matrix(self) -> $matrix<T> {
                $matrix::from_columns([$([$(self.$entry),*]),*])
            }

            /// The symmetric part of `matrix`: the mean of it and its transpose.
            #[inline(always)]
            pub fn from_matrix($matrix { columns }: $matrix<T>) -> Self {
                Self::from_entries(|row, column| columns[column][row] * T::of(0.5) + columns[row][column] * T::of(0.5))
            }
        }
    )*};
}

entries! {
    Sym2, D2, Mat2: [xx xy] [xy yy];
    Sym3, D3, Mat3: [xx xy xz] [xy yy yz] [xz yz zz];
}

/// The eigenvalues and eigenvectors in either dimension.
pub fn eigen<S: Space>(matrix: S::Symmetric) -> Eigen<S> {
    let mut axes: [S::Vector; 3] = array::from_fn(|axis| Vector::along(axis, Scalar::ONE));
    let mut entries = axes.map(|axis| matrix * axis);

    // One rotation solves the plane. In space each sweep at least squares what is left off the diagonal. The number of
    // sweeps is fixed, so that no lane depends on another.
    let planes = if S::DIM == 2 { &[(0, 1)][..] } else { &[(0, 1), (0, 2), (1, 2)] };
    for _ in 0..if S::DIM == 2 { 1 } else { by_precision::<S::Scalar, _>(5, 7) } {
        for &(p, q) in planes {
            let (pp, qq, pq) = (entries[p][p], entries[q][q], entries[p][q]);
            let tangent = clearing_tangent(pp, qq, pq);
            let cos = S::Scalar::ONE / (S::Scalar::ONE + tangent * tangent).sqrt();
            for columns in [&mut axes, &mut entries] {
                let (a, b) = (columns[p] * cos, columns[q] * cos);
                (columns[p], columns[q]) = (a - b * tangent, b + a * tangent);
            }
            (entries[p][p], entries[q][q]) = (pp - tangent * pq, qq + tangent * pq);
            (entries[p][q], entries[q][p]) = (Scalar::ZERO, Scalar::ZERO);
            if S::DIM == 3 {
                let r = 3 - p - q;
                (entries[r][p], entries[r][q]) = (entries[p][r], entries[q][r]);
            }
        }
    }

    let mut values = S::Vector::from_fields(|axis| entries[axis][axis]);
    for &(p, q) in planes {
        // Negating one of two axes that change places keeps the handedness.
        let falls = values[q].less(values[p]);
        [values[p], values[q]] = falls.select([values[q], values[p]], [values[p], values[q]]);
        [axes[p], axes[q]] = falls.select([axes[q], -axes[p]], [axes[p], axes[q]]);
    }
    Eigen { values, vectors: Packed::from_fields(|index| axes[index / S::DIM][index % S::DIM]) }
}

/// The tangent of the least rotation that clears the entry `pq`.
#[inline(always)]
fn clearing_tangent<T: Scalar>(pp: T, qq: T, pq: T) -> T {
    let cotangent = (qq * T::of(0.5) - pp * T::of(0.5)) / pq;
    let tangent = T::ONE / (cotangent.abs() + (T::ONE + cotangent * cotangent).sqrt());
    let is_clear = pq.abs().less_or_equal(pp.abs().at_most(qq.abs()) * epsilon() * T::of(0.25));
    is_clear.select(T::ZERO, cotangent.less(T::ZERO).select(-tangent, tangent))
}
