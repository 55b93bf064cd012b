//! What every command that reads a mesh or a scene does alike.

use carom_io::{ReadError, ReadErrorKind, ReadOptions};

use crate::arguments::{Reading, Up};

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let up = if let Some(Up::Z) = self.up { carom_io::Up::Z } else { carom_io::Up::Y };
        ReadOptions::default().up(up).scale(self.scale.unwrap_or(1.0)).outside_files(self.allow_outside)
    }
}

/// With the option that would help.
pub fn explained(error: ReadError) -> anyhow::Error {
    match error.kind() {
        ReadErrorKind::OutsideFolder(_) => anyhow::anyhow!("{error}; if you trust the file, add --allow-outside"),
        _ => error.into(),
    }
}

/// Says what a reader or a writer had to leave out.
pub fn tell(notes: &[String]) {
    notes.iter().for_each(|note| eprintln!("note: {note}"));
}
