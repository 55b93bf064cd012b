//! What a body keeps of the substeps that its island takes.

use super::Bodies;
use crate::WorldSpace;
use crate::constants::CROWDED_STEPS;

/// All zero between steps for a body that is not dynamic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub tier: u8,
    /// Whether that is above the lowest, and as high as its island can rise.
    pub is_capped: bool,
    /// For how many steps its island has needed less than it had.
    pub calm: u8,
    /// Whether it began this step with many contacts, as a body in a heap does. False between steps.
    pub is_packed: bool,
    /// For a character that is dynamic in this step, one more than its place among the stances. Else 0.
    pub stance: u32,
    /// The low bits of the number of the step from which it no longer counts as crowded.
    pub crowded_until: u32,
}

impl Effort {
    /// Whether its island was lately found too large to leave the lowest tier. That spares a heap a walk in every step.
    #[inline]
    pub fn is_crowded(&self, step: u32) -> bool {
        (1..=CROWDED_STEPS).contains(&self.crowded_until.wrapping_sub(step))
    }

    /// All marks end in the same step, or they would keep each other alive.
    pub fn mark_crowded(&mut self, step: u32) {
        self.crowded_until = (step - step % CROWDED_STEPS).wrapping_add(CROWDED_STEPS);
    }
}

impl<S: WorldSpace> Bodies<S> {
    /// A surface has many contacts with one neighbor, and is too thin to be looked after loosely.
    pub fn mark_packed(&mut self, has_many_contacts: impl Fn(u32) -> bool) {
        for &body in &self.awake {
            let is_surface = |index: u32| self.colliders[index as usize].size.has_surface();
            self.efforts[body as usize].is_packed = has_many_contacts(body) && !self.colliders_of(body).any(is_surface);
        }
    }

    #[inline(always)]
    pub fn is_packed(&self, body: u32) -> bool {
        self.efforts[body as usize].is_packed
    }
}
