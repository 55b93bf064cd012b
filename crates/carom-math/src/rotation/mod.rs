//! Rotations: what they do in any dimension.

mod quat;
mod rot2;

use crate::{Packed, Scalar, Vector};
use core::ops::Mul;

pub use quat::Quat;
pub use rot2::Rot2;

/// A rotation of either dimension, kept at length 1. `a * b` turns by `b` first.
pub trait Rotation<T: Scalar, V: Vector<T>>: Packed<Scalar = T> + Mul<Output = Self> + Mul<V, Output = V> {
    /// No rotation.
    const IDENTITY: Self;

    /// The rotation that undoes this one.
    fn inverse(self) -> Self;

    /// A bound on how far apart `self` and `other` put the same unit vector. Exactly 0 if they are equal.
    fn chord(self, other: Self) -> T;

    /// The sum of the squares of the components: 1 for a true rotation.
    #[inline(always)]
    fn norm_squared(self) -> T {
        let fields = self.fields();
        fields[1..].iter().fold(fields[0] * fields[0], |sum, &field| sum + field * field)
    }

    /// Scaled back to length 1, which rounding drifts away from.
    #[inline(always)]
    fn normalize(self) -> Self {
        let scale = T::ONE / self.norm_squared().sqrt();
        Self::from_fields(|index| self.fields()[index] * scale)
    }
}
