//! Why there are no parts.

use alloc::string::{String, ToString};
use carom_math::internal::Short;
use carom_shapes::ShapeError;

/// Why an outline or a mesh was not decomposed. See [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DecomposeError {
    /// An option or a point is out of range.
    #[error("{what} must be {expected}, but is {value}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        what: String,
        /// What it has to be.
        expected: String,
        /// What it is.
        value: String,
    },
    /// An outline crosses itself or a hole, or a hole crosses itself or another. Touching is not crossing.
    #[error("the outline crosses itself or a hole at ({}, {})", Short(point[0]), Short(point[1]))]
    #[non_exhaustive]
    Crossing {
        /// Where.
        point: [f64; 2],
    },
    /// A hole lies outside its outline, or inside another hole.
    #[error("hole {hole} must lie inside the outline and outside the other holes, but its point ({}, {}) does not",
        Short(point[0]), Short(point[1]))]
    #[non_exhaustive]
    MisplacedHole {
        /// Which, counted from 0.
        hole: usize,
        /// One of its points.
        point: [f64; 2],
    },
    /// An outline is a point or a line, or its holes leave nothing of it.
    #[error("an outline must enclose some area, but its points, {count} in all, enclose none")]
    #[non_exhaustive]
    NoArea {
        /// How many points there are, those of the holes included.
        count: usize,
    },
    /// The caller's function asked to stop.
    #[error("the decomposition was canceled")]
    Canceled,
    /// The input is past a limit of shapes.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl DecomposeError {
    pub(crate) fn invalid(what: impl ToString, expected: impl ToString, value: impl ToString) -> Self {
        Self::Invalid { what: what.to_string(), expected: expected.to_string(), value: value.to_string() }
    }
}
