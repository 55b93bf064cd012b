//! `carom completions`: a script for a shell.

use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValue;
use clap_complete::Shell;

use crate::arguments::Command;

pub fn script(shell: Shell) -> Result<String> {
    // Only the shell is told the scenes. The command answers an unknown one itself.
    let scenes: Vec<_> = carom_scenes::all().map(|it| PossibleValue::new(it.name).help(it.description)).collect();
    let mut command =
        Command::command().mut_subcommand("demo", |demo| demo.mut_arg("scene", |scene| scene.value_parser(scenes)));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "carom", &mut script);
    Ok(String::from_utf8(script)?)
}
