//! Two polytopes, by the separating axis test.
//!
//! An axis is the best one if its own manifold holds a point with the axis's gap: no other can then separate more.
//! So the search runs from cheap to dear (the last axis, the faces, the edges) and stops at the first such proof.

use super::clip::Clipper;
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Axis, Candidate, Frame, Placed, Polytope, crossing_id, highest};
use crate::tolerances::Tolerances;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Vector};
use carom_shapes::Segment;

/// Where two edges cross, their faces give more points only if one of them is within this cosine of the normal.
const FLAT_ENOUGH: f64 = 0.7;

pub(super) struct Polytopes<'a, S: QuerySpace, A, B> {
    pub a: &'a A,
    pub b: &'a B,
    pub b_in_a: &'a Frame<S>,
    pub a_in_b: &'a Frame<S>,
    pub tolerances: &'a Tolerances<S::Scalar>,
}

impl<S: QuerySpace, A: Polytope<S>, B: Polytope<S>> Polytopes<'_, S, A, B> {
    /// Tries `axis` first, and leaves the best one in it.
    pub fn collide(&self, axis: &mut Axis, clipper: &mut Clipper<S>) -> Manifold<S> {
        let cached = self.measure(*axis).map(|candidate| self.manifold(candidate, clipper));
        if let Some(manifold) = cached.filter(|manifold| self.is_proof(manifold)) {
            return manifold;
        }
        let face = self.best_face();
        // Faces make steadier manifolds, so edges must be clearly better, unless the face gives no point at all.
        let edges_beyond = |handicap: S::Scalar| S::best_edges(self.a, self.b, self.b_in_a, face.gap + handicap);
        // The edges of two cuboids cost less than cutting a face in vain.
        let are_cuboids = self.a.as_cuboid().is_some() && self.b.as_cuboid().is_some();
        let is_near = face.gap <= self.tolerances.margin;
        let mut edges = if are_cuboids && is_near { edges_beyond(self.tolerances.tie()) } else { None };
        if edges.is_none() {
            let manifold = cached.filter(|_| face.axis == *axis).unwrap_or_else(|| self.manifold(face, clipper));
            edges = match manifold.len {
                _ if self.is_proof(&manifold) => None,
                0 => edges_beyond(Scalar::ZERO),
                _ if are_cuboids => None,
                _ => edges_beyond(self.tolerances.tie()),
            };
            if edges.is_none() {
                *axis = face.axis;
                return manifold;
            }
        }
        let best = edges.unwrap_or(face);
        *axis = best.axis;
        self.manifold(best, clipper)
    }

    /// The manifold along the normal of a face of `a`, whether or not that is the best axis.
    pub fn along_face(&self, face: u32, clipper: &mut Clipper<S>) -> Manifold<S> {
        self.manifold(self.face_of_a(face, self.a.face_gap(face, &self.placed_b())), clipper)
    }

    #[inline(always)]
    fn is_proof(&self, manifold: &Manifold<S>) -> bool {
        let Self { tolerances, .. } = self;
        manifold.gap > tolerances.margin
            || manifold.gap > -tolerances.shallow() && manifold.deepest() <= manifold.gap + tolerances.tie()
    }

    #[inline(always)]
    fn placed_a(&self) -> Placed<'_, S, A> {
        Placed { core: self.a, frame: self.a_in_b }
    }

    #[inline(always)]
    fn placed_b(&self) -> Placed<'_, S, B> {
        Placed { core: self.b, frame: self.b_in_a }
    }

    #[inline(always)]
    fn face_of_a(&self, face: u32, gap: S::Scalar) -> Candidate<S> {
        Candidate { axis: Axis::FaceOfA(face), normal: self.a.plane(face).normal, gap }
    }

    #[inline(always)]
    fn face_of_b(&self, face: u32, gap: S::Scalar) -> Candidate<S> {
        Candidate { axis: Axis::FaceOfB(face), normal: -self.b_in_a.direction(self.b.plane(face).normal), gap }
    }

    #[inline(always)]
    fn measure(&self, axis: Axis) -> Option<Candidate<S>> {
        match axis {
            Axis::Unknown => None,
            Axis::FaceOfA(face) => Some(self.face_of_a(face, self.a.face_gap(face, &self.placed_b()))),
            Axis::FaceOfB(face) => Some(self.face_of_b(face, self.b.face_gap(face, &self.placed_a()))),
            Axis::Edges(edges) => S::measure_edges(self.a, self.b, self.b_in_a, edges),
        }
    }

    #[inline(always)]
    fn best_face(&self) -> Candidate<S> {
        let (face, gap) = self.a.best_face(&self.placed_b());
        if gap <= self.tolerances.margin {
            let (other, other_gap) = self.b.best_face(&self.placed_a());
            if other_gap > gap + self.tolerances.tie() {
                return self.face_of_b(other, other_gap);
            }
        }
        self.face_of_a(face, gap)
    }

    #[inline(always)]
    fn manifold(&self, candidate: Candidate<S>, clipper: &mut Clipper<S>) -> Manifold<S> {
        let empty = Manifold::new(candidate.normal, candidate.gap);
        if candidate.gap > self.tolerances.margin { empty } else { self.with_points(empty, candidate.axis, clipper) }
    }

    fn with_points(&self, empty: Manifold<S>, axis: Axis, clipper: &mut Clipper<S>) -> Manifold<S> {
        let (a, b, normal) = (self.a, self.b, empty.normal);
        let normal_of_b = self.a_in_b.direction(-normal);
        let (face_a, face_b, on_a) = match axis {
            Axis::Unknown => return empty,
            Axis::FaceOfA(face) => (face, b.face_toward(normal_of_b), true),
            Axis::FaceOfB(face) => (a.face_toward(normal), face, false),
            Axis::Edges(edges) => {
                let (face_a, cosine_a) = flatter_face(a, edges[0], normal);
                let (face_b, cosine_b) = flatter_face(b, edges[1], normal_of_b);
                if cosine_a.at_least(cosine_b) < of(FLAT_ENOUGH) {
                    return self.with_crossing(empty, edges);
                }
                (face_a, face_b, cosine_a >= cosine_b)
            }
        };
        // Ids are even for vertices of `b` and odd for those of `a`.
        let manifold = if on_a {
            let corners = b.corners(face_b).iter().map(|&v| (2 * v, self.b_in_a.point(b.vertex(v))));
            clipper.load(corners).against((a, face_a), empty, Scalar::ZERO, self.tolerances)
        } else {
            let corners = a.corners(face_a).iter().map(|&v| (2 * v + 1, self.a_in_b.point(a.vertex(v))));
            let empty = Manifold { normal: normal_of_b, ..empty };
            let seen_from_b = clipper.load(corners).against((b, face_b), empty, Scalar::ZERO, self.tolerances);
            Manifold { normal, ..seen_from_b.placed(self.b_in_a) }
        };
        match axis {
            Axis::Edges(edges) if manifold.len == 0 => self.with_crossing(empty, edges),
            _ => manifold,
        }
    }

    /// Adds the one point at which two edges pass each other, if they do so within the margin.
    fn with_crossing(&self, mut manifold: Manifold<S>, edges: [u32; 2]) -> Manifold<S> {
        let (a, b) = (self.a.edge(edges[0]), self.b.edge(edges[1]));
        let on_a = Segment::<S> { start: a.start, end: a.start + a.along };
        let on_b = Segment::<S> { start: self.b_in_a.point(b.start), end: self.b_in_a.point(b.start + b.along) };
        let (s, t) = on_a.nearest_parameters(on_b);
        let (on_a, on_b) = (on_a.point_at(s), on_b.point_at(t));
        let gap = if manifold.gap > S::Scalar::ZERO { (on_b - on_a).length() } else { manifold.gap };
        if gap <= self.tolerances.margin {
            manifold.push(ManifoldPoint {
                position: on_a.lerp(on_b, of(0.5)),
                gap,
                id: crossing_id(edges[0], edges[1]),
            });
        }
        manifold
    }
}

/// The face at `edge` that looks more nearly along `normal`, and the cosine between the two.
#[inline(always)]
fn flatter_face<S: QuerySpace>(polytope: &impl Polytope<S>, edge: u32, normal: S::Vector) -> (u32, S::Scalar) {
    let [left, right] = polytope.edge_faces(edge);
    highest(left, [right], |face| polytope.plane(face).normal.dot(normal))
}
