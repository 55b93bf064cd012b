//! Boxes whose sides are parallel to the axes.

use crate::check::{self, AXES};
use crate::{Ray, ShapeError};
use carom_math::internal::{of, packed};
use carom_math::{Mask, Maybe, Packed, Pose, Real, RealSpace, Scalar, Space, Vector};

packed! {
    /// A box whose sides are parallel to the axes, or lanes of such boxes. It includes its boundary.
    ///
    /// ```
    /// use carom_shapes::d2::*;
    ///
    /// let room = Aabb::new([0.0, 0.0], [4.0, 3.0])?;
    /// assert!(room.contains_point([4.0, 1.0]) && room.distance([7.0, 7.0]) == 5.0);
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub struct Aabb<S: Space> {
        min: S::Vector,
        max: S::Vector,
    }
}

/// A box whose corners are not checked.
#[inline(always)]
pub fn aabb<S: Space>(min: S::Vector, max: S::Vector) -> Aabb<S> {
    Aabb { min, max }
}

impl<S: RealSpace> Aabb<S> {
    /// The box between two corners.
    ///
    /// # Errors
    ///
    /// If a corner is not finite, or `min` is above `max` on an axis.
    #[inline]
    pub fn new(min: impl Into<S::Vector>, max: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let (min, max) = (min.into(), max.into());
        match (0..S::DIM).find(|&axis| !(min[axis] <= max[axis] && [min[axis], max[axis]].all_finite())) {
            None => Ok(Self { min, max }),
            Some(at) => Err(ShapeError::InvalidBox { axis: AXES[at], min: min[at].to_f64(), max: max[at].to_f64() }),
        }
    }

    /// The least box that holds `points`.
    ///
    /// # Errors
    ///
    /// If there are no points, or one is not finite.
    pub fn from_points(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        let mut bounds: Option<Self> = None;
        for (index, point) in points.into_iter().map(Into::into).enumerate() {
            check::vertex::<S>(index, point, check::largest_finite())?;
            let point = Self { min: point, max: point };
            bounds = Some(bounds.map_or(point, |bounds| bounds.union(point)));
        }
        bounds.ok_or(ShapeError::NoPoints { what: "a box's points" })
    }
}

impl<S: Space> Aabb<S> {
    #[inline(always)]
    pub(crate) fn about(center: S::Vector, half_extents: S::Vector) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// The least box that holds a turned one. Arvo, "Transforming Axis-Aligned Bounding Boxes".
    #[inline(always)]
    pub(crate) fn turned(center: S::Vector, rotation: S::Matrix, half_extents: S::Vector) -> Self {
        Self::about(center, S::Matrix::from_fields(|index| rotation.fields()[index].abs()) * half_extents)
    }

    /// The least box that holds `points`, of which there must be some.
    #[inline(always)]
    pub(crate) fn around(points: impl Iterator<Item = S::Vector>) -> Self {
        let far = S::Vector::filled(Scalar::INFINITY);
        points.fold(Self { min: far, max: -far }, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The corner with the least coordinates.
    #[inline(always)]
    pub fn min(self) -> S::Vector {
        self.min
    }

    /// The corner with the greatest coordinates.
    #[inline(always)]
    pub fn max(self) -> S::Vector {
        self.max
    }

    /// The middle.
    #[inline(always)]
    pub fn center(self) -> S::Vector {
        // Halving first keeps the largest boxes from overflowing.
        self.max * of(0.5) + self.min * of(0.5)
    }

    /// Half the size along each axis.
    #[inline(always)]
    pub fn half_extents(self) -> S::Vector {
        self.max * of(0.5) - self.min * of(0.5)
    }

    /// The least box that holds both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box of the points that both hold, or nothing if they do not overlap.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Maybe<Self> {
        self.overlaps(other).then_some(Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// Whether the boxes share a point. Touching counts.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        self.min.all_less_or_equal(other.max) & other.min.all_less_or_equal(self.max)
    }

    /// Whether every point of `other` is in this box.
    #[inline(always)]
    pub fn contains(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        self.min.all_less_or_equal(other.min) & other.max.all_less_or_equal(self.max)
    }

    /// Whether `point` is in the box or on its boundary.
    #[inline(always)]
    pub fn contains_point(self, point: impl Into<S::Vector>) -> <S::Scalar as Scalar>::Mask {
        let point = point.into();
        self.contains(Self { min: point, max: point })
    }

    /// The point of the box that is nearest to `point`: itself, if it is inside.
    #[inline(always)]
    pub fn nearest_point(self, point: impl Into<S::Vector>) -> S::Vector {
        self.max.min(self.min.max(point.into()))
    }

    /// The distance from `point` to the box; 0 inside.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.distance_squared(point).sqrt()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        let point = point.into();
        self.nearest_point(point).distance_squared(point)
    }

    /// How far `ray` goes before it meets the box: 0 if it starts inside, and nothing if it misses. Grazing counts.
    #[inline(always)]
    pub fn ray_distance(self, ray: Ray<S>) -> Maybe<S::Scalar> {
        // Kay and Kajiya's slabs: the ray is in the box while it is between the two sides on every axis.
        let (mut enter, mut leave) = (S::Scalar::ZERO, ray.max_distance());
        for axis in 0..S::DIM {
            let (start, rate) = (ray.origin()[axis], ray.direction()[axis]);
            let (to_min, to_max) = ((self.min[axis] - start) / rate, (self.max[axis] - start) / rate);
            // A ray that runs within a side gets 0 / 0 for it, which `at_least` and `at_most` pass over. The sign of
            // 1 / rate, unlike that of `rate`, tells -0 from 0.
            let backward = (S::Scalar::ONE / rate).less(Scalar::ZERO);
            enter = backward.select(to_max, to_min).at_least(enter);
            leave = backward.select(to_min, to_max).at_most(leave);
        }
        (enter.less_or_equal(leave) & enter.less(Scalar::INFINITY)).then_some(enter)
    }

    /// The least box that holds this one after `pose` has moved it.
    #[inline(always)]
    pub fn transformed(self, pose: impl Into<Pose<S>>) -> Self {
        let pose = pose.into();
        let matrix = S::matrix(pose.rotation);
        Self::turned(matrix * self.center() + pose.position, matrix, self.half_extents())
    }
}
