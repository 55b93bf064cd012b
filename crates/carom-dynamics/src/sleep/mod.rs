//! Sleeping and waking.
//!
//! An island is a set of dynamic bodies that touch or are joined. It sleeps and wakes as one. The contacts and joints
//! last from step to step, and so hold the islands without any list being kept: a body that has just come to rest
//! walks its island, and gives up at the first member that has not. A sleeping island costs nothing.
//!
//! | Module | Job |
//! |---|---|
//! | `equilibrium` | Whether a slow body would stay where it is |
//! | `loads` | Which forces wake a body |

mod equilibrium;
mod loads;

use crate::bodies::Bodies;
use crate::constants::{RECHECK_TIME, REST_TIME};
use crate::contacts::Contacts;
use crate::events::Journal;
use crate::joints::Joints;
use crate::pairs::{PairState, Pairs};
use crate::{BodyKind, Settings, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::internal::reused;
use equilibrium::Surroundings;

pub(crate) use loads::compare_loads;

#[derive(Default)]
pub(crate) struct Sleepers {
    /// Bodies for [`wake`] to start from.
    pub disturbed: Vec<u32>,
    /// Bodies for [`sleep`] to start from.
    pub drowsy: Vec<u32>,
    /// Those that the user has put to sleep since the last step. Some may be awake again, or gone.
    pub lulled: Vec<u32>,
    /// For each body, the last walk that reached it.
    visits: Vec<u64>,
    walks: u64,
    /// Scratch.
    members: Vec<u32>,
}

reused!([] Sleepers { disturbed, lulled; drowsy, visits, walks, members });

/// The bodies that `body` touches or is joined to.
pub(crate) fn neighbors<S: WorldSpace>(body: u32, pairs: &Pairs<S>, joints: &Joints<S>) -> impl Iterator<Item = u32> {
    let touching = pairs.links.of(body).filter(|&(pair, _)| pairs.first_contact(pair).is_some());
    touching.chain(joints.links.of(body)).map(|(_, other)| other)
}

fn is_on_a_belt<S: WorldSpace>(body: u32, bodies: &Bodies<S>, pairs: &Pairs<S>) -> bool {
    let runs = |collider: u32| bodies.colliders[collider as usize].material.is_belt();
    let drives = |pair: u32| pairs.records[pair].has_begun && pairs.records[pair].colliders.into_iter().any(runs);
    bodies.census.belts > 0 && pairs.links.of(body).any(|(pair, _)| drives(pair))
}

/// Wakes the disturbed bodies, with their islands.
pub(crate) fn wake<S: WorldSpace>(
    sleepers: &mut Sleepers,
    bodies: &mut Bodies<S>,
    pairs: &mut Pairs<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
    journal: &mut Journal<S>,
) {
    while let Some(body) = sleepers.disturbed.pop() {
        if !bodies.records[body].is_enabled {
            continue;
        }
        let was_awake = bodies.is_awake(body);
        if bodies.is_asleep(body) {
            journal.pending.woke.push(journal.about(body, bodies));
        }
        bodies.rouse(body);
        if was_awake {
            continue;
        }
        sleepers.disturbed.extend(neighbors(body, pairs, joints).filter(|&other| bodies.is_asleep(other)));
        sleepers.members.clear();
        sleepers.members.extend(joints.links.of(body).map(|(joint, _)| joint));
        sleepers.members.drain(..).for_each(|joint| joints.place(joint, bodies));
        sleepers.members.extend(pairs.links.of(body).map(|(pair, _)| pair));
        for &pair in &sleepers.members {
            contacts.each_of(pair, pairs, |graph, contact| graph.unpark(contact, pairs.links.bodies(pair), bodies));
            if pairs.records[pair].state == PairState::Idle {
                pairs.watch_closely(pair);
            }
        }
    }
}

/// Leaves asleep the bodies that the user has put to sleep, although their contacts have only now been found.
pub(crate) fn spare_lulled<S: WorldSpace>(
    Sleepers { disturbed, lulled, .. }: &mut Sleepers,
    bodies: &Bodies<S>,
    (pairs, contacts, joints): (&Pairs<S>, &mut Contacts<S>, &Joints<S>),
) {
    lulled.sort_unstable();
    lulled.dedup();
    let is_alone = |body: u32| !neighbors(body, pairs, joints).any(|other| bodies.is_awake(other));
    lulled.retain(|&body| bodies.records.get(body).is_some() && bodies.is_asleep(body) && is_alone(body));
    disturbed.retain(|body| lulled.binary_search(body).is_err());
    lulled.drain(..).for_each(|body| park_contacts(body, pairs, contacts));
}

fn park_contacts<S: WorldSpace>(body: u32, pairs: &Pairs<S>, contacts: &mut Contacts<S>) {
    pairs.links.of(body).for_each(|(pair, _)| contacts.each_of(pair, pairs, |graph, contact| graph.park(contact)));
}

/// Puts one member of an island to sleep. All others must follow.
pub(crate) fn fall_asleep<S: WorldSpace>(
    body: u32,
    bodies: &mut Bodies<S>,
    pairs: &Pairs<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
    journal: &mut Journal<S>,
) {
    bodies.halt(body);
    journal.pending.fell_asleep.push(journal.about(body, bodies));
    park_contacts(body, pairs, contacts);
    joints.park_all(body);
}

/// Puts to sleep the island of each drowsy body, if all of it rests.
pub(crate) fn sleep<S: WorldSpace>(
    sleepers: &mut Sleepers,
    bodies: &mut Bodies<S>,
    pairs: &Pairs<S>,
    contacts: &mut Contacts<S>,
    joints: &mut Joints<S>,
    journal: &mut Journal<S>,
    settings: &Settings<S>,
) {
    let first_walk = sleepers.walks + 1;
    sleepers.visits.resize(bodies.shifts.len(), 0);
    while let Some(body) = sleepers.drowsy.pop() {
        if bodies.records[body].kind == BodyKind::Kinematic {
            // It has stopped, and no longer keeps awake what it touches.
            bodies.halt(body);
            neighbors(body, pairs, joints).for_each(|other| bodies.records[other].waits_for_island = false);
        } else if bodies.is_awake(body)
            && sleepers.visits[body as usize] < first_walk
            && sleepers.rests(body, first_walk, bodies, &Surroundings { settings, pairs, contacts, joints })
        {
            sleepers.members.iter().for_each(|&member| fall_asleep(member, bodies, pairs, contacts, joints, journal));
        }
    }
}

/// Whether a slow body is in equilibrium. If not, it is soon drowsy again.
fn has_settled<S: WorldSpace>(body: u32, bodies: &mut Bodies<S>, around: &Surroundings<'_, S>) -> bool {
    let has_settled = around.is_in_equilibrium(body, bodies);
    if !has_settled {
        let record = &mut bodies.records[body];
        (record.rested, record.waits_for_island) = (of(REST_TIME - RECHECK_TIME), false);
    }
    has_settled
}

impl Sleepers {
    /// Whether the whole island of `body` rests. If so, it is left in `members`.
    fn rests<S: WorldSpace>(
        &mut self,
        body: u32,
        first_walk: u64,
        bodies: &mut Bodies<S>,
        around @ &Surroundings { pairs, joints, .. }: &Surroundings<'_, S>,
    ) -> bool {
        self.walks += 1;
        self.visits[body as usize] = self.walks;
        // It may be the one that kept its island awake the last time, and then no walk is needed.
        if bodies.records[body].rested < of(REST_TIME) || !has_settled(body, bodies, around) {
            return false;
        }
        self.members.clear();
        self.members.push(body);
        let mut done = 0;
        while let Some(&member) = self.members.get(done) {
            done += 1;
            // A belt or a motor may be too slow to count as motion. The island is looked at again after another rest.
            if is_on_a_belt(member, bodies, pairs)
                || joints.links.of(member).any(|(joint, _)| joints.is_running(joint, bodies))
            {
                bodies.rouse(member);
            }
            if bodies.records[member].rested < of(REST_TIME) {
                return false;
            }
            for other in neighbors(member, pairs, joints).filter(|&other| bodies.is_awake(other)) {
                let visit = core::mem::replace(&mut self.visits[other as usize], self.walks);
                if visit == self.walks {
                    continue;
                }
                // A body that an earlier walk of this step left awake leads to one that does not rest.
                if visit >= first_walk || bodies.records[other].rested < of(REST_TIME) {
                    return false;
                }
                self.members.push(other);
            }
        }
        self.members[1..].iter().all(|&member| has_settled(member, bodies, around))
    }
}
