//! Lists each distinct shape of a recording once.

use std::collections::HashMap;
use std::ptr;

use carom_math::{Real, Scalar};
use carom_narrow::{QuerySpace, Shape, ShapeView};

use crate::format::{self, Outline, Part};

#[derive(Clone)]
pub(crate) struct Catalog<S: QuerySpace> {
    pub outlines: Vec<Outline>,
    /// For each outline, how far it reaches from its origin along each axis.
    extents: Vec<[f32; 3]>,
    /// Holding the shape keeps its address from being used for another.
    known: HashMap<Identity, (usize, Shape<S>)>,
}

/// A primitive is known by the bits of its measures, and anything larger by the address that its clones share.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Round([u32; 2]),
    Cuboid([u32; 3]),
    Shared(usize),
}

impl<S: QuerySpace> Catalog<S> {
    pub(crate) fn new() -> Self {
        Self { outlines: Vec::new(), extents: Vec::new(), known: HashMap::new() }
    }

    /// The shape's place in the list, to which it is added if it is new. Nothing for a kind that cannot be drawn.
    pub(crate) fn index_of(&mut self, shape: &Shape<S>) -> Option<usize> {
        let identity = identify(shape)?;
        if let Some(&(index, _)) = self.known.get(&identity) {
            return Some(index);
        }
        let (index, outline) = (self.outlines.len(), outline(shape)?);
        self.extents.push(extents(&outline));
        self.outlines.push(outline);
        self.known.insert(identity, (index, shape.clone()));
        Some(index)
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
    Some(match shape.view() {
        ShapeView::Ball { radius } => Identity::Round([0, single(radius).to_bits()]),
        ShapeView::Capsule { half_height, radius } => {
            Identity::Round([half_height, radius].map(single).map(f32::to_bits))
        }
        ShapeView::Cuboid { half_extents } => Identity::Cuboid(vertex::<S>(&half_extents).map(f32::to_bits)),
        ShapeView::Hull(hull) => Identity::Shared(ptr::from_ref(hull).addr()),
        ShapeView::Mesh(mesh) => Identity::Shared(ptr::from_ref(mesh).addr()),
        _ => return None,
    })
}

fn outline<S: QuerySpace>(shape: &Shape<S>) -> Option<Outline> {
    let vertices = |points: &[S::Vector]| points.iter().map(vertex::<S>).collect();
    Some(match shape.view() {
        ShapeView::Ball { radius } => Outline::Ball { radius: single(radius) },
        ShapeView::Capsule { half_height, radius } => {
            Outline::Capsule { half_height: single(half_height), radius: single(radius) }
        }
        ShapeView::Cuboid { half_extents } => Outline::Cuboid { half_extents: vertex::<S>(&half_extents) },
        ShapeView::Hull(hull) => {
            let faces = match S::DIM {
                2 => vec![(0..).take(hull.vertices().len()).collect()],
                _ => (0..hull.face_count()).map(|face| hull.face(face).to_vec()).collect(),
            };
            Outline::Hull { vertices: vertices(hull.vertices()), faces }
        }
        ShapeView::Mesh(mesh) => {
            Outline::Mesh { vertices: vertices(mesh.vertices()), triangles: mesh.triangles().into() }
        }
        _ => return None,
    })
}

fn extents(outline: &Outline) -> [f32; 3] {
    match *outline {
        Outline::Ball { radius } => [radius; 3],
        Outline::Capsule { half_height, radius } => [radius, half_height + radius, radius],
        Outline::Cuboid { half_extents } => half_extents,
        Outline::Hull { ref vertices, .. } | Outline::Mesh { ref vertices, .. } => {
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
