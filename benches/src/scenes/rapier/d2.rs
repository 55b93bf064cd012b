//! What is particular to Rapier in 2D.

#[path = "world.rs"]
mod world;

use carom_scenes::BodyPlan;
use rapier::{Pose, SharedShape, Vector};
use rapier2d::prelude as rapier;

pub use world::build;

type PinBuilder = rapier::RevoluteJointBuilder;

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
