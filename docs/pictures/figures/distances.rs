//! Support maps, GJK, EPA and the separating axis test.

use super::at;
use super::canvas::{BLUE, FAINT, INK, ORANGE, Panel, figure};
use crate::Fallible;
use carom::d2::*;
use std::cell::RefCell;
use std::f32::consts::TAU;

const PENTAGON: [[f32; 2]; 5] = [[-0.8, -0.5], [0.4, -0.8], [0.9, 0.1], [0.2, 0.8], [-0.7, 0.5]];

impl Panel {
    fn convex(&mut self, set: &impl Support<Vec2>, color: &str) {
        let around = (0..120u8).map(|step| Rot2::from_angle(TAU * f32::from(step) / 120.0) * Vec2::X);
        let mut corners: Vec<_> = around.map(|direction| set.support(direction)).collect();
        corners.dedup();
        self.polygon(corners, color);
    }

    /// From the second point to the first.
    fn gap(&mut self, to: Vec2, from: Vec2) {
        self.arrow(from, to - from, ORANGE);
        self.dot(from, INK);
    }
}

pub fn solid_and_shell() -> Fallible<String> {
    let (corners, triangles) = ([[-2.0, -1.8], [2.0, -1.8], [2.0, 1.8], [-2.0, 1.8]], [[0, 1, 2], [0, 2, 3]]);
    let (ball, pose) = (Shape::ball(0.4)?, at(0.9, 0.2, 0.0));
    let draw = |mesh: Shape| -> Fallible<(String, Panel)> {
        let (mut panel, gap) = (Panel::default(), separation(&mesh, Pose::IDENTITY, &ball, pose)?);
        panel.shape(&mesh, Pose::IDENTITY, INK)?;
        panel.shape(&ball, pose, BLUE)?;
        panel.gap(gap.point_a, gap.point_b);
        Ok((format!("{}: distance {:.1}", if mesh.is_solid() { "solid_mesh" } else { "mesh" }, gap.distance), panel))
    };
    let (shell, solid) = (draw(Shape::mesh(corners, triangles)?)?, draw(Shape::solid_mesh(corners, triangles)?)?);
    Ok(figure([(&shell.0, shell.1), (&solid.0, solid.1)]))
}

pub fn supports() -> Fallible<String> {
    let [mut map, mut pair, mut difference] = [(); 3].map(|()| Panel::default());
    let (hull, lens) = (Hull::new(PENTAGON)?, Ellipsoid::new([0.8, 0.4])?);
    let grown = MinkowskiSum(&hull, Ball::new(0.5)?);
    map.convex(&grown, INK);
    for direction in [0.7, 2.7, 4.5].map(|angle| Rot2::from_angle(angle) * Vec2::X) {
        let (point, side) = (grown.support(direction), direction.perpendicular());
        map.dashes(point - side, point + side);
        map.arrow(point, direction * 0.8, ORANGE);
        map.dot(point, ORANGE);
    }

    let (a, b) = (Transformed::new(&hull, at(-1.3, -0.4, 0.0)), Transformed::new(lens, at(1.5, 0.4, 1.9)));
    let gap = epa(&a, &b)?;
    pair.convex(&a, INK);
    pair.convex(&b, BLUE);
    pair.gap(gap.point_b, gap.point_a);
    pair.label(a.pose.position, "a", INK);
    pair.label(b.pose.position, "b", BLUE);

    let origin = Vec2::new(-2.2, -0.8);
    difference.convex(&Transformed::new(MinkowskiDifference(b, a), Pose::from(origin)), BLUE);
    difference.gap(origin + gap.point_b - gap.point_a, origin);
    difference.label(origin - Vec2::Y * 0.4, "origin", INK);
    difference.label(origin + b.pose.position - a.pose.position, "b − a", BLUE);
    Ok(figure([
        ("support points", map),
        ("the gap between two shapes", pair),
        ("is that of their difference", difference),
    ]))
}

/// A set that notes the support points it is asked for.
struct Watched<C>(C, RefCell<Vec<Vec2>>);

impl<C: Support<Vec2>> Support<Vec2> for Watched<C> {
    fn support(&self, direction: Vec2) -> Vec2 {
        let point = self.0.support(direction);
        // A query begins by measuring the set along the diagonal.
        if direction.x != direction.y && !self.1.borrow().contains(&point) {
            self.1.borrow_mut().push(point);
        }
        point
    }
}

struct Point(Vec2);

impl Support<Vec2> for Point {
    fn support(&self, _: Vec2) -> Vec2 {
        self.0
    }
}

/// The search from `origin` after these numbers of support points, and at its end.
fn rounds(set: impl Support<Vec2>, origin: Vec2, counts: [usize; 2]) -> Fallible<String> {
    let watched = Watched(&set, RefCell::default());
    epa(&Point(origin), &watched)?;
    let points = watched.1.into_inner();
    let draw = |count: usize| -> Fallible<(String, Panel)> {
        let (mut panel, points) = (Panel::default(), points.get(..count).ok_or("the search ended sooner")?);
        let found =
            if let &[start, end] = points { Shape::segment(start, end)? } else { Shape::hull(points.to_vec())? };
        panel.convex(&set, FAINT);
        panel.shape(&found, Pose::IDENTITY, BLUE)?;
        points.iter().for_each(|&point| panel.dot(point, BLUE));
        let nearest = found.nearest_boundary_point(Pose::IDENTITY, origin)?;
        panel.gap(nearest.point, origin);
        Ok((format!("{count} points: distance {:.3}", nearest.distance), panel))
    };
    let [first, second, last] = [draw(counts[0])?, draw(counts[1])?, draw(points.len())?];
    Ok(figure([(&first.0, first.1), (&second.0, second.1), (&last.0, last.1)]))
}

pub fn gjk_rounds() -> Fallible<String> {
    rounds(Transformed::new(Ellipsoid::new([2.7, 1.1])?, at(0.0, -0.7, 0.0)), Vec2::new(-1.1, 1.3), [2, 3])
}

pub fn epa_rounds() -> Fallible<String> {
    let set = MinkowskiSum(Hull::new(PENTAGON)?, Transformed::new(Ellipsoid::new([1.4, 0.8])?, at(0.0, 0.0, 0.5)));
    rounds(set, Vec2::new(0.2, 0.5), [3, 5])
}

pub fn axes() -> Fallible<String> {
    let a = Transformed::new(Hull::new(PENTAGON)?, at(-1.0, 0.5, 0.0));
    let draw = |pose: Pose| -> Fallible<(String, Panel)> {
        let (mut panel, b) = (Panel::default(), Transformed::new(Cuboid::new([0.7, 0.8])?, pose));
        let SeparatingAxis { normal, gap, .. } = sat(&a, &b, AxisSource::Unknown)?;
        let side = normal.perpendicular();
        let sets: [(&dyn Support<Vec2>, _, _); 2] = [(&a, INK, -1.35), (&b, BLUE, -1.5)];
        panel.arrow(normal * -2.6 + side * -1.42, normal * 5.4, FAINT);
        for (set, color, offset) in sets {
            let ends = [-normal, normal].map(|direction| set.support(direction));
            let shadows = ends.map(|end| end.project_onto(normal) + side * offset);
            panel.convex(&set, color);
            (0..2).for_each(|end| panel.dashes(ends[end], shadows[end]));
            panel.line(Segment::new(shadows[0], shadows[1]), color, 4.0);
        }
        let what = if gap > 0.0 { "an axis parts them" } else { "none does, and the best gives the depth" };
        Ok((format!("{what}: gap {gap:.2}"), panel))
    };
    let (apart, overlapping) = (draw(at(1.3, 0.6, 0.15))?, draw(at(0.25, 0.7, 0.15))?);
    Ok(figure([(&apart.0, apart.1), (&overlapping.0, overlapping.1)]))
}
