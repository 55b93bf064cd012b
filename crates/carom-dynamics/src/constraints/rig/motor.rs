//! Motors and brakes.
//!
//! A motor solves for a speed, and its warm start sums up what is lacking. Under a heavy load that is a spring without
//! damping, and one that forgets how far it has been stretched. So two things are added in the soft pass:
//!
//! - Its impulse leaks toward its recent mean. That damps it, by more than steering for a target excites it.
//! - While it has force to spare it makes up for its *lag*, and so a brake does not creep.

use super::drives::Row;
use super::{Axes, Rig};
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

/// What the motors of a joint need to know in one pass.
pub(super) struct Drive<T> {
    pub is_soft: bool,
    /// How far the joint's load is a blow.
    pub blow: T,
    /// How far off that load acts.
    pub lever: T,
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Rig<W> {
    /// The speed at which a motor goes for its target. It plans to brake with half the force that its load leaves it.
    #[inline(always)]
    fn approach(&self, row: Row<W::Scalar>, lever: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        let (Row { number, position, mass, .. }, zero) = (row, W::Scalar::ZERO);
        let error = self.motor_target.fields()[number] - position - self.state.motors.lags.fields()[number];
        let load = self.state.motors.loads.fields()[number];
        let spare = self.motor_force.fields()[number] + error.less(zero).select(-load, load).at_most(zero);
        // What it holds up is a weight, and has a mass.
        let held = load.abs() * Packed::splat(timing.per_gravity) * if number < W::DIM { Scalar::ONE } else { lever };
        let speed = (error.abs() * spare.at_least(zero) * mass.at_least(held).inverse_or_zero()).sqrt();
        let speed = speed.at_most(self.motor_speed.fields()[number]);
        let speed = speed.at_most(error.abs() * Packed::splat(timing.closing_rate));
        error.less(zero).select(-speed, speed)
    }

    /// Sets the impulse of a row, and gives the change. `start` is where the row was in the soft pass, and how fast it
    /// was to go. Nothing changes in a lane without a motor, which has no mass.
    #[inline(always)]
    pub(super) fn motor(
        &mut self,
        row: Row<W::Scalar>,
        start: &mut [W::Scalar; 2],
        drive: &Drive<W::Scalar>,
        timing: &Timing<S>,
    ) -> W::Scalar {
        let (Row { number, position, speed, mass }, zero) = (row, W::Scalar::ZERO);
        let (substep, rate) = (W::Scalar::splat(timing.substep), W::Scalar::splat(timing.closing_rate));
        let (has_target, top) =
            (self.motor_target.fields()[number].less(Scalar::INFINITY), self.motor_speed.fields()[number]);
        let wanted =
            if has_target.any() { has_target.select(self.approach(row, drive.lever, timing), top) } else { top };
        // It stops at a limit, so that the two do not fight.
        let [back, ahead] = [self.lower, self.upper].map(|limit| (limit.fields()[number] - position) / substep);
        let within = |speed: W::Scalar| speed.at_most(ahead.at_least(zero)).at_least(back.at_most(zero));
        let (wanted, most) = (within(wanted), self.motor_force.fields()[number] * substep);

        let acts = mass.greater(zero);
        let bounded = |value: W::Scalar, most: W::Scalar| value.at_most(most).at_least(-most);
        let (impulse, Motors { loads, lags }) = (self.state.driven.fields()[number], &mut self.state.motors);
        let (load, lag) = (&mut loads.fields_mut()[number], &mut lags.fields_mut()[number]);
        let next = if drive.is_soft {
            // After many turns, a small lag is only the rounding of the angle.
            let rounding = position.abs() * epsilon::<W::Scalar>() * of(2.0);
            let change = mass * (within(wanted + (*lag - bounded(*lag, rounding)) * rate) - speed);
            // A kick is over within a substep, and needs no damping.
            let excess = impulse - *load * substep;
            let lasting = (excess + change).at_most(excess.at_least(zero)).at_least(excess.at_most(zero));
            let kept = W::Scalar::ONE - release([-change * impulse * of(RELEASE_GAIN), impulse * impulse], drive.blow);
            *start = [position, wanted];
            bounded((impulse + change - lasting * rate * substep * of(MOTOR_LEAK)) * kept, most)
        } else {
            let next = bounded(impulse + mass * (wanted - speed), most);
            let farthest = if number < W::DIM { drive.lever * of(TEAR) } else { of(TEAR) };
            let grown = bounded(*lag + start[1] * substep - (position - start[0]), farthest);
            // What slips at its full force is lost.
            *lag = (acts & impulse.abs().less(most)).select(grown, *lag);
            let gain = (substep * of(1.0 / USUAL_LOAD_TIME)).at_most(Scalar::ONE);
            *load = acts.select(*load + (next / substep - *load) * gain, *load);
            next
        };
        let next = acts.select(next, impulse);
        self.state.driven.fields_mut()[number] = next;
        next - impulse
    }
}
