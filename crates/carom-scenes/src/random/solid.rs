//! The measures of a shape and its distance from others. Poses and points are those of 3D, whatever the dimension.

use carom_math::d3::*;
use carom_math::{D2, D3, Packed};
use carom_narrow::{QueryError, SeparationOptions, Shape, separation_with};
use carom_shapes::{Ray, ShapeError};

use crate::blueprint::{Dimension, Geometry};
use crate::translate::Translate;

/// Why a shape could not be made or measured.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A shape or a ray was refused.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A pose was refused.
    #[error(transparent)]
    Query(#[from] QueryError),
    /// One shape is flat and the other is not.
    #[error("a shape in 2D has no distance from one in 3D")]
    MixedDimensions,
}

/// A [`Geometry`] that is ready for queries. Its measures are in its own frame, in meters.
#[derive(Clone, Debug)]
pub struct Solid {
    shape: AnyShape,
    /// Its volume, or in 2D its area.
    pub volume: f32,
    /// Its center of mass.
    pub center: Vec3,
    /// Its inertia about that center for each kilogram, in m². In 2D it is the same about every axis.
    pub gyration: Sym3,
    /// A point well inside it. The center of mass of a compound need not be one.
    pub core: Vec3,
    /// The least and the greatest corner of a box around it.
    pub bounds: [Vec3; 2],
    /// The diameter of a ball around it.
    pub size: f32,
    /// No point of it is farther from its center of mass.
    pub reach: f32,
    /// Its least width, or that of its thinnest part. Infinite for a surface, which stands for the ground below it.
    pub thickness: f32,
}

#[derive(Clone, Debug)]
enum AnyShape {
    D2(Shape<D2<f32>>),
    D3(Shape<D3<f32>>),
}

fn in_space(vector: impl Packed<Scalar = f32>) -> Vec3 {
    Vec3::from_fields(|axis| vector.fields().get(axis).copied().unwrap_or(0.0))
}

impl Solid {
    /// Builds and measures a shape. A solid mesh must be convex: it is taken as its hull, in which a depth is exact.
    pub fn new(dimension: Dimension, geometry: &Geometry) -> Result<Self, GeometryError> {
        if let Geometry::SolidMesh { vertices, .. } = geometry {
            return Self::new(dimension, &Geometry::Hull { points: vertices.clone() });
        }
        if let Geometry::HollowCuboid { half_extents } = *geometry {
            let shape = match dimension {
                Dimension::Two => AnyShape::D2(Translate::shape(geometry)?),
                Dimension::Three => AnyShape::D3(Translate::shape(geometry)?),
            };
            return Ok(Self { shape, ..Self::new(dimension, &Geometry::Cuboid { half_extents })? });
        }
        let mut solid = match dimension {
            Dimension::Two => Self::measure(geometry, AnyShape::D2, |it| Sym3::from_diagonal(Vec3::filled(it))),
            Dimension::Three => Self::measure(geometry, AnyShape::D3, |it| it),
        }?;
        match geometry {
            Geometry::Mesh { .. } | Geometry::Polyline { .. } | Geometry::Field { .. } => {
                solid.thickness = f32::INFINITY;
            }
            Geometry::Compound { parts } => {
                for (pose, part) in parts {
                    let part = Self::new(dimension, part)?;
                    (solid.core, solid.thickness) =
                        (pose.transform_point(part.core), solid.thickness.at_most(part.thickness));
                }
            }
            _ => {}
        }
        Ok(solid)
    }

    fn measure<S: Translate>(
        geometry: &Geometry,
        wrap: fn(Shape<S>) -> AnyShape,
        tensor: fn(S::Inertia) -> Sym3,
    ) -> Result<Self, GeometryError> {
        let (shape, origin) = (S::shape(geometry)?, S::pose(Pose::IDENTITY));
        let (mass, bounds, ball) = (shape.mass_properties(1.0)?, shape.bounds(origin)?, shape.bounding_ball(origin)?);
        let (center, bounds) = (in_space(mass.center), [bounds.min(), bounds.max()].map(in_space));
        Ok(Self {
            volume: mass.mass,
            center,
            gyration: tensor(mass.inertia) * mass.mass.inverse_or_zero(),
            core: center,
            bounds,
            size: 2.0 * ball.radius(),
            reach: ball.radius() + ball.center().distance(mass.center),
            thickness: 2.0 * shape.oriented_bounds(origin)?.half_extents().min_element(),
            shape: wrap(shape),
        })
    }

    /// The distance from another shape, which is negative where they overlap; `None` if it is over `cutoff`.
    pub fn distance(&self, pose: Pose, other: &Self, at: Pose, cutoff: f32) -> Result<Option<f32>, GeometryError> {
        fn between<S: Translate>(
            shapes: [&Shape<S>; 2],
            poses: [Pose; 2],
            cutoff: f32,
        ) -> Result<Option<f32>, QueryError> {
            let options = SeparationOptions::default().cutoff(cutoff);
            let found = separation_with(shapes[0], S::pose(poses[0]), shapes[1], S::pose(poses[1]), options)?;
            Ok(found.map(|it| it.distance))
        }
        let center = at.inverse_transform_point(pose.transform_point(self.center));
        if center.distance(center.max(other.bounds[0]).min(other.bounds[1])) > self.reach + cutoff.at_least(0.0) {
            return Ok(None);
        }
        match (&self.shape, &other.shape) {
            (AnyShape::D2(a), AnyShape::D2(b)) => Ok(between([a, b], [pose, at], cutoff)?),
            (AnyShape::D3(a), AnyShape::D3(b)) => Ok(between([a, b], [pose, at], cutoff)?),
            _ => Err(GeometryError::MixedDimensions),
        }
    }

    /// How far a ray goes until it meets the shape, in the shape's own frame. It is 0 from inside.
    pub fn ray_distance(&self, origin: Vec3, direction: Vec3) -> Result<Option<f32>, GeometryError> {
        fn cast<S: Translate>(shape: &Shape<S>, origin: Vec3, direction: Vec3) -> Result<Option<f32>, GeometryError> {
            let ray = Ray::new(S::vector(origin.into()), S::vector(direction.into()))?;
            Ok(shape.cast_ray(S::pose(Pose::IDENTITY), ray)?.map(|hit| hit.distance))
        }
        match &self.shape {
            AnyShape::D2(shape) => cast(shape, origin, direction),
            AnyShape::D3(shape) => cast(shape, origin, direction),
        }
    }
}
