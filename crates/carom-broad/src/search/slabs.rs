//! Where a ray, or a box on a straight path, enters other boxes. Kay and Kajiya, "Ray Tracing Complex Scenes".

use super::{LanesOf, Probe};
use carom_math::internal::repeat;
use carom_math::{Mask, Packed, Real, RealSpace, Scalar};
use carom_shapes::Aabb;

/// How far rounding can move the times of entry and exit against each other, in units of the precision.
/// Ize, "Robust BVH Ray Traversal".
const ROUNDINGS: f64 = 4.0;

/// A path, made ready to be tested against many boxes. A box costs the time at which it is entered, or 0 from inside.
#[derive(Clone, Copy)]
pub(crate) struct Slabs<S: RealSpace> {
    /// The corner of the moving box that arrives first, and the one that leaves last.
    front: S::Vector,
    back: S::Vector,
    /// The time that one unit along each axis takes, for entering and for leaving.
    entering: S::Vector,
    leaving: S::Vector,
    /// For each axis, which of a box's fields is met first, and which last.
    sides: [[usize; 2]; 3],
}

impl<S: RealSpace> Slabs<S> {
    /// Boxes are entered a little early, so that rounding loses none that the path grazes, or reaches at the limit.
    #[inline(always)]
    pub fn new(start: Aabb<S>, direction: S::Vector) -> Self {
        let leaving = S::Vector::from_fields(|axis| S::Scalar::ONE / direction[axis]);
        let (mut front, mut back, mut sides) = (direction, direction, [[0; 2]; 3]);
        for axis in 0..S::DIM {
            let backward = usize::from(leaving[axis] < Scalar::ZERO);
            let [near, far] = [axis + backward * S::DIM, axis + (1 - backward) * S::DIM];
            (front[axis], back[axis], sides[axis]) = (start.fields()[far], start.fields()[near], [near, far]);
        }
        let early = S::Scalar::ONE - S::Scalar::EPSILON * Scalar::of(ROUNDINGS);
        Self { front, back, entering: leaving * early, leaving, sides }
    }
}

impl<S: RealSpace> Probe<S> for Slabs<S> {
    const RANKS: bool = true;

    #[inline(always)]
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, limit: S::Scalar) -> (L::Scalar, u32) {
        let splat = L::Scalar::splat;
        let (mut entry, mut exit) = (L::Scalar::ZERO, splat(limit));
        repeat(
            S::DIM,
            #[inline(always)]
            |axis| {
                // A path that runs in a side's plane gives NaN, which `at_least` and `at_most` pass over.
                let [near, far] = self.sides[axis].map(|side| boxes.fields()[side.min(2 * S::DIM - 1)]);
                entry = ((near - splat(self.front[axis])) * splat(self.entering[axis])).at_least(entry);
                exit = ((far - splat(self.back[axis])) * splat(self.leaving[axis])).at_most(exit);
            },
        );
        // A box beside a parallel path is entered at infinity, and a vacant lane holds NaN.
        let is_reached = (entry + boxes.min()[0] * L::Scalar::ZERO).less(L::Scalar::INFINITY);
        (entry, (entry.less_or_equal(exit) & is_reached).bits())
    }
}
