//! Quickhull in space. Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls".

use super::corners::hull_of_corners;
use super::grid::{Grid, Plane, farthest};
use super::{Faces, merge};
use crate::space::Point;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use carom_math::{D3, Linear};
use core::mem;

/// The faces of the hull. `None` if the points lie in a plane.
pub(crate) fn faces(grid: &Grid) -> Option<Faces> {
    let [a, b, c, apex] = tetrahedron(grid, &grid.all())?;
    let tolerance = grid.tolerance(grid.distance(&grid.plane([a, b, c]), apex))?;

    let links = |hull: &Vec<Triangle>| hull.iter().flat_map(|triangle| [0, 1, 2].map(|k| triangle.side(k))).collect();
    let triangles = hull_of_corners(grid, tolerance, |points| Quickhull::run(grid, points), links)?;
    Some(merge::faces(grid, &triangles, tolerance))
}

/// Up to `count` points, each the farthest outside the hull of those before it. `None` if all lie in a plane.
pub(crate) fn farthest_first(grid: &Grid, count: usize) -> Option<Vec<u32>> {
    let points = grid.all();
    let first = tetrahedron(grid, &points)?;
    let (mut hull, mut chosen) = (Quickhull::new(grid, &points, first), first.to_vec());
    let (mut waiting, mut listed) = (BinaryHeap::new(), 0);
    while chosen.len() < count {
        for index in mem::replace(&mut listed, hull.triangles.len())..listed {
            waiting.extend(grid.apex(&hull.triangles[index].plane, hull.outside(index)).map(|apex| (apex, index)));
        }
        let Some(((_, eye), seen)) = waiting.pop() else { break };
        if !hull.covered[seen] {
            hull.add(eye, seen);
            chosen.push(eye);
        }
    }
    Some(chosen)
}

/// The exact hull of finite `points`, with its corners and faces not tidied. `None` if they lie in a plane.
pub fn hull_triangles(points: &[Point]) -> Option<Vec<[u32; 3]>> {
    let grid = Grid::new::<D3<f64>>(points)?;
    Some(Quickhull::run(&grid, &grid.all())?.iter().map(|triangle| triangle.corners).collect())
}

/// Up to `count` of finite `points` whose hull is nearly that of all. `None` if they lie in a plane.
pub fn outermost(points: &[Point], count: usize) -> Option<Vec<u32>> {
    farthest_first(&Grid::new::<D3<f64>>(points)?, count)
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
    /// The points that are still outside, each in the list of one triangle that it is above: the first of each list, and
    /// the next after each point.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// The rest is scratch.
    horizon: Vec<([u32; 2], u32)>,
    orphans: Vec<u32>,
    sides: Vec<(usize, usize)>,
}

/// The end of a list.
const NONE: u32 = u32::MAX;

impl<'a> Quickhull<'a> {
    fn new(grid: &'a Grid, points: &[u32], [a, b, c, d]: [u32; 4]) -> Self {
        let (triangles, covered, firsts, horizon, sides) = Default::default();
        let (nexts, orphans) = (alloc::vec![NONE; grid.len()], points.to_vec());
        let mut hull = Self { grid, triangles, covered, firsts, nexts, horizon, orphans, sides };
        hull.push([a, b, c], [1, 2, 3]);
        hull.push([b, a, d], [0, 3, 2]);
        hull.push([c, b, d], [0, 1, 3]);
        hull.push([a, c, d], [0, 2, 1]);
        hull.assign(0);
        hull
    }

    /// The exact hull of `points`. Some of its triangles may lie in one plane.
    fn run(grid: &'a Grid, points: &[u32]) -> Option<Vec<Triangle>> {
        let mut hull = Self::new(grid, points, tetrahedron(grid, points)?);
        // The oldest triangle goes first. That refines the hull evenly, so that each point covers few triangles.
        let mut next = 0;
        while let Some(triangle) = hull.triangles.get(next) {
            if let Some(eye) = farthest(hull.outside(next), |point| grid.rough_height(&triangle.plane, point)) {
                hull.add(eye, next);
            }
            next += 1;
        }
        Some(hull.uncovered())
    }

    fn push(&mut self, corners: [u32; 3], neighbors: [u32; 3]) {
        self.triangles.push(Triangle { corners, neighbors, plane: self.grid.plane(corners) });
        self.covered.push(false);
        self.firsts.push(NONE);
    }

    /// The points that wait above a triangle.
    fn outside(&self, triangle: usize) -> impl Iterator<Item = u32> {
        listed(self.firsts[triangle], &self.nexts)
    }

    /// Hands each orphan to a triangle, from `first` on, that it is above. The others are inside.
    fn assign(&mut self, first: usize) {
        for point in self.orphans.drain(..) {
            let above = |triangle: &Triangle| self.grid.is_above(&triangle.plane, point);
            if let Some(offset) = self.triangles[first..].iter().position(above) {
                self.nexts[point as usize] = mem::replace(&mut self.firsts[first + offset], point);
            }
        }
    }

    /// Replaces the triangles that `eye` sees, of which `seen` is one, by a cone from it to their outline.
    fn add(&mut self, eye: u32, seen: usize) {
        self.find_horizon(eye, seen);
        let (first, count) = (self.triangles.len(), self.horizon.len());
        for index in 0..count {
            let ([a, b], beyond) = self.horizon[index];
            let [before, after] =
                [index.checked_sub(1).unwrap_or(count - 1), if index + 1 < count { index + 1 } else { 0 }];
            self.push([a, b, eye], [beyond, (first + after) as u32, (first + before) as u32]);
            let beyond = &mut self.triangles[beyond as usize];
            beyond.neighbors[beyond.corner(b)] = (first + index) as u32;
        }
        self.assign(first);
    }

    /// Covers what `eye` sees, and lists the sides of the outline, each with the triangle beyond it. A search in depth
    /// that takes sides in turn meets them in order.
    fn find_horizon(&mut self, eye: u32, seen: usize) {
        self.horizon.clear();
        self.sides.extend([(seen, 2), (seen, 1), (seen, 0)]);
        self.cover(seen, eye);
        while let Some((index, k)) = self.sides.pop() {
            let (side, across) = (self.triangles[index].side(k), self.triangles[index].neighbors[k] as usize);
            if self.covered[across] {
                continue;
            }
            if self.grid.is_above(&self.triangles[across].plane, eye) {
                self.cover(across, eye);
                let entry = self.triangles[across].corner(side[1]);
                self.sides.extend([(across, (entry + 2) % 3), (across, (entry + 1) % 3)]);
            } else {
                self.horizon.push((side, across as u32));
            }
        }
    }

    fn cover(&mut self, triangle: usize, eye: u32) {
        self.covered[triangle] = true;
        self.orphans
            .extend(listed(mem::replace(&mut self.firsts[triangle], NONE), &self.nexts).filter(|&point| point != eye));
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

fn listed(first: u32, nexts: &[u32]) -> impl Iterator<Item = u32> {
    let some = |point: u32| (point != NONE).then_some(point);
    core::iter::successors(some(first), move |&point| some(nexts[point as usize]))
}
