//! A surface and any shape but a compound.
//!
//! Each facet is collided alone. A normal that the surface does not have, because it comes from an edge inside the
//! surface, is replaced by the facet's own. The results are then merged.

use super::clip::{Clipper, reduce};
use super::facet::Facet;
use super::general::{General, with_skin};
use super::kernels::Posed;
use super::merge::{Merger, Source};
use super::polytopes::Polytopes;
use super::round::Round;
use super::{Axis, Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Frame, Placed, Polytope};
use crate::piece::{Gap, Pair, Piece, Sight};
use crate::query::nearest::way_out;
use crate::query::{Item, Probe};
use crate::shape::{Geometry, Surface, padded};
use crate::space::{Clip, Precise, PreciseVector, convert, precision, widen};
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Real, Scalar, Vector};

/// A normal within this cosine of a facet's own is that facet's.
const FACE_ON: f64 = 1.0 - 1e-6;

/// Buffers that are reused from pair to pair.
#[derive(Clone)]
pub(super) struct MeshCollider<S: QuerySpace> {
    /// What takes the other shape to where it is seen from, in the frame of the surface.
    pub way_back: S::Vector,
    merger: Merger<S>,
    near: Vec<u32>,
    facets: Vec<Facet<S>>,
}

impl<S: QuerySpace> Default for MeshCollider<S> {
    fn default() -> Self {
        Self { way_back: Vector::ZERO, merger: Merger::default(), near: Vec::new(), facets: Vec::new() }
    }
}

impl<S: QuerySpace> MeshCollider<S> {
    /// Hands each manifold to `emit`. They and `pose` are in the frame of the surface.
    pub fn collide(
        &mut self,
        mesh: &Surface<S>,
        (shape, pose): Posed<'_, S>,
        (clipper, general): (&mut Clipper<S>, &mut General<S>),
        tolerances: &Tolerances<S::Scalar>,
        emit: &mut dyn FnMut(Manifold<S>),
    ) {
        match &shape.0 {
            Geometry::Surface(other) => self.with_surface(mesh, (other, pose), general, tolerances),
            Geometry::HalfSpace(_) => return self.with_half_space(mesh, (shape, pose), tolerances, emit),
            _ => {
                let inside = mesh.is_solid().then(|| way_out(mesh, &shape.piece()?, widen(pose), &mut general.epa));
                if let Some((gap, facet)) = inside.flatten() {
                    let mut manifold = Manifold::of_gap(&gap);
                    manifold.part_a.facet = facet;
                    return emit(manifold);
                }
                self.with_convex(mesh, (shape, pose), (clipper, general), tolerances);
            }
        }
        self.merger.finish(tolerances, emit);
    }

    fn with_convex(
        &mut self,
        mesh: &Surface<S>,
        (shape, pose): Posed<'_, S>,
        (clipper, general): (&mut Clipper<S>, &mut General<S>),
        tolerances: &Tolerances<S::Scalar>,
    ) {
        let (frame, bounds) = (Frame::new(pose), padded(shape.box_at(pose), tolerances.margin));
        let center = frame.point(shape.inner_ball().0) + self.way_back;
        // The facets are read before any is collided, so that the waits for them overlap.
        self.near.clear();
        mesh.for_each_overlap(bounds, &mut |index| self.near.push(index));
        self.facets.clear();
        self.facets.extend(self.near.iter().map(|&index| Facet::new(mesh, index, center)));

        if shape.rank() <= 2 || mesh.is_wire() {
            let Some(piece) = shape.piece() else { return };
            let (piece, frame) = (with_skin::<S>(piece, piece.is_flat(), tolerances), Frame::new(widen(pose)));
            for facet in &self.facets {
                self.merger.add(facet, with_piece(mesh, facet, (&piece, frame), &|_| true, general, tolerances));
            }
            return;
        }
        let (back, round) = (frame.inverse(), shape.round().map(|round| Round::new(round, &frame, tolerances)));
        for facet in &self.facets {
            let found = match (&shape.0, &round) {
                (Geometry::Cuboid(b), _) => with_polytope(mesh, facet, b, [&frame, &back], clipper, tolerances),
                (Geometry::Hull(b), _) => with_polytope(mesh, facet, &**b, [&frame, &back], clipper, tolerances),
                (_, Some(round)) => with_round(mesh, facet, round, clipper, tolerances),
                (_, None) => None,
            };
            self.merger.add(facet, found);
        }
    }

    /// Each facet of `other` is a convex piece. What lies behind it tells which side of `mesh` it belongs on.
    fn with_surface(
        &mut self,
        mesh: &Surface<S>,
        (other, pose): (&Surface<S>, Pose<S>),
        general: &mut General<S>,
        tolerances: &Tolerances<S::Scalar>,
    ) {
        let (frame, precise) = (Frame::new(pose), Frame::new(widen(pose)));
        let reach = tolerances.margin + tolerances.thickness;
        let depth = (tolerances.margin + tolerances.slop).at_most(other.bounds.half_extents().min_element());
        other.for_each_overlap(padded(mesh.bounds.transformed(pose.inverse()), reach), &mut |number| {
            let corners @ [a, ..] = other.corners(number);
            let piece =
                with_skin::<S>(Piece::facet(convert(corners), precision::<S>()), other.outward() == 0, tolerances);
            let viewer =
                frame.point(if other.outward() == 0 { other.bounds.center() } else { other.behind(number, depth) })
                    + self.way_back;
            let has_normal = |normal: S::Vector| {
                let toward = frame.direction_back(-normal);
                let own = Facet::new(other, number, a + toward * other.bounds.half_extents().max_element());
                own.plane(0).normal.dot(toward) > of(FACE_ON) || own.is_exposed(other, toward)
            };
            mesh.for_each_overlap(padded(convert(piece.bounds(&precise)), reach), &mut |index| {
                let facet = Facet::new(mesh, index, viewer);
                let mut found = with_piece(mesh, &facet, (&piece, precise), &has_normal, general, tolerances);
                found.iter_mut().for_each(|(manifold, _)| manifold.part_b.facet = other.public_number(number));
                self.merger.add(&facet, found);
            });
        });
    }

    /// The corners of the facets are all that can touch a plane.
    fn with_half_space(
        &mut self,
        mesh: &Surface<S>,
        (shape, pose): Posed<'_, S>,
        tolerances: &Tolerances<S::Scalar>,
        emit: &mut dyn FnMut(Manifold<S>),
    ) {
        let (item, margin) = (Item::whole(shape), tolerances.margin.to_f64());
        let up = widen(pose).rotation * item.half_space().unwrap_or(Vector::ZERO);
        let (points, mut manifold) = (&mut self.merger.points, Manifold::<S>::new(convert(-up), Scalar::INFINITY));
        points.clear();
        Probe::near(&item, widen(pose)).search(&mesh.tree, margin, &mut |leaf| {
            mesh.each_in_leaf(leaf, |facet| {
                for (id, corner) in mesh.facet(facet).corners.into_iter().zip(mesh.corners(facet)) {
                    let corner: PreciseVector<S> = convert(corner);
                    let gap = up.dot(corner - convert(pose.position));
                    let point =
                        ManifoldPoint::<S> { position: convert(corner - up * (gap * 0.5)), gap: convert(gap), id };
                    points.extend((gap <= margin).then_some(point));
                    if point.gap < manifold.gap {
                        (manifold.gap, manifold.part_a.facet) = (point.gap, mesh.public_number(facet));
                    }
                }
            });
            margin
        });
        reduce(&mut manifold, points, tolerances);
        if manifold.len > 0 {
            emit(manifold);
        }
    }
}

/// `has_normal` tells whether the piece's own shape can be touched along a normal.
fn with_piece<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    (b, b_in_a): (&Piece<'_, Precise<S>>, Frame<Precise<S>>),
    has_normal: &dyn Fn(S::Vector) -> bool,
    general: &mut General<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    let corners: [PreciseVector<S>; 3] = convert(facet.corners);
    let pair = &Pair { a: &Piece::facet(corners, b.precision), b, b_in_a };
    let margin = tolerances.margin.to_f64();
    if mesh.is_wire() {
        let gap = pair.separate(Vector::ZERO, margin, &mut general.epa)?;
        let is_beside = gap.normal.dot((corners[1] - corners[0]).normalize()).abs() < 1e-3;
        let source = if is_beside { Source::Face } else { Source::Ridge };
        let is_real = is_beside || facet.is_exposed(mesh, convert(gap.normal));
        return is_real.then(|| (general.along(pair, &gap, true, tolerances), source));
    }

    let front = Precise::<S>::facet_normal(&corners).normalize_or(Vector::ZERO);
    let front = front * front.dot(convert(facet.plane(0).normal)).signum();
    let lowest = pair.support(front);
    let (height, on_b) = (front.dot(lowest.offset), lowest.on_a + lowest.offset);
    let on_face = Gap::<Precise<S>>::exact(front, height - b.radius, on_b - front * height);
    if on_face.distance > margin {
        return None;
    }
    // A lowest point that lies over the facet proves that no other direction separates more.
    let is_over = Sight::<Precise<S>>::new(on_b, front, b.precision).through(corners).is_some();
    if is_over && height >= -tolerances.shallow().to_f64() {
        return Some((general.along(pair, &on_face, true, tolerances), Source::Face));
    }
    let gap = pair.separate(front, margin, &mut general.epa)?;
    let axis = if gap.normal.dot(front) > FACE_ON { Axis::FaceOfA(0) } else { Axis::Unknown };
    let best = general.along(pair, &gap, true, tolerances);
    let is_real = gap.normal.dot(front) > -FACE_ON && (axis != Axis::Unknown || has_normal(best.normal));
    if !is_real {
        return stand_in(mesh, facet, &best, tolerances, general.along(pair, &on_face, is_over, tolerances));
    }
    on_surface(mesh, facet, (best, axis), tolerances, || general.along(pair, &on_face, is_over, tolerances))
}

#[inline(always)]
fn with_polytope<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    polytope: &impl Polytope<S>,
    [b_in_a, a_in_b]: [&Frame<S>; 2],
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    if facet.keeps_clear_of(&Placed { core: polytope, frame: b_in_a }, tolerances.margin) {
        return None;
    }
    let pair = Polytopes { a: facet, b: polytope, b_in_a, a_in_b, tolerances };
    let mut axis = Axis::Unknown;
    let best = pair.collide(&mut axis, clipper);
    on_surface(mesh, facet, (best, axis), tolerances, || pair.along_face(0, clipper))
}

#[inline(always)]
fn with_round<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    round: &Round<'_, S>,
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    if facet.keeps_clear_of(&round.segment, round.radius + tolerances.margin) {
        return None;
    }
    let mut axis = Axis::Unknown;
    let best = round.collide(facet, &mut axis, clipper);
    on_surface(mesh, facet, (best, axis), tolerances, || round.along_face(facet, 0, clipper))
}

/// `best` if the surface has its normal, and otherwise the manifold along the facet's own.
#[inline(always)]
fn on_surface<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    (best, axis): (Manifold<S>, Axis),
    tolerances: &Tolerances<S::Scalar>,
    along_face: impl FnOnce() -> Manifold<S>,
) -> Option<(Manifold<S>, Source)> {
    match axis {
        _ if best.len == 0 => None,
        Axis::FaceOfA(_) => Some((best, Source::Face)),
        _ if facet.is_exposed(mesh, best.normal) => Some((best, Source::Ridge)),
        _ => stand_in(mesh, facet, &best, tolerances, along_face()),
    }
}

/// The manifold along the facet's own normal, in place of `best`.
fn stand_in<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    best: &Manifold<S>,
    tolerances: &Tolerances<S::Scalar>,
    mut along_face: Manifold<S>,
) -> Option<(Manifold<S>, Source)> {
    // A shape that only nicks a corner may reach far behind the plane of a facet there, and must not be thrown.
    if facet.borders_crease(mesh) {
        let floor = best.gap.at_most(Scalar::ZERO) * of(2.0) - tolerances.margin;
        along_face.points.iter_mut().for_each(|point| point.gap = point.gap.at_least(floor));
    }
    (along_face.len > 0).then_some((along_face, Source::StandIn))
}
