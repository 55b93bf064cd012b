//! The vectors of two and three dimensions.

use super::{Linear, Vector};
use crate::internal::packed;
use crate::{Mask, Packed, Scalar};
use core::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign};

packed! {
    /// A point or a direction in the plane.
    #[derive(Default)]
    pub struct Vec2<T: Scalar> {
        /// To the right.
        pub x: T,
        /// Up.
        pub y: T,
    }

    /// A point or a direction in right-handed space.
    #[derive(Default)]
    pub struct Vec3<T: Scalar> {
        /// To the right.
        pub x: T,
        /// Up.
        pub y: T,
        /// Toward the viewer.
        pub z: T,
    }
}

impl<T: Scalar> Vec2<T> {
    /// The unit vector along x.
    pub const X: Self = Self::new(T::ONE, T::ZERO);
    /// The unit vector along y.
    pub const Y: Self = Self::new(T::ZERO, T::ONE);

    /// The z component of the cross product: positive if `other` is counterclockwise from `self`.
    #[inline(always)]
    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }

    /// Turned counterclockwise by a right angle.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl<T: Scalar> Vector<T> for Vec2<T> {
    const DIM: usize = 2;
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn any_perpendicular(self) -> Self {
        self.perpendicular()
    }
}

impl<T: Scalar> Vec3<T> {
    /// The unit vector along x.
    pub const X: Self = Self::new(T::ONE, T::ZERO, T::ZERO);
    /// The unit vector along y.
    pub const Y: Self = Self::new(T::ZERO, T::ONE, T::ZERO);
    /// The unit vector along z.
    pub const Z: Self = Self::new(T::ZERO, T::ZERO, T::ONE);

    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl<T: Scalar> Vector<T> for Vec3<T> {
    const DIM: usize = 3;
    const ZERO: Self = Self::ZERO;

    /// Duff and others, "Building an Orthonormal Basis, Revisited", with y as the pole.
    #[inline(always)]
    fn any_perpendicular(self) -> Self {
        let sign = self.y.less(T::ZERO).select(-T::ONE, T::ONE);
        let k = self.x / (sign + self.y);
        Self::new(T::ONE - sign * self.x * k, -sign * self.x, -sign * self.z * k)
    }
}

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

/// Construction, indexing and conversion.
macro_rules! vector {
    ($name:ident, $dim:literal: $($field:ident)*) => {
        linear!($name: $($field)*);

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
        impl<T: Scalar> Index<usize> for $name<T> {
            type Output = T;
            #[inline(always)]
            fn index(&self, axis: usize) -> &T {
                &self.fields()[axis]
            }
        }
        impl<T: Scalar> IndexMut<usize> for $name<T> {
            #[inline(always)]
            fn index_mut(&mut self, axis: usize) -> &mut T {
                &mut self.fields_mut()[axis]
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
    };
}

vector!(Vec2, 2: x y);
vector!(Vec3, 3: x y z);
