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

    /// The same value in every lane.
    fn splat(single: Self::Single) -> Self;

    /// The value in one lane. Like a slice's index, `lane` must be below [`Scalar::WIDTH`].
    fn lane(&self, lane: usize) -> Self::Single;

    /// Replaces the value in one lane. Like a slice's index, `lane` must be below [`Scalar::WIDTH`].
    fn set_lane(&mut self, lane: usize, single: Self::Single);

    /// The value whose field `i` is `field(first + i)`. It is spelled out for each type, since a loop over the fields
    /// that the compiler does not unroll sends them all through memory.
    #[doc(hidden)]
    fn build(first: usize, field: &mut impl FnMut(usize) -> Self::Scalar) -> Self;

    /// The value whose field `i` is `field(i)`.
    #[inline(always)]
    fn from_fields(mut field: impl FnMut(usize) -> Self::Scalar) -> Self {
        Self::build(0, &mut field)
    }

    /// Combines two values field by field.
    #[inline(always)]
    fn zip_fields(self, other: Self, combine: impl Fn(Self::Scalar, Self::Scalar) -> Self::Scalar) -> Self {
        Self::from_fields(
            #[inline(always)]
            |index| combine(self.fields()[index], other.fields()[index]),
        )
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

    #[inline(always)]
    fn splat(single: Self::Single) -> Self {
        unrolled(
            #[inline(always)]
            |index| P::splat(single[index]),
        )
    }
    #[inline(always)]
    fn lane(&self, lane: usize) -> Self::Single {
        unrolled(
            #[inline(always)]
            |index| self[index].lane(lane),
        )
    }
    #[inline(always)]
    fn set_lane(&mut self, lane: usize, single: Self::Single) {
        repeat(
            N,
            #[inline(always)]
            |index| self[index].set_lane(lane, single[index]),
        );
    }
    #[inline(always)]
    fn build(first: usize, field: &mut impl FnMut(usize) -> P::Scalar) -> Self {
        unrolled(
            #[inline(always)]
            |index| P::build(first + index * (size_of::<P>() / size_of::<P::Scalar>()), field),
        )
    }
}

#[inline(always)]
fn unrolled<P: Pod, const N: usize>(mut item: impl FnMut(usize) -> P) -> [P; N] {
    let mut items = [P::zeroed(); N];
    repeat(
        N,
        #[inline(always)]
        |index| items[index] = item(index),
    );
    items
}

/// `for index in 0..count`, with the first four rounds written out. The compiler leaves a loop rolled if its body is
/// many lane operations, and then what the index picks has to live in memory.
#[inline(always)]
pub fn repeat(count: usize, mut body: impl FnMut(usize)) {
    if count > 0 {
        body(0);
    }
    if count > 1 {
        body(1);
    }
    if count > 2 {
        body(2);
    }
    if count > 3 {
        body(3);
    }
    for index in 4..count {
        body(index);
    }
}

/// Makes a scalar [`Packed`], as a struct whose one field is itself.
macro_rules! packed_scalar {
    ($name:ty, $single:ty, $splat:expr) => {
        impl $crate::packed::Fields for $name {}
        impl $crate::Packed for $name {
            type Scalar = Self;
            type Single = $single;

            #[inline(always)]
            fn splat(single: $single) -> Self {
                $splat(single)
            }
            #[inline(always)]
            fn lane(&self, lane: usize) -> $single {
                bytemuck::must_cast_ref::<Self, [$single; Self::WIDTH]>(self)[lane]
            }
            #[inline(always)]
            fn set_lane(&mut self, lane: usize, single: $single) {
                bytemuck::must_cast_mut::<Self, [$single; Self::WIDTH]>(self)[lane] = single;
            }
            #[inline(always)]
            fn build(first: usize, field: &mut impl FnMut(usize) -> Self) -> Self {
                field(first)
            }
        }
    };
}
pub(crate) use packed_scalar;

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

        // SAFETY: the struct is `repr(C)`, and `build` below compiles only if every field is `Packed` over the
        // same scalar. So each field is `Pod`, has that scalar's alignment and a multiple of its size, and there is
        // no padding.
        #[allow(unsafe_code)]
        const _: () = {
            unsafe impl<$p: $bound> $crate::internal::Zeroable for $name<$p> {}
            unsafe impl<$p: $bound> $crate::internal::Pod for $name<$p> {}
        };

        impl<$p: $bound> $crate::internal::Fields for $name<$p> {}
        impl<$p: $bound> $crate::Packed for $name<$p> {
            type Scalar = $p::Scalar;
            type Single = $name<$p::Single>;

            #[inline(always)]
            fn splat(single: Self::Single) -> Self {
                Self { $($field: $crate::Packed::splat(single.$field)),* }
            }
            #[inline(always)]
            fn lane(&self, lane: usize) -> Self::Single {
                $name { $($field: $crate::Packed::lane(&self.$field, lane)),* }
            }
            #[inline(always)]
            fn set_lane(&mut self, lane: usize, single: Self::Single) {
                $($crate::Packed::set_lane(&mut self.$field, lane, single.$field);)*
            }
            #[inline(always)]
            fn build(first: usize, field: &mut impl FnMut(usize) -> Self::Scalar) -> Self {
                let at = |offset: usize| first + offset / size_of::<Self::Scalar>();
                Self { $($field: <$type as $crate::Packed>::build(at(core::mem::offset_of!(Self, $field)), field)),* }
            }
        }
    )*};
}
