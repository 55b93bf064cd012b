//! Joins vertices that lie close together.

use std::collections::HashMap;

use crate::Object;

/// The side of the grid's cells, in distances. Most vertices then need look in few cells, which hold few others.
const CELL: f64 = 8.0;

/// A distance that [`Object::weld`] cannot use.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the distance to weld within must be finite and not negative, but is {distance}")]
#[non_exhaustive]
pub struct WeldError {
    /// As it was given.
    pub distance: f64,
}

impl Object {
    /// Replaces each vertex by the first that stays and is within `distance` of it. With 0, only equal ones are joined.
    ///
    /// Every triangle stays, even one whose corners are joined. Shapes join equal vertices by themselves, so this is
    /// for seams that do not quite meet.
    ///
    /// # Errors
    ///
    /// If `distance` is negative or not finite. Nothing is changed then.
    pub fn weld(&mut self, distance: f64) -> Result<(), WeldError> {
        if !(distance >= 0.0 && distance.is_finite()) {
            return Err(WeldError { distance });
        }
        let mut grid = Grid { distance, cells: HashMap::new(), kept: Vec::new(), earlier_in_cell: Vec::new() };
        let places: Vec<u32> = self.vertices.iter().map(|&vertex| grid.place(vertex)).collect();
        for corner in self.triangles.as_flattened_mut() {
            // An index that was out of range still is, for a shape to refuse.
            *corner = places.get(*corner as usize).copied().unwrap_or(*corner);
        }
        self.vertices = grid.kept;
        Ok(())
    }
}

struct Grid {
    distance: f64,
    /// The last vertex that was kept in each cell.
    cells: HashMap<[u64; 3], u32>,
    kept: Vec<[f64; 3]>,
    earlier_in_cell: Vec<Option<u32>>,
}

impl Grid {
    fn place(&mut self, vertex: [f64; 3]) -> u32 {
        self.first_near(vertex).unwrap_or_else(|| {
            let index = self.kept.len() as u32;
            let earlier = self.cells.insert(vertex.map(|x| self.cell(x)), index);
            self.earlier_in_cell.push(earlier);
            self.kept.push(vertex);
            index
        })
    }

    fn first_near(&self, vertex: [f64; 3]) -> Option<u32> {
        let [xs, ys, zs] = vertex.map(|x| {
            let [low, high] = [x - self.distance, x + self.distance].map(|x| self.cell(x));
            [low, high].into_iter().take(if low == high { 1 } else { 2 })
        });
        let columns = xs.flat_map(|x| ys.clone().map(move |y| [x, y]));
        let cells = columns.flat_map(|[x, y]| zs.clone().map(move |z| [x, y, z]));
        let members = cells.flat_map(|cell| {
            std::iter::successors(self.cells.get(&cell).copied(), |&index| self.earlier_in_cell[index as usize])
        });
        members.filter(|&index| self.are_near(vertex, self.kept[index as usize])).min()
    }

    fn are_near(&self, a: [f64; 3], b: [f64; 3]) -> bool {
        let gaps = [0, 1, 2].map(|axis| (a[axis] - b[axis]) / self.distance);
        a == b || gaps.iter().map(|gap| gap * gap).sum::<f64>() <= 1.0
    }

    /// Where cells are too small to count, each number is one. They are centered on 0, where many vertices lie.
    fn cell(&self, x: f64) -> u64 {
        let cell = (x / self.distance / CELL + 0.5).floor();
        // Adding 0 turns -0 into 0.
        (if cell.is_finite() { cell } else { x } + 0.0).to_bits()
    }
}
