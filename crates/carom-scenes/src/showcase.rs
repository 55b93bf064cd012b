//! The scenes that are made to be watched. Each has about a thousand bodies, and sleep is on.

use core::f32::consts::TAU;

use crate::blueprint::{Blueprint, BodyPlan, Dimension, Geometry};
use crate::parts::{LAYER_PITCH, centered, sheet};

/// A wrecking ball swings through a tower and into a pyramid, while mixed bodies tumble down the hills around them.
pub(crate) fn wrecking() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.sleep = true;
    scene.add_ground();
    add_hills(&mut scene);
    add_tower(&mut scene, 14, 24, [0.0, 0.0]);
    add_square_pyramid(&mut scene, 8, [10.0, 0.0]);
    for z in [-10.0, 10.0] {
        scene.add_arch(4.5, 13, [0.0, z]);
    }
    scene.add_wrecking_ball([0.0, 22.0, 0.0], 16, 2.0, 1.4);
    for [x, z] in [[-19.0, -19.0], [19.0, -19.0]] {
        scene.add_drop_grid([5, 8, 5], LAYER_PITCH, [x, 9.0, z]);
    }
    scene
}

/// A wrecking ball hits a pyramid, while mixed bodies pour through a field of pegs.
pub(crate) fn wrecking2d() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Two);
    scene.sleep = true;
    scene.add_ground();
    for x in [-50.0, 50.0] {
        scene.add_block([1.0, 22.0, 1.0], [x, 22.0, 0.0]);
    }
    scene.add_pyramid(24, [-8.0, 0.0]);
    scene.add_wrecking_ball([-17.0, 36.0, 0.0], 25, 3.0, 1.3);
    scene.add_arch(8.0, 15, [30.0, 0.0]);
    add_pegs(&mut scene, [7, 4], [30.0, 16.0]);
    scene.add_drop_grid([26, 20, 1], LAYER_PITCH, [30.0, 31.0, 0.0]);
    scene
}

/// A ring of hills, as a mesh that rises out of the ground and keeps what rolls in view.
fn add_hills(scene: &mut Blueprint) {
    const AROUND: u32 = 96;
    const ACROSS: u32 = 12;
    let hills = scene.shape(sheet(ACROSS, AROUND, |ring, spoke| {
        let outward = ring as f32 / ACROSS as f32;
        let angle = TAU * (spoke % AROUND) as f32 / AROUND as f32;
        let (sin, cos) = libm::sincosf(angle);
        let crest = 5.0 + libm::sinf(5.0 * angle) - 1.5 * sin;
        let radius = 19.0 + 24.0 * outward;
        [radius * cos, 0.5 * crest * (1.0 - libm::cosf(TAU * outward)) - 0.05, radius * sin]
    }));
    scene.add(BodyPlan::fixed(hills, [0.0; 3]));
}

/// A round tower in which each course of bricks covers the gaps of the one below.
fn add_tower(scene: &mut Blueprint, bricks_around: u32, courses: u32, [x, z]: [f32; 2]) {
    let [half_depth, half_height, half_length] = [0.35, 0.3, 0.65];
    let brick = scene.cuboid([half_depth, half_height, half_length]);
    let brick_angle = TAU / bricks_around as f32;
    // The inner corners of neighbors just clear each other.
    let radius = half_depth + 1.03 * half_length / libm::tanf(0.5 * brick_angle);
    for course in 0..courses {
        for place in 0..bricks_around {
            let yaw = (place as f32 + 0.5 * (course % 2) as f32) * brick_angle;
            let (sin, cos) = libm::sincosf(yaw);
            let position = [x + radius * cos, (2 * course + 1) as f32 * half_height, z - radius * sin];
            scene.add(BodyPlan { yaw, ..BodyPlan::dynamic(brick, position) });
        }
    }
}

/// A solid pyramid of cubes on a square base.
fn add_square_pyramid(scene: &mut Blueprint, base: u32, [x, z]: [f32; 2]) {
    const PITCH: f32 = 1.05;
    let cube = scene.cuboid([0.5; 3]);
    for layer in 0..base {
        let side = base - layer;
        for index in 0..side * side {
            let [across, deep] = [index % side, index / side].map(|place| PITCH * centered(place, side));
            scene.add(BodyPlan::dynamic(cube, [x + across, layer as f32 + 0.5, z + deep]));
        }
    }
}

/// Staggered rows of fixed disks, upward from `[x, y]`.
fn add_pegs(scene: &mut Blueprint, [columns, rows]: [u32; 2], [x, y]: [f32; 2]) {
    let peg = scene.shape(Geometry::Ball { radius: 0.45 });
    for row in 0..rows {
        let count = columns - row % 2;
        for column in 0..count {
            scene.add(BodyPlan::fixed(peg, [x + 5.5 * centered(column, count), y + 4.0 * row as f32, 0.0]));
        }
    }
}
