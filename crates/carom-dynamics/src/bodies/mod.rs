//! What is stored of bodies and colliders. A body keeps its index for life, and that is its row in every table.

mod motion;

use crate::WorldSpace;
use alloc::vec::Vec;
use carom_math::internal::{Table, Zeroable};
use carom_math::{Pose, Space};
use carom_narrow::internal::{Size, Slots};

pub(crate) use motion::{Extent, Mass, Response, Velocity};

/// The end of a list, or no place.
pub(crate) const NONE: u32 = u32::MAX;
/// The row of zeros that empty lanes read.
pub(crate) const NOBODY: u32 = 0;
/// The row that empty lanes and bodies that cannot be pushed write, and nobody reads.
pub(crate) const SINK: u32 = 1;

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Not at all.
    Fixed,
    /// At the velocity that it is given. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// As gravity, contacts and joints make it.
    Dynamic,
}

#[derive(Clone)]
pub(crate) struct BodyRecord<S: Space> {
    pub kind: BodyKind,
    /// Of the origin.
    pub pose: Pose<S>,
    pub first_collider: u32,
    /// The body's place in [`Bodies::awake`], or [`NONE`].
    pub awake_at: u32,
    /// How long it has rested, in seconds.
    pub rested: S::Scalar,
    /// Whether its island was found restless since it came to rest, and nothing has changed around it since.
    pub waits_for_island: bool,
    pub user_data: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct ColliderRecord<S: Space> {
    pub body: u32,
    /// The body's next collider, or [`NONE`].
    pub next: u32,
    /// Relative to the body's origin.
    pub pose: Pose<S>,
    /// Whether that is not the identity.
    pub is_offset: bool,
    /// About the body's center of mass.
    pub size: Size<S::Scalar>,
    pub friction: S::Scalar,
    pub restitution: S::Scalar,
}

/// How a body moved in the last step.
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

#[derive(Clone)]
pub(crate) struct Bodies<S: WorldSpace> {
    pub records: Slots<BodyRecord<S>>,
    /// By the index that the scene gave.
    pub colliders: Vec<ColliderRecord<S>>,
    /// The dynamic bodies that do not sleep, and the kinematic ones that move. Only these cost time.
    pub awake: Vec<u32>,
    /// How many colliders have restitution.
    pub bouncy_colliders: usize,
    pub shifts: Vec<Shift<S>>,
    pub rows: BodyRows<S>,
}

/// What lanes gather.
#[derive(Clone)]
pub(crate) struct BodyRows<S: WorldSpace> {
    /// Of the center of mass.
    pub poses: Table<Pose<S>>,
    pub velocities: Table<Velocity<S>>,
    /// In the body's own axes.
    pub masses: Table<Mass<S>>,
    pub extents: Table<Extent<S>>,
    /// In world axes, at the start of the step.
    pub responses: Table<Response<S>>,
    /// How far the body has moved and turned, in world axes, since the step began.
    pub moves: Table<Pose<S>>,
    /// The velocities when the step began. Kept only if something can bounce.
    pub approaches: Table<Velocity<S>>,
}

impl<S: WorldSpace> Default for Bodies<S> {
    fn default() -> Self {
        let (poses, velocities, masses, extents, responses, moves, approaches) = Default::default();
        let rows = BodyRows { poses, velocities, masses, extents, responses, moves, approaches };
        let records = Slots::reserving(SINK as usize + 1);
        Self { records, colliders: Vec::new(), awake: Vec::new(), bouncy_colliders: 0, shifts: Vec::new(), rows }
    }
}

impl<S: WorldSpace> Bodies<S> {
    /// Adds a body that is at rest and not awake.
    pub fn insert(&mut self, record: BodyRecord<S>, mass: Mass<S>, extent: Extent<S>) -> u32 {
        let center = Pose { position: record.pose.transform_point(extent.center), ..record.pose };
        let body = self.records.insert(record);
        let (rows, count) = (&mut self.rows, body as usize + 1);
        self.shifts.resize(self.shifts.len().max(count), Shift::none());
        [&mut rows.poses, &mut rows.moves].into_iter().for_each(|table| table.grow(count));
        [&mut rows.velocities, &mut rows.approaches].into_iter().for_each(|table| table.grow(count));
        rows.masses.grow(count);
        rows.extents.grow(count);
        rows.responses.grow(count);
        rows.poses.set(body, center);
        rows.masses.set(body, mass);
        rows.extents.set(body, extent);
        rows.responses.set(body, mass.response(center.rotation));
        self.halt(body);
        body
    }

    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> {
        chain(self.records[body].first_collider, |collider| self.colliders[collider as usize].next)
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
        self.is_dynamic(body) && !self.is_awake(body)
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

    /// Stops one body, and takes it from among the awake.
    pub fn halt(&mut self, body: u32) {
        let place = core::mem::replace(&mut self.records[body].awake_at, NONE);
        if place != NONE {
            self.awake.swap_remove(place as usize);
            if let Some(&moved) = self.awake.get(place as usize) {
                self.records[moved].awake_at = place;
            }
        }
        self.shifts[body as usize] = Shift::none();
        self.rows.velocities.set(body, Zeroable::zeroed());
        self.rows.approaches.set(body, Zeroable::zeroed());
        self.rows.moves.set(body, Pose::IDENTITY);
    }
}

/// The indices of a list that ends in [`NONE`].
#[inline(always)]
pub(crate) fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let some = |index: u32| (index != NONE).then_some(index);
    core::iter::successors(some(first), move |&index| some(next(index)))
}
