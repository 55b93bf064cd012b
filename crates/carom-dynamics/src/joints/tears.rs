//! The joints that teleports have torn open, and the pieces that this leaves of their assemblies.
//!
//! Each piece is pulled straight to its place, and may hook round another on its way. No force could undo such a knot. So
//! once a tear has stopped closing, the pieces on its two sides pass through each other until it has closed.

use crate::constants::{TEAR_PATIENCE, TEAR_PROGRESS};
use alloc::collections::BTreeMap;
use carom_math::Real;
use carom_math::internal::{of, reused};

pub(crate) struct Tears<T> {
    pub joints: BTreeMap<u32, Tear<T>>,
    /// For each body of a knotted assembly, one body that stands for that and one for its piece. As of the last step.
    pub pieces: BTreeMap<u32, [u32; 2]>,
}

reused!([T: Real] Tears<T> { joints, pieces });

#[derive(Clone, Copy)]
pub(crate) struct Tear<T> {
    /// How wide it was when it last made progress, and the seconds since.
    pub width: T,
    pub waited: T,
}

impl<T: Real> Tear<T> {
    pub fn is_knot(&self) -> bool {
        self.waited > of(TEAR_PATIENCE)
    }

    /// Goes on by a step, which begins with this `width`.
    pub fn advance(&mut self, width: T, dt: T) {
        let has_progressed = width < self.width * of(1.0 - TEAR_PROGRESS) && !self.is_knot();
        *self =
            if has_progressed { Self { width, waited: T::ZERO } } else { Self { waited: self.waited + dt, ..*self } };
    }
}

impl<T> Default for Tears<T> {
    fn default() -> Self {
        Self { joints: BTreeMap::new(), pieces: BTreeMap::new() }
    }
}

impl<T> Tears<T> {
    /// Whether two bodies are in different pieces of one assembly.
    #[inline]
    pub fn part(&self, [a, b]: [u32; 2]) -> bool {
        self.pieces.get(&a).is_some_and(|a| self.pieces.get(&b).is_some_and(|b| a[0] == b[0] && a[1] != b[1]))
    }
}
