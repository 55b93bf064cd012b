//! The search for the two pieces of two shapes that are nearest to each other, or deepest in each other.

use super::parts::{Content, Item, PairSearch, Probe, descend};
use crate::convex::Frame;
use crate::piece::{Epa, Gap, Meeting, Pair, Piece};
use crate::shape::Surface;
use crate::space::{Precise, PreciseVector, convert};
use crate::{PartId, QuerySpace};
use carom_math::{Pose, Vector};

/// A gap in the frame of the first shape, and the pieces that it is between.
#[derive(Clone, Copy)]
pub(crate) struct Found<S: QuerySpace> {
    pub gap: Gap<Precise<S>>,
    pub parts: [PartId; 2],
}

/// The pair of pieces of two whole shapes with the least signed distance, if that is at most `cutoff`.
#[inline(always)]
pub(crate) fn nearest<S: QuerySpace>(
    items: [&Item<'_, S>; 2],
    b_in_a: Pose<Precise<S>>,
    guess: PreciseVector<S>,
    cutoff: f64,
    epa: &mut Epa<Precise<S>>,
) -> Option<Found<S>> {
    if let (Content::Piece(a), Content::Piece(b)) = (&items[0].content, &items[1].content) {
        let gap = Pair { a, b, b_in_a: Frame::new(b_in_a) }.separate(guess, cutoff, epa)?;
        return Some(Found { gap, parts: [PartId::default(); 2] });
    }
    let mut search = Nearest { b_in_a, limit: cutoff, goal: Goal::Least, best: None, epa };
    descend(&mut search, items);
    search.best
}

/// Whether two whole shapes are within `margin`, which is at least 0.
#[inline(always)]
pub(crate) fn are_within<S: QuerySpace>(items: [&Item<'_, S>; 2], b_in_a: Pose<Precise<S>>, margin: f64) -> bool {
    if let (Content::Piece(a), Content::Piece(b)) = (&items[0].content, &items[1].content) {
        return Pair { a, b, b_in_a: Frame::new(b_in_a) }.are_within(margin);
    }
    let mut search = Nearest { b_in_a, limit: margin, goal: Goal::Any, best: None, epa: &mut Epa::default() };
    descend(&mut search, items);
    search.limit.is_nan()
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Least,
    /// The first within the limit, which then becomes NaN.
    Any,
}

struct Nearest<'a, S: QuerySpace> {
    b_in_a: Pose<Precise<S>>,
    limit: f64,
    goal: Goal,
    best: Option<Found<S>>,
    epa: &'a mut Epa<Precise<S>>,
}

impl<S: QuerySpace> Nearest<'_, S> {
    /// The frame of the other item in that of the one on `side`.
    #[inline(always)]
    fn seen_from(&self, side: usize, [a, b]: [&Item<'_, S>; 2]) -> Pose<Precise<S>> {
        let b = self.b_in_a * b.pose;
        if side == 0 { a.pose.inverse_times(b) } else { b.inverse_times(a.pose) }
    }

    /// `gap` is in the frame of the first item.
    fn record(&mut self, gap: Gap<Precise<S>>, [a, b]: [&Item<'_, S>; 2]) {
        if gap.distance < self.limit || self.best.is_none() && gap.distance == self.limit {
            (self.limit, self.best) =
                (gap.distance, Some(Found { gap: gap.placed(&Frame::new(a.pose)), parts: [a.id, b.id] }));
        }
    }
}

impl<S: QuerySpace> PairSearch<S> for Nearest<'_, S> {
    fn probe(&self, side: usize, items: [&Item<'_, S>; 2]) -> Probe<S> {
        Probe::near(items[1 - side], self.seen_from(side, items))
    }

    fn limit(&self) -> f64 {
        self.limit
    }

    fn visit(&mut self, items: [&Item<'_, S>; 2], [a, b]: [&Piece<'_, Precise<S>>; 2]) {
        let pair = Pair { a, b, b_in_a: Frame::new(self.seen_from(0, items)) };
        if self.goal == Goal::Any {
            self.limit = if self.limit.is_nan() || pair.are_within(self.limit) { f64::NAN } else { self.limit };
        } else if let Some(gap) = pair.separate(Vector::ZERO, self.limit, self.epa) {
            self.record(gap, items);
        }
    }

    /// Facets alone do not show what lies inside. Of a surface, one facet of each island does.
    fn visit_solid(&mut self, side: usize, solid: &Surface<S>, items: [&Item<'_, S>; 2]) {
        let (guest, pose) = (items[1 - side], self.seen_from(side, items));
        let piece = match guest.content {
            Content::Piece(piece) if !piece.is_half_space() => piece,
            Content::Surface(surface) => {
                return surface.for_each_island(&mut |facet| {
                    let facet = &guest.facet(surface, facet);
                    self.visit_solid(side, solid, if side == 0 { [items[0], facet] } else { [facet, items[1]] });
                });
            }
            _ => return,
        };
        if self.goal == Goal::Any {
            self.limit = if solid.encloses(pose.transform_point(piece.core.center())) { f64::NAN } else { self.limit };
        } else if let Some((gap, facet)) = way_out(solid, &piece, pose, self.epa) {
            let host = &Item { id: PartId { facet: solid.public_number(facet), ..items[side].id }, ..*items[side] };
            match side {
                0 => self.record(gap, [host, guest]),
                _ => self.record(gap.flipped().placed(&Frame::new(pose.inverse())), [guest, host]),
            }
        }
    }
}

/// If the middle of a piece at `pose` is inside a solid mesh: the move toward the nearest facet that takes the piece
/// clear of that facet, and the facet.
pub(crate) fn way_out<S: QuerySpace>(
    solid: &Surface<S>,
    piece: &Piece<'_, Precise<S>>,
    pose: Pose<Precise<S>>,
    epa: &mut Epa<Precise<S>>,
) -> Option<(Gap<Precise<S>>, u32)> {
    let center = pose.transform_point(piece.core.center());
    if !solid.encloses(center) {
        return None;
    }
    let (dot, mut exit) = (Piece::ball(center, 0.0, piece.precision), None::<(Gap<Precise<S>>, u32)>);
    Probe::near(&Item::new(Content::Piece(dot)), Pose::IDENTITY).search(&solid.tree, f64::INFINITY, &mut |facet| {
        let limit = exit.map_or(f64::INFINITY, |(gap, _)| gap.distance);
        let a = &Piece::facet(convert(solid.corners(facet)), piece.precision);
        let gap = Pair { a, b: &dot, b_in_a: Frame::identity() }.separate(Vector::ZERO, limit, epa);
        exit = gap.filter(|_| solid.is_boundary(facet)).map(|gap| (gap, facet)).or(exit);
        exit.map_or(limit, |(gap, _)| gap.distance)
    });
    let (inward, facet) = exit?;
    let a = &Piece::facet(convert(solid.corners(facet)), piece.precision);
    // On the surface itself, the normal may point either way.
    let is_outward =
        inward.distance <= a.tolerance() && !solid.encloses(center + inward.normal * (a.tolerance() * 4.0));
    let normal = if is_outward { inward.normal } else { -inward.normal };

    let length = (inward.distance + piece.core.reach(piece.core.center()) + piece.radius + a.size * 4.0) * 1.01;
    let outside = Frame::new(Pose { position: pose.position + normal * length, ..pose });
    let (depth, on_a) = match (Pair { a, b: piece, b_in_a: outside }).cast(normal * -length, 0.0, 1.0, epa) {
        Meeting::At(touchdown) if piece.core.reach(piece.core.center()) > 0.0 => {
            (length * (1.0 - touchdown.fraction), touchdown.on_a)
        }
        _ => (inward.distance + piece.radius, inward.on_a),
    };
    Some((Gap::exact(normal, -depth, on_a), facet))
}
