//! A mesh in space is a surface, and has mass only if it encloses a solid.

use super::groups::{edge_item, for_each_group};
use super::weld::{Welded, sides};
use super::{Role, Surface, neighbors};
use crate::mass::Moments;
use alloc::vec::Vec;
use carom_math::{Linear, Scalar, Sym3};

pub(crate) fn surface(mesh: &Welded) -> Surface {
    let roles = mesh.roles();
    let facets = (0..roles.len() as u32).filter(|&index| roles[index as usize].collides());
    // Triangles without area may close a seam, and two back to back cancel.
    let boundary = mesh.triangles.iter().zip(&roles).filter(|(_, role)| matches!(role, Role::Facet | Role::Sliver));
    let boundary = boundary.map(|(&triangle, _)| triangle);

    let (mut is_closed, mut is_oriented) = (boundary.clone().next().is_some(), true);
    let edges = boundary.clone().flat_map(sides).filter(|[a, b]| a != b);
    for_each_group(edges.map(|[a, b]| edge_item([a, b], u32::from(a < b))), mesh.point_count(), |runs| {
        let forward = runs.iter().filter(|run| run.1 == 1).count();
        is_closed &= runs.len().is_multiple_of(2);
        is_oriented &= forward.abs_diff(runs.len() - forward) <= 1;
    });

    let (moments, outward) = (is_closed && is_oriented).then(|| solid(mesh, boundary)).flatten().unzip();
    Surface {
        beyond: neighbors::link::<3>(mesh, facets.clone(), &mesh.triangles),
        islands: neighbors::islands(mesh, facets, &mesh.triangles),
        roles,
        outline: Vec::new(),
        is_closed,
        is_oriented,
        outward: outward.unwrap_or(0),
        moments: moments.unwrap_or(Moments::ZERO),
    }
}

/// What a closed and oriented surface encloses, and 1 if it is wound counterclockwise from outside or else -1.
fn solid(mesh: &Welded, triangles: impl Iterator<Item = [u32; 3]> + Clone) -> Option<(Moments, i8)> {
    let origin = mesh.point(triangles.clone().next()?[0]);
    let moments = Moments::inside(origin, triangles.clone().map(|triangle| mesh.corners(triangle)));
    // A sheet with two sides is closed, but encloses only what rounding has moved its corners by.
    let (mut rounding, mut volume) = (0.0, 0.0);
    for triangle in triangles {
        let (normal, arm) = (mesh.normal(triangle), mesh.point(triangle[0]) - origin);
        rounding += mesh.precision * Scalar::sqrt(normal.length_squared() * arm.length_squared()) / 2.0;
        volume += normal.dot(arm);
    }
    // A part that is wound the other way counts as a cavity. If it lies outside the rest, no solid has these moments.
    let Sym3 { xx, yy, zz, xy, xz, yz } = moments.spread;
    let minor = xx * yy - xy * xy;
    let determinant = (minor / xx) * (zz - xz * xz / xx) - (yz - xy * xz / xx) * (yz - xy * xz / xx);
    let is_solid = moments.volume > rounding && xx > 0.0 && minor > 0.0 && determinant > 0.0;
    is_solid.then_some((moments, if volume > 0.0 { 1 } else { -1 }))
}
