//! Points joined by segments.

use super::{NearestItem, Segment, Segments};
use crate::limits::MAX_POINTS;
use crate::{ShapeError, check};
use alloc::vec::Vec;
use carom_math::{Batch, RealSpace, Scalar};

/// Points joined by segments, of which segment `i` starts at vertex `i`. A query scans them all, in lanes.
///
/// ```
/// use carom_shapes::d2::*;
///
/// let stroke = Polyline::new([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]])?;
/// let nearest = stroke.nearest(Vec2::new(6.0, 1.0));
/// assert_eq!((nearest.index, nearest.parameter, nearest.distance()), (1, 0.25, 2.0));
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline<S: RealSpace> {
    vertices: Vec<S::Vector>,
    segments: Batch<Segment<S::Wide>>,
    is_closed: bool,
}

impl<S: RealSpace> Polyline<S> {
    /// The polyline through `points`, which may repeat. A single point makes one segment of no length.
    ///
    /// # Errors
    ///
    /// If there are no points, or their number or a coordinate is outside the [`limits`](crate::limits).
    pub fn new(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        Self::build(points, false)
    }

    /// Like [`Self::new`], with a segment from the last point back to the first.
    ///
    /// # Errors
    ///
    /// If there are no points, or their number or a coordinate is outside the [`limits`](crate::limits).
    pub fn closed(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        Self::build(points, true)
    }

    pub(crate) fn build(points: impl IntoIterator<Item: Into<S::Vector>>, is_closed: bool) -> Result<Self, ShapeError> {
        let vertices = check::points::<S>("a polyline's points", points, MAX_POINTS)?;
        let count = if is_closed { vertices.len() } else { (vertices.len() - 1).max(1) };
        let segments = (0..count).map(|index| segment::<S>(&vertices, index)).collect();
        Ok(Self { vertices, segments, is_closed })
    }

    /// The points, as they were given.
    pub fn vertices(&self) -> &[S::Vector] {
        &self.vertices
    }

    /// Whether a segment joins the last point to the first.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The segments in order. There is at least one.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment<S>> + DoubleEndedIterator + Clone + '_ {
        self.segments.iter()
    }

    /// The sum of the lengths of the segments.
    pub fn length(&self) -> S::Scalar {
        S::Scalar::of(self.segments().map(|segment| carom_math::Real::to_f64(segment.length())).sum())
    }

    /// The segment that is nearest to `point`, and where on it. If `point` has a NaN, so has the distance.
    pub fn nearest(&self, point: impl Into<S::Vector>) -> NearestItem<S> {
        let point = point.into();
        let first = || NearestItem::new(0, segment::<S>(&self.vertices, 0).nearest(point));
        self.segments.nearest(point).unwrap_or_else(first)
    }

    /// The distance from `point` to the polyline. A closed one has no inside.
    pub fn distance(&self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance()
    }

    /// The square of [`Self::distance`].
    pub fn distance_squared(&self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance_squared
    }
}

fn segment<S: RealSpace>(vertices: &[S::Vector], index: usize) -> Segment<S> {
    Segment { start: vertices[index], end: vertices[(index + 1) % vertices.len()] }
}
