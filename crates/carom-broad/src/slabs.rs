//! Where a ray, or a box on a straight path, enters other boxes. Kay and Kajiya, "Ray Tracing Complex Scenes".

use carom_math::internal::repeat;
use carom_math::{Packed, Real, Scalar, Space};
use carom_shapes::Aabb;

/// A path, made ready to be tested against many boxes in the lanes of `L`.
#[derive(Clone, Copy)]
pub(crate) struct Slabs<L: Space> {
    /// The corner of the moving box that arrives first, and the one that leaves last.
    front: L::Vector,
    back: L::Vector,
    /// The time that one unit along each axis takes, for entering and for leaving.
    entering: L::Vector,
    leaving: L::Vector,
    /// For each axis, which of a box's fields is met first, and which last.
    sides: [[usize; 2]; 3],
}

impl<L: Space<Single: Space<Scalar: Real>>> Slabs<L> {
    #[inline(always)]
    pub fn new(start: Aabb<L::Single>, direction: <L::Single as Space>::Vector) -> Self {
        let mut pace = direction;
        let (mut front, mut back, mut sides) = (direction, direction, [[0; 2]; 3]);
        for axis in 0..L::DIM {
            pace[axis] = <L::Single as Space>::Scalar::ONE / direction[axis];
            let backward = usize::from(pace[axis] < Scalar::ZERO);
            let [near, far] = [axis + backward * L::DIM, axis + (1 - backward) * L::DIM];
            (front[axis], back[axis], sides[axis]) = (start.fields()[far], start.fields()[near], [near, far]);
        }
        let pace = Packed::splat(pace);
        Self { front: Packed::splat(front), back: Packed::splat(back), entering: pace, leaving: pace, sides }
    }

    /// Enters early by more than rounding can err, so that no box is missed. Ize, "Robust BVH Ray Traversal".
    #[inline(always)]
    pub fn widened(self) -> Self {
        let early = 1.0 - 4.0 * <L::Single as Space>::Scalar::EPSILON.to_f64();
        Self { entering: self.entering * L::Scalar::of(early), ..self }
    }

    /// The time at which each box is entered, which is 0 from inside, and whether it is entered by `limit`.
    #[inline(always)]
    pub fn entry(&self, boxes: &Aabb<L>, limit: L::Scalar) -> (L::Scalar, <L::Scalar as Scalar>::Mask) {
        let (mut entry, mut exit) = (L::Scalar::ZERO, limit);
        let fields = boxes.fields();
        repeat(
            L::DIM,
            #[inline(always)]
            |axis| {
                // A path that runs in a side's plane gives NaN, which `at_least` and `at_most` pass over.
                let [near, far] = self.sides[axis].map(|side| fields[side.min(2 * L::DIM - 1)]);
                entry = ((near - self.front[axis]) * self.entering[axis]).at_least(entry);
                exit = ((far - self.back[axis]) * self.leaving[axis]).at_most(exit);
            },
        );
        (entry, entry.less_or_equal(exit))
    }
}
