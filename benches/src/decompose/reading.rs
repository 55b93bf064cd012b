//! OBJ text in memory into triangles. `tobj` gives single precision and also keeps normals and texture coordinates.

use std::num::NonZeroU32;

use anyhow::Result;

use crate::report::Case;
use crate::turns::{repeat_for, take_turns};

/// A run goes on for at least this long, in seconds.
const RUN_SECONDS: f64 = 0.1;

/// Reads the text, and counts its triangles.
type Reader = fn(&[u8]) -> Result<usize>;

const READERS: &[(&str, Reader)] = &[
    ("carom", |text| Ok(carom_io::parse_obj(text)?.objects.iter().map(|object| object.triangles.len()).sum())),
    #[cfg(feature = "tobj")]
    ("tobj", |mut text| {
        let options = tobj::LoadOptions { triangulate: true, ..tobj::OFFLINE_RENDERING_LOAD_OPTIONS };
        let (models, _) = tobj::load_obj_buf(&mut text, &options, |_| Ok(Default::default()))?;
        Ok(models.iter().map(|model| model.mesh.indices.len() / 3).sum())
    }),
];

/// `None` if none of `engines` reads.
pub fn case(name: &str, text: &[u8], engines: &[&&str], repeats: NonZeroU32) -> Result<Option<Case>> {
    let (names, readers): (Vec<&str>, Vec<Reader>) =
        READERS.iter().copied().filter(|it| engines.contains(&&it.0)).unzip();
    let run = |place: usize| {
        let (seconds, triangles) = repeat_for(RUN_SECONDS, |_| readers[place](text));
        Ok((seconds, format!("{} triangles", triangles?)))
    };
    (!names.is_empty()).then(|| take_turns(&format!("{name}/read"), &names, &run, repeats)).transpose()
}
