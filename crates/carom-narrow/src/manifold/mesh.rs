//! A surface and any shape but a compound.
//!
//! Each facet is collided alone. A normal that the surface does not have, because it comes from an edge inside the
//! surface, is replaced by the facet's own. The results are then merged.

use super::clip::{Clipper, reduce_uneven};
use super::facet::Facet;
use super::general::{General, with_skin};
use super::kernels::Posed;
use super::merge::{Merger, Source};
use super::polytopes::Polytopes;
use super::round::Round;
use super::side::{BEHIND, Viewer};
use super::solids::{Corner, Solids};
use super::sunk::{cutting, is_sunk, swallowed};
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
use core::ops::Range;

/// A normal within this cosine of a facet's own is that facet's.
const FACE_ON: f64 = 1.0 - 1e-6;

/// A manifold that stands in for the best one is at most about this many times as deep.
const STAND_IN_DEPTH: f64 = 2.0;

/// Facets of two solids whose normals have such a cosine tell a deep overlap only where one cuts through the other.
const ASIDE: Range<f64> = -0.1..0.8;

/// Buffers that are reused from pair to pair.
#[derive(Clone)]
pub(super) struct MeshCollider<S: QuerySpace> {
    /// What takes the other shape to where it is seen from, in the frame of the surface.
    pub way_back: S::Vector,
    merger: Merger<S>,
    near: Vec<u32>,
    facets: Vec<Facet<S>>,
    corners: Vec<Corner>,
}

impl<S: QuerySpace> Default for MeshCollider<S> {
    fn default() -> Self {
        let (merger, near, facets, corners) = Default::default();
        Self { way_back: Vector::ZERO, merger, near, facets, corners }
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
        let are_solids = mesh.has_sides() && matches!(&shape.0, Geometry::Surface(other) if other.has_sides());
        match &shape.0 {
            Geometry::Surface(other) => {
                if let Some(manifold) = swallowed(mesh, (other, pose), &mut general.epa) {
                    return emit(manifold);
                }
                self.with_surface(mesh, (other, pose), general, tolerances);
                if are_solids {
                    let solids = Solids { a: mesh, b: other, b_in_a: pose, tolerances };
                    solids.complete(&mut self.merger, self.way_back, &mut self.corners, &mut general.epa);
                }
            }
            Geometry::HalfSpace(_) => return self.with_half_space(mesh, (shape, pose), tolerances, emit),
            _ => {
                let inside = mesh.is_solid().then(|| way_out(mesh, &shape.piece()?, widen(pose), &mut general.epa));
                if let Some((gap, facet)) = inside.flatten() {
                    let mut manifold = Manifold::of_gap(&gap);
                    manifold.part_a.facet = mesh.public_number(facet);
                    return emit(manifold);
                }
                self.with_convex(mesh, (shape, pose), (clipper, general), tolerances);
            }
        }
        // Merging tells the other's facets apart, and in 2D the sides of a triangle share its public number.
        self.merger.finish(are_solids, tolerances, &mut |mut manifold| {
            if let Geometry::Surface(other) = &shape.0 {
                manifold.part_b.facet = other.public_number(manifold.part_b.facet);
            }
            emit(manifold);
        });
    }

    fn with_convex(
        &mut self,
        mesh: &Surface<S>,
        (shape, pose): Posed<'_, S>,
        (clipper, general): (&mut Clipper<S>, &mut General<S>),
        tolerances: &Tolerances<S::Scalar>,
    ) {
        let (frame, bounds) = (Frame::new(pose), padded(shape.box_at(pose), tolerances.margin));
        let (middle, inner_radius) = shape.inner_ball();
        let viewer @ Viewer { place: center, .. } = Viewer::at(frame.point(middle), self.way_back);
        // The facets are read before any is collided, so that the waits for them overlap.
        self.near.clear();
        mesh.for_each_overlap(bounds, &mut |index| self.near.push(index));
        self.facets.clear();
        self.facets.extend(self.near.iter().map(|&index| Facet::new(mesh, index, center)));

        let (Some(piece), depth) = (shape.piece(), inner_radius * of(0.5)) else { return };
        let behind = Frame::new(widen(Pose { position: pose.position + self.way_back, ..pose }));
        let reach = of::<S::Scalar>(piece.size * 1.75);
        for facet in self
            .facets
            .iter_mut()
            .filter(|facet| facet.plane(0).normal.dot(center - facet.corners[0]) < reach - depth && !mesh.is_wire())
        {
            *facet = viewer.facing(mesh, facet, (&piece, behind), (depth, tolerances), general);
        }
        let (is_thin, is_clipped) = (inner_radius < tolerances.margin, shape.rank() > 2 && !mesh.is_wire());
        let ahead = |facet: &Facet<S>| {
            is_thin.then(|| slope_ahead(mesh, facet, (&piece, Frame::new(widen(pose))), &viewer, tolerances)).flatten()
        };
        if is_clipped {
            let (back, round) = (frame.inverse(), shape.round().map(|round| Round::new(round, &frame, tolerances)));
            for facet in &self.facets {
                let found = match (&shape.0, &round) {
                    (Geometry::Cuboid(b), _) => with_polytope(mesh, facet, b, [&frame, &back], clipper, tolerances),
                    (Geometry::Hull(b), _) => with_polytope(mesh, facet, &**b, [&frame, &back], clipper, tolerances),
                    (_, Some(round)) => with_round(mesh, facet, round, clipper, tolerances),
                    (_, None) => None,
                };
                self.merger.add(facet, found.or_else(|| ahead(facet)));
            }
        }
        // Clipping finds no point for a corner that hovers over a peak. A thin shape would be through before the next look.
        if !is_clipped || is_thin && self.merger.is_empty() {
            let (piece, frame) = (with_skin::<S>(piece, piece.is_flat(), tolerances), Frame::new(widen(pose)));
            for facet in &self.facets {
                let found = with_piece(mesh, facet, (&piece, frame), None, general, tolerances);
                self.merger.add(facet, found.or_else(|| ahead(facet)));
            }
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
        let behind = Frame::new(widen(Pose { position: pose.position + self.way_back, ..pose }));
        let (back, reach) = (frame.inverse(), tolerances.margin + tolerances.thickness);
        let depth = other.bounds.half_extents().min_element();
        other.for_each_overlap(padded(mesh.bounds.transformed(pose.inverse()), reach), &mut |number| {
            let corners @ [a, ..] = other.corners(number);
            let piece =
                with_skin::<S>(Piece::facet(convert(corners), precision::<S>()), other.outward() == 0, tolerances);
            let (mut viewer, inside) =
                (None, || if other.outward() == 0 { other.bounds.center() } else { other.behind(number, depth) });
            let solid = other.has_sides().then(|| Facet::of_solid(other, number));
            let outward = solid.map(|it| it.plane(0).normal);
            let has_normal = |normal: S::Vector| {
                let toward = frame.direction_back(-normal);
                let own = Facet::new(other, number, a + toward * other.bounds.half_extents().max_element());
                outward.is_none_or(|outward| outward.dot(toward) > Scalar::ZERO)
                    && (own.plane(0).normal.dot(toward) > of(FACE_ON) || own.is_exposed(other, toward))
            };
            let owner =
                Some(Owner { has_normal: &has_normal, outward: outward.map(|outward| frame.direction(outward)) });
            mesh.for_each_overlap(padded(convert(piece.bounds(&precise)), reach), &mut |index| {
                let facet = if mesh.has_sides() {
                    let facet = Facet::of_solid(mesh, index);
                    let are_clear = |theirs: &Facet<S>| {
                        facet.keeps_clear_of(&Placed { core: theirs, frame: &frame }, reach)
                            || theirs.keeps_clear_of(&Placed { core: &facet, frame: &back }, reach)
                    };
                    if solid.as_ref().is_some_and(are_clear) {
                        return;
                    }
                    facet
                } else {
                    let viewer = viewer
                        .get_or_insert_with(|| Viewer::in_surface(mesh, (other, &frame), inside(), self.way_back));
                    let facet = Facet::new(mesh, index, viewer.place);
                    viewer.facing(mesh, &facet, (&piece, behind), (Scalar::ZERO, tolerances), general)
                };
                // Wherever two solids touch, two of their facets face each other. Others may be flush, and would hook.
                let outward: Option<S::Vector> = owner.and_then(|it| it.outward).filter(|_| mesh.has_sides());
                let cosine = outward.map_or(-S::Scalar::ONE, |outward| outward.dot(facet.plane(0).normal));
                let (faces, is_aside) = (cosine < Scalar::ZERO, (of(ASIDE.start)..of(ASIDE.end)).contains(&cosine));
                let mut found =
                    faces.then(|| with_piece(mesh, &facet, (&piece, precise), owner, general, tolerances)).flatten();
                if let Some(outward) = outward.filter(|_| is_aside)
                    && found.is_none_or(|it| it.0.deepest() < -tolerances.shallow())
                {
                    let pair =
                        Pair { a: &Piece::facet(convert(facet.corners), piece.precision), b: &piece, b_in_a: precise };
                    let cut =
                        cutting(&pair, [facet.plane(0).normal, outward], (mesh, other, pose), general, tolerances);
                    found = cut.map(|manifold| (manifold, Source::Ridge));
                }
                if found.is_none() && faces && outward.is_none() && depth < tolerances.margin {
                    let viewer = viewer.unwrap_or_else(|| Viewer::at(frame.point(inside()), self.way_back));
                    found = slope_ahead(mesh, &facet, (&piece, precise), &viewer, tolerances);
                }
                if let Some((manifold, _)) = &mut found {
                    manifold.part_b.facet = number;
                    // Each facet numbers its points alike.
                    manifold.points.iter_mut().for_each(|point| point.id ^= (number + 1).wrapping_mul(0x9e37_79b9));
                }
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
        reduce_uneven(&mut manifold, points, tolerances);
        if manifold.len > 0 {
            emit(manifold);
        }
    }
}

/// The surface that a piece is a facet of.
#[derive(Clone, Copy)]
struct Owner<'a, S: QuerySpace> {
    /// Whether it can be touched there along a normal.
    has_normal: &'a dyn Fn(S::Vector) -> bool,
    /// The facet's normal, if the surface is solid.
    outward: Option<S::Vector>,
}

fn with_piece<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    (b, b_in_a): (&Piece<'_, Precise<S>>, Frame<Precise<S>>),
    owner: Option<Owner<'_, S>>,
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
    let least = match owner {
        Some(_) if mesh.has_sides() => 0.0,
        Some(Owner { outward: None, .. }) => -FACE_ON,
        _ => -BEHIND,
    };
    let is_real =
        gap.normal.dot(front) > least && (axis != Axis::Unknown || owner.is_none_or(|it| (it.has_normal)(best.normal)));
    if is_real && (best.len == 0 || axis != Axis::Unknown || facet.is_exposed(mesh, best.normal)) {
        return (best.len > 0).then_some((best, if axis == Axis::Unknown { Source::Ridge } else { Source::Face }));
    }
    // Where two facets are apart, some other two are nearer, unless one has sunk wholly into the solid of the other.
    if let Some(owner) = owner.filter(|_| best.gap > tolerances.tie()) {
        let may_be_sunk = mesh.has_sides() && owner.outward.is_some() && on_face.distance < 0.0;
        let along = (may_be_sunk && (owner.has_normal)(convert(front)))
            .then(|| general.along(pair, &on_face, false, tolerances));
        return along
            .filter(|along| is_sunk(mesh, along, Vector::ZERO, &mut general.epa))
            .map(|along| (along, Source::Face));
    }
    let mut along_own = general.along(pair, &on_face, is_over, tolerances);
    // A thin piece that has cut through the facet may have its lowest point behind a neighbor which it does not touch.
    if along_own.len == 0 && owner.is_none() && best.gap < -tolerances.shallow() {
        along_own = Manifold::of_gap(&on_face);
    }
    // A corner of the surface may be in the other's face.
    let theirs = owner.and_then(|owner| owner.outward).map(|outward| -outward);
    if let Some(normal) =
        theirs.filter(|&normal| normal.dot(facet.plane(0).normal) > of(least) && facet.is_exposed(mesh, normal))
    {
        let normal: PreciseVector<S> = convert(normal);
        let along = general.along(
            pair,
            &Gap::exact(normal, pair.gap_along(normal), pair.support(normal).on_a),
            false,
            tolerances,
        );
        // Far deeper than the best, it is that of a corner which the piece is nowhere near.
        let is_near = along.len > 0 && along.deepest() > best.gap * of(STAND_IN_DEPTH) - tolerances.shallow();
        if is_near && (along_own.len == 0 || along.deepest() > along_own.deepest()) {
            return Some((along, Source::Ridge));
        }
    }
    stand_in(mesh, facet, &best, tolerances, along_own)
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
    let best = round.collide(facet, |direction| facet.is_exposed(mesh, direction), &mut axis, clipper);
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
        _ if best.normal.dot(facet.plane(0).normal) > of(-BEHIND) && facet.is_exposed(mesh, best.normal) => {
            Some((best, Source::Ridge))
        }
        _ => stand_in(mesh, facet, &best, tolerances, along_face()),
    }
}

/// The point at which a piece would meet a facet that rises ahead of it, and that it is not yet over. A thin one would else be
/// through by the time that it is.
fn slope_ahead<S: QuerySpace>(
    mesh: &Surface<S>,
    facet: &Facet<S>,
    (b, b_in_a): (&Piece<'_, Precise<S>>, Frame<Precise<S>>),
    viewer: &Viewer<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<(Manifold<S>, Source)> {
    let pair = Pair { a: &Piece::facet(convert(facet.corners), b.precision), b, b_in_a };
    let front: PreciseVector<S> = convert(facet.plane(0).normal);
    let lowest = pair.support(front);
    let (height, on_b) = (front.dot(lowest.offset), lowest.on_a + lowest.offset);
    let gap = Gap::<Precise<S>>::exact(front, height - b.radius, on_b - front * height);
    let is_ahead = (0.0..=tolerances.margin.to_f64()).contains(&gap.distance) && !mesh.is_wire();
    (is_ahead
        && !viewer.was_behind(facet)
        && facet.has_valley_under(mesh, [convert(on_b), viewer.place], Scalar::ZERO) == Some(true))
    .then(|| (Manifold::of_gap(&gap), Source::StandIn))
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
        let floor = best.gap.at_most(Scalar::ZERO) * of(STAND_IN_DEPTH) - tolerances.margin;
        along_face.points.iter_mut().for_each(|point| point.gap = point.gap.at_least(floor));
    }
    (along_face.len > 0).then_some((along_face, Source::StandIn))
}
