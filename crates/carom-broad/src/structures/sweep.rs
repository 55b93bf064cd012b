//! Sort and sweep: boxes in the order in which they start along one axis. Baraff, "Dynamic Simulation of
//! Non-Penetrating Rigid Bodies".
//!
//! One edit cannot afford to shift the whole order. So a box that is new, or that leaves its place, waits at the end
//! until enough have gathered to pay for a sort.

use super::flat::Flat;
use super::{Editable, Structure};
use crate::boxes::{Extent, vacancy};
use crate::memory::{append, bytes};
use crate::search::{Pairs, Probe, Search, Visitor};
use alloc::vec::Vec;
use carom_math::{Real, RealSpace};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;
use core::ops::{ControlFlow, Range};

/// The id at a place that was left.
const GONE: u32 = u32::MAX;

/// This many neighbors in the order are scanned without looking at where they lie.
const RUN: usize = 256;

/// Insertion sort gives way to a full sort after this many shifts a box, which is what that sort costs.
const SHIFTS: usize = 16;

/// Another axis takes over when its variance is this many times that of the present one, since the order is lost.
const BETTER_AXIS: f64 = 1.25;

#[derive(Clone, Debug)]
pub(crate) struct Sorted<S: RealSpace> {
    axis: usize,
    /// The sorted boxes, and after them those that wait.
    boxes: Flat<S>,
    /// Where each of the sorted ones starts.
    starts: Vec<S::Scalar>,
    /// The id at each place, and the place of each id.
    ids: Vec<u32>,
    places: Vec<u32>,
    /// That of the sorted boxes.
    extent: Extent<S>,
    /// How many places were left or added since the last sort.
    disorder: usize,
}

impl<S: RealSpace> Default for Sorted<S> {
    fn default() -> Self {
        let (axis, boxes, starts, ids, places, extent, disorder) = Default::default();
        Self { axis, boxes, starts, ids, places, extent, disorder }
    }
}

impl<S: RealSpace> Sorted<S> {
    /// Sorts `boxes`, starting from the `order` that their ids had.
    fn sort(&mut self, boxes: &[Aabb<S>], order: impl Iterator<Item = u32>) {
        let variances = variances(boxes);
        let widest = (0..S::DIM).fold(0, |best, axis| if variances[axis] > variances[best] { axis } else { best });
        if variances[widest] > BETTER_AXIS * variances[self.axis] {
            self.axis = widest;
        }
        let mut order: Vec<_> = order.map(|id| (sortable(boxes[id as usize].min()[self.axis]), id)).collect();
        if !insertion_sort(&mut order) {
            order.sort_unstable();
        }
        self.boxes.clear();
        self.ids = order.iter().map(|&(_, id)| id).collect();
        self.starts = self.ids.iter().map(|&id| boxes[id as usize].min()[self.axis]).collect();
        self.places.resize(boxes.len(), 0);
        (self.extent, self.disorder) = Default::default();
        for (&id, place) in self.ids.iter().zip(0..) {
            self.places[id as usize] = place;
            self.boxes.push(boxes[id as usize]);
            self.extent.include(boxes[id as usize]);
        }
    }

    fn count_disorder(&mut self) {
        self.disorder += 1;
        if self.disorder > 64 + self.len() / 16 {
            self.set_all(&self.boxes());
        }
    }

    fn vacate(&mut self, place: u32) {
        self.boxes.set(place, vacancy());
        self.ids[place as usize] = GONE;
    }

    /// Returns the place.
    fn enqueue(&mut self, id: u32, bounds: Aabb<S>) -> u32 {
        self.boxes.push(bounds);
        append(&mut self.ids, id)
    }

    /// The sorted places whose boxes may overlap `bounds`.
    #[inline]
    fn span(&self, bounds: Aabb<S>) -> Range<usize> {
        let low = self.extent.earliest_start(bounds, self.axis);
        let end = self.end_of(bounds);
        self.starts[..end].partition_point(|start| start.to_f64() < low)..end
    }

    /// The first sorted place whose box starts after `bounds` has ended.
    #[inline(always)]
    fn end_of(&self, bounds: Aabb<S>) -> usize {
        self.starts.partition_point(|&start| start <= bounds.max()[self.axis])
    }

    /// A box around those at the sorted places from `first` to before `end`.
    #[inline]
    fn slab(&self, [first, end]: [usize; 2]) -> Aabb<S> {
        let (mut min, mut max) = (self.extent.bounds.min(), self.extent.bounds.max());
        min[self.axis] = self.starts[first];
        max[self.axis] = self.extent.latest_end(self.starts[end - 1].to_f64(), self.axis);
        aabb(min, max)
    }

    fn bisect(&self, [first, end]: [usize; 2], search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        if end - first <= RUN {
            return self.boxes.scan(first..end, search, |place| self.ids[place]);
        }
        let middle = first + (end - first).div_ceil(2 * RUN) * RUN;
        let halves = [[first, middle], [middle, end]].map(|half| (half, self.slab(half)));
        search.branch(halves, |search, half| self.bisect(half, search));
    }
}

impl<S: RealSpace> Structure<S> for Sorted<S> {
    fn build(&mut self, boxes: &[Aabb<S>]) {
        *self = Self::default();
        self.sort(boxes, 0..boxes.len() as u32);
    }

    #[inline]
    fn get(&self, id: u32) -> Aabb<S> {
        self.boxes.get(self.places[id as usize])
    }

    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>) {
        match search.probe.reach() {
            Some(reach) => self.boxes.scan(self.span(reach), search, |place| self.ids[place]),
            None => self.bisect([0, self.starts.len()], search),
        }
        self.boxes.scan(self.starts.len()..self.ids.len(), search, |place| self.ids[place]);
    }

    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()> {
        let (sorted, id) = (self.starts.len(), |place: usize| self.ids[place]);
        for place in (0..self.ids.len()).filter(|&place| id(place) != GONE) {
            let bounds = self.boxes.get(place as u32);
            if place < sorted {
                self.boxes.pair_up(place, place + 1..self.end_of(bounds), id, pairs)?;
            } else {
                self.boxes.pair_up(place, self.span(bounds), id, pairs)?;
                self.boxes.pair_up(place, sorted..place, id, pairs)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32)) {
        let sorted = self.starts.len();
        (0..sorted).step_by(RUN).for_each(|first| visit(self.slab([first, sorted.min(first + RUN)]), 0));
        let waiting = (sorted..self.ids.len()).filter(|&place| self.ids[place] != GONE);
        if let Some(bounds) = waiting.map(|place| self.boxes.get(place as u32)).reduce(Aabb::union) {
            visit(bounds, 0);
        }
    }

    fn heap_bytes(&self) -> usize {
        self.boxes.heap_bytes() + bytes(&self.starts) + bytes(&self.ids) + bytes(&self.places)
    }
}

impl<S: RealSpace> Editable<S> for Sorted<S> {
    fn len(&self) -> usize {
        self.places.len()
    }

    fn push(&mut self, bounds: Aabb<S>) {
        let place = self.enqueue(self.len() as u32, bounds);
        append(&mut self.places, place);
        self.count_disorder();
    }

    fn set(&mut self, id: u32, bounds: Aabb<S>) {
        let (place, start) = (self.places[id as usize] as usize, bounds.min()[self.axis]);
        if place < self.starts.len() {
            let [before, after] = [place.wrapping_sub(1), place + 1].map(|neighbor| self.starts.get(neighbor));
            if before.is_some_and(|&before| start < before) || after.is_some_and(|&after| after < start) {
                self.vacate(place as u32);
                self.places[id as usize] = self.enqueue(id, bounds);
                return self.count_disorder();
            }
            self.starts[place] = start;
            self.extent.include(bounds);
        }
        self.boxes.set(place as u32, bounds);
    }

    fn swap_remove(&mut self, id: u32) {
        let place = self.places.swap_remove(id as usize);
        self.vacate(place);
        if let Some(&place) = self.places.get(id as usize) {
            self.ids[place as usize] = id;
        }
        self.count_disorder();
    }

    fn set_all(&mut self, boxes: &[Aabb<S>]) {
        let order = core::mem::take(&mut self.ids);
        self.sort(boxes, order.into_iter().filter(|&id| id != GONE));
    }
}

/// The variance of the centers along each axis, times their number.
fn variances<S: RealSpace>(boxes: &[Aabb<S>]) -> [f64; 3] {
    let Some(first) = boxes.first().map(|bounds| bounds.center()) else { return [0.0; 3] };
    let (mut sums, mut squares) = ([0.0; 3], [0.0; 3]);
    for center in boxes.iter().map(|bounds| bounds.center()) {
        for axis in 0..S::DIM {
            let offset = center[axis].to_f64() - first[axis].to_f64();
            sums[axis] += offset;
            squares[axis] += offset * offset;
        }
    }
    [0, 1, 2].map(|axis| squares[axis] - sums[axis] * sums[axis] / boxes.len() as f64)
}

/// An integer that is in the same order as the numbers.
#[inline(always)]
fn sortable<T: Real>(number: T) -> i64 {
    let bits = (number + T::ZERO).to_f64().to_bits() as i64;
    bits ^ (bits >> 63 & i64::MAX)
}

/// Sorts a list that is nearly in order. Gives up, and says so, if it is not.
fn insertion_sort<T: Copy + Ord>(list: &mut [T]) -> bool {
    let mut shifts = 0;
    for next in 1..list.len() {
        let (item, mut place) = (list[next], next);
        while place > 0 && item < list[place - 1] {
            list[place] = list[place - 1];
            place -= 1;
        }
        list[place] = item;
        shifts += next - place;
        if shifts / SHIFTS > next + 64 {
            return false;
        }
    }
    true
}
