//! The limits on input. Those of [`carom_shapes::limits`] hold too.

/// The most parts of a compound, those of the compounds in it included.
pub const MAX_PARTS: usize = 1 << 20;
