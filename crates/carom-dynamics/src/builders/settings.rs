//! What holds for a whole world.

use super::setters;
use crate::constants::{BOUNCE_SPEED, GRAVITY, IMPACT_SPEED, MOST_SUBSTEPS, SUBSTEP_BUDGET};
use crate::error::{in_range, invalid, not_negative, positive, require};
use crate::{WorldError, WorldSpace};
use carom_math::internal::of;
use carom_math::{Scalar, Vector};

/// What holds for a whole world.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// // A game in pixels, 100 to the meter.
/// let world = World::new(Settings::default().units_per_meter(100.0).substeps(8))?;
/// assert!((world.gravity().y + 981.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<S: WorldSpace> {
    /// In units of length per second squared. By default 9.81 m/s² along −y.
    pub gravity: Option<S::Vector>,
    /// The fewest parts that a step is solved in, from 1 to 1,024. By default 4.
    ///
    /// An island whose contacts or joints give way takes more, and so does a step that is longer than 1/60 s.
    pub substeps: u32,
    /// The most work that one island may take for more substeps: their number in 1/60 s, times its bodies, contacts and
    /// joints. It trades accuracy for time. With 0 no island takes more; by default 32,768.
    ///
    /// [`Counters::capped`](crate::Counters#structfield.capped) says when it was too little.
    pub substep_budget: u32,
    /// Whether bodies that rest are left out of the step until something touches them. By default they are.
    pub sleep: bool,
    /// How many of your units of length make a meter. By default 1.
    ///
    /// It scales every default and tolerance. Lengths, speeds and forces that you give or read are in your unit, while
    /// masses stay in kilograms, and densities in kilograms per cubic meter.
    pub units_per_meter: S::Scalar,
    /// The speed, in units a second, that dynamic bodies are kept below. By default there is none.
    pub max_speed: Option<S::Scalar>,
    /// Colliders that meet faster than this, in units a second, make an [impact](crate::Events::impacts). By default
    /// 1 m/s; with infinity there are none.
    pub impact_speed: Option<S::Scalar>,
    /// Colliders that meet slower than this, in units a second, do not bounce, so that bouncy things come to rest. By
    /// default 1 m/s; with infinity nothing bounces.
    pub bounce_speed: Option<S::Scalar>,
    /// How many threads work on a step, the calling one included: from 1 to 256. It changes no result, and is not saved.
    /// By default 1, which starts none. More need the feature `parallel`.
    pub threads: u32,
    /// Whether the other threads come from the rayon pool in which the step is called, or outside of any from the global
    /// one. By default a world starts a pool of its own, which its clones share.
    pub shared_pool: bool,
}

impl<S: WorldSpace> Default for Settings<S> {
    fn default() -> Self {
        let (gravity, max_speed, impact_speed, bounce_speed) = (None, None, None, None);
        let (units_per_meter, threads, shared_pool) = (Scalar::ONE, 1, false);
        let (substeps, substep_budget) = (4, SUBSTEP_BUDGET);
        Self {
            gravity,
            substeps,
            substep_budget,
            sleep: true,
            units_per_meter,
            max_speed,
            impact_speed,
            bounce_speed,
            threads,
            shared_pool,
        }
    }
}

impl<S: WorldSpace> Settings<S> {
    setters!(substeps: u32, substep_budget: u32, sleep: bool, units_per_meter: S::Scalar, threads: u32, shared_pool: bool);
    setters!(some gravity: impl Into<S::Vector>, max_speed: S::Scalar, impact_speed: S::Scalar, bounce_speed: S::Scalar);

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        let units = self.units_per_meter;
        require(units >= of(1e-6) && units <= of(1e6), "units_per_meter", "from 1e-6 to 1e6", units)?;
        in_range("gravity", self.pull())?;
        self.max_speed.map(|speed| positive("max_speed", speed)).transpose()?;
        for (name, speed) in [("impact_speed", self.impact_speed), ("bounce_speed", self.bounce_speed)] {
            speed.filter(|&speed| speed != Scalar::INFINITY).map(|speed| not_negative(name, speed)).transpose()?;
        }
        match (self.substeps, self.threads) {
            (1..=MOST_SUBSTEPS, 1..=256) => Ok(()),
            (1..=MOST_SUBSTEPS, threads) => Err(invalid("threads", "from 1 to 256", threads)),
            (substeps, _) => Err(invalid("substeps", "from 1 to 1,024", substeps)),
        }
    }

    /// A length, a speed or an acceleration that is given in meters.
    #[inline]
    pub(crate) fn scaled(&self, meters: f64) -> S::Scalar {
        self.units_per_meter * of(meters)
    }

    /// Gravity, given or not.
    pub(crate) fn pull(&self) -> S::Vector {
        self.gravity.unwrap_or_else(|| Vector::along(1, self.scaled(-GRAVITY)))
    }

    pub(crate) fn least_impact(&self) -> S::Scalar {
        self.impact_speed.unwrap_or_else(|| self.scaled(IMPACT_SPEED))
    }

    pub(crate) fn least_bounce(&self) -> S::Scalar {
        self.bounce_speed.unwrap_or_else(|| self.scaled(BOUNCE_SPEED))
    }
}
