//! The figures, as SVG. The library computes every answer in them.

mod canvas;
mod cells;
mod contacts;
mod debug;
mod distances;
mod geometry;
mod sweeps;

use crate::Fallible;
use carom::d2::{Pose, Rot2};

/// Each with its name.
pub fn all() -> Fallible<Vec<(&'static str, String)>> {
    Ok(vec![
        ("vectors", geometry::vectors()),
        ("transforms", geometry::transforms()),
        ("distances", geometry::distances()),
        ("intersections", geometry::intersections()?),
        ("volumes", geometry::volumes()?),
        ("cells", cells::indexes()?),
        ("solid-shell", distances::solid_and_shell()?),
        ("supports", distances::supports()?),
        ("gjk", distances::gjk_rounds()?),
        ("epa", distances::epa_rounds()?),
        ("sat", distances::axes()?),
        ("manifolds", contacts::clipping()?),
        ("inner-edges", contacts::inner_edges()?),
        ("casts", sweeps::casts()?),
        ("advancement", sweeps::advancement()?),
        ("debug", debug::lines()?),
    ])
}

fn at(x: f32, y: f32, angle: f32) -> Pose {
    Pose::new([x, y], Rot2::from_angle(angle))
}
