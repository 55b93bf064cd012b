//! Why saved bytes are refused.

use alloc::string::String;

/// Why saved bytes could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not start as this kind of thing does.
    #[error("this is not a saved {expected}")]
    #[non_exhaustive]
    NotSaved {
        /// What was asked for: a world or a shape.
        expected: &'static str,
    },
    /// A later release wrote them.
    #[error("it was saved in format {format}, which is newer than this release's format {newest}")]
    #[non_exhaustive]
    Newer {
        /// Their format.
        format: u32,
        /// The newest that this release reads.
        newest: u32,
    },
    /// Their end is missing.
    #[error("it is cut short: it has {found} bytes, and should have at least {expected}")]
    #[non_exhaustive]
    CutShort {
        /// How many bytes there are.
        found: u64,
        /// How many there should be.
        expected: u64,
    },
    /// They do not have the checksum or the length that they were saved with.
    #[error("it has been altered since it was saved: its checksum or its length is wrong")]
    Altered,
    /// They were saved in 2D and are read in 3D, or the reverse.
    #[error("it is of another dimension: it was saved in {found}D, and is read in {expected}D")]
    #[non_exhaustive]
    OtherDimension {
        /// Theirs.
        found: u8,
        /// The reader's.
        expected: u8,
    },
    /// They were saved in `f32` and are read in `f64`, or the reverse.
    #[error("it is of another precision: it was saved in f{found}, and is read in f{expected}")]
    #[non_exhaustive]
    OtherPrecision {
        /// The bits of their numbers.
        found: u8,
        /// Those of the reader's.
        expected: u8,
    },
    /// Their checksum is right, but carom did not write them.
    #[error("it is invalid before byte {offset}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// How far they were read.
        offset: usize,
        /// What is wrong.
        reason: String,
    },
}
