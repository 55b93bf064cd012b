//! Shapes that move and turn at a steady rate, piece by piece.

use super::{Earliest, Rules, impact};
use crate::convex::Frame;
use crate::piece::{Course, Encounter, Epa, Meeting, Pair, Piece, Touchdown};
use crate::query::nearest::{Found, nearest};
use crate::query::parts::{Content, Item, PairSearch, Probe, descend};
use crate::space::{Precise, precision};
use crate::{Impact, QuerySpace, Shape};
use carom_math::{Linear, Pose, Rotation, Scalar, Vector};
use carom_shapes::internal::aabb;

/// A piece that turns closes a touch if it sinks by this share of its size. A finer line would take more steps.
const CLOSING: f64 = 1e-4;

/// The first touch by `limit`.
#[inline]
pub(crate) fn sweep<S: QuerySpace>(
    shapes: [&Shape<S>; 2],
    [a, b]: [&Course<Precise<S>>; 2],
    rules: Rules,
    limit: f64,
) -> Earliest<Impact<S>> {
    let [mut a, mut b] = [*a, *b];
    let items = [&Item::whole(shapes[0]), &Item::whole(shapes[1])];
    let is_plain = !(a.turns() || b.turns() || rules.ignore_resting);
    if let (true, Content::Piece(piece_a), Content::Piece(piece_b)) = (is_plain, &items[0].content, &items[1].content) {
        let pair = Pair { a: piece_a, b: piece_b, b_in_a: Frame::new(a.start.inverse_times(b.start)) };
        let meeting =
            pair.cast(a.start.rotation.inverse() * (b.travel - a.travel), rules.margin, limit, &mut Epa::default());
        let mut earliest = Earliest::before(limit);
        record(
            &mut earliest,
            meeting,
            |fraction| Pose { position: a.start.position + a.travel * fraction, ..a.start },
            items,
        );
        return earliest;
    }
    // Far from the origin, a position has too few digits left for a small step.
    let origin = core::mem::replace(&mut a.start.position, Vector::ZERO);
    b.start.position -= origin;
    let (earliest, epa) = (Earliest::before(limit), Epa::default());
    Search { wholes: items, courses: [a, b], origin, rules, floor: None, earliest, epa }.run(shapes)
}

#[inline(always)]
fn record<S: QuerySpace>(
    earliest: &mut Earliest<Impact<S>>,
    meeting: Meeting<Precise<S>>,
    frame_at: impl FnOnce(f64) -> Pose<Precise<S>>,
    [a, b]: [&Item<'_, S>; 2],
) {
    match meeting {
        Meeting::Never => {}
        Meeting::At(at) => earliest.record(at.fraction, Some(impact(at, frame_at(at.fraction), [a.id, b.id]))),
        Meeting::NotBefore(fraction) => earliest.record(fraction, None),
    }
}

impl<S: QuerySpace> Found<S> {
    /// As a hit at `fraction`, when the first shape is at `pose_a`.
    pub(crate) fn impact(&self, fraction: f64, pose_a: Pose<Precise<S>>) -> Impact<S> {
        impact(Touchdown { fraction, normal: self.gap.normal, on_a: self.gap.on_a }, pose_a, self.parts)
    }
}

struct Search<'a, S: QuerySpace> {
    wholes: [&'a Item<'a, S>; 2],
    /// Measured from `origin`.
    courses: [Course<Precise<S>>; 2],
    origin: crate::space::PreciseVector<S>,
    rules: Rules,
    /// The lesser of the margin and the distance at the start, once that is needed.
    floor: Option<f64>,
    earliest: Earliest<Impact<S>>,
    epa: Epa<Precise<S>>,
}

impl<S: QuerySpace> Search<'_, S> {
    fn run(mut self, shapes: [&Shape<S>; 2]) -> Earliest<Impact<S>> {
        let wholes = self.wholes;
        descend(&mut self, wholes);
        // The pieces do not show what starts inside a solid, nor which of several touches at the start is the deepest.
        let needs_look = self.earliest.limit == 0.0 || shapes.iter().any(|shape| shape.has_solid_mesh());
        if let Some(found) = (needs_look && !self.rules.ignore_resting).then(|| self.at_start()).flatten() {
            self.earliest = Earliest::before(0.0);
            self.earliest.record(0.0, Some(found.impact(0.0, self.in_world(0.0))));
        }
        self.earliest
    }

    fn at_start(&mut self) -> Option<Found<S>> {
        let b_in_a = self.courses[0].start.inverse_times(self.courses[1].start);
        nearest(self.wholes, b_in_a, Vector::ZERO, self.rules.margin, &mut self.epa)
    }

    /// The pose of the first shape.
    fn in_world(&self, fraction: f64) -> Pose<Precise<S>> {
        let pose = self.courses[0].at(fraction);
        Pose { position: pose.position + self.origin, ..pose }
    }

    fn first_touch(&mut self, encounter: &Encounter<'_, Precise<S>>, from: f64) -> Meeting<Precise<S>> {
        let ([a, b], Rules { margin, max_steps, .. }) = (encounter.courses, self.rules);
        if a.turns() || b.turns() || encounter.pieces.iter().all(|piece| piece.is_half_space()) {
            return encounter.advance(margin, [from, self.earliest.limit], max_steps, &mut self.epa);
        }
        let travel = (a.start.rotation * encounter.offsets[0].rotation).inverse() * (b.travel - a.travel);
        encounter.pair_at(0.0).cast(travel, margin, self.earliest.limit, &mut self.epa)
    }

    /// The first touch that goes on to sink below where the shapes began, by more than rounding.
    fn first_closing(&mut self, encounter: &Encounter<'_, Precise<S>>) -> Meeting<Precise<S>> {
        let (pair, [a, b]) = (encounter.pair_at(0.0), encounter.courses);
        let (turns, sizes) = (a.turns() || b.turns(), [pair.a.size, pair.b.size]);
        let lengths =
            self.origin.abs().max_element() + b.start.position.abs().max_element() + (a.travel - b.travel).length();
        let smaller = if sizes.contains(&0.0) { sizes[0] + sizes[1] } else { sizes[0].at_most(sizes[1]) };
        let slack = (lengths + sizes[0] + sizes[1]) * precision::<S>() * 4.0 + pair.tolerance() * 8.0;
        let slack = if turns { slack.at_least(smaller * CLOSING) } else { slack };

        let mut from = 0.0;
        for _ in 0..self.rules.max_steps {
            let touch = self.first_touch(encounter, from);
            let Meeting::At(Touchdown { fraction, .. }) = touch else { return touch };
            let floor =
                self.floor.unwrap_or_else(|| self.at_start().map_or(self.rules.margin, |found| found.gap.distance));
            self.floor = Some(floor);
            let sunk = match encounter.advance(floor - slack, [fraction, 1.0], self.rules.max_steps, &mut self.epa) {
                Meeting::At(sunk) => sunk.fraction,
                Meeting::Never => return Meeting::Never,
                Meeting::NotBefore(_) => return Meeting::NotBefore(fraction),
            };
            // A piece that turns may lift off first, and come down later.
            from = (fraction + sunk) * 0.5;
            if !turns || encounter.pair_at(from).are_within(self.rules.margin + slack) {
                return touch;
            }
        }
        Meeting::NotBefore(from)
    }
}

impl<S: QuerySpace> PairSearch<S> for Search<'_, S> {
    fn probe(&self, side: usize, items: [&Item<'_, S>; 2]) -> Probe<S> {
        flight(items[1 - side], &self.courses[1 - side], (items[side].pose, &self.courses[side]), self.rules.margin)
    }

    fn limit(&self) -> f64 {
        self.earliest.limit
    }

    fn visit(&mut self, items: [&Item<'_, S>; 2], pieces: [&Piece<'_, Precise<S>>; 2]) {
        let [a, b] = self.courses;
        let encounter = Encounter { pieces, offsets: [items[0].pose, items[1].pose], courses: [&a, &b] };
        let meeting =
            if self.rules.ignore_resting { self.first_closing(&encounter) } else { self.first_touch(&encounter, 0.0) };
        let mut earliest = self.earliest;
        record(&mut earliest, meeting, |fraction| self.in_world(fraction) * items[0].pose, items);
        self.earliest = earliest;
    }
}

/// A box on a line that holds `item` and its `margin` throughout, as seen from a frame at a pose on another course.
pub(crate) fn flight<S: QuerySpace>(
    item: &Item<'_, S>,
    course: &Course<Precise<S>>,
    (offset, host): (Pose<Precise<S>>, &Course<Precise<S>>),
    margin: f64,
) -> Probe<S> {
    if item.half_space().is_some() {
        return Probe::All;
    }
    let pose = |fraction| offset.inverse_times(host.at(fraction).inverse_times(course.at(fraction)) * item.pose);
    let (start, end) = (pose(0.0), pose(1.0));
    let margin = margin + item.size() * precision::<S>() * 4.0;
    if !(course.turns() || host.turns()) {
        let (bounds, radius) = item.bounds(start);
        return Probe::cast(bounds, radius + margin, end.position - start.position);
    }
    // A ball about the item's middle, which strays from its chord by at most an eighth of its acceleration.
    let (bounds, radius) = item.bounds(Pose::IDENTITY);
    let (from, to) = (start.transform_point(bounds.center()), end.transform_point(bounds.center()));
    let stray = host.bend(course, item.pose.transform_point(bounds.center()).length()) / 8.0;
    let reach = (bounds.half_extents().length() + radius + stray + margin).at_most(1e18);
    Probe::cast(aabb(from, from), reach, to - from)
}
