//! What a collider does besides being in the way. The solver, casts and characters all read it from here.

use carom_math::internal::of;
use carom_math::{Linear, Space};

/// A one-way collider blocks where its surface faces its direction by more than this cosine. That is within 60°, so
/// that its sides and its corners catch nothing.
const FACING: f64 = 0.5;

/// The default is a plain solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Behavior<S: Space> {
    /// Whether it blocks nothing.
    pub is_sensor: bool,
    /// The one side from which it blocks: a unit vector in its own frame.
    pub one_way: Option<S::Vector>,
    /// Of whatever part of its shape has no material of its own.
    pub material: Option<u32>,
}

impl<S: Space> Default for Behavior<S> {
    fn default() -> Self {
        Self { is_sensor: false, one_way: None, material: None }
    }
}

impl<S: carom_math::RealSpace> Behavior<S> {
    /// Whether the collider, turned by `rotation`, blocks what meets it where its outward normal is `normal`.
    #[inline]
    pub fn blocks(&self, rotation: S::Rotation, normal: S::Vector) -> bool {
        self.one_way.is_none_or(|side| (rotation * side).dot(normal) > of(FACING))
    }
}
