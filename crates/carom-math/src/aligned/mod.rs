//! The array-of-structures form: one `f32` vector or quaternion in one 16-byte register.
//!
//! These types have the traits of the plain ones, and so all their methods. Only what shuffles speed up is written
//! again. The order of a sum may differ from that in the plain type, but not between machines.

mod mat4;
mod quat;
mod vector;

use bytemuck::must_cast as cast;
use wide::f32x4;

pub use mat4::Mat4A;
pub use quat::QuatA;
pub use vector::{Vec3A, Vec4A};

/// The lanes in another order. It compiles to one shuffle.
#[inline(always)]
fn shuffle(register: f32x4, [a, b, c, d]: [usize; 4]) -> f32x4 {
    let lanes: [f32; 4] = cast(register);
    cast([lanes[a], lanes[b], lanes[c], lanes[d]])
}

/// Makes a type [`Packed`](crate::Packed), and shows and compares it as its plain twin.
macro_rules! twin {
    ($name:ident, $plain:ty $(, $override:item)*) => {
        impl $crate::packed::Fields for $name {}
        impl $crate::Packed for $name {
            type Scalar = f32;
            type Single = Self;

            #[inline(always)]
            fn splat(single: Self) -> Self {
                single
            }
            #[inline(always)]
            fn lane(&self, _: usize) -> Self {
                *self
            }
            #[inline(always)]
            fn set_lane(&mut self, _: usize, single: Self) {
                *self = single;
            }
            #[inline(always)]
            fn build(first: usize, field: &mut impl FnMut(usize) -> f32) -> Self {
                <$plain>::build(first, field).into()
            }
            $(#[inline(always)] $override)*
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                <$plain>::from(*self) == <$plain>::from(*other)
            }
        }
        impl core::fmt::Debug for $name {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                <$plain>::from(*self).fmt(out)
            }
        }
    };
}
use twin;

/// Gives a register the fields of its plain twin, and conversions to and from it and `$other`.
macro_rules! fields {
    ($name:ident, $plain:ident, $($other:ty),*) => {
        impl core::ops::Deref for $name {
            type Target = $plain<f32>;
            #[inline(always)]
            fn deref(&self) -> &$plain<f32> {
                bytemuck::from_bytes(&bytemuck::bytes_of(self)[..size_of::<$plain<f32>>()])
            }
        }
        impl core::ops::DerefMut for $name {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $plain<f32> {
                bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[..size_of::<$plain<f32>>()])
            }
        }
        impl From<$plain<f32>> for $name {
            #[inline(always)]
            fn from(plain: $plain<f32>) -> Self {
                // A vector of three repeats z, so that its fourth lane is never slower to compute with than the others.
                let fields = plain.to_array();
                Self(f32x4::from_array([fields[0], fields[1], fields[2], fields[fields.len() - 1]]))
            }
        }
        // Only `f32` fits. Were that spelled out, the compiler would answer every wrong argument for a `Vec3` with
        // "expected `Vec3A`", and not list the arrays.
        impl<T: crate::Scalar> From<$name> for $plain<T>
        where
            $name: core::ops::Deref<Target = $plain<T>>,
        {
            #[inline(always)]
            fn from(aligned: $name) -> Self {
                *aligned
            }
        }
        $(
            impl From<$other> for $name {
                #[inline(always)]
                fn from(fields: $other) -> Self {
                    <$plain<f32>>::from(fields).into()
                }
            }
            impl From<$name> for $other {
                #[inline(always)]
                fn from(aligned: $name) -> Self {
                    (*aligned).into()
                }
            }
        )*
    };
}
use fields;
