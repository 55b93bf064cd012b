//! The boundary of the solid across a mesh's openings: where the winding number passes smoothly through ½.
//!
//! That is part of the surface on which the number is ½ but for a whole number, which depends on the rim alone and
//! spans it like a soap film (Binysh and Alexander, "Maxwell's Theory of Solid Angle and the Construction of Knotted
//! Fields"). It is followed through a grid from the rim on, with a vertex in each cube and a quad around each edge that
//! it crosses (Gibson, "Constrained Elastic Surface Nets"). Across a flat opening it comes out flat.

use super::winding::Winding;
use crate::mesh::options::{Reporter, Task};
use crate::mesh::{Fallible, Point, mean};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use carom_math::{D3, Scalar, Vector};
use carom_shapes::Segment;

/// The cubes are as wide as the tolerance, but from this many to this many go along the mesh's diagonal.
const CUBES: [f64; 2] = [64.0, 2048.0];

/// The cubes grow until there are no more than this many, and this many times edges of the rim.
const MAX_CUBES: usize = 1 << 16;
const MAX_WORK: usize = 1 << 28;

/// How far the traced membrane is taken to be from the true one, in cubes.
const DOUBT: f64 = 0.25;

/// A corner of the grid, and the cube of which it is the lowest.
type Corner = [i32; 3];

/// Adds the membranes to `facets`, and returns how far they may be off.
pub(super) fn trace(
    winding: &Winding,
    task: &Task,
    reporter: &mut Reporter,
    facets: &mut Vec<[Point; 3]>,
) -> Fallible<f64> {
    let mut width = task.options.tolerance.at_most(task.size / CUBES[0]).at_least(task.size / CUBES[1]);
    let most = MAX_CUBES.min(MAX_WORK / winding.rim.len().max(1));
    loop {
        let mut grid = Grid { winding, width, phases: BTreeMap::new(), crossings: BTreeMap::new() };
        if let Some(vertices) = grid.vertices(most, reporter)? {
            let count = facets.len();
            for quad in grid.quads(&vertices) {
                reporter.poll()?;
                facets.extend([[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]]);
            }
            return Ok(if facets.len() > count { width * DOUBT } else { 0.0 });
        }
        width *= 2.0;
    }
}

struct Grid<'a> {
    winding: &'a Winding,
    width: f64,
    phases: BTreeMap<Corner, f64>,
    /// Where the membrane crosses the edge that runs from a corner along an axis.
    crossings: BTreeMap<(Corner, usize), Option<Point>>,
}

impl Grid<'_> {
    /// Keeps the grid's corners off the planes that models are built on.
    const SHIFT: Point = Point::new(0.302_775_637, 0.414_213_562, 0.367_879_441);

    fn position(&self, corner: Corner) -> Point {
        (Point::from(corner.map(f64::from)) + Self::SHIFT) * self.width
    }

    fn cube_of(&self, point: Point) -> Corner {
        (point / self.width - Self::SHIFT).to_array().map(floor)
    }

    /// A vertex for each cube that the membrane passes through. `None` if there are more than `most`.
    fn vertices(&mut self, most: usize, reporter: &mut Reporter) -> Fallible<Option<BTreeMap<Corner, Point>>> {
        let mut vertices = self.on_rim();
        let mut waiting: Vec<Corner> = vertices.keys().copied().collect();
        let mut seen: BTreeSet<Corner> = waiting.iter().copied().collect();
        while let Some(cube) = waiting.pop() {
            if seen.len() > most {
                return Ok(None);
            }
            reporter.poll()?;
            let mut crossings = Vec::new();
            for axis in 0..3 {
                for corner in ring(cube, axis, 1) {
                    if let Some(crossing) = self.crossing(corner, axis) {
                        crossings.push(crossing);
                        waiting.extend(ring(corner, axis, -1).into_iter().filter(|&neighbor| seen.insert(neighbor)));
                    }
                }
            }
            vertices.entry(cube).or_insert_with(|| mean(&crossings));
        }
        Ok(Some(vertices))
    }

    /// The cubes that the rim passes through, each with the point of it that is nearest to the cube's center.
    fn on_rim(&self) -> BTreeMap<Corner, Point> {
        let mut vertices = BTreeMap::<Corner, Point>::new();
        for &[start, end] in &self.winding.rim {
            let (edge, last) = (Segment::<D3<f64>> { start, end }, self.cube_of(end));
            let mut next = Some(self.cube_of(start));
            while let Some(cube) = next {
                let center = self.position(cube) + Point::filled(self.width / 2.0);
                let point = edge.nearest(center).point;
                let held = vertices.entry(cube).or_insert(point);
                if point.distance_squared(center) < held.distance_squared(center) {
                    *held = point;
                }
                // The edge leaves by the wall that it reaches first.
                let step = |axis: usize| (last[axis] - cube[axis]).signum();
                let wall = |axis: usize| center[axis] + f64::from(step(axis)) * self.width / 2.0;
                let earliness = |&axis: &usize| (start[axis] - wall(axis)) / (end[axis] - start[axis]);
                let exit = crate::sets::highest((0..3).filter(|&axis| step(axis) != 0), earliness);
                next = exit.map(|exit| moved(cube, exit.1, step(exit.1)));
            }
        }
        vertices
    }

    /// By how much the winding number is above ½, but for a whole number.
    fn phase(&self, point: Point) -> f64 {
        wrapped(self.winding.of_rim(point) - 0.5)
    }

    fn phase_at(&mut self, corner: Corner) -> f64 {
        self.phases.get(&corner).copied().unwrap_or_else(|| {
            let phase = self.phase(self.position(corner));
            self.phases.insert(corner, phase);
            phase
        })
    }

    fn crossing(&mut self, corner: Corner, axis: usize) -> Option<Point> {
        if let Some(&known) = self.crossings.get(&(corner, axis)) {
            return known;
        }
        let ends = [corner, moved(corner, axis, 1)].map(|end| (self.position(end), self.phase_at(end)));
        // Between ends that differ by more than ½ the phase has gone round the other way.
        let crosses = (ends[0].1 < 0.0) != (ends[1].1 < 0.0) && (ends[0].1 - ends[1].1).abs() < 0.5;
        let crossing = crosses.then(|| self.root(ends));
        self.crossings.insert((corner, axis), crossing);
        crossing
    }

    /// Where the phase is 0, between two points at which it has different signs, by the rule of false position.
    fn root(&self, mut ends: [(Point, f64); 2]) -> Point {
        let between = |[a, b]: [(Point, f64); 2]| a.0.lerp(b.0, a.1 / (a.1 - b.1));
        for _ in 0..8 {
            let point = between(ends);
            let phase = self.phase(point);
            let is_close = phase.abs() < 1e-3 * (ends[0].1 - ends[1].1).abs();
            ends[usize::from((phase < 0.0) == (ends[1].1 < 0.0))] = (point, phase);
            if is_close {
                break;
            }
        }
        between(ends)
    }

    /// Those where the winding number is ½ itself. At 1½ the solid is on both sides, and at −½ on neither.
    fn quads<'a>(&'a self, vertices: &'a BTreeMap<Corner, Point>) -> impl Iterator<Item = [Point; 4]> + 'a {
        let bounds_solid = |crossing: Point| (self.winding.at(crossing) - 0.5).abs() < 0.75;
        let crossed = self.crossings.iter().filter(move |(_, crossing)| crossing.is_some_and(bounds_solid));
        crossed.map(|(&(corner, axis), _)| {
            // The normal points out of the solid, to where the phase is lower.
            let mut quad = ring(corner, axis, -1).map(|cube| vertices[&cube]);
            if self.phases[&corner] < 0.0 {
                quad.reverse();
            }
            quad
        })
    }
}

fn moved(mut corner: Corner, axis: usize, step: i32) -> Corner {
    corner[axis] += step;
    corner
}

/// The corners of a square across `axis`, counterclockwise about it.
fn ring(corner: Corner, axis: usize, step: i32) -> [Corner; 4] {
    let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    [corner, moved(corner, u, step), moved(moved(corner, u, step), v, step), moved(corner, v, step)]
}

fn floor(value: f64) -> i32 {
    value as i32 - i32::from(value < f64::from(value as i32))
}

/// `value` less the nearest whole number.
fn wrapped(value: f64) -> f64 {
    value - f64::from(floor(value + 0.5))
}
