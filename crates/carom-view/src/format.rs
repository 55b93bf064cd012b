//! A recording as `page/recording.js` reads it: [`Contents`] as JSON, a zero byte, and the stream of `motion`.
//!
//! It is always in three dimensions, with a flat world in the plane z = 0. A page holds the script that reads it,
//! so this format may change freely.

use carom_math::{Packed, Pose, Real, RealSpace};
use serde::Serialize;

/// A position, then a quaternion `[x, y, z, w]`.
pub(crate) type Pose7 = [f64; 7];

#[derive(Serialize)]
pub(crate) struct Contents<'a> {
    pub title: &'a str,
    pub caption: &'a str,
    pub dimension: usize,
    /// The time of each frame, in seconds.
    pub times: &'a [f64],
    pub shapes: &'a [Outline],
    pub tracks: &'a [Track],
}

/// A shape, or a part of a compound. The page chooses the size of a half-space and the width of a wire.
#[derive(Clone, Serialize)]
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
#[serde(rename_all = "camelCase")]
pub(crate) struct Track {
    pub fixed: bool,
    pub colliders: Vec<Part>,
    pub first_frame: usize,
    pub last_frame: usize,
    #[serde(flatten)]
    pub grid: Grid,
}

/// A collider, or a part of one.
#[derive(Clone, Serialize)]
pub(crate) struct Part {
    /// An index into [`Contents::shapes`].
    pub shape: usize,
    /// Relative to the body.
    pub pose: Pose7,
}

/// The poses that a track can hold: `start`, plus whole numbers of units.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Grid {
    pub start: Pose7,
    pub position_unit: f64,
    pub rotation_unit: f64,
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
