//! Rotations: what they do in any dimension.

mod euler;
mod quat;
mod rot2;

use crate::{Packed, Scalar, Vector};
use core::ops::Mul;

pub use euler::EulerOrder;
pub use quat::Quat;
pub(crate) use quat::{angle_between, slerp};
pub use rot2::Rot2;

/// A rotation of either dimension, kept at length 1. `a * b` turns by `b` first.
pub trait Rotation<T: Scalar, V: Vector<T>>: Packed<Scalar = T> + Mul<Output = Self> + Mul<V, Output = V> {
    /// No rotation.
    const IDENTITY: Self;

    /// The rotation that undoes this one.
    fn inverse(self) -> Self;

    /// The least rotation that turns the direction of `from` into that of `to`. They may have any length but 0. For
    /// opposite directions it is a half turn, in 3D about [`Vector::any_perpendicular`].
    fn from_arc(from: V, to: V) -> Self;

    /// The angle in radians, in `[0, π]`, of the least rotation from `self` to `other`. It keeps its digits near 0.
    fn angle_between(self, other: Self) -> T;

    /// `self` at `t = 0` and `other` at `t = 1`, the shorter way round and at a steady rate. Any `t` may be given.
    fn slerp(self, other: Self, t: T) -> Self;

    /// The path of [`Self::slerp`] for `t` in `[0, 1]`, at less cost. It is faster in the middle than at the ends.
    fn nlerp(self, other: Self, t: T) -> Self;

    /// The imaginary parts negated. At length 1 this is the inverse.
    #[inline(always)]
    fn conjugate(self) -> Self {
        self.inverse()
    }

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
