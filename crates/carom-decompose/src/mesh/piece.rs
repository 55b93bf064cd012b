//! The share of the solid in a convex cell.
//!
//! No cut is ever capped with triangles. The extreme points of the share are the corners of the clipped facets and
//! those corners of the cell that are inside the solid, and that holds for any mesh.

use super::cell::{Cell, Plane};
use super::draft::extremes;
use super::options::Task;
use super::solid::Solid;
use super::{Point, area_normal, bounds_of, mean};
use alloc::vec::Vec;
use carom_math::{Linear, Vector};

#[derive(Clone)]
pub(super) struct Piece {
    pub cell: Cell,
    /// The solid's facets, clipped to the cell.
    pub facets: Vec<[Point; 3]>,
    /// Points whose hull is that of the share. There is at least one.
    pub extremes: Vec<Point>,
}

impl Piece {
    pub fn whole(solid: &Solid, task: &Task) -> Self {
        let bounds = bounds_of(solid.facets.iter().flatten().copied());
        let arms = [0, 1, 2].map(|axis| Point::along(axis, bounds.half_extents()[axis] + task.size / 8.0));
        let extremes = extremes(solid.facets.as_flattened());
        Self { cell: Cell::of_box(bounds.center(), arms), facets: solid.facets.clone(), extremes }
    }

    /// The pieces on the two sides of `plane`, but for one that holds nothing of the solid.
    pub fn split(&self, plane: Plane, solid: &Solid, task: &Task) -> Vec<Self> {
        let mut sides = [Vec::new(), Vec::new()];
        self.facets.iter().for_each(|&facet| clip(facet, plane, flush(task), &mut sides));
        let halves = self.cell.split(plane, task.rounding).into_iter().zip(sides);
        let piece = |(cell, facets): (Cell, Vec<[Point; 3]>)| {
            let mut points = facets.as_flattened().to_vec();
            points.extend(inner_corners(&cell, solid, task));
            (!points.is_empty()).then(|| Self { cell, facets, extremes: extremes(&points) })
        };
        halves.filter_map(piece).collect()
    }
}

/// A vertex that is this near to a cut is taken to be on it, so that a cut along a face shaves nothing off that face.
pub(super) fn flush(task: &Task) -> f64 {
    task.rounding * 4.0
}

/// The corners of `cell` from which the solid reaches into it.
pub(super) fn inner_corners(cell: &Cell, solid: &Solid, task: &Task) -> impl Iterator<Item = Point> {
    let center = mean(&cell.vertices);
    let nudged = move |corner: Point| corner.lerp(center, 1e-4) + (center - corner).normalize_or_zero() * flush(task);
    cell.vertices.iter().copied().filter(move |&corner| solid.contains(nudged(corner)))
}

/// Adds what is below `plane` to the first list, and what is above to the second.
fn clip(facet: [Point; 3], plane: Plane, flush: f64, sides: &mut [Vec<[Point; 3]>; 2]) {
    let heights =
        facet.map(|corner| plane.height(corner)).map(|height| if height.abs() > flush { height } else { 0.0 });
    match [heights.iter().any(|&height| height < 0.0), heights.iter().any(|&height| height > 0.0)] {
        // A facet in the plane goes with the solid behind it.
        [false, false] => sides[usize::from(area_normal(facet).dot(plane.normal) < 0.0)].push(facet),
        [true, false] => sides[0].push(facet),
        [false, true] => sides[1].push(facet),
        [true, true] => {
            for (side, sign) in sides.iter_mut().zip([-1.0, 1.0]) {
                let mut polygon = Vec::with_capacity(4);
                for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                    if heights[from] * sign >= 0.0 {
                        polygon.push(facet[from]);
                    }
                    if heights[from] * heights[to] < 0.0 {
                        // From the lower end, so that the neighbor across this edge gets the same point.
                        let [low, high] = if heights[from] < 0.0 { [from, to] } else { [to, from] };
                        polygon.push(facet[low].lerp(facet[high], heights[low] / (heights[low] - heights[high])));
                    }
                }
                side.extend(polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]]));
            }
        }
    }
}
