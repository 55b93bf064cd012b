//! How results reach the user: through a visitor, or ranked in a buffer.

use crate::{IndexError, IndexKey};
use alloc::vec::Vec;
use carom_math::Real;
use core::cmp::Ordering;
use core::ops::ControlFlow;

/// What a visitor returns: `()` to see every result, or a [`ControlFlow`] to be able to stop.
///
/// The query returns the visitor's `Break`, or `Continue` if there was none.
#[expect(private_bounds, reason = "the trait is sealed")]
#[diagnostic::on_unimplemented(
    message = "a visitor cannot return `{Self}`",
    note = "return `()` to see every result, or a `ControlFlow` to be able to stop"
)]
pub trait Flow: Verdict {}

pub(crate) trait Verdict {
    const GO_ON: Self;
    fn stops(&self) -> bool;
}

impl Flow for () {}
impl Verdict for () {
    const GO_ON: Self = ();
    #[inline(always)]
    fn stops(&self) -> bool {
        false
    }
}

impl<B> Flow for ControlFlow<B> {}
impl<B> Verdict for ControlFlow<B> {
    const GO_ON: Self = Self::Continue(());
    #[inline(always)]
    fn stops(&self) -> bool {
        self.is_break()
    }
}

/// Replaces what `buffer` holds by what `append` adds, unless that gives an error before it adds anything.
#[inline(always)]
pub(crate) fn refill<I>(
    buffer: &mut Vec<I>,
    append: impl FnOnce(&mut Vec<I>) -> Result<(), IndexError>,
) -> Result<(), IndexError> {
    let stale = buffer.len();
    append(buffer)?;
    buffer.drain(..stale);
    Ok(())
}

/// An item that a ray or a search for neighbors has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<T, K> {
    /// The item's key.
    pub key: K,
    /// How far it is from the point, or along the ray. It is 0 from inside a box.
    pub distance: T,
}

impl<T: Real, K: IndexKey> Found<T, K> {
    /// The nearer one first, and of two that are equally near, the one with the lesser key.
    #[inline(always)]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        self.distance.partial_cmp(&other.distance).unwrap_or(Ordering::Equal).then_with(|| self.key.cmp(&other.key))
    }
}

/// Keeps the `k` nearest of what it is offered, in the user's buffer.
pub(crate) struct Ranking<'a, T, K> {
    best: &'a mut Vec<Found<T, K>>,
    k: usize,
    limit: T,
}

impl<'a, T: Real, K: IndexKey> Ranking<'a, T, K> {
    /// Up to this many are kept in order as they come. More are sorted in batches.
    const FEW: usize = 64;

    #[inline(always)]
    pub fn new(best: &'a mut Vec<Found<T, K>>, k: usize) -> Self {
        best.clear();
        Self { best, k, limit: if k == 0 { -T::INFINITY } else { T::INFINITY } }
    }

    /// Nothing further than this can still be among the nearest.
    #[inline(always)]
    pub fn limit(&self) -> T {
        self.limit
    }

    /// Returns the new limit.
    #[inline(always)]
    pub fn offer(&mut self, found: Found<T, K>) -> T {
        self.best.push(found);
        if self.k <= Self::FEW {
            let best = self.best.as_mut_slice();
            let mut place = best.len() - 1;
            while let Some(&before) = best.get(place.wrapping_sub(1))
                && (found.distance < before.distance || found.distance == before.distance && found.key < before.key)
            {
                best[place] = before;
                place -= 1;
            }
            best[place] = found;
            self.cut();
        } else if self.best.len() / 2 >= self.k {
            self.best.sort_unstable_by(Found::order);
            self.cut();
        }
        self.limit
    }

    /// Leaves the nearest in the buffer, in order, with each distance passed through `convert`.
    #[inline(always)]
    pub fn finish(mut self, convert: impl Fn(T) -> T) {
        if self.k > Self::FEW {
            self.best.sort_unstable_by(Found::order);
            self.cut();
        }
        self.best.iter_mut().for_each(|found| found.distance = convert(found.distance));
    }

    #[inline(always)]
    fn cut(&mut self) {
        self.best.truncate(self.k);
        if let Some(last) = self.best.get(self.k.wrapping_sub(1)) {
            self.limit = last.distance;
        }
    }
}
