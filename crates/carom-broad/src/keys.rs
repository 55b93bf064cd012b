//! Turns the user's keys into ids from 0 up, without gaps, which are all that the structures know.

use crate::IndexError;
use crate::limits::MAX_ITEMS;
use crate::memory::{append, bytes};
use alloc::format;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::{Hash, Hasher};
use hashbrown::HashTable;

/// What can name an item of an index: an integer, an entity, a handle. Every such type has this trait.
///
/// A key costs the same whatever its value. Its order breaks ties, and its hash affects no result.
pub trait IndexKey: Copy + Ord + Hash + Debug {}

impl<K: Copy + Ord + Hash + Debug> IndexKey for K {}

#[derive(Clone, Debug)]
pub(crate) struct Keys<K> {
    /// The key of each id.
    list: Vec<K>,
    /// The ids, by the hash of their keys. It stays empty while keys only come, and in rising order, so an index
    /// that is built once from numbered items never pays for it.
    table: HashTable<u32>,
}

impl<K> Default for Keys<K> {
    fn default() -> Self {
        Self { list: Vec::new(), table: HashTable::new() }
    }
}

impl<K: IndexKey> Keys<K> {
    /// The key of each id.
    #[inline(always)]
    pub fn list(&self) -> &[K] {
        &self.list
    }

    #[inline]
    pub fn find(&self, key: K) -> Option<u32> {
        if self.table.is_empty() {
            return self.list.binary_search(&key).ok().map(|id| id as u32);
        }
        self.table.find(hash(key), |&id| self.list[id as usize] == key).copied()
    }

    /// The id of a key that is about to be edited.
    #[inline]
    pub fn locate(&mut self, key: K) -> Result<u32, IndexError> {
        self.fill_table();
        self.find(key).ok_or_else(|| IndexError::NoSuchKey { key: format!("{key:?}") })
    }

    /// Gives `key` the next id.
    #[inline]
    pub fn push(&mut self, key: K) -> Result<u32, IndexError> {
        self.check_room(1)?;
        if !self.table.is_empty() || self.list.last().is_some_and(|&last| key <= last) {
            self.fill_table();
            if self.find(key).is_some() {
                return Err(IndexError::DuplicateKey { key: format!("{key:?}") });
            }
            self.table.insert_unique(hash(key), self.list.len() as u32, |&id| hash(self.list[id as usize]));
        }
        Ok(append(&mut self.list, key))
    }

    /// Gives ids to the keys of all `items`, or on an error to none. Returns what came with the keys.
    pub fn extend<V>(&mut self, items: impl Iterator<Item = Result<(K, V), IndexError>>) -> Result<Vec<V>, IndexError> {
        let (before, expected) = (self.list.len(), items.size_hint().0);
        self.check_room(expected)?;
        // The user's iterator runs to its end before anything changes, since it may panic.
        let (mut keys, mut values) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
        for item in items {
            let (key, value) = item?;
            self.check_room(keys.len() + 1)?;
            keys.push(key);
            values.push(value);
        }
        if keys.len() > before {
            self.list.reserve_exact(keys.len());
            if self.table.is_empty() && self.list.last().into_iter().chain(&keys).is_sorted_by(|a, b| a < b) {
                self.list.append(&mut keys);
            }
        }
        let outcome = keys.into_iter().try_for_each(|key| self.push(key).map(drop));
        while outcome.is_err() && self.list.len() > before {
            self.swap_remove(self.list.len() as u32 - 1);
        }
        outcome.map(|()| values)
    }

    /// Removes a key, and gives its id to the last one.
    pub fn swap_remove(&mut self, id: u32) {
        self.fill_table();
        let last = self.list.len() as u32 - 1;
        if let Ok(entry) = self.table.find_entry(hash(self.list[id as usize]), |&other| other == id) {
            entry.remove();
        }
        if let Some(entry) = self.table.find_mut(hash(self.list[last as usize]), |&other| other == last) {
            *entry = id;
        }
        self.list.swap_remove(id as usize);
    }

    /// Gives memory back if most of the keys have gone, and says whether it did.
    pub fn shrink(&mut self) -> bool {
        let is_sparse = self.list.capacity() > 4 * self.list.len() + 64;
        if is_sparse {
            self.list.shrink_to_fit();
            self.table.shrink_to_fit(|&id| hash(self.list[id as usize]));
        }
        is_sparse
    }

    pub fn heap_bytes(&self) -> usize {
        bytes(&self.list) + self.table.allocation_size()
    }

    #[inline]
    fn check_room(&self, more: usize) -> Result<(), IndexError> {
        if more <= MAX_ITEMS - self.list.len() {
            Ok(())
        } else {
            Err(IndexError::TooMany { what: "items", max: MAX_ITEMS })
        }
    }

    #[inline]
    fn fill_table(&mut self) {
        if self.table.is_empty() {
            let hash_of = |&id: &u32| hash(self.list[id as usize]);
            self.table.reserve(self.list.len(), hash_of);
            for id in 0..self.list.len() as u32 {
                self.table.insert_unique(hash_of(&id), id, hash_of);
            }
        }
    }
}

/// A fast hash. It is no defense against keys that are chosen to collide.
#[inline(always)]
pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut mixer = Mixer(0x243f_6a88_85a3_08d3);
    value.hash(&mut mixer);
    mixer.finish()
}

/// Multiplies each word by 2⁶⁴ over the golden ratio, and folds the high half of the product onto the low.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
