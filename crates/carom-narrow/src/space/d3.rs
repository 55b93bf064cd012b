//! In space a face is a polygon, and two polytopes can also touch edge across edge.
//!
//! Two edges give a separating axis only where their arcs on the sphere of normals cross (Dirk Gregorius, "The
//! Separating Axis Test between Convex Polyhedra"). We take the axis from the crossing itself, which needs no cross
//! product and stays sound for parallel edges, and test one edge against a register of others.

use super::{Clip, Double, boxes};
use crate::convex::{Axis, Candidate};
use crate::convex::{Edge, Frame, Polytope};
use carom_math::internal::{of, packed, set_bits};
use carom_math::{D3, Linear, Mask, Packed, Quat, Real, Rotation, Scalar, Space, Vec3, Vector};

impl Double for D3<f64> {
    fn rotation_by(turn: Vec3<f64>) -> Quat<f64> {
        Quat::from_rotation_vector(turn)
    }

    fn turn_between(from: Quat<f64>, to: Quat<f64>) -> Vec3<f64> {
        (to * from.inverse()).to_rotation_vector()
    }
}

impl<T: Real> Clip for D3<T> {
    type Double = D3<f64>;

    const MOST_POINTS: usize = 4;
    const CUBOID_FACES: &'static [&'static [u32]] =
        &[&[1, 3, 7, 5], &[0, 4, 6, 2], &[2, 6, 7, 3], &[0, 1, 5, 4], &[4, 5, 7, 6], &[0, 2, 3, 1]];

    #[inline(always)]
    fn facet_normal(&[a, b, c]: &[Vec3<T>; 3]) -> Vec3<T> {
        (b - a).cross(c - a)
    }

    #[inline(always)]
    fn outward(from: Vec3<T>, to: Vec3<T>, normal: Vec3<T>) -> Vec3<T> {
        (to - from).cross(normal)
    }

    fn across_segment(polytope: &impl Polytope<Self>, along: Vec3<T>, mut visit: impl FnMut(Vec3<T>)) {
        (0..polytope.edge_count()).for_each(|edge| visit(polytope.edge(edge).along.cross(along)));
    }

    fn best_edges(
        a: &impl Polytope<Self>,
        b: &impl Polytope<Self>,
        b_in_a: &Frame<Self>,
        floor: T,
    ) -> Option<Candidate<Self>> {
        if let (Some(half_a), Some(half_b)) = (a.as_cuboid(), b.as_cuboid()) {
            let edges = boxes::best_edges([half_a, half_b], b_in_a, floor)?;
            // Between axes that rounding cannot tell apart, that may have been the wrong pair of edges.
            if let Some(best) = Self::measure_edges(a, b, b_in_a, edges) {
                return (best.gap > floor).then_some(best);
            }
        }
        let (center, inner_radius) = b.inner_ball();
        let center = b_in_a.point(center);
        let (mut best, mut best_gap) = (None, floor);
        for (first, edges) in a.edge_lanes() {
            for lane in set_bits(may_clear(edges, center, floor + inner_radius)) {
                let edge = first + lane as u32;
                if edge < a.edge_count()
                    && let Some((other, gap)) = best_against(b, Probe::new(edges.lane(lane), b_in_a), best_gap)
                {
                    (best, best_gap) = (Some([edge, other]), gap);
                }
            }
        }
        Self::measure_edges(a, b, b_in_a, best?)
    }

    #[inline]
    fn measure_edges(
        a: &impl Polytope<Self>,
        b: &impl Polytope<Self>,
        b_in_a: &Frame<Self>,
        edges: [u32; 2],
    ) -> Option<Candidate<Self>> {
        let (outward, gap) = Probe::new(a.edge(edges[0]), b_in_a).against(b.edge(edges[1]));
        let normal = b_in_a.direction(-outward.normalize());
        (gap > -T::INFINITY).then_some(Candidate { axis: Axis::Edges(edges), normal, gap })
    }
}

packed! {
    /// An edge of one polytope in the frame of the other.
    struct Probe<W: Space> {
        start: W::Vector,
        direction: W::Vector,
        /// From the edge into each of its faces.
        inward: [W::Vector; 2],
    }
}

impl<T: Real> Probe<D3<T>> {
    #[inline(always)]
    fn new(edge: Edge<D3<T>>, b_in_a: &Frame<D3<T>>) -> Self {
        let direction = edge.along.normalize();
        let [left, right] = [edge.normals[0].cross(direction), direction.cross(edge.normals[1])];
        Self {
            start: b_in_a.point_back(edge.start),
            direction: b_in_a.direction_back(direction),
            inward: [b_in_a.direction_back(left), b_in_a.direction_back(right)],
        }
    }
}

impl<W: Space> Probe<W> {
    /// The normal of `edge`, of any length, that is at right angles to the probe, and the gap along it. The gap is
    /// minus infinity unless each edge is its polytope's nearest part along that normal.
    #[inline(always)]
    fn against(&self, edge: Edge<W>) -> (W::Vector, W::Scalar) {
        let zero = W::Scalar::ZERO;
        let (left, right) = (edge.normals[0].dot(self.direction), edge.normals[1].dot(self.direction));
        let outward = edge.normals[0] * right.abs() + edge.normals[1] * left.abs();
        let square = outward.length_squared();
        let facing = outward.dot(self.inward[0]).at_most(outward.dot(self.inward[1])).greater_or_equal(zero);
        let crossing = (left * right).less(zero) & facing & square.greater(of(1e-10));
        (outward, crossing.select((self.start - edge.start).dot(outward) / square.sqrt(), -W::Scalar::INFINITY))
    }
}

/// The edge of `polytope` with the largest gap to `probe`, if that is above `floor`.
#[inline(always)]
fn best_against<T: Real, P: Polytope<D3<T>>>(polytope: &P, probe: Probe<D3<T>>, mut floor: T) -> Option<(u32, T)> {
    let probe = Probe::<P::Lanes>::splat(probe);
    let mut best = None;
    for (first, edges) in polytope.edge_lanes() {
        let (_, gaps) = probe.against(edges);
        if gaps.greater(Packed::splat(floor)).any() {
            let (lane, gap) = gaps.largest_lane();
            (best, floor) = (Some((first + lane as u32, gap)), gap);
        }
    }
    best
}

/// Whether `point` can be `clearance` beyond an edge along one of that edge's normals. With the other polytope's
/// inner ball as the point, this rules out most edges before they are paired.
#[inline(always)]
fn may_clear<W: Space>(
    edge: Edge<W>,
    point: <W::Vector as Packed>::Single,
    clearance: <W::Scalar as Packed>::Single,
) -> <W::Scalar as Scalar>::Mask {
    let toward = W::Vector::splat(point) - edge.start;
    let (left, right) = (edge.normals[0].dot(toward), edge.normals[1].dot(toward));
    let cosine = edge.normals[0].dot(edge.normals[1]);
    let between = left.greater_or_equal(cosine * right) & right.greater_or_equal(cosine * left);
    let distance = (W::cross(edge.along, toward).length_squared() / edge.along.length_squared()).sqrt();
    // The two normals of a knife edge do not say which way it points.
    let most = (between | cosine.less(of(-0.99))).select(distance, left.at_least(right));
    !most.less(Packed::splat(clearance))
}
