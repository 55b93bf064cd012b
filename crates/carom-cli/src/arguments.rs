//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, value_parser};

use crate::examples;

/// Rigid-body physics in 2D and 3D
#[derive(Parser)]
#[command(name = "carom", version, after_help = examples::CAROM)]
pub enum Command {
    /// Run a built-in scene
    #[command(after_help = examples::DEMO)]
    Demo(Demo),
    /// Run a glTF scene with physics, drop bodies on a level, or go on with a saved world
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Show a scene or a file live in a browser, to poke it and step it back
    #[command(after_help = examples::VIEW)]
    View(crate::view::View),
    /// Measure a mesh, and say what is wrong with it
    #[command(after_help = examples::INSPECT)]
    Inspect(Inspect),
    /// Turn a concave mesh into convex parts
    #[command(after_help = examples::DECOMPOSE)]
    Decompose(crate::decompose::Decompose),
    /// Print a script that lets a shell complete this command
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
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
    /// An OBJ, STL or glTF file, or a world that was saved
    pub file: PathBuf,
    #[command(flatten)]
    pub level: LevelOptions,
    #[command(flatten)]
    pub options: Options,
}

/// How a file becomes a world.
#[derive(Args)]
pub struct LevelOptions {
    /// How many bodies to drop on a level, up to a million [default: 300]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    pub drop: Option<u32>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Inspect {
    /// An OBJ, STL or glTF file
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    /// Print the measures as JSON
    #[arg(long)]
    pub json: bool,
}

/// How to read a mesh or a scene.
#[derive(Args)]
pub struct Reading {
    /// The axis that points up in the file [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    pub up: Option<Up>,
    /// Multiply the file's lengths by this to get meters: 0.001 for millimeters
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = scale)]
    pub scale: Option<f64>,
    /// Let a glTF file read buffers outside its own folder
    #[arg(long)]
    pub allow_outside: bool,
}

fn scale(word: &str) -> Result<f64, &'static str> {
    word.parse().ok().filter(|&scale: &f64| scale > 0.0 && scale.is_finite()).ok_or("it must be a positive number")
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
    /// Write the run as a glTF animation, which Blender plays: FILE.glb or FILE.gltf
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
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
