//! Tells the formats apart, and hands a file to its reader.

use std::path::Path;

use crate::{Model, ReadError, file, parse_obj, parse_stl, stl};

/// Reads a mesh file of any format. Its contents decide which that is, and if they leave a doubt, its extension.
///
/// # Errors
///
/// As [`parse_obj`] and [`parse_stl`], or if the file cannot be opened. The error names the file.
pub fn read_model(path: impl AsRef<Path>) -> Result<Model, ReadError> {
    let path = path.as_ref();
    let read = || {
        let bytes = file::load(path)?;
        let is_stl = stl::is_evident(&bytes) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("stl"));
        if is_stl { parse_stl(&bytes) } else { parse_obj(&bytes) }
    };
    read().map_err(|error| error.in_file(path))
}
