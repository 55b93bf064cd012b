//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, value_parser};

/// Rigid-body physics in 2D and 3D
#[derive(Parser)]
#[command(name = "carom", version, after_help = "Try: carom demo --html demo.html")]
pub enum Command {
    /// Run a built-in scene
    Demo(Demo),
    /// Drop bodies on a level from an OBJ file, or go on with a saved world
    Run(Run),
}

#[derive(Args)]
pub struct Demo {
    /// The scene to run
    #[arg(default_value = carom_scenes::SHOWCASES[0].name)]
    pub scene: String,
    /// Name the scenes, and run none
    #[arg(long, exclusive = true)]
    pub list: bool,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Run {
    /// A level as Wavefront OBJ, or a world that was saved
    pub file: PathBuf,
    /// How many bodies to drop on a level, up to a million [default: 300]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    pub drop: Option<u32>,
    /// The axis that points up in a level [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    pub up: Option<Up>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Up {
    Y,
    Z,
}

/// What every simulation takes.
#[derive(Args)]
pub struct Options {
    /// How many steps of 1/60 s to run [default: a scene's own length, or 600 for a file]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub steps: Option<u32>,
    /// Write a replay page, which opens offline in a browser
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Save the world as it ends, for `carom run` to go on with
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// How many threads work on each step, up to 256. It changes no result
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=256))]
    pub threads: u32,
    /// Print every body's final state as JSON, in place of the summary
    #[arg(long)]
    pub json: bool,
}
