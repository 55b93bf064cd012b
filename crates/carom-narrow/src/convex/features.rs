//! Names for where two polytopes meet, which last from step to step.

use carom_math::Space;

/// The features that last gave the best axis between two shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    /// None yet, or none that is worth keeping.
    #[default]
    Unknown,
    /// The normal of a face of the first shape.
    FaceOfA(u32),
    /// The normal of a face of the second shape.
    FaceOfB(u32),
    /// Across an edge of each.
    Edges([u32; 2]),
}

/// An axis, its direction from `a` to `b` in the frame of `a`, and the gap along it.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<S: Space> {
    pub axis: Axis,
    pub normal: S::Vector,
    pub gap: S::Scalar,
}

/// The id of the point where the edge that leaves the corner `from` crosses `side`.
#[inline(always)]
pub(crate) fn crossing_id(from: u32, side: u32) -> u32 {
    (from.wrapping_add(1).wrapping_mul(0x9E37_79B9) ^ side).wrapping_mul(0x85EB_CA6B)
}
