//! Manifolds as a query.

use super::kernels::Kernels;
use super::{Axis, Manifold};
use crate::error::{checked_margin, checked_pose};
use crate::piece::Gap;
use crate::query::nearest::{Found, nearest};
use crate::query::{Item, round};
use crate::shape::Geometry;
use crate::space::{convert, widen};
use crate::tolerances::Tolerances;
use crate::{QueryError, QuerySpace, Shape, convex::Frame};
use alloc::vec::Vec;
use carom_math::{Pose, Scalar, Vector};
use core::fmt;

/// Where two shapes touch, overlap or are within `margin` of each other, in world space.
///
/// Two convex shapes have at most one manifold. A surface has one for each direction in which it faces the other shape,
/// and none at an edge inside a smooth stretch. A compound has those of its parts.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let (floor, cube) = (Shape::half_space(Vec3::Y)?, Shape::cuboid([0.5; 3])?);
/// let found = manifolds(&floor, Pose::IDENTITY, &cube, [0.0, 0.49, 0.0], 0.0)?;
/// assert_eq!((found[0].normal, found[0].points().len()), (Vec3::Y, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a pose or the margin is out of range, or the shapes are two half-spaces that cross.
pub fn manifolds<S: QuerySpace>(
    a: &Shape<S>,
    pose_a: impl Into<Pose<S>>,
    b: &Shape<S>,
    pose_b: impl Into<Pose<S>>,
    margin: S::Scalar,
) -> Result<Vec<Manifold<S>>, QueryError> {
    let mut buffer = Manifolds::default();
    buffer.find(a, pose_a, b, pose_b, margin)?;
    Ok(buffer.kernels.manifolds)
}

/// Finds [`manifolds`] without allocating, once it has grown. Of two polytopes it also remembers the best axis, and tries
/// that first if it is given the same two again.
#[derive(Clone)]
pub struct Manifolds<S: QuerySpace> {
    kernels: Kernels<S>,
    axis: Axis,
}

impl<S: QuerySpace> Default for Manifolds<S> {
    fn default() -> Self {
        Self { kernels: Kernels::default(), axis: Axis::Unknown }
    }
}

impl<S: QuerySpace> Manifolds<S> {
    /// Where two shapes touch, as [`manifolds`] gives it.
    ///
    /// # Errors
    ///
    /// If a pose or the margin is out of range, or the shapes are two half-spaces that cross.
    #[inline]
    pub fn find(
        &mut self,
        a: &Shape<S>,
        pose_a: impl Into<Pose<S>>,
        b: &Shape<S>,
        pose_b: impl Into<Pose<S>>,
        margin: S::Scalar,
    ) -> Result<&[Manifold<S>], QueryError> {
        S::find_manifolds(self, [a, b], [&pose_a.into(), &pose_b.into()], margin)?;
        Ok(&self.kernels.manifolds)
    }

    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        shapes: [&Shape<S>; 2],
        [pose_a, pose_b]: [&Pose<S>; 2],
        margin: S::Scalar,
    ) -> Result<(), QueryError> {
        let (cutoff, poses) = (checked_margin(margin)?, [checked_pose(*pose_a)?, checked_pose(*pose_b)?]);
        self.kernels.manifolds.clear();
        // A ball touches a convex shape in one point.
        let has_ball = shapes.iter().any(|shape| matches!(shape.0, Geometry::Ball(_)));
        let Some(gap) = (if has_ball { round::gap(shapes, &poses) } else { None }) else {
            return self.fill_any(shapes, &poses, margin);
        };
        if gap.distance <= cutoff {
            self.kernels.manifolds.push(Manifold::of_gap(&Gap { on_a: gap.on_a + convert(poses[0].position), ..gap }));
        }
        Ok(())
    }

    #[inline(never)]
    fn fill_any(
        &mut self,
        [a, b]: [&Shape<S>; 2],
        &[pose_a, pose_b]: &[Pose<S>; 2],
        margin: S::Scalar,
    ) -> Result<(), QueryError> {
        let is_flipped = a.rank() > b.rank();
        let ((a, pose_a), (b, pose_b)) =
            if is_flipped { ((b, pose_b), (a, pose_a)) } else { ((a, pose_a), (b, pose_b)) };
        let size = Some(a.inner_ball().1.at_most(b.inner_ball().1)).filter(|&size| size < Scalar::INFINITY);
        let size = size.unwrap_or_else(|| Scalar::of(Item::whole(a).size().at_most(Item::whole(b).size()) * 0.05));
        self.axis = self.axis.if_valid_for([a, b]);

        let gap = match a.is_half_space() && b.is_half_space() {
            true => margin,
            false => {
                self.kernels.collide((a, pose_a), (b, pose_b), &mut self.axis, &Tolerances::for_size(size, margin)).1
            }
        };
        // Shapes that face each other corner to corner can be within the margin though no face lies over another, and
        // a surface can lie inside a solid. A step is better off without such a point; a query promises it.
        if self.kernels.manifolds.is_empty() && gap <= margin {
            let (items, b_in_a) = ([&Item::whole(a), &Item::whole(b)], widen(pose_a).inverse_times(widen(pose_b)));
            if let Some(found @ Found { gap, parts }) =
                nearest(items, b_in_a, Vector::ZERO, convert(margin), &mut self.kernels.general.epa)
            {
                found.in_world(Pose::IDENTITY)?;
                let manifold = Manifold { part_a: parts[0], part_b: parts[1], ..Manifold::of_gap(&gap) };
                self.kernels.manifolds.push(manifold.placed(&Frame::new(Pose { position: Vector::ZERO, ..pose_a })));
            }
        }
        for manifold in &mut self.kernels.manifolds {
            manifold.shift(pose_a.position);
            if is_flipped {
                manifold.flip();
            }
        }
        Ok(())
    }
}

impl<S: QuerySpace> fmt::Debug for Manifolds<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.kernels.manifolds).finish()
    }
}

impl Axis {
    /// This axis if the two shapes have such features, since it may have been found for others.
    #[inline(always)]
    fn if_valid_for<S: QuerySpace>(self, shapes: [&Shape<S>; 2]) -> Self {
        let [[faces_a, edges_a], [faces_b, edges_b]] = shapes.map(|shape| match &shape.0 {
            Geometry::Cuboid(_) => [2 * S::DIM, 12],
            Geometry::Hull(packed) => [packed.hull.face_count(), packed.hull.edges().len()],
            _ => [0; 2],
        });
        match self {
            Self::FaceOfA(face) if (face as usize) < faces_a => self,
            Self::FaceOfB(face) if (face as usize) < faces_b => self,
            Self::Edges([a, b]) if (a as usize) < edges_a && (b as usize) < edges_b => self,
            _ => Self::Unknown,
        }
    }
}
