//! Where two shapes touch.
//!
//! | Pair | Module | Method |
//! |---|---|---|
//! | Balls and capsules; a ball and a cuboid | `lanes` | closed forms, one pair per lane |
//! | A ball or a capsule, and a polytope | `round` | the best face, or else GJK |
//! | Two polytopes | `polytopes` | separating axes, the last one first |
//! | A mesh and a convex shape | `mesh` | the above for each facet, merged by normal |
//!
//! Each works in the frame of the first shape. `batch` sorts pairs by kind, and `clip` cuts faces down to points.

mod batch;
mod clip;
mod lanes;
mod mesh;
mod polytopes;
mod round;

use crate::convex::{Frame, Placed};
use crate::error::checked_pose;
use crate::tolerances::Tolerances;
use crate::{QueryError, QuerySpace, Shape, gjk};
use alloc::string::ToString;
use alloc::vec::Vec;
use carom_math::{Linear, Pose, Scalar, Space, Vector};

pub use batch::{Batch, Collision};
pub use polytopes::Axis;
pub(crate) use polytopes::Candidate;

/// Where two shapes touch along one normal: up to four points, or two in 2D.
#[derive(Clone, Copy, Debug)]
pub struct Manifold<S: Space> {
    /// The direction from the first shape to the second, with length 1.
    pub normal: S::Vector,
    /// The shapes are at least this far apart along the normal.
    gap: S::Scalar,
    len: u32,
    points: [ManifoldPoint<S>; 4],
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint<S: Space> {
    /// Halfway between the two surfaces.
    pub position: S::Vector,
    /// The distance between the surfaces along the normal; negative where they overlap.
    pub gap: S::Scalar,
    /// Stays the same as long as the same two features touch, and the same face or edges give the normal.
    pub id: u32,
}

impl<S: Space> Manifold<S> {
    /// The points. They span the patch in which the shapes touch.
    #[inline(always)]
    pub fn points(&self) -> &[ManifoldPoint<S>] {
        &self.points[..self.len as usize]
    }

    /// No points yet.
    #[inline(always)]
    fn new(normal: S::Vector, gap: S::Scalar) -> Self {
        Self { normal, gap, len: 0, points: [ManifoldPoint { position: Vector::ZERO, gap: Scalar::ZERO, id: 0 }; 4] }
    }

    #[inline(always)]
    fn push(&mut self, point: ManifoldPoint<S>) {
        self.points[self.len as usize] = point;
        self.len += 1;
    }

    /// The smallest gap of a point; infinite if there is none.
    #[inline(always)]
    fn deepest(&self) -> S::Scalar {
        self.points().iter().fold(S::Scalar::INFINITY, |least, point| point.gap.at_most(least))
    }

    /// The same manifold in the frame that `frame` is given in.
    #[inline(always)]
    fn placed(mut self, frame: &Frame<S>) -> Self {
        self.normal = frame.direction(self.normal);
        self.points[..self.len as usize].iter_mut().for_each(|point| point.position = frame.point(point.position));
        self
    }

    /// The same manifold with the shapes in the other order.
    #[inline(always)]
    fn flipped(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

/// Where two shapes touch, overlap or are within `margin` of each other, in world space.
///
/// Two convex shapes have at most one manifold. A mesh has one for each direction in which it faces the other shape,
/// and none at an edge inside a smooth surface.
///
/// # Errors
///
/// If a pose is not finite or lies beyond ±10¹⁵, if `margin` is negative or not finite, or if both shapes are meshes.
pub fn manifolds<S: QuerySpace>(
    a: &Shape<S>,
    pose_a: impl Into<Pose<S>>,
    b: &Shape<S>,
    pose_b: impl Into<Pose<S>>,
    margin: S::Scalar,
) -> Result<Vec<Manifold<S>>, QueryError> {
    if !(margin >= S::Scalar::ZERO && margin < S::Scalar::INFINITY) {
        return Err(QueryError::Invalid {
            what: "a margin",
            expected: "finite and at least 0",
            value: margin.to_string(),
        });
    }
    if a.is_mesh() && b.is_mesh() {
        return Err(QueryError::TwoMeshes);
    }
    Ok(S::collide_pair([(a, checked_pose(pose_a.into())?), (b, checked_pose(pose_b.into())?)], margin))
}

pub(crate) fn collide_pair<S: QuerySpace>(pair: [(&Shape<S>, Pose<S>); 2], margin: S::Scalar) -> Vec<Manifold<S>> {
    let [(a, _), (b, _)] = pair;
    let first = u32::from(a.rank() > b.rank());
    let tolerances = Tolerances::for_size(a.inner_ball().1.at_most(b.inner_ball().1), margin);
    let mut batch = Batch::default();
    batch.push([first, 1 - first], Axis::Unknown);
    batch.collide_with(|index| pair[index as usize], &tolerances);
    if batch.collision(0).manifolds.is_empty() && batch.collision(0).gap <= margin {
        return near_miss(pair, margin).into_iter().collect();
    }
    let origin = Frame::new(Pose { position: pair[first as usize].1.position, ..Pose::IDENTITY });
    let found = batch.collision(0).manifolds.iter().map(|manifold| manifold.placed(&origin));
    found.map(|manifold| if first == 0 { manifold } else { manifold.flipped() }).collect()
}

/// Convex shapes that face each other corner to corner can be within the margin though no face lies over another.
/// A step is better off without such a point, which would only deflect them; a query promises it.
fn near_miss<S: QuerySpace>(pair: [(&Shape<S>, Pose<S>); 2], margin: S::Scalar) -> Option<Manifold<S>> {
    let [(a, pose_a), (b, pose_b)] = pair;
    let frame = &Frame::new(pose_a.inverse_times(pose_b));
    a.with_core(|a, radius_a| {
        b.with_core(|core, radius_b| {
            let nearest = gjk::nearest(a, &Placed { core, frame }, frame.origin);
            let (normal, distance) = (nearest.offset.normalize_or(Vector::ZERO), nearest.offset.length());
            let gap = distance - radius_a - radius_b;
            let mut manifold = Manifold::new(normal, gap);
            let position = lanes::between::<S>(nearest.on_a, normal, radius_a, gap);
            manifold.push(ManifoldPoint { position, gap, id: u32::MAX });
            (normal != Vector::ZERO && gap <= margin).then(|| manifold.placed(&Frame::new(pose_a)))
        })
    })
}
