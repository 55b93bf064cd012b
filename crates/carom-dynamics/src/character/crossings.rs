//! The sensors that a character passes right through in one walk.

use crate::WorldSpace;
use crate::constants::BULLET_SHARE;
use crate::sensors::Visit;
use crate::state::State;
use carom_math::internal::of;
use carom_math::{Linear, Pose};
use carom_narrow::{Filter, Motion, Sweep, overlaps, sweep};

/// Tells of the sensors that a character has passed right through, on its way from `before` to where it is.
pub(super) fn note<S: WorldSpace>(body: u32, before: Pose<S>, state: &mut State<S>) {
    let State { scene, bodies, pairs, sensors, journal, .. } = state;
    let (travel, step) = (bodies.records[body].pose.position - before.position, journal.step());
    let is_far = |&index: &u32| travel.length() > bodies.colliders[index as usize].size.depth * of(BULLET_SHARE);
    for own in bodies.colliders_of(body).filter(|index| bodies.census.sensors > 0 && is_far(index)) {
        let ((shape, end), start) = (scene.posed(own), bodies.colliders[own as usize].in_world(before));
        let Ok(way) = shape.bounds(start).and_then(|from| Ok(from.union(shape.bounds(end)?))) else { continue };
        scene.for_each_near(way, &Filter::default().sensors(true), &mut |other| {
            let (ends, (obstacle, pose)) = ([body, bodies.colliders[other as usize].body], scene.posed(other));
            let colliders = match [own, other].map(|index| scene.behavior(index).is_sensor) {
                [true, false] => [own, other],
                [false, true] => [other, own],
                _ => return,
            };
            let is_told = |visit: u32| sensors.visits[visit].colliders == colliders && sensors.visits[visit].is_inside;
            if pairs.may_meet(ends)
                && scene.layers(own).touches(scene.layers(other))
                && !sensors.links.between(ends).any(is_told)
                && overlaps(shape, end, obstacle, pose) == Ok(false)
                && matches!(sweep(shape, Motion::between(start, end), obstacle, Motion::still(pose)), Ok(Sweep::Hit(_)))
            {
                let event = Visit::new(colliders).event(scene, bodies, step);
                journal.pending.sensors_entered.push(event);
                journal.pending.sensors_left.push(event);
            }
        });
    }
}
