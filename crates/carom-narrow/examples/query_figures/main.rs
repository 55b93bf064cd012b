//! Draws the figures of the book's chapters on queries. The library computes every answer in them.
//!
//! `cargo run -p carom-narrow --example query_figures -- docs/src/images`

#[path = "../../../carom-shapes/examples/figures/canvas.rs"]
mod canvas;
mod contacts;
mod distances;
mod sweeps;

use canvas::Panel;
use carom_narrow::d2::*;
use std::path::PathBuf;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Fallible {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder for the figures")?);
    for (name, svg) in [
        ("solid-shell", distances::solid_and_shell()?),
        ("supports", distances::supports()?),
        ("gjk", distances::gjk_rounds()?),
        ("epa", distances::epa_rounds()?),
        ("sat", distances::axes()?),
        ("manifolds", contacts::clipping()?),
        ("inner-edges", contacts::inner_edges()?),
        ("casts", sweeps::casts()?),
        ("advancement", sweeps::advancement()?),
    ] {
        let path = folder.join(name).with_extension("svg");
        std::fs::write(&path, svg).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}

fn at(x: f32, y: f32, angle: f32) -> Pose {
    Pose::new([x, y], Rot2::from_angle(angle))
}

impl Panel {
    /// A solid shape must be convex.
    fn shape(&mut self, shape: &Shape, pose: Pose, color: &str) -> Fallible {
        if shape.is_solid() {
            self.polygon(shape.triangles(48)?.vertices.into_iter().map(|corner| pose * corner), color);
            return Ok(());
        }
        for side in shape.edges(48)? {
            self.line(Segment::new(pose * side.start, pose * side.end), color, 2.0);
        }
        Ok(())
    }
}
