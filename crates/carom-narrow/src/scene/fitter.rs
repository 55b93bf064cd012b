//! The enlarged boxes that the trees hold.

use super::colliders::{Posed, Proxy};
use crate::shape::padded;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A moving collider's box is stretched to hold it for this many steps at its present velocity.
const STEPS_AHEAD: f64 = 3.0;

/// Finds the boxes of colliders, and changes no tree. So threads can each move their own.
pub struct Fitter<'a, S: QuerySpace> {
    pub(super) proxies: &'a [Proxy<S>],
    pub(super) tolerances: &'a Tolerances<S::Scalar>,
}

impl<S: QuerySpace> Fitter<'_, S> {
    /// Moves a collider to `pose`, and gives its new box if it needs one. On the way it has traveled by `travel`, and
    /// turning has moved its surface by at most `swing` more. With a `trail`, the box holds all of that way, so that it
    /// is paired with what it passed.
    #[inline(always)]
    pub fn advance(
        &self,
        index: u32,
        collider: &mut Posed<S>,
        pose: Pose<S>,
        (travel, swing): (S::Vector, S::Scalar),
        trail: bool,
    ) -> Option<Aabb<S>> {
        let from = core::mem::replace(&mut collider.pose, pose);
        collider.room -= travel.abs().max_element() + swing;
        if collider.room < S::Scalar::ZERO { self.refit(index, collider, travel, trail.then_some(from)) } else { None }
    }

    #[inline(never)]
    fn refit(&self, index: u32, collider: &mut Posed<S>, travel: S::Vector, from: Option<Pose<S>>) -> Option<Aabb<S>> {
        let (needed, old) = (self.needed_box(&collider.shape, collider.pose), self.proxies[index as usize].bounds);
        let fresh = self.enlarge(needed, travel);
        let fresh = from.map_or(fresh, |from| fresh.union(S::box_at(&collider.shape, from)));
        // A box that was stretched for a flight is renewed when that has ended, or it would keep needless pairs.
        let is_renewed = !old.contains(needed) || old.half_extents().length() > fresh.half_extents().length() * of(1.5);
        let bounds = if is_renewed { fresh } else { old };
        collider.room = (needed.min() - bounds.min()).min(bounds.max() - needed.max()).min_element();
        is_renewed.then_some(fresh)
    }

    /// The shape's box with half the speculative margin, so that the boxes of two shapes within it overlap.
    pub(super) fn needed_box(&self, shape: &Shape<S>, pose: Pose<S>) -> Aabb<S> {
        let bounds = S::box_at(shape, pose);
        // However the shape is turned, this is no less than the reach that its own margin is taken from.
        padded(bounds, self.tolerances.margin_for(bounds.half_extents().length()) * of(0.5))
    }

    pub(super) fn enlarge(&self, needed: Aabb<S>, travel: S::Vector) -> Aabb<S> {
        let size = needed.half_extents().max_element();
        let margin = S::Vector::filled(self.tolerances.box_margin.at_most(size * of(0.15)));
        // A bullet's box would otherwise pair it with everything along its path.
        let most = S::Vector::filled(size * of(2.0));
        let ahead = (travel * of(STEPS_AHEAD)).min(most).max(-most);
        aabb(needed.min() - margin + ahead.min(Vector::ZERO), needed.max() + margin + ahead.max(Vector::ZERO))
    }
}
