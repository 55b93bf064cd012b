//! The limits on input.

use carom_math::Real;
use carom_math::internal::by_precision;

/// The most boxes or points in one index. It keeps every place in it within 31 bits.
pub const MAX_ITEMS: usize = 1 << 28;

/// The most cells of a [`UniformGrid`](crate::UniformGrid), which spends four bytes on each.
pub const MAX_CELLS: usize = 1 << 28;

/// The largest coordinate in a [`KdTree`](crate::KdTree), once it is multiplied by its axis's weight, for the precision
/// `T`: 10¹⁵ for `f32` and 10¹⁵⁰ for `f64`. The squares of distances must not overflow.
pub fn max_point_coordinate<T: Real>() -> T {
    T::of(by_precision::<T, _>(1e15, 1e150))
}
