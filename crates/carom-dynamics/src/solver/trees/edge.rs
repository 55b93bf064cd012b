//! Takes the constraints of a tree out of their lanes, and puts them back.

use super::{Edge, Source};
use crate::WorldSpace;
use crate::bodies::SharedRows;
use crate::contacts::{ContactKind, Surface, TautContact};
use crate::crew::SharedTable;
use crate::graph::SharedGraph;
use crate::joints::{PointKind, RigKind, TautPin, TautRig};
use crate::mechanics::{Taut, Timing};
use carom_math::Pose;
use carom_math::internal::Zeroable;

/// Which pass a solve follows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// The soft one of the first substep, before any body has moved.
    Start,
    Push,
    Relax,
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
