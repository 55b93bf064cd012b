//! A blueprint in Box2D.
//!
//! # Safety
//!
//! Every id that is passed belongs to the [`World`] that [`Box2d`] owns, and every pointer outlasts its call.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use anyhow::Result;
use boxdd_sys::ffi::*;
use carom_scenes::{Blueprint, BodyPlan, Geometry, Hold, Laws, Motion, Pin, SUBSTEPS, TIME_STEP};

use peers::box2d::{World, attach, collider, vector};

use super::engines::Simulation;

struct Box2d {
    world: World,
}

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let gravity = vector([0.0, blueprint.laws().gravity, 0.0]);
    let (enable_sleep, workers) = (blueprint.sleep(), threads.try_into()?);
    let settings =
        b2WorldDef { gravity, enableSleep: enable_sleep, workerCount: workers, ..unsafe { b2DefaultWorldDef() } };
    let world = unsafe { World::new(&settings)? };
    let mut scene = Box2d { world };
    for plan in blueprint.bodies() {
        scene.add(plan, &blueprint.shapes()[plan.shape], blueprint.laws())?;
    }
    blueprint.pins().iter().for_each(|pin| scene.join(pin));
    Ok(Box::new(scene))
}

impl Box2d {
    fn add(&mut self, plan: &BodyPlan, geometry: &Geometry, laws: Laws) -> Result<()> {
        let type_ = if plan.dynamic { b2BodyType_b2_dynamicBody } else { b2BodyType_b2_staticBody };
        let (s, c) = libm::sincosf(plan.roll);
        let (position, rotation) = (vector(plan.position), b2Rot { c, s });
        let mut definition = b2BodyDef { type_, position, rotation, ..unsafe { b2DefaultBodyDef() } };
        (definition.linearVelocity, definition.angularVelocity) = (vector(plan.velocity), plan.spin[2]);
        let body = unsafe { b2CreateBody(self.world.id, &definition) };
        self.world.bodies.push(body);

        unsafe { attach(body, &collider(plan.density, laws.friction, laws.restitution, plan.collides), geometry) }
    }

    fn join(&mut self, pin: &Pin) {
        let bodies = pin.bodies.map(|index| self.world.bodies[index]);
        let mut joint = unsafe { b2DefaultRevoluteJointDef() };
        [joint.base.bodyIdA, joint.base.bodyIdB] = bodies;
        [joint.base.localFrameA.p, joint.base.localFrameB.p] =
            bodies.map(|body| unsafe { b2Body_GetLocalPoint(body, vector(pin.anchor)) });
        if let Hold::Brake { torque } = pin.hold {
            (joint.enableMotor, joint.maxMotorTorque) = (true, torque);
        }
        unsafe { b2CreateRevoluteJoint(self.world.id, &joint) };
    }
}

impl Simulation for Box2d {
    fn step(&mut self) -> Result<()> {
        unsafe { b2World_Step(self.world.id, TIME_STEP, SUBSTEPS.into()) };
        Ok(())
    }

    fn foreign_bytes(&self) -> usize {
        unsafe { b2GetByteCount() as usize }
    }

    fn motions(&self) -> Vec<Motion> {
        unsafe { self.world.motions() }
    }
}
