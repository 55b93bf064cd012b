//! The passes of the solver over a bundle of contacts.
//!
//! At a point with gap `g` that opens at speed `u`, the impulse `λ ≥ 0` becomes
//!
//! - `λ − m (u + g / h)` if `g > 0`: the point may close its gap within the substep `h`, and no more;
//! - `s (λ − m (u + r g))` in the soft pass, which pushes an overlap open like a damped spring. That would let a share
//!   `1 − s` of any speed through, and a bullet would sink deep, so it is never less than `λ − m (u + w)`. Nor
//!   is it more than `λ − m (u + r₀ g)`, with the rate `r₀` of the lowest tier, so that a stiff contact throws nothing;
//! - `λ − m u` in the rigid pass, which takes back the speed that this push added.
//!
//! The bodies' motion is projected on the contact's axes once, the points work on those few numbers, and their sum
//! is applied once.

mod conclusion;
mod credit;
mod friction;
mod patch;
mod rows;
mod surface;

use super::{Constraint, Context, Gauge, Linkage, Notes, Softness, Timing, carried, release};
use crate::WorldSpace;
use crate::bodies::{Drive, Mass, Response, SharedRows, Velocity, lanes_of};
use crate::constants::{
    BOTTOM_DEPTH, BOTTOM_LEAK, DRIFT_DEPTH, DRIFT_RECOVERY, FIRM_BOTTOM_DEPTH, LARGEST, LIKE_RELEASE_GAIN,
    PRELOAD_LEAK, RELEASE_GAIN, SINKING_SHARE, TOUCH_SHARE, USUAL_LOAD_FACTOR,
};
use crate::crew::SharedTable;
use crate::graph::{Bundle, Kind};
use crate::space::{LanesOf, MaskOf};
use carom_math::internal::fetch_next;
use carom_math::internal::{Zeroable, of, packed, repeat};
use carom_math::{Linear, Mask, Matrix, Packed, Pose, Scalar, Space, Symmetric, Vector};
use patch::from_point;

pub(crate) use patch::{Contact, PointIds, Sides, at_point};
pub(crate) use rows::Rows;
pub(crate) use surface::Surface;

#[derive(Clone, Copy)]
pub(crate) struct ContactKind;

impl Kind for ContactKind {
    const GRAIN: usize = 96;
    const COST: u32 = 1;
    type Kept<W: Space> = Contact<W>;
    type Work<W: Space> = ContactWork<W>;

    fn rewind<S: Space>(contact: &mut Contact<S>, work: &ContactWork<S>) {
        (contact.gauge, contact.total, contact.touches) = (work.retry, work.last_total, work.last_touches);
    }
}

packed! {
    pub(crate) struct ContactWork<W: Space> {
        responses: [Response<W>; 2],
        /// How the opening speed and its slopes answer to a push and its leans.
        compliance: W::Symmetric,
        masses: W::CornerScalars,
        /// How the gaps have changed since the manifold was made: up to now, and up to the start of the step.
        opening: W::Vector,
        opening_at_start: W::Vector,
        /// How far the second body had traveled against the first by now and by then, and how deep the contact was.
        travel: W::Vector,
        travel_at_start: W::Vector,
        depth_at_start: W::Scalar,
        /// 1 if the manifold is for another pose than that at the start, and else 0.
        is_on_the_way: W::Scalar,
        softness: Softness<W>,
        grip_mass: W::Inertia,
        /// What the contact carried in the step before, and whether it touched.
        last_total: W::Scalar,
        last_touches: W::Scalar,
        retry: Gauge<W>,
        /// A load above this is a blow. It is 0 while a point has a credit.
        blow: W::Scalar,
        usual: W::Scalar,
        /// How much of its recent blows each point may take back.
        credits: W::CornerScalars,
        /// The greatest depth under a blow.
        deepest: W::Scalar,
    }

    /// Where the sweeps over a manifold's points have got to, with the sum of all changes in its axes.
    struct Sweep<W: Space> {
        impulses: W::CornerScalars,
        total: W::Vector,
    }
}

impl<W: Space> ContactWork<W> {
    #[inline(always)]
    fn both_give(&self) -> MaskOf<W> {
        let [a, b] = [0, 1].map(|end| self.responses[end].inverse_mass.max_element());
        a.at_most(b).greater(Scalar::ZERO)
    }
}

/// A point's impulse, from its gap, the impulse that would just stop it closing, its mass, and the impulse that it has.
trait Rule<W: Space>: Fn(W::Scalar, W::Scalar, W::Scalar, W::Scalar) -> W::Scalar {}

impl<W: Space, F: Fn(W::Scalar, W::Scalar, W::Scalar, W::Scalar) -> W::Scalar> Rule<W> for F {}

/// A pass sweeps over the points of a struck manifold at most this often.
const MOST_SWEEPS: usize = 16;

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Constraint<S> for Bundle<W, ContactKind> {
    type Needs = [W::Scalar; 2];

    #[inline(never)]
    fn prepare(&mut self, contacts: &[u32], Context { rows, surfaces, timing }: &Context<'_, S>) {
        fetch_next!(self.ends, self.kept.anchor);
        let poses = self.ends.gather(&rows.poses);
        fetch_next!(self.kept.normal, self.kept.arms, self.kept.depths);
        let carry = self.fit([poses; 2], self.responses_when_made(rows), timing);

        let Self { kept: contact, work, .. } = self;
        work.last_total = core::mem::replace(&mut contact.total, Scalar::ZERO);
        let points = contact.points.as_ref().iter().zip(contact.impulses.fields());
        let gaps = points.fold(W::Scalar::ZERO, |sum, (&point, &impulse)| {
            sum + (point[0] + at_point::<W>(point, work.opening_at_start)).at_most(of(LARGEST)) * impulse
        });
        fetch_next!(contact.impulses, work.masses, contact.grip, contact.preload);
        // A preload that holds the bodies apart has lost its load, and goes at once.
        let load = contact.load();
        let gap = gaps / load;
        let excess = -gap - contact.preload * of(PRELOAD_LEAK);
        let preload = contact.preload + excess * W::Scalar::splat(timing.preload_gain) - gap.at_least(Scalar::ZERO);
        contact.preload = load.greater(Scalar::ZERO).select(preload.at_least(Scalar::ZERO), Scalar::ZERO);
        work.opening_at_start[0] -= contact.preload;
        work.opening = work.opening_at_start;
        work.depth_at_start = (-contact.least_gap(work.opening)).at_least(Scalar::ZERO);
        if let Some(surfaces) = surfaces {
            with_surface(contacts, surfaces, |surface: &mut Surface<W>| {
                surface.rolling = carried(surface.rolling, carry)
            });
        }
    }

    #[inline(never)]
    fn warm_start(&mut self, contacts: &[u32], Context { rows, surfaces, .. }: &Context<'_, S>) {
        let velocities = self.ends.gather(&rows.velocities);
        let velocities = match surfaces {
            Some(surfaces) => with_surface(contacts, surfaces, |surface| self.warmed(velocities, Some(surface))),
            None => self.warmed(velocities, None),
        };
        self.ends.scatter(&rows.velocities, velocities);
    }

    #[inline(never)]
    fn push(&mut self, contacts: &[u32], context @ Context { rows, timing, .. }: &Context<'_, S>, _: &mut Notes) {
        fetch_next!(self.ends, self.work.softness, self.kept.normal, self.kept.half_thickness);
        let Softness { rate, scale } = self.work.softness;
        let (per_substep, fastest) = (W::Scalar::splat(timing.per_substep), W::Scalar::splat(timing.push_speed));
        let sinking = timing.slop(self.kept.half_thickness) * per_substep * of(SINKING_SHARE);
        let sprung = |gap: W::Scalar, stop: W::Scalar, mass: W::Scalar| {
            ((stop - mass * (gap * rate).at_least(-fastest)) * scale).at_least(stop - mass * sinking)
        };
        let or_closing = |gap: W::Scalar, stop: W::Scalar, mass: W::Scalar, soft: W::Scalar| {
            gap.greater(Scalar::ZERO).select(stop - mass * gap * per_substep, soft)
        };

        let velocities = self.ends.gather(&rows.velocities);
        let struck = self.is_struck();
        let velocities = if timing.is_stiffened() {
            // A load lets go of what it has crushed. The floor must not, nor the tiles of a stack of each other.
            let [a, b] = self.work.responses.map(|response| response.inverse_mass.max_element());
            let likeness = self.work.both_give().select(a.at_most(b) / a.at_least(b), Scalar::ONE);
            let [recovery, kept, jam] = self.restraint(velocities, likeness, timing);
            let (yielding, unjammed) = (kept * of(1.0 - BOTTOM_LEAK), W::Scalar::ONE - jam * of(BOTTOM_LEAK));
            let (firmness, kept) = ((yielding + (W::Scalar::ONE - yielding) * likeness) * unjammed, kept * unjammed);
            let bottom =
                self.kept.half_thickness * (likeness * of(FIRM_BOTTOM_DEPTH - BOTTOM_DEPTH) + of(BOTTOM_DEPTH));
            self.solve_points(velocities, timing, |gap, stop, mass, _| {
                // A point that pulls with its credit must leak too. Undamped, it would let a light wedge flutter.
                let gentle = stop - mass * (gap * recovery).at_least(-fastest);
                let soft = sprung(gap, stop, mass).at_most(gentle.at_least(gentle * scale));
                let held = stop - mass * (gap + bottom).at_least(Scalar::ZERO) * per_substep;
                (or_closing(gap, stop, mass, soft) * kept).at_least(held * firmness)
            })
        } else {
            self.solve_points(velocities, timing, |gap, stop, mass, _| {
                or_closing(gap, stop, mass, sprung(gap, stop, mass))
            })
        };
        let velocities = if struck.any() { self.rub_struck(velocities, struck, contacts, context) } else { velocities };
        self.ends.scatter(&rows.velocities, velocities);
    }

    #[inline(always)]
    fn relax(&mut self, contacts: &[u32], Context { rows, surfaces, timing }: &Context<'_, S>) {
        match surfaces {
            Some(surfaces) => with_surface(contacts, surfaces, |surface| self.relax_on(rows, timing, Some(surface))),
            None => self.relax_on(rows, timing, None),
        }
    }

    #[inline(never)]
    fn conclude(&mut self, contacts: &[u32], context: &Context<'_, S>, notes: &mut Notes) -> Self::Needs {
        self.observe(contacts, context, notes);
        if context.timing.may_sleep {
            self.note_unsettled(&context.timing, notes);
        }
        let strain = self.strain(context);
        let (needs, retry) = self.kept.gauge.read(strain, &context.timing);
        self.work.retry = retry;
        self.close_credit(&context.timing);
        needs
    }
}

/// Has `change` work on the surfaces of some contacts.
#[inline(never)]
fn with_surface<S: WorldSpace, W: LanesOf<S> + Space<Single = S>, R>(
    contacts: &[u32],
    surfaces: &SharedTable<'_, Surface<S>>,
    change: impl FnOnce(&mut Surface<W>) -> R,
) -> R {
    let [read, write] = lanes_of::<W::Scalar>(contacts);
    let mut surface: Surface<W> = surfaces.gather(&read);
    let outcome = change(&mut surface);
    if surface.resists().any() {
        surfaces.scatter(&write, surface);
    }
    outcome
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// Whether the bodies have moved too far for each manifold to hold.
    #[inline(always)]
    pub fn is_stale(&self, poses: &SharedTable<'_, Pose<S>>) -> MaskOf<W> {
        fetch_next!(self.ends, self.kept.anchor);
        self.kept.is_stale(self.ends.gather(poses))
    }

    /// How the bodies answer where the manifold was made. A tumbling one has another inertia by its time of impact.
    #[inline(always)]
    fn responses_when_made(&self, rows: &SharedRows<'_, S>) -> [Response<W>; 2] {
        let (at_start, is_on_the_way) = (self.ends.gather(&rows.responses), self.kept.is_on_the_way());
        if W::DIM == 2 || !is_on_the_way.any() {
            return at_start;
        }
        let masses: [Mass<W>; 2] = self.ends.gather(&rows.masses);
        let (ballasts, poses): ([W::Scalar; 2], _) = (self.ends.gather(&rows.ballasts), self.kept.poses_when_made());
        let drives: [Drive<W>; 2] = self.ends.gather(&rows.drives);
        let turned =
            |end: usize| masses[end].ballasted(ballasts[end]).response(poses[end].rotation, drives[end].locked_spin);
        is_on_the_way.select([turned(0), turned(1)], at_start)
    }

    /// Fits the contact to bodies that began the step at the first poses and are at the second. Gives what its impulses
    /// have been scaled by.
    #[inline(always)]
    fn fit(&mut self, [start, now]: [[Pose<W>; 2]; 2], responses: [Response<W>; 2], timing: &Timing<S>) -> W::Scalar {
        let Self { kept: contact, work, .. } = self;
        (work.opening_at_start, work.responses) = (contact.opening_since_made(now), responses);
        [work.travel_at_start, work.travel] = [contact.travel_since_made(start), contact.travel_since_made(now)];
        work.is_on_the_way = contact.is_on_the_way().select(Scalar::ONE, Scalar::ZERO);
        fetch_next!(work.responses);
        work.softness = work.both_give().select(Packed::splat(timing.contact), Packed::splat(timing.fixed_contact));

        self.weigh();

        let Self { kept: contact, work, .. } = self;
        fetch_next!(contact.gauge);
        let carry = contact.gauge.carry(timing);
        (contact.impulses, contact.grip) = (carried(contact.impulses, carry), carried(contact.grip, carry));
        let usual = contact.gauge.usual_speed(&work.softness, timing) * of(USUAL_LOAD_FACTOR);
        work.usual = (usual + Packed::splat(timing.blow_speed)) / work.compliance.fields()[0];
        (work.blow, work.credits, work.deepest) = (work.usual, Zeroable::zeroed(), Scalar::ZERO);
        work.opening = work.opening_at_start;
        self.resist_drift(timing);
        carry
    }

    /// Finds its masses from its bodies' responses.
    #[inline(always)]
    fn weigh(&mut self) {
        let Self { kept: contact, work, .. } = self;
        let (axes, linkage) = (contact.axes(), Linkage { arms: &contact.arms, responses: &work.responses });
        let along =
            |axis| if axis == 0 { linkage.row(contact.normal) } else { linkage.angular_row(W::lever(&axes, axis)) };
        let lines = [along(0), along(1), along(W::DIM - 1)];
        fetch_next!(work.softness, work.last_total, work.compliance, contact.total);
        work.compliance = Symmetric::from_entries(|i, j| {
            let angular = lines[i].coupling(&lines[j]);
            if i + j == 0 {
                angular + contact.normal.dot(contact.normal.scale(linkage.inverse_mass()))
            } else {
                angular
            }
        });
        fetch_next!(work.grip_mass, work.opening, work.opening_at_start, work.travel_at_start, work.depth_at_start);
        work.grip_mass = W::grip_mass(&axes, &linkage);

        fetch_next!(contact.points);
        for (index, &point) in contact.points.as_ref().iter().enumerate() {
            let compliance = at_point::<W>(point, work.compliance * from_point::<W>(point, Scalar::ONE));
            work.masses.fields_mut()[index] = linkage.mass_for(compliance);
        }
    }

    /// What moves on a curve sinks a little in the life of each manifold. That must not add up, so a depth that the load
    /// does not explain is closed faster.
    #[inline(always)]
    fn resist_drift(&mut self, timing: &Timing<S>) {
        let Self { kept: contact, work, .. } = self;
        let is_on_the_way = work.is_on_the_way.greater(Scalar::ZERO);
        if is_on_the_way.any() {
            let give = work.softness.give(contact.load().at_least(Scalar::ZERO) * work.compliance.fields()[0]);
            let drift = (-contact.least_gap(work.opening) - give) / (contact.half_thickness * of(DRIFT_DEPTH));
            let rate = (drift - Scalar::ONE).saturate() * Packed::splat(timing.per_substep * of(DRIFT_RECOVERY));
            work.softness.rate += is_on_the_way.select(rate, Scalar::ZERO);
        }
    }

    /// The velocities after the impulses of the last substep.
    #[inline(always)]
    pub fn warmed(&self, velocities: [Velocity<W>; 2], surface: Option<&Surface<W>>) -> [Velocity<W>; 2] {
        let Self { kept: contact, work, .. } = self;
        let (axes, linkage) = (contact.axes(), Linkage { arms: &contact.arms, responses: &work.responses });
        let total = contact.total_impulse();
        let ((push, lean), (slide, twist)) = (to_world::<W>(&axes, total), W::grip_to_world(&axes, contact.grip));
        let velocities = linkage.apply(velocities, push + slide, lean + twist);
        surface.map_or(velocities, |surface| surface.twist(&linkage, velocities, surface.rolling))
    }

    /// Brings the gaps and the travel up to date after the bodies have moved.
    #[inline(always)]
    fn follow(&mut self, rows: &SharedRows<'_, S>) {
        let Self { ends, kept: contact, work } = self;
        let [a, b]: [Pose<W>; 2] = ends.gather(&rows.moves);
        let (moved, is_on_the_way) = (b.position - a.position, work.is_on_the_way.greater(Scalar::ZERO));
        work.travel = work.travel_at_start + moved;
        work.opening = work.opening_at_start + contact.opening(moved, [a.rotation, b.rotation]);
        // Only small turns add up.
        if is_on_the_way.any() {
            let starts: [Pose<W>; 2] = ends.gather(&rows.poses);
            let turns = contact.turns_since_made([a.rotation * starts[0].rotation, b.rotation * starts[1].rotation]);
            let mut opening = contact.opening(work.travel, turns);
            opening[0] -= contact.preload;
            work.opening = is_on_the_way.select(opening, work.opening);
        }
    }

    /// What keeps a stiffened contact from throwing its load: the rate at which it may open an overlap, the share of
    /// its impulse that it does not [`release`], and its [jam](Gauge::jam). `likeness` is the lighter body's mass over
    /// the heavier one's.
    #[inline(always)]
    fn restraint(&self, velocities: [Velocity<W>; 2], likeness: W::Scalar, timing: &Timing<S>) -> [W::Scalar; 3] {
        let (Self { kept: contact, work, .. }, one) = (self, W::Scalar::ONE);
        let (load, linkage) = (contact.total_impulse(), Linkage { arms: &contact.arms, responses: &work.responses });
        let speed = load[0] * work.compliance.fields()[0];
        let (depth, give) = (self.depth(work.opening), work.softness.give(speed.abs()));
        let overload = contact.gauge.overload(depth, give, timing);
        let parting = load.dot(to_contact::<W>(&contact.axes(), linkage.relative(velocities)));
        let parting = parting - load[0].abs() * Packed::splat(timing.release_speed);
        let rate = work.softness.rate * Packed::splat(timing.recovery) * (one - overload);
        let gain = likeness * of(LIKE_RELEASE_GAIN - RELEASE_GAIN) + of(RELEASE_GAIN);
        // A jam gives way, but not into a floor or a press.
        let jam = work.both_give().select(contact.gauge.jam(depth, give, timing), Scalar::ZERO);
        [rate, one - release([parting * gain, load[0] * speed], overload), jam]
    }

    /// The rigid pass, with friction.
    #[inline(never)]
    fn relax_on(&mut self, rows: &SharedRows<'_, S>, timing: &Timing<S>, surface: Option<&mut Surface<W>>) {
        fetch_next!(self.ends, self.kept.normal);
        self.follow(rows);

        fetch_next!(self.kept.depths, self.work.opening_at_start, self.kept.grip);
        fetch_next!(self.work.travel, self.work.travel_at_start);
        let per_substep = W::Scalar::splat(timing.per_substep);
        let touch = timing.slop(self.kept.half_thickness) * of(TOUCH_SHARE);
        let velocities = self.ends.gather(&rows.velocities);
        // A point that is still apart is left to the next substep, where it may bounce.
        let velocities = self.solve_points(velocities, timing, |gap, stop, mass, impulse| {
            let closing = stop - mass * (gap.at_least(Scalar::ZERO) * per_substep);
            gap.greater(touch).select(closing.at_most(impulse), closing)
        });
        self.note_blow(timing);
        let (velocities, grip) =
            self.rub(velocities, self.work.travel, surface.as_ref().map(|surface| surface.run), timing);

        let Self { ends, kept: contact, work } = self;
        let (linkage, load) =
            (Linkage { arms: &contact.arms, responses: &work.responses }, contact.load().at_least(Scalar::ZERO));
        let velocities = surface.map_or(velocities, |surface| surface.resist_rolling(&linkage, velocities, load));
        ends.scatter(&rows.velocities, velocities);
        (contact.grip, contact.total) = (grip, contact.total + contact.load());
    }

    /// Solves the points by a [`Rule`].
    ///
    /// One sweep is enough while the load changes little. After an impact it would leave the first point with most of
    /// the blow, and a body that lands flat would spin off. So those lanes go on until their points agree.
    #[inline(always)]
    fn solve_points(
        &mut self,
        velocities: [Velocity<W>; 2],
        timing: &Timing<S>,
        rule: impl Rule<W>,
    ) -> [Velocity<W>; 2] {
        fetch_next!(self.kept.arms, self.kept.impulses);
        let (contact, axes) = (&self.kept, self.kept.axes());
        let linkage = Linkage { arms: &contact.arms, responses: &self.work.responses };
        let speeds = to_contact::<W>(&axes, linkage.relative(velocities));
        fetch_next!(self.kept.points);
        let mut state = self.sweep(Sweep { impulses: contact.impulses, total: Vector::ZERO }, speeds, None, &rule);

        fetch_next!(self.work.compliance, self.work.masses, self.work.opening, self.work.blow);
        let (blow, has_several) = (state.total[0].abs(), contact.points.as_ref()[1][0].less(Scalar::INFINITY));
        let is_jolted = (blow * self.work.compliance.fields()[0]).greater(Packed::splat(timing.blow_speed));
        let goes_on = has_several & is_jolted | self.has_credit();
        if goes_on.any() {
            state = self.settle(state, speeds, goes_on, timing, &rule);
        }
        fetch_next!(self.work.responses[0]);
        let (push, lean) = to_world::<W>(&axes, state.total);
        let velocities = linkage.apply(velocities, push, lean);
        fetch_next!(self.work.responses[1]);
        self.kept.impulses = state.impulses;
        velocities
    }

    /// Each point acts directly on the speeds of those after it. By way of the bodies' motion, they would wait twice
    /// as long for it.
    #[inline(always)]
    fn sweep(
        &self,
        mut state: Sweep<W>,
        speeds: W::Vector,
        credits: Option<&W::CornerScalars>,
        rule: &impl Rule<W>,
    ) -> Sweep<W> {
        let (points, work) = (self.kept.points.as_ref(), &self.work);
        let mut speeds = W::CornerScalars::from_fields(|index| at_point::<W>(points[index], speeds));
        // The points run round their patch. Taking opposite ones in turn leaves much less tilt.
        let order = if W::DIM == 3 { &[0, 2, 1, 3][..] } else { &[0, 1] };
        repeat(
            order.len(),
            #[inline(always)]
            |turn| {
                let (index, speeds) = (order[turn], speeds.fields_mut());
                let (point, impulse) = (points[index], &mut state.impulses.fields_mut()[index]);
                let (gap, mass) = (point[0] + at_point::<W>(point, work.opening), work.masses.fields()[index]);
                let (zero, stop) = (W::Scalar::ZERO, *impulse - mass * speeds[index]);
                let least = credits.map_or(zero, |credits| {
                    let owed = zero - credits.fields()[index];
                    gap.less(zero).select(owed, stop.at_most(zero).at_least(owed))
                });
                let next = rule(gap, stop, mass, *impulse).at_least(least);
                let change = next - core::mem::replace(impulse, next);
                let answer = work.compliance * from_point::<W>(point, Scalar::ONE);
                order[turn + 1..].iter().for_each(|&it| speeds[it] += at_point::<W>(points[it], answer) * change);
                state.total += from_point::<W>(point, change);
            },
        );
        state
    }

    /// `speeds` are those before the first sweep.
    #[cold]
    #[inline(never)]
    fn settle(
        &self,
        mut state: Sweep<W>,
        speeds: W::Vector,
        mut goes_on: MaskOf<W>,
        timing: &Timing<S>,
        rule: &impl Rule<W>,
    ) -> Sweep<W> {
        for _ in 1..MOST_SWEEPS {
            let next = self.sweep(state, speeds + self.work.compliance * state.total, Some(&self.work.credits), rule);
            let changes = next.impulses.zip_fields(state.impulses, |after, before| (after - before).abs());
            let change = changes.fields().iter().fold(W::Scalar::ZERO, |sum, &change| sum + change);
            state = goes_on.select(next, state);
            goes_on =
                goes_on & (change * self.work.compliance.fields()[0]).greater(Packed::splat(timing.settled_speed));
            if !goes_on.any() {
                break;
            }
        }
        state
    }
}

impl<S: WorldSpace> Bundle<S, ContactKind> {
    /// Whether it has been made ready for the passes of this step.
    pub fn is_prepared(&self) -> bool {
        self.work.softness.rate > Scalar::ZERO
    }

    /// Takes up that one of its bodies has another response.
    pub fn reweigh(&mut self, end: usize, response: Response<S>) {
        self.work.responses[end] = response;
        self.weigh();
    }

    /// Makes a contact ready that was made within the step. Its bodies began at the first poses, and are at the second.
    pub fn resume(&mut self, poses: [[Pose<S>; 2]; 2], responses: [Response<S>; 2], timing: &Timing<S>) {
        let earlier = self.work.credits;
        self.fit(poses, responses, timing);
        self.inherit_credit(earlier);
        self.work.opening_at_start[0] -= self.kept.preload;
        self.work.opening = self.work.opening_at_start;
    }
}

/// The opening speed at the center, and its slope along each tangent.
#[inline(always)]
pub(crate) fn to_contact<W: Rows>(axes: &W::Matrix, relative: Velocity<W>) -> W::Vector {
    Packed::from_fields(|axis| match axis {
        0 => relative.linear.dot(axes.column(0)),
        _ => relative.angular.dot(W::lever(axes, axis)),
    })
}

/// A push and its leans, as an impulse and a moment.
#[inline(always)]
fn to_world<W: Rows>(axes: &W::Matrix, total: W::Vector) -> (W::Vector, W::Angular) {
    let moment = (2..W::DIM).fold(W::lever(axes, 1) * total[1], |sum, axis| sum + W::lever(axes, axis) * total[axis]);
    (axes.column(0) * total[0], moment)
}
