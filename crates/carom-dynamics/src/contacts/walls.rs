//! What a character that is pushed along in a step makes of all that is not dynamic.
//!
//! It is stopped where its walk will be: it keeps its gap, goes over ground and steps, and takes all that is steeper for an
//! upright wall.

use super::approach::{Approach, Placement};
use super::foresight::{Findings, least_gap};
use crate::WorldSpace;
use crate::bodies::{Bodies, Legs};
use carom_math::{Linear, Scalar, Vector};
use carom_narrow::internal::{Colliders, remeasured};
use carom_narrow::{Manifold, ManifoldPoint};
use carom_shapes::Ray;

/// A pair of a character and a wall.
pub(super) struct Wall<'a, S: WorldSpace> {
    pub approach: &'a Approach<S>,
    pub scene: &'a Colliders<S>,
    pub bodies: &'a Bodies<S>,
}

impl<S: WorldSpace> Wall<'_, S> {
    #[cold]
    pub fn sort_out(&self, Findings { present, foreseen, .. }: &mut Findings<S>) {
        let keep = |manifold: &mut Manifold<S>, time| self.barrier(manifold, time).map(|it| *manifold = it).is_some();
        present.retain_mut(|manifold| keep(manifold, Scalar::ZERO));
        foreseen.retain_mut(|(manifold, time)| keep(manifold, *time));
    }

    /// What stands for a manifold that is for a `time` from now; `None` if that stops nobody.
    fn barrier(&self, manifold: &Manifold<S>, time: S::Scalar) -> Option<Manifold<S>> {
        let Approach { colliders, velocity, .. } = *self.approach;
        let stances = self.bodies.owners_of(colliders).map(|body| self.bodies.stance(body));
        let (placement, mut normal) = (self.approach.after(time, self.bodies), manifold.normal);
        for (end, stance) in stances.into_iter().enumerate().filter_map(|(end, it)| Some((end, it?))) {
            if colliders[end] != stance.collider || stance.trapdoor == Some(colliders[1 - end]) {
                return None;
            }
            let Some(legs) = &stance.legs else { continue };
            if self.is_walked_over(manifold, &placement, (end, legs, stance.skin)) {
                return None;
            }
            if normal.dot(legs.up).abs() < legs.cosine {
                normal = normal.reject_from(legs.up).normalize_or(normal);
            }
        }
        let gap = least_gap(manifold) - velocity.dot(manifold.normal) * time;
        // The walk restores the gap to a wall. Characters may touch, and those that are pressed together cannot walk apart.
        let kept = match stances {
            [Some(stance), None] | [None, Some(stance)] => stance.skin.at_most(gap),
            _ => Scalar::ZERO,
        };
        Some(remeasured(*manifold, normal, |gap| (gap - kept) / normal.dot(manifold.normal)))
    }

    /// Whether it is ground or a step to the character at one `end`.
    fn is_walked_over(
        &self,
        manifold: &Manifold<S>,
        placement: &Placement<S>,
        (end, legs, skin): (usize, &Legs<S>, S::Scalar),
    ) -> bool {
        let normal = if end == 1 { manifold.normal } else { -manifold.normal };
        let (shape, pose) = (self.scene.posed(self.approach.colliders[1 - end]).0, placement.colliders[1 - end]);
        let outward = normal.reject_from(legs.up).normalize_or_zero();
        let is_step = |&ManifoldPoint { position, gap, .. }: &ManifoldPoint<S>| {
            let point = placement.colliders[0].position + position - normal * (gap * Scalar::of(0.5));
            let height = legs.knee - (point - placement.centers[end].position).dot(legs.up);
            let ray = Ray::new(point + legs.up * height + outward * skin, -outward);
            let ray = ray.and_then(|ray| ray.with_max_distance(skin + height / legs.tangent));
            height > Scalar::ZERO && ray.is_ok_and(|ray| shape.cast_ray(pose, ray).is_ok_and(|hit| hit.is_none()))
        };
        normal.dot(legs.up) >= legs.cosine || manifold.points().iter().all(is_step)
    }
}
