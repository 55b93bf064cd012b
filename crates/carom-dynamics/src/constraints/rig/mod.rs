//! The constraint of every joint but a plain pin: one row for each axis between two frames.
//!
//! A row is locked, or else it may have a spring, a motor and limits. All locked rows are solved at once, and each other
//! row acts with the locked ones held, through the Schur complement of the rows' compliance `K`. So a spring on a door
//! feels the door's inertia about its hinge and keeps its frequency, and a limit stops a long lever in one pass.
//!
//! As with contacts, the bodies' motion is projected on the rows, the rows work on those numbers, and their sum is
//! applied. A bundle skips what none of its lanes has.

mod drives;
mod motor;
mod rows;
mod strain;

use super::{Closure, Constraint, Context, Gauge, Linkage, Notes, Softness, Timing, carried, note, shortened};
use crate::WorldSpace;
use crate::bodies::{Drive, Mass, Response, SharedRows, Velocity};
use crate::constants::TORN_SWING;
use crate::graph::{Bundle, Kind};
use crate::space::LanesOf;
use carom_math::internal::fetch_next;
use carom_math::internal::{Zeroable, of, packed};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space};
use motor::Motors;
use rows::Eliminated;
use strain::Measures;

pub(crate) use rows::Geometry;

/// How many axes a joint has.
pub(crate) const fn axis_count<W: Space>() -> usize {
    if W::DIM == 2 { 3 } else { 6 }
}

/// The nearest to `value` between 0 and an `end` of either sign.
#[inline(always)]
fn up_to<T: Scalar>(value: T, end: T) -> T {
    value.at_most(end.at_least(T::ZERO)).at_least(end.at_most(T::ZERO))
}

/// A number for each row: the linear ones, and then the angular ones.
type Axes<W> = Velocity<W>;

#[derive(Clone, Copy)]
pub(crate) struct RigKind;

impl Kind for RigKind {
    const GRAIN: usize = 32;
    const COST: u32 = 3;
    type Kept<W: Space> = Rig<W>;
    type Work<W: Space> = RigWork<W>;

    fn rewind<S: Space>(rig: &mut Rig<S>, work: &RigWork<S>) {
        let state = &mut rig.state;
        (state.gauge, state.twist, state.closure, state.slack) =
            (work.retry, work.last_twist, work.last_closure, work.last_slack);
        state.motors = work.last_motors;
    }
}

packed! {
    pub(crate) struct Rig<W: Space> {
        /// From each center of mass, in the body's own axes.
        pub frames: [Pose<W>; 2],
        /// Each 1 or 0: whether the first linear row is the distance of the anchors, whether the swing is a cone's,
        /// whether there is a motor or a spring, and whether the linear springs pull the anchors straight together.
        pub is_radial: W::Scalar,
        pub is_cone: W::Scalar,
        pub is_driven: W::Scalar,
        pub is_tether: W::Scalar,
        /// A row is locked if these two are equal.
        pub lower: Axes<W>,
        pub upper: Axes<W>,
        pub state: RigState<W>,
        pub strength: [W::Scalar; 2],
        /// 0 where there is no motor. The target is infinite where it keeps a velocity.
        pub motor_force: Axes<W>,
        pub motor_speed: Axes<W>,
        pub motor_target: Axes<W>,
        /// Of the springs, for a unit of mass.
        pub stiffness: Axes<W>,
        pub damping: Axes<W>,
        pub rest: Axes<W>,
        pub max_pull: W::Scalar,
    }

    /// What the step changes.
    pub(crate) struct RigState<W: Space> {
        /// The part of the way between the anchors, in world axes, that a teleport has added and a spring is yet to feel.
        pub slack: W::Vector,
        /// How far its springs were drawn from their rest when the last step ended.
        pub drawn: W::Vector,
        /// With its whole turns.
        pub twist: W::Scalar,
        /// The mean force on the second body in the last step, and its torque about the anchor on that body.
        pub load: Velocity<W>,
        /// The impulses in one substep: of the locks and limits, the motors, and the springs.
        pub held: Axes<W>,
        pub driven: Axes<W>,
        pub sprung: Axes<W>,
        pub motors: Motors<W>,
        pub gauge: Gauge<W>,
        pub closure: Closure<W>,
        /// What each spring is tuned for; 0 until that is known.
        pub sprung_masses: Axes<W>,
    }

    pub(crate) struct RigWork<W: Space> {
        responses: [Response<W>; 2],
        /// When the step began: in world axes, each from its center of mass, and the way between those.
        frames: [Pose<W>; 2],
        between: W::Vector,
        geometry: Geometry<W>,
        matrix: Eliminated<W>,
        measures: Measures<W>,
        /// The part of the errors that the springs of the locks and limits do not feel.
        set: Axes<W>,
        /// The warm start repeats what the last substep's impulses did, but the rows and the bodies have turned since.
        /// This is missing.
        owed: [Velocity<W>; 2],
        /// The most that a substep has needed for a reason that no error shows.
        need: W::Scalar,
        /// How far it counts as torn, from 0 to 1.
        tear: W::Scalar,
        /// How far its load is a blow in the soft pass, and else 0.
        blow: W::Scalar,
        /// How much of its recent blows each limit may take back, as a contact does. The sign is that of the blows.
        credits: Axes<W>,
        /// How far off its load acted when the step began.
        lever: W::Scalar,
        /// Where the rows with motors were before the move, and how fast they were to go.
        starts: [[W::Scalar; 2]; 6],
        last_motors: Motors<W>,
        last_twist: W::Scalar,
        last_closure: Closure<W>,
        last_slack: W::Vector,
        per_weight: W::Scalar,
        retry: Gauge<W>,
    }
}

impl<W: Space> Rig<W> {
    /// How far rows at these `positions` are beyond their locks and limits.
    #[inline(always)]
    pub fn errors(&self, positions: Axes<W>) -> Axes<W> {
        positions - positions.zip_fields(self.lower, Scalar::at_least).zip_fields(self.upper, Scalar::at_most)
    }

    #[inline(always)]
    fn is_locked(&self, row: usize) -> <W::Scalar as Scalar>::Mask {
        self.lower.fields()[row].equal(self.upper.fields()[row])
    }

    #[inline(always)]
    fn is_sprung(&self, row: usize) -> <W::Scalar as Scalar>::Mask {
        (self.stiffness.fields()[row] + self.damping.fields()[row]).greater(Scalar::ZERO) & !self.is_locked(row)
    }

    #[inline(always)]
    fn is_stiff(&self, row: usize) -> <W::Scalar as Scalar>::Mask {
        self.is_sprung(row) & self.stiffness.fields()[row].greater(Scalar::ZERO)
    }

    #[inline(always)]
    fn is_driven(&self) -> bool {
        self.is_driven.greater(Scalar::ZERO).any()
    }

    /// All impulses of each row.
    #[inline(always)]
    fn total(&self) -> Axes<W> {
        let RigState { held, driven, sprung, .. } = self.state;
        if self.is_driven() { held + driven + sprung } else { held }
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Constraint<S> for Bundle<W, RigKind> {
    type Needs = [W::Scalar; 2];

    #[inline(never)]
    fn prepare(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>) {
        let Self { ends, kept: rig, work } = self;
        fetch_next!(*ends, rig.frames);
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.poses);
        fetch_next!(work.responses);
        work.responses = ends.responses(rows);
        (work.frames, work.between) = (rows::turned(rig.frames, [a.rotation, b.rotation]), b.position - a.position);
        fetch_next!(work.frames, work.between, work.measures, rig.state.gauge);
        (work.last_twist, work.last_closure, work.last_slack) = (rig.state.twist, rig.state.closure, rig.state.slack);
        (work.need, work.credits) = Zeroable::zeroed();

        let (carry, state) = (rig.state.gauge.carry(timing), &mut rig.state);
        (state.held, state.load) = (carried(state.held, carry), Zeroable::zeroed());
        if rig.is_driven() {
            (rig.state.driven, rig.state.sprung) = (carried(rig.state.driven, carry), carried(rig.state.sprung, carry));
        }
        work.last_motors = rig.state.motors;
        let vigor = rig.state.closure.vigor(timing);
        rig.state.slack -= shortened(rig.state.slack, vigor * Packed::splat(timing.push_speed / timing.per_step));
        fetch_next!(self.work.owed, self.kept.state.held, self.kept.state.load, self.kept.is_driven);
        self.work.measures = self.measure(self.ends.gather(&rows.extents), timing);
        self.follow(self.work.frames, self.work.between);
        fetch_next!(self.kept.lower, self.kept.upper);
        self.work.measures.errors = self.errors();
        self.work.per_weight = timing.per_weight(&self.ends, rows, || Scalar::ZERO);
        self.work.set = self.set(timing);
        if self.kept.is_driven() {
            self.work.lever = self.lever(timing);
            self.tune_springs(rows);
        }
    }

    #[inline(never)]
    fn warm_start(&mut self, _: &[u32], Context { rows, .. }: &Context<'_, S>) {
        self.work.owed = Zeroable::zeroed();
        let velocities = self.apply(self.ends.gather(&rows.velocities), self.kept.total());
        self.ends.scatter(&rows.velocities, velocities);
    }

    #[inline(never)]
    fn push(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>, notes: &mut Notes) {
        fetch_next!(self.ends, self.work.owed, self.work.measures);
        let [a, b]: [Velocity<W>; 2] = self.ends.gather(&rows.velocities);
        let velocities = [a + self.work.owed[0], b + self.work.owed[1]];
        fetch_next!(self.work.geometry);
        let velocities = self.solve(velocities, Some(Packed::splat(timing.joint)), timing);
        fetch_next!(self.work.matrix);
        self.ends.scatter(&rows.velocities, velocities);
        let linkage = Linkage { arms: &self.work.geometry.arms, responses: &self.work.responses };
        linkage.note_swings(&self.ends, self.kept.total().linear, timing, notes);
        // The pull that closes a tear can set off a swing without bound, and the gap would only shrink.
        if self.work.tear.greater(Scalar::ZERO).any() {
            let [a, b] = [0, 1].map(|end| linkage.swing(end, self.kept.total().linear, timing));
            self.work.need = self.work.need.at_least(a.at_least(b) * self.work.tear * of(1.0 / TORN_SWING));
        }
        if timing.is_stiffened() {
            linkage.note_yields(
                &self.ends,
                self.work.geometry.load(self.kept.total()),
                self.stretch(timing),
                timing,
                notes,
            );
        }
    }

    #[inline(never)]
    fn relax(&mut self, _: &[u32], Context { rows, timing, .. }: &Context<'_, S>) {
        fetch_next!(self.ends, self.work.frames, self.work.between);
        let ([a, b], total): ([Pose<W>; 2], _) = (self.ends.gather(&rows.moves), self.kept.total());
        let before = self.apply(Zeroable::zeroed(), total);
        if W::DIM == 3 {
            self.work.responses = self.ends.responses(rows);
        }
        let (compliances, positions) = (self.work.matrix.diagonal(), self.work.geometry.positions);
        self.follow(
            rows::turned(self.work.frames, [a.rotation, b.rotation]),
            self.work.between + (b.position - a.position),
        );
        self.note_swerve(compliances);
        if timing.is_stiffened() {
            let work = self.work_over(positions - self.work.geometry.positions);
            self.kept.state.closure.absorb(work, timing);
        }
        fetch_next!(self.work.owed, self.kept.state.load);
        self.work.owed = self.apply(Zeroable::zeroed(), total).zip_fields(before, |now, before| now - before);

        let velocities = self.solve(self.ends.gather(&rows.velocities), None, timing);
        self.ends.scatter(&rows.velocities, velocities);
        let (load, per_step) = (self.work.geometry.load(self.kept.total()), W::Scalar::splat(timing.per_step));
        self.kept.state.load = self.kept.state.load.zip_fields(load, |sum, impulse| sum + impulse * per_step);
    }

    #[inline(never)]
    fn conclude(&mut self, joints: &[u32], Context { timing, .. }: &Context<'_, S>, notes: &mut Notes) -> Self::Needs {
        let Rig { strength: [force, torque], state: RigState { load, .. }, .. } = &self.kept;
        note(&mut notes.broken, joints, load.linear.length().greater(*force) | load.angular.length().greater(*torque));
        let strain = self.strain(timing);
        let (needs, retry) = self.kept.state.gauge.read(strain, timing);
        self.work.retry = retry;
        self.kept.state.drawn = self.work.geometry.positions.linear - self.kept.rest.linear;
        needs
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, RigKind> {
    #[inline(never)]
    fn follow(&mut self, frames: [Pose<W>; 2], between: W::Vector) {
        let Self { kept: rig, work, .. } = self;
        fetch_next!(work.geometry, rig.is_radial, rig.is_cone, rig.is_tether, rig.state.twist);
        work.geometry = Geometry::new(rig, frames, between, work.measures.widest_gap());
        rig.state.twist = work.geometry.positions.angular.fields()[0];
        fetch_next!(work.matrix);
        work.matrix = Eliminated::new(&work.geometry, &work.responses, |row| rig.is_locked(row));
    }

    #[inline(always)]
    fn apply(&self, velocities: [Velocity<W>; 2], impulses: Axes<W>) -> [Velocity<W>; 2] {
        self.work.geometry.apply(velocities, &self.work.responses, impulses)
    }

    /// Finds the masses that the springs lack. A stiffness that followed the pose would pump its spring, as a child does a
    /// swing.
    #[inline(always)]
    fn tune_springs(&mut self, rows: &SharedRows<'_, S>) {
        let (Self { ends, kept: rig, work }, known) = (&*self, self.kept.state.sprung_masses);
        let lacks = |row: usize| rig.is_sprung(row) & known.fields()[row].equal(Scalar::ZERO);
        if (0..axis_count::<W>()).any(|row| lacks(row).any()) {
            // The solver's responses may have ballast, which fades and would leave the spring too stiff.
            let (masses, drives): ([Mass<W>; 2], [Drive<W>; 2]) =
                (ends.gather(&rows.masses), ends.gather(&rows.drives));
            let poses: [Pose<W>; 2] = ends.gather(&rows.poses);
            let responses = [0, 1].map(|end| masses[end].response(poses[end].rotation, drives[end].locked_spin));
            let matrix = Eliminated::new(&work.geometry, &responses, |row| rig.is_locked(row));
            let found = matrix.sprung_masses(rig, &responses);
            self.kept.state.sprung_masses =
                Packed::from_fields(|row| lacks(row).select(found.fields()[row], known.fields()[row]));
        }
    }

    /// One pass over the rows, which is rigid without a `softness`.
    #[inline(always)]
    fn solve(
        &mut self,
        velocities: [Velocity<W>; 2],
        softness: Option<Softness<W>>,
        timing: &Timing<S>,
    ) -> [Velocity<W>; 2] {
        fetch_next!(self.kept.lower, self.kept.upper, self.kept.is_driven);
        // A locked row is soft only in what it holds by itself. To let go of its reaction to a limit or a motor would
        // give a long lever a spin without bound.
        let speeds = self.work.geometry.speeds(velocities);
        self.work.blow = Scalar::ZERO;
        let (biases, loads) = match softness {
            Some(soft) => (self.biases(speeds, timing), self.kept.total() * -soft.leak()),
            None => Zeroable::zeroed(),
        };
        let Self { kept: rig, work, .. } = &mut *self;
        let excess = Axes::<W>::from_fields(|row| {
            rig.is_locked(row).select(speeds.fields()[row] + biases.fields()[row], loads.fields()[row])
        });
        let (mut changes, mut all_locked) = (work.matrix.times(excess), true);
        fetch_next!(rig.state.held, work.responses[0]);
        for row in 0..axis_count::<W>() {
            let (is_locked, held) = (rig.is_locked(row), &mut rig.state.held.fields_mut()[row]);
            let wanted = *held + changes.fields()[row];
            let next = is_locked.select(softness.map_or(wanted, |soft| wanted * soft.scale), *held);
            (changes.fields_mut()[row], *held) = (next - *held, next);
            all_locked &= is_locked.all();
        }
        let velocities = self.apply(velocities, changes);
        fetch_next!(self.work.responses[1]);
        if all_locked { velocities } else { self.solve_free_rows(velocities, softness, &biases, timing) }
    }
}

impl<S: WorldSpace> Bundle<S, RigKind> {
    /// Takes up that one of its bodies has another response, before that moves.
    pub fn reweigh(&mut self, end: usize, response: Response<S>, timing: &Timing<S>) {
        self.work.responses[end] = response;
        self.work.set = self.set(timing);
    }
}
