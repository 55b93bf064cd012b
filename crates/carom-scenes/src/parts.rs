//! What scenes are assembled from. Trigonometry comes from `libm`, so a scene has the same bits on every machine.

use core::f32::consts::{PI, TAU};

use crate::blueprint::{Blueprint, BodyPlan, Dimension, Geometry};

/// The distance between a drop grid's layers, in meters. It clears the largest of the mixed shapes.
pub(crate) const LAYER_PITCH: f32 = 1.25;

/// Where item `index` of `count` lies in a row that is centered on 0, with items 1 apart.
pub(crate) fn centered(index: u32, count: u32) -> f32 {
    index as f32 - 0.5 * (count as f32 - 1.0)
}

/// An offset in `[-0.1, 0.1)` from Knuth's multiplicative hash, which keeps columns from balancing.
pub(crate) fn jitter(k: u32) -> f32 {
    (k.wrapping_mul(2_654_435_761) >> 16) as f32 / 65536.0 * 0.2 - 0.1
}

/// A mesh of `columns` × `rows` cells, whose corners `corner` places. It faces up if columns run along x and rows along z.
pub(crate) fn sheet(columns: u32, rows: u32, corner: impl Fn(u32, u32) -> [f32; 3]) -> Geometry {
    let cells = |columns, rows| (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)));
    let vertices = cells(columns + 1, rows + 1).map(|(column, row)| corner(column, row)).collect();
    let triangles = cells(columns, rows).flat_map(|(column, row)| {
        let near = row * (columns + 1) + column;
        let far = near + columns + 1;
        [[near, far, near + 1], [near + 1, far, far + 1]]
    });
    Geometry::Mesh { vertices, triangles: triangles.collect() }
}

/// Sixteen points on a Fibonacci sphere, or a regular hexagon.
fn pebble(dimension: Dimension) -> Geometry {
    const GOLDEN_ANGLE: f32 = 2.399963;
    let on_hexagon = |i: u8| {
        let (sin, cos) = libm::sincosf(f32::from(i) * TAU / 6.0);
        [0.5 * cos, 0.5 * sin, 0.0]
    };
    let on_sphere = |i: u8| {
        let y = 1.0 - f32::from(2 * i + 1) / 16.0;
        let radius = libm::sqrtf(1.0 - y * y);
        let (sin, cos) = libm::sincosf(GOLDEN_ANGLE * f32::from(i));
        [radius * cos, y, radius * sin].map(|coordinate| 0.55 * coordinate)
    };
    let points = match dimension {
        Dimension::Two => (0..6).map(on_hexagon).collect(),
        Dimension::Three => (0..16).map(on_sphere).collect(),
    };
    Geometry::Hull { points }
}

impl Blueprint {
    /// A floor 400 m wide, with its top at y = 0.
    pub(crate) fn add_ground(&mut self) {
        self.add_block([200.0, 1.0, 200.0], [0.0, -1.0, 0.0]);
    }

    /// Four walls 2 m thick, with their middles at `offset` from the origin.
    pub(crate) fn add_walls(&mut self, offset: f32) {
        let half_size = offset + 1.0;
        for wall in [-offset, offset] {
            self.add_block([1.0, half_size, half_size], [wall, half_size, 0.0]);
            self.add_block([half_size, half_size, 1.0], [0.0, half_size, wall]);
        }
    }

    /// A fixed cuboid.
    pub(crate) fn add_block(&mut self, half_extents: [f32; 3], position: [f32; 3]) -> usize {
        let shape = self.cuboid(half_extents);
        self.add(BodyPlan::fixed(shape, position))
    }

    /// A flat pyramid of unit cubes that stands on the ground at `[x, z]`.
    pub(crate) fn add_pyramid(&mut self, base: u32, [x, z]: [f32; 2]) {
        let cube = self.cuboid([0.5; 3]);
        for row in 0..base {
            let count = base - row;
            for column in 0..count {
                self.add(BodyPlan::dynamic(cube, [x + centered(column, count), row as f32 + 0.5, z]));
            }
        }
    }

    /// Balls, cuboids, capsules and hulls in turn, in columns `pitch` apart. `bottom` is the middle of the lowest layer.
    pub(crate) fn add_drop_grid(&mut self, [nx, ny, nz]: [u32; 3], pitch: f32, bottom: [f32; 3]) {
        let shapes = [
            Geometry::Ball { radius: 0.5 },
            Geometry::Cuboid { half_extents: [0.4; 3] },
            Geometry::Capsule { half_height: 0.25, radius: 0.3 },
            pebble(self.dimension()),
        ]
        .map(|geometry| self.shape(geometry));

        for n in 0..nx * ny * nz {
            let (x, z, y) = (n % nx, n / nx % nz, n / (nx * nz));
            let across = centered(x, nx) * pitch + jitter(2 * n);
            let deep = match self.dimension() {
                Dimension::Two => 0.0,
                Dimension::Three => centered(z, nz) * pitch + jitter(2 * n + 1),
            };
            let position = [bottom[0] + across, bottom[1] + y as f32 * LAYER_PITCH, bottom[2] + deep];
            self.add(BodyPlan::dynamic(shapes[(x + y + z) as usize % shapes.len()], position));
        }
    }

    /// A half circle of wedges in the xy plane, which stands on the ground at `[x, z]` and is held up by its weight.
    pub(crate) fn add_arch(&mut self, radius: f32, wedges: u32, [x, z]: [f32; 2]) {
        // A half circle falls if it is thinner than 0.107 times its radius (Milankovitch, 1907).
        let half_thickness = 0.13 * radius;
        let wedge_angle = PI / wedges as f32;
        let (sin, cos) = libm::sincosf(0.5 * wedge_angle);
        let outline = [radius - half_thickness, radius + half_thickness]
            .into_iter()
            .flat_map(|r| [[r * cos - radius, r * sin], [r * cos - radius, -r * sin]]);
        let points = match self.dimension() {
            Dimension::Two => outline.map(|[x, y]| [x, y, 0.0]).collect(),
            Dimension::Three => outline.flat_map(|[x, y]| [[x, y, -half_thickness], [x, y, half_thickness]]).collect(),
        };
        let wedge = self.shape(Geometry::Hull { points });

        for index in 0..wedges {
            let roll = (index as f32 + 0.5) * wedge_angle;
            let (sin, cos) = libm::sincosf(roll);
            self.add(BodyPlan { roll, ..BodyPlan::dynamic(wedge, [x + radius * cos, radius * sin, z]) });
        }
    }

    /// A ball on a chain of `links` meters, which hangs from a fixed hub at `pivot`, drawn back by `angle` toward -x.
    pub(crate) fn add_wrecking_ball(&mut self, pivot: [f32; 3], links: u32, radius: f32, angle: f32) {
        let (sin, cos) = libm::sincosf(angle);
        let along = |distance: f32| [pivot[0] - distance * sin, pivot[1] - distance * cos, pivot[2]];
        let hub = self.shape(Geometry::Ball { radius: 0.6 });
        let link = self.shape(Geometry::Capsule { half_height: 0.25, radius: 0.25 });
        let ball = self.shape(Geometry::Ball { radius });

        let mut above = self.add(BodyPlan::fixed(hub, pivot));
        let mut hang = |body: BodyPlan, index: u32| {
            let below = self.add(body);
            self.pin(above, below, along(index as f32));
            above = below;
        };
        for index in 0..links {
            let body = BodyPlan::dynamic(link, along(index as f32 + 0.5));
            hang(BodyPlan { roll: -angle, density: 40_000.0, ..body }, index);
        }
        hang(BodyPlan { density: 4000.0, ..BodyPlan::dynamic(ball, along(links as f32 + radius)) }, links);
    }
}
