//! The suite `narrow`: queries on two shapes, and building hulls and meshes, beside Parry; rays beside `obvhs` too.
//!
//! All engines get the same inputs and take turns, and the median of their runs counts. Where their answers differ,
//! brute force decides. Carom gets no time if it is wrong once; a peer keeps its time, and the result says how often.

mod carom;
#[cfg(feature = "obj")]
mod folder;
mod meshes;
#[cfg(feature = "obvhs")]
mod obvhs;
mod pairs;
#[cfg(feature = "parry")]
mod parry;
mod referee;

use std::hint::black_box;

use anyhow::{Result, ensure};
use stats_alloc::Region;

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::turns::{in_turns, repeat_for};
use crate::{Options, choose};

pub const ENGINES: [&str; 3] = ["carom", "parry", "obvhs"];

/// A run goes on for at least this long, in seconds.
const RUN_SECONDS: f64 = 0.04;

/// Brute force checks this many answers of each case even if all engines agree on them.
const SPOT_CHECKS: usize = 8;

/// The answer to a query that found nothing.
const NOTHING: f32 = f32::INFINITY;

const COMPARISONS: [Comparison; 2] = [
    Comparison { heading: "parry / carom", is_rival: |engine| engine == "parry", ..Comparison::WITH_PEERS },
    Comparison {
        heading: "obvhs / carom",
        is_rival: |engine| engine.starts_with("obvhs"),
        is_partial: true,
        ..Comparison::WITH_PEERS
    },
];

pub fn run(options: &Options) -> Result<Report> {
    choose("narrow", "engine", &ENGINES, |name| name, &options.engines)?;
    let (meshes, mut session) = (meshes::sources(options)?, Session { options, cases: Vec::new() });
    let known = [pairs::cases(), meshes::cases(&meshes)].concat();
    for wanted in &options.cases {
        ensure!(
            known.iter().any(|case| names(wanted, case)),
            "the suite `narrow` has no case `{wanted}`; it has {}. A case may be named in part, as `cast` or `hull-hull`",
            known.join(", ")
        );
    }
    pairs::measure(&mut session)?;
    meshes::measure(&mut session, &meshes)?;
    ensure!(!session.cases.is_empty(), "none of these engines has these cases");
    let (build, threads) = (options.build.clone(), options.threads.get());
    let operation = "query, or point or triangle built";
    Ok(Report { suite: "narrow", operation, build, threads, cases: session.cases, comparisons: &COMPARISONS })
}

/// Whether the words of `wanted` follow each other in `case`.
fn names(wanted: &str, case: &str) -> bool {
    format!("-{case}-").contains(&format!("-{wanted}-"))
}

/// One engine, ready for one case.
struct Entrant<'a> {
    engine: &'static str,
    /// A length for each question, or [`NOTHING`].
    answers: Vec<f32>,
    /// What stays allocated of what it built.
    bytes: Option<usize>,
    pass: Box<dyn FnMut() + 'a>,
}

impl<'a> Entrant<'a> {
    /// `ask` must hand all that it finds to `black_box`, and give the one length that is compared.
    fn asking<Q: 'a>(engine: &'static str, questions: Vec<Q>, mut ask: impl FnMut(&Q) -> f32 + 'a) -> Self {
        let answers = questions.iter().map(&mut ask).collect();
        let pass = move || questions.iter().for_each(|question| _ = black_box(ask(question)));
        Self { engine, answers, bytes: None, pass: Box::new(pass) }
    }

    /// Only `build` is timed, with the dropping of what it made. `probe` asks questions of that.
    fn building<T>(
        engine: &'static str,
        build: impl Fn() -> Result<T> + 'a,
        probe: impl FnOnce(&T) -> Vec<f32>,
    ) -> Result<Self> {
        let region = Region::new(crate::HEAP);
        let (built, change) = (build()?, region.change());
        let bytes = Some(change.bytes_allocated.saturating_sub(change.bytes_deallocated));
        Ok(Self { engine, answers: probe(&built), bytes, pass: Box::new(move || drop(black_box(build()))) })
    }
}

/// What a case's answers are held to.
struct Judge<'a> {
    tolerance: f32,
    /// Whether brute force bears out an answer to the question of this number.
    is_right: &'a dyn Fn(usize, f32) -> bool,
}

impl Judge<'_> {
    /// The questions that each entrant got wrong.
    fn faults(&self, entrants: &[Entrant<'_>]) -> Vec<Vec<usize>> {
        let first = &entrants[0].answers;
        let is_disputed =
            |at: usize| entrants.iter().any(|entrant| !agree(entrant.answers[at], first[at], self.tolerance));
        let checked = || (0..first.len()).filter(|&at| at < SPOT_CHECKS || is_disputed(at));
        entrants
            .iter()
            .map(|entrant| checked().filter(|&at| !(self.is_right)(at, entrant.answers[at])).collect())
            .collect()
    }
}

fn agree(a: f32, b: f32, tolerance: f32) -> bool {
    a == b || (a - b).abs() <= tolerance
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
        self.options.engines.is_empty() || self.options.engines.iter().any(|wanted| names(wanted, engine))
    }

    /// Adds a case, in which a pass works on `items` things.
    fn measure(&mut self, name: String, items: usize, mut entrants: Vec<Entrant<'_>>, judge: Judge<'_>) -> Result<()> {
        eprintln!("{name}");
        let faults = judge.faults(&entrants);
        let runs = in_turns(entrants.len(), self.options.repeats.get(), |place| {
            let Entrant { engine, pass, .. } = &mut entrants[place];
            Ok(self.wants_engine(engine).then(|| repeat_for(RUN_SECONDS, |_| pass()).0))
        })?;
        let summarize = |((entrant, runs), faults): ((Entrant<'_>, Vec<f64>), Vec<usize>)| {
            let Entrant { engine, answers, bytes, .. } = entrant;
            let mut seconds = Ok(Some(runs).filter(|runs| !runs.is_empty()).map(median)? / items as f64);
            let mut notes =
                Vec::from_iter(bytes.map(|bytes| format!("{:.1} bytes an item", bytes as f64 / items as f64)));
            if let Some(&first) = faults.first() {
                let (count, all, tolerance) = (faults.len(), answers.len(), judge.tolerance);
                let fault = format!("{count} of {all} answers are off by more than {tolerance:.0e}");
                match engine {
                    "carom" => seconds = Err(format!("{fault}; the first is number {first}, {}", answers[first])),
                    _ => notes.push(fault),
                }
            }
            Some(Measurement { engine, seconds, result: notes.join("; ") })
        };
        let measurements: Vec<_> = entrants.into_iter().zip(runs).zip(faults).filter_map(summarize).collect();
        self.cases.extend((!measurements.is_empty()).then_some(Case { name, measurements }));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn options(case: &str) -> Options {
        Options::parse_from(["", "narrow", case, "--repeats=1", "--threads=1", "--build=test", "--charts=."])
    }

    #[test]
    fn brute_force_bears_carom_out() {
        for (case, count) in [("capsule-cuboid", 4), ("1000", 2), ("10000", 2)] {
            let report = run(&options(case)).unwrap();
            assert_eq!((report.cases.len(), report.failures()), (count, 0), "{}", report.table());
        }
    }

    #[test]
    fn a_wrong_answer_costs_carom_its_time_but_not_a_peer() {
        let entrant =
            |engine, wrong: usize| Entrant::asking(engine, (0..50).collect(), move |&at| f32::from(at == wrong));
        let mut session = Session { options: &options("any"), cases: Vec::new() };
        let judge = Judge { tolerance: 0.1, is_right: &|_, answer| answer == 0.0 };
        session.measure("any".into(), 50, vec![entrant("carom", 20), entrant("parry", 30)], judge).unwrap();
        let [ours, theirs] = &session.cases[0].measurements[..] else { panic!() };
        assert!(ours.seconds.as_ref().unwrap_err().contains("number 20"));
        assert!(theirs.seconds.is_ok() && theirs.result.starts_with("1 of 50"));
    }

    #[test]
    fn an_unknown_case_is_refused_with_the_known_ones() {
        assert!(run(&options("cast-cone")).err().unwrap().to_string().contains("cast-ball-ball"));
    }
}
