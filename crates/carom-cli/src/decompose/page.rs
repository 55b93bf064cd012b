//! A replay in which the parts drift apart and back, beside the mesh.

use anyhow::Result;
use carom_decompose::f64::d3 as exact;
use carom_dynamics::d3::*;
use carom_scenes::TIME_STEP;
use carom_view::Recorder;

use super::{rounded_up, triangles};

const STEPS: u16 = 240;

/// The diagonal of the mesh's box on the page, in meters.
const SIZE: f32 = 4.0;

/// The parts drift out by this share of their distance from the middle.
const SPREAD: f32 = 0.6;

pub fn render(mesh: &exact::Mesh, solid: &exact::Decomposition, title: &str) -> Result<String> {
    let bounds = mesh.bounds(exact::Pose::IDENTITY);
    let scale = f64::from(SIZE) / (2.0 * bounds.half_extents().length());
    let shown = |point: exact::Vec3| ((point - bounds.center()) * scale).cast::<f32>();

    let mut world = World::default();
    let original = Shape::mesh(mesh.vertices().iter().copied().map(shown), mesh.triangles())?;
    let aside = -(2.0 + SPREAD) * shown(bounds.max()).x - SIZE / 10.0;
    world.add(Body::kinematic().position(Vec3::X * aside).collider(original))?;
    let mut parts = Vec::new();
    for part in solid.parts() {
        let home = shown(part.mass_properties(1.0)?.center);
        let vertices: Vec<Vec3> = part.vertices().iter().map(|&vertex| shown(vertex) - home).collect();
        // A part may be too thin for a hull in single precision, or too small to be seen.
        if let Ok(shape) = Shape::hull(&vertices).or_else(|_| Shape::mesh(&vertices, triangles(part))) {
            parts.push((world.add(Body::kinematic().position(home).collider(shape))?, home));
        }
    }

    let (count, error) = (solid.parts().len(), rounded_up(solid.error()));
    let caption = format!("the mesh, and its convex parts: {count}, which stand out by at most {error}");
    let mut recorder = Recorder::new(&world).title(title).caption(caption);
    for step in 1..=STEPS {
        let time = f32::from(step) / f32::from(STEPS);
        let swell = 4.0 * time * (1.0 - time);
        for &(body, home) in &parts {
            world.body_mut(body)?.move_to(home * (1.0 + SPREAD * swell * swell))?;
        }
        world.step(TIME_STEP)?;
        recorder.record(&world, TIME_STEP)?;
    }
    Ok(recorder.to_html())
}
