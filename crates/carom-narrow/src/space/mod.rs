//! What differs between the dimensions and the precisions, and the entry points that compile the heavy work here.

mod boxes;
mod d2;
mod d3;
mod entries;

use crate::convex::Candidate;
use crate::convex::{Frame, Polytope};
use carom_math::internal::by_precision;
use carom_math::{Packed, Pose, Real, RealSpace, Rotation, Scalar, Space, Vector};
use carom_shapes::ShapeSpace;

pub(crate) use entries::Entries;

/// A space in which shapes collide: 2D or 3D, `f32` or `f64`.
#[expect(private_bounds, reason = "seals the trait and hides its work")]
pub trait QuerySpace: ShapeSpace + Clip + Entries {}

/// A space in double precision.
pub(crate) trait Double: ShapeSpace<Scalar = f64> + Clip {
    /// The rotation by `turn`, however large.
    fn rotation_by(turn: Self::Angular) -> Self::Rotation;

    /// The shorter turn, in world axes, from one rotation to the other.
    fn turn_between(from: Self::Rotation, to: Self::Rotation) -> Self::Angular;
}

/// The same dimension in double precision.
pub(crate) type Precise<S> = <S as Clip>::Double;
pub(crate) type PreciseVector<S> = <Precise<S> as Space>::Vector;

/// The same numbers in the other precision.
#[inline(always)]
pub(crate) fn convert<A: Packed<Scalar: Real>, B: Packed>(value: A) -> B {
    const { assert!(size_of::<A>() / size_of::<A::Scalar>() == size_of::<B>() / size_of::<B::Scalar>()) };
    B::from_fields(
        #[inline(always)]
        |index| Scalar::of(value.fields()[index].to_f64()),
    )
}

/// A pose in double precision. One step of Newton's method takes its rotation to length 1 in that.
#[inline(always)]
pub(crate) fn widen<S: Clip>(pose: Pose<S>) -> Pose<Precise<S>> {
    let pose: Pose<Precise<S>> = convert(pose);
    let scale = 1.5 - 0.5 * pose.rotation.norm_squared();
    Pose { rotation: Packed::from_fields(|index| pose.rotation.fields()[index] * scale), ..pose }
}

/// The share of a shape's size to which iterations converge. It is far enough above the rounding of double precision
/// for them to get there.
#[inline(always)]
pub(crate) fn precision<S: RealSpace>() -> f64 {
    by_precision::<S::Scalar, _>(f32::EPSILON.into(), 1e-11)
}

/// The geometry of faces and edges.
pub(crate) trait Clip: RealSpace {
    type Double: Double;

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
