//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, value_parser};

/// Rigid-body physics in 2D and 3D
#[derive(Parser)]
#[command(name = "carom", version, after_help = "Try: carom demo --html demo.html")]
pub enum Command {
    /// Run a built-in scene
    Demo(Demo),
    /// Drop bodies on a level from an OBJ file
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
    /// The level, as Wavefront OBJ
    pub file: PathBuf,
    /// How many bodies to drop on it, up to a million
    #[arg(long, value_name = "N", default_value_t = 300, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    pub drop: u32,
    /// The axis that points up in the file
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    pub up: Up,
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
    /// How many steps of 1/60 s to run [default: a scene's own length, or 600 for a level]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub steps: Option<u32>,
    /// Write a replay page, which opens offline in a browser
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print every body's final state as JSON, in place of the summary
    #[arg(long)]
    pub json: bool,
}
