//! Changes to a whole world.

use crate::crew::Crew;
use crate::error::{in_range, require};
use crate::state::State;
use crate::{Settings, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Pose, Scalar};

impl<S: WorldSpace> State<S> {
    pub fn set_settings(&mut self, settings: Settings<S>) -> Result<(), WorldError> {
        settings.check()?;
        let units = settings.units_per_meter;
        require(units == self.settings.units_per_meter, "units_per_meter", "what the world was made with", units)?;
        if (settings.threads, settings.shared_pool) != (self.settings.threads, self.settings.shared_pool) {
            self.crew = Crew::new(settings.threads, settings.shared_pool)?;
        }
        let old = core::mem::replace(&mut self.settings, settings);
        let (pull_changed, sleep_ended) = (old.pull() != self.settings.pull(), old.sleep && !self.settings.sleep);
        if pull_changed || sleep_ended {
            let feels_it = |body: u32| sleep_ended || self.bodies.rows.drives.get(body).gravity_scale != Scalar::ZERO;
            let bodies = self.bodies.records.indices().filter(|&body| self.bodies.is_dynamic(body) && feels_it(body));
            self.sleepers.disturbed.extend(bodies);
            self.wake([]);
        }
        Ok(())
    }

    /// Contacts, watches and joints hold only differences of positions, and so stay as they are.
    pub fn shift_origin(&mut self, origin: S::Vector) -> Result<(), WorldError> {
        in_range("the new origin", origin)?;
        let shifted = |pose: Pose<S>| Pose::new(pose.position - origin, pose.rotation);
        let all: Vec<u32> = self.bodies.records.indices().collect();
        for &body in &all {
            in_range("a body's position from the new origin", shifted(self.bodies.records[body].pose).position)?;
        }
        for body in all {
            let record = &mut self.bodies.records[body];
            record.previous = shifted(record.previous);
            let pose = shifted(record.pose);
            self.bodies.place(body, pose, self.bodies.centered(body, pose), &mut self.scene);
            self.for_each_collider(body, |state, index| state.scene.report_again(index));
        }
        self.footings.values_mut().for_each(|footing| footing.shift(origin));
        self.targets.poses_mut().for_each(|pose| *pose = shifted(*pose));
        self.journal.shown.impacts.iter_mut().for_each(|impact| impact.point -= origin);
        Ok(())
    }
}
