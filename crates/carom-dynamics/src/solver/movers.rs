//! The awake bodies in lanes, and their integration.

use crate::WorldSpace;
use crate::bodies::{Drive, Extent, Mass, SharedRows, Velocity, lanes_of};
use crate::constants::{LARGEST, SUDDEN_STRAY};
use crate::constraints::Timing;
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::fetch_next;
use carom_math::internal::{Ids, Zeroable, of, set_bits};
use carom_math::{Linear, Mask, Packed, Pose, Rotation, Scalar, Space, Vector};

/// Bodies that have left their courses: bit by bit, or within one substep.
#[derive(Default)]
pub(super) struct Strays {
    pub slowly: Vec<u32>,
    pub at_once: Vec<u32>,
    /// And those that are about to turn so far that their inertia is another.
    pub whirling: Vec<u32>,
}

/// One awake body for each lane, for the length of one step.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Movers<W: Space> {
    read: Ids<W::Scalar>,
    write: Ids<W::Scalar>,
    /// The velocity that the body would have if no constraint had acted in this substep.
    unforced: Velocity<W>,
    /// From `start`, in world axes. It begins with the body's residual.
    pub(super) moved: Pose<W>,
    mass: Mass<W>,
    locked_spin: W::Angular,
    /// What gravity and forces add in one substep, and the shares of the velocity and the spin that damping leaves.
    gain: Velocity<W>,
    kept: [W::Scalar; 2],
    /// The velocity that its pairs were last looked at for, how far it has strayed from that since, and how far it may.
    course: Velocity<W>,
    strayed: W::Scalar,
    leeway: W::Scalar,
    /// Of the center of mass.
    pub start: Pose<W>,
    /// These two are set by [`Self::finish`].
    pub end: Pose<W>,
    pub velocity: Velocity<W>,
    pub extent: Extent<W>,
}

impl<W: Space> Default for Movers<W> {
    fn default() -> Self {
        let ((read, unforced, moved, mass, gain), (kept, locked_spin, start, end, velocity, extent)) =
            Zeroable::zeroed();
        let ((course, strayed, leeway), [_, write]) = (Zeroable::zeroed(), lanes_of::<W::Scalar>(&[]));
        Self {
            read,
            write,
            unforced,
            moved,
            mass,
            gain,
            kept,
            locked_spin,
            course,
            strayed,
            leeway,
            start,
            end,
            velocity,
            extent,
        }
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Movers<W> {
    /// Takes these bodies up. Also makes the first substep's [`Self::accelerate`], and the bodies' responses.
    #[inline(never)]
    pub(super) fn begin(
        &mut self,
        bodies: &[u32],
        rows: &SharedRows<'_, S>,
        (timing, margin): (&Timing<S>, S::Scalar),
    ) {
        fetch_next!(self.read, self.write, self.start);
        [self.read, self.write] = lanes_of::<W::Scalar>(bodies);
        self.start = rows.poses.gather(&self.read);
        fetch_next!(self.mass, self.locked_spin);
        let (mass, ballast): (Mass<W>, W::Scalar) = (rows.masses.gather(&self.read), rows.ballasts.gather(&self.read));
        self.mass = mass.ballasted(ballast);
        let drive: Drive<W> = rows.drives.gather(&self.read);
        let response = self.mass.response(self.start.rotation, drive.locked_spin);
        fetch_next!(self.gain, self.kept, self.extent);
        rows.responses.scatter(&self.write, response);
        self.locked_spin = drive.locked_spin;

        let substep = W::Scalar::splat(timing.substep);
        let linear = drive.acceleration(self.mass.inverse_mass, Packed::splat(timing.gravity)) * substep;
        let kept = |damping: W::Scalar| W::Scalar::ONE / (W::Scalar::ONE + damping * substep);
        self.gain = Velocity { linear, angular: response.spin(drive.torque) * substep };
        self.kept = [kept(drive.damping), kept(drive.angular_damping)];
        self.moved = Pose::IDENTITY;
        self.moved.position = rows.residuals.gather(&self.read);
        self.extent = rows.extents.gather(&self.read);
        (self.strayed, self.leeway) = (Scalar::ZERO, self.extent.leeway(Packed::splat(margin)));

        fetch_next!(self.moved);
        let velocity: Velocity<W> = rows.velocities.gather(&self.read);
        fetch_next!(self.unforced, self.course, self.strayed, self.leeway);
        self.course = velocity;
        self.unforced = self.driven(velocity, timing);
        rows.velocities.scatter(&self.write, self.unforced);
    }

    /// `velocity` after a substep without constraints.
    #[inline(always)]
    fn driven(&self, velocity: Velocity<W>, timing: &Timing<S>) -> Velocity<W> {
        let Velocity { linear, angular } = velocity + self.gain;
        Velocity { linear: self.capped(linear * self.kept[0], timing), angular: angular * self.kept[1] }
    }

    #[inline(always)]
    fn capped(&self, linear: W::Vector, timing: &Timing<S>) -> W::Vector {
        let Some(cap) = timing.max_speed.map(W::Scalar::splat) else { return linear };
        let (speed, is_dynamic) = (linear.length(), self.mass.inverse_mass.max_element().greater(Scalar::ZERO));
        (is_dynamic & speed.greater(cap)).select(linear * (cap / speed), linear)
    }

    /// Applies gravity and forces, and if it `repeats` all that the constraints did in the last substep. That is their
    /// warm start, which so takes no pass over them.
    #[inline(never)]
    pub(super) fn accelerate(&mut self, repeats: bool, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.read, self.write, self.unforced);
        let velocity: Velocity<W> = rows.velocities.gather(&self.read);
        // A stray has been looked at for its velocity after the rigid pass, which lacks that of closing an error.
        let is_off = self.strayed.greater(self.leeway);
        if is_off.any() {
            (self.course, self.strayed) =
                (is_off.select(velocity, self.course), is_off.select(Scalar::ZERO, self.strayed));
        }
        let by_constraints = velocity - self.unforced;
        fetch_next!(self.gain, self.kept);
        self.unforced = self.driven(velocity, timing);
        rows.velocities.scatter(&self.write, if repeats { self.unforced + by_constraints } else { self.unforced });
    }

    /// Lists the bodies that their velocities are about to take too far from their courses.
    #[inline(never)]
    pub(super) fn find_strays(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>, strays: &mut Strays) {
        fetch_next!(self.read, self.course, self.strayed, self.leeway, self.extent.reach, self.mass);
        let velocity: Velocity<W> = rows.velocities.gather(&self.read);
        let Velocity { linear, angular } = velocity - self.course;
        let stray = (linear.length() + angular.length() * self.extent.reach) * Packed::splat(timing.substep);
        self.strayed += stray;
        if W::DIM == 3 {
            let whirls = self.mass.whirls(velocity.angular * W::Scalar::splat(timing.substep));
            strays.whirling.extend(set_bits(whirls).map(|lane| self.read.as_ref()[lane]));
        }
        let is_off = self.strayed.greater(self.leeway);
        if is_off.any() {
            let is_sudden = stray.greater(self.leeway * of(SUDDEN_STRAY));
            let bodies = |mask| set_bits(mask).map(|lane| self.read.as_ref()[lane]);
            strays.slowly.extend(bodies(is_off & !is_sudden));
            strays.at_once.extend(bodies(is_sudden));
        }
    }

    #[inline(never)]
    pub(super) fn advance(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.read, self.write, self.moved);
        let substep = W::Scalar::splat(timing.substep);
        let velocity: Velocity<W> = rows.velocities.gather(&self.read);
        if W::DIM == 3 {
            fetch_next!(self.mass.inertia, self.locked_spin);
        }
        let mut spin = velocity.angular;
        if let Some([mean, end]) =
            W::precess(spin, || self.moved.rotation * self.start.rotation, (&self.mass, self.locked_spin), substep)
        {
            fetch_next!(self.start.rotation, self.mass.inverse_inertia);
            fetch_next!(self.unforced.angular);
            // This change is no constraint's doing, and must stay out of the warm start.
            let changed = (end - spin).length_squared().greater(Scalar::ZERO);
            self.unforced.angular = changed.select(end - (spin - self.unforced.angular), self.unforced.angular);
            rows.velocities.scatter(&self.write, Velocity { angular: end, ..velocity });
            spin = mean;
        }
        self.moved.position += velocity.linear * substep;
        self.moved.rotation = W::turn(spin * substep) * self.moved.rotation;
        rows.moves.scatter(&self.write, self.moved);
    }

    /// Turns the responses with the bodies. Joints need that: their arms turn, and through a stale inertia their pull
    /// would spin a slender body about its length.
    #[inline(never)]
    pub(super) fn turn_responses(&self, rows: &SharedRows<'_, S>) {
        let is_uneven = W::is_uneven(self.mass.inertia, 0.0);
        if is_uneven.any() {
            let turned = self.mass.response(self.moved.rotation * self.start.rotation, self.locked_spin);
            rows.responses.scatter(&self.write, is_uneven.select(turned, rows.responses.gather(&self.read)));
        }
    }

    #[inline(never)]
    pub(super) fn finish(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.read, self.write, self.velocity, self.moved);
        self.velocity = rows.velocities.gather(&self.read);
        self.velocity.linear = self.capped(self.velocity.linear, timing);
        if timing.max_speed.is_some() {
            rows.velocities.scatter(&self.write, self.velocity);
        }
        fetch_next!(self.start);
        self.end.position = self.start.position + self.moved.position;
        self.end.rotation = (self.moved.rotation * self.start.rotation).normalize();
        fetch_next!(self.end);
    }

    /// Gives the body of a lane more inertia, which leaves its spins `slowed`.
    pub(super) fn reweigh(&mut self, lane: usize, mass: Mass<S>, slowed: impl Fn(S::Angular) -> S::Angular) {
        self.mass.set_lane(lane, mass);
        for velocity in [&mut self.unforced, &mut self.gain] {
            let old: Velocity<S> = velocity.lane(lane);
            velocity.set_lane(lane, Velocity { angular: slowed(old.angular), ..old });
        }
    }

    /// Puts into a lane what another has finished with.
    pub(super) fn take_over(&mut self, lane: usize, other: &Self, from: usize) {
        self.end.set_lane(lane, other.end.lane(from));
        self.velocity.set_lane(lane, other.velocity.lane(from));
        self.moved.position.set_lane(lane, other.moved.position.lane(from));
        let body = other.read.as_ref()[from];
        if core::mem::replace(&mut self.write.as_mut()[lane], body) != body {
            self.read.as_mut()[lane] = body;
            self.start.set_lane(lane, other.start.lane(from));
            self.extent.set_lane(lane, other.extent.lane(from));
        }
    }

    /// Asks for what [`Self::finish`] has left in the next movers.
    #[inline(always)]
    pub fn fetch_next_outcome(&self) {
        fetch_next!(self.start, self.end, self.extent);
    }

    /// Whether no number has overflowed, or is about to.
    #[inline(always)]
    pub fn is_sound(&self) -> <W::Scalar as Scalar>::Mask {
        let Velocity { linear, angular } = self.velocity;
        let fits = |square: W::Scalar| square.less(of(4.0 * LARGEST * LARGEST));
        let is_within = |vector: W::Vector| vector.abs().max_element().less_or_equal(of(LARGEST));
        (fits(self.end.position.length_squared()) & is_within(self.end.position))
            & (fits(linear.length_squared()) & is_within(linear))
            & fits(self.end.rotation.norm_squared())
            & fits(angular.length_squared())
    }

    /// How far the center has traveled in this step, and how much more turning has moved the surface, at most.
    #[inline(always)]
    pub fn shift(&self) -> (W::Vector, W::Scalar) {
        (self.end.position - self.start.position, self.end.rotation.chord(self.start.rotation) * self.extent.reach)
    }

    /// A bound on the speed of every point. Being pushed out of an overlap counts half, as it leaves no velocity.
    #[inline(always)]
    pub fn speed(&self, (travel, swing): (W::Vector, W::Scalar), dt: S::Scalar) -> W::Scalar {
        let own = self.velocity.linear.length() + self.velocity.angular.length() * self.extent.outer_radius;
        own.at_least((travel.length() + swing) * W::Scalar::splat(S::Scalar::of(0.5) / dt))
    }

    /// The poses of the bodies' origins at the end.
    #[inline(always)]
    pub fn origins(&self) -> Pose<W> {
        Pose { position: self.end.position - self.end.rotation * self.extent.center, ..self.end }
    }

    /// Keeps where the bodies end, and gives how far their centers have traveled, without the rounding.
    ///
    /// That is left to here, since a step may be solved again. A body that was put elsewhere has no residual.
    #[inline(always)]
    pub fn store(&self, rows: &SharedRows<'_, S>) -> W::Vector {
        rows.poses.scatter(&self.write, self.end);
        let (moved, before): (_, W::Vector) = (self.moved, rows.residuals.gather(&self.read));
        let (start, end) = (self.start.position, self.end.position);
        let residual = W::Vector::from_fields(|axis| {
            let is_rounded = (start[axis] + moved.position[axis]).equal(end[axis]);
            is_rounded.select(moved.position[axis] - (end[axis] - start[axis]), Scalar::ZERO)
        });
        rows.residuals.scatter(&self.write, residual);
        end - start + (residual - before)
    }
}
