//! How far apart two shapes are, or how deep in each other.

use super::nearest::{Found, are_within, nearest};
use super::parts::Item;
use super::round;
use crate::error::{checked_cutoff, checked_pose};
use crate::piece::{Epa, Gap};
use crate::space::{Precise, convert, widen};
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
