//! Brings equal keys together, in linear time.

use alloc::vec;

/// Calls `visit` with each run of items that have the same bucket and key, in rising order of their values.
///
/// A counting sort by bucket, which must be below `buckets`, leaves only a few items to be compared in each.
pub(super) fn for_each_group<K: Copy + Default + Ord>(
    items: impl Iterator<Item = (u32, K, u32)> + Clone,
    buckets: usize,
    mut visit: impl FnMut(&[(K, u32)]),
) {
    let mut ends = vec![0u32; buckets];
    items.clone().for_each(|(bucket, ..)| ends[bucket as usize] += 1);
    let mut total = 0;
    for end in &mut ends {
        total += core::mem::replace(end, total);
    }
    let mut sorted = vec![(K::default(), 0); total as usize];
    items.for_each(|(bucket, key, value)| {
        sorted[ends[bucket as usize] as usize] = (key, value);
        ends[bucket as usize] += 1;
    });
    let mut start = 0;
    for end in ends {
        let bucket = &mut sorted[core::mem::replace(&mut start, end as usize)..end as usize];
        bucket.sort_unstable();
        bucket.chunk_by(|a, b| a.0 == b.0).for_each(&mut visit);
    }
}

/// An edge as an item, with the same bucket and key for both its directions.
#[inline(always)]
pub(super) fn edge_item([a, b]: [u32; 2], value: u32) -> (u32, u32, u32) {
    (a.min(b), a.max(b), value)
}

/// The first of the set that `member` is in, by union-find with path halving.
#[inline]
pub fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        let grandparent = parents[parents[member as usize] as usize];
        (parents[member as usize], member) = (grandparent, grandparent);
    }
    member
}
