//! A kinematic body that walks.
//!
//! A walk is: ride the ground, get out of overlaps, go up, go level (over a step if need be), and go down.
//!
//! | Module | Job |
//! |---|---|
//! | `walk` | What is asked, and what comes of it |
//! | `walker` | Each part of a walk, as casts |
//! | `footing` | What a character stands on, from one walk to the next |
//! | `room` | Overlaps: changing shape, and being put inside something |
//! | `effects`, `crossings` | What a walk does to the world, and the sensors that it passes |

mod crossings;
mod effects;
mod footing;
mod room;
mod walk;
mod walker;

use crate::constants::PUSH_FORCE;
use crate::error::in_range;
use crate::state::State;
use crate::{BodyKind, World, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Linear, Vector};
use carom_narrow::internal::{Key, Surroundings};
use carom_narrow::{BodyId, Candidate, Hit};
use footing::{Footing, Ride};
use walker::{Gait, Walker};

pub(crate) use footing::Footings;
pub use walk::{Ground, Movement, Walk};

/// Characters.
impl<S: WorldSpace> World<S> {
    /// Moves a character, at once. Call it after each step, so that it follows what the step has moved.
    ///
    /// A character is any kinematic body whose first collider is convex: that is the shape that walks, and it keeps 1 cm
    /// from all around it. It slides along walls, climbs steps, keeps to the ground going down, rides what it stands on,
    /// is pushed by kinematic bodies, pushes dynamic ones, and gets out of overlaps.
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
    let (collider, gait) = (state.walking_collider(body)?, walk.gait(state)?);
    let (movement, footing) = plan(state, [body, collider], walk, gait)?;
    let (before, is_moved) = (state.bodies.records[body].pose, movement.pose != state.bodies.records[body].pose);
    let old = state.footings.insert(body, footing);

    let ground = movement.ground.map(|ground| Key::from(ground.body)).filter(|key| state.bodies.is_dynamic(key.index));
    state.set_ground(body, ground);
    if let Some((ground, key)) = movement.ground.zip(ground) {
        let has_arrived = old.and_then(|old| old.stand).is_none_or(|stand| stand.collider != ground.collider);
        state.burden(key.index, ground.point, walk.mass, is_moved || has_arrived);
    }
    let most = walk.push_force.unwrap_or(state.settings.scaled(PUSH_FORCE)) * walk.dt;
    for (number, hit) in movement.hits.iter().enumerate() {
        let is_first = movement.hits[..number].iter().all(|earlier| earlier.body != hit.body);
        if is_first && Some(Key::from(hit.body)) != ground {
            state.shove(hit, walk.velocity, gait.up, most);
        }
    }
    state.carry(body, movement.pose);
    if is_moved {
        crossings::note(body, before, state);
    }
    Ok(movement)
}

/// Works the walk out, and changes nothing.
fn plan<S: WorldSpace>(
    state: &State<S>,
    walking @ [body, collider]: [u32; 2],
    walk: &Walk<'_, S>,
    gait: Gait<S>,
) -> Result<(Movement<S>, Footing<S>), WorldError> {
    let (State { scene, bodies, .. }, up, old) = (state, gait.up, state.footings.get(body));
    let trapdoor = old.and_then(|old| room::trapdoor(state, walking, old));
    let is_solid = |seen: Candidate| {
        trapdoor != Some(seen.collider)
            && state.is_obstacle(walking, seen)
            && walk.filter.accept.is_none_or(|accept| accept(seen))
    };
    let filter = walk.filter.sensors(false).accept(&is_solid);
    let (record, shape) = (&bodies.colliders[collider as usize], scene.posed(collider).0);

    let mut pose = bodies.records[body].pose;
    let ride = old.and_then(|old| Ride::new(state, old, pose, up, &filter));
    pose.rotation = ride.map_or(pose.rotation, |ride| ride.rotation);
    if old.is_none() {
        pose.position += room::way_out(state, shape, record.in_world(pose), (up, filter));
    }
    let own = record.in_world(pose);
    let around = Surroundings::new(scene, filter, shape, own)
        .ok_or(WorldError::NotACharacter(bodies.records.key(body).into()))?;
    let legs = around.reach(-up);
    let mut walker =
        Walker { around, gait, origin: own.position, place: Vector::ZERO, legs, level: None, hits: Vec::new() };
    let (carried, drift) =
        ride.map_or((Vector::ZERO, old.map_or(Vector::ZERO, |old| old.drift)), |it| (it.travel, it.belt));
    walker.around.expect(Vector::ZERO, carried + (walk.velocity + drift) * walk.dt, gait.skin);

    let is_ground = |index: u32| ride.is_some_and(|ride| ride.body == bodies.colliders[index as usize].body);
    _ = walker.glide(carried, &is_ground, |_, _| None::<()>);
    // A dynamic body that leans on it rests within its skin, and must not shove it along.
    let leans = |hit: &Hit<S>| bodies.is_dynamic(Key::from(hit.body).index) && hit.normal.dot(up) < gait.cosine;
    let overlap = walker.recover(&|hit| if leans(hit) { -gait.skin } else { gait.skin });
    walker.level = ride.map(|ride| ride.level + walker.place.dot(up));
    let (velocity, drift, support) = walker.go(walk.velocity, drift, walk.dt);

    pose.position = in_range("a character's position", pose.position + walker.place)?;
    let ground = support.map(|support| state.ground(support.hit, &gait));
    let stand =
        ground.zip(support).map(|(ground, support)| state.stand(&ground, pose, support.level - walker.place.dot(up)));
    let footing = Footing { stand, drift: ride.map_or(drift, |ride| ride.velocity), trapdoor, up };
    Ok((Movement { pose, velocity, ground, hits: walker.hits, overlap }, footing))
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

    fn is_obstacle(&self, [body, collider]: [u32; 2], seen: Candidate) -> bool {
        let (ends, index) = ([body, Key::from(seen.body).index], Key::from(seen.collider).index);
        let drops = self.bodies.details[body as usize].drops_through && self.scene.behavior(index).one_way.is_some();
        self.pairs.may_meet(ends)
            && self.scene.layers(collider).touches(self.scene.layers(index))
            && !self.joints.keeps_apart(ends)
            && !drops
    }
}
