//! Many queries at once, on the rayon pool that the caller is in, or else on the global one.

use crate::{Coordinate, Coordinates, Found, IndexError, IndexKey, KdTree};
use alloc::vec::Vec;
use rayon::prelude::*;

/// Fewer queries than this are not worth a task of their own.
const GRAIN: usize = 64;

/// Fills `answers` with what `answer` gives for each query, in their order.
pub fn answer_all<Q: Sync, A: Send>(queries: &[Q], answers: &mut Vec<A>, answer: impl Fn(&Q) -> A + Sync + Send) {
    queries.par_iter().with_min_len(GRAIN).map(answer).collect_into_vec(answers);
}

/// Searches from many points, on the rayon pool that the caller is in or else the global one. Each answer is that of the
/// search from its point alone, and they are in the order of the points. On an error, they are left as they were.
impl<T: Coordinate, K: IndexKey + Send + Sync, const N: usize> KdTree<T, K, N> {
    /// [`Self::nearest`] from each point.
    ///
    /// # Errors
    ///
    /// If a point is outside the [`limits`](crate::limits).
    pub fn par_nearest<P: Coordinates<T, N> + Copy + Sync>(
        &self,
        points: &[P],
        found: &mut Vec<Option<Found<T, K>>>,
    ) -> Result<(), IndexError> {
        self.search_each(points, found, |point, found| self.nearest(point).map(|nearest| *found = nearest))
    }

    /// [`Self::nearest_k`] from each point. The inner lists are reused too.
    ///
    /// # Errors
    ///
    /// If a point is outside the [`limits`](crate::limits).
    pub fn par_nearest_k<P: Coordinates<T, N> + Copy + Sync>(
        &self,
        points: &[P],
        k: usize,
        found: &mut Vec<Vec<Found<T, K>>>,
    ) -> Result<(), IndexError> {
        self.search_each(points, found, |point, found| self.nearest_k(point, k, found))
    }

    /// [`Self::within`] from each point.
    ///
    /// # Errors
    ///
    /// If a point is outside the [`limits`](crate::limits), or the radius is negative or NaN.
    pub fn par_within<P: Coordinates<T, N> + Copy + Sync>(
        &self,
        points: &[P],
        radius: T,
        found: &mut Vec<Vec<Found<T, K>>>,
    ) -> Result<(), IndexError> {
        crate::kd::check_radius(radius)?;
        self.search_each(points, found, |point, found| self.within(point, radius, found))
    }

    fn search_each<P: Coordinates<T, N> + Copy + Sync, A: Default + Send>(
        &self,
        points: &[P],
        answers: &mut Vec<A>,
        search: impl Fn(P, &mut A) -> Result<(), IndexError> + Sync,
    ) -> Result<(), IndexError> {
        points.iter().try_for_each(|&point| self.metric().check_point(point.coordinates()))?;
        answers.resize_with(points.len(), A::default);
        points.par_iter().zip(answers).with_min_len(GRAIN).try_for_each(|(&point, answer)| search(point, answer))
    }
}
