//! What has become of a bundle of contacts by the end of a step.

use super::{ContactKind, at_point, to_contact};
use crate::WorldSpace;
use crate::constants::{CONTACT_BLOW_FACTOR, CONTACT_ROOM, CONTACT_TOLERANCE_SHARE, SETTLING_RATE};
use crate::constraints::{Context, Linkage, Notes, Strain, Timing, note};
use crate::graph::Bundle;
use crate::space::LanesOf;
use carom_math::internal::{fetch_next, of, set_bits};
use carom_math::{Mask, Packed, Pose, Rotation, Scalar, Space};

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// The least of a value over the points.
    #[inline(always)]
    fn least(&self, value: impl Fn(W::Vector) -> W::Scalar) -> W::Scalar {
        let points = self.kept.points.as_ref();
        points[1..].iter().fold(value(points[0]), |least, &point| least.at_most(value(point)))
    }

    #[inline(always)]
    fn least_gap(&self, opening: W::Vector) -> W::Scalar {
        self.least(|point| point[0] + at_point::<W>(point, opening))
    }

    /// Of the deepest point; 0 if none overlaps.
    #[inline(always)]
    pub(super) fn depth(&self, opening: W::Vector) -> W::Scalar {
        (-self.least_gap(opening)).at_least(Scalar::ZERO)
    }

    /// Notes those that have begun or ceased to touch, and those that may have been struck.
    #[inline(always)]
    pub(super) fn observe(&mut self, contacts: &[u32], context: &Context<'_, S>, notes: &mut Notes) {
        fetch_next!(self.kept.touches, self.work.last_total);
        let (gap, zero, slop) =
            (self.least_gap(self.work.opening), W::Scalar::ZERO, context.timing.slop(self.kept.half_thickness));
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
            let linkage = Linkage { arms: &contact.arms, responses: &work.responses };
            let approach = to_contact::<W>(&contact.axes(), linkage.relative(ends.gather(&context.rows.approaches)));
            let speed =
                self.least(|point| point[0].less(Scalar::INFINITY).select(at_point::<W>(point, approach), zero));
            note(&mut notes.struck, contacts, jolted & speed.less(-impact_speed));
        }
    }

    /// Notes the bodies that must not fall asleep yet, since they would stay sunk into each other.
    #[inline(always)]
    pub(super) fn note_unsettled(&self, timing: &Timing<S>, notes: &mut Notes) {
        let (before, depth) = (self.depth(self.work.opening_at_start), self.depth(self.work.opening));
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

        // The arms do not turn within a step, so a point sinks by the curve of its way, however short the substeps are.
        let moves: [Pose<W>; 2] = ends.gather(&context.rows.moves);
        let curve = |end: usize| {
            let chord = moves[end].rotation.chord(Rotation::IDENTITY);
            contact.anchor.reaches[end] * chord * chord * of(0.5)
        };
        let tolerance = contact.half_thickness * of(CONTACT_TOLERANCE_SHARE);
        // Nor has it yielded by more than it would if all its impulse had come in one substep.
        let (error, most) = (self.depth(work.opening), work.softness.give(contact.total * work.compliance.fields()[0]));
        Strain {
            error_before: (self.depth(work.opening_at_start) + curve(0) + curve(1)).at_least(error - most),
            error,
            give: work.softness.give(speed),
            tolerances: [tolerance, tolerance.at_most(Packed::splat(context.timing.contact_tolerance))],
            blow_factor: CONTACT_BLOW_FACTOR,
            least_room: CONTACT_ROOM,
            least_need: Scalar::ZERO,
        }
    }
}
