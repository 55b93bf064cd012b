//! The feet of characters that are dynamic in this step.
//!
//! They hold a character to the velocity that it set out with: with any force against what presses it down, with its weight
//! against what lifts it, and with their grip along the ground.

use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::contacts::Moment;
use alloc::vec::Vec;
use carom_math::{Linear, Scalar, Space, Vector};

pub(super) struct Feet<S: Space> {
    /// For each stance, what they add to its velocity in a substep.
    pushes: Vec<S::Vector>,
}

impl<S: Space> Default for Feet<S> {
    fn default() -> Self {
        Self { pushes: Vec::new() }
    }
}

impl<S: WorldSpace> Feet<S> {
    /// For a warm start that lacks what they did in the last substep.
    pub fn forget(&mut self) {
        self.pushes.clear();
    }

    /// After the warm start and each pass, so that the ground has the last word.
    #[inline]
    pub fn hold(&mut self, moment: &Moment<S>, bodies: &mut Bodies<S>, gravity: S::Vector) {
        self.pushes.resize(bodies.stances.len(), Vector::ZERO);
        for (stance, push) in bodies.stances.iter().zip(&mut self.pushes) {
            if !moment.pushes(stance.body, bodies) {
                continue;
            }
            let velocity = bodies.rows.velocities.get(stance.body);
            let (wanted, up) =
                (*push + stance.velocity - velocity.linear, stance.legs.map_or(Vector::ZERO, |it| it.up));
            let (level, weight) = (wanted - up * wanted.dot(up), gravity.dot(up).at_most(Scalar::ZERO));
            let next = up * wanted.dot(up).at_least(weight * moment.substep)
                + level * (stance.grip * moment.substep * level.length().inverse_or_zero()).at_most(Scalar::ONE);
            let linear = velocity.linear + (next - core::mem::replace(push, next));
            bodies.rows.velocities.set(stance.body, Velocity { linear, ..velocity });
        }
    }
}
