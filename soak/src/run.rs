//! Steps a scenario in an engine, and asks every law after every step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, ensure};
use carom_math::Scalar;
use carom_scenes::Motion;
use carom_scenes::random::Scenario;

use crate::engine::{Engine, Simulation};
use crate::laws::{INSIDE, LAWS, Law, Reading, Watcher};
use crate::moment::Moment;
use crate::{describe, edits};

/// A world that has blown up says nothing more, and can be slow to step. So a run ends this many seconds after a
/// severe breach, or at once if a severe figure is so many times its bound.
const AFTERMATH: f32 = 0.25;
const HOPELESS: f32 = 1e5;

/// A body with a coordinate or a speed past this is as lost as one whose numbers are not finite.
const LARGEST: f32 = 1e12;

/// The worst that a run did against one law.
#[derive(Clone, Debug)]
pub struct Breach {
    /// That law.
    pub law: Law,
    /// When it was first broken, in seconds.
    pub time: f32,
    /// The worst reading.
    pub reading: Reading,
    /// The bodies and the joint of that reading, in words.
    pub culprits: String,
}

/// Runs a scenario, and gives the laws that it breaks.
pub fn judge(engine: &Engine, scenario: &Scenario) -> Result<Vec<Breach>> {
    observe(engine, scenario, LAWS, |_, _| Ok(()))
}

/// The same for some laws, but shows `observer` the moment after each step, and the reading of each.
pub(crate) fn observe(
    engine: &Engine,
    scenario: &Scenario,
    laws: &[Law],
    mut observer: impl FnMut(&Moment, &[Option<Reading>]) -> Result<()>,
) -> Result<Vec<Breach>> {
    let is_step = |dt: &f32| *dt > 0.0 && dt.is_finite();
    ensure!(scenario.steps.iter().all(is_step), "steps must be positive and finite, but are {:?}", scenario.steps);
    let (mut simulation, mut now) = ((engine.build)(scenario)?, Moment::start(scenario)?);
    let watches = laws.iter().map(|law| match law.watch {
        Watcher::Moments(watch) => Ok(watch(&now)),
        Watcher::Reruns(watch) => watch(engine, scenario),
    });
    let mut watches = watches.collect::<Result<Vec<_>>>()?;
    let (mut breaches, mut edits, mut end) = (Vec::new(), scenario.edits.iter().peekable(), f32::INFINITY);
    for &dt in scenario.steps.iter().cycle() {
        while let Some(edit) = edits.next_if(|edit| edit.time <= now.time) {
            if let Some(after) = edits::make(edit, &now, &mut *simulation)? {
                watches.iter_mut().for_each(|watch| watch.edited(&now, &after, edit));
                now = after;
            }
        }
        (now.time, now.dt) = (now.time + dt, dt);
        match step(&mut *simulation, dt) {
            Ok(motions) => now.update(&motions),
            Err(error) => {
                let fastest = now.dynamic().max_by(|&a, &b| now.top_speed(a).total_cmp(&now.top_speed(b)));
                let lost = Reading::new(&format!("{error}:"), f32::INFINITY, 1.0, fastest.as_slice());
                note(&mut breaches, INSIDE, &Reading { is_severe: true, ..lost }, &now);
                break;
            }
        }
        let readings = watches.iter_mut().map(|watch| watch.read(&now)).collect::<Result<Vec<_>>>()?;
        observer(&now, &readings)?;
        for (&law, reading) in laws.iter().zip(&readings).filter_map(|(law, it)| Some((law, it.as_ref()?))) {
            note(&mut breaches, law, reading, &now);
            if reading.is_severe {
                end = end.at_most(now.time + if reading.excess() > HOPELESS { 0.0 } else { AFTERMATH });
            }
        }
        let is_over = now.time >= scenario.duration || (edits.peek().is_none() && now.are_all_asleep());
        if now.time >= end || (is_over && !watches.iter().any(|watch| watch.is_waiting(&now))) {
            break;
        }
    }
    Ok(breaches)
}

/// Fails if the engine fails, panics, or loses a body.
pub(crate) fn step(simulation: &mut dyn Simulation, dt: f32) -> Result<Vec<Motion>> {
    catch_unwind(AssertUnwindSafe(|| simulation.step(dt))).map_err(|_| anyhow!("the engine panicked"))??;
    let motions = simulation.motions();
    let is_sound = |it: &Motion| {
        let is_turn = (it.rotation.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 0.01;
        is_turn && [it.position, it.velocity, it.spin].as_flattened().iter().all(|number| number.abs() < LARGEST)
    };
    ensure!(motions.iter().all(is_sound), "a body's numbers are out of range");
    Ok(motions)
}

/// Keeps a reading that breaks its law, if it is the worst so far.
fn note(breaches: &mut Vec<Breach>, law: Law, reading: &Reading, now: &Moment) {
    let breach = |time| Breach { law, time, reading: reading.clone(), culprits: describe::culprits(now, reading) };
    match breaches.iter_mut().find(|known| known.law.name == law.name) {
        Some(known) if reading.compare(&known.reading).is_gt() => *known = breach(known.time),
        None if reading.figure > reading.bound => breaches.push(breach(now.time)),
        _ => {}
    }
}
