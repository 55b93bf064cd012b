//! The pairs that are collided again within a step, and what has happened to them so far.

use super::approach::Moment;
use super::news::Blow;
use crate::WorldSpace;
use crate::bodies::{NONE, Velocity};
use crate::constants::{LONGEST_STEP, LOOK_RATE, SPARE_LOOKS};
use alloc::vec::Vec;
use carom_math::internal::{Grow, Zeroable, of};
use carom_math::{Scalar, Space};

pub(crate) struct Encounter<S: Space> {
    pub pair: u32,
    /// When it was last collided and is next to be, in seconds since the step began.
    pub seen: S::Scalar,
    pub due: S::Scalar,
    /// The margin that it was collided with; 0 for that at rest.
    pub margin: S::Scalar,
    /// The substeps in a second that its contacts need.
    pub pace: S::Scalar,
    /// Its way back out of a surface when the step began, once its contacts no longer show that.
    pub way_back: Option<S::Vector>,
    /// What it has gone through, if its contacts have changed since the step began.
    pub history: Option<History<S>>,
}

#[derive(Clone, Copy)]
pub(crate) struct History<S: Space> {
    /// Of its bodies, when it was last collided.
    pub velocities: [Velocity<S>; 2],
    pub hardest: Option<Blow<S>>,
    /// The impulse that its contacts do not show: that of bounces, and of contacts that have ended.
    pub impulse: S::Scalar,
    /// How often it has been collided.
    pub looks: u32,
}

impl<S: WorldSpace> Encounter<S> {
    /// Takes in what a collision has found. If that `only_adds`, what was known holds too.
    pub fn update(&mut self, found: Self, only_adds: bool) {
        self.way_back = self.way_back.or(found.way_back);
        match only_adds {
            true => (self.due, self.pace) = (self.due.at_most(found.due), self.pace.at_least(found.pace)),
            false => *self = Self { way_back: self.way_back, history: self.history, ..found },
        }
    }
}

impl<S: WorldSpace> History<S> {
    pub fn new(velocities: [Velocity<S>; 2]) -> Self {
        Self { velocities, hardest: None, impulse: Scalar::ZERO, looks: 0 }
    }

    /// The time since the step began after which the pair may be collided again. That bounds the cost of a jam.
    pub fn next_look(&self, moment: &Moment<S>) -> S::Scalar {
        let stretch = ((moment.now + moment.rest) * of(1.0 / LONGEST_STEP)).at_least(Scalar::ONE);
        stretch * of((f64::from(self.looks) - SPARE_LOOKS) / LOOK_RATE)
    }

    pub fn note(&mut self, blow: Option<Blow<S>>) {
        self.hardest = Blow::harder(self.hardest, blow);
    }
}

/// Empty between steps.
pub(crate) struct Encounters<S: Space> {
    pub list: Vec<Encounter<S>>,
    /// For each pair, its place in the list, or [`NONE`].
    places: Vec<u32>,
}

impl<S: Space> Default for Encounters<S> {
    fn default() -> Self {
        Self { list: Vec::new(), places: Vec::new() }
    }
}

impl<S: WorldSpace> Encounters<S> {
    #[inline]
    pub fn get(&self, pair: u32) -> Option<&Encounter<S>> {
        self.list.get(*self.places.get(pair as usize)? as usize)
    }

    pub fn history(&self, pair: u32) -> Option<History<S>> {
        self.get(pair)?.history
    }

    /// That of a pair, which is added if it has none.
    pub fn of(&mut self, pair: u32) -> &mut Encounter<S> {
        let place = self.places.grow_to(pair, NONE);
        if *place == NONE {
            *place = self.list.len() as u32;
            let (seen, margin, pace) = Zeroable::zeroed();
            self.list.push(Encounter {
                pair,
                seen,
                due: Scalar::INFINITY,
                margin,
                pace,
                way_back: None,
                history: None,
            });
        }
        &mut self.list[*place as usize]
    }

    pub fn clear(&mut self) {
        self.list.drain(..).for_each(|encounter| self.places[encounter.pair as usize] = NONE);
    }
}
