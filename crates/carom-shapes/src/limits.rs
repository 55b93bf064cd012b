//! The limits on input, and the tolerances with which shapes are built.

use carom_math::Real;
use carom_math::internal::by_precision;

/// The shortest radius or half extent, and the least width of a hull, in meters, for the precision `T`:
/// 10⁻⁶ for `f32` and 10⁻³⁰ for `f64`. Inertia goes with the fifth power of size, and must not vanish.
pub fn min_size<T: Real>() -> T {
    T::of(by_precision::<T, _>(1e-6, 1e-30))
}

/// The longest radius or half extent, and the largest coordinate of a vertex, in meters, for the precision `T`:
/// 10⁶ for `f32` and 10³⁰ for `f64`. Inertia goes with the fifth power of size, and must not overflow.
pub fn max_size<T: Real>() -> T {
    T::of(by_precision::<T, _>(1e6, 1e30))
}

/// The largest coordinate at which distances can be computed, in meters, for the precision `T`: 10¹⁸ for `f32` and
/// 10¹⁵⁰ for `f64`. The square of a distance must not overflow.
pub fn max_coordinate<T: Real>() -> T {
    T::of(by_precision::<T, _>(1e18, 1e150))
}

/// The most points of a polyline, and the most that a ball is fitted to. It bounds the memory that they take.
pub const MAX_POINTS: usize = 1 << 26;

/// The most points that a hull is built from or an oriented box is fitted to. It bounds the time and memory
/// that this takes.
pub const MAX_HULL_POINTS: usize = 1 << 22;

/// The most vertices, and the most triangles, of a mesh. It keeps every corner's number within 32 bits.
pub const MAX_MESH_ITEMS: usize = 1 << 26;

/// A hull or a triangle is flat if it is thinner than this many times the relative precision of its numbers:
/// rounding alone can lift a point that far out of a line or a plane.
pub(crate) const FLAT_ROUNDINGS: f64 = 4.0;

/// A hull's corner or crease is smoothed away if it stands out by less than this many roundings. It is larger than
/// [`FLAT_ROUNDINGS`] because a face's plane comes from three of its corners, and errs more at the others.
pub(crate) const MERGE_ROUNDINGS: f64 = 16.0;

/// Smoothing never goes deeper than this share of a hull's thickness, however coarse its numbers are.
pub(crate) const MERGE_SHARE_OF_THICKNESS: f64 = 1.0 / 64.0;
