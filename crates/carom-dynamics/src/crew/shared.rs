//! Rows that several threads write at once. All unsafe code of the engine is here.
//!
//! # Why it is sound
//!
//! Each type here is made from a `&mut` that it keeps borrowed, so nothing else reaches the rows while it lives, and
//! every index is checked against their number. What is left is this rule, which every caller must keep:
//!
//! **Within one call on the [`Crew`], no share touches a row that another share writes.**
//!
//! | Rows | Why only one share has each |
//! |---|---|
//! | The items and outputs of `Crew` | Their ranges do not overlap |
//! | Velocities, in a pass over constraints | A pass takes one color. A body that can be pushed is in it once, which `Graph` ensures for a loaded world too, and no other body is written |
//! | All of a body and its colliders, in a pass over the awake | A body is among them once, and a collider has one body |
//! | A pair, and the records, lanes and surfaces of its contacts | A pair is due once: by its watch or by its first contact, and it never has both |
//!
//! A call on the crew returns only after all its shares have, and orders their writes before all that follows. No
//! reference to a row outlives the closure that it is given to, and no such closure asks for its row again. Debug builds
//! check the rule on every access (`claims`).

#![allow(unsafe_code)]

use super::Crew;
use super::claims::Claims;
use crate::graph::{Bundle, Kind};
use carom_math::internal::{Ids, Table, fetch_item};
use carom_math::{Packed, Real, Scalar, Space};
use core::marker::PhantomData;
use core::mem::offset_of;
use core::ops::Range;
use core::slice;

/// A slice whose items are the rows.
pub(crate) struct Shared<'a, T> {
    first: *mut T,
    len: usize,
    claims: Claims,
    items: PhantomData<&'a mut [T]>,
}

// SAFETY: by the rule above, a thread has an item to itself or only copies it.
unsafe impl<T: Send> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a mut [T], crew: &Crew) -> Self {
        let claims = Claims::new(items.len(), crew);
        Self { first: items.as_mut_ptr(), len: items.len(), claims, items: PhantomData }
    }

    #[inline(always)]
    fn at(&self, index: usize) -> *mut T {
        assert!(index < self.len, "no such row");
        // SAFETY: that is within the slice.
        unsafe { self.first.add(index) }
    }

    /// Asks for an item ahead of its use. That touches nothing, and there need be none at `index`.
    #[inline(always)]
    pub fn fetch(&self, index: u32) {
        fetch_item(self.first, index);
    }

    #[inline(always)]
    pub fn with<R>(&self, index: u32, change: impl FnOnce(&mut T) -> R) -> R {
        let item = self.at(index as usize);
        self.claims.write(index as usize);
        // SAFETY: the rule.
        change(unsafe { &mut *item })
    }

    #[inline(always)]
    pub(super) fn with_range(&self, range: Range<usize>, change: impl FnOnce(&mut [T])) {
        assert!(range.end <= self.len, "no such row");
        range.clone().for_each(|index| self.claims.write(index));
        // SAFETY: the range is within the slice, and the rule.
        change(unsafe { slice::from_raw_parts_mut(self.at(range.start), range.len()) });
    }
}

impl<T> Shared<'_, Option<T>> {
    /// For a slot that is in use.
    #[inline(always)]
    pub fn with_slot<R>(&self, index: u32, change: impl FnOnce(&mut T) -> R) -> R {
        self.with(index, |slot| change(slot.as_mut().expect("the slot is in use")))
    }
}

/// For bundles whose rows are their lanes. No reference to a bundle is made, since other threads write other lanes.
impl<'a, W: Space, K: Kind> Shared<'a, Bundle<W, K>> {
    const WIDTH: usize = W::Scalar::WIDTH;

    pub fn lanes(bundles: &'a mut [Bundle<W, K>], crew: &Crew) -> Self {
        Self { claims: Claims::new(bundles.len() * Self::WIDTH, crew), ..Self::new(bundles, crew) }
    }

    #[inline(always)]
    pub fn fetch_kept(&self, number: u32) {
        let kept = self.first.wrapping_add(number as usize).wrapping_byte_add(offset_of!(Bundle<W, K>, kept));
        fetch_item(kept.cast::<K::Kept<W>>(), 0);
    }

    /// The first field of a lane. A `Packed` is nothing but registers, so the others follow at every `WIDTH`.
    #[inline(always)]
    fn start_of(&self, slot: u32) -> *mut <W::Scalar as Packed>::Single {
        let bundle = self.at(slot as usize / Self::WIDTH);
        self.claims.write(slot as usize);
        // SAFETY: that is within the first register of the bundle's `kept`.
        unsafe { (&raw mut (*bundle).kept).cast::<<W::Scalar as Packed>::Single>().add(slot as usize % Self::WIDTH) }
    }

    #[inline(always)]
    pub fn lane(&self, slot: u32) -> <K::Kept<W> as Packed>::Single {
        let start = self.start_of(slot);
        // SAFETY: a lane has as many fields as `kept` has registers, and the rule.
        Packed::from_fields(|field| unsafe { start.add(field * Self::WIDTH).read() })
    }

    #[inline(always)]
    pub fn set_lane(&self, slot: u32, kept: <K::Kept<W> as Packed>::Single) {
        let start = self.start_of(slot);
        for (field, &value) in kept.fields().iter().enumerate() {
            // SAFETY: the same.
            unsafe { start.add(field * Self::WIDTH).write(value) };
        }
    }
}

type Quad<P> = <<P as Packed>::Scalar as Real>::Quad;

/// The rows of a [`Table`].
pub(crate) struct SharedTable<'a, P: Packed<Scalar: Real>> {
    /// Its length counts rows, and not quads.
    quads: Shared<'a, Quad<P>>,
}

impl<'a, P: Packed<Scalar: Real>> SharedTable<'a, P> {
    const QUADS: usize = Table::<P>::QUADS;

    pub fn new(table: &'a mut Table<P>, crew: &Crew) -> Self {
        let quads = Shared::new(table.quads_mut(), crew);
        Self { quads: Shared { len: quads.len / Self::QUADS, ..quads } }
    }

    #[inline(always)]
    fn row(&self, row: u32) -> *mut Quad<P> {
        assert!((row as usize) < self.quads.len, "no such row");
        // SAFETY: that is within the table.
        unsafe { self.quads.first.add(row as usize * Self::QUADS) }
    }

    /// One row for each lane.
    #[inline(always)]
    pub fn gather<W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>>(&self, rows: &Ids<W::Scalar>) -> W {
        rows.as_ref().iter().for_each(|&row| self.quads.claims.read(row as usize));
        Table::gather_with(
            #[inline(always)]
            // SAFETY: `quad` is below `QUADS`, and the rule.
            |lane, quad| unsafe { self.row(rows.as_ref()[lane]).add(quad).read() },
        )
    }

    /// Writes each lane to its row. One whose row is past the last is written nowhere.
    #[inline(always)]
    pub fn scatter<W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>>(&self, rows: &Ids<W::Scalar>, lanes: W) {
        rows.as_ref().iter().for_each(|&row| self.quads.claims.write(row as usize));
        // For all the compiler knows, a write might change `self`.
        let (first, len) = (self.quads.first, self.quads.len);
        Table::scatter_with(
            lanes,
            #[inline(always)]
            |lane, quads| {
                let row = rows.as_ref()[lane] as usize;
                if row < len {
                    // SAFETY: there are `QUADS` of them, and the rule.
                    (0..Self::QUADS).for_each(|quad| unsafe { first.add(row * Self::QUADS + quad).write(quads[quad]) });
                }
            },
        );
    }

    #[inline(always)]
    pub fn has(&self, row: u32) -> bool {
        (row as usize) < self.quads.len
    }

    #[inline(always)]
    pub fn with<R>(&self, row: u32, change: impl FnOnce(&mut P) -> R) -> R {
        let start = self.row(row);
        self.quads.claims.write(row as usize);
        // SAFETY: a row starts with a `P`, which is `Pod` and no more aligned than a quad; and the rule.
        change(unsafe { &mut *start.cast::<P>() })
    }
}

#[cfg(feature = "parallel")]
pub(super) use job::Posted;

#[cfg(feature = "parallel")]
mod job {
    use core::sync::atomic::AtomicPtr;
    use core::sync::atomic::Ordering::Relaxed;

    /// A closure on one thread's stack, for others to call.
    ///
    /// `board` calls it only while it holds a share, and the thread that posted it waits until every share is handed
    /// back, also when one panics. Taking a share orders the posting before the call.
    #[derive(Default)]
    pub struct Posted(AtomicPtr<()>);

    impl Posted {
        pub fn post(&self, job: &&(dyn Fn(usize) + Sync)) {
            self.0.store(core::ptr::from_ref(job).cast_mut().cast(), Relaxed);
        }

        pub fn call(&self, share: usize) {
            // SAFETY: see above.
            unsafe { (*self.0.load(Relaxed).cast::<&(dyn Fn(usize) + Sync)>())(share) }
        }
    }
}
