//! `cargo xtask docs`: the book with its figures and replays, and the API reference in its folder `api`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::links;
use crate::workspace::Workspace;

/// The version that is installed if the machine has no mdBook.
const MDBOOK_VERSION: &str = "0.5.4";

pub fn run(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    let (mdbook, site) = (find_or_install_mdbook(workspace)?, workspace.output("site"));
    shell.remove_path(&site)?;
    cmd!(shell, "cargo run -p carom-book --bin pictures").run()?;
    cmd!(shell, "{mdbook} build docs --dest-dir {site}").run()?;
    fs::rename(build_reference(workspace)?, site.join("api")).context("cannot move the API reference into the site")?;
    links::check(workspace, &site)?;
    println!("\nOpen this page in a browser: {}", site.join("index.html").display());
    Ok(())
}

/// Documents the libraries, and gives the folder of the pages.
pub fn build_reference(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.output("rustdoc");
    // Rustdoc links to another crate only if it finds that crate's folder, and they are documented in any order.
    for package in workspace.metadata.workspace_default_packages() {
        if package.targets.iter().any(|target| target.is_lib()) {
            workspace.shell.create_dir(folder.join("doc").join(package.name.replace('-', "_")))?;
        }
    }
    cmd!(workspace.shell, "cargo doc --lib --no-deps --all-features --target-dir {folder}")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    Ok(folder.join("doc"))
}

fn find_or_install_mdbook(workspace: &Workspace) -> Result<PathBuf> {
    let root = workspace.output("tools");
    let ours = root.join("bin").join("mdbook");
    if let Ok(found) = which::which(&ours).or_else(|_| which::which("mdbook")) {
        return Ok(found);
    }
    // A debug build is ready several times sooner, and is fast enough for one book.
    cmd!(workspace.shell, "cargo install mdbook --version {MDBOOK_VERSION} --root {root} --locked --debug")
        .args(["--no-default-features", "--features", "search"])
        .run()?;
    Ok(ours)
}
