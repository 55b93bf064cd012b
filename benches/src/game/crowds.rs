//! Cost follows what moves: 1,000 awake bodies alone and among 100,000 others, and bodies that come and go.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::{Result, ensure};
use carom_dynamics::d3::*;
use stats_alloc::Region;

use crate::HEAP;
use crate::random::Random;

const DT: f32 = 1.0 / 60.0;
const STEPS: u32 = 300;

pub fn alone() -> Result<(f64, String)> {
    among(None)
}

pub fn among_sleepers() -> Result<(f64, String)> {
    among(Some(BodyKind::Dynamic))
}

pub fn among_fixed() -> Result<(f64, String)> {
    among(Some(BodyKind::Fixed))
}

fn with_ground() -> Result<(World, [Shape; 3])> {
    let mut world = World::default();
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([400.0, 1.0, 400.0])?))?;
    Ok((world, [Shape::ball(0.5)?, Shape::cuboid([0.4; 3])?, Shape::capsule(0.25, 0.3)?]))
}

/// 1,000 mixed bodies fall into a bin, around which lie 100,000 cubes of the kind `crowd`.
fn among(crowd: Option<BodyKind>) -> Result<(f64, String)> {
    let ((mut world, shapes), mut random) = (with_ground()?, Random(1));
    for side in [-9.0, 9.0] {
        world.add(Body::fixed().position([side, 8.0, 0.0]).collider(Shape::cuboid([1.0, 8.0, 10.0])?))?;
        world.add(Body::fixed().position([0.0, 8.0, side]).collider(Shape::cuboid([10.0, 8.0, 1.0])?))?;
    }
    let places = (0..318 * 318).map(|i| Vec3::new((i % 318) as f32 - 158.5, 0.2, (i / 318) as f32 - 158.5) * 2.0);
    for (place, kind) in
        places.filter(|place| place.abs().max_element() > 12.0).take(100_000).zip(crowd.into_iter().cycle())
    {
        world.add(Body::new(kind).position(place).collider(shapes[1].clone()))?;
    }
    (0..40).try_for_each(|_| world.step(DT))?;
    ensure!(world.counters().awake == 0, "{} of the crowd are awake", world.counters().awake);

    for (i, shape) in (0..1000u16).zip(shapes.iter().cycle()) {
        let place = Vec3::new(f32::from(i % 10) - 4.5, f32::from(i / 100) + 1.0, f32::from(i / 10 % 10) - 4.5) * 1.3;
        world.add(Body::dynamic().position(place + random.vector() * 0.08).collider(shape.clone()).can_sleep(false))?;
    }
    world.step(DT)?;
    let start = Instant::now();
    (0..STEPS).try_for_each(|_| world.step(DT))?;
    let (seconds, Counters { bodies, awake, manifolds, .. }) = (start.elapsed().as_secs_f64(), world.counters());
    Ok((seconds / f64::from(STEPS), format!("{awake} of {bodies} bodies awake, {manifolds} manifolds")))
}

/// Each step adds 100 bodies just above the ground, and removes the oldest 100 of 2,000. The time includes that.
pub fn churn() -> Result<(f64, String)> {
    let ((mut world, shapes), mut alive, mut added) = (with_ground()?, VecDeque::new(), 0u32);
    let mut run = |steps: u32| -> Result<()> {
        for _ in 0..steps {
            for _ in 0..100 {
                let place = [(added % 50) as f32 * 1.2, 0.6, (added / 50 % 50) as f32 * 1.2];
                alive.push_back(
                    world.add(Body::dynamic().position(place).collider(shapes[added as usize % 3].clone()))?,
                );
                added += 1;
            }
            alive.drain(..alive.len().saturating_sub(2000)).try_for_each(|body| world.remove(body))?;
            world.step(DT)?;
        }
        Ok(())
    };
    run(STEPS)?;
    let (heap, start) = (Region::new(HEAP), Instant::now());
    run(3 * STEPS)?;
    let (seconds, change) = (start.elapsed().as_secs_f64(), heap.change());
    let growth = change.bytes_allocated as i64 - change.bytes_deallocated as i64;
    Ok((seconds / f64::from(3 * STEPS), format!("the heap grew by {growth} bytes in {} steps", 3 * STEPS)))
}
