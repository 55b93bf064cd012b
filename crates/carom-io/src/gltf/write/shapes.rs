//! A shape as an implicit one where the extension has its kind, and as a mesh to see in any case.

use std::collections::HashMap;

use carom_dynamics::d3::*;
use serde_json::{Value, json};

use super::Notes;
use super::file::{File, SHAPES};

/// The sides to a circle.
const SEGMENTS: u32 = 32;

/// How far the square that shows a half-space reaches, in meters.
const PLANE_REACH: f32 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Look {
    Fixed,
    Moving,
    Sensor,
}

/// A shape that is no compound, as a node holds it.
pub(super) struct Piece {
    pub mesh: usize,
    pub turn: Quat,
    pub scale: Option<[f32; 3]>,
    implicit: Option<usize>,
    is_convex: bool,
}

impl Piece {
    /// For the node `own`, which has the mesh.
    pub fn geometry(&self, own: usize) -> Value {
        self.implicit.map_or(json!({ "node": own, "convexHull": self.is_convex }), |shape| json!({ "shape": shape }))
    }
}

/// The meshes that are written, so that equal shapes share one.
#[derive(Default)]
pub(super) struct Meshes(HashMap<(Identity, Look), usize>);

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Implicit(usize),
    /// Of the data that clones of a shape share.
    Address(*const ()),
}

/// The parts of a compound, or else the shape itself.
pub(super) fn pieces(shape: &Shape, pose: Pose) -> Vec<(&Shape, Pose)> {
    match shape.view() {
        ShapeView::Compound(parts) => parts.iter().map(|part| (&part.shape, pose * part.pose)).collect(),
        _ => vec![(shape, pose)],
    }
}

impl Meshes {
    pub fn piece(&mut self, shape: &Shape, look: Look, file: &mut File, notes: &mut Notes) -> Option<Piece> {
        let implicit = implicit(shape).map(|json| file.share(SHAPES, json));
        let (mut turn, mut scale, mut stand_in) = (Quat::IDENTITY, None, None);
        let mut address = std::ptr::from_ref(shape).cast();
        match shape.view() {
            ShapeView::HalfSpace { normal } => {
                let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
                    .map(|[x, z]| Vec3::new(x, 0.0, z) * PLANE_REACH);
                (turn, stand_in) = (Quat::from_arc(Vec3::Y, normal), Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).ok());
            }
            ShapeView::Ellipsoid { radii } => (scale, stand_in) = (Some(radii.to_array()), Shape::ball(1.0).ok()),
            ShapeView::Hull(hull) => address = std::ptr::from_ref(hull).cast(),
            ShapeView::Mesh(mesh) => address = std::ptr::from_ref(mesh).cast(),
            ShapeView::HeightField(field) => address = std::ptr::from_ref(field).cast(),
            ShapeView::Rounded { inner, .. } => {
                notes.insert("a rounded shape is written as a hull of it");
                address = std::ptr::from_ref(inner).cast();
            }
            _ => {}
        }

        let key = (implicit.map_or(Identity::Address(address), Identity::Implicit), look);
        let Some(mesh) = self.0.get(&key).copied().or_else(|| mesh(stand_in.as_ref().unwrap_or(shape), look, file))
        else {
            notes.insert("segments and polylines are left out");
            return None;
        };
        self.0.insert(key, mesh);
        let is_convex = matches!(shape.view(), ShapeView::Hull(_) | ShapeView::Rounded { .. });
        Some(Piece { mesh, turn, scale, implicit, is_convex })
    }
}

fn implicit(shape: &Shape) -> Option<Value> {
    let tapered =
        |half: f32, [bottom, top]: [f32; 2]| json!({ "height": 2.0 * half, "radiusBottom": bottom, "radiusTop": top });
    let (kind, measures) = match shape.view() {
        ShapeView::Ball { radius } | ShapeView::Capsule { half_height: 0.0, radius } => {
            ("sphere", json!({ "radius": radius }))
        }
        ShapeView::Ellipsoid { .. } => ("sphere", json!({ "radius": 1.0 })),
        ShapeView::Cuboid { half_extents } => ("box", json!({ "size": (half_extents * 2.0).to_array() })),
        ShapeView::Capsule { half_height, radius } => ("capsule", tapered(half_height, [radius; 2])),
        ShapeView::TaperedCapsule { half_height, radii } => ("capsule", tapered(half_height, radii)),
        ShapeView::Cylinder { half_height, radius } => ("cylinder", tapered(half_height, [radius; 2])),
        ShapeView::Cone { half_height, radius } => ("cylinder", tapered(half_height, [radius, 0.0])),
        ShapeView::TaperedCylinder { half_height, radii } => ("cylinder", tapered(half_height, radii)),
        ShapeView::HalfSpace { .. } => ("plane", json!({})),
        _ => return None,
    };
    Some(json!({ "type": kind, kind: measures }))
}

fn mesh(shape: &Shape, look: Look, file: &mut File) -> Option<usize> {
    let triangles = shape.triangles(SEGMENTS).ok().filter(|triangles| !triangles.indices.is_empty())?;
    let vertices: Vec<_> = triangles.vertices.iter().map(|vertex| vertex.to_array()).collect();
    let (name, color, alpha) = match look {
        Look::Fixed => ("Fixed", [0.55, 0.57, 0.6, 1.0], "OPAQUE"),
        Look::Moving => ("Moving", [0.9, 0.35, 0.08, 1.0], "OPAQUE"),
        Look::Sensor => ("Sensor", [0.1, 0.6, 0.9, 0.25], "BLEND"),
    };
    let surface = json!({ "baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 0.7 });
    let material = json!({ "name": name, "pbrMetallicRoughness": surface, "alphaMode": alpha, "doubleSided": true });
    let mut primitive = file.primitive(&vertices, &triangles.indices);
    primitive["material"] = file.share(&["materials"], material).into();
    Some(file.push(&["meshes"], json!({ "primitives": [primitive] })))
}
