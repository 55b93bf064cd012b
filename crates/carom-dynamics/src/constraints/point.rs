//! The constraint that holds a point of one body on a point of another.
//!
//! With the arms `a` and `b`, the error is `C = (x_b + b) − (x_a + a)`, and an impulse `P` changes its rate by `K P`,
//! where `K` gathers both bodies' masses and their inertias about the point. All axes are solved at once.

use super::angles::{twist_between, unwrapped};
use super::{
    Closure, Constraint, Context, Gauge, Linkage, Notes, Reading, Softness, Strain, Stretch, Timing, carried,
    or_stand_in, shortened,
};
use crate::WorldSpace;
use crate::bodies::{Response, Velocity};
use crate::graph::{Bundle, Kind};
use crate::space::LanesOf;
use carom_math::internal::fetch_next;
use carom_math::internal::{Zeroable, packed};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Symmetric, Vector};

#[derive(Clone, Copy)]
pub(crate) struct PointKind;

impl Kind for PointKind {
    const GRAIN: usize = 128;
    const COST: u32 = 1;
    type Kept<W: Space> = Point<W>;
    type Work<W: Space> = PointWork<W>;

    fn rewind<S: Space>(point: &mut Point<S>, work: &PointWork<S>) {
        (point.gauge, point.angle, point.closure) = (work.retry, work.last_angle, work.last_closure);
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
        pub gauge: Gauge<W>,
        pub closure: Closure<W>,
    }

    pub(crate) struct PointWork<W: Space> {
        responses: [Response<W>; 2],
        /// In world axes, now.
        arms: [W::Vector; 2],
        error: W::Vector,
        /// The part of that which the spring does not feel.
        set: W::Vector,
        /// An error closes no faster than one of this length would.
        reach: W::Scalar,
        per_weight: W::Scalar,
        /// `K⁻¹`.
        mass: W::Symmetric,
        /// The warm start repeats the last substep's moments, but the arms have turned since. This spin is missing.
        owed: [W::Angular; 2],
        /// When the step began.
        arms_at_start: [W::Vector; 2],
        between_at_start: W::Vector,
        tolerance: W::Scalar,
        last_angle: W::Scalar,
        last_closure: Closure<W>,
        retry: Gauge<W>,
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

    /// `K P`.
    #[inline(always)]
    fn speed_from(&self, impulse: W::Vector) -> W::Vector {
        self.linkage().relative(self.apply(Zeroable::zeroed(), impulse)).linear
    }

    #[inline(always)]
    fn apply(&self, velocities: [Velocity<W>; 2], impulse: W::Vector) -> [Velocity<W>; 2] {
        let moments = [W::cross(self.arms[0], impulse), W::cross(self.arms[1], impulse)];
        self.linkage().apply_with_moments(velocities, impulse, moments)
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Constraint<S> for Bundle<W, PointKind> {
    type Needs = [W::Scalar; 2];

    #[inline(never)]
    fn prepare(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>) {
        let Self { ends, kept: point, work } = self;
        fetch_next!(*ends, *point);
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.poses);
        fetch_next!(work.responses[0], work.arms_at_start);
        work.responses = ends.responses(rows);
        fetch_next!(work.responses[1], work.between_at_start, work.reach);
        work.arms_at_start = [a.rotation * point.arms[0], b.rotation * point.arms[1]];
        work.between_at_start = b.position - a.position;
        work.reach = point.gauge.sag() + Packed::splat(timing.push_reach);
        fetch_next!(work.arms, work.error, work.owed);
        work.follow(work.between_at_start, work.arms_at_start);

        fetch_next!(work.mass, work.tolerance);
        work.tolerance = timing.tolerance_between::<W>(ends.gather(&rows.extents));
        (work.per_weight, work.last_closure) = (timing.per_weight(ends, rows, || Scalar::ZERO), point.closure);
        point.impulse = carried(point.impulse, point.gauge.carry(timing));
        self.work.set = self.set(timing);
    }

    #[inline(never)]
    fn warm_start(&mut self, _: &[u32], Context { rows, .. }: &Context<'_, S>) {
        let Self { ends, kept: point, work } = self;
        work.owed = Zeroable::zeroed();
        let velocities = work.apply(ends.gather(&rows.velocities), point.impulse);
        ends.scatter(&rows.velocities, velocities);
    }

    #[inline(never)]
    fn push(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>, notes: &mut Notes) {
        let Self { ends, kept: point, work } = self;
        fetch_next!(*ends, work.owed, work.reach);
        let Softness::<W> { rate, scale } = Packed::splat(timing.joint);
        let [mut a, mut b]: [Velocity<W>; 2] = ends.gather(&rows.velocities);
        fetch_next!(work.arms, work.error, point.impulse);
        a.angular -= work.owed[0];
        b.angular += work.owed[1];
        let (speed, mut closing) = (work.linkage().relative([a, b]).linear, shortened(work.set, work.reach));
        if timing.is_stiffened() {
            let (impulse, stretch) = (point.impulse, work.error - work.set);
            let (answer, load) = (work.speed_from(impulse), impulse.length());
            let give = answer * W::Scalar::splat(-timing.joint_give);
            let works = [closing, give].map(|way| -impulse.dot(way));
            let reading = Reading {
                error: work.error.length(),
                set: work.set.length(),
                give: give.length(),
                slip: Scalar::ZERO,
                tolerance: work.tolerance,
                burdens: [load * work.per_weight; 2],
                works,
                load,
                power: impulse.dot(speed),
                strain: impulse.dot(answer),
            };
            let shares = point.closure.advance(&point.gauge, reading, timing);
            closing += impulse.normalize_or_zero() * (works[0] * shares.left_open * load.inverse_or_zero());
            closing = closing * shares.vigor;
            work.set += stretch * shares.released;
        }
        let closing = closing * W::Scalar::splat(timing.closing_rate);
        let excess = speed + (work.error - work.set) * rate + closing;
        work.set -= closing * W::Scalar::splat(timing.substep);
        fetch_next!(work.mass, work.responses[0]);
        let impulse = (point.impulse - work.mass * excess) * scale;
        ends.scatter(&rows.velocities, work.apply([a, b], impulse - point.impulse));
        fetch_next!(work.responses[1]);
        point.impulse = impulse;
        work.linkage().note_swings(ends, impulse, timing, notes);
        if timing.is_stiffened() {
            let load = Velocity { linear: impulse, angular: Zeroable::zeroed() };
            let length = (work.error - work.set).length();
            let stretch = Stretch { length, tolerance: work.tolerance, lever: Scalar::ZERO };
            work.linkage().note_yields(ends, load, stretch, timing, notes);
        }
    }

    #[inline(never)]
    fn relax(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>) {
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
            let turned: [Response<W>; 2] = is_uneven.select(ends.responses(rows), work.responses);
            let moment = |end: usize| W::cross(arms[end], point.impulse);
            let owed =
                |end: usize| work.owed[end] + (turned[end].spin(moment(end)) - work.responses[end].spin(moment(end)));
            (work.owed, work.responses) = (is_uneven.select([owed(0), owed(1)], work.owed), turned);
        }
        fetch_next!(work.responses[1]);
        let error = work.error;
        work.follow(work.between_at_start + (b.position - a.position), arms);
        if timing.is_stiffened() {
            point.closure.absorb(point.impulse.dot(work.error - error), timing);
        }

        let velocities = ends.gather(&rows.velocities);
        fetch_next!(work.mass, work.owed);
        let change = -(work.mass * work.linkage().relative(velocities).linear);
        ends.scatter(&rows.velocities, work.apply(velocities, change));
        point.impulse += change;
    }

    #[inline(never)]
    fn conclude(&mut self, _: &[u32], context @ Context { timing, .. }: &Context<'_, S>, _: &mut Notes) -> Self::Needs {
        fetch_next!(self.kept.angle, self.kept.gauge, self.work.last_angle, self.work.retry);
        self.work.last_angle = self.kept.angle;
        if W::DIM == 2 {
            self.count_turns(context);
        }
        let Self { kept: point, work, .. } = self;
        let ([from, to], speed) = (work.arms_at_start, work.speed_from(point.impulse).length());
        let lengths = [
            (work.between_at_start + to - from).length(),
            work.error.length(),
            speed * Packed::splat(timing.joint_give),
            Scalar::ZERO,
        ];
        let (tolerances, burden) = (timing.joint_tolerances(work.tolerance), point.impulse.length() * work.per_weight);
        let (needs, retry) = point.gauge.read(Strain::of_joint(lengths, tolerances, burden, Scalar::ZERO), timing);
        work.retry = retry;
        needs
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, PointKind> {
    /// The part of the error that the load does not explain.
    #[inline(always)]
    fn set(&self, timing: &Timing<S>) -> W::Vector {
        let (Self { kept: Point { impulse, .. }, work, .. }, factor) = (self, W::Scalar::splat(-timing.joint_give));
        let give = work.speed_from(*impulse) * factor;
        work.error - give * Gauge::<W>::borne_out([work.error, give].map(|way| -impulse.dot(way)))
    }

    /// Counts a hinge's turns. The spins tell how many a step has made.
    #[inline(always)]
    fn count_turns(&mut self, Context { rows, timing, .. }: &Context<'_, S>) {
        let ([a, b], [from, to]): ([Pose<W>; 2], [Velocity<W>; 2]) =
            (self.ends.gather(&rows.moves), self.ends.gather(&rows.velocities));
        let starts: [Pose<W>; 2] = self.ends.gather(&rows.poses);
        let rotations = [a.rotation * starts[0].rotation, b.rotation * starts[1].rotation];
        let expected = self.kept.angle + (to.angular - from.angular).fields()[0] / W::Scalar::splat(timing.per_step);
        self.kept.angle = unwrapped(twist_between::<W>(rotations), expected);
    }
}

impl<S: WorldSpace> Bundle<S, PointKind> {
    /// Takes up that one of its bodies has another response, before that moves.
    pub fn reweigh(&mut self, end: usize, response: Response<S>, timing: &Timing<S>) {
        self.work.responses[end] = response;
        self.work.set = self.set(timing);
    }
}
