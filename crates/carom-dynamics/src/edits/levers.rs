//! Bodies that are points beside the arms of their joints.
//!
//! A joint turns a body through its inertia. A point mass has none, which to the step means that nothing turns it. And
//! beside the square of a very long arm a small one is lost in the rounding. Both get a little that their swing hardly
//! feels.

use crate::WorldSpace;
use crate::bodies::Weighed;
use crate::constants::{LEAST_GYRATION, POINT_GYRATION, POINT_REACH};
use crate::state::State;
use carom_math::internal::{Zeroable, largest_magnitude, of};
use carom_math::{Linear, Pose, Scalar};

impl<S: WorldSpace> State<S> {
    /// What a dynamic body needs besides its own inertia, and the least size that it then counts as.
    pub(super) fn lever_inertia(&self, body: u32, own: Weighed<S>) -> Option<(S::Inertia, S::Scalar)> {
        let arm_of = |(joint, _): (u32, u32)| {
            let end = usize::from(self.joints.links.bodies(joint)[1] == body);
            self.joints.records[joint].plan.frames[end].position - own.center
        };
        let longer = |a: S::Vector, b: S::Vector| if b.length_squared() > a.length_squared() { b } else { a };
        self.inertia_for_arm(body, own, self.joints.links.of(body).map(arm_of).reduce(longer)?)
    }

    fn inertia_for_arm(&self, body: u32, own: Weighed<S>, arm: S::Vector) -> Option<(S::Inertia, S::Scalar)> {
        if own.inertia == Zeroable::zeroed() {
            let reach = arm.length().at_least(self.settings.scaled(POINT_REACH));
            let moment = own.mass * reach * reach * of(POINT_GYRATION * POINT_GYRATION);
            // An inertia of 0 that was given means what it says.
            let is_point = self.bodies.details[body as usize].options.given.inertia.is_none();
            return is_point.then(|| (S::even_inertia(moment), reach));
        }
        // A share of its mass is moved out to the anchor, so that its spin about the arm stays as it is.
        let has = S::Scalar::ONE / (largest_magnitude(S::invert_inertia(own.inertia)) * arm.length_squared());
        let lacking = own.mass * of(LEAST_GYRATION * LEAST_GYRATION) - has;
        (lacking > Scalar::ZERO).then(|| (S::point_inertia(arm) * lacking, Scalar::ZERO))
    }

    /// Fits the bodies of a joint that has come, gone or changed, if one of these frames can matter to them.
    pub fn fit_levers(&mut self, ends: [u32; 2], frames: [Pose<S>; 2]) {
        for (body, frame) in ends.into_iter().zip(frames) {
            let own = self.weighed(body);
            if self.bodies.is_dynamic(body) && self.inertia_for_arm(body, own, frame.position - own.center).is_some() {
                self.fit(body, own);
            }
        }
    }
}
