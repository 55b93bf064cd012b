//! Quickhull in the plane. Eddy, "A New Convex Hull Algorithm for Planar Sets".

use super::Faces;
use super::corners::hull_of_corners;
use super::grid::{Grid, farthest};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// The sides of the hull, counterclockwise. `None` if the points lie on a line.
pub(crate) fn faces(grid: &Grid) -> Option<Faces> {
    let points = grid.all();
    let line = grid.line(grid.span(&points)?);
    let apex = farthest(&points, |point| grid.height(&line, point).abs())?;
    let tolerance = grid.tolerance(grid.distance(&line, apex))?;

    let links = |sides: &Vec<[u32; 2]>| sides.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    let mut faces = Faces::new();
    for side in hull_of_corners(grid, tolerance, |points| quickhull(grid, points), links)? {
        faces.push(grid.line(side).unit_normal(), side);
    }
    Some(faces)
}

/// The sides of the exact hull, in order. Some may lie on one line.
fn quickhull(grid: &Grid, points: &[u32]) -> Option<Vec<[u32; 2]>> {
    let with_outside = |side: [u32; 2], points: &[u32]| (side, outside(grid, side, points));
    let [a, b] = grid.span(points)?;
    let mut open = alloc::vec![with_outside([b, a], points), with_outside([a, b], points)];
    let mut sides = Vec::new();
    while let Some(([a, b], outside)) = open.pop() {
        let line = grid.line([a, b]);
        match farthest(&outside, |point| grid.height(&line, point)) {
            Some(apex) => open.extend([with_outside([apex, b], &outside), with_outside([a, apex], &outside)]),
            None => sides.push([a, b]),
        }
    }
    (sides.len() > 2).then_some(sides)
}

/// Up to `count` points, each the farthest outside the hull of those before it.
pub(crate) fn farthest_first(grid: &Grid, count: usize) -> Option<Vec<u32>> {
    let candidate = |side: [u32; 2], points: &[u32]| {
        let points = outside(grid, side, points);
        Some((grid.apex(&grid.line(side), &points)?, side, points))
    };
    let points = grid.all();
    let [a, b] = grid.span(&points)?;
    let mut waiting: BinaryHeap<_> = [[a, b], [b, a]].into_iter().filter_map(|side| candidate(side, &points)).collect();
    let mut chosen = alloc::vec![a, b];
    while let Some(((_, apex), [a, b], points)) = waiting.pop().filter(|_| chosen.len() < count) {
        chosen.push(apex);
        waiting.extend([[a, apex], [apex, b]].into_iter().filter_map(|side| candidate(side, &points)));
    }
    Some(chosen)
}

fn outside(grid: &Grid, side: [u32; 2], points: &[u32]) -> Vec<u32> {
    let line = grid.line(side);
    points.iter().copied().filter(|&point| grid.height(&line, point) > 0).collect()
}
