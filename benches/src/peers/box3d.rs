//! Box3D, through its C interface.
//!
//! Box3D keeps its worlds in a global table without a lock, so they are made and destroyed under one here. It copies a
//! hull into the world but only refers to a mesh, so a [`World`] frees its meshes last. Each hull and mesh is checked
//! for null before use, and freed once.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use std::ptr::null_mut;

use anyhow::{Result, bail, ensure};
use boxddd_sys::ffi::*;
use carom_math::d3::Pose;
use carom_scenes::{Block, Geometry, Motion};

use crate::tables;

/// A world, which is destroyed with this.
pub struct World {
    /// Valid while this lives.
    pub id: b3WorldId,
    /// Those of the scene, in order.
    pub bodies: Vec<b3BodyId>,
    meshes: Vec<*mut b3MeshData>,
}

/// A point or a direction.
pub fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

/// A pose.
pub fn transform(pose: Pose) -> b3Transform {
    b3Transform {
        p: vector(pose.position.into()),
        q: b3Quat { v: vector(pose.rotation.xyz().into()), s: pose.rotation.w },
    }
}

fn vectors(points: &[[f32; 3]]) -> Vec<b3Vec3> {
    points.iter().copied().map(vector).collect()
}

fn on_y(y: f32) -> b3Vec3 {
    vector([0.0, y, 0.0])
}

/// All of a shape but its geometry.
pub fn collider(density: f32, friction: f32, restitution: f32, collides: bool) -> b3ShapeDef {
    let mut collider = b3ShapeDef { density, ..unsafe { b3DefaultShapeDef() } };
    (collider.baseMaterial.friction, collider.baseMaterial.restitution) = (friction, restitution);
    if !collides {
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

impl World {
    /// An empty world.
    ///
    /// # Safety
    ///
    /// The pointers of `settings` are those of the default.
    pub unsafe fn new(settings: &b3WorldDef) -> Result<Self> {
        let _lock = tables();
        let id = unsafe { b3CreateWorld(settings) };
        ensure!(id.index1 != 0, "Box3D has no room for another world");
        Ok(Self { id, bodies: Vec::new(), meshes: Vec::new() })
    }

    /// Gives a body the shapes of `geometry`.
    ///
    /// # Safety
    ///
    /// The body is one of this world, `collider` points to nothing, and a mesh indexes only vertices that it has.
    pub unsafe fn attach(&mut self, body: b3BodyId, collider: &b3ShapeDef, geometry: &Geometry) -> Result<()> {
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
            Geometry::Compound { ref parts } => {
                for (pose, part) in parts {
                    let place = |point: [f32; 3]| <[f32; 3]>::from(pose.transform_point(point.into()));
                    match *part {
                        Geometry::Ball { radius } => unsafe {
                            b3CreateSphereShape(body, collider, &b3Sphere { center: vector(place([0.0; 3])), radius });
                        },
                        Geometry::Capsule { half_height, radius } => unsafe {
                            let [center1, center2] = [-half_height, half_height].map(|y| vector(place([0.0, y, 0.0])));
                            b3CreateCapsuleShape(body, collider, &b3Capsule { center1, center2, radius });
                        },
                        Geometry::Cuboid { half_extents: [x, y, z] } => unsafe {
                            let cuboid = b3MakeTransformedBoxHull(x, y, z, transform(*pose));
                            b3CreateHullShape(body, collider, (&raw const cuboid).cast());
                        },
                        Geometry::Hull { ref points } => unsafe {
                            self.attach(
                                body,
                                collider,
                                &Geometry::Hull { points: points.iter().copied().map(place).collect() },
                            )?;
                        },
                        _ => bail!("the adapter cannot build {part:?} as a part"),
                    }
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

    /// How its bodies move.
    ///
    /// # Safety
    ///
    /// All of `bodies` are of this world.
    pub unsafe fn motions(&self) -> Vec<Motion> {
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

impl Drop for World {
    fn drop(&mut self) {
        let _lock = tables();
        unsafe { b3DestroyWorld(self.id) };
        self.meshes.iter().for_each(|&mesh| unsafe { b3DestroyMesh(mesh) });
    }
}
