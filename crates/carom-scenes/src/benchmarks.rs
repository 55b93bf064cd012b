//! The benchmark scenes, at any size. The catalog holds the standard sizes. Sleep is off and no body starts turned.

use crate::blueprint::{Blueprint, BodyPlan, Dimension, Geometry};
use crate::parts::{LAYER_PITCH, centered, sheet};
use crate::workloads::heap;

/// The ground and one flat pyramid of unit cubes, with `base` cubes in its lowest row.
pub fn pyramid(dimension: Dimension, base: u32) -> Blueprint {
    let mut scene = Blueprint::new(dimension);
    scene.add_ground();
    scene.add_pyramid(base, [0.0, 0.0]);
    scene
}

/// The ground and a square of `side` × `side` flat pyramids, each with a base of 10, in 3D.
pub fn pyramids(side: u32) -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    let reach = (6 * side).max(200) as f32;
    scene.add_block([reach, 1.0, reach], [0.0, -1.0, 0.0]);
    for index in 0..side * side {
        scene.add_pyramid(10, [index % side, index / side].map(|place| 12.0 * centered(place, side)));
    }
    scene
}

/// A cube of `side`³ mixed bodies that drops between four walls, in 3D.
pub fn pile(side: u32) -> Blueprint {
    heap([side; 3])
}

/// A grid of `columns` × `rows` mixed bodies that drops between two walls, in 2D.
pub fn pile2d(columns: u32, rows: u32) -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Two);
    scene.add_ground();
    let offset = 0.5 * LAYER_PITCH * columns as f32 + 2.0;
    let half_height = 0.5 * LAYER_PITCH * rows as f32 + 3.75;
    for wall in [-offset, offset] {
        scene.add_block([1.0, half_height, 1.0], [wall, half_height, 0.0]);
    }
    scene.add_drop_grid([columns, rows, 1], LAYER_PITCH, [0.0, 1.0, 0.0]);
    scene
}

/// Two layers of `side` × `side` mixed bodies that drop on a rolling mesh, `4 × side` meters wide, in 3D.
pub fn terrain(side: u32) -> Blueprint {
    let mut scene = Blueprint::new(Dimension::Three);
    let cells = 4 * side;
    let hills = scene.shape(sheet(cells, cells, |column, row| {
        let [x, z] = [column, row].map(|index| centered(index, cells + 1));
        [x, libm::sinf(0.3 * x) * libm::cosf(0.3 * z), z]
    }));
    scene.add(BodyPlan::fixed(hills, [0.0; 3]));
    scene.add_drop_grid([side, 2, side], 2.5, [0.0, 3.0, 0.0]);
    scene
}

/// A curtain of `side` × `side` balls that hangs from its fixed top row, each pinned to its neighbors. Nothing collides.
pub fn net(dimension: Dimension, side: u32) -> Blueprint {
    let mut scene = Blueprint::new(dimension);
    let ball = scene.shape(Geometry::Ball { radius: 0.4 });
    for index in 0..side * side {
        let (column, row) = (index % side, index / side);
        let (x, y) = (column as f32, -(row as f32));
        let knot = scene.add(BodyPlan { dynamic: row > 0, collides: false, ..BodyPlan::dynamic(ball, [x, y, 0.0]) });
        if row > 0 {
            scene.pin(knot - side as usize, knot, [x, y + 0.5, 0.0]);
            if column > 0 {
                scene.pin(knot - 1, knot, [x - 0.5, y, 0.0]);
            }
        }
    }
    scene
}
