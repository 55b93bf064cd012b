//! One type for any geometry.
//!
//! A shape is convex, or a surface of facets, or a compound of those. Queries see all of them as convex pieces.

mod bounds;
mod compound;
mod draw;
mod mass;
mod measures;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod scale;
mod surface;
mod view;

use crate::QuerySpace;
use crate::convex::PackedHull;
use alloc::format;
use alloc::sync::Arc;
use carom_math::{Linear, Real, Scalar, Vector};
use carom_shapes::internal::{self, Moments, invalid};
use carom_shapes::limits::min_size;
use carom_shapes::{Ball, Capsule, Cuboid, Ellipsoid, HeightField, Hull, Mesh, Polyline, ShapeError};
use carom_shapes::{TaperedCapsule, TaperedCylinder, Triangle};
use core::borrow::Borrow;

pub(crate) use bounds::padded;
pub(crate) use compound::{Compound, Split};
pub use compound::{Part, WithShape};
pub use draw::Triangles;
pub(crate) use draw::triangles;
pub(crate) use mass::moments_when_rounded;
pub use measures::Size;
pub(crate) use scale::scaled;
pub(crate) use surface::{Source, Surface};
pub use view::{PartId, ShapeView, kind_of};

/// Any geometry, checked and ready for queries. Clones share the data of a hull, a mesh or a compound.
///
/// It is in a frame of its own, and each query takes its pose. Sizes are in your unit of length: by default, meters.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let (bar, weight) = (Shape::capsule(0.5, 0.05)?, Shape::ball(0.25)?);
/// let dumbbell = Shape::compound([([0.0, 0.0, 0.0], &bar), ([0.0, 0.5, 0.0], &weight), ([0.0, -0.5, 0.0], &weight)])?;
///
/// let hit = dumbbell.cast_ray(Pose::IDENTITY, Ray::new([0.0, 2.0, 0.0], -Vec3::Y)?)?.ok_or("missed")?;
/// assert_eq!((hit.distance, hit.part.part), (1.25, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Shape<S: QuerySpace>(pub(crate) Geometry<S>);

#[derive(Clone)]
pub(crate) enum Geometry<S: QuerySpace> {
    Compound(Arc<Compound<S>>),
    Surface(Arc<Surface<S>>),
    HalfSpace(S::Vector),
    /// A triangle in 3D, or a segment if the last corner repeats the second.
    Facet(Arc<[S::Vector; 3]>),
    Rounded(Arc<Rounded<S>>),
    /// Only in 3D.
    Cylinder(TaperedCylinder<S>),
    TaperedCapsule(TaperedCapsule<S>),
    Ellipsoid(Ellipsoid<S>),
    Cuboid(Cuboid<S>),
    Hull(Arc<PackedHull<S>>),
    Capsule(Capsule<S>),
    Ball(Ball<S>),
}

/// A convex shape that is not round itself, grown by a radius.
pub(crate) struct Rounded<S: QuerySpace> {
    pub inner: Shape<S>,
    pub radius: S::Scalar,
    moments: Moments,
}

impl<S: QuerySpace> Shape<S> {
    /// A ball, or a disc in 2D.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    #[doc(alias("sphere", "circle"))]
    pub fn ball(radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Ball(Ball::new(radius)?)))
    }

    /// A box that reaches `half_extents` from its center along each axis.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    #[doc(alias("box", "rectangle"))]
    pub fn cuboid(half_extents: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Cuboid(Cuboid::new(half_extents)?)))
    }

    /// All points within `radius` of the segment from `-half_height` to `half_height` along y.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    pub fn capsule(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Capsule(Capsule::new(half_height, radius)?)))
    }

    /// A cylinder from `-half_height` to `half_height` along y. In 2D it is a cuboid.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    pub fn cylinder(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        Self::between_discs(TaperedCylinder::cylinder(half_height, radius)?)
    }

    /// A cone with its base at `-half_height` and its tip at `half_height` along y. In 2D it is a hull.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    pub fn cone(half_height: S::Scalar, radius: S::Scalar) -> Result<Self, ShapeError> {
        Self::between_discs(TaperedCylinder::cone(half_height, radius)?)
    }

    /// A cylinder whose ends have radii of their own, of which one may be 0. In 2D it is a hull.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    pub fn tapered_cylinder(half_height: S::Scalar, bottom: S::Scalar, top: S::Scalar) -> Result<Self, ShapeError> {
        Self::between_discs(TaperedCylinder::new(half_height, bottom, top)?)
    }

    /// The hull of two balls at `-half_height` and `half_height` along y, with the radii `bottom` and `top`.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits), or one ball lies inside the other.
    pub fn tapered_capsule(half_height: S::Scalar, bottom: S::Scalar, top: S::Scalar) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::TaperedCapsule(TaperedCapsule::new(half_height, bottom, top)?)))
    }

    /// An ellipsoid, or an ellipse in 2D, with a radius along each axis.
    ///
    /// # Errors
    ///
    /// If a size is outside the [`limits`](carom_shapes::limits).
    pub fn ellipsoid(radii: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Ellipsoid(Ellipsoid::new(radii)?)))
    }

    /// The straight line between two points. It has no thickness and no mass.
    ///
    /// # Errors
    ///
    /// If the points are the same, or outside the [`limits`](carom_shapes::limits).
    pub fn segment(start: impl Into<S::Vector>, end: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let (start, end) = (start.into(), end.into());
        internal::vertices::<S>(&[start, end])?;
        if (end - start).abs().max_element() < min_size() {
            let (expected, length) =
                (format!("at least {:e}", min_size::<S::Scalar>().to_f64()), (end - start).length());
            return Err(invalid("a segment's length", expected, format!("{length}")));
        }
        Ok(Self(Geometry::Facet(Arc::new([start, end, end]))))
    }

    /// A triangle: in 3D without thickness or mass, and in 2D a hull. One that has collapsed is its longest side.
    ///
    /// # Errors
    ///
    /// If all corners are the same, or one is outside the [`limits`](carom_shapes::limits).
    pub fn triangle(
        a: impl Into<S::Vector>,
        b: impl Into<S::Vector>,
        c: impl Into<S::Vector>,
    ) -> Result<Self, ShapeError> {
        let corners @ [a, b, c] = [a.into(), b.into(), c.into()];
        internal::vertices::<S>(&corners)?;
        let solid = match S::DIM {
            2 => Self::hull(corners).ok(),
            _ => (!Triangle::<S>::new(a, b, c).is_collapsed()).then(|| Self(Geometry::Facet(Arc::new(corners)))),
        };
        let ([start, end], _) = crate::convex::highest([a, b], [[b, c], [c, a]], |[p, q]| (q - p).length_squared());
        solid.map_or_else(|| Self::segment(start, end), Ok)
    }

    /// All that lies behind the plane through the origin with this outward `normal`. It has no bounds and no mass.
    ///
    /// # Errors
    ///
    /// If the normal is 0 or not finite.
    pub fn half_space(normal: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::HalfSpace(internal::direction::<S>("a half-space's normal", normal.into())?)))
    }

    /// The convex hull of `points`.
    ///
    /// # Errors
    ///
    /// If the points lie in one plane (in 2D, on one line), or are outside the [`limits`](carom_shapes::limits).
    pub fn hull(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        Self::from_hull(Hull::new(points)?)
    }

    /// A hull that you have built, as with [`Hull::with_max_vertices`].
    ///
    /// # Errors
    ///
    /// If its volume or inertia is too large or too small to compute with.
    pub fn from_hull(hull: Hull<S>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Hull(Arc::new(S::pack_hull(hull)?))))
    }

    /// A shell with two sides: in 3D the triangles, and in 2D the outline of the region that they cover.
    ///
    /// Triangles need not share vertices or be wound alike. Those without area collide with nothing.
    ///
    /// # Errors
    ///
    /// If an index has no vertex, no triangle has any area, or the mesh is outside the
    /// [`limits`](carom_shapes::limits).
    #[doc(alias("trimesh"))]
    pub fn mesh(
        vertices: impl IntoIterator<Item: Into<S::Vector>>,
        triangles: impl IntoIterator<Item: Borrow<[u32; 3]>>,
    ) -> Result<Self, ShapeError> {
        Self::from_mesh(Mesh::new(vertices, triangles)?)
    }

    /// A closed mesh with an inside, which every query counts as part of it.
    ///
    /// # Errors
    ///
    /// If an index has no vertex, no triangle has any area, or the mesh is outside the
    /// [`limits`](carom_shapes::limits); or if it is not [closed](Mesh::is_closed).
    pub fn solid_mesh(
        vertices: impl IntoIterator<Item: Into<S::Vector>>,
        triangles: impl IntoIterator<Item: Borrow<[u32; 3]>>,
    ) -> Result<Self, ShapeError> {
        Self::from_solid_mesh(Mesh::new(vertices, triangles)?)
    }

    /// [`Self::mesh`] from one that you have built, as [with materials](Mesh::with_materials).
    ///
    /// # Errors
    ///
    /// None at present. It gives a `Result` like every other constructor.
    pub fn from_mesh(mesh: Mesh<S>) -> Result<Self, ShapeError> {
        Self::surface(Source::Mesh { mesh, is_solid: false })
    }

    /// [`Self::solid_mesh`] from one that you have built.
    ///
    /// # Errors
    ///
    /// If the mesh is not [closed](Mesh::is_closed).
    pub fn from_solid_mesh(mesh: Mesh<S>) -> Result<Self, ShapeError> {
        if !mesh.is_closed() {
            let value = format!("open: some edge of its {} triangles has no neighbor", mesh.triangles().len());
            return Err(invalid("a solid mesh", "closed", value));
        }
        Self::surface(Source::Mesh { mesh, is_solid: true })
    }

    /// Segments that join `points` in turn, and whose joints catch nothing. If the last is the first, it is a loop.
    ///
    /// # Errors
    ///
    /// If the points are all the same, or outside the [`limits`](carom_shapes::limits).
    pub fn polyline(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        Self::surface(Source::polyline(Polyline::new(points)?)?)
    }

    /// The surface of a height field, as a shell with two sides.
    ///
    /// # Errors
    ///
    /// None at present. It gives a `Result` like every other constructor.
    pub fn height_field(field: HeightField<S>) -> Result<Self, ShapeError> {
        Self::surface(Source::HeightField(field))
    }

    /// Several shapes as one, from tuples of a pose and a shape. They may be compounds themselves.
    ///
    /// # Errors
    ///
    /// If there is no child, one is a half-space, a pose is out of range, or the parts come to more than
    /// [`MAX_PARTS`](crate::limits::MAX_PARTS).
    pub fn compound(children: impl IntoIterator<Item: WithShape<S, carom_math::Pose<S>>>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Compound(Arc::new(S::index_parts(compound::flatten(children)?)))))
    }

    /// All points within `radius` of this convex shape.
    ///
    /// # Errors
    ///
    /// If the shape is not convex and bounded, or the radius is negative or past the [`limits`](carom_shapes::limits).
    pub fn rounded(&self, radius: S::Scalar) -> Result<Self, ShapeError> {
        let radius = internal::size_or_zero("a rounding radius", radius)?;
        match &self.0 {
            Geometry::Compound(_) | Geometry::Surface(_) | Geometry::HalfSpace(_) => {
                Err(invalid("a shape to be rounded", "convex and bounded", kind_of(self)))
            }
            _ if radius == S::Scalar::ZERO => Ok(self.clone()),
            Geometry::Ball(ball) => Self::ball(ball.radius() + radius),
            Geometry::Capsule(capsule) => Self::capsule(capsule.half_height(), capsule.radius() + radius),
            Geometry::TaperedCapsule(it) => {
                Self::tapered_capsule(it.half_height(), it.radii()[0] + radius, it.radii()[1] + radius)
            }
            Geometry::Rounded(rounded) => rounded.inner.rounded(rounded.radius + radius),
            _ => {
                let moments = S::moments_when_rounded(self, radius)?;
                Ok(Self(Geometry::Rounded(Arc::new(Rounded { inner: self.clone(), radius, moments }))))
            }
        }
    }

    fn between_discs(shape: TaperedCylinder<S>) -> Result<Self, ShapeError> {
        let (half_height, [bottom, top]) = (shape.half_height(), shape.radii());
        let corner = |x: S::Scalar, y: S::Scalar| S::Vector::along(0, x) + Vector::along(1, y);
        match S::DIM {
            3 => Ok(Self(Geometry::Cylinder(shape))),
            _ if bottom == top => Self::cuboid(corner(top, half_height)),
            _ => Self::hull(
                [(-bottom, -half_height), (bottom, -half_height), (top, half_height), (-top, half_height)]
                    .map(|(x, y)| corner(x, y)),
            ),
        }
    }

    fn surface(source: Source<S>) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Surface(Arc::new(S::index_surface(source)))))
    }

    /// The shape of lower rank comes first in a pair, which halves the kinds of pair.
    #[inline(always)]
    pub(crate) fn rank(&self) -> u8 {
        match self.0 {
            Geometry::Compound(_) => 0,
            Geometry::Surface(_) => 1,
            Geometry::Cuboid(_) => 3,
            Geometry::Hull(_) => 4,
            Geometry::Capsule(_) => 5,
            Geometry::Ball(_) => 6,
            _ => 2,
        }
    }

    /// What a rounded shape is grown from; any other shape itself.
    fn core(&self) -> &Self {
        if let Geometry::Rounded(rounded) = &self.0 { &rounded.inner } else { self }
    }

    #[inline(always)]
    pub(crate) fn is_half_space(&self) -> bool {
        matches!(self.0, Geometry::HalfSpace(_))
    }

    /// Whether this is or holds a solid mesh.
    pub(crate) fn has_solid_mesh(&self) -> bool {
        match &self.0 {
            Geometry::Compound(compound) => compound.has_solid_mesh,
            Geometry::Surface(surface) => surface.is_solid(),
            _ => false,
        }
    }
}
