//! The `carom` command: runs a built-in scene, or drops bodies on a level from a file.
//!
//! | Module | Job |
//! |---|---|
//! | `arguments` | the command line |
//! | `level` | a mesh file into a world, with a floor and bodies to drop |
//! | `simulation` | steps a world, and records it |
//! | `report` | the summary and the JSON |
//! | `destination` | writes a file whole or not at all |

mod arguments;
mod destination;
mod level;
mod report;
mod simulation;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use carom_scenes::AnyWorld;
use clap::Parser;

use crate::arguments::{Command, Demo, Run};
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
    match scene.blueprint().build()? {
        AnyWorld::D2(stage) => simulation.run(*stage, &legend),
        AnyWorld::D3(stage) => simulation.run(*stage, &legend),
    }
}

fn run(arguments: &Run) -> Result<String> {
    let Run { file, drop, up, options } = arguments;
    let simulation = Simulation::new(options, level::DEFAULT_STEPS, Some(file))?;
    let model = carom_io::read_obj(file)?;
    let title = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let built = Level::new(model, *up).and_then(|level| level.build(*drop, title));
    let (world, legend) = built.with_context(|| file.display().to_string())?;
    simulation.run(world.into(), &legend)
}

fn print(results: &str) -> Result<()> {
    match io::stdout().write_all(results.as_bytes()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot print the results"),
    }
}
