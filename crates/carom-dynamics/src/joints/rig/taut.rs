//! A joint as an edge of a tree. Its locked rows act, a limit while it presses, and a motor while it has force to spare.

use super::rows::{Eliminated, turned};
use super::{Axes, Geometry, Rig};
use crate::WorldSpace;
use crate::bodies::{Response, Velocity};
use crate::constants::PUSH_SPIN;
use crate::joints::plan::axis_count;
use crate::mechanics::{Block, Line, Softness, Taut, Timing, share_within};
use carom_math::internal::Zeroable;
use carom_math::{Packed, Pose, Scalar};

/// What a row's impulse goes to.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    None,
    Lock,
    Limit,
    Motor,
}

pub(crate) struct TautRig<S: WorldSpace> {
    pub rig: Rig<S>,
    geometry: Geometry<S>,
    /// A row that is about to reach a bound acts in no later block, but still takes its share of this one.
    roles: [Role; 6],
    is_frozen: [bool; 6],
    biases: Axes<S>,
    spring: Option<Softness<S>>,
    substep: S::Scalar,
    per_step: S::Scalar,
}

impl<S: WorldSpace> TautRig<S> {
    /// The bodies began the step at `starts`, and have since made `moves`.
    pub fn new(
        rig: Rig<S>,
        responses: &[Response<S>; 2],
        (starts, moves): ([Pose<S>; 2], [Pose<S>; 2]),
        is_soft: bool,
        timing: &Timing<S>,
    ) -> Self {
        let frames = turned(rig.frames, [0, 1].map(|end| moves[end].rotation * starts[end].rotation));
        let between = starts[1].position - starts[0].position + (moves[1].position - moves[0].position);
        let (geometry, spring, zero) =
            (Geometry::new(&rig, frames, between), is_soft.then_some(timing.joint), S::Scalar::ZERO);
        let matrix = rig.is_driven().then(|| Eliminated::new(&geometry, responses, |row| rig.is_locked(row)));
        let (mut roles, mut biases) = ([Role::None; 6], Axes::<S>::zeroed());
        for (row, (role, bias)) in roles.iter_mut().zip(biases.fields_mut()).enumerate() {
            let (position, held) = (geometry.positions.fields()[row], rig.state.held.fields()[row]);
            let error = position - if held < zero { rig.upper } else { rig.lower }.fields()[row];
            let fastest = if row < S::DIM { timing.push_speed } else { Scalar::of(PUSH_SPIN) };
            let closing = spring.map_or(zero, |spring| (spring.rate * error).at_least(-fastest).at_most(fastest));
            let has_force = rig.state.driven.fields()[row].abs() < rig.motor_force.fields()[row] * timing.substep;
            (*role, *bias) = match matrix {
                _ if rig.is_locked(row) => (Role::Lock, closing),
                _ if held != zero => {
                    (Role::Limit, if error * held > zero { error * timing.per_substep } else { closing })
                }
                Some(matrix) if has_force => {
                    let mass = matrix.entry(row, row).inverse_or_zero();
                    (Role::Motor, -rig.wanted_speed(row, [position, mass], timing.substep, timing.joint.rate))
                }
                _ => (Role::None, zero),
            };
        }
        let Timing { substep, per_step, .. } = *timing;
        Self { rig, geometry, roles, is_frozen: [false; 6], biases, spring, substep, per_step }
    }

    fn share_of(&self, row: usize, changes: &Axes<S>) -> S::Scalar {
        let (held, driven) = (self.rig.state.held.fields()[row], self.rig.state.driven.fields()[row]);
        let (change, most) = (changes.fields()[row], self.rig.motor_force.fields()[row] * self.substep);
        match self.roles[row] {
            Role::Limit => share_within(held.abs(), if held < Scalar::ZERO { -change } else { change }),
            Role::Motor => share_within(most - driven, -change).at_most(share_within(most + driven, change)),
            _ => Scalar::ONE,
        }
    }
}

impl<S: WorldSpace> Taut<S> for TautRig<S> {
    fn block(&mut self) -> Block<S> {
        let lines = core::array::from_fn(|row| {
            (self.roles[row] != Role::None && !self.is_frozen[row]).then(|| {
                let Velocity { linear, angular } = self.geometry.row(row);
                let spring = self.spring.filter(|_| self.roles[row] != Role::Motor);
                Line::rigid(linear, angular, self.biases.fields()[row])
                    .sprung(spring, self.rig.state.held.fields()[row])
            })
        });
        Block { arms: self.geometry.arms, lines }
    }

    fn share(&self, changes: &Axes<S>) -> S::Scalar {
        (0..axis_count::<S>()).fold(S::Scalar::ONE, |least, row| least.at_most(self.share_of(row, changes)))
    }

    fn freeze(&mut self, changes: &Axes<S>, below: S::Scalar) {
        (0..axis_count::<S>()).for_each(|row| self.is_frozen[row] |= self.share_of(row, changes) < below);
    }

    fn add(&mut self, changes: &Axes<S>, share: S::Scalar) {
        let (state, changes) = (&mut self.rig.state, Axes::<S>::from_fields(|row| changes.fields()[row] * share));
        for (row, &change) in changes.fields().iter().enumerate() {
            let impulses = if self.roles[row] == Role::Motor { &mut state.driven } else { &mut state.held };
            impulses.fields_mut()[row] += change;
        }
        if self.spring.is_none() {
            state.load =
                state.load.zip_fields(self.geometry.load(changes), |sum, impulse| sum + impulse * self.per_step);
        }
    }
}
