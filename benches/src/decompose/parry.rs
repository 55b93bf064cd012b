//! Parry's V-HACD at its defaults, as `SharedShape::convex_decomposition` runs it.

use std::time::Instant;

use carom_decompose::f64::d3::Mesh;
use parry3d::math::Vector;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

use super::{Outcome, hulls};

pub fn decompose(mesh: &Mesh) -> Outcome {
    let points: Vec<Vector> = mesh.vertices().iter().map(|vertex| vertex.cast::<f32>().to_array().into()).collect();
    let start = Instant::now();
    let voxels = VHACD::decompose(&VHACDParameters::default(), &points, mesh.triangles(), true);
    let parts = voxels.compute_exact_convex_hulls(&points, mesh.triangles());
    let seconds = start.elapsed().as_secs_f64();
    Ok((hulls(parts.iter().map(|part| part.0.iter().map(|it| it.to_array().map(f64::from)).collect())), seconds))
}
