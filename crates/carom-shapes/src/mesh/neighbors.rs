//! Finds what lies beyond each facet. Facets meet at hinges: edges in 3D, and vertices in 2D.

use super::Facet;
use super::groups::{edge_item, for_each_group, root};
use super::weld::Welded;
use crate::space::Point;
use alloc::vec::Vec;
use carom_math::{Linear, Real, Vector};
use core::f64::consts::PI;
use core::mem::replace;

/// For each corner of the `facets`, which have `DIM` of their `corners`, the vertex beyond it.
pub(super) fn link<const DIM: usize>(
    mesh: &Welded,
    facets: impl Iterator<Item = u32> + Clone,
    corners: &[[u32; 3]],
) -> Vec<[u32; 3]> {
    // A hinge is all corners but one, so in 2D both its ends are the same. A leaf is a facet and a hinge's first corner.
    let corner = |leaf: u32, ahead: usize| corners[leaf as usize / 4][(leaf as usize % 4 + ahead) % DIM];
    let ends = |leaf: u32| [corner(leaf, 0), corner(leaf, DIM - 2)];
    let leaves = facets.flat_map(|facet| 4 * facet..4 * facet + DIM as u32).map(|leaf| edge_item(ends(leaf), leaf));

    let mut beyond = alloc::vec![[Facet::NONE; 3]; corners.len()];
    let mut set = |leaf: u32, tip: u32| beyond[leaf as usize / 4][leaf as usize % 4] = tip;
    for_each_group(leaves, mesh.point_count(), |leaves| match *leaves {
        [_] => {}
        [(_, a), (_, b)] => {
            set(a, corner(b, DIM - 1));
            set(b, corner(a, DIM - 1));
        }
        _ => {
            let tips: Vec<_> = leaves.iter().map(|&(_, leaf)| corner(leaf, DIM - 1)).collect();
            let [start, end] = ends(leaves[0].1);
            leaves.iter().zip(flattest(mesh, start, end, &tips)).for_each(|(&(_, leaf), tip)| set(leaf, tip));
        }
    });
    beyond
}

/// One of the `facets` from each set of them that hang together.
pub(super) fn islands(mesh: &Welded, facets: impl Iterator<Item = u32> + Clone, corners: &[[u32; 3]]) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..mesh.point_count() as u32).collect();
    for facet in facets.clone() {
        let [a, b, c] = corners[facet as usize].map(|vertex| root(&mut parents, vertex));
        [a, b, c].into_iter().for_each(|root| parents[root as usize] = a.min(b).min(c));
    }
    let mut seen = alloc::vec![false; parents.len()];
    let is_new = |facet: &u32| !replace(&mut seen[root(&mut parents, corners[*facet as usize][0]) as usize], true);
    facets.filter(is_new).collect()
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
