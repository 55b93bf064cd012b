//! Reading and changing the bodies and colliders in a world.

use super::edits::checked_velocity;
use super::error::in_range;
use crate::bodies::{ColliderRecord, Velocity};
use crate::step::State;
use crate::{BodyKind, WorldError, WorldSpace};
use carom_math::{Pose, Scalar};
use carom_narrow::{BodyId, ColliderId, Shape};
use core::fmt;

/// A body in a world, to be read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a, S: WorldSpace> {
    pub(super) state: &'a State<S>,
    pub(super) index: u32,
}

impl<'a, S: WorldSpace> BodyRef<'a, S> {
    /// Its id.
    pub fn id(self) -> BodyId {
        self.state.bodies.records.key(self.index).into()
    }

    /// How it moves.
    pub fn kind(self) -> BodyKind {
        self.state.bodies.records[self.index].kind
    }

    /// Its position and its rotation.
    pub fn pose(self) -> Pose<S> {
        self.state.bodies.records[self.index].pose
    }

    /// Where its origin is.
    pub fn position(self) -> S::Vector {
        self.pose().position
    }

    /// How it is turned.
    pub fn rotation(self) -> S::Rotation {
        self.pose().rotation
    }

    /// Where its center of mass is, in world space. For a body that is not dynamic, that is its origin.
    pub fn center_of_mass(self) -> S::Vector {
        self.state.bodies.rows.poses.get(self.index).position
    }

    /// In kilograms; 0 for a body that is not dynamic.
    pub fn mass(self) -> S::Scalar {
        self.state.bodies.rows.masses.get(self.index).inverse_mass.inverse_or_zero()
    }

    /// Of its center of mass, in meters a second.
    pub fn velocity(self) -> S::Vector {
        self.state.bodies.rows.velocities.get(self.index).linear
    }

    /// In radians a second, in world axes.
    pub fn angular_velocity(self) -> S::Angular {
        self.state.bodies.rows.velocities.get(self.index).angular
    }

    /// Whether it is a dynamic body that rests and is left out of the step.
    pub fn is_asleep(self) -> bool {
        self.state.bodies.is_asleep(self.index)
    }

    /// The number that it was given.
    pub fn user_data(self) -> u64 {
        self.state.bodies.records[self.index].user_data
    }

    /// Its colliders, in the order in which they were given.
    pub fn colliders(self) -> impl Iterator<Item = ColliderRef<'a, S>> {
        self.state.bodies.colliders_of(self.index).map(move |index| ColliderRef { state: self.state, index })
    }
}

impl<S: WorldSpace> fmt::Debug for BodyRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = f.debug_struct("BodyRef");
        body.field("id", &self.id()).field("kind", &self.kind()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}

/// A body in a world, to be changed. Every change wakes it.
pub struct BodyMut<'a, S: WorldSpace> {
    pub(super) state: &'a mut State<S>,
    pub(super) index: u32,
}

impl<S: WorldSpace> BodyMut<'_, S> {
    /// Sets the velocity of its center of mass, in meters a second.
    ///
    /// # Errors
    ///
    /// If the velocity is not finite, or if the body is fixed and the velocity not 0.
    pub fn set_velocity(&mut self, velocity: impl Into<S::Vector>) -> Result<(), WorldError> {
        self.set(Velocity { linear: velocity.into(), angular: self.read().angular_velocity() })
    }

    /// Sets its angular velocity, in radians a second and in world axes.
    ///
    /// # Errors
    ///
    /// As for [`Self::set_velocity`].
    pub fn set_angular_velocity(&mut self, angular_velocity: impl Into<S::Angular>) -> Result<(), WorldError> {
        self.set(Velocity { linear: self.read().velocity(), angular: angular_velocity.into() })
    }

    /// Applies an impulse, in newton seconds, at its center of mass.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or the impulse or the velocity that it gives is not finite.
    pub fn apply_impulse(&mut self, impulse: impl Into<S::Vector>) -> Result<(), WorldError> {
        if self.read().kind() != BodyKind::Dynamic {
            return Err(WorldError::NotDynamic(self.read().id()));
        }
        let change =
            in_range("an impulse", impulse.into())? * self.state.bodies.rows.masses.get(self.index).inverse_mass;
        self.set_velocity(self.read().velocity() + change)
    }

    fn read(&self) -> BodyRef<'_, S> {
        BodyRef { state: self.state, index: self.index }
    }

    fn set(&mut self, velocity: Velocity<S>) -> Result<(), WorldError> {
        self.state.set_velocity(self.index, checked_velocity(self.read().kind(), velocity)?);
        Ok(())
    }
}

impl<S: WorldSpace> fmt::Debug for BodyMut<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyMut").field(&self.read()).finish()
    }
}

/// A collider in a world, to be read.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a, S: WorldSpace> {
    state: &'a State<S>,
    index: u32,
}

impl<'a, S: WorldSpace> ColliderRef<'a, S> {
    /// Its id.
    pub fn id(self) -> ColliderId {
        self.state.scene.id(self.index)
    }

    /// Its geometry.
    pub fn shape(self) -> &'a Shape<S> {
        self.state.scene.posed(self.index).0
    }

    /// Its pose relative to its body.
    pub fn pose(self) -> Pose<S> {
        self.record().pose
    }

    /// The number that it was given.
    pub fn user_data(self) -> u64 {
        self.state.scene.candidate(self.index, 0).user_data
    }

    fn record(self) -> &'a ColliderRecord<S> {
        &self.state.bodies.colliders[self.index as usize]
    }
}

impl<S: WorldSpace> fmt::Debug for ColliderRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef").field("id", &self.id()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
