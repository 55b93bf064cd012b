//! A blueprint in Rapier, in the dimension of the parent module.

use anyhow::{Result, ensure};
use carom_scenes::{Blueprint, Laws, Motion, SUBSTEPS, TIME_STEP};

use super::plain::{motion, shape, spin, vector};
use super::rapier::{ColliderBuilder, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use super::{joint, pose};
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

impl Simulation for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        self.bodies.iter().map(|&body| motion(&self.world.bodies[body])).collect()
    }
}
