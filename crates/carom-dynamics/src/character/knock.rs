//! What a step has done to a character that was dynamic in it.
//!
//! It stays where it has drifted and been pushed to, but its own way and its fall are left to its walk. As its *knock* it keeps
//! the velocity that dynamic bodies have given it, directly or through other characters. Kinematic bodies give it none, as they
//! do not where nothing dynamic is near.

use super::footing::Footing;
use super::launch::Launch;
use super::walker::{Gait, Walker};
use crate::WorldSpace;
use crate::error::in_range;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{Candidate, Filter};

/// So often may the walls take back what they have given. Each round reaches at least one more character in a row.
const MOST_ROUNDS: usize = 16;

/// What a character has gained.
pub(super) struct Knock<S: Space> {
    /// The knock that it had, what it keeps of its gain, and the way that it has been pushed.
    before: S::Vector,
    gain: S::Vector,
    way: S::Vector,
    /// The drift that it has on dynamic ground, and what walls have done to its drift.
    borne: S::Vector,
    stopped: S::Vector,
    /// The most speed that the impulses of loose things can have given it.
    paid: S::Scalar,
    meets_wall: bool,
}

/// A wall that has pushed a character along a normal. Both are given by their places among the stances.
#[derive(Clone, Copy)]
struct Push<S: Space> {
    character: usize,
    normal: S::Vector,
    velocity: S::Vector,
    /// `None` unless the wall is a character too.
    wall: Option<usize>,
}

/// What is left of a `change` without the part along `normal` that only stops a `motion`. That is stopped by as much.
fn beyond<S: WorldSpace>(change: S::Vector, normal: S::Vector, motion: &mut S::Vector) -> S::Vector {
    let stop = normal * normal.dot(change).at_most(-normal.dot(*motion)).at_least(Scalar::ZERO);
    *motion += stop;
    change - stop
}

/// The pushes of walls that are no characters, and those by which `count` characters have passed them on.
fn pins<S: WorldSpace>(pushes: &[Push<S>], count: usize) -> Vec<Push<S>> {
    let mut pins: Vec<_> = pushes.iter().copied().filter(|push| push.wall.is_none()).collect();
    let (mut is_pinned, mut next) = (alloc::vec![false; if pins.is_empty() { 0 } else { count }], 0);
    pins.iter().for_each(|pin| is_pinned[pin.character] = true);
    while let Some(&pin) = pins.get(next) {
        // The pushes are in the order of their characters, and two characters push each other.
        let own = &pushes[pushes.partition_point(|push| push.character < pin.character)..];
        for push in own.iter().take_while(|push| push.character == pin.character) {
            let share = -push.normal.dot(pin.normal);
            if let Some(character) = push.wall.filter(|&other| !is_pinned[other] && share > Scalar::ZERO) {
                is_pinned[character] = true;
                pins.push(Push { character, normal: push.normal * -share, ..pin });
            }
        }
        next += 1;
    }
    pins
}

impl<S: WorldSpace> State<S> {
    /// One for each stance. The characters are still where the step has taken them.
    pub(super) fn knocks(&mut self, launches: &[Launch<S>], dt: S::Scalar) -> Vec<Knock<S>> {
        let exposed = launches.iter().filter(|launch| launch.is_exposed());
        let mut pushes = Vec::new();
        let mut knocks: Vec<_> = exposed.map(|launch| self.knock_of(launch, dt, &mut pushes)).collect();
        for pin in pins(&pushes, knocks.len()) {
            self.deaden(&pin);
        }
        // A wall stops a knock, and passes on only one of its own.
        for &Push { character, normal, wall, .. } in (0..MOST_ROUNDS).flat_map(|_| &pushes) {
            let own = wall.map_or(Scalar::ZERO, |wall| {
                normal.dot(knocks[wall].before + knocks[wall].gain + knocks[wall].borne - knocks[character].borne)
            });
            let Knock { before, gain, .. } = &mut knocks[character];
            let most = (own - normal.dot(*before)).at_least(Scalar::ZERO);
            *gain -= normal * (normal.dot(*gain) - most).at_least(Scalar::ZERO);
        }
        knocks
    }

    /// Takes from what has pinned a character to a wall the speed that the passes have sent it back with, unless it is
    /// bouncy. They only see the character's mass, and not the wall behind that.
    fn deaden(&mut self, wall: &Push<S>) {
        let Self { bodies, pairs, contacts, .. } = self;
        let body = bodies.stances[wall.character].body;
        for (pair, other) in pairs.links.of(body) {
            let end = usize::from(pairs.links.bodies(pair)[1] == other);
            let is_loose = bodies.walled([body, other]).is_none();
            let met = contacts.of(pair, pairs).map(|it| contacts.graph.get(it));
            for contact in met.filter(|contact| is_loose && contact.restitution == Scalar::ZERO) {
                let (away, arm) = (contact.normal * of(if end == 1 { 1.0 } else { -1.0 }), contact.arms[end]);
                let (motion, answer) =
                    (bodies.rows.velocities.get(other), bodies.response(other).to(away, S::cross(arm, away)));
                let speed = (motion.at(arm) - wall.velocity).dot(away);
                let most = contact.total * away.dot(wall.normal).saturate();
                let impulse = (speed * answer.at(arm).dot(away).inverse_or_zero()).at_most(most);
                if impulse > Scalar::ZERO {
                    bodies.rows.velocities.set(other, motion - answer * impulse);
                }
            }
        }
    }

    /// Also lists the walls that have pushed it.
    fn knock_of(&self, launch: &Launch<S>, dt: S::Scalar, pushes: &mut Vec<Push<S>>) -> Knock<S> {
        let (Self { bodies, pairs, contacts, .. }, &Launch { body, pose, velocity, stride, .. }) = (self, launch);
        let [before, drift, ride] =
            self.footings.get(body).map_or([Vector::ZERO; 3], |it| [it.knock, it.drift, it.gait.flat(it.drift)]);
        let mean = (bodies.records[body].pose.position - pose.position) * (S::Scalar::ONE / dt);
        // Its last velocity and its mean one, each beyond what it set out with. What only stops it does not turn it back.
        let mut changes = [bodies.rows.velocities.get(body).linear - velocity, mean - (drift - ride) - stride];
        let (mut strides, mut drifts, mut impulse, first) =
            ([stride; 2], [drift, drift - ride], S::Scalar::ZERO, pushes.len());
        for (pair, other) in pairs.links.of(body) {
            let ends = pairs.links.bodies(pair);
            let pushed = contacts.of(pair, pairs).map(|it| contacts.graph.get(it)).filter(|it| it.total > Scalar::ZERO);
            for contact in pushed {
                impulse += if bodies.is_dynamic(other) { contact.total } else { Scalar::ZERO };
                // What has come off within the step has left its impulse, but no normal.
                let normal = match (contact.is_expired(), ends[1] == body) {
                    (true, _) => changes[0].normalize_or_zero(),
                    (false, true) => contact.normal,
                    (false, false) => -contact.normal,
                };
                for (change, (stride, drift)) in changes.iter_mut().zip(strides.iter_mut().zip(&mut drifts)) {
                    *change = beyond::<S>(*change, normal, stride);
                    if !bodies.is_awake(other) {
                        *change = beyond::<S>(*change, normal, drift);
                    }
                }
                let character = bodies.walled(ends).and(bodies.place_of_stance(body));
                pushes.extend(character.map(|character| Push {
                    character,
                    normal,
                    velocity: self.velocity_at(other, pose.position),
                    wall: bodies.place_of_stance(other),
                }));
            }
        }
        // Friction may add as much again.
        let paid = (impulse + impulse) / bodies.details[body as usize].mass;
        let borne = if bodies.details[body as usize].ground.is_some() { ride } else { Vector::ZERO };
        Knock {
            before,
            gain: changes[0],
            way: changes[1] * dt,
            borne,
            stopped: drifts[0] - drift,
            paid,
            meets_wall: pushes.len() > first,
        }
    }

    /// Takes up a knock, and gives the way by which that moves the character from where it set out, and where it is again.
    pub(super) fn take_knock(&self, body: u32, footing: &mut Footing<S>, knock: &Knock<S>, dt: S::Scalar) -> S::Vector {
        let (&Knock { before, gain, way, paid, meets_wall, .. }, gait) = (knock, footing.gait);
        // Between walls alone it is squeezed, and not fired off.
        let share = (before.length() + paid) * (before + gain).length().inverse_or_zero();
        let after = (before + gain) * share.at_most(Scalar::ONE);
        let (level, Pose { position, .. }) = (gait.flat(after), self.bodies.records[body].pose);
        if in_range("a knock", [after, footing.drift + after, way, position + way]).is_err() {
            return Vector::ZERO;
        }
        footing.drifted = gait.flat(footing.drift) * dt;
        // In the air nothing renews the drift that a wall has taken.
        footing.drift += if footing.stand.is_some() { Vector::ZERO } else { gait.flat(knock.stopped) };
        (footing.knock, footing.drift) = (level, footing.drift + (after - level));
        footing.stumbles &= meets_wall;
        if way == Vector::ZERO { way } else { self.follow(body, footing, way) }
    }

    /// Takes a character along a `way` on which the step has ignored slopes and steps, and gives the way over those.
    fn follow(&self, body: u32, footing: &mut Footing<S>, way: S::Vector) -> S::Vector {
        let (collider, gait, trapdoor) = (self.bodies.records[body].first_collider, footing.gait, footing.trapdoor);
        let is_still = |seen: Candidate| {
            let other = Key::from(seen.body).index;
            let has_moved = self.bodies.records[other].moved_in == self.journal.step();
            !has_moved && trapdoor != Some(seen.collider) && self.is_obstacle([body, collider], seen)
        };
        let filter = Filter::default().sensors(false).accept(&is_still);
        // A wall gives a little in the step. To take that back would press the character into what has pushed it.
        let Some(mut walker) =
            Walker::new(&self.scene, filter, self.scene.posed(collider), Gait { skin: gait.skin * of(0.5), ..gait })
        else {
            return Vector::ZERO;
        };
        let Some(stand) = &mut footing.stand else {
            walker.slide(way);
            return walker.place;
        };
        walker.level = Some(stand.level);
        walker.slide(gait.up * way.dot(gait.up).at_least(Scalar::ZERO));
        if let (_, Some(support)) = walker.walk(gait.flat(way)) {
            stand.level = support.level - walker.place.dot(gait.up);
        }
        footing.stumbles |= gait.flat(way - walker.place).length() > gait.skin;
        walker.place
    }
}
