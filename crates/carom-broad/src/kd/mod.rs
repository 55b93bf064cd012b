//! The k-d tree over points.

mod build;
mod coordinates;
mod divider;
mod edit;
mod gauge;
mod metric;
mod nodes;
mod search;

pub use coordinates::{Coordinate, Coordinates};
pub use metric::{Metric, Norm};

use crate::error::require;
use crate::keys::Keys;
use crate::results::{Ranking, refill};
use crate::{Flow, Found, IndexError, IndexKey};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::{self, Debug, Formatter};
use gauge::{General, Plain, Window};
use nodes::{Entry, Nodes};
use search::Hunt;

/// A k-d tree over points of `N` coordinates of type `T`, each under a key of type `K`.
///
/// It takes any number of equal points, stays balanced in whatever order they come, and needs no upkeep. Every search
/// is exact. Which of several equally near points it gives, and the order where none is stated, depend only on the calls
/// that were made. A buffer is cleared before it is filled. A call that gives an error has changed nothing.
///
/// ```
/// use carom_broad::f64::d3::*;
/// use std::f64::consts::PI;
///
/// // The poses of an arm with two joints that turn freely. The first counts double.
/// let metric = Metric::default().weights([2.0, 1.0]).wraps([Some(-PI..PI), Some(-PI..PI)]);
/// let mut poses = KdTree::new(metric)?;
/// poses.insert("folded", [3.1, 0.0])?;
/// poses.insert("stretched", [0.0, 0.0])?;
///
/// let nearest = poses.nearest([-3.1, 0.0])?.expect("the tree is not empty");
/// assert!(nearest.key == "folded" && (nearest.distance - 2.0 * (2.0 * PI - 6.2)).abs() < 1e-12);
/// # Ok::<(), IndexError>(())
/// ```
#[derive(Clone)]
pub struct KdTree<T: Coordinate, K, const N: usize> {
    metric: Metric<T, N>,
    /// Whether the metric is the default one, which has a faster gauge.
    is_plain: bool,
    keys: Keys<K>,
    tree: Nodes<T, N>,
}

impl<T: Coordinate, K, const N: usize> Default for KdTree<T, K, N> {
    fn default() -> Self {
        const { assert!(N > 0, "a k-d tree needs at least one dimension") };
        Self { metric: Metric::default(), is_plain: true, keys: Keys::default(), tree: Nodes::default() }
    }
}

impl<T: Coordinate, K: IndexKey, const N: usize> Debug for KdTree<T, K, N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

/// Making and editing.
impl<T: Coordinate, K: IndexKey, const N: usize> KdTree<T, K, N> {
    /// An empty tree that measures by `metric`.
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, or a wrapping range has no length.
    pub fn new(metric: Metric<T, N>) -> Result<Self, IndexError> {
        metric.check()?;
        Ok(Self { is_plain: metric == Metric::default(), metric, ..Self::default() })
    }

    /// A tree over some keys and their points, with the Euclidean metric.
    ///
    /// # Errors
    ///
    /// If a key comes twice, or a point is outside the [`limits`](crate::limits).
    pub fn from_points<P: Coordinates<T, N>>(
        points: impl IntoIterator<Item: Borrow<(K, P)>>,
    ) -> Result<Self, IndexError> {
        let mut tree = Self::default();
        tree.insert_many(points)?;
        Ok(tree)
    }

    /// Adds a point under a key that is not yet there.
    ///
    /// # Errors
    ///
    /// If the key is taken, or the point is outside the [`limits`](crate::limits).
    pub fn insert(&mut self, key: K, point: impl Coordinates<T, N>) -> Result<(), IndexError> {
        let point = self.metric.admit(point.coordinates())?;
        self.keys.push(key)?;
        self.tree.push(point, &self.metric.weights);
        Ok(())
    }

    /// Adds many points, under keys that are not yet there. It is faster than adding them one by one.
    ///
    /// # Errors
    ///
    /// If a key is taken or comes twice, or a point is outside the [`limits`](crate::limits).
    pub fn insert_many<P: Coordinates<T, N>>(
        &mut self,
        points: impl IntoIterator<Item: Borrow<(K, P)>>,
    ) -> Result<(), IndexError> {
        let before = self.len();
        let mut entries = self.keys.extend(points.into_iter().enumerate().map(|(index, item)| {
            let (key, point) = item.borrow();
            let point = point.coordinates();
            self.metric.check_point(point)?;
            Ok((*key, (point, (before + index) as u32)))
        }))?;
        if !self.is_plain {
            entries.iter_mut().for_each(|(point, _)| *point = self.metric.wrapped(*point));
        }
        if entries.len() <= before / 4 {
            entries.into_iter().for_each(|(point, _)| self.tree.push(point, &self.metric.weights));
        } else {
            self.rebuild(entries);
        }
        Ok(())
    }

    /// Moves the point of a key that is there.
    ///
    /// # Errors
    ///
    /// If the key is not there, or the point is outside the [`limits`](crate::limits).
    pub fn update(&mut self, key: K, point: impl Coordinates<T, N>) -> Result<(), IndexError> {
        let (id, point) = (self.keys.locate(key)?, self.metric.admit(point.coordinates())?);
        self.tree.remove(id, &self.metric.weights);
        self.tree.insert((point, id), &self.metric.weights);
        Ok(())
    }

    /// Takes out a key that is there, and returns its point.
    ///
    /// # Errors
    ///
    /// If the key is not there.
    pub fn remove(&mut self, key: K) -> Result<[T; N], IndexError> {
        let id = self.keys.locate(key)?;
        let point = self.tree.point(id);
        self.keys.swap_remove(id);
        self.tree.swap_remove(id, &self.metric.weights);
        if self.keys.shrink() {
            self.rebuild(Vec::new());
        }
        Ok(point)
    }

    /// Takes out every point, and keeps the metric.
    pub fn clear(&mut self) {
        (self.keys, self.tree) = Default::default();
    }

    /// Builds the tree anew, over its points and some `more`.
    fn rebuild(&mut self, mut more: Vec<Entry<T, N>>) {
        if !self.tree.nodes.is_empty() {
            self.tree.take_apart(0, &mut more);
        }
        self.tree = Nodes::over(&more, &self.metric.weights);
    }
}

/// Reading and searching.
impl<T: Coordinate, K: IndexKey, const N: usize> KdTree<T, K, N> {
    /// How the tree measures.
    pub fn metric(&self) -> &Metric<T, N> {
        &self.metric
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.keys.list().len()
    }

    /// Whether there is no point.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The point of `key`, if it is there. On an axis that wraps, its coordinate is the one within the range.
    pub fn get(&self, key: K) -> Option<[T; N]> {
        self.keys.find(key).map(|id| self.tree.point(id))
    }

    /// Each key with its point.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, [T; N])> {
        self.keys.list().iter().enumerate().map(|(id, &key)| (key, self.tree.point(id as u32)))
    }

    /// The bytes that the tree has allocated.
    pub fn heap_bytes(&self) -> usize {
        self.keys.heap_bytes() + self.tree.heap_bytes()
    }

    /// The point that is nearest to `point`.
    ///
    /// # Errors
    ///
    /// If the point is outside the [`limits`](crate::limits).
    #[inline]
    pub fn nearest(&self, point: impl Coordinates<T, N>) -> Result<Option<Found<T, K>>, IndexError> {
        let mut best = None;
        self.hunt::<true>(self.metric.admit(point.coordinates())?, T::INFINITY, |id, score| {
            best = Some((id, score));
            score
        });
        Ok(best.map(|(id, score)| Found { key: self.key(id), distance: self.metric.norm.distance(score) }))
    }

    /// Fills `found` with the `k` points that are nearest to `point`, or with all if there are fewer, nearest first.
    ///
    /// # Errors
    ///
    /// If the point is outside the [`limits`](crate::limits).
    #[inline]
    pub fn nearest_k(
        &self,
        point: impl Coordinates<T, N>,
        k: usize,
        found: &mut Vec<Found<T, K>>,
    ) -> Result<(), IndexError> {
        let point = self.metric.admit(point.coordinates())?;
        let mut ranking = Ranking::new(found, k);
        self.hunt::<true>(point, ranking.limit(), |id, score| {
            ranking.offer(Found { key: self.key(id), distance: score })
        });
        ranking.finish(|score| self.metric.norm.distance(score));
        Ok(())
    }

    /// Visits each point whose distance from `point` is at most `radius`.
    ///
    /// # Errors
    ///
    /// If the point is outside the [`limits`](crate::limits), or the radius is negative or NaN.
    #[inline]
    pub fn for_each_within<F: Flow>(
        &self,
        point: impl Coordinates<T, N>,
        radius: T,
        mut visit: impl FnMut(Found<T, K>) -> F,
    ) -> Result<F, IndexError> {
        check_radius(radius)?;
        let (limit, mut flow) = (self.metric.norm.ceiling(radius), F::GO_ON);
        self.hunt::<false>(self.metric.admit(point.coordinates())?, limit, |id, score| {
            let distance = self.metric.norm.distance(score);
            if distance <= radius {
                flow = visit(Found { key: self.key(id), distance });
            }
            if flow.stops() { -T::INFINITY } else { limit }
        });
        Ok(flow)
    }

    /// Fills `found` with each point whose distance from `point` is at most `radius`.
    ///
    /// # Errors
    ///
    /// If the point is outside the [`limits`](crate::limits), or the radius is negative or NaN.
    #[inline]
    pub fn within(
        &self,
        point: impl Coordinates<T, N>,
        radius: T,
        found: &mut Vec<Found<T, K>>,
    ) -> Result<(), IndexError> {
        refill(found, |found| self.for_each_within(point, radius, |item| found.push(item)))
    }

    /// Visits the key of each point in the box from `min` to `max`, its boundary included. On an axis that wraps, the
    /// box may reach past the end of the range, and then goes on from its other end.
    ///
    /// # Errors
    ///
    /// If `min` is above `max` on an axis, or either is outside the [`limits`](crate::limits).
    #[inline]
    pub fn for_each_in_box<F: Flow>(
        &self,
        min: impl Coordinates<T, N>,
        max: impl Coordinates<T, N>,
        mut visit: impl FnMut(K) -> F,
    ) -> Result<F, IndexError> {
        let (gauge, mut flow) = (Window::new(&self.metric, min.coordinates(), max.coordinates())?, F::GO_ON);
        let visit = |id, _| {
            flow = visit(self.key(id));
            if flow.stops() { -T::INFINITY } else { T::ONE }
        };
        Hunt { tree: &self.tree, gauge, limit: T::ONE, visit }.run::<false>();
        Ok(flow)
    }

    /// Fills `found` with what [`Self::for_each_in_box`] visits.
    ///
    /// # Errors
    ///
    /// If `min` is above `max` on an axis, or either is outside the [`limits`](crate::limits).
    #[inline]
    pub fn in_box(
        &self,
        min: impl Coordinates<T, N>,
        max: impl Coordinates<T, N>,
        found: &mut Vec<K>,
    ) -> Result<(), IndexError> {
        refill(found, |found| self.for_each_in_box(min, max, |key| found.push(key)))
    }

    #[inline(always)]
    fn key(&self, id: u32) -> K {
        self.keys.list()[id as usize]
    }

    #[inline(always)]
    fn hunt<const NEAREST_FIRST: bool>(&self, point: [T; N], limit: T, visit: impl FnMut(u32, T) -> T) {
        let (tree, Metric { norm, weights, .. }) = (&self.tree, &self.metric);
        if self.is_plain {
            Hunt { tree, gauge: Plain(point), limit, visit }.run::<NEAREST_FIRST>();
        } else {
            let gauge = General { point, norm: *norm, weights: *weights, periods: self.metric.periods() };
            Hunt { tree, gauge, limit, visit }.run::<NEAREST_FIRST>();
        }
    }
}

#[inline]
pub(crate) fn check_radius<T: Coordinate>(radius: T) -> Result<(), IndexError> {
    require(radius >= T::ZERO, "a radius", "0 or more", radius.to_f64())
}
