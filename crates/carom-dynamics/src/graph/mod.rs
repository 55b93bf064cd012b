//! Constraints in colors, so that a register of them can be solved at once.
//!
//! A constraint keeps its color and its lane from step to step; only those that begin or end are touched. Within a
//! color the order does not matter, so the result is the same at any width.

mod bundle;
mod links;

use crate::WorldSpace;
use crate::bodies::{Bodies, SINK};
use alloc::vec::Vec;
use bundle::{Color, Lane};
use carom_math::{Packed, Space};
use carom_narrow::internal::Slots;

pub(crate) use bundle::Bundle;
pub(crate) use links::Links;

/// A kind of constraint: what it stores.
pub(crate) trait Kind: Copy {
    type Kept<W: Space>: Packed<Scalar = W::Scalar, Single = Self::Kept<W::Single>>;
    type Work<W: Space>: Packed;
}

const COLORS: u32 = u32::BITS;

/// All constraints of one kind, each under the index of the contact or joint that owns it.
#[derive(Clone)]
pub(crate) struct Graph<S: WorldSpace, K: Kind> {
    pub colors: [Color<S::Wide, K>; COLORS as usize],
    /// Those that found no color. They are solved one by one, by the same kernels.
    pub overflow: Color<S, K>,
    /// Those of sleeping bodies.
    parked: Slots<K::Kept<S>>,
    places: Vec<Place>,
    /// For each body, a bit for each color that it is in.
    used: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Place {
    Colored { color: u8, slot: u32 },
    Overflow(u32),
    Parked(u32),
}

/// Runs the body on every color of a graph that is not empty, and so at both widths.
macro_rules! each_color {
    ($graph:expr, |$color:ident| $body:expr) => {{
        for $color in $graph.colors.iter_mut().filter(|color| !color.owners.is_empty()) {
            $body;
        }
        let $color = &mut $graph.overflow;
        $body;
    }};
}

/// Runs the body on every bundle of a graph, in the order of the colors, and if asked for with its lanes' owners.
macro_rules! each_bundle {
    ($graph:expr, |$bundle:ident, $owners:ident| $body:expr) => {
        $crate::graph::each_color!($graph, |color| for ($bundle, $owners) in color.with_owners() {
            $body;
        })
    };
    ($graph:expr, |$bundle:ident| $body:expr) => {
        $crate::graph::each_color!($graph, |color| for $bundle in &mut color.bundles {
            $body;
        })
    };
}
pub(crate) use {each_bundle, each_color};

impl<S: WorldSpace, K: Kind> Default for Graph<S, K> {
    fn default() -> Self {
        let (colors, overflow, parked, places, used) = Default::default();
        Self { colors, overflow, parked, places, used }
    }
}

impl<S: WorldSpace, K: Kind> Graph<S, K> {
    pub fn insert(&mut self, owner: u32, ends: [u32; 2], bodies: &Bodies<S>, kept: K::Kept<S>) {
        let write = ends.map(|body| if bodies.is_dynamic(body) { body } else { SINK });
        self.used.resize(self.used.len().max(write[0].max(write[1]) as usize + 1), 0);
        let taken = self.used[write[0] as usize] | self.used[write[1] as usize];
        let lane = Lane { owner, read: ends, write, kept };
        let place = if taken == u32::MAX {
            Place::Overflow(self.overflow.push(lane))
        } else {
            // What cannot give way takes the last colors and so has the last word: nothing is pressed through a floor.
            let color = if write.contains(&SINK) { COLORS - 1 - taken.leading_ones() } else { taken.trailing_ones() };
            self.toggle(write, color as u8);
            Place::Colored { color: color as u8, slot: self.colors[color as usize].push(lane) }
        };
        self.places.resize(self.places.len().max(owner as usize + 1), place);
        self.places[owner as usize] = place;
    }

    pub fn remove(&mut self, owner: u32) {
        let place = self.places[owner as usize];
        let moved = match place {
            Place::Colored { color, slot } => {
                let (written, moved) = self.colors[color as usize].swap_remove(slot);
                self.toggle(written, color);
                moved
            }
            Place::Overflow(slot) => self.overflow.swap_remove(slot).1,
            Place::Parked(slot) => {
                self.parked.remove(slot);
                None
            }
        };
        if let Some(moved) = moved {
            self.places[moved as usize] = place;
        }
    }

    #[inline(always)]
    pub fn get(&self, owner: u32) -> K::Kept<S> {
        match self.places[owner as usize] {
            Place::Colored { color, slot } => self.colors[color as usize].get(slot),
            Place::Overflow(slot) => self.overflow.get(slot),
            Place::Parked(slot) => self.parked[slot],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, owner: u32, kept: K::Kept<S>) {
        match self.places[owner as usize] {
            Place::Colored { color, slot } => self.colors[color as usize].set(slot, kept),
            Place::Overflow(slot) => self.overflow.set(slot, kept),
            Place::Parked(slot) => self.parked[slot] = kept,
        }
    }

    /// Takes a constraint out of the solver's way, with its impulses kept.
    pub fn park(&mut self, owner: u32) {
        if !matches!(self.places[owner as usize], Place::Parked(_)) {
            let kept = self.get(owner);
            self.remove(owner);
            self.places[owner as usize] = Place::Parked(self.parked.insert(kept));
        }
    }

    pub fn unpark(&mut self, owner: u32, ends: [u32; 2], bodies: &Bodies<S>) {
        if let Place::Parked(slot) = self.places[owner as usize] {
            let kept = self.parked.remove(slot);
            self.insert(owner, ends, bodies, kept);
        }
    }

    /// How many constraints a body is in, if none of them is with something that cannot give way; or else 0.
    #[inline]
    pub fn floating_degree(&self, body: u32) -> u32 {
        self.used
            .get(body as usize)
            .filter(|&&colors| colors >> (COLORS / 2) == 0)
            .map_or(0, |colors| colors.count_ones())
    }

    /// Visits the two bodies of each constraint that has a color.
    #[inline(always)]
    pub fn for_each_ends(&self, mut visit: impl FnMut([u32; 2])) {
        self.colors
            .iter()
            .flat_map(|color| &color.bundles)
            .for_each(|bundle| bundle.ends.bodies().for_each(&mut visit));
    }

    /// How many constraints are solved, in how many colors, and how many of them one by one.
    pub fn census(&self) -> [usize; 3] {
        let sizes = || self.colors.iter().map(|color| color.owners.len());
        let alone = self.overflow.owners.len();
        [sizes().sum::<usize>() + alone, sizes().filter(|&size| size > 0).count(), alone]
    }

    fn toggle(&mut self, written: [u32; 2], color: u8) {
        written.into_iter().filter(|&body| body != SINK).for_each(|body| self.used[body as usize] ^= 1 << color);
    }
}
