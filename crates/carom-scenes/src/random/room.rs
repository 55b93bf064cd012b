//! A closed box, with a floor that is a box, a mesh or a height field.

use carom_math::d3::*;

use super::draft::{Draft, Drawn, GRAVITY};
use super::scenario::Role;
use super::shapes::cuboid;
use crate::blueprint::Geometry;

impl Draft {
    /// Adds a room that reaches `half_width` to each side of the y axis. No point of its floor is above y = 0, and
    /// `roughness` is the depth of its dips as a share of a cell. The scenario lasts longer by two falls from the lid.
    pub fn room(&mut self, half_width: f32, height: f32, roughness: f32) -> Drawn {
        let wall = (half_width * self.dice.log(0.05, 0.5)).at_least(0.02);
        let mut inside = [Vec3::new(-half_width, 0.0, -half_width), Vec3::new(half_width, height, half_width)];
        if self.dice.chance(0.5) {
            let ground = self.ground(half_width + 0.5 * wall, roughness);
            self.fixed(Role::Floor, ground, Vec3::ZERO)?;
            // What falls through the ground has room to be seen below it.
            inside[0].y = -2.0 * half_width;
        }
        let outside = [inside[0] - Vec3::filled(wall), inside[1] + Vec3::filled(wall)];
        for axis in 0..if self.dice.is_flat { 2 } else { 3 } {
            for side in 0..2 {
                let mut corners = outside;
                corners[1 - side][axis] = inside[side][axis];
                let role = if (axis, side) == (1, 0) { Role::Floor } else { Role::Wall };
                self.fixed(role, cuboid((corners[1] - corners[0]) * 0.5), (corners[0] + corners[1]) * 0.5)?;
            }
        }
        self.scenario.room = Some(outside);
        self.scenario.duration += 2.0 * libm::sqrtf(2.0 * height / GRAVITY);
        Ok(())
    }

    fn ground(&mut self, half_width: f32, roughness: f32) -> Geometry {
        let columns = self.dice.count(3..=12);
        let (rows, spacing) = (if self.dice.is_flat { 1 } else { columns }, 2.0 * half_width / (columns - 1) as f32);
        let heights: Vec<_> = (0..rows * columns).map(|_| -self.dice.range(0.0, roughness) * spacing).collect();
        if self.dice.chance(0.5) {
            Geometry::Field { heights, columns, spacing }
        } else {
            Geometry::surface(&heights, columns, spacing)
        }
    }
}

impl Geometry {
    /// The surface of a [`Field`](Self::Field) as a mesh, or if it has one row as a polyline.
    pub fn surface(heights: &[f32], columns: usize, spacing: f32) -> Self {
        let rows = heights.len().checked_div(columns).unwrap_or(0);
        let along = |index: usize, count: usize| (index as f32 - 0.5 * (count - 1) as f32) * spacing;
        let point = |index: usize| [along(index % columns, columns), heights[index], along(index / columns, rows)];
        let points = (0..rows * columns).map(point).collect();
        if rows < 2 {
            return Self::Polyline { points };
        }
        let corners = (0..(rows - 1) * columns).filter(|index| index % columns != columns - 1);
        let cell = |i: usize| [[i, i + columns, i + columns + 1], [i, i + columns + 1, i + 1]];
        Self::Mesh { vertices: points, triangles: corners.flat_map(cell).map(|it| it.map(|i| i as u32)).collect() }
    }
}
