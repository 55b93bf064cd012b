//! What has become of a bundle of contacts by the end of a step.

use super::ContactKind;
use crate::WorldSpace;
use crate::bodies::Velocity;
use crate::constants::{
    CONTACT_BLOW_FACTOR, CONTACT_ROOM, CONTACT_TOLERANCE_SHARE, HOP_NEED, REBOUND_FACTOR, SETTLING_RATE, STALE_TURN,
};
use crate::constraints::{Context, Notes, Strain, Timing, note};
use crate::graph::Bundle;
use crate::space::LanesOf;
use carom_math::internal::{fetch_next, of, set_bits};
use carom_math::{Mask, Packed, Pose, Rotation, Scalar, Space, Vector};

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// Of the deepest point; 0 if none overlaps.
    #[inline(always)]
    pub(super) fn depth(&self, opening: W::Vector) -> W::Scalar {
        (-self.kept.least_gap(opening)).at_least(Scalar::ZERO)
    }

    /// Notes those that have begun or ceased to touch, and those that may have been struck.
    #[inline(always)]
    pub(super) fn observe(&mut self, contacts: &[u32], context: &Context<'_, S>, notes: &mut Notes) {
        fetch_next!(self.kept.touches, self.work.last_total);
        let (gap, zero, slop) =
            (self.kept.least_gap(self.work.opening), W::Scalar::ZERO, context.timing.slop(self.kept.half_thickness));
        // It takes a wider gap to end a touch than to begin one, so that none flickers.
        let touched = self.kept.touches.greater(zero);
        let touches = gap.less(touched.select(slop + slop, slop)) | self.kept.total.greater(zero);
        self.work.last_touches = core::mem::replace(&mut self.kept.touches, touches.select(Scalar::ONE, zero));
        note(&mut notes.met, contacts, touches & !touched);
        note(&mut notes.parted, contacts, touched & !touches);

        // An impact shows as a jump in the load, and most bundles have none.
        let Self { ends, kept: contact, work } = &*self;
        let impact_speed = W::Scalar::splat(context.timing.impact_speed);
        let jolt = work.masses.fields()[0] * impact_speed * of(0.1);
        let jolted = touches & !touched | (contact.total - work.last_total).greater(jolt);
        if jolted.any() {
            let speed = contact.closing(contact.relative(ends.gather(&context.rows.approaches)));
            note(&mut notes.struck, contacts, jolted & speed.greater(impact_speed));
        }
    }

    /// Notes the bodies that must not fall asleep yet, since they would stay sunk into each other.
    #[inline(always)]
    pub(super) fn note_unsettled(&self, timing: &Timing<S>, notes: &mut Notes) {
        let (before, depth) = (self.work.depth_at_start, self.depth(self.work.opening));
        let is_rising = ((before - depth) * Packed::splat(timing.per_step)).greater(depth * of(SETTLING_RATE));
        let is_deep = (depth - self.kept.preload).greater(self.kept.half_thickness * of(CONTACT_TOLERANCE_SHARE));
        notes.unsettled.extend(set_bits(is_rising & is_deep).filter_map(|lane| self.ends.dynamic_body(lane)));
    }

    /// The error of a contact is the depth of its deepest point.
    #[inline(always)]
    pub(super) fn strain(&self, context: &Context<'_, S>) -> Strain<W::Scalar> {
        let Self { ends, kept: contact, work } = self;
        fetch_next!(contact.gauge, contact.preload, contact.anchor.reaches, work.retry);
        let speeds = contact.impulses.zip_fields(work.masses, |impulse, mass| impulse * mass.inverse_or_zero());
        let speed = speeds.fields().iter().fold(W::Scalar::ZERO, |most, &speed| most.at_least(speed));

        // The arms do not turn while a manifold lasts, so a point sinks by the curve of its way, however short the
        // substeps are.
        let moves: [Pose<W>; 2] = ends.gather(&context.rows.moves);
        let curve = |end: usize| {
            let chord = moves[end].rotation.chord(Rotation::IDENTITY).at_most(of(STALE_TURN));
            contact.anchor.reaches[end] * chord * chord * of(0.5)
        };
        let tolerance = contact.half_thickness * of(CONTACT_TOLERANCE_SHARE);
        // Nor has it yielded by more than it would if all its impulse had come in one substep.
        let (error, most) = (self.depth(work.opening), work.softness.give(contact.total * work.compliance.fields()[0]));
        let (before, tolerances) = (
            work.depth_at_start + curve(0) + curve(1),
            [tolerance, tolerance.at_most(Packed::splat(context.timing.contact_tolerance))],
        );
        // A blow may be over by the end of the step.
        let sunk = (work.deepest - before).at_most(most) * of(1.0 / CONTACT_BLOW_FACTOR);
        let of_blow = sunk.at_least(self.rebound(&context.timing) * of(1.0 / REBOUND_FACTOR)) / tolerances[1];
        Strain {
            error_before: before.at_least(error - most),
            error,
            give: work.softness.give(speed),
            tolerances,
            blow_factor: CONTACT_BLOW_FACTOR,
            least_room: CONTACT_ROOM,
            burden: self.burden(context),
            can_tear: false,
            ahead: Scalar::ZERO,
            least_need: of_blow.at_least(self.hop(speed, &context.timing)),
        }
    }

    /// The need of a contact that has lost a heavy load, and now makes a change of `speed` in a substep.
    ///
    /// The warm start has pushed as if that load were still there, which throws a light stack off. The next attempt starts from
    /// the impulses that this one has ended with.
    #[inline(always)]
    fn hop(&self, speed: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        if !timing.is_stiffened() {
            return Scalar::ZERO;
        }
        let Self { kept: contact, work, .. } = self;
        let lost = contact.gauge.lasting_speed(&work.softness, timing) - speed;
        let parted = (contact.least_gap(work.opening) + work.depth_at_start) * Packed::splat(timing.per_step);
        (lost.at_most(parted) / Packed::splat(timing.release_speed)).at_most(of(HOP_NEED))
    }

    /// Its load over the weight that its island has under gravity and its own acceleration, as in a centrifuge.
    #[inline(always)]
    fn burden(&self, Context { rows, timing, .. }: &Context<'_, S>) -> W::Scalar {
        let gain = || {
            let [now, start]: [[Velocity<W>; 2]; 2] =
                [&rows.velocities, &rows.approaches].map(|it| self.ends.gather(it));
            let of_end = |end: usize| {
                let gives = self.work.responses[end].inverse_mass.max_element().greater(Scalar::ZERO);
                gives.select(now[end].linear.distance(start[end].linear), Scalar::INFINITY)
            };
            of_end(0).at_most(of_end(1)) * of(1.0 / f64::from(timing.substeps))
        };
        self.kept.load() * timing.per_weight(&self.ends, rows, gain)
    }
}

impl<S: WorldSpace> Bundle<S, ContactKind> {
    /// The needs of a contact that is replaced within a step.
    pub fn needs_so_far(&self, context: &Context<'_, S>) -> [S::Scalar; 2] {
        { self.kept.gauge }.read(self.strain(context), &context.timing).0
    }
}
