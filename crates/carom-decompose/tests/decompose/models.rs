//! Meshes to decompose, and the check of what comes of them.

use crate::referee::Referee;
use carom_decompose::f64::d3::*;
use std::f64::consts::{PI, TAU};

pub type Soup = Vec<[Vec3; 3]>;

/// Each triangle has three vertices of its own.
pub fn mesh(soup: &[[Vec3; 3]]) -> Mesh {
    Mesh::new(soup.as_flattened(), (0..soup.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2])).unwrap()
}

pub fn single(mesh: &Mesh) -> carom_decompose::d3::Mesh {
    carom_decompose::d3::Mesh::new(mesh.vertices().iter().map(|it| it.cast::<f32>()), mesh.triangles()).unwrap()
}

pub fn cuboid(center: [f64; 3], half_extents: [f64; 3]) -> Soup {
    let drawn = Shape::cuboid(half_extents).unwrap().triangles(8).unwrap();
    drawn.indices.iter().map(|corners| corners.map(|it| drawn.vertices[it as usize] + Vec3::from(center))).collect()
}

pub fn inside_out(soup: Soup) -> Soup {
    soup.into_iter().map(|[a, b, c]| [c, b, a]).collect()
}

/// An L of volume 5, with shared vertices.
pub fn ell() -> Mesh {
    let outline = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    let vertices = [0.0, 1.0].into_iter().flat_map(|z| outline.map(|[x, y]| [x, y, z]));
    let ends = (1..5).flat_map(|it| [[0, it + 1, it], [6, it + 6, it + 7]]);
    let walls = (0..6).map(|it| (it, (it + 1) % 6)).flat_map(|(a, b)| [[a, b, b + 6], [a, b + 6, a + 6]]);
    Mesh::new(vertices, ends.chain(walls)).unwrap()
}

pub fn soup(mesh: &Mesh) -> Soup {
    mesh.triangles().iter().map(|corners| corners.map(|it| mesh.vertices()[it as usize])).collect()
}

/// A profile of radii and heights, turned about y. It faces outward if the profile runs counterclockwise.
pub fn revolved(profile: &[[f64; 2]], segments: u32) -> Soup {
    let point = |[radius, y]: [f64; 2], segment: u32| {
        let angle = TAU * f64::from(segment % segments) / f64::from(segments);
        Vec3::new(radius * angle.cos(), y, radius * angle.sin())
    };
    let quads = profile.windows(2).flat_map(|side| {
        (0..segments).map(|it| [point(side[0], it), point(side[1], it), point(side[1], it + 1), point(side[0], it + 1)])
    });
    quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).filter(|[a, b, c]| a != b && b != c && c != a).collect()
}

/// A ring of radius 1 about y.
pub fn torus(thickness: f64) -> Soup {
    let angles = (0..=10).map(|it| TAU * f64::from(it % 10) / 10.0);
    revolved(&angles.map(|it| [1.0 + thickness * it.cos(), thickness * it.sin()]).collect::<Vec<_>>(), 24)
}

/// A quarter circle about the origin, from its lowest point up.
pub fn arc(radius: f64) -> Vec<[f64; 2]> {
    (0..=6).map(|it| PI * f64::from(it) / 12.0).map(|it| [radius * it.sin(), -radius * it.cos()]).collect()
}

/// The lower half of a ball of radius 1, less that of a ball of radius 0.9.
pub fn bowl() -> Soup {
    revolved(&arc(1.0).into_iter().chain(arc(0.9).into_iter().rev()).collect::<Vec<_>>(), 20)
}

pub fn volume(solid: &Decomposition) -> f64 {
    solid.parts().iter().map(|part| part.mass_properties(1.0).unwrap().mass).sum()
}

pub fn holds(solid: &Decomposition, point: [f64; 3]) -> bool {
    solid.shape().nearest_point(Pose::IDENTITY, point).unwrap().distance <= 0.0
}

/// Decomposes, and has the referee confirm that the parts contain the solid, and that the error is a bound and not far
/// above the truth.
#[track_caller]
pub fn checked(mesh: &Mesh, options: DecomposeOptions) -> Decomposition {
    let solid = decompose(mesh, options).unwrap();
    let referee = if options.shell { Referee::shell(mesh) } else { Referee::new(mesh) };
    let (reported, sampled, size) = (solid.error(), referee.error(solid.parts(), 3000), referee.size());
    assert!(sampled <= reported, "a point stands out by {sampled}, but the error is {reported}");
    // Openings are traced about as finely as the tolerance.
    let doubt = options.tolerance * if referee.is_closed { 0.1 } else { 0.7 };
    assert!(reported <= 1.25 * sampled + doubt, "the error is {reported}, but seems to be {sampled}");

    let [on_surface, inside] = referee.left_out(mesh, solid.parts(), 1000);
    assert!(on_surface < 1e-6 * size, "the surface is left out by {on_surface}");
    let slack = if referee.is_closed { 1e-6 * size } else { options.tolerance / 4.0 };
    assert!(inside < slack, "the inside is left out by {inside}");
    solid
}

/// [`checked`], and within the tolerance.
#[track_caller]
pub fn within(mesh: &Mesh, tolerance: f64) -> Decomposition {
    let solid = checked(mesh, DecomposeOptions::new(tolerance));
    assert!(solid.error() <= tolerance, "the error is {}", solid.error());
    solid
}
