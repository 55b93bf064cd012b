//! A mesh in the plane is a filled region, and what collides is its outline.

use super::groups::{edge_item, for_each_group};
use super::weld::{Welded, sides};
use super::{Role, Surface, neighbors};
use crate::mass::Moments;
use alloc::vec::Vec;

pub(crate) fn surface(mesh: &Welded) -> Surface {
    let roles = mesh.roles();
    let proper = (0..roles.len()).filter(|&index| roles[index].collides());
    let turns_left = |index: usize| mesh.normal(mesh.triangles[index]).z > 0.0;
    let origin = proper.clone().next().map(|first| mesh.point(mesh.triangles[first][0])).unwrap_or_default();
    let moments = Moments::covered(origin, proper.clone().map(|index| mesh.corners(mesh.triangles[index])));

    // Side `k` of triangle `i` is number `3 i + k`, and runs counterclockwise.
    let side = |number: u32| {
        let (index, [a, b, c]) = (number as usize / 3, mesh.triangles[number as usize / 3]);
        sides(if turns_left(index) { [a, b, c] } else { [a, c, b] })[number as usize % 3]
    };
    let numbers = proper.clone().flat_map(|index| 3 * index as u32..3 * index as u32 + 3);
    let mut outline = Vec::new();
    for_each_group(numbers.map(|number| edge_item(side(number), number)), mesh.point_count(), |runs| {
        // An edge that is run both ways has a triangle on either side.
        let first = runs[0].1;
        if runs.iter().all(|&(_, run)| side(run) == side(first)) {
            outline.push((side(first), first / 3));
        }
    });

    let corners: Vec<_> = outline.iter().map(|&([a, b], _)| [a, b, b]).collect();
    let facets = 0..outline.len() as u32;
    Surface {
        beyond: neighbors::link::<2>(mesh, facets.clone(), &corners),
        islands: neighbors::islands(mesh, facets, &corners),
        roles: alloc::vec![Role::Facet; outline.len()],
        outline,
        is_closed: true,
        is_oriented: proper.clone().all(turns_left) || !proper.clone().any(turns_left),
        outward: 1,
        moments,
    }
}
