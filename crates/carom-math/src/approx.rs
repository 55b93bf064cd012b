//! Equality up to a tolerance.

use crate::vector::largest_magnitude;
use crate::{Packed, Scalar};

/// Equality up to a tolerance, for numbers, vectors, matrices and everything else that is [`Packed`].
///
/// Nothing is near a value that is infinite or NaN. A quaternion and its negative are the same rotation but are not
/// near each other: compare rotations by [`Rotation::angle_between`](crate::Rotation::angle_between).
///
/// ```
/// use carom_math::d2::*;
///
/// let (a, b) = (Vec2::new(1000.0, 0.0), Vec2::new(1000.0, 0.01));
/// assert!(!a.approx_eq(b, 1e-4) && a.approx_eq_relative(b, 1e-4));
/// ```
pub trait Approx: Packed {
    /// Whether no field differs by more than `tolerance`.
    #[inline(always)]
    fn approx_eq(self, other: Self, tolerance: Self::Scalar) -> <Self::Scalar as Scalar>::Mask {
        let difference = largest_magnitude(self.zip_fields(other, |a, b| a - b));
        difference.less_or_equal(tolerance) & difference.less(Scalar::INFINITY)
    }

    /// Whether no field differs by more than `tolerance` times the largest magnitude of any field of either.
    #[inline(always)]
    fn approx_eq_relative(self, other: Self, tolerance: Self::Scalar) -> <Self::Scalar as Scalar>::Mask {
        self.approx_eq(other, tolerance * largest_magnitude(self).at_least(largest_magnitude(other)))
    }
}

impl<P: Packed> Approx for P {}
