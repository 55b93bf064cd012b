//! Giving way to what has moved into a character since its last walk, or right through it.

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
    /// The most room that it may take, unless it is a plain kinematic body. Such a body may touch the character.
    room: Option<S::Vector>,
    /// Whether a kinematic body is behind it, which no mass holds back.
    is_forced: bool,
    /// How many characters pass the push on, itself included.
    rank: u8,
}

/// What its pushers have done to a character.
pub(super) struct Pushes<S: Space> {
    /// The way that it was pushed, and the part of that which is forced.
    pub way: S::Vector,
    pub forced: S::Vector,
    /// The highest of the pushers that have moved it.
    pub rank: u8,
    /// The last of them.
    pub body: Option<u32>,
    /// What has come down on its head.
    pub ceiling: Option<Hit<S>>,
}

/// What may have met a character that its `ground` has `carried`: kinematic bodies, dynamic ones that have followed it
/// in the step, and characters that were pushed themselves.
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
    let shoved = footing.shoved.unwrap_or(Vector::ZERO);
    let margin = carried.abs() + Vector::filled(farthest + footing.gait.skin);
    state.scene.for_each_near(aabb(bounds.min() - margin, bounds.max() + margin), filter, &mut |collider| {
        let body = state.bodies.colliders[collider as usize].body;
        let record = &state.bodies.records[body];
        let travel = travel_of([record.pose_before(steps), record.pose], pose.position - shoved);
        let start = if travel == Vector::ZERO { travel } else { travel - shoved };
        let plain = Pusher { body, start, room: None, is_forced: true, rank: 0 };
        let pusher = match state.walker(body) {
            // A push never comes back from one to whom it was passed on, or the two would drive each other for ever.
            Some(other) if other.rank > footing.rank && other.pushed.dot(footing.pushed) > Scalar::ZERO => return,
            Some(other) => {
                let (is_forced, rank) = (other.forced != Vector::ZERO, other.rank.saturating_add(1));
                Pusher { body, start: other.travel, room: Some(other.pushed), is_forced, rank }
            }
            // The solver has stopped it where the step had taken the character.
            None if state.bodies.is_dynamic(body) => {
                Pusher { room: Some(footing.lead - carried), is_forced: false, ..plain }
            }
            None => plain,
        };
        let may_push = pusher.room.unwrap_or(start).dot(pusher.start) > Scalar::ZERO;
        if may_push && Some(body) != ground && pushers.iter().all(|known| known.body != body) {
            pushers.push(pusher);
        }
    });
    // The order of the trees depends on their past.
    pushers.sort_unstable_by_key(|pusher| pusher.body);
    pushers
}

/// Moves a character back to the side of each pusher that it came from.
pub(super) fn give_way<S: WorldSpace>(
    state: &State<S>,
    pushers: &[Pusher<S>],
    walker: &mut Walker<'_, S>,
) -> Pushes<S> {
    let (mut pushes, gait) =
        (Pushes { way: Vector::ZERO, forced: Vector::ZERO, rank: 0, body: None, ceiling: None }, walker.gait);
    for pusher in pushers {
        let (before, face) = (walker.place, pusher.push(state, walker, pushes.way));
        pushes.ceiling = pushes.ceiling.or(face.filter(|face| face.normal.dot(gait.up) <= -gait.cosine));
        pushes.rank = pushes.rank.max(face.map_or(0, |_| pusher.rank));
        pushes.body = face.map(|_| pusher.body).or(pushes.body);
        pushes.way += walker.place - before;
        pushes.forced += if pusher.is_forced { walker.place - before } else { Vector::ZERO };
    }
    walker.hits.clear();
    pushes
}

impl<S: WorldSpace> Pusher<S> {
    /// Gives the face that has pushed. The way that others have `pushed` the character counts as room that it has taken.
    fn push(&self, state: &State<S>, walker: &mut Walker<'_, S>, pushed: S::Vector) -> Option<Hit<S>> {
        let is_other = |collider: u32| state.bodies.colliders[collider as usize].body != self.body;
        let (gait, first, mut face) = (walker.gait, walker.place - pushed, None);
        for _ in 0..MOST_FACES {
            let (before, way) = (walker.place, walker.place - self.start);
            let Some((share, hit)) = walker.around.cast(self.start, way, &is_other) else { break };
            let mut lack = way.dot(hit.normal) * (share - Scalar::ONE);
            if let Some(room) = self.room {
                lack = (lack - hit.distance.at_least(Scalar::ZERO)).at_most((room - (before - first)).dot(hit.normal));
            }
            if lack <= Scalar::ZERO {
                break;
            }
            face = Some(hit);
            // On its feet it is pushed level, and so up slopes and over steps.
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
        face
    }
}
