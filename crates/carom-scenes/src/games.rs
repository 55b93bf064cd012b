//! The showcases at life size, whose bodies are centimeters wide and weigh grams. The top of the table is at y = 0.

use core::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::blueprint::{Blueprint, BodyPlan, Dimension, Geometry, Laws, Lining};
use crate::parts::{centered, jitter};

/// A pool ball, in meters and kilograms.
const BALL_RADIUS: f32 = 0.05715 / 2.0;
const BALL_MASS: f32 = 0.17;

/// Half the length and the width between the cushions of a 9 ft table, in meters.
const BED: [f32; 2] = [1.27, 0.635];

/// The width of a rail and the depth of a pocket, in meters.
const RAIL: f32 = 0.1;

/// Cloth slows a rolling ball by 0.1 m/s².
const CLOTH: Lining = Lining { friction: 0.2, restitution: 0.5, rolling_resistance: 0.014 };
const CUSHION: Lining = Lining { friction: 0.2, restitution: 0.85, rolling_resistance: 0.0 };
const POCKET: Lining = Lining { friction: 0.6, restitution: 0.0, rolling_resistance: 0.2 };

/// The cue ball breaks a rack of 15 at 10 m/s.
pub(crate) fn pool() -> Blueprint {
    let mut scene = table(Laws { gravity: -9.81, friction: 0.06, restitution: 0.95 }, BED, Some(CLOTH));
    // Most hits after the break are far slower than the default of 1 m/s.
    scene.bounce_speed = Some(0.02);
    add_cushions(&mut scene);
    add_pockets(&mut scene);

    let (ball, foot_spot) = (scene.shape(Geometry::Ball { radius: BALL_RADIUS }), 0.5 * BED[0]);
    let density = BALL_MASS / (4.0 / 3.0 * PI * BALL_RADIUS * BALL_RADIUS * BALL_RADIUS);
    let ball_at = |x: f32, z: f32| BodyPlan { density, ..BodyPlan::dynamic(ball, [x, BALL_RADIUS, z]) };
    // No rack is perfect. Its gaps, here of about 0.1 mm, decide where the balls go.
    let pitch = 2.0 * BALL_RADIUS + 1e-4;
    for (n, (row, place)) in (0..).zip((0..5).flat_map(|row| (0..=row).map(move |place| (row, place)))) {
        let [x, z] = [row as f32 * libm::sqrtf(0.75), centered(place, row + 1)].map(|it| it * pitch);
        scene.add(ball_at(foot_spot + x + 3e-4 * jitter(2 * n), z + 3e-4 * jitter(2 * n + 1)));
    }
    // From the head string, a little to the side, for a full hit on the first ball.
    let (sin, cos) = libm::sincosf(0.12);
    let cue = ball_at(-foot_spot, 2.0 * foot_spot * sin / cos);
    scene.add(BodyPlan { velocity: [10.0 * cos, 0.0, -10.0 * sin], ..cue });
    scene
}

/// A top that reaches to `[x, z]` on each side, on four legs.
fn table(laws: Laws, [x, z]: [f32; 2], lining: Option<Lining>) -> Blueprint {
    const HEIGHT: f32 = 0.76;
    const HALF_TOP: f32 = 0.02;
    let mut scene = Blueprint::new(Dimension::Three);
    (scene.laws, scene.sleep) = (laws, true);
    scene.add_block([20.0, 0.5, 20.0], [0.0, -HEIGHT - 0.5, 0.0]);
    add_lined(&mut scene, [x, HALF_TOP, z], [0.0, -HALF_TOP, 0.0], lining);
    for [across, deep] in [[-0.8, -0.8], [-0.8, 0.8], [0.8, -0.8], [0.8, 0.8]] {
        let half_leg = [0.05 * x, 0.5 * HEIGHT - HALF_TOP, 0.05 * x];
        scene.add_block(half_leg, [across * x, -0.5 * HEIGHT - HALF_TOP, deep * z]);
    }
    scene
}

fn add_lined(scene: &mut Blueprint, half_extents: [f32; 3], position: [f32; 3], lining: Option<Lining>) {
    let shape = scene.cuboid(half_extents);
    scene.add(BodyPlan { lining, ..BodyPlan::fixed(shape, position) });
}

/// Six rails with a round nose each. The gaps between them are the mouths of the pockets.
fn add_cushions(scene: &mut Blueprint) {
    /// The nose's radius, and how far a cushion ends from a corner and from the middle of a side, in meters.
    const NOSE: f32 = 0.008;
    const ENDS: [f32; 2] = [0.082, 0.065];
    // The nose meets a ball at 63.5% of its height, which keeps the ball down.
    let height = BALL_RADIUS + 0.27 * (BALL_RADIUS + NOSE);
    let (along_side, middle) = (0.5 * (BED[0] - ENDS[0] - ENDS[1]), 0.5 * (BED[0] - ENDS[0] + ENDS[1]));
    // Half its length, its offset along itself, and its distance from the middle of the table.
    let sides = [-middle, middle].map(|offset| (along_side, offset, BED[1]));
    for quarter in 0..4u8 {
        let yaw = f32::from(quarter) * FRAC_PI_2;
        let (sin, cos) = libm::sincosf(yaw);
        for &(half, x, z) in if quarter % 2 == 0 { &sides[..] } else { &[(BED[1] - ENDS[0], 0.0, BED[0])] } {
            let part = |shape, y: f32, z: f32| {
                let position = [x * cos + z * sin, y, z * cos - x * sin];
                BodyPlan { yaw, lining: Some(CUSHION), ..BodyPlan::fixed(shape, position) }
            };
            let nose = scene.shape(Geometry::Capsule { half_height: half - NOSE, radius: NOSE });
            scene.add(BodyPlan { roll: FRAC_PI_2, ..part(nose, height, z + NOSE) });
            let rail = scene.cuboid([half, 0.5 * (RAIL + height + NOSE), 0.5 * (RAIL - NOSE)]);
            scene.add(part(rail, 0.5 * (height + NOSE - RAIL), z + 0.5 * (RAIL + NOSE)));
        }
    }
}

/// A tray below the rails and a frame around them, which catch what rolls off the bed.
fn add_pockets(scene: &mut Blueprint) {
    const HALF_BOARD: f32 = 0.015;
    const RIM: f32 = 0.05;
    let [x, z] = BED.map(|half| half + RAIL + HALF_BOARD);
    add_lined(scene, [x, HALF_BOARD, z], [0.0, -RAIL - HALF_BOARD, 0.0], Some(POCKET));
    let (half_height, y) = (0.5 * (RIM + RAIL) + HALF_BOARD, 0.5 * (RIM - RAIL) - HALF_BOARD);
    // A replay keeps fixed hulls in view, so with these at its ends it shows the whole table.
    let half = [HALF_BOARD, half_height, z - HALF_BOARD];
    let corner = |bits: usize| [0, 1, 2].map(|axis| [-1.0, 1.0][bits >> axis & 1] * half[axis]);
    let end = scene.shape(Geometry::Hull { points: (0..8).map(corner).collect() });
    for side in [-1.0, 1.0] {
        add_lined(scene, [x + HALF_BOARD, half_height, HALF_BOARD], [0.0, y, side * z], Some(POCKET));
        scene.add(BodyPlan { lining: Some(POCKET), ..BodyPlan::fixed(end, [side * x, y, 0.0]) });
    }
}

/// A spiral of dominoes topples around a Jenga tower and stacks of coins, which all stay up.
pub(crate) fn tabletop() -> Blueprint {
    let mut scene = table(Laws { gravity: -9.81, friction: 0.4, restitution: 0.0 }, [0.6, 0.45], None);
    add_dominoes(&mut scene, 100, [0.34, 0.2]);
    add_jenga(&mut scene, [-0.03, -0.04]);
    for (count, place) in [(20, [0.08, 0.0]), (12, [0.06, 0.06]), (6, [0.0, 0.09])] {
        add_coins(&mut scene, count, place);
    }
    scene
}

/// Dominoes of 48 × 24 × 7.5 mm and 10 g, on a spiral between two radii. The first has been flicked.
fn add_dominoes(scene: &mut Blueprint, count: u32, [outer, inner]: [f32; 2]) {
    const HALF: [f32; 3] = [0.012, 0.024, 0.00375];
    /// From one to the next, in meters, and the first one's spin, in radians a second.
    const PITCH: f32 = 0.03;
    const FLICK: f32 = 8.0;
    let (domino, mut yaw) = (scene.cuboid(HALF), 0.0);
    for n in 0..count {
        let (radius, (sin, cos)) = (outer + (inner - outer) * n as f32 / count as f32, libm::sincosf(yaw));
        let mut plan =
            BodyPlan { yaw, density: 1160.0, ..BodyPlan::dynamic(domino, [radius * cos, HALF[1], -radius * sin]) };
        if n == 0 {
            // It tips over its front edge.
            (plan.spin, plan.velocity) = ([-FLICK, 0.0, 0.0], [0.0, FLICK * HALF[2], -FLICK * HALF[1]]);
        }
        scene.add(plan);
        yaw = (yaw + PITCH / radius) % TAU;
    }
}

/// 18 layers of blocks of 75 × 25 × 15 mm, from which some have been drawn.
fn add_jenga(scene: &mut Blueprint, [x, z]: [f32; 2]) {
    const HALF: [f32; 3] = [0.0375, 0.0075, 0.0125];
    const PITCH: f32 = 0.0253;
    let block = scene.cuboid(HALF);
    for layer in 0..18u8 {
        let places: &[f32] = match layer {
            2 | 7 | 10 | 13 => &[-1.0, 1.0],
            5 => &[0.0],
            _ => &[-1.0, 0.0, 1.0],
        };
        for aside in places.iter().map(|place| place * PITCH) {
            let y = f32::from(2 * layer + 1) * HALF[1];
            let (yaw, position) =
                if layer % 2 == 0 { (0.0, [x, y, z + aside]) } else { (FRAC_PI_2, [x + aside, y, z]) };
            scene.add(BodyPlan { yaw, density: 600.0, ..BodyPlan::dynamic(block, position) });
        }
    }
}

/// An untidy stack of coins that are 23.25 mm wide and 2.33 mm thick, and weigh 7.5 g.
fn add_coins(scene: &mut Blueprint, count: u32, [x, z]: [f32; 2]) {
    const HALF_HEIGHT: f32 = 0.001165;
    let coin = scene.shape(Geometry::Cylinder { half_height: HALF_HEIGHT, radius: 0.011625 });
    for n in 0..count {
        let position = [x + 0.01 * jitter(2 * n), (2 * n + 1) as f32 * HALF_HEIGHT, z + 0.01 * jitter(2 * n + 1)];
        scene.add(BodyPlan { density: 7580.0, ..BodyPlan::dynamic(coin, position) });
    }
}
