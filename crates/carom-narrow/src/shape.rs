//! One type for any geometry.

use crate::QuerySpace;
use crate::convex::{Core, PackedHull};
use alloc::sync::Arc;
use carom_broad::internal::StaticTree;
use carom_math::{Linear, Pose, Scalar, Vector};
use carom_shapes::internal::{aabb, facets};
use carom_shapes::{Aabb, Ball, Capsule, Cuboid, Hull, MassProperties, Mesh, Segment, ShapeError};
use core::borrow::Borrow;
use core::fmt;

/// Any geometry, checked and ready for queries. Clones share the data of a hull or a mesh.
#[derive(Clone)]
pub struct Shape<S: QuerySpace>(pub(crate) Geometry<S>);

#[derive(Clone)]
pub(crate) enum Geometry<S: QuerySpace> {
    Mesh(Arc<IndexedMesh<S>>),
    Cuboid(Cuboid<S>),
    Hull(Arc<PackedHull<S>>),
    Capsule(Capsule<S>),
    Ball(Ball<S>),
}

/// A mesh, and a tree over its facets.
pub(crate) struct IndexedMesh<S: QuerySpace> {
    pub mesh: Mesh<S>,
    pub tree: StaticTree<S>,
}

/// What a [`Shape`] is, for drawing it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ShapeView<'a, S: QuerySpace> {
    /// A ball, or a disc in 2D, about the origin.
    Ball {
        /// The radius.
        radius: S::Scalar,
    },
    /// A box about the origin.
    Cuboid {
        /// Half the length of each edge.
        half_extents: S::Vector,
    },
    /// All points within `radius` of a segment along y.
    Capsule {
        /// Half the length of the segment.
        half_height: S::Scalar,
        /// The radius.
        radius: S::Scalar,
    },
    /// A convex polyhedron, or polygon in 2D.
    Hull(&'a Hull<S>),
    /// Triangles.
    Mesh(&'a Mesh<S>),
}

impl<S: QuerySpace> Shape<S> {
    /// A ball, or a disc in 2D.
    pub fn ball(radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Ball(Ball::new(radius)?)))
    }

    /// A box that reaches `half_extents` from its center along each axis.
    pub fn cuboid(half_extents: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Cuboid(Cuboid::new(half_extents)?)))
    }

    /// All points within `radius` of the segment from `-half_height` to `half_height` along y.
    pub fn capsule(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Capsule(Capsule::new(half_height, radius)?)))
    }

    /// The convex hull of `points`, which must not all lie in one plane (in 2D, on one line).
    pub fn hull(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Hull(Arc::new(S::pack_hull(Hull::new(points)?)?))))
    }

    /// A shell with two sides: in 3D the triangles, and in 2D the outline of the region that they cover.
    ///
    /// Triangles need not share vertices or be wound alike. Those without area collide with nothing.
    pub fn mesh(
        vertices: impl IntoIterator<Item: Into<S::Vector>>,
        triangles: impl IntoIterator<Item: Borrow<[u32; 3]>>,
    ) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Mesh(Arc::new(S::index_mesh(Mesh::new(vertices, triangles)?)))))
    }

    /// What kind of shape this is, and its measures.
    pub fn view(&self) -> ShapeView<'_, S> {
        match &self.0 {
            Geometry::Ball(ball) => ShapeView::Ball { radius: ball.radius() },
            Geometry::Cuboid(cuboid) => ShapeView::Cuboid { half_extents: cuboid.half_extents() },
            Geometry::Capsule(capsule) => {
                ShapeView::Capsule { half_height: capsule.half_height(), radius: capsule.radius() }
            }
            Geometry::Hull(packed) => ShapeView::Hull(&packed.hull),
            Geometry::Mesh(indexed) => ShapeView::Mesh(&indexed.mesh),
        }
    }

    /// Mass, center and inertia at `density` (in 2D, of a slab 1 m thick). A 3D mesh has mass only if it is closed.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        match &self.0 {
            Geometry::Ball(ball) => ball.mass_properties(density),
            Geometry::Cuboid(cuboid) => cuboid.mass_properties(density),
            Geometry::Capsule(capsule) => capsule.mass_properties(density),
            Geometry::Hull(packed) => packed.hull.mass_properties(density),
            Geometry::Mesh(indexed) => indexed.mesh.mass_properties(density),
        }
    }

    /// A box that holds the shape at `pose`.
    pub(crate) fn bounds(&self, pose: Pose<S>) -> Aabb<S> {
        match &self.0 {
            Geometry::Ball(ball) => ball.bounds(pose),
            Geometry::Cuboid(cuboid) => cuboid.bounds(pose),
            Geometry::Capsule(capsule) => capsule.bounds(pose),
            Geometry::Hull(packed) => packed.bounds(pose),
            Geometry::Mesh(indexed) => indexed.mesh.bounds(pose),
        }
    }

    /// The segment and the radius of a ball or a capsule.
    #[inline(always)]
    pub(crate) fn round(&self) -> Option<(Segment<S>, S::Scalar)> {
        let (half_height, radius) = match &self.0 {
            Geometry::Ball(ball) => (S::Scalar::ZERO, ball.radius()),
            Geometry::Capsule(capsule) => (capsule.half_height(), capsule.radius()),
            _ => return None,
        };
        let end = S::Vector::along(1, half_height);
        Some((Segment { start: -end, end }, radius))
    }

    /// Calls `then` with the core and the radius of a convex shape.
    pub(crate) fn with_core<R>(&self, then: impl FnOnce(&dyn Core<S>, S::Scalar) -> Option<R>) -> Option<R> {
        let round = self.round();
        let (core, radius): (&dyn Core<S>, _) = match (&self.0, &round) {
            (Geometry::Cuboid(cuboid), _) => (cuboid, Scalar::ZERO),
            (Geometry::Hull(hull), _) => (&**hull, Scalar::ZERO),
            (_, round) => round.as_ref().map(|(segment, radius)| (segment as _, *radius))?,
        };
        then(core, radius)
    }

    /// A point deep inside a convex shape, and the radius of a ball about it that the shape holds.
    #[inline(always)]
    pub(crate) fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        match &self.0 {
            Geometry::Ball(ball) => (Vector::ZERO, ball.radius()),
            Geometry::Capsule(capsule) => (Vector::ZERO, capsule.radius()),
            Geometry::Cuboid(cuboid) => cuboid.inner_ball(),
            Geometry::Hull(packed) => packed.inner_ball(),
            // A mesh sets no limit of its own: what it touches is always convex.
            Geometry::Mesh(_) => (Vector::ZERO, S::Scalar::INFINITY),
        }
    }

    /// The shape of lower rank comes first in a pair, which halves the kinds of pair.
    #[inline(always)]
    pub(crate) fn rank(&self) -> u8 {
        match self.0 {
            Geometry::Mesh(_) => 0,
            Geometry::Cuboid(_) => 1,
            Geometry::Hull(_) => 2,
            Geometry::Capsule(_) => 3,
            Geometry::Ball(_) => 4,
        }
    }

    pub(crate) fn is_mesh(&self) -> bool {
        matches!(self.0, Geometry::Mesh(_))
    }
}

impl<S: QuerySpace> fmt::Debug for Shape<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl<S: QuerySpace> IndexedMesh<S> {
    pub fn new(mesh: Mesh<S>) -> Self {
        let boxes = facets(&mesh).iter().map(|facet| {
            let corner = |k: usize| mesh.vertices()[facet.corners[k] as usize];
            let (a, b, c) = (corner(0), corner(1), corner(S::DIM - 1));
            aabb(a.min(b).min(c), a.max(b).max(c))
        });
        Self { tree: StaticTree::new(boxes), mesh }
    }
}

/// The measures of a shape that bound how its contacts can change.
#[derive(Clone, Copy, Debug)]
pub struct Size<T> {
    /// The radius about the core: a ball's or a capsule's, and 0 for the others.
    pub rounding: T,
    /// The radius of a ball that fits inside; infinite for a mesh.
    pub inner_radius: T,
}

impl<T: carom_math::Real> Size<T> {
    /// The measures of `shape`.
    pub fn of<S: QuerySpace<Scalar = T>>(shape: &Shape<S>) -> Self {
        Self { rounding: shape.round().map_or(T::ZERO, |(_, radius)| radius), inner_radius: shape.inner_ball().1 }
    }

    /// How far the core of `shape` reaches from `pivot`. A turn about the pivot by a small angle moves the surface
    /// by at most that angle times this, so a ball that spins about its center does not move at all.
    pub fn reach<S: QuerySpace<Scalar = T>>(shape: &Shape<S>, pivot: S::Vector) -> T {
        let farthest =
            |points: &[S::Vector]| points.iter().fold(T::ZERO, |most, &p| most.at_least((p - pivot).length()));
        match &shape.0 {
            Geometry::Ball(_) => pivot.length(),
            Geometry::Capsule(capsule) => (pivot.abs() + Vector::along(1, capsule.half_height())).length(),
            Geometry::Cuboid(cuboid) => (pivot.abs() + cuboid.half_extents()).length(),
            Geometry::Hull(packed) => farthest(packed.hull.vertices()),
            Geometry::Mesh(indexed) => {
                let bounds = indexed.mesh.bounds(Pose::IDENTITY);
                ((pivot - bounds.center()).abs() + bounds.half_extents()).length()
            }
        }
    }
}
