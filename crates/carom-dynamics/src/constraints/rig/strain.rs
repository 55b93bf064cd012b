//! How far a joint is open, as one length. An angle counts by the lever at which it moves the load.

use super::{Axes, RigKind, axis_count, up_to};
use crate::WorldSpace;
use crate::bodies::{Extent, Velocity};
use crate::constants::{JOINT_TOLERANCE_SHARE, LARGEST_SWERVE, LARGEST_SWING, LONGEST_LEVER, SHORTEST_LEVER, TEAR};
use crate::constraints::{Gauge, Reading, Strain, Stretch, Timing, shortened};
use crate::graph::Bundle;
use crate::space::LanesOf;
use carom_math::internal::{Zeroable, of, packed};
use carom_math::{Linear, Mask, Packed, Scalar, Space, Vector};

packed! {
    /// What is known of a joint when the step begins.
    pub(super) struct Measures<W: Space> {
        /// An error closes no faster than one of this length would, or of this angle.
        reaches: [W::Scalar; 2],
        /// How far its bodies reach from it.
        pub span: W::Scalar,
        pub errors: Axes<W>,
        tolerance: W::Scalar,
    }
}

impl<W: Space> Measures<W> {
    /// The gap from which it counts as torn.
    #[inline(always)]
    pub fn widest_gap(&self) -> W::Scalar {
        self.span * of(TEAR)
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, RigKind> {
    #[inline(always)]
    pub(super) fn errors(&self) -> Axes<W> {
        self.kept.errors(self.work.geometry.positions)
    }

    /// How far off its load acts. A slight one tells nothing of that.
    #[inline(always)]
    pub(super) fn lever(&self, timing: &Timing<S>) -> W::Scalar {
        let (Axes::<W> { linear: force, angular: torque }, span) = (self.kept.total(), self.work.measures.span);
        let inverse_mass = self.work.responses[0].inverse_mass.max(self.work.responses[1].inverse_mass).max_element();
        let slight = W::Scalar::splat(timing.slight_speed) * inverse_mass.inverse_or_zero();
        (torque.length() / (force.length() + slight))
            .at_most(span * of(LONGEST_LEVER))
            .at_least(span * of(SHORTEST_LEVER))
    }

    /// A number for each row, as one length. The angle of a limit is no matter of precision, and counts only by the arc
    /// that it makes on the smaller body.
    #[inline(always)]
    fn length(&self, axes: Axes<W>, lever: W::Scalar) -> W::Scalar {
        let size = (self.work.measures.tolerance * of(1.0 / JOINT_TOLERANCE_SHARE)).at_most(lever);
        let arc = |row: usize| axes.angular.fields()[row] * self.kept.is_locked(W::DIM + row).select(lever, size);
        axes.linear.length() + W::Angular::from_fields(arc).length()
    }

    #[inline(always)]
    pub(super) fn stretch(&self, timing: &Timing<S>) -> Stretch<W::Scalar> {
        let lever = self.lever(timing);
        let length = self.length(self.errors() - self.work.set, lever);
        Stretch { length, tolerance: self.work.measures.tolerance, lever }
    }

    /// `K λ`.
    #[inline(always)]
    fn speeds_from_impulses(&self) -> Axes<W> {
        let (geometry, total) = (&self.work.geometry, self.kept.total());
        let speeds = geometry.speeds(self.apply([Velocity::zeroed(); 2], total));
        if self.work.matrix.has_stand_ins() { speeds + self.work.matrix.stood_in(geometry, total) } else { speeds }
    }

    /// How far each lock and limit gives under its load.
    #[inline(always)]
    fn gives(&self, timing: &Timing<S>) -> Axes<W> {
        self.of_holding_rows(self.speeds_from_impulses()) * W::Scalar::splat(-timing.joint_give)
    }

    /// What the impulses of the locks and limits would do if those closed by so much.
    #[inline(always)]
    pub(super) fn work_over(&self, way: Axes<W>) -> W::Scalar {
        let held = self.kept.state.held;
        -(held.linear.dot(way.linear) + held.angular.dot(way.angular))
    }

    /// The part of the errors that the loads do not explain.
    #[inline(always)]
    pub(super) fn set(&self, timing: &Timing<S>) -> Axes<W> {
        let (errors, gives) = (self.errors(), self.gives(timing));
        errors - gives * Gauge::<W>::borne_out([self.work_over(errors), self.work_over(gives)])
    }

    /// How far the motors give that have force to spare, if all rows give by `gives`. Such a one holds like a lock, but its
    /// stretch is not among the [errors](Self::errors).
    #[inline(always)]
    fn slip(&self, gives: Axes<W>, lever: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        let (rig, zero) = (&self.kept, W::Scalar::ZERO);
        if !rig.is_driven() {
            return zero;
        }
        let most = rig.motor_force * W::Scalar::splat(timing.substep * of(0.999));
        let has_spare = |row: usize| rig.state.driven.fields()[row].abs().less(most.fields()[row]);
        let slips = Axes::<W>::from_fields(|row| has_spare(row).select(gives.fields()[row], zero));
        slips.linear.length() + slips.angular.length() * lever
    }

    /// `closing` is the part of the `set` that may close in this substep.
    #[inline(always)]
    fn reading(
        &self,
        [errors, set, closing]: [Axes<W>; 3],
        speeds: Axes<W>,
        lever: W::Scalar,
        timing: &Timing<S>,
    ) -> Reading<W::Scalar> {
        let answers = self.speeds_from_impulses();
        let all_gives = answers * W::Scalar::splat(-timing.joint_give);
        let gives = self.of_holding_rows(all_gives);
        let loads = [self.kept.state.held, self.kept.total()].map(|it| as_force(it, lever));
        Reading {
            error: self.length(errors, lever),
            set: self.length(set, lever),
            give: self.length(gives, lever),
            slip: self.slip(all_gives, lever, timing),
            tolerance: self.work.measures.tolerance,
            burdens: loads.map(|load| load * self.work.per_weight),
            works: [closing, gives].map(|way| self.work_over(way)),
            load: loads[0],
            power: -self.work_over(speeds),
            strain: -self.work_over(answers),
        }
    }

    /// The speeds at which the soft pass is to close the locks and limits, whose rows go at `speeds`. Also moves their set
    /// on by one substep.
    #[inline(always)]
    pub(super) fn biases(&mut self, speeds: Axes<W>, timing: &Timing<S>) -> Axes<W> {
        let (errors, Measures { reaches: [far, wide], span, .. }) = (self.errors(), self.work.measures);
        // Across a tear the rows do not tell how the errors change. There the spring feels nothing, so that the joint gives way
        // to a knot. One that held would load that without bound.
        let tear = |axes: Axes<W>| {
            ((axes.linear.length() / span).at_least(axes.angular.length()) * of(1.0 / TEAR) - Scalar::ONE).saturate()
        };
        let may_be_torn = tear(errors).greater(Scalar::ZERO);
        self.work.tear = Scalar::ZERO;
        if may_be_torn.any() {
            let old = self.work.set;
            self.work.tear = may_be_torn.select(tear(self.set(timing)), Scalar::ZERO);
            self.work.set = may_be_torn.select(old + (errors - old) * self.work.tear, old);
        }
        // A limit does not pull.
        let mut set = Axes::<W>::from_fields(|row| {
            let set = self.work.set.fields()[row];
            self.kept.is_locked(row).select(set, up_to(set, errors.fields()[row]))
        });
        let mut closing = Axes { linear: shortened(set.linear, far), angular: shortened(set.angular, wide) };
        if timing.is_stiffened() {
            let (lever, held) = (self.lever(timing), self.kept.state.held);
            let reading = self.reading([errors, set, closing], speeds, lever, timing);
            let (work, state) = (reading.works[0], &mut self.kept.state);
            let shares = state.closure.advance(&state.gauge, reading, timing);
            let along = Axes::<W> { angular: held.angular * (lever * lever).inverse_or_zero(), ..held };
            let per_load = (-self.work_over(along)).sqrt().inverse_or_zero();
            closing = (closing + along * per_load * (work * shares.left_open * per_load)) * shares.vigor;
            (set, self.work.blow) = (set + (errors - set) * shares.released, shares.blow);
        }
        let closing = closing * W::Scalar::splat(timing.closing_rate);
        self.work.set = set - closing * W::Scalar::splat(timing.substep);
        (errors - set) * W::Scalar::splat(timing.joint.rate) + closing
    }

    /// Notes how far the masses of the loaded limits have changed from the `compliances` that they had before the move.
    ///
    /// A body on a long arm may slip round a limit by turning about that arm, until it suddenly cannot. The small error that
    /// it has gathered meanwhile is then the stretch of a far stiffer spring.
    #[inline(always)]
    pub(super) fn note_swerve(&mut self, compliances: Axes<W>) {
        let Self { kept: rig, work, .. } = self;
        for row in 0..axis_count::<W>() {
            let is_loaded = !rig.is_locked(row) & !rig.state.held.fields()[row].equal(Scalar::ZERO);
            if is_loaded.any() {
                let (before, after) = (compliances.fields()[row], work.matrix.entry(row, row));
                let change = (before - after).abs() * before.at_most(after).inverse_or_zero();
                work.need = is_loaded.select(work.need.at_least(change * of(1.0 / LARGEST_SWERVE)), work.need);
            }
        }
    }

    /// Those of the rows whose locks or limits bear a load.
    #[inline(always)]
    fn of_holding_rows(&self, axes: Axes<W>) -> Axes<W> {
        axes.zip_fields(self.kept.state.held, |value, held| held.equal(Scalar::ZERO).select(Scalar::ZERO, value))
    }

    /// All but the errors, which depend on the span.
    #[inline(always)]
    pub(super) fn measure(&self, extents: [Extent<W>; 2], timing: &Timing<S>) -> Measures<W> {
        let span_of = |end: usize| {
            let size = extents[end].size;
            size.greater(Scalar::ZERO).select(size + self.kept.frames[end].position.length(), size)
        };
        let tolerance = timing.tolerance_between(extents);
        let span = span_of(0).at_least(span_of(1)).at_least(timing.joint_tolerances(tolerance)[1]);
        let reach = self.kept.state.gauge.sag() + Packed::splat(timing.push_reach);
        Measures { reaches: [reach, reach / span], span, errors: Zeroable::zeroed(), tolerance }
    }

    #[inline(always)]
    pub(super) fn strain(&self, timing: &Timing<S>) -> Strain<W::Scalar> {
        let (Self { kept: rig, work, .. }, zero) = (self, W::Scalar::ZERO);
        let (Measures { errors, tolerance, .. }, lever) = (work.measures, self.lever(timing));
        let gives = self.speeds_from_impulses() * W::Scalar::splat(timing.joint_give);
        let (slip, mut least_need) = (self.slip(gives, lever, timing), zero);
        if rig.is_driven() {
            // A pull `F` at the arm `r` swings a body at `ω² = F r / I`. No error shows if the substeps cannot follow.
            let pull = (rig.state.sprung.linear + rig.state.driven.linear).length() * Packed::splat(timing.substep);
            let swing = |end: usize| work.geometry.arms[end].length() * largest(work.responses[end].inverse_inertia);
            least_need = (pull * swing(0).at_least(swing(1))).sqrt() * of(1.0 / LARGEST_SWING);
        }
        let least_need = least_need.at_least(work.need);
        // A gap that closes must not hide an angle that opens.
        let parts = |axes: Axes<W>| [axes.linear.length(), self.length(Axes { linear: Vector::ZERO, ..axes }, lever)];
        let [before, after] = [errors, self.errors()].map(parts);
        let lengths = [
            before[0].at_most(after[0]) + before[1].at_most(after[1]),
            self.length(self.errors(), lever),
            self.length(self.of_holding_rows(gives), lever),
            slip,
        ];
        let burden = as_force(rig.state.held, lever) * work.per_weight;
        Strain::of_joint(lengths, timing.joint_tolerances(tolerance), burden, least_need)
    }
}

/// The size of some impulses, of which the torques act at a `lever`.
#[inline(always)]
fn as_force<W: Space>(impulses: Axes<W>, lever: W::Scalar) -> W::Scalar {
    impulses.linear.length() + impulses.angular.length() / lever
}

#[inline(always)]
fn largest<P: Packed>(inertia: P) -> P::Scalar {
    inertia.fields().iter().fold(Scalar::ZERO, |most: P::Scalar, &entry| most.at_least(entry))
}
