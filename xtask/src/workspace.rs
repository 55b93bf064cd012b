//! The workspace that the tasks work on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Metadata, MetadataCommand, Package};
use xshell::Shell;

pub struct Workspace {
    /// Runs commands in the root of the workspace.
    pub shell: Shell,
    /// Of the members only.
    pub metadata: Metadata,
}

impl Workspace {
    pub fn open() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let shell = Shell::new()?;
        shell.change_dir(&metadata.workspace_root);
        Ok(Self { shell, metadata })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_ref()
    }

    /// A place for what a task writes. It is under `target/` wherever Cargo builds, so that the docs can name it.
    pub fn output(&self, name: &str) -> PathBuf {
        self.root().join("target").join(name)
    }

    /// The crates that are made for users.
    pub fn published(&self) -> impl Iterator<Item = &Package> {
        self.metadata.packages.iter().filter(|package| package.publish.is_none())
    }
}
