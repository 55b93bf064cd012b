//! The rows that are not locked: their springs, their motors and their limits, in that order.

use super::{Axes, Rig, RigKind, RigWork, axis_count};
use crate::WorldSpace;
use crate::bodies::Velocity;
use crate::constants::{LARGEST, USUAL_LOAD_FACTOR};
use crate::constraints::{Softness, Timing};
use crate::graph::Bundle;
use crate::space::{LanesOf, MaskOf};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Mask, Packed, Scalar, Space};

/// A spring resists a speed with at least this share of its mass, which keeps its equation finite.
const LEAST_RESISTANCE: f64 = 1e-9;

/// One row that is not locked, as it stands.
#[derive(Clone, Copy)]
pub(super) struct Row<T> {
    pub number: usize,
    /// Where users read it to be.
    pub reading: T,
    /// The rest is with the locked rows held.
    pub position: T,
    pub speed: T,
    pub mass: T,
}

/// How the limits act in one pass.
struct Stop<W: Space> {
    per_substep: W::Scalar,
    rate: W::Scalar,
    scale: W::Scalar,
    /// What the speed of closing is besides the rate times the error.
    offsets: Axes<W>,
}

impl<W: Space> Stop<W> {
    /// For the lower and the upper end of a row: the speed at which it may close, and the share of its impulse that it keeps.
    /// Each is a contact: it may be reached within the substep and no more, and pushes back softly once passed.
    #[inline(always)]
    fn biases(&self, rig: &Rig<W>, row: usize, position: W::Scalar) -> [[W::Scalar; 2]; 2] {
        let end = |gap: W::Scalar, offset: W::Scalar| {
            let soft = [(gap * self.rate + offset).at_most(Scalar::ZERO), self.scale];
            gap.greater(Scalar::ZERO).select([gap * self.per_substep, Scalar::ONE], soft)
        };
        let offset = self.offsets.fields()[row];
        [end(position - rig.lower.fields()[row], offset), end(rig.upper.fields()[row] - position, -offset)]
    }
}

/// One pass over such rows.
struct Pass<'a, W: Space> {
    work: &'a RigWork<W>,
    /// Of the free rows: where they are, how fast they go, and the changes of their impulses.
    positions: Axes<W>,
    speeds: Axes<W>,
    changes: Axes<W>,
    /// Of the locked rows: the impulses that hold them against those changes.
    reactions: Axes<W>,
}

impl<'a, W: Space> Pass<'a, W> {
    /// A free row pushes with the locked ones held. So it has to read its position and its speed as they would be if
    /// those were, or its force would have no potential. They have been stretched by `stretch`.
    #[inline(always)]
    fn new(rig: &Rig<W>, work: &'a RigWork<W>, speeds: Axes<W>, stretch: Axes<W>) -> Self {
        let of_locks =
            |all: Axes<W>| Packed::from_fields(|row| rig.is_locked(row).select(all.fields()[row], Scalar::ZERO));
        let positions = work.geometry.positions - work.matrix.times(of_locks(stretch));
        let speeds = speeds - work.matrix.times(of_locks(speeds));
        Self { work, positions, speeds, changes: Zeroable::zeroed(), reactions: Zeroable::zeroed() }
    }

    #[inline(always)]
    fn add(&mut self, changes: Axes<W>) {
        let answer = self.work.matrix.times(changes);
        (self.speeds, self.reactions) = (self.speeds + answer, self.reactions - answer);
        self.changes = self.changes + changes;
    }

    /// Solves at once the limits that bear a load, where there are several. One after another, each would give way as if
    /// the others were free, which on a thin body is far. Gives the rows that need nothing more.
    #[inline(always)]
    fn loaded_limits(&mut self, rig: &mut Rig<W>, stop: &Stop<W>) -> [MaskOf<W>; 6] {
        let (held, zero) = (rig.state.held, W::Scalar::ZERO);
        let takes_back = |row: usize| (held.fields()[row] * self.work.credits.fields()[row]).less(zero);
        let is_loaded = |row: usize| !rig.is_locked(row) & !held.fields()[row].equal(zero) & !takes_back(row);
        let count = (0..axis_count::<W>()).fold(zero, |count, row| count + is_loaded(row).select(Scalar::ONE, zero));
        let are_several = count.greater(Scalar::ONE);
        if !are_several.any() {
            return [are_several; 6];
        }
        let takes_part = |row: usize| are_several & is_loaded(row);
        let excess = Axes::<W>::from_fields(|row| {
            let (position, is_lower) = (self.positions.fields()[row], held.fields()[row].greater(zero));
            let [lower, upper] = stop.biases(rig, row, position);
            takes_part(row).select(self.speeds.fields()[row] + is_lower.select(lower[0], -upper[0]), zero)
        });
        let wanted = (held + self.work.matrix.stopping_impulses(takes_part, excess)) * stop.scale;
        // It goes as far as it can before one would pull.
        let shares =
            held.zip_fields(wanted, |now, next| (now * next).less(zero).select(now / (now - next), Scalar::ONE));
        let share_of = |row: usize| takes_part(row).select(shares.fields()[row], Scalar::ONE);
        let share = (0..axis_count::<W>()).map(share_of).fold(W::Scalar::ONE, Scalar::at_most);
        let changes = Axes::<W>::from_fields(|row| takes_part(row).select((wanted - held).fields()[row] * share, zero));
        self.add(changes);
        let is_done = core::array::from_fn(|row| takes_part(row % axis_count::<W>()) & share.equal(Scalar::ONE));
        rig.state.held = are_several.select(held + changes, held);
        is_done
    }

    /// Applies a rule to one row, in the lanes in which it `acts`.
    #[inline(always)]
    fn visit(
        &mut self,
        rig: &mut Rig<W>,
        number: usize,
        acts: <W::Scalar as Scalar>::Mask,
        rule: impl FnOnce(&mut Rig<W>, Row<W::Scalar>) -> W::Scalar,
    ) {
        let (acts, RigWork { matrix, .. }) = (acts & !rig.is_locked(number), self.work);
        if acts.any() {
            let (position, speed) = (self.positions.fields()[number], self.speeds.fields()[number]);
            let mass = acts.select(matrix.entry(number, number).inverse_or_zero(), Scalar::ZERO);
            let reading = self.work.geometry.positions.fields()[number];
            let change = acts.select(rule(rig, Row { number, reading, position, speed, mass }), Scalar::ZERO);
            let answer = Axes::<W>::from_fields(|row| matrix.entry(row, number) * change);
            (self.speeds, self.reactions) = (self.speeds + answer, self.reactions - answer);
            self.changes.fields_mut()[number] += change;
        }
    }

    /// `λ = −h m (k (x + θ h u) + c u)` at the speed `u` that it leaves. A soft spring is explicit (`θ = 0`), so that it
    /// loses no energy to the method, and a stiff one implicit (`θ = 1`), so that it stays stable. `m` is the sprung
    /// mass, or where that is 0 the row's own.
    ///
    /// All are solved at once. On a long lever, one after another would lag behind their stretch, and so gain energy.
    #[inline(never)]
    fn springs(&mut self, rig: &mut Rig<W>, substep: W::Scalar) {
        let (matrix, sprung_masses, zero) = (&self.work.matrix, rig.state.sprung_masses, W::Scalar::ZERO);
        let (mut softness, mut excess) = (Axes::<W>::zeroed(), Axes::<W>::zeroed());
        for row in (0..axis_count::<W>()).filter(|&row| rig.is_sprung(row).any()) {
            let (own, sprung_mass) = (matrix.entry(row, row), sprung_masses.fields()[row]);
            let mass = sprung_mass.greater(zero).select(sprung_mass, own.inverse_or_zero());
            let [stiffness, damping] = [rig.stiffness, rig.damping].map(|it| it.fields()[row] * mass * substep);
            let resistance = damping + stiffness * substep * (stiffness * own * substep * of(4.0)).at_most(Scalar::ONE);
            let soft = resistance.at_least(mass * of(LEAST_RESISTANCE)).inverse_or_zero();
            let stretch = self.positions.fields()[row] - rig.rest.fields()[row];
            let speed = self.speeds.fields()[row] + (rig.state.sprung.fields()[row] + stiffness * stretch) * soft;
            [softness.fields_mut()[row], excess.fields_mut()[row]] =
                rig.is_sprung(row).select([soft, speed], [zero; 2]);
        }
        let changes = matrix.soft_impulses(rig, softness, excess);
        self.add(changes);
        rig.state.sprung = rig.state.sprung + changes;
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, RigKind> {
    /// Springs act only in the soft pass, since their force is real and must not be taken back.
    #[inline(never)]
    pub(super) fn solve_free_rows(
        &mut self,
        velocities: [Velocity<W>; 2],
        softness: Option<Softness<W>>,
        biases: &Axes<W>,
        timing: &Timing<S>,
    ) -> [Velocity<W>; 2] {
        let (errors, mut starts) = (self.errors(), self.work.starts);
        let (Self { kept: rig, work, .. }, zero) = (&mut *self, W::Scalar::ZERO);
        let mut pass = Pass::new(rig, work, work.geometry.speeds(velocities), errors - work.set);
        let (substep, far) = (W::Scalar::splat(timing.substep), of::<W::Scalar>(LARGEST));
        let Softness { rate, scale } = softness.unwrap_or(Softness { rate: zero, scale: Scalar::ONE });
        let stop =
            &Stop { per_substep: Packed::splat(timing.per_substep), rate, scale, offsets: *biases - errors * rate };
        if rig.is_driven() {
            if softness.is_some() && (0..axis_count::<W>()).any(|row| rig.is_sprung(row).any()) {
                pass.springs(rig, substep);
            }
            for (number, start) in (0..axis_count::<W>()).zip(&mut starts) {
                let has_motor = rig.motor_force.fields()[number].greater(zero);
                pass.visit(rig, number, has_motor, |rig, row| match softness {
                    Some(_) => rig.push_motor(row, start, [work.lever, work.blow], timing),
                    None => rig.relax_motor(row, *start, work.lever, timing),
                });
            }
        }
        for (number, is_done) in (0..axis_count::<W>()).zip(pass.loaded_limits(rig, stop)) {
            let has_limit = rig.lower.fields()[number].greater(-far) | rig.upper.fields()[number].less(far);
            pass.visit(rig, number, has_limit & !is_done, |rig, row| {
                rig.limit(row, stop, work.credits.fields()[number])
            });
        }

        let reactions = Axes::<W>::from_fields(|row| rig.is_locked(row).select(pass.reactions.fields()[row], zero));
        let mut changes = pass.changes + reactions;
        rig.state.held = rig.state.held + reactions;
        if rig.is_driven() {
            let (pull, most) = (rig.state.sprung.linear, rig.max_pull * substep);
            let is_capped = pull.length().greater(most);
            rig.state.sprung.linear = is_capped.select(pull * (most / pull.length()), pull);
            changes.linear += rig.state.sprung.linear - pull;
        }
        match softness {
            Some(_) => self.work.starts = starts,
            None => self.note_blows(timing),
        }
        self.apply(velocities, changes)
    }

    /// Gives the limits credit for what they have pushed beyond the usual load, as a contact does its points.
    #[inline(always)]
    fn note_blows(&mut self, timing: &Timing<S>) {
        let (Self { kept: rig, work, .. }, zero) = (self, W::Scalar::ZERO);
        for row in 0..axis_count::<W>() {
            let (held, credit) = (rig.state.held.fields()[row], &mut work.credits.fields_mut()[row]);
            let acts = !rig.is_locked(row) & !(held.equal(zero) & credit.equal(zero));
            if acts.any() {
                let usual = rig.state.gauge.usual_speed(&Packed::splat(timing.joint), timing) * of(USUAL_LOAD_FACTOR);
                let lever = if row < W::DIM { Scalar::ONE } else { work.measures.span };
                let usual = (usual + Packed::splat(timing.blow_speed))
                    * (lever * work.matrix.entry(row, row)).inverse_or_zero();
                let kept = *credit * Packed::splat(timing.credit_kept);
                let next = kept + (kept * held).less(zero).select(held, held - held.at_least(-usual).at_most(usual));
                let lasts = acts & next.abs().greater(usual * of(0.1)) & !(next * kept).less(zero);
                *credit = lasts.select(next, zero);
            }
        }
    }
}

impl<W: Space> Rig<W> {
    /// Sets the impulse of a row, and gives the change. With a `credit` it may pull, but only to stop the bodies from parting.
    #[inline(always)]
    fn limit(&mut self, row: Row<W::Scalar>, stop: &Stop<W>, credit: W::Scalar) -> W::Scalar {
        let (Row { number, position, speed, mass, .. }, zero) = (row, W::Scalar::ZERO);
        let end = |[bias, scale]: [W::Scalar; 2], opening: W::Scalar, impulse: W::Scalar, credit: W::Scalar| {
            let least = (impulse - mass * opening).at_least(-credit).at_most(zero);
            ((impulse - mass * (opening + bias)) * scale).at_least(least)
        };
        let ([lower, upper], impulse) =
            (stop.biases(self, number, position), &mut self.state.held.fields_mut()[number]);
        let next = end(lower, speed, *impulse, credit) - end(upper, -speed, -*impulse, -credit);
        let next = mass.greater(zero).select(next, *impulse);
        next - core::mem::replace(impulse, next)
    }
}
