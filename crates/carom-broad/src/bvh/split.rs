//! Divides boxes into two groups that lie apart.

use crate::boxes::nothing;
use crate::bvh::node::area;
use crate::partition::partition;
use carom_math::{Real, RealSpace, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

const BINS: usize = 16;

/// A box on its way into a tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<S: RealSpace> {
    pub bounds: Aabb<S>,
    pub key: u32,
}

/// Reorders more than four items, and returns how many come first. With `evenly`, that is about half.
pub(crate) fn split<S: RealSpace>(items: &mut [Item<S>], evenly: bool) -> usize {
    let centers = items.iter().map(|item| item.bounds.center());
    let spread = centers.fold(nothing::<S>(), |all, center| aabb::<S>(center, center).union(all));
    let size = spread.max() - spread.min();
    let axis = (0..S::DIM).find(|&axis| size[axis] == size.max_element()).unwrap_or(0);
    let position = |item: &Item<S>| item.bounds.center()[axis].to_f64();
    if !evenly && items.len() > 16 {
        let (start, scale) = (spread.min()[axis].to_f64(), BINS as f64 / size[axis].to_f64());
        let bin = |item: &Item<S>| usize::from(((position(item) - start) * scale) as u8).min(BINS - 1);
        if let Some(cut) = cheapest_cut(items, bin) {
            return partition(items, |item| bin(item) < cut);
        }
    }
    items.sort_unstable_by(|a, b| position(a).total_cmp(&position(b)).then(a.key.cmp(&b.key)));
    items.len().div_ceil(8) * 4
}

/// The first bin of the second group. Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies".
fn cheapest_cut<S: RealSpace>(items: &[Item<S>], bin: impl Fn(&Item<S>) -> usize) -> Option<usize> {
    let mut bins = [(nothing::<S>(), 0u32); BINS];
    for item in items {
        let (bounds, count) = &mut bins[bin(item)];
        (*bounds, *count) = (item.bounds.union(*bounds), *count + 1);
    }
    let join = |a: (Aabb<S>, u32), b: (Aabb<S>, u32)| (a.0.union(b.0), a.1 + b.1);
    let cost = |(bounds, count): (Aabb<S>, u32)| area(bounds) * S::Scalar::of(count.into());
    let mut after = bins;
    for cut in (1..BINS - 1).rev() {
        after[cut] = join(bins[cut], after[cut + 1]);
    }
    let (mut before, mut best, mut least) = (bins[0], None, S::Scalar::INFINITY);
    for cut in 1..BINS {
        let total = cost(before) + cost(after[cut]);
        if total < least && before.1 > 0 && after[cut].1 > 0 {
            (best, least) = (Some(cut), total);
        }
        before = join(before, bins[cut]);
    }
    best
}
