//! A mesh and a convex shape.
//!
//! Each facet is collided alone. A normal that the surface does not have, because it comes from an edge inside the
//! surface, is replaced by the facet's own. The results are then merged by normal, so that a box on a flat floor has
//! one manifold with its four corners, however the floor is cut into triangles.

use super::clip::{Clipper, reduce};
use super::polytopes::Polytopes;
use super::round::Round;
use super::{Axis, Manifold, ManifoldPoint};
use crate::convex::{Core, Facet, Frame, Polytope, highest};
use crate::shape::{Geometry, IndexedMesh};
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_shapes::internal::aabb;
use core::cmp::Ordering;

/// Normals within this cosine (under 2°) share a manifold.
const SAME_NORMAL: f64 = 0.9995;
/// Normals within this cosine (26°) are alike: neither hides the other, and on a fine mesh they may share a manifold.
const LIKE_NORMAL: f64 = 0.9;
/// With this many manifolds, a mesh counts as fine.
const MANY_MANIFOLDS: usize = 6;

/// Where a normal came from, most trusted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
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
pub(super) struct MeshCollider<S: QuerySpace> {
    found: Vec<Found<S>>,
    order: Vec<usize>,
    leaders: Vec<usize>,
    points: Vec<ManifoldPoint<S>>,
}

impl<S: QuerySpace> Default for MeshCollider<S> {
    fn default() -> Self {
        Self { found: Vec::new(), order: Vec::new(), leaders: Vec::new(), points: Vec::new() }
    }
}

impl<S: QuerySpace> MeshCollider<S> {
    /// Hands each manifold to `emit`. They and `pose` are in the frame of the mesh.
    pub fn collide(
        &mut self,
        mesh: &IndexedMesh<S>,
        (shape, pose): (&Shape<S>, Pose<S>),
        clipper: &mut Clipper<S>,
        tolerances: &Tolerances<S::Scalar>,
        mut emit: impl FnMut(Manifold<S>),
    ) {
        let (frame, bounds) = (Frame::new(pose), shape.bounds(pose));
        let margin = S::Vector::filled(tolerances.margin);
        let center = frame.point(shape.inner_ball().0);
        let back = frame.inverse();
        let round = shape.round().map(|round| Round::new(round, &frame, tolerances));

        self.found.clear();
        mesh.tree.for_each_overlap(aabb(bounds.min() - margin, bounds.max() + margin), |index| {
            let facet = Facet::new(&mesh.mesh, index, center);
            let found = match (&shape.0, &round) {
                (Geometry::Cuboid(b), _) => with_polytope(mesh, &facet, b, [&frame, &back], clipper, tolerances),
                (Geometry::Hull(b), _) => with_polytope(mesh, &facet, &**b, [&frame, &back], clipper, tolerances),
                (_, Some(round)) => with_round(mesh, &facet, round, clipper, tolerances),
                (_, None) => None,
            };
            self.found.extend(found.map(|(manifold, source)| Found { facet, manifold, source, leader: None }));
        });

        self.choose_leaders(tolerances);
        for &leader in &self.leaders {
            emit(merge(&self.found, leader, &mut self.points, tolerances));
        }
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

/// Whether the facet of `other` lies wholly behind a more trusted contact, which then keeps the shape off it too.
fn hides<S: QuerySpace>(leader: &Found<S>, other: &Found<S>, tolerances: &Tolerances<S::Scalar>) -> bool {
    let normal = leader.manifold.normal;
    leader.source < other.source
        && normal.dot(other.manifold.normal) < of(LIKE_NORMAL)
        && other.facet.extent(normal) <= leader.facet.extent(normal) + tolerances.tie()
}

/// One manifold from the points of all finds that follow `leader`.
fn merge<S: QuerySpace>(
    found: &[Found<S>],
    leader: usize,
    points: &mut Vec<ManifoldPoint<S>>,
    tolerances: &Tolerances<S::Scalar>,
) -> Manifold<S> {
    let alone = &found[leader].manifold;
    points.clear();
    for follower in found.iter().filter(|found| found.leader == Some(leader)) {
        points.extend_from_slice(follower.manifold.points());
    }
    if points.len() == alone.points().len() {
        return *alone;
    }
    let mut merged = Manifold::new(alone.normal, alone.gap);
    reduce(&mut merged, points, tolerances);
    merged
}

#[inline(always)]
fn with_polytope<S: QuerySpace>(
    mesh: &IndexedMesh<S>,
    facet: &Facet<S>,
    polytope: &impl Polytope<S>,
    [b_in_a, a_in_b]: [&Frame<S>; 2],
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    let pair = Polytopes { a: facet, b: polytope, b_in_a, a_in_b, tolerances };
    let mut axis = Axis::Unknown;
    let best = pair.collide(&mut axis, clipper);
    on_surface(mesh, facet, (best, axis), tolerances, || pair.along_face(0, clipper))
}

#[inline(always)]
fn with_round<S: QuerySpace>(
    mesh: &IndexedMesh<S>,
    facet: &Facet<S>,
    round: &Round<'_, S>,
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    let mut axis = Axis::Unknown;
    let best = round.collide(facet, &mut axis, clipper);
    on_surface(mesh, facet, (best, axis), tolerances, || round.along_face(facet, 0, clipper))
}

/// `best` if the surface has its normal, and otherwise the manifold along the facet's own.
#[inline(always)]
fn on_surface<S: QuerySpace>(
    mesh: &IndexedMesh<S>,
    facet: &Facet<S>,
    (best, axis): (Manifold<S>, Axis),
    tolerances: &Tolerances<S::Scalar>,
    along_face: impl FnOnce() -> Manifold<S>,
) -> Option<(Manifold<S>, Source)> {
    let found = match axis {
        _ if best.len == 0 => return None,
        Axis::FaceOfA(_) => (best, Source::Face),
        _ if facet.is_exposed(mesh, best.normal) => (best, Source::Ridge),
        _ if !facet.borders_crease(&mesh.mesh) => (along_face(), Source::StandIn),
        _ => {
            // A shape that only nicks a corner may reach far behind the plane of a facet there, and must not be thrown.
            let (mut stand_in, floor) = (along_face(), best.gap.at_most(Scalar::ZERO) * of(2.0) - tolerances.margin);
            stand_in.points.iter_mut().for_each(|point| point.gap = point.gap.at_least(floor));
            (stand_in, Source::StandIn)
        }
    };
    (found.0.len > 0).then_some(found)
}
