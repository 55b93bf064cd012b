//! Some pieces of the solid, and the hull around them.

use super::draft::sketch;
use super::piece::Piece;
use super::{Bounds, Hull, Point, bounds_of};
use alloc::vec::Vec;

pub(super) struct Part {
    pub pieces: Vec<Piece>,
    pub hull: Hull,
    /// The hull is proven to stand out by no more than this.
    pub error: f64,
    pub volume: f64,
    pub bounds: Bounds,
    /// A few of the pieces' extreme points. What stands out with these stands out with all.
    pub sketch: Vec<Point>,
}

impl Part {
    pub fn new(pieces: Vec<Piece>, hull: Hull, error: f64) -> Self {
        let (bounds, sketch) = (bounds_of(hull.vertices().iter().copied()), sketch(&extremes_of(&pieces)));
        let volume = hull.mass_properties(1.0).map_or(0.0, |properties| properties.mass);
        Self { pieces, hull, error, volume, bounds, sketch }
    }
}

pub(super) fn extremes_of<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<Point> {
    pieces.into_iter().flat_map(|piece| &piece.extremes).copied().collect()
}
