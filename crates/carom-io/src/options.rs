//! How to read a file.

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Up {
    /// As in carom.
    #[default]
    Y,
    /// As in most CAD programs. The file's `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

/// How to read a file.
///
/// ```no_run
/// use carom_io::{ReadOptions, Up};
///
/// // From a CAD program, in millimeters.
/// let shape = ReadOptions::default().up(Up::Z).scale(0.001).read_model("bracket.stl")?.merged().to_shape()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The axis that points up in the file. By default y.
    pub up: Up,
    /// What lengths are multiplied by: 0.001 for a file in millimeters. Masses stay as they are. By default 1.
    pub scale: f64,
    /// Whether a glTF file may name buffers outside its own folder, by a path or through a link. By default it may
    /// not. A URL is never read.
    pub outside_files: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { up: Up::Y, scale: 1.0, outside_files: false }
    }
}

impl ReadOptions {
    /// Sets [`up`](Self#structfield.up).
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Sets [`scale`](Self#structfield.scale).
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`outside_files`](Self#structfield.outside_files).
    #[must_use]
    pub fn outside_files(self, outside_files: bool) -> Self {
        Self { outside_files, ..self }
    }
}
