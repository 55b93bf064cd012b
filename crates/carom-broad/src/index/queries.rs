//! The queries of every index over boxes.

use super::{Parts, checked_boxes};
use crate::results::{Ranking, refill};
use crate::search::{Distance, Pairs, Probe, Search, Slabs, checked_point};
use crate::structures::Structure;
use crate::{Flow, Found, IndexError, IndexKey, IndexSpace, Region};
use alloc::vec::Vec;
use carom_math::Scalar;
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, Ray};
use core::borrow::Borrow;
use core::ops::ControlFlow;

/// The queries of an index over boxes in the space `S`, each under a key of type `K`.
///
/// Every index gives exactly the answers that testing each box would, after any edit and with no call for upkeep.
/// Touching counts. Where no order is stated, it differs between indexes, but depends only on the calls that were made.
/// A buffer is cleared before it is filled, and is left alone on an error.
///
/// ```
/// use carom_broad::d2::*;
///
/// fn under_cursor(sprites: &impl SpatialIndex<carom_broad::D2<f32>, u32>, cursor: Vec2) -> Option<u32> {
///     sprites.for_each_overlap(cursor, std::ops::ControlFlow::Break).ok()?.break_value()
/// }
///
/// let sprites = [(7, Aabb::new([0.0, 0.0], [2.0, 1.0])?), (10_000_000, Aabb::new([5.0, 0.0], [6.0, 1.0])?)];
/// assert_eq!(under_cursor(&Quadtree::from_boxes(sprites)?, Vec2::new(5.5, 0.5)), Some(10_000_000));
/// assert_eq!(under_cursor(&FlatScan::from_boxes(sprites)?, Vec2::new(3.0, 0.5)), None);
/// # Ok::<(), IndexError>(())
/// ```
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait SpatialIndex<S: IndexSpace, K: IndexKey>: Parts<S, K> {
    /// An index over some keys and their boxes, with every option at its default.
    ///
    /// # Errors
    ///
    /// If a key comes twice, a box is not valid, or there are [too many](crate::limits::MAX_ITEMS).
    fn from_boxes(boxes: impl IntoIterator<Item: Borrow<(K, Aabb<S>)>>) -> Result<Self, IndexError> {
        let mut index = Self::empty();
        let (keys, structure) = index.parts_mut();
        (Self::work().build)(structure, &keys.extend(checked_boxes(boxes))?);
        Ok(index)
    }

    /// The number of boxes.
    fn len(&self) -> usize {
        self.key_list().len()
    }

    /// Whether there is no box.
    fn is_empty(&self) -> bool {
        self.key_list().is_empty()
    }

    /// The box of `key`, if it is there.
    fn get(&self, key: K) -> Option<Aabb<S>> {
        self.key_map().find(key).map(|id| self.structure().get(id))
    }

    /// Each key with its box.
    fn iter(&self) -> impl ExactSizeIterator<Item = (K, Aabb<S>)> {
        (0..self.len()).map(|id| (self.key_list()[id], self.structure().get(id as u32)))
    }

    /// Visits the key of each box that overlaps `region`: a box, a ball, a point or a frustum.
    ///
    /// # Errors
    ///
    /// If the region is not finite.
    #[inline]
    fn for_each_overlap<F: Flow>(
        &self,
        region: impl Region<S>,
        mut visit: impl FnMut(K) -> F,
    ) -> Result<F, IndexError> {
        let (keys, mut flow) = (self.key_list(), F::GO_ON);
        search(self, region.to_probe()?, Scalar::ZERO, |id, _, limit| {
            flow = visit(keys[id as usize]);
            if flow.stops() { Scalar::of(f64::NAN) } else { limit }
        });
        Ok(flow)
    }

    /// Fills `found` with the key of each box that overlaps `region`: a box, a ball, a point or a frustum.
    ///
    /// # Errors
    ///
    /// If the region is not finite.
    #[inline]
    fn overlaps(&self, region: impl Region<S>, found: &mut Vec<K>) -> Result<(), IndexError> {
        refill(found, |found| self.for_each_overlap(region, |key| found.push(key)))
    }

    /// Visits each pair of boxes that overlap, once, with the lesser key first.
    #[inline]
    fn for_each_pair<F: Flow>(&self, mut visit: impl FnMut(K, K) -> F) -> F {
        let (keys, mut flow) = (self.key_list(), F::GO_ON);
        find_pairs(self, &mut |batch| {
            batch.iter().try_for_each(|ids| {
                let [a, b] = ids.map(|id| keys[id as usize]);
                flow = visit(a.min(b), a.max(b));
                if flow.stops() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        flow
    }

    /// Fills `found` with each pair of boxes that overlap, once, with the lesser key first.
    fn pairs(&self, found: &mut Vec<[K; 2]>) {
        found.clear();
        self.for_each_pair(|a, b| found.push([a, b]));
    }

    /// The first box that `ray` meets, by [`Aabb::ray_distance`]. Of several at one distance, that of the least key.
    #[inline]
    fn cast_ray(&self, ray: Ray<S>) -> Option<Found<S::Scalar, K>> {
        first(self, slabs(ray), ray.max_distance(), |id, _| self.structure().get(id).ray_distance(ray))
    }

    /// Fills `hits` with what [`Self::cast_ray`] gives for each ray, on the rayon pool that the caller is in or else the
    /// global one.
    #[cfg(feature = "parallel")]
    fn par_cast_rays(&self, rays: &[Ray<S>], hits: &mut Vec<Option<Found<S::Scalar, K>>>)
    where
        Self: Sync,
        K: Send,
    {
        crate::batch::answer_all(rays, hits, |&ray| self.cast_ray(ray));
    }

    /// The first that `ray` meets of the things inside the boxes.
    ///
    /// `distance` says where the ray meets the thing of a key, which cannot be before its box, or `None` for a miss or
    /// for a key to ignore. It is asked only of boxes that may still come first.
    #[inline]
    fn cast_ray_with(
        &self,
        ray: Ray<S>,
        mut distance: impl FnMut(K) -> Option<S::Scalar>,
    ) -> Option<Found<S::Scalar, K>> {
        first(self, slabs(ray), ray.max_distance(), |id, _| distance(self.key_list()[id as usize]))
    }

    /// Visits each box that `ray` meets.
    #[inline]
    fn for_each_on_ray<F: Flow>(&self, ray: Ray<S>, mut visit: impl FnMut(Found<S::Scalar, K>) -> F) -> F {
        let mut flow = F::GO_ON;
        search(self, slabs(ray), ray.max_distance(), |id, _, limit| {
            if let Some(distance) = self.structure().get(id).ray_distance(ray) {
                flow = visit(Found { key: self.key_list()[id as usize], distance });
            }
            if flow.stops() { Scalar::of(f64::NAN) } else { limit }
        });
        flow
    }

    /// Fills `found` with each box that `ray` meets, by distance and then by key.
    fn cast_ray_all(&self, ray: Ray<S>, found: &mut Vec<Found<S::Scalar, K>>) {
        found.clear();
        self.for_each_on_ray(ray, |hit| found.push(hit));
        found.sort_unstable_by(Found::order);
    }

    /// The box that is nearest to `point`, by [`Aabb::distance`]. Of several at one distance, that of the least key.
    ///
    /// # Errors
    ///
    /// If the point is not finite.
    #[inline]
    fn nearest(&self, point: impl Into<S::Vector>) -> Result<Option<Found<S::Scalar, K>>, IndexError> {
        Ok(first(self, Distance(checked_point::<S>(point.into())?), Scalar::INFINITY, |_, distance| Some(distance)))
    }

    /// The nearest to `point` of the things inside the boxes.
    ///
    /// `distance` says how far the thing of a key is, which cannot be less than its box, or `None` for a key to ignore.
    /// It is asked only of boxes that may still be the nearest.
    ///
    /// # Errors
    ///
    /// If the point is not finite.
    #[inline]
    fn nearest_with(
        &self,
        point: impl Into<S::Vector>,
        mut distance: impl FnMut(K) -> Option<S::Scalar>,
    ) -> Result<Option<Found<S::Scalar, K>>, IndexError> {
        let probe = Distance(checked_point::<S>(point.into())?);
        Ok(first(self, probe, Scalar::INFINITY, |id, _| distance(self.key_list()[id as usize])))
    }

    /// Fills `found` with the `k` boxes that are nearest to `point`, or with all if there are fewer, by distance and
    /// then by key.
    ///
    /// # Errors
    ///
    /// If the point is not finite.
    #[inline]
    fn nearest_k(
        &self,
        point: impl Into<S::Vector>,
        k: usize,
        found: &mut Vec<Found<S::Scalar, K>>,
    ) -> Result<(), IndexError> {
        let (keys, probe) = (self.key_list(), Distance(checked_point::<S>(point.into())?));
        let mut ranking = Ranking::new(found, k);
        search(self, probe, ranking.limit(), |id, distance, _| {
            ranking.offer(Found { key: keys[id as usize], distance })
        });
        ranking.finish(|distance| distance);
        Ok(())
    }

    /// Visits the box and the depth of each cell or node, for drawing. Their layout may change with any release.
    fn for_each_cell(&self, mut visit: impl FnMut(Aabb<S>, u32)) {
        self.structure().cells(&mut visit);
    }

    /// The bytes that the index has allocated.
    fn heap_bytes(&self) -> usize {
        self.key_map().heap_bytes() + self.structure().heap_bytes()
    }
}

#[inline(always)]
fn slabs<S: IndexSpace>(ray: Ray<S>) -> Slabs<S> {
    Slabs::new(aabb(ray.origin(), ray.origin()), ray.direction())
}

#[inline(always)]
fn search<S: IndexSpace, K: IndexKey>(
    index: &impl Parts<S, K>,
    probe: impl Probe<S>,
    limit: S::Scalar,
    visit: impl FnMut(u32, S::Scalar, S::Scalar) -> S::Scalar,
) {
    index.structure().search(&mut Search { probe, limit, visit });
}

/// The item of the least `distance`, which is given an id and the cost of its box.
#[inline(always)]
fn first<S: IndexSpace, K: IndexKey>(
    index: &impl Parts<S, K>,
    probe: impl Probe<S>,
    limit: S::Scalar,
    mut distance: impl FnMut(u32, S::Scalar) -> Option<S::Scalar>,
) -> Option<Found<S::Scalar, K>> {
    let mut best: Option<Found<S::Scalar, K>> = None;
    search(index, probe, limit, |id, cost, limit| {
        let Some(distance) = distance(id, cost).filter(|&distance| distance <= limit) else { return limit };
        let key = index.key_list()[id as usize];
        if best.is_none_or(|best| distance < best.distance || key < best.key) {
            best = Some(Found { key, distance });
        }
        distance
    });
    best
}

/// Returns how many boxes were tested against another.
fn find_pairs<S: IndexSpace, K: IndexKey, I: Parts<S, K>>(
    index: &I,
    receive: &mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>,
) -> u64 {
    let mut pairs = Pairs::new(receive);
    if (I::work().pairs)(index.structure(), &mut pairs).is_continue() {
        _ = pairs.flush();
    }
    pairs.tests
}

/// How many boxes an index tests against another to find all pairs.
pub fn pair_tests<S: IndexSpace, K: IndexKey>(index: &impl SpatialIndex<S, K>) -> u64 {
    find_pairs(index, &mut |_| ControlFlow::Continue(()))
}
