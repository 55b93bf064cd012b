//! Plain data in Rapier in 3D.

#[path = "shape.rs"]
mod shape;

use carom_scenes::Motion;
use rapier3d::prelude::{Pose, RigidBody, Rotation, SharedShape, TriMeshFlags, Vector};

pub use shape::shape;

/// A point or a direction.
pub fn vector(components: [f32; 3]) -> Vector {
    components.into()
}

/// An angular velocity.
pub fn spin(components: [f32; 3]) -> Vector {
    components.into()
}

/// How a body moves.
pub fn motion(body: &RigidBody) -> Motion {
    let [position, velocity, spin] = [body.translation(), body.linvel(), body.angvel()].map(Into::into);
    Motion { position, rotation: body.rotation().to_array(), velocity, spin }
}

fn cylinder(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cylinder(half_height, radius)
}

fn cuboid([x, y, z]: [f32; 3]) -> SharedShape {
    SharedShape::cuboid(x, y, z)
}

fn mesh(vertices: Vec<Vector>, triangles: Vec<[u32; 3]>) -> anyhow::Result<SharedShape> {
    Ok(SharedShape::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)?)
}

/// A pose.
pub fn pose(pose: carom_math::d3::Pose) -> Pose {
    Pose::from_parts(vector(pose.position.into()), Rotation::from_array(pose.rotation.to_array()))
}

fn cone(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cone(half_height, radius)
}

fn rounded_cuboid([x, y, z]: [f32; 3], radius: f32) -> SharedShape {
    SharedShape::round_cuboid(x, y, z, radius)
}
