//! A scene that is not chaotic goes as it does in steps that are 20 times shorter.

use anyhow::Result;
use carom_scenes::random::Scenario;

use super::alike::{Alike, Trusted};
use super::{Law, Watch, Watcher};
use crate::engine::Engine;
use crate::rerun::Rerun;

pub(super) const FINE: Law = Law { name: "fine", unit: "mm", watch: Watcher::Reruns(watch) };

const PARTS: usize = 20;

fn watch(engine: &Engine, scenario: &Scenario) -> Result<Box<dyn Watch>> {
    let reruns = vec![("in short steps, off by", Rerun::new(engine, scenario, PARTS)?)];
    Ok(Box::new(Alike::new(engine, scenario, reruns, Trusted::Rerun)))
}
