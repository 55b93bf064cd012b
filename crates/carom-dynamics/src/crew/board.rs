//! Hands out the shares of one job after another.
//!
//! A step has about a hundred jobs of some microseconds each, which is too fine for a task each on a pool. So a helper
//! is one task that stays while jobs keep coming. The calling thread works too, and takes over the shares of a helper
//! that is not there: it never waits for one that has not started. Whoever does wait gives way to other threads at once,
//! and sleeps or leaves soon after.

use super::Apart;
use super::shared::Posted;
use crate::WorldError;
use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::{format, vec::Vec};
use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use core::time::Duration;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{panic, thread};

/// How often a thread looks before it gives way to others. That takes about as long as giving way does.
const SPINS: u32 = 64;

/// How long it goes on looking. Waking a thread takes a fifth of this.
const PATIENCE: Duration = Duration::from_micros(250);

/// Helpers, and where they come from.
pub(super) struct Team {
    /// `None` for the pool that the caller is in, or else rayon's global one. A pool is whole after any panic.
    pool: Option<AssertUnwindSafe<Arc<ThreadPool>>>,
    board: Arc<Board>,
}

#[derive(Default)]
struct Board {
    /// For each thread, the caller first.
    seats: Vec<Apart<Seat>>,
    /// Whether a helper has each seat, or is on its way to it.
    is_taken: Vec<AtomicBool>,
    is_busy: Apart<AtomicBool>,
    job: Posted,
    /// The shares that are not yet handed back.
    open: Apart<AtomicUsize>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

#[derive(Default)]
struct Seat {
    /// The first share that is left for this thread in the lower half, and the end of them in the upper. A thread gets
    /// the same part of each list, which so stays in its cache.
    shares: AtomicU32,
}

impl Team {
    pub fn new(helpers: usize, shared_pool: bool) -> Result<Self, WorldError> {
        let own =
            || ThreadPoolBuilder::new().num_threads(helpers).thread_name(|it| format!("carom {}", it + 1)).build();
        let pool = (!shared_pool).then(own).transpose();
        let pool =
            pool.map_err(|error| WorldError::NoThreads { threads: helpers as u32 + 1, reason: error.to_string() })?;
        Ok(Self { pool: pool.map(|pool| AssertUnwindSafe(Arc::new(pool))), board: Board::new(helpers + 1) })
    }

    /// Gives the number of helpers to count on.
    pub fn set_busy(&self, is_busy: bool) -> usize {
        self.board.is_busy.0.store(is_busy, Relaxed);
        if is_busy { self.board.seats.len() - 1 } else { 0 }
    }

    /// Calls `job` with each number below `shares`, and returns when all calls have.
    pub fn run(&self, shares: usize, job: &(dyn Fn(usize) + Sync)) {
        let (board, seats) = (&*self.board, self.board.seats.len().min(shares));
        self.call_helpers(seats);
        board.job.post(&job);
        board.open.0.store(shares, Relaxed);
        for (number, Apart(seat)) in board.seats[..seats].iter().enumerate() {
            let [start, end] = [number, number + 1].map(|number| (shares * number).div_ceil(seats) as u32);
            seat.shares.store(end << 16 | start, Release);
        }
        board.work(0);
        // The core that this frees lets a helper finish that has lost its own.
        while !wait_for(|| board.open.0.load(Acquire) == 0) {
            thread::sleep(PATIENCE / 5);
        }
        if let Some(payload) = board.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
            panic::resume_unwind(payload);
        }
    }

    fn call_helpers(&self, seats: usize) {
        for number in (1..seats).filter(|&number| !self.board.is_taken[number].load(Relaxed)) {
            self.board.is_taken[number].store(true, Relaxed);
            let board = Arc::clone(&self.board);
            match &self.pool {
                Some(pool) => pool.spawn(move || board.help(number)),
                None => rayon::spawn(move || board.help(number)),
            }
        }
    }
}

/// A copy has the same pool, and a board of its own.
impl Clone for Team {
    fn clone(&self) -> Self {
        let pool = self.pool.as_deref().cloned().map(AssertUnwindSafe);
        Self { pool, board: Board::new(self.board.seats.len()) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.pool = source.pool.as_deref().cloned().map(AssertUnwindSafe);
        if self.board.seats.len() != source.board.seats.len() {
            self.board = Board::new(source.board.seats.len());
        }
    }
}

impl Board {
    fn new(threads: usize) -> Arc<Self> {
        let (seats, is_taken) = (0..threads).map(|_| (Apart::<Seat>::default(), AtomicBool::new(false))).unzip();
        Arc::new(Self { seats, is_taken, ..Self::default() })
    }

    fn help(&self, number: usize) {
        let (Apart(own), Apart(is_busy)) = (&self.seats[number], &self.is_busy);
        let has_shares = || !is_empty(own.shares.load(Relaxed));
        while wait_for(|| has_shares() || !is_busy.load(Relaxed)) && has_shares() {
            self.work(number);
        }
        self.is_taken[number].store(false, Relaxed);
    }

    /// Takes the shares of a seat from the front, and then those of the others from the back.
    fn work(&self, number: usize) {
        let mut done = 0;
        for other in (number..self.seats.len()).chain(0..number) {
            while let Some(share) = self.seats[other].0.take(other == number) {
                if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| self.job.call(share))) {
                    *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
                }
                done += 1;
            }
        }
        if done > 0 {
            self.open.0.fetch_sub(done, AcqRel);
        }
    }
}

impl Seat {
    fn take(&self, from_front: bool) -> Option<usize> {
        let rest = |shares: u32| (!is_empty(shares)).then(|| if from_front { shares + 1 } else { shares - (1 << 16) });
        let shares = self.shares.fetch_update(Acquire, Relaxed, rest).ok()?;
        Some(if from_front { shares & 0xFFFF } else { (shares >> 16) - 1 } as usize)
    }
}

fn is_empty(shares: u32) -> bool {
    shares & 0xFFFF == shares >> 16
}

/// Whether something has come to hold before patience ran out.
fn wait_for(holds: impl Fn() -> bool) -> bool {
    let mut since = None;
    loop {
        for _ in 0..SPINS {
            if holds() {
                return true;
            }
            core::hint::spin_loop();
        }
        if since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return false;
        }
        thread::yield_now();
    }
}
