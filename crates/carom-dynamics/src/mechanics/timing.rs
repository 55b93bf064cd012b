//! The numbers that hold for all constraints throughout one step.

use crate::constants::*;
use crate::{Settings, WorldSpace};
use carom_math::internal::{of, packed};
use carom_math::{Scalar, Space};
use carom_narrow::internal::Tolerances;

packed! {
    /// A damped spring, as one substep sees it (Erin Catto, "Soft Constraints: Reinventing the Spring").
    ///
    /// With frequency `ω`, damping ratio `ζ` and `a = 2ζ + hω`, implicit Euler turns an impulse `λ` into
    /// `scale · (λ − m (u + rate · error))`, where `rate = ω / a` and `scale = hωa / (1 + hωa)`.
    pub(crate) struct Softness<W: Space> {
        pub rate: W::Scalar,
        pub scale: W::Scalar,
    }
}

impl<W: Space> Softness<W> {
    fn new(hertz: f64, damping_ratio: f64, substep: W::Scalar) -> Self {
        let slowing = (W::Scalar::of(NOMINAL_SUBSTEP) / substep).at_most(Scalar::ONE);
        let omega = slowing * of(core::f64::consts::TAU * hertz);
        let a = substep * omega + of(2.0 * damping_ratio);
        let stiffness = substep * omega * a;
        Self { rate: omega / a, scale: stiffness / (W::Scalar::ONE + stiffness) }
    }
}

pub(crate) struct Timing<S: Space> {
    pub substep: S::Scalar,
    pub per_substep: S::Scalar,
    pub per_step: S::Scalar,
    /// What the last step's impulses are scaled by, since a force gives more of one in a longer substep.
    pub carry: S::Scalar,
    pub gravity: S::Vector,
    pub contact: Softness<S>,
    pub fixed_contact: Softness<S>,
    pub joint: Softness<S>,
    /// What a step adds to a contact's preload, for a unit of depth.
    pub preload_gain: S::Scalar,
    /// The change of speed in a substep from which a constraint is strained.
    pub contact_strain: S::Scalar,
    pub joint_strain: S::Scalar,
    pub blow_speed: S::Scalar,
    pub settled_speed: S::Scalar,
    pub push_speed: S::Scalar,
    /// An overlap grows no faster than this.
    pub sinking_speed: S::Scalar,
    pub bounce_speed: S::Scalar,
    /// A point with a smaller gap has reached the surface.
    pub touch: S::Scalar,
    pub slop: S::Scalar,
    pub impact_speed: S::Scalar,
    pub max_speed: Option<S::Scalar>,
}

impl<S: WorldSpace> Timing<S> {
    pub fn new(settings: &Settings<S>, tolerances: &Tolerances<S::Scalar>, dt: S::Scalar, last_dt: S::Scalar) -> Self {
        let substep = dt / of(settings.substeps.into());
        Self {
            substep,
            per_substep: S::Scalar::ONE / substep,
            per_step: S::Scalar::ONE / dt,
            // The impulses of a very short step are mostly impact or noise, and must not be blown up into a kick.
            carry: (dt / last_dt).at_most(of(2.0)),
            gravity: settings.pull(),
            contact: Softness::new(CONTACT_HERTZ, CONTACT_DAMPING_RATIO, substep),
            fixed_contact: Softness::new(CONTACT_HERTZ * FIXED_CONTACT_FACTOR, CONTACT_DAMPING_RATIO, substep),
            joint: Softness::new(JOINT_HERTZ, JOINT_DAMPING_RATIO, substep),
            preload_gain: (dt * of(PRELOAD_RATE)).at_most(of(0.01)),
            contact_strain: settings.scaled(CONTACT_STRAIN) * substep,
            joint_strain: settings.scaled(JOINT_STRAIN) * substep,
            blow_speed: settings.scaled(BLOW_SPEED),
            settled_speed: settings.scaled(SETTLED_SPEED),
            push_speed: settings.scaled(PUSH_SPEED),
            sinking_speed: tolerances.slop * of(SINKING_SHARE) / substep,
            bounce_speed: settings.scaled(BOUNCE_SPEED),
            touch: tolerances.tie(),
            slop: tolerances.slop,
            impact_speed: settings.least_impact(),
            max_speed: settings.max_speed,
        }
    }
}
