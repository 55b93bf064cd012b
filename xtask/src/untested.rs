//! Looks for tests and examples that would silently never run.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::workspace::Workspace;

pub fn check(workspace: &Workspace) -> Result<()> {
    let shell = &workspace.shell;
    let pages = shell.read_file("docs/pages.rs")?;
    for page in [files(workspace, "docs/src".as_ref(), "md")?, files(workspace, "crates".as_ref(), "md")?].concat() {
        let name = page.strip_prefix(workspace.root())?.to_string_lossy().replace('\\', "/");
        let is_tested = pages.contains(&format!("\"{name}\"")) || !shell.read_file(&page)?.contains("```rust");
        ensure!(is_tested, "{name} has Rust code; add it to docs/pages.rs");
    }

    // A crate without unit tests says `test = false`, which saves compiling it twice.
    for package in workspace.published() {
        for target in package.targets.iter().filter(|target| !target.test && (target.is_lib() || target.is_bin())) {
            for file in files(workspace, target.src_path.with_file_name("").as_ref(), "rs")? {
                let (is_plain, manifest) = (!shell.read_file(&file)?.contains("#[test]"), &package.manifest_path);
                ensure!(is_plain, "{} has a test; take `test = false` out of {manifest}", file.display());
            }
        }
    }
    Ok(())
}

fn files(workspace: &Workspace, folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in workspace.shell.read_dir(folder)? {
        if path.is_dir() && !path.ends_with("node_modules") {
            found.extend(files(workspace, &path, extension)?);
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push(path);
        }
    }
    Ok(found)
}
