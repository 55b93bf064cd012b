//! A near miss changes nothing.
//!
//! A manifold with a gap stands for an endless plane, and would deflect a body that only passes a corner. So where
//! the bodies' speeds would close such a gap within the step, we ask the shapes themselves whether they meet.

use crate::WorldSpace;
use crate::bodies::Bodies;
use carom_math::internal::of;
use carom_math::{Linear, Scalar};
use carom_narrow::Manifold;
use carom_narrow::internal::{Colliders, Tolerances, roundings};
use carom_shapes::internal::aabb;

#[inline(always)]
pub(super) fn is_near_miss<S: WorldSpace>(
    manifold: &Manifold<S>,
    colliders: [u32; 2],
    (scene, bodies): (&Colliders<S>, &Bodies<S>),
    (tolerances, dt): (&Tolerances<S::Scalar>, S::Scalar),
) -> bool {
    let points = manifold.points();
    let gap = points.iter().fold(S::Scalar::INFINITY, |least, point| least.at_most(point.gap));
    if gap <= tolerances.tie() {
        return false;
    }
    let records = colliders.map(|index| &bodies.colliders[index as usize]);
    let [a, b] = records.map(|record| bodies.rows.velocities.get(record.body));
    let travel = (b.linear - a.linear) * dt;
    let closing = -travel.dot(manifold.normal);
    // The last pass of a step looks a substep further.
    if closing + closing <= gap {
        return false;
    }
    // The test takes no turn into account, so the shapes must stay clear by as much as they swing.
    let swing = (a.angular.length() * records[0].size.reach + b.angular.length() * records[1].size.reach) * dt;
    let (clearance, [first, second]) = (tolerances.tie() * of(0.5) + swing, roundings(manifold));
    let (sideways, radius) = ((travel + manifold.normal * closing).length(), first + second);
    // Most are headed for the ball that both shapes' roundings make, and need no closer look.
    let may_miss = sideways > tolerances.slop && (radius + gap) * sideways > (radius + clearance) * travel.length();
    may_miss && {
        let bounds = points.iter().map(|point| aabb(point.position, point.position)).reduce(|all, one| all.union(one));
        bounds.is_some_and(|bounds| scene.pass(colliders, (bounds, manifold.normal), travel, clearance))
    }
}
