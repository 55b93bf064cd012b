//! When two pieces that move and turn first meet, by conservative advancement (Brian Mirtich, "Impulse-based Dynamic
//! Simulation of Rigid Body Systems").
//!
//! His steps divide the gap by a bound on the speed, and crawl when one piece slides past another. Ours bound the
//! acceleration instead. The gap `g` to a plane of `a` is the least of the heights of the points of `b`, whose second
//! derivatives are at most `K`. So over a time `h` it stays above its chord less `K s (h − s) / 2`, and the first root
//! of that parabola is safe.

use super::{Double, Epa, Gap, Meeting, Pair, Piece, Touchdown};
use crate::convex::Frame;
use carom_math::internal::Zeroable;
use carom_math::{Linear, Pose, Scalar, Vector};

/// From fraction 0 to 1 the origin travels on a line, and the axes turn about it at a steady rate.
#[derive(Clone, Copy)]
pub(crate) struct Course<P: Double> {
    pub start: Pose<P>,
    pub travel: P::Vector,
    /// In world axes.
    pub turn: P::Angular,
}

impl<P: Double> Course<P> {
    #[inline(always)]
    pub fn turns(&self) -> bool {
        self.turn != Zeroable::zeroed()
    }

    #[inline]
    pub fn at(&self, fraction: f64) -> Pose<P> {
        let Pose { position, rotation } = self.start;
        let rotation = if self.turns() { P::rotation_by(self.turn * fraction) * rotation } else { rotation };
        Pose { position: position + self.travel * fraction, rotation }
    }

    /// A bound on the acceleration, as seen from this course, of a point that is `reach` from the origin of `other`.
    pub fn bend(&self, other: &Self, reach: f64) -> f64 {
        let (between, travel) = (other.start.position - self.start.position, other.travel - self.travel);
        let (own, both) = (self.turn.length(), self.turn.length() + other.turn.length());
        let apart = between.length().at_least((between + travel).length());
        own * (own * apart + 2.0 * travel.length()) + both * both * reach
    }
}

/// Two pieces, each at a pose of its own on a course.
#[derive(Clone, Copy)]
pub(crate) struct Encounter<'a, P: Double> {
    pub pieces: [&'a Piece<'a, P>; 2],
    pub offsets: [Pose<P>; 2],
    pub courses: [&'a Course<P>; 2],
}

impl<P: Double> Encounter<'_, P> {
    #[inline]
    pub fn pair_at(&self, fraction: f64) -> Pair<'_, P> {
        let between = self.courses[0].at(fraction).inverse_times(self.courses[1].at(fraction));
        let b_in_a = Frame::new(self.offsets[0].inverse_times(between * self.offsets[1]));
        Pair { a: self.pieces[0], b: self.pieces[1], b_in_a }
    }

    /// When within `span` the signed distance first falls to `margin`, which may be negative.
    pub fn advance(&self, margin: f64, span: [f64; 2], most_steps: u32, epa: &mut Epa<P>) -> Meeting<P> {
        let reach = |side: usize| self.pieces[side].core.reach(self.offsets[side].inverse().position);
        let ([a, b], [reach_a, reach_b]) = (self.pieces, [reach(0), reach(1)]);
        if a.is_half_space() && b.is_half_space() {
            return self.two_half_spaces(margin, span, epa);
        }
        // The plane turns with the larger piece, whose far parts would otherwise swing through it.
        if reach_a >= reach_b {
            return self.follow(reach_b, margin, span, most_steps, epa);
        }
        let ([offset_a, offset_b], [course_a, course_b]) = (self.offsets, self.courses);
        let flipped = Self { pieces: [b, a], offsets: [offset_b, offset_a], courses: [course_b, course_a] };
        match flipped.follow(reach_a, margin, span, most_steps, epa) {
            Meeting::At(Touchdown { fraction, normal, .. }) => {
                let pair = self.pair_at(fraction);
                let gap = pair.separate(-pair.b_in_a.direction(normal), f64::INFINITY, epa);
                gap.map_or(Meeting::NotBefore(fraction), |gap| Meeting::at(fraction, gap))
            }
            other => other,
        }
    }

    fn follow(&self, reach: f64, margin: f64, span: [f64; 2], most_steps: u32, epa: &mut Epa<P>) -> Meeting<P> {
        let ([mut now, end], [a, b]) = (span, self.courses);
        let (mut guess, mut trial) = (P::Vector::ZERO, f64::INFINITY);
        for _ in 0..most_steps {
            let pair = self.pair_at(now);
            let Some(gap) = pair.separate(guess, f64::INFINITY, epa) else { break };
            let Gap { normal, .. } = gap;
            let tolerance = pair.tolerance() + (a.travel - b.travel).abs().max_element() * 2e-15;
            let room = |pair: &Pair<'_, P>| pair.gap_along(normal) - margin - tolerance;
            let here = room(&pair);
            if here <= tolerance {
                return Meeting::at(now, gap);
            }
            let bend = if a.turns() {
                a.bend(b, reach)
            } else {
                // A turn about the normal lifts no point.
                let in_world = a.start.rotation * (self.offsets[0].rotation * normal);
                b.turn.length() * P::swing(b.turn, in_world).length() * reach
            };

            let mut step = 0.0;
            trial = trial.at_most(end - now);
            for _ in 0..6 {
                let safe = first_root([here, room(&self.pair_at(now + trial))], trial, bend);
                step = safe.at_least(step);
                if safe >= trial * 0.5 {
                    break;
                }
                trial = (safe * trial).sqrt();
            }
            if step >= end - now {
                return Meeting::Never;
            }
            (now, guess, trial) = (now + step, normal, trial * 4.0);
        }
        Meeting::NotBefore(now)
    }

    /// They cross at once if they do not stay parallel.
    fn two_half_spaces(&self, margin: f64, [now, end]: [f64; 2], epa: &mut Epa<P>) -> Meeting<P> {
        let mut gap_at = |fraction| self.pair_at(fraction).separate(Vector::ZERO, f64::INFINITY, epa);
        // No whole number of turns fits both of the later times.
        let (Some(first), Some(between), Some(last)) = (gap_at(now), gap_at(now + (end - now) * 0.37), gap_at(end))
        else {
            return Meeting::NotBefore(now);
        };
        if first.distance <= margin || between.distance.at_most(last.distance) == -f64::INFINITY {
            return Meeting::at(now, first);
        }
        let share = (first.distance - margin) / (first.distance - last.distance);
        if last.distance > margin { Meeting::Never } else { Meeting::at(now + (end - now) * share, first) }
    }
}

/// The first time, up to `span`, at which a function can be 0 that has these values at both ends of the span, the first
/// of them positive, and a second derivative of at most `bend`.
fn first_root([start, end]: [f64; 2], span: f64, bend: f64) -> f64 {
    let fall = (start - end) / span + 0.5 * bend * span;
    let square = fall * fall - 2.0 * bend * start;
    if fall > 0.0 && square >= 0.0 { (2.0 * start / (fall + square.sqrt())).at_most(span) } else { span }
}
