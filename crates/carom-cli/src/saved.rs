//! Opens a saved world of either dimension.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use carom_dynamics::d3::LoadError;
use carom_dynamics::{d2, d3};
use carom_scenes::AnyWorld;

/// Enough for a few million bodies.
const MOST_BYTES: u64 = 4 << 30;

/// `None` if the file is something else.
pub fn open(path: &Path) -> Result<Option<AnyWorld>> {
    // A pipe can be read only once, and the reader of levels says what is wrong with any other path.
    if !path.is_file() {
        return Ok(None);
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(5).read_to_end(&mut bytes)?;
    if bytes != b"carom" && path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("carom")) {
        return Ok(None);
    }
    let size = file.metadata()?.len();
    ensure!(size <= MOST_BYTES, "a saved world may have up to 4 GiB, but this has {size} bytes");
    file.read_to_end(&mut bytes)?;
    Ok(Some(match d3::World::from_bytes(&bytes) {
        Err(LoadError::OtherDimension { .. }) => AnyWorld::D2(Box::new(d2::World::from_bytes(&bytes)?.into())),
        world => AnyWorld::D3(Box::new(world?.into())),
    }))
}
