//! Many pairs at once, sorted by kind so that each kernel runs on full lanes and predictable branches.

use super::clip::Clipper;
use super::lanes::{Primitive, Touch, cuboid_and_ball, two_round};
use super::mesh::MeshCollider;
use super::polytopes::Polytopes;
use super::round::Round;
use super::{Axis, Manifold, ManifoldPoint};
use crate::convex::{Frame, Polytope, WideScalar};
use crate::scene::Scene;
use crate::shape::Geometry;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Packed, Pose, Scalar, Vector};

/// Pairs to collide, and then what was found. It is cleared and filled again without allocating.
#[derive(Clone)]
pub struct Batch<S: QuerySpace> {
    pairs: Vec<Pair<S>>,
    manifolds: Vec<Manifold<S>>,
    /// The indices of the pairs of each kind: two round shapes, a cuboid and a ball, and then the rest by rank.
    buckets: [Vec<u32>; 14],
    clipper: Clipper<S>,
    meshes: MeshCollider<S>,
}

#[derive(Clone, Copy)]
struct Pair<S: QuerySpace> {
    colliders: [u32; 2],
    axis: Axis,
    manifolds: [u32; 2],
    direction: S::Vector,
    gap: S::Scalar,
}

/// What was found for one pair.
pub struct Collision<'a, S: QuerySpace> {
    /// In world axes, with positions measured from the first collider's origin. None if the shapes are apart.
    pub manifolds: &'a [Manifold<S>],
    /// To try first next time.
    pub axis: Axis,
    /// The direction from the first shape to the second along which `gap` holds; 0 if it holds along all.
    pub direction: S::Vector,
    /// The shapes are at least this far apart.
    pub gap: S::Scalar,
}

const TWO_ROUND: usize = 0;
const CUBOID_AND_BALL: usize = 1;
const ONE_BY_ONE: usize = 2;

impl<S: QuerySpace> Default for Batch<S> {
    fn default() -> Self {
        let (clipper, meshes) = Default::default();
        Self { pairs: Vec::new(), manifolds: Vec::new(), buckets: Default::default(), clipper, meshes }
    }
}

impl<S: QuerySpace> Batch<S> {
    /// Forgets all pairs.
    #[inline]
    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    /// Adds a pair of colliders, in the order in which the scene reported them.
    #[inline]
    pub fn push(&mut self, colliders: [u32; 2], axis: Axis) {
        self.pairs.push(Pair { colliders, axis, manifolds: [0; 2], direction: Vector::ZERO, gap: Scalar::ZERO });
    }

    /// Collides all pairs at their poses in `scene`.
    #[inline]
    pub fn collide(&mut self, scene: &Scene<S>, tolerances: &Tolerances<S::Scalar>) {
        S::collide_batch(self, scene, tolerances);
    }

    /// What was found for the pair that was added as number `index`.
    #[inline]
    pub fn collision(&self, index: usize) -> Collision<'_, S> {
        let Pair { axis, manifolds: [start, end], direction, gap, .. } = self.pairs[index];
        Collision { manifolds: &self.manifolds[start as usize..end as usize], axis, direction, gap }
    }

    pub(crate) fn collide_with<'a>(
        &mut self,
        posed: impl Fn(u32) -> (&'a Shape<S>, Pose<S>) + Copy,
        tolerances: &Tolerances<S::Scalar>,
    ) {
        let mut buckets = core::mem::take(&mut self.buckets);
        buckets.iter_mut().for_each(Vec::clear);
        for (index, pair) in self.pairs.iter().enumerate() {
            buckets[bucket(posed(pair.colliders[0]).0, posed(pair.colliders[1]).0)].push(index as u32);
        }
        self.manifolds.clear();
        self.in_lanes(&buckets[TWO_ROUND], posed, tolerances.margin, two_round);
        self.in_lanes(&buckets[CUBOID_AND_BALL], posed, tolerances.margin, cuboid_and_ball);
        for &index in buckets[ONE_BY_ONE..].iter().flatten() {
            let [a, b] = self.pairs[index as usize].colliders;
            self.one_pair(index, posed(a), posed(b), tolerances);
        }
        self.buckets = buckets;
    }

    #[inline(always)]
    fn in_lanes<'a>(
        &mut self,
        indices: &[u32],
        posed: impl Fn(u32) -> (&'a Shape<S>, Pose<S>),
        margin: S::Scalar,
        kernel: impl Fn(Primitive<S::Wide>, Primitive<S::Wide>, WideScalar<S>) -> Touch<S::Wide>,
    ) {
        let mut shapes = <[Primitive<S::Wide>; 2]>::zeroed();
        for chunk in indices.chunks(WideScalar::<S>::WIDTH) {
            for (lane, &index) in chunk.iter().enumerate() {
                let [a, b] = self.pairs[index as usize].colliders;
                shapes.set_lane(lane, [primitive(posed(a)), primitive(posed(b))]);
            }
            let touches = kernel(shapes[0], shapes[1], Packed::splat(margin));
            for (lane, &index) in chunk.iter().enumerate() {
                let touch: Touch<S> = touches.lane(lane);
                let mut manifold = Manifold::new(touch.normal, touch.gap);
                for id in (0..3).filter(|&id| touch.gaps[id] <= margin) {
                    manifold.push(ManifoldPoint { position: touch.positions[id], gap: touch.gaps[id], id: id as u32 });
                }
                self.record(index, &manifold);
            }
        }
    }

    fn one_pair(
        &mut self,
        index: u32,
        (a, pose_a): (&Shape<S>, Pose<S>),
        (b, pose_b): (&Shape<S>, Pose<S>),
        tolerances: &Tolerances<S::Scalar>,
    ) {
        let to_world_axes = Frame::new(Pose { position: Vector::ZERO, ..pose_a });
        let b = (b, pose_a.inverse_times(pose_b));
        let pair = &mut self.pairs[index as usize];
        let manifold = match &a.0 {
            Geometry::Cuboid(a) => with_polytope(a, b, &mut pair.axis, &mut self.clipper, tolerances),
            Geometry::Hull(a) => with_polytope(&**a, b, &mut pair.axis, &mut self.clipper, tolerances),
            Geometry::Mesh(a) => {
                let start = self.manifolds.len() as u32;
                let emit = |manifold: Manifold<S>| self.manifolds.push(manifold.placed(&to_world_axes));
                self.meshes.collide(a, b, &mut self.clipper, tolerances, emit);
                (pair.manifolds, pair.gap) = ([start, self.manifolds.len() as u32], tolerances.margin);
                return;
            }
            Geometry::Capsule(_) | Geometry::Ball(_) => unreachable!("round shapes rank last, and pair up in lanes"),
        };
        self.record(index, &manifold.placed(&to_world_axes));
    }

    #[inline(always)]
    fn record(&mut self, index: u32, manifold: &Manifold<S>) {
        let start = self.manifolds.len() as u32;
        if manifold.len > 0 {
            self.manifolds.push(*manifold);
        }
        let pair = &mut self.pairs[index as usize];
        (pair.manifolds, pair.direction, pair.gap) =
            ([start, self.manifolds.len() as u32], manifold.normal, manifold.gap);
    }
}

#[inline(always)]
fn bucket<S: QuerySpace>(a: &Shape<S>, b: &Shape<S>) -> usize {
    match (&a.0, &b.0) {
        (Geometry::Capsule(_) | Geometry::Ball(_), _) => TWO_ROUND,
        (Geometry::Cuboid(_), Geometry::Ball(_)) => CUBOID_AND_BALL,
        _ => ONE_BY_ONE + usize::from(4 * a.rank() + b.rank() - 1),
    }
}

#[inline(always)]
fn primitive<S: QuerySpace>((shape, pose): (&Shape<S>, Pose<S>)) -> Primitive<S> {
    let (half_extents, radius) = match (&shape.0, shape.round()) {
        (_, Some((segment, radius))) => (segment.end, radius),
        (Geometry::Cuboid(cuboid), _) => (cuboid.half_extents(), Scalar::ZERO),
        _ => unreachable!("hulls and meshes are collided one by one"),
    };
    Primitive { pose, half_extents, radius }
}

#[inline(always)]
fn with_polytope<S: QuerySpace>(
    a: &impl Polytope<S>,
    (b, pose): (&Shape<S>, Pose<S>),
    axis: &mut Axis,
    clipper: &mut Clipper<S>,
    tolerances: &Tolerances<S::Scalar>,
) -> Manifold<S> {
    let b_in_a = &Frame::new(pose);
    if let Some(round) = b.round() {
        return Round::new(round, b_in_a, tolerances).collide(a, axis, clipper);
    }
    let a_in_b = &b_in_a.inverse();
    match &b.0 {
        Geometry::Cuboid(b) => Polytopes { a, b, b_in_a, a_in_b, tolerances }.collide(axis, clipper),
        Geometry::Hull(b) => Polytopes { a, b: &**b, b_in_a, a_in_b, tolerances }.collide(axis, clipper),
        _ => unreachable!("a mesh ranks first"),
    }
}
