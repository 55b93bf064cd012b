//! Every convex shape is a *core* grown by a radius. A core is a segment (a point, for a ball) or a polytope.

mod cuboid;
mod features;
mod frame;
mod hull;

use carom_math::internal::packed;
use carom_math::{Linear, Packed, RealSpace, Scalar, Space, Vector};
use carom_shapes::Segment;

pub use features::Axis;
pub(crate) use features::{Candidate, crossing_id};
pub(crate) use frame::{Frame, Placed};
pub(crate) use hull::PackedHull;

pub(crate) type WideVector<S> = <<S as RealSpace>::Wide as Space>::Vector;
pub(crate) type WideScalar<S> = <<S as RealSpace>::Wide as Space>::Scalar;

/// The convex hull of some numbered vertices.
pub(crate) trait Core<S: RealSpace> {
    fn vertex(&self, index: u32) -> S::Vector;

    /// The vertex that lies farthest along `direction`.
    fn support(&self, direction: S::Vector) -> u32;

    /// [`Self::extent`] for a register of directions.
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S>;

    /// A point inside, and the radius of a ball about it that fits.
    fn inner_ball(&self) -> (S::Vector, S::Scalar);

    /// The largest product of `direction` with a vertex.
    #[inline(always)]
    fn extent(&self, direction: S::Vector) -> S::Scalar {
        self.vertex(self.support(direction)).dot(direction)
    }

    /// The least and the largest coordinate of a vertex along an axis.
    #[inline(always)]
    fn span(&self, axis: usize) -> [S::Scalar; 2] {
        let along = S::Vector::along(axis, Scalar::ONE);
        [-self.extent(-along), self.extent(along)]
    }
}

packed! {
    /// The points `p` with `normal · p = offset`.
    pub(crate) struct Plane<W: Space> {
        pub normal: W::Vector,
        pub offset: W::Scalar,
    }

    /// Where two faces meet, in 3D.
    pub(crate) struct Edge<W: Space> {
        pub start: W::Vector,
        pub along: W::Vector,
        /// Of the face in which the edge runs counterclockwise, and of the other.
        pub normals: [W::Vector; 2],
    }
}

/// A core with faces.
pub(crate) trait Polytope<S: RealSpace>: Core<S> {
    /// The lanes that its edges come in.
    type Lanes: Space<Single = S, Scalar: Scalar<Real = S::Scalar>>;

    fn plane(&self, face: u32) -> Plane<S>;

    /// The vertices of a face, counterclockwise from outside.
    fn corners(&self, face: u32) -> &[u32];

    /// The face that `other` is farthest in front of, and how far.
    fn best_face(&self, other: &impl Core<S>) -> (u32, S::Scalar);

    /// Of the faces at the vertex that is farthest along `direction`, the one that looks most that way.
    fn face_toward(&self, direction: S::Vector) -> u32;

    fn edge_count(&self) -> u32;

    fn edge(&self, edge: u32) -> Edge<S>;

    /// In the order of [`Edge::normals`].
    fn edge_faces(&self, edge: u32) -> [u32; 2];

    /// All edges, each register with the number of its first. Spare lanes repeat the last edge.
    fn edge_lanes(&self) -> impl Iterator<Item = (u32, Edge<Self::Lanes>)>;

    /// The half extents, if this is a cuboid.
    #[inline(always)]
    fn as_cuboid(&self) -> Option<S::Vector> {
        None
    }

    /// How far `other` is in front of a face's plane.
    #[inline(always)]
    fn face_gap(&self, face: u32, other: &impl Core<S>) -> S::Scalar {
        let plane = self.plane(face);
        -other.extent(-plane.normal) - plane.offset
    }
}

impl<S: RealSpace> Core<S> for Segment<S> {
    #[inline(always)]
    fn vertex(&self, index: u32) -> S::Vector {
        if index == 0 { self.start } else { self.end }
    }

    #[inline(always)]
    fn support(&self, direction: S::Vector) -> u32 {
        u32::from(self.end.dot(direction) > self.start.dot(direction))
    }

    #[inline(always)]
    fn extent(&self, direction: S::Vector) -> S::Scalar {
        self.start.dot(direction).at_least(self.end.dot(direction))
    }

    #[inline(always)]
    fn span(&self, axis: usize) -> [S::Scalar; 2] {
        [self.start[axis].at_most(self.end[axis]), self.start[axis].at_least(self.end[axis])]
    }

    #[inline(always)]
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        extents_of::<S>(&[self.start, self.end], directions)
    }

    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        (self.start.lerp(self.end, Scalar::of(0.5)), Scalar::ZERO)
    }
}

/// The largest product of each direction with one of `vertices`.
#[inline(always)]
pub(crate) fn extents_of<S: RealSpace>(vertices: &[S::Vector], directions: WideVector<S>) -> WideScalar<S> {
    let lowest = -WideScalar::<S>::INFINITY;
    vertices.iter().fold(lowest, |most, &vertex| directions.dot(Packed::splat(vertex)).at_least(most))
}

/// The first item with the highest score, and that score.
#[inline(always)]
pub(crate) fn highest<I: Copy, T: PartialOrd>(
    first: I,
    others: impl IntoIterator<Item = I>,
    score: impl Fn(I) -> T,
) -> (I, T) {
    others.into_iter().fold((first, score(first)), |best, item| {
        let value = score(item);
        if value > best.1 { (item, value) } else { best }
    })
}
