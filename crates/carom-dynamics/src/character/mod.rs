//! A kinematic body that walks.
//!
//! A walk is: ride the ground, give way to pushers, get out of overlaps, go up, go level (over a step if need be), and
//! go down.
//!
//! | Module | Job |
//! |---|---|
//! | `walk` | What is asked, and what comes of it |
//! | `plan` | A walk from start to end |
//! | `walker` | Each part of a walk, as casts |
//! | `footing` | What one walk leaves for the next |
//! | `ride` | What it has from its ground |
//! | `pushers` | Giving way to what has moved into it |
//! | `room` | Overlaps: changing shape, and being put inside something |
//! | `effects`, `crossings` | What a walk does to the world, and the sensors that it passes |
//! | `launch` | Its part in a step, so that dynamic bodies feel its velocity and its mass |
//! | `knock` | The way and the velocity that it keeps from them |

mod crossings;
mod effects;
mod footing;
mod knock;
mod launch;
mod plan;
mod pushers;
mod ride;
mod room;
mod walk;
mod walker;

use crate::state::State;
use crate::{BodyKind, World, WorldError, WorldSpace};
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, Candidate};
use footing::Footing;
use plan::Plan;

pub(crate) use footing::Footings;
pub use walk::{Ground, Movement, Walk};

/// Characters.
impl<S: WorldSpace> World<S> {
    /// Moves a character, at once. Call it after each step, so that it follows what the step has moved.
    ///
    /// A character is any kinematic body whose first collider is convex: that is the shape that walks, and it keeps a gap
    /// from all around it. It slides along walls, climbs steps, keeps to the ground going down, rides what it stands on,
    /// pushes and is pushed, and gets out of overlaps.
    ///
    /// Its body has the velocity of this walk until the next step is over. What it carries moves at that in the step. The
    /// step moves the character itself only as far as it is pushed or drifts.
    ///
    /// ```
    /// use carom_dynamics::d3::*;
    ///
    /// let (mut world, dt) = (World::default(), 1.0 / 60.0);
    /// world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
    /// let hero = world.add(Body::kinematic().position([0.0, 2.0, 0.0]).collider(Shape::capsule(0.6, 0.3)?))?;
    /// let mut falling = 0.0;
    /// for _ in 0..60 {
    ///     world.step(dt)?;
    ///     falling = world.move_character(hero, Walk::new([3.0, falling - 9.81 * dt, 0.0], dt))?.velocity.y;
    /// }
    /// assert!(world.body(hero)?.position().distance(Vec3::new(3.0, 0.91, 0.0)) < 1e-3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the body is not in the world or is no character, or a number of the walk is out of range.
    pub fn move_character(&mut self, character: BodyId, walk: Walk<'_, S>) -> Result<Movement<S>, WorldError> {
        let body = self.index(character)?;
        S::walk(&mut self.state, body, &walk)
    }
}

pub(crate) fn walk<S: WorldSpace>(
    state: &mut State<S>,
    body: u32,
    walk: &Walk<'_, S>,
) -> Result<Movement<S>, WorldError> {
    let (collider, gait, strength) = (state.walking_collider(body)?, walk.gait(state)?, walk.strength(state)?);
    let Plan { mut movement, mut footing, force } = plan::plan(state, [body, collider], walk, (gait, strength))?;
    let (start, old) = (state.bodies.records[body].pose, state.footings.get(body).copied());
    // It is drawn from where it was before the step.
    let before = Pose { position: start.position - old.and_then(|old| old.shoved).unwrap_or(Vector::ZERO), ..start };
    let stood_on = old.and_then(|old| old.stand).map(|stand| stand.collider);

    let loose = movement.ground.map(|ground| Key::from(ground.body)).filter(|key| state.bodies.is_dynamic(key.index));
    state.set_ground(body, loose);
    if let Some((ground, key)) = movement.ground.zip(loose) {
        let stirs = footing.is_stirring() || stood_on != Some(ground.collider);
        state.burden([collider, key.index], ground.point, walk.mass, stirs);
        footing.drift = state.share_momentum(&ground, &footing);
    }
    let (velocity, mut rise) = (footing.drift + footing.knock + walk.velocity, None);
    for (number, hit) in movement.hits.iter().enumerate() {
        let is_first = movement.hits[..number].iter().all(|earlier| earlier.body != hit.body);
        if !is_first || Some(hit.body) == movement.ground.map(|ground| ground.body) {
            continue;
        }
        let is_dynamic = state.bodies.is_dynamic(Key::from(hit.body).index);
        if is_dynamic && hit.normal.dot(gait.up) <= -gait.cosine {
            rise = rise.or(Some(state.butt(hit, walk, (old.as_ref(), &footing))));
        } else {
            state.shove(hit, velocity, &gait, [if is_dynamic { force } else { strength.force }, walk.dt]);
        }
    }
    if let Some(rise) = rise.filter(|_| movement.ground.is_none() && movement.velocity.dot(gait.up) == Scalar::ZERO) {
        movement.velocity += gait.up * rise;
        footing.velocity += gait.up * rise;
    }
    state.footings.insert(body, footing);
    state.footings.farthest = state.footings.farthest.at_least(footing.sweep());
    state.carry(body, [before, movement.pose]);
    state.show_velocity(body, footing.velocity);
    if movement.pose != start {
        crossings::note(body, start, state);
    }
    Ok(movement)
}

impl<S: WorldSpace> State<S> {
    /// The collider that a character walks with.
    fn walking_collider(&self, body: u32) -> Result<u32, WorldError> {
        let record = &self.bodies.records[body];
        let walks =
            |&index: &u32| self.scene.posed(index).0.as_convex().is_some() && !self.scene.behavior(index).is_sensor;
        let first =
            self.bodies.colliders_of(body).next().filter(|_| record.kind == BodyKind::Kinematic && record.is_enabled);
        first.filter(walks).ok_or(WorldError::NotACharacter(self.bodies.records.key(body).into()))
    }

    /// The footing of a body, if that is a character which is walked after each step.
    fn walker(&self, body: u32) -> Option<&Footing<S>> {
        self.footings.get(body).filter(|footing| footing.is_walking(self.journal.steps))
    }

    /// Whether a body gives way to a character: it is dynamic, or is a character that has room.
    fn is_loose(&self, body: u32) -> bool {
        self.bodies.is_dynamic(body) || self.walker(body).is_some_and(|other| !other.is_crushed)
    }

    fn is_obstacle(&self, [body, collider]: [u32; 2], seen: Candidate) -> bool {
        let (ends, index) = ([body, Key::from(seen.body).index], Key::from(seen.collider).index);
        let drops = self.bodies.details[body as usize].drops_through && self.scene.behavior(index).one_way.is_some();
        self.pairs.may_meet(ends)
            && self.scene.layers(collider).touches(self.scene.layers(index))
            && !self.joints.keeps_apart(ends)
            && !drops
    }
}
