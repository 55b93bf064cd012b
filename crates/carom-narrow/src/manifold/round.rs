//! A polytope and a round shape: a segment grown by a radius.

use super::clip::{Clipper, reduce};
use super::lanes::{END_ALIGNMENT, between};
use super::{Axis, Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Core, Frame, Polytope};
use crate::piece::Vertex;
use crate::piece::gjk::{self, Goal};
use crate::tolerances::Tolerances;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Vector};
use carom_shapes::Segment;

pub(super) struct Round<'a, S: QuerySpace> {
    /// In the frame of the polytope.
    pub segment: Segment<S>,
    pub radius: S::Scalar,
    tolerances: &'a Tolerances<S::Scalar>,
}

impl<'a, S: QuerySpace> Round<'a, S> {
    #[inline(always)]
    pub fn new(
        (local, radius): (Segment<S>, S::Scalar),
        frame: &Frame<S>,
        tolerances: &'a Tolerances<S::Scalar>,
    ) -> Self {
        Self { segment: Segment { start: frame.point(local.start), end: frame.point(local.end) }, radius, tolerances }
    }

    /// Leaves the face in `axis` if the normal is a face's. `is_exposed` tells whether the polytope's rim can be touched from a
    /// direction, which a seam of a mesh cannot.
    pub fn collide(
        &self,
        polytope: &impl Polytope<S>,
        is_exposed: impl Fn(S::Vector) -> bool,
        axis: &mut Axis,
        clipper: &mut Clipper<S>,
    ) -> Manifold<S> {
        let (face, distance) = polytope.best_face(&self.segment);
        let on_face = self.on_face(polytope, face, distance, clipper);
        *axis = Axis::FaceOfA(face);
        // A point with the face's own gap proves that no other direction separates more.
        let proven = on_face.deepest() <= on_face.gap + self.tolerances.tie();
        if on_face.gap > self.tolerances.margin || proven && (distance > S::Scalar::ZERO || self.is_ball()) {
            return on_face;
        }

        let guess = (distance > S::Scalar::ZERO).then(|| self.nearest_at_rim(polytope, face)).flatten();
        let Some(nearest) = guess.or_else(|| self.nearest_by_gjk(polytope, on_face.normal)) else { return on_face };
        let distance = nearest.offset.length();
        // Nearer than this, the offset's direction is noise.
        let manifold = if distance > self.radius * of(1e-3) {
            self.around_edge(polytope, is_exposed, &nearest, distance)
        } else {
            let Some(manifold) = self.across_core(polytope, nearest.on_a + nearest.offset, &on_face) else {
                return on_face;
            };
            manifold
        };
        *axis = Axis::Unknown;
        manifold
    }

    /// Where the core is nearest to the rim of a face, if no other point of the polytope is nearer. Mostly none is.
    #[inline(always)]
    fn nearest_at_rim(&self, polytope: &impl Polytope<S>, face: u32) -> Option<Vertex<S>> {
        let (normal, corners, core) = (polytope.plane(face).normal, polytope.corners(face), self.segment);
        let (mut best, mut least) = (None::<Vertex<S>>, S::Scalar::INFINITY);
        let mut start = polytope.vertex(corners[corners.len() - 1]);
        for &corner in corners {
            let side = Segment::<S> { start, end: polytope.vertex(corner) };
            let outward = S::outward(start, side.end, normal);
            if core.extent(outward) > start.dot(outward) {
                let (s, t) = match self.is_ball() {
                    true => (side.nearest_parameter(core.start), Scalar::ZERO),
                    false => side.nearest_parameters(core),
                };
                let (on_a, offset) = (side.point_at(s), core.point_at(t) - side.point_at(s));
                if offset.length_squared() < least {
                    (best, least) = (Some(Vertex { on_a, offset }), offset.length_squared());
                }
            }
            start = side.end;
        }
        let slack = least.sqrt() * self.tolerances.tie() * of(1e-2);
        best.filter(|best| -core.extent(-best.offset) - polytope.extent(best.offset) >= least - slack)
    }

    #[inline(never)]
    fn nearest_by_gjk(&self, polytope: &impl Polytope<S>, start: S::Vector) -> Option<Vertex<S>> {
        let support = |toward: S::Vector| {
            let on_a = polytope.vertex(polytope.support(toward));
            Vertex::<S> { on_a, offset: self.segment.vertex(self.segment.support(-toward)) - on_a }
        };
        let goal = Goal { tolerance: self.tolerances.tie() * of(1e-3), near: Scalar::ZERO, far: Scalar::INFINITY };
        gjk::nearest(support, start, goal).map(|(simplex, _)| Vertex { on_a: simplex.on_a(), offset: simplex.offset() })
    }

    /// The manifold along the normal of a face, whether or not that is the best axis.
    pub fn along_face(&self, polytope: &impl Polytope<S>, face: u32, clipper: &mut Clipper<S>) -> Manifold<S> {
        self.on_face(polytope, face, polytope.face_gap(face, &self.segment), clipper)
    }

    #[inline(always)]
    fn empty(&self, normal: S::Vector, gap: S::Scalar) -> Manifold<S> {
        Manifold { roundings: [Scalar::ZERO, self.radius], ..Manifold::new(normal, gap) }
    }

    #[inline(always)]
    fn is_ball(&self) -> bool {
        self.segment.start == self.segment.end
    }

    #[inline(always)]
    fn on_face(
        &self,
        polytope: &impl Polytope<S>,
        face: u32,
        distance: S::Scalar,
        clipper: &mut Clipper<S>,
    ) -> Manifold<S> {
        let empty = self.empty(polytope.plane(face).normal, distance - self.radius);
        if empty.gap > self.tolerances.margin {
            return empty;
        }
        let ends = (0..if self.is_ball() { 1 } else { 2 }).map(|end| (end, self.segment.vertex(end)));
        clipper.load(ends).against((polytope, face), empty, self.radius, self.tolerances)
    }

    /// The core is outside, and nearest to an edge or a corner.
    fn around_edge(
        &self,
        polytope: &impl Polytope<S>,
        is_exposed: impl Fn(S::Vector) -> bool,
        nearest: &Vertex<S>,
        distance: S::Scalar,
    ) -> Manifold<S> {
        let normal = nearest.offset * (S::Scalar::ONE / distance);
        let mut manifold = self.empty(normal, distance - self.radius);
        if manifold.gap > self.tolerances.margin {
            return manifold;
        }
        let position = between::<S>(nearest.on_a, normal, Scalar::ZERO, manifold.gap);
        let mut points = [ManifoldPoint { position, gap: manifold.gap, id: 2 }; 3];
        if self.is_ball() {
            manifold.push(points[0]);
            return manifold;
        }

        // A capsule that lies along the edge or nearly on the face needs a point toward each end, or it rocks.
        let (face, mut len) = (polytope.face_toward(normal), 1);
        for id in 0..2 {
            let on_face = nearest_on_face(polytope, face, self.segment.vertex(id));
            let offset = self.segment.point_at(self.segment.nearest_parameter(on_face)) - on_face;
            let (length, gap) = (offset.length(), offset.length() - self.radius);
            if gap <= self.tolerances.point_margin() && offset.dot(normal) > length * of(END_ALIGNMENT) {
                let position = match is_exposed(offset.normalize_or(normal)) {
                    true => between::<S>(on_face, normal, Scalar::ZERO, gap),
                    // The surface goes on under the core. A point on the seam would be a bump to a capsule that rolls.
                    false => between::<S>(on_face + offset, -normal, self.radius, gap),
                };
                points[len] = ManifoldPoint { position, gap, id };
                len += 1;
            }
        }
        reduce(&mut manifold, &points[..len], self.tolerances);
        manifold
    }

    /// The core itself cuts the polytope at `shared`. Gives the way out across the core, if that beats `on_face`.
    #[cold]
    fn across_core(
        &self,
        polytope: &impl Polytope<S>,
        shared: S::Vector,
        on_face: &Manifold<S>,
    ) -> Option<Manifold<S>> {
        let mut best = (on_face.normal, on_face.gap + self.tolerances.tie());
        let mut beaten = false;
        let along = (self.segment.end - self.segment.start).normalize_or(Vector::ZERO);
        S::across_segment(polytope, along, |direction| {
            let direction = direction.normalize_or(on_face.normal);
            for normal in [direction, -direction] {
                let gap = -self.segment.extent(-normal) - polytope.extent(normal) - self.radius;
                if gap > best.1 {
                    (best, beaten) = ((normal, gap), true);
                }
            }
        });
        (beaten || on_face.len == 0).then(|| {
            let (normal, gap) = best;
            let mut manifold = self.empty(normal, gap);
            manifold.push(ManifoldPoint { position: between::<S>(shared, -normal, self.radius, gap), gap, id: 2 });
            manifold
        })
    }
}

/// The point of a face that is nearest to `point`.
fn nearest_on_face<S: QuerySpace>(polytope: &impl Polytope<S>, face: u32, point: S::Vector) -> S::Vector {
    let (plane, corners) = (polytope.plane(face), polytope.corners(face));
    let mut best = (point - plane.normal * (plane.normal.dot(point) - plane.offset), S::Scalar::INFINITY);
    let mut start = polytope.vertex(corners[corners.len() - 1]);
    for &corner in corners {
        let side = Segment::<S> { start, end: polytope.vertex(corner) };
        if (point - start).dot(S::outward(start, side.end, plane.normal)) > S::Scalar::ZERO {
            let on_side = side.point_at(side.nearest_parameter(point));
            let square = (point - on_side).length_squared();
            if square < best.1 {
                best = (on_side, square);
            }
        }
        start = side.end;
    }
    best.0
}
