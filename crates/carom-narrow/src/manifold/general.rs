//! Any two convex pieces: their normal from GJK and EPA, and their points from the faces that look along it.

use super::clip::reduce;
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::piece::{Epa, Gap, Pair, Patch, Piece};
use crate::space::{Precise, convert};
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::{Real, Scalar, Vector};

/// The id of the point at which the pieces are nearest, where that is no corner of their patch.
const NEAREST: u32 = u32::MAX;

/// Buffers that are reused from pair to pair.
#[derive(Clone)]
pub(super) struct General<S: QuerySpace> {
    pub epa: Epa<Precise<S>>,
    patch: Patch<Precise<S>>,
    points: Vec<ManifoldPoint<S>>,
}

impl<S: QuerySpace> Default for General<S> {
    fn default() -> Self {
        Self { epa: Epa::default(), patch: Patch::default(), points: Vec::new() }
    }
}

impl<S: QuerySpace> General<S> {
    pub fn collide(&mut self, pair: &Pair<'_, Precise<S>>, tolerances: &Tolerances<S::Scalar>) -> Manifold<S> {
        let b = &with_skin::<S>(*pair.b, pair.a.is_flat() && pair.b.is_flat(), tolerances);
        let pair = &Pair { b, ..*pair };
        match pair.separate(Vector::ZERO, f64::INFINITY, &mut self.epa) {
            Some(gap) => self.along(pair, &gap, true, tolerances),
            None => Manifold::new(Vector::ZERO, Scalar::INFINITY),
        }
    }

    /// The manifold along the normal of `gap`. Its point is one of them if it `is_nearest`.
    pub fn along(
        &mut self,
        pair: &Pair<'_, Precise<S>>,
        gap: &Gap<Precise<S>>,
        is_nearest: bool,
        tolerances: &Tolerances<S::Scalar>,
    ) -> Manifold<S> {
        let mut manifold = Manifold::new(convert(gap.normal), convert(gap.distance));
        if manifold.gap > tolerances.margin {
            return manifold;
        }
        let (margin, tie, mut least) = (tolerances.point_margin().to_f64(), tolerances.tie().to_f64(), f64::INFINITY);
        self.points.clear();
        manifold.roundings = convert(self.patch.points(pair, gap, tie, &mut |id, position, gap| {
            least = gap.at_most(least);
            self.points.extend((gap <= margin).then(|| ManifoldPoint {
                position: convert(position),
                gap: convert(gap),
                id,
            }));
        }));
        if is_nearest && (least > gap.distance + tie * 0.1 || self.points.is_empty()) {
            self.points.push(nearest_point(gap));
        }
        manifold.is_point = self.patch.is_point();
        match manifold.is_point && self.points.len() <= S::MOST_POINTS {
            true => self.points.iter().rev().for_each(|&point| manifold.push(point)),
            false => reduce(&mut manifold, &self.points, tolerances),
        }
        manifold
    }
}

/// Between two things without thickness nothing tells which side is which, so a world keeps them a little apart.
pub(super) fn with_skin<'a, S: QuerySpace>(
    piece: Piece<'a, Precise<S>>,
    needs_one: bool,
    tolerances: &Tolerances<S::Scalar>,
) -> Piece<'a, Precise<S>> {
    if needs_one { Piece { radius: tolerances.thickness.to_f64(), ..piece } } else { piece }
}

impl<S: QuerySpace> Manifold<S> {
    /// The one point of a gap.
    #[inline(always)]
    pub(super) fn of_gap(gap: &Gap<Precise<S>>) -> Self {
        Self { len: 1, points: [nearest_point(gap); 4], ..Self::new(convert(gap.normal), convert(gap.distance)) }
    }
}

#[inline(always)]
fn nearest_point<S: QuerySpace>(gap: &Gap<Precise<S>>) -> ManifoldPoint<S> {
    ManifoldPoint { position: convert(gap.on_a.lerp(gap.on_b(), 0.5)), gap: convert(gap.distance), id: NEAREST }
}
