//! Which side of a sheet a shape is on.

use super::facet::Facet;
use super::general::General;
use crate::QuerySpace;
use crate::convex::{Frame, Polytope};
use crate::piece::{Pair, Piece, Sight};
use crate::shape::Surface;
use crate::space::{Precise, PreciseVector, convert, precision};
use crate::tolerances::Tolerances;
use carom_math::internal::of;
use carom_math::{Linear, Real, Scalar, Vector};
use carom_shapes::internal::aabb;

/// A shape is behind a facet if the way to it points more than this much against the facet's normal.
pub(super) const BEHIND: f64 = 0.5;

/// Where a sheet sees a piece from, in the frame of the sheet.
#[derive(Clone, Copy)]
pub(super) struct Viewer<S: QuerySpace> {
    pub place: S::Vector,
    /// What has been added to that to undo an overlap. It points to the side that the piece has been on.
    way_back: S::Vector,
    /// Whether the place tells the side of every facet.
    is_sure: bool,
}

impl<S: QuerySpace> Viewer<S> {
    pub fn at(middle: S::Vector, way_back: S::Vector) -> Self {
        Self { place: middle + way_back, way_back, is_sure: false }
    }

    /// For the part of another surface that is about the point `inside`.
    ///
    /// If the sheet cuts through a solid between there and its middle, that part has sunk through, and belongs with the
    /// middle.
    pub fn in_surface(
        sheet: &Surface<S>,
        (other, frame): (&Surface<S>, &Frame<S>),
        inside: S::Vector,
        way_back: S::Vector,
    ) -> Self {
        let [middle, own] = [other.bounds.center(), inside].map(|point| Self::at(frame.point(point), way_back));
        let is_inside = |share: S::Scalar| other.encloses(convert(other.bounds.center().lerp(inside, share)));
        let is_cut = other.is_solid() && cuts(sheet, [middle.place, own.place], is_inside);
        if is_cut { Self { is_sure: true, ..middle } } else { own }
    }

    /// Whether the piece has come from the other side of a facet's plane.
    #[inline]
    pub fn was_behind(&self, facet: &Facet<S>) -> bool {
        self.way_back.dot(facet.plane(0).normal) < self.way_back.length() * of(-BEHIND)
    }

    /// A facet whose front is toward the viewer, turned toward the piece.
    ///
    /// The middle of a long piece can be behind the plane of a facet that it lies on, if it is beside that facet. So if the
    /// piece reaches more than `depth` behind that plane, or has come from behind it, the shortest way between the two
    /// tells. Where that is sideways, or may lead a thin piece on through the facet, the side tells that it has been on.
    #[inline]
    pub fn facing(
        &self,
        sheet: &Surface<S>,
        facet: &Facet<S>,
        (b, b_in_a): (&Piece<'_, Precise<S>>, Frame<Precise<S>>),
        (depth, tolerances): (S::Scalar, &Tolerances<S::Scalar>),
        general: &mut General<S>,
    ) -> Facet<S> {
        let (corners, front): ([PreciseVector<S>; 3], PreciseVector<S>) =
            (convert(facet.corners), convert(facet.plane(0).normal));
        let pair = Pair { a: &Piece::facet(corners, b.precision), b, b_in_a };
        let was_behind = self.was_behind(facet);
        let deep = -depth.at_least(tolerances.shallow()).to_f64();
        let is_over = || Sight::<Precise<S>>::new(convert(self.place), front, b.precision).through(corners).is_some();
        if self.is_sure || sheet.is_wire() || !was_behind && pair.gap_along(front) > deep || is_over() {
            return *facet;
        }
        // Separating axes may find it within the margin when it is somewhat farther.
        let Some(gap) = pair.separate(Vector::ZERO, 2.0 * tolerances.margin.to_f64(), &mut general.epa) else {
            return *facet;
        };
        let toward = gap.normal.dot(front);
        let is_clear = toward.abs() > BEHIND && gap.distance >= deep || self.way_back == Vector::ZERO;
        let mut is_behind = if is_clear { toward < -BEHIND } else { was_behind };
        // A sharp rim may have slipped right under the facet. The sheet is then between that and the viewer.
        if is_behind != was_behind && self.way_back != Vector::ZERO {
            let rim = gap.on_a + gap.normal * gap.distance.at_least(tolerances.shallow().to_f64());
            is_behind ^= cuts(sheet, [self.place, convert(rim)], |_| true);
        }
        // Where the sheet goes on under the viewer, the shortest way past this facet only leads into the next.
        let normal = facet.plane(0).normal;
        let mirrored = self.place - normal * (normal.dot(self.place - facet.corners[0]) * of(2.0));
        let is_reversed = is_behind && (was_behind || !cuts(sheet, [self.place, mirrored], |_| true));
        if is_reversed { facet.reversed() } else { *facet }
    }
}

/// Whether two points are on different sides of a sheet, and it cuts the line between them at a share of the way that `counts`.
fn cuts<S: QuerySpace>(sheet: &Surface<S>, [from, to]: [S::Vector; 2], counts: impl Fn(S::Scalar) -> bool) -> bool {
    if from == to {
        return false;
    }
    let sight = Sight::<Precise<S>>::new(convert(from), convert((to - from).normalize_or_zero()), precision::<S>());
    let (mut is_cut, mut is_odd, mut last) = (false, false, S::Scalar::INFINITY);
    sheet.for_each_overlap(aabb(from.min(to), from.max(to)), &mut |index| {
        let share =
            sight.through(convert(sheet.corners(index))).map(|it| S::Scalar::of(it.distance) / from.distance(to));
        // The line leaves a peak again, and meets two facets at once where it passes between them.
        let is_new =
            |&share: &S::Scalar| share > Scalar::ZERO && share < Scalar::ONE && (share - last).abs() > of(1e-5);
        if let Some(share) = share.filter(is_new) {
            (is_cut, is_odd, last) = (is_cut || counts(share), !is_odd, share);
        }
    });
    is_cut && is_odd
}
