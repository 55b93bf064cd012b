//! Descriptions of a world, a body and a collider. They take anything; `World::new` and `World::add` check it.

use crate::{BodyKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Pose, Rotation, Scalar, Vector};
use carom_narrow::{Layers, Shape};

/// One setter for each field, of the same name.
macro_rules! setters {
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

/// What holds for a whole world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<S: WorldSpace> {
    /// In units of length per second squared. By default 9.81 along −y.
    pub gravity: S::Vector,
    /// How many parts a step is solved in, from 1 to 1,024. More make stacks and chains stiffer. By default 4.
    pub substeps: u32,
    /// Whether bodies that rest are left out of the step until something touches them. By default they are.
    pub sleep: bool,
    /// How many of your units of length make a meter. It scales the tolerances and the threshold speeds. By default 1.
    pub units_per_meter: S::Scalar,
}

impl<S: WorldSpace> Default for Settings<S> {
    fn default() -> Self {
        Self { gravity: Vector::along(1, of(-9.81)), substeps: 4, sleep: true, units_per_meter: Scalar::ONE }
    }
}

impl<S: WorldSpace> Settings<S> {
    setters!(gravity: impl Into<S::Vector>, substeps: u32, sleep: bool, units_per_meter: S::Scalar);
}

/// A body that is yet to be added.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body<S: WorldSpace> {
    /// How it moves.
    pub kind: BodyKind,
    /// Of its origin.
    pub position: S::Vector,
    /// About its origin.
    pub rotation: S::Rotation,
    /// Of its center of mass, in meters a second. A fixed body's must be 0.
    pub velocity: S::Vector,
    /// In radians a second, in world axes. A fixed body's must be 0.
    pub angular_velocity: S::Angular,
    /// Its shapes, which also give it its mass. A dynamic body that gets none from them is a point of 1 kg.
    pub colliders: Vec<Collider<S>>,
    /// Any number of yours.
    pub user_data: u64,
}

impl<S: WorldSpace> Body<S> {
    /// A body of the given kind, at rest at the origin, with no colliders.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vector::ZERO,
            rotation: Rotation::IDENTITY,
            velocity: Vector::ZERO,
            angular_velocity: Zeroable::zeroed(),
            colliders: Vec::new(),
            user_data: 0,
        }
    }

    /// A body that never moves.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that moves at the velocity that it is given, whatever is in its way.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A body that gravity, contacts and joints move.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Adds a collider, or a shape with the default material.
    #[must_use]
    pub fn collider(mut self, collider: impl Into<Collider<S>>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    setters!(
        kind: BodyKind,
        position: impl Into<S::Vector>,
        rotation: S::Rotation,
        velocity: impl Into<S::Vector>,
        angular_velocity: impl Into<S::Angular>,
        user_data: u64,
    );
}

/// A shape with a material, to be given to a body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider<S: WorldSpace> {
    /// Its geometry.
    pub shape: Shape<S>,
    /// Relative to the body.
    pub pose: Pose<S>,
    /// In kilograms per cubic meter; a 2D shape is a slab 1 m thick. By default 1,000.
    pub density: S::Scalar,
    /// Coulomb's coefficient, at least 0. Two colliders' are mixed by their geometric mean. By default 0.6.
    pub friction: S::Scalar,
    /// The share of its speed that an impact gives back, from 0 to 1. The larger of two colliders' counts, and
    /// nothing bounces below 1 m/s. By default 0.
    pub restitution: S::Scalar,
    /// What it collides with.
    pub layers: Layers,
    /// Any number of yours.
    pub user_data: u64,
}

impl<S: WorldSpace> Collider<S> {
    /// The shape at the body's origin, with the default material.
    pub fn new(shape: Shape<S>) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            density: of(1000.0),
            friction: of(0.6),
            restitution: Scalar::ZERO,
            layers: Layers::default(),
            user_data: 0,
        }
    }

    setters!(
        shape: Shape<S>,
        pose: impl Into<Pose<S>>,
        density: S::Scalar,
        friction: S::Scalar,
        restitution: S::Scalar,
        layers: Layers,
        user_data: u64,
    );
}

impl<S: WorldSpace> From<Shape<S>> for Collider<S> {
    fn from(shape: Shape<S>) -> Self {
        Self::new(shape)
    }
}
