//! Which manifolds of a one-way collider become contacts.

use crate::WorldSpace;
use crate::bodies::Bodies;
use crate::pairs::Pair;
use carom_math::internal::of;
use carom_math::{Linear, Scalar};
use carom_narrow::Manifold;
use carom_narrow::internal::{Colliders, Collision};

/// A pair in which a collider is one-way.
pub(super) struct Gate<'a, S: WorldSpace> {
    scene: &'a Colliders<S>,
    bodies: &'a Bodies<S>,
    pair: Pair,
    /// Whether it has a contact with points.
    is_held: bool,
}

impl<'a, S: WorldSpace> Gate<'a, S> {
    /// `None` for any other pair. Notes whether a body is dropping through.
    #[inline(always)]
    pub fn new(
        (pair, is_held): (&mut Pair, impl FnOnce() -> bool),
        collision: &Collision<'_, S>,
        scene: &'a Colliders<S>,
        bodies: &'a Bodies<S>,
    ) -> Option<Self> {
        if bodies.census.one_way == 0 || pair.colliders.iter().all(|&index| scene.behavior(index).one_way.is_none()) {
            return None;
        }
        let is_dropping = pair.is_dropping || drops(pair.colliders, scene, bodies);
        pair.is_dropping = is_dropping && !collision.manifolds.is_empty();
        Some(Self { scene, bodies, pair: Pair { is_dropping, ..*pair }, is_held: is_held() })
    }

    /// A manifold blocks if it is on the right side, and the body came to it from outside.
    pub fn blocks(&self, manifold: &Manifold<S>) -> bool {
        let (Pair { colliders: [a, b], is_dropping, .. }, normal) = (self.pair, manifold.normal);
        let [from, to] = [a, b].map(|index| self.bodies.shifts[self.bodies.colliders[index as usize].body as usize]);
        let gap = manifold.points().iter().fold(S::Scalar::INFINITY, |least, point| least.at_most(point.gap));
        let gap_before = gap - (to.travel - from.travel).dot(normal) + from.swing + to.swing;
        let was_outside = self.is_held || gap_before >= self.scene.tolerances().slop * of(-2.0);
        !is_dropping && was_outside && self.scene.blocks(a, normal) && self.scene.blocks(b, -normal)
    }
}

/// Whether one of two colliders is one-way, and the other's body has been told to drop through such.
fn drops<S: WorldSpace>([a, b]: [u32; 2], scene: &Colliders<S>, bodies: &Bodies<S>) -> bool {
    let through = |gate: u32, other: u32| {
        scene.behavior(gate).one_way.is_some()
            && bodies.details[bodies.colliders[other as usize].body as usize].drops_through
    };
    through(a, b) || through(b, a)
}
