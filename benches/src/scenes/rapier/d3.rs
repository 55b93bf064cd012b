//! What is particular to Rapier in 3D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Hold, Pin};
use rapier::{GenericJointBuilder, JointAxesMask, JointAxis, Pose, Rotation, SharedShape, TriMeshFlags, Vector};
use rapier3d::prelude as rapier;

pub use world::build;

/// The frame of a joint in world space, and the rest of it.
fn joint(pin: &Pin) -> anyhow::Result<(Pose, GenericJointBuilder)> {
    let ball = GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES);
    let (axis, joint) = match pin.hold {
        Hold::Free => ([1.0, 0.0, 0.0], ball),
        Hold::Cone { axis, angle, twist } => {
            let cone =
                ball.coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z).limits(JointAxis::AngY, [-angle, angle]);
            (axis, cone.limits(JointAxis::AngX, [-twist, twist]))
        }
        Hold::Hinge { axis, limits } => {
            (axis, GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES).limits(JointAxis::AngX, limits))
        }
        other => anyhow::bail!("the adapter cannot build {other:?}"),
    };
    Ok((Pose::from_parts(vector(pin.anchor), Rotation::from_rotation_arc(Vector::X, vector(axis))), joint))
}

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
