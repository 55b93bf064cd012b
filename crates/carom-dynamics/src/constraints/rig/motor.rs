//! Motors and brakes.
//!
//! A motor solves for a speed, and its warm start sums up what is lacking. Under a heavy load that is a spring without
//! damping, and one that forgets how far it has been stretched. So two things are added in the soft pass:
//!
//! - Its impulse leaks toward its recent mean. That damps it, by more than steering for a target excites it.
//! - While it has force to spare it makes up for its *lag*, and so a brake does not creep.

use super::drives::Row;
use super::{Axes, Rig, up_to};
use crate::WorldSpace;
use crate::constants::{MOTOR_LEAK, RELEASE_GAIN, TEAR, USUAL_LOAD_TIME};
use crate::constraints::{Timing, release};
use crate::space::LanesOf;
use carom_math::internal::{epsilon, of, packed};
use carom_math::{Mask, Packed, Scalar, Space};

packed! {
    /// What the motors of a joint remember.
    pub(crate) struct Motors<W: Space> {
        /// The means of their recent forces.
        loads: Axes<W>,
        lags: Axes<W>,
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Rig<W> {
    /// The speed at which a motor goes for its target. It plans to brake with half the force that its load leaves it.
    #[inline(always)]
    fn approach(&self, row: Row<W::Scalar>, lever: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        let (Row { number, reading, mass, .. }, zero) = (row, W::Scalar::ZERO);
        let error = self.motor_target.fields()[number] - reading - self.state.motors.lags.fields()[number];
        let load = self.state.motors.loads.fields()[number];
        let spare = self.motor_force.fields()[number] + error.less(zero).select(-load, load).at_most(zero);
        // What it holds up is a weight, and has a mass.
        let held = load.abs() * Packed::splat(timing.per_gravity) * if number < W::DIM { Scalar::ONE } else { lever };
        let speed = (error.abs() * spare.at_least(zero) * mass.at_least(held).inverse_or_zero()).sqrt();
        let speed = speed.at_most(self.motor_speed.fields()[number]);
        let speed = speed.at_most(error.abs() * Packed::splat(timing.closing_rate));
        error.less(zero).select(-speed, speed)
    }

    /// The speed that a motor wants, and the impulse that it has at most.
    #[inline(always)]
    fn aim(&self, row: Row<W::Scalar>, lever: W::Scalar, timing: &Timing<S>) -> [W::Scalar; 2] {
        let (has_target, top) =
            (self.motor_target.fields()[row.number].less(Scalar::INFINITY), self.motor_speed.fields()[row.number]);
        let wanted = if has_target.any() { has_target.select(self.approach(row, lever, timing), top) } else { top };
        let most = self.motor_force.fields()[row.number] * Packed::splat(timing.substep);
        [self.within_limits(wanted, row, timing), most]
    }

    /// A motor stops at a limit, so that the two do not fight.
    #[inline(always)]
    fn within_limits(&self, speed: W::Scalar, row: Row<W::Scalar>, timing: &Timing<S>) -> W::Scalar {
        let [back, ahead] = [self.lower, self.upper]
            .map(|limit| (limit.fields()[row.number] - row.position) / W::Scalar::splat(timing.substep));
        speed.at_most(ahead.at_least(Scalar::ZERO)).at_least(back.at_most(Scalar::ZERO))
    }

    /// Sets the impulse of a row, and gives the change. Nothing changes in a lane without a motor, which has no mass.
    #[inline(always)]
    fn drive(&mut self, row: Row<W::Scalar>, next: W::Scalar) -> W::Scalar {
        let impulse = &mut self.state.driven.fields_mut()[row.number];
        let next = row.mass.greater(Scalar::ZERO).select(next, *impulse);
        next - core::mem::replace(impulse, next)
    }

    /// The soft pass. Notes in `start` where the row is, and how fast it is to go. The joint's load acts at a `lever`, and is
    /// a `blow` so far.
    #[inline(always)]
    pub(super) fn push_motor(
        &mut self,
        row: Row<W::Scalar>,
        start: &mut [W::Scalar; 2],
        [lever, blow]: [W::Scalar; 2],
        timing: &Timing<S>,
    ) -> W::Scalar {
        let Row { number, position, speed, mass, .. } = row;
        let (substep, rate) = (W::Scalar::splat(timing.substep), W::Scalar::splat(timing.closing_rate));
        let ([wanted, most], Motors { loads, lags }) = (self.aim(row, lever, timing), self.state.motors);
        let [impulse, load, lag] = [self.state.driven, loads, lags].map(|it| it.fields()[number]);
        // After many turns, a small lag is only the rounding of the angle.
        let rounding = position.abs() * epsilon::<W::Scalar>() * of(2.0);
        let change = mass * (self.within_limits(wanted + (lag - bounded(lag, rounding)) * rate, row, timing) - speed);
        // The mean of a load that has gone would turn the bare link round and round.
        let twice = impulse + impulse;
        let excess = impulse - up_to(load * substep, twice);
        // A kick is over within a substep, and needs no damping.
        let lasting = up_to(excess + change, excess);
        let kept = W::Scalar::ONE - release([-change * impulse * of(RELEASE_GAIN), impulse * impulse], blow);
        *start = [position, wanted];
        self.drive(row, bounded((impulse + change - lasting * rate * substep * of(MOTOR_LEAK)) * kept, most))
    }

    /// The rigid pass, which also keeps account of the lag and the load.
    #[inline(always)]
    pub(super) fn relax_motor(
        &mut self,
        row: Row<W::Scalar>,
        start: [W::Scalar; 2],
        lever: W::Scalar,
        timing: &Timing<S>,
    ) -> W::Scalar {
        let (Row { number, position, speed, mass, .. }, substep) = (row, W::Scalar::splat(timing.substep));
        let ([wanted, most], impulse) = (self.aim(row, lever, timing), self.state.driven.fields()[number]);
        let Motors { loads, lags } = &mut self.state.motors;
        let (load, lag) = (&mut loads.fields_mut()[number], &mut lags.fields_mut()[number]);
        let (next, acts) = (bounded(impulse + mass * (wanted - speed), most), mass.greater(Scalar::ZERO));
        let farthest = if number < W::DIM { lever * of(TEAR) } else { of(TEAR) };
        let grown = bounded(*lag + start[1] * substep - (position - start[0]), farthest);
        // What slips against its full force is lost. What it gains with that counts, or it would ratchet its load up.
        let slips = !impulse.abs().less(most) & ((grown - *lag) * impulse).greater(Scalar::ZERO);
        *lag = (acts & !slips).select(grown, *lag);
        let gain = (substep * of(1.0 / USUAL_LOAD_TIME)).at_most(Scalar::ONE);
        *load = acts.select(*load + (next / substep - *load) * gain, *load);
        self.drive(row, next)
    }
}

#[inline(always)]
fn bounded<T: Scalar>(value: T, most: T) -> T {
    value.at_most(most).at_least(-most)
}
