//! The caches and the orders that decide the next step. None depends on the width of the lanes.

use super::events::Meetings;
use super::{Loaded, Reader, Writer};
use crate::WorldSpace;
use crate::bodies::{Bodies, Effort, Shift};
use crate::graph::TIERS;
use crate::solver::Tally;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Pose, Scalar};
use carom_narrow::internal::Key;

pub(super) fn save<S: WorldSpace>(state: &State<S>, out: &mut Writer) {
    let State { scene, bodies, footings, pairs, contacts, sensors, joints, solver, .. } = state;
    let Tally { substeps, refined, retried, capped } = solver.tally;
    let counts = [substeps, refined, retried, capped, contacts.collided, contacts.swept, contacts.foreseen];
    counts.into_iter().for_each(|count| out.whole(count as u64));
    bodies.records.indices().for_each(|body| save_body(bodies, body, out));
    scene.save_caches(out);
    footings.save(out);
    joints.save_constraints(out);
    sensors.save(out);
    pairs.save(out);
    contacts.save((pairs, scene, bodies), out);
}

pub(super) fn load<S: WorldSpace>(state: &mut State<S>, input: &mut Reader<'_>) -> Loaded<()> {
    let State { scene, bodies, footings, pairs, contacts, sensors, joints, solver, .. } = state;
    solver.tally =
        Tally { substeps: input.whole()?, refined: input.whole()?, retried: input.whole()?, capped: input.whole()? };
    [contacts.collided, contacts.swept, contacts.foreseen] = [input.whole()?, input.whole()?, input.whole()?];
    let all: Vec<u32> = bodies.records.indices().collect();
    all.into_iter().try_for_each(|body| load_body(bodies, body, input))?;
    scene.load_caches(input)?;
    footings.load(bodies, input)?;
    joints.load_constraints(bodies, input)?;
    sensors.load(scene, bodies, input)?;
    pairs.load(scene, bodies, input)?;
    contacts.load((pairs, scene, bodies), input)
}

/// Without a resume part, what met is taken to do so still, until a step finds out. So nothing wakes, and nothing begins
/// twice. All other pairs are found by the first step, as in any new world.
pub(super) fn rebuild<S: WorldSpace>(state: &mut State<S>, meetings: Meetings) {
    let State { scene, bodies, pairs, contacts, sensors, .. } = state;
    for (colliders, has_begun) in meetings.contacts {
        let pair = pairs.insert(colliders, bodies);
        pairs.records[pair].has_begun = has_begun;
        contacts.presume(pair, pairs, scene, bodies);
    }
    meetings.visits.into_iter().for_each(|colliders| sensors.presume(colliders, bodies));
}

fn save_body<S: WorldSpace>(bodies: &Bodies<S>, body: u32, out: &mut Writer) {
    let (record, Shift { travel, swing }) = (&bodies.records[body], bodies.shifts[body as usize]);
    out.flags([record.waits_for_island]);
    out.sparse([record.rested, swing]);
    out.sparse(travel);
    let Effort { tier, calm, crowded_until, .. } = bodies.efforts[body as usize];
    [tier.into(), calm.into(), crowded_until].into_iter().for_each(|number: u32| out.whole(number));
    out.unlike(bodies.centered(body, record.pose), bodies.rows.poses.get(body));
    out.option(bodies.details[body as usize].ground, |out, ground| ground.save(out));
    out.sparse(bodies.rows.residuals.get(body));
    out.sparse(bodies.rows.ballasts.get(body));
    let is_resting = bodies.is_awake(body) && record.rested > Scalar::ZERO;
    out.option(is_resting.then(|| bodies.rows.stillness.get(body)), Writer::numbers);
}

fn load_body<S: WorldSpace>(bodies: &mut Bodies<S>, body: u32, input: &mut Reader<'_>) -> Loaded<()> {
    let tiers = if bodies.is_dynamic(body) { TIERS.into() } else { 1 };
    let (record, expected) = (&mut bodies.records[body], bodies.rows.poses.get(body));
    let ([waits_for_island], [rested, swing], travel) = (input.flags()?, input.sparse()?, input.sparse()?);
    (record.waits_for_island, record.rested) = (waits_for_island, rested);
    bodies.shifts[body as usize] = Shift { travel: input.near(travel, "a body's travel")?, swing };
    let tier = input.below(tiers, "a body's tier")? as u8;
    bodies.efforts[body as usize] =
        Effort { tier, calm: input.whole()?, crowded_until: input.whole()?, ..Effort::default() };

    // The step moves the center of mass, and the origin follows, with a rounding.
    let center: Pose<S> = input.pose(expected)?;
    let reach = largest_magnitude([expected.position, record.pose.position]).at_least(Scalar::ONE);
    let is_near = largest_magnitude(center.position - expected.position) <= reach * of(1e-3);
    let is_center = is_near && center.rotation == expected.rotation;
    input.require(is_center, format_args!("body {body} is not where its center of mass is"))?;
    bodies.rows.poses.set(body, center);
    bodies.details[body as usize].ground = input.option(Key::load)?;
    let residual: S::Vector = input.sparse()?;
    bodies.rows.residuals.set(body, input.near(residual, "a body's residual")?);
    let ballast: S::Scalar = input.sparse()?;
    input
        .require(ballast >= Scalar::ZERO, format_args!("a body's ballast must not be negative, but is {ballast:?}"))?;
    bodies.rows.ballasts.set(body, ballast);
    input.option(Reader::numbers)?.into_iter().for_each(|stillness| bodies.rows.stillness.set(body, stillness));
    Ok(())
}
