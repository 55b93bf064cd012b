//! Reading a contact.

use super::ColliderRef;
use crate::WorldSpace;
use crate::state::State;
use carom_math::{Scalar, Space, Vector};
use carom_narrow::PartId;
use core::fmt;

/// Two colliders that touch, as the last step left them.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// let mut world = World::default();
/// world.add(Body::fixed().position([0.0, -1.0]).collider(Shape::cuboid([50.0, 1.0])?))?;
/// let block = world.add(Body::dynamic().position([0.0, 0.5]).mass(10.0).collider(Shape::cuboid([0.5, 0.5])?))?;
/// (0..20).try_for_each(|_| world.step(1.0 / 60.0))?;
///
/// // It presses on the floor with its weight.
/// let contact = world.body(block)?.contacts().next().ok_or("it floats")?;
/// assert!((contact.impulse().y * 60.0 + 98.1).abs() < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// The impulse along the normal in the last step, in N·s. Divided by the length of that step, it is a force.
    pub impulse: S::Scalar,
    /// Where on the shape of `a` the point is.
    pub part_a: PartId,
    /// Where on the shape of `b` the point is.
    pub part_b: PartId,
}

impl<'a, S: WorldSpace> ContactRef<'a, S> {
    /// The first collider.
    pub fn a(self) -> ColliderRef<'a, S> {
        self.end(self.is_flipped)
    }

    /// The second collider.
    pub fn b(self) -> ColliderRef<'a, S> {
        self.end(!self.is_flipped)
    }

    /// Its points. After an edit to either collider there may be none until the next step.
    pub fn points(self) -> impl Iterator<Item = ContactPoint<S>> {
        let State { contacts, pairs, bodies, scene, .. } = self.state;
        // The solver also has points for corners that may yet come down.
        let is_near = |point: &ContactPoint<S>| point.gap <= scene.tolerances().margin || point.impulse != Scalar::ZERO;
        contacts.points(self.pair, pairs, bodies).filter(is_near).map(move |point| match self.is_flipped {
            true => ContactPoint { normal: -point.normal, part_a: point.part_b, part_b: point.part_a, ..point },
            false => point,
        })
    }

    /// The impulse that `a` gave `b` in the last step, in N·s along the normals of all points.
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
