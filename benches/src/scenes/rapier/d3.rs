//! What is particular to Rapier in 3D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Hold, Motion, Pin};
use rapier::{
    GenericJointBuilder, JointAxesMask, JointAxis, Pose, RigidBody, Rotation, SharedShape, TriMeshFlags, Vector,
};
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
        Hold::Brake { torque } => {
            let hinge = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
            ([0.0, 0.0, 1.0], hinge.motor_velocity(JointAxis::AngX, 0.0, 1e9).motor_max_force(JointAxis::AngX, torque))
        }
        other => anyhow::bail!("the adapter cannot build {other:?}"),
    };
    Ok((Pose::from_parts(vector(pin.anchor), Rotation::from_rotation_arc(Vector::X, vector(axis))), joint))
}

fn vector(components: [f32; 3]) -> Vector {
    components.into()
}

fn spin(components: [f32; 3]) -> Vector {
    components.into()
}

fn motion(body: &RigidBody) -> Motion {
    let [position, velocity, spin] = [body.translation(), body.linvel(), body.angvel()].map(Into::into);
    Motion { position, rotation: body.rotation().to_array(), velocity, spin }
}

fn cylinder(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cylinder(half_height, radius)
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
