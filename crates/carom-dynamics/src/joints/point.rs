//! The constraint that holds a point of one body on a point of another.
//!
//! With the arms `a` and `b`, the error is `C = (x_b + b) − (x_a + a)`, and an impulse `P` changes its rate by `K P`,
//! where `K` gathers both bodies' masses and their inertias about the point. All axes are solved at once.

use super::angles::{twist_between, unwrapped};
use crate::WorldSpace;
use crate::bodies::{Response, SharedRows, Velocity};
use crate::graph::{Bundle, Kind};
use crate::mechanics::{Block, Line, Linkage, Softness, Taut, Timing, or_stand_in};
use crate::space::LanesOf;
use carom_math::internal::fetch_next;
use carom_math::internal::{Zeroable, packed};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Symmetric, Vector};

#[derive(Clone, Copy)]
pub(crate) struct PointKind;

impl Kind for PointKind {
    const GRAIN: usize = 128;
    type Kept<W: Space> = Point<W>;
    type Work<W: Space> = PointWork<W>;

    fn scale<W: Space>(work: &mut PointWork<W>) -> &mut W::Scalar {
        &mut work.scale
    }
}

packed! {
    pub(crate) struct Point<W: Space> {
        /// In one substep.
        pub impulse: W::Vector,
        /// From each center of mass, in the body's own axes.
        pub arms: [W::Vector; 2],
        /// Only in 2D: the angle of the second body against the first, with its whole turns.
        pub angle: W::Scalar,
    }

    pub(crate) struct PointWork<W: Space> {
        responses: [Response<W>; 2],
        /// In world axes, now.
        arms: [W::Vector; 2],
        error: W::Vector,
        scale: W::Scalar,
        /// `K⁻¹`.
        mass: W::Symmetric,
        /// The warm start repeats the last substep's moments, but the arms have turned since. This spin is missing.
        owed: [W::Angular; 2],
        /// When the step began.
        arms_at_start: [W::Vector; 2],
        between_at_start: W::Vector,
    }
}

impl<W: Space> PointWork<W> {
    #[inline(always)]
    fn linkage(&self) -> Linkage<'_, W> {
        Linkage { arms: &self.arms, responses: &self.responses }
    }

    #[inline(always)]
    fn follow(&mut self, between: W::Vector, arms: [W::Vector; 2]) {
        (self.arms, self.error) = (arms, between + arms[1] - arms[0]);
        let linkage = self.linkage();
        let row = |axis| linkage.row(Vector::along(axis, Scalar::ONE));
        let rows = [row(0), row(1), row(W::DIM - 1)];
        let own = W::Vector::from_fields(|axis| rows[axis].coupling(&rows[axis]));
        let (exact, regular) = (own + linkage.inverse_mass(), own + linkage.regular_inverse_mass(own.max_element()));
        let diagonal =
            exact.zip_fields(regular, |exact_one, regular| or_stand_in(exact_one, regular, exact.max_element()));
        let compliance =
            W::Symmetric::from_entries(|i, j| if i == j { diagonal[i] } else { rows[i].coupling(&rows[j]) });
        self.mass = compliance.inverse_or_zero();
    }

    #[inline(always)]
    fn apply(&self, velocities: [Velocity<W>; 2], impulse: W::Vector) -> [Velocity<W>; 2] {
        let moments = [W::cross(self.arms[0], impulse), W::cross(self.arms[1], impulse)];
        self.linkage().apply_with_moments(velocities, impulse, moments)
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, PointKind> {
    /// Fits the constraint to the bodies as they are now, and applies the last step's impulse.
    #[inline(never)]
    pub fn prepare(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        let Self { ends, kept: point, work } = self;
        fetch_next!(*ends, *point);
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.poses);
        fetch_next!(work.responses[0], work.arms_at_start);
        work.responses = ends.gather(&rows.responses);
        fetch_next!(work.responses[1], work.between_at_start, work.scale);
        work.arms_at_start = [a.rotation * point.arms[0], b.rotation * point.arms[1]];
        work.between_at_start = b.position - a.position;
        (work.owed, work.scale) = (Zeroable::zeroed(), Packed::splat(timing.joint.scale));
        fetch_next!(work.arms, work.error, work.owed);
        work.follow(work.between_at_start, work.arms_at_start);

        fetch_next!(work.mass);
        point.impulse = point.impulse * W::Scalar::splat(timing.carry);
        let velocities = work.apply(ends.gather(&rows.velocities), point.impulse);
        ends.scatter(&rows.velocities, velocities);
    }

    /// The soft pass, before the bodies move.
    #[inline(never)]
    pub fn push(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        let Self { ends, kept: point, work } = self;
        fetch_next!(*ends, work.owed, work.scale);
        let (rate, scale) = (W::Scalar::splat(timing.joint.rate), work.scale);
        let [mut a, mut b]: [Velocity<W>; 2] = ends.gather(&rows.velocities);
        fetch_next!(work.arms, work.error, point.impulse);
        a.angular -= work.owed[0];
        b.angular += work.owed[1];
        let excess = work.linkage().relative([a, b]).linear + work.error * rate;
        fetch_next!(work.mass, work.responses[0]);
        let impulse = (point.impulse - work.mass * excess) * scale;
        ends.scatter(&rows.velocities, work.apply([a, b], impulse - point.impulse));
        fetch_next!(work.responses[1]);
        point.impulse = impulse;
    }

    /// The rigid pass, after the bodies have moved.
    #[inline(never)]
    pub fn relax(&mut self, rows: &SharedRows<'_, S>) {
        let Self { ends, kept: point, work } = self;
        fetch_next!(*ends, work.arms_at_start);
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.moves);
        let arms = [a.rotation * work.arms_at_start[0], b.rotation * work.arms_at_start[1]];
        fetch_next!(work.arms, point.impulse, work.between_at_start);
        let owed = |end: usize| work.responses[end].spin(W::cross(arms[end] - work.arms[end], point.impulse));
        work.owed = [owed(0), owed(1)];
        fetch_next!(work.responses[0], work.error);
        let is_uneven = |end: usize| W::is_uneven(work.responses[end].inverse_inertia, 1e-3);
        let is_uneven = is_uneven(0) | is_uneven(1);
        if W::DIM == 3 && is_uneven.any() {
            let turned: [Response<W>; 2] = is_uneven.select(ends.gather(&rows.responses), work.responses);
            let moment = |end: usize| W::cross(arms[end], point.impulse);
            let owed =
                |end: usize| work.owed[end] + (turned[end].spin(moment(end)) - work.responses[end].spin(moment(end)));
            (work.owed, work.responses) = (is_uneven.select([owed(0), owed(1)], work.owed), turned);
        }
        fetch_next!(work.responses[1]);
        work.follow(work.between_at_start + (b.position - a.position), arms);

        let velocities = ends.gather(&rows.velocities);
        fetch_next!(work.mass, work.owed);
        let change = -(work.mass * work.linkage().relative(velocities).linear);
        ends.scatter(&rows.velocities, work.apply(velocities, change));
        point.impulse += change;
    }

    /// Counts a hinge's turns, after the last substep. The spins tell how many a step has made.
    #[inline(never)]
    pub fn count_turns(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        let ([a, b], [from, to]): ([Pose<W>; 2], [Velocity<W>; 2]) =
            (self.ends.gather(&rows.moves), self.ends.gather(&rows.velocities));
        let starts: [Pose<W>; 2] = self.ends.gather(&rows.poses);
        let rotations = [a.rotation * starts[0].rotation, b.rotation * starts[1].rotation];
        let expected = self.kept.angle + (to.angular - from.angular).fields()[0] / W::Scalar::splat(timing.per_step);
        self.kept.angle = unwrapped(twist_between::<W>(rotations), expected);
    }
}

/// A pin as an edge of a tree.
pub(crate) struct TautPin<S: Space> {
    pub point: Point<S>,
    arms: [S::Vector; 2],
    bias: S::Vector,
    spring: Option<Softness<S>>,
}

impl<S: WorldSpace> TautPin<S> {
    /// The bodies began the step at `starts`, and have since made `moves`.
    pub fn new(
        point: Point<S>,
        (starts, moves): ([Pose<S>; 2], [Pose<S>; 2]),
        is_soft: bool,
        timing: &Timing<S>,
    ) -> Self {
        let arms = [0, 1].map(|end| moves[end].rotation * (starts[end].rotation * point.arms[end]));
        let between = starts[1].position - starts[0].position + (moves[1].position - moves[0].position);
        let bias = (between + arms[1] - arms[0]) * if is_soft { timing.joint.rate } else { Scalar::ZERO };
        let bias = bias * (timing.push_speed / bias.length()).at_most(Scalar::ONE);
        Self { point, arms, bias, spring: is_soft.then_some(timing.joint) }
    }
}

impl<S: WorldSpace> Taut<S> for TautPin<S> {
    fn block(&mut self) -> Block<S> {
        let line = |axis: usize| {
            Line::rigid(Vector::along(axis, Scalar::ONE), Zeroable::zeroed(), self.bias[axis])
                .sprung(self.spring, self.point.impulse[axis])
        };
        Block { arms: self.arms, lines: core::array::from_fn(|axis| (axis < S::DIM).then(|| line(axis))) }
    }

    fn share(&self, _: &Velocity<S>) -> S::Scalar {
        Scalar::ONE
    }

    fn freeze(&mut self, _: &Velocity<S>, _: S::Scalar) {}

    fn add(&mut self, changes: &Velocity<S>, share: S::Scalar) {
        self.point.impulse += changes.linear * share;
    }
}
