//! Straight lines without ends.

use super::{NearestPoint, Plane};
use crate::{ShapeError, check};
use carom_math::internal::packed;
use carom_math::{D2, Linear, Real, RealSpace, Scalar, Space, Vector};

packed! {
    /// A straight line without ends, or lanes of such lines.
    pub struct Line<S: Space> {
        origin: S::Vector,
        direction: S::Vector,
    }
}

impl<S: RealSpace> Line<S> {
    /// The line through `origin` along `direction`, which may have any length but 0.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the direction is 0.
    #[inline]
    pub fn new(origin: impl Into<S::Vector>, direction: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        Ok(Self {
            origin: check::finite::<S>("a line's origin", origin.into())?,
            direction: check::direction::<S>("a line's direction", direction.into())?,
        })
    }

    /// The line from `a` through `b`, which must differ.
    ///
    /// # Errors
    ///
    /// If the points are the same or not finite.
    #[inline]
    pub fn through(a: impl Into<S::Vector>, b: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let a = a.into();
        Self::new(a, b.into() - a)
    }
}

impl<T: Real> Line<D2<T>> {
    /// The line on which `a x + b y + c = 0`. That sum is positive to its left. `a` and `b` may not both be 0.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or `a` and `b` are both 0.
    pub fn from_coefficients(a: T, b: T, c: T) -> Result<Self, ShapeError> {
        let plane = Plane::<D2<T>>::solve("a line's normal (a, b)", [a, b].into(), c)?;
        Ok(Self { origin: plane.origin(), direction: -plane.normal().perpendicular() })
    }
}

impl<T: Scalar> Line<D2<T>> {
    /// `[a, b, c]` such that `a x + b y + c` is the signed distance.
    #[inline(always)]
    pub fn coefficients(self) -> [T; 3] {
        self.direction.perpendicular().extend(self.origin.cross(self.direction)).to_array()
    }

    /// The distance of `point`: positive to the left of the line's direction, and negative to the right.
    #[inline(always)]
    pub fn signed_distance(self, point: impl Into<carom_math::Vec2<T>>) -> T {
        self.direction.cross(point.into() - self.origin)
    }
}

impl<S: Space> Line<S> {
    /// The point at parameter 0.
    #[inline(always)]
    pub fn origin(self) -> S::Vector {
        self.origin
    }

    /// The direction, of length 1.
    #[inline(always)]
    pub fn direction(self) -> S::Vector {
        self.direction
    }

    /// The point at the signed distance `t` from the origin.
    #[inline(always)]
    pub fn point_at(self, t: S::Scalar) -> S::Vector {
        self.origin + self.direction * t
    }

    /// The foot of the perpendicular from `point`.
    #[inline(always)]
    pub fn nearest(self, point: impl Into<S::Vector>) -> NearestPoint<S> {
        let point = point.into();
        let offset = point - self.origin;
        let parameter = offset.dot(self.direction);
        let distance_squared = offset.distance_squared(self.direction * parameter);
        NearestPoint { point: self.point_at(parameter), parameter, distance_squared }
    }

    /// The distance from `point` to the line.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.distance_squared(point).sqrt()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance_squared
    }
}
