//! The tasks of the carom workspace: `cargo xtask demo`, `test`, `ci`, `soak`, `determinism`, `docs`, `package` and
//! `bench`.

mod bench;
mod ci;
mod demo;
mod determinism;
mod docs;
mod flavor;
mod layering;
mod links;
mod package;
mod soak;
mod test;
mod untested;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Workspace;

/// The tasks of the carom workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run a built-in scene and write a page that replays it
    Demo {
        /// The scene, if not the default one
        scene: Option<String>,
    },
    /// Run the tests, and say which of them this machine cannot run
    Test,
    /// Run the tests and every other check that a change must pass
    Ci(ci::Options),
    /// Run random scenes, and count those that break a law of mechanics
    Soak(soak::Options),
    /// Check that other builds, targets and numbers of threads give the same bits
    Determinism(determinism::Options),
    /// Build the book and the API reference as one site in target/site, and check its links
    Docs,
    /// Check the packages as users will get them, before a release
    Package(package::Options),
    /// Time carom beside its peers
    Bench(bench::Options),
}

fn main() -> ExitCode {
    let outcome = run(Task::parse());
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::open()?;
    match task {
        Task::Demo { scene } => demo::run(&workspace, scene.as_deref()),
        Task::Test => test::run(&workspace),
        Task::Ci(options) => ci::run(&workspace, &options),
        Task::Soak(options) => soak::run(&workspace, &options),
        Task::Determinism(options) => determinism::run(&workspace, &options),
        Task::Docs => docs::run(&workspace),
        Task::Package(options) => package::run(&workspace, &options),
        Task::Bench(options) => bench::run(&workspace, &options),
    }
}
