//! A mesh in the plane is a filled region, and what collides is its outline.

use super::weld::{Welded, edge_key, sides};
use super::{Facet, neighbors};
use crate::mass::Moments;
use alloc::vec::Vec;

pub(crate) fn surface(mesh: &Welded) -> (Vec<Facet>, Moments) {
    let triangles = mesh.proper_triangles();
    let Some(first) = triangles.first() else { return (Vec::new(), Moments::ZERO) };
    let moments = Moments::covered(mesh.point(first[0]), triangles.iter().map(|&triangle| mesh.corners(triangle)));

    let counterclockwise = |&[a, b, c]: &[u32; 3]| if mesh.normal([a, b, c]).z > 0.0 { [a, b, c] } else { [a, c, b] };
    let mut edges: Vec<_> = triangles.iter().map(counterclockwise).flat_map(sides).collect();
    edges.sort_unstable_by_key(|&edge| edge_key(edge));
    // An edge that is run both ways has a triangle on either side.
    let mut facets: Vec<_> = edges
        .chunk_by(|&a, &b| edge_key(a) == edge_key(b))
        .filter(|runs| runs.iter().all(|&run| run == runs[0]))
        .map(|runs| Facet::alone([runs[0][0], runs[0][1], Facet::NONE]))
        .collect();
    neighbors::link::<2>(mesh, &mut facets);
    (facets, moments)
}
