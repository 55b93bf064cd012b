//! The limits of a quadtree or an octree.

use crate::IndexError;
use crate::error::require;
use carom_math::{Packed, Real, RealSpace, Scalar};
use carom_shapes::Aabb;

/// Where a quadtree or an octree lies, and when its cells are divided.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subdivision<S: RealSpace> {
    /// The cell that all others are parts of. By default it is a cube that follows the boxes.
    pub root: Option<Aabb<S>>,
    /// How often the root may be halved, up to 64. The default is 24.
    pub max_depth: u32,
    /// A leaf with more boxes than this is divided, and a cell with half as many is a leaf again. The default is 32.
    pub leaf_capacity: u32,
    /// No cell is divided into cells whose longest side is shorter than this. The default is 0.
    pub min_cell_size: S::Scalar,
}

impl<S: RealSpace> Default for Subdivision<S> {
    fn default() -> Self {
        Self { root: None, max_depth: 24, leaf_capacity: 32, min_cell_size: Scalar::ZERO }
    }
}

impl<S: RealSpace> Subdivision<S> {
    /// Sets [`root`](#structfield.root).
    #[must_use]
    pub fn root(self, root: Aabb<S>) -> Self {
        Self { root: Some(root), ..self }
    }

    /// Sets [`max_depth`](#structfield.max_depth).
    #[must_use]
    pub fn max_depth(self, max_depth: u32) -> Self {
        Self { max_depth, ..self }
    }

    /// Sets [`leaf_capacity`](#structfield.leaf_capacity).
    #[must_use]
    pub fn leaf_capacity(self, leaf_capacity: u32) -> Self {
        Self { leaf_capacity, ..self }
    }

    /// Sets [`min_cell_size`](#structfield.min_cell_size).
    #[must_use]
    pub fn min_cell_size(self, min_cell_size: S::Scalar) -> Self {
        Self { min_cell_size, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), IndexError> {
        self.root.map(|root| Aabb::<S>::new(root.min(), root.max())).transpose()?;
        require(self.max_depth <= 64, "max_depth", "at most 64", self.max_depth.into())?;
        require(self.leaf_capacity > 0, "leaf_capacity", "at least 1", self.leaf_capacity.into())?;
        let size = self.min_cell_size;
        require(size >= Scalar::ZERO && size.all_finite(), "min_cell_size", "0 or more and finite", size.to_f64())
    }
}
