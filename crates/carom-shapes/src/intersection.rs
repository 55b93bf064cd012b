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
    ///
    /// # Errors
    ///
    /// If an end is not finite.
    pub fn intersection(self, other: Self) -> Result<SegmentIntersection<T>, ShapeError> {
        let ends = [self.start, self.end, other.start, other.end];
        ends.iter().try_for_each(|&end| check::finite::<D2<T>>("a segment's end", end).map(drop))?;

        // The predicate is exact unless a product overflows or vanishes. A power of two changes no digit, and leaves
        // the most room below.
        let exact = ends.map(Vec2::cast::<f64>);
        let shift = 500 - libm::frexp(largest_magnitude(exact)).1;
        let [a, b, c, d] = exact.map(|end| shifted(end, shift));
        let (first, second) = (Exact::new(a, b), Exact::new(c, d));

        let sides = [side(second, a), side(second, b), side(first, c), side(first, d)];
        let same_side = |a: f64, b: f64| (a > 0.0 && b > 0.0) || (a < 0.0 && b < 0.0);
        Ok(if same_side(sides[0], sides[1]) || same_side(sides[2], sides[3]) {
            SegmentIntersection::None
        } else if sides == [0.0; 4] {
            self.shared_piece(other)
        } else if let Some(touching) = sides.iter().position(|&side| side == 0.0) {
            SegmentIntersection::Point(ends[touching])
        } else {
            SegmentIntersection::Point(self.hold(other.hold(shifted(crossing(first, second), -shift).cast())))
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

type Exact = Segment<D2<f64>>;

fn shifted(point: Vec2<f64>, power_of_two: i32) -> Vec2<f64> {
    point.to_array().map(|coordinate| libm::scalbn(coordinate, power_of_two)).into()
}

/// Twice the area that `point` spans with `segment`, positive on its left. The sign is exact.
fn side(segment: Exact, point: Vec2<f64>) -> f64 {
    // The last argument is subtracted from the others. A far point there would cancel the digits of a short segment.
    let [end, point, start] = [segment.end, point, segment.start].map(|Vec2 { x, y }| Coord { x, y });
    orient2d(end, point, start)
}

/// A point within rounding of both segments, which must cross.
fn crossing(a: Exact, b: Exact) -> Vec2<f64> {
    let (short, long) = if a.length() <= b.length() { (a, b) } else { (b, a) };
    let (before, after) = (side(long, short.start), side(long, short.end));
    let point = short.point_at(before / (before - after));
    // If they are nearly parallel, rounding can slide the point along both, and past an end.
    let nearest = long.nearest(point);
    if nearest.parameter == 0.0 || nearest.parameter == 1.0 { nearest.point } else { point }
}
