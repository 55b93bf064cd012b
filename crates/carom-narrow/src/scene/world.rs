//! What only a world asks of its colliders.

use super::Colliders;
use crate::manifold::of_ball;
use crate::query::Item;
use crate::query::sweep::flight::Flight;
use crate::shape::{Geometry, padded};
use crate::space::{PreciseVector, convert};
use crate::{Manifold, PartId, QuerySpace, Shape, ShapeHit};
use carom_math::internal::of;
use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
use carom_shapes::Ray;
use carom_shapes::internal::aabb;

/// A middle is stopped at this share of the radius of the ball around it, so that the shape's own points act first.
const STOP_SHARE: f64 = 0.5;

/// The middle of a shape, or of a part of it, on its way through a sheet.
struct Passage<S: QuerySpace> {
    hit: ShapeHit<S>,
    ends: [S::Vector; 2],
    radius: S::Scalar,
    part: u32,
}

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
    pub fn way_back_through(&self, pair: [u32; 2], poses: [Pose<S>; 2]) -> S::Vector {
        let way_back = |Passage { hit, ends: [_, to], radius, .. }: Passage<S>| {
            hit.normal * ((hit.point - to).dot(hit.normal) + radius)
        };
        self.passages(pair, poses).next().map(way_back).filter(Packed::all_finite).unwrap_or(Vector::ZERO)
    }

    /// For each such middle, a manifold that stops it short of the sheet. `placed` is that of the sheet, which is at one `end`
    /// of the manifold.
    pub fn stops(
        &self,
        pair: [u32; 2],
        poses: [Pose<S>; 2],
        (end, placed): (usize, Pose<S>),
    ) -> impl Iterator<Item = Manifold<S>> {
        self.passages(pair, poses).map(move |Passage { hit, ends: [from, _], radius, part }| {
            let (radius, parts) = (radius * of(STOP_SHARE), [hit.part, PartId { part, ..PartId::default() }]);
            let gap = ((from - hit.point).dot(hit.normal) - radius).at_least(Scalar::ZERO);
            of_ball((placed.transform_point(from), radius), (placed.rotation * hit.normal, gap), parts, 1 - end)
        })
    }

    /// Those of a collider through a sheet, between two poses in the frame of that.
    fn passages(&self, [sheet, other]: [u32; 2], poses: [Pose<S>; 2]) -> impl Iterator<Item = Passage<S>> {
        let passage = move |(part, (shape, offset)): (usize, (&Shape<S>, Pose<S>))| {
            let (middle, radius) = match &shape.0 {
                Geometry::Surface(surface) => {
                    surface.is_solid().then(|| (surface.bounds.center(), shape.half_thickness()))?
                }
                _ => shape.inner_ball(),
            };
            let ends @ [from, to] = poses.map(|pose| pose.transform_point(offset.transform_point(middle)));
            let ray = Ray::new(from, to - from).ok()?;
            let hit = S::cast_ray(self.posed(sheet).0, Pose::IDENTITY, ray, from.distance(to), true)?;
            // The middle of a bowl is no part of it.
            let is_hollow = matches!(&shape.0, Geometry::Surface(surface) if !surface.encloses(convert(middle)));
            (!is_hollow).then_some(Passage { hit, ends, radius, part: part as u32 })
        };
        let (whole, parts) = match self.posed(other).0 {
            Shape(Geometry::Compound(compound)) => (None, &compound.parts[..]),
            shape => (Some((shape, Pose::IDENTITY)), &[][..]),
        };
        whole.into_iter().chain(parts.iter().map(|part| (&part.shape, part.pose))).enumerate().filter_map(passage)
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
