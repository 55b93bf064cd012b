//! The processor's estimates, whose bits differ between machines. Only functions with `fast` in their name use them.

#![expect(clippy::disallowed_methods, reason = "no estimate ever reaches a world")]

use crate::{F32x4, F32x8, F32x16, F64x4, F64x8, Scalar};
use bytemuck::must_cast as cast;
use wide::{f32x4, f32x8};

pub trait Estimate {
    /// `1 / sqrt(self)`, with a relative error of at most 1.5 × 2⁻¹².
    fn inverse_sqrt_fast(self) -> Self;
}

macro_rules! estimates {
    ($($($name:ty),* => |$x:ident| $estimate:expr;)*) => {$($(
        impl Estimate for $name {
            #[inline(always)]
            fn inverse_sqrt_fast(self) -> Self {
                let $x = self;
                $estimate
            }
        }
    )*)*};
}

estimates! {
    f32 => |x| f32x4::splat(x).recip_sqrt().to_array()[0];
    F32x4 => |x| cast(cast::<_, f32x4>(x).recip_sqrt());
    F32x8 => |x| cast(cast::<_, f32x8>(x).recip_sqrt());
    // `wide` has no estimate for sixteen lanes.
    F32x16 => |x| cast(cast::<_, [F32x8; 2]>(x).map(F32x8::inverse_sqrt_fast));
    f64, F64x4, F64x8 => |x| Self::ONE / Scalar::sqrt(x);
}
