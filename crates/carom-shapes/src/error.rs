//! Why a shape was refused.

use alloc::string::String;
use carom_math::internal::Short;

/// Input from which no shape, box or mass can be made. See [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A length is negative, not finite, or 0 where it may not be.
    #[error("{what} must be {expected} and finite, but is {}", Short(*value))]
    #[non_exhaustive]
    InvalidSize {
        /// Which length.
        what: &'static str,
        /// The sign that it must have.
        expected: &'static str,
        /// What was given.
        value: f64,
    },
    /// A length is too small or too large to compute with.
    #[error("{what} must be between {} and {}, but is {}", Short(*min), Short(*max), Short(*value))]
    #[non_exhaustive]
    SizeOutOfRange {
        /// Which length.
        what: &'static str,
        /// What was given.
        value: f64,
        /// The least that is taken.
        min: f64,
        /// The most that is taken.
        max: f64,
    },
    /// A box's corners are not finite, or are in the wrong order.
    #[error("a box must have finite corners with min <= max, but its {axis} runs from {} to {}", Short(*min), Short(*max))]
    #[non_exhaustive]
    InvalidBox {
        /// `x`, `y` or `z`.
        axis: char,
        /// Where the box begins on that axis.
        min: f64,
        /// Where it ends.
        max: f64,
    },
    /// One of many points is not finite, or is too far from the origin.
    #[error("the {axis} of vertex {vertex} must be finite and within ±{}, but is {}", Short(*max), Short(*value))]
    #[non_exhaustive]
    InvalidVertex {
        /// The vertex's index in the input.
        vertex: usize,
        /// `x`, `y` or `z`.
        axis: char,
        /// What was given.
        value: f64,
        /// The largest magnitude that is taken.
        max: f64,
    },
    /// A point or a direction is not finite.
    #[error("the {axis} of {what} must be finite, but is {value}")]
    #[non_exhaustive]
    NotFinite {
        /// Which point or direction.
        what: &'static str,
        /// `x`, `y` or `z`.
        axis: char,
        /// What was given.
        value: f64,
    },
    /// A line, a plane or a ray has no direction.
    #[error("{what} must have some length, but has none")]
    #[non_exhaustive]
    NoDirection {
        /// Which vector.
        what: &'static str,
    },
    /// There is nothing to fit a volume to, or to draw a polyline through.
    #[error("{what} must number at least 1, but there are none")]
    #[non_exhaustive]
    NoPoints {
        /// Which points.
        what: &'static str,
    },
    /// A rotation is too far from length 1 to have been meant as one.
    #[error("a rotation must have length 1, but has length {}", Short(*length))]
    #[non_exhaustive]
    InvalidRotation {
        /// The root of the sum of the squares of its components.
        length: f64,
    },
    /// A triangle refers to a vertex that is not there.
    #[error("triangle {triangle} refers to vertex {vertex}, but the mesh has {count} vertices")]
    #[non_exhaustive]
    NoSuchVertex {
        /// The triangle's index in the input.
        triangle: usize,
        /// The index that it holds.
        vertex: u32,
        /// How many vertices there are.
        count: usize,
    },
    /// There are more points or triangles than a shape may have.
    #[error("{what} must number at most {max}, but there are more")]
    #[non_exhaustive]
    TooMany {
        /// Of what there are too many.
        what: &'static str,
        /// The most that is taken.
        max: usize,
    },
    /// A hull's points lie on a line or, in 3D, in a plane.
    #[error("a hull's points must enclose some {measure}, but the {count} given enclose none")]
    #[non_exhaustive]
    FlatHull {
        /// "area" or "volume".
        measure: &'static str,
        /// How many points there are.
        count: usize,
    },
    /// No triangle of a mesh has any area.
    #[error("a mesh must have a triangle with some area, but none of the {count} given has any")]
    #[non_exhaustive]
    EmptyMesh {
        /// How many triangles there are.
        count: usize,
    },
    /// A density is negative or not finite.
    #[error("a density must be 0 or more and finite, but is {}", Short(*density))]
    #[non_exhaustive]
    InvalidDensity {
        /// What was given.
        density: f64,
    },
    /// A density makes the shape's mass or inertia overflow or vanish.
    #[error("a density of {} makes this shape's mass or inertia too large or too small to compute with", Short(*density))]
    #[non_exhaustive]
    MassOutOfRange {
        /// What was given.
        density: f64,
    },
    /// Something else is not as it must be.
    #[error("{what} must be {expected}, but is {value}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        what: &'static str,
        /// What it has to be.
        expected: String,
        /// What it is.
        value: String,
    },
}

/// A [`ShapeError::Invalid`].
pub fn invalid(what: &'static str, expected: impl Into<String>, value: impl Into<String>) -> ShapeError {
    ShapeError::Invalid { what, expected: expected.into(), value: value.into() }
}
