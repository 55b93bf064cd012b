//! What the user has said of a body's mass and freedom, and the rows that follow from it.

use super::{Drive, Mass, Velocity};
use crate::error::{in_range, not_negative, positive, require};
use crate::{Body, BodyKind, Collider, Locks, WorldError, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Packed, Scalar, Vector};
use carom_shapes::{Aabb, MassProperties};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Options<S: WorldSpace> {
    pub given: GivenMass<S>,
    pub locks: Locks,
    pub damping: S::Scalar,
    pub angular_damping: S::Scalar,
    pub gravity_scale: S::Scalar,
}

/// Each in place of what the colliders give.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct GivenMass<S: WorldSpace> {
    pub mass: Option<S::Scalar>,
    pub center: Option<S::Vector>,
    pub inertia: Option<S::Inertia>,
}

/// A body's checked mass. All zero for one that is not dynamic.
#[derive(Clone, Copy)]
pub(crate) struct Weighed<S: WorldSpace> {
    pub mass: S::Scalar,
    pub center: S::Vector,
    pub inertia: S::Inertia,
}

/// `inertia` if it is 0 or that of a body.
pub(crate) fn checked_inertia<S: WorldSpace>(inertia: S::Inertia) -> Result<S::Inertia, WorldError> {
    let is_valid = inertia == Zeroable::zeroed() || S::is_positive(inertia) && S::invert_inertia(inertia).all_finite();
    require(is_valid && inertia.all_finite(), "an inertia", "finite, and positive about every axis or 0", inertia)
}

impl<S: WorldSpace> Options<S> {
    pub fn of(body: &Body<S>) -> Self {
        let &Body { mass, center_of_mass: center, inertia, locks, damping, angular_damping, gravity_scale, .. } = body;
        Self { given: GivenMass { mass, center, inertia }, locks, damping, angular_damping, gravity_scale }
    }

    pub fn check(&self) -> Result<(), WorldError> {
        self.given.mass.map(|mass| positive("a body's mass", mass)).transpose()?;
        self.given.center.map(|center| in_range("a center of mass", center)).transpose()?;
        self.given.inertia.map(checked_inertia::<S>).transpose()?;
        not_negative("damping", self.damping)?;
        not_negative("angular damping", self.angular_damping)?;
        in_range("a gravity scale", self.gravity_scale).map(drop)
    }

    /// The rows of a dynamic body. It keeps the force and the torque of `old`.
    pub fn rows(&self, Weighed { mass, inertia, .. }: Weighed<S>, old: Drive<S>) -> (Mass<S>, Drive<S>) {
        let (&Self { damping, angular_damping, gravity_scale, .. }, (locked, locked_spin)) =
            (self, self.locks.axes::<S>());
        let inverse_mass = (S::Vector::filled(Scalar::ONE) - locked) * (S::Scalar::ONE / mass);
        let drive = Drive { gravity_scale, damping, angular_damping, locked_spin, ..old };
        (Mass { inverse_mass, inertia, inverse_inertia: S::invert_inertia(inertia) }, drive)
    }

    /// What the locks leave of a velocity.
    pub fn allowed(&self, velocity: Velocity<S>) -> Velocity<S> {
        let (linear, angular) = self.locks.axes::<S>();
        let free = |speed: S::Scalar, locked: S::Scalar| if locked > Scalar::ZERO { Scalar::ZERO } else { speed };
        velocity.zip_fields(Velocity { linear, angular }, free)
    }
}

impl<S: WorldSpace> GivenMass<S> {
    /// The mass of a body of this kind with these colliders.
    pub fn weigh(&self, kind: BodyKind, colliders: &[Collider<S>], units: S::Scalar) -> Result<Weighed<S>, WorldError> {
        if kind != BodyKind::Dynamic {
            return Ok(Weighed { mass: Scalar::ZERO, center: Vector::ZERO, inertia: Zeroable::zeroed() });
        }
        let (solids, mut own) = (colliders.iter().filter(|collider| !collider.sensor), MassProperties::ZERO);
        for collider in solids.clone() {
            let density = (0..S::DIM).fold(collider.density, |density, _| density / units);
            own = own + collider.shape.mass_properties(density)?.transformed(collider.pose);
        }
        let has_mass = own.mass != S::Scalar::ZERO;
        let mass = self.mass.unwrap_or(if has_mass { own.mass } else { Scalar::ONE });
        let (center, inertia) = match self.mass {
            _ if has_mass => (own.center, own.inertia * (mass / own.mass)),
            Some(_) => evenly_spread(mass, solids.filter_map(|collider| collider.shape.bounds(collider.pose).ok())),
            None => (Vector::ZERO, Zeroable::zeroed()),
        };
        let (center, inertia) = (self.center.unwrap_or(center), self.inertia.unwrap_or(inertia));
        let fits = [mass, S::Scalar::ONE / mass, center.length_squared()].all_finite()
            && [inertia, S::invert_inertia(inertia)].all_finite();
        require(fits, "a body's mass", "such that it, its inertia and their inverses are finite", mass)?;
        // Adding 0 takes the sign off a zero, so that centers that are equal have the same bits.
        Ok(Weighed { mass, center: center + Vector::ZERO, inertia })
    }
}

/// The center and the inertia of a solid box around all these.
fn evenly_spread<S: WorldSpace>(mass: S::Scalar, boxes: impl Iterator<Item = Aabb<S>>) -> (S::Vector, S::Inertia) {
    let Some(bounds) = boxes.reduce(Aabb::union) else { return (Vector::ZERO, Zeroable::zeroed()) };
    // A box is a rod along each axis, and a rod has a third of the inertia of its mass at one end.
    let rods = (0..S::DIM).map(|axis| S::point_inertia(Vector::along(axis, bounds.half_extents()[axis])));
    (bounds.center(), rods.fold(S::Inertia::zeroed(), |sum, rod| sum + rod) * (mass / of(3.0)))
}
