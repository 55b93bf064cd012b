//! A scenario in Rapier, in the dimension of the parent module.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use carom_math::d3::{Pose, Vec3};
use carom_scenes::random::{Body, Joint, JointKind, Kind, Scenario};
use carom_scenes::{Dimension, Motion};
use carom_soak::Simulation;

use super::plain::{motion, pose, shape, spin, vector};
use super::rapier::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, GenericJointBuilder, InteractionGroups, JointAxesMask,
    LockedAxes, MotorModel, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};
use super::{AXES, ROTATION_LOCKS, SWING};
use crate::stand_ins::density;

struct Rapier {
    world: PhysicsWorld,
    dimension: Dimension,
    handles: Vec<(RigidBodyHandle, ColliderHandle)>,
}

pub fn build(scenario: &Scenario) -> Result<Box<dyn Simulation>> {
    let (mut world, mut handles) = (PhysicsWorld::new(), Vec::new());
    world.gravity = vector([0.0, -scenario.gravity, 0.0]);
    for body in &scenario.bodies {
        let collider = ColliderBuilder::new(shape(&body.geometry)?)
            .density(density(scenario.dimension, body)?)
            .friction(body.material.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(body.material.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(if body.collides { InteractionGroups::all() } else { InteractionGroups::none() });
        let built = RigidBodyBuilder::new(body_type(body.kind))
            .pose(pose(body.pose))
            .linvel(vector(body.velocity.into()))
            .angvel(spin(body.spin.into()))
            .locked_axes(body.locked_rotation.map_or(LockedAxes::empty(), |axis| ROTATION_LOCKS[axis]));
        handles.push(world.insert(built, collider));
    }
    for it in &scenario.joints {
        world.insert_impulse_joint(handles[it.bodies[0]].0, handles[it.bodies[1]].0, joint(it));
    }
    Ok(Box::new(Rapier { world, dimension: scenario.dimension, handles }))
}

fn body_type(kind: Kind) -> RigidBodyType {
    match kind {
        Kind::Fixed => RigidBodyType::Fixed,
        Kind::Kinematic => RigidBodyType::KinematicVelocityBased,
        Kind::Dynamic => RigidBodyType::Dynamic,
    }
}

fn joint(joint: &Joint) -> GenericJointBuilder {
    let locked = AXES.into_iter().filter(|(index, _)| joint.axes[*index].is_locked()).map(|(_, name)| name.into());
    let mut built = GenericJointBuilder::new(locked.fold(JointAxesMask::empty(), JointAxesMask::union))
        .local_frame1(pose(joint.frames[0]))
        .local_frame2(pose(joint.frames[1]))
        .contacts_enabled(false);
    for (axis, name) in AXES.map(|(index, name)| (joint.axes[index], name)) {
        if let Some(limits) = axis.limits.filter(|_| !axis.is_locked()) {
            built = built.limits(name, limits);
        }
        if let Some(spring) = axis.spring {
            let rate = TAU * spring.hertz;
            built = built.motor_position(name, spring.rest, rate * rate, 2.0 * spring.damping_ratio * rate);
        } else if let Some(motor) = axis.motor {
            built = built.motor_velocity(name, motor.speed, 1e9).motor_max_force(name, motor.max_force);
        }
        built = built.motor_model(name, MotorModel::AccelerationBased);
    }
    match (joint.kind, joint.cone.zip(SWING)) {
        (JointKind::Distance, _) => built.coupled_axes(JointAxesMask::LIN_AXES),
        (_, Some((angle, (axes, first)))) => built.coupled_axes(axes).limits(first, [-angle, angle]),
        _ => built,
    }
}

impl Simulation for Rapier {
    fn step(&mut self, dt: f32) -> Result<()> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        ensure!(self.world.quarantine().is_empty(), "a body was frozen");
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        self.handles.iter().map(|&(body, _)| motion(&self.world.bodies[body])).collect()
    }

    fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
        self.world.gravity = vector(gravity.into());
        Ok(())
    }

    fn teleport(&mut self, index: usize, to: Pose) -> Result<()> {
        self.world.bodies[self.handles[index].0].set_position(pose(to), true);
        Ok(())
    }

    fn set_mass(&mut self, index: usize, body: &Body) -> Result<()> {
        let (handle, collider) = self.handles[index];
        self.world.colliders[collider].set_density(density(self.dimension, body)?);
        self.world.wake_up(handle, true);
        Ok(())
    }

    fn set_shape(&mut self, index: usize, body: &Body) -> Result<()> {
        self.world.colliders[self.handles[index].1].set_shape(shape(&body.geometry)?);
        self.set_mass(index, body)
    }

    fn set_kind(&mut self, index: usize, kind: Kind) -> Result<()> {
        let body = &mut self.world.bodies[self.handles[index].0];
        if kind != Kind::Dynamic {
            body.set_linvel(vector([0.0; 3]), true);
            body.set_angvel(spin([0.0; 3]), true);
        }
        body.set_body_type(body_type(kind), true);
        Ok(())
    }
}
