//! The showing of one world, from its first frame until another takes its place.

use std::sync::Arc;
use std::time::{Duration, Instant};

use carom_dynamics::{Counters, Timings};
use carom_narrow::QuerySpace;

use super::Request;
use super::connection::MAX_COMMANDS;
use super::pace::Pace;
use super::protocol::{Command, Opening, Status, Update};
use super::watcher::Watcher;
use crate::cast::Cast;
use crate::format::Heading;
use crate::frame::Frame;
use crate::moment::spell;
use crate::names::Names;
use crate::sketch::Sketch;
use crate::subject::{Hand, Refusal, Source};

/// A program that steps faster than this shows only some of its steps.
const LEAST_INTERVAL: Duration = Duration::from_millis(7);

/// So often a world that makes no step is shown anyway, since its program may have edited it.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);

/// The bodies whose looks are checked for each step of a running world. See [`Cast::capture`].
const CHECKS: u64 = 128;

/// What outlasts a world.
pub(super) struct House {
    pub watchers: Vec<Watcher>,
    pub pace: Pace,
    pub heading: Heading,
    pub names: Arc<Names>,
    /// The marks that are on show.
    pub marks: Arc<Sketch>,
    /// `None` unless the program sees to restarts.
    pub scenes: Option<Vec<String>>,
    pub request: Option<Request>,
}

pub(super) struct Session<S: QuerySpace, W> {
    /// What a restart goes back to.
    first: Option<W>,
    cast: Cast<S>,
    opening: Arc<Opening>,
    step: u64,
    time: f64,
    /// The step of the last frame, and when that was taken.
    shown: Option<(u64, Instant)>,
    /// Whether the world has a timer of the viewer's.
    is_timing: bool,
}

impl<S: QuerySpace, W: Source<S>> Session<S, W> {
    pub(super) fn new(world: &W, house: &House) -> Self {
        Self::starting_from(world, house.scenes.is_none().then(|| world.clone()), house)
    }

    fn starting_from(world: &W, first: Option<W>, house: &House) -> Self {
        let opening = Arc::new(Opening {
            heading: house.heading.clone(),
            dimension: S::DIM,
            layers: W::OVERLAYS.layers().collect(),
            scenes: house.scenes.clone().unwrap_or_default(),
            has_dynamics: world.steps().is_some(),
        });
        Self { first, cast: Cast::new(), opening, step: 0, time: 0.0, shown: None, is_timing: false }
    }

    /// Gives whether to step. `has_stepped` is what the last call gave.
    pub(super) fn show(&mut self, world: &mut W, dt: Duration, has_stepped: bool, house: &mut House) -> bool {
        let step = world.steps().unwrap_or(self.step + u64::from(has_stepped));
        self.time += (step as f64 - self.step as f64) * dt.as_secs_f64();
        self.step = step;
        if house.watchers.is_empty() {
            return !house.pace.is_held;
        }
        self.obey_all(world, house);
        self.keep_time(world, has_stepped, house);
        self.publish(world, dt.as_secs_f64(), house);
        house.pace.takes_step(dt)
    }

    fn obey_all(&mut self, world: &mut W, house: &mut House) {
        let mut has_obeyed = false;
        for index in 0..house.watchers.len() {
            for _ in 0..MAX_COMMANDS {
                let Some(command) = house.watchers[index].next_command() else { break };
                has_obeyed |= !matches!(command, Command::Ready);
                if let Err(refusal) = self.obey(command, index, world, house) {
                    house.watchers[index].refusal = Some(refusal.to_string());
                }
            }
        }
        for gone in house.watchers.extract_if(.., |watcher| watcher.is_gone) {
            gone.hand.into_iter().for_each(|hand| world.release(hand));
        }
        house.watchers.iter_mut().for_each(|watcher| watcher.is_behind |= has_obeyed);
    }

    fn obey(&mut self, command: Command, from: usize, world: &mut W, house: &mut House) -> Result<(), Refusal> {
        let watcher = &mut house.watchers[from];
        match command {
            Command::Ready => {}
            Command::Pause => house.pace.is_paused = true,
            Command::Resume => house.pace.resume(),
            Command::Step => house.pace.step_once(),
            Command::Speed { speed } => house.pace.set_speed(speed)?,
            Command::Restart => self.restart(world, house),
            Command::Choose { scene } => {
                let name = self.opening.scenes.get(scene).ok_or_else(|| format!("there is no scene {scene}"))?;
                house.request = Some(Request::Scene(name.clone()));
            }
            Command::Watch { layers, body } => {
                (watcher.layers, watcher.selected) = (layers, body.and_then(|id| self.cast.find(&id)));
            }
            Command::Pull { body, point, target } => {
                let body = self.cast.find(&body);
                watcher.hand.take_if(|hand| Some(hand.body) != body).into_iter().for_each(|hand| world.release(hand));
                if let Some(body) = body {
                    let hand = watcher.hand.get_or_insert(Hand::new(body, point, target));
                    hand.target = target;
                    world.pull(hand, !house.pace.is_paused)?;
                }
            }
            Command::Release => watcher.hand.take().into_iter().for_each(|hand| world.release(hand)),
            Command::Throw(throw) => world.throw(&throw)?,
        }
        Ok(())
    }

    fn restart(&mut self, world: &mut W, house: &mut House) {
        let Some(first) = self.first.take() else {
            house.request = Some(Request::Restart);
            return;
        };
        world.clone_from(&first);
        house.watchers.iter_mut().for_each(|watcher| watcher.hand = None);
        *self = Self::starting_from(world, Some(first), house);
    }

    /// Lends the world a timer while it is watched, unless it has one.
    fn keep_time(&mut self, world: &mut W, has_stepped: bool, house: &House) {
        if house.watchers.is_empty() && self.is_timing {
            world.set_timed(false);
            self.is_timing = false;
        } else if has_stepped && !house.watchers.is_empty() && world.timings().is_some_and(|it| it.total().is_zero()) {
            world.set_timed(true);
            self.is_timing = true;
        }
    }

    fn publish(&mut self, world: &W, dt: f64, house: &mut House) {
        self.step = world.steps().unwrap_or(self.step);
        let since = self.shown.map_or(Duration::MAX, |(_, when)| when.elapsed());
        let has_moved = self.shown.is_none_or(|(step, _)| step != self.step);
        house.watchers.iter_mut().for_each(|watcher| watcher.is_behind |= has_moved || since > IDLE_INTERVAL);
        let is_due = |watcher: &Watcher| watcher.is_behind && watcher.has_room();
        if since < LEAST_INTERVAL || !house.watchers.iter().any(is_due) {
            return;
        }
        let steps = self.shown.replace((self.step, Instant::now())).map_or(0, |(step, _)| step.abs_diff(self.step));
        let checks = if house.pace.is_paused || steps == 0 { u64::MAX } else { steps.saturating_mul(CHECKS) };

        let audience = || house.watchers.iter().filter(|watcher| is_due(watcher));
        let moment = self.cast.capture(world, checks.try_into().unwrap_or(usize::MAX));
        let layers = W::OVERLAYS.layers().filter(|layer| audience().any(|watcher| watcher.layers.contains(layer)));
        let selected = audience().filter_map(|watcher| watcher.selected);
        let status = Status {
            step: self.step,
            time: self.time,
            paused: house.pace.is_paused,
            speed: house.pace.speed,
            timings: world.timings().map(stages).unwrap_or_default(),
            counters: world.counters().map(counts).unwrap_or_default(),
            details: selected.filter_map(|body| Some((spell(body), world.describe(body, dt)?))).collect(),
        };
        let frame = Frame::new(world, moment, layers, house.marks.clone(), dt);
        let update = Arc::new(Update { opening: self.opening.clone(), names: house.names.clone(), frame, status });
        house.watchers.iter_mut().filter(|watcher| is_due(watcher)).for_each(|watcher| watcher.send(&update));
    }
}

fn stages(Timings { pairs, contacts, solve, sweep, sensors, report, .. }: Timings) -> Vec<(&'static str, f64)> {
    let names = ["pairs", "contacts", "solve", "sweep", "sensors", "report"];
    names.into_iter().zip([pairs, contacts, solve, sweep, sensors, report].map(|it| 1e3 * it.as_secs_f64())).collect()
}

fn counts(counters: Counters) -> Vec<(&'static str, usize)> {
    vec![
        ("bodies", counters.bodies),
        ("colliders", counters.colliders),
        ("awake", counters.awake),
        ("joints", counters.joints),
        ("pairs", counters.pairs),
        ("collided", counters.collided),
        ("manifolds", counters.manifolds),
        ("in sensors", counters.sensor_pairs),
        ("colors", counters.colors),
        ("uncolored", counters.uncolored),
        ("swept", counters.swept),
        ("stopped", counters.stopped),
    ]
}
