//! Work that is shared out among threads, and comes back as if one had done it.
//!
//! A list is cut into *shares* that follow each other. Each share writes to its own items and its own output, and the
//! outputs are read in the order of the shares. So no result shows how many there were, or who took which.
//!
//! | Module | Job |
//! |---|---|
//! | `board` | Hands shares to the calling thread and to helpers on a rayon pool |
//! | `shared` | The unsafe code: rows that several threads write |
//! | `claims` | The check, in debug builds, that no two shares meet in a row |

#[cfg(feature = "parallel")]
mod board;
mod claims;
mod shared;

use crate::WorldError;
use alloc::vec::Vec;
use core::ops::Range;

pub(crate) use shared::{Shared, SharedTable};

/// Each thread gets this many shares, so that one that is early has something to take over.
const SHARES_EACH: usize = 4;

/// The threads of a world.
#[derive(Default)]
pub(crate) struct Crew {
    #[cfg(feature = "parallel")]
    team: Option<board::Team>,
    /// How many threads the step that runs may use besides its own.
    helpers: usize,
}

impl Clone for Crew {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    fn clone_from(&mut self, source: &Self) {
        #[cfg(feature = "parallel")]
        self.team.clone_from(&source.team);
    }
}

#[cfg(feature = "parallel")]
impl Crew {
    pub fn new(threads: u32, shared_pool: bool) -> Result<Self, WorldError> {
        let team = (threads > 1).then(|| board::Team::new(threads as usize - 1, shared_pool)).transpose()?;
        Ok(Self { team, helpers: 0 })
    }

    /// Says whether there is work for helpers from now on. Without any they go back to their pool.
    pub fn set_busy(&mut self, is_busy: bool) {
        self.helpers = self.team.as_ref().map_or(0, |team| team.set_busy(is_busy));
    }

    fn run(&self, shares: usize, job: &(dyn Fn(usize) + Sync)) {
        let round = claims::Round::new();
        self.team.iter().for_each(|team| team.run(shares, &|share| round.within(share, || job(share))));
    }
}

#[cfg(not(feature = "parallel"))]
impl Crew {
    pub fn new(threads: u32, _: bool) -> Result<Self, WorldError> {
        let refused = || crate::error::invalid("threads", "1 without the feature `parallel`", threads);
        if threads == 1 { Ok(Self::default()) } else { Err(refused()) }
    }

    pub fn set_busy(&mut self, _: bool) {}

    fn run(&self, shares: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..shares).for_each(job);
    }
}

impl Crew {
    #[inline(always)]
    pub fn threads(&self) -> usize {
        if cfg!(feature = "parallel") { self.helpers + 1 } else { 1 }
    }

    /// Calls `task` with each item and its place. Fewer than `grain` items are not worth a share of their own.
    #[inline(always)]
    pub fn each<T: Send>(&self, items: &mut [T], grain: usize, task: impl Fn(usize, &mut T) + Sync) {
        self.each_into(items, grain, &mut Outputs::default(), |place, item, ()| task(place, item));
    }

    /// The same for a task that has something to tell.
    #[inline(always)]
    pub fn each_into<T: Send, O: Default + Send>(
        &self,
        items: &mut [T],
        grain: usize,
        outputs: &mut Outputs<O>,
        task: impl Fn(usize, &mut T, &mut O) + Sync,
    ) {
        let (count, items) = (items.len(), Shared::new(items, self));
        self.split(count, grain, outputs, |range, output| {
            let first = range.start;
            items.with_range(range, |items| (first..).zip(items).for_each(|(place, item)| task(place, item, output)));
        });
    }

    /// Calls `task` with ranges that make up `0..count`.
    #[inline(always)]
    pub fn split<O: Default + Send>(
        &self,
        count: usize,
        grain: usize,
        outputs: &mut Outputs<O>,
        task: impl Fn(Range<usize>, &mut O) + Sync,
    ) {
        let shares = if self.threads() > 1 { (count / grain).min(self.threads() * SHARES_EACH) } else { 1 };
        if shares < 2 {
            return if count > 0 {
                task(0..count, outputs.last())
            };
        }
        let outputs = Shared::new(outputs.add(shares), self);
        let start = |share: usize| (count as u64 * share as u64 / shares as u64) as usize;
        self.run(shares, &|share| {
            outputs.with(share as u32, |output| task(start(share)..start(share + 1), &mut output.0))
        });
    }
}

/// A value that shares no cache line with another, so that threads do not take it from each other.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

/// What shares have told, in their order. The buffers are kept, and their reader must leave them empty.
#[derive(Default)]
pub(crate) struct Outputs<O> {
    buffers: Vec<Apart<O>>,
    used: usize,
}

impl<O: Default> Outputs<O> {
    fn add(&mut self, count: usize) -> &mut [Apart<O>] {
        self.used += count;
        self.buffers.resize_with(self.buffers.len().max(self.used), Apart::default);
        &mut self.buffers[self.used - count..self.used]
    }

    /// Where to tell what comes after all else.
    #[inline]
    pub fn last(&mut self) -> &mut O {
        if self.used == 0 { &mut self.add(1)[0].0 } else { &mut self.buffers[self.used - 1].0 }
    }

    /// The buffers that have been written to. The next task starts over.
    pub fn finish(&mut self) -> impl DoubleEndedIterator<Item = &mut O> {
        self.buffers[..core::mem::take(&mut self.used)].iter_mut().map(|buffer| &mut buffer.0)
    }
}

impl<T> Outputs<Vec<T>> {
    /// Takes out all that was told. It must be read to the end.
    pub fn drain(&mut self) -> impl DoubleEndedIterator<Item = T> {
        self.finish().flat_map(|buffer| buffer.drain(..))
    }

    pub fn append_to(&mut self, list: &mut Vec<T>) {
        self.finish().for_each(|buffer| list.append(buffer));
    }
}
