//! A walk from start to end. It changes nothing.

use super::footing::Footing;
use super::pushers::{self, Pushes};
use super::ride::Ride;
use super::walk::Strength;
use super::walker::{Arrival, Gait, Walker, rest};
use super::{Movement, Walk, room};
use crate::constants::LARGEST;
use crate::error::in_range;
use crate::state::State;
use crate::{WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{Candidate, ColliderId, Filter, Hit};

/// What a walk will come to.
pub(super) struct Plan<S: WorldSpace> {
    pub movement: Movement<S>,
    pub footing: Footing<S>,
    /// What is left of its push after braking a knock.
    pub force: S::Scalar,
}

/// A walk as it sets out.
struct Start<'a, S: WorldSpace> {
    state: &'a State<S>,
    walk: &'a Walk<'a, S>,
    gait: Gait<S>,
    mass: S::Scalar,
    old: Option<&'a Footing<S>>,
    ride: Option<Ride<S>>,
    /// What moves it over its ground besides its wish: a belt, or in the air its drift. And its knock, once braked.
    drift: S::Vector,
    knock: S::Vector,
    hold: S::Scalar,
}

/// What its casts have found. Places are measured from where it set out.
struct Trip<S: WorldSpace> {
    place: S::Vector,
    /// Its way under its own power and that of its pushers, and not out of overlaps or with its ground.
    went: S::Vector,
    wish: S::Vector,
    pushes: Pushes<S>,
    arrival: Arrival<S>,
    hits: Vec<Hit<S>>,
    overlap: S::Scalar,
}

pub(super) fn plan<S: WorldSpace>(
    state: &State<S>,
    walking @ [body, collider]: [u32; 2],
    walk: &Walk<'_, S>,
    (gait, strength): (Gait<S>, Strength<S>),
) -> Result<Plan<S>, WorldError> {
    let (State { scene, bodies, .. }, up, old) = (state, gait.up, state.footings.get(body));
    let trapdoor = old.and_then(|old| room::trapdoor(state, walking, old));
    let is_solid = |seen: Candidate| {
        trapdoor != Some(seen.collider)
            && state.is_obstacle(walking, seen)
            && walk.filter.accept.is_none_or(|accept| accept(seen))
    };
    let filter = walk.filter.sensors(false).accept(&is_solid);
    let (record, shape) = (&bodies.colliders[collider as usize], scene.posed(collider).0);

    let mut pose = bodies.records[body].pose;
    let ride = old.and_then(|old| Ride::new(state, (old, pose), (up, walk.dt), &filter));
    pose.rotation = walk.faced(ride.map_or(pose.rotation, |ride| ride.rotation), up);
    if old.is_none() {
        pose.position += room::way_out(state, shape, record.in_world(pose), (up, filter));
    }
    let flown = old.filter(|_| up != Vector::ZERO).map_or(Vector::ZERO, |old| old.drift);
    let (knock, hold, force) = brake(old, walk, (&gait, strength), ride.is_some() || up == Vector::ZERO);
    let drift = ride.map_or(flown, |ride| ride.belt);
    let start = Start { state, walk, gait, mass: strength.mass, old, ride, drift, knock, hold };
    let trip = start.travel(collider, record.in_world(pose), filter);
    let trip = trip.ok_or(WorldError::NotACharacter(bodies.records.key(body).into()))?;
    start.conclude(trip, pose, trapdoor).map(|(movement, footing)| Plan { movement, footing, force })
}

/// The knock of a character after its feet have braked it, and how much more they could have. One who walks against it
/// pushes back too, and has the third figure left of its force.
fn brake<S: WorldSpace>(
    old: Option<&Footing<S>>,
    walk: &Walk<'_, S>,
    (gait, Strength { mass, force, grip }): (&Gait<S>, Strength<S>),
    has_grip: bool,
) -> (S::Vector, S::Scalar, S::Scalar) {
    let [knock, wished] = old.map_or([Vector::ZERO; 2], |old| [gait.flat(old.knock), old.wish]);
    let (speed, direction, zero) = (knock.length(), knock.normalize_or_zero(), S::Scalar::ZERO);
    // The part that only cancels a wish goes with that wish, or one who stops running into a truck would fly off it.
    let canceled = |wish: S::Vector| (-wish.dot(direction)).at_least(zero).at_most(speed);
    let speed = speed - (canceled(wished) - canceled(walk.velocity)).at_least(zero);
    if !has_grip {
        return (direction * speed, zero, force);
    }
    let against = -gait.flat(walk.velocity).normalize_or_zero().dot(direction);
    let spent = (against.at_least(zero) * force).at_most(speed * mass / walk.dt);
    let speed = (speed - against.at_least(zero) * force * walk.dt / mass).at_least(zero);
    let most = (grip * walk.dt).at_most(Scalar::of(LARGEST));
    (direction * (speed - most).at_least(zero), (most - speed).at_least(zero), force - spent)
}

impl<S: WorldSpace> Start<'_, S> {
    /// How far the last step has moved it, if it was dynamic in that. Its knock has then had its way.
    fn shoved(&self) -> Option<S::Vector> {
        self.old.and_then(|old| old.shoved)
    }

    /// Moves a `collider` that is at `pose`. `None` unless it is convex and bounded.
    fn travel(&self, collider: u32, pose: Pose<S>, filter: Filter<'_>) -> Option<Trip<S>> {
        let &Self { state, walk, gait, old, ride, drift, .. } = self;
        let (shape, up, ground) = (state.scene.posed(collider).0, gait.up, ride.map(|ride| ride.body));
        let drifted = old.map_or(Vector::ZERO, |old| old.drifted);
        // In the air its drift counts as its own way.
        let flown = if ride.is_some() { Vector::ZERO } else { drifted };
        let drift = if flown == Vector::ZERO { drift } else { drift - gait.flat(drift) };
        let (shoved, slip) = self.shoved().map_or((Vector::ZERO, self.knock), |way| (way - drifted, Vector::ZERO));
        // What has pushed it may have pushed its ground too.
        let carried = ride.map_or(Vector::ZERO, |ride| rest::<S>(ride.travel - drifted, gait.flat(shoved)));
        let pushers = old.map(|old| pushers::find(state, (old, shape, pose), (ground, carried), &filter));
        let pushers = pushers.unwrap_or_default();

        let owner = |index: u32| state.bodies.colliders[index as usize].body;
        let is_ground = |index: u32| Some(owner(index)) == ground;
        let is_pusher = |index: u32| pushers.iter().any(|pusher| pusher.body == owner(index));
        let has_moved = |index: u32| is_ground(index) || is_pusher(index);
        let gives_way = |index: u32| !is_ground(index) && state.is_loose(owner(index)) || is_pusher(index);
        let is_movable = |index: u32| {
            !is_ground(index) && (state.bodies.is_dynamic(owner(index)) || state.walker(owner(index)).is_some())
        };
        let mut walker = Walker::new(&state.scene, filter, (shape, pose), gait)?;
        walker.around.expect(Vector::ZERO, carried + (walk.velocity + drift + slip) * walk.dt, gait.skin);

        walker.passes = &has_moved;
        _ = walker.glide(carried, |_, _| None::<()>);
        let aboard = walker.place;
        walker.level = ride.map(|ride| ride.level + aboard.dot(up));
        walker.passes = &gives_way;
        let mut pushes = pushers::give_way(state, &pushers, &mut walker);
        let pushed = pushes.way;
        let overlap = self.get_free(&mut walker, &mut pushes, &is_movable);

        // A roof that comes down on it ends a jump.
        let (mut wish, mut adrift, freed) = (walk.velocity, drift + slip, walker.place);
        let is_stopped = wish.dot(up) > Scalar::ZERO && (pushed - (wish + drift) * walk.dt).dot(up) < Scalar::ZERO;
        if let Some(hit) = pushes.ceiling.filter(|_| is_stopped) {
            walker.hits.push(hit);
            (wish, adrift) = (gait.flat(wish), gait.flat(adrift));
        }
        let arrival = walker.go([wish, adrift], freed - aboard + up * shoved.dot(up), walk.dt);
        let Walker { place, hits, .. } = walker;
        Some(Trip { place, went: shoved + flown + pushed + (place - freed), wish, pushes, arrival, hits, overlap })
    }

    /// Gets out of overlaps, and gives the depth of what is left. If it is hemmed in, what `is_movable` has to make room.
    fn get_free<'a>(
        &self,
        walker: &mut Walker<'a, S>,
        pushes: &mut Pushes<S>,
        is_movable: &'a dyn Fn(u32) -> bool,
    ) -> S::Scalar {
        let first = walker.place;
        walker.passes = &|_| false;
        // What has pushed it is not what it has been pushed into.
        let is_behind = |hit: &Hit<S>| {
            pushes.body == Some(Key::from(hit.body).index) && self.state.bodies.is_dynamic(Key::from(hit.body).index)
        };
        let mut overlap =
            walker.recover(&|hit| self.gap_from(hit, if is_behind(hit) { Vector::ZERO } else { pushes.way }));
        if let Some(stuck) = overlap.filter(|stuck| stuck.distance < -self.state.scene.tolerances().slop) {
            let (before, behind) = (walker.place, self.state.walker(Key::from(stuck.body).index));
            walker.passes = is_movable;
            overlap = walker.recover(&|hit| self.gap_from(hit, stuck.normal));
            walker.passes = &|_| false;
            pushes.way += walker.place - before;
            pushes.rank = pushes.rank.max(behind.map_or(0, |other| other.rank.saturating_add(1)));
        }
        walker.level = walker.level.map(|level| level + (walker.place - first).dot(self.gait.up));
        overlap.map_or(Scalar::ZERO, |hit| -hit.distance)
    }

    /// The gap that it restores from what it has hit, when it is `pushed` that way.
    fn gap_from(&self, hit: &Hit<S>, pushed: S::Vector) -> S::Scalar {
        let (state, gait, body) = (self.state, &self.gait, Key::from(hit.body).index);
        let is_ground = self.ride.is_some_and(|ride| ride.body == body) || hit.normal.dot(gait.up) >= gait.cosine;
        let is_dynamic = state.bodies.is_dynamic(body);
        if is_ground || !is_dynamic && state.walker(body).is_none() {
            gait.skin
        } else if pushed != Vector::ZERO {
            // It has been pushed into something that gives way in the next step, or in its own walk. The shortest way out
            // may lead on through that.
            -S::Scalar::INFINITY
        } else if is_dynamic {
            // That may lean within the gap, and must not shove the character along by that. The lighter it is, the more
            // of an overlap is left for the solver to push it out of.
            let ratio = self.mass / state.bodies.details[body as usize].mass;
            -state.scene.tolerances().character_skin() * (S::Scalar::ONE + ratio)
        } else {
            Scalar::ZERO
        }
    }

    /// What a `trip` from `pose` tells the user, and leaves for the step and the next walk.
    fn conclude(
        &self,
        trip: Trip<S>,
        mut pose: Pose<S>,
        trapdoor: Option<ColliderId>,
    ) -> Result<(Movement<S>, Footing<S>), WorldError> {
        let (&Self { state, gait, ride, .. }, Trip { place, arrival, pushes, overlap, .. }) = (self, &trip);
        let (up, rate) = (gait.up, S::Scalar::ONE / self.walk.dt);
        pose.position = in_range("a character's position", pose.position + *place)?;
        let ground = arrival.support.map(|support| state.ground(support.hit, &gait));
        let stand = ground.zip(arrival.support).map(|(it, on)| state.stand(&it, pose, on.level - place.dot(up)));

        let is_firm = |body| !state.bodies.is_dynamic(Key::from(body).index);
        let borne = ride.map_or_else(|| self.drift_left(&trip), |ride| ride.velocity);
        // A dynamic body takes its share of a knock in the next step.
        let is_walled = self.shoved().is_none() && trip.hits.iter().any(|hit| is_firm(hit.body));
        let knock = if is_walled { arrival.left_of(self.knock, &gait) } else { self.knock };
        // Light ground has not carried it along. So the drift that it had there is its own, and goes on as a knock.
        let left_behind = ride.filter(|ride| ground.is_none_or(|it| Key::from(it.body).index != ride.body));
        let own = gait.flat(borne) * left_behind.map_or(Scalar::ZERO, |ride| S::Scalar::ONE - ride.firmness);
        let (knock, borne) = (knock + own, borne - own);
        // A knock is a slip over its ground. What it lands on that goes the same way takes that over, and adds nothing.
        let (direction, gained) = (knock.normalize_or_zero(), ground.map_or(Vector::ZERO, |it| it.velocity - borne));
        let shared = direction * gained.dot(direction).at_most(knock.length()).at_least(Scalar::ZERO);
        let drift = ground.filter(|ground| is_firm(ground.body)).map_or(borne + shared, |ground| ground.velocity);
        let knock = knock - shared;
        let left = arrival.left_of(trip.wish, &gait);

        // A slope lifts it. A step does so at once, which is no velocity.
        let climb = |level: S::Vector| ground.map_or(Scalar::ZERO, |it| -it.normal.dot(level) / it.normal.dot(up));
        let carried = ride.map_or(Vector::ZERO, |ride| ride.velocity - ride.belt);
        let level = gait.flat(trip.went * rate + carried);
        let rise = (drift + left).dot(up) + climb(level - gait.flat(drift));
        let (forced, along) = (gait.flat(pushes.forced) * rate, gait.flat(pushes.forced).normalize_or_zero());
        // What has pushed it may now be its ground.
        let unforced = (left + knock + drift - carried).dot(along).at_least(Scalar::ZERO);
        let footing = Footing {
            stand,
            trapdoor,
            gait,
            mass: self.mass,
            walked_at: state.journal.steps,
            velocity: in_range("a character's velocity", level + up * rise)?,
            drift,
            own: left + up * climb(left),
            forced: along * (forced.length() - unforced).at_least(Scalar::ZERO),
            knock,
            hold: self.hold,
            wish: gait.flat(trip.wish),
            travel: *place,
            pushed: pushes.way,
            rank: pushes.rank,
            is_crushed: *overlap > state.scene.tolerances().slop,
            lead: Vector::ZERO,
            shoved: None,
            drifted: Vector::ZERO,
            stumbles: self.old.is_some_and(|old| old.stumbles && old.shoved.is_some()),
        };
        Ok((Movement { pose, velocity: left, ground, overlap: trip.overlap, hits: trip.hits }, footing))
    }

    /// What is left of its drift in the air. A wall that drifts with it, as in a cabin, takes none of that.
    fn drift_left(&self, Trip { arrival, hits, .. }: &Trip<S>) -> S::Vector {
        let (met, drift) = (hits.first().or(arrival.support.as_ref().map(|support| &support.hit)), self.drift);
        let velocity = met.map_or(Vector::ZERO, |hit| self.state.velocity_at(Key::from(hit.body).index, hit.point));
        let shared = drift * (velocity.dot(drift) * drift.length_squared().inverse_or_zero()).saturate();
        shared + arrival.left_of(drift - shared, &self.gait)
    }
}
