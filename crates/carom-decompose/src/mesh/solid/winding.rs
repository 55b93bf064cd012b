//! The generalized winding number: the solid angle of a surface over 4π. Jacobson, Kavan and Sorkine-Hornung, "Robust
//! Inside-Outside Segmentation using Generalized Winding Numbers".
//!
//! We do not sum over the triangles. A curtain that hangs from the rim to infinity closes the surface, and the number
//! of the two together is the signed count of what a ray away from the curtain hits. So only the curtain's solid angle
//! is summed, and a closed mesh has none.

use super::{tidy, tree_of};
use crate::DecomposeError;
use crate::limits::MAX_OPEN_EDGES;
use crate::mesh::{Fallible, Point};
use alloc::{format, vec::Vec};
use carom_broad::internal::StaticTree;
use carom_math::{D3, Linear, Real};
use core::f64::consts::TAU;

/// The direction of the ray, of length 1. No model is aligned with it, so a ray does not happen on an edge.
const UP: Point = Point::new(0.137_281_904_551_7, 0.985_976_264_034_646_7, 0.094_891_967_220_3);

pub(super) struct Winding {
    pub facets: Vec<[Point; 3]>,
    /// The edges that no other triangle runs back along.
    pub rim: Vec<[Point; 2]>,
    tree: StaticTree<D3<f64>>,
}

impl Winding {
    pub fn new(vertices: &[Point], triangles: &[[u32; 3]]) -> Fallible<Self> {
        let mut rim = Vec::new();
        for sides in tidy::sorted_sides(triangles).chunk_by(|a, b| a.ends == b.ends) {
            let surplus: isize = sides.iter().map(|side| if side.is_rising { 1 } else { -1 }).sum();
            let [low, high] = sides[0].ends.map(|vertex| vertices[vertex as usize]);
            rim.extend((0..surplus.abs()).map(|_| if surplus > 0 { [low, high] } else { [high, low] }));
        }
        if rim.len() > MAX_OPEN_EDGES {
            let expected = format!("at most {MAX_OPEN_EDGES} (weld the mesh, or take it as a shell)");
            return Err(DecomposeError::invalid("the number of a mesh's open edges", expected, rim.len()));
        }
        let facets = tidy::corners(vertices, triangles);
        Ok(Self { tree: tree_of(&facets), facets, rim })
    }

    pub fn at(&self, point: Point) -> f64 {
        f64::from(self.hits(point)) + self.of_rim(point)
    }

    /// The winding number, but for a whole number. As a phase it is smooth everywhere but on the rim.
    pub fn of_rim(&self, point: Point) -> f64 {
        // Half the solid angle of a strip of the curtain is the angle of a complex number (Van Oosterom and Strackee,
        // "The Solid Angle of a Plane Triangle"). Multiplying those, and counting turns, saves an arctangent for each.
        let (mut real, mut imaginary, mut turns) = (1.0, 0.0, 0);
        for &[start, end] in &self.rim {
            let (a, b) = (start - point, end - point);
            let (length_a, length_b) = (a.length(), b.length());
            let x = length_a * length_b + a.dot(b) - a.dot(UP) * length_b - b.dot(UP) * length_a;
            let y = a.cross(b).dot(UP);
            let product = [real * x - imaginary * y, real * y + imaginary * x];
            let norm = product[0].abs() + product[1].abs();
            if norm > 0.0 {
                let is_below = [imaginary, y, product[1]].map(|value| value < 0.0);
                turns += i32::from(is_below == [false, false, true]) - i32::from(is_below == [true, true, false]);
                [real, imaginary] = product.map(|value| value / norm);
            }
        }
        -(f64::from(turns) + f64::angle_of(real, imaginary) / TAU)
    }

    /// The facets that the ray leaves by, less those that it enters by.
    fn hits(&self, point: Point) -> i32 {
        let mut count = 0;
        self.tree.search_ray(point, UP, f64::MAX, |facet, limit| {
            let [a, b, c] = self.facets[facet as usize].map(|corner| corner - point);
            // Two facets get exactly opposite numbers for their common edge, so no ray slips between them.
            let across = a.cross(b);
            let signs = [across.dot(UP), b.cross(c).dot(UP), c.cross(a).dot(UP), across.dot(c)];
            count += i32::from(signs.iter().all(|&it| it > 0.0)) - i32::from(signs.iter().all(|&it| it < 0.0));
            limit
        });
        count
    }
}
