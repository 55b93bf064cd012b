//! Finds the trees that are under strain.
//!
//! A tree grows from a strained joint along all joints, and from a strained contact along all that carry something,
//! too. It takes in the contacts of its bodies with what cannot be pushed. The few edges that close a loop are left to
//! the passes. With more it is a net or a heap, which shares its load out, and is left alone.

use super::{Edge, Source, Tree, Trees};
use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::contacts::Contacts;
use crate::joints::Joints;
use crate::mechanics::{HEAVY_RATIO, Timing, is_strained};
use crate::pairs::Pairs;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Linear, Real, Scalar, Space, Vector};

const MOST_LOOPS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    None,
    /// With this place in its tree.
    Member(u32),
    /// It has too many loops, with contacts or even without.
    Heap,
    Net,
}

/// What trees grow through.
type Ground<'a, S> = (&'a Bodies<S>, &'a Pairs<S>, &'a Contacts<S>, &'a Joints<S>);

impl<S: WorldSpace> Trees<S> {
    /// Finds all trees anew, from the joints and from the seeds.
    #[inline(never)]
    pub fn grow(&mut self, ground @ (bodies, pairs, contacts, joints): Ground<'_, S>, timing: &Timing<S>) {
        self.trees.clear();
        self.bodies.clear();
        self.edges.clear();
        self.marks.resize(bodies.shifts.len(), Mark::None);
        let mut seeds = core::mem::take(&mut self.seeds);
        for contact in seeds.drain() {
            self.grow_from(pairs.links.bodies(contacts.pair_of(contact))[0], Mark::Heap, ground);
        }
        self.seeds = seeds;
        if joints.count() > 0 {
            // Every tree has bodies with few joints, and a net has hardly any.
            for &body in bodies.awake.iter().filter(|&&body| joints.links.count_of(body) <= 2) {
                let strains = |(joint, other)| is_overloaded(joint, [body, other], bodies, joints, timing);
                if self.is_open(body, Mark::Net) && bodies.is_dynamic(body) && joints.links.of(body).any(strains) {
                    self.grow_from(body, Mark::Net, ground);
                }
            }
        }
        self.marked.drain(..).for_each(|body| self.marks[body as usize] = Mark::None);
    }

    pub fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }

    /// Whether a search that would leave the mark `refused` may take in a body.
    fn is_open(&self, body: u32, refused: Mark) -> bool {
        matches!((self.marks[body as usize], refused), (Mark::None, _) | (Mark::Heap, Mark::Net))
    }

    fn grow_from(&mut self, root: u32, refused: Mark, ground: Ground<'_, S>) {
        if !self.is_open(root, refused) {
            return;
        }
        let (first_body, first_edge) = (self.bodies.len(), self.edges.len());
        let is_tree = self.spread(root, refused, ground).is_some();
        let (bodies, edges) = (first_body..self.bodies.len(), first_edge..self.edges.len());
        self.marked.extend_from_slice(&self.bodies[bodies.clone()]);
        if is_tree && edges.len() > 1 && !(refused == Mark::Net && is_slung(&self.edges[edges.clone()], ground.0)) {
            self.trees.push(Tree { mobility: mobility(&self.bodies[bodies.clone()], ground.0), bodies, edges });
        } else {
            self.bodies.drain(bodies).for_each(|body| self.marks[body as usize] = refused);
            self.edges.truncate(first_edge);
        }
    }

    /// Breadth first. `None` if what it finds is no tree.
    fn spread(&mut self, root: u32, refused: Mark, (bodies, pairs, contacts, joints): Ground<'_, S>) -> Option<()> {
        let (first, mut place, mut meetings) = (self.bodies.len(), 0, 0);
        self.bodies.push(root);
        self.marks[root as usize] = Mark::Member(0);
        while let Some(&body) = self.bodies.get(first + place) {
            let by_joints =
                joints.links.of(body).filter(|&(_, other)| bodies.records[other].is_enabled).map(|(joint, _)| {
                    (
                        if joints.is_pin(joint) { Source::Pin(joint) } else { Source::Rig(joint) },
                        joints.links.bodies(joint),
                    )
                });
            let by_contacts = pairs.links.of(body).flat_map(|(pair, other)| {
                let follows = move |&contact: &u32| {
                    !bodies.is_dynamic(other)
                        || refused == Mark::Heap && carries(contact, [body, other], bodies, contacts, joints)
                };
                contacts.of(pair, pairs).filter(follows).map(move |it| (Source::Contact(it), pairs.links.bodies(pair)))
            });
            for (source, ends) in by_joints.chain(by_contacts) {
                let parent = usize::from(ends[1] == body);
                let (other, next) = (ends[1 - parent], self.bodies.len() - first);
                if !bodies.is_dynamic(other) {
                    self.edges.push(Edge { source, ends, parent, nodes: (place, None) });
                } else if self.is_open(other, refused) {
                    self.marks[other as usize] = Mark::Member(next as u32);
                    self.bodies.push(other);
                    self.edges.push(Edge { source, ends, parent, nodes: (place, Some(next)) });
                } else {
                    let Mark::Member(met) = self.marks[other as usize] else { return None };
                    // A loop is first seen from the end that comes earlier.
                    meetings += usize::from(met as usize > place);
                    (meetings <= MOST_LOOPS && self.bodies.get(first + met as usize) == Some(&other)).then_some(())?;
                }
            }
            place += 1;
        }
        Some(())
    }
}

fn masses<S: WorldSpace>(ends: [u32; 2], bodies: &Bodies<S>) -> [S::Scalar; 2] {
    ends.map(|body| bodies.details[body as usize].mass)
}

/// Whether these are like links that hang between anchors. Such a bridge would be a tree only while its load peaks, and
/// each time taking up its stretch would lift it.
fn is_slung<S: WorldSpace>(edges: &[Edge], bodies: &Bodies<S>) -> bool {
    let joints = || edges.iter().filter(|edge| !matches!(edge.source, Source::Contact(_)));
    let holds_load = |edge: &Edge| edge.nodes.1.is_some() && is_uneven(masses(edge.ends, bodies));
    joints().filter(|edge| edge.nodes.1.is_none()).count() > 1 && !joints().any(holds_load)
}

fn is_uneven<T: Real>([a, b]: [T; 2]) -> bool {
    a.at_least(b) > a.at_most(b) * of(HEAVY_RATIO)
}

/// Whether a joint of the first of `ends` holds a far heavier body, or is part of a chain that holds far more than it
/// weighs. The joints of a short limb may give for the moment of a blow.
fn is_overloaded<S: WorldSpace>(
    joint: u32,
    ends: [u32; 2],
    bodies: &Bodies<S>,
    joints: &Joints<S>,
    timing: &Timing<S>,
) -> bool {
    let [own, other] = masses(ends, bodies);
    let is_in_chain = || ends.into_iter().all(|body| joints.links.count_of(body) == 2);
    let force = || {
        let load = joints.load(joint, timing.carry * timing.per_substep);
        load.linear.length() + load.angular.length() * bodies.rows.extents.get(ends[0]).outer_radius.inverse_or_zero()
    };
    other > own * of(HEAVY_RATIO)
        || is_in_chain() && is_strained(force() * timing.substep, S::Scalar::ONE / own, timing.joint_strain)
}

/// Whether a contact between two dynamic bodies hands on a load, or is about to. A light body that touches nothing
/// else has none but itself to hand on.
fn carries<S: WorldSpace>(
    contact: u32,
    ends: [u32; 2],
    bodies: &Bodies<S>,
    contacts: &Contacts<S>,
    joints: &Joints<S>,
) -> bool {
    let [a, b] = masses(ends, bodies);
    let light = ends[usize::from(b < a)];
    match is_uneven([a, b]) {
        true => contacts.graph.degrees.of(light) > 1 || joints.links.count_of(light) > 0,
        false => contacts.graph.get(contact).touches > Scalar::ZERO,
    }
}

/// One over the mass of these bodies, and one over their moment of inertia about their center, roughly.
fn mobility<S: WorldSpace>(members: &[u32], bodies: &Bodies<S>) -> [S::Scalar; 2] {
    let origin = bodies.rows.poses.get(members[0]).position;
    let weighed = || members.iter().map(|&body| (body, bodies.details[body as usize].mass));
    let share = S::Scalar::ONE / weighed().fold(S::Scalar::ZERO, |sum, (_, mass)| sum + mass);
    let place = |body: u32| bodies.rows.poses.get(body).position - origin;
    let center = weighed().fold(<S as Space>::Vector::ZERO, |sum, (body, mass)| sum + place(body) * (mass * share));
    let inertia = weighed().fold(S::Scalar::ZERO, |sum, (body, mass)| {
        sum + largest_magnitude(bodies.rows.masses.get(body).inertia) + (place(body) - center).length_squared() * mass
    });
    [share, inertia.inverse_or_zero()]
}
