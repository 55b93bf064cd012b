//! Divides points at a median.
//!
//! Points stay where they are, and only their numbers move. The median is found by counting, which runs in lanes, and
//! not by quickselect, which does not. It need not be exact: boxes are measured afterward, so a point on the wrong
//! side is still found.

use super::coordinates::Rows;
use super::nodes::Entry;
use crate::partition::compress;
use crate::search::bits;
use alloc::vec;
use alloc::vec::Vec;
use bytemuck::must_cast;
use carom_math::{F32x4, Mask, Scalar};
use core::ops::RangeInclusive;
use wide::u32x4;

/// From about how many points the axis of a cut is chosen.
const SAMPLES: usize = 16;

/// After this many guesses the values must be too uneven, or too often equal, for guessing.
const GUESSES: usize = 8;

pub(super) struct Divider<'a, T, const N: usize> {
    pub entries: &'a [Entry<T, N>],
    /// What the spread along each axis counts for.
    weights: &'a [T; N],
    values: Vec<f32>,
    spare: Vec<u32>,
}

impl<'a, T: Rows, const N: usize> Divider<'a, T, N> {
    /// Also returns the number of each entry.
    pub fn new(entries: &'a [Entry<T, N>], weights: &'a [T; N]) -> (Self, Vec<u32>) {
        let count = entries.len();
        (Self { entries, weights, values: vec![0.0; count], spare: vec![0; count] }, (0..count as u32).collect())
    }

    /// The first `rank` of some points along their widest axis, and the rest. Both stay in rising order, in which
    /// memory is read fastest.
    pub fn cut<'n>(&mut self, numbers: &'n mut [u32], rank: usize) -> (&'n mut [u32], &'n mut [u32]) {
        let (axis, start, scale) = self.widest_axis(numbers);
        let values = &mut self.values[..numbers.len()];
        for (value, &number) in values.iter_mut().zip(&*numbers) {
            *value = ((self.entries[number as usize].0[axis] - start) * scale).to_f64() as f32;
        }
        let (doubtful, below) = guess_bracket(values, rank).unwrap_or_else(|| exact_bracket(values, rank));
        let (mut sides, spare) = (Sides { doubtful, missing: rank - below }, &mut self.spare[..]);

        let ((fours, rest), mut firsts) = (values.as_chunks::<4>(), 0);
        for (place, &values) in (0..).step_by(4).zip(fours) {
            let four = u32x4::from(core::array::from_fn::<_, 4, _>(|lane| numbers[place..place + 4][lane]));
            let mask = sides.firsts::<F32x4>(must_cast(values));
            let ((first, count), (second, _)) = (compress(four, mask), compress(four, !mask));
            numbers[firsts..firsts + 4].copy_from_slice(&first);
            spare[place - firsts..][..4].copy_from_slice(&second);
            firsts += count;
        }
        for (place, &value) in (4 * fours.len()..).zip(rest) {
            (numbers[firsts], spare[place - firsts]) = (numbers[place], numbers[place]);
            firsts += sides.firsts(value) as usize;
        }
        let (first, second) = numbers.split_at_mut(rank);
        second.copy_from_slice(&spare[..second.len()]);
        (first, second)
    }

    /// The axis along which a sample spreads most, and the start and scale that take it to the range from 0 to 1.
    fn widest_axis(&self, numbers: &[u32]) -> (usize, T, T) {
        let (mut min, mut max) = ([T::INFINITY; N], [-T::INFINITY; N]);
        for &number in numbers.iter().step_by((numbers.len() / SAMPLES).max(1)) {
            for (axis, value) in self.entries[number as usize].0.into_iter().enumerate() {
                (min[axis], max[axis]) = (value.at_most(min[axis]), value.at_least(max[axis]));
            }
        }
        let spread = |axis: usize| (max[axis] - min[axis]) * self.weights[axis];
        let axis = (1..N).fold(0, |widest, axis| if spread(axis) > spread(widest) { axis } else { widest });
        let scale = T::ONE / (max[axis] - min[axis]);
        (axis.min(N - 1), min[axis], if scale.all_finite() { scale } else { T::ONE })
    }
}

/// Values below the `doubtful` ones come first, and so do as many of those as are `missing`.
struct Sides {
    doubtful: RangeInclusive<f32>,
    missing: usize,
}

impl Sides {
    /// A bit for each value that comes first.
    #[inline(always)]
    fn firsts<L: Scalar<Real = f32>>(&mut self, values: L) -> u32 {
        let mut firsts = values.less(L::splat(*self.doubtful.start())).bits();
        for lane in bits(values.less_or_equal(L::splat(*self.doubtful.end())).bits() & !firsts) {
            firsts |= u32::from(self.missing > 0) << lane;
            self.missing = self.missing.saturating_sub(1);
        }
        firsts
    }
}

fn count_below(values: &[f32], limit: f32) -> usize {
    values.iter().map(|&value| u32::from(value < limit)).sum::<u32>() as usize
}

/// A range that holds few values and among them the one of `rank`; and how many are below it.
/// It is found by the method of false position.
fn guess_bracket(values: &[f32], rank: usize) -> Option<(RangeInclusive<f32>, usize)> {
    let tolerance = 4 + values.len() / 256;
    // Each end is a guess, and the count below it. The first two only say where to look.
    let mut ends = [(-0.0625, 0), (1.0625, values.len())];
    for _ in 0..GUESSES {
        let [(low, below), (high, above)] = ends;
        // Aim a little short of the rank, from the end that is further from it, so that both ends close in.
        let lead = if rank - below > above - rank { -0.25 } else { 0.25 } * tolerance as f32;
        let guess = low + (high - low) * (((rank - below) as f32 + lead) / (above - below) as f32).saturate();
        let count = count_below(values, guess);
        if count == rank {
            return Some((guess..=guess, count));
        }
        ends[usize::from(count > rank)] = (guess, count);
        let [(low, below), (high, above)] = ends;
        if above - below <= tolerance && below > 0 && above < values.len() {
            return Some((low..=high.next_down(), below));
        }
    }
    None
}

/// The same, for any values.
fn exact_bracket(values: &[f32], rank: usize) -> (RangeInclusive<f32>, usize) {
    let pivot = *values.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1;
    (pivot..=pivot, count_below(values, pivot))
}
