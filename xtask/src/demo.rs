//! `cargo xtask demo`

use anyhow::Result;
use xshell::cmd;

use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, scene: Option<&str>) -> Result<()> {
    let shell = &workspace.shell;
    let page = shell.create_dir(workspace.output(""))?.join("demo.html");
    cmd!(shell, "cargo run --release -p carom-cli -- demo {scene...} --html {page}").run()?;
    println!("\nOpen this page in a browser: {}", page.display());
    Ok(())
}
