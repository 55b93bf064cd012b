//! The choice of substeps: effort follows the error.
//!
//! Each island is in a tier, and the tiers are solved from the lowest up. An island in which a constraint has given way
//! by more than is tolerated moves up at once, and is solved again from where the step began, as an integrator of
//! differential equations rejects a step. So no blow has to be foreseen. One that has long had more than it needs moves
//! down. The budget bounds the tier of a large island.

use super::Linked;
use crate::bodies::Bodies;
use crate::constants::*;
use crate::constraints::each_kind;
use crate::graph::{Islands, Neighbor, Rewind, TIERS, substeps_of};
use crate::sleep::{self, neighbors};
use crate::{BodyKind, Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Real, Scalar};

/// So often in a step may a tier be solved again, for islands that have met in it.
const MOST_REPEATS: u32 = 4;

/// What the last step took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// The most substeps of any island.
    pub substeps: usize,
    /// The bodies above the lowest tier, and how often one was solved again.
    pub refined: usize,
    pub retried: usize,
    /// The constraints that needed more than the budget allows.
    pub capped: usize,
}

/// What the settings allow.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Budget {
    least: u32,
    most: u32,
}

impl Budget {
    pub fn of<S: WorldSpace>(settings: &Settings<S>) -> Self {
        Self { least: settings.substeps, most: settings.substep_budget }
    }

    /// The highest tier, up to `ceiling`, for so many bodies and constraints.
    fn ceiling(self, size: u64, ceiling: u8) -> u8 {
        let fits = |substeps: u32| substeps <= MOST_SUBSTEPS && size * u64::from(substeps) <= self.most.into();
        (1..=ceiling).rfind(|&tier| fits(substeps_of(tier, self.least))).unwrap_or(0)
    }

    /// The tier to try after one in which there was this need.
    fn next_tier(self, tier: u8, need: f64) -> u8 {
        let wanted = f64::from(substeps_of(tier, self.least)) * (need * HEADROOM).at_most(LARGEST_RISE);
        (tier + 1..TIERS).find(|&next| f64::from(substeps_of(next, self.least)) >= wanted).unwrap_or(TIERS)
    }
}

/// The highest tier that an island may be in, if it can rise to `ceiling` for its needs.
fn with_spare(ceiling: u8) -> u8 {
    if ceiling == 0 { 0 } else { (ceiling + SPARE_TIERS).min(TIERS - 1) }
}

/// The islands, and what they were found for. All of it follows from the bodies' tiers, so none is copied or saved.
#[derive(Default)]
pub(super) struct Efforts {
    islands: Islands,
    /// `None` if the islands must be found anew.
    found_for: Option<Budget>,
    /// A bit for each tier that bodies have left, and whose constraints are yet to follow them.
    left: u32,
    /// The same for the tiers that are solved in this step, and how often one of those has been taken back.
    solved: u32,
    repeats: u32,
    /// Bodies that have met in the tier just solved, and may be of two islands.
    pub ties: Vec<[u32; 2]>,
}

impl Efforts {
    pub fn forget(&mut self) {
        self.found_for = None;
    }

    /// Brings the islands up to date. Those that have met take the higher of their tiers.
    pub fn regroup<S: WorldSpace>(&mut self, linked: &mut Linked<'_, S>, budget: Budget, step: u32) {
        let mut has_changed = false;
        (self.solved, self.repeats) = (0, 0);
        each_kind!(linked.contacts, linked.joints, |graph| has_changed |= core::mem::take(&mut graph.is_regrouped));
        let efforts = &linked.bodies.efforts;
        let raised = linked.bodies.awake.iter().filter(|&&body| efforts[body as usize].tier > 0).count();
        if self.found_for.replace(budget) == Some(budget) && !has_changed && raised == self.islands.member_count() {
            return;
        }
        self.islands.clear();
        for place in 0..if raised > 0 { linked.bodies.awake.len() } else { 0 } {
            let body = linked.bodies.awake[place];
            if linked.bodies.efforts[body as usize].tier > 0 && self.islands.place_of(body).is_none() {
                let place = self.add(body, linked, budget, step);
                let island = &self.islands.list[place];
                let tiers = self.islands.members(island).iter().map(|&it| linked.bodies.efforts[it as usize].tier);
                self.set_tier(place, tiers.max().unwrap_or(0).min(with_spare(island.ceiling)), linked);
                // One that touches nothing may yet do so in this step.
                if !linked.bodies.efforts[body as usize].is_crowded(step) && self.islands.list[place].tier == 0 {
                    self.islands.pop();
                }
            }
        }
        self.reseat(linked);
    }

    /// Finds the island of a body.
    fn add<S: WorldSpace>(&mut self, first: u32, linked: &mut Linked<'_, S>, budget: Budget, step: u32) -> usize {
        let Linked { bodies, pairs, contacts, joints, .. } = linked;
        let (is_raised, is_awake) = (bodies.efforts[first as usize].tier > 0, bodies.is_awake(first));
        // A constraint is counted at each of its ends, so all is counted in halves.
        let (mut halves, mut ceiling, mut is_alone) = (0, TIERS - 1, true);
        let place = self.islands.add(first, |body, meet| {
            for other in neighbors(body, pairs, joints).filter(|&other| bodies.records[other].is_enabled) {
                is_alone = false;
                // The constraints of sleeping bodies have no colors to be counted by.
                halves += u64::from(!is_awake);
                // The mark may be out of date, which must not cost an island the substeps that it has.
                if !is_raised && bodies.efforts[other as usize].is_crowded(step) {
                    return 0;
                }
                match bodies.records[other].kind {
                    BodyKind::Dynamic if bodies.is_awake(other) == is_awake => meet(Neighbor::Dynamic(other)),
                    BodyKind::Kinematic => meet(Neighbor::Kinematic(other)),
                    _ => {}
                }
            }
            halves += 2;
            each_kind!(contacts, joints, |graph| halves += u64::from(graph.cost_of(body)));
            ceiling = budget.ceiling(halves.div_ceil(2), ceiling);
            if is_alone { 0 } else { ceiling }
        });
        let island = &mut self.islands.list[place];
        (island.size, island.is_partial) = (halves.div_ceil(2), island.ceiling == 0 && !is_alone);
        let island = &self.islands.list[place];
        if island.ceiling == 0 {
            self.found_for = None;
            let crowd = self.islands.members(island).iter().filter(|_| !is_alone);
            crowd.for_each(|&body| bodies.efforts[body as usize].mark_crowded(step));
        }
        place
    }

    fn set_tier<S: WorldSpace>(&mut self, place: usize, tier: u8, linked: &mut Linked<'_, S>) {
        self.islands.list[place].tier = tier;
        for &body in self.islands.members(&self.islands.list[place]) {
            let effort = &mut linked.bodies.efforts[body as usize];
            let old = core::mem::replace(&mut effort.tier, tier);
            effort.is_capped = tier >= self.islands.list[place].ceiling.max(1);
            self.left |= u32::from(old != tier) << old;
        }
    }

    /// Has constraints follow their bodies. Those that have been solved are rewound.
    fn reseat<S: WorldSpace>(&mut self, linked: &mut Linked<'_, S>) {
        let left = core::mem::take(&mut self.left);
        for tier in (0..TIERS).filter(|tier| left >> tier & 1 == 1) {
            let rewind = if self.is_solved(tier) { Rewind::Yes } else { Rewind::No };
            each_kind!(linked.contacts, linked.joints, |graph| graph.reseat(tier, linked.bodies, rewind));
        }
    }

    pub fn is_solved(&self, tier: u8) -> bool {
        self.solved >> tier & 1 == 1
    }

    /// The lowest tier that has an island and is yet to be solved.
    pub fn next_tier(&self) -> Option<u8> {
        self.islands.list.iter().map(|island| island.tier).filter(|&tier| !self.is_solved(tier)).min()
    }

    /// Lists the bodies that move in a tier above the lowest, and gives how many are dynamic. Those come first, and
    /// each kind is in order.
    pub fn list_bodies<S: WorldSpace>(&self, tier: u8, linked: &Linked<'_, S>, list: &mut Vec<u32>) -> usize {
        let islands = || self.islands.list.iter().filter(|island| island.tier == tier);
        list.clear();
        let drivers = islands().flat_map(|island| self.islands.drivers(island));
        list.extend(drivers.filter(|&&body| linked.bodies.is_awake(body)));
        list.sort_unstable();
        list.dedup();
        let drivers = list.len();
        islands().for_each(|island| list.extend_from_slice(self.islands.members(island)));
        list[drivers..].sort_unstable();
        list.rotate_left(drivers);
        list.len() - drivers
    }

    /// Tells the bodies of a tier above the lowest how heavy their islands are.
    pub fn weigh<S: WorldSpace>(&self, tier: u8, Bodies { details, rows, .. }: &mut Bodies<S>) {
        for members in self.islands.list.iter().filter(|it| it.tier == tier).map(|it| self.islands.members(it)) {
            let heaviest =
                members.iter().map(|&body| details[body as usize].mass).fold(S::Scalar::ZERO, Scalar::at_least);
            // Whole numbers add up the same in any order.
            let shares =
                members.iter().map(|&body| ((details[body as usize].mass / heaviest).to_f64() * 1024.0) as u64);
            let mass = heaviest * of(shares.sum::<u64>() as f64 / 1024.0);
            members.iter().for_each(|&body| rows.island_masses.set(body, mass));
        }
    }

    /// Takes the `needs` of a tier that has been solved, and moves up the islands that are to be solved again. Says
    /// whether there are any.
    pub fn judge<S: WorldSpace>(
        &mut self,
        (tier, needs): (u8, &[(u32, [f32; 2])]),
        linked: &mut Linked<'_, S>,
        (budget, step): (Budget, u32),
        tally: &mut Tally,
    ) -> bool {
        let repeats = self.repeats;
        self.solved |= 1 << tier;
        let mut ties = core::mem::take(&mut self.ties);
        ties.drain(..).for_each(|ends| self.join(ends, tier, linked, (budget, step)));
        self.ties = ties;
        for &(body, [need, fine_need]) in needs {
            let is_crowded = linked.bodies.efforts[body as usize].is_crowded(step);
            let found = self.islands.place_of(body);
            let Some(place) = found.or_else(|| (!is_crowded).then(|| self.add(body, linked, budget, step))) else {
                tally.capped += usize::from(need > 1.0);
                continue;
            };
            let island = &mut self.islands.list[place];
            // A small island gets the finer tolerance, which costs it little.
            let leeway = (island.size as f64 / SMALL_ISLAND).at_least(1.0);
            let need = f64::from(need).at_least(f64::from(fine_need) / Scalar::sqrt(leeway));
            island.need = island.need.at_least(need);
            tally.capped += usize::from(need > 1.0 && tier >= island.ceiling);
        }
        for place in 0..self.islands.list.len() {
            let island = &mut self.islands.list[place];
            let rises = island.need > 1.0 && tier < island.ceiling;
            if island.tier == tier && (rises || island.least > 0) {
                let risen = budget.next_tier(tier, core::mem::take(&mut island.need)).min(island.ceiling);
                let next = if rises { risen } else { 0 }.max(core::mem::take(&mut island.least));
                self.reopen(next, linked);
                self.set_tier(place, next, linked);
                let members = self.islands.members(&self.islands.list[place]);
                members.iter().for_each(|&body| linked.bodies.efforts[body as usize].calm = 0);
                tally.retried += members.len();
            }
        }
        let is_undone = self.left != 0 || self.repeats > repeats;
        self.reseat(linked);
        is_undone
    }

    /// Has a tier solved again, if it has been. That is for an island that has grown too large for a higher one.
    fn reopen<S: WorldSpace>(&mut self, tier: u8, linked: &mut Linked<'_, S>) {
        if self.is_solved(tier) {
            (self.solved, self.repeats) = (self.solved & !(1 << tier), self.repeats + 1);
            each_kind!(linked.contacts, linked.joints, |graph| graph.rewind(tier));
        }
    }

    /// Makes one island of those of two bodies that have met in a tier. If one was a guest there, it is to be solved again,
    /// unless it is too large for that.
    fn join<S: WorldSpace>(
        &mut self,
        ends: [u32; 2],
        tier: u8,
        linked: &mut Linked<'_, S>,
        (budget, step): (Budget, u32),
    ) {
        let [Some(a), Some(b)] = ends.map(|body| {
            let is_crowded = linked.bodies.efforts[body as usize].is_crowded(step);
            self.islands.place_of(body).or_else(|| (!is_crowded).then(|| self.add(body, linked, budget, step)))
        }) else {
            return;
        };
        let (islands, efforts) = ([&self.islands.list[a], &self.islands.list[b]], &linked.bodies.efforts);
        let (tiers, is_awake) = (ends.map(|it| efforts[it as usize].tier), ends.map(|it| linked.bodies.is_awake(it)));
        let is_one_sided = tiers != [tier; 2] || is_awake.contains(&false);
        let ceiling = budget.ceiling(islands[0].size + islands[1].size, TIERS - 1);
        let wanted = if is_one_sided { tiers[0].max(tiers[1]).max(tier + 1) } else { 0 };
        let wanted = wanted.max(islands[0].least).max(islands[1].least);
        let least = wanted.min(with_spare(ceiling));
        let is_too_dear = wanted > 0 && (least == 0 || self.is_solved(least) && self.repeats >= MOST_REPEATS);
        if a == b || islands.iter().any(|island| island.is_partial) || is_too_dear {
            return;
        }
        let place = self.islands.merge([a, b], ceiling);
        (self.islands.list[place].tier, self.islands.list[place].least, self.found_for) = (tier, least, None);
        if let Some(sleeper) = ends.into_iter().find(|&body| !linked.bodies.is_awake(body)) {
            // Its constraints go straight to a tier that is yet to be solved, and so are not rewound.
            self.reopen(least, linked);
            let Linked { bodies, pairs, contacts, joints, sleepers, journal, .. } = linked;
            for &body in self.islands.members(&self.islands.list[place]) {
                if !bodies.is_awake(body) {
                    bodies.efforts[body as usize].tier = least;
                }
            }
            sleepers.disturbed.push(sleeper);
            sleep::wake(sleepers, bodies, pairs, contacts, joints, journal);
        }
    }

    /// After the step: moves down by a tier the islands that have long been calm.
    pub fn ease<S: WorldSpace>(&mut self, linked: &mut Linked<'_, S>, tally: &mut Tally) {
        for place in 0..self.islands.list.len() {
            let (need, island) = (core::mem::take(&mut self.islands.list[place].need), &self.islands.list[place]);
            let (members, efforts) = (self.islands.members(island), &mut linked.bodies.efforts);
            if island.tier == 0 {
                continue;
            }
            let least = members.iter().map(|&body| efforts[body as usize].calm).min().unwrap_or(0);
            let calm = if need > CALM_NEED { 0 } else { least.saturating_add(1) };
            members.iter().for_each(|&body| efforts[body as usize].calm = calm);
            tally.refined += members.len();
            if calm >= CALM_STEPS {
                self.set_tier(place, island.tier - 1, linked);
            }
        }
        self.solved = 0;
        self.reseat(linked);
    }
}
