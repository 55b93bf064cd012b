//! Measures of a model, to compare with numbers known from elsewhere.

use std::array::from_fn;

use carom_io::Model;

pub type Point = [f64; 3];

pub fn triangles(model: &Model) -> Vec<[Point; 3]> {
    let objects = model.objects.iter();
    objects.flat_map(|object| object.triangles.iter().map(|t| t.map(|index| object.vertices[index as usize]))).collect()
}

/// The triangle's normal, as long as its area.
pub fn area_vector([a, b, c]: [Point; 3]) -> Point {
    let (u, v): (Point, Point) = (from_fn(|i| b[i] - a[i]), from_fn(|i| c[i] - a[i]));
    from_fn(|i| (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]) / 2.0)
}

pub fn dot(a: Point, b: Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn area(model: &Model) -> f64 {
    triangles(model).into_iter().map(area_vector).map(|vector| dot(vector, vector).sqrt()).sum()
}

/// The volume of the tetrahedron between the origin and a triangle; negative if the triangle faces the origin.
pub fn cone_volume(triangle: [Point; 3]) -> f64 {
    dot(triangle[0], area_vector(triangle)) / 3.0
}
