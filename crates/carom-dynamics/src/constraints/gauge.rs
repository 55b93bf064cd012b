//! How far a constraint gives way, and what that asks of the solver.
//!
//! A constraint is a spring on its two bodies' own masses, whose frequency rises as the substep shortens. So under a
//! lasting load it gives by the square of the substep, and under a blow in proportion to it.
//!
//! Its error alone does not tell that: more substeps do nothing for an overlap that was found late, or for a joint that
//! a teleport has opened. So only the error counts that grew while the constraint was solved, or that its load explains.

use super::{Softness, Timing};
use crate::WorldSpace;
use crate::constants::{
    JAM_BURDEN, JAM_OVERLOAD, JOINT_BLOW_FACTOR, JOINT_FORESIGHT, JOINT_JAM_FACTOR, JOINT_ROOM, LARGEST, LARGEST_RISE,
    MOST_CARRY, RELEASE_SHARE, TEAR_TOLERANCE, USUAL_LOAD_FACTOR,
};
use crate::space::LanesOf;
use carom_math::internal::{of, packed};
use carom_math::{Mask, Packed, Scalar, Space};

packed! {
    /// What a constraint keeps of its last step.
    pub(crate) struct Gauge<W: Space> {
        /// What turns its impulses into forces: one over the substep in which they were found.
        pub per_substep: W::Scalar,
        /// How far it would give if its load were to last.
        give: W::Scalar,
        /// The part of its error that is the solver's doing.
        yielded: W::Scalar,
        /// How far it would give in the lowest tier: under the load that its error bears out, and under the mean of its
        /// recent loads.
        lasting_give: W::Scalar,
        usual_give: W::Scalar,
        /// For what share of its recent time it has had a far larger error than its load explains.
        stuck: W::Scalar,
    }
}

/// A constraint at the end of a step. Errors and its give are lengths.
pub(crate) struct Strain<T> {
    pub error_before: T,
    pub error: T,
    pub give: T,
    /// The errors that are tolerated under a lasting load: that which suits the size of the shapes, and the same but no
    /// more than is seen on shapes of any size.
    pub tolerances: [T; 2],
    /// For the moment of a blow they are this many times as large.
    pub blow_factor: f64,
    /// An error may always grow by this share of that in a step.
    pub least_room: f64,
    /// Its load over the weight of its island; 0 in the lowest tier.
    pub burden: T,
    /// Whether a teleport can open it by far more than it ever gives.
    pub can_tear: bool,
    /// How much more it is about to give.
    pub ahead: T,
    /// What it needs for any other reason.
    pub least_need: T,
}

impl<T: Scalar> Strain<T> {
    /// That of a joint, whose motors `slip` by so much.
    ///
    /// While it opens under less than the weight of its island, its load may be falling, and has yet to reach it. The later
    /// it is stiffened, the harder the jerk.
    #[inline(always)]
    pub fn of_joint([error_before, error, give, slip]: [T; 4], tolerances: [T; 2], burden: T, least_need: T) -> Self {
        let foresight = burden.greater(T::ZERO).select((T::ONE - burden).saturate() * of(JOINT_FORESIGHT), T::ZERO);
        Self {
            error_before,
            error: error + slip,
            give: give + slip,
            tolerances,
            blow_factor: JOINT_BLOW_FACTOR,
            least_room: JOINT_ROOM,
            burden: burden * of(1.0 / JOINT_JAM_FACTOR),
            can_tear: true,
            ahead: (error - error_before).at_least(T::ZERO) * foresight,
            least_need,
        }
    }
}

/// The share of its load that a constraint lets go in a substep, under an [`overload`](Gauge::overload). Its impulse `λ` works on
/// bodies that part at the speed `u`: `power` is `λ·u` times a gain, and `strain` is `λ·K λ`.
///
/// Under a much heavier body the passes act as a spring, which would give a blow back. So beyond its usual load a constraint
/// unloads more steeply than it loads, as a thing does that has been dented.
#[inline(always)]
pub(super) fn release<T: Scalar>([power, strain]: [T; 2], overload: T) -> T {
    let most = upper_half(overload) * of(RELEASE_SHARE);
    (power * strain.inverse_or_zero()).at_most(most).at_least(T::ZERO)
}

/// 0 for a share of up to a half, and from there up to 1.
#[inline(always)]
fn upper_half<T: Scalar>(share: T) -> T {
    (share + share - T::ONE).saturate()
}

/// Impulses that are scaled by a [`Gauge::carry`]. An attempt that has overflowed leaves none.
#[inline(always)]
pub(super) fn carried<T: Scalar, P: Packed<Scalar = T>>(impulses: P, carry: T) -> P {
    impulses.zip_fields(impulses, |impulse, _| carry.greater(T::ZERO).select(impulse * carry, T::ZERO))
}

impl<W: Space> Gauge<W> {
    /// That of impulses which were found in substeps of this rate.
    #[cfg(feature = "serde")]
    pub fn at_rate(per_substep: W::Scalar) -> Self {
        let zero = Scalar::ZERO;
        Self { per_substep, give: zero, yielded: zero, lasting_give: zero, usual_give: zero, stuck: zero }
    }

    /// The part of its error that its load explains.
    #[inline(always)]
    pub fn sag(&self) -> W::Scalar {
        self.yielded.at_most(self.give)
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Gauge<W> {
    /// Takes the reading of a step. Gives a *need* for each tolerance: the factor by which the substeps must grow for the
    /// error to be just tolerated.
    ///
    /// Also gives the gauge with which to solve the step again, which keeps of the new impulses only as much
    /// as had lasted before.
    #[inline(always)]
    pub fn read(&mut self, strain: Strain<W::Scalar>, timing: &Timing<S>) -> ([W::Scalar; 2], Self) {
        let Strain {
            error_before,
            error,
            give,
            tolerances,
            blow_factor,
            least_room,
            burden,
            can_tear,
            ahead,
            least_need,
        } = strain;
        let stiffness = W::Scalar::splat(timing.stiffening + Scalar::ONE);
        let lasted = (self.lasting_give * (give * stiffness).inverse_or_zero()).at_most(Scalar::ONE);
        let retry = Self { per_substep: self.per_substep * lasted, ..*self };

        let growth = (error - error_before).at_least(Scalar::ZERO);
        // What it yields closes along with its tear, and must not add up meanwhile.
        if can_tear {
            self.yielded *= W::Scalar::ONE - upper_half(self.foreign_share(error)) * of(0.5);
        }
        let inherited = self.yielded.at_least(self.give.at_most(error_before));
        let yielded = (inherited + growth).at_most(error);
        let sag = yielded.at_most(give).at_most(self.give + growth);
        (self.give, self.yielded) = (give, yielded);
        self.lasting_give = self.sag() * stiffness;
        // An error that is tolerated is no jam, since it asks for no stiffer spring.
        let foreign =
            self.foreign_share((error - tolerances[1]).at_least(Scalar::ZERO)).at_least(upper_half(self.stuck));
        let excess = (burden * foreign * of(1.0 / JAM_BURDEN)).at_least(Scalar::ONE);
        let credible = (give * stiffness).at_most(self.usual_give.at_least(give * stiffness / excess));
        self.usual_give += (credible - self.usual_give) * Packed::splat(timing.usual_gain);
        if timing.is_stiffened() {
            let stuck = upper_half((error - give) * (tolerances[0] * of(blow_factor)).inverse_or_zero());
            self.stuck += (stuck - self.stuck) * Packed::splat(timing.usual_gain);
        }
        // Substeps that rose and fell with a load that comes and goes would pump its swing.
        let usual = self.usual_give * of(USUAL_LOAD_FACTOR) * (give * stiffness).inverse_or_zero();
        let sag = sag + ahead.at_most(sag * of(JOINT_FORESIGHT)) * (W::Scalar::ONE - usual).saturate();
        // What was too large when the step began is mended by time, and not by more substeps.
        let need = |tolerance: W::Scalar| {
            let tolerance = if can_tear { tolerance + (error - yielded) * of(TEAR_TOLERANCE) } else { tolerance };
            let passing = tolerance * of(blow_factor);
            let for_blow = yielded / passing.at_least(inherited + passing * of(least_room));
            let need = (sag / tolerance).sqrt().at_least(for_blow).at_least(least_need);
            // An attempt that has overflowed tells nothing but that it has failed.
            (error + give).less(of(LARGEST)).select(need, of(LARGEST_RISE))
        };
        ([need(tolerances[0]), need(tolerances[1])], retry)
    }

    /// The change of speed that its usual load makes in a substep.
    #[inline(always)]
    pub fn usual_speed(&self, softness: &Softness<W>, timing: &Timing<S>) -> W::Scalar {
        Self::speed_for(self.usual_give, softness, timing)
    }

    /// The change of speed that its lasting load made in a substep.
    #[inline(always)]
    pub fn lasting_speed(&self, softness: &Softness<W>, timing: &Timing<S>) -> W::Scalar {
        Self::speed_for(self.lasting_give.at_most(self.usual_give), softness, timing)
    }

    /// That of a load under which it would `give` so far in the lowest tier.
    #[inline(always)]
    fn speed_for(give: W::Scalar, softness: &Softness<W>, timing: &Timing<S>) -> W::Scalar {
        give / softness.give(Packed::splat(timing.stiffening + Scalar::ONE))
    }

    /// The share of its `error` that a constraint does not close, because its load makes it give by `give`.
    ///
    /// To close an error during a blow would add the blow's impulse times that speed to the energy. So a constraint
    /// closes with no more force than its spring has in the lowest tier, plus a few times its usual load.
    #[inline(always)]
    pub fn overload(&self, error: W::Scalar, give: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        let bearable = error + self.usual_give * of(USUAL_LOAD_FACTOR);
        (give * Packed::splat(timing.stiffening) * bearable.inverse_or_zero()).saturate()
    }

    /// How far a contact of this `depth` is jammed, from 0 to 1. One that a blow has found late opens too soon to count.
    ///
    /// An overlap that is deeper than its load explains opens whenever that load dips, and never sinks back. In a tangle
    /// of limbs that is a ratchet, which would wind their joints up without bound.
    #[inline(always)]
    pub fn jam(&self, depth: W::Scalar, give: W::Scalar, timing: &Timing<S>) -> W::Scalar {
        if !self.stuck.greater(of(0.5)).any() {
            return Scalar::ZERO;
        }
        upper_half(self.stuck) * upper_half(self.overload(depth, give * of(1.0 / JAM_OVERLOAD), timing))
    }

    /// The share of an error that is not the solver's doing.
    #[inline(always)]
    pub fn foreign_share(&self, error: W::Scalar) -> W::Scalar {
        ((error - self.yielded) * error.inverse_or_zero()).at_least(Scalar::ZERO)
    }

    /// The share of its give that a joint's error bears out. `works` are what its impulse would do over those two.
    ///
    /// That much is the stretch of its spring when a step begins. The rest is its *set*, as of a bent bar: the spring
    /// pulls toward that, and it closes gently. So a joint that is made stiffer holds no more energy than it did.
    #[inline(always)]
    pub fn borne_out([error, give]: [W::Scalar; 2]) -> W::Scalar {
        // A motor or a spring can twist its body so that a lock gives against its own load.
        give.abs().greater(Scalar::ZERO).select((error / give).saturate(), Scalar::ZERO)
    }

    /// Begins a step, and gives what the impulses are to be scaled by, so that they stand for the same forces.
    ///
    /// A much longer substep would blow the impulse of a blow up into a kick. So there only the force is kept that
    /// the constraint's error bears out.
    #[inline(always)]
    pub fn carry(&mut self, timing: &Timing<S>) -> W::Scalar {
        let per_substep = W::Scalar::splat(timing.per_substep);
        let ratio = core::mem::replace(&mut self.per_substep, per_substep) / per_substep;
        if !ratio.greater(of(MOST_CARRY)).any() {
            return ratio;
        }
        ratio.at_most((ratio * self.sag() * self.give.inverse_or_zero()).at_least(of(MOST_CARRY)))
    }
}
