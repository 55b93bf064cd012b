//! `cargo xtask test`. It needs nothing but Rust: a test that needs more is `#[ignore]`d, and runs if that is there.

use std::path::absolute;

use anyhow::{Result, ensure};
use which::which;
use xshell::cmd;

use crate::workspace::Workspace;

/// What the tests are built from. `carom-book` turns on every feature of `carom`, so only the peers are left out.
pub const BUILD: &[&str] =
    &["--workspace", "--features=carom-scenes/f64,carom-scenes/parallel", "--config=xtask/tests.toml"];

/// Part of the name of every test that needs Chromium.
const BROWSER_TESTS: &str = "in_a_browser";

/// The variable that names the folder of models and levels, which the other ignored tests read.
const DATA_VARIABLE: &str = "CAROM_TEST_DATA";

pub fn run(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    // Tests run in their crates' folders, where a relative path would mean something else.
    let data = shell.var_os(DATA_VARIABLE).filter(|folder| !folder.is_empty()).map(absolute).transpose()?;
    if let Some(folder) = &data {
        ensure!(folder.is_dir(), "{DATA_VARIABLE} must name a folder, but is {}", folder.display());
    }

    cmd!(shell, "cargo test {BUILD...}").run()?;

    let ignored = || cmd!(shell, "cargo test {BUILD...} --tests --quiet -- --ignored");
    let mut skipped = Vec::new();
    match data {
        Some(folder) => ignored().args(["--skip", BROWSER_TESTS]).env(DATA_VARIABLE, folder).run()?,
        None => skipped.push(format!("the tests on other projects' files, since {DATA_VARIABLE} is not set")),
    }
    if shell.var_os("CHROMIUM").is_some() || ["chromium", "chromium-browser"].iter().any(|name| which(name).is_ok()) {
        ignored().arg(BROWSER_TESTS).run()?;
    } else {
        skipped.push("the tests in a browser, since there is no `chromium` on the PATH and CHROMIUM is not set".into());
    }
    skipped.iter().for_each(|what| eprintln!("Skipped {what}."));
    Ok(())
}
