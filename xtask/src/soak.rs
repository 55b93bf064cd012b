//! `cargo xtask soak`: builds `carom-soak`, or with `--peers` the soak of `carom-benches`, and runs it.

use std::env::current_dir;

use anyhow::Result;
use clap::Args;
use xshell::cmd;

use crate::workspace::Workspace;

/// What CI runs: about a minute on two cores. None of these scenes may fail severely.
const CI_ARGUMENTS: [&str; 2] = ["--seeds=0..200", "--no-shrink"];

#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Options {
    /// `cargo xtask soak --help` lists them
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<String>,
}

impl Options {
    pub fn for_each_change() -> Self {
        Self { arguments: CI_ARGUMENTS.map(String::from).into() }
    }
}

pub fn run(workspace: &Workspace, Options { arguments }: &Options) -> Result<()> {
    let program: &[&str] = match arguments.iter().any(|argument| argument == "--peers") {
        true => &["-p", "carom-benches", "--bin=soak-peers", "--no-default-features", "--features=soak"],
        false => &["-p", "carom-soak"],
    };
    // Paths in the arguments are relative to where the user is.
    let (shell, pages) = (&workspace.shell, workspace.output("soak"));
    let _at_user = shell.push_dir(current_dir()?);
    // The C peers' crates leave assertions on unless they are told.
    let cargo = cmd!(shell, "cargo run --profile=quick-release {program...}").env("CFLAGS", "-O3 -DNDEBUG");
    Ok(cargo.args(["--", "--pages"]).arg(pages).args(arguments).quiet().run()?)
}
