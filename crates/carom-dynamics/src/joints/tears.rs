//! The joints that teleports have torn open, and the pieces that this leaves of their assemblies.
//!
//! Each piece is pulled straight to its place, where another may lie in its way or hook round it. No force could undo such
//! a knot, so the pieces of one assembly pass through each other until it is whole again.

use alloc::collections::{BTreeMap, BTreeSet};
use carom_math::internal::reused;

#[derive(Default)]
pub(crate) struct Tears {
    pub joints: BTreeSet<u32>,
    /// For each body of a torn assembly, one body that stands for that and one for its piece. As of the last step.
    pub pieces: BTreeMap<u32, [u32; 2]>,
}

reused!([] Tears { joints, pieces });

impl Tears {
    /// Whether two bodies are in different pieces of one assembly.
    #[inline]
    pub fn part(&self, [a, b]: [u32; 2]) -> bool {
        self.pieces.get(&a).is_some_and(|a| self.pieces.get(&b).is_some_and(|b| a[0] == b[0] && a[1] != b[1]))
    }
}
