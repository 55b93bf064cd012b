//! The suite `game`: what a game asks of a world besides a busy step.

mod character;
mod crowds;

use anyhow::Result;

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::{Options, choose};

/// One pass of one engine through a case: the time of one operation, and what came of it.
type Run = fn() -> Result<(f64, String)>;

struct Task {
    name: &'static str,
    entrants: &'static [(&'static str, Run)],
}

const TASKS: &[Task] = &[
    Task { name: "sleeping", entrants: &[("carom", crowds::among_sleepers), ("carom-alone", crowds::alone)] },
    Task { name: "fixed", entrants: &[("carom", crowds::among_fixed), ("carom-alone", crowds::alone)] },
    Task { name: "churn", entrants: &[("carom", crowds::churn)] },
    Task {
        name: "character",
        entrants: &[
            ("carom", character::in_carom),
            #[cfg(feature = "rapier")]
            ("rapier", character::in_rapier),
        ],
    },
];

pub const ENGINES: [&str; 2] = ["carom", "rapier"];

const COMPARISONS: &[Comparison] = &[
    Comparison {
        heading: "rapier / carom",
        is_ours: |it| it == "carom",
        is_rival: |it| it == "rapier",
        is_partial: true,
    },
    Comparison {
        heading: "alone / in the crowd",
        is_ours: |it| it == "carom",
        is_rival: |it| it == "carom-alone",
        is_partial: true,
    },
];

pub fn run(options: &Options) -> Result<Report> {
    let engines = choose("game", "engine", &ENGINES, |name| name, &options.engines)?;
    let mut cases = Vec::new();
    for task in choose("game", "case", TASKS, |task| task.name, &options.cases)? {
        let wanted = task.entrants.iter().filter(|(name, _)| engines.iter().any(|engine| name.starts_with(**engine)));
        let mut entrants: Vec<_> = wanted.map(|&(engine, run)| (engine, run, Vec::new(), String::new())).collect();
        for _ in 0..options.repeats.get() {
            for (engine, run, times, result) in &mut entrants {
                let (seconds, outcome) = run()?;
                eprintln!("{} in {engine}: {:.2} µs", task.name, seconds * 1e6);
                times.push(seconds);
                *result = outcome;
            }
        }
        let summary = |(engine, _, times, result)| Measurement { engine, seconds: Ok(median(times)), result };
        cases.push(Case { name: task.name.into(), measurements: entrants.into_iter().map(summary).collect() });
    }
    let (build, threads) = (options.build.clone(), options.threads.get());
    Ok(Report {
        suite: "game",
        operation: "step, or move of a character",
        build,
        threads,
        cases,
        comparisons: COMPARISONS,
    })
}
