//! Drops a mesh's doubles, and winds the rest outward.

use super::winding::Winding;
use crate::mesh::options::{Reporter, Task};
use crate::mesh::{Fallible, Point, area_normal, distinct, mean};
use crate::sets::number_distinct;
use alloc::{vec, vec::Vec};
use carom_math::{Linear, Vector};
use core::mem;

/// At how many of its triangles a patch is asked which way it faces.
const SAMPLES: usize = 16;

/// A patch is turned over if the winding number on it is below this. A flat sheet has 0, and stays as it was given.
const INSIDE_OUT: f64 = -0.01;

/// The mesh with one vertex for each position, and the first triangle for each three of them.
pub(super) fn without_doubles(vertices: &[Point], triangles: &[[u32; 3]]) -> (Vec<Point>, Vec<[u32; 3]>) {
    let (numbers, vertices) = distinct(vertices);
    let welded = triangles.iter().map(|corners| corners.map(|vertex| numbers[vertex as usize]));
    let welded: Vec<_> = welded.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    let (_, kept) = number_distinct(welded.iter().copied().map(|mut corners| {
        corners.sort_unstable();
        corners
    }));
    (vertices, kept.iter().map(|&index| welded[index as usize]).collect())
}

pub(super) fn corners(vertices: &[Point], triangles: &[[u32; 3]]) -> Vec<[Point; 3]> {
    triangles.iter().map(|corners| corners.map(|vertex| vertices[vertex as usize])).collect()
}

/// A side of a triangle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// The lower first.
    pub ends: [u32; 2],
    triangle: u32,
    /// Whether the triangle runs from the lower to the higher.
    pub is_rising: bool,
}

pub(super) fn sorted_sides(triangles: &[[u32; 3]]) -> Vec<Side> {
    let sides = triangles.iter().zip(0..).flat_map(|(&[a, b, c], triangle)| {
        [[a, b], [b, c], [c, a]].map(|[p, q]| Side { ends: [p.min(q), p.max(q)], triangle, is_rising: p < q })
    });
    let mut sides: Vec<_> = sides.collect();
    sides.sort_unstable();
    sides
}

/// Winds each patch as most of it is wound, and then turns over those that are inside out.
///
/// On a surface the winding number is the mean of its two sides. That is ½ on a body and on a cavity in one, and −½
/// on a body that is inside out, and on its cavities.
pub(super) fn oriented(
    vertices: &[Point],
    mut triangles: Vec<[u32; 3]>,
    task: &Task,
    reporter: &mut Reporter,
) -> Fallible<Winding> {
    let area = |corners: [u32; 3]| area_normal(corners.map(|vertex| vertices[vertex as usize])).length();
    let patches = patches(&triangles);
    for patch in &patches {
        let vote = |&(triangle, differs): &(usize, bool)| area(triangles[triangle]) * if differs { 1.0 } else { -1.0 };
        let most_differ = patch.iter().map(vote).sum::<f64>() > 0.0;
        patch.iter().filter(|member| member.1 != most_differ).for_each(|member| triangles[member.0].reverse());
    }

    let winding = Winding::new(vertices, &triangles)?;
    let mut is_changed = false;
    for patch in &patches {
        reporter.poll()?;
        let (mut sum, mut weight) = (0.0, 0.0);
        for &(triangle, _) in patch.iter().step_by(patch.len().div_ceil(SAMPLES)) {
            let corners = winding.facets[triangle];
            let normal = area_normal(corners);
            let in_front = mean(&corners) + normal.normalize_or_zero() * task.rounding;
            sum += (winding.at(in_front) + 0.5) * normal.length();
            weight += normal.length();
        }
        if sum < INSIDE_OUT * weight {
            patch.iter().for_each(|member| triangles[member.0].reverse());
            is_changed = true;
        }
    }
    if is_changed { Winding::new(vertices, &triangles) } else { Ok(winding) }
}

/// The triangles that hang together by edges which have just two, each with whether it is wound unlike the first.
fn patches(triangles: &[[u32; 3]]) -> Vec<Vec<(usize, bool)>> {
    let mut links = Vec::new();
    for sides in sorted_sides(triangles).chunk_by(|a, b| a.ends == b.ends) {
        if let [a, b] = sides {
            let differs = a.is_rising == b.is_rising;
            links.extend([(a.triangle, b.triangle, differs), (b.triangle, a.triangle, differs)]);
        }
    }
    links.sort_unstable();

    let (mut patches, mut is_seen) = (Vec::new(), vec![false; triangles.len()]);
    for first in 0..triangles.len() {
        if mem::replace(&mut is_seen[first], true) {
            continue;
        }
        let (mut patch, mut next) = (vec![(first, false)], 0);
        while let Some(&(triangle, is_unlike)) = patch.get(next) {
            let own = &links[links.partition_point(|link| (link.0 as usize) < triangle)..];
            for &(_, neighbor, differs) in own.iter().take_while(|link| link.0 as usize == triangle) {
                if !mem::replace(&mut is_seen[neighbor as usize], true) {
                    patch.push((neighbor as usize, is_unlike != differs));
                }
            }
            next += 1;
        }
        patches.push(patch);
    }
    patches
}
