//! What a rollback costs: a copy and a step of 200 awake crates on a level of 20,000 triangles.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use carom_dynamics::d3::*;

use super::Timed;

const FRAMES: u32 = 2000;
const DT: f32 = 1.0 / 60.0;

/// The crates stand in stacks of five.
fn level() -> Result<World> {
    let mut world = World::new(Settings::default().sleep(false))?;
    let vertices = (0..101 * 101).map(|i| [(i % 101) as f32 - 50.0, 0.0, (i / 101) as f32 - 50.0]);
    let cells = (0..101 * 100).filter(|i| i % 101 < 100);
    let triangles = cells.flat_map(|i| [[i, i + 101, i + 1], [i + 1, i + 101, i + 102]]);
    world.add(Body::fixed().collider(Shape::mesh(vertices, triangles)?))?;
    for i in 0..200u8 {
        let position = [0.62 * f32::from(i % 2), 0.3 + 0.6 * f32::from(i / 40), 0.62 * f32::from(i / 2 % 20)];
        world.add(Body::dynamic().position(position).collider(Shape::cuboid([0.3; 3])?))?;
    }
    (0..60).try_for_each(|_| world.step(DT))?;
    Ok(world)
}

/// Plays as a game with rollback does, which copies into a ring of eight worlds before each step. Gives the time of a
/// copy and of a step.
fn play() -> Result<([f64; 2], String)> {
    let (mut world, mut seconds) = (level()?, [0.0; 2]);
    let mut ring = vec![world.clone(); 8];
    for frame in 0..FRAMES {
        let start = Instant::now();
        black_box(&mut ring[frame as usize % 8]).clone_from(&world);
        let copied = Instant::now();
        world.step(DT)?;
        seconds[1] += copied.elapsed().as_secs_f64();
        seconds[0] += (copied - start).as_secs_f64();
    }
    Ok((seconds.map(|total| total / f64::from(FRAMES)), format!("{} manifolds", world.counters().manifolds)))
}

pub fn copy() -> Timed {
    play().map(|([copy, _], result)| (copy, result))
}

pub fn step() -> Timed {
    play().map(|([_, step], result)| (step, result))
}
