//! Ids as bytes, and all that decides which ids come next.

use super::{Key, Origin, Slots};
use alloc::vec::Vec;
use carom_shapes::internal::{Loaded, Reader, Writer};

impl Key {
    /// Writes the slot, and then the generation.
    pub fn save(self, out: &mut Writer) {
        out.whole(self.index);
        out.whole(self.generation);
    }

    /// Reads that. It need not name anything.
    pub fn load<Id: From<Self>>(input: &mut Reader<'_>) -> Loaded<Id> {
        Ok(Self { index: input.whole()?, generation: input.whole()?, origin: Origin::UNKNOWN }.into())
    }
}

/// Whether each slot was in use when it was saved, and is yet to be filled again.
pub struct Unfilled(Vec<bool>);

impl<T> Slots<T> {
    /// Writes the generation of each slot, and then the free ones in the reverse of the order in which they are used.
    pub fn save_layout(&self, out: &mut Writer) {
        out.list(self.generations[self.reserved..].iter().copied(), Writer::whole);
        out.list(self.free.iter().copied(), Writer::whole);
    }

    /// Gives that to slots that were never used. They take the keys of any origin, since those of the saved ones must hold.
    pub fn load_layout(&mut self, input: &mut Reader<'_>) -> Loaded<Unfilled> {
        self.origin = Origin::UNKNOWN;
        self.generations.append(&mut input.list(Reader::whole)?);
        self.values.resize_with(self.generations.len(), || None);
        let mut unfilled = Unfilled((0..self.values.len()).map(|index| index >= self.reserved).collect());
        self.free = input.list(|input| unfilled.take(input))?;
        Ok(unfilled)
    }

    /// Has the next value put in a slot that [`Unfilled::take`] gave.
    pub fn steer(&mut self, index: u32) {
        self.free.push(index);
    }

    /// Reads the index of a slot that is in use, which names `what`.
    pub fn load_index(&self, what: &str, input: &mut Reader<'_>) -> Loaded<u32> {
        let index = input.whole()?;
        input.require(self.get(index).is_some(), format_args!("there is no {what} {index}")).map(|()| index)
    }
}

impl Unfilled {
    /// Reads one of them.
    pub fn take(&mut self, input: &mut Reader<'_>) -> Loaded<u32> {
        let index = input.below(self.0.len(), "a slot")?;
        let is_unfilled = core::mem::take(&mut self.0[index as usize]);
        input.require(is_unfilled, format_args!("slot {index} is taken")).map(|()| index)
    }

    /// Checks that none is left.
    pub fn finish(self, input: &Reader<'_>) -> Loaded<()> {
        let left = self.0.iter().position(|&is_unfilled| is_unfilled);
        left.map_or(Ok(()), |index| Err(input.invalid(format_args!("slot {index} is neither free nor filled"))))
    }
}
