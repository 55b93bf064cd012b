//! Contacts and joints under load.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_6, PI};

use carom_math::d3::*;

use super::{Lab, Motion};
use crate::blueprint::{Blueprint, BodyPlan, DENSITY, Dimension, Geometry, Hold, Laws};
use crate::end_state::greatest;

fn stack(lab: &Lab<'_>, count: u8) -> Blueprint {
    let mut scene = lab.floor(Laws::USUAL);
    let cube = scene.cuboid([0.5; 3]);
    for level in 0..count {
        scene.add(BodyPlan::dynamic(cube, [0.0, 0.5 + f32::from(level), 0.0]));
    }
    scene
}

/// A column stands if its top is never half a meter off to the side. They are tried ten cubes apart.
pub(super) fn column(lab: &Lab<'_>) -> f32 {
    let is_upright = |top: &Motion| libm::hypotf(top.position[0], top.position[2]) < 0.5;
    let stands = |&count: &u8| lab.follow(&stack(lab, count), 3600).iter().all(is_upright);
    f32::from(150 - (1..=15).rev().map(|tens| 10 * tens).find(stands).unwrap_or(0))
}

pub(super) fn sag(lab: &Lab<'_>, count: u8) -> f32 {
    (f32::from(count) - 0.5 - lab.end(&stack(lab, count), 1200).position[1]).abs() * 1e3
}

/// How far the heavy cube is from its place after five seconds, or has moved in the last of them.
pub(super) fn crush(lab: &Lab<'_>, ratio: f32, fall: f32) -> f32 {
    let mut scene = stack(lab, 1);
    let cube = scene.cuboid([0.5; 3]);
    scene.add(BodyPlan { density: DENSITY * ratio, ..BodyPlan::dynamic(cube, [0.0, 1.5 + fall, 0.0]) });
    let path = lab.follow(&scene, 300);
    let way = path[240..].iter().map(|it| it.speed() / 60.0).sum();
    greatest([(path[299].pose().position - Vec3::new(0.0, 1.5, 0.0)).length(), way]) * 1e3
}

/// Along the slope, between two steps.
pub(super) fn slip(lab: &Lab<'_>, from: u32, to: u32) -> f32 {
    let (mut scene, tilt) = (lab.scene(Laws::USUAL), Quat::from_axis_angle(Vec3::Z, FRAC_PI_6));
    let (floor, cube, start) = (scene.cuboid([50.0, 0.5, 50.0]), scene.cuboid([0.5; 3]), tilt * Vec3::Y * 0.5);
    scene.add(BodyPlan { roll: FRAC_PI_6, ..BodyPlan::fixed(floor, (-start).into()) });
    scene.add(BodyPlan { roll: FRAC_PI_6, ..BodyPlan::dynamic(cube, start.into()) });
    let path = lab.follow(&scene, to);
    let at = |step: u32| step.checked_sub(1).map_or(start, |index| path[index as usize].pose().position);
    (at(to) - at(from)).dot(tilt * Vec3::X).abs() * 1e3
}

/// Half-meter links along x from a fixed point, and at their end a ball of `ratio` times a link's mass.
fn links(lab: &Lab<'_>, count: u8, ratio: f32, hold: Hold) -> Blueprint {
    let (mut scene, [half_height, thickness, radius]) = (lab.scene(Laws::USUAL), [0.2, 0.05, 0.25]);
    let link = scene.shape(Geometry::Capsule { half_height, radius: thickness });
    let ball = scene.shape(Geometry::Ball { radius });
    let density = DENSITY
        * ratio
        * match lab.dimension {
            Dimension::Two => thickness * (4.0 * half_height + PI * thickness) / (PI * radius * radius),
            Dimension::Three => thickness * thickness * (1.5 * half_height + thickness) / (radius * radius * radius),
        };
    let mut last = scene.add(BodyPlan { collides: false, ..BodyPlan::fixed(ball, [0.0; 3]) });
    for index in 0..=count {
        let x = 0.5 * f32::from(index);
        let body = BodyPlan { collides: false, roll: FRAC_PI_2, ..BodyPlan::dynamic(link, [x + 0.25, 0.0, 0.0]) };
        let next = scene.add(if index < count { body } else { BodyPlan { shape: ball, density, ..body } });
        scene.hold([core::mem::replace(&mut last, next), next], [x, 0.0, 0.0], hold);
    }
    scene
}

/// The greatest sum of the joints' gaps in ten seconds, over the chain's length.
pub(super) fn chain(lab: &Lab<'_>, ratio: f32) -> f32 {
    let scene = links(lab, 20, ratio, Hold::Free);
    let anchor = |bodies: &[Motion], index: usize, at: [f32; 3]| {
        let plan = scene.bodies()[index];
        bodies[index]
            .pose()
            .transform_point(Quat::from(plan.quaternion()).inverse() * (Vec3::from(at) - plan.position.into()))
    };
    let gaps = |bodies: &Vec<Motion>| {
        let ends = scene.pins().iter().map(|pin| pin.bodies.map(|index| anchor(bodies, index, pin.anchor)));
        ends.map(|[a, b]| (b - a).length()).sum::<f32>()
    };
    greatest(lab.film(&scene, 600).iter().map(gaps)) / 10.0 * 100.0
}

/// The motors are ten times as strong as they need to be.
pub(super) fn arm(lab: &Lab<'_>) -> f32 {
    let torque = if lab.dimension == Dimension::Two { 1.5e6 } else { 1.2e5 };
    greatest(lab.follow(&links(lab, 5, 100.0, Hold::Brake { torque }), 300).iter().map(|it| it.position[1].abs())) * 1e3
}
