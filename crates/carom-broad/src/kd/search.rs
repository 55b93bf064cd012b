//! Visits the points whose score is below a limit.

use super::coordinates::Rows;
use super::gauge::Gauge;
use super::nodes::{IS_LEAF, LEAF, MAX_CHILDREN, Nodes};
use crate::search::bits;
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
        for row in 0..LEAF / T::Row::WIDTH {
            self.each::<NEAREST_FIRST>(
                self.gauge.to_points(|axis| leaf.columns[axis].fields()[row]),
                #[inline(always)]
                |hunt, lane, score| hunt.limit = (hunt.visit)(leaf.ids[(row * T::Row::WIDTH + lane) % LEAF], score),
            );
        }
    }

    /// Calls `enter` with each lane whose score is below the limit when its turn comes.
    #[inline(always)]
    fn each<const NEAREST_FIRST: bool>(&mut self, mut scores: T::Row, mut enter: impl FnMut(&mut Self, usize, T)) {
        let below = |scores: T::Row, limit: T| scores.less(Packed::splat(limit));
        if NEAREST_FIRST {
            let numbers = T::Row::from_lanes(|lane| T::of(lane as f64));
            while below(scores, self.limit).any() {
                let (lane, score) = (-scores).largest_lane();
                scores = numbers.equal(Packed::splat(numbers.lane(lane))).select(T::Row::INFINITY, scores);
                enter(self, lane, -score);
            }
        } else {
            for lane in bits(below(scores, self.limit).bits()) {
                if scores.lane(lane) < self.limit {
                    enter(self, lane, scores.lane(lane));
                }
            }
        }
    }
}
