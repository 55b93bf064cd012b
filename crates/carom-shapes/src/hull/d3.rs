//! Quickhull in space. Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls".

use super::corners::hull_of_corners;
use super::grid::{Grid, Plane, farthest};
use super::{Faces, merge};
use alloc::vec::Vec;
use carom_math::Linear;
use core::mem;

/// The faces of the hull. `None` if the points lie in a plane.
pub(crate) fn faces(grid: &Grid) -> Option<Faces> {
    let [a, b, c, apex] = tetrahedron(grid, &grid.all())?;
    let tolerance = grid.tolerance(grid.distance(&grid.plane([a, b, c]), apex))?;

    let links = |hull: &Vec<Triangle>| hull.iter().flat_map(|triangle| [0, 1, 2].map(|k| triangle.side(k))).collect();
    let triangles = hull_of_corners(grid, tolerance, |points| Quickhull::run(grid, points), links)?;
    Some(merge::faces(grid, &triangles, tolerance))
}

/// A triangle of a hull.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    /// Counterclockwise as seen from outside.
    pub corners: [u32; 3],
    /// The triangle across each side.
    pub neighbors: [u32; 3],
    pub plane: Plane,
}

impl Triangle {
    /// The side that starts at corner `k`.
    pub fn side(&self, k: usize) -> [u32; 2] {
        [self.corners[k % 3], self.corners[(k + 1) % 3]]
    }

    /// Which corner `vertex` is.
    pub fn corner(&self, vertex: u32) -> usize {
        usize::from(self.corners[1] == vertex) + 2 * usize::from(self.corners[2] == vertex)
    }
}

/// Four of `points` that are far apart, the last below the plane of the others. `None` if all lie in a plane.
fn tetrahedron(grid: &Grid, points: &[u32]) -> Option<[u32; 4]> {
    let [a, b] = grid.span(points)?;
    let c = farthest(points, |point| grid.arrow(a, b).cross(grid.arrow(a, point)).length_squared())?;
    let base = grid.plane([a, b, c]);
    let d = farthest(points, |point| grid.height(&base, point).abs())?;
    let height = grid.height(&base, d);
    (height != 0).then_some(if height < 0 { [a, b, c, d] } else { [a, c, b, d] })
}

/// A hull that grows by one point at a time.
struct Quickhull<'a> {
    grid: &'a Grid,
    /// Every triangle that was ever made.
    triangles: Vec<Triangle>,
    /// Whether a later point has covered each triangle.
    covered: Vec<bool>,
    /// The points that are still outside, each with one triangle that it is above.
    outside: Vec<Vec<u32>>,
}

impl<'a> Quickhull<'a> {
    /// The exact hull of `points`. Some of its triangles may lie in one plane.
    fn run(grid: &'a Grid, points: &[u32]) -> Option<Vec<Triangle>> {
        let [a, b, c, d] = tetrahedron(grid, points)?;
        let mut hull = Self { grid, triangles: Vec::new(), covered: Vec::new(), outside: Vec::new() };
        hull.push([a, b, c], [1, 2, 3]);
        hull.push([b, a, d], [0, 3, 2]);
        hull.push([c, b, d], [0, 1, 3]);
        hull.push([a, c, d], [0, 2, 1]);
        hull.assign(points, 0);

        // The oldest triangle goes first. That refines the hull evenly, so that each point covers few triangles.
        let mut next = 0;
        while let Some(triangle) = hull.triangles.get(next) {
            if let Some(eye) = farthest(&hull.outside[next], |point| grid.height(&triangle.plane, point)) {
                hull.add(eye, next);
            }
            next += 1;
        }
        Some(hull.uncovered())
    }

    fn push(&mut self, corners: [u32; 3], neighbors: [u32; 3]) {
        self.triangles.push(Triangle { corners, neighbors, plane: self.grid.plane(corners) });
        self.covered.push(false);
        self.outside.push(Vec::new());
    }

    /// Hands each point to a triangle, from `first` on, that it is above. The others are inside.
    fn assign(&mut self, points: &[u32], first: usize) {
        for &point in points {
            let above = |triangle: &Triangle| self.grid.height(&triangle.plane, point) > 0;
            if let Some(offset) = self.triangles[first..].iter().position(above) {
                self.outside[first + offset].push(point);
            }
        }
    }

    /// Replaces the triangles that `eye` sees, of which `seen` is one, by a cone from it to their outline.
    fn add(&mut self, eye: u32, seen: usize) {
        let (horizon, orphans) = self.cover(eye, seen);
        let (first, count) = (self.triangles.len(), horizon.len());
        for (index, ([a, b], beyond)) in horizon.into_iter().enumerate() {
            let in_cone = |offset: usize| (first + (index + offset) % count) as u32;
            self.push([a, b, eye], [beyond, in_cone(1), in_cone(count - 1)]);
            let beyond = &mut self.triangles[beyond as usize];
            beyond.neighbors[beyond.corner(b)] = in_cone(0);
        }
        self.assign(&orphans, first);
    }

    /// Covers what `eye` sees. Returns the sides of the outline, each with the triangle beyond it, and the points that
    /// were above the covered triangles. A search in depth that takes sides in turn meets the outline in order.
    fn cover(&mut self, eye: u32, seen: usize) -> (Vec<([u32; 2], u32)>, Vec<u32>) {
        let (mut horizon, mut orphans) = (Vec::new(), mem::take(&mut self.outside[seen]));
        let mut sides = alloc::vec![(seen, 2), (seen, 1), (seen, 0)];
        self.covered[seen] = true;
        while let Some((index, k)) = sides.pop() {
            let (side, across) = (self.triangles[index].side(k), self.triangles[index].neighbors[k] as usize);
            if self.covered[across] {
                continue;
            }
            if self.grid.height(&self.triangles[across].plane, eye) > 0 {
                self.covered[across] = true;
                orphans.extend(mem::take(&mut self.outside[across]));
                let entry = self.triangles[across].corner(side[1]);
                sides.extend([(across, (entry + 2) % 3), (across, (entry + 1) % 3)]);
            } else {
                horizon.push((side, across as u32));
            }
        }
        (horizon, orphans)
    }

    /// The triangles of the hull, numbered anew.
    fn uncovered(self) -> Vec<Triangle> {
        let kept: Vec<usize> = (0..self.triangles.len()).filter(|&index| !self.covered[index]).collect();
        let mut numbers = alloc::vec![0; self.triangles.len()];
        for (number, &index) in kept.iter().enumerate() {
            numbers[index] = number as u32;
        }
        let renumber =
            |old: Triangle| Triangle { neighbors: old.neighbors.map(|index| numbers[index as usize]), ..old };
        kept.iter().map(|&index| renumber(self.triangles[index])).collect()
    }
}
