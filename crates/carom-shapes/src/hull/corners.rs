//! Drops the vertices of an exact hull that stand out from the others by no more than a tolerance.

use super::grid::{Grid, farthest};
use crate::Segment;
use crate::space::Point;
use alloc::vec::Vec;
use carom_math::{D3, Linear};

/// A search that has not ended after this many steps leaves the vertex in. Hardly any takes ten.
const MAX_STEPS: usize = 32;

/// The exact hull of those points that are true corners.
///
/// `build` makes the hull of some points, and `links` lists each vertex of one with each of its neighbors.
pub(super) fn hull_of_corners<H>(
    grid: &Grid,
    tolerance: f64,
    build: impl Fn(&[u32]) -> Option<H>,
    links: impl Fn(&H) -> Vec<[u32; 2]>,
) -> Option<H> {
    let mut points = grid.all();
    let mut dropped = alloc::vec![false; points.len()];
    let mut neighbors = Vec::new();
    loop {
        let hull = build(&points)?;
        let mut links = links(&hull);
        links.sort_unstable_by_key(|&[vertex, neighbor]| u64::from(vertex) << 32 | u64::from(neighbor));
        points.clear();
        let mut settled = true;
        for star in links.chunk_by(|a, b| a[0] == b[0]) {
            let vertex = star[0][0];
            neighbors.clear();
            neighbors.extend(star.iter().map(|link| link[1]));
            // Two neighbors may each be needless only because of the other, so one of them waits a round.
            let waits = neighbors.iter().any(|&neighbor| dropped[neighbor as usize]);
            if !waits && is_near_hull(grid, vertex, &neighbors, tolerance) {
                (dropped[vertex as usize], settled) = (true, false);
            } else {
                points.push(vertex);
            }
        }
        if settled {
            return Some(hull);
        }
    }
}

/// Whether `vertex`, which is not inside the hull of `others`, is within `tolerance` of it.
///
/// Wolfe, "Finding the Nearest Point in a Polytope", with `vertex` as the origin.
fn is_near_hull(grid: &Grid, vertex: u32, others: &[u32], tolerance: f64) -> bool {
    let arrow = |other| grid.arrow(vertex, other);
    // On a roundish hull, the way to the middle shows at once that most vertices stand out.
    let inward = grid.to_middle(vertex);
    let least = tolerance * inward.length();
    if others.iter().all(|&other| inward.dot(arrow(other)) > least) {
        return false;
    }
    let mut nearest = arrow(others[0]);
    let mut triangle = [nearest; 3];
    for _ in 0..MAX_STEPS {
        let distance = nearest.length();
        if distance <= tolerance {
            return true;
        }
        let support = farthest(others, |other| -nearest.dot(arrow(other))).map_or(nearest, arrow);
        if nearest.dot(support) > tolerance * distance {
            return false;
        }
        let [a, b, c] = triangle;
        for candidate in [[a, b, support], [b, c, support], [c, a, support]] {
            let point = nearest_to_origin(candidate);
            if point.length_squared() < nearest.length_squared() {
                (nearest, triangle) = (point, candidate);
            }
        }
    }
    false
}

/// The point of a triangle, which may have collapsed, that is nearest to the origin.
fn nearest_to_origin([a, b, c]: [Point; 3]) -> Point {
    let (sides, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a));
    if sides.iter().all(|&(start, end)| start.cross(end - start).dot(normal) > 0.0) {
        return normal * (a.dot(normal) / normal.length_squared());
    }
    sides.into_iter().fold(a, |best, (start, end)| {
        let side = Segment::<D3<f64>> { start, end };
        let point = side.point_at(side.nearest_parameter(Point::ZERO));
        if point.length_squared() < best.length_squared() { point } else { best }
    })
}
