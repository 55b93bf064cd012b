//! What differs between the dimensions, and the entry points that compile the heavy work in this crate.

mod d2;
mod d3;

use crate::convex::{Frame, PackedHull, Polytope};
use crate::manifold::{Batch, Candidate};
use crate::scene::Scene;
use crate::shape::IndexedMesh;
use crate::sweep::{Flight, Landing};
use crate::tolerances::Tolerances;
use crate::{Manifold, Shape};
use alloc::vec::Vec;
use carom_math::{D2, D3, Packed, Pose, RealSpace, Space, Vector};
use carom_shapes::{Hull, Mesh, ShapeError, ShapeSpace};

/// A space in which shapes collide: 2D or 3D, `f32` or `f64`.
#[expect(private_bounds, reason = "seals the trait and hides its work")]
pub trait QuerySpace: ShapeSpace + Clip + Queries {}

/// The geometry of faces and edges.
pub(crate) trait Clip: RealSpace {
    /// The most points that a manifold needs to span its patch.
    const MOST_POINTS: usize;
    /// The corners of each face of a cuboid, counterclockwise. Bit `k` of a corner is set on the positive side of
    /// axis `k`, and face `2k` is on the positive side.
    const CUBOID_FACES: &'static [&'static [u32]];

    /// A normal, of any length, of the facet with these corners.
    fn facet_normal(corners: &[Self::Vector; 3]) -> Self::Vector;

    /// The direction, at right angles to `normal`, that leaves a face at the corner `from`, which `to` follows.
    fn outward(from: Self::Vector, to: Self::Vector, normal: Self::Vector) -> Self::Vector;

    /// Every direction besides a face's normal that can be the best to separate `polytope` from a segment.
    fn across_segment(polytope: &impl Polytope<Self>, along: Self::Vector, visit: impl FnMut(Self::Vector));

    /// The axis across an edge of each polytope that separates them most, if by more than `floor`.
    fn best_edges(
        a: &impl Polytope<Self>,
        b: &impl Polytope<Self>,
        b_in_a: &Frame<Self>,
        floor: Self::Scalar,
    ) -> Option<Candidate<Self>>;

    /// The axis across these two edges, if they still face each other.
    fn measure_edges(
        a: &impl Polytope<Self>,
        b: &impl Polytope<Self>,
        b_in_a: &Frame<Self>,
        edges: [u32; 2],
    ) -> Option<Candidate<Self>>;
}

/// The direction at right angles to both vectors: their cross product in 3D, and 0 in 2D, which has none.
#[inline(always)]
pub(crate) fn across<S: Space>(a: S::Vector, b: S::Vector) -> S::Vector {
    let cross = S::cross(a, b);
    if S::DIM == 3 { Packed::from_fields(|axis| cross.fields()[axis]) } else { Vector::ZERO }
}

/// Functions that are not generic, so that they run at this crate's optimization level and not the user's.
pub(crate) trait Queries: ShapeSpace {
    fn pack_hull(hull: Hull<Self>) -> Result<PackedHull<Self>, ShapeError>
    where
        Self: QuerySpace;

    fn index_mesh(mesh: Mesh<Self>) -> IndexedMesh<Self>
    where
        Self: QuerySpace;

    fn collide_pair(pair: [(&Shape<Self>, Pose<Self>); 2], margin: Self::Scalar) -> Vec<Manifold<Self>>
    where
        Self: QuerySpace;

    fn collide_batch(batch: &mut Batch<Self>, scene: &Scene<Self>, tolerances: &Tolerances<Self::Scalar>)
    where
        Self: QuerySpace;

    fn sweep(
        flight: &Flight<Self>,
        moving: &Shape<Self>,
        standing: (&Shape<Self>, Pose<Self>),
        limit: Self::Scalar,
        tolerances: &Tolerances<Self::Scalar>,
    ) -> Option<Landing<Self>>
    where
        Self: QuerySpace;
}

macro_rules! entry_points {
    ($($space:ty),*) => {$(
        impl QuerySpace for $space {}

        impl Queries for $space {
            fn pack_hull(hull: Hull<Self>) -> Result<PackedHull<Self>, ShapeError> {
                PackedHull::new(hull)
            }

            fn index_mesh(mesh: Mesh<Self>) -> IndexedMesh<Self> {
                IndexedMesh::new(mesh)
            }

            fn collide_pair(pair: [(&Shape<Self>, Pose<Self>); 2], margin: Self::Scalar) -> Vec<Manifold<Self>> {
                crate::manifold::collide_pair(pair, margin)
            }

            fn collide_batch(batch: &mut Batch<Self>, scene: &Scene<Self>, tolerances: &Tolerances<Self::Scalar>) {
                batch.collide_with(|collider| scene.posed(collider), tolerances);
            }

            fn sweep(
                flight: &Flight<Self>,
                moving: &Shape<Self>,
                standing: (&Shape<Self>, Pose<Self>),
                limit: Self::Scalar,
                tolerances: &Tolerances<Self::Scalar>,
            ) -> Option<Landing<Self>> {
                crate::sweep::sweep(flight, moving, standing, limit, tolerances)
            }
        }
    )*};
}

entry_points!(D2<f32>, D3<f32>, D2<f64>, D3<f64>);
