//! Constraints in colors, so that a register of them can be solved at once.
//!
//! A constraint keeps its color and its lane from step to step; only those that begin or end are touched. Within a
//! color the order does not matter, so the result is the same at any width.

mod bundle;
mod links;
#[cfg(feature = "serde")]
mod saved;

use crate::WorldSpace;
use crate::bodies::{Bodies, SINK};
use crate::crew::{Crew, Outputs, Shared};
use alloc::vec::Vec;
use bundle::{Color, Lane};
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use carom_math::{Packed, Scalar, Space};
use carom_narrow::internal::Slots;

pub(crate) use bundle::Bundle;
pub(crate) use links::Links;
#[cfg(feature = "serde")]
pub(crate) use saved::Seating;

/// A kind of constraint: what it stores.
pub(crate) trait Kind: Copy {
    /// So many of them are worth a share of their own in a pass.
    const GRAIN: usize;
    type Kept<W: Space>: Packed<Scalar = W::Scalar, Single = Self::Kept<W::Single>>;
    type Work<W: Space>: Packed;

    /// The [`Softness::scale`](crate::mechanics::Softness) of each lane in this step.
    fn scale<W: Space>(work: &mut Self::Work<W>) -> &mut W::Scalar;
}

const COLORS: u32 = u32::BITS;

/// All constraints of one kind, each under the index of the contact or joint that owns it.
pub(crate) struct Graph<S: WorldSpace, K: Kind> {
    pub colors: [Color<S::Wide, K>; COLORS as usize],
    /// Those that found no color. They are solved one by one, by the same kernels.
    pub overflow: Color<S, K>,
    /// Those of sleeping bodies.
    parked: Slots<K::Kept<S>>,
    places: Vec<Place>,
    pub degrees: Degrees,
}

reused!([S: WorldSpace, K: Kind] Graph<S, K> { colors, overflow, parked, places, degrees });

/// For each body, a bit for each color that it is in.
#[derive(Default)]
pub(crate) struct Degrees {
    used: Vec<u32>,
}

reused!([] Degrees { used });

impl Degrees {
    /// How many constraints with a color a dynamic body is in.
    #[inline(always)]
    pub fn of(&self, body: u32) -> u32 {
        self.used.get(body as usize).map_or(0, |colors| colors.count_ones())
    }
}

#[derive(Clone, Copy)]
enum Place {
    Colored { color: u8, slot: u32 },
    Overflow(u32),
    Parked(u32),
}

/// Runs the body on every bundle of a graph, one color after another, and so at both widths. If asked for, it also gets
/// the owners of the lanes and one of some outputs.
macro_rules! each_bundle {
    ($crew:expr, $graph:expr, |$bundle:ident| $body:expr) => {
        each_bundle!($crew, $graph, |$bundle, _| $body)
    };
    ($crew:expr, $graph:expr, |$bundle:ident, $owners:pat_param| $body:expr) => {
        each_bundle!($crew, $graph, &mut $crate::crew::Outputs::default(), |$bundle, $owners, ()| $body)
    };
    ($crew:expr, $graph:expr, $outputs:expr, |$bundle:ident, $owners:pat_param, $output:pat_param| $body:expr) => {{
        for color in $graph.colors.iter_mut().filter(|color| !color.owners.is_empty()) {
            color.each($crew, $outputs, |$bundle, $owners, $output| $body);
        }
        $graph.overflow.each($crew, $outputs, |$bundle, $owners, $output| $body);
    }};
}
pub(crate) use each_bundle;

/// The constraints of a graph, for threads that each have their own.
pub(crate) struct SharedGraph<'a, S: WorldSpace, K: Kind> {
    colors: [Shared<'a, Bundle<S::Wide, K>>; COLORS as usize],
    overflow: Shared<'a, Bundle<S, K>>,
    parked: Shared<'a, Option<K::Kept<S>>>,
    places: &'a [Place],
}

impl<S: WorldSpace, K: Kind> SharedGraph<'_, S, K> {
    /// Asks for what tells where a constraint is.
    #[inline(always)]
    pub fn fetch_place(&self, owner: u32) {
        fetch_item(self.places.as_ptr(), owner);
    }

    /// Asks for a constraint, unless it is in the bundle that was asked for `last`.
    #[inline(always)]
    pub fn fetch(&self, owner: u32, last: &mut (u8, u32)) {
        if let Some(&Place::Colored { color, slot }) = self.places.get(owner as usize) {
            let number = slot / <S::Wide as Space>::Scalar::WIDTH as u32;
            if core::mem::replace(last, (color, number)) != (color, number) {
                self.colors[color as usize].fetch_kept(number);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, owner: u32) -> K::Kept<S> {
        match self.places[owner as usize] {
            Place::Colored { color, slot } => self.colors[color as usize].lane(slot),
            Place::Overflow(slot) => self.overflow.lane(slot),
            Place::Parked(slot) => self.parked.with_slot(slot, |kept| *kept),
        }
    }

    #[inline(always)]
    pub fn set(&self, owner: u32, kept: K::Kept<S>) {
        match self.places[owner as usize] {
            Place::Colored { color, slot } => self.colors[color as usize].set_lane(slot, kept),
            Place::Overflow(slot) => self.overflow.set_lane(slot, kept),
            Place::Parked(slot) => self.parked.with_slot(slot, |old| *old = kept),
        }
    }
}

impl<S: WorldSpace, K: Kind> Default for Graph<S, K> {
    fn default() -> Self {
        let (colors, overflow, parked, places, degrees) = Default::default();
        Self { colors, overflow, parked, places, degrees }
    }
}

impl<S: WorldSpace, K: Kind> Graph<S, K> {
    pub fn insert(&mut self, owner: u32, ends: [u32; 2], bodies: &Bodies<S>, kept: K::Kept<S>) {
        let lane = Lane::new(owner, ends, bodies, kept);
        // What cannot give way takes the last colors and so has the last word: nothing is pressed through a floor.
        let color = match self.taken(lane.write) {
            u32::MAX => COLORS,
            taken if lane.write.contains(&SINK) => COLORS - 1 - taken.leading_ones(),
            taken => taken.trailing_ones(),
        };
        self.push(color, lane);
    }

    /// A bit for each color that one of these bodies is in.
    #[inline(always)]
    fn taken(&self, written: [u32; 2]) -> u32 {
        written.into_iter().filter_map(|body| self.degrees.used.get(body as usize)).fold(0, |all, colors| all | colors)
    }

    /// The color must not be taken. The one past the last is the overflow.
    #[inline(always)]
    fn push(&mut self, color: u32, lane: Lane<S, K>) {
        self.degrees.used.grow_to(lane.read[0].max(lane.read[1]), 0);
        let owner = lane.owner;
        let place = if color == COLORS {
            Place::Overflow(self.overflow.push(lane))
        } else {
            self.toggle(lane.write, color as u8);
            Place::Colored { color: color as u8, slot: self.colors[color as usize].push(lane) }
        };
        self.set_place(owner, place);
    }

    fn set_place(&mut self, owner: u32, place: Place) {
        *self.places.grow_to(owner, place) = place;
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

    /// Has the soft pass keep all of a constraint's impulse, until it is next prepared.
    pub fn harden(&mut self, owner: u32) {
        match self.places[owner as usize] {
            Place::Colored { color, slot } => self.colors[color as usize].harden(slot),
            Place::Overflow(slot) => self.overflow.harden(slot),
            Place::Parked(_) => {}
        }
    }

    pub fn shared(&mut self, crew: &Crew) -> SharedGraph<'_, S, K> {
        SharedGraph {
            colors: self.colors.each_mut().map(|color| Shared::lanes(&mut color.bundles, crew)),
            overflow: Shared::lanes(&mut self.overflow.bundles, crew),
            parked: Shared::new(self.parked.open().0, crew),
            places: &self.places,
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
        self.degrees
            .used
            .get(body as usize)
            .filter(|&&colors| colors >> (COLORS / 2) == 0)
            .map_or(0, |colors| colors.count_ones())
    }

    /// Visits the two bodies of each constraint that has a color.
    #[inline(always)]
    pub fn for_each_ends<O: Default + Send>(
        &self,
        crew: &Crew,
        outputs: &mut Outputs<O>,
        visit: impl Fn([u32; 2], &mut O) + Sync,
    ) {
        for Color { bundles, .. } in &self.colors {
            crew.split(bundles.len(), K::GRAIN, outputs, |range, output| {
                bundles[range].iter().for_each(|bundle| bundle.ends.bodies().for_each(|ends| visit(ends, output)));
            });
        }
    }

    /// How many constraints are solved, in how many colors, and how many of them one by one.
    pub fn census(&self) -> [usize; 3] {
        let sizes = || self.colors.iter().map(|color| color.owners.len());
        let alone = self.overflow.owners.len();
        [sizes().sum::<usize>() + alone, sizes().filter(|&size| size > 0).count(), alone]
    }

    fn toggle(&mut self, written: [u32; 2], color: u8) {
        written
            .into_iter()
            .filter(|&body| body != SINK)
            .for_each(|body| self.degrees.used[body as usize] ^= 1 << color);
    }
}
