//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A place that has been found fit to write to.
pub struct Destination {
    /// As the user spelled it.
    name: PathBuf,
    /// With links followed, so that they stay links.
    resolved: PathBuf,
}

impl Destination {
    /// Checks now what would otherwise fail after a long run, and that `input` will not be overwritten.
    pub fn new(path: &Path, input: Option<&Path>) -> Result<Self> {
        let this = Self { name: path.into(), resolved: path.canonicalize().unwrap_or_else(|_| path.into()) };
        input.into_iter().try_for_each(|input| this.check_spares(input))?;
        ensure!(!this.resolved.is_dir(), "{}: it is a folder", this.failure());
        ensure!(this.folder().is_dir(), "{}: there is no folder {}", this.failure(), this.folder().display());
        if !this.is_stream() {
            this.draft().with_context(|| this.failure())?;
        }
        Ok(this)
    }

    /// Fails if writing would overwrite `input`.
    pub fn check_spares(&self, input: &Path) -> Result<()> {
        let is_input = input.canonicalize().is_ok_and(|input| input == self.resolved);
        ensure!(!is_input, "{}: it is the input file", self.failure());
        Ok(())
    }

    /// Fails if writing to both would lose what the first holds.
    pub fn check_apart_from(&self, other: &Self) -> Result<()> {
        let place = |it: &Self| (it.folder().canonicalize().ok(), it.resolved.file_name().map(ToOwned::to_owned));
        ensure!(place(self) != place(other), "{}: it is named for two outputs", self.failure());
        Ok(())
    }

    /// Also says so.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        let outcome = if self.is_stream() { fs::write(&self.resolved, contents) } else { self.replace(contents) };
        outcome.with_context(|| self.failure())?;
        eprintln!("Wrote {} ({:.1} MB)", self.name.display(), contents.len() as f64 / 1e6);
        Ok(())
    }

    fn replace(&self, contents: &[u8]) -> io::Result<()> {
        let mut draft = self.draft()?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.resolved)?;
        Ok(())
    }

    /// A new file beside the destination, with a normal file's permissions. It is deleted when dropped.
    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().prefix(".carom").make_in(self.folder(), |path| fs::File::create_new(path))
    }

    fn folder(&self) -> &Path {
        self.resolved.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// A pipe or a device must be written to, not replaced.
    fn is_stream(&self) -> bool {
        self.resolved.exists() && !self.resolved.is_file()
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }
}
