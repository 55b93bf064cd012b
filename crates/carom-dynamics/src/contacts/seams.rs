//! Seams between flush shapes catch nothing.
//!
//! A convex body that slides on one tile is a little sunk into it. The next tile, taken alone, finds the body at its
//! side or at its edge, and would trip it. But that tile lies wholly behind the plane of the contact with the first,
//! which keeps the body off all that is behind it. So such a contact is muted, until the body has moved on. Tiles are
//! whatever cannot shift against each other: the parts of one body, and all that is not dynamic.

use super::Contacts;
use super::patch::Contact;
use crate::bodies::Bodies;
use crate::pairs::Pairs;
use crate::{BodyKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Space};
use carom_narrow::internal::Colliders;

/// A body with more contacts is looked at for so many.
const MOST_CONTACTS: usize = 32;

/// Normals within this cosine are alike.
const LIKE_NORMAL: f64 = 0.7;

/// Scratch.
pub(super) struct Seams<S: Space> {
    /// The dynamic bodies that have a new manifold with what may be a tile.
    pub bodies: Vec<u32>,
    sides: Vec<Side<S>>,
}

impl<S: Space> Default for Seams<S> {
    fn default() -> Self {
        Self { bodies: Vec::new(), sides: Vec::new() }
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

/// Where such a contact is on its tile.
struct Footprint<S: Space> {
    contact: Contact<S>,
    /// Out of the tile.
    normal: S::Vector,
    /// Of the tile's collider, and from that to the center of the points.
    origin: S::Vector,
    center: S::Vector,
    collider: u32,
}

impl<S: WorldSpace> Contacts<S> {
    #[inline(never)]
    pub(super) fn mute_seams(&mut self, pairs: &Pairs<S>, scene: &Colliders<S>, bodies: &Bodies<S>) {
        let mut seams = core::mem::take(&mut self.seams);
        seams.bodies.retain(|&body| self.graph.degrees.of(body) > 1);
        seams.bodies.sort_unstable();
        seams.bodies.dedup();
        for body in seams.bodies.drain(..) {
            seams.sides.clear();
            seams.sides.extend(self.sides_of(body, pairs, bodies).take(2 * MOST_CONTACTS));
            for side in &seams.sides {
                let is_beside = |other: &&Side<S>| {
                    let [own, theirs] = [side, other].map(|it| it.ends[it.end]);
                    let are_joined = own == theirs || !bodies.is_dynamic(own) && !bodies.is_dynamic(theirs);
                    // One with a like normal may hold the body up, unless it is at an edge that is yet to be reached.
                    let is_ahead = side.is_ahead && other.tile != side.tile && other.normal != side.normal;
                    other.slider == side.slider
                        && (is_ahead || other.normal.dot(side.normal) <= of(LIKE_NORMAL))
                        && are_joined
                };
                if seams.sides.iter().filter(is_beside).any(|other| self.hides(other, side, scene, bodies)) {
                    self.graph.set(side.contact, self.graph.get(side.contact).muted(scene.tolerances().tie()));
                }
            }
        }
        self.seams = seams;
    }

    /// Those whose slider is convex.
    fn sides_of(&self, body: u32, pairs: &Pairs<S>, bodies: &Bodies<S>) -> impl Iterator<Item = Side<S>> {
        let contacts = pairs.links.of(body).flat_map(|(pair, _)| self.of(pair, pairs));
        contacts.flat_map(|contact| [(contact, 0), (contact, 1)]).filter_map(|(contact, end)| {
            let record = &self.records[contact];
            let (colliders, ends) = (pairs.records[record.pair].colliders, pairs.links.bodies(record.pair));
            let [tile, slider] = [end, 1 - end].map(|end| [colliders[end], record.parts[end].part]);
            let size = bodies.colliders[slider[0] as usize].size;
            (size.depth == size.inner_radius).then(|| {
                let found = self.graph.get(contact);
                let is_ahead = found.points.as_ref()[S::DIM - 1][0] == Scalar::INFINITY && found.load() == Scalar::ZERO;
                let normal = if end == 0 { found.normal } else { -found.normal };
                Side { contact, end, ends, tile, slider, normal, is_ahead }
            })
        })
    }

    /// Whether the tile of `side` lies behind the plane of `cover`, and better so than the other way round.
    fn hides(&self, cover: &Side<S>, side: &Side<S>, scene: &Colliders<S>, bodies: &Bodies<S>) -> bool {
        let [cover_print, own] = [cover, side].map(|side| self.footprint(side, scene, bodies));
        if [&own, &cover_print].iter().any(|print| print.points().next().is_none()) {
            return false;
        }
        let size = bodies.colliders[side.slider[0] as usize].size.inner_radius;
        let step = scene.tolerances().slop.at_most(size * of(0.1));
        let height = own.height_above(&cover_print, step, scene);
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
        let center = bodies.rows.poses.get(ends[end]).position - origin + arm;
        Footprint { normal, contact, origin, center, collider }
    }
}

impl<S: WorldSpace> Footprint<S> {
    /// On the tile's surface, from its origin.
    fn points(&self) -> impl Iterator<Item = S::Vector> {
        let lateral = |point: S::Vector| self.contact.arm_to(point, 0) - self.contact.arms[0];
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
