//! One step of a world.

use crate::bodies::Bodies;
use crate::contacts::{self, Contacts};
use crate::islands::{self, Islands};
use crate::joints::Joints;
use crate::pairs::{self, Pairs};
use crate::report::{self, Events};
use crate::solver::{self, Solver};
use crate::{Settings, WorldSpace, sweep};
use carom_narrow::internal::{Colliders, Tolerances};

/// All that a world holds.
#[derive(Clone)]
pub(crate) struct State<S: WorldSpace> {
    pub settings: Settings<S>,
    pub scene: Colliders<S>,
    pub bodies: Bodies<S>,
    pub pairs: Pairs<S>,
    pub contacts: Contacts<S>,
    pub joints: Joints<S>,
    pub islands: Islands,
    pub solver: Solver<S>,
    pub events: Events,
}

impl<S: WorldSpace> State<S> {
    pub fn new(settings: Settings<S>) -> Self {
        let scene = Colliders::new(Tolerances::new(settings.units_per_meter));
        let (bodies, pairs, contacts, joints, islands, solver, events) = Default::default();
        Self { settings, scene, bodies, pairs, contacts, joints, islands, solver, events }
    }
}

pub(crate) fn step<S: WorldSpace>(state: &mut State<S>, dt: S::Scalar) {
    let State { settings, scene, bodies, pairs, contacts, joints, islands, solver, events } = state;
    pairs::find(pairs, scene, bodies, joints);
    contacts::update(contacts, pairs, islands, scene, bodies);
    islands::wake(islands, bodies, pairs, contacts, joints);
    solver::solve(solver, bodies, contacts, joints, settings, scene.tolerances(), dt);
    sweep::stop_fast_bodies(solver, bodies, scene, joints, settings.gravity * dt);
    report::publish(events, islands, solver, bodies, scene, settings, dt);
    report::forget_overflows(events, pairs, contacts, joints);
    islands::sleep(islands, bodies, pairs, contacts, joints);
}
