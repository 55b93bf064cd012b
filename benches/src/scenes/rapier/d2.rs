//! What is particular to Rapier in 2D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Pin};
use rapier::{GenericJointBuilder, JointAxesMask, Pose, SharedShape, Vector};
use rapier2d::prelude as rapier;

pub use world::build;

/// The frame of a joint in world space, and the rest of it.
fn joint(pin: &Pin) -> anyhow::Result<(Pose, GenericJointBuilder)> {
    Ok((Pose::new(vector(pin.anchor), 0.0), GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)))
}

fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

fn components(vector: Vector) -> [f32; 3] {
    [vector.x, vector.y, 0.0]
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
