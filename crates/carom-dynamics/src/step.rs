//! One step of a world.

use crate::profile::Timings;
use crate::solver::Linked;
use crate::state::State;
use crate::{WorldSpace, balance, contacts, pairs, report, sensors, sleep, solver, sweep};
use carom_math::internal::of;
use core::time::Duration;

/// With fewer awake bodies, passing their rows between cores costs more than other threads save.
const FEWEST_TO_SHARE: usize = 1_500;

/// So many pairs are worth sharing however few the bodies are.
const FEWEST_PAIRS_TO_SHARE: usize = 500;

/// `steps_left` counts this step and those after it in the same frame, which share the way to each target.
pub(crate) fn step<S: WorldSpace>(state: &mut State<S>, dt: S::Scalar, steps_left: u32) {
    state.stopwatch.start();
    state.timed(|time| &mut time.pairs, |state| state.take_up_edits(dt * of(steps_left.into())));
    state.timed(|time| &mut time.contacts, |state| state.launch_characters(dt));
    state.timed(|time| &mut time.contacts, |state| state.collide(dt));
    state.timed(|time| &mut time.solve, |state| state.solve(dt, steps_left == 1));
    state.timed(|time| &mut time.report, |state| state.report_contacts(dt));
    state.timed(|time| &mut time.sweep, |state| state.sweep_at_fixed(dt));
    state.timed(|time| &mut time.report, |state| state.publish_poses(dt));
    state.timed(|time| &mut time.pairs, State::find_pairs);
    state.timed(|time| &mut time.sweep, |state| state.sweep_at_moving(dt));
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
        self.wake([]);
        self.crew.set_busy(self.has_many_awake() || self.contacts.collided >= FEWEST_PAIRS_TO_SHARE);
        self.pairs.tidy(&self.scene, &self.bodies, &self.crew);
        self.find_pairs();
    }

    fn has_many_awake(&self) -> bool {
        self.bodies.awake.len() >= FEWEST_TO_SHARE
    }

    fn find_pairs(&mut self) {
        pairs::find(&mut self.pairs, &mut self.sensors, &mut self.scene, &self.bodies, &self.joints, &self.crew);
    }

    fn collide(&mut self, dt: S::Scalar) {
        let Self { contacts, pairs, sleepers, scene, bodies, crew, .. } = self;
        contacts::update(contacts, pairs, &mut sleepers.disturbed, (scene, bodies), dt, crew);
        self.wake([]);
        self.crew.set_busy(self.has_many_awake());
    }

    fn solve(&mut self, dt: S::Scalar, ends_frame: bool) {
        let Self { solver, bodies, contacts, joints, settings, crew, .. } = self;
        let linked = &mut Linked { bodies, pairs: &self.pairs, contacts, joints };
        solver::solve(solver, linked, settings, (self.journal.step() as u32, dt), crew);
        if settings.max_speed.is_none() {
            balance::restore(&mut self.groups, solver, bodies, (&self.pairs, contacts, joints), crew);
        }
        if ends_frame {
            self.targets.arrive(solver, bodies);
        }
    }

    fn report_contacts(&mut self, dt: S::Scalar) {
        let Self { contacts, pairs, journal, scene, bodies, .. } = self;
        contacts::report(contacts, pairs, journal, scene, bodies, (self.settings.least_impact(), dt));
    }

    fn sweep_at_fixed(&mut self, dt: S::Scalar) {
        let Self { sweeps, solver, bodies, scene, pairs, joints, .. } = self;
        sweep::stop_at_fixed(sweeps, solver, bodies, (scene, pairs, joints), (self.settings.pull(), dt), &self.crew);
    }

    fn publish_poses(&mut self, dt: S::Scalar) {
        let Self { reports, journal, sleepers, solver, bodies, scene, settings, crew, .. } = self;
        report::move_bodies(reports, solver, (bodies, scene), (settings, journal.step(), dt), crew);
        report::publish(reports, journal, sleepers, scene);
        report::forget_overflows(journal, &self.pairs, &mut self.contacts, &mut self.joints);
    }

    fn sweep_at_moving(&mut self, dt: S::Scalar) {
        let Self { sweeps, bodies, scene, sleepers, journal, pairs, joints, .. } = self;
        sweep::stop_at_moving(
            sweeps,
            (bodies, scene),
            (sleepers, journal),
            (pairs, joints),
            (self.settings.pull(), dt),
        );
        self.wake([]);
    }

    fn sense(&mut self) {
        // A sweep may have carried a body into a sensor.
        if self.bodies.census.sensors > 0 {
            self.find_pairs();
        }
        sensors::update(&mut self.sensors, &mut self.journal, &self.scene, &self.bodies, &self.crew);
    }

    fn finish(&mut self) {
        self.crew.set_busy(false);
        self.break_joints();
        let Self { sleepers, bodies, pairs, contacts, joints, journal, .. } = self;
        sleep::sleep(sleepers, bodies, pairs, contacts, joints, journal);
        report::list_teleported(journal, bodies);
        bodies.clear_forces();
        journal.publish();
    }
}
