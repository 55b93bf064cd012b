//! The regions that an index can be asked about, and the distance to a point.

use super::{LanesOf, Probe};
use crate::IndexError;
use crate::boxes::is_occupied;
use carom_math::internal::by_precision;
use carom_math::{D2, D3, Mask, Packed, Real, RealSpace, Scalar, Vec2, Vec3, Vector};
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, BoundingBall};

/// What an index can find the overlaps of: an [`Aabb`], a [`BoundingBall`], a point (a vector or an array), or a
/// [`&Frustum`](crate::Frustum). Touching counts.
#[expect(private_bounds, reason = "the trait is sealed")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a region that this index can search",
    note = "give an `Aabb`, a `BoundingBall`, a point or a `&Frustum`, of the index's dimension and precision"
)]
pub trait Region<S: RealSpace>: ToProbe<S> {}

pub(crate) trait ToProbe<S: RealSpace> {
    fn to_probe(self) -> Result<impl Probe<S>, IndexError>;
}

impl<S: RealSpace> Region<S> for Aabb<S> {}
impl<S: RealSpace> ToProbe<S> for Aabb<S> {
    #[inline(always)]
    fn to_probe(self) -> Result<impl Probe<S>, IndexError> {
        // Arithmetic on a box is not checked, so a pose of NaN makes a box of NaN.
        Ok(Aabb::<S>::new(self.min(), self.max())?)
    }
}

impl<S: RealSpace> Probe<S> for Aabb<S> {
    #[inline(always)]
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, _: S::Scalar) -> (L::Scalar, u32) {
        (Scalar::ZERO, boxes.overlaps(Packed::splat(*self)).bits())
    }

    #[inline(always)]
    fn reach(&self) -> Option<Aabb<S>> {
        Some(*self)
    }
}

impl<S: RealSpace> Region<S> for BoundingBall<S> {}
impl<S: RealSpace> ToProbe<S> for BoundingBall<S> {
    #[inline(always)]
    fn to_probe(self) -> Result<impl Probe<S>, IndexError> {
        let ball = BoundingBall::<S>::new(self.center(), self.radius())?;
        // Rounding lets the ball touch boxes that are a little further than its radius, and so do squares that vanish.
        let vanishing = S::Scalar::of(by_precision::<S::Scalar, _>(1e-18, 1e-153));
        let reach = Vector::filled(ball.radius() * (S::Scalar::ONE + S::Scalar::EPSILON * Scalar::of(4.0)) + vanishing);
        Ok(Round { ball, reach: aabb(ball.center() - reach, ball.center() + reach) })
    }
}

struct Round<S: RealSpace> {
    ball: BoundingBall<S>,
    reach: Aabb<S>,
}

impl<S: RealSpace> Probe<S> for Round<S> {
    #[inline(always)]
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, _: S::Scalar) -> (L::Scalar, u32) {
        let touches = BoundingBall::<L>::splat(self.ball).overlaps_aabb(*boxes);
        (Scalar::ZERO, (touches & boxes.overlaps(Packed::splat(self.reach))).bits())
    }

    #[inline(always)]
    fn reach(&self) -> Option<Aabb<S>> {
        Some(self.reach)
    }
}

macro_rules! points {
    ($($space:ident: $point:ty),*) => {$(
        impl<T: Real> Region<$space<T>> for $point {}
        impl<T: Real> ToProbe<$space<T>> for $point {
            #[inline(always)]
            fn to_probe(self) -> Result<impl Probe<$space<T>>, IndexError> {
                checked_point::<$space<T>>(self.into()).map(|point| aabb::<$space<T>>(point, point))
            }
        }
    )*};
}
points!(D2: Vec2<T>, D2: [T; 2], D3: Vec3<T>, D3: [T; 3]);

#[inline(always)]
pub(crate) fn checked_point<S: RealSpace>(point: S::Vector) -> Result<S::Vector, IndexError> {
    let max = by_precision::<S::Scalar, _>(f32::MAX.into(), f64::MAX);
    match (0..S::DIM).find(|&axis| !point[axis].all_finite()) {
        None => Ok(point),
        Some(axis) => Err(IndexError::InvalidPoint { axis, value: point[axis].to_f64(), max }),
    }
}

/// A box costs its distance from a point.
pub(crate) struct Distance<S: RealSpace>(pub S::Vector);

impl<S: RealSpace> Probe<S> for Distance<S> {
    const RANKS: bool = true;

    #[inline(always)]
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, limit: S::Scalar) -> (L::Scalar, u32) {
        let distances = boxes.distance(L::Vector::splat(self.0));
        (distances, (distances.less_or_equal(Packed::splat(limit)) & is_occupied(boxes)).bits())
    }
}
