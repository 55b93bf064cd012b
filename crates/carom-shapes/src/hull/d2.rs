//! Quickhull in the plane. Eddy, "A New Convex Hull Algorithm for Planar Sets".

use super::Faces;
use super::corners::hull_of_corners;
use super::grid::{Grid, farthest};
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
    let with_outside = |side: [u32; 2], points: &[u32]| {
        let line = grid.line(side);
        (side, points.iter().copied().filter(|&point| grid.height(&line, point) > 0).collect::<Vec<_>>())
    };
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
