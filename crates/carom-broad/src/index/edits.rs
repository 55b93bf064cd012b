//! The edits of every index over boxes but the one that is built once.

use super::{EditableParts, checked_box, checked_boxes};
use crate::structures::{Editable, Structure};
use crate::{IndexError, IndexKey, IndexSpace, SpatialIndex};
use alloc::vec::Vec;
use carom_shapes::Aabb;
use core::borrow::Borrow;

/// Once an edit concerns one box in this many, it is cheaper to treat all of them at once.
const BULK: usize = 4;

/// The edits of an index over boxes. One that gives an error has changed nothing.
///
/// Now and then an edit also tidies the index, so a single one may take as long as building it. Spread over the edits
/// that made it necessary, that is a small cost for each.
///
/// ```
/// use carom_broad::d3::*;
///
/// let cube = |x: f32| Aabb::new([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]);
/// let mut index = SpatialHash::default();
/// index.insert("player", cube(0.0)?)?;
/// index.insert("door", cube(5.0)?)?;
/// index.update("player", cube(4.5)?)?;
///
/// let mut pairs = Vec::new();
/// index.pairs(&mut pairs);
/// assert_eq!(pairs, [["door", "player"]]);
/// assert!(index.remove("ghost").is_err());
/// # Ok::<(), IndexError>(())
/// ```
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait EditableIndex<S: IndexSpace, K: IndexKey>: SpatialIndex<S, K> + EditableParts<S, K> + Default {
    /// Adds a box under a key that is not yet there.
    ///
    /// # Errors
    ///
    /// If the key is taken, the box is not valid, or the index is [full](crate::limits::MAX_ITEMS).
    #[inline]
    fn insert(&mut self, key: K, bounds: Aabb<S>) -> Result<(), IndexError> {
        let (bounds, (keys, structure)) = (checked_box(key, bounds)?, self.parts_mut());
        keys.push(key)?;
        (Self::edits().push)(structure, bounds);
        Ok(())
    }

    /// Adds many boxes, under keys that are not yet there. It is faster than adding them one by one.
    ///
    /// # Errors
    ///
    /// If a key is taken or comes twice, a box is not valid, or the index would be over
    /// [full](crate::limits::MAX_ITEMS).
    fn insert_many(&mut self, boxes: impl IntoIterator<Item: Borrow<(K, Aabb<S>)>>) -> Result<(), IndexError> {
        let (keys, structure) = self.parts_mut();
        let boxes = keys.extend(checked_boxes(boxes))?;
        if boxes.len() <= structure.len() / BULK {
            boxes.into_iter().for_each(|bounds| (Self::edits().push)(structure, bounds));
        } else {
            let boxes = [structure.boxes(), boxes].concat();
            (Self::work().build)(structure, &boxes);
        }
        Ok(())
    }

    /// Moves or resizes the box of a key that is there.
    ///
    /// # Errors
    ///
    /// If the key is not there, or the box is not valid.
    #[inline]
    fn update(&mut self, key: K, bounds: Aabb<S>) -> Result<(), IndexError> {
        let (keys, structure) = self.parts_mut();
        (Self::edits().set)(structure, keys.locate(key)?, checked_box(key, bounds)?);
        Ok(())
    }

    /// Moves or resizes the boxes of many keys that are there. A key that comes twice gets its last box.
    ///
    /// # Errors
    ///
    /// If a key is not there, or a box is not valid.
    fn update_many(&mut self, boxes: impl IntoIterator<Item: Borrow<(K, Aabb<S>)>>) -> Result<(), IndexError> {
        let ((keys, structure), boxes) = (self.parts_mut(), checked_boxes(boxes));
        let (mut moves, mut next) = (Vec::with_capacity(boxes.size_hint().0.min(structure.len())), 0);
        for item in boxes {
            let (key, bounds) = item?;
            // Keys often come in the order in which they were inserted.
            let id = if keys.list().get(next as usize) == Some(&key) { next } else { keys.locate(key)? };
            moves.push((id, bounds));
            next = id + 1;
        }
        if moves.len() <= structure.len() / BULK {
            moves.into_iter().for_each(|(id, bounds)| (Self::edits().set)(structure, id, bounds));
        } else {
            let mut boxes = structure.boxes();
            moves.into_iter().for_each(|(id, bounds)| boxes[id as usize] = bounds);
            (Self::edits().set_all)(structure, &boxes);
        }
        Ok(())
    }

    /// Gives every key the box `bounds(key)`. It is the fastest way when most boxes move.
    ///
    /// # Errors
    ///
    /// If a box is not valid.
    fn update_all(&mut self, mut bounds: impl FnMut(K) -> Aabb<S>) -> Result<(), IndexError> {
        let (keys, structure) = self.parts_mut();
        let boxes: Vec<_> = keys.list().iter().map(|&key| bounds(key)).collect();
        keys.list().iter().zip(&boxes).try_for_each(|(&key, &bounds)| checked_box(key, bounds).map(drop))?;
        (Self::edits().set_all)(structure, &boxes);
        Ok(())
    }

    /// Takes out a key that is there, and returns its box.
    ///
    /// # Errors
    ///
    /// If the key is not there.
    fn remove(&mut self, key: K) -> Result<Aabb<S>, IndexError> {
        let (keys, structure) = self.parts_mut();
        let id = keys.locate(key)?;
        let bounds = structure.get(id);
        keys.swap_remove(id);
        (Self::edits().swap_remove)(structure, id);
        if keys.shrink() {
            let boxes = structure.boxes();
            (Self::work().build)(structure, &boxes);
        }
        Ok(bounds)
    }

    /// Takes out every box, and keeps the options.
    fn clear(&mut self) {
        let (keys, structure) = self.parts_mut();
        *keys = Default::default();
        (Self::work().build)(structure, &[]);
    }
}
