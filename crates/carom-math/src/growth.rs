//! Lists that grow by a quarter. Those of a world hold most of its memory, and doubling would leave a third of it unused.

use alloc::vec::Vec;

/// Ways to lengthen a list that leave it little spare room.
pub trait Grow<T> {
    /// Adds an item at the end.
    fn grow_by(&mut self, item: T);

    /// Adds copies of `filler` until there is an item at `index`, and gives that.
    fn grow_to(&mut self, index: u32, filler: T) -> &mut T
    where
        T: Clone;
}

impl<T> Grow<T> for Vec<T> {
    #[inline(always)]
    fn grow_by(&mut self, item: T) {
        make_room(self, self.len() + 1);
        self.push(item);
    }

    #[inline(always)]
    fn grow_to(&mut self, index: u32, filler: T) -> &mut T
    where
        T: Clone,
    {
        lengthen(self, index as usize + 1, filler);
        &mut self[index as usize]
    }
}

#[inline(always)]
pub(crate) fn lengthen<T: Clone>(list: &mut Vec<T>, len: usize, filler: T) {
    if len > list.len() {
        make_room(list, len);
        list.resize(len, filler);
    }
}

#[inline(always)]
fn make_room<T>(list: &mut Vec<T>, len: usize) {
    if len > list.capacity() {
        list.reserve_exact(len - list.len() + (len / 4).max(256 / size_of::<T>().max(1)));
    }
}
