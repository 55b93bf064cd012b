//! The `carom` command: runs a built-in scene or one from a file, and measures meshes.
//!
//! | Module | Job |
//! |---|---|
//! | `arguments`, `examples` | the command line, and the end of each `--help` |
//! | `run`, `view`, `inspect`, `decompose`, `completions` | the commands of those names |
//! | `input` | the options, errors and notes of the readers |
//! | `level` | a mesh file into a world, with a floor and bodies to drop |
//! | `saved` | opens a saved world of either dimension |
//! | `simulation` | steps a world, and records it |
//! | `animation` | a run as a glTF file |
//! | `report` | the summary and the JSON |
//! | `destination` | writes a file whole or not at all |

mod animation;
mod arguments;
mod completions;
mod decompose;
mod destination;
mod examples;
mod input;
mod inspect;
mod level;
mod report;
mod run;
mod saved;
mod simulation;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use carom_scenes::{AnyWorld, Entry};
use clap::Parser;

use crate::arguments::{Command, Demo};
use crate::report::Legend;
use crate::simulation::Simulation;

fn main() -> ExitCode {
    let results = match Command::parse() {
        Command::Demo(Demo { list: true, .. }) => Ok(list_scenes()),
        Command::Demo(arguments) => demo(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::View(arguments) => arguments.run(),
        Command::Inspect(arguments) => inspect::inspect(&arguments),
        Command::Decompose(arguments) => arguments.run(),
        Command::Completions { shell } => completions::script(shell),
    };
    match results.and_then(|results| print(&results)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn list_scenes() -> String {
    let width = carom_scenes::all().map(|scene| scene.name.len()).max().unwrap_or(0);
    carom_scenes::all().map(|scene| format!("{:width$}  {}\n", scene.name, scene.description)).collect()
}

fn demo(arguments: &Demo) -> Result<String> {
    let scene = carom_scenes::find(&arguments.scene)?;
    let simulation = Simulation::new(&arguments.options, scene.steps, None)?;
    let (world, legend) = open_scene(scene)?;
    simulation.run_any(world, &legend)
}

fn open_scene(scene: &Entry) -> Result<(AnyWorld, Legend)> {
    let legend = Legend { title: scene.name.into(), caption: scene.description.into(), ..Legend::default() };
    Ok((scene.blueprint().build()?, legend))
}

fn print(results: &str) -> Result<()> {
    match io::stdout().write_all(results.as_bytes()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot print the results"),
    }
}
