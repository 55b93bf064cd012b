//! One step of a world.

use crate::constraints::Timing;
use crate::contacts::Moment;
use crate::profile::Timings;
use crate::solver::Linked;
use crate::state::State;
use crate::{WorldSpace, contacts, outlook, pairs, report, sensors, sleep, solver};
use carom_math::Scalar;
use carom_math::internal::of;
use core::time::Duration;

/// With fewer awake bodies, passing their rows between cores costs more than other threads save.
const FEWEST_TO_SHARE: usize = 1_500;

/// So many pairs are worth sharing however few the bodies are.
const FEWEST_PAIRS_TO_SHARE: usize = 500;

/// `steps_left` counts this step and those after it in the same frame, which share the way to each target.
pub(crate) fn step<S: WorldSpace>(state: &mut State<S>, dt: S::Scalar, steps_left: u32) {
    state.stopwatch.start();
    state.timed(|time| &mut time.pairs, |state| state.review_tears(dt));
    state.timed(|time| &mut time.pairs, |state| state.take_up_edits(dt * of(steps_left.into())));
    state.timed(|time| &mut time.sweep, |state| state.foresee(dt));
    state.timed(|time| &mut time.pairs, State::update_pairs);
    state.timed(|time| &mut time.contacts, |state| state.move_characters_along(dt));
    state.timed(|time| &mut time.contacts, |state| state.collide(dt));
    state.timed(|time| &mut time.solve, |state| state.solve(dt, steps_left == 1));
    state.timed(|time| &mut time.report, |state| state.report_contacts(dt));
    state.timed(|time| &mut time.report, |state| state.publish_poses(dt));
    state.timed(|time| &mut time.report, |state| state.recall_characters(dt));
    state.timed(|time| &mut time.sensors, State::sense);
    state.timed(|time| &mut time.report, State::finish);
}

/// The stages, each of which hands a module only what that may touch.
impl<S: WorldSpace> State<S> {
    fn timed(&mut self, time: impl FnOnce(&mut Timings) -> &mut Duration, stage: impl FnOnce(&mut Self)) {
        stage(self);
        self.stopwatch.lap(time);
    }

    /// `time` is what is left to reach the targets in.
    fn take_up_edits(&mut self, time: S::Scalar) {
        self.targets.aim(&mut self.bodies, &mut self.sleepers, time);
        sleep::compare_loads(&mut self.sleepers, &mut self.bodies, &self.settings);
        self.wake([]);
        self.crew.set_busy(self.has_many_awake() || self.contacts.collided >= FEWEST_PAIRS_TO_SHARE);
    }

    fn foresee(&mut self, dt: S::Scalar) {
        let Self { outlooks, solver, bodies, scene, crew, .. } = self;
        outlook::foresee((outlooks, &mut solver.strays), (bodies, scene), dt, crew);
    }

    /// A character's velocity depends on the pairs that it is in, and may lead it into more.
    fn move_characters_along(&mut self, dt: S::Scalar) {
        let awake = self.bodies.awake.len();
        self.launch_characters(dt);
        if self.bodies.awake.len() > awake {
            self.foresee(dt);
            self.find_pairs();
        }
    }

    fn has_many_awake(&self) -> bool {
        self.bodies.awake.len() >= FEWEST_TO_SHARE
    }

    fn update_pairs(&mut self) {
        self.find_pairs();
        // A pair that is dropped is found again only if its boxes were apart at the last search.
        self.pairs.tidy(&self.scene, &self.bodies, &self.crew);
    }

    pub fn find_pairs(&mut self) {
        pairs::find(&mut self.pairs, &mut self.sensors, &mut self.scene, &self.bodies, &self.joints, &self.crew);
    }

    fn collide(&mut self, dt: S::Scalar) {
        let Self { contacts, pairs, sleepers, scene, bodies, crew, .. } = self;
        bodies.mark_packed(|body| contacts.graph.cost_of(body) as usize > S::DIM);
        let substep = Timing::new(&self.settings, 0, dt).substep;
        let start = &Moment { now: Scalar::ZERO, rest: dt, substep, tier: None, only_adds: false };
        contacts::update(contacts, pairs, &mut sleepers.disturbed, (scene, bodies), start, crew);
        sleep::spare_lulled(sleepers, bodies, (pairs, contacts, &self.joints));
        self.wake([]);
        self.crew.set_busy(self.has_many_awake());
    }

    fn solve(&mut self, dt: S::Scalar, ends_frame: bool) {
        let Self { solver, bodies, scene, pairs, contacts, joints, sensors, sleepers, journal, .. } = self;
        let step = journal.step() as u32;
        let linked = &mut Linked { bodies, scene, pairs, contacts, joints, sensors, sleepers, journal };
        solver::solve(solver, linked, &self.settings, (step, dt), &self.crew);
        bodies.mark_packed(|_| false);
        if ends_frame {
            self.targets.arrive(solver, bodies);
        }
    }

    fn report_contacts(&mut self, dt: S::Scalar) {
        let Self { contacts, pairs, journal, scene, bodies, .. } = self;
        contacts::report(contacts, pairs, journal, scene, bodies, (self.settings.least_impact(), dt));
    }

    fn publish_poses(&mut self, dt: S::Scalar) {
        let Self { reports, journal, sleepers, solver, bodies, scene, settings, crew, .. } = self;
        report::move_bodies(reports, solver, (bodies, scene), (settings, journal.step(), dt), crew);
        report::publish(reports, journal, sleepers, scene);
        report::forget_overflows(journal, &self.pairs, &mut self.contacts, &mut self.joints);
    }

    fn sense(&mut self) {
        // A body may have left its box, and ended in a sensor.
        if self.bodies.census.sensors > 0 {
            self.find_pairs();
        }
        sensors::update(&mut self.sensors, &mut self.journal, &self.scene, &self.bodies, &self.crew);
    }

    fn finish(&mut self) {
        self.crew.set_busy(false);
        self.break_joints();
        let Self { sleepers, bodies, pairs, contacts, joints, journal, .. } = self;
        sleep::sleep(sleepers, bodies, pairs, contacts, joints, journal, &self.settings);
        report::list_teleported(journal, bodies);
        bodies.clear_forces();
        journal.publish();
    }
}
