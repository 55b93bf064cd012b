//! Collects overlapping pairs, and hands them on in batches.

use core::ops::ControlFlow;

const BATCH: usize = 128;

/// Takes a batch of pairs of ids.
type Receiver<'a> = &'a mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>;

/// Stands between a structure and the user's visitor, so that the search for pairs is compiled once, in this crate.
pub(crate) struct Pairs<'a> {
    batch: [[u32; 2]; BATCH],
    count: usize,
    receiver: Receiver<'a>,
    /// How many boxes have been tested against another.
    pub tests: u64,
}

impl<'a> Pairs<'a> {
    pub fn new(receiver: Receiver<'a>) -> Self {
        Self { batch: [[0; 2]; BATCH], count: 0, receiver, tests: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, pair: [u32; 2]) -> ControlFlow<()> {
        self.batch[self.count % BATCH] = pair;
        self.count += 1;
        if self.count == BATCH { self.flush() } else { ControlFlow::Continue(()) }
    }

    #[cold]
    #[inline(never)]
    pub fn flush(&mut self) -> ControlFlow<()> {
        (self.receiver)(&self.batch[..core::mem::take(&mut self.count)])
    }
}
