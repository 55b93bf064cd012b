//! Many points against one segment, and one point against many segments.

use super::{NearestItem, Segment};
use carom_math::{Batch, Packed, RealSpace, Space};

type Points<S> = Batch<<<S as RealSpace>::Wide as Space>::Vector>;
type Numbers<S> = Batch<<<S as RealSpace>::Wide as Space>::Scalar>;

impl<S: RealSpace> Segment<S> {
    /// The distance from each of `points` to the segment.
    pub fn distances(self, points: &Points<S>) -> Numbers<S> {
        let segment = Segment::<S::Wide>::splat(self);
        points.map(|point| segment.distance(point))
    }

    /// The squares of [`Self::distances`].
    pub fn distances_squared(self, points: &Points<S>) -> Numbers<S> {
        let segment = Segment::<S::Wide>::splat(self);
        points.map(|point| segment.distance_squared(point))
    }

    /// Which of `points` is nearest to the segment. Points with a NaN are passed over, and there may be no other.
    pub fn nearest_of(self, points: &Points<S>) -> Option<NearestItem<S>> {
        let segment = Segment::<S::Wide>::splat(self);
        let (index, _) = points.least(|point| segment.distance_squared(point))?;
        Some(NearestItem::new(index, self.nearest(points.get(index)?)))
    }
}

/// The distances from one point to a [`Batch`] of segments.
///
/// ```
/// use carom_shapes::d2::*;
///
/// let walls = SegmentBatch::from_slice(&[Segment::new([0.0, 0.0], [9.0, 0.0]), Segment::new([0.0, 0.0], [0.0, 9.0])]);
/// assert_eq!(walls.distances(Vec2::new(1.0, 3.0)).to_vec(), [3.0, 1.0]);
/// assert_eq!(walls.nearest(Vec2::new(1.0, 3.0)).map(|nearest| nearest.index), Some(1));
/// ```
pub trait Segments<W: Space<Single: RealSpace>>: Sealed {
    /// The distance from `point` to each segment.
    fn distances(&self, point: impl Into<<W::Single as Space>::Vector>) -> Batch<W::Scalar>;
    /// The squares of [`Self::distances`].
    fn distances_squared(&self, point: impl Into<<W::Single as Space>::Vector>) -> Batch<W::Scalar>;
    /// Which segment is nearest to `point`. Those whose distance is NaN are passed over, and there may be no other.
    fn nearest(&self, point: impl Into<<W::Single as Space>::Vector>) -> Option<NearestItem<W::Single>>;
}

pub trait Sealed {}

impl<W: Space> Sealed for Batch<Segment<W>> {}
impl<W: Space<Single: RealSpace>> Segments<W> for Batch<Segment<W>> {
    fn distances(&self, point: impl Into<<W::Single as Space>::Vector>) -> Batch<W::Scalar> {
        let point = W::Vector::splat(point.into());
        self.map(|segment| segment.distance(point))
    }

    fn distances_squared(&self, point: impl Into<<W::Single as Space>::Vector>) -> Batch<W::Scalar> {
        let point = W::Vector::splat(point.into());
        self.map(|segment| segment.distance_squared(point))
    }

    fn nearest(&self, point: impl Into<<W::Single as Space>::Vector>) -> Option<NearestItem<W::Single>> {
        let point = point.into();
        let lanes = W::Vector::splat(point);
        let (index, _) = self.least(|segment| segment.distance_squared(lanes))?;
        Some(NearestItem::new(index, self.get(index)?.nearest(point)))
    }
}
