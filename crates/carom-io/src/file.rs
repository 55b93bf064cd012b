//! Loads a file, within a limit on its size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::ReadErrorKind;
use crate::limits::MAX_BYTES;

pub(crate) fn load(path: &Path) -> Result<Vec<u8>, ReadErrorKind> {
    let file = File::open(path).map_err(ReadErrorKind::Io)?;
    let size = file.metadata().map_err(ReadErrorKind::Io)?.len();
    check_size(size)?;

    // A pipe has no size, and may have no end.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(ReadErrorKind::Io)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The first `length` bytes, or as many as there are.
pub(crate) fn load_start(path: &Path, length: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn check_size(bytes: u64) -> Result<(), ReadErrorKind> {
    if bytes > MAX_BYTES { Err(ReadErrorKind::TooLarge) } else { Ok(()) }
}
