//! What `page/format.js` reads: JSON, a zero byte, and bytes. A replay is one such packet, and so is each live update.
//!
//! It is always in three dimensions, with a flat world in the plane z = 0. A page comes with the script that reads it,
//! so this format may change freely.

use std::sync::Arc;

use carom_math::{D3, Packed, Pose, Quat, Real, RealSpace, Vec3};
use serde::Serialize;

use crate::overlays::Layer;

/// A position, then a quaternion `[x, y, z, w]`.
pub(crate) type Pose7 = [f64; 7];

/// What stands above the picture.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Heading {
    pub title: String,
    pub caption: String,
}

/// A shape, or a part of a compound. The page chooses the size of a half-space and the width of a wire.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Outline {
    Ball { radius: f32 },
    Cuboid { half_extents: [f32; 3] },
    Capsule { half_height: f32, radius: f32 },
    Hull { vertices: Vec<[f32; 3]>, faces: Vec<Vec<u32>> },
    Mesh { vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]> },
    Curved { vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]> },
    Wire { vertices: Vec<[f32; 3]>, edges: Vec<[u32; 2]> },
    HalfSpace { normal: [f32; 3] },
}

/// A body, for as long as it looks the same.
#[derive(Clone, Serialize)]
pub(crate) struct Track {
    /// As `Debug` prints it inside a `BodyId`.
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub name: Option<Arc<str>>,
    pub role: Role,
    /// The height at which the body was first seen, which gives it its color.
    pub height: f64,
    pub colliders: Vec<Part>,
    #[serde(flatten)]
    pub grid: Grid,
}

/// The kind of a body. What a `Scene` holds is `Posed`, or `Fixed` if it is a kind of ground.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Role {
    Fixed,
    Kinematic,
    Dynamic,
    Posed,
}

/// A collider, or a part of one.
#[derive(Clone, Serialize)]
pub(crate) struct Part {
    /// Shapes are numbered in the order in which they are sent.
    pub shape: usize,
    /// Relative to the body.
    pub pose: Pose7,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sensor: bool,
}

/// The poses that a track can hold: `start`, plus whole numbers of units.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Grid {
    pub start: Pose7,
    pub position_unit: f64,
    pub rotation_unit: f64,
}

/// What is drawn over one frame. Offsets count bytes.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Notes {
    pub runs: Vec<Run>,
    pub labels: Vec<Label>,
    /// Where a `u32` for each track of the frame begins: 0, or a number that it shares with its island.
    pub islands: Option<usize>,
    /// How many of the user's marks were not finite.
    pub broken: usize,
}

/// Marks of one kind, each of them two points in `f32` from `origin`, then red, green, blue and a spare byte.
#[derive(Clone, Serialize)]
pub(crate) struct Run {
    pub layer: Layer,
    pub stroke: Stroke,
    pub origin: [f64; 3],
    pub offset: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Stroke {
    Box,
    Line,
    Arrow,
    Point,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Label {
    pub position: [f64; 3],
    pub text: String,
    pub color: [u8; 3],
}

fn as_text<W: serde::Serializer>(text: &Option<Arc<str>>, writer: W) -> Result<W::Ok, W::Error> {
    text.as_deref().serialize(writer)
}

pub(crate) fn packet(json: &impl Serialize, bytes: &[&[u8]]) -> Vec<u8> {
    let mut packet = serde_json::to_vec(json).expect("strings, numbers and lists are always JSON");
    packet.push(0);
    bytes.iter().for_each(|part| packet.extend_from_slice(part));
    packet
}

pub(crate) fn point<S: RealSpace>(vector: S::Vector) -> [f64; 3] {
    std::array::from_fn(|axis| if axis < S::DIM { vector[axis].to_f64() } else { 0.0 })
}

pub(crate) fn pose<S: RealSpace>(pose: Pose<S>) -> Pose7 {
    let [x, y, z] = point::<S>(pose.position);
    let field = |index: usize| pose.rotation.fields()[index];
    if S::DIM == 2 {
        let (sin, cos) = (0.5 * Real::angle_of(field(0), field(1)).to_f64()).sine_cosine();
        [x, y, z, 0.0, 0.0, sin, cos]
    } else {
        [x, y, z, field(0).to_f64(), field(1).to_f64(), field(2).to_f64(), field(3).to_f64()]
    }
}

/// The same as a pose to compute with.
pub(crate) fn widen<S: RealSpace>(narrow: Pose<S>) -> Pose<D3<f64>> {
    let numbers = pose(narrow);
    Pose { position: Vec3::from_fields(|at| numbers[at]), rotation: Quat::from_fields(|at| numbers[3 + at]) }
}
