//! Soft constraints with substeps (Erin Catto's "soft step", after Macklin and others, "Small Steps in Physics
//! Simulation"). Each substep pushes softly, moves the bodies, and then relaxes rigidly, so that the push corrects
//! positions and leaves no speed behind. Everything here runs in lanes.

mod movers;
mod trees;

use crate::bodies::{Bodies, Mass};
use crate::contacts::{Contacts, Waves};
use crate::crew::{Crew, SharedTable};
use crate::graph::each_bundle;
use crate::joints::Joints;
use crate::mechanics::Timing;
use crate::pairs::Pairs;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Packed, Scalar, Space};
use carom_narrow::internal::Tolerances;
use movers::Movers;
use trees::{Moment, Trees};

pub(crate) struct Solver<S: WorldSpace> {
    /// The awake bodies, in their order. After [`solve`] they hold where each body ends.
    pub movers: Vec<Movers<S::Wide>>,
    pub last_dt: Option<S::Scalar>,
    /// One over the length of the last substep.
    pub per_substep: S::Scalar,
    trees: Trees<S>,
    waves: Waves<S>,
    /// The bodies that have more inertia for the length of a step, each with what it had.
    stiffened: Vec<(u32, Mass<S>)>,
}

reused!([S: WorldSpace] Solver<S> { last_dt, per_substep; movers, trees, waves, stiffened });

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
        let (movers, trees, waves, stiffened) = Default::default();
        Self { movers, last_dt: None, per_substep: Scalar::ZERO, trees, waves, stiffened }
    }
}

#[inline(never)]
pub(crate) fn solve<S: WorldSpace>(
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (pairs, contacts, joints): (&Pairs<S>, &mut Contacts<S>, &mut Joints<S>),
    (settings, tolerances): (&Settings<S>, &Tolerances<S::Scalar>),
    dt: S::Scalar,
    crew: &Crew,
) {
    let timing = &Timing::new(settings, tolerances, dt, solver.last_dt.replace(dt).unwrap_or(dt));
    solver.per_substep = timing.per_substep;
    if bodies.census.bouncy > 0 {
        solver.waves.run(contacts, pairs, bodies, timing, crew);
    }
    solver.trees.grow((bodies, pairs, contacts, joints), timing);
    solver.trees.stiffen(bodies, joints, timing, &mut solver.stiffened);
    prepare(solver, bodies, (contacts, joints), timing, crew);
    if solver.trees.has_seeds() {
        solver.trees.grow((bodies, pairs, contacts, joints), timing);
    }
    solver.trees.harden(&mut contacts.graph, joints);
    run_substeps(solver, bodies, (contacts, joints), (settings.substeps, timing), crew);

    // What follows sees the step begin as it really did.
    solver.stiffened.drain(..).for_each(|(body, mass)| bodies.rows.masses.set(body, mass));
    for (body, pose, velocity) in solver.waves.reached.drain(..).rev() {
        let (number, lane) = Solver::<S>::lane_of(bodies.records[body].awake_at);
        solver.movers[number].start.set_lane(lane, pose);
        bodies.rows.poses.set(body, pose);
        bodies.rows.approaches.set(body, velocity);
    }
    solver.waves.report(contacts);
}

fn prepare<S: WorldSpace>(
    Solver { movers, trees, .. }: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (contacts, joints): (&mut Contacts<S>, &mut Joints<S>),
    timing: &Timing<S>,
    crew: &Crew,
) {
    let (rows, surfaces) = (&bodies.rows.shared(crew), &SharedTable::new(&mut contacts.surfaces, crew));
    let (awake, has_surfaces) = (&bodies.awake, bodies.census.has_surfaces());
    movers.resize_with(awake.len().div_ceil(Solver::<S>::WIDTH), Movers::default);
    crew.each(movers, Solver::<S>::GRAIN, |number, movers| {
        movers.begin(Solver::<S>::bodies_of(number, awake), rows, timing);
    });
    each_bundle!(crew, joints.pins, |bundle| bundle.prepare(rows, timing));
    each_bundle!(crew, joints.rigs, |bundle| bundle.prepare(rows, timing));
    let links = (&contacts.graph.degrees, &joints.links);
    each_bundle!(crew, contacts.graph, &mut trees.seeds, |bundle, owners, seeds| {
        bundle.prepare(rows, timing);
        bundle.find_seeds(owners, links, (rows, timing), seeds);
        if has_surfaces {
            bundle.prepare_surfaces((owners, surfaces), rows, timing);
        }
    });
}

fn run_substeps<S: WorldSpace>(
    Solver { movers, trees, .. }: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (contacts, joints): (&mut Contacts<S>, &mut Joints<S>),
    (substeps, timing): (u32, &Timing<S>),
    crew: &Crew,
) {
    let (rows, surfaces) = (&bodies.rows.shared(crew), &SharedTable::new(&mut contacts.surfaces, crew));
    let (census, has_surfaces, has_joints) = (bodies.census, bodies.census.has_surfaces(), joints.count() > 0);
    for substep in 1..=substeps {
        if substep > 1 {
            crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.accelerate(rows, timing));
        }
        each_bundle!(crew, joints.pins, |bundle| bundle.push(rows, timing));
        each_bundle!(crew, joints.rigs, |bundle| bundle.push(rows, timing));
        each_bundle!(crew, contacts.graph, |bundle| bundle.push(rows, timing));
        let moment = if substep == 1 { Moment::Start } else { Moment::Push };
        trees.solve((&mut contacts.graph, surfaces), joints, (rows, timing), moment, crew);
        crew.each(movers, Solver::<S>::GRAIN, |_, movers| {
            movers.advance(rows, timing);
            if has_joints {
                movers.turn_responses(rows);
            }
        });
        // What is looked at after the last substep is looked at here, while its bundle is in the cache.
        let is_last = substep == substeps;
        each_bundle!(crew, joints.pins, |bundle| {
            bundle.relax(rows);
            if is_last && S::DIM == 2 {
                bundle.count_turns(rows, timing);
            }
        });
        each_bundle!(crew, joints.rigs, &mut joints.broken, |bundle, owners, broken| {
            bundle.relax(rows, timing);
            if is_last {
                bundle.find_broken(owners, broken);
            }
        });
        each_bundle!(crew, contacts.graph, &mut contacts.news.seen, |bundle, owners, seen| {
            match has_surfaces {
                true => bundle.relax_with_surfaces((owners, surfaces), rows, timing),
                false => bundle.relax(rows, timing, None),
            }
            if is_last {
                bundle.observe(owners, rows, timing, seen);
            }
        });
        trees.solve((&mut contacts.graph, surfaces), joints, (rows, timing), Moment::Relax, crew);
    }

    if census.bouncy > 0 {
        each_bundle!(crew, contacts.graph, |bundle| bundle.bounce(rows, timing));
    }
    crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.finish(rows, timing));
}
