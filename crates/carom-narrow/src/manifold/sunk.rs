//! What is inside a solid mesh, and need not cross any of its facets.

use super::Manifold;
use super::general::General;
use crate::QuerySpace;
use crate::convex::Frame;
use crate::piece::{Epa, Gap, Pair, Piece};
use crate::query::nearest::way_out;
use crate::shape::{Surface, padded};
use crate::space::{Precise, PreciseVector, convert, precision, widen};
use crate::tolerances::Tolerances;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Real, Scalar, Vector};
use carom_shapes::internal::aabb;

/// An overlap is pushed out through a facet, unless another is nearer to its middle than this share of its depth.
const CLEARANCE: f64 = 0.25;

/// Whether a manifold along the normal of a facet of `solid` is that of something which has sunk in through that facet.
/// Its points may be on a side of that thing, whose bulk then lies `inward`.
pub(super) fn is_sunk<S: QuerySpace>(
    solid: &Surface<S>,
    manifold: &Manifold<S>,
    inward: S::Vector,
    epa: &mut Epa<Precise<S>>,
) -> bool {
    let points = manifold.points();
    let deepest = points.iter().reduce(|best, point| if point.gap < best.gap { point } else { best });
    let Some(deepest) = deepest.filter(|point| point.gap < Scalar::ZERO) else { return false };
    // The deepest point may be on the rim of the solid, so it is moved toward the others.
    let per_point = S::Scalar::of(1.0 / points.len() as f64);
    let center = points.iter().fold(S::Vector::ZERO, |sum, point| sum + point.position) * per_point;
    let rise = points.iter().fold(S::Scalar::ZERO, |sum, point| sum + point.gap - deepest.gap) * per_point;
    let share = -deepest.gap / (rise + rise).at_least(-deepest.gap);
    let depth = -(deepest.gap + rise * share);
    let middle =
        deepest.position.lerp(center, share) + (inward - manifold.normal * inward.dot(manifold.normal)) * -deepest.gap;

    let (clearance, mut is_clear) = (depth * of(CLEARANCE), true);
    let b = &Piece::ball(convert(middle), 0.0, precision::<S>());
    solid.for_each_overlap(padded(aabb(middle, middle), clearance), &mut |facet| {
        let a = &Piece::facet(convert(solid.corners(facet)), precision::<S>());
        let pair = Pair { a, b, b_in_a: Frame::identity() };
        is_clear =
            is_clear && (!solid.is_boundary(facet) || pair.separate(Vector::ZERO, clearance.to_f64(), epa).is_none());
    });
    is_clear && solid.encloses(convert(middle - manifold.normal * (depth * of(0.5))))
}

/// The manifold of two facets with these outward `normals`, if one cuts through the other and deep into its solid.
pub(super) fn cutting<S: QuerySpace>(
    pair: &Pair<'_, Precise<S>>,
    normals: [S::Vector; 2],
    (a, b, pose): (&Surface<S>, &Surface<S>, Pose<S>),
    general: &mut General<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<Manifold<S>> {
    let through = |end: usize| {
        let normal: PreciseVector<S> = convert([normals[0], -normals[1]][end]);
        let (lowest, distance) = (pair.support(normal), pair.gap_along(normal));
        // One that only ends in the plane of the other is flush with it.
        if distance > -tolerances.shallow().to_f64() || pair.gap_along(-normal) > -tolerances.tie().to_f64() {
            return None;
        }
        pair.separate(Vector::ZERO, tolerances.tie().to_f64(), &mut general.epa)?;
        let gap = Gap::exact(
            normal,
            distance,
            if end == 0 { lowest.on_a + lowest.offset - normal * distance } else { lowest.on_a },
        );
        let along = general.along(pair, &gap, false, tolerances);
        let manifold = if along.len > 0 { along } else { Manifold::of_gap(&gap) };
        let has_sunk = if end == 0 {
            is_sunk(a, &manifold, -normals[1], &mut general.epa)
        } else {
            let (mut flipped, back) = (manifold, Frame::new(pose.inverse()));
            flipped.flip();
            is_sunk(b, &flipped.placed(&back), back.direction(-normals[0]), &mut general.epa)
        };
        has_sunk.then_some(manifold)
    };
    (0..2).filter_map(through).reduce(|best, it| if it.deepest() > best.deepest() { it } else { best })
}

/// The way out for one of two solids whose middle is inside the other. Their facets would push it all ways at once.
pub(super) fn swallowed<S: QuerySpace>(
    a: &Surface<S>,
    (b, pose): (&Surface<S>, Pose<S>),
    epa: &mut Epa<Precise<S>>,
) -> Option<Manifold<S>> {
    let mut out_of = |outer: &Surface<S>, inner: &Surface<S>, pose: Pose<S>| {
        let (middle, radius) = (convert(inner.bounds.center()), inner.bounds.half_extents().min_element());
        let (gap, facet) = way_out(outer, &Piece::ball(middle, radius.to_f64(), precision::<S>()), widen(pose), epa)?;
        let mut manifold = Manifold::<S>::of_gap(&gap);
        manifold.part_a.facet = outer.public_number(facet);
        // The middle of a bowl is no part of it.
        inner.encloses(middle).then_some(manifold)
    };
    let size = |solid: &Surface<S>| solid.bounds.half_extents().max_element();
    match a.is_solid() && b.is_solid() {
        false => None,
        true if size(b) <= size(a) => out_of(a, b, pose),
        true => out_of(b, a, pose.inverse()).map(|mut manifold| {
            manifold.flip();
            manifold.placed(&Frame::new(pose))
        }),
    }
}
