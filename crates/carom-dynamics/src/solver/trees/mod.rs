//! Constraints that carry far more than their own bodies weigh, solved all at once.
//!
//! A pass over single constraints hands on only what their two bodies can take up, and a soft constraint is as stiff as
//! those two are heavy. So a light link gives way under a heavy load, and a tall column buckles. But such things are
//! nearly always trees, and a tree can be solved exactly in linear time. After each pass we do that for the trees that
//! are under strain, with constraints as stiff as the whole tree is heavy. Nothing else pays for it.
//!
//! | Module | Job |
//! |---|---|
//! | `growth` | Finds the trees, from constraints that are strained |
//! | `inertia` | Keeps light links from shaking under a load |
//! | `edge` | Constraints out of their lanes |
//! | `elimination` | The linear algebra |

mod edge;
mod elimination;
mod growth;
mod inertia;

use crate::WorldSpace;
use crate::bodies::SharedRows;
use crate::contacts::{ContactKind, Surface};
use crate::crew::{Crew, Outputs, SharedTable};
use crate::graph::Graph;
use crate::joints::Joints;
use crate::mechanics::Timing;
use alloc::vec::Vec;
use carom_math::Scalar;
use carom_math::internal::of;
use core::ops::Range;
use edge::{Held, Stores};
use elimination::System;
use growth::Mark;

pub(super) use edge::Moment;

/// Each round stops at the first impulse that reaches a bound. It leaves that out of the next, and those that were
/// about to: more of them each time, so that the last round is likely to go all the way.
const MOST_ROUNDS: usize = 8;

/// Scratch, but for the length of a step.
pub(crate) struct Trees<S: WorldSpace> {
    /// Contacts to grow trees from.
    pub seeds: Outputs<Vec<u32>>,
    trees: Vec<Tree<S>>,
    /// The bodies and the edges of all trees. Each comes after the body that it hangs from.
    bodies: Vec<u32>,
    edges: Vec<Edge>,
    /// For each body. All are [`Mark::None`] between searches.
    marks: Vec<Mark>,
    marked: Vec<u32>,
    benches: Outputs<Bench<S>>,
}

struct Tree<S: WorldSpace> {
    bodies: Range<usize>,
    edges: Range<usize>,
    /// One over its mass, and one over its moment of inertia.
    mobility: [S::Scalar; 2],
}

#[derive(Clone, Copy)]
struct Edge {
    source: Source,
    ends: [u32; 2],
    /// The end that is nearer to the root.
    parent: usize,
    /// The places in the tree of that end, and of the other unless it cannot be pushed.
    nodes: (usize, Option<usize>),
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Contact(u32),
    Pin(u32),
    Rig(u32),
}

/// Where one share works.
struct Bench<S: WorldSpace> {
    held: Vec<Held<S>>,
    system: System<S>,
}

impl<S: WorldSpace> Default for Bench<S> {
    fn default() -> Self {
        Self { held: Vec::new(), system: System::default() }
    }
}

impl<S: WorldSpace> Default for Trees<S> {
    fn default() -> Self {
        let (seeds, trees, bodies, edges, marks, marked, benches) = Default::default();
        Self { seeds, trees, bodies, edges, marks, marked, benches }
    }
}

impl<S: WorldSpace> Trees<S> {
    /// Leaves the giving way of all edges to their trees. A soft pass lets go of a share of each impulse, and that of a
    /// heavy load would throw a light body against whatever limit or contact is near.
    pub fn harden(&self, contacts: &mut Graph<S, ContactKind>, joints: &mut Joints<S>) {
        for edge in &self.edges {
            match edge.source {
                Source::Contact(contact) => contacts.harden(contact),
                Source::Pin(joint) => joints.pins.harden(joint),
                Source::Rig(joint) => joints.rigs.harden(joint),
            }
        }
    }

    /// Solves every tree, after the pass of this `moment` over single constraints.
    #[inline(never)]
    pub fn solve(
        &mut self,
        (contacts, surfaces): (&mut Graph<S, ContactKind>, &SharedTable<'_, Surface<S>>),
        joints: &mut Joints<S>,
        (rows, timing): (&SharedRows<'_, S>, &Timing<S>),
        moment: Moment,
        crew: &Crew,
    ) {
        if self.trees.is_empty() {
            return;
        }
        let (contacts, pins, rigs) = (contacts.shared(crew), joints.pins.shared(crew), joints.rigs.shared(crew));
        let stores = Stores { contacts, surfaces, pins, rigs, rows, timing, moment };
        let Self { trees, bodies, edges, benches, .. } = self;
        crew.split(trees.len(), 1, benches, |range, bench| {
            for tree in &trees[range] {
                bench.solve(&bodies[tree.bodies.clone()], &edges[tree.edges.clone()], tree.mobility, &stores);
            }
        });
        benches.finish().for_each(drop);
    }
}

impl<S: WorldSpace> Bench<S> {
    fn solve(&mut self, bodies: &[u32], edges: &[Edge], mobility: [S::Scalar; 2], stores: &Stores<'_, S>) {
        let Self { held, system } = self;
        held.clear();
        held.extend(edges.iter().map(|edge| stores.take(edge)));
        system.load(bodies, stores.rows);
        for round in 1..=MOST_ROUNDS {
            system.solve(edges, |place| held[place].block(), mobility, stores.rows);
            let shares = held.iter().zip(system.changes()).map(|(held, changes)| held.share(changes));
            let share = shares.fold(S::Scalar::ONE, Scalar::at_most);
            if !system.apply(share) {
                break;
            }
            let haste = (round as f64 / (MOST_ROUNDS - 1) as f64).at_most(1.0);
            let below = share + (S::Scalar::ONE - share) * of(haste * haste);
            for (held, changes) in held.iter_mut().zip(system.changes()) {
                if share < Scalar::ONE {
                    held.freeze(changes, below);
                }
                held.add(changes, share);
            }
            if share == Scalar::ONE {
                break;
            }
        }
        system.store(bodies, stores.rows);
        edges.iter().zip(&*held).for_each(|(edge, held)| stores.put(edge, held));
    }
}
