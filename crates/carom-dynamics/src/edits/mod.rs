//! Changes between steps. Each checks all before it changes anything, and wakes whom it touches and no one else.
//!
//! This file has what they share: telling the pairs, the sensors and the islands of a change.

mod assemblies;
mod bodies;
mod colliders;
mod joints;
mod levers;
mod lull;
mod whole;

use crate::bodies::Velocity;
use crate::events::{ContactEvent, party};
use crate::state::State;
use crate::{BodyKind, WorldSpace, sleep};
use carom_math::internal::Zeroable;

pub(crate) use assemblies::RigidMotion;

/// The part of a body that an edit is about.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    Body,
    Collider(u32),
}

impl Scope {
    fn covers(self, colliders: [u32; 2]) -> bool {
        match self {
            Self::Body => true,
            Self::Collider(index) => colliders.contains(&index),
        }
    }
}

impl<S: WorldSpace> State<S> {
    /// Wakes those of these bodies that are dynamic, and those already disturbed.
    pub fn wake<const N: usize>(&mut self, bodies: [u32; N]) {
        self.sleepers.disturbed.extend(bodies.into_iter().filter(|&body| self.bodies.is_dynamic(body)));
        let Self { sleepers, bodies, pairs, contacts, joints, journal, .. } = self;
        sleep::wake(sleepers, bodies, pairs, contacts, joints, journal);
    }

    /// Sets a checked velocity. A body that is asleep or stands stays so if that is 0.
    pub fn set_velocity(&mut self, body: u32, velocity: Velocity<S>) {
        let is_dynamic = self.bodies.is_dynamic(body);
        let velocity = if is_dynamic { self.bodies.details[body as usize].options.allowed(velocity) } else { velocity };
        if velocity != Zeroable::zeroed() {
            self.sleepers.disturbed.push(body);
            self.wake([]);
        }
        self.bodies.rows.velocities.set(body, velocity);
    }

    /// Calls `visit` with each of the things that `list` gives, which may then change the state.
    pub fn for_each_listed(
        &mut self,
        list: impl FnOnce(&Self, &mut alloc::vec::Vec<u32>),
        mut visit: impl FnMut(&mut Self, u32),
    ) {
        let mut listed = core::mem::take(&mut self.scratch);
        list(self, &mut listed);
        listed.drain(..).for_each(|index| visit(self, index));
        self.scratch = listed;
    }

    fn for_each_pair(
        &mut self,
        body: u32,
        wanted: impl Fn(&Self, [u32; 2]) -> bool,
        visit: impl FnMut(&mut Self, u32),
    ) {
        let list = |state: &Self, list: &mut alloc::vec::Vec<u32>| {
            let pairs = state.pairs.links.of(body).map(|(pair, _)| pair);
            list.extend(pairs.filter(|&pair| wanted(state, state.pairs.records[pair].colliders)));
        };
        self.for_each_listed(list, visit);
    }

    pub fn for_each_joint(&mut self, body: u32, visit: impl FnMut(&mut Self, u32)) {
        self.for_each_listed(|state, list| list.extend(state.joints.links.of(body).map(|(joint, _)| joint)), visit);
    }

    fn for_each_collider(&mut self, body: u32, visit: impl FnMut(&mut Self, u32)) {
        self.for_each_listed(|state, list| list.extend(state.bodies.colliders_of(body)), visit);
    }

    /// Has the pairs that are `wanted` of a body collided anew, and wakes those that have contacts.
    pub fn recollide(&mut self, body: u32, wanted: impl Fn(&Self, [u32; 2]) -> bool) {
        self.for_each_pair(body, wanted, |state, pair| {
            if state.pairs.first_contact(pair).is_some() {
                state.wake(state.pairs.links.bodies(pair));
            }
            state.contacts.expire(pair, &mut state.pairs);
        });
    }

    /// Tells all around a body that an edit has moved it.
    pub fn note_move(&mut self, body: u32) {
        self.bodies.note_teleport(body);
        self.recollide(body, |_, _| true);
        self.for_each_joint(body, |state, joint| state.wake(state.joints.links.bodies(joint)));
        self.sensors.disturb(body);
    }

    /// Drops the pairs and the visits to sensors that are `doomed` of a body, and wakes those that had contacts.
    pub fn cut(&mut self, body: u32, doomed: impl Fn(&Self, [u32; 2]) -> bool) {
        let step = self.journal.step();
        self.for_each_pair(body, &doomed, |state, pair| {
            let record = state.pairs.records[pair];
            if record.has_begun {
                let parties = record.colliders.map(|index| party(index, &state.scene, &state.bodies));
                state.journal.cut_contacts.push(ContactEvent::new(parties, step));
            }
            if state.pairs.first_contact(pair).is_some() {
                let ends = state.pairs.links.bodies(pair);
                state.sleepers.disturbed.extend(ends.into_iter().filter(|&end| state.bodies.is_dynamic(end)));
            }
            state.contacts.remove_pair(pair, &mut state.pairs);
        });
        let list = |state: &Self, list: &mut alloc::vec::Vec<u32>| {
            let visits = state.sensors.links.of(body).map(|(visit, _)| visit);
            list.extend(visits.filter(|&visit| doomed(state, state.sensors.visits[visit].colliders)));
        };
        self.for_each_listed(list, |state, visit| {
            let visit = state.sensors.remove(visit);
            let event = visit.is_inside.then(|| visit.event(&state.scene, &state.bodies, step));
            state.journal.cut_visits.extend(event);
        });
        self.wake([]);
    }

    /// After a change of layers, joints or ignored pairs: drops what may no longer meet, and looks for what now may.
    pub fn refilter(&mut self, body: u32, scope: Scope) {
        self.cut(body, |state, colliders| scope.covers(colliders) && !state.allows(colliders));
        match scope {
            Scope::Body => self.for_each_collider(body, |state, index| state.scene.report_again(index)),
            Scope::Collider(index) => self.scene.report_again(index),
        }
    }

    /// The same for a change between two bodies. It takes the one that is not fixed, which has fewer neighbors.
    pub fn refilter_between(&mut self, [a, b]: [u32; 2]) {
        self.refilter(if self.bodies.records[a].kind == BodyKind::Fixed { b } else { a }, Scope::Body);
    }

    fn allows(&self, colliders @ [a, b]: [u32; 2]) -> bool {
        let ends = self.bodies.owners_of(colliders);
        let may_meet = match colliders.iter().any(|&index| self.scene.behavior(index).is_sensor) {
            true => self.pairs.may_meet(ends),
            false => self.pairs.may_collide(ends, &self.bodies, &self.joints),
        };
        may_meet && self.scene.layers(a).touches(self.scene.layers(b))
    }
}
