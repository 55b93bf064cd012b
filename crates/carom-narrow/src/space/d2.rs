//! In the plane a face is a segment, and there are no edges between faces to cross.

use super::{Clip, Double};
use crate::convex::Candidate;
use crate::convex::{Frame, Polytope};
use carom_math::{D2, Real, Rot2, Vec2};

impl Double for D2<f64> {
    fn rotation_by(turn: f64) -> Rot2<f64> {
        Rot2::from_angle(turn)
    }

    fn turn_between(from: Rot2<f64>, to: Rot2<f64>) -> f64 {
        from.angle_to(to)
    }
}

impl<T: Real> Clip for D2<T> {
    type Double = D2<f64>;

    const MOST_POINTS: usize = 2;
    const CUBOID_FACES: &'static [&'static [u32]] = &[&[1, 3], &[2, 0], &[3, 2], &[0, 1]];

    #[inline(always)]
    fn facet_normal([from, to, _]: &[Vec2<T>; 3]) -> Vec2<T> {
        (*from - *to).perpendicular()
    }

    #[inline(always)]
    fn outward(from: Vec2<T>, to: Vec2<T>, normal: Vec2<T>) -> Vec2<T> {
        normal.perpendicular() * normal.cross(from - to)
    }

    fn across_segment(_: &impl Polytope<Self>, along: Vec2<T>, mut visit: impl FnMut(Vec2<T>)) {
        visit(along.perpendicular());
    }

    #[inline(always)]
    fn best_edges(_: &impl Polytope<Self>, _: &impl Polytope<Self>, _: &Frame<Self>, _: T) -> Option<Candidate<Self>> {
        None
    }

    #[inline(always)]
    fn measure_edges(
        _: &impl Polytope<Self>,
        _: &impl Polytope<Self>,
        _: &Frame<Self>,
        _: [u32; 2],
    ) -> Option<Candidate<Self>> {
        None
    }
}
