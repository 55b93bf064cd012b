//! The `carom` command: runs a built-in scene or a saved world, or drops bodies on a level from a file.
//!
//! | Module | Job |
//! |---|---|
//! | `arguments` | the command line |
//! | `level` | a mesh file into a world, with a floor and bodies to drop |
//! | `saved` | opens a saved world of either dimension |
//! | `simulation` | steps a world, and records it |
//! | `report` | the summary and the JSON |
//! | `destination` | writes a file whole or not at all |

mod arguments;
mod destination;
mod level;
mod report;
mod saved;
mod simulation;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::arguments::{Command, Demo, Run, Up};
use crate::level::Level;
use crate::report::Legend;
use crate::simulation::Simulation;

fn main() -> ExitCode {
    let results = match Command::parse() {
        Command::Demo(Demo { list: true, .. }) => Ok(list_scenes()),
        Command::Demo(arguments) => demo(&arguments),
        Command::Run(arguments) => run(&arguments),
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
    let legend = Legend { title: scene.name.into(), caption: scene.description.into(), ..Legend::default() };
    let simulation = Simulation::new(&arguments.options, scene.steps, None)?;
    simulation.run_any(scene.blueprint().build()?, &legend)
}

fn run(arguments: &Run) -> Result<String> {
    let Run { file, drop, up, options } = arguments;
    let simulation = Simulation::new(options, level::DEFAULT_STEPS, Some(file))?;
    let (title, place) =
        (file.file_name().unwrap_or_default().to_string_lossy().into_owned(), || file.display().to_string());
    if let Some(world) = saved::open(file).with_context(place)? {
        ensure!(drop.is_none() && up.is_none(), "{} is a saved world, and --drop and --up are for a level", place());
        return simulation.run_any(world, &Legend { title, caption: "a saved world".into(), ..Legend::default() });
    }
    let level = Level::new(carom_io::read_model(file)?, up.unwrap_or(Up::Y));
    let (world, legend) =
        level.and_then(|it| it.build(drop.unwrap_or(level::DEFAULT_DROP), title)).with_context(place)?;
    simulation.run(world.into(), &legend)
}

fn print(results: &str) -> Result<()> {
    match io::stdout().write_all(results.as_bytes()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot print the results"),
    }
}
