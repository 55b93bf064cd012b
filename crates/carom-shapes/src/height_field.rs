//! Heights on a grid.

use crate::error::invalid;
use crate::limits::{MAX_MESH_ITEMS, max_size};
use crate::mesh::Facet;
use crate::{ShapeError, check};
use alloc::{format, vec, vec::Vec};
use carom_math::internal::of;
use carom_math::{D2, D3, Packed, Real, RealSpace, Scalar};
use core::borrow::Borrow;

/// Heights along y on a grid that is centered on the origin: in columns along x, and in 3D in rows along z.
///
/// Samples and the cells between them are numbered row by row. In 2D cell `i` is one facet. In 3D it is the facets `2 i`
/// and `2 i + 1`, which meet on the diagonal from its first corner to its last.
///
/// ```
/// use carom_shapes::d3::*;
///
/// // Two rows of three, 10 m apart.
/// let ridge = HeightField::new([0.0, 2.0, 0.0, 0.0, 3.0, 0.0], 3, [10.0, 10.0])?;
/// assert_eq!((ridge.cell_count(), ridge.point(4)), (2, Vec3::new(0.0, 3.0, 5.0)));
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField<S: RealSpace> {
    heights: Vec<S::Scalar>,
    columns: u32,
    /// Along x and z; negative in a mirror image.
    pub(crate) spacing: [S::Scalar; 2],
    /// A bit for each cell, or empty.
    holes: Vec<u64>,
}

impl<T: Real> HeightField<D2<T>> {
    /// At least two `heights`, `spacing` apart.
    ///
    /// # Errors
    ///
    /// If the heights do not fill such a grid, or a height or the spacing is outside the [`limits`](crate::limits).
    pub fn new(heights: impl IntoIterator<Item: Borrow<T>>, spacing: T) -> Result<Self, ShapeError> {
        let heights = Self::collect(heights)?;
        let columns = heights.len();
        Self::build(heights, columns, [check::size("a height field's spacing", spacing)?, T::ONE])
    }
}

impl<T: Real> HeightField<D3<T>> {
    /// At least two rows of at least two `columns` of `heights`, with `spacing` between them along x and along z.
    ///
    /// # Errors
    ///
    /// If the heights do not fill such a grid, or a height or the spacing is outside the [`limits`](crate::limits).
    pub fn new(
        heights: impl IntoIterator<Item: Borrow<T>>,
        columns: usize,
        spacing: [T; 2],
    ) -> Result<Self, ShapeError> {
        spacing.iter().try_for_each(|&spacing| check::size("a height field's spacing", spacing).map(drop))?;
        Self::build(Self::collect(heights)?, columns, spacing)
    }
}

impl<S: RealSpace> HeightField<S> {
    fn collect(heights: impl IntoIterator<Item: Borrow<S::Scalar>>) -> Result<Vec<S::Scalar>, ShapeError> {
        check::collect("a height field's heights", heights.into_iter().map(|height| *height.borrow()), MAX_MESH_ITEMS)
    }

    pub(crate) fn build(heights: Vec<S::Scalar>, columns: usize, spacing: [S::Scalar; 2]) -> Result<Self, ShapeError> {
        let count = heights.len();
        let rows = count.checked_div(columns).unwrap_or(0);
        if columns < 2 || rows * columns != count || count > MAX_MESH_ITEMS || (rows > 1) != (S::DIM == 3) || rows == 0
        {
            let expected = if S::DIM == 2 { "at least 2 heights" } else { "whole rows, and at least 2 by 2" };
            return Err(invalid("a height field", expected, format!("{count} heights in {columns} columns")));
        }
        spacing.iter().try_for_each(|spacing| check::size("a height field's spacing", spacing.abs()).map(drop))?;
        let field = Self { heights, columns: columns as u32, spacing, holes: Vec::new() };
        (0..count).try_for_each(|sample| check::vertex::<S>(sample, field.point(sample as u32), max_size()))?;
        Ok(field)
    }

    /// The same field with these `cells` left out too. Some cell must stay.
    ///
    /// # Errors
    ///
    /// If a cell is not in the field, or none would stay.
    pub fn with_holes(mut self, cells: impl IntoIterator<Item: Borrow<usize>>) -> Result<Self, ShapeError> {
        let count = self.cell_count();
        let cells = cells.into_iter().map(|cell| *cell.borrow());
        for cell in check::collect("a height field's holes", cells, MAX_MESH_ITEMS)? {
            if cell >= count {
                return Err(invalid("a hole", format!("one of the {count} cells"), format!("cell {cell}")));
            }
            if self.holes.is_empty() {
                self.holes = vec![0; count.div_ceil(64)];
            }
            self.holes[cell / 64] |= 1 << (cell % 64);
        }
        if (0..count).all(|cell| self.is_hole(cell)) {
            return Err(invalid("a height field", "more than holes", format!("{count} holes")));
        }
        Ok(self)
    }

    /// The field with each coordinate multiplied by its factor.
    ///
    /// # Errors
    ///
    /// If a factor is 0 or not finite, or the result is outside the [`limits`](crate::limits).
    pub fn scaled(&self, factors: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let factors = check::factors::<S>(factors.into())?;
        let heights = self.heights.iter().map(|&height| height * factors[1]).collect();
        let spacing =
            [self.spacing[0] * factors[0], self.spacing[1] * *factors.fields().get(2).unwrap_or(&Scalar::ONE)];
        Ok(Self { holes: self.holes.clone(), ..Self::build(heights, self.columns(), spacing)? })
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[S::Scalar] {
        &self.heights
    }

    /// The number of samples along x.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The number of samples along z; 1 in 2D.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        (self.heights.len() as u32 / self.columns) as usize
    }

    /// The number of cells, holes included.
    pub fn cell_count(&self) -> usize {
        (self.columns() - 1) * (self.rows() - 1).max(1)
    }

    /// Whether a cell is left out.
    #[inline(always)]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.holes.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    /// Where a sample is. Like a slice's index, `sample` must be below the number of heights.
    #[inline]
    pub fn point(&self, sample: u32) -> S::Vector {
        let place = |index: u32, count: usize| of::<S::Scalar>(f64::from(index) - (count - 1) as f64 * 0.5);
        Packed::from_fields(|axis| match axis {
            0 => place(sample % self.columns, self.columns()) * self.spacing[0],
            1 => self.heights[sample as usize],
            _ => place(sample / self.columns, self.rows()) * self.spacing[1],
        })
    }
}

impl Facet {
    /// A facet of `field`, by its samples.
    #[inline]
    pub fn of_field<S: RealSpace>(field: &HeightField<S>, number: u32) -> Self {
        let (width, cells) = (field.columns, field.columns - 1);
        let cell = if S::DIM == 2 { number } else { number / 2 };
        let (column, row) = (cell % cells, cell / cells);
        let first = row * width + column;
        // The sample `offset` from the first, if the cell `across` and `down` from this one is there.
        let beyond = |across: i32, down: i32, offset: i32| {
            let (column, row) = (column.wrapping_add_signed(across), row.wrapping_add_signed(down));
            let is_there = column < cells && (down == 0 || (row as usize) < field.rows() - 1);
            if is_there && !field.is_hole((row * cells + column) as usize) {
                first.wrapping_add_signed(offset)
            } else {
                Facet::NONE
            }
        };
        let (step, last) = (width as i32, first + width + 1);
        match (S::DIM, number % 2) {
            (2, _) => Facet {
                corners: [first, first + 1, first + 1],
                beyond: [beyond(-1, 0, -1), beyond(1, 0, 2), Facet::NONE],
            },
            (_, 0) => Facet {
                corners: [first, last - 1, last],
                beyond: [beyond(-1, 0, -1), beyond(0, 1, 2 * step + 1), first + 1],
            },
            _ => Facet {
                corners: [first, last, first + 1],
                beyond: [last - 1, beyond(1, 0, step + 2), beyond(0, -1, -step)],
            },
        }
    }
}

#[cfg(feature = "serde")]
pub(crate) mod saved {
    use super::*;
    use crate::bytes::{Loaded, Reader, Writer};

    /// Writes a height field.
    pub fn save_field<S: RealSpace>(field: &HeightField<S>, out: &mut Writer) {
        out.list(field.heights.iter().copied(), Writer::numbers);
        out.whole(field.columns);
        out.numbers(field.spacing);
        out.list((0..field.cell_count()).filter(|&cell| field.is_hole(cell)), |out, cell| out.whole(cell as u64));
    }

    /// Reads one.
    pub fn load_field<S: RealSpace>(input: &mut Reader<'_>) -> Loaded<HeightField<S>> {
        let field = HeightField::build(input.list(Reader::numbers)?, input.whole()?, input.numbers()?);
        let holes: Vec<usize> = input.list(Reader::whole)?;
        input.built(field.and_then(|field| field.with_holes(holes)))
    }
}
