//! A scenario in Box2D.
//!
//! # Safety
//!
//! Every id that is passed belongs to the [`World`] that [`Box2d`] owns, and every pointer outlasts its call.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use std::f32::consts::FRAC_PI_2;

use anyhow::{Result, bail};
use boxdd_sys::ffi::*;
use carom_math::d3::*;
use carom_scenes::random::{Axis, Body, Joint, JointKind, Kind, Scenario, TWIST};
use carom_scenes::{Dimension, Geometry, Motion, SUBSTEPS};
use carom_soak::Simulation;
use peers::box2d::{World, attach, collider, transform, vector};

use crate::stand_ins::{Abilities, density, is_long_capsule, pin_general};

pub const ABILITIES: Abilities = Abilities { has_shape: is_long_capsule, corners: 8, fit_joint: pin_general };

struct Box2d(World);

pub fn build(scenario: &Scenario) -> Result<Box<dyn Simulation>> {
    let gravity = vector([0.0, -scenario.gravity, 0.0]);
    let mut scene = Box2d(unsafe { World::new(&b2WorldDef { gravity, ..b2DefaultWorldDef() })? });
    for (index, body) in scenario.bodies.iter().enumerate() {
        let (b2Transform { p: position, q: rotation }, type_) = (transform(body.pose), body_type(body.kind));
        let id = unsafe { b2CreateBody(scene.0.id, &b2BodyDef { type_, position, rotation, ..b2DefaultBodyDef() }) };
        scene.0.bodies.push(id);
        scene.set_shape(index, body)?;
        scene.set_velocity(index, body.velocity, body.spin);
    }
    scenario.joints.iter().try_for_each(|joint| scene.join(joint))?;
    Ok(Box::new(scene))
}

impl Box2d {
    fn join(&mut self, joint: &Joint) -> Result<()> {
        // Its wheel travels along x.
        let turn = Quat::from_axis_angle(Vec3::Z, if joint.kind == JointKind::Wheel { FRAC_PI_2 } else { 0.0 });
        let frames = joint.frames.map(|frame| transform(frame * Pose::new(Vec3::ZERO, turn)));
        let (world, ends, axes) = (self.0.id, joint.bodies.map(|index| self.0.bodies[index]), joint.axes);
        unsafe {
            match joint.kind {
                JointKind::Hinge => {
                    create!(world, ends, frames, b2DefaultRevoluteJointDef, b2CreateRevoluteJoint, |it| {
                        define!(hinge it, axes)
                    })
                }
                JointKind::Slider => {
                    create!(world, ends, frames, b2DefaultPrismaticJointDef, b2CreatePrismaticJoint, |it| {
                        define!(slider it, axes)
                    })
                }
                JointKind::Distance => {
                    create!(world, ends, frames, b2DefaultDistanceJointDef, b2CreateDistanceJoint, |it| {
                        define!(distance it, axes)
                    })
                }
                JointKind::Weld => create!(world, ends, frames, b2DefaultWeldJointDef, b2CreateWeldJoint, |it| {
                    define!(weld it, axes)
                }),
                JointKind::Drag => create!(world, ends, frames, b2DefaultMotorJointDef, b2CreateMotorJoint, |it| {
                    define!(drag it, axes)
                }),
                JointKind::Wheel => create!(world, ends, frames, b2DefaultWheelJointDef, b2CreateWheelJoint, |it| {
                    let axis = Axis { motor: axes[TWIST].motor, ..axes[1] };
                    switch!(it, axis, lowerTranslation, upperTranslation, maxMotorTorque)
                }),
                kind => bail!("Box2D has no {kind:?} joint"),
            }
        }
        Ok(())
    }

    fn attach(&mut self, body: b2BodyId, collider: &b2ShapeDef, geometry: &Geometry) -> Result<()> {
        unsafe { attach(body, collider, geometry) }
    }
}

simulation! {
    Box2d in Dimension::Two, spin |spin: Vec3| spin.z,
    types b2BodyType: b2BodyType_b2_staticBody, b2BodyType_b2_kinematicBody, b2BodyType_b2_dynamicBody,
    shapes b2ShapeId: b2Body_GetShapeCount, b2Body_GetShapes, b2Shape_SetDensity, b2DestroyShape,
    bodies b2Body_SetAwake, b2Body_SetTransform, b2Body_SetLinearVelocity, b2Body_SetAngularVelocity, b2Body_SetType,
    world b2World_Step, b2World_SetGravity
}
