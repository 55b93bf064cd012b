//! The rows of a joint at one moment: their directions, their positions, and how they answer to each other.

use super::{Axes, Rig, axis_count};
use crate::bodies::{Response, Velocity};
use crate::constants::LOCKED_ROW_SHARE;
use crate::constraints::angles::{Angles, unwrapped};
use crate::constraints::contact::Rows;
use crate::constraints::{Linkage, or_stand_in, shortened};
use carom_math::internal::{Zeroable, epsilon, of, packed};
use carom_math::{Linear, Mask, Matrix, Packed, Pose, Scalar, Space, Vector};

packed! {
    /// In world axes.
    pub(crate) struct Geometry<W: Space> {
        /// From each center of mass to where the anchor on the second body is, and on the first to where it should be.
        pub arms: [W::Vector; 2],
        pub linear: W::Matrix,
        angular: [W::Angular; 3],
        pub positions: Axes<W>,
    }

    /// The compliance `K` after its locked rows `L` have been swept out (Goodnight, "A Tutorial on the SWEEP Operator").
    /// With the free rows `F`, its blocks are `−K_LL⁻¹`, `K_LL⁻¹ K_LF` and `K_FF − K_FL K_LL⁻¹ K_LF`.
    pub(crate) struct Eliminated<W: Space> {
        /// The lower triangle, row by row. 2D needs the first six.
        entries: [W::Scalar; 21],
        /// What has been added to `K` along and about each axis of the world that both bodies have locked.
        stand_ins: Axes<W>,
    }
}

/// Frames whose bodies have turned by `rotations` about their centers of mass.
#[inline(always)]
pub(super) fn turned<W: Space>([a, b]: [Pose<W>; 2], rotations: [W::Rotation; 2]) -> [Pose<W>; 2] {
    let turn = |frame: Pose<W>, by: W::Rotation| Pose { position: by * frame.position, rotation: by * frame.rotation };
    [turn(a, rotations[0]), turn(b, rotations[1])]
}

impl<W: Rows + Angles> Geometry<W> {
    /// `frames` are in world axes, each from its center of mass, and `between` is the way between those. The first arm
    /// reaches across a gap of up to `spanned`.
    #[inline(always)]
    pub fn new(rig: &Rig<W>, [a, b]: [Pose<W>; 2], between: W::Vector, spanned: W::Scalar) -> Self {
        let mut linear = W::matrix(a.rotation);
        let (gap, is_radial) =
            (between + b.position - a.position - rig.state.slack, rig.is_radial.greater(Scalar::ZERO));
        if is_radial.any() {
            let along = gap.normalize_or(linear.column(0));
            linear = is_radial.select(W::axes(along, along.any_perpendicular()), linear);
        }
        let (mut angles, angular) = W::angles([a.rotation, b.rotation], rig.is_cone.greater(Scalar::ZERO));
        angles.fields_mut()[0] = unwrapped(angles.fields()[0], rig.state.twist);
        let positions = Axes::<W> { linear: linear.transpose_times(gap), angular: angles };
        // Two pushes that are not in line make a torque out of nothing. But an arm that spanned a torn joint or a
        // tether would be a lever out of all proportion to its body.
        let travel: W::Vector = positions.linear.max(rig.lower.linear).min(rig.upper.linear);
        let travel = travel + shortened(positions.linear - travel, spanned);
        let travel = rig.is_tether.greater(Scalar::ZERO).select(W::Vector::ZERO, travel);
        Self { arms: [a.position + linear * travel, b.position], linear, angular, positions }
    }

    /// For bodies whose centers of mass are at `poses`.
    pub fn at(rig: &Rig<W>, [a, b]: [Pose<W>; 2]) -> Self {
        Self::new(rig, turned(rig.frames, [a.rotation, b.rotation]), b.position - a.position, Scalar::ZERO)
    }
}

impl<W: Space> Geometry<W> {
    /// The rate of each position.
    #[inline(always)]
    pub fn speeds(&self, [a, b]: [Velocity<W>; 2]) -> Axes<W> {
        self.rates(Velocity { linear: b.at(self.arms[1]) - a.at(self.arms[0]), angular: b.angular - a.angular })
    }

    /// The same, from how the second anchor moves against the first.
    #[inline(always)]
    fn rates(&self, Velocity { linear: slide, angular: spin }: Velocity<W>) -> Axes<W> {
        Axes {
            linear: self.linear.transpose_times(slide),
            angular: Packed::from_fields(|row| self.angular[row].dot(spin)),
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
        matrix.sweep_all(is_locked);
        matrix
    }

    /// The mass of each row that is sprung, with all other rows held.
    ///
    /// With those free, a long lever would have almost none but at a few angles, and its spring would not hold it.
    ///
    /// The linear rows of a tether share the mean of theirs. Its arms do not span the gap, so a pull that was not straight
    /// along that would be a couple from nowhere, and do work. The two swings of a cone share theirs too, since their
    /// rows turn with the body.
    #[inline(never)]
    pub(super) fn sprung_masses(mut self, rig: &Rig<W>, responses: &[Response<W>; 2]) -> Axes<W> {
        self.sweep_all(|row| !rig.is_locked(row));
        let masses = Axes::<W>::from_fields(|row| rig.is_stiff(row).select(-self.entry(row, row), Scalar::ZERO));
        // The stand-in for an axis that the bodies have locked is heavier than they are.
        let most = (responses[0].inverse_mass + responses[1].inverse_mass).max_element().inverse_or_zero();
        let mean = masses.linear.dot(Vector::filled(of(1.0 / W::DIM as f64))).at_most(most);
        let swing = masses.angular.fields()[1..].iter().fold(W::Scalar::ZERO, |sum, &mass| sum + mass * of(0.5));
        let even = W::Angular::from_fields(|row| if row == 0 { masses.angular.fields()[0] } else { swing });
        Axes {
            linear: rig.is_tether.greater(Scalar::ZERO).select(Vector::filled(mean), masses.linear),
            angular: rig.is_cone.greater(Scalar::ZERO).select(even, masses.angular),
        }
    }

    /// The impulses that take an `excess` of speed from the sprung rows, if each gives way by its `softness` too.
    #[inline(never)]
    pub(super) fn soft_impulses(mut self, rig: &Rig<W>, softness: Axes<W>, excess: Axes<W>) -> Axes<W> {
        each_row!(W, |row| *self.entry_mut(row, row) += softness.fields()[row]);
        self.sweep_all(|row| rig.is_sprung(row));
        let impulses = self.times(excess);
        Packed::from_fields(|row| rig.is_sprung(row).select(impulses.fields()[row], Scalar::ZERO))
    }

    /// The impulses that take an `excess` of speed from some free rows. Only those of these rows mean anything.
    #[inline(never)]
    pub(super) fn stopping_impulses(
        mut self,
        takes_part: impl Fn(usize) -> <W::Scalar as Scalar>::Mask,
        excess: Axes<W>,
    ) -> Axes<W> {
        self.sweep_all(takes_part);
        self.times(excess)
    }

    #[inline(always)]
    pub(super) fn has_stand_ins(&self) -> bool {
        self.stand_ins.fields().iter().fold(W::Scalar::ZERO, |sum, &it| sum + it).greater(Scalar::ZERO).any()
    }

    /// The speeds that the stand-ins add to `K λ`.
    #[inline(never)]
    pub(super) fn stood_in(&self, geometry: &Geometry<W>, impulses: Axes<W>) -> Axes<W> {
        geometry.rates(geometry.load(impulses).zip_fields(self.stand_ins, |load, stand_in| load * stand_in))
    }

    #[inline(always)]
    fn sweep_all(&mut self, takes_part: impl Fn(usize) -> <W::Scalar as Scalar>::Mask) {
        each_row!(W, |pivot| {
            let takes_part = takes_part(pivot);
            if takes_part.any() {
                self.sweep(pivot, takes_part);
            }
        });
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
        // Along an axis that both bodies have locked no impulse does anything, and any error would call for a huge one.
        // There the rows get a stand-in, which changes nothing in what they can do.
        let turning = |axis: usize| {
            let unit = W::Angular::from_fields(|other| if other == axis { Scalar::ONE } else { Scalar::ZERO });
            (responses[0].spin(unit) + responses[1].spin(unit)).fields()[axis]
        };
        let free = Axes::<W> { linear: linkage.inverse_mass(), angular: Packed::from_fields(turning) };
        each_row!(W, |axis| if free.fields()[axis].equal(Scalar::ZERO).any() {
            let is_linear = axis < W::DIM;
            let share = of(LOCKED_ROW_SHARE);
            let stand_in =
                free.fields()[axis].equal(Scalar::ZERO).select(traces[usize::from(!is_linear)] * share, Scalar::ZERO);
            matrix.stand_ins.fields_mut()[axis] = stand_in;
            let along = |row: usize| match is_linear {
                true => geometry.linear.column(row)[axis],
                false => geometry.angular[row - W::DIM].fields()[axis - W::DIM],
            };
            let rows = if is_linear { 0..W::DIM } else { W::DIM..axis_count::<W>() };
            for i in rows.clone() {
                (rows.start..=i).for_each(|j| *matrix.entry_mut(i, j) += stand_in * along(i) * along(j));
            }
        });
        // A long lever makes rows almost depend on each other. This keeps every pivot clear of the rounding.
        each_row!(W, |i| {
            let (own, trace) = (matrix.entry(i, i), traces[usize::from(i >= W::DIM)]);
            *matrix.entry_mut(i, i) = or_stand_in(own, own + own * (epsilon::<W::Scalar>() * of(8.0)), trace);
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
    pub(super) fn diagonal(&self) -> Axes<W> {
        Packed::from_fields(|row| self.entry(row, row))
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
