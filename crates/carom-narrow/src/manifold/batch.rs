//! Many pairs at once, sorted by kind so that each kernel runs on full lanes and predictable branches.

use super::kernels::Kernels;
use super::lanes::{Primitive, Touch, cuboid_and_ball, two_round};
use super::{Axis, Manifold};
use crate::convex::WideScalar;
use crate::scene::Colliders;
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
    /// The indices of the pairs of each kind: two round shapes, a cuboid and a ball, and then the rest by rank.
    buckets: [Vec<u32>; 18],
    kernels: Kernels<S>,
}

#[derive(Clone, Copy)]
struct Pair<S: QuerySpace> {
    colliders: [u32; 2],
    poses: [Pose<S>; 2],
    axis: Axis,
    tolerances: Tolerances<S::Scalar>,
    way_back: S::Vector,
    manifolds: [u32; 2],
    direction: S::Vector,
    gap: S::Scalar,
}

impl<S: QuerySpace> Pair<S> {
    #[inline(always)]
    fn posed<'a>(&self, scene: &'a Colliders<S>) -> [(&'a Shape<S>, Pose<S>); 2] {
        let [a, b] = self.colliders;
        [(scene.posed(a).0, self.poses[0]), (scene.posed(b).0, self.poses[1])]
    }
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
        Self { pairs: Vec::new(), buckets: Default::default(), kernels: Kernels::default() }
    }
}

impl<S: QuerySpace> Batch<S> {
    /// Forgets all pairs.
    #[inline]
    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    /// Adds a pair of colliders at these poses, in the order in which the scene reported them. A surface sees the other
    /// shape on the side that it would be on if the second were moved by `way_back`.
    #[inline]
    pub fn push(
        &mut self,
        (colliders, poses): ([u32; 2], [Pose<S>; 2]),
        axis: Axis,
        tolerances: Tolerances<S::Scalar>,
        way_back: S::Vector,
    ) {
        self.pairs.push(Pair {
            colliders,
            poses,
            axis,
            tolerances,
            way_back,
            manifolds: [0; 2],
            direction: Vector::ZERO,
            gap: Scalar::ZERO,
        });
    }

    /// Collides all pairs.
    #[inline]
    pub fn collide(&mut self, colliders: &Colliders<S>) {
        S::collide_batch(self, colliders);
    }

    /// What was found for the pair that was added as number `index`.
    #[inline]
    pub fn collision(&self, index: usize) -> Collision<'_, S> {
        let Pair { axis, manifolds: [start, end], direction, gap, .. } = self.pairs[index];
        Collision { manifolds: &self.kernels.manifolds[start as usize..end as usize], axis, direction, gap }
    }

    pub(crate) fn collide_all(&mut self, colliders: &Colliders<S>) {
        let mut buckets = core::mem::take(&mut self.buckets);
        buckets.iter_mut().for_each(Vec::clear);
        for (index, Pair { colliders: [a, b], .. }) in self.pairs.iter().enumerate() {
            buckets[bucket(colliders.posed(*a).0, colliders.posed(*b).0)].push(index as u32);
        }
        self.kernels.manifolds.clear();
        self.in_lanes(&buckets[TWO_ROUND], colliders, two_round);
        self.in_lanes(&buckets[CUBOID_AND_BALL], colliders, cuboid_and_ball);
        for &index in buckets[ONE_BY_ONE..].iter().flatten() {
            let (pair, start) = (&mut self.pairs[index as usize], self.kernels.manifolds.len() as u32);
            let [a, b] = pair.posed(colliders);
            self.kernels.way_back = pair.way_back;
            (pair.direction, pair.gap) = self.kernels.collide(a, b, &mut pair.axis, &pair.tolerances);
            pair.manifolds = [start, self.kernels.manifolds.len() as u32];
        }
        self.buckets = buckets;
    }

    #[inline(always)]
    fn in_lanes(
        &mut self,
        indices: &[u32],
        colliders: &Colliders<S>,
        kernel: impl Fn(Primitive<S::Wide>, Primitive<S::Wide>, WideScalar<S>) -> Touch<S::Wide>,
    ) {
        let (mut shapes, mut margins) = (<[Primitive<S::Wide>; 2]>::zeroed(), WideScalar::<S>::ZERO);
        for chunk in indices.chunks(WideScalar::<S>::WIDTH) {
            for (lane, &index) in chunk.iter().enumerate() {
                let pair = &self.pairs[index as usize];
                let [a, b] = pair.posed(colliders);
                margins.set_lane(lane, pair.tolerances.point_margin());
                shapes.set_lane(lane, [Primitive::of(a), Primitive::of(b)]);
            }
            let touches = kernel(shapes[0], shapes[1], margins);
            for (lane, &index) in chunk.iter().enumerate() {
                let (touch, radii): (Touch<S>, _) =
                    (touches.lane(lane), [shapes[0].radius, shapes[1].radius].lane(lane));
                let (pair, start) = (&mut self.pairs[index as usize], self.kernels.manifolds.len() as u32);
                (pair.direction, pair.gap) = self.kernels.add(&touch.manifold(radii, &pair.tolerances));
                pair.manifolds = [start, self.kernels.manifolds.len() as u32];
            }
        }
    }
}

#[inline(always)]
fn bucket<S: QuerySpace>(a: &Shape<S>, b: &Shape<S>) -> usize {
    match (&a.0, &b.0) {
        (Geometry::Capsule(_) | Geometry::Ball(_), _) => TWO_ROUND,
        (Geometry::Cuboid(_), Geometry::Ball(_)) => CUBOID_AND_BALL,
        _ => ONE_BY_ONE + usize::from(4 * a.rank().saturating_sub(1) + b.rank().saturating_sub(3)),
    }
}
