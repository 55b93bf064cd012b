//! Convex shapes with curved sides, other than the ball and the capsule.

use crate::error::invalid;
use crate::farthest::{Taper, ellipsoid_support};
use crate::mass::Moments;
use crate::space::to_point;
use crate::{MassProperties, ShapeError, Support, check};
use alloc::format;
use carom_math::{Packed, RealSpace, Scalar, Vector};
use core::f64::consts::PI;

macro_rules! tapered {
    ($name:ident, $support:ident, $moments:ident) => {
        impl<S: RealSpace> $name<S> {
            /// Half the distance between the centers of the two ends.
            #[inline(always)]
            pub fn half_height(&self) -> S::Scalar {
                self.0.half_height
            }

            /// The radius at the bottom, and that at the top.
            #[inline(always)]
            pub fn radii(&self) -> [S::Scalar; 2] {
                self.0.radii
            }

            /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
            ///
            /// # Errors
            ///
            /// If the density is negative or not finite, or the mass or the inertia is too large or too small to
            /// compute with.
            pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
                Moments::$moments(S::DIM, self.0.widened(), 0.0).weigh(density)
            }
        }

        impl<S: RealSpace> Support<S::Vector> for $name<S> {
            fn support(&self, direction: S::Vector) -> S::Vector {
                self.0.$support::<S>(direction)
            }
        }

        #[doc(hidden)]
        impl<S: RealSpace> From<$name<S>> for Taper<f64> {
            #[inline(always)]
            fn from(shape: $name<S>) -> Self {
                shape.0.widened()
            }
        }
    };
}
tapered!(TaperedCylinder, support_of_discs, of_discs);
tapered!(TaperedCapsule, support_of_balls, of_balls);

/// The hull of two discs about the y axis, at `-half_height` and `half_height`: a cylinder, a cone, or what lies between.
/// In 2D it is a trapezoid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaperedCylinder<S: RealSpace>(Taper<S::Scalar>);

impl<S: RealSpace> TaperedCylinder<S> {
    /// One with a radius at each end. One of the radii may be 0.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn new(half_height: S::Scalar, bottom_radius: S::Scalar, top_radius: S::Scalar) -> Result<Self, ShapeError> {
        check::size_or_zero("a tapered cylinder's bottom radius", bottom_radius)?;
        check::size_or_zero("a tapered cylinder's top radius", top_radius)?;
        check::size("a tapered cylinder's larger radius", bottom_radius.at_least(top_radius))?;
        let half_height = check::size("a tapered cylinder's half height", half_height)?;
        Ok(Self(Taper { half_height, radii: [bottom_radius, top_radius] }))
    }

    /// A cylinder.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn cylinder(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        let half_height = check::size("a cylinder's half height", half_height)?;
        Ok(Self(Taper { half_height, radii: [check::size("a cylinder's radius", radius)?; 2] }))
    }

    /// A cone with its tip at `half_height`.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn cone(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        let half_height = check::size("a cone's half height", half_height)?;
        Ok(Self(Taper { half_height, radii: [check::size("a cone's radius", radius)?, Scalar::ZERO] }))
    }
}

/// The hull of two balls on the y axis, at `-half_height` and `half_height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaperedCapsule<S: RealSpace>(Taper<S::Scalar>);

impl<S: RealSpace> TaperedCapsule<S> {
    /// One with a radius at each end. One of the radii may be 0.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits), or one ball lies inside the other.
    pub fn new(half_height: S::Scalar, bottom_radius: S::Scalar, top_radius: S::Scalar) -> Result<Self, ShapeError> {
        check::size_or_zero("a tapered capsule's bottom radius", bottom_radius)?;
        check::size_or_zero("a tapered capsule's top radius", top_radius)?;
        check::size("a tapered capsule's larger radius", bottom_radius.at_least(top_radius))?;
        let what = "a tapered capsule's half height";
        let taper = Taper { half_height: check::size(what, half_height)?, radii: [bottom_radius, top_radius] };
        if taper.slope().abs() >= Scalar::ONE {
            let expected = format!("more than half the difference of its radii {bottom_radius} and {top_radius}");
            return Err(invalid(what, expected, format!("{half_height}")));
        }
        Ok(Self(taper))
    }
}

/// A ball about the origin that is stretched along the axes: in 2D, an ellipse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipsoid<S: RealSpace> {
    radii: S::Vector,
}

impl<S: RealSpace> Ellipsoid<S> {
    /// An ellipsoid with a radius along each axis.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](crate::limits).
    pub fn new(radii: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        const NAMES: [&str; 3] =
            ["an ellipsoid's radius along x", "an ellipsoid's radius along y", "an ellipsoid's radius along z"];
        let radii = radii.into();
        radii.fields().iter().zip(NAMES).try_for_each(|(&radius, what)| check::size(what, radius).map(drop))?;
        Ok(Self { radii })
    }

    /// The radius along each axis.
    #[inline(always)]
    pub fn radii(&self) -> S::Vector {
        self.radii
    }

    /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        let radii = to_point::<S>(self.radii);
        let volume = PI * radii.x * radii.y * if S::DIM == 2 { 1.0 } else { 4.0 / 3.0 * radii.z };
        Moments::symmetric(volume, radii.scale(radii) / (S::DIM + 2) as f64).weigh(density)
    }
}

impl<S: RealSpace> Support<S::Vector> for Ellipsoid<S> {
    fn support(&self, direction: S::Vector) -> S::Vector {
        ellipsoid_support::<S>(self.radii, direction)
    }
}
