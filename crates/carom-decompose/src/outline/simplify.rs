//! Which points of a loop are kept. Douglas and Peucker, "Algorithms for the Reduction of the Number of Points Required
//! to Represent a Digitized Line or its Caricature".

use super::Point;
use crate::sets::{Ranked, highest};
use alloc::{vec, vec::Vec};
use carom_math::{D2, Vector};
use carom_shapes::Segment;

/// Their indices, rising. `points` must not be empty. Repeats go, and with a `tolerance` of 0 nothing else does.
pub(super) fn kept(points: &[Point], tolerance: f64) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..points.len()).collect();
    kept.dedup_by_key(|index| points[*index]);
    if kept.len() > 1 && points[kept[kept.len() - 1]] == points[0] {
        kept.pop();
    }
    if tolerance > 0.0 && kept.len() > 3 {
        let mut is_needed = needed(&kept.iter().map(|&index| points[index]).collect::<Vec<_>>(), tolerance).into_iter();
        kept.retain(|_| is_needed.next() == Some(true));
    }
    kept
}

fn needed(ring: &[Point], tolerance: f64) -> Vec<bool> {
    let point = |index: usize| ring[index % ring.len()];
    // Two points that are far apart are true corners, which the first point of a stroke need not be.
    let farthest_from =
        |from: usize| highest(0..ring.len(), |&it| ring[it].distance_squared(ring[from])).map_or(0, |it| it.1);
    let first = farthest_from(0);
    let second = farthest_from(first);
    let (low, high) = (first.min(second), first.max(second));

    let mut is_needed = vec![false; ring.len()];
    (is_needed[low], is_needed[high]) = (true, true);
    // Each half keeps its farthest point in any case, so that a small loop keeps some area.
    let mut runs = vec![(low, high, 0.0), (high, low + ring.len(), 0.0)];
    while let Some((start, end, allowed)) = runs.pop() {
        let edge = Segment::<D2<f64>> { start: point(start), end: point(end) };
        if let Some(Ranked(square, apex)) = highest(start + 1..end, |&index| edge.distance_squared(point(index)))
            && square > allowed * allowed
        {
            is_needed[apex % ring.len()] = true;
            runs.extend([(start, apex, tolerance), (apex, end, tolerance)]);
        }
    }
    is_needed
}
