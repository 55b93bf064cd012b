//! How much each stage of the step had to do, and how long it took.

use core::time::Duration;

/// The size of a world, and the work of its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// All bodies.
    pub bodies: usize,
    /// All colliders.
    pub colliders: usize,
    /// All joints.
    pub joints: usize,
    /// The dynamic bodies that do not sleep, and the kinematic ones that move.
    pub awake: usize,
    /// Pairs of solid colliders that are near each other.
    pub pairs: usize,
    /// How often the step collided a pair. The others kept what they had.
    pub collided: usize,
    /// The manifolds that the solver holds: those of awake bodies.
    pub manifolds: usize,
    /// How many colors the manifolds take.
    pub colors: usize,
    /// The manifolds that found no color, and are solved one by one.
    pub uncolored: usize,
    /// The most substeps that an island took.
    pub substeps: usize,
    /// The bodies whose islands took more substeps than the fewest.
    pub refined: usize,
    /// How often a body was solved again, with more substeps.
    pub retried: usize,
    /// The contacts and joints that gave way by more than is tolerated, since their islands had met the
    /// [budget](crate::Settings#structfield.substep_budget).
    pub capped: usize,
    /// How often a pair moved far enough for its size to be swept.
    pub swept: usize,
    /// The manifolds that were made at a time of impact.
    pub stopped: usize,
    /// Colliders that are near a sensor or in it.
    pub sensor_pairs: usize,
}

/// How long each stage of the last step took. All are 0 unless the world [has a timer](crate::World::set_timer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// Finding colliders that are near each other.
    pub pairs: Duration,
    /// Colliding them, and keeping the constraints in their colors.
    pub contacts: Duration,
    /// The substeps, and colliding fast pairs again between them.
    pub solve: Duration,
    /// Stretching the boxes of fast bodies over their ways.
    pub sweep: Duration,
    /// Finding who is in a sensor.
    pub sensors: Duration,
    /// Poses, bounds, events and sleep.
    pub report: Duration,
}

impl Timings {
    /// The whole step.
    pub fn total(&self) -> Duration {
        [self.pairs, self.contacts, self.solve, self.sweep, self.sensors, self.report]
            .iter()
            .fold(Duration::ZERO, |sum, &stage| sum.saturating_add(stage))
    }
}

/// The time since this was first called: a [timer](crate::World::set_timer) for targets that have a system clock.
#[cfg(feature = "std")]
pub fn system_timer() -> Duration {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Stopwatch {
    pub timer: Option<fn() -> Duration>,
    pub timings: Timings,
    last: Duration,
}

impl Stopwatch {
    pub fn start(&mut self) {
        (self.timings, self.last) = (Timings::default(), self.timer.map_or(Duration::ZERO, |now| now()));
    }

    /// Adds the time since the last call to a stage.
    pub fn lap(&mut self, stage: impl FnOnce(&mut Timings) -> &mut Duration) {
        if let Some(now) = self.timer.map(|now| now()) {
            let stage = stage(&mut self.timings);
            *stage = stage.saturating_add(now.saturating_sub(core::mem::replace(&mut self.last, now)));
        }
    }
}
