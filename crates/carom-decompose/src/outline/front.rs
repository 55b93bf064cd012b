//! Triangulates one span of the inside while a line sweeps across it. Hertel and Mehlhorn, "Fast Triangulation of
//! Simple Polygons".

use super::{Point, turn};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// The points, in the order of the sweep, and the triangles so far, counterclockwise.
pub(super) struct Mesh {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn turn(&self, corners: [u32; 3]) -> f64 {
        turn(corners.map(|corner| self.points[corner as usize]))
    }

    /// Adds the triangle if it runs counterclockwise.
    fn try_add(&mut self, corners: [u32; 3]) -> bool {
        let is_ear = self.turn(corners) > 0.0;
        self.triangles.extend(is_ear.then_some(corners));
        is_ear
    }
}

/// The chain of vertices behind which all is triangles. It runs from the start of the span's lower edge to the start of
/// its upper edge, and bulges forward.
#[derive(Default)]
pub(super) struct Front(VecDeque<u32>);

impl Front {
    pub fn starting_at(vertex: u32) -> Self {
        Self([vertex].into())
    }

    /// The lower edge has come to `vertex`.
    pub fn extend_below(&mut self, vertex: u32, mesh: &mut Mesh) {
        while self.0.len() > 1 && mesh.try_add([self.0[0], vertex, self.0[1]]) {
            self.0.pop_front();
        }
        self.0.push_front(vertex);
    }

    /// The upper edge has come to `vertex`.
    pub fn extend_above(&mut self, vertex: u32, mesh: &mut Mesh) {
        while let count @ 2.. = self.0.len()
            && mesh.try_add([self.0[count - 2], vertex, self.0[count - 1]])
        {
            self.0.pop_back();
        }
        self.0.push_back(vertex);
    }

    /// Parts the chain at its foremost vertex, which sees all of the span. This keeps the lower part.
    pub fn split_off_upper(&mut self) -> Self {
        let foremost = (0..self.0.len()).max_by_key(|&place| self.0[place]).unwrap_or(0);
        let upper = self.0.split_off(foremost);
        self.0.extend(upper.front());
        Self(upper)
    }

    /// Joins the chain of the span above, which starts where this one ends.
    pub fn join(&mut self, upper: Self) {
        self.0.extend(upper.0.into_iter().skip(1));
    }
}
