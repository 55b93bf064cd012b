//! Planes with a front and a back.

use super::Triangle;
use crate::{ShapeError, check};
use carom_math::internal::{largest_magnitude, packed};
use carom_math::{D2, D3, Linear, Real, RealSpace, Scalar, Space, Vec2, Vec3};

packed! {
    /// A plane whose normal points to its front, or lanes of such planes. In 2D it is a line.
    pub struct Plane<S: Space> {
        // A point takes more room than an offset, but keeps the digits of a distance far from the world's origin.
        origin: S::Vector,
        normal: S::Vector,
    }
}

impl<S: RealSpace> Plane<S> {
    /// The plane through `origin` at a right angle to `normal`, which may have any length but 0.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the normal is 0.
    #[inline]
    pub fn new(origin: impl Into<S::Vector>, normal: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let normal = check::direction::<S>("a plane's normal", normal.into())?;
        Ok(Self { origin: check::finite::<S>("a plane's origin", origin.into())?, normal })
    }

    /// The plane on which `normal · point + constant = 0`. `normal` may have any length but 0.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the normal is 0.
    pub fn from_coefficients(normal: impl Into<S::Vector>, constant: S::Scalar) -> Result<Self, ShapeError> {
        Self::solve("a plane's normal", normal.into(), constant)
    }

    pub(super) fn solve(what: &'static str, normal: S::Vector, constant: S::Scalar) -> Result<Self, ShapeError> {
        let (unit, largest) = (check::direction::<S>(what, normal)?, largest_magnitude(normal));
        let distance = constant / largest * largest_magnitude(unit);
        let max = check::largest_finite::<S::Scalar>();
        check::between("an equation's constant over the length of its normal", distance, -max, max)?;
        Ok(Self { origin: unit * -distance, normal: unit })
    }
}

impl<T: Real> Plane<D2<T>> {
    /// The plane through two points, with its front to the right of the way from `a` to `b`. So the sides of a polygon
    /// that runs counterclockwise face outward.
    ///
    /// # Errors
    ///
    /// If the points are the same or not finite.
    pub fn through(a: impl Into<Vec2<T>>, b: impl Into<Vec2<T>>) -> Result<Self, ShapeError> {
        let a = a.into();
        Self::new(a, -(b.into() - a).perpendicular())
    }
}

impl<T: Real> Plane<D3<T>> {
    /// The plane through three points, which run counterclockwise as seen from its front and may not lie on a line.
    ///
    /// # Errors
    ///
    /// If the points lie on a line, or are outside the [`limits`](crate::limits).
    pub fn through(a: impl Into<Vec3<T>>, b: impl Into<Vec3<T>>, c: impl Into<Vec3<T>>) -> Result<Self, ShapeError> {
        let triangle = Triangle::<D3<T>>::new(a, b, c);
        check::points::<D3<T>>("a plane's points", [triangle.a, triangle.b, triangle.c], 3)?;
        let what = "the normal of a plane through three points";
        Ok(Self { origin: triangle.a, normal: triangle.normal().ok_or(ShapeError::NoDirection { what })? })
    }
}

impl<S: Space> Plane<S> {
    /// A point on the plane.
    #[inline(always)]
    pub fn origin(self) -> S::Vector {
        self.origin
    }

    /// The normal, of length 1.
    #[inline(always)]
    pub fn normal(self) -> S::Vector {
        self.normal
    }

    /// The normal and the constant such that `normal · point + constant` is the signed distance.
    #[inline(always)]
    pub fn coefficients(self) -> (S::Vector, S::Scalar) {
        (self.normal, -self.normal.dot(self.origin))
    }

    /// The distance of `point`: positive in front of the plane, and negative behind it.
    #[inline(always)]
    pub fn signed_distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.normal.dot(point.into() - self.origin)
    }

    /// The distance from `point` to the plane.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.signed_distance(point).abs()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.signed_distance(point).length_squared()
    }

    /// The projection of `point` onto the plane.
    #[inline(always)]
    pub fn nearest_point(self, point: impl Into<S::Vector>) -> S::Vector {
        let point = point.into();
        point - self.normal * self.signed_distance(point)
    }
}
