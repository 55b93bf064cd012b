//! Constraints in colors, so that a register of them can be solved at once.
//!
//! A constraint keeps its color and its lane from step to step; only those that begin or end are touched. Within a
//! color the order does not matter, so the result is the same at any width. Each tier has bundles of its own.

mod bundle;
mod islands;
mod links;
#[cfg(feature = "serde")]
mod saved;
mod tier;

use crate::WorldSpace;
use crate::bodies::{Bodies, SINK};
use crate::crew::{Crew, Shared};
use alloc::vec::Vec;
use bundle::Lane;
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use carom_math::{Packed, Scalar, Space};
use carom_narrow::internal::Slots;
use tier::Tier;

pub(crate) use bundle::{Bundle, Ends};
pub(crate) use islands::{Islands, Neighbor};
pub(crate) use links::Links;
#[cfg(feature = "serde")]
pub(crate) use saved::Seating;
pub(crate) use tier::{TIERS, each_bundle, substeps_of};

/// A kind of constraint: what it stores.
pub(crate) trait Kind: Copy {
    /// So many of them are worth a share of their own in a pass.
    const GRAIN: usize;
    /// What one costs in a substep, in contacts.
    const COST: u32;
    type Kept<W: Space>: Packed<Scalar = W::Scalar, Single = Self::Kept<W::Single>>;
    type Work<W: Space>: Packed<Scalar = W::Scalar, Single = Self::Work<W::Single>>;

    /// Takes back what a step has done to a constraint, so that it can be solved again.
    fn rewind<S: Space>(kept: &mut Self::Kept<S>, work: &Self::Work<S>);
}

/// Whether a constraint that changes its tier has been solved in this step, and is to be again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rewind {
    No,
    Yes,
}

const COLORS: u32 = u32::BITS;

/// All constraints of one kind, each under the index of the contact or joint that owns it.
pub(crate) struct Graph<S: WorldSpace, K: Kind> {
    /// A constraint is in the higher tier of its two bodies. Tiers that were never used may be missing at the end.
    pub tiers: Vec<Tier<S, K>>,
    /// Whether one has entered or left a tier above the lowest, since that was last asked.
    pub is_regrouped: bool,
    /// Those of sleeping bodies.
    parked: Slots<K::Kept<S>>,
    places: Vec<Place>,
    pub degrees: Degrees,
}

impl<S: WorldSpace, K: Kind> Clone for Graph<S, K> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Empties the tiers that the source has never used, and keeps their room.
    fn clone_from(&mut self, source: &Self) {
        let Self { tiers, is_regrouped, parked, places, degrees } = source;
        self.tiers.resize_with(self.tiers.len().max(tiers.len()), Tier::default);
        let (used, unused) = self.tiers.split_at_mut(tiers.len());
        used.clone_from_slice(tiers);
        unused.iter_mut().for_each(|tier| tier.clone_from(&Tier::default()));
        self.is_regrouped = *is_regrouped;
        self.parked.clone_from(parked);
        self.places.clone_from(places);
        self.degrees.clone_from(degrees);
    }
}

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
    Colored { tier: u8, color: u8, slot: u32 },
    Overflow { tier: u8, slot: u32 },
    Parked(u32),
}

/// The bundles of one tier, for threads that each have their own lanes.
struct SharedTier<'a, S: WorldSpace, K: Kind> {
    colors: [Shared<'a, Bundle<S::Wide, K>>; COLORS as usize],
    overflow: Shared<'a, Bundle<S, K>>,
}

/// The same for a graph.
pub(crate) struct SharedGraph<'a, S: WorldSpace, K: Kind> {
    tiers: [Option<SharedTier<'a, S, K>>; TIERS as usize],
    parked: Shared<'a, Option<K::Kept<S>>>,
    places: &'a [Place],
}

impl<'a, S: WorldSpace, K: Kind> SharedGraph<'a, S, K> {
    #[inline(always)]
    fn tier(&self, tier: u8) -> &SharedTier<'a, S, K> {
        self.tiers[tier as usize].as_ref().expect("the tier has a constraint")
    }

    /// Asks for what tells where a constraint is.
    #[inline(always)]
    pub fn fetch_place(&self, owner: u32) {
        fetch_item(self.places.as_ptr(), owner);
    }

    /// Asks for a constraint, unless it is in the bundle that was asked for `last`.
    #[inline(always)]
    pub fn fetch(&self, owner: u32, last: &mut (u8, u32)) {
        if let Some(&Place::Colored { tier, color, slot }) = self.places.get(owner as usize) {
            let number = slot / <S::Wide as Space>::Scalar::WIDTH as u32;
            if core::mem::replace(last, (color, number)) != (color, number) {
                self.tier(tier).colors[color as usize].fetch_kept(number);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, owner: u32) -> K::Kept<S> {
        match self.places[owner as usize] {
            Place::Colored { tier, color, slot } => self.tier(tier).colors[color as usize].lane(slot),
            Place::Overflow { tier, slot } => self.tier(tier).overflow.lane(slot),
            Place::Parked(slot) => self.parked.with_slot(slot, |kept| *kept),
        }
    }

    #[inline(always)]
    pub fn set(&self, owner: u32, kept: K::Kept<S>) {
        match self.places[owner as usize] {
            Place::Colored { tier, color, slot } => self.tier(tier).colors[color as usize].set_lane(slot, kept),
            Place::Overflow { tier, slot } => self.tier(tier).overflow.set_lane(slot, kept),
            Place::Parked(slot) => self.parked.with_slot(slot, |old| *old = kept),
        }
    }
}

impl<S: WorldSpace, K: Kind> Default for Graph<S, K> {
    fn default() -> Self {
        let (tiers, is_regrouped, parked, places, degrees) = Default::default();
        Self { tiers, is_regrouped, parked, places, degrees }
    }
}

impl<S: WorldSpace, K: Kind> Graph<S, K> {
    pub fn insert(&mut self, owner: u32, ends: [u32; 2], bodies: &Bodies<S>, kept: K::Kept<S>) {
        self.insert_in((bodies.tier_of(ends), false), owner, (ends, |body| bodies.is_dynamic(body)), kept);
    }

    /// The same in a given tier, and for a constraint that need not push every body that is dynamic. One that `is_wall`
    /// is solved as late as if it had a fixed body.
    #[inline(always)]
    pub fn insert_in(
        &mut self,
        (tier, is_wall): (u8, bool),
        owner: u32,
        (ends, is_pushed): ([u32; 2], impl Fn(u32) -> bool),
        kept: K::Kept<S>,
    ) {
        let lane = Lane::new(owner, ends, is_pushed, kept);
        // What cannot give way takes the last colors and so has the last word: nothing is pressed through a floor.
        let color = match self.taken(lane.write) {
            u32::MAX => COLORS,
            taken if is_wall || lane.write.contains(&SINK) => COLORS - 1 - taken.leading_ones(),
            taken => taken.trailing_ones(),
        };
        self.push(tier, color, lane);
    }

    /// A bit for each color that one of these bodies is in.
    #[inline(always)]
    fn taken(&self, written: [u32; 2]) -> u32 {
        written.into_iter().filter_map(|body| self.degrees.used.get(body as usize)).fold(0, |all, colors| all | colors)
    }

    /// The color must not be taken. The one past the last is the overflow.
    #[inline(always)]
    fn push(&mut self, tier: u8, color: u32, lane: Lane<S, K>) {
        self.degrees.used.grow_to(lane.read[0].max(lane.read[1]), 0);
        let owner = lane.owner;
        self.tiers.resize_with(self.tiers.len().max(tier as usize + 1), Tier::default);
        self.is_regrouped |= tier > 0;
        let place = if color == COLORS {
            Place::Overflow { tier, slot: self.tiers[tier as usize].overflow.push(lane) }
        } else {
            self.toggle(lane.write, color as u8);
            let Tier { colors, filled, .. } = &mut self.tiers[tier as usize];
            *filled |= 1 << color;
            Place::Colored { tier, color: color as u8, slot: colors[color as usize].push(lane) }
        };
        self.set_place(owner, place);
    }

    fn set_place(&mut self, owner: u32, place: Place) {
        *self.places.grow_to(owner, place) = place;
    }

    pub fn remove(&mut self, owner: u32) {
        let place = self.places[owner as usize];
        self.is_regrouped |= self.tier_of(owner) > 0;
        let moved = match place {
            Place::Colored { tier, color, slot } => {
                let Tier { colors, filled, .. } = &mut self.tiers[tier as usize];
                let (written, moved) = colors[color as usize].swap_remove(slot);
                *filled ^= u32::from(colors[color as usize].owners.is_empty()) << color;
                self.toggle(written, color);
                moved
            }
            Place::Overflow { tier, slot } => self.tiers[tier as usize].overflow.swap_remove(slot).1,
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
            Place::Colored { tier, color, slot } => self.tiers[tier as usize].colors[color as usize].get(slot),
            Place::Overflow { tier, slot } => self.tiers[tier as usize].overflow.get(slot),
            Place::Parked(slot) => self.parked[slot],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, owner: u32, kept: K::Kept<S>) {
        match self.places[owner as usize] {
            Place::Colored { tier, color, slot } => self.tiers[tier as usize].colors[color as usize].set(slot, kept),
            Place::Overflow { tier, slot } => self.tiers[tier as usize].overflow.set(slot, kept),
            Place::Parked(slot) => self.parked[slot] = kept,
        }
    }

    /// Has `task` work on one constraint by itself, unless that is parked.
    #[inline(always)]
    pub fn alone(&mut self, owner: u32, task: impl FnOnce(&mut Bundle<S, K>)) {
        match self.places[owner as usize] {
            Place::Colored { tier, color, slot } => self.tiers[tier as usize].colors[color as usize].alone(slot, task),
            Place::Overflow { tier, slot } => task(&mut self.tiers[tier as usize].overflow.bundles[slot as usize]),
            Place::Parked(_) => {}
        }
    }

    /// That of a constraint which is parked is the lowest.
    pub fn tier_of(&self, owner: u32) -> u8 {
        match self.places[owner as usize] {
            Place::Colored { tier, .. } | Place::Overflow { tier, .. } => tier,
            Place::Parked(_) => 0,
        }
    }

    /// Has the constraints of a tier follow the bodies that have left it. Each keeps its color.
    #[inline(never)]
    pub fn reseat(&mut self, tier: u8, bodies: &Bodies<S>, rewind: Rewind) {
        let Some(colors) = self.tiers.get(tier as usize).map(Tier::filled_colors) else { return };
        for color in colors {
            // From the last on, since the last lane fills each gap.
            let mut end = usize::MAX;
            let has_left = |ends: [u32; 2]| bodies.tier_of(ends) != tier;
            while let Some((slot, lane)) = match &self.tiers[tier as usize] {
                Tier { overflow, .. } if color == COLORS as usize => overflow.last_before(end, has_left, rewind),
                Tier { colors, .. } => colors[color].last_before(end, has_left, rewind),
            } {
                self.remove(lane.owner);
                self.push(bodies.tier_of(lane.read), color as u32, lane);
                end = slot;
            }
        }
    }

    /// Makes all constraints of a tier ready to be solved again.
    pub fn rewind(&mut self, tier: u8) {
        if let Some(Tier { colors, overflow, .. }) = self.tiers.get_mut(tier as usize) {
            colors.iter_mut().for_each(|color| color.rewind());
            overflow.rewind();
        }
    }

    /// What a body's constraints cost in a substep, as far as they have a color.
    #[inline]
    pub fn cost_of(&self, body: u32) -> u32 {
        self.degrees.of(body) * K::COST
    }

    pub fn shared(&mut self, crew: &Crew) -> SharedGraph<'_, S, K> {
        let mut tiers = self.tiers.iter_mut().map(|tier| {
            (tier.filled != 0 || !tier.overflow.owners.is_empty()).then(|| SharedTier {
                colors: tier.colors.each_mut().map(|color| Shared::lanes(&mut color.bundles, crew)),
                overflow: Shared::lanes(&mut tier.overflow.bundles, crew),
            })
        });
        let tiers = core::array::from_fn(|_| tiers.next().flatten());
        SharedGraph { tiers, parked: Shared::new(self.parked.open().0, crew), places: &self.places }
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

    /// How many constraints are solved, in how many colors, and how many of them one by one.
    pub fn census(&self) -> [usize; 3] {
        let colored: usize = self.tiers.iter().flat_map(|tier| &tier.colors).map(|color| color.owners.len()).sum();
        let alone = self.tiers.iter().map(|tier| tier.overflow.owners.len()).sum();
        [colored + alone, self.tiers.iter().fold(0, |all, tier| all | tier.filled).count_ones() as usize, alone]
    }

    fn toggle(&mut self, written: [u32; 2], color: u8) {
        written
            .into_iter()
            .filter(|&body| body != SINK)
            .for_each(|body| self.degrees.used[body as usize] ^= 1 << color);
    }
}
