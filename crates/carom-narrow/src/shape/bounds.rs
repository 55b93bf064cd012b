//! The volumes that hold a shape.

use super::{Geometry, Shape};
use crate::convex::Frame;
use crate::error::checked_pose;
use crate::space::{convert, widen};
use crate::tolerances::farthest;
use crate::{QueryError, QuerySpace};
use alloc::vec::Vec;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Linear, Pose, Real, Scalar, Vector};
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, BoundingBall, Obb};

impl<S: QuerySpace> Shape<S> {
    /// A box that holds the shape at `pose`. For a convex shape it is the least one.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Result<Aabb<S>, QueryError> {
        Ok(S::box_at(self, self.bounded_at(pose.into())?))
    }

    /// A turned box that holds the shape at `pose`. It is fitted anew at each call, so keep it and transform it.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn oriented_bounds(&self, pose: impl Into<Pose<S>>) -> Result<Obb<S>, QueryError> {
        let pose = self.bounded_at(pose.into())?;
        let (own, (points, radius)) = (Obb::from(S::box_at(self, Pose::IDENTITY)), self.hull_points());
        let fitted = Obb::<S>::from_points(points)
            .and_then(|it| Obb::new(it.pose(), it.half_extents() + Vector::filled(radius)));
        let girth = |it: &Obb<S>| it.half_extents().dot(Vector::filled(Scalar::ONE));
        Ok(fitted.ok().filter(|fitted| girth(fitted) < girth(&own)).unwrap_or(own).transformed(pose))
    }

    /// A ball that holds the shape at `pose`. It is fitted anew at each call.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn bounding_ball(&self, pose: impl Into<Pose<S>>) -> Result<BoundingBall<S>, QueryError> {
        let pose = self.bounded_at(pose.into())?;
        let center = BoundingBall::<S>::from_points(self.hull_points().0)
            .map_or_else(|_| S::box_at(self, Pose::IDENTITY).center(), BoundingBall::center);
        let radius = S::reach(self, center, true) * (S::Scalar::ONE + S::Scalar::EPSILON);
        Ok(BoundingBall::new(center, radius)?.transformed(pose))
    }

    fn bounded_at(&self, pose: Pose<S>) -> Result<Pose<S>, QueryError> {
        if self.is_half_space() { Err(QueryError::Unbounded) } else { checked_pose(pose) }
    }

    /// Points whose hull, grown by the radius, holds the shape. None for a shape whose own axes fit it best.
    fn hull_points(&self) -> (Vec<S::Vector>, S::Scalar) {
        let mut points = Vec::new();
        match &self.0 {
            Geometry::Hull(packed) => points.extend(packed.hull.vertices()),
            Geometry::Facet(corners) => points.extend(**corners),
            Geometry::Rounded(rounded) => return (rounded.inner.hull_points().0, rounded.radius),
            Geometry::Surface(surface) => surface.for_each_vertex(&mut |vertex| points.push(vertex)),
            Geometry::Compound(compound) => {
                let boxes = compound.parts.iter().filter_map(|part| part.shape.oriented_bounds(part.pose).ok());
                points.extend(boxes.flat_map(Obb::corners));
            }
            _ => {}
        }
        (points, Scalar::ZERO)
    }

    /// A box that holds the shape at `pose`. That of a half-space reaches past all that can meet it.
    pub(crate) fn box_at(&self, pose: Pose<S>) -> Aabb<S> {
        match &self.0 {
            Geometry::Ball(ball) => ball.bounds(pose),
            Geometry::Cuboid(cuboid) => cuboid.bounds(pose),
            Geometry::Capsule(capsule) => capsule.bounds(pose),
            Geometry::Hull(packed) => packed.bounds(pose),
            _ => self.other_box_at(pose),
        }
    }

    fn other_box_at(&self, pose: Pose<S>) -> Aabb<S> {
        let far = S::Vector::filled(farthest::<S::Scalar>() * of(10.0));
        match (&self.0, self.piece()) {
            (Geometry::Surface(surface), _) => surface.bounds.transformed(pose),
            (Geometry::Compound(compound), _) if compound.parts.len() > 8 => compound.bounds.transformed(pose),
            (Geometry::Compound(compound), _) => {
                let boxes = compound.parts.iter().map(|part| part.shape.box_at(pose * part.pose));
                boxes.reduce(Aabb::union).unwrap_or(compound.bounds)
            }
            (_, Some(piece)) if !piece.is_half_space() => convert(piece.bounds(&Frame::new(widen(pose)))),
            _ => aabb(-far, far),
        }
    }
}

/// `bounds` grown by `margin`, and at least by what rounding may have taken from it.
#[inline(always)]
pub(crate) fn padded<S: QuerySpace>(bounds: Aabb<S>, margin: S::Scalar) -> Aabb<S> {
    let margin = S::Vector::filled(margin.at_least(largest_magnitude(bounds) * S::Scalar::EPSILON * of(4.0)));
    aabb(bounds.min() - margin, bounds.max() + margin)
}
