//! Dynamic bodies that touch or are joined, and so must take their substeps together.
//!
//! Only the islands are stored that take more substeps than the least, or have asked for more. All others share the
//! lowest tier, where it does not matter who belongs with whom.

use crate::bodies::NONE;
use alloc::vec::Vec;
use carom_math::internal::Grow;
use core::ops::Range;

#[derive(Default)]
pub(crate) struct Island {
    pub tier: u8,
    /// Its bodies and constraints, and the highest tier that so many allow.
    pub size: u64,
    pub ceiling: u8,
    /// The greatest need of its constraints in this step.
    pub need: f64,
    /// The least tier in which it is to be solved again, since it has met another island; or 0.
    pub least: u8,
    /// Whether it is only a part of one that is too large to be worth the walk.
    pub is_partial: bool,
    members: Range<usize>,
    drivers: Range<usize>,
}

/// A body next to a member of an island.
pub(crate) enum Neighbor {
    Dynamic(u32),
    /// It moves along, but ties nothing together.
    Kinematic(u32),
}

#[derive(Default)]
pub(crate) struct Islands {
    pub list: Vec<Island>,
    members: Vec<u32>,
    drivers: Vec<u32>,
    /// For each body, its place in the list, or [`NONE`].
    places: Vec<u32>,
}

impl Islands {
    pub fn clear(&mut self) {
        self.members.drain(..).for_each(|body| self.places[body as usize] = NONE);
        self.drivers.clear();
        self.list.clear();
    }

    pub fn place_of(&self, body: u32) -> Option<usize> {
        self.places.get(body as usize).filter(|&&place| place != NONE).map(|&place| place as usize)
    }

    pub fn members(&self, island: &Island) -> &[u32] {
        &self.members[island.members.clone()]
    }

    /// The kinematic bodies that it touches or is joined to, some of them more than once.
    pub fn drivers(&self, island: &Island) -> &[u32] {
        &self.drivers[island.drivers.clone()]
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// Takes back the island that was added last.
    pub fn pop(&mut self) {
        if let Some(Island { members, drivers, .. }) = self.list.pop() {
            self.members.drain(members).for_each(|body| self.places[body as usize] = NONE);
            self.drivers.truncate(drivers.start);
        }
    }

    /// Adds an island of all that two others have, which are left empty. Gives its place.
    pub fn merge(&mut self, both: [usize; 2], ceiling: u8) -> usize {
        let (place, starts, mut size) = (self.list.len(), [self.members.len(), self.drivers.len()], 0);
        for old in both {
            let old = core::mem::take(&mut self.list[old]);
            self.members.extend_from_within(old.members);
            self.drivers.extend_from_within(old.drivers);
            size += old.size;
        }
        let (members, drivers) = (starts[0]..self.members.len(), starts[1]..self.drivers.len());
        self.members[members.clone()].iter().for_each(|&body| self.places[body as usize] = place as u32);
        self.list.push(Island { size, ceiling, members, drivers, ..Island::default() });
        place
    }

    /// Adds the island of a body that is in none, and gives its place.
    ///
    /// `visit` tells the neighbors of each member, and gives the ceiling for all that it has been shown. Once that is 0 the
    /// walk ends, and the island is left as a part of the whole. So is one that runs into such a part.
    pub fn add(&mut self, first: u32, mut visit: impl FnMut(u32, &mut dyn FnMut(Neighbor)) -> u8) -> usize {
        let (place, starts) = (self.list.len() as u32, [self.members.len(), self.drivers.len()]);
        let (mut done, mut ceiling, mut is_whole) = (starts[0], u8::MAX, true);
        *self.places.grow_to(first, NONE) = place;
        self.members.push(first);
        while let Some(&member) = self.members.get(done).filter(|_| ceiling > 0 && is_whole) {
            done += 1;
            ceiling = visit(member, &mut |neighbor| match neighbor {
                Neighbor::Kinematic(body) => self.drivers.push(body),
                Neighbor::Dynamic(body) => match self.places.grow_to(body, NONE) {
                    found @ &mut NONE => {
                        *found = place;
                        self.members.push(body);
                    }
                    found => is_whole &= *found == place,
                },
            });
        }
        let (members, drivers) = (starts[0]..self.members.len(), starts[1]..self.drivers.len());
        let ceiling = if is_whole { ceiling } else { 0 };
        self.list.push(Island { ceiling, members, drivers, ..Island::default() });
        place as usize
    }
}
