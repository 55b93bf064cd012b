//! When two colliders of a world first run into each other. What they already touch with does not count.

use super::steady;
use crate::piece::{Course, Encounter, Epa, Meeting, Piece};
use crate::query::parts::{Item, PairSearch, Probe, descend};
use crate::space::{Precise, convert, widen};
use crate::{QuerySpace, Shape};
use carom_math::{Pose, Real, RealSpace, Vector};

/// Steps of advancement for two pieces. Should they run out, the pieces are taken to meet where they have got to.
const MOST_STEPS: u32 = 48;

/// A shape on a body whose center moves on a line, and which turns about that center at a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct Flight<S: RealSpace> {
    /// The pose of the center at the start.
    pub start: Pose<S>,
    /// The shape's pose relative to that.
    pub offset: Pose<S>,
    /// How far the center goes.
    pub travel: S::Vector,
    /// How far the body turns, in world axes.
    pub turn: S::Angular,
}

/// The share of their flights after which the signed distance of two pieces first falls to `floor`. Those that start
/// within `touch` are passed over. A floor below what the shapes rest at keeps flush neighbors from being hit.
pub(crate) fn time_of_impact<S: QuerySpace>(
    shapes: [&Shape<S>; 2],
    flights: &[Flight<S>; 2],
    [touch, floor]: [S::Scalar; 2],
) -> Option<S::Scalar> {
    let mut courses =
        flights.map(|it| Course { start: widen(it.start), travel: convert(it.travel), turn: convert(it.turn) });
    let origin = core::mem::replace(&mut courses[0].start.position, Vector::ZERO);
    courses[1].start.position -= origin;
    let (offsets, touch, floor) = (flights.map(|it| widen(it.offset)), touch.to_f64(), floor.to_f64());
    let mut search = Search { courses, offsets, touch, floor, first: None, epa: Epa::default() };
    descend(&mut search, [&Item::whole(shapes[0]), &Item::whole(shapes[1])]);
    search.first.map(convert)
}

struct Search<S: QuerySpace> {
    courses: [Course<Precise<S>>; 2],
    offsets: [Pose<Precise<S>>; 2],
    touch: f64,
    floor: f64,
    first: Option<f64>,
    epa: Epa<Precise<S>>,
}

impl<S: QuerySpace> PairSearch<S> for Search<S> {
    fn probe(&self, side: usize, items: [&Item<'_, S>; 2]) -> Probe<S> {
        let other = Item { pose: self.offsets[1 - side] * items[1 - side].pose, ..*items[1 - side] };
        let host = (self.offsets[side] * items[side].pose, &self.courses[side]);
        steady::flight(&other, &self.courses[1 - side], host, self.touch)
    }

    fn limit(&self) -> f64 {
        self.first.unwrap_or(1.0)
    }

    fn visit(&mut self, items: [&Item<'_, S>; 2], pieces: [&Piece<'_, Precise<S>>; 2]) {
        let (offsets, [a, b]) = ([0, 1].map(|side| self.offsets[side] * items[side].pose), &self.courses);
        let encounter = Encounter { pieces, offsets, courses: [a, b] };
        if encounter.pair_at(0.0).are_within(self.touch) {
            return;
        }
        match encounter.advance(self.floor, [0.0, self.limit()], MOST_STEPS, &mut self.epa) {
            Meeting::Never => {}
            Meeting::At(touchdown) => self.first = Some(touchdown.fraction),
            Meeting::NotBefore(fraction) => self.first = Some(fraction),
        }
    }
}
