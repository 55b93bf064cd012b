//! What the queries on many colliders find.

use super::{Candidate, Colliders, Key};
use crate::{BodyId, ColliderId, Impact, PartId, QuerySpace, Separation, ShapeHit};
use carom_math::Space;

/// A point of a collider that a ray hit, or that is nearest to another point. It is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<S: Space> {
    /// The collider's body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The user data of the collider, which is not that of its body.
    pub user_data: u64,
    /// From the ray's origin, or from the other point.
    pub distance: S::Scalar,
    /// The point.
    pub point: S::Vector,
    /// Out of the collider, with length 1.
    pub normal: S::Vector,
    /// Where on the collider's shape the point is.
    pub part: PartId,
    /// The material of the triangle, if the point is on a mesh with materials; or else the collider's, if it has one.
    pub material: Option<u32>,
}

impl<S: QuerySpace> Hit<S> {
    pub(super) fn new(colliders: &Colliders<S>, candidate: Candidate, hit: ShapeHit<S>) -> Self {
        let (Candidate { body, collider, user_data, .. }, ShapeHit { distance, point, normal, part, .. }) =
            (candidate, hit);
        let material = hit.material.or(colliders.behavior(Key::from(collider).index).material);
        Self { body, collider, user_data, distance, point, normal, part, material }
    }
}

macro_rules! found_by_a_probe {
    ($($(#[$doc:meta])* $name:ident { $(#[$field_doc:meta])* $field:ident: $type:ident })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name<S: Space> {
            /// The collider's body.
            pub body: BodyId,
            /// The collider.
            pub collider: ColliderId,
            /// The user data of the collider, which is not that of its body.
            pub user_data: u64,
            /// The shape's place in the query's group.
            pub probe: usize,
            $(#[$field_doc])*
            pub $field: $type<S>,
        }

        impl<S: Space> $name<S> {
            pub(super) fn new(Candidate { body, collider, user_data, probe }: Candidate, $field: $type<S>) -> Self {
                Self { body, collider, user_data, probe, $field }
            }
        }
    )*};
}

found_by_a_probe! {
    /// A collider near one of the query's shapes.
    Nearby {
        /// With the query's shape as `a`, and the collider as `b`.
        separation: Separation
    }
    /// A collider in the way of one of the query's shapes.
    Obstacle {
        /// With the query's shape as `a`, and the collider as `b`.
        impact: Impact
    }
}

/// Two colliders that are near each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearPair<S: Space> {
    /// The first collider.
    pub a: Candidate,
    /// The second collider.
    pub b: Candidate,
    /// How they lie.
    pub separation: Separation<S>,
}
