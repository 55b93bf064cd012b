//! How plain data, which always has three components, reads in one dimension.

use carom_dynamics::d3::ShapeError;
use carom_dynamics::{BodyRef, WorldSpace, d2, d3};
use carom_math::{D2, D3, Pose};
use carom_narrow::Shape;

use crate::blueprint::{Block, Geometry};
use crate::trials::Motion;

/// A space that scenes can be built in. 2D is the xy plane.
pub trait Translate: WorldSpace<Scalar = f32> {
    /// A point or a direction.
    fn vector(components: [f32; 3]) -> Self::Vector;
    /// An angular velocity.
    fn spin(components: [f32; 3]) -> Self::Angular;
    /// A turn about z, and then in 3D one about y.
    fn rotation(roll: f32, yaw: f32) -> Self::Rotation;
    /// A pose, which for 2D must be turned about z alone.
    fn pose(pose: d3::Pose) -> Pose<Self>;
    /// The shape of a [`Geometry::Field`].
    fn field(heights: &[f32], columns: usize, spacing: f32) -> Result<Shape<Self>, ShapeError>;
    /// How a body moves, as plain data.
    fn motion(body: BodyRef<'_, Self>) -> Motion;

    /// The shape that `geometry` describes.
    fn shape(geometry: &Geometry) -> Result<Shape<Self>, ShapeError> {
        let vector = |&point: &[f32; 3]| Self::vector(point);
        match *geometry {
            Geometry::Ball { radius } => Shape::ball(radius),
            Geometry::Cuboid { half_extents } => Shape::cuboid(Self::vector(half_extents)),
            Geometry::Capsule { half_height, radius } => Shape::capsule(half_height, radius),
            Geometry::Cylinder { half_height, radius } => Shape::cylinder(half_height, radius),
            Geometry::Cone { half_height, radius } => Shape::cone(half_height, radius),
            Geometry::TaperedCylinder { half_height, radii: [bottom, top] } => {
                Shape::tapered_cylinder(half_height, bottom, top)
            }
            Geometry::TaperedCapsule { half_height, radii: [bottom, top] } => {
                Shape::tapered_capsule(half_height, bottom, top)
            }
            Geometry::Ellipsoid { radii } => Shape::ellipsoid(Self::vector(radii)),
            Geometry::RoundedCuboid { half_extents, radius } => {
                Shape::cuboid(Self::vector(half_extents))?.rounded(radius)
            }
            Geometry::Hull { ref points } => Shape::hull(points.iter().map(vector)),
            Geometry::Mesh { ref vertices, ref triangles } => Shape::mesh(vertices.iter().map(vector), triangles),
            Geometry::SolidMesh { ref vertices, ref triangles } => {
                Shape::solid_mesh(vertices.iter().map(vector), triangles)
            }
            Geometry::HollowCuboid { half_extents: [x, y, _] } if Self::DIM == 2 => Shape::polyline(
                [[-x, -y, 0.0], [x, -y, 0.0], [x, y, 0.0], [-x, y, 0.0], [-x, -y, 0.0]].iter().map(vector),
            ),
            Geometry::HollowCuboid { half_extents } => {
                // The bits of a corner's number say on which side of each axis it is.
                let corner = |bits: usize| [0, 1, 2].map(|axis| [-1.0, 1.0][bits >> axis & 1] * half_extents[axis]);
                let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
                let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
                Shape::mesh((0..8).map(corner).map(Self::vector), triangles.as_flattened())
            }
            Geometry::Polyline { ref points } => Shape::polyline(points.iter().map(vector)),
            Geometry::Field { ref heights, columns, spacing } => Self::field(heights, columns, spacing),
            Geometry::Blocks { ref blocks } => {
                let part = |block: &Block| {
                    let pose = Pose::new(Self::vector(block.position), Self::rotation(block.roll, 0.0));
                    Shape::cuboid(Self::vector(block.half_extents)).map(|shape| (pose, shape))
                };
                Shape::compound(blocks.iter().map(part).collect::<Result<Vec<_>, _>>()?)
            }
            Geometry::Compound { ref parts } => {
                let parts = parts.iter().map(|(pose, part)| Self::shape(part).map(|shape| (Self::pose(*pose), shape)));
                Shape::compound(parts.collect::<Result<Vec<_>, _>>()?)
            }
        }
    }
}

impl Translate for D2<f32> {
    fn vector([x, y, _]: [f32; 3]) -> d2::Vec2 {
        d2::Vec2::new(x, y)
    }

    fn spin([_, _, z]: [f32; 3]) -> f32 {
        z
    }

    fn rotation(roll: f32, _: f32) -> d2::Rot2 {
        d2::Rot2::from_angle(roll)
    }

    fn pose(pose: d3::Pose) -> d2::Pose {
        let [_, _, z, w] = pose.rotation.to_array();
        Pose::new(pose.position.truncate(), [w * w - z * z, 2.0 * w * z].into())
    }

    fn field(heights: &[f32], _: usize, spacing: f32) -> Result<d2::Shape, ShapeError> {
        Shape::height_field(d2::HeightField::new(heights, spacing)?)
    }

    fn motion(body: d2::BodyRef<'_>) -> Motion {
        Motion::flat(body.position().into(), body.rotation().angle(), body.velocity().into(), body.angular_velocity())
    }
}

impl Translate for D3<f32> {
    fn vector(components: [f32; 3]) -> d3::Vec3 {
        components.into()
    }

    fn spin(components: [f32; 3]) -> d3::Vec3 {
        components.into()
    }

    fn rotation(roll: f32, yaw: f32) -> d3::Quat {
        d3::Quat::from_axis_angle(d3::Vec3::Y, yaw) * d3::Quat::from_axis_angle(d3::Vec3::Z, roll)
    }

    fn pose(pose: d3::Pose) -> d3::Pose {
        pose
    }

    fn field(heights: &[f32], columns: usize, spacing: f32) -> Result<d3::Shape, ShapeError> {
        Shape::height_field(d3::HeightField::new(heights, columns, [spacing; 2])?)
    }

    fn motion(body: d3::BodyRef<'_>) -> Motion {
        let [position, velocity, spin] = [body.position(), body.velocity(), body.angular_velocity()].map(Into::into);
        Motion { position, rotation: body.rotation().to_array(), velocity, spin }
    }
}
