//! The limits on input that all formats share. Those of glTF are beside the code that they bound.

/// The largest input, in bytes: about 25 million triangles of OBJ. It also keeps every index within a `u32`.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// The most corners of one polygon. Clipping takes quadratic time, about a second at this size.
pub(crate) const MAX_CORNERS: usize = 20_000;
