//! Two bodies that meet at a point: the mechanics that contacts and joints share.

use crate::bodies::{Response, Velocity};
use carom_math::{Linear, Space};

/// An impulse acts on the second body, and its opposite on the first.
pub(crate) struct Linkage<'a, W: Space> {
    /// From each center of mass to the point.
    pub arms: &'a [W::Vector; 2],
    pub responses: &'a [Response<W>; 2],
}

/// The angular part of one row of a constraint.
#[derive(Clone, Copy)]
pub(crate) struct Row<W: Space> {
    /// Of a unit impulse, on each body.
    moments: [W::Angular; 2],
    /// What those moments do.
    spins: [W::Angular; 2],
}

impl<W: Space> Row<W> {
    /// How the speed along this row answers, through the bodies' turning, to an impulse along `other`.
    #[inline(always)]
    pub fn coupling(&self, other: &Self) -> W::Scalar {
        self.moments[0].dot(other.spins[0]) + self.moments[1].dot(other.spins[1])
    }
}

impl<W: Space> Linkage<'_, W> {
    #[inline(always)]
    pub fn inverse_mass(&self) -> W::Scalar {
        self.responses[0].inverse_mass + self.responses[1].inverse_mass
    }

    /// The row of an impulse at the point.
    #[inline(always)]
    pub fn row(&self, direction: W::Vector) -> Row<W> {
        self.row_of([W::cross(self.arms[0], direction), W::cross(self.arms[1], direction)])
    }

    /// The row of a pure moment.
    #[inline(always)]
    pub fn angular_row(&self, moment: W::Angular) -> Row<W> {
        self.row_of([moment; 2])
    }

    #[inline(always)]
    fn row_of(&self, moments: [W::Angular; 2]) -> Row<W> {
        Row { moments, spins: [self.responses[0].spin(moments[0]), self.responses[1].spin(moments[1])] }
    }

    /// How the second body moves against the first, at the point.
    #[inline(always)]
    pub fn relative(&self, [a, b]: [Velocity<W>; 2]) -> Velocity<W> {
        Velocity { linear: b.at(self.arms[1]) - a.at(self.arms[0]), angular: b.angular - a.angular }
    }

    /// The velocities after an impulse at the point, and a moment.
    #[inline(always)]
    pub fn apply(&self, velocities: [Velocity<W>; 2], impulse: W::Vector, moment: W::Angular) -> [Velocity<W>; 2] {
        let moments = [W::cross(self.arms[0], impulse) + moment, W::cross(self.arms[1], impulse) + moment];
        self.apply_with_moments(velocities, impulse, moments)
    }

    /// The velocities after an impulse with the given moment about each center of mass.
    #[inline(always)]
    pub fn apply_with_moments(
        &self,
        [a, b]: [Velocity<W>; 2],
        impulse: W::Vector,
        moments: [W::Angular; 2],
    ) -> [Velocity<W>; 2] {
        [a - self.responses[0].to(impulse, moments[0]), b + self.responses[1].to(impulse, moments[1])]
    }
}
