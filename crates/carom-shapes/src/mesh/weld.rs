//! A mesh in which each position has one index.

use super::Role;
use super::groups::for_each_group;
use crate::limits::{FLAT_ROUNDINGS, min_size};
use crate::space::{Point, to_point};
use alloc::{vec, vec::Vec};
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
        let firsts = first_equals(&points);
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

    pub(super) fn point_count(&self) -> usize {
        self.points.len()
    }

    /// What each triangle counts for.
    pub(super) fn roles(&self) -> Vec<Role> {
        let mut roles = vec![Role::Double; self.triangles.len()];
        let items = self.triangles.iter().zip(0..).map(|(&corners, index)| {
            let [a, b, c] = corners;
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            (low, [a + b + c - low - high, high], index)
        });
        for_each_group(items, self.points.len(), |same| {
            let is_rising =
                |index: u32| sides(self.triangles[index as usize]).iter().filter(|[a, b]| a < b).count() == 2;
            let first = same[0].1;
            let has_twin = same[1..].iter().any(|&(_, other)| is_rising(other) != is_rising(first));
            roles[first as usize] = match (self.has_area(self.triangles[first as usize]), has_twin) {
                (true, false) => Role::Facet,
                (true, true) => Role::Wall,
                (false, false) => Role::Sliver,
                (false, true) => Role::Double,
            };
        });
        roles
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

/// For each point, the index of the first that equals it.
fn first_equals(points: &[Point]) -> Vec<u32> {
    // Adding 0 turns -0 into 0.
    let bits = |index: u32| points[index as usize].to_array().map(|value| (value + 0.0).to_bits());
    let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let buckets = points.len().div_ceil(4);
    let bucket = |index: u32| (((bits(index).iter().fold(0, mix) >> 32) * buckets as u64) >> 32) as u32;
    let mut firsts = vec![0; points.len()];
    for_each_group((0..points.len() as u32).map(|index| (bucket(index), bits(index), index)), buckets, |equals| {
        equals.iter().for_each(|&(_, index)| firsts[index as usize] = equals[0].1);
    });
    firsts
}
