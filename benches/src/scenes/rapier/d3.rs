//! What is particular to Rapier in 3D.

#[path = "world.rs"]
mod world;

use carom_scenes::{BodyPlan, Hold, Pin};
use peers::rapier::d3::{self as plain, vector};
use rapier::{GenericJointBuilder, JointAxesMask, JointAxis, Pose, Rotation, Vector};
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

fn pose(plan: &BodyPlan) -> Pose {
    Pose::from_parts(vector(plan.position), Rotation::from_array(plan.quaternion()))
}
