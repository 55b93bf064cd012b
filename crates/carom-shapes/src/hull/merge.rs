//! Joins the triangles of a hull that lie in one plane into convex polygons.
//!
//! A polygon starts as the largest triangle that is left, keeps its plane, and grows by one corner at a time. Every
//! step leaves a valid polyhedron, so no tolerance can break it.

use super::d3::Triangle;
use super::grid::Grid;
use super::{Faces, HullEdge};
use crate::space::Point;
use alloc::vec::Vec;
use carom_math::Linear;

const NO_FACE: u32 = u32::MAX;

pub(super) fn faces(grid: &Grid, triangles: &[Triangle], tolerance: f64) -> Faces {
    let mut merger = Merger::new(grid, triangles, tolerance);
    let mut seeds: Vec<_> =
        triangles.iter().map(|triangle| triangle.plane.normal().length_squared()).zip(0..).collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut faces = Faces::new();
    for (_, seed) in seeds {
        if merger.face_of_triangle[seed] == NO_FACE {
            let outline = merger.grow(seed, faces.normals.len() as u32);
            faces.push(triangles[seed].plane.unit_normal(), outline.iter().map(|side| side.start));
        }
    }
    for (triangle, &face) in triangles.iter().zip(&merger.face_of_triangle) {
        for (k, &neighbor) in triangle.neighbors.iter().enumerate() {
            let other = merger.face_of_triangle[neighbor as usize];
            if face < other {
                faces.edges.push(HullEdge { vertices: triangle.side(k), faces: [face, other] });
            }
        }
    }
    faces
}

/// A side of a growing polygon.
#[derive(Clone, Copy)]
struct Side {
    start: u32,
    end: u32,
    /// The triangle across it.
    beyond: u32,
}

impl Side {
    fn of(triangle: &Triangle, k: usize) -> Self {
        let [start, end] = triangle.side(k);
        Self { start, end, beyond: triangle.neighbors[k % 3] }
    }
}

struct Merger<'a> {
    grid: &'a Grid,
    triangles: &'a [Triangle],
    tolerance: f64,
    face_of_triangle: Vec<u32>,
    /// The last face that took each point as a corner.
    face_of_point: Vec<u32>,
    /// How many edges meet at each point.
    degrees: Vec<u32>,
}

impl<'a> Merger<'a> {
    fn new(grid: &'a Grid, triangles: &'a [Triangle], tolerance: f64) -> Self {
        let mut degrees = alloc::vec![0; grid.len()];
        for corner in triangles.iter().flat_map(|triangle| triangle.corners) {
            degrees[corner as usize] += 1;
        }
        let (face_of_triangle, face_of_point) =
            (alloc::vec![NO_FACE; triangles.len()], alloc::vec![NO_FACE; grid.len()]);
        Self { grid, triangles, tolerance, face_of_triangle, face_of_point, degrees }
    }

    /// Grows a polygon from the triangle `seed`, and returns its sides in order.
    fn grow(&mut self, seed: usize, face: u32) -> Vec<Side> {
        let first = &self.triangles[seed];
        let normal = first.plane.unit_normal();
        self.claim(seed, face);
        // The outline is always `done` followed by `open` backward.
        let (mut done, mut open) = (Vec::new(), [2, 1, 0].map(|k| Side::of(first, k)).to_vec());
        while let Some(side) = open.pop() {
            let triangle = &self.triangles[side.beyond as usize];
            let entry = triangle.corner(side.end);
            let (out, back) = (Side::of(triangle, entry + 1), Side::of(triangle, entry + 2));
            let before = done.last().or(open.first()).unwrap_or(&side).start;
            let after = open.last().or(done.first()).unwrap_or(&side).end;

            let joins = self.face_of_triangle[side.beyond as usize] == NO_FACE
                && self.face_of_point[out.end as usize] != face
                && self.degrees[side.start as usize].min(self.degrees[side.end as usize]) > 3
                && self.grid.distance(&first.plane, out.end) <= self.tolerance
                && self.turns_left(normal, [before, side.start, out.end, side.end, after]);
            if joins {
                self.claim(side.beyond as usize, face);
                self.degrees[side.start as usize] -= 1;
                self.degrees[side.end as usize] -= 1;
                open.extend([back, out]);
            } else {
                done.push(side);
            }
        }
        done
    }

    fn claim(&mut self, triangle: usize, face: u32) {
        self.face_of_triangle[triangle] = face;
        for corner in self.triangles[triangle].corners {
            self.face_of_point[corner as usize] = face;
        }
    }

    fn turns_left(&self, normal: Point, path: [u32; 5]) -> bool {
        path.windows(3).all(|turn| self.grid.plane([turn[0], turn[1], turn[2]]).normal().dot(normal) > 0.0)
    }
}
