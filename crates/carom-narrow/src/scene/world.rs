//! What only a world asks of its colliders.

use super::Colliders;
use crate::query::Item;
use crate::query::sweep::flight::Flight;
use crate::shape::{Geometry, padded};
use crate::space::{PreciseVector, convert};
use crate::{QuerySpace, Shape};
use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
use carom_shapes::Ray;
use carom_shapes::internal::aabb;

impl<S: QuerySpace> Colliders<S> {
    /// The share of their flights after which two colliders first sink to the signed distance `floor`, with pieces that
    /// do not start within `touch`.
    pub fn time_of_impact(
        &self,
        pair: [u32; 2],
        flights: &[Flight<S>; 2],
        [touch, floor]: [S::Scalar; 2],
    ) -> Option<S::Scalar> {
        S::time_of_impact(pair.map(|index| self.posed(index).0), flights, [touch, floor])
    }

    /// If the middle of a collider, or of one of its parts, has gone through a sheet between two poses: the move that takes
    /// it back to the side that it came from. All is in the frame of the sheet.
    pub fn way_back_through(&self, [sheet, other]: [u32; 2], poses: [Pose<S>; 2]) -> S::Vector {
        let way_back = |shape: &Shape<S>, [from, to]: [Pose<S>; 2]| {
            let (middle, radius) = match &shape.0 {
                Geometry::Surface(surface) => {
                    let middle = surface.bounds.center();
                    (surface.is_solid() && surface.encloses(convert(middle)))
                        .then(|| (middle, shape.half_thickness()))?
                }
                _ => shape.inner_ball(),
            };
            let (from, to) = (from.transform_point(middle), to.transform_point(middle));
            let ray = Ray::new(from, to - from).ok()?;
            let hit = S::cast_ray(self.posed(sheet).0, Pose::IDENTITY, ray, from.distance(to), true)?;
            Some(hit.normal * ((hit.point - to).dot(hit.normal) + radius))
        };
        let shape = self.posed(other).0;
        let found = match &shape.0 {
            Geometry::Compound(compound) => {
                compound.parts.iter().find_map(|part| way_back(&part.shape, poses.map(|pose| pose * part.pose)))
            }
            _ => way_back(shape, poses),
        };
        found.filter(Packed::all_finite).unwrap_or(Vector::ZERO)
    }

    /// How far the pieces of a collider that are at a point reach beyond it along a unit `direction`. The point is
    /// measured from the collider's origin, in world axes.
    pub fn protrusion(&self, index: u32, point: S::Vector, direction: S::Vector) -> S::Scalar {
        S::protrusion(self, index, point, direction)
    }
}

pub(crate) fn protrusion<S: QuerySpace>(
    colliders: &Colliders<S>,
    index: u32,
    point: S::Vector,
    direction: S::Vector,
) -> S::Scalar {
    let (shape, pose) = colliders.posed(index);
    let [point, direction] = [point, direction].map(|it| pose.rotation.inverse() * it);
    let around = convert(padded::<S>(aabb(point, point), colliders.tolerances().slop));
    let [point, direction]: [PreciseVector<S>; 2] = convert([point, direction]);
    let mut most = 0.0;
    Item::whole(shape).for_each_piece(around, &mut |piece, item| {
        let farthest = item.pose.transform_point(piece.support(item.pose.rotation.inverse() * direction));
        most = if piece.is_half_space() { f64::INFINITY } else { (farthest - point).dot(direction).at_least(most) };
    });
    convert(most)
}
