//! The least ball around points, by the pivoting of Elzinga and Hearn.
//!
//! At most four points hold the least ball in place. Each round adds the point that is farthest outside to those that
//! hold the present ball, and finds the least ball of these few by trying their subsets.

use crate::space::Point;
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Linear, Mat3, Matrix, Packed, Vector};

/// A ball whose center lies between the points on its boundary, so that no smaller ball holds them.
struct HeldBall {
    holders: Vec<Point>,
    center: Point,
    radius_squared: f64,
}

pub(super) fn center(points: &[Point]) -> Point {
    let mut ball = HeldBall { holders: vec![points[0]], center: points[0], radius_squared: 0.0 };
    // The radius grows with every round, so no set of holders comes twice.
    loop {
        let distances = points.iter().map(|&point| (point.distance_squared(ball.center), point));
        let (_, farthest) = distances.fold((0.0, points[0]), |most, next| if next.0 > most.0 { next } else { most });
        let candidates = (0..1 << ball.holders.len()).filter_map(|subset: usize| {
            let kept = ball.holders.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            HeldBall::through([farthest].into_iter().chain(kept.map(|(_, &holder)| holder)).collect())
        });
        // Each is the least ball of its subset, so the largest is that of them all.
        match candidates.max_by(|a, b| a.radius_squared.total_cmp(&b.radius_squared)) {
            Some(larger) if larger.radius_squared > ball.radius_squared => ball = larger,
            _ => return ball.center,
        }
    }
}

impl HeldBall {
    /// The least ball with all of `holders` on its boundary, if they do hold it.
    fn through(holders: Vec<Point>) -> Option<Self> {
        let (first, count) = (holders[0], holders.len() - 1);
        let arms = [1, 2, 3].map(|index| holders.get(index).map_or(Point::ZERO, |&holder| holder - first));
        // The center is `first` plus a mix of the arms whose projection onto each is half of it. A missing arm gets the
        // weight 0.
        let entry = |i: usize, j: usize| if i == j && i >= count { 1.0 } else { arms[i].dot(arms[j]) };
        let products = Mat3::from_fields(|index| entry(index / 3, index % 3));
        let weights = products.coordinates_of(arms.map(|arm| 0.5 * arm.length_squared()).into())?;

        let is_held = count <= 3 && weights.min_element() >= 0.0 && weights.x + weights.y + weights.z <= 1.0;
        let offset = Mat3 { columns: arms } * weights;
        is_held.then(|| Self { holders, center: first + offset, radius_squared: offset.length_squared() })
    }
}
