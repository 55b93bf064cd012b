//! The structure-of-arrays form: any number of values, stored in lanes.

mod kernels;
mod transpose;
mod vectors;

use crate::{Mask, Packed, Scalar};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

/// A growable list of values that are stored a register at a time: a register of x, one of y, one of z, and so on.
///
/// `W` is a type in lanes, such as `Vec3<F32x8>`, and the items are its [`Packed::Single`]. The aliases, such as
/// [`d3::Vec3Batch`](crate::d3::Vec3Batch), choose the widest lanes that the build has. No result depends on that.
///
/// A kernel is a function of `W`, written like one of a single value. It must treat each lane on its own. Spare lanes
/// of the last register repeat the last item, so that a kernel sees only values that were put in.
///
/// ```
/// use carom_math::d3::*;
///
/// let points = Vec3Batch::from_iter([[3.0, 4.0, 0.0], [0.0, 0.0, 2.0], [6.0, 8.0, 0.0]]);
/// let lamp = Vec3Lanes::splat(Vec3::ZERO);
/// assert_eq!(points.map(|point| point.distance(lamp)).to_vec(), [5.0, 2.0, 10.0]);
/// assert_eq!(points.least(|point| point.distance(lamp)), Some((1, 2.0)));
/// ```
#[derive(Clone, PartialEq)]
pub struct Batch<W: Packed> {
    registers: Vec<W>,
    len: usize,
}

impl<W: Packed> Batch<W> {
    const WIDTH: usize = W::Scalar::WIDTH;

    /// A batch with no items.
    pub const fn new() -> Self {
        Self { registers: Vec::new(), len: 0 }
    }

    /// A batch with no items, and room for `items`.
    pub fn with_capacity(items: usize) -> Self {
        Self { registers: Vec::with_capacity(items.div_ceil(Self::WIDTH)), len: 0 }
    }

    /// A batch of these items.
    pub fn from_slice(items: &[W::Single]) -> Self {
        let mut batch = Self::new();
        batch.copy_from(items);
        batch
    }

    /// Replaces all items, and keeps the memory.
    pub fn copy_from(&mut self, items: &[W::Single]) {
        self.resize_for_writing(items.len());
        transpose::to_lanes(items, &mut self.registers);
    }

    /// The items.
    pub fn to_vec(&self) -> Vec<W::Single> {
        let mut items = Vec::new();
        self.copy_to(&mut items);
        items
    }

    /// Replaces the contents of `items` by the items, and keeps its memory.
    pub fn copy_to(&self, items: &mut Vec<W::Single>) {
        items.resize(self.len, bytemuck::Zeroable::zeroed());
        transpose::from_lanes(&self.registers, items);
    }

    /// The number of items.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The registers, for loops that no method here covers. The last may have spare lanes.
    pub fn registers(&self) -> &[W] {
        &self.registers
    }

    /// One item, if there is one at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<W::Single> {
        (index < self.len).then(|| self.item(index))
    }

    /// The items in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = W::Single> + DoubleEndedIterator + Clone + '_ {
        (0..self.len).map(|index| self.item(index))
    }

    /// Puts `item` in the place of that at `index`, and returns the old one. If there is none, nothing changes.
    #[inline]
    #[must_use = "`None` means that there is no such item"]
    pub fn replace(&mut self, index: usize, item: impl Into<W::Single>) -> Option<W::Single> {
        let old = self.get(index)?;
        self.registers[index / Self::WIDTH].set_lane(index % Self::WIDTH, item.into());
        if index + 1 == self.len {
            self.fill_spare_lanes();
        }
        Some(old)
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: impl Into<W::Single>) {
        let (item, lane) = (item.into(), self.len % Self::WIDTH);
        match self.registers.last_mut() {
            Some(last) if lane > 0 => fill_from(last, lane, item),
            _ => self.registers.push(W::splat(item)),
        }
        self.len += 1;
    }

    /// Removes the last item and returns it, if there is one.
    pub fn pop(&mut self) -> Option<W::Single> {
        let last = self.get(self.len.checked_sub(1)?);
        self.truncate(self.len - 1);
        last
    }

    /// Removes the item at `index` and returns it, if there is one. The last item takes its place.
    pub fn swap_remove(&mut self, index: usize) -> Option<W::Single> {
        self.get(index)?;
        let last = self.pop()?;
        self.replace(index, last).or(Some(last))
    }

    /// Removes all but the first `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.resize_for_writing(len.min(self.len));
        self.fill_spare_lanes();
    }

    /// Removes all items, and keeps the memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    #[inline(always)]
    fn item(&self, index: usize) -> W::Single {
        self.registers[index / Self::WIDTH].lane(index % Self::WIDTH)
    }

    /// New registers and spare lanes are left for the caller to fill.
    #[inline]
    fn resize_for_writing(&mut self, len: usize) {
        self.registers.resize(len.div_ceil(Self::WIDTH), W::zeroed());
        self.len = len;
    }

    #[inline]
    fn fill_spare_lanes(&mut self) {
        if let (Some(last), used @ 1..) = (self.registers.last_mut(), self.len % Self::WIDTH) {
            fill_from(last, used, last.lane(used - 1));
        }
    }
}

/// Puts `item` in the lanes from `first` on.
#[inline(always)]
fn fill_from<W: Packed>(register: &mut W, first: usize, item: W::Single) {
    let lanes = W::Scalar::from_lanes(|lane| Scalar::of(lane as f64));
    *register = lanes.less(Scalar::of(first as f64)).select(*register, W::splat(item));
}

impl<W: Packed> Default for Batch<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Packed> Debug for Batch<W> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

impl<W: Packed, I: Into<W::Single>> Extend<I> for Batch<W> {
    fn extend<Items: IntoIterator<Item = I>>(&mut self, items: Items) {
        let items = items.into_iter();
        self.registers.reserve(items.size_hint().0.div_ceil(Self::WIDTH));
        items.for_each(|item| self.push(item));
    }
}

impl<W: Packed, I: Into<W::Single>> FromIterator<I> for Batch<W> {
    fn from_iter<Items: IntoIterator<Item = I>>(items: Items) -> Self {
        let mut batch = Self::new();
        batch.extend(items);
        batch
    }
}
