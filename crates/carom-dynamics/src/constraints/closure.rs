//! How a stiffened joint takes a [set](Gauge::borne_out) under a blow, and how it closes that again.
//!
//! Closing under a load is work. So that it makes no energy, a joint keeps account of what it has absorbed, and spends that.

use super::{Gauge, Timing, release};
use crate::WorldSpace;
use crate::constants::{
    BLOW_BURDEN, CLOSING_BURDEN, DEEPEST_DENT, JOINT_PLAY_FACTOR, JOINT_PLAY_GIVES, LARGEST, PLAY_CLOSING_SHARE,
    RELEASE_GAIN,
};
use crate::space::LanesOf;
use carom_math::internal::{of, packed};
use carom_math::{Mask, Packed, Scalar, Space};

packed! {
    /// What a joint remembers of its loads.
    pub(crate) struct Closure<W: Space> {
        /// The recent peak of its load, over the weight of its island.
        burden: W::Scalar,
        /// The work that its loads have done on it, less what it has given back. A debt is not forgiven, or each sway would
        /// leave it something to spend.
        absorbed: W::Scalar,
    }
}

/// A joint before its soft pass. Its impulse is `λ`, and its bodies part at the speed `u`.
pub(super) struct Reading<T> {
    /// Lengths: its error and its set, how far its locks and limits give under their load, and how far its
    /// motors do.
    pub error: T,
    pub set: T,
    pub give: T,
    pub slip: T,
    pub tolerance: T,
    /// The load on its locks and limits and that on all its rows, over the weight of its island.
    pub burdens: [T; 2],
    /// What `λ` would do over the set that is to close, and over its give.
    pub works: [T; 2],
    /// `|λ|`, `λ·u` and `λ·K λ`.
    pub load: T,
    pub power: T,
    pub strain: T,
}

/// What becomes of it in that pass.
pub(super) struct Shares<T> {
    /// Of its set along its load, that is not closed.
    pub left_open: T,
    /// Of the speed at which it would close the rest.
    pub vigor: T,
    /// Of its stretch, that turns into set.
    pub released: T,
    /// Its [overload](Gauge::overload), as far as that is a blow.
    pub blow: T,
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Closure<W> {
    /// The share of its speed at which a joint closes a tear in the next substep.
    #[inline(always)]
    pub(super) fn vigor(&self, timing: &Timing<S>) -> W::Scalar {
        vigor(self.next_burden(timing))
    }

    #[inline(always)]
    fn next_burden(&self, timing: &Timing<S>) -> W::Scalar {
        self.burden * Packed::splat(timing.burden_kept)
    }

    /// After the move, over which its impulse would do this `work`. Only the way counts that the joint has really gone. Its
    /// speeds between the passes tell little of that.
    #[inline(always)]
    pub(super) fn absorb(&mut self, work: W::Scalar, timing: &Timing<S>) {
        let absorbed = self.absorbed - work * Packed::splat(timing.per_substep);
        self.absorbed = absorbed.at_least(of(-LARGEST)).at_most(of(LARGEST));
    }

    /// Goes on by one substep.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        gauge: &Gauge<W>,
        now: Reading<W::Scalar>,
        timing: &Timing<S>,
    ) -> Shares<W::Scalar> {
        self.burden = now.burdens[0].at_least(self.next_burden(timing));
        let vigor = vigor(self.burden * gauge.foreign_share(now.set));
        let overload = gauge.overload(now.error, now.give + now.slip, timing);
        // A weight that is set down is beyond the usual load too, but would creep if its every sway were released.
        let blow = overload * (now.burdens[1] * of(1.0 / BLOW_BURDEN)).saturate();
        // Nor may one blow after another open it further and further.
        let dent = now.set / (timing.joint_tolerances(now.tolerance)[1] * of(DEEPEST_DENT));
        let blow = blow * (of::<W::Scalar>(1.5) - dent).saturate();
        let power = now.power - now.load * Packed::splat(timing.release_speed);
        let released = release([power * of(RELEASE_GAIN), now.strain], blow);

        let [left_open, least] = left_open(gauge, &now, timing);
        let work = now.works[0] * Packed::splat(timing.per_substep);
        let afforded =
            (self.absorbed * work.inverse_or_zero()).saturate().at_most(left_open - least) * of(PLAY_CLOSING_SHARE);
        Shares { left_open: left_open - afforded, vigor, released, blow }
    }
}

/// The share of its set along its load that a joint leaves open unless it has absorbed the energy to close it, and the share that
/// it leaves open anyway.
///
/// A joint that has opened under a small load, and is then made stiffer and closed under a large one, is a winch that makes
/// energy. So within its play it does no more work to close than it would in the lowest tier.
///
/// What is spared must be along the load. The give of a long lever is almost square to that, and would open the joint.
#[inline(always)]
fn left_open<S: WorldSpace, W: LanesOf<S> + Space<Single = S>>(
    gauge: &Gauge<W>,
    now: &Reading<W::Scalar>,
    timing: &Timing<S>,
) -> [W::Scalar; 2] {
    let (&Reading { works, give, tolerance, .. }, zero) = (now, W::Scalar::ZERO);
    let gives = works[0] / works[1];
    let play = timing.joint_tolerances(tolerance)[1] * of(JOINT_PLAY_FACTOR) / give + of(JOINT_PLAY_GIVES);
    let held = gives.at_most(play).at_most(Packed::splat(timing.stiffening));
    let least = gauge.overload(gives * give + give, give, timing);
    (works[1].greater(zero) & gives.greater(zero)).select([(held / gives).at_least(least), least], [zero; 2])
}

/// A joint that closes at any cost is an engine without a limit, if a wall or another joint is in its way.
#[inline(always)]
fn vigor<T: Scalar>(burden: T) -> T {
    let burden = burden * of(1.0 / CLOSING_BURDEN);
    T::ONE / (T::ONE + (burden * burden) * (burden * burden))
}
