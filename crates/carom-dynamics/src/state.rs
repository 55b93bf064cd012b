//! All that a world holds.

use crate::bodies::Bodies;
use crate::character::Footings;
use crate::contacts::Contacts;
use crate::crew::{Crew, Outputs};
use crate::events::Journal;
use crate::joints::Joints;
use crate::outlook::Outlook;
use crate::pairs::Pairs;
use crate::profile::Stopwatch;
use crate::report::Report;
use crate::sensors::Sensors;
use crate::sleep::Sleepers;
use crate::solver::Solver;
use crate::targets::Targets;
use crate::{Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_narrow::internal::{Colliders, Tolerances};

pub(crate) struct State<S: WorldSpace> {
    pub settings: Settings<S>,
    pub scene: Colliders<S>,
    pub bodies: Bodies<S>,
    pub targets: Targets<S>,
    pub footings: Footings<S>,
    pub pairs: Pairs<S>,
    pub contacts: Contacts<S>,
    pub sensors: Sensors,
    pub joints: Joints<S>,
    pub sleepers: Sleepers,
    pub solver: Solver<S>,
    pub outlooks: Outputs<Outlook<S>>,
    pub journal: Journal<S>,
    pub reports: Outputs<Report<S>>,
    pub stopwatch: Stopwatch,
    pub crew: Crew,
    /// For edits to list things in.
    pub scratch: Vec<u32>,
}

reused!([S: WorldSpace] State<S> { settings, scene, bodies, targets, footings, pairs, contacts, sensors, joints, sleepers, solver, journal, stopwatch, crew; outlooks, reports, scratch });

impl<S: WorldSpace> State<S> {
    pub fn new(settings: Settings<S>) -> Self {
        let scene = Colliders::new(Tolerances::new(settings.units_per_meter));
        let (bodies, targets, footings, pairs, contacts, sensors, joints) = Default::default();
        let (sleepers, solver, outlooks, journal, reports, stopwatch, crew, scratch) = Default::default();
        Self {
            settings,
            scene,
            bodies,
            targets,
            footings,
            pairs,
            contacts,
            sensors,
            joints,
            sleepers,
            solver,
            outlooks,
            journal,
            reports,
            stopwatch,
            crew,
            scratch,
        }
    }
}
