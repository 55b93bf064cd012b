//! The part of characters and of kinematic bodies on a course in the law of energy.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::Script;

use crate::moment::Moment;

/// Two bodies may have touched in a step if they are this near after it, in meters, plus the way that they went.
const NEAR: f32 = 0.06;

/// How fast a body went in the last step, seen from above. A character may be put somewhere without a velocity.
fn level_speed(now: &Moment, body: usize) -> f32 {
    (now.pose(body).position - now.previous[body].position).reject_from(Vec3::Y).length() * now.dt.inverse_or_zero()
}

fn top_speed(now: &Moment, body: usize) -> f32 {
    now.scenario.bodies[body].script.as_ref().map_or(0.0, |script| script.top_speed(now.solids[body].reach))
}

/// The kinetic energy that the characters must have had from dynamic bodies: that of their speed beyond what their
/// legs, each other's and the bodies on a course can give.
pub(super) fn borrowed_energy(now: &Moment) -> f64 {
    let free: f32 = (0..now.solids.len()).map(|body| top_speed(now, body)).sum();
    let energy = |body: usize| {
        let excess = (level_speed(now, body) - free).at_least(0.0);
        0.5 * now.scenario.bodies[body].mass * excess * excess
    };
    now.characters().map(|body| f64::from(energy(body))).sum()
}

fn are_near(now: &Moment, a: usize, b: usize) -> Result<bool> {
    Ok(a != b && now.distance(a, b, NEAR + now.travel(a) + now.travel(b))?.is_some())
}

/// The most work that they can have done on dynamic bodies in the last step, in joules.
pub(super) fn work(now: &Moment) -> Result<f64> {
    let mut work = 0.0;
    for (actor, body) in now.scenario.bodies.iter().enumerate() {
        work += match body.script {
            Some(Script::Walk { push_force, .. }) => character_work(now, actor, push_force)?,
            Some(Script::Course { .. }) => course_work(now, actor)?,
            None => 0.0,
        };
    }
    Ok(f64::from(work))
}

/// It pushes with its force at its speed, weighs on what gives way under it, and hands on the speed that it loses.
fn character_work(now: &Moment, character: usize, push_force: f32) -> Result<f32> {
    let (body, mut fastest) = (&now.scenario.bodies[character], None::<f32>);
    for other in now.dynamic() {
        if are_near(now, character, other)? {
            fastest = Some(fastest.unwrap_or(0.0).at_least(now.travel(other)));
        }
    }
    let [before, after] = [now.previous_velocities[character][0], body.velocity].map(Vec3::length_squared);
    let pushing = push_force * (top_speed(now, character) * now.dt).at_least(now.travel(character));
    let lost = 0.5 * body.mass * (before - after).at_least(0.0);
    Ok(fastest.map_or(0.0, |travel| pushing + body.mass * now.scenario.gravity * travel + lost))
}

/// Its force has no bound, so this is its speed times the impulse on all that it reaches, directly or by way of others.
fn course_work(now: &Moment, mover: usize) -> Result<f32> {
    let (mut reached, mut next) = (vec![mover], 0);
    while let Some(&member) = reached.get(next) {
        for other in now.mobile() {
            if !reached.contains(&other) && are_near(now, member, other)? {
                reached.push(other);
            }
        }
        next += 1;
    }
    let impulse = |&index: &usize| {
        let (body, fall) = (&now.scenario.bodies[index], Vec3::Y * (now.scenario.gravity * now.dt));
        if body.is_dynamic() {
            body.mass * (body.velocity + fall).distance(now.previous_velocities[index][0])
        } else {
            0.0
        }
    };
    Ok(reached.iter().map(impulse).sum::<f32>() * now.travel(mover) / now.dt)
}
