//! The matrices of sizes 2, 3 and 4, and their operators.

use super::inverse::{adjugate2, adjugate3, adjugate4, expand2, expand3, expand4};
use crate::internal::packed;
use crate::{Matrix, Real, Scalar, Vec2, Vec3, Vec4};

packed! {
    /// A 2×2 matrix.
    pub struct Mat2<T: Scalar> {
        /// The columns.
        pub columns: [Vec2<T>; 2],
    }

    /// A 3×3 matrix: a linear map of space, or a [`Transform`](crate::Transform) of the plane.
    pub struct Mat3<T: Scalar> {
        /// The columns.
        pub columns: [Vec3<T>; 3],
    }

    /// A 4×4 matrix: a [`Transform`](crate::Transform) of space, or a projection.
    ///
    /// ```
    /// use carom_math::d3::*;
    ///
    /// let lens = Mat4::perspective(1.0, 16.0 / 9.0, 0.1, 100.0, DepthRange::ZeroToOne)?;
    /// let view = Mat4::look_at([0.0, 2.0, 5.0], Vec3::ZERO, Vec3::Y)?;
    /// assert!((lens * view).project_point(Vec3::ZERO).truncate().length() < 1e-6);
    /// # Ok::<(), MathError>(())
    /// ```
    pub struct Mat4<T: Scalar> {
        /// The columns.
        pub columns: [Vec4<T>; 4],
    }
}

/// Construction, operators and conversion, column by column.
macro_rules! matrix {
    ([$($generics:tt)*] $name:ty, $vector:ty, $t:ty, $dim:literal:
        X x 0 $(, $axis:ident $field:ident $index:literal)*) => {
        impl<$($generics)*> $name {
            /// The matrix that changes nothing.
            pub const IDENTITY: Self = Self { columns: [<$vector>::X $(, <$vector>::$axis)*] };
            /// All entries 0.
            pub const ZERO: Self = Self { columns: [<$vector>::ZERO; $dim] };

            /// A matrix from its columns.
            #[inline(always)]
            pub fn from_columns(columns: [impl Into<$vector>; $dim]) -> Self {
                Self { columns: columns.map(Into::into) }
            }

            /// A matrix from its rows, as it is written on paper.
            #[inline(always)]
            pub fn from_rows(rows: [impl Into<$vector>; $dim]) -> Self {
                Self::from_columns(rows).transpose()
            }

            /// The entries, column by column.
            #[inline(always)]
            pub fn to_array(self) -> [$t; $dim * $dim] {
                bytemuck::must_cast(self)
            }
        }

        impl<$($generics)*> Default for $name {
            fn default() -> Self {
                Self::IDENTITY
            }
        }
        impl<$($generics)*> core::ops::Mul<$vector> for $name {
            type Output = $vector;
            #[inline(always)]
            fn mul(self, vector: $vector) -> $vector {
                self.columns[0] * vector.x $(+ self.columns[$index] * vector.$field)*
            }
        }
        impl<$($generics)*> core::ops::Mul for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                Self { columns: [self * other.columns[0] $(, self * other.columns[$index])*] }
            }
        }
        impl<$($generics)*> core::ops::Mul<$t> for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: $t) -> Self {
                Self { columns: [self.columns[0] * factor $(, self.columns[$index] * factor)*] }
            }
        }
        impl<$($generics)*> core::ops::Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                let (a, b) = (self.columns, other.columns);
                Self { columns: [a[0] + b[0] $(, a[$index] + b[$index])*] }
            }
        }
        impl<$($generics)*> core::ops::Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { columns: [-self.columns[0] $(, -self.columns[$index])*] }
            }
        }
        impl<$($generics)*> core::ops::Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                self + -other
            }
        }
        $crate::matrix::matrix!(@arrays [$($generics)*] $name, [$t; $dim * $dim]);
        $crate::matrix::matrix!(@arrays [$($generics)*] $name, [[$t; $dim]; $dim]);
    };
    (@arrays [$($generics:tt)*] $name:ty, $array:ty) => {
        /// Column by column.
        impl<$($generics)*> From<$array> for $name {
            #[inline(always)]
            fn from(entries: $array) -> Self {
                bytemuck::must_cast(entries)
            }
        }
        /// Column by column.
        impl<$($generics)*> From<$name> for $array {
            #[inline(always)]
            fn from(matrix: $name) -> Self {
                bytemuck::must_cast(matrix)
            }
        }
    };
}
pub(crate) use matrix;

macro_rules! plain {
    ($name:ident, $vector:ident, $expand:ident, $adjugate:ident, $($size:tt)*) => {
        matrix!([T: Scalar] $name<T>, $vector<T>, T, $($size)*);

        impl<T: Real> $name<T> {
            /// The nearest matrix in another precision.
            #[inline(always)]
            pub fn cast<U: Real>(self) -> $name<U> {
                $name { columns: self.columns.map($vector::cast) }
            }
        }

        impl<T: Scalar> Matrix<T, $vector<T>> for $name<T> {
            #[inline(always)]
            fn column(&self, index: usize) -> $vector<T> {
                self.columns[index]
            }
            #[inline(always)]
            fn inverse(&self) -> Self {
                Self { columns: $adjugate(self.columns) }.transpose() * (T::ONE / self.determinant())
            }
            #[inline(always)]
            fn expand<const SIGNED: bool>(&self) -> T {
                $expand::<SIGNED, T, _>(self.columns)
            }
        }
    };
}

plain!(Mat2, Vec2, expand2, adjugate2, 2: X x 0, Y y 1);
plain!(Mat3, Vec3, expand3, adjugate3, 3: X x 0, Y y 1, Z z 2);
plain!(Mat4, Vec4, expand4, adjugate4, 4: X x 0, Y y 1, Z z 2, W w 3);
