//! Plain data in Rapier in 2D.

#[path = "shape.rs"]
mod shape;

use carom_math::D2;
use carom_scenes::{Motion, Translate};
use rapier2d::prelude::{Pose, RigidBody, SharedShape, Vector};

pub use shape::shape;

/// A point or a direction.
pub fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

/// An angular velocity.
pub fn spin([_, _, z]: [f32; 3]) -> f32 {
    z
}

/// How a body moves.
pub fn motion(body: &RigidBody) -> Motion {
    Motion::flat(body.translation().into(), body.rotation().angle(), body.linvel().into(), body.angvel())
}

fn cylinder(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cuboid(radius, half_height)
}

fn cuboid([x, y, _]: [f32; 3]) -> SharedShape {
    SharedShape::cuboid(x, y)
}

fn mesh(_: Vec<Vector>, _: Vec<[u32; 3]>) -> anyhow::Result<SharedShape> {
    anyhow::bail!("the adapter cannot build a mesh in 2D")
}

/// A pose, which must be turned about z alone.
pub fn pose(pose: carom_math::d3::Pose) -> Pose {
    Pose::new(vector(pose.position.into()), D2::pose(pose).rotation.angle())
}

fn cone(half_height: f32, radius: f32) -> SharedShape {
    let [left, right] = [-radius, radius].map(|x| Vector::new(x, -half_height));
    SharedShape::triangle(left, right, Vector::new(0.0, half_height))
}

fn rounded_cuboid([x, y, _]: [f32; 3], radius: f32) -> SharedShape {
    SharedShape::round_cuboid(x, y, radius)
}
