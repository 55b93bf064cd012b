//! The hull of some points for a trial. It is built in half the time of a [`Hull`](super::Hull), whose faces are tidied.

use super::cell::Plane;
use super::options::Task;
use super::wrap::thickened;
use super::{Point, area_normal, distinct};
use alloc::vec::Vec;
use carom_math::Linear;
use carom_shapes::internal::{hull_triangles, outermost};

/// How many vertices stand for a hull in a trial.
const SKETCH_VERTICES: usize = 48;

pub(super) struct Draft {
    pub triangles: Vec<[Point; 3]>,
}

impl Draft {
    /// It is grown if it would be flat. There must be a point.
    pub fn new(points: &[Point], task: &Task) -> Self {
        let points = thickened(points, task);
        let triangles = hull_triangles(&points).unwrap_or_default();
        Self { triangles: triangles.iter().map(|corners| corners.map(|corner| points[corner as usize])).collect() }
    }

    pub fn volume(&self) -> f64 {
        let cone = |&corners: &[Point; 3]| area_normal(corners).dot(corners[0] - self.triangles[0][0]);
        self.triangles.iter().map(cone).sum::<f64>() / 6.0
    }

    pub fn area(&self) -> f64 {
        self.triangles.iter().map(|&corners| area_normal(corners).length()).sum::<f64>() / 2.0
    }

    /// Each edge once.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        sides.filter(|[start, end]| start.to_array() < end.to_array())
    }

    pub fn faces(&self) -> Vec<Plane> {
        self.triangles.iter().copied().filter_map(Plane::of_triangle).collect()
    }
}

/// Those of `points` that are on their hull; all different ones if that is flat.
pub(super) fn extremes(points: &[Point]) -> Vec<Point> {
    let points = distinct(points).1;
    let Some(triangles) = hull_triangles(&points) else { return points };
    let mut corners = triangles.into_flattened();
    corners.sort_unstable();
    corners.dedup();
    corners.iter().map(|&corner| points[corner as usize]).collect()
}

/// A few of `points` whose hull is nearly that of all.
pub(super) fn sketch(points: &[Point]) -> Vec<Point> {
    let few = (points.len() > SKETCH_VERTICES).then(|| outermost(points, SKETCH_VERTICES)).flatten();
    few.map_or_else(|| points.to_vec(), |few| few.iter().map(|&index| points[index as usize]).collect())
}
