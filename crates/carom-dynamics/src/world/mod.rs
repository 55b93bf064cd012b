//! The world as its user sees it.
//!
//! | Module | Job |
//! |---|---|
//! | `body`, `body_mut`, `collider`, `contact`, `joint` | Reading and changing each thing in it |
//! | `assembly` | Moving a body or a joint with all that hangs on it |
//! | `joint_kinds` | Each kind of joint: how it is made, and what it adds to `joint` |

mod assembly;
mod body;
mod body_mut;
mod collider;
mod contact;
mod joint;
mod joint_kinds;

use crate::crew::Crew;
use crate::error::checked_step;
use crate::solver::Tally;
use crate::state::State;
use crate::{Body, Counters, Events, Settings, Timings, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Packed, Pose, Real};
use carom_narrow::{BodyId, Candidate, ColliderId, Filter, Hit, Motion, NearPair, Nearby, Obstacle, QueryError, Shape};
use carom_narrow::{Sweep, SweepOptions, WithShape};
use carom_shapes::{Aabb, Ray};
use core::fmt;
use core::time::Duration;

pub use body::BodyRef;
pub use body_mut::BodyMut;
pub use collider::{ColliderMut, ColliderRef};
pub use contact::{ContactPoint, ContactRef};
pub use joint::{JointMut, JointRef, freedoms};
pub use joint_kinds::*;

/// Bodies and joints, and the step that moves them.
///
/// The same calls give the same bits, whatever the machine and the build. A clone goes on exactly as its original.
///
/// Units are SI, unless [`Settings::units_per_meter`](Settings#structfield.units_per_meter) says otherwise.
///
/// Clones share their shapes, and [`clone_from`](Clone::clone_from) reuses a world's memory. That is how to roll back.
///
/// A world refuses the ids of any other but its clones. It cannot tell if the id or either world has been saved and loaded.
///
/// ```
/// use carom_dynamics::d3::*;
///
/// let mut world = World::default();
/// world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
/// let ball = world.add(Body::dynamic().position([0.0, 2.0, 0.0]).collider(Shape::ball(0.5)?))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 0.5).abs() < 0.005);
///
/// let down = Ray::new([0.0, 9.0, 0.0], -Vec3::Y)?;
/// assert_eq!(world.cast_ray(down, Filter::default()).map(|hit| hit.body), Some(ball));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World<S: WorldSpace> {
    pub(crate) state: State<S>,
}

impl<S: WorldSpace> Clone for World<S> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        S::copy(&mut self.state, &source.state);
    }
}

impl<S: WorldSpace> World<S> {
    /// An empty world.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the threads cannot be started.
    pub fn new(settings: Settings<S>) -> Result<Self, WorldError> {
        settings.check()?;
        let crew = Crew::new(settings.threads, settings.shared_pool)?;
        Ok(Self { state: State { crew, ..State::new(settings) } })
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings<S> {
        &self.state.settings
    }

    /// Changes its settings.
    ///
    /// # Errors
    ///
    /// If one is out of range, or if `units_per_meter` differs, which every body was measured in.
    pub fn set_settings(&mut self, settings: Settings<S>) -> Result<(), WorldError> {
        self.state.set_settings(settings)
    }

    /// Its gravity in m/s², be that given or the default.
    pub fn gravity(&self) -> S::Vector {
        self.state.settings.pull()
    }

    /// Changes gravity, and wakes the bodies that feel it.
    ///
    /// # Errors
    ///
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: impl Into<S::Vector>) -> Result<(), WorldError> {
        self.set_settings(self.settings().clone().gravity(gravity))
    }

    /// Adds a body with its colliders.
    ///
    /// # Errors
    ///
    /// If one of their numbers is out of range.
    pub fn add(&mut self, body: Body<S>) -> Result<BodyId, WorldError> {
        S::add(&mut self.state, body).map(|index| self.state.bodies.records.key(index).into())
    }

    /// Removes a body with its colliders and its joints, and wakes what it touched.
    ///
    /// # Errors
    ///
    /// If the body is not in the world.
    pub fn remove(&mut self, body: BodyId) -> Result<(), WorldError> {
        let index = self.index(body)?;
        S::remove(&mut self.state, index);
        Ok(())
    }

    /// Takes a collider from its body, and wakes what it touched.
    ///
    /// # Errors
    ///
    /// If the collider is not in the world.
    pub fn remove_collider(&mut self, collider: ColliderId) -> Result<(), WorldError> {
        self.state.detach(self.collider_index(collider)?)
    }

    /// Sets whether two bodies ignore each other: they neither collide, nor see each other with their sensors.
    ///
    /// # Errors
    ///
    /// If a body is not in the world, or the two are the same.
    pub fn set_ignored(&mut self, a: BodyId, b: BodyId, ignored: bool) -> Result<(), WorldError> {
        let ends = self.two(a, b)?;
        self.state.pairs.ignored.set(ends, ignored);
        self.state.refilter_between(ends);
        Ok(())
    }

    /// Whether two bodies [ignore each other](Self::set_ignored).
    ///
    /// # Errors
    ///
    /// If a body is not in the world, or the two are the same.
    pub fn is_ignored(&self, a: BodyId, b: BodyId) -> Result<bool, WorldError> {
        Ok(self.state.pairs.ignored.contains(self.two(a, b)?))
    }

    /// Makes the point `origin` the new origin, by taking it off every position. Nothing wakes.
    ///
    /// Far from the origin positions have few digits left, so a large world keeps its origin near the player.
    ///
    /// # Errors
    ///
    /// If the point, or a position measured from it, is out of range.
    pub fn shift_origin(&mut self, origin: impl Into<S::Vector>) -> Result<(), WorldError> {
        S::shift_origin(&mut self.state, origin.into())
    }

    /// Moves everything on by `dt` seconds. Steps of one length, such as 1/60 s, give the steadiest results.
    ///
    /// # Errors
    ///
    /// If `dt` is not from a nanosecond to an hour.
    pub fn step(&mut self, dt: S::Scalar) -> Result<(), WorldError> {
        let dt = checked_step(dt)?;
        self.state.journal.shown.clear();
        S::step(&mut self.state, dt, 1);
        Ok(())
    }

    /// A body, to be read.
    ///
    /// # Errors
    ///
    /// If the body is not in the world.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_, S>, WorldError> {
        Ok(BodyRef { index: self.index(body)?, state: &self.state })
    }

    /// A body, to be changed.
    ///
    /// # Errors
    ///
    /// If the body is not in the world.
    pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_, S>, WorldError> {
        Ok(BodyMut { index: self.index(body)?, state: &mut self.state })
    }

    /// All bodies, in the order of their ids. Until one is removed, that is the order in which they were added.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, S>> {
        self.state.bodies.records.indices().map(|index| BodyRef { state: &self.state, index })
    }

    /// A collider, to be read.
    ///
    /// # Errors
    ///
    /// If the collider is not in the world.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_, S>, WorldError> {
        Ok(ColliderRef { index: self.collider_index(collider)?, state: &self.state })
    }

    /// A collider, to be changed.
    ///
    /// # Errors
    ///
    /// If the collider is not in the world.
    pub fn collider_mut(&mut self, collider: ColliderId) -> Result<ColliderMut<'_, S>, WorldError> {
        Ok(ColliderMut { index: self.collider_index(collider)?, state: &mut self.state })
    }

    /// All colliders, in the order of their ids.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'_, S>> {
        self.state.scene.indices().map(|index| ColliderRef { state: &self.state, index })
    }

    /// All contacts that have begun and not ended, those of sleeping bodies too. The collider with the lower id is `a`.
    pub fn contacts(&self) -> impl Iterator<Item = ContactRef<'_, S>> {
        let (state, records) = (&self.state, &self.state.pairs.records);
        let begun = records.indices().map(|pair| (pair, records[pair])).filter(|(_, record)| record.has_begun);
        begun.map(move |(pair, record)| ContactRef {
            state,
            pair,
            is_flipped: record.colliders[0] > record.colliders[1],
        })
    }

    /// What happened in the last step.
    pub fn events(&self) -> &Events<S> {
        &self.state.journal.shown
    }

    /// Takes the events out, so that you can edit the world while you read them.
    pub fn take_events(&mut self) -> Events<S> {
        core::mem::take(&mut self.state.journal.shown)
    }

    /// How many steps it has made.
    pub fn steps(&self) -> u64 {
        self.state.journal.steps
    }

    /// Its size, and the work of its last step.
    pub fn counters(&self) -> Counters {
        let State { bodies, scene, joints, pairs, contacts, sensors, solver, .. } = &self.state;
        let [manifolds, colors, uncolored] = contacts.graph.census();
        let Tally { substeps, refined, retried, capped } = solver.tally;
        Counters {
            bodies: bodies.records.count(),
            colliders: scene.count(),
            joints: joints.count(),
            awake: bodies.awake.len(),
            pairs: pairs.records.count(),
            collided: contacts.collided,
            manifolds,
            colors,
            uncolored,
            substeps,
            refined,
            retried,
            capped,
            swept: contacts.swept,
            stopped: contacts.foreseen,
            sensor_pairs: sensors.visits.count(),
        }
    }

    /// Has each stage of the step timed, or no longer. `timer` gives the time since any moment, as `system_timer` does.
    pub fn set_timer(&mut self, timer: Option<fn() -> Duration>) {
        self.state.stopwatch.timer = timer;
    }

    /// How long each stage of the last step took.
    pub fn timings(&self) -> Timings {
        self.state.stopwatch.timings
    }

    /// A hash of the bits of every body's pose and velocity, and of whether it sleeps. Two worlds that went through
    /// the same calls have the same one, on any machine.
    pub fn checksum(&self) -> u64 {
        let mut hash: u64 = 0;
        let mut mix = |word: u64| {
            let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            hash = product ^ product >> 32;
        };
        for body in self.bodies() {
            let (pose, velocity) = (body.pose(), self.state.bodies.rows.velocities.get(body.index));
            mix(u64::from(body.index) << 1 | u64::from(body.is_asleep()));
            pose.fields().iter().chain(velocity.fields()).for_each(|number| mix(number.to_f64().to_bits()));
        }
        hash
    }

    carom_narrow::internal::queries!(state.scene);

    pub(crate) fn index(&self, body: BodyId) -> Result<u32, WorldError> {
        self.state.bodies.records.find(body.into()).ok_or(WorldError::NoSuchBody(body))
    }

    fn collider_index(&self, collider: ColliderId) -> Result<u32, WorldError> {
        self.state.scene.find(collider).ok_or(WorldError::NoSuchCollider(collider))
    }

    pub(crate) fn two(&self, a: BodyId, b: BodyId) -> Result<[u32; 2], WorldError> {
        let ends = [self.index(a)?, self.index(b)?];
        if a == b { Err(WorldError::SameBody(a)) } else { Ok(ends) }
    }
}

impl<S: WorldSpace> Default for World<S> {
    fn default() -> Self {
        Self { state: State::new(Settings::default()) }
    }
}

impl<S: WorldSpace> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("settings", self.settings()).field("bodies", &self.bodies().count()).finish()
    }
}
