//! The files of `--meshes`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The name and the path of each OBJ file, in order.
pub fn obj_files(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("obj")));
    paths.sort();
    ensure!(!paths.is_empty(), "the folder {} has no OBJ file", folder.display());
    Ok(paths.into_iter().map(|path| (path.file_stem().unwrap_or_default().to_string_lossy().into(), path)).collect())
}
