//! Registers of numbers. They wrap `wide`'s, and leave out whatever differs between targets.

use super::{Mask, Register, Scalar, sealed::Sealed};
use crate::packed::{Packed, packed_scalar};
use bytemuck::{Pod, Zeroable, must_cast as cast};
use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, MulAssign, Neg, Not, Sub, SubAssign};

macro_rules! operators {
    ($name:ident: $($trait:ident $method:ident $($assign_trait:ident $assign:ident)?),*) => {$(
        impl $trait for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        $(impl $assign_trait for $name {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}
pub(crate) use operators;

/// `$blocks` numbers the register's blocks of four lanes, so that shuffles are spelled out and need no unrolling.
macro_rules! lanes {
    ($name:ident, $mask:ident, $wide:ident, $t:ident, $bits:ident, $width:literal, blocks: $($block:literal)*) => {
        #[doc = concat!($width, " lanes of `", stringify!($t), "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(wide::$wide);

        #[derive(Clone, Copy, Debug)]
        pub struct $mask(wide::$wide);

        operators!($name: Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);
        operators!($name: Div div);
        operators!($mask: BitAnd bitand, BitOr bitor);

        impl Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Not for $mask {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl Sealed for $mask {}
        impl Mask for $mask {
            type Maybe<P: Packed<Scalar: Scalar<Mask = Self>>> = super::Masked<P>;

            #[inline(always)]
            fn then_some<P: Packed<Scalar: Scalar<Mask = Self>>>(self, value: P) -> super::Masked<P> {
                super::Masked { value, mask: self }
            }
            #[inline(always)]
            fn bits(self) -> u32 {
                self.0.to_bitmask()
            }
        }

        packed_scalar!($name, $t, |single| Self(wide::$wide::splat(single)));

        impl $name {
            /// Interleaves half of each block of `self` with the same half of `other`'s.
            #[inline(always)]
            fn unpack<const AT: usize>(self, other: Self) -> Self {
                if $width == 4 {
                    return Self(if AT == 0 { self.0.interleave_low(other.0) } else { self.0.interleave_high(other.0) });
                }
                // These three fold into one instruction. Picking values out one by one would not.
                let at = AT as $bits;
                let doubled = cast([$([4 * $block + at, 4 * $block + at, 4 * $block + at + 1, 4 * $block + at + 1]),*]);
                let odd: wide::$wide = cast([[0, $bits::MAX]; $width / 2]);
                Self(odd.select(other.0.shuffle(doubled), self.0.shuffle(doubled)))
            }

            /// Transposes each 4×4 block. No value crosses a block, which is what x86 shuffles do fastest.
            #[inline(always)]
            fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
                let (e, f, g, h) = (a.unpack::<0>(c), a.unpack::<2>(c), b.unpack::<0>(d), b.unpack::<2>(d));
                [e.unpack::<0>(g), e.unpack::<2>(g), f.unpack::<0>(h), f.unpack::<2>(h)]
            }
        }

        impl Register for $name {
            type Ids = [u32; $width];

            #[inline(always)]
            fn from_rows(row: impl Fn(usize) -> [$t; 4]) -> [Self; 4] {
                Self::transpose([
                    cast([$(row(4 * $block)),*]),
                    cast([$(row(4 * $block + 1)),*]),
                    cast([$(row(4 * $block + 2)),*]),
                    cast([$(row(4 * $block + 3)),*]),
                ])
            }

            #[inline(always)]
            fn to_rows(columns: [Self; 4], mut write: impl FnMut(usize, [$t; 4])) {
                let [a, b, c, d]: [[[$t; 4]; $width / 4]; 4] = cast(Self::transpose(columns));
                $(
                    write(4 * $block, a[$block]);
                    write(4 * $block + 1, b[$block]);
                    write(4 * $block + 2, c[$block]);
                    write(4 * $block + 3, d[$block]);
                )*
            }
        }

        impl Scalar for $name {
            type Real = $t;
            type Mask = $mask;
            const WIDTH: usize = $width;
            const ZERO: Self = Self(wide::$wide::ZERO);
            const ONE: Self = Self(wide::$wide::ONE);
            const INFINITY: Self = Self(wide::$wide::INFINITY);

            #[inline(always)]
            fn of(literal: f64) -> Self {
                Self::splat($t::of(literal))
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }
            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }
            #[inline(always)]
            fn less(self, other: Self) -> $mask {
                $mask(self.0.simd_lt(other.0))
            }
            #[inline(always)]
            fn less_or_equal(self, other: Self) -> $mask {
                $mask(self.0.simd_le(other.0))
            }
            #[inline(always)]
            fn equal(self, other: Self) -> $mask {
                $mask(self.0.simd_eq(other.0))
            }
            #[inline(always)]
            fn blend(mask: $mask, yes: Self, no: Self) -> Self {
                Self(mask.0.select(yes.0, no.0))
            }
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            #[expect(clippy::disallowed_methods, reason = "on x86 it gives its second operand on a tie or a NaN")]
            fn at_least(self, floor: Self) -> Self {
                Self(self.0.fast_max(floor.0))
            }
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            #[expect(clippy::disallowed_methods, reason = "on x86 it gives its second operand on a tie or a NaN")]
            fn at_most(self, ceiling: Self) -> Self {
                Self(self.0.fast_min(ceiling.0))
            }
            #[inline(always)]
            fn largest_lane(self) -> (usize, $t) {
                type Quad = <$t as super::Real>::Quad;
                let blocks: [Quad; $width / 4] = cast(self);
                let top = -Quad::INFINITY;
                $(let top = blocks[$block].at_least(top);)*
                let [a, b, c, d]: [$t; 4] = cast(top);
                let top = top.at_least(cast([c, d, a, b]));
                let [a, b, ..]: [$t; 4] = cast(top);
                let lane = self.equal(Self::splat(a.at_least(b))).bits().trailing_zeros() as usize % $width;
                (lane, self.lane(lane))
            }
        }
    };
}

lanes!(F32x4, Mask32x4, f32x4, f32, u32, 4, blocks: 0);
lanes!(F32x8, Mask32x8, f32x8, f32, u32, 8, blocks: 0 1);
lanes!(F32x16, Mask32x16, f32x16, f32, u32, 16, blocks: 0 1 2 3);
lanes!(F64x4, Mask64x4, f64x4, f64, u64, 4, blocks: 0);
lanes!(F64x8, Mask64x8, f64x8, f64, u64, 8, blocks: 0 1);
