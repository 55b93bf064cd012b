//! What two solid meshes need beyond the manifolds of their facets, each of which knows only one other.
//!
//! - A corner that slides down one slope of a valley is not over the other until it has run into that.
//! - One that has sunk in may be nearer to the end of each facet that it crosses than to the way out.
//! - Near a thin rim a facet also crosses those of the far side, and would be pushed on through them.

use super::facet::Facet;
use super::merge::{Merger, Source};
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Frame, Polytope};
use crate::piece::{Epa, Pair, Piece};
use crate::query::nearest::way_out;
use crate::shape::{Surface, padded};
use crate::space::{Precise, convert, precision, widen};
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A corner is the lowest of its solid if no edge falls from it by more than this sine.
const PEAK: f64 = 0.1;

/// Two solids, in the frame of the first.
#[derive(Clone, Copy)]
pub(super) struct Solids<'a, S: QuerySpace> {
    pub a: &'a Surface<S>,
    pub b: &'a Surface<S>,
    pub b_in_a: Pose<S>,
    pub tolerances: &'a Tolerances<S::Scalar>,
}

/// A vertex, and one of its facets.
pub(super) type Corner = [u32; 2];

impl<S: QuerySpace> Solids<'_, S> {
    /// Corrects what the facets have found. `corners` is a buffer.
    pub fn complete(
        self,
        merger: &mut Merger<S>,
        way_back: S::Vector,
        corners: &mut Vec<Corner>,
        epa: &mut Epa<Precise<S>>,
    ) {
        let (Self { a, b, b_in_a, tolerances }, touch) = (self, merger.has_overlap(self.tolerances));
        merger.drop_false_overlaps(way_back, tolerances, |way, around| !self.cross(way, around));
        self.of_corners(touch, corners, epa, |mut manifold, [facet, owner]| {
            manifold.part_b.facet = owner;
            merger.add(&Facet::of_solid(a, facet), Some((manifold, Source::Ridge)));
        });
        let (reversed, frame) = (Self { a: b, b: a, b_in_a: b_in_a.inverse(), tolerances }, Frame::new(b_in_a));
        reversed.of_corners(touch, corners, epa, |mut manifold, [facet, owner]| {
            manifold.flip();
            manifold.part_b.facet = facet;
            merger.add(&Facet::of_solid(a, owner), Some((manifold.placed(&frame), Source::Ridge)));
        });
    }

    /// Whether any of their facets cross `around` a place, once the second has gone this `way`.
    fn cross(self, way: S::Vector, around: Aabb<S>) -> bool {
        let (pose, mut cross) = (Pose { position: self.b_in_a.position + way, ..self.b_in_a }, false);
        let piece = |solid: &Surface<S>, facet: u32| Piece::facet(convert(solid.corners(facet)), precision::<S>());
        let (b_in_a, around) = (Frame::new(widen(pose)), padded(around, way.length()));
        self.b.for_each_overlap(around.transformed(pose.inverse()), &mut |facet| {
            let b = &piece(self.b, facet);
            self.a.for_each_overlap(convert(b.bounds(&b_in_a)), &mut |facet| {
                let a = &piece(self.a, facet);
                let is_near = || around.overlaps(convert(a.bounds(&Frame::identity())));
                cross = cross || is_near() && Pair { a, b, b_in_a }.are_within(0.0);
            });
        });
        cross
    }

    /// Hands over the manifolds of the second's corners, each with a facet of the first and one of the second. Only if the
    /// two `touch` can a corner have sunk in.
    fn of_corners(
        self,
        touch: bool,
        corners: &mut Vec<Corner>,
        epa: &mut Epa<Precise<S>>,
        mut emit: impl FnMut(Manifold<S>, [u32; 2]),
    ) {
        let (Self { a, b, b_in_a, tolerances }, frame) = (self, Frame::new(self.b_in_a));
        let (margin, shallow) = (tolerances.margin, tolerances.shallow());
        corners.clear();
        b.for_each_overlap(padded(a.bounds.transformed(b_in_a.inverse()), margin), &mut |facet| {
            corners.extend(b.facet(facet).corners[..S::DIM].iter().map(|&vertex| [vertex, facet]));
        });
        corners.sort_unstable();
        corners.dedup_by_key(|&mut [vertex, _]| vertex);
        for &[vertex, owner] in &*corners {
            let Some(own) = b.vertex(vertex) else { continue };
            let corner = frame.point(own);
            let along = |normal: S::Vector, gap: S::Scalar| {
                let mut manifold = Manifold::new(normal, gap);
                manifold.push(ManifoldPoint { position: corner - normal * (gap * of(0.5)), gap, id: !vertex });
                manifold
            };
            // Else that way out would lead the rest of the solid further in, as that along a flush side does.
            let leads_out = |normal: S::Vector| b.is_peak(own, frame.direction_back(-normal), of(PEAK));
            a.for_each_overlap(padded(aabb(corner, corner), margin), &mut |index| {
                let facet = Facet::of_solid(a, index);
                let normal = facet.plane(0).normal;
                let gap = normal.dot(corner - facet.corners[0]);
                let is_ahead = || {
                    let beside = facet.has_valley_under(a, [corner; 2], shallow);
                    beside.unwrap_or_else(|| gap > tolerances.tie() || leads_out(normal))
                };
                if (-shallow..=margin).contains(&gap) && a.is_boundary(index) && is_ahead() {
                    emit(along(normal, gap), [index, owner]);
                }
            });
            let dot = Piece::ball(convert(corner), 0.0, precision::<S>());
            if let Some((gap, facet)) = touch.then(|| way_out(a, &dot, Pose::IDENTITY, epa)).flatten() {
                let (normal, gap): (S::Vector, S::Scalar) = (convert(gap.normal), convert(gap.distance));
                if gap < -tolerances.tie() && leads_out(normal) {
                    emit(along(normal, gap), [facet, owner]);
                }
            }
        }
    }
}
