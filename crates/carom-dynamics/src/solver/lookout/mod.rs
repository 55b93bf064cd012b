//! Collides pairs again between substeps, so that contacts stay right for what moves or turns fast.
//!
//! A pair is collided again when its manifold wears out, or its time of impact comes. Both are foreseen from the
//! velocities. A body that *strays* from those, because something has pushed it, has all its pairs looked at anew.
//!
//! It may then run into a body that sleeps or is in another tier. That *guest* goes its way and takes no impulse. But
//! the two islands are joined afterwards, and solved again.

mod guests;
mod strays;

use super::Linked;
use crate::WorldSpace;
use crate::bodies::{Bodies, Velocity};
use crate::constants::{CALM_NEED, LATE_DEPTH};
use crate::constraints::{Constraint, Context, Notes, Timing};
use crate::contacts::{self, Approach, Encounter, History, Moment};
use crate::crew::{Crew, SharedTable};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Real, Scalar, Space};

/// How often a body is looked after within a substep, and how often its contacts then push.
const MOST_GUARDS: usize = 4;
const GUARD_PASSES: usize = 4;

/// Scratch, for the length of one tier.
pub(super) struct Lookout<S: Space> {
    /// The bodies whose pairs are yet to be looked at.
    strays: Vec<u32>,
    /// The same for those that a heap has only jostled, which are looked after only against what is not in it.
    jostled: Vec<u32>,
    /// Both kinds, with the velocities that they have moved at.
    moved: Vec<(u32, S::Vector)>,
    /// The bodies that turn so far in this substep that their inertia is another.
    pub whirling: Vec<u32>,
    /// What the next warm start lacks, since contacts have changed or bodies have bounced.
    pub owed: Vec<(u32, Velocity<S>)>,
    /// Those of contacts that have been replaced.
    pub needs: Vec<(u32, [f32; 2])>,
    /// The bodies that are next to the tier and move, but not by its movers; each with the velocity that it ends with. In order.
    guests: Vec<(u32, Velocity<S>)>,
    /// The kinematic ones that do. In order.
    drivers: Vec<u32>,
    /// The places of the tier's encounters, how many of all have been sorted into that, and when the first is due.
    encounters: Vec<u32>,
    sorted: usize,
    next: S::Scalar,
    due: Vec<u32>,
    contacts: Vec<u32>,
    links: Vec<(bool, u32)>,
    others: Vec<u32>,
    depths: Vec<S::Scalar>,
}

impl<S: Space> Default for Lookout<S> {
    fn default() -> Self {
        let (strays, owed, needs, guests, drivers, encounters, sorted, due, contacts, links, others, depths) =
            Default::default();
        Self {
            strays,
            jostled: Vec::new(),
            moved: Vec::new(),
            whirling: Vec::new(),
            owed,
            needs,
            guests,
            drivers,
            encounters,
            sorted,
            next: Scalar::ZERO,
            due,
            contacts,
            links,
            others,
            depths,
        }
    }
}

/// Whether a pair is the concern of the tier that is being solved.
fn is_solved<S: WorldSpace>(pair: u32, moment: &Moment<S>, linked: &Linked<'_, S>) -> bool {
    linked.pairs.links.bodies(pair).into_iter().any(|body| moment.pushes(body, linked.bodies))
}

fn jostles<S: WorldSpace>(body: u32, other: u32, bodies: &Bodies<S>) -> bool {
    bodies.is_packed(body) && bodies.is_packed(other)
}

impl<S: WorldSpace> Lookout<S> {
    /// Before a tier is solved. What an earlier attempt has done to its pairs is put right by colliding them at once.
    pub fn begin(&mut self, (drivers, strays): (&[u32], &[u32]), moment: &Moment<S>, linked: &mut Linked<'_, S>) {
        self.drivers.clear();
        self.drivers.extend_from_slice(drivers);
        self.encounters.clear();
        self.strays.clear();
        self.jostled.clear();
        self.moved.clear();
        (self.sorted, self.next) = (0, Scalar::ZERO);
        for &body in
            strays.iter().filter(|&&body| moment.pushes(body, linked.bodies) || !linked.bodies.is_dynamic(body))
        {
            for (pair, _) in linked.pairs.links.of(body).filter(|&(_, other)| !jostles(body, other, linked.bodies)) {
                // All others have just been collided for these velocities.
                let is_recycled =
                    linked.pairs.first_contact(pair).is_some() && linked.contacts.encounters.get(pair).is_none();
                self.due.extend((is_recycled && is_solved(pair, moment, linked)).then_some(pair));
            }
        }
        self.schedule(moment, linked);
        self.due.clear();
        self.sort(moment, linked);
        for &place in &self.encounters {
            let encounter = &mut linked.contacts.encounters.list[place as usize];
            // What tumbles has been foreseen for the long substeps of the lowest tier.
            let is_coarse = moment.tier > Some(0) && encounter.pace > Scalar::ZERO;
            if encounter.history.take().is_some() || encounter.seen > Scalar::ZERO || is_coarse {
                encounter.due = Scalar::ZERO;
            } else {
                let (pair, pace) = (encounter.pair, encounter.pace);
                ask(&mut self.needs, pair, pace * moment.substep, moment, linked);
            }
        }
    }

    /// Takes up the encounters that have been added.
    fn sort(&mut self, moment: &Moment<S>, linked: &Linked<'_, S>) {
        let list = &linked.contacts.encounters.list;
        let added = core::mem::replace(&mut self.sorted, list.len())..list.len();
        self.encounters.extend(added.filter(|&place| is_solved(list[place].pair, moment, linked)).map(|it| it as u32));
    }

    /// Before a substep: collides the pairs that are due in it.
    pub fn look(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>, timing: &Timing<S>, crew: &Crew) {
        let end = moment.now + moment.substep * of(0.99);
        if !self.strays.is_empty() || !self.jostled.is_empty() {
            let Linked { bodies, pairs, .. } = &*linked;
            let links = self
                .jostled
                .drain(..)
                .filter(|&body| moment.pushes(body, bodies))
                .flat_map(|body| pairs.links.of(body));
            self.due.extend(links.filter(|&(_, other)| !bodies.is_packed(other)).map(|(pair, _)| pair));
            self.scout(moment, linked, crew);
            self.schedule(moment, linked);
            self.hasten(moment, linked);
            self.sort(moment, linked);
        } else if self.next >= end {
            return;
        }
        self.next = Scalar::INFINITY;
        for &place in &self.encounters {
            match &linked.contacts.encounters.list[place as usize] {
                encounter if encounter.due < end => self.due.push(encounter.pair),
                encounter => self.next = self.next.at_most(encounter.due),
            }
        }
        self.collide(moment, linked, timing, crew);
    }

    /// Adds the contacts that some bodies need now that their velocities have changed, and says whether there are any.
    pub fn add_contacts(
        &mut self,
        (bodies, is_prepared): (&[u32], bool),
        moment: &Moment<S>,
        linked: &mut Linked<'_, S>,
        (timing, crew): (&Timing<S>, &Crew),
    ) -> bool {
        let moment = &Moment { only_adds: true, ..*moment };
        linked.contacts.begun.clear();
        // They are looked at in full before the next substep.
        self.others.append(&mut self.strays);
        self.strays.extend_from_slice(bodies);
        self.scout(moment, linked, crew);
        self.strays.append(&mut self.others);
        self.strays.extend_from_slice(bodies);

        let mut due = core::mem::take(&mut self.due);
        due.retain(|&pair| self.time_left(pair, moment, linked) < moment.substep);
        self.due = due;
        self.collide_as(is_prepared, moment, linked, timing, crew);
        !linked.contacts.begun.is_empty()
    }

    /// After the soft pass, which has turned the bodies that are `pushed` far from their ways: keeps them from passing
    /// through what they had no contact with.
    pub fn guard(
        &mut self,
        pushed: &[u32],
        moment: &Moment<S>,
        linked: &mut Linked<'_, S>,
        tools: (&Timing<S>, &Crew),
    ) {
        let is_touched =
            |&body: &u32| linked.pairs.links.of(body).any(|(pair, _)| linked.contacts.is_loaded(pair, linked.pairs));
        for body in pushed.iter().copied().filter(is_touched) {
            self.judge_spin(body, linked.bodies.rows.velocities.get(body).angular, moment, linked.bodies);
        }
        for _ in 0..MOST_GUARDS {
            if !self.add_contacts((pushed, true), moment, linked, tools) {
                break;
            }
            let (Linked { bodies, pairs, contacts, .. }, list) = (&mut *linked, &mut self.contacts);
            let is_stopped = |pair: u32| contacts.begun.contains(&pair);
            let stopped = pushed.iter().filter(|&&body| pairs.links.of(body).any(|(pair, _)| is_stopped(pair)));
            let links = &mut self.links;
            links.clear();
            links.extend(
                stopped.flat_map(|&body| pairs.links.of(body)).map(|(pair, other)| (!bodies.is_dynamic(other), pair)),
            );
            // What cannot give way has the last word.
            links.sort_unstable();
            links.dedup();
            list.clear();
            list.extend(links.iter().flat_map(|&(_, pair)| contacts.of(pair, pairs)));
            let surfaces = bodies.census.has_surfaces().then(|| SharedTable::new(&mut contacts.surfaces, tools.1));
            let context = &Context { rows: bodies.rows.shared(tools.1), surfaces, timing: *tools.0 };
            for &contact in (0..GUARD_PASSES).flat_map(|_| &*list) {
                contacts.graph.alone(contact, |bundle| bundle.push(&[contact], context, &mut Notes::default()));
            }
        }
    }

    /// After the move: gives the contacts of the whirling bodies their present inertia. Through the old one they would spin a
    /// thin body about what is no longer its length, which takes far more energy.
    pub fn turn_contacts(&mut self, moment: &Moment<S>, Linked { bodies, pairs, contacts, .. }: &mut Linked<'_, S>) {
        for body in self.whirling.drain(..).filter(|&body| moment.pushes(body, bodies)) {
            for (pair, _) in pairs.links.of(body).filter(|&(pair, _)| pairs.first_contact(pair).is_some()) {
                let (end, response) =
                    (usize::from(pairs.links.bodies(pair)[1] == body), moment.response_of(body, bodies));
                contacts.each_of(pair, pairs, |graph, contact| {
                    graph.alone(contact, |bundle| {
                        let before = bundle.warmed(Zeroable::zeroed(), None)[end];
                        bundle.reweigh(end, response);
                        self.owed.push((body, bundle.warmed(Zeroable::zeroed(), None)[end] - before));
                    });
                });
            }
        }
    }

    /// Lists what a body needs whose contacts have just given it this spin.
    pub fn judge_spin(&mut self, body: u32, spin: S::Angular, moment: &Moment<S>, bodies: &Bodies<S>) {
        let rotation = moment.center_of(body, bodies).rotation;
        let colliders = bodies.colliders_of(body).map(|index| &bodies.colliders[index as usize]);
        let paces = colliders.filter(|collider| collider.size.reach > Scalar::ZERO).map(|collider| {
            let tumble = contacts::tumble::<S>(spin, &collider.size, rotation * collider.pose.rotation);
            contacts::pace::<S>(tumble.length(), spin.length())
        });
        let need = paces.fold(S::Scalar::ZERO, Scalar::at_least) * moment.substep;
        self.needs.extend((need > of(CALM_NEED)).then(|| (body, [need.to_f64() as f32; 2])));
    }

    fn collide(&mut self, moment: &Moment<S>, linked: &mut Linked<'_, S>, timing: &Timing<S>, crew: &Crew) {
        self.collide_as(moment.now > Scalar::ZERO, moment, linked, timing, crew);
    }

    /// Collides the pairs that are due. If the solver `is_prepared`, their contacts are then made ready for it.
    fn collide_as(
        &mut self,
        is_prepared: bool,
        moment: &Moment<S>,
        linked: &mut Linked<'_, S>,
        timing: &Timing<S>,
        crew: &Crew,
    ) {
        let mut due = core::mem::take(&mut self.due);
        let count = due.len();
        let goes_on = |history: History<S>| history.next_look(moment) < moment.now;
        due.retain(|&pair| linked.contacts.encounters.history(pair).is_none_or(goes_on));
        if due.len() < count {
            self.next = moment.now;
        }
        due.sort_unstable();
        let replaces = is_prepared && !moment.only_adds;
        self.depths.clear();
        for &pair in &due {
            self.welcome(pair, moment, linked);
            self.retire(pair, replaces, moment, linked, (timing, crew));
            self.depths.push(if replaces { depth(pair, moment, linked) } else { Scalar::INFINITY });
        }
        if !due.is_empty() {
            let Linked { bodies, pairs, contacts, scene, .. } = linked;
            contacts::collide(contacts, &due, pairs, &mut Vec::new(), (scene, bodies), moment, crew);
        }
        for (place, pair) in due.drain(..).enumerate() {
            self.judge_lateness(pair, self.depths[place], moment, linked);
            let &mut Encounter { due, pace, .. } = linked.contacts.encounters.of(pair);
            self.next = self.next.at_most(due);
            ask(&mut self.needs, pair, pace * moment.substep, moment, linked);
            if is_prepared {
                self.enlist(pair, moment, linked, (timing, crew));
            }
        }
        self.due = due;
        self.sort(moment, linked);
    }

    /// A pair that is found deeper than its old contacts were asks for more substeps, if those would have it collided sooner.
    fn judge_lateness(&mut self, pair: u32, known: S::Scalar, moment: &Moment<S>, linked: &Linked<'_, S>) {
        let (Linked { bodies, pairs, scene, .. }, late) = (linked, depth(pair, moment, linked) - known);
        let colliders = pairs.records[pair].colliders;
        let [a, b] = colliders.map(|index| bodies.colliders[index as usize].size.half_thickness);
        let need = (late.at_least(Scalar::ZERO) / (a.at_most(b) * of(LATE_DEPTH))).sqrt();
        if need > of(CALM_NEED) {
            let wear = moment.substep
                / Approach::new(colliders, moment, scene, bodies).lifetime(Scalar::INFINITY, true, bodies);
            ask(&mut self.needs, pair, need.at_most(wear), moment, linked);
        }
    }

    /// Notes what a pair's contacts have done. If they are `to_go`, also what they need, and takes them out of the warm
    /// start.
    fn retire(
        &mut self,
        pair: u32,
        to_go: bool,
        moment: &Moment<S>,
        linked: &mut Linked<'_, S>,
        tools: (&Timing<S>, &Crew),
    ) {
        let Linked { bodies, pairs, contacts, .. } = linked;
        let ends = pairs.links.bodies(pair);
        let first = || History::new(ends.map(|body| bodies.rows.approaches.get(body)));
        let mut history = contacts.encounters.of(pair).history.unwrap_or_else(first);
        if moment.now > Scalar::ZERO {
            let centers = ends.map(|body| moment.center_of(body, bodies));
            history.note(contacts.hardest_blow(pair, pairs, (history.velocities, centers), bodies, moment.substep));
        }
        if !moment.only_adds || !contacts.has_points(pair, pairs) {
            history.velocities = ends.map(|body| bodies.rows.velocities.get(body));
        }
        contacts.encounters.of(pair).history = Some(History { looks: history.looks + 1, ..history });
        if !to_go || pairs.first_contact(pair).is_none() {
            return;
        }
        self.contacts.clear();
        self.contacts.extend(contacts.of(pair, pairs));
        let centers = moment.centers_of(ends, bodies);
        let context = &Context { rows: bodies.rows.shared(tools.1), surfaces: None, timing: *tools.0 };
        for &contact in &self.contacts {
            let surface = contacts.surface(contact);
            contacts.graph.alone(contact, |bundle| {
                bundle.ends.list_above(bundle.needs_so_far(context), of(CALM_NEED), &mut self.needs);
                bundle.discount(centers);
                let given = bundle.warmed(Zeroable::zeroed(), Some(&surface));
                self.owed.extend(bundle.ends.pushed().map(|(end, body)| (body, given[end] * -S::Scalar::ONE)));
            });
        }
    }

    /// Makes the contacts of a pair ready for the passes, and puts them into the warm start.
    pub fn enlist(&mut self, pair: u32, moment: &Moment<S>, linked: &mut Linked<'_, S>, tools: (&Timing<S>, &Crew)) {
        let Linked { bodies, pairs, contacts, .. } = linked;
        let ends = pairs.links.bodies(pair);
        let centers = moment.centers_of(ends, bodies);
        let responses = ends.map(|body| moment.response_of(body, bodies));
        let starts = ends.map(|body| bodies.rows.poses.get(body));
        self.contacts.clear();
        self.contacts.extend(contacts.of(pair, pairs));
        for &contact in &self.contacts {
            let surface = contacts.surface(contact);
            contacts.graph.alone(contact, |bundle| {
                if !moment.only_adds || !bundle.is_prepared() {
                    bundle.resume([starts, centers], responses, tools.0);
                    let given = bundle.warmed(Zeroable::zeroed(), Some(&surface));
                    let pushed = bundle.ends.pushed().filter(|_| !moment.only_adds && moment.now > Scalar::ZERO);
                    self.owed.extend(pushed.map(|(end, body)| (body, given[end])));
                }
            });
        }
    }

    /// The pairs of the tier that have a contact with a guest which is dynamic.
    pub fn one_sided<'a>(&'a self, moment: &'a Moment<S>, linked: &'a Linked<'_, S>) -> impl Iterator<Item = u32> + 'a {
        let Linked { bodies, pairs, .. } = linked;
        let is_guest = |body: u32| bodies.is_dynamic(body) && !moment.pushes(body, bodies);
        self.pairs(linked).filter(move |&pair| {
            pairs.first_contact(pair).is_some() && pairs.links.bodies(pair).into_iter().any(is_guest)
        })
    }

    /// The pairs of the tier whose contacts have changed in it.
    pub fn pairs<'a>(&'a self, linked: &'a Linked<'_, S>) -> impl Iterator<Item = u32> + 'a {
        let encounters = self.encounters.iter().map(|&place| &linked.contacts.encounters.list[place as usize]);
        encounters.filter(|encounter| encounter.history.is_some()).map(|encounter| encounter.pair)
    }
}

/// Lists what a pair needs of its island's substeps, if that is worth a look.
fn ask<S: WorldSpace>(
    needs: &mut Vec<(u32, [f32; 2])>,
    pair: u32,
    need: S::Scalar,
    moment: &Moment<S>,
    linked: &Linked<'_, S>,
) {
    if need > of(CALM_NEED) {
        let body = linked.pairs.links.bodies(pair).into_iter().find(|&body| moment.pushes(body, linked.bodies));
        needs.extend(body.map(|body| (body, [need.to_f64() as f32; 2])));
    }
}

/// How deep a pair's contacts are; 0 if none overlaps.
fn depth<S: WorldSpace>(
    pair: u32,
    moment: &Moment<S>,
    Linked { bodies, pairs, contacts, .. }: &Linked<'_, S>,
) -> S::Scalar {
    let centers = moment.centers_of(pairs.links.bodies(pair), bodies);
    contacts
        .of(pair, pairs)
        .fold(Scalar::ZERO, |most, contact| contacts.graph.get(contact).depth_at(centers).at_least(most))
}
