//! The suite `broad`: every spatial index beside Parry's `Bvh` and `rstar`, and the k-d tree beside `kiddo`.
//!
//! A case is named as `pairs-even/1000`. The engines take turns, and the median of their runs counts. An engine whose
//! answer differs from the first one's gets no time.

mod boxes;
mod indexes;
#[cfg(feature = "kiddo")]
mod kiddo;
#[cfg(feature = "parry")]
mod parry;
mod points;
#[cfg(feature = "rstar")]
mod rstar;
mod workload;

use anyhow::{Result, ensure};

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::turns::{in_turns, repeat_for};
use crate::{Options, choose};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];

/// The sizes in the overview of all suites.
const OVERVIEW_SIZES: [usize; 2] = [1_000, 100_000];

/// A run goes on for at least this long, in seconds.
const RUN_SECONDS: f64 = 0.02;

/// Queries are timed in batches of this many.
const BATCH: usize = 64;

const PEERS: [&str; 3] = ["parry", "rstar", "kiddo"];

const COMPARISONS: [Comparison; 3] = [
    Comparison {
        heading: "best peer / best index",
        is_ours: |engine| !PEERS.contains(&engine),
        is_rival: |engine| ["parry", "rstar"].contains(&engine),
        is_partial: true,
    },
    Comparison {
        heading: "best peer / dynamic",
        is_ours: |engine| engine == "dynamic",
        is_rival: |engine| ["parry", "rstar"].contains(&engine),
        is_partial: true,
    },
    Comparison {
        heading: "kiddo / kd-tree",
        is_ours: |engine| engine == "kd-tree",
        is_rival: |engine| engine == "kiddo",
        is_partial: true,
    },
];

/// `carom` stands for all that are not peers.
pub fn engine_names() -> Vec<&'static str> {
    let boxes = indexes::ENGINES.iter().map(|engine| engine.name);
    ["carom"].into_iter().chain(boxes).chain(points::ENGINES.iter().copied()).collect()
}

pub fn run(options: &Options) -> Result<Report> {
    choose("broad", "engine", &engine_names(), |name| name, &options.engines)?;
    let mut session = Session { options, cases: Vec::new() };
    let tasks = [boxes::tasks(), points::tasks()].concat();
    for wanted in &options.cases {
        ensure!(
            tasks.iter().any(|task| SIZES.iter().any(|size| names(wanted, &format!("{task}/{size}")))),
            "the suite `broad` has no case `{wanted}`; it has {}, each at the sizes {SIZES:?}. A case may be named in \
             part, as `pairs`, `even/1000` or `kd3`",
            tasks.join(", ")
        );
    }
    for &size in if options.suite.is_some() { &SIZES[..] } else { &OVERVIEW_SIZES } {
        boxes::measure(&mut session, size)?;
        points::measure(&mut session, size)?;
    }
    ensure!(!session.cases.is_empty(), "none of these engines has these cases");
    let (build, threads) = (options.build.clone(), options.threads.get());
    let operation = "item, query or moved box";
    Ok(Report { suite: "broad", operation, build, threads, cases: session.cases, comparisons: &COMPARISONS })
}

/// Whether `case` has every word of `wanted`.
fn names(wanted: &str, case: &str) -> bool {
    wanted.split(['-', '/']).all(|word| case.split(['-', '/']).any(|part| part == word))
}

/// One run of one engine at one task.
#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    /// A count, or a sum of distances, that every engine must agree on.
    answer: f64,
    bytes_per_item: Option<f64>,
}

impl Run {
    /// Repeats `pass`, which is given its number and works on `items` things. The answer is that of the first.
    fn of(items: usize, pass: impl FnMut(usize) -> f64) -> Self {
        let (seconds, answer) = repeat_for(RUN_SECONDS, pass);
        Self { seconds: seconds / items as f64, answer, bytes_per_item: None }
    }

    /// Goes through `queries`, of which there are too many for the processor to learn.
    fn of_queries<Q>(queries: &[Q], mut answer: impl FnMut(&Q) -> f64) -> Self {
        Self::of(BATCH, |pass| queries[pass * BATCH % queries.len()..][..BATCH].iter().map(&mut answer).sum())
    }
}

struct Session<'a> {
    options: &'a Options,
    cases: Vec<Case>,
}

impl Session<'_> {
    fn wants_case(&self, case: &str) -> bool {
        self.options.cases.is_empty() || self.options.cases.iter().any(|wanted| names(wanted, case))
    }

    fn wants_engine(&self, engine: &str) -> bool {
        let is_named = |wanted: &String| wanted == engine || wanted == "carom" && !PEERS.contains(&engine);
        self.options.engines.is_empty() || self.options.engines.iter().any(is_named)
    }

    /// Adds a case, if it is wanted. `run` is given the index of an engine, and gives nothing if that has no part in it.
    fn measure(
        &mut self,
        name: String,
        engines: &[&'static str],
        run: impl FnMut(usize) -> Result<Option<Run>>,
    ) -> Result<()> {
        if !self.wants_case(&name) {
            return Ok(());
        }
        eprintln!("{name}");
        let runs = in_turns(engines.len(), self.options.repeats.get(), run)?;
        let Some(&Run { answer: expected, .. }) = runs.iter().flatten().next() else { return Ok(()) };
        let summarize = |(&engine, runs): (&&'static str, &Vec<Run>)| {
            let Run { answer, bytes_per_item, .. } = *runs.first()?;
            // Counts are whole and must be equal. Distances may differ by rounding.
            let seconds = if (answer - expected).abs() <= 1e-4 * expected.abs().clamp(0.0, 1e3) {
                Ok(median(runs.iter().map(|run| run.seconds).collect()))
            } else {
                Err(format!("its answer is {answer}, not {expected}"))
            };
            let result = bytes_per_item.map_or(String::new(), |bytes| format!("{bytes:.0} bytes an item"));
            Some(Measurement { engine, seconds, result })
        };
        self.cases.push(Case { name, measurements: engines.iter().zip(&runs).filter_map(summarize).collect() });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn report(case: &str) -> Result<Report> {
        run(&Options::parse_from(["", "broad", case, "--repeats=1", "--threads=1", "--build=test", "--charts=."]))
    }

    #[test]
    fn every_engine_gives_the_same_answers() {
        for (case, count) in [("mixed/1000", 8), ("kd6/1000", 4)] {
            let report = report(case).unwrap();
            assert_eq!((report.cases.len(), report.failures()), (count, 0), "{}", report.table());
        }
    }

    #[test]
    fn an_unknown_case_is_refused_with_the_known_ones() {
        assert!(report("pairs/7").err().unwrap().to_string().contains("pairs-even"));
    }
}
