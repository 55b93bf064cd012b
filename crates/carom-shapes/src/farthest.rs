//! The farthest points of curved sets, from their bare measures. Shapes and the narrow phase's pieces share them.

use carom_math::internal::{by_precision, of};
use carom_math::{Linear, Real, RealSpace, Scalar, Vector};

/// Two circles or spheres about the y axis, at `-half_height` and `half_height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Taper<T> {
    /// Positive.
    pub half_height: T,
    /// Of the lower and the upper.
    pub radii: [T; 2],
}

impl<T: Real> Taper<T> {
    /// The y of the lower end, 0, or of the upper, 1.
    #[inline(always)]
    pub fn height(&self, end: usize) -> T {
        if end == 0 { -self.half_height } else { self.half_height }
    }

    /// How much the radius shrinks for each unit of height.
    #[inline(always)]
    pub fn slope(&self) -> T {
        (self.radii[0] - self.radii[1]) / (self.half_height + self.half_height)
    }

    /// The farthest point of the hull of the circles.
    #[inline(always)]
    pub fn support_of_discs<S: RealSpace<Scalar = T>>(&self, direction: S::Vector) -> S::Vector {
        let (outward, length) = radial::<S>(direction);
        let end = usize::from(direction[1] * (self.half_height + self.half_height) > length * self.narrowing());
        outward * self.radii[end] + Vector::along(1, [-self.half_height, self.half_height][end])
    }

    /// The farthest point of the hull of the spheres.
    #[inline(always)]
    pub fn support_of_balls<S: RealSpace<Scalar = T>>(&self, direction: S::Vector) -> S::Vector {
        let direction = unit::<S>(direction).0;
        let end = usize::from(direction[1] * (self.half_height + self.half_height) > self.narrowing());
        direction * self.radii[end] + Vector::along(1, [-self.half_height, self.half_height][end])
    }

    #[inline(always)]
    fn narrowing(&self) -> T {
        self.radii[0] - self.radii[1]
    }

    /// In double precision.
    #[inline(always)]
    pub fn widened(&self) -> Taper<f64> {
        Taper { half_height: self.half_height.to_f64(), radii: [self.radii[0].to_f64(), self.radii[1].to_f64()] }
    }
}

/// The direction of `vector`, or x if it has none, and its length.
#[inline(always)]
pub fn unit<S: RealSpace>(vector: S::Vector) -> (S::Vector, S::Scalar) {
    let (length, least) = (vector.length(), of(by_precision::<S::Scalar, _>(1e-18, 1e-150)));
    (if length > least { vector * (S::Scalar::ONE / length) } else { Vector::along(0, Scalar::ONE) }, length)
}

/// [`unit()`] of the part of `vector` that points away from the y axis.
#[inline(always)]
pub fn radial<S: RealSpace>(mut vector: S::Vector) -> (S::Vector, S::Scalar) {
    vector[1] = Scalar::ZERO;
    unit::<S>(vector)
}

/// The farthest point of an ellipsoid.
#[inline(always)]
pub fn ellipsoid_support<S: RealSpace>(radii: S::Vector, direction: S::Vector) -> S::Vector {
    unit::<S>(direction.scale(radii)).0.scale(radii)
}
