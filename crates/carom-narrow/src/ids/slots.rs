//! Storage that gives out ids.

use super::{Key, Origin};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use core::ops::{Index, IndexMut};

/// Values that keep their index. The slot of a removed one is used again, under a new [`Key`].
#[derive(Debug)]
pub struct Slots<T> {
    pub(super) values: Vec<Option<T>>,
    pub(super) generations: Vec<u32>,
    pub(super) free: Vec<u32>,
    pub(super) reserved: usize,
    pub(super) origin: Origin,
}

reused!([T: Clone] Slots<T> { values, generations, free, reserved, origin });

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self::reserving(0)
    }
}

impl<T> Slots<T> {
    /// No values, and the first `reserved` slots never used.
    pub fn reserving(reserved: usize) -> Self {
        let (values, generations) = ((0..reserved).map(|_| None).collect(), alloc::vec![0; reserved]);
        Self { values, generations, free: Vec::new(), reserved, origin: Origin::new() }
    }

    /// How many values there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.values.len() - self.free.len() - self.reserved
    }

    /// Stores `value`, and gives its index.
    #[inline]
    pub fn insert(&mut self, value: T) -> u32 {
        let Some(index) = self.free.pop() else {
            self.values.grow_by(Some(value));
            self.generations.grow_by(0);
            return self.values.len() as u32 - 1;
        };
        self.values[index as usize] = Some(value);
        index
    }

    /// Takes the value out of a slot that is in use.
    #[inline]
    pub fn remove(&mut self, index: u32) -> T {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
        self.free.push(index);
        self.values[index as usize].take().expect("the slot is in use")
    }

    /// The key of a slot that is in use.
    #[inline]
    pub fn key(&self, index: u32) -> Key {
        Key { index, generation: self.generations[index as usize], origin: self.origin }
    }

    /// The index of `key`, if its value is still there, and it is not known to be a key of other slots.
    #[inline]
    pub fn find(&self, key: Key) -> Option<u32> {
        (self.get(key.index).is_some() && self.key(key.index).is_same(key)).then_some(key.index)
    }

    /// The value in a slot, if that is in use.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.values.get(index as usize)?.as_ref()
    }

    /// Asks for a slot ahead of its use. There need be none at `index`.
    #[inline(always)]
    pub fn fetch(&self, index: u32) {
        fetch_item(self.values.as_ptr(), index);
    }

    /// All slots, to change their values but not to fill or empty any, and [`Self::key`].
    #[inline]
    pub fn open(&mut self) -> (&mut [Option<T>], impl Fn(u32) -> Key + Sync) {
        let (generations, origin) = (self.generations.as_slice(), self.origin);
        (&mut self.values, move |index: u32| Key { index, generation: generations[index as usize], origin })
    }

    /// The slots that are in use, in rising order.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.values).filter_map(|(index, value)| value.as_ref().map(|_| index))
    }
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        self.values[index as usize].as_ref().expect("the slot is in use")
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.values[index as usize].as_mut().expect("the slot is in use")
    }
}
