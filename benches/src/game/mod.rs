//! The suite `game`: what a game asks of a world besides a busy step.

mod character;
mod crowds;

use anyhow::Result;

use crate::report::{Comparison, Report};
use crate::turns::{Timed, take_turns};
use crate::{Options, choose};

/// One pass of one engine through a case.
type Run = fn() -> Timed;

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
        let (names, runs): (Vec<_>, Vec<_>) = wanted.copied().unzip();
        cases.push(take_turns(task.name, &names, &|entrant| runs[entrant](), options.repeats)?);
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
