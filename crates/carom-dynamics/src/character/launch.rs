//! A character's part in a step.
//!
//! To the solver it is a kinematic body, which nothing can push. So one that is near dynamic bodies is launched at the
//! velocity that it would have if they could: that of its last walk, and the knock of all that is about to hit it. The
//! solver then slows a truck to that velocity, which costs the truck just the character's momentum, and takes along what
//! the character carries. Afterwards it is put back, since only a walk may move it, and keeps as much of the knock as
//! its contacts have paid for.

use super::bumps::{Bump, LOOKAHEAD};
use super::footing::Footing;
use super::knock::{self, Row};
use super::walker::Walker;
use crate::bodies::Velocity;
use crate::constants::LARGEST;
use crate::error::in_range;
use crate::state::State;
use crate::{BodyKind, WorldSpace, outlook};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Pose, Real, Scalar, Space, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{Candidate, Filter};
use core::ops::Range;

/// A knock may drive a character into more bodies and walls, which change it. This is how often it is worked out.
const MOST_ROUNDS: usize = 3;

/// What speeds a body up by more than this, in m/s², is a blow, and is not expected to go on.
const MOST_SURGE: f64 = 50.0;

/// A character takes up to this many times the impulse that it is expected to.
const SPARE_IMPULSE: f64 = 1.5;

/// A knock is shared among up to so many characters behind each other, and one more.
const LONGEST_FILE: usize = 3;

/// A character that is pushed at a wall slides along it, unless that is within this cosine of its normal.
const SQUARE: f64 = 0.9;

/// The characters in this step.
pub(super) struct Launches<S: Space> {
    list: Vec<Launch<S>>,
    bumps: Vec<Bump<S>>,
    /// Those of one character.
    found: Vec<Bump<S>>,
}

impl<S: Space> Default for Launches<S> {
    fn default() -> Self {
        Self { list: Vec::new(), bumps: Vec::new(), found: Vec::new() }
    }
}

struct Launch<S: Space> {
    body: u32,
    /// Where its walk had left it.
    pose: Pose<S>,
    /// What the step is expected to add to its knock, and by which of the bumps.
    gain: S::Vector,
    bumps: Range<usize>,
}

/// When the first of the bumps hits a character that has this `knock`, or `dt` if that is sooner.
fn first_time<S: WorldSpace>(bumps: &[Bump<S>], knock: S::Vector, dt: S::Scalar) -> S::Scalar {
    let pressing = bumps.iter().filter(|bump| bump.row.speed > bump.row.normal.dot(knock));
    pressing.fold(dt, |first, bump| first.at_most(bump.time))
}

impl<S: WorldSpace> State<S> {
    /// Sets moving the characters that have walked since the last step, unless the user has.
    pub fn launch_characters(&mut self, dt: S::Scalar) {
        let mut launches = core::mem::take(&mut self.footings.launches);
        for place in 0..self.footings.list.len() {
            let (body, footing) = &mut self.footings.list[place];
            (footing.lead, footing.lag) = (Vector::ZERO, Vector::ZERO);
            let (body, footing) = (*body, *footing);
            let stands = self.bodies.rows.velocities.get(body) == Zeroable::zeroed() && !self.targets.contains(body);
            // One that the user has just stopped is awake for one more step.
            let stands = stands && !self.bodies.is_awake(body);
            if footing.walked_at == self.journal.steps && stands && self.walking_collider(body).is_ok() {
                let (pose, first) = (self.bodies.records[body].pose, launches.bumps.len());
                let gain = self.launch((body, &footing), dt, &mut launches.found);
                launches.bumps.append(&mut launches.found);
                launches.list.push(Launch { body, pose, gain, bumps: first..launches.bumps.len() });
            }
        }
        self.footings.launches = launches;
    }

    /// Gives what it expects the `bumps` to add to its knock.
    fn launch(&mut self, who: (u32, &Footing<S>), dt: S::Scalar, bumps: &mut Vec<Bump<S>>) -> S::Vector {
        let (body, footing) = who;
        self.pair_ahead(body, footing.drift + footing.forced + footing.own + footing.knock, dt);
        if self.pairs.links.of(body).chain(self.joints.links.of(body)).next().is_none() {
            return Vector::ZERO;
        }
        let stride = self.free_stride(who, dt, bumps);
        let (mut knock, mut walls, mut known) = (footing.knock, Vec::new(), 0);
        // What forces it along is a wall behind it.
        let pusher = Row { normal: footing.forced.normalize_or_zero(), speed: Scalar::ZERO, mass: None };
        for round in 0..MOST_ROUNDS {
            self.pair_ahead(body, footing.drift + footing.forced + stride + knock, dt);
            self.find_bumps(who, ([stride, knock], dt), bumps);
            if round > 0 {
                self.find_walls(who, (knock, dt), 1, &mut walls);
            }
            if core::mem::replace(&mut known, bumps.len() + walls.len()) == known {
                break;
            }
            let rows = bumps.iter().map(|bump| bump.row).chain(walls.iter().copied()).chain([pusher]);
            knock = knock::solve(footing.knock, [footing.mass, footing.hold], rows);
            if knock == footing.knock {
                break;
            }
        }
        let (gain, linear, pose) =
            (knock - footing.knock, footing.drift + footing.forced + stride + knock, self.bodies.records[body].pose);
        // It is knocked only once it is hit. To be at the right place from then on, it starts that much farther back.
        let position = pose.position - gain * first_time(bumps, footing.knock, dt);
        if in_range("a character's motion", [linear, position, position + linear * dt]).is_err() {
            return Vector::ZERO;
        }
        if position != pose.position {
            self.carry(body, Pose { position, ..pose });
        }
        self.set_velocity(body, Velocity { linear, angular: Zeroable::zeroed() });
        // What walls and its feet hold counts too.
        let stopped = |row: Row<S>| Some(row.mass? * (row.speed - row.normal.dot(knock)).at_least(Scalar::ZERO));
        let expected =
            bumps.iter().filter_map(|bump| stopped(bump.row)).fold(footing.mass * gain.length(), Scalar::at_least);
        let bearable = expected * of(SPARE_IMPULSE) + footing.mass * self.settings.scaled(MOST_SURGE) * dt;
        self.bodies.efforts[body as usize].bearable = bearable.to_f64() as f32;
        gain
    }

    /// Pairs a character with all that it would come to at this velocity. What it did not know of, it would hit with no end of mass.
    fn pair_ahead(&mut self, body: u32, linear: S::Vector, dt: S::Scalar) {
        let (index, velocity) =
            (self.bodies.records[body].first_collider, Velocity { linear, angular: Zeroable::zeroed() });
        let from = (self.scene.posed(index).1, self.bodies.rows.poses.get(body).position);
        let way = outlook::way(&self.bodies.colliders[index as usize], from, velocity, dt * of(LOOKAHEAD));
        if self.scene.cover(index, &way) {
            self.find_pairs();
        }
    }

    /// What of a character's own velocity runs into no dynamic body within `dt`. The solver would push with any force,
    /// so that is left to the walk. It leaves `bumps` empty.
    fn free_stride(&self, who: (u32, &Footing<S>), dt: S::Scalar, bumps: &mut Vec<Bump<S>>) -> S::Vector {
        let (body, footing) = who;
        let collider = self.bodies.records[body].first_collider;
        let is_paired = |seen: Candidate| {
            let ends = [body, Key::from(seen.body).index];
            self.bodies.is_dynamic(ends[1]) && !self.bodies.is_riding(ends) && self.is_obstacle([body, collider], seen)
        };
        let filter = Filter::default().sensors(false).accept(&is_paired);
        let walker = (footing.own != Vector::ZERO)
            .then(|| Walker::new(&self.scene, filter, self.scene.posed(collider), footing.gait));
        let Some(mut walker) = walker.flatten() else { return Vector::ZERO };
        // This finds every face of a concave body, as it stands. The bumps are what it meets once all motion counts.
        let mut planes = walker.slide(footing.own * (dt * of(LOOKAHEAD)));
        for _ in 0..MOST_ROUNDS {
            let stride = planes.clip(footing.own);
            self.find_bumps(who, ([stride, footing.knock], dt), bumps);
            let is_run_into = |bump: &Bump<S>| {
                bump.normal.dot(stride) < stride.length() * of(-1e-4)
                    && self.pairs.records[bump.pair].colliders.contains(&collider)
            };
            let Some(bump) = bumps.drain(..).find(is_run_into) else { return stride };
            if !planes.push(bump.normal) {
                break;
            }
        }
        Vector::ZERO
    }

    /// Adds the walls that would stop a character with this `knock` within `dt`, and the other characters that it would push
    /// along. It is the last of a `file` of so many.
    fn find_walls(
        &self,
        (body, footing): (u32, &Footing<S>),
        (knock, dt): (S::Vector, S::Scalar),
        file: usize,
        walls: &mut Vec<Row<S>>,
    ) {
        let (collider, gait) = (self.bodies.records[body].first_collider, footing.gait);
        let is_wall = |seen: Candidate| {
            footing.trapdoor != Some(seen.collider)
                && self.is_obstacle([body, collider], seen)
                && !self.bodies.is_dynamic(Key::from(seen.body).index)
        };
        let filter = Filter::default().sensors(false).accept(&is_wall);
        let Some(mut walker) = Walker::new(&self.scene, filter, self.scene.posed(collider), gait) else { return };
        walker.level = footing.stand.map(|stand| stand.level);
        match walker.level {
            Some(_) => _ = walker.walk(gait.flat(knock) * dt),
            None => _ = walker.slide(knock * dt),
        }
        for hit in &walker.hits {
            let normal = if footing.stand.is_some() { gait.flat(hit.normal).normalize_or_zero() } else { hit.normal };
            let (wall, other) =
                (Row { normal, speed: walker.place.dot(normal) / dt, mass: None }, Key::from(hit.body).index);
            let Some(ahead) = self.walker(other).filter(|ahead| !ahead.is_crushed) else {
                walls.push(wall);
                continue;
            };
            let (fleeing, first) = (ahead.velocity.dot(normal).at_most(Scalar::ZERO), walls.len());
            if file < LONGEST_FILE {
                self.find_walls((other, ahead), (normal * (knock.dot(normal) - wall.speed), dt), file + 1, walls);
            }
            // What is in its way acts through it.
            for row in &mut walls[first..] {
                let cosine = row.normal.dot(normal).at_least(Scalar::ZERO);
                let mass = row.mass.map(|mass| mass * cosine * cosine);
                *row = Row { normal, speed: wall.speed + row.speed * cosine, mass };
                row.mass = if cosine < of(SQUARE) { Some(mass.unwrap_or(Scalar::ZERO)) } else { mass };
            }
            walls.push(Row { normal, speed: wall.speed + fleeing, mass: Some(ahead.mass) });
        }
    }

    /// Puts the characters back where they walked to, and notes what the step has done to them.
    pub fn recall_characters(&mut self, dt: S::Scalar) {
        let mut launches = core::mem::take(&mut self.footings.launches);
        for Launch { body, pose, gain, bumps } in launches.list.drain(..) {
            self.bodies.efforts[body as usize].bearable = 0.0;
            let Some(mut footing) = self.footings.get(body).copied() else { continue };
            let unpaid = self.take_knock(&mut footing, gain, &launches.bumps[bumps], dt);
            let record = &mut self.bodies.records[body];
            footing.lead = record.pose.position - pose.position - unpaid;
            record.previous = pose;
            if record.pose != pose {
                self.put(body, pose);
            }
            self.bodies.halt(body);
            self.show_velocity(body, footing.velocity);
            self.footings.insert(body, footing);
        }
        launches.bumps.clear();
        self.footings.launches = launches;

        let Self { bodies, footings, .. } = self;
        let awake = if footings.list.is_empty() { &[] } else { &bodies.awake[..] };
        let kinematic = awake.iter().filter(|&&body| bodies.records[body].kind == BodyKind::Kinematic);
        let ways = kinematic.map(|&body| bodies.shifts[body as usize]).map(|shift| shift.travel.length() + shift.swing);
        let ways = ways.chain(footings.list.iter().map(|(_, footing)| footing.sweep()));
        footings.farthest = ways.fold(S::Scalar::ZERO, Scalar::at_least).at_most(of(LARGEST));
    }

    /// Adds as much of the expected `gain` to a character's knock as the `bumps` have given it. Gives the way that it has
    /// gone by the rest, as far as what follows it is too light to push it there.
    fn take_knock(&self, footing: &mut Footing<S>, gain: S::Vector, bumps: &[Bump<S>], dt: S::Scalar) -> S::Vector {
        let (mut paid, mut hardest, mut restitution) = (S::Vector::ZERO, S::Scalar::ZERO, S::Scalar::ZERO);
        footing.surge = None;
        for bump in bumps.iter().filter(|bump| self.pairs.records.get(bump.pair).is_some()) {
            let mut impulse = S::Scalar::ZERO;
            for contact in self.contacts.of(bump.pair, &self.pairs).map(|index| self.contacts.graph.get(index)) {
                // What has bounced off within the step has left its impulse, but no normal.
                let share = if contact.is_expired() { Scalar::ONE } else { contact.normal.dot(bump.normal).abs() };
                (impulse, restitution) = (impulse + contact.total * share, contact.restitution.at_least(restitution));
            }
            paid += bump.normal * impulse;
            // An engine or a slope will give it as much speed again in the next step.
            let Some(mass) = bump.row.mass else { continue };
            let gained = self.bodies.rows.velocities.get(bump.body).at(bump.arm).dot(bump.normal) - bump.speed;
            let surge = (gained + impulse / mass).at_most(self.settings.scaled(MOST_SURGE) * dt);
            if mass * surge > hardest {
                (hardest, footing.surge) = (mass * surge, Some((self.bodies.records.key(bump.body), surge)));
            }
        }
        let (direction, up) = (gain.normalize_or_zero(), footing.gait.up);
        // A bounce gives it as much more than the inelastic hit as it takes from the other.
        let most = gain.length() + (gain.length() + footing.hold) * restitution;
        let speed = (paid.dot(direction) / footing.mass - footing.hold).at_most(most);
        let time = first_time(bumps, footing.knock, dt);
        if speed > Scalar::ZERO {
            footing.lag = direction * (speed.at_most(gain.length()) * time);
            footing.knock += footing.gait.flat(direction * speed);
            footing.drift += up * (direction.dot(up) * speed);
        }
        let first =
            bumps.iter().filter(|bump| bump.time <= time).map(|bump| self.bodies.details[bump.body as usize].mass);
        let firmness = (first.fold(S::Scalar::ZERO, Scalar::at_least) / footing.mass).saturate();
        (gain - direction * speed.at_least(Scalar::ZERO).at_most(gain.length()))
            * ((dt - time) * (S::Scalar::ONE - firmness))
    }
}
