//! Joints: which bodies they hold together, and their constraints.

mod kinds;
mod point;

use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::graph::{Graph, Links};
use carom_math::{Rotation, Vector};
use carom_narrow::internal::{Key, Slots};
use point::{Point, PointKind};

pub use kinds::{BallJoint, HingeJoint, Joint, JointId};

#[derive(Clone)]
pub(crate) struct Joints<S: WorldSpace> {
    pub graph: Graph<S, PointKind>,
    pub links: Links,
    slots: Slots<()>,
}

impl<S: WorldSpace> Default for Joints<S> {
    fn default() -> Self {
        Self { graph: Graph::default(), links: Links::default(), slots: Slots::default() }
    }
}

impl<S: WorldSpace> Joints<S> {
    /// Pins two bodies together at `anchor`, in world space.
    pub fn insert(&mut self, ends: [u32; 2], anchor: S::Vector, bodies: &Bodies<S>) -> Key {
        let arms =
            ends.map(|body| bodies.rows.poses.get(body)).map(|pose| pose.rotation.inverse() * (anchor - pose.position));
        let joint = self.slots.insert(());
        self.links.insert(joint, ends);
        self.graph.insert(joint, ends, bodies, Point { impulse: Vector::ZERO, arms });
        self.slots.key(joint)
    }

    pub fn remove(&mut self, joint: u32) {
        self.graph.remove(joint);
        self.links.remove(joint);
        self.slots.remove(joint);
    }

    #[inline]
    pub fn are_joined(&self, ends: [u32; 2]) -> bool {
        self.links.between(ends).next().is_some()
    }

    pub fn forget_impulses(&mut self, body: u32) {
        for (joint, _) in self.links.of(body) {
            self.graph.set(joint, Point { impulse: Vector::ZERO, ..self.graph.get(joint) });
        }
    }
}
