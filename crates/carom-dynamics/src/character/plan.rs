//! A walk from start to end. It changes nothing.

use super::footing::Footing;
use super::ride::Ride;
use super::walk::Strength;
use super::walker::{Arrival, Gait, Walker};
use super::{Movement, Walk, pushers, room};
use crate::constants::LARGEST;
use crate::error::in_range;
use crate::state::State;
use crate::{WorldError, WorldSpace};
use carom_math::{Linear, Scalar, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{Candidate, Hit};

pub(super) fn plan<S: WorldSpace>(
    state: &State<S>,
    walking @ [body, collider]: [u32; 2],
    walk: &Walk<'_, S>,
    (gait, strength): (Gait<S>, Strength<S>),
) -> Result<(Movement<S>, Footing<S>), WorldError> {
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
    let part = |part: fn(&Footing<S>) -> S::Vector| old.map_or(Vector::ZERO, part);
    let flown = if up == Vector::ZERO { Vector::ZERO } else { part(|old| old.drift) };
    let (carried, drift) = ride.map_or((Vector::ZERO, flown), |ride| (ride.travel, ride.belt));
    let has_grip = ride.is_some() || up == Vector::ZERO;
    let (knock, hold) = brake(gait.flat(part(|old| old.knock)), walk, (&gait, strength), has_grip);

    let (placed, ground) = (record.in_world(pose), ride.map(|ride| ride.body));
    let pushers = old.map(|old| pushers::find(state, (old, shape, placed), (ground, carried), &filter));
    let (pushers, owner) = (pushers.unwrap_or_default(), |index: u32| bodies.colliders[index as usize].body);
    let is_pusher = |index: u32| pushers.iter().any(|pusher| pusher.body == owner(index));
    let has_moved = |index: u32| Some(owner(index)) == ground || is_pusher(index);
    let gives_way = |index: u32| Some(owner(index)) != ground && state.is_loose(owner(index)) || is_pusher(index);
    let mut walker = Walker::new(scene, filter, (shape, placed), gait)
        .ok_or(WorldError::NotACharacter(bodies.records.key(body).into()))?;
    walker.around.expect(Vector::ZERO, carried + (walk.velocity + drift + knock) * walk.dt, gait.skin);

    walker.passes = &has_moved;
    _ = walker.glide(carried, |_, _| None::<()>);
    let (aboard, mut forced, mut wish, mut ceiling) = (walker.place, S::Vector::ZERO, walk.velocity, None);
    walker.level = ride.map(|ride| ride.level + aboard.dot(up));
    walker.passes = &gives_way;
    for pusher in &pushers {
        let before = walker.place;
        let hit = pusher.push(state, &mut walker, part(|old| old.lead));
        ceiling = ceiling.or(hit.filter(|hit| hit.normal.dot(up) <= -gait.cosine && wish.dot(up) > Scalar::ZERO));
        forced += if bodies.is_dynamic(pusher.body) { Vector::ZERO } else { walker.place - before };
    }
    // A roof that comes down on it ends a jump.
    let mut adrift = drift + knock;
    if let Some(hit) = ceiling.filter(|_| (walker.place - aboard - (wish + drift) * walk.dt).dot(up) < Scalar::ZERO) {
        walker.hits.push(hit);
        (wish, adrift) = (gait.flat(wish), gait.flat(adrift));
    }
    walker.passes = &|_| false;
    let pushed = walker.place;
    let overlap = walker.recover(&|hit| gap_from(state, hit, &gait, strength.mass));
    let freed = walker.place;
    walker.level = walker.level.map(|level| level + (freed - pushed).dot(up));
    let arrival = walker.go([wish, adrift], freed - aboard + part(|old| old.lag), walk.dt);

    pose.position = in_range("a character's position", pose.position + walker.place)?;
    let ground = arrival.support.map(|support| state.ground(support.hit, &gait));
    let stand = (ground.zip(arrival.support))
        .map(|(ground, support)| state.stand(&ground, pose, support.level - walker.place.dot(up)));
    let borne = ride.map_or_else(|| drift_left(state, drift, (&arrival, &walker)), |ride| ride.velocity);
    let is_firm = |body| !bodies.is_dynamic(Key::from(body).index);
    let drift_after = ground.filter(|ground| is_firm(ground.body)).map_or(borne, |ground| ground.velocity);
    // What is loose takes its share of a knock in the next step.
    let is_walled = walker.hits.iter().any(|hit| is_firm(hit.body));
    let knock = if is_walled { arrival.left_of(knock, &gait) } else { knock };

    let (left, rate) = (arrival.left_of(wish, &gait), S::Scalar::ONE / walk.dt);
    // A slope lifts it. A step does so at once, which is no velocity.
    let climb = |level: S::Vector| ground.map_or(Scalar::ZERO, |it| -it.normal.dot(level) / it.normal.dot(up));
    let went = gait.flat(pushed - aboard + (walker.place - freed)) * rate;
    let level = went + ride.map_or(Vector::ZERO, |ride| gait.flat(ride.velocity - ride.belt));
    let rise = (drift_after + left).dot(up) + climb(level - gait.flat(drift_after));
    let forced = gait.flat(forced) * rate;
    let shared = (left + knock + drift).dot(forced.normalize_or_zero()).at_least(Scalar::ZERO);
    let footing = Footing {
        stand,
        trapdoor,
        gait,
        mass: strength.mass,
        walked_at: state.journal.steps,
        velocity: in_range("a character's velocity", level + up * rise)?,
        drift: drift_after,
        own: left + up * climb(left),
        forced: forced.normalize_or_zero() * (forced.length() - shared).at_least(Scalar::ZERO),
        knock,
        hold,
        lead: Vector::ZERO,
        lag: Vector::ZERO,
        surge: old.and_then(|old| old.surge),
    };
    Ok((Movement { pose, velocity: left, ground, hits: walker.hits, overlap }, footing))
}

/// A knock after the feet have braked it, and how much more they could have. One who walks against it pushes back too.
fn brake<S: WorldSpace>(
    knock: S::Vector,
    walk: &Walk<'_, S>,
    (gait, Strength { mass, force, grip }): (&Gait<S>, Strength<S>),
    has_grip: bool,
) -> (S::Vector, S::Scalar) {
    if !has_grip {
        return (knock, Scalar::ZERO);
    }
    let (speed, direction, zero) = (knock.length(), knock.normalize_or_zero(), S::Scalar::ZERO);
    let against = -gait.flat(walk.velocity).normalize_or_zero().dot(direction);
    let speed = (speed - against.at_least(zero) * force * walk.dt / mass).at_least(zero);
    let most = (grip * walk.dt).at_most(Scalar::of(LARGEST));
    (direction * (speed - most).at_least(zero), (most - speed).at_least(zero))
}

/// The gap that a character restores. What is loose may rest within its usual one, and must not shove it along by that.
/// The lighter a body is, the more of an overlap is left for the solver to push that body out of.
fn gap_from<S: WorldSpace>(state: &State<S>, hit: &Hit<S>, gait: &Gait<S>, mass: S::Scalar) -> S::Scalar {
    match Key::from(hit.body).index {
        body if hit.normal.dot(gait.up) >= gait.cosine && gait.up != Vector::ZERO || !state.is_loose(body) => gait.skin,
        body if state.bodies.is_dynamic(body) => {
            -state.scene.tolerances().character_skin()
                * (S::Scalar::ONE + mass / state.bodies.details[body as usize].mass)
        }
        _ => Scalar::ZERO,
    }
}

/// What is left of the drift of a character in the air. A wall that drifts with it, as in a cabin, takes none of that.
fn drift_left<S: WorldSpace>(
    state: &State<S>,
    drift: S::Vector,
    (arrival, walker): (&Arrival<S>, &Walker<'_, S>),
) -> S::Vector {
    let met = walker.hits.first().or(arrival.support.as_ref().map(|support| &support.hit));
    let along = met.map_or(Scalar::ZERO, |hit| state.velocity_at(Key::from(hit.body).index, hit.point).dot(drift));
    let shared = drift * (along * drift.length_squared().inverse_or_zero()).saturate();
    shared + arrival.left_of(drift - shared, &walker.gait)
}
