//! Box2D, through its C interface.
//!
//! Every pointer is a borrow that outlasts its call, and Box2D copies what it points to. It keeps its worlds in a
//! global table without a lock, so they are made and destroyed under one here.

#![expect(unsafe_code, reason = "calls into C; the argument is above")]

use anyhow::{Result, bail, ensure};
use boxdd_sys::ffi::*;
use carom_math::D2;
use carom_math::d3::Pose;
use carom_scenes::{Geometry, Motion, Translate};

use crate::tables;

/// A world, which is destroyed with this.
pub struct World {
    /// Valid while this lives.
    pub id: b2WorldId,
    /// Those of the scene, in order.
    pub bodies: Vec<b2BodyId>,
}

impl World {
    /// An empty world.
    ///
    /// # Safety
    ///
    /// The pointers of `settings` are those of the default.
    pub unsafe fn new(settings: &b2WorldDef) -> Result<Self> {
        let _lock = tables();
        let id = unsafe { b2CreateWorld(settings) };
        ensure!(id.index1 != 0, "Box2D has no room for another world");
        Ok(Self { id, bodies: Vec::new() })
    }

    /// How its bodies move.
    ///
    /// # Safety
    ///
    /// All of `bodies` are of this world.
    pub unsafe fn motions(&self) -> Vec<Motion> {
        let motion = |&body: &b2BodyId| unsafe {
            let (at, b2Rot { c, s }) = (b2Body_GetPosition(body), b2Body_GetRotation(body));
            let (velocity, spin) = (b2Body_GetLinearVelocity(body), b2Body_GetAngularVelocity(body));
            Motion::flat([at.x, at.y], libm::atan2f(s, c), [velocity.x, velocity.y], spin)
        };
        self.bodies.iter().map(motion).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let _lock = tables();
        unsafe { b2DestroyWorld(self.id) };
    }
}

/// A point or a direction.
pub fn vector([x, y, _]: [f32; 3]) -> b2Vec2 {
    b2Vec2 { x, y }
}

/// A pose, which must be turned about z alone.
pub fn transform(pose: Pose) -> b2Transform {
    let [c, s] = D2::pose(pose).rotation.to_array();
    b2Transform { p: vector(pose.position.into()), q: b2Rot { c, s } }
}

/// All of a shape but its geometry.
pub fn collider(density: f32, friction: f32, restitution: f32, collides: bool) -> b2ShapeDef {
    let mut collider = b2ShapeDef { density, ..unsafe { b2DefaultShapeDef() } };
    (collider.material.friction, collider.material.restitution) = (friction, restitution);
    if !collides {
        (collider.filter.categoryBits, collider.filter.maskBits) = (0, 0);
    }
    collider
}

fn polygon(points: impl Iterator<Item = b2Vec2>) -> Result<b2Polygon> {
    // Box2D welds corners that are within 2 cm. So the hull is found at a larger scale, which loses no bit.
    const SCALE: f32 = 4096.0;
    let scaled = |point: b2Vec2, by: f32| b2Vec2 { x: point.x * by, y: point.y * by };
    let points: Vec<_> = points.map(|point| scaled(point, SCALE)).collect();
    let mut hull = unsafe { b2ComputeHull(points.as_ptr(), points.len().try_into()?) };
    ensure!(hull.count > 0, "a hull of {} points was refused", points.len());
    hull.points = hull.points.map(|point| scaled(point, 1.0 / SCALE));
    Ok(unsafe { b2MakePolygon(&hull, 0.0) })
}

/// Gives a body the shapes of `geometry`.
///
/// # Safety
///
/// The body's world lives, and `collider` points to nothing.
pub unsafe fn attach(body: b2BodyId, collider: &b2ShapeDef, geometry: &Geometry) -> Result<()> {
    match geometry {
        Geometry::Compound { parts } => parts.iter().try_for_each(|(at, part)| attach_part(body, collider, part, *at)),
        Geometry::Polyline { points } => attach_chain(body, collider, points),
        _ => attach_part(body, collider, geometry, Pose::IDENTITY),
    }
}

fn attach_part(body: b2BodyId, collider: &b2ShapeDef, geometry: &Geometry, pose: Pose) -> Result<()> {
    let place = |point: [f32; 3]| vector(pose.transform_point(point.into()).into());
    let b2Transform { p: center, q: rotation } = transform(pose);
    let shape = unsafe {
        match *geometry {
            Geometry::Ball { radius } => b2CreateCircleShape(body, collider, &b2Circle { center, radius }),
            Geometry::Cuboid { half_extents: [x, y, _] } => {
                b2CreatePolygonShape(body, collider, &b2MakeOffsetBox(x, y, center, rotation))
            }
            Geometry::Capsule { half_height, radius } => {
                let [center1, center2] = [-half_height, half_height].map(|y| place([0.0, y, 0.0]));
                b2CreateCapsuleShape(body, collider, &b2Capsule { center1, center2, radius })
            }
            Geometry::Hull { ref points } => {
                b2CreatePolygonShape(body, collider, &polygon(points.iter().copied().map(place))?)
            }
            _ => bail!("the adapter cannot build {geometry:?}"),
        }
    };
    ensure!(shape.index1 != 0, "Box2D refused {geometry:?}");
    Ok(())
}

/// `points` run from left to right, and the chain blocks what comes from above.
fn attach_chain(body: b2BodyId, collider: &b2ShapeDef, points: &[[f32; 3]]) -> Result<()> {
    let [first, .., last] = *points else { bail!("a chain needs two points, but has {}", points.len()) };
    // A chain's first and last edge only smooth their neighbors.
    let beyond = |[x, y, z]: [f32; 3], way: f32| [x + way, y, z];
    let points = [&[beyond(first, -1.0)], points, &[beyond(last, 1.0)]].concat();
    let points: Vec<_> = points.into_iter().rev().map(vector).collect();
    let mut chain = unsafe { b2DefaultChainDef() };
    (chain.points, chain.count) = (points.as_ptr(), points.len().try_into()?);
    (chain.materials, chain.materialCount, chain.filter) = (&collider.material, 1, collider.filter);
    unsafe { b2CreateChain(body, &chain) };
    Ok(())
}
