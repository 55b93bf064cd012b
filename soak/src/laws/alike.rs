//! What `frame` and `fine` share: whether two runs go alike, for as long as the scene is not chaotic.
//!
//! Chaos is measured by twins of the more trusted run, whose starts are nudged. A body may be off by its tolerance, and by
//! a multiple of how far the twins have spread. Once a twin is itself off by the tolerance, nothing more is judged.
//! A twin can only excuse, so each is run only when there is something to excuse.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Edit, Scenario};

use super::{Reading, Watch};
use crate::engine::Engine;
use crate::moment::Moment;
use crate::rerun::Rerun;

/// So many steps are compared. Few scenes are orderly for longer, and this bounds the cost.
const HORIZON: usize = 60;

/// The tolerance: in meters, as a share of a body's size, and as a share of the way that its rim has gone.
const LEAST: f32 = 0.002;
const OF_SIZE: f32 = 0.1;
const OF_WAY: f32 = 0.05;

/// A step may round a position by this share of its distance from the origin: half a unit in the last place, 4 times.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// The most twins, the share by which their starts are off, and the multiple of their spread that is allowed. So an
/// engine is excused what an error of 1% at the start would do.
const TWINS: usize = 8;
const NUDGE: f32 = 0.002;
const SPREADS: f32 = 5.0;

/// Which run is nearer to mechanics. An engine's own jitter in the other must not pass for chaos.
#[derive(Clone, Copy)]
pub(super) enum Trusted {
    Run,
    /// The first of them.
    Rerun,
}

pub(super) struct Alike {
    engine: Engine,
    scenario: Scenario,
    /// Each with what a reading calls it.
    reruns: Vec<(&'static str, Rerun)>,
    trusted: Trusted,
    history: Vec<Record>,
    twins: Vec<Rerun>,
    /// For each body, in meters: the part of its tolerance that grows, and the most that a twin has been off.
    earned: Vec<f32>,
    spreads: Vec<f32>,
    /// Whether the scene has turned chaotic, has been edited, or has broken the law.
    is_over: bool,
}

/// The trusted run after one step.
struct Record {
    dt: f32,
    poses: Vec<Pose>,
    tolerances: Vec<f32>,
}

/// No point of a body is farther from itself in two poses.
fn distance(now: &Moment, body: usize, a: &[Pose], b: &[Pose]) -> f32 {
    let (solid, a, b) = (&now.solids[body], a[body], b[body]);
    // 2 sin(angle / 2), whichever sign the quaternions have.
    let chord = 2.0 * (a.rotation.inverse() * b.rotation).xyz().length();
    a.transform_point(solid.center).distance(b.transform_point(solid.center)) + chord * solid.reach
}

impl Alike {
    pub fn new(engine: &Engine, scenario: &Scenario, reruns: Vec<(&'static str, Rerun)>, trusted: Trusted) -> Self {
        let (earned, spreads) = (vec![0.0; scenario.bodies.len()], vec![0.0; scenario.bodies.len()]);
        // Scripts are written for one frame and one length of step.
        let (history, twins, is_over) = (Vec::new(), Vec::new(), scenario.is_scripted());
        Self { engine: *engine, scenario: scenario.clone(), reruns, trusted, history, twins, earned, spreads, is_over }
    }

    /// After the last step, for each body.
    fn tolerances(&mut self, now: &Moment, poses: &[Pose]) -> Vec<f32> {
        let tolerance = |(body, earned): (usize, &mut f32)| {
            let roundings =
                self.reruns.iter().map(|(_, it)| it.parts as f32 * (poses[body].position + it.shift()).length());
            *earned += OF_WAY * now.travel(body) + ROUNDING * roundings.fold(0.0, f32::at_least);
            LEAST + OF_SIZE * now.solids[body].size + *earned
        };
        self.earned.iter_mut().enumerate().map(tolerance).collect()
    }

    /// Takes a twin through a step of the history.
    fn follow(&mut self, now: &Moment, twin: usize, step: usize) {
        let record = &self.history[step];
        let poses = self.twins[twin].advance(record.dt);
        for body in now.dynamic() {
            let off = poses.as_ref().map_or(f32::INFINITY, |poses| distance(now, body, poses, &record.poses));
            self.spreads[body] = self.spreads[body].at_least(off);
            self.is_over |= off > record.tolerances[body];
        }
    }

    fn add_twin(&mut self, now: &Moment) -> Result<()> {
        let (twin, sizes) = (self.twins.len(), now.solids.iter().map(|solid| solid.size).collect::<Vec<_>>());
        let parts = match self.trusted {
            Trusted::Run => 1,
            Trusted::Rerun => self.reruns[0].1.parts,
        };
        self.twins.push(Rerun::new(&self.engine, &self.scenario.nudged(twin as u64, NUDGE, &sizes), parts)?);
        for step in 0..self.history.len() {
            if !self.is_over {
                self.follow(now, twin, step);
            }
        }
        Ok(())
    }

    /// The body that is most off, against what it is allowed. All are lost with a rerun that has failed.
    fn worst(&self, now: &Moment, poses: &[Pose], others: &[Option<Vec<Pose>>]) -> Option<Reading> {
        let tolerances = &self.history.last()?.tolerances;
        let readings = self.reruns.iter().zip(others).flat_map(|((what, _), other)| {
            now.dynamic().map(move |body| {
                let off = other.as_ref().map_or(f32::INFINITY, |other| distance(now, body, poses, other));
                Reading::new(what, 1e3 * off, 1e3 * (tolerances[body] + SPREADS * self.spreads[body]), [body])
            })
        });
        readings.max_by(Reading::compare)
    }
}

impl Watch for Alike {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        if self.is_over || self.history.len() == HORIZON {
            return Ok(None);
        }
        let poses: Vec<_> = (0..now.solids.len()).map(|body| now.in_world(now.pose(body))).collect();
        let others: Vec<_> = self.reruns.iter_mut().map(|(_, rerun)| rerun.advance(now.dt)).collect();
        let trusted = match (self.trusted, &others[0]) {
            (Trusted::Rerun, Some(other)) => other.clone(),
            _ => poses.clone(),
        };
        let tolerances = self.tolerances(now, &poses);
        self.history.push(Record { dt: now.dt, poses: trusted, tolerances });
        (0..self.twins.len()).for_each(|twin| self.follow(now, twin, self.history.len() - 1));

        while !self.is_over {
            let worst = self.worst(now, &poses, &others);
            let is_off = worst.as_ref().is_some_and(|it| it.figure > it.bound);
            if !is_off || self.twins.len() == TWINS {
                self.is_over = is_off;
                return Ok(worst);
            }
            self.add_twin(now)?;
        }
        Ok(None)
    }

    /// Whether an edit is made depends on where the bodies are, so two runs need not get the same.
    fn edited(&mut self, _: &Moment, _: &Moment, _: &Edit) {
        self.is_over = true;
    }

    /// The run may have fallen asleep where a rerun has not.
    fn is_waiting(&self, now: &Moment) -> bool {
        !self.is_over && self.history.len() < HORIZON && now.time < now.scenario.duration
    }
}
