//! The shapes that a few lengths describe. Each has its center at the origin.

use crate::mass::Moments;
use crate::space::{Point, to_point};
use crate::{Aabb, MassProperties, ShapeError, check};
use carom_math::{Packed, Pose, Real, RealSpace, Vector};
use core::f64::consts::PI;

/// A ball about the origin: in 2D, a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball<S: RealSpace> {
    radius: S::Scalar,
}

impl<S: RealSpace> Ball<S> {
    /// A ball of this radius.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn new(radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self { radius: check::size("a ball's radius", radius)? })
    }

    /// The radius.
    #[inline(always)]
    pub fn radius(&self) -> S::Scalar {
        self.radius
    }

    /// The least box that holds the ball at `pose`.
    #[inline(always)]
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Aabb<S> {
        Aabb::about(pose.into().position, Vector::filled(self.radius))
    }

    /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        capsule_moments(S::DIM, 0.0, self.radius.to_f64()).weigh(density)
    }
}

/// A box about the origin: in 2D, a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid<S: RealSpace> {
    half_extents: S::Vector,
}

impl<S: RealSpace> Cuboid<S> {
    /// A cuboid that reaches `half_extents` from its center along each axis.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn new(half_extents: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        const NAMES: [&str; 3] =
            ["a cuboid's half extent along x", "a cuboid's half extent along y", "a cuboid's half extent along z"];
        let half_extents = half_extents.into();
        for (&half_extent, what) in half_extents.fields().iter().zip(NAMES) {
            check::size(what, half_extent)?;
        }
        Ok(Self { half_extents })
    }

    /// Half the size along each axis.
    #[inline(always)]
    pub fn half_extents(&self) -> S::Vector {
        self.half_extents
    }

    /// The least box that holds the cuboid at `pose`.
    #[inline(always)]
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Aabb<S> {
        let pose = pose.into();
        Aabb::turned(pose.position, S::matrix(pose.rotation), self.half_extents)
    }

    /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        let half = to_point::<S>(self.half_extents);
        let volume = (0..S::DIM).map(|axis| 2.0 * half[axis]).product();
        Moments::symmetric(volume, half.scale(half) / 3.0).weigh(density)
    }
}

/// The points within a radius of a segment that runs along y, from `-half_height` to `half_height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule<S: RealSpace> {
    half_height: S::Scalar,
    radius: S::Scalar,
}

impl<S: RealSpace> Capsule<S> {
    /// A capsule of these sizes. With a half height of 0 it is a ball.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn new(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self {
            half_height: check::size_or_zero("a capsule's half height", half_height)?,
            radius: check::size("a capsule's radius", radius)?,
        })
    }

    /// Half the length of the segment, without the caps.
    #[inline(always)]
    pub fn half_height(&self) -> S::Scalar {
        self.half_height
    }

    /// The radius.
    #[inline(always)]
    pub fn radius(&self) -> S::Scalar {
        self.radius
    }

    /// The least box that holds the capsule at `pose`.
    #[inline(always)]
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Aabb<S> {
        let pose = pose.into();
        let top = pose.rotation * S::Vector::along(1, self.half_height);
        Aabb::about(pose.position, top.abs() + Vector::filled(self.radius))
    }

    /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        capsule_moments(S::DIM, self.half_height.to_f64(), self.radius.to_f64()).weigh(density)
    }
}

/// A capsule is a ball cut in two, with a shaft between the halves whose section is a ball of one dimension less.
/// Over a ball of `n` dimensions, the mean square of a coordinate is `r² / (n + 2)`.
fn capsule_moments(dimensions: usize, h: f64, r: f64) -> Moments {
    let ball_volumes = [1.0, 2.0 * r, PI * r * r, 4.0 / 3.0 * PI * r * r * r];
    let (caps, section) = (ball_volumes[dimensions], ball_volumes[dimensions - 1]);
    let (shaft, n) = (2.0 * h * section, dimensions as f64);
    let (cap_square, section_square) = (r * r / (n + 2.0), r * r / (n + 1.0));
    // How far a half ball's center is from its flat side.
    let cap_center = 2.0 * r * r * section / ((n + 1.0) * caps);

    let across = caps * cap_square + shaft * section_square;
    let along = caps * (cap_square + 2.0 * h * cap_center + h * h) + shaft * h * h / 3.0;
    Moments::symmetric(caps + shaft, Point::new(across, along, across) / (caps + shaft))
}
