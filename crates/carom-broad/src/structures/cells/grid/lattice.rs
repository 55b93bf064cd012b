//! The geometry of equal cells, and ranges of them.

use carom_math::{Packed, Real, RealSpace, Scalar};
use carom_shapes::Aabb;

/// The number of a cell along each axis. The third is 0 in 2D.
pub(crate) type Cell = [u32; 3];

/// Cubic cells in rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The lowest corner of the first cell.
    origin: [f64; 3],
    pub size: f64,
    inverse_size: f64,
    pub counts: [u32; 3],
}

impl Lattice {
    /// The cells of `size` that cover `region`.
    pub fn over<S: RealSpace>(region: Aabb<S>, size: f64) -> Self {
        let origin = [0, 1, 2].map(|axis| region.min().fields().get(axis).map_or(0.0, |low| low.to_f64()));
        let endless = Self { origin, size, inverse_size: 1.0 / size, counts: [u32::MAX; 3] };
        Self { counts: endless.cell_of::<S>(region.max()).map(|last| last + 1), ..endless }
    }

    /// As many cells as can be numbered, about the origin.
    pub fn endless(size: f64) -> Self {
        Self { origin: [-size * f64::from(1 << 30); 3], size, inverse_size: 1.0 / size, counts: [1 << 31; 3] }
    }

    pub fn cell_count(&self) -> f64 {
        self.counts.map(f64::from).iter().product()
    }

    /// Whether `point` is in a cell.
    #[inline(always)]
    pub fn covers<S: RealSpace>(&self, point: S::Vector) -> bool {
        (0..S::DIM).all(|axis| (0.0..f64::from(self.counts[axis])).contains(&self.steps(point[axis].to_f64(), axis)))
    }

    /// The cell that is nearest to `point`.
    #[inline(always)]
    pub fn cell_of<S: RealSpace>(&self, point: S::Vector) -> Cell {
        self.cell_at::<S>(|axis| point[axis].to_f64())
    }

    /// The cell that is nearest to a point. A greater coordinate never gives a lesser cell.
    #[inline(always)]
    pub fn cell_at<S: RealSpace>(&self, coordinate: impl Fn(usize) -> f64) -> Cell {
        let mut cell = [0; 3];
        for (axis, number) in cell.iter_mut().enumerate().take(S::DIM) {
            *number = self.steps(coordinate(axis), axis).at_least(0.0).at_most(f64::from(self.counts[axis] - 1)) as u32;
        }
        cell
    }

    /// Where the cell with this number begins, and by how much rounding may have blurred that border.
    #[inline(always)]
    pub fn border(&self, number: u32, axis: usize) -> (f64, f64) {
        let offset = f64::from(number) * self.size;
        (self.origin[axis] + offset, (self.origin[axis].abs() + offset) * (8.0 * f64::EPSILON))
    }

    #[inline(always)]
    fn steps(&self, coordinate: f64, axis: usize) -> f64 {
        (coordinate - self.origin[axis]) * self.inverse_size
    }
}

/// The cells from one to another, both included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub first: Cell,
    pub last: Cell,
}

impl Span {
    #[inline(always)]
    pub fn count(self) -> f64 {
        (0..3).map(|axis| f64::from(self.last[axis] - self.first[axis]) + 1.0).product()
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        (0..3).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    /// Cuts a span of several cells across its longest axis.
    #[inline(always)]
    pub fn halves(self) -> [Self; 2] {
        let length = |axis: usize| self.last[axis] - self.first[axis];
        let axis = (1..3).fold(0, |longest, axis| if length(axis) > length(longest) { axis } else { longest });
        let (mut low, mut high) = (self, self);
        low.last[axis] = self.first[axis].midpoint(self.last[axis]);
        high.first[axis] = low.last[axis] + 1;
        [low, high]
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Cell)) {
        for z in self.first[2]..self.last[2] + 1 {
            for y in self.first[1]..self.last[1] + 1 {
                for x in self.first[0]..self.last[0] + 1 {
                    visit([x, y, z]);
                }
            }
        }
    }
}
