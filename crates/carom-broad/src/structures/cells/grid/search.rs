//! Finds the cells that a search needs. However many those are, it costs no more than a few scans of all boxes.

use super::Grid;
use super::directory::Directory;
use super::lattice::Span;
use crate::search::{Probe, Search, Visitor};
use crate::structures::cells::buckets::Buckets;
use alloc::vec::Vec;
use carom_math::{Packed, RealSpace, Scalar};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

#[inline(always)]
pub(super) fn search<S: RealSpace, D: Directory>(
    grid: &Grid<S, D>,
    buckets: &Buckets<S>,
    search: &mut Search<S, impl Probe<S>, impl Visitor<S>>,
) {
    let (reach, all) = (search.probe.reach(), grid.extent.bounds);
    let part = reach.map_or(all, |reach| {
        aabb(reach.min().zip_fields(all.min(), Scalar::at_least), reach.max().zip_fields(all.max(), Scalar::at_most))
    });
    if !part.overlaps(part) {
        return;
    }
    let mut walk = Walk { grid, buckets, steps_left: 16 + buckets.blocks.len() / 4, skipped: Vec::new() };
    let span = grid.span(part);
    if reach.is_none() {
        walk.bisect(span, search);
    } else if span.count() <= 4.0 * walk.steps_left as f64 {
        span.for_each(|cell| buckets.search(grid.directory.head(cell), search));
    } else {
        walk.skipped.push(span);
    }
    if !walk.skipped.is_empty() {
        walk.scan_skipped(search);
    }
}

/// Treats the cells as a tree, by halving spans. So one walk serves rays, frustums and nearest neighbors.
struct Walk<'a, S: RealSpace, D> {
    grid: &'a Grid<S, D>,
    buckets: &'a Buckets<S>,
    /// When these run out, the cells are mostly empty and a scan is cheaper.
    steps_left: usize,
    /// The spans that are left to that scan.
    skipped: Vec<Span>,
}

impl<S: RealSpace, D: Directory> Walk<'_, S, D> {
    fn bisect(&mut self, span: Span, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        if span.first == span.last {
            self.buckets.search(self.grid.directory.head(span.first), search);
        } else if self.steps_left == 0 {
            self.skipped.push(span);
        } else {
            self.steps_left -= 1;
            let [low, high] = span.halves();
            search
                .branch([(low, self.bounds(low)), (high, self.bounds(high))], |search, half| self.bisect(half, search));
        }
    }

    /// A box around all that the cells can hold.
    #[inline(always)]
    fn bounds(&self, span: Span) -> Aabb<S> {
        let Grid { lattice, extent, .. } = self.grid;
        let min = S::Vector::from_fields(|axis| {
            let (border, blur) = lattice.border(span.first[axis], axis);
            S::Scalar::of(border - blur).at_least(extent.bounds.min()[axis])
        });
        let max = S::Vector::from_fields(|axis| {
            let (border, blur) = lattice.border(span.last[axis] + 1, axis);
            extent.latest_end(border + blur, axis)
        });
        aabb(min, max)
    }

    #[inline(never)]
    fn scan_skipped(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        for (block, index) in self.buckets.blocks.iter().zip(0..) {
            if search.is_over() {
                return;
            }
            if search.probe.test(&block.boxes, search.limit).1 != 0 {
                let cell = self.grid.cell_of_block(self.buckets, index);
                if self.skipped.iter().any(|span| span.contains(cell)) {
                    search.offer(&block.boxes, u32::MAX, |lane| block.ids[lane % 4]);
                }
            }
        }
    }
}
