//! The rows of a joint at one moment: their directions, their positions, and how they answer to each other.

use super::{Axes, Rig};
use crate::bodies::{Response, Velocity};
use crate::contacts::Rows;
use crate::joints::angles::{Angles, unwrapped};
use crate::joints::plan::axis_count;
use crate::mechanics::{Linkage, or_stand_in};
use carom_math::internal::{Zeroable, epsilon, of, packed};
use carom_math::{Linear, Mask, Matrix, Packed, Pose, Scalar, Space, Vector};

packed! {
    /// In world axes.
    pub(crate) struct Geometry<W: Space> {
        /// From each center of mass to the anchor on the second body.
        pub(super) arms: [W::Vector; 2],
        linear: W::Matrix,
        angular: [W::Angular; 3],
        pub positions: Axes<W>,
    }

    /// The compliance `K` after its locked rows `L` have been swept out (Goodnight, "A Tutorial on the SWEEP Operator").
    /// With the free rows `F`, its blocks are `−K_LL⁻¹`, `K_LL⁻¹ K_LF` and `K_FF − K_FL K_LL⁻¹ K_LF`.
    pub(crate) struct Eliminated<W: Space> {
        /// The lower triangle, row by row. 2D needs the first six.
        entries: [W::Scalar; 21],
    }
}

/// Frames whose bodies have turned by `rotations` about their centers of mass.
#[inline(always)]
pub(in crate::joints) fn turned<W: Space>([a, b]: [Pose<W>; 2], rotations: [W::Rotation; 2]) -> [Pose<W>; 2] {
    let turn = |frame: Pose<W>, by: W::Rotation| Pose { position: by * frame.position, rotation: by * frame.rotation };
    [turn(a, rotations[0]), turn(b, rotations[1])]
}

impl<W: Rows + Angles> Geometry<W> {
    /// `frames` are in world axes, each from its center of mass, and `between` is the way between those.
    #[inline(always)]
    pub fn new(rig: &Rig<W>, [a, b]: [Pose<W>; 2], between: W::Vector) -> Self {
        let (reach, mut linear) = (between + b.position, W::matrix(a.rotation));
        let (gap, is_radial) = (reach - a.position, rig.is_radial.greater(Scalar::ZERO));
        if is_radial.any() {
            let along = gap.normalize_or(linear.column(0));
            linear = is_radial.select(W::axes(along, along.any_perpendicular()), linear);
        }
        let (mut angles, angular) = W::angles([a.rotation, b.rotation], rig.is_cone.greater(Scalar::ZERO));
        angles.fields_mut()[0] = unwrapped(angles.fields()[0], rig.state.twist);
        let positions = Axes { linear: linear.transpose_times(gap), angular: angles };
        Self { arms: [reach, b.position], linear, angular, positions }
    }

    /// For bodies whose centers of mass are at `poses`.
    pub fn at(rig: &Rig<W>, [a, b]: [Pose<W>; 2]) -> Self {
        Self::new(rig, turned(rig.frames, [a.rotation, b.rotation]), b.position - a.position)
    }
}

impl<W: Space> Geometry<W> {
    /// The rate of each position.
    #[inline(always)]
    pub fn speeds(&self, [a, b]: [Velocity<W>; 2]) -> Axes<W> {
        let (slide, spin) = (b.at(self.arms[1]) - a.at(self.arms[0]), b.angular - a.angular);
        Axes {
            linear: self.linear.transpose_times(slide),
            angular: Packed::from_fields(|row| self.angular[row].dot(spin)),
        }
    }

    /// The unit impulse of one row, as one at the anchor and a moment.
    pub(super) fn row(&self, row: usize) -> Velocity<W> {
        match row.checked_sub(W::DIM) {
            None => Velocity { linear: self.linear.column(row), angular: Zeroable::zeroed() },
            Some(row) => Velocity { linear: Vector::ZERO, angular: self.angular[row] },
        }
    }

    /// The impulses of the rows as one at the anchor, and a moment.
    #[inline(always)]
    pub(super) fn load(&self, impulses: Axes<W>) -> Velocity<W> {
        let (first, rest) = (self.angular[0] * impulses.angular.fields()[0], impulses.angular.fields()[1..].iter());
        let moment = rest.zip(&self.angular[1..]).fold(first, |sum, (&impulse, &row)| sum + row * impulse);
        // Adding 0 takes the sign off a zero, which may show what rows the other lanes have.
        Velocity::<W> { linear: self.linear * impulses.linear, angular: moment } + Velocity::zeroed()
    }

    /// The velocities after these impulses of the rows.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        velocities: [Velocity<W>; 2],
        responses: &[Response<W>; 2],
        impulses: Axes<W>,
    ) -> [Velocity<W>; 2] {
        let Velocity { linear, angular } = self.load(impulses);
        Linkage { arms: &self.arms, responses }.apply(velocities, linear, angular)
    }
}

/// Runs the body for each row, with its number as a constant, so that a matrix stays in registers.
macro_rules! each_row {
    ($space:ty, |$row:ident| $body:expr) => {
        each_row!(@numbered $space, $row, $body, 0 1 2 3 4 5)
    };
    (@numbered $space:ty, $row:ident, $body:expr, $($number:literal)*) => {{$(
        if $number < axis_count::<$space>() {
            let $row: usize = $number;
            $body;
        }
    )*}};
}

impl<W: Space> Eliminated<W> {
    #[inline(always)]
    pub(super) fn new(
        geometry: &Geometry<W>,
        responses: &[Response<W>; 2],
        is_locked: impl Fn(usize) -> <W::Scalar as Scalar>::Mask,
    ) -> Self {
        let mut matrix = Self::compliance(geometry, responses);
        each_row!(W, |pivot| {
            let is_locked = is_locked(pivot);
            if is_locked.any() {
                matrix.sweep(pivot, is_locked);
            }
        });
        matrix
    }

    #[inline(always)]
    fn compliance(geometry: &Geometry<W>, responses: &[Response<W>; 2]) -> Self {
        let (linkage, mut matrix) = (Linkage { arms: &geometry.arms, responses }, Self::zeroed());
        let (mut rows, mut traces) = ([linkage.angular_row(geometry.angular[0]); 6], [W::Scalar::ZERO; 2]);
        each_row!(W, |i| {
            let is_linear = i < W::DIM;
            let direction = geometry.linear.column(if is_linear { i } else { 0 });
            rows[i] =
                if is_linear { linkage.row(direction) } else { linkage.angular_row(geometry.angular[i - W::DIM]) };
            for j in 0..i + 1 {
                let (turning, push) = (rows[i].coupling(&rows[j]), direction.scale(linkage.inverse_mass()));
                *matrix.entry_mut(i, j) =
                    if is_linear { turning + push.dot(geometry.linear.column(j)) } else { turning };
            }
            traces[usize::from(!is_linear)] += matrix.entry(i, i);
        });
        // A body's own locks can make rows depend on each other. This keeps every pivot clear of the rounding.
        each_row!(W, |i| {
            let (own, trace) = (matrix.entry(i, i), traces[usize::from(i >= W::DIM)]);
            *matrix.entry_mut(i, i) = or_stand_in(own, own + trace * (epsilon::<W::Scalar>() * of(16.0)), trace);
        });
        matrix
    }

    #[inline(always)]
    fn sweep(&mut self, pivot: usize, is_locked: <W::Scalar as Scalar>::Mask) {
        let (own, column) = (self.entry(pivot, pivot), self.column(pivot));
        let inverse = is_locked.select(own.inverse_or_zero(), Scalar::ZERO);
        each_row!(W, |i| if i != pivot {
            let factor = column.fields()[i] * inverse;
            for j in (0..i + 1).filter(|&j| j != pivot) {
                *self.entry_mut(i, j) -= factor * column.fields()[j];
            }
            *self.entry_mut(i, pivot) = is_locked.select(factor, column.fields()[i]);
        });
        *self.entry_mut(pivot, pivot) = is_locked.select(-inverse, own);
    }

    #[inline(always)]
    pub(super) fn entry(&self, i: usize, j: usize) -> W::Scalar {
        self.entries[place(i, j)]
    }

    #[inline(always)]
    fn entry_mut(&mut self, i: usize, j: usize) -> &mut W::Scalar {
        &mut self.entries[place(i, j)]
    }

    #[inline(always)]
    pub(super) fn column(&self, j: usize) -> Axes<W> {
        Packed::from_fields(
            #[inline(always)]
            |i| self.entry(i, j),
        )
    }

    #[inline(always)]
    pub(super) fn times(&self, vector: Axes<W>) -> Axes<W> {
        let mut product = Axes::<W>::zeroed();
        each_row!(W, |j| product = product.zip_fields(self.column(j), |sum, entry| sum + entry * vector.fields()[j]));
        product
    }
}

#[inline(always)]
fn place(i: usize, j: usize) -> usize {
    i.max(j) * (i.max(j) + 1) / 2 + i.min(j)
}
