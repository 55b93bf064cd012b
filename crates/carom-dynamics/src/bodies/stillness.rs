//! How long a slow body has stayed in one place.

use super::Velocity;
use crate::constants::{COASTING_SHARE, CREEP_SPEED, REST_TIME, STILL_DISTANCE, SWAY_DISTANCE, SWAY_SHARE, SWAY_TIME};
use carom_math::internal::{Zeroable, of, packed};
use carom_math::{Linear, RealSpace, Scalar, Space};

packed! {
    /// A narrow window and a wide one. Each begins anew when the body leaves it.
    pub(crate) struct Stillness<W: Space> {
        /// How far the body has moved and turned since each began, and in how many seconds.
        ways: [Velocity<W>; 2],
        times: [W::Scalar; 2],
        /// For how many seconds it has done no more than creep.
        crept: W::Scalar,
    }
}

/// How far a `way` takes a body's points, at most.
#[inline(always)]
fn length<S: Space>(way: Velocity<S>, size: S::Scalar) -> S::Scalar {
    way.linear.length() + way.angular.length() * size
}

impl<S: RealSpace> Stillness<S> {
    /// Counts a step of `dt` in which a body of this `size` went by `way`.
    #[inline]
    pub fn add(&mut self, way: Velocity<S>, dt: S::Scalar, [size, meter]: [S::Scalar; 2]) {
        let meter = if size > Scalar::ZERO { meter.at_most(size * of(SWAY_SHARE / SWAY_DISTANCE)) } else { meter };
        self.crept = if length(way, size) <= meter * dt * of(CREEP_SPEED) { self.crept + dt } else { Scalar::ZERO };
        for (window, width) in [STILL_DISTANCE, SWAY_DISTANCE].into_iter().enumerate() {
            let (way, time) = (self.ways[window] + way, self.times[window] + dt);
            (self.ways[window], self.times[window]) =
                if length(way, size) <= meter * of(width) { (way, time) } else { Zeroable::zeroed() };
        }
    }

    pub fn only_creeps(&self) -> bool {
        self.crept >= of(REST_TIME)
    }

    /// Whether the body stands still, or only sways or jitters. One whose `velocity` explains its way coasts instead.
    pub fn is_still(&self, velocity: Velocity<S>, size: S::Scalar) -> bool {
        let ([_, way], [narrow, wide]) = (self.ways, self.times);
        let coasts = length(way - velocity * wide, size) < length(way, size) * of(COASTING_SHARE);
        narrow >= of(REST_TIME) || wide >= of(SWAY_TIME) && !coasts
    }
}
