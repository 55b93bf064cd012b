//! Merges what the facets of a surface have found by normal, so that a box on a flat floor has one manifold with its
//! four corners, however the floor is cut into triangles.

use super::clip::{reduce, reduce_uneven};
use super::facet::Facet;
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Core, Polytope, highest};
use crate::shape::padded;
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Real, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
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

/// The ways out of a deep overlap are along its normals, by so many times their depths. Two rims that have hooked need the
/// longer ones.
const WAYS: [f64; 3] = [1.0, 2.5, 6.0];
/// So many are tried, from the shortest up, for each of so many overlaps.
const MOST_WAYS: usize = 12;
const MOST_OVERLAPS: usize = 8;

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
    spare: Vec<ManifoldPoint<S>>,
    pub points: Vec<ManifoldPoint<S>>,
}

impl<S: QuerySpace> Default for Merger<S> {
    fn default() -> Self {
        let (found, order, leaders, ways, spare, points) = Default::default();
        Self { found, order, leaders, ways, spare, points }
    }
}

impl<S: QuerySpace> Merger<S> {
    #[inline(always)]
    pub fn add(&mut self, &facet: &Facet<S>, found: Option<(Manifold<S>, Source)>) {
        self.found.extend(found.map(|(manifold, source)| Found { facet, manifold, source, leader: None }));
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn has_overlap(&self, tolerances: &Tolerances<S::Scalar>) -> bool {
        self.found.iter().any(|it| it.manifold.deepest() < tolerances.tie())
    }

    /// Drops the overlaps that would still be deep after a move of the second shape which `parts` the two around them.
    /// The `way_back` is one that has done so before.
    pub fn drop_false_overlaps(
        &mut self,
        way_back: S::Vector,
        tolerances: &Tolerances<S::Scalar>,
        parts: impl Fn(S::Vector, Aabb<S>) -> bool,
    ) {
        let Self { found, ways, .. } = self;
        let is_left =
            |it: &Found<S>, way: S::Vector| it.manifold.deepest() + it.manifold.normal.dot(way) < -tolerances.shallow();
        let mut floor = -S::Scalar::INFINITY;
        for _ in 0..MOST_OVERLAPS {
            let doubted = found.iter().filter(|it| is_left(it, Vector::ZERO) && it.manifold.deepest() > floor);
            let deeper =
                |a: &&Found<S>, b: &&Found<S>| a.manifold.deepest().to_f64().total_cmp(&b.manifold.deepest().to_f64());
            let Some(&deepest) = doubted.min_by(deeper) else { return };
            let around = overlap_of(&deepest.manifold, tolerances);
            let known = found.iter().map(|it| (it.manifold.normal, -it.manifold.deepest()));
            let known = known.filter(|&(_, depth)| depth > -tolerances.tie());
            let known = known.chain([(way_back.normalize_or_zero(), way_back.length())]);
            ways.clear();
            ways.push(Vector::ZERO);
            ways.extend(known.flat_map(|(normal, depth)| WAYS.map(|it| normal * (tolerances.slop + depth * of(it)))));
            ways.retain(|&way| is_left(&deepest, way));
            ways.sort_by(|a, b| a.length_squared().to_f64().total_cmp(&b.length_squared().to_f64()));
            ways.dedup_by(|a, b| a.distance(*b) < tolerances.tie());
            if let Some(&way) = ways.iter().take(MOST_WAYS).find(|&&way| parts(way, around)) {
                found.retain(|it| {
                    !(is_left(it, way)
                        && it.manifold.deepest() < tolerances.tie()
                        && parts(way, overlap_of(&it.manifold, tolerances)))
                });
            }
            floor = deepest.manifold.deepest() + tolerances.tie();
        }
    }

    /// Hands over the merged manifolds, and starts anew.
    pub fn finish(&mut self, are_solids: bool, tolerances: &Tolerances<S::Scalar>, emit: &mut dyn FnMut(Manifold<S>)) {
        self.choose_leaders(are_solids, tolerances);
        for &leader in &self.leaders {
            let mut manifold = merge(&self.found, leader, &mut self.points, tolerances);
            manifold.part_a.facet = self.found[leader].facet.public_number;
            emit(manifold);
            if let Some(rest) = far_corners(&self.found, leader, &manifold, &mut self.spare, tolerances) {
                emit(rest);
            }
            // A plank that lies on several peaks needs more points than a manifold has.
            let (facet, up) = (&self.found[leader].facet, self.found[leader].facet.plane(0).normal);
            let is_uneven = |found: &Found<S>| {
                let leaves_plane = |&corner: &S::Vector| up.dot(corner - facet.corners[0]).abs() > tolerances.tie();
                found.leader == Some(leader) && found.facet.corners[..S::DIM].iter().any(leaves_plane)
            };
            let lies_on = manifold.normal.dot(up) > of(0.5) && self.found.iter().any(is_uneven);
            self.points.retain(|point| {
                lies_on
                    && point.gap < manifold.gap.at_least(Scalar::ZERO) + tolerances.shallow() * of(2.0)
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

    fn choose_leaders(&mut self, are_solids: bool, tolerances: &Tolerances<S::Scalar>) {
        let Self { found, order, leaders, .. } = self;
        order.clear();
        order.extend(0..found.len());
        let depth_order = |i: usize, j: usize| found[i].manifold.gap.partial_cmp(&found[j].manifold.gap);
        order.sort_unstable_by(|&i, &j| {
            found[i].source.cmp(&found[j].source).then(depth_order(i, j).unwrap_or(Ordering::Equal)).then(i.cmp(&j))
        });

        leaders.clear();
        for &index in order.iter() {
            // A facet is no convex shape that its face could keep off a ridge.
            let may_be_hidden = !are_solids || found[index].source == Source::StandIn;
            if may_be_hidden && leaders.iter().any(|&leader| hides(&found[leader], &found[index], tolerances)) {
                continue;
            }
            let cosine = |leader: usize| found[leader].manifold.normal.dot(found[index].manifold.normal);
            // Those that are still far must not lend their normals to one that touches.
            let level = found[index].manifold.deepest().at_least(Scalar::ZERO) + tolerances.slop;
            let rivals = leaders.iter().filter(|&&it| !are_solids || found[it].manifold.deepest() <= level);
            let enough = of(if rivals.count() < MANY_MANIFOLDS { SAME_NORMAL } else { LIKE_NORMAL });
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

/// A box around where the shapes of a manifold overlap. They must.
fn overlap_of<S: QuerySpace>(manifold: &Manifold<S>, tolerances: &Tolerances<S::Scalar>) -> Aabb<S> {
    let points = manifold.points().iter().filter(|point| point.gap < tolerances.tie());
    let boxes = points.map(|it| padded(aabb(it.position, it.position), it.gap.abs() * of(0.5) + tolerances.shallow()));
    boxes.reduce(Aabb::union).expect("a point overlaps")
}

/// What the `merged` manifold of two surfaces lacks of its widest patch. Those corners come down next.
fn far_corners<S: QuerySpace>(
    found: &[Found<S>],
    leader: usize,
    merged: &Manifold<S>,
    points: &mut Vec<ManifoldPoint<S>>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<Manifold<S>> {
    let followers = || found.iter().filter(|it| it.leader == Some(leader)).map(|it| &it.manifold);
    followers().find(|it| it.part_b.facet != merged.part_b.facet)?;
    points.clear();
    points.extend(followers().flat_map(|it| it.points()));
    let [mut widest, mut rest] = [Manifold { len: 0, ..*merged }; 2];
    reduce(&mut widest, points, tolerances);
    let is_new = |point: &&ManifoldPoint<S>| {
        merged
            .points()
            .iter()
            .all(|kept| S::cross(merged.normal, point.position - kept.position).length() > tolerances.slop)
    };
    widest.points().iter().filter(is_new).for_each(|&point| rest.push(point));
    (rest.len > 0).then_some(rest)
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
