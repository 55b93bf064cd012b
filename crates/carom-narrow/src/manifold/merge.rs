//! Merges what the facets of a surface have found by normal, so that a box on a flat floor has one manifold with its
//! four corners, however the floor is cut into triangles.

use super::clip::{reduce, reduce_uneven};
use super::facet::Facet;
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Core, Polytope, highest};
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Real, Scalar, Vector};
use core::cmp::Ordering;

/// Normals within this cosine (under 2°) share a manifold.
const SAME_NORMAL: f64 = 0.9995;
/// Normals within this cosine (26°) are alike: neither hides the other, and on a fine mesh they may share a manifold.
const LIKE_NORMAL: f64 = 0.9;
/// A facet beyond this cosine (45°) from a normal is steep.
const STEEP: f64 = 0.7;
/// With this many manifolds, a mesh counts as fine.
const MANY_MANIFOLDS: usize = 6;

/// A point that is left out may be lower than those around it by this share of the slop.
const DENT: f64 = 0.5;

/// The ways out of a deep overlap are along its normals, by so many times their depths. Two rims that have hooked need the longer ones.
const WAYS: [f64; 3] = [1.0, 2.5, 6.0];
/// So many are tried, from the shortest up.
const MOST_WAYS: usize = 12;

/// Where a normal came from, most trusted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// The facet's face is the best axis.
    Face,
    /// An edge or a corner that stands out of the surface.
    Ridge,
    /// The facet's face, in place of a best axis that the surface does not have.
    StandIn,
}

#[derive(Clone, Copy)]
struct Found<S: QuerySpace> {
    facet: Facet<S>,
    manifold: Manifold<S>,
    source: Source,
    /// The index of the find whose normal this one takes, its own included; `None` if it is left out.
    leader: Option<usize>,
}

/// Buffers that are reused from pair to pair.
#[derive(Clone)]
pub(super) struct Merger<S: QuerySpace> {
    found: Vec<Found<S>>,
    order: Vec<usize>,
    leaders: Vec<usize>,
    ways: Vec<S::Vector>,
    pub points: Vec<ManifoldPoint<S>>,
}

impl<S: QuerySpace> Default for Merger<S> {
    fn default() -> Self {
        Self { found: Vec::new(), order: Vec::new(), leaders: Vec::new(), ways: Vec::new(), points: Vec::new() }
    }
}

impl<S: QuerySpace> Merger<S> {
    #[inline(always)]
    pub fn add(&mut self, &facet: &Facet<S>, found: Option<(Manifold<S>, Source)>) {
        self.found.extend(found.map(|(manifold, source)| Found { facet, manifold, source, leader: None }));
    }

    /// Drops the overlaps that would still be deep after a move of the second shape which `parts` the two.
    ///
    /// Near the rim of a thin solid a facet also crosses those of the far side, and would be pushed on through them.
    pub fn drop_false_overlaps(&mut self, tolerances: &Tolerances<S::Scalar>, parts: impl Fn(S::Vector) -> bool) {
        let is_left =
            |it: &Found<S>, way: S::Vector| it.manifold.deepest() + it.manifold.normal.dot(way) < -tolerances.shallow();
        if !self.found.iter().any(|it| is_left(it, Vector::ZERO)) {
            return;
        }
        let Self { found, ways, .. } = self;
        let overlaps = found.iter().map(|it| &it.manifold).filter(|it| it.deepest() < tolerances.tie());
        ways.clear();
        ways.push(Vector::ZERO);
        ways.extend(
            overlaps.flat_map(|it| WAYS.map(|depths| it.normal * (tolerances.slop - it.deepest() * of(depths)))),
        );
        ways.sort_by(|a, b| a.length_squared().to_f64().total_cmp(&b.length_squared().to_f64()));
        ways.dedup_by(|a, b| a.distance(*b) < tolerances.tie());
        let mut tried = ways.iter().filter(|&&way| found.iter().any(|it| is_left(it, way))).take(MOST_WAYS);
        if let Some(&way) = tried.find(|&&way| parts(way)) {
            found.retain(|it| !is_left(it, way));
        }
    }

    /// Hands over the merged manifolds, and starts anew.
    pub fn finish(&mut self, tolerances: &Tolerances<S::Scalar>, emit: &mut dyn FnMut(Manifold<S>)) {
        self.choose_leaders(tolerances);
        for &leader in &self.leaders {
            let mut manifold = merge(&self.found, leader, &mut self.points, tolerances);
            manifold.part_a.facet = self.found[leader].facet.public_number;
            emit(manifold);
            // A plank that lies on several peaks needs more points than a manifold has.
            let (facet, up) = (&self.found[leader].facet, self.found[leader].facet.plane(0).normal);
            let is_uneven = |found: &Found<S>| {
                let leaves_plane = |&corner: &S::Vector| up.dot(corner - facet.corners[0]).abs() > tolerances.tie();
                found.leader == Some(leader) && found.facet.corners[..S::DIM].iter().any(leaves_plane)
            };
            let lies_on = manifold.normal.dot(up) > of(0.5) && self.found.iter().any(is_uneven);
            self.points.retain(|point| {
                lies_on
                    && point.gap < tolerances.shallow() * of(2.0)
                    && point.gap < gap_between(&manifold, point.position) - tolerances.slop * of(DENT)
                    && manifold.points().iter().all(|kept| kept.position != point.position)
            });
            if !self.points.is_empty() {
                manifold.len = 0;
                reduce_uneven(&mut manifold, &mut self.points, tolerances);
                emit(manifold);
            }
        }
        self.found.clear();
    }

    fn choose_leaders(&mut self, tolerances: &Tolerances<S::Scalar>) {
        let Self { found, order, leaders, .. } = self;
        order.clear();
        order.extend(0..found.len());
        let depth_order = |i: usize, j: usize| found[i].manifold.gap.partial_cmp(&found[j].manifold.gap);
        order.sort_unstable_by(|&i, &j| {
            found[i].source.cmp(&found[j].source).then(depth_order(i, j).unwrap_or(Ordering::Equal)).then(i.cmp(&j))
        });

        leaders.clear();
        for &index in order.iter() {
            if leaders.iter().any(|&leader| hides(&found[leader], &found[index], tolerances)) {
                continue;
            }
            let cosine = |leader: usize| found[leader].manifold.normal.dot(found[index].manifold.normal);
            let enough = of(if leaders.len() < MANY_MANIFOLDS { SAME_NORMAL } else { LIKE_NORMAL });
            let nearest = leaders.split_first().map(|(&first, others)| highest(first, others.iter().copied(), cosine));
            let leader = nearest.filter(|&(_, cosine)| cosine >= enough).map_or(index, |(leader, _)| leader);
            found[index].leader = Some(leader);
            if leader == index {
                leaders.push(index);
            }
        }
    }
}

/// Whether the facet of `other` lies wholly behind a more trusted contact, which then keeps the same convex piece off it too.
fn hides<S: QuerySpace>(leader: &Found<S>, other: &Found<S>, tolerances: &Tolerances<S::Scalar>) -> bool {
    let normal = leader.manifold.normal;
    leader.source < other.source
        && leader.manifold.part_b.facet == other.manifold.part_b.facet
        && normal.dot(other.manifold.normal) < of(LIKE_NORMAL)
        && other.facet.extent(normal) <= leader.facet.extent(normal) + tolerances.tie()
}

/// The gap at a position, if the shapes are flat between the points of a manifold.
fn gap_between<S: QuerySpace>(manifold: &Manifold<S>, position: S::Vector) -> S::Scalar {
    let Some((first, others)) = manifold.points().split_first() else { return -S::Scalar::INFINITY };
    // Each is a way along the patch from the first point, and how much the gap grows on it.
    let way_to = |position: S::Vector| (position - first.position).reject_from(manifold.normal);
    let mut ways = others.iter().map(|point| (way_to(point.position), point.gap - first.gap));
    let (along, rise) = ways.next().unwrap_or((Vector::ZERO, Scalar::ZERO));
    let share = |way: S::Vector, of: S::Vector| way.dot(of) * of.length_squared().inverse_or_zero();
    let across =
        |(way, growth): (S::Vector, S::Scalar)| (way - along * share(way, along), growth - rise * share(way, along));
    let way = way_to(position);
    let side = ways.map(across).find(|&(side, _)| side.dot(way) > Scalar::ZERO);
    first.gap + rise * share(way, along) + side.map_or(Scalar::ZERO, |(side, growth)| growth * share(way, side))
}

/// One manifold from the points of all finds that follow `leader`. Leaves those in `points`, if it is their widest patch.
fn merge<S: QuerySpace>(
    found: &[Found<S>],
    leader: usize,
    points: &mut Vec<ManifoldPoint<S>>,
    tolerances: &Tolerances<S::Scalar>,
) -> Manifold<S> {
    let alone = &found[leader].manifold;
    points.clear();
    let mut is_one_face = true;
    for follower in found.iter().filter(|found| found.leader == Some(leader)) {
        // A steep facet brings corners that hover right over those that touch.
        is_one_face &= follower.manifold.part_b.facet == alone.part_b.facet
            && follower.facet.plane(0).normal.dot(alone.normal) > of(STEEP);
        points.extend_from_slice(follower.manifold.points());
    }
    if points.len() == alone.points().len() {
        points.clear();
        return *alone;
    }
    let mut merged = Manifold { len: 0, ..*alone };
    match is_one_face {
        true => reduce(&mut merged, points, tolerances),
        false => {
            reduce_uneven(&mut merged, points, tolerances);
            points.clear();
        }
    }
    merged
}
