//! The awake bodies in lanes, and their integration.

use crate::WorldSpace;
use crate::bodies::{Drive, Extent, Mass, SharedRows, Velocity, lanes_of};
use crate::constants::LARGEST;
use crate::constraints::Timing;
use crate::space::LanesOf;
use carom_math::internal::fetch_next;
use carom_math::internal::{Ids, Zeroable, of};
use carom_math::{Linear, Mask, Packed, Pose, Rotation, Scalar, Space, Vector};

/// One awake body for each lane, for the length of one step.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Movers<W: Space> {
    read: Ids<W::Scalar>,
    write: Ids<W::Scalar>,
    /// The velocity that the body would have if no constraint had acted in this substep.
    unforced: Velocity<W>,
    /// From `start`, in world axes. It begins with the body's residual.
    moved: Pose<W>,
    mass: Mass<W>,
    locked_spin: W::Angular,
    /// What gravity and forces add in one substep, and the shares of the velocity and the spin that damping leaves.
    gain: Velocity<W>,
    kept: [W::Scalar; 2],
    /// Positive once a constraint has changed the body's spin in this step.
    twisted: W::Scalar,
    /// Of the center of mass.
    pub start: Pose<W>,
    /// The rest is set by [`Self::finish`].
    pub end: Pose<W>,
    pub velocity: Velocity<W>,
    pub extent: Extent<W>,
}

impl<W: Space> Default for Movers<W> {
    fn default() -> Self {
        let ((read, write, unforced, moved, mass, gain), (kept, locked_spin, twisted, start, end, velocity, extent)) =
            Zeroable::zeroed();
        Self { read, write, unforced, moved, mass, gain, kept, locked_spin, twisted, start, end, velocity, extent }
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Movers<W> {
    /// Takes these bodies up. Also makes the first substep's [`Self::accelerate`], and the bodies' responses.
    #[inline(never)]
    pub(super) fn begin(&mut self, bodies: &[u32], rows: &SharedRows<'_, S>, timing: &Timing<S>) {
        fetch_next!(self.read, self.write, self.start);
        [self.read, self.write] = lanes_of::<W::Scalar>(bodies);
        self.start = rows.poses.gather(&self.read);
        fetch_next!(self.mass, self.locked_spin);
        self.mass = rows.masses.gather(&self.read);
        let drive: Drive<W> = rows.drives.gather(&self.read);
        let response = self.mass.response(self.start.rotation, drive.locked_spin);
        fetch_next!(self.gain, self.kept, self.twisted);
        rows.responses.scatter(&self.write, response);
        self.locked_spin = drive.locked_spin;

        let substep = W::Scalar::splat(timing.substep);
        let linear = drive.acceleration(self.mass.inverse_mass, Packed::splat(timing.gravity)) * substep;
        let kept = |damping: W::Scalar| W::Scalar::ONE / (W::Scalar::ONE + damping * substep);
        self.gain = Velocity { linear, angular: response.spin(drive.torque) * substep };
        self.kept = [kept(drive.damping), kept(drive.angular_damping)];
        (self.moved, self.twisted) = (Pose::IDENTITY, Scalar::ZERO);
        self.moved.position = rows.residuals.gather(&self.read);

        fetch_next!(self.moved);
        let velocity: Velocity<W> = rows.velocities.gather(&self.read);
        rows.approaches.scatter(&self.write, velocity);
        fetch_next!(self.unforced);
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
        let by_constraints = velocity - self.unforced;
        self.twisted += by_constraints.angular.length_squared();
        fetch_next!(self.gain, self.kept, self.twisted);
        self.unforced = self.driven(velocity, timing);
        rows.velocities.scatter(&self.write, if repeats { self.unforced + by_constraints } else { self.unforced });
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
            self.twisted += (spin - self.unforced.angular).length_squared();
            let end = self.tempered(spin, end, W::turn(mean * substep) * self.moved.rotation);
            fetch_next!(self.unforced.angular, self.twisted);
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
        if W::DIM == 3 {
            let spin = self.velocity.angular;
            self.twisted += (spin - self.unforced.angular).length_squared();
            self.velocity.angular = self.tempered(spin, spin, self.moved.rotation);
        }
        if W::DIM == 3 || timing.max_speed.is_some() {
            rows.velocities.scatter(&self.write, self.velocity);
        }
        fetch_next!(self.start, self.unforced.angular, self.twisted);
        self.end.position = self.start.position + self.moved.position;
        self.end.rotation = (self.moved.rotation * self.start.rotation).normalize();
        fetch_next!(self.end, self.extent);
        self.extent = rows.extents.gather(&self.read);
    }

    /// Contacts see a body as it was turned when the step began. Once a slender one has turned on, its spin about
    /// its length looks to them like a tumble, of many times the energy, and the reverse. So where they act, a `spin`
    /// is slowed if by either view it holds much more energy than they `granted`.
    #[inline(always)]
    fn tempered(&self, granted: W::Angular, spin: W::Angular, moved: W::Rotation) -> W::Angular {
        let at_risk = self.twisted.greater(Scalar::ZERO) & moved.chord(Rotation::IDENTITY).greater(of(0.02));
        if !at_risk.any() {
            return spin;
        }
        let seen = W::rotate_inertia(self.mass.inertia, self.start.rotation);
        let energy = |inertia, spin: W::Angular| spin.dot(W::inertia_times(inertia, spin));
        let most = energy(seen, spin).at_least(energy(W::rotate_inertia(seen, moved), spin));
        let share = energy(seen, granted) / most;
        (at_risk & share.less(of(0.8))).select(spin * share.sqrt(), spin)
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

    /// Whether a body that has moved by `shift` has done so by more than `share` of its depth.
    #[inline(always)]
    pub fn outruns(&self, (travel, swing): (W::Vector, W::Scalar), share: f64) -> <W::Scalar as Scalar>::Mask {
        (travel.length() + swing).greater(self.extent.depth * of(share))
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
        let (moved, before): (Pose<W>, W::Vector) = (rows.moves.gather(&self.read), rows.residuals.gather(&self.read));
        let (start, end) = (self.start.position, self.end.position);
        let residual = W::Vector::from_fields(|axis| {
            let is_rounded = (start[axis] + moved.position[axis]).equal(end[axis]);
            is_rounded.select(moved.position[axis] - (end[axis] - start[axis]), Scalar::ZERO)
        });
        rows.residuals.scatter(&self.write, residual);
        end - start + (residual - before)
    }
}
