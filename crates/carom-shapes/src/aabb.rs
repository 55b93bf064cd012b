//! Boxes whose sides are parallel to the axes.

use crate::ShapeError;
use crate::check::AXES;
use carom_math::internal::{of, packed};
use carom_math::{Packed, Pose, Real, RealSpace, Scalar, Space, Vector};

packed! {
    /// A box whose sides are parallel to the axes, or lanes of such boxes. It includes its boundary.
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
    /// The box between two corners, which must be finite, with `min <= max` on every axis.
    #[inline]
    pub fn new(min: impl Into<S::Vector>, max: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let (min, max) = (min.into(), max.into());
        match (0..S::DIM).find(|&axis| !(min[axis] <= max[axis] && [min[axis], max[axis]].all_finite())) {
            None => Ok(Self { min, max }),
            Some(at) => Err(ShapeError::InvalidBox { axis: AXES[at], min: min[at].to_f64(), max: max[at].to_f64() }),
        }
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

    /// Whether the boxes share a point. Touching counts.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        all_at_most::<S>(self.min, other.max) & all_at_most::<S>(other.min, self.max)
    }

    /// Whether every point of `other` is in this box.
    #[inline(always)]
    pub fn contains(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        all_at_most::<S>(self.min, other.min) & all_at_most::<S>(other.max, self.max)
    }

    /// The least box that holds this one after `pose` has moved it.
    #[inline(always)]
    pub fn transformed(self, pose: Pose<S>) -> Self {
        let matrix = S::matrix(pose.rotation);
        Self::turned(matrix * self.center() + pose.position, matrix, self.half_extents())
    }
}

#[inline(always)]
fn all_at_most<S: Space>(low: S::Vector, high: S::Vector) -> <S::Scalar as Scalar>::Mask {
    (1..S::DIM).fold(low[0].less_or_equal(high[0]), |all, axis| all & low[axis].less_or_equal(high[axis]))
}
