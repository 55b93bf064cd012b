//! Giving way to what the last step has moved into a character, or right through it.

use super::footing::Footing;
use super::ride::travel_of;
use super::walker::Walker;
use crate::WorldSpace;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::{Filter, Hit, Shape};
use carom_shapes::internal::aabb;

/// How many faces of one body can push in one walk, as those of a plow do.
const MOST_FACES: usize = 3;

/// A body that has moved near a character.
#[derive(Clone, Copy)]
pub(super) struct Pusher<S: Space> {
    pub body: u32,
    /// Where the character would be had it moved with the body. The way from there is its way as the body sees it.
    start: S::Vector,
}

/// The kinematic bodies that may have met a character that its ground has `carried`, and the dynamic ones that may have
/// followed it in the step. Neither its `ground` nor other characters are among them.
pub(super) fn find<S: WorldSpace>(
    state: &State<S>,
    (footing, shape, pose): (&Footing<S>, &Shape<S>, Pose<S>),
    (ground, carried): (Option<u32>, S::Vector),
    filter: &Filter<'_>,
) -> Vec<Pusher<S>> {
    let (mut pushers, steps) = (Vec::new(), state.journal.steps);
    let farthest = state.footings.farthest.at_least(footing.lead.length());
    let is_due = footing.walked_at != steps && farthest > Scalar::ZERO;
    let Some(bounds) = is_due.then(|| shape.bounds(pose).ok()).flatten() else { return pushers };
    let margin = carried.abs() + Vector::filled(farthest + footing.gait.skin);
    state.scene.for_each_near(aabb(bounds.min() - margin, bounds.max() + margin), filter, &mut |collider| {
        let body = state.bodies.colliders[collider as usize].body;
        let record = &state.bodies.records[body];
        let start = travel_of([record.pose_before(steps), record.pose], pose.position);
        let may_push = match state.bodies.is_dynamic(body) {
            true => start.dot(footing.lead) > Scalar::ZERO,
            false => start != Vector::ZERO && !state.is_loose(body),
        };
        if may_push && Some(body) != ground && pushers.iter().all(|known| known.body != body) {
            pushers.push(Pusher { body, start });
        }
    });
    // The order of the trees depends on their past.
    pushers.sort_unstable_by_key(|pusher| pusher.body);
    pushers
}

impl<S: WorldSpace> Pusher<S> {
    /// Moves a character back to the side of this body that it came from. A dynamic body gets no more room than the
    /// `lead` that the step gave it, since the solver has stopped it there. Gives the face that has pushed.
    pub fn push(&self, state: &State<S>, walker: &mut Walker<'_, S>, lead: S::Vector) -> Option<Hit<S>> {
        let is_other = |collider: u32| state.bodies.colliders[collider as usize].body != self.body;
        let (gait, first, mut face) = (walker.gait, walker.place, None);
        for _ in 0..MOST_FACES {
            let (before, way) = (walker.place, walker.place - self.start);
            let Some((share, hit)) = walker.around.cast(self.start, way, &is_other) else { break };
            let mut lack = way.dot(hit.normal) * (share - Scalar::ONE);
            if state.bodies.is_dynamic(self.body) {
                let room = (lead - (before - first)).dot(hit.normal);
                lack = (lack - hit.distance.at_least(Scalar::ZERO)).at_most(room);
            }
            if lack <= Scalar::ZERO {
                break;
            }
            face = Some(hit);
            let level = gait.flat(hit.normal);
            if walker.level.is_some() && hit.normal.dot(gait.up).abs() < gait.cosine.at_most(of(0.9)) {
                let (_, stepped) = walker.walk(level * (lack / level.length_squared()));
                walker.level = stepped.map(|support| support.level).or(walker.level);
            } else {
                walker.slide(hit.normal * lack);
            }
            if (walker.place - before).dot(hit.normal) < gait.skin * of(0.01) {
                break;
            }
        }
        walker.hits.clear();
        face
    }
}
