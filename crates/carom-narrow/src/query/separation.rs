//! How far apart two shapes are, or how deep in each other.

use super::parts::{Content, Item, PairSearch, Probe, descend};
use super::round;
use crate::convex::Frame;
use crate::error::{checked_cutoff, checked_pose};
use crate::piece::{Epa, Gap, Meeting, Pair, Piece};
use crate::shape::Surface;
use crate::space::{Precise, PreciseVector, convert, widen};
use crate::{PartId, QueryError, QuerySpace, Shape};
use carom_math::{Pose, Scalar, Space, Vector};

/// The signed distance of two shapes, in world space. `point_b` is `point_a + normal * distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation<S: Space> {
    /// Negative where the shapes overlap. Moving `b` by `-distance` along the normal then parts two convex shapes the
    /// shortest way; of other shapes, it parts the pair of pieces that overlap most.
    pub distance: S::Scalar,
    /// From `a` to `b`, with length 1.
    pub normal: S::Vector,
    /// The nearest or deepest point of the first shape.
    pub point_a: S::Vector,
    /// The nearest or deepest point of the second shape.
    pub point_b: S::Vector,
    /// Where on the first shape `point_a` is.
    pub part_a: PartId,
    /// Where on the second shape `point_b` is.
    pub part_b: PartId,
    /// By how much the distance and the points may be off. It is about 10⁻⁷ of the shapes' size in `f32` and 10⁻¹¹ in
    /// `f64`, unless curved shapes overlap so evenly that the search for the shortest way out gave up.
    pub uncertainty: S::Scalar,
}

/// What [`separation_with`] remembers of one pair of shapes, to answer sooner when they have barely moved.
#[derive(Clone, Copy, Debug)]
pub struct SeparationCache<S: Space> {
    /// In the frame of the first shape.
    normal: S::Vector,
}

impl<S: Space> Default for SeparationCache<S> {
    fn default() -> Self {
        Self { normal: Vector::ZERO }
    }
}

/// The options of [`separation_with`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SeparationOptions<'a, S: Space> {
    /// Shapes that are farther apart than this give `None`, and give it sooner. It may be negative.
    pub cutoff: S::Scalar,
    /// Is read, and then brought up to date.
    pub cache: Option<&'a mut SeparationCache<S>>,
}

impl<S: Space> Default for SeparationOptions<'_, S> {
    fn default() -> Self {
        Self { cutoff: Scalar::INFINITY, cache: None }
    }
}

impl<'a, S: Space> SeparationOptions<'a, S> {
    /// Sets [`cutoff`](Self#structfield.cutoff).
    #[must_use]
    pub fn cutoff(self, cutoff: S::Scalar) -> Self {
        Self { cutoff, ..self }
    }

    /// Sets [`cache`](Self#structfield.cache).
    #[must_use]
    pub fn cache(self, cache: &'a mut SeparationCache<S>) -> Self {
        Self { cache: Some(cache), ..self }
    }
}

/// The signed distance of two shapes, with the nearest or deepest points, the normal and the parts.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let gap = separation(&Shape::cuboid([1.0; 3])?, Pose::IDENTITY, &Shape::ball(0.5)?, [1.25, 0.0, 0.0])?;
/// assert_eq!((gap.distance, gap.normal, gap.point_a), (-0.25, Vec3::X, Vec3::X));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a pose is out of range, or the shapes are two half-spaces that cross.
#[inline]
pub fn separation<S: QuerySpace>(
    a: &Shape<S>,
    pose_a: impl Into<Pose<S>>,
    b: &Shape<S>,
    pose_b: impl Into<Pose<S>>,
) -> Result<Separation<S>, QueryError> {
    separation_with(a, pose_a, b, pose_b, SeparationOptions::default())?.ok_or(QueryError::NoDepth)
}

/// [`separation`] with a cutoff or a cache.
///
/// # Errors
///
/// If a pose is out of range, the cutoff is NaN, or the shapes are two half-spaces that cross.
#[inline]
pub fn separation_with<S: QuerySpace>(
    a: &Shape<S>,
    pose_a: impl Into<Pose<S>>,
    b: &Shape<S>,
    pose_b: impl Into<Pose<S>>,
    options: SeparationOptions<'_, S>,
) -> Result<Option<Separation<S>>, QueryError> {
    S::separate([a, b], [&pose_a.into(), &pose_b.into()], options)
}

/// Whether two shapes overlap or touch.
///
/// # Errors
///
/// If a pose is out of range.
#[doc(alias("intersects"))]
#[inline]
pub fn overlaps<S: QuerySpace>(
    a: &Shape<S>,
    pose_a: impl Into<Pose<S>>,
    b: &Shape<S>,
    pose_b: impl Into<Pose<S>>,
) -> Result<bool, QueryError> {
    S::intersect([a, b], [pose_a.into(), pose_b.into()])
}

#[inline(always)]
pub(crate) fn separate<S: QuerySpace>(
    shapes: [&Shape<S>; 2],
    [pose_a, pose_b]: [&Pose<S>; 2],
    SeparationOptions { cutoff, cache }: SeparationOptions<'_, S>,
) -> Result<Option<Separation<S>>, QueryError> {
    let (poses, cutoff) = ([checked_pose(*pose_a)?, checked_pose(*pose_b)?], checked_cutoff(cutoff)?);
    let Some(gap) = round::gap(shapes, &poses) else { return separate_any(shapes, &poses, cutoff, cache) };
    let found =
        Found::<S> { gap: Gap { on_a: gap.on_a + convert(poses[0].position), ..gap }, parts: Default::default() };
    Ok((gap.distance <= cutoff).then(|| found.separation()))
}

#[inline(never)]
fn separate_any<S: QuerySpace>(
    [a, b]: [&Shape<S>; 2],
    [pose_a, pose_b]: &[Pose<S>; 2],
    cutoff: f64,
    cache: Option<&mut SeparationCache<S>>,
) -> Result<Option<Separation<S>>, QueryError> {
    let (pose_a, pose_b) = (widen(*pose_a), widen(*pose_b));
    let (items, guess) =
        ([&Item::whole(a), &Item::whole(b)], cache.as_ref().map_or(Vector::ZERO, |cache| convert(cache.normal)));
    let Some(found) = nearest(items, pose_a.inverse_times(pose_b), guess, cutoff, &mut Epa::default()) else {
        return Ok(None);
    };
    if let Some(cache) = cache {
        cache.normal = convert(found.gap.normal);
    }
    found.in_world(pose_a).map(Some)
}

pub(crate) fn intersect<S: QuerySpace>(
    [a, b]: [&Shape<S>; 2],
    [pose_a, pose_b]: [Pose<S>; 2],
) -> Result<bool, QueryError> {
    let b_in_a = widen(checked_pose(pose_a)?).inverse_times(widen(checked_pose(pose_b)?));
    Ok(are_within([&Item::whole(a), &Item::whole(b)], b_in_a, 0.0))
}

/// A gap in the frame of the first shape, and the pieces that it is between.
#[derive(Clone, Copy)]
pub(crate) struct Found<S: QuerySpace> {
    pub gap: Gap<Precise<S>>,
    pub parts: [PartId; 2],
}

impl<S: QuerySpace> Found<S> {
    #[inline(always)]
    pub fn in_world(&self, pose_a: Pose<Precise<S>>) -> Result<Separation<S>, QueryError> {
        if self.gap.distance == -f64::INFINITY {
            return Err(QueryError::NoDepth);
        }
        let (normal, on_a) = (pose_a.rotation * self.gap.normal, pose_a.transform_point(self.gap.on_a));
        Ok(Self { gap: Gap { normal, on_a, ..self.gap }, ..*self }.separation())
    }

    #[inline(always)]
    fn separation(&self) -> Separation<S> {
        let (Gap { distance, normal, on_a, uncertainty }, [part_a, part_b]) = (self.gap, self.parts);
        let (point_a, point_b, uncertainty) = (convert(on_a), convert(on_a + normal * distance), convert(uncertainty));
        Separation {
            distance: convert(distance),
            normal: convert(normal),
            point_a,
            point_b,
            part_a,
            part_b,
            uncertainty,
        }
    }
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
            let host = &Item { id: PartId { facet, ..items[side].id }, ..*items[side] };
            match side {
                0 => self.record(gap, [host, guest]),
                _ => self.record(gap.flipped().placed(&Frame::new(pose.inverse())), [guest, host]),
            }
        }
    }
}

/// If the middle of a piece at `pose` is inside a solid mesh: the move toward the nearest facet that takes the piece
/// clear of that facet, and the facet's public number.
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
    Some((Gap::exact(normal, -depth, on_a), solid.public_number(facet)))
}
