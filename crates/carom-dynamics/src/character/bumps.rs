//! The dynamic bodies that a character is about to meet in a step, and the mass behind each.

use super::footing::Footing;
use super::knock::Row;
use crate::WorldSpace;
use crate::contacts::drops;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::{Motion, Separation, SeparationOptions, Sweep, separation_with, sweep};

/// The mass behind a body is summed over at most so many others.
const MOST_BEHIND: usize = 64;

/// So many steps ahead a body counts as coming, since a speculative contact slows it before it touches.
pub(super) const LOOKAHEAD: f64 = 1.5;

/// A dynamic body that meets a character.
#[derive(Clone, Copy)]
pub(super) struct Bump<S: Space> {
    pub pair: u32,
    pub body: u32,
    /// From its center to where they meet, and from there toward the character.
    pub arm: S::Vector,
    pub normal: S::Vector,
    /// Of that point along the normal, as the step begins.
    pub speed: S::Scalar,
    /// In seconds from then.
    pub time: S::Scalar,
    pub row: Row<S>,
}

impl<S: WorldSpace> State<S> {
    /// The colliders of a pair, with that of `body` first.
    fn colliders_from(&self, body: u32, pair: u32) -> [u32; 2] {
        let [a, b] = self.pairs.records[pair].colliders;
        if self.bodies.colliders[a as usize].body == body { [a, b] } else { [b, a] }
    }

    /// How two colliders lie, if they are nearer than `cutoff` and in each other's way.
    fn nearness(&self, colliders @ [own, other]: [u32; 2], cutoff: S::Scalar) -> Option<Separation<S>> {
        let [(shape, pose), (obstacle, there)] = colliders.map(|index| self.scene.posed(index));
        let found =
            separation_with(shape, pose, obstacle, there, SeparationOptions::default().cutoff(cutoff)).ok()??;
        let blocks = self.scene.blocks(own, found.normal) && self.scene.blocks(other, -found.normal);
        (blocks && !drops(colliders, &self.scene, &self.bodies)).then_some(found)
    }

    /// Adds to `bumps` those that it lacks, for a character that makes a `stride` and has a `knock`.
    pub(super) fn find_bumps(
        &self,
        (body, footing): (u32, &Footing<S>),
        ([stride, knock], dt): ([S::Vector; 2], S::Scalar),
        bumps: &mut Vec<Bump<S>>,
    ) {
        for (pair, other) in self.pairs.links.of(body) {
            if bumps.iter().any(|bump| bump.pair == pair) {
                continue;
            }
            let blow = self.blow([other, body], dt * of(LOOKAHEAD));
            let velocity = footing.drift + footing.forced + stride + knock - blow;
            let colliders = self.colliders_from(body, pair);
            let Some((point, normal, time)) = self.meeting(colliders, velocity, footing, dt * of(LOOKAHEAD)) else {
                continue;
            };
            let arm = point - self.bodies.rows.poses.get(other).position;
            let speed = self.bodies.rows.velocities.get(other).at(arm).dot(normal);
            // Its stride takes it away from a body, but is never turned back by one.
            let ahead = (footing.drift + footing.forced).dot(normal) + stride.dot(normal).at_least(Scalar::ZERO);
            let speeds = [speed + blow.dot(normal), ahead + knock.dot(normal)];
            let backed = blow.normalize_or_zero().dot(normal).at_least(Scalar::ZERO);
            let (mass, common) = self.behind([other, body], (normal, backed * backed), speeds);
            let surge = footing.surge.filter(|&(key, _)| key == self.bodies.records.key(other));
            let is_borne = footing.stand.is_some() && normal.dot(footing.gait.up) < Scalar::ZERO;
            let row = Row {
                normal: if is_borne { footing.gait.flat(normal) } else { normal },
                speed: common + surge.map_or(Scalar::ZERO, |(_, surge)| surge) - ahead,
                mass,
            };
            bumps.push(Bump { pair, body: other, arm, normal, speed, time, row });
        }
    }

    /// The velocity that kinematic bodies, but for a `character`, are about to add to a dynamic `body` within `dt`. It
    /// would be crushed between them if the character did not know.
    fn blow(&self, [body, character]: [u32; 2], dt: S::Scalar) -> S::Vector {
        let rows = &self.bodies.rows;
        let strikes = |other: u32| other != character && !self.bodies.is_dynamic(other) && self.bodies.is_awake(other);
        self.pairs.links.of(body).filter(|&(_, other)| strikes(other)).fold(S::Vector::ZERO, |blow, (pair, other)| {
            let velocity = rows.velocities.get(body).linear + blow;
            let cutoff = (self.velocity_at(other, rows.poses.get(body).position) - velocity).length() * dt;
            let Some(found) = self.nearness(self.colliders_from(other, pair), cutoff) else { return blow };
            let closing = (self.velocity_at(other, found.point_a) - velocity).dot(found.normal);
            if closing * dt > found.distance.at_least(Scalar::ZERO) { blow + found.normal * closing } else { blow }
        })
    }

    /// Where a character's collider at `velocity` meets another within `dt`, the normal toward it, and when.
    fn meeting(
        &self,
        colliders: [u32; 2],
        velocity: S::Vector,
        footing: &Footing<S>,
        dt: S::Scalar,
    ) -> Option<(S::Vector, S::Vector, S::Scalar)> {
        let (other, rows) = (self.bodies.colliders[colliders[1] as usize].body, &self.bodies.rows);
        let (motion, near) = (rows.velocities.get(other), self.scene.tolerances().slop);
        let fastest = (motion.linear - velocity).length() + motion.angular.length() * rows.extents.get(other).reach;
        if fastest == Scalar::ZERO && footing.surge.is_none() {
            return None;
        }
        let found = self.nearness(colliders, fastest * dt + near)?;
        let (gap, way) = (found.distance, (self.velocity_at(other, found.point_b) - velocity) * dt);
        let closing = -way.dot(found.normal);
        if gap <= near {
            let share = if closing > gap { gap.at_least(Scalar::ZERO) / closing } else { Scalar::ZERO };
            return Some((found.point_b, -found.normal, dt * share.saturate()));
        }
        // The nearest points of what only flies past close in too.
        let [(shape, pose), (obstacle, there)] = colliders.map(|index| self.scene.posed(index));
        let flight = Motion::between(pose, Pose { position: pose.position - way, ..pose });
        let Sweep::Hit(hit) = sweep(shape, flight, obstacle, Motion::still(there)).ok()? else { return None };
        Some((hit.point, -hit.normal, dt * hit.fraction))
    }

    /// The mass that comes at a `character` with a `body`, and its speed along `normal`: that of the body, or with all
    /// that is joined to it or presses on it from behind if that hits harder. A body that is hit off its center has less,
    /// but too much does no harm: the character keeps only what it is paid, and is hit again. The body is `backed`
    /// by the cos² of the angle at which something firm is behind it.
    fn behind(
        &self,
        [body, character]: [u32; 2],
        (normal, mut backed): (S::Vector, S::Scalar),
        [speed, fleeing]: [S::Scalar; 2],
    ) -> (Option<S::Scalar>, S::Scalar) {
        let alone = self.bodies.details[body as usize].mass;
        let (mut mass, mut momentum) = (alone, alone * speed);
        let mut backing = if backed > Scalar::ZERO { speed } else { -S::Scalar::INFINITY };
        let (mut members, mut done) = (alloc::vec![(body, S::Scalar::ONE)], 0);
        while let Some(&(member, weight)) = members.get(done) {
            done += 1;
            let joined = self.joints.links.of(member).filter(|&(_, other)| self.bodies.is_dynamic(other));
            let pressing = self.pairs.links.of(member).filter_map(|(pair, other)| {
                let toward = self.contacts.points(pair, &self.pairs, &self.bodies).next()?.normal.dot(normal);
                let toward = if self.pairs.links.bodies(pair)[1] == member { toward } else { -toward };
                (toward > Scalar::ZERO && other != character).then_some((other, weight * toward * toward))
            });
            for (other, weight) in joined.map(|(_, other)| (other, weight)).chain(pressing) {
                if !self.bodies.is_dynamic(other) {
                    backed += weight;
                    backing = backing
                        .at_least(self.velocity_at(other, self.bodies.rows.poses.get(member).position).dot(normal));
                } else if members.len() <= MOST_BEHIND && members.iter().all(|&(known, _)| known != other) {
                    let its_mass = self.bodies.details[other as usize].mass * weight;
                    mass += its_mass;
                    momentum += its_mass * self.bodies.rows.velocities.get(other).linear.dot(normal);
                    members.push((other, weight));
                }
            }
        }
        let common = momentum / mass;
        let is_harder = mass * (common - fleeing) >= alone * (speed - fleeing);
        let (mass, speed) = if is_harder { (mass, common) } else { (alone, speed) };
        // What leans on something firm at an angle θ can only slide along it, and so has its mass over sin² θ.
        if backed < of(0.999) {
            return (Some(mass / (S::Scalar::ONE - backed)), speed);
        }
        // Something firm drives it no faster than that goes itself.
        if backing >= fleeing.at_most(speed) { (None, speed.at_most(backing)) } else { (Some(mass), speed) }
    }
}
