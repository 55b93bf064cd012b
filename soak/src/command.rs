//! The command line.

use std::fs;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use carom_scenes::random::{FAMILIES, Family, Scenario};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;

use crate::carom::CAROM;
use crate::engine::Engine;
use crate::laws::{LAWS, Law, cheap_laws_and};
use crate::moment::Moment;
use crate::report::{self, Batch, Failure, Outcome};
use crate::run::observe;
use crate::{describe, replay, shrink};

/// More would take days, and their outcomes are all kept.
const MOST_SEEDS: u64 = 10_000_000;

/// Runs random scenes, and counts those that break a law of mechanics. Then shrinks the worst, and writes its replay.
#[derive(Parser)]
#[command(bin_name = "cargo xtask soak", args_override_self = true)]
struct Options {
    /// The family of scenes [default: all]
    #[arg(value_parser = PossibleValuesParser::new(FAMILIES.iter().map(|family| family.name)))]
    family: Option<String>,
    /// From A up to but not including B, or one seed. Even seeds are in 3D, and odd ones in 2D
    #[arg(long, value_name = "A..B", default_value = "0..200", value_parser = seeds)]
    seeds: Range<u64>,
    /// Write a line of JSON for each family, law and engine
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Run Rapier, Box2D and Box3D too (needs a C compiler)
    #[arg(long)]
    peers: bool,
    /// Leave out the laws `frame` and `fine`, which run each scene many times
    #[arg(long)]
    no_reruns: bool,
    /// The engine whose failures are listed and shrunk
    #[arg(long, default_value = "carom")]
    engine: String,
    /// List and shrink only the failures of this law
    #[arg(long, value_parser = PossibleValuesParser::new(LAWS.iter().map(|law| law.name)))]
    law: Option<String>,
    /// How many failures to list for each law
    #[arg(long, value_name = "N", default_value_t = 10)]
    list: usize,
    /// Print the worst failure's scene, and its law's figure at every step
    #[arg(long, short)]
    verbose: bool,
    /// Leave the worst failure's scene as it was drawn
    #[arg(long)]
    no_shrink: bool,
    /// Fail if more of carom's scenes than this gain over 10% of energy, escape or freeze
    #[arg(long, value_name = "N", default_value_t = 0)]
    allow: usize,
    /// The folder for the replay page
    #[arg(long, value_name = "DIR", default_value = "target/soak")]
    pages: PathBuf,
}

fn seeds(text: &str) -> Result<Range<u64>> {
    let number = |text: &str| text.parse::<u64>().with_context(|| format!("`{text}` is not a whole number from 0"));
    let range = match text.split_once("..") {
        Some((start, end)) => number(start)?..number(end)?,
        None => number(text).map(|seed| seed..seed.saturating_add(1))?,
    };
    let count = range.end.saturating_sub(range.start);
    ensure!((1..=MOST_SEEDS).contains(&count), "there must be from 1 to {MOST_SEEDS} seeds, but there are {count}");
    Ok(range)
}

/// Does what the program's arguments say. `peers` are the engines beside carom that this build has.
pub fn main(peers: &[Engine]) -> ExitCode {
    let outcome = run(&Options::parse(), peers, &mut stdout());
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(options: &Options, peers: &[Engine], out: &mut impl Write) -> Result<()> {
    ensure!(!options.peers || !peers.is_empty(), "this build has no peers; run `cargo xtask soak --peers`");
    let engines = [&[CAROM][..], if options.peers { peers } else { &[] }].concat();
    let names: Vec<_> = engines.iter().map(|engine| engine.name).collect();
    ensure!(names.contains(&&*options.engine), "--engine is `{}`, but this run has only {names:?}", options.engine);
    // Better to learn of a bad path now than after minutes.
    let save_json = |json: &str| options.json.as_ref().map_or(Ok(()), |path| write(path, json));
    save_json("")?;

    let families = FAMILIES.iter().filter(|family| options.family.as_ref().is_none_or(|name| name == family.name));
    let pairs = families.flat_map(|family| engines.iter().map(move |engine| (*engine, *family)));
    let pairs = pairs.filter(|(engine, family)| engine.name == CAROM.name || !family.is_scripted);
    let laws = if options.no_reruns { cheap_laws_and(options.law.as_deref()) } else { LAWS.to_vec() };
    let batches =
        pairs.map(|(engine, family)| soak(engine, family, &options.seeds, &laws)).collect::<Result<Vec<_>>>()?;
    save_json(&report::json(&batches, &laws))?;
    writeln!(
        out,
        "Scenes that break each law, of the seeds {:?}\n\n{}",
        options.seeds,
        report::table(&batches, &laws)
    )?;

    let failures = batches.iter().filter(|batch| batch.engine.name == options.engine).flat_map(Batch::failures);
    let is_wanted = |it: &Failure<'_>| options.law.as_ref().is_none_or(|name| name == it.breach.law.name);
    let mut failures: Vec<_> = failures.filter(is_wanted).collect();
    failures.sort_by(|a, b| b.breach.reading.compare(&a.breach.reading));
    for law in LAWS {
        let listed = failures.iter().filter(|failure| failure.breach.law.name == law.name).take(options.list);
        for (place, failure) in listed.enumerate() {
            let gap = if place == 0 { "\n" } else { "" };
            writeln!(out, "{gap}{}: {}", failure.scene(), report::verdict(failure.breach))?;
        }
    }
    failures.first().map(|worst| examine(worst, options, out)).transpose()?;

    let severe: usize = batches.iter().filter(|batch| batch.engine.name == CAROM.name).map(Batch::severe).sum();
    ensure!(severe <= options.allow, "{severe} of carom's scenes failed severely, and {} may", options.allow);
    Ok(())
}

fn scenario(engine: &Engine, family: &Family, seed: u64) -> Result<Scenario> {
    (engine.adapt)(family.scenario(seed)?)
}

fn soak(engine: Engine, family: Family, seeds: &Range<u64>, laws: &[Law]) -> Result<Batch> {
    let outcome = |seed| {
        let run = |it: Scenario| {
            Ok(Outcome { seed, title: describe::title(&it), breaches: observe(&engine, &it, laws, |_, _| Ok(()))? })
        };
        let outcome = scenario(&engine, &family, seed).and_then(run);
        outcome.with_context(|| format!("seed {seed} of {} in {}", family.name, engine.name))
    };
    Ok(Batch { engine, family, outcomes: seeds.clone().into_par_iter().map(outcome).collect::<Result<_>>()? })
}

/// Shrinks a failure, prints it if that is asked for, and writes its replay page.
fn examine(failure: &Failure<'_>, options: &Options, out: &mut impl Write) -> Result<()> {
    let (Batch { engine, family, .. }, seed, breach) = (failure.batch, failure.outcome.seed, failure.breach.clone());
    let drawn = scenario(engine, family, seed)?;
    let (scenario, breach) = if options.no_shrink { (drawn, breach) } else { shrink(engine, drawn, breach)? };
    let (start, verdict) = (Moment::start(&scenario)?, report::verdict(&breach));
    let counts = format!("dynamic bodies: {}, joints: {}", start.dynamic().count(), scenario.joints.len());
    writeln!(out, "\nThe worst is {}. With {counts}, edits: {}\n{verdict}", failure.scene(), scenario.edits.len())?;
    if options.verbose {
        writeln!(out, "\n{}\n", describe::scene(&start))?;
        let laws = cheap_laws_and(Some(breach.law.name));
        observe(engine, &scenario, &laws, |now, readings| {
            let readings = laws.iter().zip(readings).filter(|(law, _)| law.name == breach.law.name);
            for reading in readings.filter_map(|(_, reading)| reading.as_ref()) {
                let figure = describe::reading(breach.law, reading);
                writeln!(out, "{:8.3} s  {figure}, bodies {:?}", now.time, reading.bodies)?;
            }
            Ok(())
        })?;
    }
    let page = options.pages.join(format!("{}-{}-{seed}.html", engine.name, family.name));
    fs::create_dir_all(&options.pages).with_context(|| format!("cannot make {}", options.pages.display()))?;
    write(&page, &replay(engine, &scenario, &format!("{} in {}", failure.scene(), engine.name), &verdict)?)?;
    Ok(writeln!(out, "Its replay is in {}", page.display())?)
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
