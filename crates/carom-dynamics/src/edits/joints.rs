//! Adding, changing and removing joints.

use crate::bodies::Velocity;
use crate::events::JointEvent;
use crate::joints::Plan;
use crate::state::State;
use crate::{WorldError, WorldSpace};

impl<S: WorldSpace> State<S> {
    pub fn join(&mut self, ends: [u32; 2], plan: Plan<S>) -> Result<u32, WorldError> {
        plan.check()?;
        self.wake(ends);
        let (frames, joint) = (plan.frames, self.joints.insert(ends, plan, &self.bodies));
        self.fit_levers(ends, frames);
        self.refilter_between(ends);
        Ok(joint)
    }

    pub fn replan(&mut self, joint: u32, plan: Plan<S>) -> Result<(), WorldError> {
        plan.check()?;
        if plan != self.joints.records[joint].plan {
            self.wake(self.joints.links.bodies(joint));
            let frames = [self.joints.records[joint].plan.frames, plan.frames];
            self.joints.rebuild(joint, Some(plan), &self.bodies);
            if frames[0] != frames[1] {
                self.joints.choose_turn(joint, &self.bodies);
                frames.into_iter().for_each(|frames| self.fit_levers(self.joints.links.bodies(joint), frames));
            }
        }
        Ok(())
    }

    pub fn set_collides(&mut self, joint: u32, collides: bool) {
        if core::mem::replace(&mut self.joints.records[joint].plan.collides, collides) != collides {
            self.refilter_between(self.joints.links.bodies(joint));
        }
    }

    pub fn unjoin(&mut self, joint: u32) {
        let (ends, frames) = (self.joints.links.bodies(joint), self.joints.records[joint].plan.frames);
        self.joints.remove(joint);
        self.wake(ends);
        self.fit_levers(ends, frames);
        self.refilter_between(ends);
    }

    /// Removes the joints that the step has overloaded.
    pub fn break_joints(&mut self) {
        let mut broken = core::mem::take(&mut self.joints.broken);
        for index in broken.drain(..) {
            let Velocity { linear: force, angular: torque } = self.joints.load(index);
            let [a, b] = self.joints.links.bodies(index).map(|body| self.bodies.records.key(body).into());
            let (joint, user_data) = (self.joints.id(index), self.joints.records[index].plan.user_data);
            let event = JointEvent { joint, user_data, a, b, force, torque, step: self.journal.step() };
            self.journal.pending.joints_broke.push(event);
            self.unjoin(index);
        }
        self.joints.broken = broken;
    }
}
