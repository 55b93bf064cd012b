//! Scenes of other sizes and kinds than the benchmarks, so that speed in those is not speed in those alone. All are 3D.

use core::f32::consts::{FRAC_PI_2, TAU};

use crate::blueprint::{Block, Blueprint, BodyPlan, Dimension, Geometry, Hold};
use crate::parts::{LAYER_PITCH, centered, jitter};

/// The places of a grid, with x running fastest and y slowest. x and z are centered on 0, and y starts there.
fn grid([nx, ny, nz]: [u32; 3]) -> impl Iterator<Item = (u32, [f32; 3])> {
    (0..nx * ny * nz).map(move |n| (n, [centered(n % nx, nx), (n / (nx * nz)) as f32, centered(n / nx % nz, nz)]))
}

/// A grid of mixed bodies that drops into a bin just wide enough for it.
pub(crate) fn heap(counts: [u32; 3]) -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.add_ground();
    scene.add_walls(0.5 * LAYER_PITCH * counts[0].max(counts[2]) as f32 + 1.5);
    scene.add_drop_grid(counts, LAYER_PITCH, [0.0, 1.0, 0.0]);
    scene
}

/// Stacks of unit crates that stand apart.
pub(crate) fn stacks() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.add_ground();
    let cube = scene.shape(Geometry::Cuboid { half_extents: [0.5; 3] });
    for (_, [x, y, z]) in grid([15, 16, 15]) {
        scene.add(BodyPlan::dynamic(cube, [3.0 * x, y + 0.5, 3.0 * z]));
    }
    scene
}

/// Elbows, tees and crosses that tumble in a drum with paddles, which turns about z.
pub(crate) fn drum() -> Blueprint {
    const RADIUS: f32 = 9.0;
    const STAVES: u8 = 16;
    let mut scene = Blueprint::new(Dimension::Three);
    let block = |half_extents, position| Block { half_extents, position, roll: 0.0 };
    let around = |index: u8, distance: f32, half_extents| {
        let roll = f32::from(index) * TAU / f32::from(STAVES);
        let (sin, cos) = libm::sincosf(roll);
        Block { half_extents, position: [distance * cos, distance * sin, 0.0], roll }
    };
    let staves = (0..STAVES).map(|index| around(index, RADIUS + 0.5, [0.5, 2.0, 7.0]));
    let paddles = (0..STAVES).step_by(4).map(|index| around(index, RADIUS - 0.75, [0.75, 0.2, 7.0]));
    let lids = [-7.5, 7.5].map(|z| block([RADIUS + 1.0, RADIUS + 1.0, 0.5], [0.0, 0.0, z]));
    let shell = scene.shape(Geometry::Blocks { blocks: staves.chain(paddles).chain(lids).collect() });
    scene.add(BodyPlan { spin: [0.0, 0.0, 0.5], ..BodyPlan::fixed(shell, [0.0; 3]) });

    let bar = block([0.45, 0.15, 0.15], [0.0; 3]);
    let (up, back) = (block([0.15; 3], [0.0, 0.3, 0.0]), block([0.15; 3], [0.0, 0.0, 0.3]));
    let pieces = [vec![bar, block([0.15; 3], [0.3, 0.3, 0.0])], vec![bar, up], vec![bar, up, back]];
    let pieces = pieces.map(|blocks| scene.shape(Geometry::Blocks { blocks }));
    for (n, [x, y, z]) in grid([10, 10, 10]) {
        let position = [1.2 * x, 1.1 * y - 5.5, 1.3 * z];
        scene.add(BodyPlan { yaw: 10.0 * jitter(n), ..BodyPlan::dynamic(pieces[n as usize % 3], position) });
    }
    scene
}

/// Boulders of 5 m, rocks of 0.5 m and gravel of 5 cm, which falls on both.
pub(crate) fn sizes() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.add_ground();
    scene.add_walls(7.0);
    for (size, counts, pitch, bottom) in
        [(5.0, [2, 1, 2], 5.5, 2.6), (0.5, [14, 4, 14], 0.8, 5.8), (0.05, [30, 4, 30], 0.3, 9.2)]
    {
        let shapes = [scene.cuboid([0.5 * size; 3]), scene.shape(Geometry::Ball { radius: 0.5 * size })];
        for (n, [x, y, z]) in grid(counts) {
            let position =
                [(x + jitter(2 * n) * 0.4) * pitch, bottom + y * pitch, (z + jitter(2 * n + 1) * 0.4) * pitch];
            scene.add(BodyPlan::dynamic(shapes[(n + n / counts[0]) as usize % 2], position));
        }
    }
    scene
}

/// Layers of chains of 30 hinged links, each across the one below, that fall over two rails.
pub(crate) fn chains() -> Blueprint {
    const LINKS: u32 = 30;
    let mut scene = Blueprint::new(Dimension::Three);
    scene.add_ground();
    for x in [-3.0, 3.0] {
        scene.add_block([0.3, 1.5, 12.0], [x, 1.5, 0.0]);
    }
    let link = scene.shape(Geometry::Capsule { half_height: 0.15, radius: 0.1 });
    for (n, [across, layer, _]) in grid([20, 6, 1]) {
        let is_along_x = n / 20 % 2 == 0;
        let (across, y) = (0.7 * across + jitter(n), 3.5 + 0.5 * layer);
        let at = |along: f32| if is_along_x { [0.5 * along, y, across] } else { [across, y, 0.5 * along] };
        let (yaw, axis) = if is_along_x { (0.0, [0.0, 0.0, 1.0]) } else { (FRAC_PI_2, [1.0, 0.0, 0.0]) };
        for index in 0..LINKS {
            let along = centered(index, LINKS);
            let body = scene.add(BodyPlan { roll: FRAC_PI_2, yaw, ..BodyPlan::dynamic(link, at(along)) });
            if index > 0 {
                scene.hold([body - 1, body], at(along - 0.5), Hold::Hinge { axis, limits: [-1.5, 1.5] });
            }
        }
    }
    scene
}

/// Rooms with stacks of crates, which fall asleep, and a rain of bodies on a few of them.
pub(crate) fn level() -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    scene.sleep = true;
    scene.add_ground();
    let cube = scene.cuboid([0.4; 3]);
    for (_, [x, _, z]) in grid([70, 1, 70]) {
        let [x, z] = [5.0 * x, 5.0 * z];
        scene.add_block([2.0, 1.0, 0.1], [x, 1.0, z + 2.5]);
        scene.add_block([0.1, 1.0, 2.0], [x + 2.5, 1.0, z]);
        for (_, [across, level, _]) in grid([2, 3, 1]) {
            scene.add(BodyPlan::dynamic(cube, [x + across, 0.4 + 0.8 * level, z]));
        }
    }
    let drops = [scene.cuboid([0.3; 3]), scene.shape(Geometry::Capsule { half_height: 0.25, radius: 0.3 })];
    for (n, [x, y, z]) in grid([8, 10, 8]) {
        let position = [4.0 * x + 10.0 * jitter(2 * n), 8.0 + 9.0 * y, 4.0 * z + 10.0 * jitter(2 * n + 1)];
        scene.add(BodyPlan { roll: 10.0 * jitter(n), ..BodyPlan::dynamic(drops[n as usize % 2], position) });
    }
    scene
}
