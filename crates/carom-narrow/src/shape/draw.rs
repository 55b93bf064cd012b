//! Triangles and lines to draw a shape with.

use super::{Geometry, Shape, Source};
use crate::piece::Core;
use crate::space::{Precise, convert};
use crate::{QueryError, QuerySpace};
use alloc::{string::ToString, vec::Vec};
use carom_math::{Packed, Pose, Real, Space, Vector};
use carom_shapes::{Hull, Segment};
use core::f64::consts::TAU;

type Point<S> = <Precise<S> as Space>::Vector;

/// A shape as triangles and lines, in its own frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangles<S: QuerySpace> {
    /// The corners, all of which lie on the shape. Those of a convex shape in 2D run counterclockwise.
    pub vertices: Vec<S::Vector>,
    /// The surface in 3D, and the filled region in 2D. Those of a convex shape run counterclockwise from outside.
    pub indices: Vec<[u32; 3]>,
    /// The outline in 2D, and the edges of the faces in 3D.
    pub edges: Vec<[u32; 2]>,
}

impl<S: QuerySpace> Shape<S> {
    /// The shape as triangles, with `segments` sides to a full circle.
    ///
    /// # Errors
    ///
    /// If `segments` is not from 4 to 256, or the shape is a half-space.
    pub fn triangles(&self, segments: u32) -> Result<Triangles<S>, QueryError> {
        if !(4..=256).contains(&segments) {
            return Err(QueryError::Invalid {
                what: "segments",
                expected: "from 4 to 256",
                value: segments.to_string(),
            });
        }
        S::triangles(self, segments)
    }

    /// The shape as lines: the [edges](Triangles::edges) of [`Self::triangles`].
    ///
    /// # Errors
    ///
    /// If `segments` is not from 4 to 256, or the shape is a half-space.
    pub fn edges(&self, segments: u32) -> Result<Vec<Segment<S>>, QueryError> {
        let Triangles { vertices, edges, .. } = self.triangles(segments)?;
        Ok(edges.iter().map(|&[a, b]| Segment { start: vertices[a as usize], end: vertices[b as usize] }).collect())
    }
}

pub(crate) fn triangles<S: QuerySpace>(shape: &Shape<S>, segments: u32) -> Result<Triangles<S>, QueryError> {
    let mut all = Triangles { vertices: Vec::new(), indices: Vec::new(), edges: Vec::new() };
    match &shape.0 {
        Geometry::HalfSpace(_) => return Err(QueryError::Unbounded),
        Geometry::Compound(compound) => {
            compound
                .parts
                .iter()
                .try_for_each(|part| triangles(&part.shape, segments).map(|it| all.append(it, part.pose)))?;
        }
        Geometry::Facet(corners) => {
            all.vertices.extend(&corners[..2 + usize::from(corners[1] != corners[2])]);
            all.add_facet([0, 1, all.vertices.len() as u32 - 1]);
        }
        Geometry::Surface(surface) => {
            all.vertices.extend((0..surface.vertex_count()).filter_map(|vertex| surface.vertex(vertex)));
            surface.for_each(&mut |facet| all.add_facet(surface.facet(facet).corners));
            if let Source::Mesh { mesh, .. } = &surface.source {
                all.indices = mesh.triangles().to_vec();
            }
            all.edges.sort_unstable();
            all.edges.dedup();
        }
        Geometry::Hull(packed) => all.add_hull(&packed.hull),
        _ => all.add_hull(&Hull::<Precise<S>>::new(corners(shape, segments))?),
    }
    Ok(all)
}

impl<S: QuerySpace> Triangles<S> {
    fn append(&mut self, other: Self, pose: Pose<S>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices.iter().map(|&vertex| pose.transform_point(vertex)));
        self.indices.extend(other.indices.iter().map(|corners| corners.map(|corner| first + corner)));
        self.edges.extend(other.edges.iter().map(|ends| ends.map(|end| first + end)));
    }

    fn add_facet(&mut self, [a, b, c]: [u32; 3]) {
        self.indices.extend((b != c).then_some([a, b, c]));
        let sides = [[a, b], [b, c], [c, a]].into_iter().take(if b == c { 1 } else { 3 });
        self.edges.extend(sides.map(|[from, to]| [from.min(to), from.max(to)]));
    }

    fn add_hull<H: carom_math::RealSpace>(&mut self, hull: &Hull<H>) {
        self.vertices.extend(hull.vertices().iter().map(|&vertex| convert::<_, S::Vector>(vertex)));
        self.edges.extend(hull.edges().iter().map(|edge| edge.vertices));
        for face in (0..hull.face_count()).map(|face| hull.face(face)) {
            self.indices.extend(face[1..].windows(2).map(|side| [face[0], side[0], side[1]]));
            if S::DIM == 2 {
                self.edges.push([face[0], face[1]]);
                self.indices.extend((!face.contains(&0)).then(|| [0, face[0], face[1]]));
            }
        }
    }
}

/// Points on a convex shape, whose hull stands for it.
pub(super) fn corners<S: QuerySpace>(shape: &Shape<S>, segments: u32) -> Vec<Point<S>> {
    let Some(piece) = shape.piece() else { return Vec::new() };
    let directions = directions::<S>(segments);
    let mut points = Vec::new();
    for &direction in &directions {
        points.push(match piece.core {
            Core::Ellipsoid(radii) if piece.radius == 0.0 => direction.scale(radii),
            _ => piece.support(direction),
        });
        // The rims and the corners of flat parts, which no direction need lead to.
        if let Core::Discs(taper) | Core::Balls(taper) = piece.core {
            let (outward, slope) = (carom_shapes::internal::radial::<Precise<S>>(direction).0, taper.slope());
            let level =
                if matches!(piece.core, Core::Balls(_)) { carom_math::Scalar::sqrt(1.0 - slope * slope) } else { 1.0 };
            let slant = (outward * level + Vector::along(1, slope)).normalize();
            for up in [Point::<S>::along(1, 1e-9), Vector::along(1, -1e-9)].into_iter().filter(|_| direction[1] == 0.0)
            {
                points.extend([piece.support(slant + up), piece.support(outward * 1e-18 + up)]);
            }
        }
    }
    let mut face = crate::piece::Face::default();
    let normals: Vec<Point<S>> = match &shape.core().0 {
        Geometry::Hull(packed) => packed.hull.normals().iter().map(|&normal| convert(normal)).collect(),
        Geometry::Facet(_) => directions,
        _ => (0..2 * S::DIM).map(|side| Vector::along(side / 2, if side % 2 == 0 { 1.0 } else { -1.0 })).collect(),
    };
    for normal in normals {
        points.extend(face.flat_corners(&piece, normal));
    }
    points
}

/// Unit vectors on circles of latitude about y, of which the equator is one.
fn directions<S: QuerySpace>(segments: u32) -> Vec<Point<S>> {
    let (rings, mut directions) = (segments.div_ceil(4) as i32, Vec::new());
    for ring in -rings..=rings {
        let (y, level) = (TAU / 4.0 * f64::from(ring) / f64::from(rings)).sine_cosine();
        let count = if ring.abs() == rings {
            1
        } else if S::DIM == 2 {
            2
        } else {
            segments
        };
        for (z, x) in (0..count).map(|step| (TAU * f64::from(step) / f64::from(count)).sine_cosine()) {
            directions.push(Packed::from_fields(|axis| [x * level, y, z * level][axis]));
        }
    }
    directions
}
