//! Asks for memory before it is needed. No result depends on that.
//!
//! A step waits for memory more than it computes. A kernel over a large item has too many instructions for the processor
//! to see the next item's loads coming, so it asks for them itself, a few at a time between its own work. Asking for all
//! at once gains nothing: only a dozen lines can be under way.

const LINE: usize = 64;

/// Any address will do: nothing is read from it.
#[inline(always)]
fn fetch_line(address: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code)]
    // SAFETY: the instruction needs only SSE, and never faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    _ = address;
}

/// Asks for the item at `index` of the array that starts at `first`. There need be none.
#[inline(always)]
pub fn fetch_item<T>(first: *const T, index: u32) {
    let start = first.wrapping_add(index as usize).cast::<u8>();
    (0..size_of::<T>().div_ceil(LINE)).for_each(|line| fetch_line(start.wrapping_add(line * LINE)));
    if size_of::<T>() > align_of::<T>().max(16) && align_of::<T>() < LINE {
        fetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

/// Given a part of an `Item` in an array, asks for the same part of the next.
#[inline(always)]
pub fn fetch_in_next<Item>(part: &impl Sized) {
    let start = core::ptr::from_ref(part).cast::<u8>().wrapping_add(size_of::<Item>());
    (0..size_of_val(part).div_ceil(LINE)).for_each(|line| fetch_line(start.wrapping_add(line * LINE)));
}

/// [`fetch_in_next`] for several parts of `Self`.
#[doc(hidden)]
#[macro_export]
macro_rules! __fetch_next {
    ($($part:expr),+) => {
        $($crate::internal::fetch_in_next::<Self>(&$part);)+
    };
}
