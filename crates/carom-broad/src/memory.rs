//! Counts and limits the memory of lists.

use alloc::vec::Vec;

/// The bytes that a list has allocated.
pub(crate) fn bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// Appends `item`, and returns its index. A full list grows by an eighth: doubling would waste up to half of an index.
#[inline]
pub(crate) fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 4);
    }
    list.push(item);
    list.len() as u32 - 1
}

/// Puts `item` in a place that is `free`, or else at the end, and returns its index.
#[inline]
pub(crate) fn allocate<T>(list: &mut Vec<T>, free: &mut Vec<u32>, item: T) -> u32 {
    let Some(index) = free.pop() else { return append(list, item) };
    list[index as usize] = item;
    index
}
