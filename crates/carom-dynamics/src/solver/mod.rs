//! Moves the bodies through a step, each island in as many substeps as it needs.
//!
//! | Module | Job |
//! |---|---|
//! | `effort` | Which tier each island is in |
//! | `substeps` | The passes over the constraints of one tier |
//! | `movers` | Bodies in lanes, and their integration |

mod effort;
mod movers;
mod substeps;

use crate::bodies::Bodies;
use crate::constraints::{Notes, Timing};
use crate::contacts::{Contacts, Waves};
use crate::crew::{Crew, Outputs};
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Packed, Scalar, Space};
use effort::{Budget, Efforts};
use movers::Movers;

pub(crate) use effort::Tally;

pub(crate) struct Solver<S: WorldSpace> {
    /// The awake bodies, in their order. After [`solve`] they hold where each body ends.
    pub movers: Vec<Movers<S::Wide>>,
    pub tally: Tally,
    efforts: Efforts,
    /// The rest is scratch. The first two are the bodies of a tier above the lowest.
    raised: Vec<u32>,
    raised_movers: Vec<Movers<S::Wide>>,
    notes: Outputs<Notes>,
    needs: Vec<(u32, [f32; 2])>,
    waves: Waves<S>,
}

/// The bodies, and all that ties them together.
pub(crate) struct Linked<'a, S: WorldSpace> {
    pub bodies: &'a mut Bodies<S>,
    pub pairs: &'a Pairs<S>,
    pub contacts: &'a mut Contacts<S>,
    pub joints: &'a mut Joints<S>,
}

impl<S: WorldSpace> Clone for Solver<S> {
    fn clone(&self) -> Self {
        Self { tally: self.tally, ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tally = source.tally;
        self.efforts.forget();
    }
}

impl<S: WorldSpace> Solver<S> {
    pub const WIDTH: usize = <S::Wide as Space>::Scalar::WIDTH;

    /// So many movers are worth a share of their own.
    pub const GRAIN: usize = 128 / Self::WIDTH;

    /// The bodies of one of the movers.
    #[inline(always)]
    pub fn bodies_of(number: usize, awake: &[u32]) -> &[u32] {
        &awake[number * Self::WIDTH..awake.len().min((number + 1) * Self::WIDTH)]
    }

    /// Which of the movers has the body at a place among the awake, and in which lane.
    pub fn lane_of(place: u32) -> (usize, usize) {
        (place as usize / Self::WIDTH, place as usize % Self::WIDTH)
    }
}

impl<S: WorldSpace> Default for Solver<S> {
    fn default() -> Self {
        let (movers, tally, efforts, raised, raised_movers, notes, needs, waves) = Default::default();
        Self { movers, tally, efforts, raised, raised_movers, notes, needs, waves }
    }
}

/// `step` is the number of this step.
#[inline(never)]
pub(crate) fn solve<S: WorldSpace>(
    solver: &mut Solver<S>,
    linked: &mut Linked<'_, S>,
    settings: &Settings<S>,
    (step, dt): (u32, S::Scalar),
    crew: &Crew,
) {
    let budget = Budget::of(settings);
    solver.tally = Tally::default();
    solver.efforts.regroup(linked, budget, step);
    if linked.bodies.census.bouncy > 0 {
        solver.waves.run(linked.contacts, linked.pairs, linked.bodies, &Timing::new(settings, 0, dt), crew);
    }
    let mut next = Some(0);
    while let Some(tier) = next {
        let timing = Timing::new(settings, tier, dt);
        solver.tally.substeps = timing.substeps as usize;
        match tier {
            // The bodies of the other tiers fall freely here, which keeps all in their lanes for the later stages.
            0 => substeps::run((tier, timing), (None, &mut solver.movers), linked, &mut solver.notes, crew),
            _ => solver.run_raised(tier, timing, linked, crew),
        }
        solver.review(tier, linked, (budget, step));
        next = solver.efforts.tier_after(tier);
    }
    solver.efforts.ease(linked, &mut solver.tally);

    // What follows sees the step begin as it really did.
    let Linked { bodies, contacts, .. } = linked;
    for (body, pose, velocity) in solver.waves.reached.drain(..).rev() {
        let (number, lane) = Solver::<S>::lane_of(bodies.records[body].awake_at);
        solver.movers[number].start.set_lane(lane, pose);
        bodies.rows.poses.set(body, pose);
        bodies.rows.approaches.set(body, velocity);
    }
    solver.waves.report(contacts);
}

impl<S: WorldSpace> Solver<S> {
    /// Solves a tier above the lowest from where the step began, and puts the outcome among the movers.
    fn run_raised(&mut self, tier: u8, timing: Timing<S>, linked: &mut Linked<'_, S>, crew: &Crew) {
        let dynamic = self.efforts.list_bodies(tier, linked, &mut self.raised);
        let rows = &mut linked.bodies.rows;
        self.raised.iter().for_each(|&body| rows.velocities.set(body, rows.approaches.get(body)));
        substeps::run((tier, timing), (Some(&self.raised), &mut self.raised_movers), linked, &mut self.notes, crew);
        for (place, &body) in (0..).zip(&self.raised[..dynamic]) {
            let [(from, lane), (to, own_lane)] = [place, linked.bodies.records[body].awake_at].map(Self::lane_of);
            self.movers[to].end.set_lane(own_lane, self.raised_movers[from].end.lane(lane));
            self.movers[to].velocity.set_lane(own_lane, self.raised_movers[from].velocity.lane(lane));
        }
    }

    /// Judges a tier that has been solved, and hands on the notes of the islands that stay in it.
    fn review(&mut self, tier: u8, linked: &mut Linked<'_, S>, allowed: (Budget, u32)) {
        let (seen, broken) = (&mut linked.contacts.news, &mut linked.joints.broken);
        self.needs.clear();
        for notes in self.notes.finish() {
            seen.met.append(&mut notes.met);
            seen.parted.append(&mut notes.parted);
            seen.struck.append(&mut notes.struck);
            broken.append(&mut notes.broken);
            notes.unsettled.drain(..).for_each(|body| linked.bodies.rouse(body));
            self.needs.append(&mut notes.needs);
        }
        if self.efforts.judge((tier, &self.needs), linked, allowed, &mut self.tally) {
            let (Contacts { graph, news, .. }, Joints { rigs, broken, .. }) =
                (&mut *linked.contacts, &mut *linked.joints);
            for list in [&mut news.met, &mut news.parted, &mut news.struck] {
                list.retain(|&contact| graph.tier_of(contact) <= tier);
            }
            broken.retain(|&joint| rigs.tier_of(joint) <= tier);
        }
    }
}
