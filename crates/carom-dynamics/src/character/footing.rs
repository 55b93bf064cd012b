//! What a character stands on, from one walk to the next.

use super::Ground;
use super::walker::Gait;
use crate::WorldSpace;
use crate::state::State;
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Linear, Pose, Rotation, Space, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{ColliderId, Filter, Hit};

/// With the index of each body, and in that order.
pub(crate) struct Footings<S: Space> {
    list: Vec<(u32, Footing<S>)>,
}

reused!([S: Space] Footings<S> { list });

impl<S: Space> Default for Footings<S> {
    fn default() -> Self {
        Self { list: Vec::new() }
    }
}

impl<S: Space> Footings<S> {
    fn find(&self, body: u32) -> Result<usize, usize> {
        self.list.binary_search_by_key(&body, |&(body, _)| body)
    }

    pub fn get(&self, body: u32) -> Option<&Footing<S>> {
        self.find(body).ok().map(|place| &self.list[place].1)
    }

    /// Gives the one that the body had.
    pub fn insert(&mut self, body: u32, footing: Footing<S>) -> Option<Footing<S>> {
        match self.find(body) {
            Ok(place) => return Some(core::mem::replace(&mut self.list[place].1, footing)),
            Err(place) => self.list.insert(place, (body, footing)),
        }
        None
    }

    pub fn remove(&mut self, body: u32) -> Option<Footing<S>> {
        self.find(body).ok().map(|place| self.list.remove(place).1)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Footing<S>> {
        self.list.iter_mut().map(|(_, footing)| footing)
    }
}

/// What a character's last walk leaves for the next.
#[derive(Clone, Copy)]
pub(crate) struct Footing<S: Space> {
    pub(super) stand: Option<Stand<S>>,
    /// The velocity that it has from the ground that it left.
    pub(super) drift: S::Vector,
    /// The one-way collider that it is dropping through.
    pub(super) trapdoor: Option<ColliderId>,
    /// 0 if there is none.
    pub(super) up: S::Vector,
}

#[derive(Clone, Copy)]
pub(super) struct Stand<S: Space> {
    pub collider: ColliderId,
    /// Of that collider's body.
    pose: Pose<S>,
    /// From the character's origin to where it stands, and the height of its support's level above that origin.
    foot: S::Vector,
    level: S::Scalar,
    normal: S::Vector,
}

impl<S: WorldSpace> Footing<S> {
    pub fn shift(&mut self, origin: S::Vector) {
        self.stand.iter_mut().for_each(|stand| stand.pose.position -= origin);
    }

    /// The same after the character's origin has moved by `lift`, and its feet have not.
    pub(super) fn lifted(self, lift: S::Vector) -> Self {
        let lifted =
            |stand: Stand<S>| Stand { foot: stand.foot - lift, level: stand.level - lift.dot(self.up), ..stand };
        Self { stand: self.stand.map(lifted), ..self }
    }
}

/// What its ground has done to a character since the last walk.
#[derive(Clone, Copy)]
pub(super) struct Ride<S: Space> {
    pub body: u32,
    pub travel: S::Vector,
    /// Of the character, which has turned with the ground about up.
    pub rotation: S::Rotation,
    /// How the surface runs, and with that how the ground moves under it now.
    pub belt: S::Vector,
    pub velocity: S::Vector,
    pub level: S::Scalar,
}

impl<S: WorldSpace> Ride<S> {
    /// `None` if it had no ground, or that has gone or is no longer in its way.
    pub fn new(
        state: &State<S>,
        footing: &Footing<S>,
        pose: Pose<S>,
        up: S::Vector,
        filter: &Filter<'_>,
    ) -> Option<Self> {
        let Stand { collider, pose: then, foot, level, normal } = footing.stand.filter(|_| up != Vector::ZERO)?;
        let index = state.scene.find(collider).filter(|&index| state.scene.seen(index, filter, 0).is_some())?;
        let body = state.bodies.colliders[index as usize].body;
        let (now, mut rotation) = (state.bodies.records[body].pose, pose.rotation);
        let mut travel = now.position - then.position;
        if now.rotation != then.rotation {
            let (turn, arm) =
                (now.rotation * then.rotation.inverse(), pose.position - then.position + up * foot.dot(up));
            travel += turn * arm - arm;
            if S::DIM == 3 {
                rotation = (S::Rotation::from_arc(turn * up, up) * turn * rotation).normalize();
            }
        }
        let velocity = state.ground_velocity(index, pose.position + travel + foot, normal);
        Some(Self { body, travel, rotation, belt: state.surface_velocity(index, normal), velocity, level })
    }
}

impl<S: WorldSpace> State<S> {
    /// For a character at `pose`.
    pub(super) fn stand(&self, ground: &Ground<S>, pose: Pose<S>, level: S::Scalar) -> Stand<S> {
        let (&Ground { collider, point, normal, .. }, body) = (ground, Key::from(ground.body).index);
        Stand { collider, pose: self.bodies.records[body].pose, foot: point - pose.position, level, normal }
    }

    /// How the surface of a collider runs where its normal is `normal`.
    fn surface_velocity(&self, collider: u32, normal: S::Vector) -> S::Vector {
        let run =
            self.scene.posed(collider).1.rotation * self.bodies.colliders[collider as usize].material.surface_velocity;
        run - normal * run.dot(normal)
    }

    fn ground_velocity(&self, collider: u32, point: S::Vector, normal: S::Vector) -> S::Vector {
        let (body, rows) = (self.bodies.colliders[collider as usize].body, &self.bodies.rows);
        rows.velocities.get(body).at(point - rows.poses.get(body).position) + self.surface_velocity(collider, normal)
    }

    pub(super) fn ground(&self, hit: Hit<S>, gait: &Gait<S>) -> Ground<S> {
        let Hit { body, collider, user_data, point, material, .. } = hit;
        let normal = if hit.normal.dot(gait.up) >= gait.cosine { hit.normal } else { gait.up };
        let velocity = self.ground_velocity(Key::from(collider).index, point, normal);
        Ground { body, collider, user_data, point, normal, velocity, material }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;
    use crate::bodies::Bodies;
    use carom_math::internal::of;
    use carom_shapes::internal::{Loaded, Reader, Writer};

    impl<S: WorldSpace> Footings<S> {
        pub fn save(&self, out: &mut Writer) {
            out.list(self.list.iter().copied(), |out, (body, Footing { stand, drift, trapdoor, up })| {
                out.whole(body);
                out.option(stand, |out, Stand { collider, pose, foot, level, normal }| {
                    Key::from(collider).save(out);
                    out.unlike(Pose::IDENTITY, pose);
                    out.numbers([foot, normal]);
                    out.numbers(level);
                });
                out.sparse([drift, up]);
                out.option(trapdoor, |out, collider| Key::from(collider).save(out));
            });
        }

        pub fn load(&mut self, bodies: &Bodies<S>, input: &mut Reader<'_>) -> Loaded<()> {
            let is_direction = |vector: S::Vector| vector.length_squared() < of(1.01);
            input.each(|input| {
                let body = bodies.records.load_index("body", input)?;
                let stand = input.option(|input| {
                    let (collider, pose) = (Key::load(input)?, input.pose(Pose::IDENTITY)?);
                    let ([foot, normal], level) = (input.numbers()?, input.numbers()?);
                    input.require(is_direction(normal), "the normal of a character's ground is too long")?;
                    let (foot, level) = (input.near(foot, "a foot")?, input.near(level, "a foot")?);
                    Ok(Stand { collider, pose, foot, level, normal })
                })?;
                let ([drift, up], trapdoor) = (input.sparse()?, input.option(Key::load)?);
                input.require(is_direction(up), "a character's up is too long")?;
                self.insert(body, Footing { stand, drift: input.near(drift, "a character's drift")?, trapdoor, up });
                Ok(())
            })
        }
    }
}
