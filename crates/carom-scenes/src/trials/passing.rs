//! Bodies that pass an edge which they do not run into.

use carom_math::d3::*;

use super::Lab;
use crate::blueprint::{BodyPlan, Geometry, Laws};
use crate::end_state::greatest;

pub(super) fn seams(lab: &Lab<'_>) -> f32 {
    greatest([2.0, 5.0, 10.0].map(|speed| {
        let mut scene = lab.scene(Laws { friction: 0.0, ..Laws::USUAL });
        let rows: &[f32] = if lab.dimension == crate::Dimension::Two { &[0.0] } else { &[-0.5, 0.5] };
        for (&z, x) in rows.iter().flat_map(|z| (-2..30i8).map(move |x| (z, x))) {
            scene.add_block([0.5; 3], [f32::from(x) + 0.5, -0.5, z]);
        }
        let (cube, velocity) = (scene.cuboid([0.5; 3]), [speed, 0.0, 0.0]);
        scene.add(BodyPlan { velocity, ..BodyPlan::dynamic(cube, [0.0, 0.5, 0.2]) });
        (lab.end(&scene, 120).velocity[0] / speed - 1.0).abs() * 100.0
    }))
}

/// At two speeds, and with the steps ending at twenty places along the way.
pub(super) fn near_miss(lab: &Lab<'_>, edge: f32, gap: f32) -> f32 {
    let runs = [5.0, 30.0].into_iter().flat_map(|speed| (0..20u8).map(move |phase| (speed, f32::from(phase))));
    greatest(runs.map(|(speed, phase)| {
        let mut scene = lab.scene(Laws::WEIGHTLESS);
        scene.add_block([0.5 * edge; 3], [-0.5 * edge, -0.5 * edge, 0.0]);
        let (ball, velocity) = (scene.shape(Geometry::Ball { radius: 0.1 * edge }), [0.0, -speed, 0.0]);
        let start = [0.1 * edge + gap, 1.0 + phase * speed / 1200.0, 0.0];
        scene.add(BodyPlan { velocity, ..BodyPlan::dynamic(ball, start) });
        (Vec3::from(lab.end(&scene, 60).velocity) - Vec3::from(velocity)).length()
    }))
}
