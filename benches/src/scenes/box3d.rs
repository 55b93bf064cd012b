//! A blueprint in Box3D.
//!
//! # Safety
//!
//! Every id that is passed belongs to the [`World`] that [`Box3d`] owns, and every pointer outlasts its call.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use anyhow::{Result, bail};
use boxddd_sys::ffi::*;
use carom_scenes::{Blueprint, BodyPlan, Hold, Motion, Pin, SUBSTEPS, TIME_STEP};
use glam::{Quat, Vec3};
use peers::box3d::{World, collider, vector};

use super::engines::Simulation;

struct Box3d {
    world: World,
}

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let mut settings = unsafe { b3DefaultWorldDef() };
    (settings.gravity, settings.enableSleep) = (vector([0.0, blueprint.laws().gravity, 0.0]), blueprint.sleep());
    settings.workerCount = threads;
    let mut scene = Box3d { world: unsafe { World::new(&settings)? } };
    for plan in blueprint.bodies() {
        let body = scene.add_body(plan);
        let collider = collider(plan.density, blueprint.laws().friction, blueprint.laws().restitution, plan.collides);
        unsafe { scene.world.attach(body, &collider, &blueprint.shapes()[plan.shape])? };
    }
    blueprint.pins().iter().try_for_each(|pin| scene.join(pin, blueprint.bodies()))?;
    Ok(Box::new(scene))
}

impl Box3d {
    fn add_body(&mut self, plan: &BodyPlan) -> b3BodyId {
        let [x, y, z, s] = plan.quaternion();
        let mut definition = unsafe { b3DefaultBodyDef() };
        definition.type_ = match (plan.dynamic, plan.is_turned()) {
            (true, _) => b3BodyType_b3_dynamicBody,
            (_, true) => b3BodyType_b3_kinematicBody,
            _ => b3BodyType_b3_staticBody,
        };
        (definition.position, definition.rotation) = (vector(plan.position), b3Quat { v: vector([x, y, z]), s });
        (definition.linearVelocity, definition.angularVelocity) = (vector(plan.velocity), vector(plan.spin));
        let body = unsafe { b3CreateBody(self.world.id, &definition) };
        self.world.bodies.push(body);
        body
    }

    fn join(&mut self, pin: &Pin, plans: &[BodyPlan]) -> Result<()> {
        // Box3D's joints turn about the z of their frames.
        let mount = |base: &mut b3JointDef, axis: [f32; 3]| {
            [base.bodyIdA, base.bodyIdB] = pin.bodies.map(|index| self.world.bodies[index]);
            [base.localFrameA, base.localFrameB] = pin.bodies.map(|index| {
                let back = Quat::from_array(plans[index].quaternion()).inverse();
                let [x, y, z, s] = (back * Quat::from_rotation_arc(Vec3::Z, axis.into())).to_array();
                let anchor = back * (Vec3::from(pin.anchor) - Vec3::from(plans[index].position));
                b3Transform { p: vector(anchor.into()), q: b3Quat { v: vector([x, y, z]), s } }
            });
        };
        let (mut ball, mut hinge) = unsafe { (b3DefaultSphericalJointDef(), b3DefaultRevoluteJointDef()) };
        match pin.hold {
            Hold::Free => mount(&mut ball.base, [0.0, 0.0, 1.0]),
            Hold::Cone { axis, angle, twist } => {
                mount(&mut ball.base, axis);
                (ball.enableConeLimit, ball.coneAngle) = (true, angle);
                (ball.enableTwistLimit, ball.lowerTwistAngle, ball.upperTwistAngle) = (true, -twist, twist);
            }
            Hold::Hinge { axis, limits } => {
                mount(&mut hinge.base, axis);
                (hinge.enableLimit, [hinge.lowerAngle, hinge.upperAngle]) = (true, limits);
            }
            Hold::Brake { torque } => {
                mount(&mut hinge.base, [0.0, 0.0, 1.0]);
                (hinge.enableMotor, hinge.maxMotorTorque) = (true, torque);
            }
            other => bail!("the adapter cannot build {other:?}"),
        }
        match pin.hold {
            Hold::Free | Hold::Cone { .. } => unsafe { b3CreateSphericalJoint(self.world.id, &ball) },
            _ => unsafe { b3CreateRevoluteJoint(self.world.id, &hinge) },
        };
        Ok(())
    }
}

impl Simulation for Box3d {
    fn step(&mut self) -> Result<()> {
        unsafe { b3World_Step(self.world.id, TIME_STEP, SUBSTEPS.into()) };
        Ok(())
    }

    fn foreign_bytes(&self) -> usize {
        unsafe { b3GetByteCount() as usize }
    }

    fn motions(&self) -> Vec<Motion> {
        unsafe { self.world.motions() }
    }
}
