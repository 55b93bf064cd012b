//! Where to cut a piece: so that the hulls of the halves have little volume, and the worst hollow is cut through.

use super::cell::Plane;
use super::draft::Draft;
use super::gauge::Witness;
use super::options::Task;
use super::piece::{Piece, flush, inner_corners};
use super::solid::Solid;
use super::{Point, area_normal, bounds_of, distinct, mean, span};
use crate::sets::{Ranked, highest, number_distinct};
use alloc::{vec, vec::Vec};
use carom_math::{Linear, Scalar, Vector};

/// About how many points stand for a piece while cuts are compared.
const SKETCH_POINTS: usize = 128;

/// The cost of the difference between the halves, for each unit of their volume. It decides where no single cut saves
/// any volume, as in a hollow ball.
const IMBALANCE: f64 = 0.03;

/// The cost of missing the worst hollow, for each unit of volume.
const MISS: f64 = 0.03;

/// Each hull counts with a coat of this share of the hollow's depth, or else thin things would be cut lengthwise.
const COAT: f64 = 0.2;

/// The cost of a cut along a flat face, for each unit of volume. It takes a wall off a hollow box in one piece.
const ALONG_FACE: f64 = 0.99;

/// How many planes of the piece's own facets are tried.
const FACE_CUTS: usize = 6;

/// A plane that leaves some of the piece on each side, unless the piece is a speck.
pub(super) fn choose(piece: &Piece, witness: Witness, solid: &Solid, task: &Task) -> Plane {
    let halving = Plane::between(span(&piece.extremes));
    let is_beyond = |face: &Plane| face.height(witness.point) > witness.distance() / 2.0;
    if piece.extremes.len() > task.options.max_vertices
        && Draft::new(&piece.extremes, task).faces().iter().any(is_beyond)
    {
        // It is the cap on vertices that stands out, and no hollow.
        return halving;
    }
    let sketch = Sketch::new(piece, witness, solid, task);
    let free = through_hollow(piece, witness, solid).into_iter().chain([halving]).map(|it| (it, sketch.cost(it)));
    let flush =
        along_faces(piece, task).into_iter().map(|it| (it, sketch.volumes(it).iter().sum::<f64>() * ALONG_FACE));
    match highest(free.chain(flush), |&(_, cost)| -cost) {
        Some(Ranked(_, (plane, cost))) if cost.is_finite() => sketch.improve(plane, cost),
        _ => halving,
    }
}

/// Planes through the witness: across the mesh's axes, and around the way from the witness to the solid.
fn through_hollow(piece: &Piece, witness: Witness, solid: &Solid) -> Vec<Plane> {
    let foot = solid.triangle(witness.nearest.facet).nearest(witness.point).point;
    let inward = (mean(&piece.extremes) - witness.point).normalize_or(Point::Y);
    let [a, b] = span(&piece.extremes);
    let mut normals = vec![Point::X, Point::Y, Point::Z];
    for (axis, count) in [((foot - witness.point).normalize_or(inward), 4), (inward, 4)] {
        let u = (b - a).reject_from(axis).normalize_or(axis.any_perpendicular());
        let v = axis.cross(u);
        normals.extend([u, v, (u + v).normalize(), (u - v).normalize()].into_iter().take(count));
    }
    normals.into_iter().map(|normal| Plane::through(witness.point, normal)).collect()
}

/// The planes of the largest flat faces that have some of the piece in front of them.
fn along_faces(piece: &Piece, task: &Task) -> Vec<Plane> {
    let with_area = |&facet: &[Point; 3]| Some((Plane::of_triangle(facet)?, area_normal(facet).length()));
    let planes: Vec<(Plane, f64)> = piece.facets.iter().filter_map(with_area).collect();
    let key =
        |plane: Plane| plane.normal.extend(plane.offset / task.size).to_array().map(|x| (x * 1e3 + 1e4 + 0.37) as i32);
    let (numbers, firsts) = number_distinct(planes.iter().map(|&(plane, _)| key(plane)));
    // The area of each face, and its largest facet, whose plane is the most exact.
    let mut faces: Vec<(f64, (Plane, f64))> = firsts.iter().map(|&first| (0.0, planes[first as usize])).collect();
    for (&number, &facet) in numbers.iter().zip(&planes) {
        let (area, largest) = &mut faces[number as usize];
        *area += facet.1;
        *largest = if facet.1 > largest.1 { facet } else { *largest };
    }
    faces.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = faces.iter().map(|face| face.0).sum::<f64>() / 200.0;
    let large = faces.iter().take_while(|face| face.0 > least).map(|&(_, (plane, _))| plane);
    let cuts = |plane: &Plane| piece.extremes.iter().any(|&point| plane.height(point) > task.options.tolerance);
    if !task.options.shell {
        return large.filter(cuts).take(FACE_CUTS).collect();
    }
    // A shell's face has two fronts and nothing behind it, so the cut is just in front, and peels the face off.
    let gap = 3.0 * flush(task);
    let fronts =
        |Plane { normal, offset }| [1.0, -1.0].map(|it| Plane { normal: normal * it, offset: offset * it + gap });
    large.flat_map(fronts).filter(cuts).take(FACE_CUTS).collect()
}

/// A piece as a few points and the edges between them.
struct Sketch<'a> {
    points: Vec<Point>,
    edges: Vec<[u32; 2]>,
    piece: &'a Piece,
    witness: Witness,
    solid: &'a Solid,
    task: &'a Task,
}

impl<'a> Sketch<'a> {
    /// Of the vertices in each cube of a grid, the outermost stands for all.
    fn new(piece: &'a Piece, witness: Witness, solid: &'a Solid, task: &'a Task) -> Self {
        let (vertex_of, vertices) = distinct(piece.facets.as_flattened());
        let bounds = bounds_of(piece.extremes.iter().copied());

        let mut width = bounds.half_extents().length() / if vertices.len() > SKETCH_POINTS { 16.0 } else { 1e6 };
        let (cube_of, firsts) = loop {
            let cube = |&vertex: &Point| ((vertex - bounds.min()) / width).to_array().map(|value| value as i32);
            let (cube_of, firsts) = number_distinct(vertices.iter().map(cube));
            if firsts.len() <= SKETCH_POINTS {
                break (cube_of, firsts);
            }
            width *= Scalar::sqrt(firsts.len() as f64 / SKETCH_POINTS as f64).at_least(1.1);
        };
        let mut points: Vec<Point> = firsts.iter().map(|&first| vertices[first as usize]).collect();
        for (&vertex, &cube) in vertices.iter().zip(&cube_of) {
            if vertex.distance_squared(bounds.center()) > points[cube as usize].distance_squared(bounds.center()) {
                points[cube as usize] = vertex;
            }
        }
        points.extend(inner_corners(&piece.cell, solid, task));

        let sides = vertex_of.chunks(3).flat_map(|it| [[it[0], it[1]], [it[1], it[2]], [it[2], it[0]]]);
        let sides = sides.map(|ends| ends.map(|vertex| cube_of[vertex as usize])).filter(|[a, b]| a != b);
        let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { points, edges, piece, witness, solid, task }
    }

    fn cost(&self, plane: Plane) -> f64 {
        let [below, above] = self.volumes(plane);
        let misses = plane.height(self.witness.point).abs() > self.witness.distance() * 1.01;
        (below + above) * if misses { 1.0 + MISS } else { 1.0 } + IMBALANCE * (below - above).abs()
    }

    /// Those of the hulls on the two sides, with their coats. One is infinite if a side is empty.
    fn volumes(&self, plane: Plane) -> [f64; 2] {
        let flush = flush(self.task);
        let crossing = |a: Point, b: Point| {
            let (from, to) = (plane.height(a), plane.height(b));
            let is_across = from.at_most(to) < -flush && from.at_least(to) > flush;
            is_across.then(|| a.lerp(b, from / (from - to)))
        };
        let mut halves = [Vec::new(), Vec::new()];
        let mut section = Vec::new();
        for &point in &self.points {
            let height = plane.height(point);
            if height.abs() > flush {
                halves[usize::from(height > 0.0)].push(point);
            }
        }
        if halves.iter().any(Vec::is_empty) {
            return [f64::INFINITY, 0.0];
        }
        // A point on the plane goes to the sides that its edges lead to.
        for &[a, b] in &self.edges {
            let [a, b] = [a, b].map(|end| self.points[end as usize]);
            section.extend(crossing(a, b));
            for (on, off) in [(a, b), (b, a)] {
                if plane.height(on).abs() <= flush && plane.height(off).abs() > flush {
                    halves[usize::from(plane.height(off) > 0.0)].push(on);
                }
            }
        }
        let cell = &self.piece.cell;
        let corners = cell.edges.iter().map(|edge| edge.ends.map(|end| cell.vertices[end as usize]));
        section.extend(corners.filter_map(|[a, b]| crossing(a, b)).filter(|&point| self.solid.contains(point)));

        halves.map(|mut half| {
            half.extend(&section);
            let draft = Draft::new(&half, self.task);
            draft.volume() + draft.area() * COAT * self.witness.distance()
        })
    }

    /// Shifts and tilts a plane for as long as that lowers its `cost`, in smaller and smaller steps.
    fn improve(&self, mut plane: Plane, mut cost: f64) -> Plane {
        let [a, b] = span(&self.piece.extremes);
        for step in [0.3, 0.15, 0.07] {
            for motion in 0..3 {
                let pivot = self.witness.point - plane.normal * plane.height(self.witness.point);
                let u = plane.normal.any_perpendicular().normalize();
                let (tilt, shift) =
                    [(Point::ZERO, a.distance(b) / 3.0), (u, 0.0), (plane.normal.cross(u), 0.0)][motion];
                for step in [step, -step] {
                    let normal = (plane.normal + tilt * step).normalize();
                    let moved = Plane::through(pivot + normal * (shift * step), normal);
                    let moved_cost = self.cost(moved);
                    if moved_cost < cost * 0.999 {
                        (plane, cost) = (moved, moved_cost);
                        break;
                    }
                }
            }
        }
        plane
    }
}
