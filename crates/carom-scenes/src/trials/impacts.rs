//! Bodies that hit each other.

use super::Lab;
use crate::blueprint::{BodyPlan, Dimension, Geometry, Laws, TIME_STEP};
use crate::end_state::greatest;

pub(super) fn square_hit(lab: &Lab<'_>) -> f32 {
    let runs = [10.0, 50.0, 100.0, 300.0].into_iter().flat_map(|speed| (0..10u8).map(move |k| (speed, f32::from(k))));
    greatest(runs.flat_map(|(speed, k)| {
        let mut scene = lab.scene(Laws::USUAL);
        scene.add_block([200.0, 0.01, 200.0], [0.0, -0.01, 0.0]);
        let cube = scene.cuboid([0.05; 3]);
        scene.add(BodyPlan { velocity: [0.0, -speed, 0.0], ..BodyPlan::dynamic(cube, [0.0, 5.0 + 0.37 * k, 0.0]) });
        lab.follow(&scene, 120)
            .into_iter()
            .flat_map(|it| [libm::hypotf(it.velocity[0], it.velocity[2]), it.velocity[1]])
    }))
}

/// In 2D the rows of bullets lie end to end, along a longer slab.
pub(super) fn bullets(lab: &Lab<'_>) -> f32 {
    let (mut scene, is_flat) = (lab.scene(Laws::WEIGHTLESS), lab.dimension == Dimension::Two);
    let (slab, ball) =
        (scene.cuboid([0.01, if is_flat { 250.0 } else { 10.0 }, 10.0]), scene.shape(Geometry::Ball { radius: 0.05 }));
    scene.add(BodyPlan::dynamic(slab, [0.0; 3]));
    for i in 0..1000u32 {
        let (y, z) = (0.25 * ((i % 40) as f32 - 19.5), 0.25 * ((i / 40) as f32 - 12.0));
        let start = [-10.0 - 0.005 * (37 * i % 1000) as f32, if is_flat { y + 40.0 * z } else { y }, z];
        scene.add(BodyPlan { velocity: [300.0, 0.0, 0.0], ..BodyPlan::dynamic(ball, start) });
    }
    let end = &lab.film(&scene, 30)[29];
    end[1..].iter().filter(|ball| end[0].pose().inverse().transform_point(ball.pose().position).x > 0.0).count() as f32
}

pub(super) fn cradle(lab: &Lab<'_>) -> f32 {
    let mut scene = lab.scene(Laws { friction: 0.0, restitution: 1.0, ..Laws::WEIGHTLESS });
    let ball = scene.shape(Geometry::Ball { radius: 0.5 });
    for (x, speed) in [(-2.0, 5.0), (0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (3.0, 0.0)] {
        scene.add(BodyPlan { velocity: [speed, 0.0, 0.0], ..BodyPlan::dynamic(ball, [x, 0.0, 0.0]) });
    }
    let end = &lab.film(&scene, 120)[119];
    greatest(end.iter().zip([0.0, 0.0, 0.0, 0.0, 5.0]).map(|(ball, ideal)| (ball.velocity[0] - ideal).abs()))
}

pub(super) fn bounces(lab: &Lab<'_>) -> f32 {
    const HEIGHT: f32 = 2.0;
    let mut scene = lab.floor(Laws { restitution: 1.0, ..Laws::USUAL });
    let ball = scene.shape(Geometry::Ball { radius: 0.25 });
    scene.add(BodyPlan::dynamic(ball, [0.0, HEIGHT + 0.25, 0.0]));
    let period = 2.0 * libm::sqrtf(2.0 * HEIGHT / -Laws::USUAL.gravity) / TIME_STEP;
    let path = lab.follow(&scene, (102.0 * period) as u32);
    let peak = greatest(path[(100.0 * period) as usize..].iter().map(|it| it.position[1] - 0.25));
    (peak / HEIGHT - 1.0).abs() * 100.0
}
