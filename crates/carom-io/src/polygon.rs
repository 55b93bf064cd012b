//! Cuts a polygon into triangles by clipping ears (Meisters, "Polygons Have Ears").
//!
//! Unlike the usual libraries, it keeps corners that lie on a straight edge. The face next door
//! uses them, so dropping one would open a closed mesh.

use std::array;
use std::collections::VecDeque;

use carom_dynamics::f64::d3::*;

use crate::ReadErrorKind;
use crate::limits::MAX_CORNERS;

/// The most that the squares of a file's polygons' corner counts add up to: 50 polygons of the largest size.
const MAX_WORK: u64 = 50 * (MAX_CORNERS * MAX_CORNERS) as u64;

/// Keeps a file of very many very large polygons from taking hours.
#[derive(Default)]
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) fn spend_on(&mut self, corners: usize) -> Result<(), ReadErrorKind> {
        self.0 += (corners * corners) as u64;
        ReadErrorKind::check_count("as the sum of the squares of its faces' corner counts", self.0, MAX_WORK)
    }
}

type Point = [f64; 2];

/// Appends n − 2 triangles, wound like the outline. It may be concave, and may touch itself to enclose a hole.
pub(crate) fn triangulate(vertices: &[[f64; 3]], outline: &[u32], triangles: &mut Vec<[u32; 3]>) {
    match *outline {
        [a, b, c] => return triangles.push([a, b, c]),
        [a, b, c, d] if is_inner_diagonal([a, b, c, d].map(|index| vertices[index as usize])) => {
            return triangles.extend([[a, b, c], [a, c, d]]);
        }
        _ => {}
    }
    let corners: Vec<_> = outline.iter().map(|&index| vertices[index as usize]).collect();
    let mut ring = Ring::new(flatten(&corners));
    let mut suspects: VecDeque<usize> = (1..outline.len()).chain([0]).collect();
    let mut last_neighbor = 0;

    for _ in 2..outline.len() {
        // What is left without an ear has no area or crosses itself, and any cut will do.
        let ear = std::iter::from_fn(|| suspects.pop_front()).find(|&corner| ring.is_ear(corner));
        let [before, corner, after] = ring.clip(ear.unwrap_or(last_neighbor));
        triangles.push([before, corner, after].map(|corner| outline[corner]));
        // Only a neighbor can have become an ear.
        suspects.extend([before, after]);
        last_neighbor = after;
    }
}

/// Whether a cut from the first corner to the third leaves halves that face the same way, as with most quads.
fn is_inner_diagonal([a, b, c, d]: [[f64; 3]; 4]) -> bool {
    let [first, diagonal, last] = [b, c, d].map(|corner| Vec3::from(corner) - Vec3::from(a));
    first.cross(diagonal).dot(diagonal.cross(last)) > 0.0
}

/// The corners as seen along the axis that shows the most area, from the side where they run counterclockwise.
fn flatten(corners: &[[f64; 3]]) -> Vec<Point> {
    let seen_along = |axis: usize, corner: &[f64; 3]| [corner[(axis + 1) % 3], corner[(axis + 2) % 3]];
    let areas: [f64; 3] = array::from_fn(|axis| {
        let fan = corners.windows(2).map(|edge| [&corners[0], &edge[0], &edge[1]]);
        fan.map(|triangle| turn(triangle.map(|corner| seen_along(axis, corner)))).sum()
    });
    let axis = (1..3).fold(0, |best, axis| if areas[axis].abs() > areas[best].abs() { axis } else { best });
    corners.iter().map(|corner| seen_along(axis, corner)).map(|[x, y]| [x, y * areas[axis].signum()]).collect()
}

/// Twice a triangle's area: positive if it turns left.
fn turn([a, b, c]: [Point; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// What is left of a counterclockwise polygon.
struct Ring {
    points: Vec<Point>,
    /// The corners before and after each one.
    neighbors: Vec<[usize; 2]>,
    clipped: Vec<bool>,
}

impl Ring {
    fn new(points: Vec<Point>) -> Self {
        let count = points.len();
        let neighbors = (0..count).map(|corner| [(corner + count - 1) % count, (corner + 1) % count]).collect();
        Self { points, neighbors, clipped: vec![false; count] }
    }

    fn is_ear(&self, corner: usize) -> bool {
        if self.clipped[corner] {
            return false;
        }
        let [before, after] = self.neighbors[corner];
        let triangle @ [a, b, c] = [before, corner, after].map(|corner| self.points[corner]);
        if turn(triangle) == 0.0 {
            // A repeated corner or a spike can go. One on a straight edge waits for a triangle with area.
            return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) <= 0.0;
        }
        let intrudes = |point: Point| {
            [[a, b, point], [b, c, point], [c, a, point]].into_iter().all(|side| turn(side) >= 0.0)
                && !triangle.contains(&point)
        };
        let mut remaining = self.points.iter().zip(&self.clipped).filter(|(_, clipped)| !**clipped);
        turn(triangle) > 0.0 && !remaining.any(|(&point, _)| intrudes(point))
    }

    /// Removes a corner, and returns the triangle that goes with it.
    fn clip(&mut self, corner: usize) -> [usize; 3] {
        let [before, after] = self.neighbors[corner];
        self.neighbors[before][1] = after;
        self.neighbors[after][0] = before;
        self.clipped[corner] = true;
        [before, corner, after]
    }
}
