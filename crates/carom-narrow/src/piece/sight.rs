//! Where a line passes through facets.
//!
//! Seen along the line, that is whether a flat triangle holds the origin. Facets that share a side compute the very same
//! number for it, so no line slips between them (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection").

use super::ray::{Crossing, Line};
use super::{Double, Piece};
use crate::space::across;
use carom_math::{Linear, Scalar, Vector};

pub(crate) struct Sight<P: Double> {
    line: Line<P>,
    /// At right angles to the line. In 2D the second is 0.
    axes: [P::Vector; 2],
    precision: f64,
}

impl<P: Double> Sight<P> {
    /// `direction` has length 1.
    #[inline(always)]
    pub fn new(origin: P::Vector, direction: P::Vector, precision: f64) -> Self {
        // A direction that was rounded to single precision is not quite of length 1.
        let side = P::swing(P::cross(direction, direction.any_perpendicular()), direction);
        Self { line: Line { origin, direction }, axes: [side, across::<P>(direction, side)], precision }
    }

    /// Through a triangle, or a segment if the last corner repeats the second. The normal faces the line, and has any
    /// length.
    #[inline(always)]
    pub fn through(&self, corners: [P::Vector; 3]) -> Option<Crossing<P>> {
        let seen = |corner: P::Vector| {
            let offset = corner - self.line.origin;
            [offset.dot(self.axes[0]), offset.dot(self.axes[1])]
        };
        let [a, b, c] = [seen(corners[0]), seen(corners[1]), seen(corners[2])];
        let turn = |p: [f64; 2], q: [f64; 2]| p[0] * q[1] - p[1] * q[0];
        let [u, v, w] = if P::DIM == 2 { [b[0], -a[0], 0.0] } else { [turn(b, c), turn(c, a), turn(a, b)] };
        // The slack closes the gaps that rounding could open around a corner.
        let slack = (u + v + w).abs() * 1e-12;
        let is_beside = (u.at_most(v).at_most(w) < -slack) & (u.at_least(v).at_least(w) > slack);
        if is_beside && (P::DIM == 2 || corners[1] != corners[2]) {
            return None;
        }
        let normal = P::facet_normal(&corners);
        let closing = normal.dot(self.line.direction);
        if closing * closing <= normal.length_squared() * 1e-24 {
            return self.edge_on(corners);
        }
        let distance = normal.dot(corners[0] - self.line.origin) / closing;
        Some(Crossing { distance, normal: normal * -closing.signum() })
    }

    /// A line in a facet's own plane, or one that meets a segment in 3D.
    #[cold]
    fn edge_on(&self, corners: [P::Vector; 3]) -> Option<Crossing<P>> {
        Piece::facet(corners, self.precision).creep(self.line)
    }
}
