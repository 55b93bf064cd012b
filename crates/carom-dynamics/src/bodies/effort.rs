//! What a body keeps of the substeps that its island takes.

use crate::constants::CROWDED_STEPS;

/// All zero for a body that is not dynamic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub tier: u8,
    /// For how many steps its island has needed less than it had.
    pub calm: u8,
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
