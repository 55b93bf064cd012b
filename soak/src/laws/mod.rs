//! The laws. Each has a file and a line in [`LAWS`], and sees nothing of an engine but poses and velocities.

mod actors;
mod alike;
mod closed;
mod energy;
mod fine;
mod frame;
mod inside;
mod rest;
mod rigid;

use anyhow::Result;
use carom_scenes::random::{Edit, Scenario};

use crate::engine::Engine;
use crate::moment::Moment;

pub(crate) use inside::INSIDE;

/// Something that holds in every scenario.
#[derive(Clone, Copy, Debug)]
pub struct Law {
    /// What the command line calls it.
    pub name: &'static str,
    /// The unit of its figure.
    pub unit: &'static str,
    pub(crate) watch: Watcher,
}

/// How a law starts to watch a run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Watcher {
    /// It looks at that run alone.
    Moments(fn(&Moment) -> Box<dyn Watch>),
    /// It runs the scenario again beside it.
    Reruns(fn(&Engine, &Scenario) -> Result<Box<dyn Watch>>),
}

impl Law {
    /// Whether it compares the run with others, which takes many times as long as the run.
    pub fn reruns(&self) -> bool {
        matches!(self.watch, Watcher::Reruns(_))
    }
}

/// The laws that cost no further run, and the one of this name.
pub(crate) fn cheap_laws_and(name: Option<&str>) -> Vec<Law> {
    LAWS.iter().filter(|law| !law.reruns() || Some(law.name) == name).copied().collect()
}

/// All laws.
pub const LAWS: &[Law] = &[energy::ENERGY, INSIDE, closed::CLOSED, rigid::RIGID, rest::REST, frame::FRAME, fine::FINE];

/// A law in the course of one run.
pub(crate) trait Watch {
    /// The worst that there is to see after a step, if there is anything.
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>>;

    /// Learns of an edit that has been made.
    fn edited(&mut self, before: &Moment, after: &Moment, edit: &Edit);

    /// Whether it needs the run to go on past the scenario's duration, or when all sleeps.
    fn is_waiting(&self, _now: &Moment) -> bool {
        false
    }
}

/// What a law measured at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// What the figure is.
    pub what: String,
    /// In the law's unit.
    pub figure: f32,
    /// The law holds up to this figure, which is above 0.
    pub bound: f32,
    /// Whether it is a gain of over 10% of the energy, an escape or a frozen body.
    pub is_severe: bool,
    /// The bodies concerned.
    pub bodies: Vec<usize>,
    /// The joint concerned.
    pub joint: Option<usize>,
}

impl Reading {
    pub(crate) fn new(what: &str, figure: f32, bound: f32, bodies: impl Into<Vec<usize>>) -> Self {
        Self { what: what.into(), figure, bound, is_severe: false, bodies: bodies.into(), joint: None }
    }

    /// The figure as a multiple of the bound.
    pub fn excess(&self) -> f32 {
        self.figure / self.bound
    }

    /// Orders readings from the mildest to the worst.
    pub(crate) fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.is_severe.cmp(&other.is_severe).then(self.excess().total_cmp(&other.excess()))
    }
}
