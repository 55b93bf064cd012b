//! Times carom beside its peers. Run it through `cargo xtask bench`, which sets the compiler flags and builds the peers.
//!
//! A suite is a folder that turns the [`Options`] into a [`Report`], and `report` presents any of them.

mod report;
mod scenes;

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use report::Report;

/// What to measure. `cargo xtask bench --help` describes each option.
#[derive(Parser)]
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
    /// The name of the flags that this program was compiled with.
    #[arg(long)]
    build: String,
    /// The folder for the charts.
    #[arg(long)]
    charts: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Scenes,
}

impl Suite {
    fn run(self, options: &Options) -> Result<Report> {
        match self {
            Self::Scenes => scenes::run(options),
        }
    }
}

fn main() -> ExitCode {
    let outcome = run(Options::parse());
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(options: Options) -> Result<()> {
    ensure!(options.threads.get() == 1, "--threads is {}, but carom runs on 1 thread only", options.threads);
    // Better to learn of a bad path now than after minutes of measuring.
    let mut json = String::new();
    let save_json = |json: &str| options.json.as_ref().map_or(Ok(()), |path| write(path, json));
    save_json(&json)?;

    let mut failures = 0;
    let suites = options.suite.as_ref().map_or(Suite::value_variants(), std::slice::from_ref);
    for suite in suites {
        let report = suite.run(&options)?;
        println!("{}", report.table());
        json += &report.json_lines();
        save_json(&json)?;

        let chart = options.charts.join(format!("{}.svg", report.suite));
        write(&chart, &report.chart())?;
        eprintln!("The chart is in {}", chart.display());
        failures += report.failures();
    }
    ensure!(failures == 0, "{failures} of the measurements failed");
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
