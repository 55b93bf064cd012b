//! Chooses a region and a cell size for boxes, where the user has not. A few outliers sway neither.

use alloc::vec::Vec;
use carom_math::{Packed, Real, RealSpace, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// How many boxes stand for all.
const SAMPLES: usize = 128;

/// Around how many boxes the crowding is measured.
const PROBES: usize = 9;

/// How many boxes a cell should hold. Fewer leave lanes vacant, and spend the time on finding cells.
const CROWD: usize = 12;

/// A box that holds nearly all of `boxes`, with room for them to move.
pub(super) fn region<S: RealSpace>(boxes: &[Aabb<S>]) -> Aabb<S> {
    let (mut min, mut max) = (S::Vector::ZERO, S::Vector::ZERO);
    let samples = || sample(boxes, SAMPLES);
    for axis in (0..S::DIM).filter(|_| !boxes.is_empty()) {
        let low = quantile(samples().map(|bounds| bounds.min()[axis]), 0.02);
        let high = quantile(samples().map(|bounds| bounds.max()[axis]), 0.98).at_least(low);
        // All that lie within the range's own length of it are taken in.
        let (floor, ceiling) = (low - (high - low), high + (high - low));
        let near =
            boxes.iter().map(|bounds| bounds.center()[axis]).filter(|&center| floor <= center && center <= ceiling);
        let (low, high) = near.fold((low, high), |(low, high), center| (center.at_most(low), center.at_least(high)));
        let room = high * Scalar::of(1.0 / 16.0) - low * Scalar::of(1.0 / 16.0);
        let finite = |wanted: S::Scalar, fallback| if wanted.all_finite() { wanted } else { fallback };
        (min[axis], max[axis]) = (finite(low - room, low), finite(high + room, high));
    }
    aabb(min, max)
}

/// A size at which a typical box shares its cell with [`CROWD`] others, and nearly all boxes fit in a cell.
pub(super) fn cell_size<S: RealSpace>(boxes: &[Aabb<S>]) -> f64 {
    if boxes.is_empty() {
        return 1.0;
    }
    let length = quantile(sample(boxes, SAMPLES).map(|bounds| (bounds.max() - bounds.min()).max_element()), 0.9);
    let spacing = quantile(sample(boxes, PROBES).map(|probe| crowd_radius(boxes, probe.min())), 0.5);
    let size = (2.0 * spacing.to_f64()).at_least(1.25 * length.to_f64());
    if size > 0.0 { size.at_least(super::grid::SMALLEST_CELL).at_most(super::grid::LARGEST_CELL) } else { 1.0 }
}

/// Half the side of the cube about `point` in which [`CROWD`] boxes start, apart from those at the point itself.
fn crowd_radius<S: RealSpace>(boxes: &[Aabb<S>], point: S::Vector) -> S::Scalar {
    let mut nearest = [S::Scalar::INFINITY; CROWD];
    for bounds in boxes {
        let mut distance = (bounds.min() - point).abs().max_element();
        if distance < nearest[CROWD - 1] && distance > Scalar::ZERO {
            for slot in &mut nearest {
                (*slot, distance) = (distance.at_most(*slot), distance.at_least(*slot));
            }
        }
    }
    nearest.into_iter().rfind(|distance| distance.all_finite()).unwrap_or(Scalar::ZERO)
}

/// Up to `count` of the boxes, at steps of the golden ratio, which no period in their order falls in with.
fn sample<S: RealSpace>(boxes: &[Aabb<S>], count: usize) -> impl Iterator<Item = Aabb<S>> {
    (0..count.min(boxes.len())).map(move |sample| {
        let fraction = u64::from((sample as u32 + 1).wrapping_mul(0x9e37_79b9));
        boxes[if boxes.len() <= count { sample } else { ((fraction * boxes.len() as u64) >> 32) as usize }]
    })
}

/// The value that `share` of the values are below. There must be some.
fn quantile<T: Real>(values: impl Iterator<Item = T>, share: f64) -> T {
    let mut values: Vec<_> = values.map(T::to_f64).collect();
    let rank = (values.len() as f64 * share) as usize;
    T::of(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
