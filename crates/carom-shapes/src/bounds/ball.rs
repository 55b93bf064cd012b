//! Balls as bounding volumes.

use super::{Aabb, Obb};
use crate::limits::max_coordinate;
use crate::{Ray, ShapeError, check};
use carom_math::internal::{of, packed};
use carom_math::{Linear, Mask, Maybe, Pose, RealSpace, Scalar, Space, Vector};

packed! {
    /// A ball about any point, or lanes of such balls. It includes its boundary. In 2D it is a disc.
    ///
    /// ```
    /// use carom_shapes::d2::*;
    ///
    /// let ball = BoundingBall::from_points([[-2.0, 1.0], [2.0, 1.0], [0.0, 2.0]])?;
    /// assert_eq!((ball.center(), ball.radius()), (Vec2::Y, 2.0));
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub struct BoundingBall<S: Space> {
        pub(crate) center: S::Vector,
        pub(crate) radius: S::Scalar,
    }
}

impl<S: RealSpace> BoundingBall<S> {
    /// The ball about `center`. Its radius may be 0.
    ///
    /// # Errors
    ///
    /// If the center is not finite, or the radius is negative or past the [`limits`](crate::limits).
    pub fn new(center: impl Into<S::Vector>, radius: S::Scalar) -> Result<Self, ShapeError> {
        let radius = check::up_to("a bounding ball's radius", radius, max_coordinate::<S::Scalar>() * of(4.0))?;
        Ok(Self { center: check::finite::<S>("a bounding ball's center", center.into())?, radius })
    }
}

impl<S: Space> BoundingBall<S> {
    /// The middle.
    #[inline(always)]
    pub fn center(self) -> S::Vector {
        self.center
    }

    /// The radius.
    #[inline(always)]
    pub fn radius(self) -> S::Scalar {
        self.radius
    }

    /// The least box that holds the ball.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<S> {
        Aabb::about(self.center, Vector::filled(self.radius))
    }

    /// The least ball that holds both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        let distance = self.center.distance(other.center);
        let share = ((distance + other.radius - self.radius) * of(0.5) / distance).saturate();
        let center = share.equal(Scalar::ONE).select(other.center, self.center.lerp(other.center, share));
        Self { center, radius: self.reach_from(center).at_least(other.reach_from(center)) }
    }

    /// The same ball after `pose` has moved it.
    #[inline(always)]
    pub fn transformed(self, pose: impl Into<Pose<S>>) -> Self {
        Self { center: pose.into().transform_point(self.center), ..self }
    }

    /// Whether the balls share a point. Touching counts.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        self.center.distance(other.center).less_or_equal(self.radius + other.radius)
    }

    /// Whether the ball shares a point with `other`. Touching counts.
    #[inline(always)]
    pub fn overlaps_aabb(self, other: Aabb<S>) -> <S::Scalar as Scalar>::Mask {
        other.distance(self.center).less_or_equal(self.radius)
    }

    /// Whether the ball shares a point with `other`. Touching counts.
    #[inline(always)]
    pub fn overlaps_obb(self, other: Obb<S>) -> <S::Scalar as Scalar>::Mask {
        other.distance(self.center).less_or_equal(self.radius)
    }

    /// Whether every point of `other` is in this ball.
    #[inline(always)]
    pub fn contains(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        other.reach_from(self.center).less_or_equal(self.radius)
    }

    /// Whether `point` is in the ball or on its boundary.
    #[inline(always)]
    pub fn contains_point(self, point: impl Into<S::Vector>) -> <S::Scalar as Scalar>::Mask {
        self.center.distance(point.into()).less_or_equal(self.radius)
    }

    /// The point of the ball that is nearest to `point`: itself, if it is inside.
    #[inline(always)]
    pub fn nearest_point(self, point: impl Into<S::Vector>) -> S::Vector {
        let point = point.into();
        self.contains_point(point).select(point, self.center.lerp(point, self.radius / self.center.distance(point)))
    }

    /// The distance from `point` to the ball; 0 inside.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        S::Scalar::ZERO.at_least(self.center.distance(point.into()) - self.radius)
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.distance(point).length_squared()
    }

    /// How far `ray` goes before it meets the ball: 0 if it starts inside, and nothing if it misses. Grazing counts.
    #[inline(always)]
    pub fn ray_distance(self, ray: Ray<S>) -> Maybe<S::Scalar> {
        // The discriminant of the usual quadratic cancels for a ball that is small and far. The distance by which the
        // ray passes the center does not.
        let to_center = self.center - ray.origin();
        let passing = to_center.dot(ray.direction());
        let half_chord_squared = self.radius * self.radius - to_center.distance_squared(ray.direction() * passing);
        let enter = (passing - half_chord_squared.sqrt()).at_least(Scalar::ZERO);
        let aims = passing.greater(Scalar::ZERO) & half_chord_squared.greater_or_equal(Scalar::ZERO);
        let is_inside = self.contains_point(ray.origin());
        (is_inside | (aims & enter.less_or_equal(ray.max_distance()))).then_some(is_inside.select(Scalar::ZERO, enter))
    }

    /// How far the farthest point of the ball is from `point`.
    #[inline(always)]
    fn reach_from(self, point: S::Vector) -> S::Scalar {
        point.distance(self.center) + self.radius
    }
}
