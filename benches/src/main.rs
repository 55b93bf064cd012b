//! Times carom beside its peers. Run it through `cargo xtask bench`, which sets the compiler flags and builds the
//! peers.
//!
//! A suite is a module that turns the [`Options`] into [`Findings`]. Most do so by way of a report of times.

mod arithmetic;
#[cfg(feature = "broad")]
mod broad;
#[cfg(feature = "decompose")]
mod decompose;
#[cfg(feature = "obj")]
mod folder;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "narrow")]
mod narrow;
#[cfg(any(feature = "broad", feature = "game", feature = "narrow"))]
mod random;
mod report;
#[cfg(feature = "scale")]
mod scale;
#[cfg(feature = "scenes")]
mod scenes;
mod turns;

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};

use report::Findings;

/// Counts the bytes in use, for the suites that report memory.
#[cfg(any(feature = "game", feature = "narrow", feature = "scale", feature = "scenes"))]
#[global_allocator]
static HEAP: &stats_alloc::StatsAlloc<std::alloc::System> = &stats_alloc::INSTRUMENTED_SYSTEM;

/// What to measure. `cargo xtask bench --help` describes each option.
#[derive(Clone, Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    suite: Option<Suite>,
    cases: Vec<String>,
    #[arg(long = "engine")]
    engines: Vec<String>,
    #[arg(long)]
    repeats: NonZeroU32,
    #[arg(long)]
    threads: NonZeroU32,
    #[arg(long)]
    json: Option<PathBuf>,
    #[cfg(feature = "obj")]
    #[arg(long)]
    meshes: Option<PathBuf>,
    /// The name of the flags that this program was compiled with.
    #[arg(long)]
    build: String,
    /// The folder for the charts.
    #[arg(long)]
    charts: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    #[cfg(feature = "scenes")]
    Scenes,
    #[cfg(feature = "scenes")]
    Quality,
    #[cfg(feature = "game")]
    Game,
    #[cfg(feature = "scale")]
    Scale,
    Layout,
    Math,
    #[cfg(feature = "broad")]
    Broad,
    #[cfg(feature = "narrow")]
    Narrow,
    #[cfg(feature = "decompose")]
    Decompose,
}

impl Suite {
    fn run(self, options: &Options) -> Result<Findings> {
        let report = match self {
            #[cfg(feature = "scenes")]
            Self::Scenes => scenes::run(options),
            #[cfg(feature = "scenes")]
            Self::Quality => return scenes::quality::run(options),
            #[cfg(feature = "game")]
            Self::Game => game::run(options),
            #[cfg(feature = "scale")]
            Self::Scale => scale::run(options),
            Self::Layout => arithmetic::layout::run(options),
            Self::Math => arithmetic::math::run(options),
            #[cfg(feature = "broad")]
            Self::Broad => broad::run(options),
            #[cfg(feature = "narrow")]
            Self::Narrow => narrow::run(options),
            #[cfg(feature = "decompose")]
            Self::Decompose => decompose::run(options),
        };
        Ok(report?.into())
    }

    fn engines(self) -> Vec<&'static str> {
        match self {
            #[cfg(feature = "scenes")]
            Self::Scenes | Self::Quality => scenes::engine_names(),
            #[cfg(feature = "game")]
            Self::Game => game::ENGINES.into(),
            #[cfg(feature = "scale")]
            Self::Scale => scale::ENGINES.into(),
            Self::Layout => arithmetic::layout::ENGINES.into(),
            Self::Math => arithmetic::math::ENGINES.into(),
            #[cfg(feature = "broad")]
            Self::Broad => broad::engine_names(),
            #[cfg(feature = "narrow")]
            Self::Narrow => narrow::ENGINES.into(),
            #[cfg(feature = "decompose")]
            Self::Decompose => decompose::ENGINES.into(),
        }
    }
}

impl Options {
    /// The suites to run, each with its options. If none is named, each gets those of the wanted engines that it has.
    fn suites(&self) -> Vec<(Suite, Self)> {
        let share = |&suite: &Suite| {
            let mut options = self.clone();
            options.engines.retain(|engine| suite.engines().contains(&engine.as_str()));
            (self.engines.is_empty() || !options.engines.is_empty()).then_some((suite, options))
        };
        self.suite.map_or_else(
            || Suite::value_variants().iter().filter_map(share).collect(),
            |suite| vec![(suite, self.clone())],
        )
    }
}

/// The items of `known` that are `wanted`, or all of them if none is.
fn choose<'a, T>(
    suite: &str,
    what: &str,
    known: &'a [T],
    name: fn(&T) -> &str,
    wanted: &[String],
) -> Result<Vec<&'a T>> {
    let names: Vec<_> = known.iter().map(name).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| !names.contains(&wanted.as_str())) {
        bail!("the suite `{suite}` has no {what} `{unknown}`; it has {}", names.join(", "));
    }
    Ok(known.iter().filter(|item| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name(item))).collect())
}

fn main() -> ExitCode {
    let outcome = run(Options::parse());
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(options: Options) -> Result<()> {
    let suite = options.suite.and_then(|suite| suite.to_possible_value());
    ensure!(
        suite.is_some_and(|it| ["scale", "scenes"].contains(&it.get_name())) || options.threads.get() == 1,
        "--threads is {}, but only the suites `scenes` and `scale` take it",
        options.threads
    );
    // Better to learn of a bad path now than after minutes of measuring.
    let mut json = String::new();
    let save_json = |json: &str| options.json.as_ref().map_or(Ok(()), |path| write(path, json));
    save_json(&json)?;

    let mut failures = 0;
    for (suite, options) in options.suites() {
        let findings = suite.run(&options)?;
        println!("{}", findings.table);
        json += &findings.json;
        save_json(&json)?;

        if let Some((name, picture)) = findings.chart {
            let chart = options.charts.join(format!("{name}.svg"));
            write(&chart, &picture)?;
            eprintln!("The chart is in {}", chart.display());
        }
        failures += findings.failures;
    }
    ensure!(failures == 0, "{failures} of the measurements failed");
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
