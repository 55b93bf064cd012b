//! Fits volumes to points: in double precision, with z = 0 in 2D, and not generic, so that it is compiled here.

mod ball;
mod frame;

use crate::Aabb;
use crate::space::Point;
use alloc::vec::Vec;
use carom_math::{D3, Mat3, Scalar, Vector};

/// The center of the least ball that holds `points`, of which there must be some.
#[inline(never)]
pub(super) fn ball_center(mut points: Vec<Point>) -> Point {
    let restore = standardize(&mut points);
    restore(ball::center(&points))
}

/// The center and the axes of a tight box around `points`, of which there must be some.
#[inline(never)]
pub(super) fn box_frame(mut points: Vec<Point>, dimensions: usize) -> (Point, Mat3<f64>) {
    let restore = standardize(&mut points);
    let axes = frame::axes(&points, dimensions);
    (restore(axes * frame::bounds(&points, axes).center()), axes)
}

/// Moves and scales `points` to just fit between -1 and 1, so that nothing overflows. Returns the way back.
fn standardize(points: &mut [Point]) -> impl Fn(Point) -> Point + use<> {
    let bounds = Aabb::<D3<f64>>::around(points.iter().copied());
    let (center, scale) = (bounds.center(), bounds.half_extents().max_element().at_least(f64::MIN_POSITIVE));
    points.iter_mut().for_each(|point| *point = (*point - center) / scale);
    move |point| center + point * scale
}
