//! What a body costs in a world of many.

use anyhow::ensure;
use stats_alloc::Region;

use super::{Timed, time_steps};
use crate::HEAP;

/// A square of `side` × `side` pyramids of 55 cubes, all awake, on 1 thread.
pub fn per_body(side: u32) -> Timed {
    let blueprint = carom_scenes::pyramids(side);
    let (bodies, heap) = (blueprint.bodies().len() - 1, Region::new(HEAP));
    let mut world = blueprint.build()?;
    (0..3).try_for_each(|_| world.step())?;
    let (seconds, change) = (time_steps(&mut world, 10)?, heap.change());
    let furthest = blueprint.measure(&world.positions()).furthest_move;
    ensure!(furthest < 0.02, "a cube has moved by {furthest} m");
    let bytes = (change.bytes_allocated - change.bytes_deallocated) / bodies;
    Ok((seconds / bodies as f64, format!("{bodies} bodies, {bytes} bytes each")))
}
