//! Cuts a face down to the part that lies over another, and that part down to a few points.

use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::convex::{Polytope, crossing_id, highest};
use crate::tolerances::Tolerances;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Vector};
use core::cmp::Ordering;

/// The polygon, segment or point that is being cut. Its buffers are reused from pair to pair.
#[derive(Clone)]
pub(super) struct Clipper<S: QuerySpace> {
    /// While cutting, `gap` is the distance outside the side at hand.
    points: Vec<ManifoldPoint<S>>,
    spare: Vec<ManifoldPoint<S>>,
}

impl<S: QuerySpace> Default for Clipper<S> {
    fn default() -> Self {
        Self { points: Vec::new(), spare: Vec::new() }
    }
}

impl<S: QuerySpace> Clipper<S> {
    /// Starts over with these corners and their ids.
    #[inline(always)]
    pub fn load(&mut self, corners: impl Iterator<Item = (u32, S::Vector)>) -> &mut Self {
        self.points.clear();
        for (id, position) in corners {
            self.points.push(ManifoldPoint { position, gap: Scalar::ZERO, id });
        }
        self
    }

    /// The manifold of the loaded corners, grown by `radius`, with the face that they lie over as seen along `normal`.
    #[inline(always)]
    pub fn against(
        &mut self,
        (reference, face): (&impl Polytope<S>, u32),
        mut manifold: Manifold<S>,
        radius: S::Scalar,
        tolerances: &Tolerances<S::Scalar>,
    ) -> Manifold<S> {
        let (normal, corners) = (manifold.normal, reference.corners(face));
        let mut from = reference.vertex(corners[corners.len() - 1]);
        for &corner in corners {
            let to = reference.vertex(corner);
            self.cut(from, S::outward(from, to, normal), corner);
            from = to;
        }
        let plane = reference.plane(face);
        let stretch = S::Scalar::ONE / plane.normal.dot(normal);
        let (mut kept, mut is_near) = (0, false);
        for index in 0..self.points.len() {
            let ManifoldPoint { position, id, .. } = self.points[index];
            let gap = (plane.normal.dot(position) - plane.offset) * stretch - radius;
            self.points[kept] = ManifoldPoint { position: position - normal * (radius + gap * of(0.5)), gap, id };
            kept += usize::from(gap <= tolerances.point_margin());
            is_near |= gap <= tolerances.margin;
        }
        fill(&mut manifold, &self.points[..if is_near { kept } else { 0 }], tolerances);
        manifold
    }

    /// Drops what lies beyond one side (Sutherland and Hodgman, "Reentrant Polygon Clipping").
    #[inline(always)]
    fn cut(&mut self, origin: S::Vector, outward: S::Vector, side: u32) {
        let mut any_outside = false;
        for point in &mut self.points {
            point.gap = (point.position - origin).dot(outward);
            any_outside |= point.gap > S::Scalar::ZERO;
        }
        if any_outside {
            self.drop_outside(side);
        }
    }

    fn drop_outside(&mut self, side: u32) {
        let inside = |point: &ManifoldPoint<S>| point.gap <= S::Scalar::ZERO;
        self.spare.clear();
        // A polygon closes on itself; a segment does not.
        let mut from = self.points[if self.points.len() > 2 { self.points.len() - 1 } else { 0 }];
        for &to in &self.points {
            if inside(&from) != inside(&to) {
                let position = from.position.lerp(to.position, from.gap / (from.gap - to.gap));
                self.spare.push(ManifoldPoint { position, gap: Scalar::ZERO, id: crossing_id(from.id, side) });
            }
            if inside(&to) {
                self.spare.push(to);
            }
            from = to;
        }
        core::mem::swap(&mut self.points, &mut self.spare);
    }
}

/// Puts `points` into `manifold`: all of them if they fit.
#[inline(always)]
fn fill<S: QuerySpace>(manifold: &mut Manifold<S>, points: &[ManifoldPoint<S>], tolerances: &Tolerances<S::Scalar>) {
    match *points {
        _ if points.len() > S::MOST_POINTS => reduce(manifold, points, tolerances),
        // The solver converges faster, and leaves less spin, if each point follows the one opposite.
        [a, b, c, d] => [a, c, b, d].into_iter().for_each(|point| manifold.push(point)),
        _ => points.iter().for_each(|&point| manifold.push(point)),
    }
}

/// Puts into `manifold` the few of `points` that span them best: the deepest, the one farthest from that, and in 3D
/// the farthest on either side of the line between those two.
pub(super) fn reduce<S: QuerySpace>(
    manifold: &mut Manifold<S>,
    points: &[ManifoldPoint<S>],
    tolerances: &Tolerances<S::Scalar>,
) {
    let Some((first, others)) = points.split_first() else { return };
    let normal = manifold.normal;
    let middle = others.iter().fold(first.position, |sum, p| sum + p.position) * of(1.0 / points.len() as f64);
    let spread = |p: &ManifoldPoint<S>, from: S::Vector| S::cross(normal, p.position - from).length_squared();
    // On a flat patch rounding would pick the deepest at random, so there the outermost wins.
    let outermost = if manifold.is_point { S::Scalar::ZERO } else { Scalar::ONE };
    let (start, _) = highest(first, others, |p| spread(p, middle).sqrt() * outermost - p.gap * of(100.0));
    manifold.push(*start);

    let (end, square) = highest(first, others, |p| spread(p, start.position));
    if square <= tolerances.tie() * tolerances.tie() {
        return;
    }
    manifold.push(*end);

    if S::MOST_POINTS > 2 {
        let sideways = S::outward(start.position, end.position, normal);
        for direction in [sideways, -sideways] {
            let (point, area) = highest(first, others, |p| (p.position - start.position).dot(direction));
            if area > tolerances.tie() * square.sqrt() {
                manifold.push(*point);
            }
        }
    }
}

/// The same for points that are not of one face. There the widest patch may be of points that hover, and leave out one
/// that carries the shape. So those that touch come first, and the lowest of the others take what room is left.
pub(super) fn reduce_uneven<S: QuerySpace>(
    manifold: &mut Manifold<S>,
    points: &mut [ManifoldPoint<S>],
    tolerances: &Tolerances<S::Scalar>,
) {
    points.sort_by(|a, b| a.gap.partial_cmp(&b.gap).unwrap_or(Ordering::Equal));
    let level = points.first().map_or(Scalar::ZERO, |lowest| lowest.gap.at_least(Scalar::ZERO) + tolerances.slop);
    let (touching, hovering) = points.split_at(points.partition_point(|point| point.gap <= level));
    reduce(manifold, touching, tolerances);
    for point in hovering {
        let is_apart = |known: &ManifoldPoint<S>| {
            S::cross(manifold.normal, point.position - known.position).length() > tolerances.slop
        };
        if manifold.points().len() < S::MOST_POINTS && manifold.points().iter().all(is_apart) {
            manifold.push(*point);
        }
    }
}
