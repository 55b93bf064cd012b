//! Turns each distinct shape into what the page draws, once.

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

use carom_math::{D3, Pose, Real, Scalar};
use carom_narrow::{QuerySpace, Shape, ShapeView, Triangles};

use crate::format::{self, Outline};

/// The sides to a full circle of a curved shape.
const SEGMENTS: u32 = 32;

/// So many shapes are kept before any is looked at for being out of use.
const FEW: usize = 256;

/// A shape as the page draws it: one form, or those of a compound's parts.
pub(crate) struct Drawing {
    pub parts: Vec<(Arc<Form>, Pose<D3<f64>>)>,
}

pub(crate) struct Form {
    pub outline: Outline,
    /// How far it reaches from its origin along each axis.
    pub extents: [f32; 3],
}

#[derive(Clone)]
pub(crate) struct Catalog<S: QuerySpace> {
    /// By identity and rounding radius. Holding the shape keeps its address from being used for another.
    known: HashMap<(Identity, u32), (Arc<Drawing>, Shape<S>)>,
    /// How many were in use when the others were last forgotten.
    kept: usize,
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
        Self { known: HashMap::new(), kept: 0 }
    }

    /// The shape's drawing, which takes one look-up once it is known. Nothing for a kind that cannot be drawn.
    pub(crate) fn drawing_of(&mut self, shape: &Shape<S>) -> Option<Arc<Drawing>> {
        let key = match shape.view() {
            ShapeView::Rounded { inner, radius } => (identify(inner)?, single(radius).to_bits()),
            _ => (identify(shape)?, 0),
        };
        if let Some((drawing, _)) = self.known.get(&key) {
            return Some(drawing.clone());
        }
        let mut parts = Vec::new();
        if let ShapeView::Compound(compound) = shape.view() {
            for part in compound {
                self.drawing_of(&part.shape).iter().for_each(|it| parts.extend(it.at(format::widen(part.pose))));
            }
        } else if let Some(outline) = outline(shape) {
            parts.push((Arc::new(Form { extents: extents(&outline), outline }), Pose::IDENTITY));
        }
        let drawing = Arc::new(Drawing { parts });
        self.known.insert(key, (drawing.clone(), shape.clone()));
        Some(drawing)
    }

    /// Forgets the shapes that nothing shows any more, once there may be many.
    pub(crate) fn tidy(&mut self) {
        if self.known.len() > 2 * self.kept + FEW {
            self.known.retain(|_, (drawing, _)| Arc::strong_count(drawing) > 1);
            self.kept = self.known.len();
        }
    }
}

impl Drawing {
    /// Its parts, when it has this pose.
    pub(crate) fn at(&self, pose: Pose<D3<f64>>) -> impl Iterator<Item = (Arc<Form>, Pose<D3<f64>>)> {
        self.parts.iter().map(move |(form, own)| (form.clone(), pose * *own))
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
