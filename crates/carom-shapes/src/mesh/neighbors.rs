//! Finds what lies beyond each facet. Facets meet at hinges: edges in 3D, and vertices in 2D.

use super::Facet;
use super::weld::{Welded, edge_key};
use crate::space::Point;
use alloc::vec::Vec;
use carom_math::{Linear, Real, Vector};
use core::f64::consts::PI;

/// One of the facets at a hinge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    hinge: u64,
    facet: u32,
    /// The facet's corner at which the hinge starts.
    corner: u32,
}

/// Fills in `beyond` for facets of `DIM` corners.
pub(super) fn link<const DIM: usize>(mesh: &Welded, facets: &mut [Facet]) {
    // A hinge is all corners but one, so in 2D both its ends are the same.
    let ends = |facet: &Facet, k: usize| [facet.corners[k], facet.corners[(k + DIM - 2) % DIM]];
    let far = |facet: &Facet, k: u32| facet.corners[(k as usize + DIM - 1) % DIM];
    let mut leaves = Vec::with_capacity(facets.len() * DIM);
    for (index, facet) in (0..).zip(&*facets) {
        leaves.extend((0..DIM).map(|k| Leaf { hinge: edge_key(ends(facet, k)), facet: index, corner: k as u32 }));
    }
    leaves.sort_unstable();

    let mut tips = Vec::new();
    for leaves in leaves.chunk_by(|a, b| a.hinge == b.hinge) {
        tips.clear();
        tips.extend(leaves.iter().map(|leaf| far(&facets[leaf.facet as usize], leaf.corner)));
        if tips.len() > 2 {
            let [start, end] = ends(&facets[leaves[0].facet as usize], leaves[0].corner as usize);
            tips = flattest(mesh, start, end, &tips);
        } else if tips.len() == 2 {
            tips.swap(0, 1);
        } else {
            continue;
        }
        for (leaf, &tip) in leaves.iter().zip(&tips) {
            facets[leaf.facet as usize].beyond[leaf.corner as usize] = tip;
        }
    }
}

/// For each of the `tips` around a hinge, the other one that is most nearly opposite to it.
fn flattest(mesh: &Welded, start: u32, end: u32, tips: &[u32]) -> Vec<u32> {
    let origin = mesh.point(start);
    let axis = if start == end { Point::Z } else { (mesh.point(end) - origin).normalize() };
    let x = axis.any_perpendicular();
    let y = axis.cross(x);
    let angle = |tip: u32| f64::angle_of((mesh.point(tip) - origin).dot(x), (mesh.point(tip) - origin).dot(y));
    let mut around: Vec<_> = tips.iter().map(|&tip| (angle(tip), tip)).collect();
    around.sort_by(|a, b| a.0.total_cmp(&b.0));

    let opposite = |&tip: &u32| {
        let own = angle(tip);
        let next = around.partition_point(|other| other.0 < if own > 0.0 { own - PI } else { own + PI });
        let bend = |other: &(f64, u32)| ((other.0 - own).abs() - PI).abs();
        let either_side = [next + around.len() - 1, next].map(|index| around[index % around.len()]);
        let others = either_side.into_iter().filter(|other| other.1 != tip);
        others.min_by(|a, b| bend(a).total_cmp(&bend(b))).map_or(Facet::NONE, |other| other.1)
    };
    tips.iter().map(opposite).collect()
}
