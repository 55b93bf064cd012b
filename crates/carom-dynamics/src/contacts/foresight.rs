//! Which manifolds a pair needs until it is next collided, and where it will be when they act.
//!
//! A manifold with a gap stands for an endless plane. If the shapes slide far before they meet, that plane has the wrong
//! normal, or deflects a body that only passes a corner. So such a manifold is made where the pair will be at its time
//! of impact, or not at all, and the solver closes its gap like any other. This is the continuous mode of Ross
//! Nordby's Bepuphysics. A pair that outruns its margin is swept for that time; for others the gap gives it.

use super::approach::{Approach, Moment, Placement, sizes};
use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::constants::{BOUNCY_GLANCE_SHARE, GLANCE_SHARE, SWEEP_DEPTH, SWEEP_TURN};
use crate::constraints::contact::{Contact, Sides};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_narrow::internal::{Batch, Colliders, Collision, Tolerances, of_core};
use carom_narrow::{Manifold, ManifoldPoint};

/// Rounds of Newton's method toward a touch, and sweeps past touches that need no contact.
const MOST_ROUNDS: usize = 8;

/// Normals of the same parts within this cosine stand for the same plane.
pub(super) const SAME_PLANE: f64 = 0.9995;

/// What has been found for one pair, and the buffers for that.
pub(super) struct Findings<S: WorldSpace> {
    pub present: Vec<Manifold<S>>,
    /// Each with the time from now that it is for.
    pub foreseen: Vec<(Manifold<S>, S::Scalar)>,
    /// How many sweeps there have been, and how many manifolds were made at a time of impact.
    pub sweeps: usize,
    pub impacts: usize,
    batch: Batch<S>,
}

impl<S: WorldSpace> Default for Findings<S> {
    fn default() -> Self {
        Self { present: Vec::new(), foreseen: Vec::new(), sweeps: 0, impacts: 0, batch: Batch::default() }
    }
}

/// One pair at one moment.
#[derive(Clone, Copy)]
pub(super) struct Foresight<'a, S: WorldSpace> {
    pub approach: &'a Approach<S>,
    pub moment: &'a Moment<S>,
    pub scene: &'a Colliders<S>,
    pub bodies: &'a Bodies<S>,
    /// Those at rest, and the margin that it was collided with.
    pub tolerances: &'a Tolerances<S::Scalar>,
    pub margin: S::Scalar,
    /// How it stands now.
    pub collision: &'a Collision<'a, S>,
    pub way_back: S::Vector,
    /// The least time until it is collided again.
    pub wait: S::Scalar,
    /// Whether a manifold is on a side that blocks.
    pub blocks: &'a dyn Fn(&Manifold<S>) -> bool,
}

/// When a pair has to be collided again, in seconds from now, and whether it is then going to meet.
pub(super) struct Forecast<T> {
    pub within: T,
    pub will_meet: bool,
    /// Whether its contacts may act before that.
    pub may_touch: bool,
}

pub(super) fn least_gap<S: WorldSpace>(manifold: &Manifold<S>) -> S::Scalar {
    manifold.points().iter().fold(S::Scalar::INFINITY, |least, point| least.at_most(point.gap))
}

fn nearest<S: WorldSpace>(manifold: &Manifold<S>) -> Option<&ManifoldPoint<S>> {
    manifold.points().iter().reduce(|best, point| if point.gap < best.gap { point } else { best })
}

impl<S: WorldSpace> Foresight<'_, S> {
    /// Sorts out the collision of this moment.
    #[inline(always)]
    pub fn look(&self, found: &mut Findings<S>) -> Forecast<S::Scalar> {
        let Self { approach, moment: &Moment { rest, substep, .. }, tolerances, bodies, collision, .. } = *self;
        let (is_convex, never) = (approach.is_convex(bodies), S::Scalar::INFINITY);
        let lifetime = approach.lifetime(self.margin, is_convex, bodies);
        let horizon = rest.at_most(lifetime.at_least(self.wait)) + substep;
        let (mut arrival, mut nearest) = (self.arrival(collision), self.margin * of(0.75));
        for manifold in collision.manifolds.iter().filter(|manifold| (self.blocks)(manifold)) {
            let gap = least_gap(manifold);
            let time =
                if gap > tolerances.tie() { self.glance(manifold, (approach, &approach.placement)) } else { never };
            let closing = approach.swing - approach.velocity.dot(manifold.normal);
            nearest = nearest.at_most(gap);
            if time <= horizon {
                arrival = arrival.at_most(time);
            } else if gap <= tolerances.margin.at_least(closing * horizon + tolerances.margin * of(0.5)) {
                found.present.push(*manifold);
            }
        }
        let (is_near, speed) = (!collision.manifolds.is_empty(), approach.velocity.length() + approach.swing);
        let within = if is_near { lifetime.at_least(nearest / speed) } else { never };
        let mut forecast = Forecast { within, will_meet: false, may_touch: is_near && nearest < speed * horizon };
        if is_convex && (!found.present.is_empty() || !is_near && arrival > rest + substep) {
            return forecast;
        }
        if arrival <= horizon && (is_near || lifetime >= rest) {
            self.arrive(arrival, horizon, found);
        }
        // Whatever is within the margin has been seen.
        let is_outrun = if is_near { speed * self.wait > self.margin } else { lifetime < rest };
        if is_outrun && !approach.is_coarse && (found.foreseen.is_empty() || !is_convex) {
            self.sweep(nearest.at_most(Scalar::ZERO), [lifetime, horizon], found, &mut forecast);
        }
        forecast.may_touch |= !found.foreseen.is_empty();
        forecast
    }

    /// Adds to each manifold that of the ball within a shape which tumbles too fast for its next look. Its points then tell
    /// little, but however it turns, that ball cannot pass the plane.
    #[inline(always)]
    pub fn add_cores(&self, found: &mut Findings<S>) {
        if let Some(end) = self.approach.whirling_end(self.wait, self.bodies) {
            self.add_cores_of(end, found);
        }
    }

    /// Stops the middle of a thin shape that would pass a sheet within `time`. One that slaps down does so between its points.
    #[inline(always)]
    pub fn add_stops(&self, time: S::Scalar, found: &mut Findings<S>) {
        let (sizes, time) = (sizes(self.approach.colliders, self.bodies), time + self.moment.substep);
        let is_thin = |end: usize| sizes[end].half_thickness < self.approach.velocity.length() * time;
        if let Some(sheet) = (0..2).find(|&end| sizes[end].is_sheet && !sizes[1 - end].is_sheet && is_thin(1 - end)) {
            self.add_stops_at(sheet, time, found);
        }
    }

    #[inline(never)]
    fn add_stops_at(&self, sheet: usize, time: S::Scalar, found: &mut Findings<S>) {
        let Self { approach, scene, bodies, way_back, .. } = *self;
        let poses = [approach.placement, approach.tamed(self.moment.substep).after(time, bodies)].map(|it| {
            let [first, second] = it.colliders;
            let poses = [first, Pose { position: second.position + way_back, ..second }];
            poses[sheet].inverse_times(poses[1 - sheet])
        });
        let (own, origin) = (approach.placement.colliders[sheet], approach.placement.colliders[0].position);
        let pair = [approach.colliders[sheet], approach.colliders[1 - sheet]];
        let stops = scene.stops(pair, poses, (sheet, Pose { position: own.position - origin, ..own }));
        found.present.extend(stops.filter(|stop| (self.blocks)(stop)));
    }

    #[cold]
    fn add_cores_of(&self, end: usize, Findings { present, foreseen, .. }: &mut Findings<S>) {
        let Self { approach, moment, scene, bodies, .. } = *self;
        let shape = scene.posed(approach.colliders[end]).0;
        let core = |manifold: &Manifold<S>, placement: &Placement<S>| {
            let [first, own] = [placement.colliders[0], placement.colliders[end]];
            of_core(manifold, end, (shape, Pose { position: own.position - first.position, ..own }))
        };
        for place in 0..present.len() {
            present.extend(core(&present[place], &approach.placement));
        }
        for place in 0..foreseen.len() {
            let (manifold, time) = foreseen[place];
            foreseen.extend(core(&manifold, &approach.tamed(moment.substep).after(time, bodies)).map(|it| (it, time)));
        }
    }

    /// The earliest time at which two convex shapes that have no manifold can touch.
    #[inline(always)]
    fn arrival(&self, collision: &Collision<'_, S>) -> S::Scalar {
        let closing = self.approach.swing - self.approach.velocity.dot(collision.direction);
        let is_due = collision.manifolds.is_empty() && collision.direction != Vector::ZERO && closing > Scalar::ZERO;
        if is_due { collision.gap.at_least(Scalar::ZERO) / closing } else { Scalar::INFINITY }
    }

    /// When the gap of a manifold closes or has closed, if the shapes slide too far meanwhile for it to hold.
    #[inline(always)]
    fn glance(&self, manifold: &Manifold<S>, (approach, placement): (&Approach<S>, &Placement<S>)) -> S::Scalar {
        let Some(&ManifoldPoint { gap, position, .. }) = nearest(manifold) else { return Scalar::INFINITY };
        let velocity = approach.velocity_at(position, placement);
        let closing = -velocity.dot(manifold.normal);
        if closing <= Scalar::ZERO {
            return Scalar::INFINITY;
        }
        let slide = (velocity + manifold.normal * closing).length() * gap.abs() / closing;
        let is_bouncy = |&index: &u32| self.bodies.colliders[index as usize].material.restitution > Scalar::ZERO;
        let share = if self.approach.colliders.iter().any(is_bouncy) { BOUNCY_GLANCE_SHARE } else { GLANCE_SHARE };
        // The points lie halfway across the gap, so a wide one gives friction the wrong arms.
        let holds = slide <= self.tolerances.slop * of(share) && gap <= self.tolerances.margin;
        if holds { Scalar::INFINITY } else { gap / closing }
    }

    /// Collides the pair where it will be at `time`, and later if it is still on its way there. Keeps what closes by the
    /// `horizon`.
    #[inline(never)]
    fn arrive(&self, mut time: S::Scalar, horizon: S::Scalar, found: &mut Findings<S>) {
        let (Self { scene, bodies, tolerances, .. }, approach) = (*self, self.approach.tamed(self.moment.substep));
        let (Findings { present, foreseen, impacts, batch, .. }, is_convex) = (found, approach.is_convex(bodies));
        for rounds_left in (0..MOST_ROUNDS).rev() {
            let placement = approach.after(time, bodies);
            let widened = approach.widened(*tolerances, self.margin, self.moment, bodies);
            batch.clear();
            batch.push(
                (approach.colliders, placement.colliders),
                self.collision.axis,
                widened,
                self.way_back_at(time, foreseen),
            );
            batch.collide(scene);
            let (collision, sides) = (batch.collision(0), Sides::at(approach.colliders, &placement, scene, bodies));
            let (mut later, known) = (self.arrival(&collision), foreseen.len());
            for manifold in collision.manifolds.iter().filter(|manifold| (self.blocks)(manifold)) {
                let glance = self.glance(manifold, (&approach, &placement));
                // Only one piece can be backed out of.
                let is_refined =
                    glance > Scalar::ZERO || collision.manifolds.len() == 1 && time + glance > Scalar::ZERO;
                if rounds_left > 0 && time + glance <= horizon && is_refined {
                    later = later.at_most(glance);
                    continue;
                }
                let is_same = |other: &Manifold<S>| {
                    [other.part_a.part, other.part_b.part] == [manifold.part_a.part, manifold.part_b.part]
                        && other.normal.dot(manifold.normal) > of(SAME_PLANE)
                };
                let (contact, _) = Contact::new(manifold, &sides);
                // An uneven surface has several manifolds of one normal, each with points of its own.
                let covers = |other: &Manifold<S>| {
                    let is_known = |point: &ManifoldPoint<S>| other.points().iter().any(|known| known.id == point.id);
                    is_same(other) && (is_convex || nearest(manifold).is_none_or(is_known))
                };
                let closes = contact.gap_after(approach.velocities, horizon - time) < tolerances.tie()
                    || contact.gap_after(approach.velocities, Scalar::ZERO) < tolerances.tie();
                // A plane that the shapes are behind already is that of something which they have passed.
                let is_ahead = contact.depth_at(approach.placement.centers) <= Scalar::ZERO
                    || self.collision.manifolds.iter().any(is_same);
                // One that stands in for a touching manifold is kept, since gravity closes it.
                let touches = |other: &Manifold<S>| least_gap(other) <= tolerances.slop && covers(other);
                let is_needed = closes && is_ahead || self.collision.manifolds.iter().any(touches);
                if is_needed && !present.iter().chain(foreseen[..known].iter().map(|it| &it.0)).any(covers) {
                    foreseen.push((*manifold, time));
                    *impacts += 1;
                }
            }
            time += later;
            if time > horizon {
                break;
            }
        }
    }

    /// The way back after a `time` in which nothing has stopped the two at the planes that are known.
    fn way_back_at(&self, time: S::Scalar, foreseen: &[(Manifold<S>, S::Scalar)]) -> S::Vector {
        let known = self.collision.manifolds.iter().map(|it| (it, S::Scalar::ZERO));
        known.chain(foreseen.iter().map(|(it, made)| (it, *made))).fold(self.way_back, |way, (manifold, made)| {
            let depth = -least_gap(manifold) - self.approach.velocity.dot(manifold.normal) * (time - made);
            way + manifold.normal * (depth - way.dot(manifold.normal)).at_most(depth).at_least(Scalar::ZERO)
        })
    }

    /// Looks along the ways of the two for what they run into next. They have sunk into each other by `deepest`.
    #[inline(never)]
    fn sweep(
        &self,
        deepest: S::Scalar,
        [lifetime, horizon]: [S::Scalar; 2],
        found: &mut Findings<S>,
        forecast: &mut Forecast<S::Scalar>,
    ) {
        let Self { moment: &Moment { rest, substep, .. }, tolerances, bodies, .. } = *self;
        let approach = self.approach.tamed(substep);
        let [a, b] = sizes(approach.colliders, bodies);
        let skin = if b.is_sheet && (a.is_sheet || a.has_surface()) { tolerances.thickness } else { Scalar::ZERO };
        let sunk = deepest.at_least(a.half_thickness.at_most(b.half_thickness) * of(-0.5));
        let (touch, floor) = (skin + tolerances.tie(), skin + sunk - tolerances.slop * of(SWEEP_DEPTH));
        // A spin does not keep its axis for long, and makes a sweep slow.
        let steady = (S::Scalar::of(SWEEP_TURN) / approach.tumble()).at_most(rest).at_least(horizon);
        let (mut from, mut to) = (S::Scalar::ZERO, if forecast.within < rest { horizon } else { steady });
        let sweep = |span: [S::Scalar; 2], floor: S::Scalar| {
            let flights = approach.flights(span, bodies);
            let share = self.scene.time_of_impact(approach.colliders, &flights, [touch, floor]);
            share.map(|share| span[0] + (span[1] - span[0]) * share)
        };
        let was_apart = forecast.within == Scalar::INFINITY;
        forecast.within = forecast.within.at_most(to);
        // What a shape only comes to glide on is no obstacle, but has to hold it up from then on.
        if was_apart {
            found.sweeps += 1;
            let Some(time) = sweep([from, to], touch) else { return };
            forecast.will_meet = true;
            if time > horizon {
                forecast.within = time;
                return;
            }
            (forecast.within, to) = (horizon.at_most(time + lifetime.at_least(substep)), horizon);
        }
        for _ in 0..MOST_ROUNDS {
            found.sweeps += 1;
            let (Some(time), known) = (sweep([from, to], floor), found.foreseen.len()) else { return };
            if time > horizon {
                (forecast.within, forecast.will_meet) = (time, true);
                return;
            }
            self.arrive(time, horizon, found);
            forecast.may_touch = true;
            forecast.within = forecast.within.at_most(time + lifetime.at_least(substep));
            if found.foreseen.len() > known {
                return;
            }
            from = time;
        }
    }
}
