//! The counts of a soak, and the list of what failed.

use carom_scenes::random::Family;
use comfy_table::{CellAlignment, Table, presets};
use serde_json::json;

use crate::describe;
use crate::engine::Engine;
use crate::laws::Law;
use crate::run::Breach;

/// What came of one scene.
pub(crate) struct Outcome {
    pub seed: u64,
    pub title: String,
    pub breaches: Vec<Breach>,
}

/// The scenes of one family in one engine.
pub(crate) struct Batch {
    pub engine: Engine,
    pub family: Family,
    pub outcomes: Vec<Outcome>,
}

/// One law that one scene broke.
#[derive(Clone, Copy)]
pub(crate) struct Failure<'a> {
    pub batch: &'a Batch,
    pub outcome: &'a Outcome,
    pub breach: &'a Breach,
}

impl Batch {
    /// The number of scenes that have such a breach.
    fn count(&self, is_counted: impl Fn(&Breach) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.breaches.iter().any(&is_counted)).count()
    }

    fn failed(&self, law: &Law) -> usize {
        self.count(|breach| breach.law.name == law.name)
    }

    pub fn severe(&self) -> usize {
        self.count(|breach| breach.reading.is_severe)
    }

    pub fn failures(&self) -> impl Iterator<Item = Failure<'_>> {
        let breaches = self.outcomes.iter().flat_map(|outcome| outcome.breaches.iter().map(move |it| (outcome, it)));
        breaches.map(|(outcome, breach)| Failure { batch: self, outcome, breach })
    }
}

impl Failure<'_> {
    pub fn scene(&self) -> String {
        format!("{} {} ({})", self.batch.family.name, self.outcome.seed, self.outcome.title)
    }
}

pub(crate) fn verdict(Breach { law, time, reading, culprits }: &Breach) -> String {
    let severe = if reading.is_severe { ", severe" } else { "" };
    format!("{}{severe}: {}, from {time:.2} s: {culprits}", law.name, describe::reading(*law, reading))
}

pub(crate) fn table(batches: &[Batch], laws: &[Law]) -> Table {
    let mut table = Table::new();
    let names = laws.iter().map(|law| law.name);
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(["family", "engine", "scenes"].into_iter().chain(names).chain(["any", "severe"]));
    for batch in batches {
        let counts = laws.iter().map(|law| batch.failed(law)).chain([batch.count(|_| true), batch.severe()]);
        let numbers = [batch.outcomes.len()].into_iter().chain(counts).map(|count| count.to_string());
        table.add_row([batch.family.name, batch.engine.name].map(String::from).into_iter().chain(numbers));
    }
    table.column_iter_mut().skip(2).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}

/// A line for each family, engine and law.
pub(crate) fn json(batches: &[Batch], laws: &[Law]) -> String {
    let line = |batch: &Batch, law: &Law| {
        let (family, engine, scenes) = (batch.family.name, batch.engine.name, batch.outcomes.len());
        json!({ "family": family, "law": law.name, "engine": engine, "scenes": scenes, "failed": batch.failed(law) })
    };
    batches.iter().flat_map(|batch| laws.iter().map(move |law| line(batch, law).to_string() + "\n")).collect()
}
