//! A shape's mass.

use super::{Geometry, Shape, Source};
use crate::QuerySpace;
use crate::space::Precise;
use carom_math::Real;
use carom_shapes::internal::Moments;
use carom_shapes::{Hull, MassProperties, ShapeError};

impl<S: QuerySpace> Shape<S> {
    /// Mass, center and inertia at `density`, in kg/m³ (in 2D, of a slab 1 m thick).
    ///
    /// What has no thickness has no mass, nor has a half-space. A 3D mesh has mass if it is closed and oriented. The
    /// parts of a compound add up, even where they overlap. Only a rounded ellipsoid is not exact: it errs by under 0.3%.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        match &self.0 {
            Geometry::Ball(ball) => ball.mass_properties(density),
            Geometry::Cuboid(cuboid) => cuboid.mass_properties(density),
            Geometry::Capsule(capsule) => capsule.mass_properties(density),
            Geometry::Cylinder(cylinder) => cylinder.mass_properties(density),
            Geometry::TaperedCapsule(capsule) => capsule.mass_properties(density),
            Geometry::Ellipsoid(ellipsoid) => ellipsoid.mass_properties(density),
            Geometry::Hull(packed) => packed.hull.mass_properties(density),
            Geometry::Rounded(rounded) => rounded.moments.weigh(density),
            Geometry::Compound(compound) => compound.parts.iter().try_fold(MassProperties::ZERO, |sum, part| {
                Ok(sum + part.shape.mass_properties(density)?.transformed(part.pose))
            }),
            Geometry::Surface(surface) => match &surface.source {
                Source::Mesh { mesh, .. } => mesh.mass_properties(density),
                _ => Moments::ZERO.weigh(density),
            },
            Geometry::Facet(_) | Geometry::HalfSpace(_) => Moments::ZERO.weigh(density),
        }
    }
}

/// Of a convex shape that is not round, grown by `radius`.
pub(crate) fn moments_when_rounded<S: QuerySpace>(shape: &Shape<S>, radius: S::Scalar) -> Result<Moments, ShapeError> {
    let (radius, segments) = (radius.to_f64(), if matches!(shape.0, Geometry::Cuboid(_)) { 4 } else { 128 });
    Ok(match &shape.0 {
        Geometry::Hull(packed) => Moments::of_rounded_hull(&packed.hull, radius),
        Geometry::Facet(corners) => Moments::of_rounded_facet::<S>(**corners, radius),
        &Geometry::Cylinder(cylinder) => Moments::of_discs(S::DIM, cylinder.into(), radius),
        // In double precision, where no cuboid is too thin to be a hull.
        _ => Moments::of_rounded_hull(&Hull::<Precise<S>>::new(super::draw::corners(shape, segments))?, radius),
    })
}
