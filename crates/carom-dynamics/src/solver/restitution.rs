//! Bounces, played out before a substep in the order in which they happen.
//!
//! Touching bodies are far softer where they meet than within, so an impact runs from one to the next, as in Newton's
//! cradle. Each round takes all impacts that come first for their bodies, and solves them together, which keeps a
//! symmetric scene symmetric (Smith and others, "Reflections on Simultaneous Impact"). A round follows Poisson's law: it
//! stops the approach, with friction, and then gives a share of that impulse again. The solver is left no approach to
//! stop.

use super::Linked;
use crate::WorldSpace;
use crate::bodies::{NONE, Response, SharedRows, Velocity};
use crate::constants::{SHORTEST_BOUNCE, TOUCH_SHARE};
use crate::constraints::contact::{Contact, ContactKind, at_point, to_contact};
use crate::constraints::{Linkage, Timing, note};
use crate::contacts::{History, Moment};
use crate::crew::{Crew, Outputs};
use crate::graph::{Bundle, each_bundle};
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::{Grow, Zeroable, of};
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space};

/// After so many rounds in a substep the solver has the rest.
const MOST_ROUNDS: usize = 256;

/// Sweeps over the impacts of a round. They end sooner once no speed changes by more than this share of the approach.
const MOST_SWEEPS: usize = 64;
const SETTLED: f64 = 1e-4;

/// So many sweeps may change a body's velocity in a step. One that is jammed would bounce for ever.
const MOST_WORK: u32 = 1024;

/// Scratch, for the length of a substep.
pub(super) struct Restitution<S: Space> {
    /// The bodies that have bounced, and what that has done to each.
    pub bodies: Vec<u32>,
    bounces: Vec<Bounce<S>>,
    /// For each body, its place among them, or [`NONE`].
    places: Vec<u32>,
    /// Contacts that may be struck.
    seeds: Outputs<Vec<u32>>,
    /// The pairs to look at in the next round.
    pairs: Vec<u32>,
    impacts: Vec<Impact<S>>,
    /// For each body, the sweeps that it has had in this step; and the bodies that have had any.
    work: Vec<u32>,
    worked: Vec<u32>,
}

impl<S: Space> Default for Restitution<S> {
    fn default() -> Self {
        let (bodies, bounces, places, seeds, pairs, impacts, work, worked) = Default::default();
        Self { bodies, bounces, places, seeds, pairs, impacts, work, worked }
    }
}

#[derive(Clone, Copy)]
struct Bounce<S: Space> {
    /// Of the velocity.
    change: Velocity<S>,
    /// What the body still moves by its old velocities, beyond where the new one would take it in the whole substep.
    lead: Velocity<S>,
    /// Since the substep began: of its last impact, and of the first that this round has for it.
    last: S::Scalar,
    first: S::Scalar,
}

/// A contact that is struck, or that holds up a body which is.
struct Impact<S: Space> {
    index: u32,
    ends: [u32; 2],
    contact: Contact<S>,
    responses: [Response<S>; 2],
    /// Since the substep began, and how much later still counts as the same time.
    time: S::Scalar,
    blur: S::Scalar,
    /// Of its fastest point; 0 for one that only holds up.
    speed: S::Scalar,
    /// A velocity is that of half a substep before its position. By the time of impact this is added along the normal.
    lag: S::Scalar,
    /// For each point; its mass is 0 unless it touches at that time.
    masses: S::CornerScalars,
    impulses: S::CornerScalars,
    least: S::CornerScalars,
    grip: S::Angular,
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Bundle<W, ContactKind> {
    /// Lists the contacts that may be fast enough to bounce.
    #[inline(never)]
    fn find_impacts(&self, contacts: &[u32], rows: &SharedRows<'_, S>, timing: &Timing<S>, seeds: &mut Vec<u32>) {
        let (contact, bouncy) = (&self.kept, self.kept.restitution.greater(Scalar::ZERO));
        if bouncy.any() {
            let relative = contact.relative(self.ends.gather(&rows.velocities));
            let (closing, least) = (contact.closing(relative), W::Scalar::splat(timing.bounce_speed));
            let glances = relative.linear.length().greater(least) & contact.load().equal(Scalar::ZERO);
            note(seeds, contacts, bouncy & (closing.greater(least) | glances & closing.greater(Scalar::ZERO)));
        }
    }
}

impl<S: WorldSpace> Restitution<S> {
    /// Before a tier is solved.
    pub fn begin(&mut self) {
        self.worked.drain(..).for_each(|body| self.work[body as usize] = 0);
    }

    /// Plays out the bounces of a tier in the coming substep, and says whether there were any.
    #[inline(never)]
    pub fn run(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>, timing: &Timing<S>, crew: &Crew) -> bool {
        let (rows, tier) = (&linked.bodies.rows.shared(crew), moment.tier.unwrap_or(0) as usize);
        each_bundle!(crew, linked.contacts.graph.tiers.get_mut(tier), &mut self.seeds, |bundle, owners, seeds| {
            bundle.find_impacts(owners, rows, timing, seeds);
        });
        self.pairs.extend(self.seeds.drain().map(|contact| linked.contacts.pair_of(contact)));
        // Their order so far depends on the width of the lanes.
        self.pairs.sort_unstable();
        let rounds = (0..MOST_ROUNDS).take_while(|_| self.round(moment, linked, timing)).count();
        self.pairs.clear();
        rounds > 0
    }

    fn round(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>, timing: &Timing<S>) -> bool {
        let mut impacts = core::mem::take(&mut self.impacts);
        impacts.extend(self.take_contacts(linked).filter_map(|index| self.impact(index, None, moment, linked, timing)));
        self.pairs.clear();
        self.pairs.extend(impacts.iter().map(|impact| linked.contacts.pair_of(impact.index)));
        self.keep_the_first(&mut impacts, moment, linked);
        self.add_supports(&mut impacts, moment, linked, timing);
        let is_struck = !impacts.is_empty();

        impacts.iter().for_each(|impact| impact.note_blow(moment, linked));
        self.settle(&mut impacts, linked);
        for impact in &mut impacts {
            let share = if impact.speed > Scalar::ZERO { impact.contact.restitution } else { Scalar::ZERO };
            impact.least = impact.impulses.zip_fields(impact.impulses, |impulse, _| impulse + impulse * share);
        }
        if impacts.iter().any(|impact| impact.least != impact.impulses) {
            self.settle(&mut impacts, linked);
        }
        for Impact { index, impulses, .. } in impacts.drain(..) {
            let history = &mut linked.contacts.encounters.of(linked.contacts.pair_of(index)).history;
            history
                .iter_mut()
                .for_each(|it| it.impulse = impulses.fields().iter().fold(it.impulse, |sum, &it| sum + it));
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
        self.impacts = impacts;
        is_struck
    }

    /// The contacts of the pairs to look at.
    fn take_contacts<'a>(&'a self, linked: &'a Linked<'_, S>) -> impl Iterator<Item = u32> + 'a {
        let mut last = NONE;
        let pairs = self.pairs.iter().filter(move |&&pair| core::mem::replace(&mut last, pair) != pair);
        pairs.flat_map(|&pair| linked.contacts.of(pair, linked.pairs))
    }

    fn bounce_of(&self, body: u32) -> Bounce<S> {
        let known = self.places.get(body as usize).and_then(|&place| self.bounces.get(place as usize));
        let (change, lead, last) = Zeroable::zeroed();
        known.copied().unwrap_or(Bounce { change, lead, last, first: Scalar::INFINITY })
    }

    fn bounce_mut(&mut self, body: u32) -> &mut Bounce<S> {
        if *self.places.grow_to(body, NONE) == NONE {
            self.bounces.push(self.bounce_of(body));
            self.places[body as usize] = self.bodies.len() as u32;
            self.bodies.push(body);
        }
        &mut self.bounces[self.places[body as usize] as usize]
    }

    /// A contact that bounces in this substep; or with `holds_at`, one that holds a body up at that time.
    fn impact(
        &self,
        index: u32,
        holds_at: Option<S::Scalar>,
        moment: &Moment<S>,
        Linked { bodies, pairs, contacts, .. }: &Linked<'_, S>,
        timing: &Timing<S>,
    ) -> Option<Impact<S>> {
        let (contact, ends) = (contacts.graph.get(index), pairs.links.bodies(contacts.pair_of(index)));
        if ends.into_iter().any(|body| self.work.get(body as usize).is_some_and(|&work| work > MOST_WORK)) {
            return None;
        }
        let is_dead = contact.restitution == Scalar::ZERO;
        if is_dead && holds_at.is_none() {
            return None;
        }
        let (centers, bounces) = (moment.centers_of(ends, bodies), ends.map(|body| self.bounce_of(body)));
        let (zero, substep, axes) = (S::Scalar::ZERO, moment.substep, contact.axes());
        let touch = timing.slop(contact.half_thickness) * of(TOUCH_SHARE);
        let responses = ends.map(|body| moment.response_of(body, bodies));
        let fall =
            |end: usize| bodies.rows.drives.get(ends[end]).acceleration(responses[end].inverse_mass, timing.gravity);
        let pull = contact.normal.dot(fall(1) - fall(0));
        let relative = contact.relative(ends.map(|body| bodies.rows.velocities.get(body)));
        let mut speeds = to_contact::<S>(&axes, relative);
        speeds[0] += pull * substep;
        // The gaps now, and those at which the present velocities would have set out to be where the bodies are.
        let opening = contact.opening_since_made(centers);
        let led = opening + to_contact::<S>(&axes, contact.relative(bounces.map(|bounce| bounce.lead)));
        let at = |point: S::Vector, opening: S::Vector| point[0] + at_point::<S>(point, opening);

        let (mut time, mut speed) = (holds_at.unwrap_or(S::Scalar::INFINITY), zero);
        for (point, _) in contact.loaded_points().filter(|_| holds_at.is_none()) {
            let closing = -at_point::<S>(point, speeds);
            if closing > zero && at(point, opening).at_most(at(point, led)) < closing * substep + touch {
                (time, speed) = (time.at_most(at(point, led) / closing), speed.at_least(closing));
            }
        }
        let is_grounded = ends.into_iter().any(|body| !bodies.is_dynamic(body));
        let takes_part = match holds_at {
            Some(_) => is_dead || is_grounded && contact.load() > zero,
            None => {
                // A fast body that only glances bounces too, unless it would be back at once.
                let lasts = speed * contact.restitution > (-pull).at_least(zero) * substep * of(SHORTEST_BOUNCE);
                let glances = relative.linear.length() > timing.bounce_speed && contact.load() == zero;
                lasts && (speed > timing.bounce_speed || glances)
            }
        };
        let latest = time.at_least(zero);
        let masses = S::CornerScalars::from_fields(|number| {
            let point = contact.points.as_ref()[number];
            let linkage = Linkage { arms: &[0, 1].map(|end| contact.arm_to(point, end)), responses: &responses };
            let touches = at(point, led) + at_point::<S>(point, speeds) * latest <= touch;
            if takes_part && touches { linkage.mass_for(linkage.compliance(contact.normal)) } else { zero }
        });
        let time = latest.at_least(bounces[0].last).at_least(bounces[1].last).at_most(substep);
        let lag = if holds_at.is_none() { pull * (substep * of(0.5) + time) } else { zero };
        let (impulses, least, grip) = Zeroable::zeroed();
        let blur = touch / speed;
        let impact = Impact { index, ends, contact, responses, time, blur, speed, lag, masses, impulses, least, grip };
        (masses != Zeroable::zeroed() && speed.all_finite()).then_some(impact)
    }

    /// Leaves those that no other impact of their bodies comes before.
    fn keep_the_first(&mut self, impacts: &mut Vec<Impact<S>>, moment: &Moment<S>, linked: &Linked<'_, S>) {
        let pushed = |impact: &Impact<S>| impact.ends.into_iter().filter(|&body| moment.pushes(body, linked.bodies));
        impacts.iter().flat_map(pushed).for_each(|body| self.bounce_mut(body).first = Scalar::INFINITY);
        for impact in &*impacts {
            for body in pushed(impact) {
                let bounce = self.bounce_mut(body);
                bounce.first = bounce.first.at_most(impact.time);
            }
        }
        impacts.retain(|impact| pushed(impact).all(|body| impact.time <= self.bounce_of(body).first + impact.blur));
    }

    /// Adds what the struck bodies lean on, so that a ball bounces on a light tray as it does on the table below. Has
    /// the pairs of all these bodies looked at in the next round.
    fn add_supports(
        &mut self,
        impacts: &mut Vec<Impact<S>>,
        moment: &Moment<S>,
        linked: &Linked<'_, S>,
        timing: &Timing<S>,
    ) {
        let (Linked { bodies, pairs, contacts, .. }, struck, mut done) = (linked, impacts.len(), 0);
        while let Some(&Impact { ends, time, .. }) = impacts.get(done) {
            for body in ends.into_iter().filter(|&body| moment.pushes(body, bodies)) {
                // Each body is taken up once.
                let bounce = self.bounce_mut(body);
                let is_new = core::mem::replace(&mut bounce.first, -S::Scalar::ONE) >= Scalar::ZERO;
                bounce.last = bounce.last.at_least(time);
                self.pairs
                    .extend(pairs.links.of(body).map(|(pair, _)| pair).filter(|&it| pairs.first_contact(it).is_some()));
                let links = pairs.links.of(body).filter(|_| is_new && done < struck);
                for index in links.flat_map(|(pair, _)| contacts.of(pair, pairs)) {
                    let support = self.impact(index, Some(time), moment, linked, timing);
                    impacts.extend(support.filter(|_| impacts.iter().all(|known| known.index != index)));
                }
            }
            done += 1;
        }
    }

    /// Gauss-Seidel, until no point closes and none has less than its least impulse.
    fn settle(&mut self, impacts: &mut [Impact<S>], linked: &mut Linked<'_, S>) {
        for _ in 0..MOST_SWEEPS {
            let mut has_changed = false;
            for impact in &mut *impacts {
                let before = impact.ends.map(|body| linked.bodies.rows.velocities.get(body));
                let Some(after) = impact.solve(before, linked.contacts.surface(impact.index).run) else { continue };
                for end in (0..2).filter(|&end| impact.responses[end] != Zeroable::zeroed()) {
                    let (bounce, change) = (self.bounce_mut(impact.ends[end]), after[end] - before[end]);
                    (bounce.change, bounce.lead) = (bounce.change + change, bounce.lead - change * impact.time);
                    linked.bodies.rows.velocities.set(impact.ends[end], after[end]);
                    let work = self.work.grow_to(impact.ends[end], 0);
                    self.worked.extend((*work == 0).then_some(impact.ends[end]));
                    *work += 1;
                }
                has_changed = true;
            }
            if !has_changed {
                break;
            }
        }
    }

    /// What the bounces have added to the velocities.
    pub fn changes(&self) -> impl Iterator<Item = (u32, Velocity<S>)> {
        self.bodies.iter().copied().zip(self.bounces.iter().map(|bounce| bounce.change))
    }

    /// The spin of each body that has bounced, or its mean in this substep if that is faster. One impact may stop the spin
    /// that another has made, and between them the contacts do not turn.
    pub fn spins(&self, moment: &Moment<S>, linked: &Linked<'_, S>) -> impl Iterator<Item = (u32, S::Angular)> {
        self.bodies.iter().zip(&self.bounces).map(|(&body, bounce)| {
            let last = linked.bodies.rows.velocities.get(body).angular;
            let mean = last + bounce.lead.angular * (S::Scalar::ONE / moment.substep);
            (body, if mean.length_squared() > last.length_squared() { mean } else { last })
        })
    }

    /// Ends the substep's bounces, and hands over how much farther each body has come by its old velocity, so that it
    /// turns round at the surface. One that this would take into something else, pull from its joints, or give another
    /// inertia, turns early.
    pub fn finish(&mut self, moment: &Moment<S>, linked: &Linked<'_, S>, mut lead: impl FnMut(u32, Pose<S>)) {
        let Linked { bodies, pairs, contacts, joints, .. } = linked;
        let is_clear = |this: &Self, pair: u32| {
            let (ends, time) = (pairs.links.bodies(pair), moment.substep);
            let (centers, plain) =
                (moment.centers_of(ends, bodies), ends.map(|it| bodies.rows.velocities.get(it) * time));
            let led = [0, 1].map(|end| plain[end] + this.bounce_of(ends[end]).lead);
            contacts.of(pair, pairs).map(|index| contacts.graph.get(index)).all(|contact| {
                let [plain, led] = [plain, led].map(|moves| contact.gap_at(centers, moves));
                led >= plain.at_most(Scalar::ZERO) - contact.half_thickness * of(0.05)
            })
        };
        for place in 0..self.bodies.len() {
            let body = self.bodies[place];
            let whirls = bodies.rows.masses.get(body).whirls(self.bounces[place].lead.angular);
            if whirls
                || joints.links.first_of(body).is_some()
                || !pairs.links.of(body).all(|(pair, _)| is_clear(self, pair))
            {
                self.bounces[place].lead = Zeroable::zeroed();
            }
        }
        for (body, bounce) in self.bodies.drain(..).zip(self.bounces.drain(..)) {
            self.places[body as usize] = NONE;
            lead(body, bounce.lead.over(Scalar::ONE));
        }
    }
}

impl<S: WorldSpace> Impact<S> {
    fn note_blow(&self, moment: &Moment<S>, Linked { bodies, contacts, .. }: &mut Linked<'_, S>) {
        let velocities = self.ends.map(|body| bodies.rows.velocities.get(body));
        let centers = self.ends.map(|body| moment.center_of(body, bodies));
        let blow = contacts.blow(self.index, self.ends, (velocities, centers), bodies, moment.substep);
        let history = &mut contacts.encounters.of(contacts.pair_of(self.index)).history;
        history.get_or_insert(History::new(velocities)).note(Some(blow));
    }

    /// One sweep over its points, and its friction. `None` if that changes too little to matter.
    fn solve(&mut self, before: [Velocity<S>; 2], run: S::Angular) -> Option<[Velocity<S>; 2]> {
        let (Self { contact, responses, .. }, mut velocities, mut impulses) = (&*self, before, self.impulses);
        let (mut load, mut change) = (S::Scalar::ZERO, S::Scalar::ZERO);
        for (number, &point) in contact.points.as_ref().iter().enumerate() {
            let (mass, impulse) = (self.masses.fields()[number], &mut impulses.fields_mut()[number]);
            if mass > Scalar::ZERO {
                let linkage = Linkage { arms: &[0, 1].map(|end| contact.arm_to(point, end)), responses };
                let speed = linkage.relative(velocities).linear.dot(contact.normal) + self.lag;
                let added = (-mass * speed).at_least(self.least.fields()[number] - *impulse);
                velocities = linkage.apply(velocities, contact.normal * added, Zeroable::zeroed());
                *impulse += added;
                (load, change) = (load + *impulse, change + added.abs());
            }
        }
        let (axes, linkage) = (contact.axes(), Linkage { arms: &contact.arms, responses });
        let Velocity { linear, angular } = linkage.relative(velocities);
        let slip = S::grip_from_world(&axes, linear, angular) + run;
        let grip = S::hold(self.grip, slip, &S::grip_mass(&axes, &linkage), contact.friction * load, contact.radius);
        let (slide, twist) = S::grip_to_world(&axes, grip - self.grip);
        let velocities = linkage.apply(velocities, slide, twist);
        let matters = change + slide.length() > load * of(SETTLED) && velocities.all_finite();
        matters.then(|| {
            (self.impulses, self.grip) = (impulses, grip);
            velocities
        })
    }
}
