//! Visits the points whose score is below a limit.

use super::coordinates::Rows;
use super::gauge::Gauge;
use super::nodes::{IS_LEAF, LEAF, MAX_CHILDREN, Nodes};
use crate::search::bits;
use bytemuck::must_cast_slice;
use carom_math::{Mask, Packed, Scalar};

/// A search under way. `visit` takes an id and its score, and gives the new limit.
pub(super) struct Hunt<'a, T: Rows, const N: usize, G, V> {
    pub tree: &'a Nodes<T, N>,
    pub gauge: G,
    pub limit: T,
    pub visit: V,
}

impl<T: Rows, const N: usize, G: Gauge<T, N>, V: FnMut(u32, T) -> T> Hunt<'_, T, N, G, V> {
    /// With `NEAREST_FIRST` the lowest scores come first, which pays if the limit shrinks.
    #[inline(always)]
    pub fn run<const NEAREST_FIRST: bool>(mut self) {
        if !self.tree.nodes.is_empty() {
            self.node::<NEAREST_FIRST>(0);
        }
    }

    fn node<const NEAREST_FIRST: bool>(&mut self, index: u32) {
        let node = &self.tree.nodes[index as usize];
        self.each::<NEAREST_FIRST>(
            self.gauge.to_boxes(&node.min, &node.max),
            #[inline(always)]
            |hunt, lane, _| match node.children[lane % MAX_CHILDREN] {
                child if child & IS_LEAF == 0 => hunt.node::<NEAREST_FIRST>(child),
                child => hunt.leaf::<NEAREST_FIRST>(child & !IS_LEAF),
            },
        );
    }

    #[inline(always)]
    fn leaf<const NEAREST_FIRST: bool>(&mut self, index: u32) {
        let leaf = &self.tree.leaves[index as usize];
        self.each::<NEAREST_FIRST>(
            T::Column::from_fields(
                #[inline(always)]
                |row| self.gauge.to_points(|axis| leaf.columns[axis].fields()[row]),
            ),
            #[inline(always)]
            |hunt, slot, score| hunt.limit = (hunt.visit)(leaf.ids[slot % LEAF], score),
        );
    }

    /// Calls `enter` with each lane of some rows whose score is below the limit when its turn comes.
    #[inline(always)]
    fn each<const NEAREST_FIRST: bool>(
        &mut self,
        rows: impl Packed<Scalar = T::Row>,
        mut enter: impl FnMut(&mut Self, usize, T),
    ) {
        let scores: &[T] = must_cast_slice(rows.fields());
        let below = |limit: T| {
            let masks = rows.fields().iter().map(|row| row.less(Packed::splat(limit)).bits());
            masks.enumerate().fold(0, |all, (row, mask)| all | mask << (row * T::Row::WIDTH))
        };
        let mut left = below(self.limit);
        if !NEAREST_FIRST {
            for lane in bits(left).map(|lane| lane % scores.len()) {
                if scores[lane] < self.limit {
                    enter(self, lane, scores[lane]);
                }
            }
        } else if left != 0 {
            // A score's leading bits, with its lane in place of the rest: the least such number names the next lane.
            let mut ranks = [0; LEAF];
            let ranks = &mut ranks[..scores.len()];
            for ((rank, score), lane) in ranks.iter_mut().zip(scores).zip(0..) {
                *rank = score.leading_bits() & !(LEAF as u32 - 1) | lane;
            }
            let mut next = 0;
            while left != 0 {
                // Those that had their turn wrap around to the end.
                let rank = ranks.iter().fold(u32::MAX, |least, rank| least.min(rank.wrapping_sub(next))) + next;
                let lane = rank as usize % scores.len();
                if left >> lane & 1 == 1 {
                    enter(self, lane, scores[lane]);
                }
                (next, left) = (rank + 1, left & !(1 << lane) & below(self.limit));
            }
        }
    }
}
