//! The replays, as pages.

use crate::Fallible;
use carom::d2::*;
use carom::dynamics::WorldSpace;
use carom::view::{Overlays, Recorder};
use carom_scenes::{AnyWorld, Entry, Stage, TIME_STEP};

/// Each with its name.
pub fn all() -> Fallible<Vec<(&'static str, String)>> {
    let mut pages = vec![("forces", forces()?), ("islands", islands()?)];
    for name in ["wrecking", "car", "walker"] {
        let scene = carom_scenes::find(name)?;
        let page = match scene.blueprint().build()? {
            AnyWorld::D2(stage) => showcase(scene, *stage)?,
            AnyWorld::D3(stage) => showcase(scene, *stage)?,
        };
        pages.push((name, page));
    }
    Ok(pages)
}

fn showcase<S: WorldSpace<Scalar = f32>>(scene: &Entry, mut stage: Stage<S>) -> Fallible<String> {
    let mut recorder = Recorder::new(&stage.world).title(scene.name).caption(scene.description);
    for _ in 0..scene.steps {
        stage.step()?;
        recorder.record(&stage.world, TIME_STEP)?;
    }
    Ok(recorder.to_html())
}

fn forces() -> Fallible<String> {
    let mut world = World::new(Settings::default().sleep(false))?;
    world.add(Body::fixed().collider(Shape::half_space(Vec2::Y)?))?;
    let cube = Shape::cuboid([0.5, 0.5])?;
    for row in 0..4u8 {
        for column in 0..4 - row {
            let position = [1.2 * (f32::from(column) + 0.5 * f32::from(row)), 0.5 + f32::from(row)];
            world.add(Body::dynamic().position(position).collider(cube.clone()))?;
        }
    }
    let ball = Collider::new(Shape::ball(0.5)?).density(4000.0).rolling_resistance(0.1);
    world.add(Body::dynamic().position([1.7, 6.0]).collider(ball))?;
    let overlays = Overlays::default().contacts(true).forces(true);
    record(world, overlays, ["Contacts", "each point, and the force along its normal"])
}

fn islands() -> Fallible<String> {
    let mut world = World::default();
    world.add(Body::fixed().collider(Shape::half_space(Vec2::Y)?))?;
    let cube = Shape::cuboid([0.4, 0.4])?;
    for (x, height) in [(0.0, 5u8), (3.0, 4), (11.0, 3)] {
        for level in 0..height {
            world.add(Body::dynamic().position([x, 0.4 + 0.8 * f32::from(level)]).collider(cube.clone()))?;
        }
    }
    let ball = Collider::new(Shape::ball(0.5)?).rolling_resistance(0.2);
    world.add(Body::dynamic().position([-7.0, 2.0]).velocity([5.0, 7.5]).collider(ball))?;
    record(world, Overlays::default().islands(true), ["Islands", "bodies that touch share a color, and sleep as one"])
}

fn record(mut world: World, overlays: Overlays, [title, caption]: [&str; 2]) -> Fallible<String> {
    // Before a step there are no contacts to show.
    world.step(TIME_STEP)?;
    let mut recorder = Recorder::with_overlays(&world, overlays).title(title).caption(caption);
    for _ in 0..360 {
        world.step(TIME_STEP)?;
        recorder.record(&world, TIME_STEP)?;
    }
    Ok(recorder.to_html())
}
