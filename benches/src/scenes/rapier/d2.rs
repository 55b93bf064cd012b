//! What is particular to Rapier in 2D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Hold, Pin};
use peers::rapier::d2::{self as plain, vector};
use rapier::{GenericJointBuilder, JointAxesMask, JointAxis, Pose};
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

fn pose(plan: &BodyPlan) -> Pose {
    Pose::new(vector(plan.position), plan.roll)
}
