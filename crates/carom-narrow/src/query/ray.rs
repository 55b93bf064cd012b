//! A shape and a ray.

use crate::error::checked_pose;
use crate::piece::{Crossing, Sight};
use crate::shape::{Geometry, Surface};
use crate::space::{Precise, PreciseVector, convert, precision, widen};
use crate::{PartId, QueryError, QuerySpace, Shape, ShapeHit};
use carom_math::{Linear, Pose, Real, Rotation, Vector};
use carom_shapes::Ray;

impl<S: QuerySpace> Shape<S> {
    /// Where `ray` first meets the shape at `pose`. A ray that starts inside hits at once, with a normal against it.
    ///
    /// # Errors
    ///
    /// If the pose is out of range.
    #[inline]
    pub fn cast_ray(&self, pose: impl Into<Pose<S>>, ray: Ray<S>) -> Result<Option<ShapeHit<S>>, QueryError> {
        Ok(S::cast_ray(self, checked_pose(pose.into())?, ray, ray.max_distance(), false))
    }

    /// Where `ray` first meets the boundary of the shape, or of one of its parts. From inside that is where it leaves.
    ///
    /// # Errors
    ///
    /// If the pose is out of range.
    #[inline]
    pub fn cast_ray_hollow(&self, pose: impl Into<Pose<S>>, ray: Ray<S>) -> Result<Option<ShapeHit<S>>, QueryError> {
        Ok(S::cast_ray(self, checked_pose(pose.into())?, ray, ray.max_distance(), true))
    }
}

/// A ray in the frame of what it is cast at.
#[derive(Clone, Copy)]
struct Cast<S: QuerySpace> {
    origin: PreciseVector<S>,
    direction: PreciseVector<S>,
    limit: f64,
    hollow: bool,
}

type Found<S> = Option<(Crossing<Precise<S>>, PartId)>;

pub(crate) fn cast_ray<S: QuerySpace>(
    shape: &Shape<S>,
    pose: Pose<S>,
    ray: Ray<S>,
    limit: S::Scalar,
    hollow: bool,
) -> Option<ShapeHit<S>> {
    // One step of Newton's method takes the length to 1 in double precision.
    let (origin, direction): (PreciseVector<S>, PreciseVector<S>) = (convert(ray.origin()), convert(ray.direction()));
    let direction = direction * (1.5 - 0.5 * direction.length_squared());
    let (Crossing { distance, normal }, part) =
        Cast { origin, direction, limit: limit.to_f64(), hollow }.at(shape, pose)?;
    let point = convert(origin + direction * distance);
    Some(ShapeHit { distance: convert(distance), point, normal: convert(normal), part, material: shape.material(part) })
}

impl<S: QuerySpace> Cast<S> {
    fn at(&self, shape: &Shape<S>, pose: Pose<S>) -> Found<S> {
        let pose = widen(pose);
        let own = Self {
            origin: pose.inverse_transform_point(self.origin),
            direction: pose.rotation.inverse() * self.direction,
            ..*self
        };
        let (crossing, part) = match &shape.0 {
            Geometry::Surface(surface) => own.at_surface(surface)?,
            Geometry::Compound(compound) => {
                let (mut own, mut first) = (own, None);
                let probe =
                    super::Probe::cast(carom_shapes::internal::aabb(own.origin, own.origin), 0.0, own.direction);
                probe.search(&compound.tree, own.limit, &mut |part| {
                    let crate::Part { pose, shape, .. } = &compound.parts[part as usize];
                    if let Some((crossing, id)) = own.at(shape, *pose) {
                        (own.limit, first) = (crossing.distance, Some((crossing, PartId { part, ..id })));
                    }
                    own.limit
                });
                first?
            }
            _ => (shape.piece()?.cast_ray(own.origin, own.direction, own.hollow)?, PartId::default()),
        };
        // A hit counts if its distance, as the user gets it, is within the limit.
        let is_near = convert::<_, S::Scalar>(crossing.distance) <= convert(self.limit);
        is_near.then(|| (Crossing { normal: pose.rotation * crossing.normal, ..crossing }, part))
    }

    #[inline(never)]
    fn at_surface(&self, surface: &Surface<S>) -> Found<S> {
        // The tree and the facets must see the very same ray, or it could slip between two boxes.
        let (origin, direction): (S::Vector, S::Vector) = (convert(self.origin), convert(self.direction));
        let (start, along): (PreciseVector<S>, PreciseVector<S>) = (convert(origin), convert(direction));
        let is_inside = surface.is_solid() && surface.encloses(start);
        if is_inside && !self.hollow {
            return Some((Crossing { distance: 0.0, normal: -self.direction }, PartId::default()));
        }
        let (sight, mut first) = (Sight::<Precise<S>>::new(start, along, precision::<S>()), None);
        surface.tree.search_ray(origin, direction, convert(self.limit), |leaf, mut limit| {
            surface.each_in_leaf(leaf, |facet| {
                let crossing = sight.through(convert(surface.corners(facet)));
                if let Some(crossing) =
                    crossing.filter(|it| it.distance >= 0.0 && convert::<_, S::Scalar>(it.distance) <= limit)
                {
                    (limit, first) = (convert(crossing.distance), Some((crossing, facet)));
                }
            });
            limit
        });
        let (Crossing { distance, normal }, facet) = first?;
        let normal = normal.normalize() * if is_inside { -1.0 } else { 1.0 };
        Some((Crossing { distance, normal }, PartId { part: 0, facet: surface.public_number(facet) }))
    }
}
