//! Fits volumes to points. The work is in double precision, with z = 0 in 2D, and not generic, so that it is compiled
//! here.

mod ball;
mod frame;

use crate::limits::{MAX_HULL_POINTS, MAX_POINTS};
use crate::space::{Point, from_point, to_point};
use crate::{Aabb, BoundingBall, Obb, ShapeError, check};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{D3, Mat3, Packed, Pose, RealSpace, Scalar, Vector};

impl<S: RealSpace> BoundingBall<S> {
    /// The least ball that holds `points`.
    ///
    /// # Errors
    ///
    /// If there are no points, or their number or a coordinate is outside the [`limits`](crate::limits).
    pub fn from_points(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        let points = check::points::<S>("a bounding ball's points", points, MAX_POINTS)?;
        let center = from_point::<S>(ball_center(points.iter().copied().map(to_point::<S>).collect()));
        // Measured as `contains_point` measures, so that rounding leaves no point out.
        let radius = points.iter().map(|&point| center.distance(point)).fold(Scalar::ZERO, Scalar::at_least);
        Ok(Self { center, radius })
    }
}

impl<S: RealSpace> Obb<S> {
    /// A tight box that holds `points`.
    ///
    /// In 2D it has the least area. In 3D it is the tightest of those with an edge along an axis of the world, a
    /// principal axis of the points, or the normal of one of the 16 largest faces of their hull.
    ///
    /// # Errors
    ///
    /// If there are no points, or their number or a coordinate is outside the [`limits`](crate::limits).
    pub fn from_points(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        let points = check::points::<S>("an oriented box's points", points, MAX_HULL_POINTS)?;
        let pose = fitted_pose::<S>(&points);
        // Measured as `contains_point` measures, so that rounding leaves no point out.
        let reaches = points.iter().map(|&point| pose.inverse_transform_point(point).abs());
        Ok(Self { pose, half_extents: reaches.fold(Vector::ZERO, Vector::max) })
    }

    /// A box that holds both: the one that holds the other, or else one that is fitted to their corners.
    pub fn union(self, other: Self) -> Self {
        if let Some((outer, _)) = [(self, other), (other, self)].into_iter().find(|(a, b)| a.contains(*b)) {
            return outer;
        }
        let pose = fitted_pose::<S>(&self.corners().chain(other.corners()).collect::<Vec<_>>());
        Self { pose, half_extents: self.reach_from(pose).max(other.reach_from(pose)) }
    }
}

fn fitted_pose<S: RealSpace>(points: &[S::Vector]) -> Pose<S> {
    let (center, axes) = box_frame(points.iter().copied().map(to_point::<S>).collect(), S::DIM);
    let axes = Packed::from_fields(|index| of(axes.columns[index / S::DIM][index % S::DIM]));
    Pose { position: from_point::<S>(center), rotation: S::rotation_of(axes) }
}

/// The center of the least ball that holds `points`, of which there must be some.
#[inline(never)]
fn ball_center(mut points: Vec<Point>) -> Point {
    let restore = standardize(&mut points);
    restore(ball::center(&points))
}

/// The center and the axes of a tight box around `points`, of which there must be some.
#[inline(never)]
fn box_frame(mut points: Vec<Point>, dimensions: usize) -> (Point, Mat3<f64>) {
    let restore = standardize(&mut points);
    let axes = frame::axes(&points, dimensions);
    (restore(axes * frame::bounds(&points, axes).center()), axes)
}

/// Moves and scales `points` to just fit between -1 and 1, so that nothing overflows. Returns the way back.
fn standardize(points: &mut [Point]) -> impl Fn(Point) -> Point + use<> {
    let bounds = Aabb::<D3<f64>>::around(points.iter().copied());
    let (center, scale) = (bounds.center(), bounds.half_extents().max_element().at_least(f64::MIN_POSITIVE));
    points.iter_mut().for_each(|point| *point = (*point - center) / scale);
    move |point| center + point * scale
}
