//! What a contact or a joint is to a strained tree: a few rows, and bounds on their impulses.

use super::Softness;
use crate::WorldSpace;
use crate::bodies::Velocity;
use carom_math::{Real, Scalar, Space, Vector};

/// A body is heavy beside another if it has this many times its mass. Under a lighter one a cube gives by millimeters.
pub(crate) const HEAVY_RATIO: f64 = 20.0;

/// Whether `impulse` in a substep strains a constraint whose lighter body has this inverse mass.
#[inline(always)]
pub(crate) fn is_strained<T: Scalar>(impulse: T, inverse_mass: T, strain: T) -> T::Mask {
    (impulse * inverse_mass).greater(strain)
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
