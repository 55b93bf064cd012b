//! Ranking and numbering, in an order that is the same on every machine.

use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

/// An item in a heap, which yields the highest rank first.
pub(crate) struct Ranked<T>(pub f64, pub T);

impl<T> Ord for Ranked<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl<T> PartialOrd for Ranked<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Ranked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Ranked<T> {}

/// The first of `items` with the highest `rank`.
pub(crate) fn highest<T>(items: impl IntoIterator<Item = T>, mut rank: impl FnMut(&T) -> f64) -> Option<Ranked<T>> {
    let ranked = items.into_iter().map(|item| Ranked(rank(&item), item));
    ranked.reduce(|best, next| if next.0 > best.0 { next } else { best })
}

/// Numbers the different keys in rising order. Returns the number of each key, and where each number first appears.
pub(crate) fn number_distinct<K: Ord + Copy>(keys: impl Iterator<Item = K>) -> (Vec<u32>, Vec<u32>) {
    let mut sorted: Vec<(K, u32)> = keys.zip(0..).collect();
    sorted.sort_unstable();
    let (mut numbers, mut firsts) = (vec![0; sorted.len()], Vec::new());
    for equals in sorted.chunk_by(|a, b| a.0 == b.0) {
        equals.iter().for_each(|&(_, index)| numbers[index as usize] = firsts.len() as u32);
        firsts.push(equals[0].1);
    }
    (numbers, firsts)
}

/// A whole number that sorts as `value` does, and is the same for both zeros.
pub(crate) fn sort_key(value: f64) -> i64 {
    let magnitude = value.abs().to_bits() as i64;
    if value < 0.0 { -magnitude } else { magnitude }
}
