//! What a world asks about a manifold that may stand for an edge which nothing runs into.

use super::Colliders;
use crate::QuerySpace;
use crate::convex::Frame;
use crate::piece::Pair;
use crate::query::Item;
use crate::shape::padded;
use crate::space::{Double, Precise, PreciseVector, convert, widen};
use carom_math::{Linear, Pose, Real, Rotation, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// Pieces whose normal is within this cosine of a manifold's are those that it stands for.
const LIKE_NORMAL: f64 = 0.9;

/// Rounds of Newton's method. Should they run out, the pieces are taken to meet.
const MOST_ROUNDS: usize = 12;

impl<S: QuerySpace> Colliders<S> {
    /// Whether the second of two colliders can `travel` against the first and stay more than `clearance` off it,
    /// as far as the pieces of this manifold go. It is given by its box, from the first one's origin, and its normal.
    pub fn pass(&self, pair: [u32; 2], near: (Aabb<S>, S::Vector), travel: S::Vector, clearance: S::Scalar) -> bool {
        S::pass(self, pair, near, travel, clearance)
    }

    /// How far the pieces of a collider that are at a point reach beyond it along a unit `direction`. The point is
    /// measured from the collider's origin, in world axes.
    pub fn protrusion(&self, index: u32, point: S::Vector, direction: S::Vector) -> S::Scalar {
        S::protrusion(self, index, point, direction)
    }
}

pub(crate) fn pass<S: QuerySpace>(
    colliders: &Colliders<S>,
    pair: [u32; 2],
    (bounds, normal): (Aabb<S>, S::Vector),
    travel: S::Vector,
    clearance: S::Scalar,
) -> bool {
    let ([(a, pose_a), (b, pose_b)], margin) = (pair.map(|it| colliders.posed(it)), colliders.tolerances().margin);
    let pose_b = widen(Pose { position: pose_b.position - pose_a.position, ..pose_b });
    let pose_a = widen(Pose { position: Vector::ZERO, ..pose_a });
    let way = |travel: S::Vector, pose: Pose<Precise<S>>| {
        let way = padded(bounds.union(aabb(bounds.min() + travel, bounds.max() + travel)), margin);
        convert::<_, Aabb<Precise<S>>>(way).transformed(pose.inverse())
    };
    let mut meet = false;
    Item::whole(a).for_each_piece(way(travel, pose_a), &mut |a, item| {
        let frame = pose_a * item.pose;
        let [normal, seen] = [normal, travel].map(|it| frame.rotation.inverse() * convert::<_, PreciseVector<S>>(it));
        Item::whole(b).for_each_piece(way(-travel, pose_b), &mut |b, item| {
            let b_in_a = Frame::new(frame.inverse_times(pose_b * item.pose));
            meet = meet || meets(Pair { a, b, b_in_a }, normal, seen, clearance.to_f64());
        });
    });
    !meet
}

/// The distance is convex in time, so Newton's method never steps past a touch.
fn meets<P: Double>(mut pair: Pair<'_, P>, mut normal: P::Vector, travel: P::Vector, clearance: f64) -> bool {
    let mut left = 1.0;
    for round in 0..MOST_ROUNDS {
        let Some(gap) = pair.distance(normal) else { break };
        if round == 0 && gap.normal.dot(normal) < LIKE_NORMAL {
            return false;
        }
        let closing = -gap.normal.dot(travel);
        if gap.distance <= clearance {
            break;
        } else if gap.distance - closing * left > clearance {
            return false;
        }
        let time = (gap.distance - clearance * 0.5) / closing;
        (normal, left) = (gap.normal, (left - time).at_least(0.0));
        pair.b_in_a.origin += travel * time;
    }
    true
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
