//! Colliders that are near each other.
//!
//! Most such pairs do not touch. Each of those has a watch: a direction, and how far the two can close along it
//! before they might. A step takes the bodies' motion off that slack, and collides the pair only when it is about to run out.

mod ignored;
#[cfg(feature = "serde")]
mod saved;

use crate::WorldSpace;
use crate::bodies::{Bodies, Shift};
use crate::constants::AHEAD;
use crate::crew::{Crew, Outputs};
use crate::graph::Links;
use crate::joints::Joints;
use crate::sensors::Sensors;
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use carom_math::{Linear, Mask, Scalar, Space, Vector};
use carom_narrow::internal::{Axis, Colliders, Slots};
use ignored::Ignored;

#[cfg(feature = "serde")]
pub(crate) use saved::load_solids;

/// Each step looks at one watch in this many, to drop those that have drifted apart or fallen asleep.
const TIDY_PERIOD: usize = 8;

/// So many searches of the trees are worth a share of their own, and so many looks at a watch.
const SEARCH_GRAIN: usize = 12;
const WATCH_GRAIN: usize = 512;

pub(crate) struct Pairs<S: WorldSpace> {
    pub records: Slots<Pair>,
    pub links: Links,
    watches: Vec<Watch<S>>,
    /// Which of the watches are next to be tidied.
    turn: usize,
    pub ignored: Ignored,
    /// The rest is scratch: new pairs of colliders, and pairs that need no watch with whether they have left each other.
    found: Outputs<Vec<[u32; 2]>>,
    needless: Outputs<Vec<(u32, bool)>>,
}

reused!([S: WorldSpace] Pairs<S> { records, links, watches, turn, ignored; found, needless });

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub colliders: [u32; 2],
    pub axis: Axis,
    pub state: PairState,
    /// Whether the user has been told that the two touch.
    pub has_begun: bool,
    /// Whether one is dropping through the other, which lasts until they are apart.
    pub is_dropping: bool,
    /// The low bits of the number of the step after its last impact.
    pub echo: u32,
}

impl Pair {
    #[inline(always)]
    pub fn first_contact(&self) -> Option<u32> {
        match self.state {
            PairState::Touching(contact) => Some(contact),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PairState {
    /// Apart, with this place among the watches.
    Watched(u32),
    /// Apart, and neither body moves.
    Idle,
    /// With this as the first of its contacts.
    Touching(u32),
}

#[derive(Clone, Copy)]
struct Watch<S: Space> {
    pair: u32,
    bodies: [u32; 2],
    /// From the first body to the second; 0 if motion in any direction may close the gap.
    direction: S::Vector,
    slack: S::Scalar,
}

impl<S: WorldSpace> Watch<S> {
    /// By how much these shifts of its bodies close the gap, at most.
    #[inline(always)]
    fn closing(&self, [a, b]: [&Shift<S>; 2]) -> S::Scalar {
        let travel = a.travel - b.travel;
        let closing = (self.direction == Vector::ZERO).select(travel.length(), travel.dot(self.direction));
        closing + a.swing + b.swing
    }
}

impl<S: WorldSpace> Default for Pairs<S> {
    fn default() -> Self {
        Self {
            records: Slots::default(),
            links: Links::default(),
            watches: Vec::new(),
            turn: 0,
            ignored: Ignored::default(),
            found: Outputs::default(),
            needless: Outputs::default(),
        }
    }
}

/// Starts a watch on each pair whose boxes have come to overlap, or hands it to the sensors.
#[inline(never)]
pub(crate) fn find<S: WorldSpace>(
    pairs: &mut Pairs<S>,
    sensors: &mut Sensors,
    scene: &mut Colliders<S>,
    bodies: &Bodies<S>,
    joints: &Joints<S>,
    crew: &Crew,
) {
    let (mut found, changed) = (core::mem::take(&mut pairs.found), scene.begin_search());
    let senses = |collider: u32| bodies.census.sensors > 0 && scene.behavior(collider).is_sensor;
    let is_wanted = |colliders: [u32; 2]| match (colliders.map(senses), bodies.owners_of(colliders)) {
        // A pair outlives the overlap of its boxes by a few steps, so it may be here still.
        ([false, false], ends) => pairs.may_collide(ends, bodies, joints) && pairs.find(colliders, ends).is_none(),
        ([true, true], _) => false,
        (_, ends) => pairs.may_meet(ends),
    };
    crew.split(changed, SEARCH_GRAIN, &mut found, |range, found| {
        scene.search(range, |colliders| found.extend(is_wanted(colliders).then_some(colliders)));
    });
    for [a, b] in found.drain() {
        if senses(a) || senses(b) {
            let colliders = if senses(a) { [a, b] } else { [b, a] };
            sensors.add(colliders, bodies.owners_of(colliders));
        } else {
            let pair = pairs.insert([a, b], bodies);
            pairs.watch_closely(pair);
        }
    }
    scene.end_search();
    pairs.found = found;
}

impl<S: WorldSpace> Pairs<S> {
    /// Adds a pair that is idle.
    #[inline]
    pub fn insert(&mut self, colliders: [u32; 2], bodies: &Bodies<S>) -> u32 {
        let (axis, state) = (Axis::Unknown, PairState::Idle);
        let pair =
            self.records.insert(Pair { colliders, axis, state, has_begun: false, is_dropping: false, echo: u32::MAX });
        self.links.insert(pair, bodies.owners_of(colliders));
        pair
    }

    /// Whether the colliders of two bodies may sense or touch each other, layers aside.
    #[inline]
    pub fn may_meet(&self, ends: [u32; 2]) -> bool {
        ends[0] != ends[1] && !self.ignored.contains(ends)
    }

    /// Whether they may push each other, layers aside.
    #[inline]
    pub fn may_collide(&self, ends: [u32; 2], bodies: &Bodies<S>, joints: &Joints<S>) -> bool {
        (bodies.is_dynamic(ends[0]) || bodies.is_dynamic(ends[1]))
            && self.may_meet(ends)
            && !joints.keeps_apart(ends)
            && !bodies.is_riding(ends)
    }

    /// The pair of two colliders in either order, which are those of the bodies `ends`.
    #[inline]
    pub fn find(&self, [a, b]: [u32; 2], ends: [u32; 2]) -> Option<u32> {
        self.links.between(ends).find(|&pair| [[a, b], [b, a]].contains(&self.records[pair].colliders))
    }

    /// Takes the last step's motion off every watch, and lists the pairs whose slack runs out by the end of this one.
    #[inline(never)]
    pub fn list_due(&mut self, bodies: &Bodies<S>, due: &mut Outputs<Vec<u32>>, crew: &Crew) {
        crew.each_into(&mut self.watches, WATCH_GRAIN, due, |_, watch, due| {
            let [a, b] = watch.bodies.map(|body| body as usize);
            watch.slack -= watch.closing([&bodies.shifts[a], &bodies.shifts[b]]);
            let ahead = watch.closing([&bodies.courses[a], &bodies.courses[b]]).at_least(Scalar::ZERO);
            // A slack that has overflowed is used up.
            if !ahead.less_or_equal(watch.slack) {
                due.push(watch.pair);
            }
        });
    }

    /// What is left of the slack of a pair that is apart, if its bodies shift so from where the step began.
    #[inline]
    pub fn slack_after(&self, pair: u32, [a, b]: [Shift<S>; 2]) -> S::Scalar {
        let PairState::Watched(place) = self.records[pair].state else { return -S::Scalar::INFINITY };
        let watch = &self.watches[place as usize];
        watch.slack - watch.closing([&a, &b])
    }

    /// The pair is apart, and can close by `slack` along `direction` before it needs another look.
    #[inline]
    pub fn watch(&mut self, pair: u32, direction: S::Vector, slack: S::Scalar) {
        if let PairState::Watched(place) = self.records[pair].state {
            let watch = &mut self.watches[place as usize];
            (watch.direction, watch.slack) = (direction, slack);
        } else {
            self.records[pair].state = PairState::Watched(self.watches.len() as u32);
            self.watches.grow_by(Watch { pair, bodies: self.links.bodies(pair), direction, slack });
        }
    }

    /// Has the pair collided at the next chance.
    pub fn watch_closely(&mut self, pair: u32) {
        self.watch(pair, Vector::ZERO, -S::Scalar::INFINITY);
    }

    /// Ends the pair's watch, if it has one.
    #[inline]
    pub fn set_state(&mut self, pair: u32, state: PairState) {
        if let PairState::Watched(place) = core::mem::replace(&mut self.records[pair].state, state) {
            self.watches.swap_remove(place as usize);
            if let Some(moved) = self.watches.get(place as usize) {
                self.records[moved.pair].state = PairState::Watched(place);
            }
        }
    }

    /// The pair must have no contacts.
    pub fn remove(&mut self, pair: u32) {
        self.set_state(pair, PairState::Idle);
        self.links.remove(pair);
        self.records.remove(pair);
    }

    /// The first contact of a pair that touches.
    #[inline(always)]
    pub fn first_contact(&self, pair: u32) -> Option<u32> {
        self.records[pair].first_contact()
    }

    /// Drops some of the watches that are no longer needed.
    #[inline(never)]
    pub fn tidy(&mut self, scene: &Colliders<S>, bodies: &Bodies<S>, crew: &Crew) {
        self.turn = (self.turn + 1) % TIDY_PERIOD;
        let (mut needless, watches) =
            (core::mem::take(&mut self.needless), self.watches.get(self.turn..).unwrap_or(&[]));
        crew.split(watches.len().div_ceil(TIDY_PERIOD), WATCH_GRAIN / 4, &mut needless, |range, needless| {
            for turn in range {
                let later = |rounds: usize| watches.get((turn + rounds) * TIDY_PERIOD).map(|watch| watch.pair);
                fetch_item(watches.as_ptr(), ((turn + 3 * AHEAD) * TIDY_PERIOD) as u32);
                later(2 * AHEAD).into_iter().for_each(|pair| self.records.fetch(pair));
                later(AHEAD)
                    .into_iter()
                    .for_each(|pair| _ = self.records[pair].colliders.map(|it| scene.fetch_box(it)));

                let Watch { pair, bodies: ends, slack, .. } = watches[turn * TIDY_PERIOD];
                let rests = |body: u32| bodies.shifts[body as usize].travel == Vector::ZERO && !bodies.is_awake(body);
                let has_left = !scene.are_near(self.records[pair].colliders);
                if has_left || slack >= S::Scalar::ZERO && ends.into_iter().all(rests) {
                    needless.push((pair, has_left));
                }
            }
        });
        for (pair, has_left) in needless.drain().rev() {
            if has_left { self.remove(pair) } else { self.set_state(pair, PairState::Idle) }
        }
        self.needless = needless;
    }
}
