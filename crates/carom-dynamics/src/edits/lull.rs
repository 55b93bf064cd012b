//! Putting bodies to sleep.

use crate::state::State;
use crate::{WorldError, WorldSpace, sleep};
use alloc::collections::BTreeSet;

impl<S: WorldSpace> State<S> {
    /// Puts the island of a dynamic body to sleep as it stands.
    pub fn lull(&mut self, body: u32) -> Result<(), WorldError> {
        if !self.bodies.is_awake(body) {
            return Ok(());
        }
        let island = self.island_to_lull(body)?;
        for &member in &island {
            // What a teleport has left behind must not hang in the air. What still touches is found again.
            if self.pairs.links.of(member).any(|(_, other)| self.is_outdated([member, other])) {
                self.cut(member, |state, colliders| {
                    let is_solid = |index: u32| !state.scene.behavior(index).is_sensor;
                    colliders.into_iter().all(is_solid) && state.is_outdated(state.bodies.owners_of(colliders))
                });
                self.for_each_collider(member, |state, index| state.scene.report_again(index));
            }
        }
        let Self { sleepers, bodies, pairs, contacts, joints, journal, .. } = self;
        sleepers.lulled.extend(&island);
        island.into_iter().for_each(|member| sleep::fall_asleep(member, bodies, pairs, contacts, joints, journal));
        Ok(())
    }

    /// Whether the contacts of two bodies are from before one of them was teleported.
    fn is_outdated(&self, ends: [u32; 2]) -> bool {
        ends.into_iter().any(|body| self.bodies.details[body as usize].is_teleported)
    }

    fn island_to_lull(&self, body: u32) -> Result<BTreeSet<u32>, WorldError> {
        let Self { settings, bodies, pairs, joints, .. } = self;
        let (mut island, mut open) = (BTreeSet::from([body]), alloc::vec![body]);
        while let Some(member) = open.pop() {
            if !(settings.sleep && bodies.is_dynamic(member) && bodies.records[member].can_sleep) {
                return Err(WorldError::CannotSleep(bodies.records.key(member).into()));
            }
            let is_joined = |other: u32| joints.links.between([member, other]).next().is_some();
            let is_tied =
                |&other: &u32| bodies.is_awake(other) && (!self.is_outdated([member, other]) || is_joined(other));
            open.extend(sleep::neighbors(member, pairs, joints).filter(is_tied).filter(|&other| island.insert(other)));
        }
        Ok(island)
    }
}
