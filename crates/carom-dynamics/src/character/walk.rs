//! What a character is asked to do, and what comes of it.

use super::walker::Gait;
use crate::builders::setters;
use crate::constants::{CHARACTER_MASS, MAX_SLOPE, STEP_HEIGHT};
use crate::error::{checked_direction, checked_step, in_range, not_negative, require};
use crate::state::State;
use crate::{WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Pose, Real, Scalar, Space, Vector};
use carom_narrow::{BodyId, ColliderId, Filter, Hit};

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
    /// In kilograms: what weighs on a dynamic body that it stands on. By default 80.
    pub mass: S::Scalar,
    /// The most that it pushes dynamic bodies with. By default 10 kN, which moves a cubic meter of the default density.
    pub push_force: Option<S::Scalar>,
    /// What is in its way, besides that its layers and ignored pairs agree. Sensors never are.
    pub filter: Filter<'a>,
}

impl<'a, S: WorldSpace> Walk<'a, S> {
    /// A walk at `velocity` for `dt` seconds.
    pub fn new(velocity: impl Into<S::Vector>, dt: S::Scalar) -> Self {
        let (up, step_height, snap_distance, push_force, filter) = Default::default();
        let (max_slope, mass) = (of(MAX_SLOPE), of(CHARACTER_MASS));
        Self { velocity: velocity.into(), dt, up, step_height, snap_distance, max_slope, mass, push_force, filter }
    }

    setters!(velocity: impl Into<S::Vector>, dt: S::Scalar, max_slope: S::Scalar, mass: S::Scalar, filter: Filter<'a>);
    setters!(some up: impl Into<S::Vector>, step_height: S::Scalar, snap_distance: S::Scalar, push_force: S::Scalar);
}

/// What became of a character's walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement<S: Space> {
    /// Where its body now is.
    pub pose: Pose<S>,
    /// What is left of the wished velocity: nothing of it points into a wall, a ceiling or the ground. Add gravity to it
    /// for the next walk. What it has from a platform or a belt is not in this; the world keeps that through a jump.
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
        not_negative("a character's mass", self.mass)?;
        self.push_force.map(|force| not_negative("a push force", force)).transpose()?;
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
        let up = self.up.map(|up| checked_direction::<S>("up", up)).transpose()?;
        Ok(Gait {
            up: up.unwrap_or_else(|| -state.settings.pull().normalize_or_zero()),
            step_height,
            snap_distance: not_negative("a snap distance", self.snap_distance.unwrap_or(step_height))?,
            cosine,
            tangent: sine / cosine,
            skin: state.scene.tolerances().character_skin(),
        })
    }
}
