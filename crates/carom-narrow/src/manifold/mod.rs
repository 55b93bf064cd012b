//! Where two shapes touch.
//!
//! | Pair | Module | Method |
//! |---|---|---|
//! | Balls and capsules; a ball and a cuboid | `lanes` | closed forms, one pair per lane |
//! | A ball or a capsule, and a polytope | `round` | the best face, or else GJK |
//! | Two polytopes | `polytopes` | separating axes, the last one first |
//! | Any other two convex shapes | `general` | GJK and EPA, and the faces along their normal |
//! | A surface and any shape | `mesh`, `facet`, `side`, `merge` | the above for each facet, merged by normal |
//! | Two solid meshes | `solids`, `sunk` | the same, and each corner on the other's facets |
//! | A compound and any shape | `parts` | the above for each part |
//!
//! Each works in the frame of the first shape, and `clip` cuts faces down to points. `kernels` picks the method for one
//! pair, `batch` sorts a world's pairs by kind, and `query` serves users.

mod batch;
mod clip;
mod facet;
mod general;
mod kernels;
mod lanes;
mod merge;
mod mesh;
mod parts;
mod polytopes;
mod query;
mod round;
mod side;
mod solids;
mod sunk;

use crate::convex::{Axis, Frame};
use crate::{PartId, QuerySpace, Shape};
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};

pub use batch::{Batch, Collision};
pub use query::{Manifolds, manifolds};

/// Where two shapes touch along one normal: up to four points, or two in 2D.
#[derive(Clone, Copy, Debug)]
pub struct Manifold<S: Space> {
    /// The direction from the first shape to the second, with length 1.
    pub normal: S::Vector,
    /// Where on the first shape the points are. On a surface it is one of the facets that they span.
    pub part_a: PartId,
    /// Where on the second shape the points are.
    pub part_b: PartId,
    /// The radius with which each shape rolls here.
    roundings: [S::Scalar; 2],
    /// Whether the shapes touch in the deepest point alone, and may only roll on to the others.
    is_point: bool,
    /// The shapes are at least this far apart along the normal.
    gap: S::Scalar,
    len: u32,
    points: [ManifoldPoint<S>; 4],
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint<S: Space> {
    /// Halfway between the two surfaces.
    pub position: S::Vector,
    /// The distance between the surfaces along the normal; negative where they overlap.
    pub gap: S::Scalar,
    /// Stays the same as long as the same two features touch, and the same face or edges give the normal.
    pub id: u32,
}

impl<S: Space> Manifold<S> {
    /// The points. They span the patch in which the shapes touch.
    #[inline(always)]
    pub fn points(&self) -> &[ManifoldPoint<S>] {
        &self.points[..self.len as usize]
    }

    /// No points yet.
    #[inline(always)]
    fn new(normal: S::Vector, gap: S::Scalar) -> Self {
        let (points, part) =
            ([ManifoldPoint { position: Vector::ZERO, gap: Scalar::ZERO, id: 0 }; 4], PartId::default());
        Self { normal, part_a: part, part_b: part, roundings: [Scalar::ZERO; 2], is_point: false, gap, len: 0, points }
    }

    #[inline(always)]
    fn push(&mut self, point: ManifoldPoint<S>) {
        self.points[self.len as usize] = point;
        self.len += 1;
    }

    /// The smallest gap of a point; infinite if there is none.
    #[inline(always)]
    fn deepest(&self) -> S::Scalar {
        self.points().iter().fold(S::Scalar::INFINITY, |least, point| point.gap.at_most(least))
    }

    /// The points, and the room for more: a loop of fixed length is the faster.
    #[inline(always)]
    fn slots(&mut self) -> impl Iterator<Item = &mut ManifoldPoint<S>> {
        self.points[..S::DIM + 1].iter_mut()
    }

    /// The same manifold in the frame that `frame` is given in.
    #[inline(always)]
    fn placed(mut self, frame: &Frame<S>) -> Self {
        self.normal = frame.direction(self.normal);
        self.slots().for_each(|point| point.position = frame.point(point.position));
        self
    }

    #[inline(always)]
    fn shift(&mut self, offset: S::Vector) {
        self.slots().for_each(|point| point.position += offset);
    }

    /// Puts the shapes in the other order.
    #[inline(always)]
    fn flip(&mut self) {
        (self.normal, self.part_a, self.part_b) = (-self.normal, self.part_b, self.part_a);
        self.roundings.reverse();
    }
}

/// The radius with which each shape rolls at `manifold`: how far below its points the shape turns without lifting.
#[inline(always)]
pub fn roundings<S: Space>(manifold: &Manifold<S>) -> [S::Scalar; 2] {
    manifold.roundings
}

/// Whether the shapes touch in the deepest point of `manifold` alone, and may only roll on to the others.
#[inline(always)]
pub fn is_point<S: Space>(manifold: &Manifold<S>) -> bool {
    manifold.is_point
}

/// The manifold that the ball within the convex shape at one `end` of `manifold` has with the plane of the other.
pub fn of_core<S: QuerySpace>(
    manifold: &Manifold<S>,
    end: usize,
    (shape, pose): (&Shape<S>, Pose<S>),
) -> Option<Manifold<S>> {
    let (point, (middle, radius)) = (manifold.points().first()?, shape.inner_ball());
    let (middle, up) = (pose.transform_point(middle), if end == 1 { manifold.normal } else { -manifold.normal });
    let gap = up.dot(middle - point.position) + point.gap * of(0.5) - radius;
    let parts = if end == 1 { [manifold.part_a, manifold.part_b] } else { [manifold.part_b, manifold.part_a] };
    let core = of_ball((middle, radius), (up, gap), parts, end);
    // A flat shape holds no ball, and the plane of a ridge may cut through one.
    (gap >= manifold.deepest() && shape.piece().is_some_and(|piece| !piece.is_flat())).then_some(core)
}

/// That of a ball within the shape at one `end`, at a `gap` above a plane. `parts` are the plane's and then the ball's.
pub(crate) fn of_ball<S: Space>(
    (middle, radius): (S::Vector, S::Scalar),
    (up, gap): (S::Vector, S::Scalar),
    [part_a, part_b]: [PartId; 2],
    end: usize,
) -> Manifold<S> {
    let mut ball =
        Manifold { part_a, part_b, roundings: [Scalar::ZERO, radius], is_point: true, ..Manifold::new(up, gap) };
    ball.push(ManifoldPoint { position: middle - up * (radius + gap * of(0.5)), gap, id: u32::MAX - 1 });
    if end == 0 {
        ball.flip();
    }
    ball
}

/// The same points with another normal, and with the gaps that `along` makes of theirs. It must keep their order.
pub fn remeasured<S: Space>(
    mut manifold: Manifold<S>,
    normal: S::Vector,
    along: impl Fn(S::Scalar) -> S::Scalar,
) -> Manifold<S> {
    (manifold.normal, manifold.gap) = (normal, along(manifold.gap));
    manifold.slots().for_each(|point| point.gap = along(point.gap));
    manifold
}

/// The manifold of two shapes that have both been turned by `rotation` about one point.
pub fn turned<S: Space>(mut manifold: Manifold<S>, rotation: S::Rotation) -> Manifold<S> {
    manifold.normal = rotation * manifold.normal;
    manifold.slots().for_each(|point| point.position = rotation * point.position);
    manifold
}
