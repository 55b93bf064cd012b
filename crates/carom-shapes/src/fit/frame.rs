//! The axes of a tight box around points.
//!
//! Once one axis is chosen, the best two others are those of the least rectangle around the points' shadow along it,
//! which Toussaint's rotating calipers find exactly. In 3D several first axes are tried.

use crate::space::Point;
use crate::{Aabb, Hull};
use alloc::vec::Vec;
use carom_math::{D2, D3, Linear, Mat3, Matrix, Sym3, Symmetric, Vec2, Vector};

/// How many of the hull's faces are tried as a face of the box. Each costs a hull in 2D.
const FACES_TRIED: usize = 16;

/// Added to each half extent of a box of about unit size before volumes are compared, so that rounding does not choose
/// between flat boxes.
const THICKENING: f64 = 0.01;

/// The points must just fit between -1 and 1.
pub(super) fn axes(points: &[Point], dimensions: usize) -> Mat3<f64> {
    if dimensions == 2 {
        return turned_about(Mat3::IDENTITY, points);
    }
    let hull = Hull::<D3<f64>>::new(points).ok();
    let points = hull.as_ref().map_or(points, Hull::vertices);
    let mut first_axes = [Mat3::IDENTITY.columns, principal_axes(points.iter().copied()).columns].concat();
    first_axes.extend(hull.iter().flat_map(largest_faces));

    let volume = |axes| bounds(points, axes).half_extents().to_array().iter().map(|half| half + THICKENING).product();
    let frames = first_axes.into_iter().map(|axis| {
        let [z, x, y] = axis.orthonormal_basis().columns;
        turned_about(Mat3 { columns: [x, y, z] }, points)
    });
    least(frames.map(|axes| (volume(axes), axes))).unwrap_or_default()
}

/// The box of the points' coordinates in `axes`.
pub(super) fn bounds(points: &[Point], axes: Mat3<f64>) -> Aabb<D3<f64>> {
    Aabb::around(points.iter().map(|&point| axes.transpose_times(point)))
}

fn least<T>(measured: impl Iterator<Item = (f64, T)>) -> Option<T> {
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The directions in which the points spread, from the least to the most.
fn principal_axes(points: impl ExactSizeIterator<Item = Point> + Clone) -> Mat3<f64> {
    let mean = points.clone().sum::<Point>() / points.len() as f64;
    let spread = |arm: Point| Sym3::from_entries(|row, column| arm[row] * arm[column]);
    points.fold(spread(Point::ZERO), |sum, point| sum + spread(point - mean)).eigen().vectors
}

fn largest_faces(hull: &Hull<D3<f64>>) -> impl Iterator<Item = Point> {
    let area = |face: usize| {
        let corners = hull.face(face).iter().map(|&corner| hull.vertices()[corner as usize]);
        corners.clone().zip(corners.cycle().skip(1)).map(|(a, b)| a.cross(b)).sum::<Point>().length()
    };
    let mut faces: Vec<_> = hull.normals().iter().enumerate().map(|(face, &normal)| (area(face), normal)).collect();
    faces.sort_by(|a, b| b.0.total_cmp(&a.0));
    faces.into_iter().take(FACES_TRIED).map(|(_, normal)| normal)
}

/// `axes`, turned about the last of them to fit the points best.
fn turned_about(axes: Mat3<f64>, points: &[Point]) -> Mat3<f64> {
    let shadow = points.iter().map(|&point| axes.transpose_times(point).truncate());
    let side = match Hull::<D2<f64>>::new(shadow.clone()) {
        Ok(outline) => best_side(outline.vertices()),
        // The shadow is a segment or a point.
        Err(_) => principal_axes(shadow.map(|point| point.extend(0.0))).columns[2].truncate().normalize_or(Vec2::X),
    };
    Mat3 { columns: [axes * side.extend(0.0), axes * side.perpendicular().extend(0.0), axes.columns[2]] }
}

/// The direction of that side of a convex, counterclockwise polygon on which the least rectangle around it lies.
fn best_side(polygon: &[Vec2<f64>]) -> Vec2<f64> {
    let corner = |index: usize| polygon[index % polygon.len()];
    // The corners that are farthest ahead, across and behind. They only move on, as the sides turn.
    let mut calipers = [0; 3];
    let rectangles = (0..polygon.len()).map(|side| {
        let ahead = (corner(side + 1) - corner(side)).normalize();
        let (mut index, mut reaches) = (side + 1, [0.0; 3]);
        for (which, direction) in [ahead, ahead.perpendicular(), -ahead].into_iter().enumerate() {
            index = index.max(calipers[which]);
            while index < side + polygon.len() && direction.dot(corner(index + 1) - corner(index)) > 0.0 {
                index += 1;
            }
            (calipers[which], reaches[which]) = (index, direction.dot(corner(index) - corner(side)));
        }
        ((reaches[0] + reaches[2]) * reaches[1], ahead)
    });
    least(rectangles).unwrap_or(Vec2::X)
}
