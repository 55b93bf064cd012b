//! Moves the bodies through a step, each island in as many substeps as it needs.
//!
//! | Module | Job |
//! |---|---|
//! | `effort` | Which tier each island is in |
//! | `substeps` | The passes over the constraints of one tier |
//! | `movers` | Bodies in lanes, and their integration |
//! | `ballast` | The geometric stiffness of bodies that joints swing fast |
//! | `feet` | Holds characters to their ground |
//! | `lookout` | Collides pairs again between substeps |
//! | `restitution` | Bounces, each at its own time |

mod ballast;
mod effort;
mod feet;
mod lookout;
mod movers;
mod restitution;
mod substeps;

use crate::bodies::Bodies;
use crate::constraints::Timing;
use crate::contacts::{Contacts, Moment};
use crate::crew::Crew;
use crate::events::Journal;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::sensors::Sensors;
use crate::sleep::Sleepers;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Scalar, Space};
use carom_narrow::internal::Colliders;
use effort::{Budget, Efforts};
use movers::Movers;
use substeps::{Scratch, Substeps};

pub(crate) use effort::Tally;

pub(crate) struct Solver<S: WorldSpace> {
    /// The awake bodies, in their order. After [`solve`] they hold where each body ends.
    pub movers: Vec<Movers<S::Wide>>,
    pub tally: Tally,
    /// The bodies that do not go on as they did in the last step.
    pub strays: Vec<u32>,
    efforts: Efforts,
    /// The rest is scratch. The first two are the bodies of a tier above the lowest.
    raised: Vec<u32>,
    raised_movers: Vec<Movers<S::Wide>>,
    scratch: Scratch<S>,
    met: Vec<u32>,
}

/// The bodies, and all that ties them together or may come to.
pub(crate) struct Linked<'a, S: WorldSpace> {
    pub bodies: &'a mut Bodies<S>,
    pub scene: &'a mut Colliders<S>,
    pub pairs: &'a mut Pairs<S>,
    pub contacts: &'a mut Contacts<S>,
    pub joints: &'a mut Joints<S>,
    pub sensors: &'a mut Sensors,
    pub sleepers: &'a mut Sleepers,
    pub journal: &'a mut Journal<S>,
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

    /// Has the islands found anew in the next step.
    pub fn forget_islands(&mut self) {
        self.efforts.forget();
    }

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
        let (movers, tally, strays, efforts, raised, raised_movers, scratch, met) = Default::default();
        Self { movers, tally, strays, efforts, raised, raised_movers, scratch, met }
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
    let mut next = Some(0);
    while let Some(tier) = next {
        let timing = Timing::new(settings, tier, dt);
        solver.tally.substeps = timing.substeps as usize;
        solver.run(tier, timing, linked, crew);
        solver.review(tier, linked, (budget, step));
        next = solver.efforts.next_tier();
    }
    solver.scratch.ballasts.finish_step(linked.bodies, dt);
    solver.efforts.ease(linked, &mut solver.tally);
}

impl<S: WorldSpace> Solver<S> {
    /// Solves a tier from where the step began, and puts the outcome among the movers.
    fn run(&mut self, tier: u8, timing: Timing<S>, linked: &mut Linked<'_, S>, crew: &Crew) {
        let Self { movers, strays, efforts, raised, raised_movers, scratch, .. } = self;
        if tier == 0 {
            // The bodies of the other tiers fall freely here, which keeps all in their lanes for the later stages.
            return Substeps { tier, timing, listed: None, movers, scratch, linked, crew }.run(strays);
        }
        efforts.weigh(tier, linked.bodies);
        let (dynamic, rows) = (efforts.list_bodies(tier, linked, raised), &mut linked.bodies.rows);
        raised.iter().for_each(|&body| rows.velocities.set(body, rows.approaches.get(body)));
        let listed = Some((&raised[..], dynamic));
        Substeps { tier, timing, listed, movers: raised_movers, scratch, linked, crew }.run(strays);

        // Some may have woken in this step.
        movers.resize_with(linked.bodies.awake.len().div_ceil(Self::WIDTH), Movers::default);
        for (place, &body) in (0..).zip(&raised[..dynamic]) {
            let [(from, lane), (to, own_lane)] = [place, linked.bodies.records[body].awake_at].map(Self::lane_of);
            movers[to].take_over(own_lane, &raised_movers[from], lane);
        }
    }

    /// Judges a tier that has been solved, and hands on the notes of the islands that stay in it.
    fn review(&mut self, tier: u8, linked: &mut Linked<'_, S>, allowed: (Budget, u32)) {
        let (Scratch { notes, lookout, ballasts, .. }, contacts) = (&mut self.scratch, &mut *linked.contacts);
        for notes in notes.finish() {
            contacts.take_news([&mut notes.met, &mut notes.parted, &mut notes.struck]);
            linked.joints.broken.append(&mut notes.broken);
            notes.unsettled.drain(..).for_each(|body| linked.bodies.rouse(body));
            lookout.needs.append(&mut notes.needs);
        }
        ballasts.finish_tier(linked.bodies);
        // Islands that have touched are one. A guest has yet to take its share.
        let (now, rest, substep) = (Scalar::ZERO, Scalar::ZERO, Scalar::ZERO);
        let moment = Moment { now, rest, substep, tier: Some(tier), only_adds: false };
        self.met.extend(lookout.pairs(linked).filter(|&pair| linked.pairs.first_contact(pair).is_some()));
        self.met.retain(|&pair| {
            let ends = linked.pairs.links.bodies(pair);
            let are_dynamic = ends.into_iter().all(|body| linked.bodies.is_dynamic(body));
            if are_dynamic && ends.into_iter().any(|body| !moment.pushes(body, linked.bodies)) {
                return linked.contacts.end_all(pair, linked.pairs);
            }
            are_dynamic && tier > 0
        });
        let met = self.met.drain(..).map(|pair| linked.pairs.links.bodies(pair));
        self.efforts.ties.extend(met);

        if self.efforts.judge((tier, &lookout.needs), linked, allowed, &mut self.tally) {
            let Linked { bodies, pairs, contacts: Contacts { news, .. }, joints: Joints { rigs, broken, .. }, .. } =
                linked;
            for list in [&mut news.met, &mut news.parted, &mut news.struck] {
                list.retain(|&pair| self.efforts.is_solved(bodies.tier_of(pairs.links.bodies(pair))));
            }
            ballasts.next.retain(|&(body, _)| self.efforts.is_solved(bodies.efforts[body as usize].tier));
            broken.retain(|&joint| self.efforts.is_solved(rigs.tier_of(joint)));
        }
        lookout.needs.clear();
    }
}
