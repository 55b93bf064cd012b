//! `f32` and `f64` as scalars of one lane.

use super::{Mask, Real, Register, Scalar, sealed::Sealed};
use crate::packed::packed_scalar;

impl Sealed for bool {}
impl Mask for bool {
    type Maybe<P: crate::Packed<Scalar: Scalar<Mask = Self>>> = Option<P>;

    #[inline(always)]
    fn then_some<P: crate::Packed<Scalar: Scalar<Mask = Self>>>(self, value: P) -> Option<P> {
        bool::then_some(self, value)
    }
    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self)
    }
}

macro_rules! single {
    ($t:ident, $lanes:ty, $quad:ty) => {
        packed_scalar!($t, $t, core::convert::identity);

        impl Register for $t {
            type Ids = [u32; 1];

            #[inline(always)]
            fn from_rows(row: impl Fn(usize) -> [Self; 4]) -> [Self; 4] {
                row(0)
            }
            #[inline(always)]
            fn to_rows(columns: [Self; 4], mut write: impl FnMut(usize, [Self; 4])) {
                write(0, columns);
            }
        }

        impl Scalar for $t {
            type Real = Self;
            type Mask = bool;
            const WIDTH: usize = 1;
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const INFINITY: Self = $t::INFINITY;

            #[inline(always)]
            fn of(literal: f64) -> Self {
                literal as Self
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                #[cfg(feature = "std")]
                return $t::sqrt(self);
                #[cfg(not(feature = "std"))]
                return libm::Libm::<Self>::sqrt(self);
            }
            #[inline(always)]
            fn abs(self) -> Self {
                $t::abs(self)
            }
            #[inline(always)]
            fn less(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn less_or_equal(self, other: Self) -> bool {
                self <= other
            }
            #[inline(always)]
            fn equal(self, other: Self) -> bool {
                self == other
            }
            #[inline(always)]
            fn blend(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
            #[inline(always)]
            fn largest_lane(self) -> (usize, Self) {
                (0, self)
            }
        }

        impl Real for $t {
            type Lanes = $lanes;
            type Quad = $quad;
            const EPSILON: Self = $t::EPSILON;

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }
            #[inline]
            fn sine_cosine(self) -> (Self, Self) {
                libm::Libm::<Self>::sincos(self)
            }
            #[inline]
            fn angle_of(x: Self, y: Self) -> Self {
                libm::Libm::<Self>::atan2(y, x)
            }
        }
    };
}

single!(f32, widest::F32, super::F32x4);
single!(f64, widest::F64, super::F64x4);

#[cfg(target_feature = "avx512dq")]
mod widest {
    pub use crate::{F32x16 as F32, F64x8 as F64};
}
#[cfg(all(target_feature = "avx2", not(target_feature = "avx512dq")))]
mod widest {
    pub use crate::{F32x8 as F32, F64x4 as F64};
}
#[cfg(not(target_feature = "avx2"))]
mod widest {
    pub use crate::{F32x4 as F32, F64x4 as F64};
}
