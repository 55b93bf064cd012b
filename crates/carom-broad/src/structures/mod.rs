//! The structures behind the indexes. Each knows its boxes by ids from 0 up, without gaps, and takes them as valid.

pub(crate) mod cells;
pub(crate) mod flat;
pub(crate) mod sweep;
pub(crate) mod trees;

use crate::search::{Pairs, Probe, Search, Visitor};
use alloc::vec::Vec;
use carom_math::RealSpace;
use carom_shapes::Aabb;
use core::ops::ControlFlow;

pub(crate) trait Structure<S: RealSpace>: Default {
    /// Holds `boxes`, in place of all that it held.
    fn build(&mut self, boxes: &[Aabb<S>]);
    fn get(&self, id: u32) -> Aabb<S>;
    /// Offers `search` every box that may pass, once.
    fn search(&self, search: &mut Search<S, impl Probe<S>, impl Visitor<S>>);
    /// Adds every pair that overlaps, once.
    fn pairs(&self, pairs: &mut Pairs) -> ControlFlow<()>;
    /// Shows `visit` the box and the depth of each cell or node.
    fn cells(&self, visit: &mut dyn FnMut(Aabb<S>, u32));
    fn heap_bytes(&self) -> usize;
}

pub(crate) trait Editable<S: RealSpace>: Structure<S> {
    fn len(&self) -> usize;
    /// Adds a box under the next id.
    fn push(&mut self, bounds: Aabb<S>);
    fn set(&mut self, id: u32, bounds: Aabb<S>);
    /// Removes a box, and gives its id to the last one.
    fn swap_remove(&mut self, id: u32);
    /// Gives every id a new box.
    fn set_all(&mut self, boxes: &[Aabb<S>]);

    /// The box of each id.
    fn boxes(&self) -> Vec<Aabb<S>> {
        (0..self.len() as u32).map(|id| self.get(id)).collect()
    }
}
