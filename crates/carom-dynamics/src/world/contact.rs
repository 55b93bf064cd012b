//! Reading a contact.

use super::ColliderRef;
use crate::WorldSpace;
use crate::step::State;
use carom_math::{Space, Vector};
use carom_narrow::PartId;
use core::fmt;

/// Two colliders that touch, as the last step left them.
#[derive(Clone, Copy)]
pub struct ContactRef<'a, S: WorldSpace> {
    pub(crate) state: &'a State<S>,
    pub(crate) pair: u32,
    pub(crate) is_flipped: bool,
}

/// One point at which two colliders touch, or nearly do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint<S: Space> {
    /// Between the two surfaces, in world space.
    pub position: S::Vector,
    /// From `a` to `b`, with length 1.
    pub normal: S::Vector,
    /// The distance between the surfaces; negative where they overlap.
    pub gap: S::Scalar,
    /// Along the normal, in the last step. Divided by the length of that step, it is a force.
    pub impulse: S::Scalar,
    /// Where on the shape of `a` the point is.
    pub part_a: PartId,
    /// And where on that of `b`.
    pub part_b: PartId,
}

impl<'a, S: WorldSpace> ContactRef<'a, S> {
    /// The first collider.
    pub fn a(self) -> ColliderRef<'a, S> {
        self.end(self.is_flipped)
    }

    /// The second.
    pub fn b(self) -> ColliderRef<'a, S> {
        self.end(!self.is_flipped)
    }

    /// Its points. After an edit to either collider there may be none until the next step.
    pub fn points(self) -> impl Iterator<Item = ContactPoint<S>> {
        let State { contacts, pairs, bodies, .. } = self.state;
        contacts.points(self.pair, pairs, bodies).map(move |point| match self.is_flipped {
            true => ContactPoint { normal: -point.normal, part_a: point.part_b, part_b: point.part_a, ..point },
            false => point,
        })
    }

    /// What `a` gave `b` in the last step, along the normals of all points.
    pub fn impulse(self) -> S::Vector {
        self.points().fold(Vector::ZERO, |sum: S::Vector, point| sum + point.normal * point.impulse)
    }

    fn end(self, second: bool) -> ColliderRef<'a, S> {
        ColliderRef { state: self.state, index: self.state.pairs.records[self.pair].colliders[usize::from(second)] }
    }
}

impl<S: WorldSpace> fmt::Debug for ContactRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContactRef").field("a", &self.a().id()).field("b", &self.b().id()).finish_non_exhaustive()
    }
}
