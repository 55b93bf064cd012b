//! Lists each distinct shape of a recording once.

use std::collections::HashMap;
use std::ptr;

use carom_math::{Pose, Real, Scalar};
use carom_narrow::{QuerySpace, Shape, ShapeView, Triangles};

use crate::format::{self, Outline, Part};

/// The sides to a full circle of a curved shape.
const SEGMENTS: u32 = 32;

/// A place in a list, and a pose.
pub(crate) type Placed<S> = (usize, Pose<S>);

#[derive(Clone)]
pub(crate) struct Catalog<S: QuerySpace> {
    pub outlines: Vec<Outline>,
    /// For each outline, how far it reaches from its origin along each axis.
    extents: Vec<[f32; 3]>,
    /// For each shape, the outlines that it is drawn with.
    drawings: Vec<Vec<Placed<S>>>,
    /// By identity and rounding radius. Holding the shape keeps its address from being used for another.
    known: HashMap<(Identity, u32), (usize, Shape<S>)>,
}

/// A primitive is known by the bits of its measures, and anything larger by the address that its clones share.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    /// The hull of two balls: half the height, and their radii.
    Balls([u32; 3]),
    /// The same for two discs.
    Discs([u32; 3]),
    Cuboid([u32; 3]),
    Ellipsoid([u32; 3]),
    HalfSpace([u32; 3]),
    Facet([[u32; 3]; 3]),
    Shared(usize),
}

impl<S: QuerySpace> Catalog<S> {
    pub(crate) fn new() -> Self {
        Self { outlines: Vec::new(), extents: Vec::new(), drawings: Vec::new(), known: HashMap::new() }
    }

    /// The shape's number, which takes one look-up once it is known. Nothing for a kind that cannot be drawn.
    pub(crate) fn index_of(&mut self, shape: &Shape<S>) -> Option<usize> {
        let key = match shape.view() {
            ShapeView::Rounded { inner, radius } => (identify(inner)?, single(radius).to_bits()),
            _ => (identify(shape)?, 0),
        };
        if let Some(&(index, _)) = self.known.get(&key) {
            return Some(index);
        }
        let mut drawing = Vec::new();
        if let ShapeView::Compound(parts) = shape.view() {
            let parts: Vec<_> =
                parts.iter().filter_map(|part| Some((self.index_of(&part.shape)?, part.pose))).collect();
            drawing.extend(self.flatten(&parts));
        } else if let Some(outline) = outline(shape) {
            drawing.push((self.outlines.len(), Pose::IDENTITY));
            self.extents.push(extents(&outline));
            self.outlines.push(outline);
        }
        self.known.insert(key, (self.drawings.len(), shape.clone()));
        self.drawings.push(drawing);
        Some(self.drawings.len() - 1)
    }

    /// The outlines of these shapes.
    pub(crate) fn flatten(&self, shapes: &[Placed<S>]) -> impl Iterator<Item = Placed<S>> {
        shapes
            .iter()
            .flat_map(|&(shape, pose)| self.drawings[shape].iter().map(move |&(outline, own)| (outline, pose * own)))
    }

    /// Half the thickness of a body's thinnest part, and a bound on the distance of any point from its origin.
    pub(crate) fn measure(&self, parts: &[Part]) -> (f64, f64) {
        let length = |vector: &[f64]| vector.iter().map(|x| x * x).sum::<f64>().sqrt();
        let extents = |part: &Part| self.extents[part.shape].map(f64::from);
        let thickness = parts.iter().flat_map(|part| extents(part).into_iter().take(S::DIM)).reduce(Scalar::at_most);
        let reach = parts.iter().map(|part| length(&part.pose[..3]) + length(&extents(part)[..S::DIM]));
        thickness.zip(reach.reduce(Scalar::at_least)).unwrap_or((1.0, 1.0))
    }
}

fn identify<S: QuerySpace>(shape: &Shape<S>) -> Option<Identity> {
    let bits = |measures: [S::Scalar; 3]| measures.map(single).map(f32::to_bits);
    let point = |vector: S::Vector| vertex::<S>(&vector).map(f32::to_bits);
    Some(match shape.view() {
        ShapeView::Ball { radius } => Identity::Balls(bits([Scalar::ZERO, radius, radius])),
        ShapeView::Capsule { half_height, radius } => Identity::Balls(bits([half_height, radius, radius])),
        ShapeView::TaperedCapsule { half_height, radii } => Identity::Balls(bits([half_height, radii[0], radii[1]])),
        ShapeView::Cylinder { half_height, radius } => Identity::Discs(bits([half_height, radius, radius])),
        ShapeView::Cone { half_height, radius } => Identity::Discs(bits([half_height, radius, Scalar::ZERO])),
        ShapeView::TaperedCylinder { half_height, radii } => Identity::Discs(bits([half_height, radii[0], radii[1]])),
        ShapeView::Cuboid { half_extents } => Identity::Cuboid(point(half_extents)),
        ShapeView::Ellipsoid { radii } => Identity::Ellipsoid(point(radii)),
        ShapeView::HalfSpace { normal } => Identity::HalfSpace(point(normal)),
        ShapeView::Segment(segment) => Identity::Facet([segment.start, segment.end, segment.end].map(point)),
        ShapeView::Triangle(triangle) => Identity::Facet([triangle.a, triangle.b, triangle.c].map(point)),
        ShapeView::Hull(hull) => Identity::Shared(ptr::from_ref(hull).addr()),
        ShapeView::Mesh(mesh) => Identity::Shared(ptr::from_ref(mesh).addr()),
        ShapeView::Polyline(polyline) => Identity::Shared(ptr::from_ref(polyline).addr()),
        ShapeView::HeightField(field) => Identity::Shared(ptr::from_ref(field).addr()),
        ShapeView::Compound(parts) => Identity::Shared(parts.as_ptr().addr()),
        _ => return None,
    })
}

fn outline<S: QuerySpace>(shape: &Shape<S>) -> Option<Outline> {
    let points = |points: &[S::Vector]| points.iter().map(vertex::<S>).collect();
    // The corners of a convex shape in 2D come in their order around it.
    let polygon = |corners: &[S::Vector]| Outline::Hull {
        vertices: points(corners),
        faces: vec![(0..).take(corners.len()).collect()],
    };
    Some(match shape.view() {
        ShapeView::Ball { radius } => Outline::Ball { radius: single(radius) },
        ShapeView::Capsule { half_height, radius } => {
            Outline::Capsule { half_height: single(half_height), radius: single(radius) }
        }
        ShapeView::Cuboid { half_extents } => Outline::Cuboid { half_extents: vertex::<S>(&half_extents) },
        ShapeView::HalfSpace { normal } => Outline::HalfSpace { normal: vertex::<S>(&normal) },
        ShapeView::Hull(hull) if S::DIM == 2 => polygon(hull.vertices()),
        ShapeView::Hull(hull) => {
            let faces = (0..hull.face_count()).map(|face| hull.face(face).to_vec()).collect();
            Outline::Hull { vertices: points(hull.vertices()), faces }
        }
        ShapeView::Mesh(mesh) => {
            Outline::Mesh { vertices: points(mesh.vertices()), triangles: mesh.triangles().into() }
        }
        _ => match shape.triangles(SEGMENTS).ok()? {
            Triangles { vertices, indices, edges, .. } if indices.is_empty() => {
                Outline::Wire { vertices: points(&vertices), edges }
            }
            Triangles { vertices, indices: triangles, .. } if !shape.is_solid() => {
                Outline::Mesh { vertices: points(&vertices), triangles }
            }
            Triangles { vertices, .. } if S::DIM == 2 => polygon(&vertices),
            Triangles { vertices, indices: triangles, .. } => {
                Outline::Curved { vertices: points(&vertices), triangles }
            }
        },
    })
}

fn extents(outline: &Outline) -> [f32; 3] {
    match *outline {
        Outline::Ball { radius } => [radius; 3],
        Outline::Capsule { half_height, radius } => [radius, half_height + radius, radius],
        Outline::Cuboid { half_extents } => half_extents,
        Outline::HalfSpace { .. } => [1.0; 3],
        Outline::Hull { ref vertices, .. }
        | Outline::Mesh { ref vertices, .. }
        | Outline::Curved { ref vertices, .. }
        | Outline::Wire { ref vertices, .. } => {
            std::array::from_fn(|axis| vertices.iter().map(|vertex| vertex[axis].abs()).fold(0.0, Scalar::at_least))
        }
    }
}

/// A graphics card draws in single precision.
fn single(number: impl Real) -> f32 {
    number.to_f64() as f32
}

fn vertex<S: QuerySpace>(vector: &S::Vector) -> [f32; 3] {
    format::point::<S>(*vector).map(single)
}
