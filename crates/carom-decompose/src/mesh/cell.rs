//! Convex regions that are quick to cut.

use super::{Hull, Point, area_normal};
use alloc::vec::Vec;
use carom_math::{Linear, Scalar, Vector};

/// A plane whose normal has length 1, and points above it.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub normal: Point,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: Point, normal: Point) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// `None` if the triangle has no area.
    pub fn of_triangle(corners: [Point; 3]) -> Option<Self> {
        area_normal(corners).try_normalize().map(|normal| Self::through(corners[0], normal))
    }

    /// The plane that parts two points in the middle.
    pub fn between([a, b]: [Point; 2]) -> Self {
        Self::through(a.lerp(b, 0.5), (b - a).normalize_or(Point::X))
    }

    /// The plane of each face of `hull`, with all of the face on or below it.
    pub fn of_faces(hull: &Hull) -> Vec<Self> {
        let plane = |(face, &normal): (usize, &Point)| {
            let heights = hull.face(face).iter().map(|&corner| normal.dot(hull.vertices()[corner as usize]));
            Self { normal, offset: heights.fold(f64::NEG_INFINITY, f64::at_least) }
        };
        hull.normals().iter().enumerate().map(plane).collect()
    }

    #[inline]
    pub fn height(self, point: Point) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// A convex polyhedron as its vertices and edges. An edge knows its two faces, and that is all there is of faces.
#[derive(Clone, Default)]
pub(super) struct Cell {
    pub vertices: Vec<Point>,
    pub edges: Vec<Edge>,
    /// The number for the next new face. Those of a hull keep theirs.
    next_face: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub faces: [u32; 2],
}

impl Cell {
    pub fn of_hull(hull: &Hull) -> Self {
        let edges = hull.edges().iter().map(|edge| Edge { ends: edge.vertices, faces: edge.faces }).collect();
        Self { vertices: hull.vertices().to_vec(), edges, next_face: hull.face_count() as u32 }
    }

    /// The box that reaches from `center` by each of three `arms`, both ways.
    pub fn of_box(center: Point, arms: [Point; 3]) -> Self {
        let side = |corner: u32, axis: u32| corner >> (axis % 3) & 1;
        let arm = |corner, axis: u32| arms[axis as usize] * (f64::from(side(corner, axis)) * 2.0 - 1.0);
        let vertices = (0..8).map(|corner| center + arm(corner, 0) + arm(corner, 1) + arm(corner, 2)).collect();
        let edge = |corner: u32, axis: u32| Edge {
            ends: [corner, corner | 1 << axis],
            faces: [axis + 1, axis + 2].map(|across| across % 3 * 2 + side(corner, across)),
        };
        let edges = (0..24).filter(|index| side(index / 3, index % 3) == 0).map(|index| edge(index / 3, index % 3));
        Self { vertices, edges: edges.collect(), next_face: 6 }
    }

    /// What is below `plane`, and what is above. One may have no vertices.
    ///
    /// The cut is a hair above the plane, so that rounding cannot put the corners of a face that lies in it on both
    /// sides. `rounding` is that of the task, which is far more than that of the arithmetic here.
    pub fn split(&self, plane: Plane, rounding: f64) -> [Self; 2] {
        let plane = Plane { offset: plane.offset + rounding / 1024.0, ..plane };
        let mut halves = [(); 2].map(|()| Self {
            vertices: Vec::with_capacity(self.vertices.len() + 4),
            edges: Vec::with_capacity(self.edges.len() + 6),
            next_face: self.next_face + 1,
        });
        let place = |&vertex: &Point| {
            let height = plane.height(vertex);
            (height, halves[usize::from(height > 0.0)].add(vertex))
        };
        let places: Vec<(f64, u32)> = self.vertices.iter().map(place).collect();

        // Each face that is cut gets two new vertices, and an edge between them.
        let mut loose: Vec<(u32, [u32; 2])> = Vec::with_capacity(16);
        for &Edge { ends, faces } in &self.edges {
            let [(from, start), (to, end)] = ends.map(|vertex| places[vertex as usize]);
            let sides = [from, to].map(|height| usize::from(height > 0.0));
            if sides[0] == sides[1] {
                halves[sides[0]].edges.push(Edge { ends: [start, end], faces });
                continue;
            }
            let crossing = self.vertices[ends[0] as usize].lerp(self.vertices[ends[1] as usize], from / (from - to));
            let new = halves.each_mut().map(|half| half.add(crossing));
            halves[sides[0]].edges.push(Edge { ends: [start, new[sides[0]]], faces });
            halves[sides[1]].edges.push(Edge { ends: [end, new[sides[1]]], faces });
            loose.extend(faces.map(|face| (face, new)));
        }
        loose.sort_unstable();
        for pair in loose.chunks_exact(2) {
            for (side, half) in halves.iter_mut().enumerate() {
                half.edges.push(Edge { ends: [pair[0].1[side], pair[1].1[side]], faces: [pair[0].0, self.next_face] });
            }
        }
        halves
    }

    fn add(&mut self, vertex: Point) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }
}
