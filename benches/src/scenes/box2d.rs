//! Box2D, through its C interface.
//!
//! # Safety
//!
//! Every id that is passed belongs to the world that [`Box2d`] owns, which lives until `drop`. Every pointer is a borrow
//! that outlasts its call, and Box2D copies what it points to. Box2D keeps its worlds in a global table without a lock,
//! and this program uses it from one thread only.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use anyhow::{Result, bail, ensure};
use boxdd_sys::ffi::*;
use carom_scenes::{Blueprint, BodyPlan, Geometry, Hold, Laws, Motion, Pin, SUBSTEPS, TIME_STEP};

use super::engines::Simulation;

struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let gravity = vector([0.0, blueprint.laws().gravity, 0.0]);
    let (enable_sleep, workers) = (blueprint.sleep(), threads.try_into()?);
    let world = unsafe {
        b2CreateWorld(&b2WorldDef { gravity, enableSleep: enable_sleep, workerCount: workers, ..b2DefaultWorldDef() })
    };
    let mut scene = Box2d { world, bodies: Vec::new() };
    for plan in blueprint.bodies() {
        scene.add(plan, &blueprint.shapes()[plan.shape], blueprint.laws())?;
    }
    blueprint.pins().iter().for_each(|pin| scene.join(pin));
    Ok(Box::new(scene))
}

fn vector([x, y, _]: [f32; 3]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn polygon(points: &[[f32; 3]]) -> Result<b2Polygon> {
    let points: Vec<_> = points.iter().copied().map(vector).collect();
    let hull = unsafe { b2ComputeHull(points.as_ptr(), points.len().try_into()?) };
    ensure!(hull.count > 0, "a hull of {} points was refused", points.len());
    Ok(unsafe { b2MakePolygon(&hull, 0.0) })
}

impl Box2d {
    fn add(&mut self, plan: &BodyPlan, geometry: &Geometry, laws: Laws) -> Result<()> {
        let type_ = if plan.dynamic { b2BodyType_b2_dynamicBody } else { b2BodyType_b2_staticBody };
        let (s, c) = libm::sincosf(plan.roll);
        let (position, rotation) = (vector(plan.position), b2Rot { c, s });
        let mut definition = b2BodyDef { type_, position, rotation, ..unsafe { b2DefaultBodyDef() } };
        (definition.linearVelocity, definition.angularVelocity) = (vector(plan.velocity), plan.spin[2]);
        let body = unsafe { b2CreateBody(self.world, &definition) };
        self.bodies.push(body);

        let mut collider = b2ShapeDef { density: plan.density, ..unsafe { b2DefaultShapeDef() } };
        (collider.material.friction, collider.material.restitution) = (laws.friction, laws.restitution);
        if !plan.collides {
            (collider.filter.categoryBits, collider.filter.maskBits) = (0, 0);
        }
        let on_y = |y| b2Vec2 { x: 0.0, y };
        unsafe {
            match *geometry {
                Geometry::Ball { radius } => {
                    b2CreateCircleShape(body, &collider, &b2Circle { center: on_y(0.0), radius })
                }
                Geometry::Cuboid { half_extents: [x, y, _] } => b2CreatePolygonShape(body, &collider, &b2MakeBox(x, y)),
                Geometry::Capsule { half_height, radius } => {
                    let capsule = b2Capsule { center1: on_y(-half_height), center2: on_y(half_height), radius };
                    b2CreateCapsuleShape(body, &collider, &capsule)
                }
                Geometry::Hull { ref points } => b2CreatePolygonShape(body, &collider, &polygon(points)?),
                _ => bail!("the adapter cannot build {geometry:?}"),
            }
        };
        Ok(())
    }

    fn join(&mut self, pin: &Pin) {
        let bodies = pin.bodies.map(|index| self.bodies[index]);
        let mut joint = unsafe { b2DefaultRevoluteJointDef() };
        [joint.base.bodyIdA, joint.base.bodyIdB] = bodies;
        [joint.base.localFrameA.p, joint.base.localFrameB.p] =
            bodies.map(|body| unsafe { b2Body_GetLocalPoint(body, vector(pin.anchor)) });
        if let Hold::Brake { torque } = pin.hold {
            (joint.enableMotor, joint.maxMotorTorque) = (true, torque);
        }
        unsafe { b2CreateRevoluteJoint(self.world, &joint) };
    }
}

impl Simulation for Box2d {
    fn step(&mut self) -> Result<()> {
        unsafe { b2World_Step(self.world, TIME_STEP, SUBSTEPS.into()) };
        Ok(())
    }

    fn foreign_bytes(&self) -> usize {
        unsafe { b2GetByteCount() as usize }
    }

    fn motions(&self) -> Vec<Motion> {
        let motion = |&body: &b2BodyId| unsafe {
            let (at, b2Rot { c, s }) = (b2Body_GetPosition(body), b2Body_GetRotation(body));
            let (velocity, spin) = (b2Body_GetLinearVelocity(body), b2Body_GetAngularVelocity(body));
            Motion::flat([at.x, at.y], libm::atan2f(s, c), [velocity.x, velocity.y], spin)
        };
        self.bodies.iter().map(motion).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}
