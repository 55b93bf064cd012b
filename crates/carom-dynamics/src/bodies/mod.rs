//! What is stored of bodies and colliders. A body keeps its index for life, and that is its row in every table.

mod colliders;
mod effort;
mod motion;
mod options;
mod rows;
mod spin;
mod stance;
mod stillness;

use crate::{BodyKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::internal::{Grow, fetch_item};
use carom_math::internal::{Ids, Zeroable};
use carom_math::{Pose, Scalar, Space};
use carom_narrow::internal::{Colliders, Key, Presence, Slots, Tolerances};

pub(crate) use colliders::{Census, ColliderRecord, Material};
pub(crate) use effort::Effort;
pub(crate) use motion::{Drive, Extent, Mass, Response, Velocity};
pub(crate) use options::{Options, Weighed, checked_inertia};
pub(crate) use rows::{BodyRows, SharedRows};
pub(crate) use spin::Spin;
pub(crate) use stance::{Legs, Stance};
pub(crate) use stillness::Stillness;

/// The end of a list, or no place.
pub(crate) const NONE: u32 = u32::MAX;
/// The row of zeros that empty lanes read.
pub(crate) const NOBODY: u32 = 0;
/// What empty lanes and bodies that cannot be pushed write to. It is no row, so threads do not meet there.
pub(crate) const SINK: u32 = NONE;

/// What the step reads and writes of a body, besides its rows.
#[derive(Clone, Copy)]
pub(crate) struct BodyRecord<S: Space> {
    pub kind: BodyKind,
    pub is_enabled: bool,
    pub can_sleep: bool,
    /// Whether its island was found restless since it came to rest, and nothing has changed around it since.
    pub waits_for_island: bool,
    /// The body's place in [`Bodies::awake`], or [`NONE`].
    pub awake_at: u32,
    pub first_collider: u32,
    /// How long it has been slow, in seconds.
    pub rested: S::Scalar,
    /// Of the origin.
    pub pose: Pose<S>,
    /// The last step in which it moved, and its pose before that.
    pub moved_in: u64,
    pub previous: Pose<S>,
    pub user_data: u64,
}

impl<S: Space> BodyRecord<S> {
    /// The pose that it had before step number `step`, which is the last one.
    #[inline]
    pub fn pose_before(&self, step: u64) -> Pose<S> {
        if self.moved_in == step { self.previous } else { self.pose }
    }

    pub fn presence(&self) -> Presence {
        match self.kind {
            _ if !self.is_enabled => Presence::Absent,
            BodyKind::Fixed => Presence::Standing,
            _ => Presence::Moving,
        }
    }
}

/// What only edits and rare cases read of a body.
#[derive(Clone, Copy)]
pub(crate) struct Details<S: WorldSpace> {
    pub options: Options<S>,
    /// 0 unless it is dynamic.
    pub mass: S::Scalar,
    /// Its own. Its row has more if it is on a very long lever.
    pub inertia: S::Inertia,
    /// The force and the torque of the last step, as they were when they last changed.
    pub steady_load: Velocity<S>,
    pub last_collider: u32,
    pub drops_through: bool,
    /// Whether it is among [`Bodies::teleported`].
    pub is_teleported: bool,
    /// The dynamic body that it stands on as a character. The two do not collide, so that it can be lifted.
    pub ground: Option<Key>,
}

/// How a body moves in a step.
#[derive(Clone, Copy)]
pub(crate) struct Shift<S: Space> {
    pub travel: S::Vector,
    /// Turning moved its surface by at most this much more.
    pub swing: S::Scalar,
}

impl<S: Space> Shift<S> {
    pub fn none() -> Self {
        Self { travel: Zeroable::zeroed(), swing: Zeroable::zeroed() }
    }
}

pub(crate) struct Bodies<S: WorldSpace> {
    pub records: Slots<BodyRecord<S>>,
    pub details: Vec<Details<S>>,
    /// By the index that the scene gave.
    pub colliders: Vec<ColliderRecord<S>>,
    pub census: Census,
    /// The dynamic bodies that do not sleep, and the kinematic ones that move. Only these cost time.
    pub awake: Vec<u32>,
    /// Those that have been given a force or a pose since the last step. Some may be gone.
    pub forced: Vec<u32>,
    pub teleported: Vec<u32>,
    /// Those that have a steady load. Some may be gone.
    pub loaded: Vec<u32>,
    /// How each moved in the last step, and how its velocity would move it in this one.
    pub shifts: Vec<Shift<S>>,
    pub courses: Vec<Shift<S>>,
    pub efforts: Vec<Effort>,
    pub rows: BodyRows<S>,
    /// Empty between steps.
    pub stances: Vec<Stance<S>>,
}

reused!([S: WorldSpace] Bodies<S> { records, details, colliders, census, awake, forced, teleported, loaded, shifts, courses, efforts, rows; stances });

impl<S: WorldSpace> Default for Bodies<S> {
    fn default() -> Self {
        let (details, colliders, census, awake, forced, teleported, shifts, courses, efforts, rows) =
            Default::default();
        let records = Slots::reserving(NOBODY as usize + 1);
        Self {
            records,
            details,
            colliders,
            census,
            awake,
            forced,
            teleported,
            loaded: Vec::new(),
            shifts,
            courses,
            efforts,
            rows,
            stances: Vec::new(),
        }
    }
}

impl<S: WorldSpace> Bodies<S> {
    /// Adds a body that is at rest, not awake, and yet to be weighed.
    pub fn insert(&mut self, record: BodyRecord<S>, details: Details<S>) -> u32 {
        let body = self.records.insert(record);
        self.shifts.grow_to(body, Shift::none());
        self.courses.grow_to(body, Shift::none());
        *self.efforts.grow_to(body, Effort::default()) = Effort::default();
        *self.details.grow_to(body, details) = details;
        let rows = &mut self.rows;
        rows.grow(body as usize + 1);
        rows.drives.set(body, Zeroable::zeroed());
        rows.extents.set(body, Zeroable::zeroed());
        self.halt(body);
        body
    }

    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> {
        chain(self.records[body].first_collider, |collider| self.colliders[collider as usize].next)
    }

    /// Asks for a collider's record ahead of its use.
    #[inline(always)]
    pub fn fetch_collider(&self, index: u32) {
        fetch_item(self.colliders.as_ptr(), index);
    }

    /// The bodies of two colliders.
    #[inline(always)]
    pub fn owners_of(&self, colliders: [u32; 2]) -> [u32; 2] {
        colliders.map(|index| self.colliders[index as usize].body)
    }

    #[inline(always)]
    pub fn is_dynamic(&self, body: u32) -> bool {
        self.records[body].kind == BodyKind::Dynamic
    }

    #[inline(always)]
    pub fn is_awake(&self, body: u32) -> bool {
        self.records[body].awake_at != NONE
    }

    #[inline(always)]
    pub fn is_asleep(&self, body: u32) -> bool {
        self.is_dynamic(body) && !self.is_awake(body) && self.records[body].is_enabled
    }

    /// The tolerances that suit two colliders.
    #[inline(always)]
    pub fn tolerances_of(&self, colliders: [u32; 2], scene: &Colliders<S>) -> Tolerances<S::Scalar> {
        scene.tolerances().between(colliders.map(|index| &self.colliders[index as usize].size))
    }

    /// The tier of a constraint between two bodies.
    #[inline(always)]
    pub fn tier_of(&self, [a, b]: [u32; 2]) -> u8 {
        self.efforts[a as usize].tier.max(self.efforts[b as usize].tier)
    }

    /// Whether one of two bodies is a character that stands on the other.
    #[inline]
    pub fn is_riding(&self, [a, b]: [u32; 2]) -> bool {
        let rides = |rider: u32, ground: u32| {
            (self.records[rider].kind == BodyKind::Kinematic || !self.stances.is_empty())
                && self.details[rider as usize].ground == Some(self.records.key(ground))
        };
        rides(a, b) || rides(b, a)
    }

    /// The pose of the center of mass of a body whose origin is at `origin`.
    pub fn centered(&self, body: u32, origin: Pose<S>) -> Pose<S> {
        Pose::new(origin.transform_point(self.rows.extents.get(body).center), origin.rotation)
    }

    /// How a body answers to an impulse as it stands.
    pub fn response(&self, body: u32) -> Response<S> {
        self.rows.masses.get(body).response(self.rows.poses.get(body).rotation, self.rows.drives.get(body).locked_spin)
    }

    /// A body's mass as the solver has it.
    pub fn ballasted_mass(&self, body: u32) -> Mass<S> {
        self.rows.masses.get(body).ballasted(self.rows.ballasts.get(body))
    }

    /// The pose of a collider, from its body's center of mass.
    #[inline]
    pub fn offset_of(&self, collider: u32) -> Pose<S> {
        let ColliderRecord { body, pose, .. } = self.colliders[collider as usize];
        Pose::new(pose.position - self.rows.extents.get(body).center, pose.rotation)
    }

    /// Puts a body and its colliders at a pose, with its center of mass at `center`.
    pub fn place(&mut self, body: u32, origin: Pose<S>, center: Pose<S>, scene: &mut Colliders<S>) {
        self.records[body].pose = origin;
        self.rows.poses.set(body, center);
        self.rows.residuals.set(body, Zeroable::zeroed());
        for index in self.colliders_of(body) {
            scene.teleport(index, self.colliders[index as usize].in_world(origin));
        }
    }

    /// Puts one body among the awake, and starts its rest over.
    pub fn rouse(&mut self, body: u32) {
        let record = &mut self.records[body];
        (record.rested, record.waits_for_island) = (Zeroable::zeroed(), false);
        if record.awake_at == NONE {
            record.awake_at = self.awake.len() as u32;
            self.awake.push(body);
        }
    }

    /// Takes one body from among the awake.
    pub fn pause(&mut self, body: u32) {
        let place = core::mem::replace(&mut self.records[body].awake_at, NONE);
        if place != NONE {
            self.awake.swap_remove(place as usize);
            if let Some(&moved) = self.awake.get(place as usize) {
                self.records[moved].awake_at = place;
            }
        }
        (self.shifts[body as usize], self.courses[body as usize]) = (Shift::none(), Shift::none());
        self.rows.approaches.set(body, Zeroable::zeroed());
        self.rows.ballasts.set(body, Scalar::ZERO);
        self.rows.responses.set(body, Zeroable::zeroed());
        self.rows.moves.set(body, Pose::IDENTITY);
        self.rows.residuals.set(body, Zeroable::zeroed());
    }

    /// The same, and stops it.
    pub fn halt(&mut self, body: u32) {
        self.pause(body);
        self.rows.velocities.set(body, Zeroable::zeroed());
    }

    /// Adds to the force and the torque on a dynamic body.
    pub fn add_load(&mut self, body: u32, force: S::Vector, torque: S::Angular) {
        let drive = self.rows.drives.get(body);
        if (drive.force, drive.torque) == (Zeroable::zeroed(), Zeroable::zeroed()) {
            self.forced.push(body);
        }
        self.rows.drives.set(body, Drive { force: drive.force + force, torque: drive.torque + torque, ..drive });
    }

    /// Has a body that an edit has moved listed as moved after the next step.
    pub fn note_teleport(&mut self, body: u32) {
        if !core::mem::replace(&mut self.details[body as usize].is_teleported, true) {
            self.teleported.push(body);
        }
    }

    /// Takes the force and the torque off a body.
    pub fn take_load(&mut self, body: u32) -> (S::Vector, S::Angular) {
        let drive = self.rows.drives.get(body);
        self.rows.drives.set(body, Drive { force: Zeroable::zeroed(), torque: Zeroable::zeroed(), ..drive });
        (drive.force, drive.torque)
    }

    pub fn clear_forces(&mut self) {
        while let Some(body) = self.forced.pop() {
            self.take_load(body);
        }
    }
}

/// The rows that a register reads and those that it writes, if it may have more lanes than there are `rows`.
#[inline(always)]
pub(crate) fn lanes_of<T: Scalar>(rows: &[u32]) -> [Ids<T>; 2] {
    const { assert!(NOBODY == 0) };
    let (mut read, mut write) = (Ids::<T>::zeroed(), Ids::<T>::zeroed());
    if rows.len() == T::WIDTH {
        read.as_mut().copy_from_slice(rows);
        return [read; 2];
    }
    write.as_mut().fill(SINK);
    read.as_mut()[..rows.len()].copy_from_slice(rows);
    write.as_mut()[..rows.len()].copy_from_slice(rows);
    [read, write]
}

/// The indices of a list that ends in [`NONE`].
#[inline(always)]
pub(crate) fn chain(first: u32, next: impl Fn(u32) -> u32 + Clone) -> impl Iterator<Item = u32> + Clone {
    let some = |index: u32| (index != NONE).then_some(index);
    core::iter::successors(some(first), move |&index| some(next(index)))
}
