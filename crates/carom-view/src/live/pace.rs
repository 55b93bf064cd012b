//! Whether to step: pause, single steps and slow motion.

use std::ops::RangeInclusive;
use std::thread;
use std::time::{Duration, Instant};

const SPEEDS: RangeInclusive<f64> = 0.01..=1.0;

/// A program that has fallen further behind the clock than this does not hurry to catch up.
const LONGEST_DEBT: Duration = Duration::from_millis(50);

pub(super) struct Pace {
    pub is_paused: bool,
    /// Whether the program itself asked for the pause, which then lasts while no one watches.
    pub is_held: bool,
    pub speed: f64,
    /// The single steps that were asked for.
    owed: u32,
    /// When the last step of slow motion was due.
    stepped: Instant,
    /// When the last wait was to end.
    woke: Instant,
}

impl Pace {
    pub(super) fn new() -> Self {
        let now = Instant::now();
        Self { is_paused: false, is_held: false, speed: 1.0, owed: 0, stepped: now, woke: now }
    }

    pub(super) fn resume(&mut self) {
        (self.is_paused, self.is_held, self.owed) = (false, false, 0);
    }

    pub(super) fn step_once(&mut self) {
        (self.is_paused, self.owed) = (true, self.owed.saturating_add(1));
    }

    pub(super) fn set_speed(&mut self, speed: f64) -> Result<(), String> {
        if !SPEEDS.contains(&speed) {
            return Err(format!("the speed must be from 0.01 to 1, but is {speed}"));
        }
        self.speed = speed;
        Ok(())
    }

    /// At full speed the program keeps its own time. Slow motion goes by the clock, since a loop that skips its step
    /// may come round again at once.
    pub(super) fn takes_step(&mut self, dt: Duration) -> bool {
        if self.is_paused {
            return self.owed.checked_sub(1).map(|left| self.owed = left).is_some();
        }
        if self.speed == 1.0 {
            return true;
        }
        let (now, due) = (Instant::now(), self.stepped + dt.div_f64(self.speed));
        if now >= due {
            self.stepped = if now - due > LONGEST_DEBT { now } else { due };
        }
        now >= due
    }

    pub(super) fn wait(&mut self, dt: Duration) {
        let (now, due) = (Instant::now(), self.woke + dt);
        self.woke = if now.saturating_duration_since(due) > LONGEST_DEBT { now } else { due };
        thread::sleep(due.saturating_duration_since(now));
    }
}
