//! Which world or scene an id is from.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

/// Clones share theirs. It only decides whether an id is refused, so that no result depends on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin(u32);

impl Origin {
    /// Of what has been through bytes or bits, which are the same in every run.
    pub const UNKNOWN: Self = Self(0);

    /// One that differs from the four billion before it.
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Relaxed))
    }

    #[inline]
    pub fn may_be(self, other: Self) -> bool {
        self.0 == other.0 || self.0 == Self::UNKNOWN.0 || other.0 == Self::UNKNOWN.0
    }
}
