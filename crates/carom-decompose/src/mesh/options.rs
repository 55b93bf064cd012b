//! What the caller asks for, and hears of the work.

use super::{Bounds, Fallible, Point};
use crate::DecomposeError;
use crate::limits::{MAX_MESH_PARTS, MIN_PART_VERTICES, MIN_TOLERANCE_ROUNDINGS, MIN_TOLERANCE_SHARE};
use alloc::format;
use carom_math::internal::Short;
use carom_math::{Linear, Real, Scalar, Vector};
use carom_shapes::limits::min_size;
use core::ops::{ControlFlow, Range};

/// The tolerance and the caps of [`decompose`](crate::decompose), which checks them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecomposeOptions<T> {
    /// How far the parts may stand out of the solid, in the mesh's unit of length.
    pub tolerance: T,
    /// The most parts; 1,024 by default. If the tolerance needs more, the error is greater than the tolerance.
    pub max_parts: usize,
    /// The most vertices of a part, from 8 up; by default there is no cap. Capped parts still contain the mesh.
    pub max_vertices: usize,
    /// Whether the solid is the surface alone, as for a level or a bowl of one sheet; not by default.
    pub shell: bool,
}

impl<T: Real> DecomposeOptions<T> {
    /// The defaults, with this [tolerance](Self::tolerance).
    pub fn new(tolerance: T) -> Self {
        Self { tolerance, max_parts: 1024, max_vertices: usize::MAX, shell: false }
    }

    /// Sets [`tolerance`](field@Self::tolerance).
    #[must_use]
    pub fn tolerance(self, tolerance: T) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets [`max_parts`](field@Self::max_parts).
    #[must_use]
    pub fn max_parts(self, max_parts: usize) -> Self {
        Self { max_parts, ..self }
    }

    /// Sets [`max_vertices`](field@Self::max_vertices).
    #[must_use]
    pub fn max_vertices(self, max_vertices: usize) -> Self {
        Self { max_vertices, ..self }
    }

    /// Sets [`shell`](field@Self::shell).
    #[must_use]
    pub fn shell(self, shell: bool) -> Self {
        Self { shell, ..self }
    }
}

/// Options that have been checked, and the lengths that follow from them, in a frame where the mesh is about 1 across.
pub(super) struct Task {
    /// The middle of the mesh.
    pub origin: Point,
    /// A power of two, so that scaling by it changes no digit.
    pub unit: f64,
    pub options: DecomposeOptions<f64>,
    /// The diagonal of the mesh's box.
    pub size: f64,
    /// How far rounding may move a vertex.
    pub rounding: f64,
}

impl Task {
    pub fn new<T: Real>(options: DecomposeOptions<T>, bounds: Bounds) -> Fallible<Self> {
        let DecomposeOptions { tolerance, max_parts, max_vertices, shell } = options;
        let (tolerance, size) = (tolerance.to_f64(), bounds.half_extents().length() * 2.0);
        let reach = bounds.min().abs().max(bounds.max().abs()).length();
        let least = (size * MIN_TOLERANCE_SHARE)
            .at_least(reach * T::EPSILON.to_f64() * MIN_TOLERANCE_ROUNDINGS)
            .at_least(min_size::<T>().to_f64() * 8.0);

        if !(tolerance > 0.0 && tolerance.is_finite()) {
            return Err(DecomposeError::invalid("a tolerance", "positive and finite", Short(tolerance)));
        }
        if tolerance < least {
            // Rounded up, so that the number in the message is taken.
            let expected = format!("at least {:.1e} for a mesh of this size and place", least * 1.05);
            return Err(DecomposeError::invalid("a tolerance", expected, Short(tolerance)));
        }
        if !(1..=MAX_MESH_PARTS).contains(&max_parts) {
            return Err(DecomposeError::invalid("a cap on parts", format!("from 1 to {MAX_MESH_PARTS}"), max_parts));
        }
        if max_vertices < MIN_PART_VERTICES {
            let expected = format!("at least {MIN_PART_VERTICES}");
            return Err(DecomposeError::invalid("a cap on a part's vertices", expected, max_vertices));
        }
        let unit = f64::from_bits(size.to_bits() >> 52 << 52);
        let options = DecomposeOptions { tolerance: tolerance / unit, max_parts, max_vertices, shell };
        let rounding = least / MIN_TOLERANCE_ROUNDINGS / unit;
        Ok(Self { origin: bounds.center(), unit, options, size: size / unit, rounding })
    }
}

/// How far a decomposition has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// An estimate of the share of the work that is done. It never falls, and is 1 in the last call.
    pub fraction: f64,
}

/// Tells the caller of the progress.
pub(super) struct Reporter<'a> {
    watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    fraction: f64,
}

impl<'a> Reporter<'a> {
    /// The share of the whole that each stage is taken to be.
    pub const SPLITTING: Range<f64> = 0.05..0.45;
    pub const JOINING: Range<f64> = 0.45..0.55;
    pub const DISSOLVING: Range<f64> = 0.55..0.9;
    pub const MEASURING: Range<f64> = 0.9..0.99;

    pub fn new(watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { watch, fraction: 0.0 }
    }

    /// Reports that the share `done` of a stage is done.
    pub fn advance(&mut self, stage: Range<f64>, done: f64) -> Fallible<()> {
        self.fraction = self.fraction.at_least(stage.start + (stage.end - stage.start) * done.saturate());
        self.poll()
    }

    /// Gives the caller a chance to cancel.
    pub fn poll(&mut self) -> Fallible<()> {
        (self.watch)(Progress { fraction: self.fraction }).continue_value().ok_or(DecomposeError::Canceled)
    }
}
