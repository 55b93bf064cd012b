//! Rays.

use crate::{ShapeError, check};
use carom_math::internal::packed;
use carom_math::{Pose, Real, RealSpace, Scalar, Space};

packed! {
    /// A half line, or its first part; or lanes of such rays.
    ///
    /// ```
    /// use carom_shapes::d3::*;
    ///
    /// let ray = Ray::new([0.0, 5.0, 0.0], [0.0, -2.0, 0.0])?.with_max_distance(10.0)?;
    /// assert_eq!(Aabb::new([-1.0; 3], [1.0; 3])?.ray_distance(ray), Some(4.0));
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub struct Ray<S: Space> {
        origin: S::Vector,
        direction: S::Vector,
        max_distance: S::Scalar,
    }
}

impl<S: RealSpace> Ray<S> {
    /// The endless ray from `origin` along `direction`, which may have any length but 0.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the direction is 0.
    #[inline]
    pub fn new(origin: impl Into<S::Vector>, direction: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let direction = check::direction::<S>("a ray's direction", direction.into())?;
        Ok(Self {
            origin: check::finite::<S>("a ray's origin", origin.into())?,
            direction,
            max_distance: Scalar::INFINITY,
        })
    }

    /// The same ray, ending after `max_distance`, which may be infinite.
    ///
    /// # Errors
    ///
    /// If the distance is negative or NaN.
    #[inline]
    pub fn with_max_distance(self, max_distance: S::Scalar) -> Result<Self, ShapeError> {
        if max_distance >= Scalar::ZERO {
            return Ok(Self { max_distance, ..self });
        }
        let (what, value) = ("a ray's maximum distance", max_distance.to_f64());
        Err(ShapeError::SizeOutOfRange { what, value, min: 0.0, max: f64::INFINITY })
    }
}

impl<S: Space> Ray<S> {
    /// Where the ray starts.
    #[inline(always)]
    pub fn origin(self) -> S::Vector {
        self.origin
    }

    /// The direction, of length 1.
    #[inline(always)]
    pub fn direction(self) -> S::Vector {
        self.direction
    }

    /// How far the ray goes. What it meets at exactly this distance counts.
    #[inline(always)]
    pub fn max_distance(self) -> S::Scalar {
        self.max_distance
    }

    /// The point at `distance` from the origin.
    #[inline(always)]
    pub fn point_at(self, distance: S::Scalar) -> S::Vector {
        self.origin + self.direction * distance
    }

    /// The ray as seen from `pose`.
    #[inline(always)]
    pub(crate) fn seen_from(self, pose: Pose<S>) -> Self {
        let direction = carom_math::Rotation::inverse(pose.rotation) * self.direction;
        Self { origin: pose.inverse_transform_point(self.origin), direction, ..self }
    }
}
