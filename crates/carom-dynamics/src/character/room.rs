//! Whether a character has room: to change its shape, where it is first put, and below a one-way platform.

use super::footing::Footing;
use crate::state::State;
use crate::{Collider, World, WorldError, WorldSpace};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Rotation, Scalar, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, Candidate, ColliderId, Filter, Nearby, SeparationOptions, Shape, separation_with};
use carom_shapes::Support;

/// How often a character is pushed out of the deepest overlap, and at how many heights it then looks for room.
const TRIES: u32 = 8;

/// A character's shape.
impl<S: WorldSpace> World<S> {
    /// Gives a [character](Self::move_character) another shape with its feet where they are, as when it crouches or stands
    /// up. If there is no room for that among what `filter` sees, it gives `false` and changes nothing.
    ///
    /// # Errors
    ///
    /// If the body is not in the world or is no character, or the shape is not convex and bounded.
    pub fn reshape_character(
        &mut self,
        character: BodyId,
        shape: Shape<S>,
        filter: Filter<'_>,
    ) -> Result<bool, WorldError> {
        let (body, state) = (self.index(character)?, &mut self.state);
        let collider = state.walking_collider(body)?;
        let up = state.footings.get(body).map_or(-state.settings.pull().normalize_or_zero(), |it| it.gait.up);
        let (old, pose) = state.scene.posed(collider);
        let legs = |shape: &Shape<S>| reach(shape, pose, -up).ok_or(WorldError::NotACharacter(character));
        let lift = up * (legs(&shape)? - legs(old)?);

        let is_solid = |seen: Candidate| {
            state.is_obstacle([body, collider], seen) && filter.accept.is_none_or(|accept| accept(seen))
        };
        let [before, after] = [(old, S::Vector::ZERO), (&shape, lift)]
            .map(|(shape, lift)| deepest(state, shape, moved(pose, lift), filter.sensors(false).accept(&is_solid)));
        // What it is in already, as when it is being crushed, must not keep it from ducking.
        let depth = |found: Option<Nearby<S>>| found.map_or(S::Scalar::ZERO, |found| -found.separation.distance);
        if depth(after) > depth(before) + state.scene.tolerances().tie() {
            return Ok(false);
        }
        let origin = State::checked_pose(moved(state.bodies.records[body].pose, lift))?;
        let reshaped: Collider<S> = state.describe(collider).shape(shape);
        S::replace(state, collider, reshaped, true)?;
        let footing = state.footings.get(body).copied();
        S::teleport(state, body, origin);
        if let Some(footing) = footing {
            state.footings.insert(body, footing.lifted(lift));
            state.show_velocity(body, footing.velocity);
        }
        Ok(true)
    }
}

fn moved<S: WorldSpace>(pose: Pose<S>, by: S::Vector) -> Pose<S> {
    Pose::new(pose.position + by, pose.rotation)
}

/// How far a convex shape reaches from its origin along `direction`.
pub(super) fn reach<S: WorldSpace>(shape: &Shape<S>, pose: Pose<S>, direction: S::Vector) -> Option<S::Scalar> {
    let direction = pose.rotation.inverse() * direction;
    Some(shape.as_convex()?.support(direction).dot(direction))
}

/// What a shape is deepest in, if that is by more than the slop. One-way colliders do not count.
fn deepest<S: WorldSpace>(state: &State<S>, shape: &Shape<S>, pose: Pose<S>, filter: Filter<'_>) -> Option<Nearby<S>> {
    let is_solid = |seen: Candidate| {
        let is_passable = filter.one_way && state.scene.behavior(Key::from(seen.collider).index).one_way.is_some();
        !is_passable && filter.accept.is_none_or(|accept| accept(seen))
    };
    state.scene.clearance([(pose, shape)], -state.scene.tolerances().slop, &filter.accept(&is_solid)).ok().flatten()
}

/// The move that frees a shape that has been put anywhere: away from the deepest overlap a few times, or else up. It is 0
/// if neither does.
pub(super) fn way_out<S: WorldSpace>(
    state: &State<S>,
    shape: &Shape<S>,
    pose: Pose<S>,
    (up, filter): (S::Vector, Filter<'_>),
) -> S::Vector {
    let (overlap, mut way) = (|way: S::Vector| deepest(state, shape, moved(pose, way), filter), S::Vector::ZERO);
    for _ in 0..TRIES {
        let Some(Nearby { separation, .. }) = overlap(way) else { return way };
        way += separation.normal * separation.distance;
    }
    let height =
        [up, -up].into_iter().filter_map(|toward| reach(shape, pose, toward)).fold(S::Scalar::ZERO, |sum, it| sum + it);
    let heights = (1..=2 * TRIES).map(|number| up * (height * of(f64::from(number) / f64::from(TRIES))));
    heights.into_iter().find(|&way| overlap(way).is_none()).unwrap_or(Vector::ZERO)
}

/// The one-way collider that a character has begun to drop through, until it is clear of that.
pub(super) fn trapdoor<S: WorldSpace>(
    state: &State<S>,
    [body, collider]: [u32; 2],
    footing: &Footing<S>,
) -> Option<ColliderId> {
    let opened =
        footing.stand.filter(|_| state.bodies.details[body as usize].drops_through).map(|stand| stand.collider);
    let index = state
        .scene
        .find(opened.or(footing.trapdoor)?)
        .filter(|&index| state.scene.behavior(index).one_way.is_some())?;
    let [(own, at), (other, there)] = [collider, index].map(|index| state.scene.posed(index));
    let options = SeparationOptions::default().cutoff(state.scene.tolerances().margin);
    separation_with(own, at, other, there, options).ok().flatten().map(|_| state.scene.id(index))
}
