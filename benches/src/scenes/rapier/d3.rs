//! What is particular to Rapier in 3D.

#[path = "world.rs"]
mod world;

use carom_scenes::BodyPlan;
use rapier::{Pose, Rotation, SharedShape, TriMeshFlags, Vector};
use rapier3d::prelude as rapier;

pub use world::build;

type PinBuilder = rapier::SphericalJointBuilder;

fn vector(components: [f32; 3]) -> Vector {
    components.into()
}

fn components(vector: Vector) -> [f32; 3] {
    vector.into()
}

fn pose(plan: &BodyPlan) -> Pose {
    Pose::from_parts(vector(plan.position), Rotation::from_array(plan.quaternion()))
}

fn cuboid([x, y, z]: [f32; 3]) -> SharedShape {
    SharedShape::cuboid(x, y, z)
}

fn mesh(vertices: Vec<Vector>, triangles: Vec<[u32; 3]>) -> anyhow::Result<SharedShape> {
    Ok(SharedShape::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)?)
}
