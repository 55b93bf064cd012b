//! Soft constraints with substeps (Erin Catto's "soft step", after Macklin and others, "Small Steps in Physics
//! Simulation"). Each substep pushes softly, moves the bodies, and then relaxes rigidly, so that the push corrects
//! positions and leaves no speed behind. Everything here runs in lanes.

mod linkage;
mod movers;
mod spin;
mod timing;

use crate::bodies::Bodies;
use crate::contacts::Contacts;
use crate::crew::{Crew, SharedTable};
use crate::graph::each_bundle;
use crate::joints::Joints;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Scalar, Space};
use carom_narrow::internal::Tolerances;
use movers::Movers;

pub(crate) use linkage::{Linkage, or_stand_in};
pub(crate) use spin::Spin;
pub(crate) use timing::{Softness, Timing};

pub(crate) struct Solver<S: WorldSpace> {
    /// The awake bodies, in their order. After [`solve`] they hold where each body ends.
    pub movers: Vec<Movers<S::Wide>>,
    pub last_dt: Option<S::Scalar>,
    /// One over the length of the last substep.
    pub per_substep: S::Scalar,
}

reused!([S: WorldSpace] Solver<S> { last_dt, per_substep; movers });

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
        Self { movers: Vec::new(), last_dt: None, per_substep: Scalar::ZERO }
    }
}

#[inline(never)]
pub(crate) fn solve<S: WorldSpace>(
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    (contacts, joints): (&mut Contacts<S>, &mut Joints<S>),
    (settings, tolerances): (&Settings<S>, &Tolerances<S::Scalar>),
    dt: S::Scalar,
    crew: &Crew,
) {
    let timing = &Timing::new(settings, tolerances, dt, solver.last_dt.replace(dt).unwrap_or(dt));
    solver.per_substep = timing.per_substep;
    let (rows, surfaces) = (&bodies.rows.shared(crew), &SharedTable::new(&mut contacts.surfaces, crew));
    let (movers, awake, census) = (&mut solver.movers, &bodies.awake, bodies.census);
    let (has_surfaces, has_joints) = (census.belts + census.rolling > 0, joints.count() > 0);

    movers.resize_with(awake.len().div_ceil(Solver::<S>::WIDTH), || Movers::new(&[], rows, timing));
    crew.each(movers, Solver::<S>::GRAIN, |number, movers| {
        *movers = Movers::new(Solver::<S>::bodies_of(number, awake), rows, timing);
    });
    each_bundle!(crew, joints.pins, |bundle| bundle.prepare(rows, timing));
    each_bundle!(crew, joints.rigs, |bundle| bundle.prepare(rows, timing));
    each_bundle!(crew, contacts.graph, |bundle, owners| {
        bundle.prepare(rows, timing);
        if has_surfaces {
            bundle.prepare_surfaces((owners, surfaces), rows, timing);
        }
    });

    for substep in 1..=settings.substeps {
        if substep > 1 {
            crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.accelerate(rows, timing));
        }
        each_bundle!(crew, joints.pins, |bundle| bundle.push(rows, timing));
        each_bundle!(crew, joints.rigs, |bundle| bundle.push(rows, timing));
        each_bundle!(crew, contacts.graph, |bundle| bundle.push(rows, timing));
        crew.each(movers, Solver::<S>::GRAIN, |_, movers| {
            movers.advance(rows, timing);
            if has_joints {
                movers.turn_responses(rows);
            }
        });
        // What is looked at after the last substep is looked at here, while its bundle is in the cache.
        let is_last = substep == settings.substeps;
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
    }

    if census.bouncy > 0 {
        each_bundle!(crew, contacts.graph, |bundle| bundle.bounce(rows, timing));
    }
    crew.each(movers, Solver::<S>::GRAIN, |_, movers| movers.finish(rows, timing));
}
