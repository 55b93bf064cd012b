//! What a character is asked to do, and what comes of it.

use super::walker::Gait;
use crate::builders::setters;
use crate::constants::{CHARACTER_MASS, GRIP, MAX_SLOPE, PUSH_FORCE, STEP_HEIGHT};
use crate::error::{checked_direction, checked_step, in_range, not_negative, require};
use crate::state::State;
use crate::{WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Packed, Pose, Real, Rotation, Scalar, Space, Vector};
use carom_narrow::{BodyId, ColliderId, Filter, Hit};

/// The least and the greatest gap, in meters. A cast tells gaps apart to a hundredth of it, which `f32` must resolve.
const GAPS: [f64; 2] = [0.000_999, 1.001];

/// What stands in for a mass of 0, in kilograms.
const LEAST_MASS: f64 = 1e-9;

/// What a character is asked to do. It takes anything; [`World::move_character`](crate::World::move_character) checks
/// it, and has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Walk<'a, S: Space> {
    /// The wished velocity, in m/s against the ground. With a part that points up it is a jump; on the ground, one that
    /// points down is ignored. Gravity is yours to add.
    pub velocity: S::Vector,
    /// The time that passes, in seconds.
    pub dt: S::Scalar,
    /// Where it turns to face, about up; 0, the default, leaves it as it is. Its front is its own −z. In 2D that is its
    /// own +x, and it turns only where there is no up.
    pub facing: S::Vector,
    /// Which way is up; by default against gravity. Without either there is no ground, and the character just slides
    /// along what it meets, as when it is seen from above or swims.
    pub up: Option<S::Vector>,
    /// The highest step that it climbs. By default 0.35 m.
    pub step_height: Option<S::Scalar>,
    /// The deepest step that it keeps to the ground on. By default the step height.
    pub snap_distance: Option<S::Scalar>,
    /// The steepest ground, in radians, from 0 to 1.5. It cannot walk up what is steeper, and slides down it. By
    /// default 45°.
    pub max_slope: S::Scalar,
    /// What it keeps from walls, and from the ground and all else: from 1 mm to 1 m. By default 1 cm.
    pub gap: Option<S::Scalar>,
    /// In kilograms: what weighs on a dynamic body that it stands on, and what resists a shove. By default 80.
    pub mass: S::Scalar,
    /// The most that it pushes dynamic bodies and other characters with. By default 1 kN, which slides 170 kg at the
    /// default friction.
    pub push_force: Option<S::Scalar>,
    /// How hard its feet brake a shove, in m/s². It stands firm against a force of its mass times this. By default 6.
    pub grip: Option<S::Scalar>,
    /// What is in its way, besides that its layers and ignored pairs agree. Sensors never are.
    pub filter: Filter<'a>,
}

impl<'a, S: WorldSpace> Walk<'a, S> {
    /// A walk at `velocity` for `dt` seconds.
    pub fn new(velocity: impl Into<S::Vector>, dt: S::Scalar) -> Self {
        Self {
            velocity: velocity.into(),
            dt,
            facing: Vector::ZERO,
            up: None,
            step_height: None,
            snap_distance: None,
            max_slope: of(MAX_SLOPE),
            gap: None,
            mass: of(CHARACTER_MASS),
            push_force: None,
            grip: None,
            filter: Filter::default(),
        }
    }

    setters!(velocity: impl Into<S::Vector>, dt: S::Scalar, facing: impl Into<S::Vector>);
    setters!(max_slope: S::Scalar, mass: S::Scalar, filter: Filter<'a>);
    setters!(some up: impl Into<S::Vector>, step_height: S::Scalar, snap_distance: S::Scalar, gap: S::Scalar);
    setters!(some push_force: S::Scalar, grip: S::Scalar);
}

/// What became of a character's walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement<S: Space> {
    /// Where its body now is.
    pub pose: Pose<S>,
    /// What is left of the wished velocity: nothing of it points into a wall, a ceiling or the ground. Add gravity to it
    /// for the next walk. What it has from a platform, a belt or a shove is not in this: the world keeps that, and the
    /// [velocity of its body](crate::BodyRef::velocity) is the whole.
    pub velocity: S::Vector,
    /// What it stands on.
    pub ground: Option<Ground<S>>,
    /// The walls and ceilings that stopped it, and the ground if it has just landed, in the order in which it met them.
    /// The distance of each is the gap that is left.
    pub hits: Vec<Hit<S>>,
    /// How deep it is in something that it could not get out of, as when it is crushed; 0 if it is free.
    pub overlap: S::Scalar,
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground<S: Space> {
    /// The collider's body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The collider's user data.
    pub user_data: u64,
    /// Where it stands, in world space.
    pub point: S::Vector,
    /// Out of the ground, with length 1. On the edge of a step it is up.
    pub normal: S::Vector,
    /// The velocity of the ground there, with that of its surface if it is a belt.
    pub velocity: S::Vector,
    /// The material of the triangle, if the ground is a mesh with materials; or else the collider's, if it has one.
    pub material: Option<u32>,
}

impl<S: WorldSpace> Walk<'_, S> {
    /// The checked options.
    pub(super) fn gait(&self, state: &State<S>) -> Result<Gait<S>, WorldError> {
        in_range("a character's velocity", self.velocity)?;
        in_range("the way of a character", self.velocity * checked_step(self.dt)?)?;
        in_range("a character's facing", self.facing)?;
        let slope = require(
            self.max_slope >= Scalar::ZERO && self.max_slope <= of(1.5),
            "max_slope",
            "from 0 to 1.5",
            self.max_slope,
        )?;
        // Ground that is just as steep as the limit must not fail by its rounding.
        let (sine, cosine) = (slope + of(0.002)).sine_cosine();
        let step_height =
            not_negative("a step height", self.step_height.unwrap_or(state.settings.scaled(STEP_HEIGHT)))?;
        let skin = self.gap.unwrap_or(state.scene.tolerances().character_skin());
        let [least, most] = GAPS.map(|gap| state.settings.scaled(gap));
        let up = self.up.map(|up| checked_direction::<S>("up", up)).transpose()?;
        Ok(Gait {
            up: up.unwrap_or_else(|| -state.settings.pull().normalize_or_zero()),
            step_height,
            snap_distance: not_negative("a snap distance", self.snap_distance.unwrap_or(step_height))?,
            cosine,
            tangent: sine / cosine,
            skin: require(skin >= least && skin <= most, "a character's gap", "from 1 mm to 1 m", skin)?,
        })
    }

    /// The same for its dealings with other bodies.
    pub(super) fn strength(&self, state: &State<S>) -> Result<Strength<S>, WorldError> {
        Ok(Strength {
            mass: not_negative("a character's mass", self.mass)?.at_least(of(LEAST_MASS)),
            force: not_negative("a push force", self.push_force.unwrap_or(state.settings.scaled(PUSH_FORCE)))?,
            grip: not_negative("a character's grip", self.grip.unwrap_or(state.settings.scaled(GRIP)))?,
        })
    }

    /// `rotation`, turned about `up` until it faces as asked.
    pub(super) fn faced(&self, rotation: S::Rotation, up: S::Vector) -> S::Rotation {
        let level = |vector: S::Vector| (vector - up * vector.dot(up)).normalize_or_zero();
        let front = if S::DIM == 2 { S::Vector::along(0, Scalar::ONE) } else { S::Vector::along(2, of(-1.0)) };
        let (from, to) = (level(rotation * front), level(self.facing));
        // Rounding leaves a trace of a level part in what points straight up or down.
        let is_upright = self.facing.dot(to) <= self.facing.length() * of(1e-5);
        if is_upright || from == Vector::ZERO || from == to || S::DIM == 2 && up != Vector::ZERO {
            return rotation;
        }
        if up == Vector::ZERO || from.dot(to) > Scalar::ZERO {
            return (S::Rotation::from_arc(from, to) * rotation).normalize();
        }
        // The least arc of a half turn may be about any axis, so it goes by way of its side.
        let side = S::Vector::from_fields(|axis| S::cross(up, from).fields()[axis]);
        let side = if side.dot(to) < Scalar::ZERO { -side } else { side };
        (S::Rotation::from_arc(side, to) * S::Rotation::from_arc(from, side) * rotation).normalize()
    }
}

/// The checked options of a character's dealings with other bodies.
#[derive(Clone, Copy)]
pub(super) struct Strength<S: Space> {
    pub mass: S::Scalar,
    pub force: S::Scalar,
    pub grip: S::Scalar,
}
