//! The numbers that hold for all constraints of one tier throughout one step.

use crate::bodies::{Extent, SharedRows};
use crate::constants::*;
use crate::graph::{Ends, substeps_of};
use crate::space::LanesOf;
use crate::{Settings, WorldSpace};
use carom_math::internal::{of, packed};
use carom_math::{Linear, Mask, Packed, Real, Scalar, Space};
use carom_narrow::internal::{Tolerances, slop_for};

packed! {
    /// A damped spring, as one substep sees it (Erin Catto, "Soft Constraints: Reinventing the Spring").
    ///
    /// Implicit Euler turns an impulse `λ` into `scale · (λ − m (u + rate · error))`. With the frequency `ω` and the
    /// damping ratio `ζ`, `rate = ω / (2ζ + hω)` and `scale = hω² / (rate + hω²)`.
    pub(crate) struct Softness<W: Space> {
        pub rate: W::Scalar,
        pub scale: W::Scalar,
    }
}

impl<W: Space> Softness<W> {
    fn new(omega_squared: W::Scalar, rate: W::Scalar, substep: W::Scalar) -> Self {
        Self { rate, scale: substep * omega_squared / (rate + substep * omega_squared) }
    }

    /// The share of an impulse that the soft pass lets go, over the share that it keeps.
    #[inline(always)]
    pub fn leak(&self) -> W::Scalar {
        (W::Scalar::ONE - self.scale) / self.scale
    }

    /// The error at which the spring keeps up an impulse that changes its speed by `speed`.
    #[inline(always)]
    pub fn give(&self, speed: W::Scalar) -> W::Scalar {
        speed * (W::Scalar::ONE - self.scale) / (self.scale * self.rate)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Timing<S: Space> {
    pub substeps: u32,
    pub warm_start_period: u32,
    pub substep: S::Scalar,
    pub per_substep: S::Scalar,
    pub per_step: S::Scalar,
    pub gravity: S::Vector,
    /// One over its length, or over that on Earth if that is more.
    pub per_gravity: S::Scalar,
    pub contact: Softness<S>,
    pub fixed_contact: Softness<S>,
    pub joint: Softness<S>,
    /// Times the change of speed that an impulse makes, this is how far a joint gives under it.
    pub joint_give: S::Scalar,
    /// By how many times its own give a constraint would give more in the lowest tier.
    pub stiffening: S::Scalar,
    /// The rate at which a joint closes an error that its load does not explain, and a motor that to its target.
    pub closing_rate: S::Scalar,
    /// An overlap opens at this share of its contact's rate, so that it is as gentle in every tier.
    pub recovery: S::Scalar,
    /// The share of its credit for a blow that a point keeps from one substep to the next.
    pub credit_kept: S::Scalar,
    /// What a step adds to a contact's preload, for a unit of depth.
    pub preload_gain: S::Scalar,
    /// The weight of this step in a usual load.
    pub usual_gain: S::Scalar,
    /// What a slight load adds to the speed of a body in a substep.
    pub slight_speed: S::Scalar,
    pub blow_speed: S::Scalar,
    pub release_speed: S::Scalar,
    pub settled_speed: S::Scalar,
    pub push_speed: S::Scalar,
    /// The error from which a joint without a load closes at its top speed.
    pub push_reach: S::Scalar,
    /// The speed that gravity, or at least that of the Earth, gives in a substep. None in the lowest tier, which knows no islands.
    fall: Option<S::Scalar>,
    /// The share of its burden that a joint remembers from one substep to the next.
    pub burden_kept: S::Scalar,
    /// What a contact and a joint between large bodies may give, in a small island.
    pub contact_tolerance: S::Scalar,
    joint_tolerance: S::Scalar,
    slop: S::Scalar,
    pub bounce_speed: S::Scalar,
    pub impact_speed: S::Scalar,
    pub max_speed: Option<S::Scalar>,
    pub may_sleep: bool,
}

impl<S: WorldSpace> Timing<S> {
    pub fn new(settings: &Settings<S>, tier: u8, dt: S::Scalar) -> Self {
        // A tier stands for a length of substep, so a longer step has more of them, and is as stiff.
        let nominal = f64::from(substeps_of(tier, settings.substeps));
        let wanted = nominal * (dt.to_f64() / NOMINAL_STEP).at_most(LONGEST_STEP / NOMINAL_STEP);
        let least = settings.substeps.min((wanted * MOST_HASTE + 0.75) as u32).max(1);
        let substeps = ((wanted + 0.75) as u32).max(least);
        let substep = dt / of(substeps.into());
        // The substeps in a second that the springs are tuned to. Those of a still longer step must be softer.
        let pace = of::<S::Scalar>(nominal / NOMINAL_STEP).at_most(S::Scalar::of(1.0625) / substep);
        let gentle_pace = pace.at_most(of(GENTLE_PACE));
        let spring =
            |[stiffness, share]: [f64; 2]| Softness::<S>::new(pace * pace * of(stiffness), pace * of(share), substep);
        let gain = pace / of(f64::from(settings.substeps) / NOMINAL_STEP);
        let (joint, closing_rate) = (spring(JOINT_SPRING), gentle_pace * of(CLOSING_SHARE));
        let gravity = settings.pull().length().at_least(settings.scaled(GRAVITY));
        Self {
            substeps,
            warm_start_period: ((substep.to_f64() * FINEST_PACE) as u32).clamp(1, WARM_START_PERIOD),
            substep,
            per_substep: S::Scalar::ONE / substep,
            per_step: S::Scalar::ONE / dt,
            gravity: settings.pull(),
            per_gravity: S::Scalar::ONE / gravity,
            closing_rate,
            contact: spring(CONTACT_SPRING),
            fixed_contact: spring(FIXED_CONTACT_SPRING),
            joint,
            joint_give: joint.give(Scalar::ONE),
            stiffening: (gain * gain - Scalar::ONE).at_least(Scalar::ZERO),
            recovery: gentle_pace / pace,
            credit_kept: S::Scalar::ONE - gentle_pace / pace * of(CREDIT_FADE),
            preload_gain: (dt * of(PRELOAD_RATE)).at_most(of(0.01)),
            usual_gain: (dt * of(1.0 / USUAL_LOAD_TIME)).at_most(Scalar::ONE),
            slight_speed: settings.scaled(2.0 * GRAVITY) * substep,
            blow_speed: settings.scaled(BLOW_SPEED),
            release_speed: settings.scaled(RELEASE_SPEED),
            settled_speed: settings.scaled(SETTLED_SPEED),
            push_speed: settings.scaled(PUSH_SPEED),
            push_reach: settings.scaled(CLOSING_SPEED) / closing_rate,
            fall: (tier > 0).then_some(gravity * substep),
            burden_kept: if tier > 0 {
                S::Scalar::ONE / (S::Scalar::ONE + substep * of(1.0 / BURDEN_TIME))
            } else {
                Scalar::ZERO
            },
            slop: Tolerances::new(settings.units_per_meter).slop,
            contact_tolerance: settings.scaled(CONTACT_TOLERANCE),
            joint_tolerance: settings.scaled(JOINT_TOLERANCE),
            bounce_speed: settings.least_bounce(),
            impact_speed: settings.least_impact(),
            max_speed: settings.max_speed,
            may_sleep: settings.sleep,
        }
    }

    /// Whether the springs are stiffer than those of the lowest tier, or than those of the default substeps.
    #[inline(always)]
    pub fn is_stiffened(&self) -> bool {
        self.stiffening > Scalar::ZERO || self.recovery < Scalar::ONE
    }

    /// Both [tolerances](super::Strain::tolerances) of a joint, from the first.
    #[inline(always)]
    pub fn joint_tolerances<T: Scalar<Real = S::Scalar>>(&self, tolerance: T) -> [T; 2] {
        [tolerance, tolerance.at_most(T::splat(self.joint_tolerance))]
    }

    /// What a joint between two bodies of these sizes may give under a lasting load.
    #[inline(always)]
    pub fn tolerance_between<W: LanesOf<S>>(&self, extents: [Extent<W>; 2]) -> W::Scalar {
        let size = |end: usize| extents[end].size.greater(Scalar::ZERO).select(extents[end].size, Scalar::INFINITY);
        size(0).at_most(size(1)) * of(JOINT_TOLERANCE_SHARE)
    }

    /// One over the impulse that carries the island of two bodies for a substep, or 0 where that is not known. In that
    /// time it also `gains` some speed.
    #[inline(always)]
    pub fn per_weight<W: LanesOf<S>>(
        &self,
        ends: &Ends<W>,
        rows: &SharedRows<'_, S>,
        gains: impl FnOnce() -> W::Scalar,
    ) -> W::Scalar {
        self.fall.map_or(Scalar::ZERO, |fall| {
            let [a, b]: [W::Scalar; 2] = ends.gather(&rows.island_masses);
            (a.at_least(b) * (gains() + Packed::splat(fall))).inverse_or_zero()
        })
    }

    /// The slop of a contact whose thinner shape is twice this thick.
    #[inline(always)]
    pub fn slop<T: Scalar<Real = S::Scalar>>(&self, half_thickness: T) -> T {
        slop_for(T::splat(self.slop), half_thickness)
    }
}
