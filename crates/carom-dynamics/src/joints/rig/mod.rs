//! The constraint of every joint but a plain pin: one row for each axis between two frames.
//!
//! A row is locked, or else it may have a spring, a motor and limits. All locked rows are solved at once, and each other
//! row acts with the locked ones held, through the Schur complement of the rows' compliance `K`. So a spring on a door
//! feels the door's inertia about its hinge and keeps its frequency, and a limit stops a long lever in one pass.
//!
//! As with contacts, the bodies' motion is projected on the rows, the rows work on those numbers, and their sum is
//! applied. A bundle skips what none of its lanes has.

mod drives;
mod rows;
mod taut;

use super::plan::axis_count;
use crate::WorldSpace;
use crate::bodies::{Response, SharedRows, Velocity};
use crate::graph::{Bundle, Kind};
use crate::mechanics::{Softness, Timing};
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::fetch_next;
use carom_math::internal::{Zeroable, packed, set_bits};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space};
use rows::Eliminated;

pub(super) use rows::Geometry;
pub(crate) use taut::TautRig;

/// A number for each row: the linear ones, and then the angular ones.
type Axes<W> = Velocity<W>;

#[derive(Clone, Copy)]
pub(crate) struct RigKind;

impl Kind for RigKind {
    const GRAIN: usize = 32;
    type Kept<W: Space> = Rig<W>;
    type Work<W: Space> = RigWork<W>;

    fn scale<W: Space>(work: &mut RigWork<W>) -> &mut W::Scalar {
        &mut work.scale
    }
}

packed! {
    pub(crate) struct Rig<W: Space> {
        /// From each center of mass, in the body's own axes.
        pub frames: [Pose<W>; 2],
        /// Each 1 or 0: whether the first linear row is the distance of the anchors, whether the swing is a cone's, and
        /// whether there is a motor or a spring.
        pub is_radial: W::Scalar,
        pub is_cone: W::Scalar,
        pub is_driven: W::Scalar,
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
        /// With its whole turns.
        pub twist: W::Scalar,
        /// The mean force on the second body in the last step, and its torque about the anchor on that body.
        pub load: Velocity<W>,
        /// The impulses in one substep: of the locks and limits, the motors, and the springs.
        pub held: Axes<W>,
        pub driven: Axes<W>,
        pub sprung: Axes<W>,
    }

    pub(crate) struct RigWork<W: Space> {
        responses: [Response<W>; 2],
        /// When the step began: in world axes, each from its center of mass, and the way between those.
        frames: [Pose<W>; 2],
        between: W::Vector,
        geometry: Geometry<W>,
        matrix: Eliminated<W>,
        scale: W::Scalar,
        /// The warm start repeats what the last substep's impulses did, but the rows and the bodies have turned since.
        /// This is missing.
        owed: [Velocity<W>; 2],
    }
}

impl<W: Space> Rig<W> {
    #[inline(always)]
    fn is_locked(&self, row: usize) -> <W::Scalar as Scalar>::Mask {
        self.lower.fields()[row].equal(self.upper.fields()[row])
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

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, RigKind> {
    /// Fits the constraint to the bodies as they are now, and applies the last step's impulses.
    #[inline(never)]
    pub fn prepare(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        let Self { ends, kept: rig, work } = self;
        fetch_next!(*ends, rig.frames);
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.poses);
        fetch_next!(work.responses);
        work.responses = ends.gather(&rows.responses);
        (work.frames, work.between) = (rows::turned(rig.frames, [a.rotation, b.rotation]), b.position - a.position);
        fetch_next!(work.frames, work.between, work.scale);
        (work.owed, work.scale) = (Zeroable::zeroed(), Packed::splat(timing.joint.scale));

        let (state, carry) = (&mut rig.state, Packed::from_fields(|_| W::Scalar::splat(timing.carry)));
        let carried = |impulses: Axes<W>| impulses.zip_fields(carry, |impulse, carry| impulse * carry);
        (state.held, state.load) = (carried(state.held), Zeroable::zeroed());
        if rig.is_driven() {
            (rig.state.driven, rig.state.sprung) = (carried(rig.state.driven), carried(rig.state.sprung));
        }
        fetch_next!(self.work.owed, self.kept.state.held, self.kept.state.load, self.kept.is_driven);
        self.follow(self.work.frames, self.work.between);
        fetch_next!(self.kept.lower, self.kept.upper);
        let velocities = self.apply(self.ends.gather(&rows.velocities), self.kept.total());
        self.ends.scatter(&rows.velocities, velocities);
    }

    /// The soft pass, before the bodies move.
    #[inline(never)]
    pub fn push(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.ends, self.work.owed, self.work.scale);
        let [a, b]: [Velocity<W>; 2] = self.ends.gather(&rows.velocities);
        let velocities = [a + self.work.owed[0], b + self.work.owed[1]];
        let softness = Softness { rate: Packed::splat(timing.joint.rate), scale: self.work.scale };
        fetch_next!(self.work.geometry);
        let velocities = self.solve(velocities, Some(softness), timing);
        fetch_next!(self.work.matrix);
        self.ends.scatter(&rows.velocities, velocities);
    }

    /// The rigid pass, after the bodies have moved.
    #[inline(never)]
    pub fn relax(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.ends, self.work.frames, self.work.between);
        let ([a, b], total): ([Pose<W>; 2], _) = (self.ends.gather(&rows.moves), self.kept.total());
        let before = self.apply(Zeroable::zeroed(), total);
        if W::DIM == 3 {
            self.work.responses = self.ends.gather(&rows.responses);
        }
        self.follow(
            rows::turned(self.work.frames, [a.rotation, b.rotation]),
            self.work.between + (b.position - a.position),
        );
        fetch_next!(self.work.owed, self.kept.state.load);
        self.work.owed = self.apply(Zeroable::zeroed(), total).zip_fields(before, |now, before| now - before);

        let velocities = self.solve(self.ends.gather(&rows.velocities), None, timing);
        self.ends.scatter(&rows.velocities, velocities);
        let (load, per_step) = (self.work.geometry.load(self.kept.total()), W::Scalar::splat(timing.per_step));
        self.kept.state.load = self.kept.state.load.zip_fields(load, |sum, impulse| sum + impulse * per_step);
    }

    /// Lists those of these joints that have carried more than they can, after the last substep.
    #[inline(always)]
    pub fn find_broken(&self, joints: &[u32], broken: &mut Vec<u32>) {
        let Rig { strength: [force, torque], state: RigState { load, .. }, .. } = &self.kept;
        let breaks = load.linear.length().greater(*force) | load.angular.length().greater(*torque);
        broken.extend(set_bits(breaks).filter_map(|lane| joints.get(lane)));
    }

    #[inline(never)]
    fn follow(&mut self, frames: [Pose<W>; 2], between: W::Vector) {
        let Self { kept: rig, work, .. } = self;
        fetch_next!(work.geometry, rig.is_radial, rig.is_cone, rig.state.twist);
        work.geometry = Geometry::new(rig, frames, between);
        rig.state.twist = work.geometry.positions.angular.fields()[0];
        fetch_next!(work.matrix);
        work.matrix = Eliminated::new(&work.geometry, &work.responses, |row| rig.is_locked(row));
    }

    #[inline(always)]
    fn apply(&self, velocities: [Velocity<W>; 2], impulses: Axes<W>) -> [Velocity<W>; 2] {
        self.work.geometry.apply(velocities, &self.work.responses, impulses)
    }

    /// One pass over the rows, which is rigid without a `softness`.
    #[inline(always)]
    fn solve(
        &mut self,
        velocities: [Velocity<W>; 2],
        softness: Option<Softness<W>>,
        timing: &Timing<S>,
    ) -> [Velocity<W>; 2] {
        let (Self { kept: rig, work, .. }, zero) = (&mut *self, W::Scalar::ZERO);
        let (speeds, positions) = (work.geometry.speeds(velocities), work.geometry.positions);
        fetch_next!(rig.lower, rig.upper, rig.is_driven);
        let excess = Axes::<W>::from_fields(|row| {
            let error = positions.fields()[row] - rig.lower.fields()[row];
            rig.is_locked(row).select(speeds.fields()[row] + softness.map_or(zero, |soft| soft.rate * error), zero)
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
        if all_locked { velocities } else { self.solve_free_rows(velocities, softness, timing) }
    }
}
