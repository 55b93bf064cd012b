//! Bullets against moving bodies.
//!
//! Two free bodies that meet both stop there. But some must not lose time: a kinematic body, one with joints, and a slow
//! one that is much the heavier. Those carry the other along for the rest of the step. Either way, the bullets around
//! whatever was put back are looked at again.

use super::fixed::first_landing;
use super::{Sweeps, flight_of, is_dropping, landed, turned_back};
use crate::bodies::{Bodies, Shift};
use crate::constants::SWEEP_SHARE;
use crate::events::Journal;
use crate::joints::Joints;
use crate::pairs::Pairs;
use crate::sleep::Sleepers;
use crate::{BodyKind, WorldSpace};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Rotation, Scalar, Vector};
use carom_narrow::internal::{Colliders, Flight, Landing};
use carom_shapes::Segment;

/// A body is put back at most this often in a step. That bounds the work where many bullets meet.
const MOST_SETBACKS: u8 = 4;

/// A body carries a bullet if it has this many times its mass, and is no bullet or as many times slower.
const MUCH_HEAVIER: f64 = 10.0;

/// `fall` is gravity and the length of the step.
#[inline(never)]
pub(crate) fn stop_at_moving<S: WorldSpace>(
    sweeps: &mut Sweeps<S>,
    (bodies, scene): (&mut Bodies<S>, &mut Colliders<S>),
    (sleepers, journal): (&mut Sleepers, &mut Journal<S>),
    (pairs, joints): (&Pairs<S>, &Joints<S>),
    fall: (S::Vector, S::Scalar),
) {
    let (mut pass, mut done) = (Pass { sweeps, bodies, scene, sleepers, journal, pairs, joints, fall }, 0);
    while let Some(&place) = pass.sweeps.queue.get(done) {
        done += 1;
        let runner = &mut pass.sweeps.runners[place as usize];
        runner.is_queued = false;
        let (body, may_yield, is_fresh) =
            (runner.body, runner.setbacks < MOST_SETBACKS, runner.is_bullet && runner.setbacks == 0);
        if pass.is_driven(body) && is_fresh {
            pass.alert(body, |pass, other| pass.yields(other, body));
        }
        if let Some(meeting) = may_yield.then(|| pass.first_meeting(body)).flatten() {
            pass.resolve(body, meeting);
        }
    }
    sweeps.queue.clear();
    sweeps.runners.drain(..).for_each(|runner| sweeps.places[runner.body as usize] = crate::bodies::NONE);
}

struct Pass<'a, S: WorldSpace> {
    sweeps: &'a mut Sweeps<S>,
    bodies: &'a mut Bodies<S>,
    scene: &'a mut Colliders<S>,
    sleepers: &'a mut Sleepers,
    journal: &'a mut Journal<S>,
    pairs: &'a Pairs<S>,
    joints: &'a Joints<S>,
    fall: (S::Vector, S::Scalar),
}

/// How the center of mass of a body goes through the step.
#[derive(Clone, Copy)]
struct Path<S: WorldSpace> {
    start: Pose<S>,
    end: Pose<S>,
    until: S::Scalar,
}

impl<S: WorldSpace> Path<S> {
    fn at(&self, time: S::Scalar) -> Pose<S> {
        let flight = Flight { start: self.start, end: self.end, offset: Pose::IDENTITY, reach: Scalar::ZERO };
        if time < self.until { flight.at(time / self.until) } else { self.end }
    }
}

/// Where a body meets another.
#[derive(Clone, Copy)]
struct Meeting<S: WorldSpace> {
    other: u32,
    /// With the fraction of the whole step, and the normal out of the other.
    landing: Landing<S>,
    /// Of the body and of the other.
    poses: [Pose<S>; 2],
    /// Whether it is the other's turning that brings them together.
    is_batted: bool,
}

impl<S: WorldSpace> Pass<'_, S> {
    fn is_bullet(&self, body: u32) -> bool {
        self.sweeps.runner(body).is_some_and(|runner| runner.is_bullet)
    }

    fn is_driven(&self, body: u32) -> bool {
        !self.bodies.is_dynamic(body) || self.joints.links.first_of(body).is_some()
    }

    /// Whether a body is put back where it meets `other`.
    fn yields(&self, body: u32, other: u32) -> bool {
        match [body, other].map(|body| self.bodies.records[body].kind) {
            [BodyKind::Dynamic, BodyKind::Kinematic] => true,
            [BodyKind::Dynamic, BodyKind::Dynamic] => {
                !self.is_driven(body) && (self.is_bullet(body) || self.is_driven(other))
            }
            _ => false,
        }
    }

    fn path(&self, body: u32) -> Path<S> {
        let start = self.bodies.centered(body, self.bodies.records[body].pose_before(self.journal.step()));
        let until = self.sweeps.runner(body).map_or(Scalar::ONE, |runner| runner.until);
        Path { start, end: self.bodies.rows.poses.get(body), until }
    }

    /// Whether a pair has moved so far against each other that contacts may part it the wrong way.
    #[inline]
    fn is_at_risk(&self, pair: u32, ends: [u32; 2]) -> bool {
        let [from, to] = ends.map(|body| self.bodies.shifts[body as usize]);
        let closing = (to.travel - from.travel).length() + from.swing + to.swing;
        // Nothing comes out of the far side of a half-space, but it should not be found deep inside one either.
        let outruns = |depths: [S::Scalar; 2]| {
            let [a, b] = depths.map(|depth| if depth < Scalar::INFINITY { depth } else { Scalar::ZERO });
            closing > (a + b) * of(SWEEP_SHARE)
        };
        let depth_of = |index: u32| self.bodies.colliders[index as usize].size.depth;
        let runs_through = |body: u32| self.sweeps.runner(body).is_none_or(|runner| runner.until == Scalar::ONE);
        let pass_wide = || {
            let [a, b] = ends.map(|body| (self.bodies.rows.poses.get(body), self.bodies.rows.extents.get(body)));
            let end = b.0.position - a.0.position;
            let way = Segment::<S> { start: end - (to.travel - from.travel), end };
            way.point_at(way.nearest_parameter(S::Vector::ZERO)).length() > a.1.outer_radius + b.1.outer_radius
        };
        // Most fly side by side, and that shows without a look at the pair.
        outruns([self.bodies.rows.extents.get(ends[0]).depth, Scalar::ZERO])
            && !(ends.into_iter().all(runs_through) && (pass_wide() || self.pairs.has_stayed_apart(pair, self.bodies)))
            && outruns(self.pairs.records[pair].colliders.map(depth_of))
    }

    /// Has the dynamic bodies looked at that `body` may have passed and that are `wanted`.
    fn alert(&mut self, body: u32, wanted: impl Fn(&Self, u32) -> bool) {
        for (pair, other) in self.pairs.links.of(body) {
            if self.is_at_risk(pair, [body, other]) && self.bodies.is_dynamic(other) && wanted(self, other) {
                self.sweeps.enqueue(other);
            }
        }
    }

    fn first_meeting(&self, body: u32) -> Option<Meeting<S>> {
        let mut first: Option<Meeting<S>> = None;
        for (pair, other) in self.pairs.links.of(body).filter(|&(pair, other)| self.is_at_risk(pair, [body, other])) {
            let mut colliders = self.pairs.records[pair].colliders;
            if !self.yields(body, other) || is_dropping(colliders, self.pairs, self.scene, self.bodies) {
                continue;
            }
            if self.bodies.colliders[colliders[0] as usize].body != body {
                colliders.reverse();
            }
            // Both move until the first of them stands.
            let paths = [self.path(body), self.path(other)];
            let (early, late) = (paths[0].until.at_most(paths[1].until), paths[0].until.at_least(paths[1].until));
            let spans = [[Scalar::ZERO, early], [early, late]].into_iter().filter(|[from, to]| from < to);
            let meeting = spans.into_iter().find_map(|span| self.meet(colliders, &paths, span));
            if meeting.is_some_and(|found| first.is_none_or(|first| found.landing.fraction < first.landing.fraction)) {
                first = meeting;
            }
        }
        first
    }

    /// Sweeps one collider past the other, which is held as it is turned at the end of the span of time.
    fn meet(&self, colliders: [u32; 2], paths: &[Path<S>; 2], [from, to]: [S::Scalar; 2]) -> Option<Meeting<S>> {
        let flights =
            [0, 1].map(|end| flight_of(colliders[end], [paths[end].at(from), paths[end].at(to)], self.bodies));
        let swings = flights.map(|flight| flight.start.rotation.chord(flight.end.rotation) * flight.reach);
        let records = colliders.map(|index| &self.bodies.colliders[index as usize]);
        // The smaller one is the cheaper to sweep, unless holding the other would hide how that turns.
        let matters = |end: usize| swings[end] > swings[1 - end].at_least(records[1 - end].size.depth * of(0.25));
        let is_smaller = records[1].size.outer_radius < records[0].size.outer_radius;
        let can_fly = |end: usize| records[end].size.depth < Scalar::INFINITY;
        let choose = |is_second: bool| usize::from(!can_fly(0) || can_fly(1) && is_second);
        let (turning, smaller) = (choose(matters(1) || !matters(0) && is_smaller), choose(is_smaller));
        let sweep = |moving: usize| {
            let (flight, held) = (flights[moving], flights[1 - moving]);
            let start =
                Pose::new(flight.start.position + (held.end.position - held.start.position), flight.start.rotation);
            let seen = (colliders[moving], &Flight { start, ..flight });
            Some((moving, self.scene.land(seen, (colliders[1 - moving], held.end * held.offset), Scalar::ONE)?))
        };
        // Shapes that touch from the start are told apart by the core of the swept one, and a large one's may be far off.
        let (moving, landing) = sweep(turning).or_else(|| (smaller != turning).then(|| sweep(smaller))?)?;
        let mut poses = flights.map(|flight| flight.at(landing.fraction));
        if moving == turning {
            poses[1 - moving].rotation = flights[1 - moving].end.rotation;
        }
        let normal = if moving == 0 { landing.normal } else { -landing.normal };
        let landing = Landing { fraction: from + (to - from) * landing.fraction, normal, ..landing };
        Some(Meeting { other: records[1].body, landing, poses, is_batted: moving == 1 && matters(1) })
    }

    fn resolve(&mut self, body: u32, Meeting { other, landing, poses: [own, theirs], is_batted }: Meeting<S>) {
        let (gives_way, end) = (self.bodies.is_dynamic(other), self.bodies.rows.poses.get(other));
        let [mass, other_mass] = [body, other].map(|body| self.bodies.details[body as usize].mass);
        let travel = |body: u32| self.bodies.shifts[body as usize].travel.length();
        let is_slow = !self.is_bullet(other) || travel(other) * of(MUCH_HEAVIER) < travel(body);
        if !self.is_driven(other) && (!is_slow || other_mass < mass * of(MUCH_HEAVIER)) {
            self.put_back(body, own, landing.fraction);
            return self.put_back(other, theirs, landing.fraction);
        }
        let carried = match is_batted {
            true => end * theirs.inverse_times(own),
            false => Pose::new(own.position + (end.position - theirs.position), own.rotation),
        };
        let path = [self.path(body).start, self.within_locks(body, own, carried)];
        let stop = first_landing(body, path, self.bodies, (self.scene, self.pairs, self.joints));
        self.put_back(body, stop.map_or(path[1], |(_, pose)| pose), landing.fraction);
        // One that its contacts have failed to hold would be stopped here in every step, and never slow down.
        if !gives_way || landing.is_last_resort && !self.is_bullet(other) && other_mass >= mass * of(MUCH_HEAVIER) {
            let (before, mut theirs) = (self.bodies.rows.velocities.get(body), self.bodies.rows.velocities.get(other));
            let fall = if gives_way { (Vector::ZERO, Scalar::ZERO) } else { self.fall };
            let velocity =
                landed(body, before, (landing, theirs.at(path[1].position - end.position)), fall, self.bodies);
            self.bodies.rows.velocities.set(body, velocity);
            if gives_way && self.bodies.is_awake(other) {
                let impulse = (before.linear - velocity.linear) * mass;
                theirs.linear += impulse.scale(self.bodies.rows.masses.get(other).inverse_mass);
                self.bodies.rows.velocities.set(other, theirs);
            }
        }
    }

    /// What the locks of a body leave of a move.
    fn within_locks(&self, body: u32, from: Pose<S>, to: Pose<S>) -> Pose<S> {
        let (locked, locked_spin) = self.bodies.details[body as usize].options.locks.axes::<S>();
        let position =
            carom_math::Packed::from_fields(|axis| [to, from][usize::from(locked[axis] > Scalar::ZERO)].position[axis]);
        Pose {
            position,
            rotation: if locked_spin.length() > Scalar::ZERO { from.rotation } else { to.rotation.normalize() },
        }
    }

    /// Has a body end with its center of mass at `center`, and stand there from `time` on.
    fn put_back(&mut self, body: u32, center: Pose<S>, time: S::Scalar) {
        let (Path { start, end, .. }, step) = (self.path(body), self.journal.step());
        if self.bodies.records[body].moved_in != step {
            self.journal.pending.moved.push(self.journal.about(body, self.bodies));
            let record = &mut self.bodies.records[body];
            (record.previous, record.moved_in) = (record.pose, step);
        }
        let (extent, velocity) =
            (self.bodies.rows.extents.get(body), turned_back(body, [end.rotation, center.rotation], self.bodies));
        let origin = Pose::new(center.position - center.rotation * extent.center, center.rotation);
        self.bodies.place(body, origin, center, self.scene);
        self.bodies.rows.velocities.set(body, velocity);
        let swing = center.rotation.chord(start.rotation) * extent.reach;
        self.bodies.shifts[body as usize] = Shift { travel: center.position - start.position, swing };
        self.sleepers.disturbed.push(body);

        self.sweeps.stopped += 1;
        let runner = self.sweeps.enqueue(body);
        (runner.until, runner.setbacks) = (runner.until.at_most(time), runner.setbacks.saturating_add(1));
        if runner.is_bullet && runner.setbacks <= MOST_SETBACKS {
            self.alert(body, Self::is_bullet);
        }
    }
}
