//! Seams between flush shapes catch nothing.
//!
//! A convex body that slides on one tile is a little sunk into it. The next tile, taken alone, finds the body at its
//! side or at its edge, and would trip it. But that tile lies wholly behind the plane of the contact with the first,
//! which keeps the body off all that is behind it. So such a contact is muted, until the body has moved on. Tiles are
//! whatever the body cannot shift against each other: the parts of one body, and all that is not dynamic.

use super::{Contact, Contacts};
use crate::bodies::Bodies;
use crate::pairs::Pairs;
use crate::{BodyKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Rotation, Scalar, Space};
use carom_narrow::internal::Colliders;

/// Of more contacts between two bodies, so many are looked at.
const MOST_CONTACTS: usize = 32;

/// Normals within this cosine are alike.
const LIKE_NORMAL: f64 = 0.7;

/// Scratch.
pub(super) struct Seams<S: Space> {
    pub suspects: Vec<Suspect>,
    contacts: Vec<u32>,
    sides: Vec<Side<S>>,
}

impl<S: Space> Default for Seams<S> {
    fn default() -> Self {
        Self { suspects: Vec::new(), contacts: Vec::new(), sides: Vec::new() }
    }
}

/// A contact, with one of its ends taken as the tile.
#[derive(Clone, Copy)]
struct Side<S: Space> {
    contact: u32,
    end: usize,
    ends: [u32; 2],
    /// A collider and a part of it.
    tile: [u32; 2],
    slider: [u32; 2],
    /// Out of the tile.
    normal: S::Vector,
    /// Whether it is at an edge or a corner, and carries nothing yet.
    is_ahead: bool,
}

impl<S: WorldSpace> Side<S> {
    /// That of the tile.
    fn body(&self) -> u32 {
        self.ends[self.end]
    }

    /// One with a like normal may hold the body up, unless it is at an edge that is yet to be reached.
    fn may_hide(&self, side: &Self) -> bool {
        let is_ahead = side.is_ahead && self.tile != side.tile && self.normal != side.normal;
        self.slider == side.slider && (is_ahead || self.normal.dot(side.normal) <= of(LIKE_NORMAL))
    }
}

/// Where such a contact is on its tile, as that stood when the step began.
struct Footprint<S: Space> {
    contact: Contact<S>,
    /// What takes the tile there from how it was turned when the manifold was made.
    turn: S::Rotation,
    /// Out of the tile.
    normal: S::Vector,
    /// Of the tile's collider, and from that to the center of the points.
    origin: S::Vector,
    center: S::Vector,
    collider: u32,
}

/// The contacts among which new manifolds may have found a seam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Suspect {
    /// Those of a dynamic body with all that is not.
    Grounded(u32),
    /// Those between two dynamic bodies.
    Bodies([u32; 2]),
    /// The same where they have one collider each.
    Pair(u32),
}

impl Suspect {
    #[inline(always)]
    pub fn of<S: WorldSpace>(pair: u32, colliders: [u32; 2], manifolds: usize, bodies: &Bodies<S>) -> Option<Self> {
        let [a, b] = colliders.map(|index| &bodies.colliders[index as usize]);
        match [a.body, b.body].map(|body| bodies.is_dynamic(body)) {
            [true, true] if a.is_offset || b.is_offset => Some(Self::Bodies([a.body.min(b.body), a.body.max(b.body)])),
            [true, true] => (manifolds > 1).then_some(Self::Pair(pair)),
            [is_first, _] => Some(Self::Grounded(if is_first { a.body } else { b.body })),
        }
    }
}

impl<S: WorldSpace> Contacts<S> {
    /// Once the step `has_begun`, a contact that carries a load is left as it is.
    #[inline(never)]
    pub(super) fn mute_seams(&mut self, pairs: &Pairs<S>, scene: &Colliders<S>, bodies: &Bodies<S>, has_begun: bool) {
        let mut seams = core::mem::take(&mut self.seams);
        let Seams { suspects, contacts, sides } = &mut seams;
        suspects.retain(|&suspect| !matches!(suspect, Suspect::Grounded(body) if self.graph.degrees.of(body) < 2));
        suspects.sort_unstable();
        suspects.dedup();
        for suspect in suspects.drain(..) {
            self.list_contacts(suspect, pairs, bodies, contacts);
            if contacts.len() < 2 {
                continue;
            }
            sides.clear();
            contacts.iter().for_each(|&contact| self.list_sides(contact, pairs, bodies, sides));
            for side in &*sides {
                let mut covers = sides.iter().filter(|other| other.may_hide(side));
                let is_free = || !has_begun || self.graph.get(side.contact).load() == Scalar::ZERO;
                if covers.any(|other| self.hides(other, side, scene, bodies)) && is_free() {
                    let tolerances = bodies.tolerances_of([side.tile[0], side.slider[0]], scene);
                    self.graph.set(side.contact, self.graph.get(side.contact).muted(tolerances.tie()));
                }
            }
        }
        self.seams = seams;
    }

    fn list_contacts(&self, suspect: Suspect, pairs: &Pairs<S>, bodies: &Bodies<S>, contacts: &mut Vec<u32>) {
        contacts.clear();
        let mut add = |pair: u32| contacts.extend(self.of(pair, pairs).take(MOST_CONTACTS - contacts.len()));
        match suspect {
            Suspect::Grounded(body) => {
                pairs.links.of(body).filter(|&(_, other)| !bodies.is_dynamic(other)).for_each(|(pair, _)| add(pair));
            }
            Suspect::Bodies(ends) => pairs.links.between(ends).for_each(add),
            Suspect::Pair(pair) => add(pair),
        }
    }

    /// Adds those whose slider is convex.
    fn list_sides(&self, contact: u32, pairs: &Pairs<S>, bodies: &Bodies<S>, sides: &mut Vec<Side<S>>) {
        let (record, found) = (&self.records[contact], self.graph.get(contact));
        let (colliders, ends) = (pairs.records[record.pair].colliders, pairs.links.bodies(record.pair));
        let is_ahead = found.points.as_ref()[S::DIM - 1][0] == Scalar::INFINITY && found.load() == Scalar::ZERO;
        for (end, normal) in [(0, found.normal), (1, -found.normal)] {
            let [tile, slider] = [end, 1 - end].map(|end| [colliders[end], record.parts[end].part]);
            let size = bodies.colliders[slider[0] as usize].size;
            if !size.has_surface() {
                sides.push(Side { contact, end, ends, tile, slider, normal, is_ahead });
            }
        }
    }

    /// Whether the tile of `side` lies behind the plane of `cover`, and better so than the other way round.
    fn hides(&self, cover: &Side<S>, side: &Side<S>, scene: &Colliders<S>, bodies: &Bodies<S>) -> bool {
        // A kinematic body that pinches the slider against a sheet has all of that in its plane.
        let is_kinematic = bodies.records[cover.body()].kind == BodyKind::Kinematic;
        if is_kinematic && cover.body() != side.body() && cover.normal.dot(side.normal) < of(-LIKE_NORMAL) {
            return false;
        }
        let [cover_print, own] = [cover, side].map(|side| self.footprint(side, scene, bodies));
        if [&own, &cover_print].iter().any(|print| print.points().next().is_none()) {
            return false;
        }
        let size = bodies.colliders[side.slider[0] as usize].size.inner_radius;
        let step = scene.tolerances().slop.at_most(size * of(0.1));
        // They are measured where the step began, and a kinematic one may leave the other behind.
        let travel = |side: &Side<S>| bodies.courses[side.body() as usize].travel;
        let rise = (travel(side) - travel(cover)).dot(cover.normal).at_least(Scalar::ZERO);
        let height = own.height_above(&cover_print, step, scene) + rise;
        height < step && height < cover_print.height_above(&own, step, scene)
    }

    fn footprint(
        &self,
        &Side { contact, end, ends, tile: [collider, _], normal, .. }: &Side<S>,
        scene: &Colliders<S>,
        bodies: &Bodies<S>,
    ) -> Footprint<S> {
        let (contact, origin) = (self.graph.get(contact), scene.posed(collider).1.position);
        let arm = if bodies.records[ends[end]].kind == BodyKind::Fixed {
            contact.arm_by_way_of(1 - end)
        } else {
            contact.arms[end]
        };
        let start = bodies.rows.poses.get(ends[end]);
        let turn = start.rotation * contact.poses_when_made()[end].rotation.inverse();
        Footprint {
            normal: turn * normal,
            turn,
            contact,
            origin,
            center: start.position - origin + turn * arm,
            collider,
        }
    }
}

impl<S: WorldSpace> Footprint<S> {
    /// On the tile's surface, from its origin.
    fn points(&self) -> impl Iterator<Item = S::Vector> {
        let lateral = |point: S::Vector| self.turn * (self.contact.arm_to(point, 0) - self.contact.arms[0]);
        self.contact
            .loaded_points()
            .map(move |(point, _)| self.center + lateral(point) - self.normal * (point[0] * of(0.5)))
    }

    /// How far the pieces of the tile that are at its points reach above the plane of `other`; or if that is `enough`,
    /// at least that.
    fn height_above(&self, other: &Self, enough: S::Scalar, scene: &Colliders<S>) -> S::Scalar {
        let level = other.points().fold(-S::Scalar::INFINITY, |most, point| most.at_least(point.dot(other.normal)));
        let height = |point: S::Vector| (self.origin - other.origin + point).dot(other.normal) - level;
        self.points().fold(-S::Scalar::INFINITY, |most, point| match most.at_least(height(point)) {
            most if most >= enough => most,
            most => most.at_least(height(point) + scene.protrusion(self.collider, point, other.normal)),
        })
    }
}
