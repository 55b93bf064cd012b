//! Boxes that stand for no box, and for many.

use carom_math::{Packed, Real, RealSpace, Scalar, Space, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// What a vacant lane holds: NaN, which overlaps nothing. Its union with another box is that other.
#[inline(always)]
pub(crate) fn vacancy<S: Space>() -> Aabb<S> {
    Packed::from_fields(|_| Scalar::of(f64::NAN))
}

/// Whether each lane holds a box.
#[inline(always)]
pub(crate) fn is_occupied<S: Space>(boxes: &Aabb<S>) -> <S::Scalar as Scalar>::Mask {
    boxes.min()[0].less_or_equal(boxes.max()[0])
}

/// The box whose union with any other is that other.
#[inline(always)]
pub(crate) fn nothing<S: Space>() -> Aabb<S> {
    let far = S::Vector::filled(Scalar::INFINITY);
    aabb(far, -far)
}

/// Where some boxes lie, and how long they get. It tells where a box can be from where it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent<S: RealSpace> {
    pub bounds: Aabb<S>,
    /// No box is longer along each axis, but for rounding.
    longest: S::Vector,
}

impl<S: RealSpace> Default for Extent<S> {
    fn default() -> Self {
        Self { bounds: nothing(), longest: Vector::ZERO }
    }
}

impl<S: RealSpace> Extent<S> {
    #[inline(always)]
    pub fn include(&mut self, bounds: Aabb<S>) {
        self.bounds = bounds.union(self.bounds);
        self.longest = (bounds.max() - bounds.min()).max(self.longest);
    }

    /// No box that overlaps `bounds` starts before this.
    #[inline(always)]
    pub fn earliest_start(&self, bounds: Aabb<S>, axis: usize) -> f64 {
        bounds.min()[axis].to_f64() - self.length(axis)
    }

    /// No box that starts by `start` ends after this. Rounding cannot carry it past an end, which is a number itself.
    #[inline(always)]
    pub fn latest_end(&self, start: f64, axis: usize) -> S::Scalar {
        S::Scalar::of(start + self.length(axis)).at_most(self.bounds.max()[axis])
    }

    #[inline(always)]
    fn length(&self, axis: usize) -> f64 {
        self.longest[axis].to_f64() * (1.0 + 2.0 * S::Scalar::EPSILON.to_f64())
    }
}
