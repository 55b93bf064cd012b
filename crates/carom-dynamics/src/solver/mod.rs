//! Soft constraints with substeps (Erin Catto's "soft step", after Macklin and others, "Small Steps in Physics
//! Simulation"). Each substep pushes softly, moves the bodies, and then relaxes rigidly, so that the push corrects
//! positions and leaves no speed behind. Everything here runs in lanes.

mod linkage;
mod movers;
mod spin;
mod timing;

use crate::bodies::Bodies;
use crate::contacts::Contacts;
use crate::graph::each_bundle;
use crate::joints::Joints;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Scalar, Space};
use carom_narrow::internal::Tolerances;
use movers::Movers;

pub(crate) use linkage::Linkage;
pub(crate) use spin::Spin;
pub(crate) use timing::{Softness, Timing};

#[derive(Clone)]
pub(crate) struct Solver<S: WorldSpace> {
    /// The awake bodies, in their order. After [`solve`] they hold where each body ends.
    pub movers: Vec<Movers<S::Wide>>,
    last_dt: Option<S::Scalar>,
}

impl<S: WorldSpace> Solver<S> {
    pub const WIDTH: usize = <S::Wide as Space>::Scalar::WIDTH;
}

impl<S: WorldSpace> Default for Solver<S> {
    fn default() -> Self {
        Self { movers: Vec::new(), last_dt: None }
    }
}

pub(crate) fn solve<S: WorldSpace>(
    solver: &mut Solver<S>,
    bodies: &mut Bodies<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
    settings: &Settings<S>,
    tolerances: &Tolerances<S::Scalar>,
    dt: S::Scalar,
) {
    let timing = &Timing::new(settings, tolerances, dt, solver.last_dt.replace(dt).unwrap_or(dt));
    let (rows, movers, can_bounce) = (&mut bodies.rows, &mut solver.movers, bodies.bouncy_colliders > 0);

    movers.clear();
    movers.extend(bodies.awake.chunks(Solver::<S>::WIDTH).map(|awake| Movers::new(awake, rows, timing, can_bounce)));
    each_bundle!(joints.graph, |bundle| bundle.prepare(rows, timing));
    each_bundle!(contacts.graph, |bundle| bundle.prepare(rows, timing));

    for substep in 0..settings.substeps {
        if substep > 0 {
            movers.iter_mut().for_each(|movers| movers.accelerate(rows, timing));
        }
        each_bundle!(joints.graph, |bundle| bundle.push(rows, timing));
        each_bundle!(contacts.graph, |bundle| bundle.push(rows, timing));
        movers.iter_mut().for_each(|movers| movers.advance(rows, timing));
        each_bundle!(joints.graph, |bundle| bundle.relax(rows));
        each_bundle!(contacts.graph, |bundle| bundle.relax(rows, timing));
    }

    if can_bounce {
        each_bundle!(contacts.graph, |bundle| bundle.bounce(rows, timing));
    }
    movers.iter_mut().for_each(|movers| movers.finish(rows));
}
