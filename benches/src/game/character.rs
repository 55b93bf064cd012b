//! A capsule walks in a circle over a mesh of hills, with low blocks to step on and posts to slide around.
//!
//! Both controllers climb steps of 0.35 m and keep to the ground by as much. The world does not step. Carom's time
//! includes moving the body in it, while Rapier's controller only computes the move.

use std::time::Instant;

use anyhow::Result;
use carom_dynamics::d3::*;

use crate::random::Random;

const DT: f32 = 1.0 / 60.0;
const MOVES: u32 = 20_000;
const START: [f32; 3] = [20.0, 3.0, 0.0];

fn height(x: f32, z: f32) -> f32 {
    0.8 * libm::sinf(0.3 * x) * libm::cosf(0.3 * z)
}

/// 20,000 triangles.
fn hills() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let vertices =
        (0..101 * 101).map(|i| [(i % 101) as f32 - 50.0, (i / 101) as f32 - 50.0]).map(|[x, z]| [x, height(x, z), z]);
    let cells = (0..101 * 100).filter(|i| i % 101 < 100);
    (vertices.collect(), cells.flat_map(|i| [[i, i + 101, i + 1], [i + 1, i + 101, i + 102]]).collect())
}

/// The center, the turn about y and the half extents of each.
fn blocks() -> impl Iterator<Item = ([f32; 3], f32, [f32; 3])> {
    let mut random = Random(3);
    (0..400).map(move |number| {
        let [x, turn, z] = (random.vector() * 30.0).to_array();
        ([x, height(x, z), z], turn, if number % 2 == 0 { [0.6, 0.15, 0.6] } else { [0.2, 2.0, 0.2] })
    })
}

/// `step` takes a position and a wished velocity, and gives the new position and whether that is on the ground.
fn time(mut step: impl FnMut(Vec3, Vec3) -> Result<(Vec3, bool)>) -> Result<(f64, String)> {
    let (mut position, mut rise, mut way, mut grounded, start) = (Vec3::from(START), 0.0, 0.0, 0, Instant::now());
    for number in 0..MOVES {
        // The sway gets it off a post that it meets squarely.
        let out = position.reject_from(Vec3::Y);
        let sway = 0.2 * (20.0 - out.length()) + 0.6 * libm::sinf(0.02 * number as f32);
        let heading = (out.cross(Vec3::Y) + out * sway).normalize();
        let (next, is_grounded) = step(position, heading * 4.0 + Vec3::Y * (rise - 9.81 * DT))?;
        (way, grounded) = (way + (next - position).dot(heading), grounded + u32::from(is_grounded));
        (position, rise) = (next, if is_grounded { 0.0 } else { rise - 9.81 * DT });
    }
    let seconds = start.elapsed().as_secs_f64() / f64::from(MOVES);
    Ok((
        seconds,
        format!("walked {way:.0} of {:.0} m, on the ground in {grounded} of {MOVES} moves", 4.0 * DT * MOVES as f32),
    ))
}

pub fn in_carom() -> Result<(f64, String)> {
    let (mut world, (vertices, triangles)) = (World::default(), hills());
    world.add(Body::fixed().collider(Shape::mesh(vertices, triangles)?))?;
    for (center, turn, half) in blocks() {
        world.add(
            Body::fixed()
                .position(center)
                .rotation(Quat::from_axis_angle(Vec3::Y, turn))
                .collider(Shape::cuboid(half)?),
        )?;
    }
    let hero = world.add(Body::kinematic().position(START).collider(Shape::capsule(0.6, 0.3)?))?;
    world.step(DT)?;
    time(|_, velocity| {
        let movement = world.move_character(hero, Walk::new(velocity, DT))?;
        Ok((movement.pose.position, movement.ground.is_some()))
    })
}

#[cfg(feature = "rapier")]
pub fn in_rapier() -> Result<(f64, String)> {
    use rapier3d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
    use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, RigidBodyBuilder, SharedShape, Vector};

    let (mut world, (vertices, triangles)) = (PhysicsWorld::new(), hills());
    world.insert(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::trimesh(vertices.into_iter().map(Vector::from).collect(), triangles)?,
    );
    for (center, turn, [x, y, z]) in blocks() {
        world.insert(
            RigidBodyBuilder::fixed().translation(center.into()).rotation(Vector::Y * turn),
            ColliderBuilder::cuboid(x, y, z),
        );
    }
    world.step();
    let autostep =
        Some(CharacterAutostep { max_height: Absolute(0.35), min_width: Absolute(0.1), include_dynamic_bodies: true });
    let controller = KinematicCharacterController {
        offset: Absolute(0.01),
        autostep,
        snap_to_ground: Some(Absolute(0.35)),
        ..Default::default()
    };
    let (queries, capsule) = (world.query_pipeline(), SharedShape::capsule_y(0.6, 0.3));
    time(|position, velocity| {
        let (pose, wish) = (Pose::from_translation(position.to_array().into()), (velocity * DT).to_array().into());
        let movement = controller.move_shape(DT, &queries, &*capsule, &pose, wish, |_| {});
        Ok((position + Vec3::from(movement.translation.to_array()), movement.grounded))
    })
}
