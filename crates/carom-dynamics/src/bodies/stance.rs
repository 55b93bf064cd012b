//! Characters that are dynamic for the length of one step.

use super::{Bodies, Material};
use crate::{Mix, WorldSpace};
use carom_math::{Scalar, Space, Vector};

/// What the step needs to know of such a character.
#[derive(Clone, Copy)]
pub(crate) struct Stance<S: Space> {
    pub body: u32,
    /// The collider that it walks with, and the one-way collider that it is dropping through.
    pub collider: u32,
    pub trapdoor: Option<u32>,
    /// The gap that it keeps from walls.
    pub skin: S::Scalar,
    /// The velocity that it sets out with, and the greatest acceleration with which its feet hold it to that.
    pub velocity: S::Vector,
    pub grip: S::Scalar,
    /// `None` in the air.
    pub legs: Option<Legs<S>>,
    /// What it and a wall are made of, to each other.
    pub smooth: Material<S>,
}

/// What a character on its feet walks over.
#[derive(Clone, Copy)]
pub(crate) struct Legs<S: Space> {
    pub up: S::Vector,
    /// The height of the highest step, from the character's origin.
    pub knee: S::Scalar,
    /// Of the steepest ground.
    pub cosine: S::Scalar,
    pub tangent: S::Scalar,
}

impl<S: WorldSpace> Material<S> {
    pub fn smooth() -> Self {
        let [friction, restitution, rolling_resistance] = [Scalar::ZERO; 3];
        Self { friction, restitution, rolling_resistance, mixes: [Mix::Min; 3], surface_velocity: Vector::ZERO }
    }
}

impl<S: WorldSpace> Bodies<S> {
    /// The place of a body among the stances.
    #[inline]
    pub fn place_of_stance(&self, body: u32) -> Option<usize> {
        (self.efforts[body as usize].stance as usize).checked_sub(1)
    }

    #[inline]
    pub fn stance(&self, body: u32) -> Option<&Stance<S>> {
        self.place_of_stance(body).map(|place| &self.stances[place])
    }

    /// One of two bodies that meet only because that is dynamic for this step. The other is a *wall* to it.
    #[inline(always)]
    pub fn walled(&self, ends: [u32; 2]) -> Option<&Stance<S>> {
        let is_wall = |body: u32| !self.is_dynamic(body) || self.stance(body).is_some();
        let is_walled = !self.stances.is_empty() && ends.into_iter().all(is_wall);
        is_walled.then(|| self.stance(ends[0]).or(self.stance(ends[1]))).flatten()
    }
}
