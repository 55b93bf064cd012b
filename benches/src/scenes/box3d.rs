//! Box3D, through its C interface.
//!
//! # Safety
//!
//! Ids and borrowed pointers are valid as in the adapter for Box2D, and here too only one thread makes calls. Box3D
//! copies a hull into the world but only refers to a mesh, so [`Box3d`] frees its meshes after its world. Each hull and
//! mesh is checked for null before use, and freed once. A blueprint's triangles index only vertices that it has.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use std::ptr::null_mut;

use anyhow::{Result, bail, ensure};
use boxddd_sys::ffi::*;
use carom_scenes::{Block, Blueprint, BodyPlan, Geometry, Hold, Laws, Motion, Pin, SUBSTEPS, TIME_STEP};
use glam::{Quat, Vec3};

use super::engines::Simulation;

struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    meshes: Vec<*mut b3MeshData>,
}

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let mut settings = unsafe { b3DefaultWorldDef() };
    (settings.gravity, settings.enableSleep) = (on_y(blueprint.laws().gravity), blueprint.sleep());
    settings.workerCount = threads;
    let mut scene = Box3d { world: unsafe { b3CreateWorld(&settings) }, bodies: Vec::new(), meshes: Vec::new() };
    for plan in blueprint.bodies() {
        let body = scene.add_body(plan);
        scene.attach(body, &collider(plan, blueprint.laws()), &blueprint.shapes()[plan.shape])?;
    }
    blueprint.pins().iter().try_for_each(|pin| scene.join(pin, blueprint.bodies()))?;
    Ok(Box::new(scene))
}

fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn vectors(points: &[[f32; 3]]) -> Vec<b3Vec3> {
    points.iter().copied().map(vector).collect()
}

fn on_y(y: f32) -> b3Vec3 {
    vector([0.0, y, 0.0])
}

fn collider(plan: &BodyPlan, laws: Laws) -> b3ShapeDef {
    let mut collider = unsafe { b3DefaultShapeDef() };
    (collider.density, collider.baseMaterial.friction) = (plan.density, laws.friction);
    collider.baseMaterial.restitution = laws.restitution;
    if !plan.collides {
        (collider.filter.categoryBits, collider.filter.maskBits) = (0, 0);
    }
    collider
}

/// Frees the hull.
fn attach_hull(body: b3BodyId, collider: &b3ShapeDef, hull: *mut b3HullData) -> Result<()> {
    ensure!(!hull.is_null(), "a hull was refused");
    unsafe {
        b3CreateHullShape(body, collider, hull);
        b3DestroyHull(hull);
    }
    Ok(())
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
        let body = unsafe { b3CreateBody(self.world, &definition) };
        self.bodies.push(body);
        body
    }

    fn attach(&mut self, body: b3BodyId, collider: &b3ShapeDef, geometry: &Geometry) -> Result<()> {
        match *geometry {
            Geometry::Ball { radius } => unsafe {
                b3CreateSphereShape(body, collider, &b3Sphere { center: on_y(0.0), radius });
            },
            Geometry::Cuboid { half_extents: [x, y, z] } => unsafe {
                // The hull's offsets reach into the arrays after it, so the pointer must cover the whole box.
                let cuboid = b3MakeBoxHull(x, y, z);
                b3CreateHullShape(body, collider, (&raw const cuboid).cast());
            },
            Geometry::Capsule { half_height, radius } => unsafe {
                let [center1, center2] = [-half_height, half_height].map(on_y);
                b3CreateCapsuleShape(body, collider, &b3Capsule { center1, center2, radius });
            },
            // Its cylinder is a prism, of at most so many sides.
            Geometry::Cylinder { half_height, radius } => {
                attach_hull(body, collider, unsafe { b3CreateCylinder(2.0 * half_height, radius, -half_height, 32) })?;
            }
            Geometry::Hull { ref points } => {
                let (points, count) = (vectors(points), points.len().try_into()?);
                attach_hull(body, collider, unsafe { b3CreateHull(points.as_ptr(), count, count) })?;
            }
            Geometry::Mesh { ref vertices, ref triangles } => unsafe {
                b3CreateMeshShape(body, collider, self.keep_mesh(vertices, triangles)?, vector([1.0; 3]));
            },
            Geometry::Blocks { ref blocks } => {
                for &Block { half_extents: [x, y, z], position, roll, .. } in blocks {
                    let (sin, s) = libm::sincosf(0.5 * roll);
                    let pose = b3Transform { p: vector(position), q: b3Quat { v: vector([0.0, 0.0, sin]), s } };
                    let cuboid = unsafe { b3MakeTransformedBoxHull(x, y, z, pose) };
                    unsafe { b3CreateHullShape(body, collider, (&raw const cuboid).cast()) };
                }
            }
            _ => bail!("the adapter cannot build {geometry:?}"),
        }
        Ok(())
    }

    fn keep_mesh(&mut self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<*const b3MeshData> {
        let mut vertices = vectors(vertices);
        let mut indices = triangles.iter().flatten().map(|&index| index.try_into()).collect::<Result<Vec<i32>, _>>()?;
        let definition = b3MeshDef {
            vertexCount: vertices.len().try_into()?,
            triangleCount: triangles.len().try_into()?,
            vertices: vertices.as_mut_ptr(),
            indices: indices.as_mut_ptr(),
            materialIndices: null_mut(),
            weldTolerance: 0.0,
            weldVertices: false,
            useMedianSplit: false,
            identifyEdges: true,
        };
        let mesh = unsafe { b3CreateMesh(&definition, null_mut(), 0) };
        ensure!(!mesh.is_null(), "a mesh of {} triangles was refused", triangles.len());
        self.meshes.push(mesh);
        Ok(mesh)
    }

    fn join(&mut self, pin: &Pin, plans: &[BodyPlan]) -> Result<()> {
        // Box3D's joints turn about the z of their frames.
        let mount = |base: &mut b3JointDef, axis: [f32; 3]| {
            [base.bodyIdA, base.bodyIdB] = pin.bodies.map(|index| self.bodies[index]);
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
            Hold::Free | Hold::Cone { .. } => unsafe { b3CreateSphericalJoint(self.world, &ball) },
            _ => unsafe { b3CreateRevoluteJoint(self.world, &hinge) },
        };
        Ok(())
    }
}

impl Simulation for Box3d {
    fn step(&mut self) -> Result<()> {
        unsafe { b3World_Step(self.world, TIME_STEP, SUBSTEPS.into()) };
        Ok(())
    }

    fn foreign_bytes(&self) -> usize {
        unsafe { b3GetByteCount() as usize }
    }

    fn motions(&self) -> Vec<Motion> {
        let parts = |it: b3Vec3| [it.x, it.y, it.z];
        let motion = |&body: &b3BodyId| unsafe {
            let b3Quat { v, s } = b3Body_GetRotation(body);
            let [position, velocity, spin] =
                [b3Body_GetPosition(body), b3Body_GetLinearVelocity(body), b3Body_GetAngularVelocity(body)].map(parts);
            Motion { position, rotation: [v.x, v.y, v.z, s], velocity, spin }
        };
        self.bodies.iter().map(motion).collect()
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        unsafe { b3DestroyWorld(self.world) };
        self.meshes.iter().for_each(|&mesh| unsafe { b3DestroyMesh(mesh) });
    }
}
