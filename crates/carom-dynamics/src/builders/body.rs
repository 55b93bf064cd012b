//! A body that is yet to be added.

use super::{Collider, setters};
use crate::WorldSpace;
use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Packed, Rotation, Scalar, Space, Vector};
use core::ops::BitOr;

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Not at all.
    Fixed,
    /// At the velocity that it is given. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// As gravity, contacts and joints make it.
    Dynamic,
}

/// The axes of the world that a dynamic body cannot move along or turn about. They are joined with `|`.
///
/// A lock gives way to nothing: it also takes up that part of any impulse or velocity that you give the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locks(pub(crate) u8);

impl Locks {
    /// The body is free.
    pub const NONE: Self = Self(0);
    /// Moving along x.
    pub const X: Self = Self(1);
    /// Moving along y.
    pub const Y: Self = Self(2);
    /// Moving along z, which a 2D body never does.
    pub const Z: Self = Self(4);
    /// All moving.
    pub const POSITION: Self = Self(7);
    /// Turning about x, which a 2D body never does.
    pub const ROTATION_X: Self = Self(8);
    /// Turning about y, which a 2D body never does.
    pub const ROTATION_Y: Self = Self(16);
    /// Turning about z: in 2D, all turning.
    pub const ROTATION_Z: Self = Self(32);
    /// All turning.
    pub const ROTATION: Self = Self(56);

    /// Whether all of `other` is locked.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// 1 for each axis that is locked, and 0 for each that is free.
    pub(crate) fn axes<S: Space>(self) -> (S::Vector, S::Angular) {
        let bit = |bit: usize| if self.0 >> bit & 1 == 1 { Scalar::ONE } else { Scalar::ZERO };
        (Packed::from_fields(bit), Packed::from_fields(|axis| bit(if S::DIM == 2 { 5 } else { 3 + axis })))
    }
}

impl BitOr for Locks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A body that is yet to be added.
///
/// ```
/// use carom_dynamics::d3::*;
///
/// let head = Collider::new(Shape::cuboid([0.1, 0.05, 0.05])?).pose([0.0, 0.3, 0.0]).density(7_800.0);
/// let hammer = Body::dynamic().position([0.0, 2.0, 0.0]).collider(Shape::capsule(0.3, 0.02)?).collider(head);
///
/// let mut world = World::default();
/// let hammer = world.add(hammer)?;
/// assert!(world.body(hammer)?.local_center_of_mass().y > 0.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("RigidBody"))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body<S: WorldSpace> {
    /// How it moves.
    pub kind: BodyKind,
    /// Where its origin is, in world space.
    pub position: S::Vector,
    /// How it is turned about its origin.
    pub rotation: S::Rotation,
    /// The velocity of its center of mass, in m/s. A fixed body's must be 0.
    pub velocity: S::Vector,
    /// How fast it turns, in radians a second and in world axes. A fixed body's must be 0.
    pub angular_velocity: S::Angular,
    /// Its shapes, which also give it its mass. A dynamic body that gets none from them or from you is a point of 1 kg.
    pub colliders: Vec<Collider<S>>,
    /// Its mass in kilograms, in place of that of its colliders. It is spread as theirs is, or if they have none,
    /// evenly over a box around them.
    pub mass: Option<S::Scalar>,
    /// Its center of mass in its own frame, in place of that of its colliders.
    pub center_of_mass: Option<S::Vector>,
    /// Its inertia in kg·m², about its center of mass and in its own axes, in place of that of its colliders. With 0
    /// nothing turns it. A body that has neither is a point mass, which only its joints turn.
    pub inertia: Option<S::Inertia>,
    /// The rate, per second, at which its velocity fades. By default 0.
    pub damping: S::Scalar,
    /// The rate, per second, at which its spin fades. By default 0.
    pub angular_damping: S::Scalar,
    /// How much of gravity it feels. By default 1.
    pub gravity_scale: S::Scalar,
    /// The axes that it cannot move along or turn about. By default none.
    pub locks: Locks,
    /// Whether it may sleep. By default it may.
    pub can_sleep: bool,
    /// Whether a dynamic body starts asleep, as if it had been [put to sleep](crate::BodyMut::sleep). One that may not
    /// sleep or has a velocity starts awake all the same. By default it does not.
    pub asleep: bool,
    /// Whether it passes one-way colliders from every side. By default it does not.
    pub drops_through: bool,
    /// A body that is not enabled keeps all that it has, but stands still, meets nothing and is seen by no query.
    pub enabled: bool,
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
            mass: None,
            center_of_mass: None,
            inertia: None,
            damping: Scalar::ZERO,
            angular_damping: Scalar::ZERO,
            gravity_scale: Scalar::ONE,
            locks: Locks::NONE,
            can_sleep: true,
            asleep: false,
            drops_through: false,
            enabled: true,
            user_data: 0,
        }
    }

    /// A body that never moves.
    #[doc(alias("static"))]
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
        damping: S::Scalar,
        angular_damping: S::Scalar,
        gravity_scale: S::Scalar,
        locks: Locks,
        can_sleep: bool,
        asleep: bool,
        drops_through: bool,
        enabled: bool,
        user_data: u64,
    );
    setters!(some mass: S::Scalar, center_of_mass: impl Into<S::Vector>, inertia: S::Inertia);
}
