//! What a character's walk leaves for the step and for the next walk.

use super::launch::Launch;
use super::walker::Gait;
use crate::WorldSpace;
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::ColliderId;

pub(crate) struct Footings<S: Space> {
    /// With the index of each body, and in that order.
    pub(super) list: Vec<(u32, Footing<S>)>,
    /// The farthest that the last step has moved a point of a kinematic body, or a walk a character that was pushed.
    pub(super) farthest: S::Scalar,
    /// Empty between steps.
    pub(super) launches: Vec<Launch<S>>,
}

reused!([S: Space] Footings<S> { list, farthest; launches });

impl<S: Space> Default for Footings<S> {
    fn default() -> Self {
        Self { list: Vec::new(), farthest: Scalar::ZERO, launches: Vec::new() }
    }
}

impl<S: Space> Footings<S> {
    fn find(&self, body: u32) -> Result<usize, usize> {
        self.list.binary_search_by_key(&body, |&(body, _)| body)
    }

    pub fn get(&self, body: u32) -> Option<&Footing<S>> {
        self.find(body).ok().map(|place| &self.list[place].1)
    }

    pub(super) fn get_mut(&mut self, body: u32) -> Option<&mut Footing<S>> {
        self.find(body).ok().map(|place| &mut self.list[place].1)
    }

    pub(super) fn insert(&mut self, body: u32, footing: Footing<S>) {
        match self.find(body) {
            Ok(place) => self.list[place].1 = footing,
            Err(place) => self.list.insert(place, (body, footing)),
        }
    }

    pub fn remove(&mut self, body: u32) -> Option<Footing<S>> {
        self.find(body).ok().map(|place| self.list.remove(place).1)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Footing<S>> {
        self.list.iter_mut().map(|(_, footing)| footing)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Footing<S: Space> {
    pub(super) stand: Option<Stand<S>>,
    /// The one-way collider that it is dropping through.
    pub(super) trapdoor: Option<ColliderId>,
    pub(super) gait: Gait<S>,
    pub(super) mass: S::Scalar,
    /// How many steps the world had taken at its last walk.
    pub(super) walked_at: u64,
    /// What its body shows.
    pub(super) velocity: S::Vector,
    /// The parts of its velocity: what it has from its ground, or from the ground that it left; from its legs and from
    /// gravity; from kinematic pushers; and from shoves, which is level and which its feet brake.
    pub(super) drift: S::Vector,
    pub(super) own: S::Vector,
    pub(super) forced: S::Vector,
    pub(super) knock: S::Vector,
    /// How much more knock its feet could have braked.
    pub(super) hold: S::Scalar,
    /// Of its last walk: the level part of its wish, its whole way, and the part of that which it was pushed.
    pub(super) wish: S::Vector,
    pub(super) travel: S::Vector,
    pub(super) pushed: S::Vector,
    /// How many other characters that push came through.
    pub(super) rank: u8,
    /// Whether the walk has left it in something.
    pub(super) is_crushed: bool,
    /// Whether it is being pushed at what looks like a step, and has no room to get on that.
    pub(super) stumbles: bool,
    /// If it was dynamic in the last step, how far that has moved it, and the part of that which stands for its drift.
    pub(super) shoved: Option<S::Vector>,
    pub(super) drifted: S::Vector,
    /// How much farther it went in that step, before it was put back.
    pub(super) lead: S::Vector,
}

#[derive(Clone, Copy)]
pub(super) struct Stand<S: Space> {
    pub collider: ColliderId,
    /// Of that collider's body.
    pub pose: Pose<S>,
    /// From the character's origin to where it stands, and the height of its support's level above that origin.
    pub foot: S::Vector,
    pub level: S::Scalar,
    pub normal: S::Vector,
}

impl<S: WorldSpace> Footing<S> {
    pub fn shift(&mut self, origin: S::Vector) {
        self.stand.iter_mut().for_each(|stand| stand.pose.position -= origin);
    }

    /// Whether it has walked since the last of so many `steps`, or just before it. One that has not is a plain kinematic body.
    pub(super) fn is_walking(&self, steps: u64) -> bool {
        steps.wrapping_sub(self.walked_at) <= 1
    }

    /// Whether its last walk has moved it over its ground.
    pub(super) fn is_stirring(&self) -> bool {
        [self.wish, self.knock, self.pushed] != [Vector::ZERO; 3]
    }

    /// How far its last walk may have taken it into others.
    pub(super) fn sweep(&self) -> S::Scalar {
        if self.pushed == Vector::ZERO { Scalar::ZERO } else { self.travel.length() }
    }

    /// The same after the character's origin has moved by `lift`, and its feet have not.
    pub(super) fn lifted(self, lift: S::Vector) -> Self {
        let rise = lift.dot(self.gait.up);
        let lifted = |stand: Stand<S>| Stand { foot: stand.foot - lift, level: stand.level - rise, ..stand };
        Self { stand: self.stand.map(lifted), ..self }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;
    use crate::bodies::Bodies;
    use carom_math::internal::of;
    use carom_narrow::internal::Key;
    use carom_shapes::internal::{Loaded, Reader, Writer};

    impl<S: WorldSpace> Footings<S> {
        pub fn save(&self, out: &mut Writer) {
            out.sparse(self.farthest);
            out.list(self.list.iter(), |out, (body, footing)| {
                out.whole(*body);
                footing.save(out);
            });
        }

        pub fn load(&mut self, bodies: &Bodies<S>, input: &mut Reader<'_>) -> Loaded<()> {
            let farthest = input.sparse()?;
            self.farthest = input.near(farthest, "the way of a kinematic body")?;
            input.each(|input| {
                let body = bodies.records.load_index("body", input)?;
                Footing::load(input).map(|footing| self.insert(body, footing))
            })
        }
    }

    impl<S: WorldSpace> Footing<S> {
        fn save(&self, out: &mut Writer) {
            out.option(self.stand, |out, Stand { collider, pose, foot, level, normal }| {
                Key::from(collider).save(out);
                out.unlike(Pose::IDENTITY, pose);
                out.numbers([foot, normal]);
                out.numbers(level);
            });
            let Gait { up, step_height, snap_distance, cosine, tangent, skin } = self.gait;
            let Self { velocity, drift, own, forced, knock, wish, travel, pushed, lead, drifted, .. } = *self;
            let shoved = self.shoved.unwrap_or(Vector::ZERO);
            for vector in [up, velocity, drift, own, forced, knock, wish, travel, pushed, lead, shoved, drifted] {
                out.sparse(vector);
            }
            out.flags([self.is_crushed, self.stumbles, self.shoved.is_some()]);
            out.whole(self.rank);
            out.sparse([step_height, snap_distance, self.hold]);
            out.numbers([cosine, tangent, skin, self.mass]);
            out.whole(self.walked_at);
            out.option(self.trapdoor, |out, collider| Key::from(collider).save(out));
        }

        fn load(input: &mut Reader<'_>) -> Loaded<Self> {
            let is_direction = |vector: S::Vector| vector.length_squared() < of(1.01);
            let stand = input.option(|input| {
                let (collider, pose) = (Key::load(input)?, input.pose(Pose::IDENTITY)?);
                let ([foot, normal], level) = (input.numbers()?, input.numbers()?);
                input.require(is_direction(normal), "the normal of a character's ground is too long")?;
                let (foot, level) = (input.near(foot, "a foot")?, input.near(level, "a foot")?);
                Ok(Stand { collider, pose, foot, level, normal })
            })?;
            let mut vectors = [Vector::ZERO; 12];
            for vector in &mut vectors {
                *vector = input.sparse().and_then(|vector| input.near(vector, "a character's motion"))?;
            }
            let [up, velocity, drift, own, forced, knock, wish, travel, pushed, lead, shoved, drifted] = vectors;
            let ([is_crushed, stumbles, is_shoved], rank) = (input.flags()?, input.whole()?);
            input.require(is_direction(up), "a character's up is too long")?;
            let (lengths, sizes): ([S::Scalar; 3], [S::Scalar; 4]) = (input.sparse()?, input.numbers()?);
            let is_sound = lengths.iter().all(|&it| it >= Scalar::ZERO) && sizes.iter().all(|&it| it > Scalar::ZERO);
            input.require(is_sound, "a character's options are out of range")?;
            let [step_height, snap_distance, hold] = input.near(lengths, "a character's options")?;
            let [cosine, tangent, skin, mass] = input.near(sizes, "a character's options")?;
            let gait = Gait { up, step_height, snap_distance, cosine, tangent, skin };
            let (walked_at, trapdoor) = (input.whole()?, input.option(Key::load)?);
            Ok(Self {
                stand,
                trapdoor,
                gait,
                mass,
                walked_at,
                velocity,
                drift,
                own,
                forced,
                knock,
                hold,
                wish,
                travel,
                pushed,
                rank,
                is_crushed,
                lead,
                stumbles,
                drifted,
                shoved: is_shoved.then_some(shoved),
            })
        }
    }
}
