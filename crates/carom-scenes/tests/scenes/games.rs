//! The showcases at life size do what their descriptions say.

use carom_math::d3::*;
use carom_scenes::{AnyWorld, Motion, find};

/// Each dynamic body's mass and start, and how it moves at the end, when all has to be asleep.
fn play(name: &str) -> Vec<(f32, Vec3, Motion)> {
    let entry = find(name).unwrap();
    let (scene, mut world) = (entry.blueprint(), entry.blueprint().build().unwrap());
    (0..entry.steps).for_each(|_| world.step().unwrap());
    scene.measure(&world.positions()).check(entry.bounds).unwrap();
    let AnyWorld::D3(stage) = &world else { panic!("it is solid") };
    assert_eq!(stage.world.counters().awake, 0);
    let bodies = scene.bodies().iter().zip(stage.world.bodies()).zip(world.motions());
    let dynamic = bodies.filter(|((plan, _), _)| plan.dynamic);
    dynamic.map(|((plan, body), end)| (body.mass(), plan.position.into(), end)).collect()
}

#[test]
fn the_break_spreads_the_rack_and_the_cloth_stops_every_ball() {
    let balls = play("pool");
    assert!(balls.len() == 16 && balls.iter().all(|(mass, ..)| (mass - 0.17).abs() < 1e-4));
    let scattered = balls.iter().filter(|(_, start, end)| start.distance(end.position.into()) > 0.2).count();
    assert!(scattered >= 12, "{scattered}");
}

#[test]
fn every_domino_falls_and_the_tower_and_the_coins_stand() {
    for (index, (_, start, end)) in play("tabletop").into_iter().enumerate() {
        if index < 100 {
            // One that leans on the next is asin(7.5 / 30) = 14° from lying flat.
            assert!((end.pose().rotation * Vec3::Y).y < 0.4, "domino {index}: {end:?}");
        } else {
            assert!(start.distance(end.position.into()) < 0.002, "body {index}: {end:?}");
        }
    }
}
