//! Where two segments meet in the plane.

use crate::{Segment, ShapeError, check};
use carom_math::internal::largest_magnitude;
use carom_math::{D2, Real, Vec2, Vector};
use robust::{Coord, orient2d};

/// What two segments have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SegmentIntersection<T: Real> {
    /// Nothing.
    None,
    /// One point. Where an end of either touches the other, it is exactly that end.
    Point(Vec2<T>),
    /// A piece of some length. Its ends are ends of the two, and it runs the way of the first.
    Overlap(Segment<D2<T>>),
}

impl<T: Real> Segment<D2<T>> {
    /// What this segment has in common with `other`. Both must be finite, and either may have no length.
    ///
    /// Which of the three cases holds is decided exactly, with Shewchuk's adaptive predicates; only the place of a
    /// crossing is rounded. In `f64` that holds as long as no coordinate but 0 is 10²⁸⁰ times smaller than another.
    ///
    /// ```
    /// use carom_shapes::d2::*;
    ///
    /// let road = Segment::new([0.0, 0.0], [4.0, 4.0]);
    /// let crossing = road.intersection(Segment::new([0.0, 2.0], [2.0, 0.0]))?;
    /// assert_eq!(crossing, SegmentIntersection::Point(Vec2::new(1.0, 1.0)));
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub fn intersection(self, other: Self) -> Result<SegmentIntersection<T>, ShapeError> {
        let ends = [self.start, self.end, other.start, other.end];
        ends.iter().try_for_each(|&end| check::finite::<D2<T>>("a segment's end", end).map(drop))?;

        // Each end's side of the other segment, as twice the area that they span.
        let sides = sides(ends.map(Vec2::cast));
        let same_side = |a: f64, b: f64| (a > 0.0 && b > 0.0) || (a < 0.0 && b < 0.0);
        Ok(if same_side(sides[0], sides[1]) || same_side(sides[2], sides[3]) {
            SegmentIntersection::None
        } else if sides == [0.0; 4] {
            self.shared_piece(other)
        } else if let Some(touching) = sides.iter().position(|&side| side == 0.0) {
            SegmentIntersection::Point(ends[touching])
        } else {
            let (start, end, t) = (self.start.cast::<f64>(), self.end.cast(), sides[0] / (sides[0] - sides[1]));
            // Halves cannot overflow.
            SegmentIntersection::Point(self.hold(other.hold(((start * 0.5).lerp(end * 0.5, t) * 2.0).cast())))
        })
    }

    /// On one line, points are in the order of their coordinates, which takes no arithmetic.
    fn shared_piece(self, other: Self) -> SegmentIntersection<T> {
        let before = |a: Vec2<T>, b: Vec2<T>| a.to_array() < b.to_array();
        let sorted = |a, b| if before(b, a) { (b, a) } else { (a, b) };
        let (mine, theirs) = (sorted(self.start, self.end), sorted(other.start, other.end));
        let (low, high) = (sorted(mine.0, theirs.0).1, sorted(mine.1, theirs.1).0);
        if before(high, low) {
            SegmentIntersection::None
        } else if low == high {
            SegmentIntersection::Point(low)
        } else if before(self.start, self.end) {
            SegmentIntersection::Overlap(Self::new(low, high))
        } else {
            SegmentIntersection::Overlap(Self::new(high, low))
        }
    }

    /// Keeps rounding from taking `point` out of the segment's box.
    fn hold(self, point: Vec2<T>) -> Vec2<T> {
        point.max(self.start.min(self.end)).min(self.start.max(self.end))
    }
}

fn sides(ends: [Vec2<f64>; 4]) -> [f64; 4] {
    // The predicate is exact unless a product overflows or vanishes. A power of two changes no digit, and leaves the
    // most room below.
    let shift = 500 - libm::frexp(largest_magnitude(ends)).1;
    let [a, b, c, d] = ends.map(|end| Coord { x: libm::scalbn(end.x, shift), y: libm::scalbn(end.y, shift) });
    [orient2d(c, d, a), orient2d(c, d, b), orient2d(a, b, c), orient2d(a, b, d)]
}
