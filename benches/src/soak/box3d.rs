//! A scenario in Box3D.
//!
//! # Safety
//!
//! Every id that is passed belongs to the [`World`] that [`Box3d`] owns, and every pointer outlasts its call. A
//! scenario's triangles index only vertices that it has.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use anyhow::{Result, bail};
use boxddd_sys::ffi::*;
use carom_math::d3::*;
use carom_scenes::random::{Body, Joint, JointKind, Kind, Scenario, TWIST};
use carom_scenes::{Dimension, Geometry, Motion, SUBSTEPS};
use carom_soak::Simulation;
use peers::box3d::{World, collider, transform, vector};

use crate::stand_ins::{Abilities, Switches, density, is_long_capsule, pin_general};

pub const ABILITIES: Abilities = Abilities { has_shape: is_long_capsule, corners: 40, fit_joint: pin_general };

struct Box3d(World);

pub fn build(scenario: &Scenario) -> Result<Box<dyn Simulation>> {
    let mut settings = unsafe { b3DefaultWorldDef() };
    settings.gravity = vector([0.0, -scenario.gravity, 0.0]);
    let mut scene = Box3d(unsafe { World::new(&settings)? });
    for (index, body) in scenario.bodies.iter().enumerate() {
        let (mut it, pose) = (unsafe { b3DefaultBodyDef() }, transform(body.pose));
        (it.type_, it.position, it.rotation) = (body_type(body.kind), pose.p, pose.q);
        [it.motionLocks.angularX, it.motionLocks.angularY, it.motionLocks.angularZ] =
            [0, 1, 2].map(|axis| body.locked_rotation == Some(axis));
        scene.0.bodies.push(unsafe { b3CreateBody(scene.0.id, &it) });
        scene.set_shape(index, body)?;
        scene.set_velocity(index, body.velocity, body.spin);
    }
    scenario.joints.iter().try_for_each(|joint| scene.join(joint))?;
    Ok(Box::new(scene))
}

impl Box3d {
    fn join(&mut self, joint: &Joint) -> Result<()> {
        // Its joints turn about z, and its wheel travels along x. This turn lays those on the scenario's x and y.
        let turns = matches!(joint.kind, JointKind::Ball | JointKind::Hinge | JointKind::Wheel);
        let turn = Pose::new(Vec3::ZERO, if turns { Quat::from([0.5; 4]) } else { Quat::IDENTITY });
        let (world, ends) = (self.0.id, joint.bodies.map(|index| self.0.bodies[index]));
        let (frames, axes) = (joint.frames.map(|frame| transform(frame * turn)), joint.axes);
        let [travel, twist] = [axes[1], axes[TWIST]].map(Switches::from);
        unsafe {
            match joint.kind {
                JointKind::Hinge => {
                    create!(world, ends, frames, b3DefaultRevoluteJointDef, b3CreateRevoluteJoint, |it| {
                        define!(hinge it, axes)
                    })
                }
                JointKind::Slider => {
                    create!(world, ends, frames, b3DefaultPrismaticJointDef, b3CreatePrismaticJoint, |it| {
                        define!(slider it, axes)
                    })
                }
                JointKind::Distance => {
                    create!(world, ends, frames, b3DefaultDistanceJointDef, b3CreateDistanceJoint, |it| {
                        define!(distance it, axes)
                    })
                }
                JointKind::Weld => create!(world, ends, frames, b3DefaultWeldJointDef, b3CreateWeldJoint, |it| {
                    define!(weld it, axes)
                }),
                JointKind::Drag => create!(world, ends, frames, b3DefaultMotorJointDef, b3CreateMotorJoint, |it| {
                    define!(drag it, axes)
                }),
                JointKind::Ball => {
                    create!(world, ends, frames, b3DefaultSphericalJointDef, b3CreateSphericalJoint, |it| {
                        (it.enableConeLimit, it.coneAngle) = (joint.cone.is_some(), joint.cone.unwrap_or(0.0));
                        (it.enableTwistLimit, it.lowerTwistAngle, it.upperTwistAngle) = twist.limits;
                        (it.enableMotor, _, it.maxMotorTorque) = twist.motor;
                        (it.enableSpring, it.hertz, it.dampingRatio) = twist.spring;
                    })
                }
                JointKind::Wheel => create!(world, ends, frames, b3DefaultWheelJointDef, b3CreateWheelJoint, |it| {
                    (it.enableSuspensionLimit, it.lowerSuspensionLimit, it.upperSuspensionLimit) = travel.limits;
                    (it.enableSuspensionSpring, it.suspensionHertz, it.suspensionDampingRatio) = travel.spring;
                    (it.enableSpinMotor, it.spinSpeed, it.maxSpinTorque) = twist.motor;
                }),
                JointKind::General => bail!("Box3D has no general joint"),
            }
        }
        Ok(())
    }

    fn attach(&mut self, body: b3BodyId, collider: &b3ShapeDef, geometry: &Geometry) -> Result<()> {
        unsafe { self.0.attach(body, collider, geometry) }
    }
}

simulation! {
    Box3d in Dimension::Three, spin |spin: Vec3| vector(spin.into()),
    types b3BodyType: b3BodyType_b3_staticBody, b3BodyType_b3_kinematicBody, b3BodyType_b3_dynamicBody,
    shapes b3ShapeId: b3Body_GetShapeCount, b3Body_GetShapes, b3Shape_SetDensity, b3DestroyShape,
    bodies b3Body_SetAwake, b3Body_SetTransform, b3Body_SetLinearVelocity, b3Body_SetAngularVelocity, b3Body_SetType,
    world b3World_Step, b3World_SetGravity
}
