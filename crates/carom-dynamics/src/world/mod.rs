//! The world as its user sees it.

mod access;
mod builders;
mod edits;
mod error;

use crate::step::State;
use crate::{Events, Joint, JointId, WorldSpace};
use alloc::string::ToString;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Packed, Pose, Real};
use carom_narrow::{BodyId, Candidate, Filter, Hit, Motion, NearPair, Nearby, Obstacle, QueryError, Shape};
use carom_narrow::{Sweep, SweepOptions, WithShape};
use carom_shapes::Ray;
use core::fmt;
use error::{in_range, require};

pub use access::{BodyMut, BodyRef, ColliderRef};
pub use builders::{Body, Collider, Settings};
pub(crate) use edits::add;
pub use error::WorldError;

/// Bodies and joints, and the step that moves them.
///
/// The same calls give the same bits, whatever the machine and the build. A clone goes on exactly as its original.
#[derive(Clone)]
pub struct World<S: WorldSpace> {
    state: State<S>,
}

impl<S: WorldSpace> World<S> {
    /// An empty world.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn new(settings: Settings<S>) -> Result<Self, WorldError> {
        let Settings { gravity, substeps, units_per_meter: units, .. } = settings;
        in_range("gravity", gravity)?;
        require(units >= of(1e-6) && units <= of(1e6), "units_per_meter", "from 1e-6 to 1e6", units)?;
        if !(1..=1024).contains(&substeps) {
            return Err(WorldError::Invalid {
                what: "substeps",
                expected: "from 1 to 1,024",
                value: substeps.to_string(),
            });
        }
        Ok(Self { state: State::new(settings) })
    }

    /// The settings that the world was made with.
    pub fn settings(&self) -> &Settings<S> {
        &self.state.settings
    }

    /// Adds a body with its colliders.
    ///
    /// # Errors
    ///
    /// If one of their numbers is out of range.
    pub fn add(&mut self, body: Body<S>) -> Result<BodyId, WorldError> {
        S::add(&mut self.state, body)
    }

    /// Removes a body with its colliders and its joints, and wakes what it touched.
    ///
    /// # Errors
    ///
    /// If the body is not in the world.
    pub fn remove(&mut self, body: BodyId) -> Result<(), WorldError> {
        self.state.remove(self.index(body)?);
        Ok(())
    }

    /// Joins two bodies as they stand. From then on they do not collide with each other.
    ///
    /// # Errors
    ///
    /// If a body is not in the world, the two are the same, or the anchor is not finite.
    pub fn join<J: Joint<S>>(&mut self, a: BodyId, b: BodyId, joint: J) -> Result<JointId<J>, WorldError> {
        let ends = [self.index(a)?, self.index(b)?];
        if a == b {
            return Err(WorldError::JoinedToItself(a));
        }
        Ok(JointId::new(self.state.join(ends, in_range("a joint's anchor", joint.anchor())?)))
    }

    /// Moves everything on by `dt` seconds. Steps of one length, such as 1/60 s, give the steadiest results.
    ///
    /// # Errors
    ///
    /// If `dt` is not from a nanosecond to an hour.
    pub fn step(&mut self, dt: S::Scalar) -> Result<(), WorldError> {
        require(dt >= of(1e-9) && dt <= of(3600.0), "a step's length", "from 1e-9 to 3,600 seconds", dt)?;
        S::step(&mut self.state, dt);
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

    /// What happened in the last step.
    pub fn events(&self) -> &Events {
        &self.state.events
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

    fn index(&self, body: BodyId) -> Result<u32, WorldError> {
        self.state.bodies.records.find(body.into()).ok_or(WorldError::NoSuchBody(body))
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
