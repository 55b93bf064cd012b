//! Shapes in Rapier, in the dimension of the parent module.

use anyhow::{Context, Result, bail};
use carom_scenes::{Block, Geometry};

use super::{Pose, SharedShape, cone, cuboid, cylinder, mesh, pose, rounded_cuboid, spin, vector};

/// The shape that `geometry` describes.
pub fn shape(geometry: &Geometry) -> Result<SharedShape> {
    let vectors = |points: &[[f32; 3]]| points.iter().copied().map(vector).collect::<Vec<_>>();
    Ok(match *geometry {
        Geometry::Ball { radius } => SharedShape::ball(radius),
        Geometry::Cuboid { half_extents } => cuboid(half_extents),
        Geometry::Capsule { half_height, radius } => SharedShape::capsule_y(half_height, radius),
        Geometry::Cylinder { half_height, radius } => cylinder(half_height, radius),
        Geometry::Hull { ref points } => SharedShape::convex_hull(&vectors(points)).context("a hull was refused")?,
        Geometry::Mesh { ref vertices, ref triangles } => mesh(vectors(vertices), triangles.clone())?,
        Geometry::Polyline { ref points } => SharedShape::polyline(vectors(points), None),
        Geometry::RoundedCuboid { half_extents, radius } => rounded_cuboid(half_extents, radius),
        Geometry::Cone { half_height, radius } => cone(half_height, radius),
        Geometry::Compound { ref parts } => {
            SharedShape::compound(parts.iter().map(|(at, part)| Ok((pose(*at), shape(part)?))).collect::<Result<_>>()?)
        }
        Geometry::Blocks { ref blocks } => {
            let pose = |block: &Block| Pose::new(vector(block.position), spin([0.0, 0.0, block.roll]));
            SharedShape::compound(blocks.iter().map(|block| (pose(block), cuboid(block.half_extents))).collect())
        }
        _ => bail!("the adapter cannot build {geometry:?}"),
    })
}
