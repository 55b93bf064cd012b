//! The queries on many colliders. A scene and a world get the very same ones.

use super::search::Probing;
use super::{Candidate, Colliders, Filter, Hit, NearPair, Nearby, Obstacle};
use crate::error::{checked_cutoff, checked_margin};
use crate::query::sweep::Earliest;
use crate::shape::Split;
use crate::{Motion, QueryError, QuerySpace, Shape, Sweep, SweepOptions, WithShape};
use alloc::vec::Vec;
use carom_math::{Pose, Real};
use carom_shapes::Ray;

/// Gives a type with the parameter `S` the queries of the [`Colliders`] at a path of fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __queries {
    ($($field:ident).+) => {
        /// The first collider that `ray` meets. One that it starts inside is hit at once.
        pub fn cast_ray(&self, ray: Ray<S>, filter: Filter<'_>) -> Option<Hit<S>> {
            self.$($field).+.cast_ray(ray, false, &filter)
        }

        /// Fills `hits` with what [`Self::cast_ray`] gives for each ray, on the rayon pool that the caller is in or else
        /// the global one.
        #[cfg(feature = "parallel")]
        pub fn par_cast_rays(&self, rays: &[Ray<S>], filter: Filter<'_>, hits: &mut Vec<Option<Hit<S>>>) {
            self.$($field).+.par_cast_rays(rays, &filter, hits);
        }

        /// The first boundary that `ray` meets. From inside a collider, that may be where it leaves.
        pub fn cast_ray_hollow(&self, ray: Ray<S>, filter: Filter<'_>) -> Option<Hit<S>> {
            self.$($field).+.cast_ray(ray, true, &filter)
        }

        /// Fills `hits` with where `ray` first meets each collider, nearest first.
        pub fn cast_ray_all(&self, ray: Ray<S>, filter: Filter<'_>, hits: &mut Vec<Hit<S>>) {
            self.$($field).+.cast_ray_all(ray, &filter, hits);
        }

        /// The boundary point of the collider that `point` is nearest to or deepest in, if its distance is at most
        /// `cutoff`. That distance is negative from inside, so a cutoff of 0 finds what holds the point.
        ///
        /// # Errors
        ///
        /// If the point is out of range, or the cutoff is NaN.
        pub fn nearest_boundary_point(
            &self,
            point: impl Into<S::Vector>,
            cutoff: S::Scalar,
            filter: Filter<'_>,
        ) -> Result<Option<Hit<S>>, QueryError> {
            self.$($field).+.nearest_boundary_point(point.into(), cutoff, &filter)
        }

        /// Fills `found` with the colliders that `shape` overlaps or touches, in the order of their ids.
        ///
        /// # Errors
        ///
        /// If the pose is out of range.
        pub fn overlaps(
            &self,
            shape: &Shape<S>,
            pose: impl Into<Pose<S>>,
            filter: Filter<'_>,
            found: &mut Vec<Candidate>,
        ) -> Result<(), QueryError> {
            self.$($field).+.overlaps(shape, pose.into(), &filter, found)
        }

        /// Whether a collider is within `margin` of a shape of `group`, which holds tuples of a pose and a shape.
        ///
        /// # Errors
        ///
        /// If a pose is out of range, or the margin is negative or not finite.
        pub fn collides(
            &self,
            group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
            margin: S::Scalar,
            filter: Filter<'_>,
        ) -> Result<bool, QueryError> {
            self.$($field).+.collides(group, margin, &filter)
        }

        /// The collider that is nearest to a shape of `group` or deepest in one, if its distance is at most `cutoff`.
        ///
        /// # Errors
        ///
        /// If a pose is out of range, the cutoff is NaN, or a half-space crosses another.
        pub fn clearance(
            &self,
            group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
            cutoff: S::Scalar,
            filter: Filter<'_>,
        ) -> Result<Option<Nearby<S>>, QueryError> {
            self.$($field).+.clearance(group, cutoff, &filter)
        }

        /// Fills `found` with every shape of `group` and collider that are within `margin`, in the order of the two.
        ///
        /// # Errors
        ///
        /// If a pose is out of range, the margin is negative or not finite, or a half-space crosses another.
        pub fn nearby(
            &self,
            group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
            margin: S::Scalar,
            filter: Filter<'_>,
            found: &mut Vec<Nearby<S>>,
        ) -> Result<(), QueryError> {
            self.$($field).+.nearby(group, margin, &filter, found)
        }

        /// Fills `pairs` with every two colliders of different bodies that are within `margin`, and whose layers let
        /// them touch. They are in the order of their ids.
        ///
        /// # Errors
        ///
        /// If the margin is negative or not finite, or a half-space crosses another.
        pub fn pairs(&self, margin: S::Scalar, filter: Filter<'_>, pairs: &mut Vec<NearPair<S>>) -> Result<(), QueryError> {
            self.$($field).+.pairs(margin, &filter, pairs)
        }

        /// The first collider that a moving shape touches.
        ///
        /// # Errors
        ///
        /// If a number of the motion is out of range.
        pub fn cast_shape(
            &self,
            shape: &Shape<S>,
            motion: Motion<'_, S>,
            filter: Filter<'_>,
        ) -> Result<Sweep<Obstacle<S>, S::Scalar>, QueryError> {
            self.sweep([(motion, shape)], SweepOptions::default(), filter)
        }

        /// The first collider that a shape of `group` touches, which holds tuples of a motion and a shape. A motion that
        /// is called clear is proven so.
        ///
        /// # Errors
        ///
        /// If a number of a motion is out of range, or the margin is negative or not finite.
        pub fn sweep<'m>(
            &self,
            group: impl IntoIterator<Item: WithShape<S, Motion<'m, S>>>,
            options: SweepOptions<S>,
            filter: Filter<'_>,
        ) -> Result<Sweep<Obstacle<S>, S::Scalar>, QueryError> {
            self.$($field).+.sweep_group(group, options, &filter)
        }

        /// Shows `visit` the box and the depth of each node of the trees that the queries search, for drawing.
        pub fn for_each_cell(&self, mut visit: impl FnMut(Aabb<S>, u32)) {
            self.$($field).+.cells(&mut visit);
        }
    };
}

#[expect(missing_docs, reason = "the macro above documents each")]
impl<S: QuerySpace> Colliders<S> {
    pub fn cast_ray(&self, ray: Ray<S>, hollow: bool, filter: &Filter<'_>) -> Option<Hit<S>> {
        S::search_ray(self, ray, hollow, filter, None)
    }

    #[cfg(feature = "parallel")]
    pub fn par_cast_rays(&self, rays: &[Ray<S>], filter: &Filter<'_>, hits: &mut Vec<Option<Hit<S>>>) {
        carom_broad::internal::answer_all(rays, hits, |&ray| self.cast_ray(ray, false, filter));
    }

    pub fn cast_ray_all(&self, ray: Ray<S>, filter: &Filter<'_>, hits: &mut Vec<Hit<S>>) {
        hits.clear();
        S::search_ray(self, ray, false, filter, Some(hits));
    }

    pub fn nearest_boundary_point(
        &self,
        point: S::Vector,
        cutoff: S::Scalar,
        filter: &Filter<'_>,
    ) -> Result<Option<Hit<S>>, QueryError> {
        S::search_point(self, point, cutoff, filter)
    }

    pub fn overlaps(
        &self,
        shape: &Shape<S>,
        pose: Pose<S>,
        filter: &Filter<'_>,
        found: &mut Vec<Candidate>,
    ) -> Result<(), QueryError> {
        replace(found, |found| {
            let mut keep = |candidate| {
                found.push(candidate);
                false
            };
            S::search_within(Probing { colliders: self, filter, shape, probe: 0 }, pose, 0.0, &mut keep).map(drop)
        })?;
        found.sort_unstable_by_key(|candidate| candidate.collider);
        Ok(())
    }

    pub fn collides(
        &self,
        group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
        margin: S::Scalar,
        filter: &Filter<'_>,
    ) -> Result<bool, QueryError> {
        let (margin, mut collides) = (checked_margin(margin)?, false);
        self.each_probe(group, filter, |probing, pose| {
            // The other poses are still checked, so that an error does not depend on their order.
            let pose = crate::error::checked_pose(pose)?;
            collides = collides || S::search_within(probing, pose, margin, &mut |_| true)?;
            Ok(())
        })?;
        Ok(collides)
    }

    pub fn clearance(
        &self,
        group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
        cutoff: S::Scalar,
        filter: &Filter<'_>,
    ) -> Result<Option<Nearby<S>>, QueryError> {
        let (mut cutoff, mut best) = (checked_cutoff(cutoff)?, None);
        self.each_probe(group, filter, |probing, pose| {
            S::search_near(probing, pose, cutoff, &mut |nearby| {
                (cutoff, best) = (nearby.separation.distance.to_f64(), Some(nearby));
                cutoff
            })
        })?;
        Ok(best)
    }

    pub fn nearby(
        &self,
        group: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
        margin: S::Scalar,
        filter: &Filter<'_>,
        found: &mut Vec<Nearby<S>>,
    ) -> Result<(), QueryError> {
        let margin = checked_margin(margin)?;
        replace(found, |found| {
            self.each_probe(group, filter, |probing, pose| {
                S::search_near(probing, pose, margin, &mut |nearby| {
                    found.push(nearby);
                    margin
                })
            })
        })?;
        found.sort_unstable_by_key(|nearby| (nearby.probe, nearby.collider));
        Ok(())
    }

    pub fn pairs(
        &self,
        margin: S::Scalar,
        filter: &Filter<'_>,
        pairs: &mut Vec<NearPair<S>>,
    ) -> Result<(), QueryError> {
        replace(pairs, |pairs| S::search_pairs(self, margin, filter, pairs))?;
        pairs.sort_unstable_by_key(|pair| (pair.a.collider, pair.b.collider));
        Ok(())
    }

    pub fn sweep_group<'m>(
        &self,
        group: impl IntoIterator<Item: WithShape<S, Motion<'m, S>>>,
        options: SweepOptions<S>,
        filter: &Filter<'_>,
    ) -> Result<Sweep<Obstacle<S>, S::Scalar>, QueryError> {
        let mut earliest = Earliest::before(1.0);
        self.each_probe(group, filter, |probing, motion| S::search_motion(probing, &motion, options, &mut earliest))?;
        Ok(earliest.finish())
    }

    fn each_probe<X>(
        &self,
        group: impl IntoIterator<Item: WithShape<S, X>>,
        filter: &Filter<'_>,
        mut query: impl FnMut(Probing<'_, S>, X) -> Result<(), QueryError>,
    ) -> Result<(), QueryError> {
        group.into_iter().enumerate().try_for_each(|(probe, given)| {
            let (place, shape) = given.split();
            query(Probing { colliders: self, filter, shape, probe }, place)
        })
    }
}

/// Replaces what `buffer` holds by what `fill` adds, or leaves it as it was if that fails.
fn replace<T>(buffer: &mut Vec<T>, fill: impl FnOnce(&mut Vec<T>) -> Result<(), QueryError>) -> Result<(), QueryError> {
    let old = buffer.len();
    let result = fill(buffer);
    buffer.drain(if result.is_ok() { 0..old } else { old..buffer.len() });
    result
}
