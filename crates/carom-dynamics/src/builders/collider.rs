//! A shape with a material.

use super::setters;
use crate::error::{checked_direction, checked_pose, in_range, not_negative, share};
use crate::{WorldError, WorldSpace};
use carom_math::internal::of;
use carom_math::{Pose, Scalar, Vector};
use carom_narrow::{Layers, Shape};

/// How the coefficients of two colliders make that of their contact.
///
/// Where the two ask for different rules, any rule counts before the default, and a later one here before an earlier.
/// That is the order of glTF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mix {
    /// The square root of their product.
    GeometricMean,
    /// Their product.
    Product,
    /// The larger.
    Max,
    /// The smaller.
    Min,
    /// Half their sum.
    Mean,
}

impl Mix {
    pub(crate) const FRICTION: Self = Self::GeometricMean;
    pub(crate) const RESTITUTION: Self = Self::Max;
    pub(crate) const ROLLING: Self = Self::Max;

    /// Mixes two coefficients that each come with a rule, where `self` is the default.
    #[inline(always)]
    pub(crate) fn or_asked<T: Scalar>(self, (a, rule_a): (T, Self), (b, rule_b): (T, Self)) -> T {
        match (rule_a != self, rule_a).max((rule_b != self, rule_b)).1 {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Mean => (a + b) * of(0.5),
            Self::Min => a.at_most(b),
            Self::Product => a * b,
            Self::Max => a.at_least(b),
        }
    }
}

/// A shape with a material, to be given to a body.
///
/// ```
/// use carom_dynamics::d3::*;
///
/// let ice = Collider::new(Shape::cuboid([0.5, 0.5, 0.5])?).density(917.0).friction(0.05).friction_mix(Mix::Min);
///
/// let mut world = World::default();
/// let block = world.add(Body::dynamic().collider(ice))?;
/// assert!((world.body(block)?.mass() - 917.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider<S: WorldSpace> {
    /// Its geometry.
    pub shape: Shape<S>,
    /// Where the shape is, relative to the body. By default at its origin.
    pub pose: Pose<S>,
    /// In kilograms per cubic meter, whatever the unit of length; a 2D shape is a slab 1 m thick. By default 1,000.
    pub density: S::Scalar,
    /// Coulomb's coefficient, at least 0. By default 0.6.
    pub friction: S::Scalar,
    /// How its friction and another collider's make that of their contact. By default the geometric mean.
    pub friction_mix: Mix,
    /// The share of its speed that an impact gives back, from 0 to 1. By default 0. Slow hits
    /// [do not bounce](crate::Settings#structfield.bounce_speed).
    pub restitution: S::Scalar,
    /// How its restitution and another collider's make that of their contact. By default the larger counts.
    pub restitution_mix: Mix,
    /// The torque against rolling, as a share of the load times the radius of what rolls; at least 0. By default 0.
    pub rolling_resistance: S::Scalar,
    /// How its rolling resistance and another collider's make that of their contact. By default the larger counts.
    pub rolling_resistance_mix: Mix,
    /// How its surface runs, like a conveyor belt's, in m/s and in its own frame. By default 0.
    pub surface_velocity: S::Vector,
    /// The one side from which it blocks, as a direction in its own frame: up, for a platform to jump through. It blocks
    /// where its surface faces within 60° of that. By default it blocks from all sides.
    pub one_way: Option<S::Vector>,
    /// A sensor blocks nothing and has no mass. It reports the colliders that enter and leave it.
    pub sensor: bool,
    /// What it collides with, or senses.
    pub layers: Layers,
    /// A number of yours that hits and impacts report, unless the triangle of a mesh has its own.
    pub material: Option<u32>,
    /// Any number of yours. Queries report this one, and not that of the body.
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
            friction_mix: Mix::FRICTION,
            restitution: Scalar::ZERO,
            restitution_mix: Mix::RESTITUTION,
            rolling_resistance: Scalar::ZERO,
            rolling_resistance_mix: Mix::ROLLING,
            surface_velocity: Vector::ZERO,
            one_way: None,
            sensor: false,
            layers: Layers::default(),
            material: None,
            user_data: 0,
        }
    }

    setters!(
        shape: Shape<S>,
        pose: impl Into<Pose<S>>,
        density: S::Scalar,
        friction: S::Scalar,
        friction_mix: Mix,
        restitution: S::Scalar,
        restitution_mix: Mix,
        rolling_resistance: S::Scalar,
        rolling_resistance_mix: Mix,
        surface_velocity: impl Into<S::Vector>,
        sensor: bool,
        layers: Layers,
        user_data: u64,
    );
    setters!(some one_way: impl Into<S::Vector>, material: u32);

    /// Checks every number, and takes the rotation and the direction to length 1.
    pub(crate) fn check(&mut self) -> Result<(), WorldError> {
        not_negative("density", self.density)?;
        not_negative("friction", self.friction)?;
        share("restitution", self.restitution)?;
        not_negative("rolling resistance", self.rolling_resistance)?;
        in_range("a surface velocity", self.surface_velocity)?;
        self.pose = checked_pose(["a collider's position", "a collider's rotation"], self.pose)?;
        self.one_way = self.one_way.map(|side| checked_direction::<S>("a one-way direction", side)).transpose()?;
        Ok(())
    }
}

impl<S: WorldSpace> From<&Shape<S>> for Collider<S> {
    fn from(shape: &Shape<S>) -> Self {
        Self::new(shape.clone())
    }
}

impl<S: WorldSpace> From<Shape<S>> for Collider<S> {
    fn from(shape: Shape<S>) -> Self {
        Self::new(shape)
    }
}
