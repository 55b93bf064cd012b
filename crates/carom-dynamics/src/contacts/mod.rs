//! Manifolds that are kept from step to step.
//!
//! A pair whose bodies have barely moved keeps its manifold, normal and arms, and only its gaps follow the bodies.
//! This is the contact recycling of Erin Catto's Box2D. Here the test runs in lanes, so a contact at rest never leaves
//! its bundle. It is also what keeps tall stacks standing: arms that followed every lean would feed it.
//!
//! | Module | Job |
//! |---|---|
//! | `renewal` | Collides pairs, and renews their contacts |
//! | `approach` | How a pair moves, and for how long its manifold holds |
//! | `foresight` | Manifolds at the time of impact |
//! | `encounters` | The pairs that are collided again within a step |
//! | `way_back` | Which side of a surface a shape belongs on |
//! | `seams`, `one_way` | Manifolds that are left out |
//! | `walls` | Those of a character with what is not dynamic |
//! | `news` | Events |

mod approach;
mod encounters;
mod foresight;
mod news;
mod one_way;
mod renewal;
#[cfg(feature = "serde")]
mod saved;
mod seams;
mod walls;
mod way_back;

use crate::WorldSpace;
use crate::bodies::{Bodies, NOBODY, NONE, chain};
use crate::constants::AHEAD;
use crate::constraints::contact::{Contact, ContactKind, PointIds, Surface};
use crate::crew::{Crew, Outputs, SharedTable};
use crate::graph::{Graph, each_bundle};
use crate::pairs::{PairState, Pairs};
use alloc::vec::Vec;
use carom_math::Scalar;
use carom_math::internal::reused;
use carom_math::internal::{Table, Zeroable, set_bits};
use carom_narrow::PartId;
use carom_narrow::internal::{Colliders, Slots};
use encounters::Encounters;
use news::News;
use renewal::{Bench, Change};
use seams::Seams;

pub(crate) use approach::{Approach, Moment, Placement, pace, tumble};
pub(crate) use encounters::{Encounter, History};
pub(crate) use news::report;

/// Each thread collides this many pairs before contacts begin and end. That bounds the memory for new ones.
const WAVE: usize = 1024;

/// So many stale contacts are worth a share of their own.
const STALE_GRAIN: usize = 256;

pub(crate) struct Contacts<S: WorldSpace> {
    pub graph: Graph<S, ContactKind>,
    records: Slots<Record>,
    /// By the index of the contact. It has no rows until a collider needs it, and then one for every contact.
    pub surfaces: Table<Surface<S>>,
    pub news: News,
    pub encounters: Encounters<S>,
    /// How many pairs the last step collided and swept, and how many manifolds it made at a time of impact.
    pub collided: usize,
    pub swept: usize,
    pub foreseen: usize,
    /// The pairs that have been given a new contact while contacts were only added.
    pub begun: Vec<u32>,
    /// The rest is scratch, kept for its allocations.
    due: Vec<u32>,
    listed: Outputs<Vec<u32>>,
    benches: Outputs<Bench<S>>,
    seams: Seams<S>,
}

reused!([S: WorldSpace] Contacts<S> { graph, records, surfaces, collided, swept, foreseen; news, encounters, begun, due, listed, benches, seams });

/// What a contact has besides its lane.
#[derive(Clone, Copy)]
struct Record {
    pair: u32,
    /// The pair's next contact, or [`NONE`]. Only a pair with a surface or a compound has several.
    next: u32,
    ids: PointIds,
    /// The part of each shape.
    parts: [PartId; 2],
}

impl<S: WorldSpace> Default for Contacts<S> {
    fn default() -> Self {
        let (graph, surfaces, news, encounters, begun, due, listed, benches, seams) = Default::default();
        let (collided, swept, foreseen) = Default::default();
        Self {
            graph,
            records: Slots::reserving(NOBODY as usize + 1),
            surfaces,
            news,
            encounters,
            collided,
            swept,
            foreseen,
            begun,
            due,
            listed,
            benches,
            seams,
        }
    }
}

/// Collides the pairs that have moved enough to need it, and begins, renews and ends their contacts. The
/// sleeping bodies that come to be touched are added to the `disturbed`.
#[inline(never)]
pub(crate) fn update<S: WorldSpace>(
    contacts: &mut Contacts<S>,
    pairs: &mut Pairs<S>,
    disturbed: &mut Vec<u32>,
    (scene, bodies): (&Colliders<S>, &mut Bodies<S>),
    start: &Moment<S>,
    crew: &Crew,
) {
    let mut due = core::mem::take(&mut contacts.due);
    due.clear();
    (contacts.collided, contacts.swept, contacts.foreseen) = (0, 0, 0);
    if bodies.census.has_surfaces() {
        contacts.surfaces.grow(contacts.records.open().0.len());
    }
    contacts.list_stale(bodies, crew);
    contacts.pairs_of_stale(pairs, &mut due, crew);
    pairs.list_due(bodies, &mut contacts.listed, crew);
    contacts.listed.append_to(&mut due);
    collide(contacts, &due, pairs, disturbed, (scene, bodies), start, crew);
    contacts.due = due;
}

/// The same for these pairs, at any moment of a step.
#[inline(never)]
pub(crate) fn collide<S: WorldSpace>(
    contacts: &mut Contacts<S>,
    due: &[u32],
    pairs: &mut Pairs<S>,
    disturbed: &mut Vec<u32>,
    (scene, bodies): (&Colliders<S>, &mut Bodies<S>),
    moment: &Moment<S>,
    crew: &Crew,
) {
    let mut benches = core::mem::take(&mut contacts.benches);
    for wave in due.chunks(WAVE * crew.threads()) {
        renewal::renew(wave, &mut benches, (contacts, pairs), (scene, bodies), moment, crew);
        benches.finish().for_each(|bench| contacts.apply(bench, pairs, disturbed, bodies, moment));
    }
    contacts.mute_seams(pairs, scene, bodies, moment.tier.is_some());
    (contacts.collided, contacts.benches) = (contacts.collided + due.len(), benches);
}

impl<S: WorldSpace> Contacts<S> {
    /// Calls `visit` with each contact of a pair.
    pub fn each_of(&mut self, pair: u32, pairs: &Pairs<S>, mut visit: impl FnMut(&mut Graph<S, ContactKind>, u32)) {
        let first = pairs.first_contact(pair).unwrap_or(NONE);
        chain(first, |contact| self.records[contact].next).for_each(|contact| visit(&mut self.graph, contact));
    }

    /// Removes a pair with its contacts.
    pub fn remove_pair(&mut self, pair: u32, pairs: &mut Pairs<S>) {
        self.remove_contacts(pair, pairs);
        pairs.remove(pair);
    }

    fn remove_contacts(&mut self, pair: u32, pairs: &Pairs<S>) {
        let mut contact = pairs.first_contact(pair).unwrap_or(NONE);
        while contact != NONE {
            self.graph.remove(contact);
            contact = self.records.remove(contact).next;
        }
    }

    /// Ends the contacts of a pair within a step, and says whether they have pushed in it.
    pub fn end_all(&mut self, pair: u32, pairs: &mut Pairs<S>) -> bool {
        let bounced =
            self.encounters.of(pair).history.as_mut().map(|it| core::mem::replace(&mut it.impulse, Scalar::ZERO));
        let has_pushed =
            bounced > Some(Scalar::ZERO) || self.of(pair, pairs).any(|it| self.graph.get(it).total > Scalar::ZERO);
        self.remove_contacts(pair, pairs);
        pairs.watch_closely(pair);
        has_pushed
    }

    /// Whether a contact of a pair pushes in the present substep.
    pub fn is_loaded(&self, pair: u32, pairs: &Pairs<S>) -> bool {
        self.of(pair, pairs).any(|contact| self.graph.get(contact).load() > Scalar::ZERO)
    }

    /// Whether a contact of a pair has a point. Some only tie two islands together.
    pub fn has_points(&self, pair: u32, pairs: &Pairs<S>) -> bool {
        self.of(pair, pairs).any(|contact| self.graph.get(contact).loaded_points().next().is_some())
    }

    pub fn forget_impulses(&mut self, pair: u32, pairs: &Pairs<S>) {
        for contact in chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next) {
            self.graph.set(contact, self.graph.get(contact).unloaded());
            if self.surfaces.has(contact) {
                self.surfaces.set(contact, Surface { rolling: Zeroable::zeroed(), ..self.surfaces.get(contact) });
            }
        }
    }

    /// Has a pair collided at the next chance. Its impulses are kept.
    pub fn expire(&mut self, pair: u32, pairs: &mut Pairs<S>) {
        match pairs.first_contact(pair) {
            Some(_) => self.each_of(pair, pairs, |graph, contact| graph.set(contact, graph.get(contact).expired())),
            None => pairs.watch_closely(pair),
        }
    }

    pub fn pair_of(&self, contact: u32) -> u32 {
        self.records[contact].pair
    }

    /// The contacts of a pair.
    pub fn of(&self, pair: u32, pairs: &Pairs<S>) -> impl Iterator<Item = u32> {
        chain(pairs.first_contact(pair).unwrap_or(NONE), |contact| self.records[contact].next)
    }

    #[inline(never)]
    fn list_stale(&mut self, bodies: &mut Bodies<S>, crew: &Crew) {
        let poses = &SharedTable::new(&mut bodies.rows.poses, crew);
        each_bundle!(crew, &mut self.graph.tiers, &mut self.listed, |bundle, owners, stale| {
            stale.extend(set_bits(bundle.is_stale(poses)).filter_map(|lane| owners.get(lane)));
        });
    }

    /// The pairs of the contacts that are listed. Those of one pair go stale together, so its first stands for it.
    #[inline(never)]
    fn pairs_of_stale(&mut self, pairs: &Pairs<S>, due: &mut Vec<u32>, crew: &Crew) {
        self.listed.append_to(due);
        let (stale, records) = (&*due, &self.records);
        crew.split(stale.len(), STALE_GRAIN, &mut self.listed, |range, listed| {
            let stale = &stale[range];
            for (place, &contact) in stale.iter().enumerate() {
                stale.get(place + 2 * AHEAD).into_iter().for_each(|&later| records.fetch(later));
                stale.get(place + AHEAD).into_iter().for_each(|&later| pairs.records.fetch(records[later].pair));
                let pair = records[contact].pair;
                listed.extend((pairs.first_contact(pair) == Some(contact)).then_some(pair));
            }
        });
        due.clear();
    }

    /// Begins and ends the contacts that a bench has found to, and watches the pairs that are apart.
    #[inline(never)]
    fn apply(
        &mut self,
        bench: &mut Bench<S>,
        pairs: &mut Pairs<S>,
        disturbed: &mut Vec<u32>,
        bodies: &mut Bodies<S>,
        moment: &Moment<S>,
    ) {
        self.seams.suspects.append(&mut bench.on_tiles);
        self.swept += core::mem::take(&mut bench.findings.sweeps);
        self.foreseen += core::mem::take(&mut bench.findings.impacts);
        bench
            .forecasts
            .drain(..)
            .for_each(|forecast| self.encounters.of(forecast.pair).update(forecast, moment.only_adds));
        let (mut begun, mut ended) = (bench.begun.drain(..), bench.ended.drain(..));
        for Change { pair, mut first, begins, ends, direction, slack } in bench.changes.drain(..) {
            let touched = pairs.first_contact(pair).is_some();
            for (record, contact, surface) in begun.by_ref().take(begins) {
                first = self.add(Record { next: first, ..record }, surface);
                let ends = pairs.links.bodies(pair);
                let tier = moment.tier.unwrap_or_else(|| bodies.tier_of(ends));
                // What is pressed through a sheet is not pushed back.
                let is_wall =
                    pairs.records[pair].colliders.iter().any(|&it| bodies.colliders[it as usize].size.is_sheet);
                self.graph.insert_in((tier, is_wall), first, (ends, |body| moment.pushes(body, bodies)), contact);
            }
            self.begun.extend((begins > 0 && moment.only_adds).then_some(pair));
            for contact in ended.by_ref().take(ends) {
                if moment.now > Scalar::ZERO
                    && let Some(history) = &mut self.encounters.of(pair).history
                {
                    history.impulse += self.graph.get(contact).total;
                }
                self.graph.remove(contact);
                self.records.remove(contact);
            }
            self.news.thinned.extend((ends > 0).then_some(pair));
            match first {
                NONE => pairs.watch(pair, direction, slack),
                _ => pairs.set_state(pair, PairState::Touching(first)),
            }
            let ends = pairs.links.bodies(pair).into_iter();
            match (touched, first != NONE) {
                (false, true) if moment.tier.is_none() => disturbed.extend(ends.filter(|&body| bodies.is_asleep(body))),
                // One may have been all that kept the other awake.
                (true, false) => ends.for_each(|body| bodies.records[body].waits_for_island = false),
                _ => {}
            }
        }
    }

    /// Adds a contact that is yet to be put in the graph.
    #[inline]
    fn add(&mut self, record: Record, surface: Surface<S>) -> u32 {
        let contact = self.records.insert(record);
        self.set_surface(contact, surface);
        contact
    }

    pub fn surface(&self, contact: u32) -> Surface<S> {
        if self.surfaces.has(contact) { self.surfaces.get(contact) } else { Zeroable::zeroed() }
    }

    #[inline]
    fn set_surface(&mut self, contact: u32, surface: Surface<S>) {
        if self.surfaces.has(NOBODY) || surface != Zeroable::zeroed() {
            self.surfaces.grow(self.records.open().0.len());
            self.surfaces.set(contact, surface);
        }
    }
}
