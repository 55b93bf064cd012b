//! Where the colliders of a world's fast bodies first meet others.

use super::Colliders;
use crate::QuerySpace;
use crate::flight::{Flight, Landing};
use carom_math::Pose;

impl<S: QuerySpace> Colliders<S> {
    /// The first hit, before `limit`, of a collider in `flight` with a solid one that stands and that `accept` agrees to.
    pub fn sweep(
        &self,
        index: u32,
        flight: &Flight<S>,
        limit: S::Scalar,
        accept: impl Fn(u32) -> bool,
    ) -> Option<Landing<S>> {
        let (shape, layers) = (self.posed(index).0, self.layers(index));
        let mut first: Option<Landing<S>> = None;
        let [standing, _] = self.trees();
        standing.for_each_overlap(flight.bounds(|pose| S::box_at(shape, pose)), |other| {
            if layers.touches(self.layers(other)) && !self.behavior(other).is_sensor && accept(other) {
                let limit = first.map_or(limit, |first| first.fraction);
                first = self.land((index, flight), (other, self.posed(other).1), limit).or(first);
            }
        });
        first
    }

    /// The first hit, before `limit`, of a collider in flight with one that is held at a pose.
    pub fn land(
        &self,
        (moving, flight): (u32, &Flight<S>),
        (held, pose): (u32, Pose<S>),
        limit: S::Scalar,
    ) -> Option<Landing<S>> {
        let landing = S::land(flight, self.posed(moving).0, (self.posed(held).0, pose), limit, self.tolerances())?;
        // What is inside a one-way collider is on its way through.
        let blocks = |index: u32, normal: S::Vector| {
            self.blocks(index, normal) && !(landing.is_last_resort && self.behavior(index).one_way.is_some())
        };
        (blocks(held, landing.normal) && blocks(moving, -landing.normal)).then_some(landing)
    }
}
