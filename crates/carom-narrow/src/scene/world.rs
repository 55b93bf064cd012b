//! What only a world asks of its colliders.

use super::Colliders;
use crate::QuerySpace;
use crate::query::Item;
use crate::query::sweep::flight::Flight;
use crate::shape::padded;
use crate::space::{PreciseVector, convert};
use carom_math::{Linear, Rotation, Scalar};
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
