//! The mixed bodies that are dropped on a level.

use std::f32::consts::PI;

use anyhow::Result;
use carom_dynamics::d3::*;
use carom_math::Scalar;

use super::Extent;

/// The smallest and the largest radius of a body, as shares of the level's size.
const RADII: [f32; 2] = [1.0 / 150.0, 1.0 / 25.0];

/// The distances between bodies, across and upward, in radii. A gap is left for them to be out of line.
const PITCH: [f32; 2] = [2.5, 5.0];

/// Layers of bodies above the level, that together about cover it once.
pub struct Rain {
    count: u32,
    /// No body reaches further than this from its center.
    pub radius: f32,
    /// How many bodies a layer has along x and along z.
    cells: [u32; 2],
    /// The middle of the first layer.
    base: Vec3,
}

impl Rain {
    pub fn above(level: &Extent, count: u32) -> Self {
        // A wall or a pole has next to no area when seen from above.
        let sides = [level.sides.x, level.sides.z].map(|side| side.at_least(level.size / 4.0));
        let covering = 0.65 * (sides[0] * sides[1] / count.max(1) as f32).sqrt();
        let radius = covering.clamp(RADII[0] * level.size, RADII[1] * level.size);
        // An odd number of cells has one in the middle.
        let cells = sides.map(|side| (side / (PITCH[0] * radius) - 1.0) as u32 | 1);
        Self { count, radius, cells, base: level.foot + Vec3::Y * (level.sides.y + 3.0 * radius) }
    }

    /// A height that no body starts above.
    pub fn top(&self) -> f32 {
        self.base.y + PITCH[1] * self.radius * (self.count / self.layer_size() + 1) as f32
    }

    pub fn add_to(&self, world: &mut World) -> Result<()> {
        let shapes = shapes(self.radius)?;
        let mut random = Random(1);
        let mut cells: Vec<u32> = (0..self.layer_size()).collect();
        // A layer that is not full is spread evenly, and a single body falls on the middle.
        cells.sort_by_cached_key(|&cell| if cell == self.layer_size() / 2 { 0 } else { random.next_bits() });

        for (index, &cell) in (0..self.count).zip(cells.iter().cycle()) {
            let slack = random.next_vector().scale(Vec3::new(PITCH[0] - 2.0, PITCH[1] - 2.0, PITCH[0] - 2.0)) * 0.49;
            let position = self.base + (self.place(cell, index / self.layer_size()) + slack) * self.radius;
            let turn = random.next_vector();
            let rotation = Quat::from_axis_angle(turn.normalize_or(Vec3::Y), PI * turn.length());
            let shape = shapes[index as usize % shapes.len()].clone();
            world.add(Body::dynamic().position(position).rotation(rotation).collider(shape))?;
        }
        Ok(())
    }

    fn layer_size(&self) -> u32 {
        self.cells[0] * self.cells[1]
    }

    /// From the base, in radii.
    fn place(&self, cell: u32, layer: u32) -> Vec3 {
        let [columns, rows] = self.cells;
        let centered = |index: u32, count: u32| PITCH[0] * (index as f32 - (count / 2) as f32);
        Vec3::new(centered(cell % columns, columns), PITCH[1] * layer as f32, centered(cell / columns, rows))
    }
}

/// A ball, a brick, a capsule and an octahedron with a blunt top, that each fit in a sphere of `radius`.
fn shapes(radius: f32) -> Result<[Shape; 4], ShapeError> {
    let corners = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z];
    let gem = corners.into_iter().flat_map(|corner| [corner, (corner + Vec3::Y) * 0.55]).chain([-Vec3::Y]);
    Ok([
        Shape::ball(0.7 * radius)?,
        Shape::cuboid(Vec3::new(0.65, 0.5, 0.55) * radius)?,
        Shape::capsule(0.5 * radius, 0.5 * radius)?,
        Shape::hull(gem.map(|corner| corner * radius))?,
    ])
}

/// The same numbers in every run and every release (Marsaglia, "Xorshift RNGs").
struct Random(u32);

impl Random {
    /// Never 0.
    fn next_bits(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// Each component is from -1 to 1.
    fn next_vector(&mut self) -> Vec3 {
        [(); 3].map(|()| self.next_bits() as f32 / (u32::MAX / 2) as f32 - 1.0).into()
    }
}
