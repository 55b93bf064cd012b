//! Why a file could not be read, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::limits::{MAX_BYTES, MAX_CORNERS};

/// A file that could not be read. It prints as `level.obj:412: face refers to vertex 9001, but the file has 8,640`.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    path: Option<PathBuf>,
    line: Option<usize>,
    kind: ReadErrorKind,
}

impl ReadError {
    /// The file, if the bytes came from one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line on which the faulty statement begins, counted from 1, if one statement is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<ReadErrorKind> for ReadError {
    fn from(kind: ReadErrorKind) -> Self {
        Self { path: None, line: None, kind }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}:{line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.kind.fmt(f)
    }
}

/// The cause of a [`ReadError`]. A `String` holds the word at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not read the file.
    #[error("{0}")]
    Io(std::io::Error),
    /// The file is larger than 1 GiB.
    #[error("the file is larger than the limit of {} GiB", MAX_BYTES >> 30)]
    TooLarge,
    /// A text format was expected.
    #[error("the file holds binary data, but should be text")]
    NotText,
    /// The file holds no surface.
    #[error("the file has no triangles")]
    NoTriangles,
    /// A line begins with something that cannot be a keyword.
    #[error("a line must begin with a keyword such as `v` or `f`, but begins with {}", quote(.0))]
    NotAKeyword(String),
    /// The file has a spline surface.
    #[error("free-form surfaces cannot be read; export the model as polygons")]
    FreeFormSurface,
    /// A coordinate is no number, or is not finite.
    #[error("a coordinate must be a finite number, but is {}", quote(.0))]
    NotANumber(String),
    /// A number is written with a comma.
    #[error("{} has a comma; write numbers with a decimal point, and spaces between them", quote(.0))]
    DecimalComma(String),
    /// A vertex has this many coordinates, fewer than three.
    #[error("a vertex needs 3 coordinates, but has {0}")]
    TooFewCoordinates(usize),
    /// A face has this many corners: fewer than 3, or more than 20,000.
    #[error("a face must have 3 to {} corners, but has {}", group_digits(MAX_CORNERS as u64), group_digits(*.0 as u64))]
    CornerCount(usize),
    /// A face's corner is not the number of a vertex.
    #[error("a face's corner must be a vertex's number, counted from 1 or back from -1, but is {}", quote(.0))]
    NotAnIndex(String),
    /// A face refers to a vertex that does not exist.
    #[error("face refers to vertex {index}, but the file has {}{}",
        group_digits(*.count as u64), if *.index < 0 { " up to here" } else { "" })]
    #[non_exhaustive]
    NoSuchVertex {
        /// The number as the file has it.
        index: i64,
        /// How many vertices it could refer to.
        count: usize,
    },
    /// A word of a text STL file is out of place.
    #[error("expected {expected}, but found {}", quote(.found))]
    #[non_exhaustive]
    Unexpected {
        /// What could stand there.
        expected: &'static str,
        /// What does.
        found: String,
    },
    /// A text STL file ends inside a facet.
    #[error("the file ends in the middle of a facet")]
    CutShort,
    /// A binary STL file is not as long as it says.
    #[error("as binary STL the file should have {} triangles, but its length is that of {}",
        group_digits(*.stated as u64), group_digits(*.found as u64))]
    #[non_exhaustive]
    TriangleCount {
        /// The count in its header.
        stated: usize,
        /// How many it has room for.
        found: usize,
    },
    /// The file is past one of the limits on counts.
    #[error("the file has more than the limit of {} {what}", group_digits(*.max))]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that is read.
        max: u64,
    },
    /// The file is of a kind that is known, but cannot be read. The text says which, and what to do.
    #[error("the file is {0}")]
    OtherFormat(&'static str),
    /// A glTF file breaks the specification, or asks for what the engine refuses. The text says where and how.
    #[error("{0}")]
    Gltf(String),
    /// A glTF file requires this extension, such as a compression.
    #[error("the file needs the extension {}, which cannot be read; export it without that", quote(.0))]
    Extension(String),
    /// A glTF file keeps a buffer at this URL.
    #[error("a buffer is at {}, but no URL is read", quote(.0))]
    Url(String),
    /// A glTF file keeps a buffer at this path, and [`outside_files`](crate::ReadOptions::outside_files) is off.
    #[error("a buffer is at {}, outside the file's own folder", quote(.0))]
    OutsideFolder(String),
    /// A world was asked for.
    #[error("the file has no rigid bodies, which only glTF with `KHR_physics_rigid_bodies` holds")]
    NoPhysics,
    /// The options have this scale.
    #[error("the scale must be positive, and leave every length finite, but is {0:?}")]
    Scale(f64),
}

impl ReadErrorKind {
    pub(crate) fn check_count(what: &'static str, count: u64, limit: u64) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { what, max: limit }) } else { Ok(()) }
    }

    pub(crate) fn on_line(self, line: usize) -> ReadError {
        ReadError { path: None, line: Some(line), kind: self }
    }
}

/// A word from a file, made short and safe for a terminal.
pub(crate) fn quote(word: &str) -> String {
    format!("`{}`", shortened(word, 40))
}

pub(crate) fn shortened(text: &str, length: usize) -> String {
    let escaped = |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let mut chars = text.chars();
    chars.by_ref().take(length).map(escaped).collect::<String>() + if chars.next().is_some() { "…" } else { "" }
}

fn group_digits(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", group_digits(count / 1000), count % 1000),
    }
}
