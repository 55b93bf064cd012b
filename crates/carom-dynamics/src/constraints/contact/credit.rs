//! What lets a point take back a blow.
//!
//! A blow takes some substeps to run through a stack, and each warm start repeats it, so the passes overshoot and the
//! bodies would spring apart. With its *credit* a point may pull, as if those substeps were one. One that has lifted off
//! only stops parting, and does not pull its gap shut. Credit ends with the step, or it would hold back a jump.

use super::{ContactKind, at_point};
use crate::WorldSpace;
use crate::constants::{CREDIT_SHIFT, PULL_COST};
use crate::constraints::{Timing, carried};
use crate::graph::Bundle;
use crate::space::{LanesOf, MaskOf};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space};

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    #[inline(always)]
    pub(super) fn has_credit(&self) -> MaskOf<W> {
        self.work.blow.equal(Scalar::ZERO)
    }

    /// Whether it is under a blow, or has credit left from one.
    #[inline(always)]
    pub(super) fn is_struck(&self) -> MaskOf<W> {
        self.kept.load().greater(self.work.blow) | self.has_credit()
    }

    /// Gives the points credit for what they have pushed beyond the usual load.
    #[inline(always)]
    pub(super) fn note_blow(&mut self, timing: &Timing<S>) {
        if self.is_struck().any() {
            let (Self { kept: contact, work, .. }, zero) = (self, W::Scalar::ZERO);
            let load = contact.load();
            let share = load.greater(work.usual).select(W::Scalar::ONE - work.usual / load, zero);
            let cost = W::Scalar::splat(S::Scalar::ONE + (S::Scalar::ONE - timing.recovery) * of(PULL_COST));
            work.credits = work.credits.zip_fields(contact.impulses, |credit, impulse| {
                let credit =
                    credit * Packed::splat(timing.credit_kept) + impulse * impulse.greater(zero).select(share, cost);
                credit.greater(work.usual * of(0.1)).select(credit, zero)
            });
            let sum = work.credits.fields().iter().fold(zero, |sum, &credit| sum + credit);
            work.deepest =
                load.greater(work.usual).select(work.deepest.at_least(-contact.least_gap(work.opening)), work.deepest);
            work.blow = sum.greater(zero).select(zero, work.usual);
        }
    }

    /// How far the passes have thrown a point off that still has credit. That ends with the step, so the blow must be over.
    #[inline(always)]
    pub(super) fn rebound(&self, timing: &Timing<S>) -> W::Scalar {
        let (Self { kept: contact, work, .. }, zero) = (self, W::Scalar::ZERO);
        if !self.has_credit().any() {
            return zero;
        }
        let throw = work.compliance.fields()[0] * Packed::splat(timing.substep);
        contact.points.as_ref().iter().zip(work.credits.fields()).fold(zero, |most, (&point, &credit)| {
            most.at_least((point[0] + at_point::<W>(point, work.opening)).at_most(credit * throw))
        })
    }

    /// The next step could not take back a blow that its warm start repeats. So in the long substeps of the lowest tier, an
    /// impulse is kept only as far as the earlier ones bear it out.
    #[inline(always)]
    pub(super) fn close_credit(&mut self, timing: &Timing<S>) {
        let (has_credit, Self { kept: contact, work, .. }) = (self.has_credit(), self);
        work.credits = Zeroable::zeroed();
        if has_credit.any() && timing.substeps > 1 && !timing.is_stiffened() {
            let earlier = (contact.total - contact.load()) * of(2.0 / f64::from(timing.substeps - 1));
            let lasting = work.usual + earlier.at_least(Scalar::ZERO);
            let kept = (has_credit & contact.load().greater(lasting)).select(lasting / contact.load(), Scalar::ONE);
            (contact.impulses, contact.grip) = (carried(contact.impulses, kept), carried(contact.grip, kept));
        }
    }
}

impl<S: WorldSpace> Bundle<S, ContactKind> {
    /// Before its manifold is made anew, with the bodies at `poses`. The new one gets the credit as far as it is the same:
    /// about another normal or on other arms the bodies have their own reasons to part.
    pub fn discount(&mut self, [a, mut b]: [Pose<S>; 2]) {
        let Self { kept: contact, work, .. } = self;
        b.position -= contact.normal * contact.normal.dot(contact.travel_since_made([a, b]));
        let kept = (S::Scalar::ONE - contact.shift_since_made([a, b]) / (contact.half_thickness * of(CREDIT_SHIFT)))
            .saturate();
        work.credits = carried(work.credits, kept);
    }

    /// A blow that is still running through a stack outlasts the manifold that took it.
    pub(super) fn inherit_credit(&mut self, earlier: S::CornerScalars) {
        let points = self.kept.loaded_points().count();
        for (credit, &earlier) in self.work.credits.fields_mut().iter_mut().zip(earlier.fields()).take(points) {
            if earlier > Scalar::ZERO {
                (*credit, self.work.blow) = (earlier, Scalar::ZERO);
            }
        }
    }
}
