//! What a contact or a joint is to a tree: a few rows, and bounds on their impulses.

use super::{Edge, Source};
use crate::WorldSpace;
use crate::bodies::{SharedRows, Velocity};
use crate::contacts::{ContactKind, Surface, TautContact};
use crate::crew::SharedTable;
use crate::graph::SharedGraph;
use crate::joints::{PointKind, RigKind, TautPin, TautRig};
use crate::solver::{Softness, Timing};
use carom_math::internal::Zeroable;
use carom_math::{Pose, Real, Scalar, Space, Vector};

/// Which pass a solve follows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// The soft one of the first substep, before any body has moved.
    Start,
    Push,
    Relax,
}

/// One row. Its unit impulse is a push and a moment on the second body, and their opposites on the first.
#[derive(Clone, Copy)]
pub(crate) struct Line<S: Space> {
    pub push: S::Vector,
    pub moment: S::Angular,
    /// The row's speed plus this is to be 0.
    pub bias: S::Scalar,
    /// For a spring `(1 − s) / s`, and the impulse that it has so far. A rigid row has 0.
    pub softness: S::Scalar,
    pub held: S::Scalar,
    /// Whether that spring is tuned to the tree's moment of inertia, and not to its mass.
    pub is_torsion: bool,
}

impl<S: WorldSpace> Line<S> {
    pub fn rigid(push: S::Vector, moment: S::Angular, bias: S::Scalar) -> Self {
        Self { push, moment, bias, softness: Scalar::ZERO, held: Scalar::ZERO, is_torsion: push == Vector::ZERO }
    }

    /// The same as a spring, if the pass has one.
    pub fn sprung(self, spring: Option<Softness<S>>, held: S::Scalar) -> Self {
        spring.map_or(self, |Softness { scale, .. }| Self { softness: (S::Scalar::ONE - scale) / scale, held, ..self })
    }
}

/// The rows of one constraint that act.
pub(crate) struct Block<S: Space> {
    /// From each center of mass to where they push.
    pub arms: [S::Vector; 2],
    /// 2D has three.
    pub lines: [Option<Line<S>>; 6],
}

/// A constraint out of its lane. The changes of its impulses come in the order of its rows.
pub(crate) trait Taut<S: Space> {
    fn block(&mut self) -> Block<S>;

    /// The share of these changes that keeps its impulses within their bounds.
    fn share(&self, changes: &Velocity<S>) -> S::Scalar;

    /// Leaves out of all later blocks the impulses that can take less than this share.
    fn freeze(&mut self, changes: &Velocity<S>, below: S::Scalar);

    fn add(&mut self, changes: &Velocity<S>, share: S::Scalar);
}

/// The share of `change` that leaves `room`, which is at least 0, at 0 or more.
pub(crate) fn share_within<T: Real>(room: T, change: T) -> T {
    if room + change < T::ZERO { (room / -change).saturate() } else { T::ONE }
}

pub(super) enum Held<S: WorldSpace> {
    Contact(TautContact<S>),
    Pin(TautPin<S>),
    Rig(TautRig<S>),
}

impl<S: WorldSpace> core::ops::Deref for Held<S> {
    type Target = dyn Taut<S>;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Contact(it) => it,
            Self::Pin(it) => it,
            Self::Rig(it) => it,
        }
    }
}

impl<S: WorldSpace> core::ops::DerefMut for Held<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Contact(it) => it,
            Self::Pin(it) => it,
            Self::Rig(it) => it,
        }
    }
}

/// Where the constraints are kept.
pub(super) struct Stores<'a, S: WorldSpace> {
    pub contacts: SharedGraph<'a, S, ContactKind>,
    pub surfaces: &'a SharedTable<'a, Surface<S>>,
    pub pins: SharedGraph<'a, S, PointKind>,
    pub rigs: SharedGraph<'a, S, RigKind>,
    pub rows: &'a SharedRows<'a, S>,
    pub timing: &'a Timing<S>,
    pub moment: Moment,
}

impl<S: WorldSpace> Stores<'_, S> {
    pub fn take(&self, &Edge { source, ends, .. }: &Edge) -> Held<S> {
        let Self { rows, timing, moment, .. } = *self;
        let starts = ends.map(|body| rows.poses.get(body));
        let moves = ends.map(|body| if moment == Moment::Start { Pose::IDENTITY } else { rows.moves.get(body) });
        let (way, is_soft) = ((starts, moves), moment != Moment::Relax);
        match source {
            Source::Contact(contact) => {
                let run = if self.surfaces.has(contact) { self.surfaces.get(contact).run } else { Zeroable::zeroed() };
                Held::Contact(TautContact::new(self.contacts.get(contact), run, way, is_soft, timing))
            }
            Source::Pin(joint) => Held::Pin(TautPin::new(self.pins.get(joint), way, is_soft, timing)),
            Source::Rig(joint) => {
                let responses = ends.map(|body| rows.responses.get(body));
                Held::Rig(TautRig::new(self.rigs.get(joint), &responses, way, is_soft, timing))
            }
        }
    }

    pub fn put(&self, edge: &Edge, held: &Held<S>) {
        let (Source::Contact(owner) | Source::Pin(owner) | Source::Rig(owner)) = edge.source;
        match held {
            Held::Contact(it) => self.contacts.set(owner, it.contact),
            Held::Pin(it) => self.pins.set(owner, it.point),
            Held::Rig(it) => self.rigs.set(owner, it.rig),
        }
    }
}
