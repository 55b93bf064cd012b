//! Answers that may be missing: an `Option` for one value, and a mask for lanes.

use crate::{Mask, Packed, Scalar};
use core::fmt::Debug;

type MaskOf<P> = <<P as Packed>::Scalar as Scalar>::Mask;

/// An answer that may be missing: `Option<P>` for a single value, and [`Masked<P>`] for lanes.
///
/// ```
/// use carom_math::d2::*;
///
/// assert_eq!(Vec2::ZERO.try_normalize(), None);
///
/// let lanes = Vec2Lanes::from_lanes(|lane| Vec2::new(lane as f32, 0.0)).try_normalize();
/// assert_eq!([lanes.get(0), lanes.get(2)], [None, Some(Vec2::X)]);
/// ```
pub type Maybe<P> = <MaskOf<P> as Mask>::Maybe<P>;

/// Lanes of which only some hold an answer. [`Optional`] reads them.
#[derive(Clone, Copy, Debug)]
pub struct Masked<P: Packed> {
    pub(super) value: P,
    pub(super) mask: MaskOf<P>,
}

/// What code that serves both single values and lanes can do with a [`Maybe`].
pub trait Optional<P: Packed>: Sealed + Copy + Debug {
    /// Which lanes hold an answer.
    fn is_some(&self) -> MaskOf<P>;
    /// The answer where there is one, and `fallback` elsewhere.
    fn unwrap_or(self, fallback: P) -> P;

    /// The answer in one lane, if there is such a lane and it holds one.
    #[inline(always)]
    fn get(&self, lane: usize) -> Option<P::Single> {
        let is_some = lane < P::Scalar::WIDTH && self.is_some().bits() >> lane & 1 == 1;
        is_some.then(|| self.unwrap_or(P::zeroed()).lane(lane))
    }
}

pub trait Sealed {}

impl<P> Sealed for Option<P> {}
impl<P: Packed<Scalar: Scalar<Mask = bool>>> Optional<P> for Option<P> {
    #[inline(always)]
    fn is_some(&self) -> bool {
        Option::is_some(self)
    }
    #[inline(always)]
    fn unwrap_or(self, fallback: P) -> P {
        Option::unwrap_or(self, fallback)
    }
}

impl<P: Packed> Sealed for Masked<P> {}
impl<P: Packed> Optional<P> for Masked<P> {
    #[inline(always)]
    fn is_some(&self) -> MaskOf<P> {
        self.mask
    }
    #[inline(always)]
    fn unwrap_or(self, fallback: P) -> P {
        self.mask.select(self.value, fallback)
    }
}
