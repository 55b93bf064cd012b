//! The hull of some points as a part must be: never flat, and within the cap on vertices. It always holds the points.

use super::cell::{Cell, Plane};
use super::options::Task;
use super::{Fallible, Hull, Point, area_normal, span};
use crate::sets::{Ranked, highest};
use alloc::borrow::Cow;
use carom_math::{D3, Linear, Scalar, Vector};
use carom_shapes::Obb;

/// A hull that is thinner than this many roundings might be flat once it is rounded.
const THINNEST: f64 = 16.0;

/// What is flat grows by this share of the tolerance on each side.
const SKIN: f64 = 1.0 / 16.0;

pub(super) fn wrap(points: &[Point], task: &Task) -> Fallible<Hull> {
    let hull = Hull::new(&*thickened(points, task))?;
    if hull.vertices().len() <= task.options.max_vertices { Ok(hull) } else { carve(&hull, task) }
}

/// `points`, spread out if they are a sheet, a needle or a speck.
pub(super) fn thickened<'a>(points: &'a [Point], task: &Task) -> Cow<'a, [Point]> {
    let thinnest = THINNEST * task.rounding;
    let [a, b] = span(points);
    let along = (b - a).normalize_or(Point::X);
    let widest = highest(points, |&&point| area_normal([a, b, point]).length_squared()).map_or(a, |it| *it.1);
    let across = (widest - a).reject_from(along);
    // Across a needle there is only noise, which may point along it.
    let normal =
        along.cross(if across.length() > task.rounding { across } else { along.any_perpendicular() }).normalize();

    let skin = (task.options.tolerance.at_most(task.size / 16.0) * SKIN).at_least(thinnest / 2.0);
    let mut points = Cow::Borrowed(points);
    for axis in [normal, normal.cross(along), along] {
        if points.iter().all(|&point| axis.dot(point - a).abs() < thinnest) {
            points = points.iter().flat_map(|&point| [point - axis * skin, point + axis * skin]).collect();
        }
    }
    points
}

/// A hull around `hull` within the cap: its box, from which its own planes cut off the corners that stand out most.
fn carve(hull: &Hull, task: &Task) -> Fallible<Hull> {
    let frame = Obb::<D3<f64>>::from_points(hull.vertices())?;
    let arm = |axis| frame.pose().rotation * Point::along(axis, frame.half_extents()[axis]);
    let (mut cell, mut planes) = (Cell::of_box(frame.center(), [0, 1, 2].map(arm)), Plane::of_faces(hull));
    // Each plane is tried once, and a few may fail before one fits that leaves as many vertices as it takes.
    let mut failures = 0;
    while failures < 8 {
        let excess = |plane: Plane| cell.vertices.iter().map(|&it| plane.height(it)).fold(0.0, f64::at_least);
        let Some(Ranked(excess, deepest)) = highest(0..planes.len(), |&index| excess(planes[index])) else { break };
        if excess <= task.rounding {
            break;
        }
        let [rest, _] = cell.split(planes.swap_remove(deepest), task.rounding);
        if rest.vertices.len() <= task.options.max_vertices {
            cell = rest;
        } else {
            failures += 1;
        }
    }
    Ok(Hull::new(cell.vertices)?)
}
