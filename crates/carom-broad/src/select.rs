//! Reorders lists. The standard library's ways may change with its version, and the order of results hangs on these.

use carom_math::Real;

/// Moves the items that come first to the front, and returns how many they are. Lomuto's partition, without a branch.
#[inline(always)]
pub(crate) fn partition<T>(items: &mut [T], comes_first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let first = comes_first(&items[index]);
        items.swap(count, index);
        count += usize::from(first);
    }
    count
}

/// Reorders `items` so that none before `rank` has a greater `value` than any from there on. No value may be NaN.
///
/// Hoare's "Find", with pivots from a sample as in Floyd and Rivest, "Expected Time Bounds for Selection".
pub(crate) fn select<I, T: Real>(mut items: &mut [I], mut rank: usize, value: impl Fn(&I) -> T) {
    // Only input that is made to defeat the samples takes this many rounds.
    for _ in 0..64 {
        if rank == 0 || rank >= items.len() {
            return;
        }
        let pivot = pivot(items, rank, &value);
        let mut below = partition(items, |item| value(item) < pivot);
        if below == 0 {
            below = partition(items, |item| value(item) <= pivot);
            if rank <= below {
                return;
            }
        }
        (items, rank) = if rank < below { (&mut items[..below], rank) } else { (&mut items[below..], rank - below) };
    }
    items.sort_by(|a, b| value(a).to_f64().total_cmp(&value(b).to_f64()));
}

/// A value that is likely to be near `rank`, and on the side of it that leaves the shorter part to go on with.
#[inline(always)]
fn pivot<I, T: Real>(items: &[I], rank: usize, value: impl Fn(&I) -> T) -> T {
    const SAMPLES: usize = 16;
    let count = items.len();
    if count < 2 * SAMPLES {
        let (a, b, c) = (value(&items[0]), value(&items[count / 2]), value(&items[count - 1]));
        return a.at_most(b).at_least(a.at_least(b).at_most(c));
    }
    let stride = count / SAMPLES;
    let samples: [T; SAMPLES] = core::array::from_fn(|sample| value(&items[sample * stride + stride / 2]));
    let wanted = (1 + rank as u64 * (SAMPLES as u64 - 2) / count as u64) as u32;
    // The greatest sample that has no more than `wanted` below it.
    samples.iter().fold(-T::INFINITY, |best, &sample| {
        let below: u32 = samples.iter().map(|&other| u32::from(other < sample)).sum();
        core::hint::select_unpredictable(below <= wanted, sample, best).at_least(best)
    })
}
