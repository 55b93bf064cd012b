//! The enlarged boxes that the trees hold.

use super::colliders::{Posed, Proxy};
use crate::shape::padded;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use carom_math::internal::of;
use carom_math::{Linear, Packed, Pose, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A moving collider's box is stretched to hold it for this many steps at its present velocity.
const STEPS_AHEAD: f64 = 4.0;

/// Finds the boxes of colliders, and changes no tree. So threads can each move their own.
pub struct Fitter<'a, S: QuerySpace> {
    pub(super) proxies: &'a [Proxy<S>],
    pub(super) tolerances: &'a Tolerances<S::Scalar>,
}

/// Where a collider is about to go.
#[derive(Clone, Copy)]
pub struct Way<S: QuerySpace> {
    /// Its pose at the start.
    pub from: Pose<S>,
    /// How far its body's center goes.
    pub travel: S::Vector,
    /// Turning moves its surface by at most this much more.
    pub swing: S::Scalar,
    /// That center at the start, and how far the surface is from it at most.
    pub ball: (S::Vector, S::Scalar),
}

impl<S: QuerySpace> Fitter<'_, S> {
    /// Moves a collider to `pose`, and gives its new box if it needs one. On the way it has traveled by `travel`, and
    /// turning has moved its surface by at most `swing` more.
    #[inline(always)]
    pub fn advance(
        &self,
        index: u32,
        collider: &mut Posed<S>,
        pose: Pose<S>,
        (travel, swing): (S::Vector, S::Scalar),
    ) -> Option<Aabb<S>> {
        collider.pose = pose;
        collider.room -= travel.abs().max_element() + swing;
        if collider.room < S::Scalar::ZERO { self.refit(index, collider, (travel, swing)) } else { None }
    }

    #[inline(never)]
    fn refit(&self, index: u32, collider: &mut Posed<S>, (travel, swing): (S::Vector, S::Scalar)) -> Option<Aabb<S>> {
        let (needed, old) = (self.needed_box(&collider.shape, collider.pose), self.proxies[index as usize].bounds);
        let fresh = self.enlarge(needed, travel);
        // A box that was stretched for a flight is renewed when that has ended, or it would keep needless pairs.
        let excess = old.half_extents().length() - fresh.half_extents().length() * of(1.5);
        let is_renewed = !old.contains(needed) || excess > travel.length() + swing;
        let bounds = if is_renewed { fresh } else { old };
        let room = (needed.min() - bounds.min()).min(bounds.max() - needed.max()).min_element();
        collider.room = if is_renewed || excess <= Scalar::ZERO { room } else { -S::Scalar::ONE };
        is_renewed.then_some(fresh)
    }

    /// The box that a collider needs to be paired with all that it passes on a way, unless the one that it has will do.
    #[inline]
    pub fn cover(&self, index: u32, collider: &mut Posed<S>, way: &Way<S>) -> Option<Aabb<S>> {
        let &Way { from, travel, swing, ball: (center, radius) } = way;
        if from == collider.pose && travel.abs().max_element() + swing <= collider.room {
            return None;
        }
        let here = self.needed_box(&collider.shape, from);
        let (swung, ball) = (padded(here, swing), padded::<S>(aabb(center, center), radius + self.tolerances.margin));
        let here = here.union(aabb(swung.min().max(ball.min()), swung.max().min(ball.max())));
        let needed = here.union(aabb(here.min() + travel, here.max() + travel));
        if self.proxies[index as usize].bounds.contains(needed) || !needed.all_finite() {
            return None;
        }
        collider.room = -S::Scalar::ONE;
        let bounds = needed.union(self.enlarge(here, travel));
        // It stays where it is for queries until the step ends.
        Some(if from == collider.pose { bounds } else { bounds.union(self.proxies[index as usize].bounds) })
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
