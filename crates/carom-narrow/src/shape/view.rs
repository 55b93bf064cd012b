//! Looking into a shape.

use super::{Geometry, Part, Shape, Source};
use crate::QuerySpace;
use carom_math::Scalar;
use carom_shapes::{HeightField, Hull, Mesh, Polyline, Segment, Triangle};
use core::fmt;

/// A convex piece of a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PartId {
    /// The place among the parts of a [compound](crate::ShapeView::Compound); 0 for other shapes.
    pub part: u32,
    /// The triangle of a mesh, the segment of a polyline or the facet of a height field; 0 for other shapes.
    pub facet: u32,
}

/// What a [`Shape`] is. For a kind that you do not know, draw [`Shape::triangles`].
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
    /// A cylinder along y.
    Cylinder {
        /// Half its height.
        half_height: S::Scalar,
        /// The radius.
        radius: S::Scalar,
    },
    /// A cone with its tip on +y.
    Cone {
        /// Half its height.
        half_height: S::Scalar,
        /// The radius of its base.
        radius: S::Scalar,
    },
    /// The hull of two discs about the y axis that is neither a cylinder nor such a cone.
    TaperedCylinder {
        /// Half its height.
        half_height: S::Scalar,
        /// At the bottom and at the top.
        radii: [S::Scalar; 2],
    },
    /// The hull of two balls on the y axis.
    TaperedCapsule {
        /// Half the distance between their centers.
        half_height: S::Scalar,
        /// At the bottom and at the top.
        radii: [S::Scalar; 2],
    },
    /// An ellipsoid, or an ellipse in 2D.
    Ellipsoid {
        /// Along each axis.
        radii: S::Vector,
    },
    /// A segment.
    Segment(Segment<S>),
    /// A triangle in 3D.
    Triangle(Triangle<S>),
    /// All behind a plane through the origin.
    HalfSpace {
        /// Outward, with length 1.
        normal: S::Vector,
    },
    /// A convex polyhedron, or polygon in 2D.
    Hull(&'a Hull<S>),
    /// All points within `radius` of a convex shape.
    Rounded {
        /// That shape.
        inner: &'a Shape<S>,
        /// The radius.
        radius: S::Scalar,
    },
    /// Triangles, as a shell or a [solid](Shape::is_solid).
    Mesh(&'a Mesh<S>),
    /// Segments.
    Polyline(&'a Polyline<S>),
    /// Heights on a grid.
    HeightField(&'a HeightField<S>),
    /// Shapes at poses. None of them is a compound.
    Compound(&'a [Part<S>]),
}

impl<S: QuerySpace> Shape<S> {
    /// What kind of shape this is, and its measures.
    pub fn view(&self) -> ShapeView<'_, S> {
        match &self.0 {
            Geometry::Ball(ball) => ShapeView::Ball { radius: ball.radius() },
            Geometry::Cuboid(cuboid) => ShapeView::Cuboid { half_extents: cuboid.half_extents() },
            Geometry::Capsule(it) => ShapeView::Capsule { half_height: it.half_height(), radius: it.radius() },
            Geometry::Cylinder(it) => match (it.half_height(), it.radii()) {
                (half_height, [radius, top]) if top == radius => ShapeView::Cylinder { half_height, radius },
                (half_height, [radius, top]) if top == Scalar::ZERO => ShapeView::Cone { half_height, radius },
                (half_height, radii) => ShapeView::TaperedCylinder { half_height, radii },
            },
            Geometry::TaperedCapsule(it) => {
                ShapeView::TaperedCapsule { half_height: it.half_height(), radii: it.radii() }
            }
            Geometry::Ellipsoid(ellipsoid) => ShapeView::Ellipsoid { radii: ellipsoid.radii() },
            Geometry::Facet(corners) => match **corners {
                [start, end, last] if last == end => ShapeView::Segment(Segment { start, end }),
                [a, b, c] => ShapeView::Triangle(Triangle { a, b, c }),
            },
            &Geometry::HalfSpace(normal) => ShapeView::HalfSpace { normal },
            Geometry::Hull(packed) => ShapeView::Hull(&packed.hull),
            Geometry::Rounded(rounded) => ShapeView::Rounded { inner: &rounded.inner, radius: rounded.radius },
            Geometry::Surface(surface) => match &surface.source {
                Source::Mesh { mesh, .. } => ShapeView::Mesh(mesh),
                Source::Polyline { polyline, .. } => ShapeView::Polyline(polyline),
                Source::HeightField(field) => ShapeView::HeightField(field),
            },
            Geometry::Compound(compound) => ShapeView::Compound(&compound.parts),
        }
    }

    /// Whether the shape, or some part of it, has an inside.
    pub fn is_solid(&self) -> bool {
        match &self.0 {
            Geometry::Compound(compound) => compound.parts.iter().any(|part| part.shape.is_solid()),
            Geometry::Surface(surface) => surface.is_solid(),
            Geometry::Facet(_) => false,
            _ => true,
        }
    }

    /// The material of a triangle, if `part` names one of a mesh [with materials](Mesh::with_materials).
    #[inline]
    pub fn material(&self, part: PartId) -> Option<u32> {
        let shape = match &self.0 {
            Geometry::Compound(compound) => &compound.parts.get(part.part as usize)?.shape,
            _ => self,
        };
        let ShapeView::Mesh(mesh) = shape.view() else { return None };
        mesh.materials().get(part.facet as usize).copied()
    }
}

/// What a shape is, with its article: "a ball".
pub fn kind_of<S: QuerySpace>(shape: &Shape<S>) -> &'static str {
    match shape.view() {
        ShapeView::Ball { .. } => "a ball",
        ShapeView::Cuboid { .. } => "a cuboid",
        ShapeView::Capsule { .. } => "a capsule",
        ShapeView::Cylinder { .. } => "a cylinder",
        ShapeView::Cone { .. } => "a cone",
        ShapeView::TaperedCylinder { .. } => "a tapered cylinder",
        ShapeView::TaperedCapsule { .. } => "a tapered capsule",
        ShapeView::Ellipsoid { .. } => "an ellipsoid",
        ShapeView::Segment(_) => "a segment",
        ShapeView::Triangle(_) => "a triangle",
        ShapeView::HalfSpace { .. } => "a half-space",
        ShapeView::Hull(_) => "a hull",
        ShapeView::Rounded { .. } => "a rounded shape",
        ShapeView::Mesh(_) => "a mesh",
        ShapeView::Polyline(_) => "a polyline",
        ShapeView::HeightField(_) => "a height field",
        ShapeView::Compound(_) => "a compound",
    }
}

impl<S: QuerySpace> fmt::Debug for Shape<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
