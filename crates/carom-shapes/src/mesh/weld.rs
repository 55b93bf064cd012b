//! A mesh in which each position has one index.

use crate::limits::{FLAT_ROUNDINGS, min_size};
use crate::space::{Point, to_point};
use alloc::vec::Vec;
use carom_math::{Linear, Real, RealSpace, Scalar};

pub(crate) struct Welded {
    points: Vec<Point>,
    /// The given triangles, in which each vertex is replaced by the first that has its position.
    pub(super) triangles: Vec<[u32; 3]>,
    /// The relative precision of the given numbers.
    pub(super) precision: f64,
    /// Twice the area below which a triangle has none.
    least_area: f64,
}

impl Welded {
    pub(super) fn new<S: RealSpace>(vertices: &[S::Vector], triangles: &[[u32; 3]]) -> Self {
        let points: Vec<_> = vertices.iter().map(|&vertex| to_point::<S>(vertex)).collect();
        // Adding 0 turns -0 into 0.
        let firsts = first_equals(points.iter().map(|point| point.to_array().map(|value| (value + 0.0).to_bits())));
        let triangles = triangles.iter().map(|corners| corners.map(|vertex| firsts[vertex as usize])).collect();
        let shortest = min_size::<S::Scalar>().to_f64();
        Self { points, triangles, precision: S::Scalar::EPSILON.to_f64(), least_area: shortest * shortest }
    }

    pub(super) fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    pub(super) fn corners(&self, triangle: [u32; 3]) -> [Point; 3] {
        triangle.map(|vertex| self.point(vertex))
    }

    /// The normal that is twice as long as the triangle has area.
    pub(super) fn normal(&self, triangle: [u32; 3]) -> Point {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a)
    }

    /// The triangles that have area, in order, and of those with the same corners only the first.
    pub(super) fn proper_triangles(&self) -> Vec<[u32; 3]> {
        let mut triangles = distinct(&self.triangles, |mut corners| {
            corners.sort_unstable();
            corners
        });
        triangles.retain(|&triangle| self.has_area(triangle));
        triangles
    }

    /// Whether the triangle is wide enough that its normal survives rounding in the mesh's own precision.
    fn has_area(&self, triangle: [u32; 3]) -> bool {
        let [a, b, c] = self.corners(triangle);
        let longest_squared = [b - a, c - b, a - c].map(Linear::length_squared).into_iter().fold(0.0, f64::at_least);
        self.normal(triangle).length() > (FLAT_ROUNDINGS * self.precision * longest_squared).at_least(self.least_area)
    }
}

/// The sides of a triangle, in order.
pub(super) fn sides([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The same number for both directions of an edge.
pub(super) fn edge_key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// The first triangle for each `key`, in order.
pub(super) fn distinct(triangles: &[[u32; 3]], key: impl Fn([u32; 3]) -> [u32; 3]) -> Vec<[u32; 3]> {
    let firsts = first_equals(triangles.iter().map(|&triangle| key(triangle)));
    (0..).zip(firsts).filter(|(index, first)| index == first).map(|(index, _)| triangles[index as usize]).collect()
}

/// For each key, the index of the first that equals it.
fn first_equals<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut sorted: Vec<(K, u32)> = keys.zip(0..).collect();
    sorted.sort_unstable();
    let mut firsts = alloc::vec![0; sorted.len()];
    for equals in sorted.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in equals {
            firsts[index as usize] = equals[0].1;
        }
    }
    firsts
}
