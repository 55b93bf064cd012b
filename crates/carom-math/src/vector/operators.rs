//! The operators and conversions of vectors, field by field.

use crate::{F32x4, F32x8, F32x16, F64x4, F64x8, Linear, Packed, Real, Scalar, Vec2, Vec3, Vec4};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// The operators of a [`Linear`] type, field by field.
macro_rules! linear {
    ($name:ident: $first:ident $($field:ident)*) => {
        impl<T: Scalar> Linear<T> for $name<T> {
            #[inline(always)]
            fn dot(self, other: Self) -> T {
                self.$first * other.$first $(+ self.$field * other.$field)*
            }
        }
        linear!(@operators $name: $first $($field)*);
    };
    (@operators $name:ident: $($field:ident)*) => {
        impl<T: Scalar> Add for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field),* }
            }
        }
        impl<T: Scalar> Sub for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field),* }
            }
        }
        impl<T: Scalar> Neg for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),* }
            }
        }
        impl<T: Scalar> Mul<T> for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: T) -> Self {
                Self { $($field: self.$field * factor),* }
            }
        }
        impl<T: Scalar> AddAssign for $name<T> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
        impl<T: Scalar> SubAssign for $name<T> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}
pub(crate) use linear;

/// Indexing, and the operators that follow from those of [`Linear`].
macro_rules! vector_operators {
    ([$($generics:tt)*] $name:ty, $t:ty) => {
        impl<$($generics)*> core::ops::Index<usize> for $name {
            type Output = $t;
            #[inline(always)]
            fn index(&self, axis: usize) -> &$t {
                &self.fields()[axis]
            }
        }
        impl<$($generics)*> core::ops::IndexMut<usize> for $name {
            #[inline(always)]
            fn index_mut(&mut self, axis: usize) -> &mut $t {
                &mut self.fields_mut()[axis]
            }
        }
        impl<$($generics)*> core::ops::MulAssign<$t> for $name {
            #[inline(always)]
            fn mul_assign(&mut self, factor: $t) {
                *self = *self * factor;
            }
        }
        impl<$($generics)*> core::ops::DivAssign<$t> for $name {
            #[inline(always)]
            fn div_assign(&mut self, divisor: $t) {
                *self = *self / divisor;
            }
        }
        impl<$($generics)*> core::iter::Sum for $name {
            #[inline]
            fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
                vectors.fold(Self::ZERO, |sum, vector| sum + vector)
            }
        }
    };
}
pub(crate) use vector_operators;

/// Construction and conversion.
macro_rules! vector {
    (@factors $name:ident: $($t:ty)*) => {$(
        impl Mul<$name<$t>> for $t {
            type Output = $name<$t>;
            #[inline(always)]
            fn mul(self, vector: $name<$t>) -> $name<$t> {
                vector * self
            }
        }
    )*};
    ($name:ident, $dim:literal, $tuple:ty: $($field:ident)*) => {
        linear!($name: $($field)*);
        vector_operators!([T: Scalar] $name<T>, T);
        vector!(@factors $name: f32 f64 F32x4 F32x8 F32x16 F64x4 F64x8);

        impl<T: Real> $name<T> {
            /// The nearest vector in another precision.
            #[inline(always)]
            pub fn cast<U: Real>(self) -> $name<U> {
                $name { $($field: U::of(self.$field.to_f64())),* }
            }
        }

        impl<T: Scalar> $name<T> {
            /// All components 0.
            pub const ZERO: Self = Self { $($field: T::ZERO),* };

            /// A vector from its components.
            #[inline(always)]
            pub const fn new($($field: T),*) -> Self {
                Self { $($field),* }
            }

            /// The components in order.
            #[inline(always)]
            pub const fn to_array(self) -> [T; $dim] {
                [$(self.$field),*]
            }
        }

        impl<T: Scalar> Div<T> for $name<T> {
            type Output = Self;
            #[inline(always)]
            fn div(self, divisor: T) -> Self {
                Self { $($field: self.$field / divisor),* }
            }
        }
        impl<T: Scalar> From<[T; $dim]> for $name<T> {
            #[inline(always)]
            fn from([$($field),*]: [T; $dim]) -> Self {
                Self { $($field),* }
            }
        }
        impl<T: Scalar> From<&[T; $dim]> for $name<T> {
            #[inline(always)]
            fn from(array: &[T; $dim]) -> Self {
                Self::from(*array)
            }
        }
        impl<T: Scalar> From<&Self> for $name<T> {
            #[inline(always)]
            fn from(vector: &Self) -> Self {
                *vector
            }
        }
        impl<T: Scalar> From<$name<T>> for [T; $dim] {
            #[inline(always)]
            fn from(vector: $name<T>) -> Self {
                vector.to_array()
            }
        }
        impl<T: Scalar> From<$tuple> for $name<T> {
            #[inline(always)]
            fn from(($($field),*): $tuple) -> Self {
                Self { $($field),* }
            }
        }
        impl<T: Scalar> From<$name<T>> for $tuple {
            #[inline(always)]
            fn from(vector: $name<T>) -> Self {
                ($(vector.$field),*)
            }
        }
    };
}

vector!(Vec2, 2, (T, T): x y);
vector!(Vec3, 3, (T, T, T): x y z);
vector!(Vec4, 4, (T, T, T, T): x y z w);
