//! A character's part in a step.
//!
//! One that dynamic bodies may reach is dynamic itself for that step: a body of its mass that cannot turn, and that sets out
//! at the velocity of its last walk. So the solver shares a truck's momentum with it, with all that is ahead of it, and stops
//! the truck where that is pinned to a wall. One that is only joined to something moves along as a kinematic body. Afterwards
//! each is put back, but for the way that it has been [knocked](super::knock).

use super::footing::Footing;
use super::walker::Walker;
use crate::bodies::{Effort, Legs, Mass, Material, Stance, Velocity};
use crate::constants::LARGEST;
use crate::error::in_range;
use crate::state::State;
use crate::{BodyKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::internal::{Key, Way};
use carom_narrow::{Candidate, Filter};
use carom_shapes::internal::aabb;

/// So many steps ahead a body counts as in the way, since a speculative contact acts before it touches.
const LOOKAHEAD: f64 = 1.5;

/// What is hit flies off at up to this many times the speed of what hits it.
const MOST_RECOIL: f64 = 2.0;

/// In a step it has at least this share of the mass of a body that may hit it. A solver cannot stop that by a lighter one.
const LEAST_SHARE: f64 = 1e-4;

/// A character that has walked since the last step, and that the user has not set moving.
pub(super) struct Launch<S: Space> {
    pub body: u32,
    /// Where its walk has left it, and the speculative margin of its collider.
    pub pose: Pose<S>,
    margin: S::Scalar,
    /// The velocity that it sets out with, and the part of that which it has from its legs and from gravity.
    pub velocity: S::Vector,
    pub stride: S::Vector,
    /// If it is to be dynamic, for how long all around it has rested.
    calm: Option<S::Scalar>,
    /// The mass of the heaviest body that may hit it.
    heaviest: S::Scalar,
}

impl<S: Space> Launch<S> {
    pub fn is_exposed(&self) -> bool {
        self.calm.is_some()
    }
}

impl<S: WorldSpace> State<S> {
    /// Sets the characters moving that have a part in this step.
    pub fn launch_characters(&mut self, dt: S::Scalar) {
        let mut launches = core::mem::take(&mut self.footings.launches);
        for place in 0..self.footings.list.len() {
            let (body, footing) = &mut self.footings.list[place];
            (footing.lead, footing.drifted, footing.shoved) = (Vector::ZERO, Vector::ZERO, None);
            let (body, footing) = (*body, *footing);
            launches.extend(self.ready(body, &footing, dt));
        }
        if !launches.is_empty() {
            self.find_exposed(&mut launches, dt);
        }
        launches.retain(|launch| launch.is_exposed() || self.joints.links.of(launch.body).next().is_some());
        for launch in &mut launches {
            let Some(footing) = self.footings.get(launch.body).copied() else { continue };
            // Kinematic bodies push one that is dynamic themselves.
            let forced = if launch.is_exposed() { Vector::ZERO } else { footing.forced };
            launch.stride = self.free_stride(launch.body, &footing, dt);
            launch.velocity = footing.drift + footing.knock + forced + launch.stride;
            self.set_velocity(launch.body, Velocity { linear: launch.velocity, angular: Zeroable::zeroed() });
        }
        launches.iter().for_each(|launch| self.make_dynamic(launch, dt));
        self.footings.launches = launches;
    }

    fn ready(&self, body: u32, footing: &Footing<S>, dt: S::Scalar) -> Option<Launch<S>> {
        let stands = self.bodies.rows.velocities.get(body) == Zeroable::zeroed() && !self.targets.contains(body);
        // One that the user has just stopped is awake for one more step.
        let is_ready = footing.walked_at == self.journal.steps && stands && !self.bodies.is_awake(body);
        let collider = self.walking_collider(body).ok().filter(|_| is_ready)?;
        let (pose, stride) = (self.bodies.records[body].pose, footing.own);
        let velocity = footing.drift + footing.knock + footing.forced + stride;
        in_range("a character's motion", [velocity, pose.position + velocity * dt]).ok()?;
        let margin = self.bodies.colliders[collider as usize].size.margin;
        Some(Launch { body, pose, margin, velocity, stride, calm: None, heaviest: Scalar::ZERO })
    }

    /// Marks the characters that may meet a dynamic body in this step, and those that these may be pushed into.
    fn find_exposed(&self, launches: &mut [Launch<S>], dt: S::Scalar) {
        let bodies = &self.bodies;
        let courses = bodies.awake.iter().map(|&body| bodies.courses[body as usize]);
        let ways = courses.map(|course| course.travel.length() + course.swing);
        let ways = ways.chain(launches.iter().map(|launch| launch.velocity.length() * dt));
        let reach = (ways.fold(S::Scalar::ZERO, Scalar::at_least) * of(MOST_RECOIL)).at_most(of(LARGEST));
        let mut found = Vec::new();
        for (place, launch) in launches.iter_mut().enumerate() {
            let (mut calm, mut is_exposed) = ((launch.velocity != Vector::ZERO).then_some(S::Scalar::ZERO), false);
            let mut heaviest = S::Scalar::ZERO;
            self.for_each_within(launch, reach, &mut |other| {
                if bodies.is_dynamic(other) && !bodies.is_riding([launch.body, other]) {
                    (is_exposed, heaviest) = (true, heaviest.at_least(bodies.details[other as usize].mass));
                }
                if bodies.is_awake(other) {
                    calm = Some(bodies.records[other].rested.at_most(calm.unwrap_or(Scalar::INFINITY)));
                }
            });
            (launch.calm, launch.heaviest) = (calm.filter(|_| is_exposed), heaviest);
            found.extend(launch.calm.map(|_| place));
        }
        let mut others = Vec::new();
        while let Some(place) = found.pop() {
            self.for_each_within(&launches[place], reach, &mut |other| others.push(other));
            // The order of the trees depends on their past.
            others.sort_unstable();
            for other in others.drain(..) {
                if let Ok(next) = launches.binary_search_by_key(&other, |launch| launch.body)
                    && launches[next].calm.is_none()
                {
                    (launches[next].calm, launches[next].heaviest) = (launches[place].calm, launches[place].heaviest);
                    found.push(next);
                }
            }
        }
    }

    /// Visits the bodies that are not fixed, and whose boxes are within `reach` of any collider of a character.
    fn for_each_within(&self, launch: &Launch<S>, reach: S::Scalar, visit: &mut dyn FnMut(u32)) {
        for collider in self.bodies.colliders_of(launch.body) {
            let (shape, pose) = self.scene.posed(collider);
            let (Ok(bounds), room) = (shape.bounds(pose), Vector::filled(reach + launch.margin)) else { continue };
            self.scene.for_each_moving(aabb(bounds.min() - room, bounds.max() + room), &mut |index| {
                let other = self.bodies.colliders[index as usize].body;
                if other != launch.body && !self.scene.behavior(index).is_sensor {
                    visit(other);
                }
            });
        }
    }

    /// What of a character's own velocity runs into nothing loose within `dt`. To push that is left to the walk, which knows
    /// how strong it is.
    fn free_stride(&self, body: u32, footing: &Footing<S>, dt: S::Scalar) -> S::Vector {
        let collider = self.bodies.records[body].first_collider;
        let is_in_the_way = |seen: Candidate| {
            let ends = [body, Key::from(seen.body).index];
            self.is_loose(ends[1]) && !self.bodies.is_riding(ends) && self.is_obstacle([body, collider], seen)
        };
        let filter = Filter::default().sensors(false).accept(&is_in_the_way);
        let walker = (footing.own != Vector::ZERO)
            .then(|| Walker::new(&self.scene, filter, self.scene.posed(collider), footing.gait));
        let Some(mut walker) = walker.flatten() else { return Vector::ZERO };
        walker.slide(footing.own * (dt * of(LOOKAHEAD))).clip(footing.own)
    }

    /// Gives a character its mass, if it is exposed, and has it paired with the walls around it.
    fn make_dynamic(&mut self, &Launch { body, pose, velocity, calm, heaviest, .. }: &Launch<S>, dt: S::Scalar) {
        let (Some(calm), Some(&Footing { stand, trapdoor, gait, mass, hold, stumbles, .. })) =
            (calm, self.footings.get(body))
        else {
            return;
        };
        self.sleepers.disturbed.push(body);
        self.wake([]);
        let Self { bodies, pairs, scene, .. } = self;
        // It wakes what it touches, so that must not fall asleep sooner than what it is dynamic for.
        for (_, other) in pairs.links.of(body).filter(|&(pair, _)| pairs.first_contact(pair).is_some()) {
            let record = &mut bodies.records[other];
            record.waits_for_island &= record.rested <= calm;
            record.rested = record.rested.at_most(calm);
        }
        let (collider, skin) = (bodies.records[body].first_collider, gait.skin);
        let legs = stand.filter(|_| gait.up != Vector::ZERO).map(|stand| Legs {
            up: gait.up,
            knee: stand.level + if stumbles { Scalar::ZERO } else { gait.step_height },
            cosine: gait.cosine,
            tangent: gait.tangent,
        });
        let (trapdoor, smooth) = (trapdoor.and_then(|id| scene.find(id)), Material::smooth());
        bodies.stances.push(Stance { body, collider, trapdoor, skin, velocity, grip: hold / dt, legs, smooth });
        // It has no say in when its island needs fewer substeps.
        bodies.efforts[body as usize] =
            Effort { stance: bodies.stances.len() as u32, calm: u8::MAX, ..Effort::default() };
        let mass = mass.at_least(heaviest * of(LEAST_SHARE));
        (bodies.records[body].kind, bodies.details[body as usize].mass) = (BodyKind::Dynamic, mass);
        bodies
            .rows
            .masses
            .set(body, Mass { inverse_mass: Vector::filled(S::Scalar::ONE / mass), ..Zeroable::zeroed() });

        let size = &mut bodies.colliders[collider as usize].size;
        // A pair has the mean of its two margins.
        size.margin += skin + skin;
        let ball = (pose.position, size.outer_radius + skin);
        scene.cover(collider, &Way { from: scene.posed(collider).1, travel: velocity * dt, swing: skin, ball });
        scene.report_again(collider);
        self.reseat_contacts(body);
    }

    /// Takes the mass back, and drops the pairs with walls.
    fn make_kinematic(&mut self, &Launch { body, margin, .. }: &Launch<S>) {
        let Some(collider) = self.bodies.stance(body).map(|stance| stance.collider) else { return };
        let walls = |state: &Self, list: &mut Vec<u32>| {
            let links = state.pairs.links.of(body).filter(|&(_, other)| state.bodies.walled([body, other]).is_some());
            list.extend(links.map(|(pair, _)| pair));
        };
        self.for_each_listed(walls, |state, pair| state.contacts.remove_pair(pair, &mut state.pairs));
        let bodies = &mut self.bodies;
        (bodies.records[body].kind, bodies.details[body as usize].mass) = (BodyKind::Kinematic, Scalar::ZERO);
        (bodies.efforts[body as usize], bodies.colliders[collider as usize].size.margin) = (Effort::default(), margin);
        bodies.rows.masses.set(body, Zeroable::zeroed());
        bodies.rows.island_masses.set(body, Scalar::ZERO);
        self.reseat_contacts(body);
    }

    /// A contact's color depends on which of its bodies it can push, and an island on which it ties together.
    fn reseat_contacts(&mut self, body: u32) {
        let Self { bodies, pairs, contacts, solver, .. } = self;
        for (pair, _) in pairs.links.of(body) {
            contacts.each_of(pair, pairs, |graph, contact| {
                graph.park(contact);
                graph.unpark(contact, pairs.links.bodies(pair), bodies);
            });
        }
        solver.forget_islands();
    }

    /// Puts the characters back where they walked to, and notes what the step has done to them.
    pub fn recall_characters(&mut self, dt: S::Scalar) {
        let mut launches = core::mem::take(&mut self.footings.launches);
        let mut knocks = self.knocks(&launches, dt).into_iter();
        for launch @ Launch { body, pose, .. } in launches.drain(..) {
            let knock = launch.is_exposed().then(|| knocks.next()).flatten();
            self.make_kinematic(&launch);
            let Some(mut footing) = self.footings.get(body).copied() else { continue };
            let reached = self.bodies.records[body].pose;
            if reached != pose {
                self.put(body, pose);
            }
            footing.shoved = knock.map(|knock| self.take_knock(body, &mut footing, &knock, dt));
            let position = pose.position + footing.shoved.unwrap_or(Vector::ZERO);
            if position != pose.position {
                self.put(body, Pose { position, ..pose });
                self.note_move(body);
            }
            (footing.lead, self.bodies.records[body].previous) = (reached.position - position, pose);
            self.bodies.halt(body);
            self.footings.insert(body, footing);
        }
        for place in 0..self.footings.list.len() {
            let (body, Footing { walked_at, velocity, .. }) = self.footings.list[place];
            if walked_at == self.journal.steps && !self.bodies.is_awake(body) && self.walking_collider(body).is_ok() {
                self.show_velocity(body, velocity);
            }
        }
        self.bodies.stances.clear();
        self.footings.launches = launches;

        let Self { bodies, footings, .. } = self;
        let awake = if footings.list.is_empty() { &[] } else { &bodies.awake[..] };
        let kinematic = awake.iter().filter(|&&body| bodies.records[body].kind == BodyKind::Kinematic);
        let ways = kinematic.map(|&body| bodies.shifts[body as usize]).map(|shift| shift.travel.length() + shift.swing);
        let ways = ways.chain(footings.list.iter().map(|(_, footing)| footing.sweep()));
        footings.farthest = ways.fold(S::Scalar::ZERO, Scalar::at_least).at_most(of(LARGEST));
    }
}
