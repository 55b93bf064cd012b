//! The bodies of a world at one moment, in a form that other threads can read.

use std::sync::Arc;

use carom_math::{D3, Pose};
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, ColliderId, QuerySpace};

use crate::format::{self, Grid, Role};
use crate::shapes::{Drawing, Form};

/// A body, for as long as it looks the same. It knows no space, so other threads can read it.
pub(crate) struct Figure {
    /// Counts the figures of its cast.
    pub serial: usize,
    pub body: BodyId,
    pub role: Role,
    pub pieces: Vec<Piece>,
    pub grid: Grid,
    /// At which the body was first seen.
    pub height: f64,
    /// Half the thickness of its thinnest part, or more if it is slender: what marks on it are sized by.
    pub thickness: f64,
}

/// A collider.
pub(crate) struct Piece {
    pub id: ColliderId,
    pub is_sensor: bool,
    pub drawing: Arc<Drawing>,
    pub pose: Pose<D3<f64>>,
}

/// The bodies at one moment, in the order of their ids.
pub(crate) struct Moment {
    pub figures: Arc<Vec<Arc<Figure>>>,
    pub poses: Box<dyn Poses>,
    pub asleep: Vec<bool>,
}

/// Poses as their world had them. Whoever encodes them converts them, which need not be the thread that steps.
pub(crate) trait Poses: Send + Sync {
    fn get(&self, place: usize) -> format::Pose7;
}

impl<S: QuerySpace> Poses for Vec<Pose<S>> {
    fn get(&self, place: usize) -> format::Pose7 {
        format::pose(self[place])
    }
}

impl Moment {
    /// Half the thickness of a typical body that can move.
    pub(crate) fn typical_size(&self) -> f64 {
        let movable = self.figures.iter().filter(|figure| figure.role != Role::Fixed && !figure.pieces.is_empty());
        median(movable.map(|figure| figure.thickness)).unwrap_or(0.5)
    }
}

impl Piece {
    /// Relative to the body.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Arc<Form>, Pose<D3<f64>>)> {
        self.drawing.at(self.pose)
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.is_sensor, self.pose) == (other.id, other.is_sensor, other.pose)
            && Arc::ptr_eq(&self.drawing, &other.drawing)
    }
}

/// An id as the page shows it and sends it back.
pub(crate) fn spell(id: impl Into<Key>) -> String {
    format!("{:?}", id.into())
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
