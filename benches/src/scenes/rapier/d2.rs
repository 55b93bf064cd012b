//! What is particular to Rapier in 2D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Hold, Motion, Pin};
use rapier::{GenericJointBuilder, JointAxesMask, JointAxis, Pose, RigidBody, SharedShape, Vector};
use rapier2d::prelude as rapier;

pub use world::build;

/// The frame of a joint in world space, and the rest of it.
fn joint(pin: &Pin) -> anyhow::Result<(Pose, GenericJointBuilder)> {
    let mut hinge = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
    if let Hold::Brake { torque } = pin.hold {
        hinge = hinge.motor_velocity(JointAxis::AngX, 0.0, 1e9).motor_max_force(JointAxis::AngX, torque);
    }
    Ok((Pose::new(vector(pin.anchor), 0.0), hinge))
}

fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

fn spin([_, _, z]: [f32; 3]) -> f32 {
    z
}

fn motion(body: &RigidBody) -> Motion {
    Motion::flat(body.translation().into(), body.rotation().angle(), body.linvel().into(), body.angvel())
}

fn cylinder(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cuboid(radius, half_height)
}

fn pose(plan: &BodyPlan) -> Pose {
    Pose::new(vector(plan.position), plan.roll)
}

fn cuboid([x, y, _]: [f32; 3]) -> SharedShape {
    SharedShape::cuboid(x, y)
}

fn mesh(_: Vec<Vector>, _: Vec<[u32; 3]>) -> anyhow::Result<SharedShape> {
    anyhow::bail!("the adapter cannot build a mesh in 2D")
}
