//! A mesh in space is a surface, and has mass only if it encloses a solid.

use super::weld::{Welded, distinct, edge_key, sides};
use super::{Facet, neighbors};
use crate::mass::Moments;
use alloc::vec::Vec;
use carom_math::{Linear, Sym3};

pub(crate) fn surface(mesh: &Welded) -> (Vec<Facet>, Moments) {
    let mut facets: Vec<_> = mesh.proper_triangles().into_iter().map(Facet::alone).collect();
    neighbors::link::<3>(mesh, &mut facets);
    (facets, solid(mesh).unwrap_or(Moments::ZERO))
}

fn solid(mesh: &Welded) -> Option<Moments> {
    // Triangles without area may close a seam, and two back to back may be where two solids touch. Both count here.
    let triangles = distinct(&mesh.triangles, |[a, b, c]| [a, b, c].min([b, c, a]).min([c, a, b]));
    let origin = mesh.point(triangles.first()?[0]);
    if !is_closed_and_oriented(&triangles) {
        return None;
    }
    let moments = Moments::inside(origin, triangles.iter().map(|&triangle| mesh.corners(triangle)));
    // A sheet with two sides is closed, but encloses only what rounding has moved its corners by.
    let swept =
        |&triangle: &[u32; 3]| mesh.normal(triangle).length() / 2.0 * (mesh.point(triangle[0]) - origin).length();
    let rounding = mesh.precision * triangles.iter().map(swept).sum::<f64>();
    // A part that is wound the other way counts as a cavity. If it lies outside the rest, no solid has these moments.
    let Sym3 { xx, yy, zz, xy, xz, yz } = moments.spread;
    let minor = xx * yy - xy * xy;
    let determinant = (minor / xx) * (zz - xz * xz / xx) - (yz - xy * xz / xx) * (yz - xy * xz / xx);
    (moments.volume > rounding && xx > 0.0 && minor > 0.0 && determinant > 0.0).then_some(moments)
}

/// Whether every edge is run as often one way as the other.
fn is_closed_and_oriented(triangles: &[[u32; 3]]) -> bool {
    let runs = |forward: fn(&[u32; 2]) -> bool| {
        let mut edges: Vec<_> = triangles.iter().copied().flat_map(sides).filter(forward).map(edge_key).collect();
        edges.sort_unstable();
        edges
    };
    runs(|[a, b]| a < b) == runs(|[a, b]| a > b)
}
