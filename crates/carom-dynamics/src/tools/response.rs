//! One collision of two bodies, without a world.
//!
//! The impulse along the normal is given in small parts, each with the friction that it allows (Routh's method), and the
//! rebound returns the square of the restitution times the work that the compression took (Stronge, "Impact
//! Mechanics"). So no collision gains energy. Where friction does not act along the normal, that is Newton's law.

use crate::bodies::{Response, Velocity, checked_inertia};
use crate::builders::setters;
use crate::constraints::Linkage;
use crate::error::{checked_direction, in_range, not_negative, require, share};
use crate::{WorldError, WorldSpace};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Scalar, Space, Vector};

/// With friction, the impulse that would stop the bodies without it is given in this many parts.
const PARTS: u32 = 64;

/// Friction can jam the bodies and so raise the impulse, but not this many times.
const MOST_PARTS: u32 = 64 * PARTS;

/// A body that is in no world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FreeBody<S: Space> {
    /// In kilograms, and positive; infinite for a wall, or anything else that does not give way.
    pub mass: S::Scalar,
    /// The velocity of its center of mass.
    pub velocity: S::Vector,
    /// Where its center of mass is. It matters only if the body spins or has an inertia. By default 0.
    pub center: S::Vector,
    /// How fast it turns, in radians a second. By default 0.
    pub angular_velocity: S::Angular,
    /// About its center of mass, in the same axes as all else. By default it has none, and its spin does not change.
    pub inertia: Option<S::Inertia>,
}

/// Where and how two [free bodies](FreeBody) meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision<S: Space> {
    /// Where they touch.
    pub point: S::Vector,
    /// From the first body to the second, of any length.
    pub normal: S::Vector,
    /// The share of their speed that they get back, from 0 to 1. By default 0.
    pub restitution: S::Scalar,
    /// Coulomb's coefficient, at least 0. By default 0.
    pub friction: S::Scalar,
}

impl<S: WorldSpace> FreeBody<S> {
    /// A body that does not spin.
    pub fn new(mass: S::Scalar, velocity: impl Into<S::Vector>) -> Self {
        Self {
            mass,
            velocity: velocity.into(),
            center: Vector::ZERO,
            angular_velocity: Zeroable::zeroed(),
            inertia: None,
        }
    }

    setters!(mass: S::Scalar, velocity: impl Into<S::Vector>, center: impl Into<S::Vector>, angular_velocity: impl Into<S::Angular>);
    setters!(some inertia: S::Inertia);

    fn checked(&self) -> Result<(Response<S>, Velocity<S>), WorldError> {
        let mass = require(self.mass >= of(1e-15), "a body's mass", "at least 1e-15", self.mass)?;
        let inertia = checked_inertia::<S>(self.inertia.unwrap_or(Zeroable::zeroed()))?;
        let response = Response {
            inverse_mass: Vector::filled(S::Scalar::ONE / mass),
            inverse_inertia: S::invert_inertia(inertia),
        };
        let (linear, angular) =
            (in_range("a velocity", self.velocity)?, in_range("an angular velocity", self.angular_velocity)?);
        in_range("a center of mass", self.center)?;
        Ok((response, Velocity { linear, angular }))
    }
}

impl<S: WorldSpace> Collision<S> {
    /// A collision without restitution or friction.
    pub fn new(point: impl Into<S::Vector>, normal: impl Into<S::Vector>) -> Self {
        Self { point: point.into(), normal: normal.into(), restitution: Scalar::ZERO, friction: Scalar::ZERO }
    }

    setters!(point: impl Into<S::Vector>, normal: impl Into<S::Vector>, restitution: S::Scalar, friction: S::Scalar);
}

/// Two bodies after a collision. Those that are moving apart stay as they are.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// let (a, b) = (FreeBody::new(2.0, [3.0, 0.0]), FreeBody::new(3.0, [-1.0, 0.0]));
/// let [a, b] = respond(a, b, Collision::new([0.0, 0.0], [1.0, 0.0]).restitution(0.8))?;
/// assert!((a.velocity.x + 1.32).abs() < 1e-6 && (b.velocity.x - 1.88).abs() < 1e-6);
/// # Ok::<(), WorldError>(())
/// ```
///
/// # Errors
///
/// If a number is out of range, or neither body can give way.
pub fn respond<S: WorldSpace>(
    a: FreeBody<S>,
    b: FreeBody<S>,
    collision: Collision<S>,
) -> Result<[FreeBody<S>; 2], WorldError> {
    let ((response_a, before_a), (response_b, before_b)) = (a.checked()?, b.checked()?);
    let (point, normal) =
        (in_range("a point", collision.point)?, checked_direction::<S>("a normal", collision.normal)?);
    let (restitution, friction) =
        (share("restitution", collision.restitution)?, not_negative("friction", collision.friction)?);
    let linkage = Linkage { arms: &[point - a.center, point - b.center], responses: &[response_a, response_b] };
    let compliance = linkage.compliance(normal);
    require(compliance > Scalar::ZERO, "the mass of one of the bodies", "finite", [a.mass, b.mass])?;

    let mut impact =
        Impact { linkage, normal, compliance, friction, before: [before_a, before_b], total: Vector::ZERO };
    impact.run(restitution);
    let [after_a, after_b] = in_range("the velocities after a collision", impact.velocities())?;
    let after = |body: FreeBody<S>, after: Velocity<S>| FreeBody {
        velocity: after.linear,
        angular_velocity: after.angular,
        ..body
    };
    Ok([after(a, after_a), after(b, after_b)])
}

struct Impact<'a, S: WorldSpace> {
    linkage: Linkage<'a, S>,
    normal: S::Vector,
    /// Along the normal.
    compliance: S::Scalar,
    friction: S::Scalar,
    before: [Velocity<S>; 2],
    /// The impulse so far.
    total: S::Vector,
}

impl<S: WorldSpace> Impact<'_, S> {
    fn run(&mut self, restitution: S::Scalar) {
        let (approach, zero) = (-self.opening(), S::Scalar::ZERO);
        if approach <= zero {
            return;
        }
        let most = if self.friction > zero { approach / self.compliance / of(PARTS.into()) } else { Scalar::INFINITY };
        let mut stored = zero;
        for _ in 0..MOST_PARTS {
            if self.opening() >= approach * of(-1e-6) {
                break;
            }
            stored -= self.push((-self.opening() / self.compliance).at_most(most));
        }
        stored *= restitution * restitution;
        for _ in 0..MOST_PARTS {
            // The impulse that returns all that is still stored.
            let speed = self.opening();
            let rest =
                ((speed * speed + self.compliance * stored.at_least(zero) * of(2.0)).sqrt() - speed) / self.compliance;
            stored -= self.push(rest.at_most(most));
            if rest <= most {
                break;
            }
        }
        let closing = (-self.opening()).at_least(zero);
        self.total += self.normal * (closing / self.compliance);
    }

    fn velocities(&self) -> [Velocity<S>; 2] {
        self.linkage.apply(self.before, self.total, Zeroable::zeroed())
    }

    fn opening(&self) -> S::Scalar {
        self.linkage.relative(self.velocities()).linear.dot(self.normal)
    }

    /// Applies an impulse along the normal and then its friction, and gives the work that the first did.
    fn push(&mut self, impulse: S::Scalar) -> S::Scalar {
        let work = (self.opening() + self.compliance * impulse * of(0.5)) * impulse;
        self.total += self.normal * impulse;
        let slip = self.linkage.relative(self.velocities()).linear - self.normal * self.opening();
        let along = slip.normalize_or_zero();
        let brake = (slip.length() * self.linkage.compliance(along).inverse_or_zero()).at_most(self.friction * impulse);
        self.total += along * -brake;
        work
    }
}
