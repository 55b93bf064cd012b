//! The points at which two pieces touch along a normal: the corners of the region in which their faces lie over each
//! other. A disc is clipped against as the circle that it is.

use super::face::{Face, Region};
use super::{Double, Gap, Pair};
use crate::convex::Frame;
use crate::convex::crossing_id;
use carom_math::{Linear, Scalar};
use carom_shapes::Segment;

/// Buffers that are reused from pair to pair.
#[derive(Clone)]
pub(crate) struct Patch<P: Double> {
    faces: [Face<P>; 2],
}

impl<P: Double> Default for Patch<P> {
    fn default() -> Self {
        Self { faces: Default::default() }
    }
}

impl<P: Double> Patch<P> {
    /// Whether the last two pieces touched in one point, and all others were only about that.
    pub fn is_point(&self) -> bool {
        self.faces.iter().any(|face| matches!(face.region, Region::Point))
    }

    /// Hands over the id of each point, its place halfway between the surfaces, and its gap. Lengths within `tie` count
    /// as equal. Gives the radius with which each piece rolls.
    pub fn points(
        &mut self,
        pair: &Pair<'_, P>,
        &Gap { normal, distance, .. }: &Gap<P>,
        tie: f64,
        emit: &mut dyn FnMut(u32, P::Vector, f64),
    ) -> [f64; 2] {
        let [a, b] = &mut self.faces;
        a.load(pair.a, &Frame::identity(), normal);
        b.load(pair.b, &pair.b_in_a, -normal);
        let roundings = [a.rounding + pair.a.radius, b.rounding + pair.b.radius];
        // Two lines touch along a stretch only where they run this close beside each other.
        let beside = 0.1 * (roundings[0] + roundings[1]) + 10.0 * tie;

        let mut over = |side: usize, id: u32, point: P::Vector| {
            let other = self.faces[1 - side].under(point);
            let (on_a, on_b) = if side == 0 { (point, other) } else { (other, point) };
            let apart = (on_b - on_a).dot(normal);
            if (on_b - on_a - normal * apart).length_squared() <= beside * beside {
                let gap = (apart - pair.radii()).at_least(distance);
                emit(2 * id + side as u32, on_a + normal * (pair.a.radius + gap * 0.5), gap);
            }
        };

        // The sides of the simpler face are clipped against the other, whose corners may then lie over it in turn.
        let first = usize::from(rank(&self.faces[1]) < rank(&self.faces[0]));
        let (simple, other) = (&self.faces[first], &self.faces[1 - first]);
        let is_line = matches!(simple.region, Region::Line);
        let count = simple.corners.len();
        if matches!(simple.region, Region::Point) {
            let is_over = |point: P::Vector| other.clip(Segment { start: point, end: point }, 0.0).is_some();
            let is_flat = rank(other) > 1;
            simple
                .corners
                .iter()
                .filter(|&&(_, point)| is_flat && is_over(point))
                .for_each(|&(id, point)| over(first, id, point));
            return roundings;
        }
        for (index, &(id, start)) in simple.corners.iter().enumerate().take(if is_line { 1 } else { count }) {
            let (next, end) = simple.corners[(index + 1) % count];
            let side = Segment::<P> { start, end };
            let Some([from, to]) = other.clip(side, tie) else { continue };
            over(first, if from == 0.0 { id } else { crossing_id(id, 0) / 2 }, side.point_at(from));
            if to < 1.0 || is_line {
                over(first, if to == 1.0 { next } else { crossing_id(id, 1) / 2 }, side.point_at(to));
            }
        }
        for &(id, corner) in other.corners.iter().filter(|_| count > 2) {
            if simple.clip(Segment { start: corner, end: corner }, -tie).is_some() {
                over(1 - first, id, corner);
            }
        }
        roundings
    }
}

fn rank<P: Double>(face: &Face<P>) -> u8 {
    match face.region {
        Region::Point => 0,
        Region::Line => 1,
        Region::Polygon { .. } => 2,
        Region::Disc { .. } => 3,
        Region::Plane { .. } => 4,
    }
}
