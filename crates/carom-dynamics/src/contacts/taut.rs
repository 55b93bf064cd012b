//! A contact as an edge of a tree.
//!
//! The points that touch change together: all alike for a push, and by their place for a lean. So four points are no
//! more rows than three. Friction has its rows while it sticks.

use super::constraint::{ContactKind, to_contact, to_world};
use super::patch::{Contact, at_point};
use crate::WorldSpace;
use crate::bodies::{SharedRows, Velocity};
use crate::graph::{Bundle, Degrees, Links};
use crate::mechanics::{Block, HEAVY_RATIO, Line, Linkage, Softness, Taut, Timing, is_strained, share_within};
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of, set_bits};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Vector};

/// Friction sticks while it is below this share of its limit.
const STICKS: f64 = 0.99;

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// Lists the contacts that trees grow from: where a heavy body presses or falls on a light one that has something
    /// behind it, and the flat ones of a column that is tall enough to buckle.
    #[inline(always)]
    pub fn find_seeds(
        &self,
        contacts: &[u32],
        (degrees, joints): (&Degrees, &Links),
        (rows, timing): (&SharedRows<'_, S>, &Timing<S>),
        seeds: &mut Vec<u32>,
    ) {
        let Self { ends, kept: contact, work } = self;
        let [a, b] = [0, 1].map(|end| work.responses[end].inverse_mass.max_element());
        let (light, heavy, strain) = (a.at_least(b), a.at_most(b), W::Scalar::splat(timing.contact_strain));
        let both_give = heavy.greater(Scalar::ZERO);
        let is_uneven = both_give & light.greater(heavy * of(HEAVY_RATIO));
        let mut is_strained = both_give & is_strained(contact.load(), light, strain);
        if is_uneven.any() {
            let linkage = Linkage { arms: &contact.arms, responses: &work.responses };
            let speed = to_contact::<W>(&contact.axes(), linkage.relative(ends.gather(&rows.approaches)))[0];
            is_strained = is_strained | is_uneven & speed.less(-strain);
        }
        let is_flat = contact.points.as_ref()[W::DIM - 1][0].less(Scalar::INFINITY);
        let (uneven, second_is_light) = (is_uneven.bits(), b.greater(a).bits());
        for lane in set_bits(is_strained & (is_uneven | is_flat)) {
            let bodies = ends.lane(lane);
            let light = bodies[(second_is_light >> lane & 1) as usize];
            let is_seed = match uneven >> lane & 1 {
                1 => degrees.of(light) > 1 || joints.count_of(light) > 0,
                _ => degrees.of(bodies[0]) <= 2 && degrees.of(bodies[1]) <= 2,
            };
            if is_seed {
                seeds.push(contacts[lane]);
            }
        }
    }
}

pub(crate) struct TautContact<S: WorldSpace> {
    pub contact: Contact<S>,
    /// For each point, the speed at which it may close.
    allowed: S::CornerScalars,
    /// The most that this is for a point that touches.
    touching: S::Scalar,
    spring: Softness<S>,
    is_soft: bool,
    /// Of the surfaces, in the axes of the friction.
    run: S::Angular,
    /// A bit for each point that is to stay as it is, and whether sliding and twisting friction are.
    frozen: u32,
    slips: [bool; 2],
    /// Of the last block: each point's share of the load, and their center.
    weights: S::CornerScalars,
    center: S::Vector,
}

impl<S: WorldSpace> TautContact<S> {
    /// The bodies began the step at `starts`, and have since made `moves`.
    pub fn new(
        contact: Contact<S>,
        run: S::Angular,
        (starts, [a, b]): ([Pose<S>; 2], [Pose<S>; 2]),
        is_soft: bool,
        timing: &Timing<S>,
    ) -> Self {
        let opening =
            contact.opening_since_made(starts) + contact.opening(b.position - a.position, [a.rotation, b.rotation]);
        let spring = timing.fixed_contact;
        let allowed = Packed::from_fields(|index| {
            let point = contact.points.as_ref()[index];
            match point[0] + at_point::<S>(point, opening) {
                // Closing a gap that is mere rounding within one substep would take more than all of the load.
                gap if gap > timing.touch => gap * timing.per_substep,
                gap if is_soft => (gap * spring.rate).at_least(-timing.push_speed),
                _ => Scalar::ZERO,
            }
        });
        let (weights, center) = Zeroable::zeroed();
        let touching = timing.touch * timing.per_substep;
        Self { contact, allowed, touching, spring, is_soft, run, frozen: 0, slips: [false; 2], weights, center }
    }

    /// The points that act, each with its place from the center of pressure and its share of the load.
    fn acting(&self) -> impl Iterator<Item = (usize, S::Vector, S::Scalar)> {
        let points = self.contact.points.as_ref().iter().zip(self.weights.fields()).enumerate();
        let acting = points.filter(|(_, (_, weight))| **weight > S::Scalar::ZERO);
        acting.map(|(index, (&point, &weight))| (index, flat::<S>(point) - self.center, weight))
    }

    /// What the changes of the push and the leans do to each point.
    fn spread(&self, changes: S::Vector) -> S::CornerScalars {
        let mut spread = S::CornerScalars::zeroed();
        self.acting()
            .for_each(|(index, place, weight)| spread.fields_mut()[index] = weight * at_point::<S>(place, changes));
        spread
    }

    /// The share of the changes that each point can take, and that sliding and twisting friction can.
    fn shares(&self, changes: &Velocity<S>) -> (S::CornerScalars, [S::Scalar; 2]) {
        let (grip, load) = (self.contact.grip, self.contact.load());
        // A margin is concave in the share, so it stays above the line between its ends.
        let [from, to] = [self.margins(grip, load), self.margins(grip + changes.angular, load + changes.linear[0])];
        let grips =
            |kind: usize| if self.slips[kind] { Scalar::ONE } else { share_within(from[kind], to[kind] - from[kind]) };
        (self.contact.impulses.zip_fields(self.spread(changes.linear), share_within), [grips(0), grips(1)])
    }

    /// By how much sliding and twisting friction are below a share of their limits.
    fn margins(&self, grip: S::Angular, load: S::Scalar) -> [S::Scalar; 2] {
        let (contact, (slide, twist)) = (&self.contact, S::grip_to_world(&self.contact.axes(), grip));
        [contact.friction * load - slide.length(), contact.friction * load * contact.radius - twist.length()]
    }
}

/// The place of a point along the tangents.
fn flat<S: Space>(mut point: S::Vector) -> S::Vector {
    point[0] = Scalar::ZERO;
    point
}

impl<S: WorldSpace> Taut<S> for TautContact<S> {
    fn block(&mut self) -> Block<S> {
        let (contact, zero) = (&self.contact, S::Scalar::ZERO);
        let mut block = Block { arms: contact.arms, lines: [None; 6] };
        let free = |index: usize| -> S::Scalar {
            let touches = contact.impulses.fields()[index] > zero || self.allowed.fields()[index] <= self.touching;
            of(u8::from(touches && self.frozen >> index & 1 == 0).into())
        };
        let load = (0..contact.points.as_ref().len()).fold(zero, |sum, index| sum + free(index));
        self.weights = Packed::from_fields(|index| free(index) * load.inverse_or_zero());
        if load <= zero {
            return block;
        }
        self.center = Vector::ZERO;
        self.center = self.acting().fold(S::Vector::ZERO, |sum, (_, place, weight)| sum + place * weight);

        let (contact, axes) = (&self.contact, self.contact.axes());
        let count: S::Scalar = of(contact.loaded_points().count() as f64);
        for axis in 0..S::DIM {
            let (mut lean, mut bias, mut held, mut squares) = (S::Vector::ZERO, zero, zero, zero);
            for (index, place, weight) in self.acting() {
                let share = if axis == 0 { weight } else { weight * place[axis] };
                (lean, bias) = (lean + place * share, bias + self.allowed.fields()[index] * share);
                (held, squares) = (held + contact.impulses.fields()[index] * share, squares + share * share);
            }
            let line = match axis {
                0 => Line::rigid(contact.normal, to_world::<S>(&axes, self.center).1, bias),
                _ if lean[axis] <= contact.radius * contact.radius * of(1e-5) => continue,
                _ => Line::rigid(Vector::ZERO, to_world::<S>(&axes, lean).1, bias),
            };
            // Each point is a spring with its share of the whole stiffness, and the row is their blend. The rigid pass
            // only damps a lean: to stop a tall column's sway at once would take more moment than its weight can give.
            let spring = (self.is_soft || axis > 0).then_some(self.spring);
            let line = line.sprung(spring, if self.is_soft { held / squares } else { zero });
            block.lines[axis] = Some(Line { softness: line.softness * squares * count, is_torsion: false, ..line });
        }
        let margins = self.margins(contact.grip, contact.load() * of(STICKS));
        self.slips = [0, 1].map(|kind| {
            self.slips[kind] || margins[kind] < zero || kind == 1 && contact.radius == zero || contact.friction == zero
        });
        for (row, &run) in self.run.fields().iter().enumerate().filter(|(row, _)| !self.slips[row / 2]) {
            let unit = Packed::from_fields(|other| if other == row { Scalar::ONE } else { zero });
            let (push, moment) = S::grip_to_world(&axes, unit);
            block.lines[S::DIM + row] = Some(Line::rigid(push, moment, run));
        }
        block
    }

    fn share(&self, changes: &Velocity<S>) -> S::Scalar {
        let (points, grips) = self.shares(changes);
        points.fields().iter().chain(&grips).fold(S::Scalar::ONE, |least, &own| least.at_most(own))
    }

    fn freeze(&mut self, changes: &Velocity<S>, below: S::Scalar) {
        let (points, grips) = self.shares(changes);
        points.fields().iter().enumerate().for_each(|(index, &own)| self.frozen |= u32::from(own < below) << index);
        self.slips = [0, 1].map(|kind| self.slips[kind] || grips[kind] < below);
    }

    fn add(&mut self, changes: &Velocity<S>, share: S::Scalar) {
        let (spread, contact) = (self.spread(changes.linear * share), &mut self.contact);
        contact.impulses =
            contact.impulses.zip_fields(spread, |impulse, change| (impulse + change).at_least(Scalar::ZERO));
        contact.grip += changes.angular * share;
        if !self.is_soft {
            contact.total = (contact.total + changes.linear[0] * share).at_least(Scalar::ZERO);
        }
    }
}
