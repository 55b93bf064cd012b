//! The scenes with joints that have limits and motors, and with a character.

use core::f32::consts::{FRAC_PI_2, TAU};

use crate::blueprint::{Blueprint, BodyPlan, Course, Cue, Dimension, Geometry, Hold};
use crate::parts::{LAYER_PITCH, centered, jitter};

/// The ground and `columns` × `layers` × `rows` ragdolls of 11 bodies, which fall in a heap.
pub fn ragdolls([columns, layers, rows]: [u32; 3]) -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.add_ground();
    for n in 0..columns * layers * rows {
        let (x, z, y) = (centered(n % columns, columns), centered(n / columns % rows, rows), n / (columns * rows));
        add_ragdoll(&mut scene, [2.0 * x + jitter(2 * n), 0.2 + 2.0 * y as f32, z + 2.0 * jitter(2 * n + 1)]);
    }
    scene
}

/// Ragdolls tumble down a steep flight of stairs.
pub(crate) fn stairs() -> Blueprint {
    let mut scene = showcase();
    for step in (0..16u8).map(f32::from) {
        let half_depth = 0.2 * (step + 1.0);
        scene.add_block([6.0, 0.225, half_depth], [0.0, 0.45 * (15.5 - step), half_depth - 4.2]);
    }
    for n in 0..40 {
        let (row, layer) = ((n / 5 % 2) as f32, (n / 10) as f32);
        add_ragdoll(&mut scene, [2.0 * centered(n % 5, 5) + jitter(n), 7.3 + 3.0 * layer, row - 3.4 + jitter(n + 40)]);
    }
    scene
}

/// Mixed bodies drop on a bridge of hinged planks.
pub(crate) fn bridge() -> Blueprint {
    const PLANKS: u32 = 24;
    const RADIUS: f32 = 30.0;
    let mut scene = showcase();
    // It is built with its sag, as an arc, since a taut chain would pull with no bound.
    let angle = |joint: f32| (joint - 0.5 * PLANKS as f32) / RADIUS;
    let on_arc = |joint: f32| [RADIUS * libm::sinf(angle(joint)), 4.0 + RADIUS * (1.0 - libm::cosf(angle(joint))), 0.0];
    let ([reach, top, _], plank) = (on_arc(PLANKS as f32), scene.cuboid([0.47, 0.12, 3.0]));
    let piers = [-1.0, 1.0].map(|side| scene.add_block([1.5, 0.5 * top, 3.5], [side * (reach + 1.5), 0.5 * top, 0.0]));
    let (hinge, mut last) = (Hold::Hinge { axis: [0.0, 0.0, 1.0], limits: [-0.8, 0.8] }, piers[0]);
    for joint in (0..PLANKS).map(|index| index as f32) {
        let next = scene.add(BodyPlan {
            roll: angle(joint + 0.5),
            density: 2000.0,
            ..BodyPlan::dynamic(plank, on_arc(joint + 0.5))
        });
        scene.hold([core::mem::replace(&mut last, next), next], on_arc(joint), hinge);
    }
    scene.hold([last, piers[1]], on_arc(PLANKS as f32), hinge);
    scene.add_drop_grid([5, 6, 3], LAYER_PITCH, [-6.0, 8.0, 0.0]);
    scene
}

/// A car on four driven wheel joints crosses logs, jumps a ramp, and goes through a wall.
pub(crate) fn car() -> Blueprint {
    let mut scene = showcase();
    let across = |body: BodyPlan| BodyPlan { roll: FRAC_PI_2, yaw: FRAC_PI_2, ..body };
    let (hull, tire) =
        (scene.cuboid([1.7, 0.25, 0.8]), scene.shape(Geometry::Cylinder { half_height: 0.18, radius: 0.5 }));
    let chassis = scene.add(BodyPlan { density: 300.0, ..BodyPlan::dynamic(hull, [-22.0, 0.95, 0.0]) });
    for hub in [-23.2, -20.8].into_iter().flat_map(|x| [[x, 0.5, -1.05], [x, 0.5, 1.05]]) {
        let wheel = scene.add(BodyPlan { density: 250.0, ..across(BodyPlan::dynamic(tire, hub)) });
        scene.hold([chassis, wheel], hub, Hold::Wheel { axle: [0.0, 0.0, 1.0], speed: -20.0, torque: 450.0 });
    }
    let (log, ramp, brick) = (
        scene.shape(Geometry::Capsule { half_height: 3.0, radius: 0.25 }),
        scene.cuboid([3.0, 0.2, 2.5]),
        scene.cuboid([0.25, 0.25, 0.5]),
    );
    for x in [-16.0, -14.5, -13.0] {
        scene.add(across(BodyPlan::fixed(log, [x, -0.1, 0.0])));
    }
    scene.add(BodyPlan { roll: 0.2, ..BodyPlan::fixed(ramp, [-3.0, 0.38, 0.0]) });
    for (course, place) in (0..7).flat_map(|course| (0..9 - course).map(move |place| (course, place))) {
        let position = [11.0, 0.25 + 0.5 * course as f32, 1.02 * centered(place, 9 - course)];
        scene.add(BodyPlan { density: 60.0, ..BodyPlan::dynamic(brick, position) });
    }
    for marker in 0..24 {
        let position = [3.5 * (marker / 2) as f32 - 22.0, 0.25, if marker % 2 == 0 { -5.5 } else { 5.5 }];
        scene.add(BodyPlan::dynamic(brick, position));
    }
    scene.add_block([0.5, 1.0, 8.0], [24.0, 1.0, 0.0]);
    scene
}

/// A character climbs stairs, rides a shuttle, a turntable and a lift, and pushes crates off a ledge.
pub(crate) fn walker() -> Blueprint {
    let mut scene = showcase();
    for step in (0..10u8).map(f32::from) {
        let (start, top) = (0.3 * step - 10.0, 0.18 * (step + 1.0));
        scene.add_block([0.5 * (-5.0 - start), 0.09, 1.0], [0.5 * (start - 5.0), top - 0.09, 0.0]);
    }
    let (deck, disc) =
        (scene.cuboid([1.0, 0.1, 1.0]), scene.shape(Geometry::Cylinder { half_height: 0.1, radius: 1.55 }));
    let platforms = [
        (deck, [0.0, 1.7, 0.0], [-4.0, 0.0, 0.0], 0.0),
        (disc, [2.6, 1.7, 0.0], [0.0; 3], TAU / 4.0),
        (deck, [5.2, 4.7, 0.0], [0.0, -3.0, 0.0], 0.0),
    ];
    for (shape, position, travel, spin) in platforms {
        scene.add(BodyPlan { course: Some(Course { travel, period: 6.0, spin }), ..BodyPlan::fixed(shape, position) });
    }
    scene.add_block([1.5, 2.4, 1.0], [7.75, 2.4, 0.0]);
    let (crate_shape, figure) =
        (scene.cuboid([0.3; 3]), scene.shape(Geometry::Capsule { half_height: 0.6, radius: 0.3 }));
    for [x, y] in [[7.6, 5.1], [8.3, 5.1], [7.95, 5.7]] {
        scene.add(BodyPlan { density: 200.0, ..BodyPlan::dynamic(crate_shape, [x, y, 0.0]) });
    }
    let cues = [
        (0.35, Some(-4.0)),
        (3.1, None),
        (5.7, Some(1.8)),
        (6.5, None),
        (8.4, Some(5.2)),
        (9.2, None),
        (11.6, Some(10.0)),
    ];
    let hero = scene.add(BodyPlan::fixed(figure, [-12.0, 0.91, 0.0]));
    scene.walker = Some((hero, cues.map(|(time, x)| Cue { time, goal: x.map(|x| [x, 0.0, 0.0]) }).into()));
    scene
}

fn showcase() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.sleep = true;
    scene.add_ground();
    scene
}

/// A figure of 1.75 m that stands at `feet` and faces +z, with its arms spread.
fn add_ragdoll(scene: &mut Blueprint, feet: [f32; 3]) {
    let at = |x: f32, y: f32| [feet[0] + x, feet[1] + y, feet[2]];
    let limb = |scene: &mut Blueprint, [half_height, radius]: [f32; 2], position: [f32; 3], roll: f32| {
        let shape = scene.shape(Geometry::Capsule { half_height, radius });
        scene.add(BodyPlan { roll, ..BodyPlan::dynamic(shape, position) })
    };
    let cone = |axis: [f32; 3], angle: f32| Hold::Cone { axis, angle, twist: 0.4 };
    let (pelvis, chest) =
        (limb(scene, [0.06, 0.12], at(0.0, 1.0), FRAC_PI_2), limb(scene, [0.06, 0.15], at(0.0, 1.3), 0.0));
    let head = scene.shape(Geometry::Ball { radius: 0.11 });
    let head = scene.add(BodyPlan::dynamic(head, at(0.0, 1.64)));
    scene.hold([pelvis, chest], at(0.0, 1.1), cone([0.0, 1.0, 0.0], 0.5));
    scene.hold([chest, head], at(0.0, 1.52), cone([0.0, 1.0, 0.0], 0.6));
    for side in [-1.0, 1.0] {
        let [arm, forearm] = [0.32, 0.64].map(|x| limb(scene, [0.11, 0.05], at(side * x, 1.42), FRAC_PI_2));
        scene.hold([chest, arm], at(side * 0.17, 1.42), cone([side, 0.0, 0.0], 1.3));
        scene.hold([arm, forearm], at(side * 0.48, 1.42), Hold::Hinge { axis: [0.0, -side, 0.0], limits: [0.0, 2.2] });
        let [thigh, shin] = [0.68, 0.23].map(|y| limb(scene, [0.15, 0.075], at(side * 0.1, y), 0.0));
        scene.hold([pelvis, thigh], at(side * 0.1, 0.92), cone([0.0, -1.0, 0.0], 1.0));
        scene.hold([thigh, shin], at(side * 0.1, 0.455), Hold::Hinge { axis: [1.0, 0.0, 0.0], limits: [0.0, 2.2] });
    }
}
