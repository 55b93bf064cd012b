//! Types that are nothing but scalars, and so can move into and out of lanes.

use crate::{Mask, Scalar};
use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};
use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::slice;

/// Seals [`Packed`].
pub trait Fields {}

/// A type made of one kind of [`Scalar`] alone: a number, a vector, a rotation, a pose.
///
/// Over lanes it holds several values side by side, each of which is a [`Self::Single`].
pub trait Packed: Fields + Pod + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
    /// What every field is.
    type Scalar: Scalar;
    /// The same type with one value in place of lanes.
    type Single: Packed<Scalar = <Self::Scalar as Packed>::Single>;

    /// The scalars, in the order of the fields.
    #[inline(always)]
    fn fields(&self) -> &[Self::Scalar] {
        must_cast_slice(slice::from_ref(self))
    }

    /// The scalars, in the order of the fields.
    #[inline(always)]
    fn fields_mut(&mut self) -> &mut [Self::Scalar] {
        must_cast_slice_mut(slice::from_mut(self))
    }

    /// The value whose field `i` is `field(i)`.
    #[inline(always)]
    fn from_fields(mut field: impl FnMut(usize) -> Self::Scalar) -> Self {
        let mut value = Self::zeroed();
        for (index, slot) in value.fields_mut().iter_mut().enumerate() {
            *slot = field(index);
        }
        value
    }

    /// Combines two values field by field.
    #[inline(always)]
    fn zip_fields(self, other: Self, combine: impl Fn(Self::Scalar, Self::Scalar) -> Self::Scalar) -> Self {
        Self::from_fields(|index| combine(self.fields()[index], other.fields()[index]))
    }

    /// The same value in every lane.
    #[inline(always)]
    fn splat(single: Self::Single) -> Self {
        Self::from_fields(|index| Self::Scalar::splat(single.fields()[index]))
    }

    /// The value whose lane `i` is `value(i)`.
    #[inline(always)]
    fn from_lanes(mut value: impl FnMut(usize) -> Self::Single) -> Self {
        let mut lanes = Self::zeroed();
        for lane in 0..Self::Scalar::WIDTH {
            lanes.set_lane(lane, value(lane));
        }
        lanes
    }

    /// The value in one lane. Like a slice's index, `lane` must be below [`Scalar::WIDTH`].
    #[inline(always)]
    fn lane(&self, lane: usize) -> Self::Single {
        assert!(lane < Self::Scalar::WIDTH, "no such lane");
        let numbers: &[<Self::Scalar as Packed>::Single] = must_cast_slice(slice::from_ref(self));
        Self::Single::from_fields(|index| numbers[index * Self::Scalar::WIDTH + lane])
    }

    /// Replaces the value in one lane. Like a slice's index, `lane` must be below [`Scalar::WIDTH`].
    #[inline(always)]
    fn set_lane(&mut self, lane: usize, single: Self::Single) {
        assert!(lane < Self::Scalar::WIDTH, "no such lane");
        let numbers: &mut [<Self::Scalar as Packed>::Single] = must_cast_slice_mut(slice::from_mut(self));
        for (index, &number) in single.fields().iter().enumerate() {
            numbers[index * Self::Scalar::WIDTH + lane] = number;
        }
    }

    /// Whether no field is infinite or NaN.
    #[inline(always)]
    fn all_finite(&self) -> <Self::Scalar as Scalar>::Mask {
        let zero = Self::Scalar::ZERO;
        self.fields().iter().fold(zero, |sum, &field| sum + field * zero).equal(zero)
    }
}

impl<P: Packed, const N: usize> Fields for [P; N] {}
impl<P: Packed, const N: usize> Packed for [P; N] {
    type Scalar = P::Scalar;
    type Single = [P::Single; N];
}

/// The lanes of `mask` that are true, in rising order.
#[inline(always)]
pub fn set_bits(mask: impl Mask) -> impl Iterator<Item = usize> {
    let mut bits = mask.bits();
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Declares a struct that is generic over a scalar or a space, and makes it [`Packed`].
#[doc(hidden)]
#[macro_export]
macro_rules! __packed {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident<$p:ident: $bound:ident> {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C)]
        $vis struct $name<$p: $bound> {
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        // SAFETY: the struct is `repr(C)`, and the function below compiles only if every field is `Packed` over the
        // same scalar. So each field is `Pod`, has that scalar's alignment and a multiple of its size, and there is
        // no padding.
        #[allow(unsafe_code)]
        const _: () = {
            fn _all_one_scalar<$p: $bound>(value: $name<$p>) {
                fn check<T, P: $crate::Packed<Scalar = T>>(_: P) {}
                $(check::<$p::Scalar, _>(value.$field);)*
            }
            unsafe impl<$p: $bound> $crate::internal::Zeroable for $name<$p> {}
            unsafe impl<$p: $bound> $crate::internal::Pod for $name<$p> {}
        };

        impl<$p: $bound> $crate::internal::Fields for $name<$p> {}
        impl<$p: $bound> $crate::Packed for $name<$p> {
            type Scalar = $p::Scalar;
            type Single = $name<$p::Single>;
        }
    )*};
}
