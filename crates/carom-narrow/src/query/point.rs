//! A shape and a point.

use super::Item;
use super::nearest::{are_within, nearest};
use crate::error::{checked_pose, checked_vector};
use crate::piece::Epa;
use crate::space::{Precise, convert, widen};
use crate::{PartId, QueryError, QuerySpace, Shape};
use carom_math::{Pose, Scalar, Space, Vector};

/// A point of a shape that a ray hit, or that is nearest to another point. It is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit<S: Space> {
    /// From the ray's origin, or from the other point.
    pub distance: S::Scalar,
    /// The point.
    pub point: S::Vector,
    /// Out of the shape, with length 1. On a shell it is on the side that the ray or the other point is on.
    pub normal: S::Vector,
    /// Where on the shape the point is.
    pub part: PartId,
    /// The material of the triangle, if the point is on a mesh with materials.
    pub material: Option<u32>,
}

impl<S: QuerySpace> Shape<S> {
    /// The point of the shape at `pose` that is nearest to `point`. Inside, that is `point` itself, at distance 0.
    ///
    /// # Errors
    ///
    /// If the pose or the point is out of range.
    pub fn nearest_point(
        &self,
        pose: impl Into<Pose<S>>,
        point: impl Into<S::Vector>,
    ) -> Result<ShapeHit<S>, QueryError> {
        let point = point.into();
        let hit = self.nearest_boundary_point(pose, point)?;
        Ok(if hit.distance < Scalar::ZERO { ShapeHit { distance: Scalar::ZERO, point, ..hit } } else { hit })
    }

    /// The nearest point of the shape's boundary, whose distance is negative from inside. Inside a compound, it is on
    /// the part that `point` is deepest in.
    ///
    /// # Errors
    ///
    /// If the pose or the point is out of range.
    pub fn nearest_boundary_point(
        &self,
        pose: impl Into<Pose<S>>,
        point: impl Into<S::Vector>,
    ) -> Result<ShapeHit<S>, QueryError> {
        let (pose, point) = (checked_pose(pose.into())?, checked_vector("a point", point.into())?);
        S::project(self, pose, point, f64::INFINITY).ok_or(QueryError::NoDepth)
    }

    /// Whether `point` is inside the shape or on its boundary.
    ///
    /// # Errors
    ///
    /// If the pose or the point is out of range.
    pub fn contains_point(&self, pose: impl Into<Pose<S>>, point: impl Into<S::Vector>) -> Result<bool, QueryError> {
        Ok(S::contains(self, checked_pose(pose.into())?, checked_vector("a point", point.into())?))
    }
}

fn point_in<S: QuerySpace>(pose: Pose<Precise<S>>, point: S::Vector) -> Pose<Precise<S>> {
    Pose { position: pose.inverse_transform_point(convert(point)), ..Pose::IDENTITY }
}

pub(crate) fn project<S: QuerySpace>(
    shape: &Shape<S>,
    pose: Pose<S>,
    point: S::Vector,
    cutoff: f64,
) -> Option<ShapeHit<S>> {
    let (pose, items) = (widen(pose), [&Item::whole(shape), &Item::point()]);
    let found = nearest(items, point_in::<S>(pose, point), Vector::ZERO, cutoff, &mut Epa::default())?;
    let crate::Separation { distance, point_a: point, normal, part_a: part, .. } = found.in_world(pose).ok()?;
    Some(ShapeHit { distance, point, normal, part, material: shape.material(part) })
}

pub(crate) fn contains<S: QuerySpace>(shape: &Shape<S>, pose: Pose<S>, point: S::Vector) -> bool {
    are_within([&Item::whole(shape), &Item::point()], point_in::<S>(widen(pose), point), 0.0)
}
