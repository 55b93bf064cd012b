//! A blueprint in Rapier, in the dimension of the parent module.

use anyhow::{Context, Result, bail, ensure};
use carom_scenes::{Block, Blueprint, Geometry, Laws, Motion, SUBSTEPS, TIME_STEP};

use super::rapier::{
    ColliderBuilder, InteractionGroups, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};
use super::{cuboid, cylinder, joint, mesh, motion, pose, spin, vector};
use crate::scenes::engines::Simulation;

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

pub fn build(blueprint: &Blueprint, threads: u32) -> Result<Box<dyn Simulation>> {
    let mut world = PhysicsWorld::new();
    ensure!(threads == 1 || cfg!(feature = "threads"), "this build of Rapier has no threads");
    #[cfg(feature = "threads")]
    world.configure_thread_pool(threads as usize)?;
    let Laws { gravity, friction, restitution, .. } = blueprint.laws();
    world.gravity = vector([0.0, gravity, 0.0]);
    world.integration_parameters.dt = TIME_STEP;
    // Each of Rapier's solver iterations is a substep.
    world.integration_parameters.num_solver_iterations = SUBSTEPS.into();

    let shapes = blueprint.shapes().iter().map(shape).collect::<Result<Vec<_>>>()?;
    let mut bodies = Vec::new();
    for plan in blueprint.bodies() {
        let body = match (plan.dynamic, plan.is_turned()) {
            (true, _) => RigidBodyBuilder::dynamic(),
            (_, true) => RigidBodyBuilder::kinematic_velocity_based(),
            _ => RigidBodyBuilder::fixed(),
        };
        let groups = if plan.collides { InteractionGroups::all() } else { InteractionGroups::none() };
        let collider = ColliderBuilder::new(shapes[plan.shape].clone())
            .density(plan.density)
            .friction(friction)
            .restitution(restitution);
        let body = body.linvel(vector(plan.velocity)).angvel(spin(plan.spin));
        bodies.push(
            world.insert(body.pose(pose(plan)).can_sleep(blueprint.sleep()), collider.collision_groups(groups)).0,
        );
    }
    for pin in blueprint.pins() {
        let [a, b] = pin.bodies.map(|index| bodies[index]);
        let (frame, joint) = joint(pin)?;
        let [first, second] = [a, b].map(|body| world.bodies[body].position().inverse() * frame);
        let joint = joint.local_frame1(first).local_frame2(second).contacts_enabled(false);
        world.insert_impulse_joint(a, b, joint);
    }
    Ok(Box::new(Rapier { world, bodies }))
}

fn shape(geometry: &Geometry) -> Result<SharedShape> {
    let vectors = |points: &[[f32; 3]]| points.iter().copied().map(vector).collect::<Vec<_>>();
    Ok(match *geometry {
        Geometry::Ball { radius } => SharedShape::ball(radius),
        Geometry::Cuboid { half_extents } => cuboid(half_extents),
        Geometry::Capsule { half_height, radius } => SharedShape::capsule_y(half_height, radius),
        Geometry::Cylinder { half_height, radius } => cylinder(half_height, radius),
        Geometry::Hull { ref points } => SharedShape::convex_hull(&vectors(points)).context("a hull was refused")?,
        Geometry::Mesh { ref vertices, ref triangles } => mesh(vectors(vertices), triangles.clone())?,
        Geometry::Blocks { ref blocks } => {
            let pose = |block: &Block| Pose::new(vector(block.position), spin([0.0, 0.0, block.roll]));
            SharedShape::compound(blocks.iter().map(|block| (pose(block), cuboid(block.half_extents))).collect())
        }
        _ => bail!("the adapter cannot build {geometry:?}"),
    })
}

impl Simulation for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        self.bodies.iter().map(|&body| motion(&self.world.bodies[body])).collect()
    }
}
