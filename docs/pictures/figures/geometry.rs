//! Vectors, transforms, distances and bounding volumes.

use super::canvas::{BLUE, FAINT, INK, ORANGE, Panel, figure};
use carom::shapes::d2::*;

pub fn vectors() -> String {
    figure([("project and reject", projection()), ("reflect and refract", optics()), ("lerp and slerp", paths())])
}

fn projection() -> Panel {
    let (mut panel, start) = (Panel::default(), Vec2::new(-1.8, -1.6));
    let (v, direction) = (Vec2::new(2.0, 3.2), Vec2::new(4.2, 0.9));
    panel.arrow(start, direction, FAINT);
    panel.arrow(start, v, INK);
    panel.arrow(start, v.project_onto(direction), ORANGE);
    panel.arrow(start + v.project_onto(direction), v.reject_from(direction), BLUE);
    panel.label([-1.1, 0.2], "v", INK);
    panel.label([0.0, -1.8], "project_onto", ORANGE);
    panel.label([1.6, 0.5], "reject_from", BLUE);
    panel
}

fn optics() -> Panel {
    let (mut panel, light) = (Panel::default(), Vec2::new(0.8, -0.6));
    panel.polygon([[-2.4, 0.0], [2.4, 0.0], [2.4, -2.1], [-2.4, -2.1]], FAINT);
    panel.dashes([0.0, 2.0], [0.0, -2.1]);
    panel.arrow(light * -2.2, light * 2.2, INK);
    panel.arrow(Vec2::ZERO, light.reflect(Vec2::Y) * 2.2, ORANGE);
    panel.arrow(Vec2::ZERO, light.refract(Vec2::Y, 1.0 / 1.5).unwrap_or(Vec2::ZERO) * 2.2, BLUE);
    panel.label([1.5, 1.7], "reflect", ORANGE);
    panel.label([1.5, -0.9], "refract", BLUE);
    panel.label([-1.3, -1.7], "index 1.5", FAINT);
    panel
}

fn paths() -> Panel {
    let (mut panel, start, a, b) = (Panel::default(), Vec2::new(0.0, -1.5), Vec2::new(-2.4, 1.0), Vec2::new(2.3, 1.2));
    panel.dashes(start + a, start + b);
    [a, b].into_iter().for_each(|end| panel.arrow(start, end, INK));
    for t in (1..8u8).map(|step| f32::from(step) / 8.0) {
        panel.dot(start + a.slerp(b, t), ORANGE);
        panel.dot(start + a.lerp(b, t), BLUE);
    }
    panel.label([0.0, 1.5], "slerp", ORANGE);
    panel.label([0.0, 0.0], "lerp", BLUE);
    panel
}

pub fn transforms() -> String {
    let (turn, shift) = (Mat3::from_rotation(Rot2::from_angle(1.0)), Mat3::from_translation([2.6, 0.0]));
    let steps = |first: Mat3, both: Mat3| {
        let (mut panel, origin) = (Panel::default(), Vec2::new(-1.3, -1.6));
        let flag = [[0.0, 0.0], [0.0, 1.3], [0.8, 1.0], [0.15, 0.75], [0.15, 0.0]].map(Vec2::from);
        panel.dashes(origin - Vec2::X, origin + Vec2::X * 3.8);
        panel.dashes(origin - Vec2::Y * 0.4, origin + Vec2::Y * 3.6);
        for (matrix, color) in [(Mat3::IDENTITY, INK), (first, FAINT), (both, ORANGE)] {
            panel.polygon(flag.map(|corner| origin + matrix.transform_point(corner)), color);
        }
        panel
    };

    let (mut normals, stretch) = (Panel::default(), Mat3::compose([-0.4, -0.8], Rot2::IDENTITY, [2.2, 0.9]));
    normals.polygon(circle(48).map(|point| stretch.transform_point(point)), FAINT);
    for normal in circle(8).skip(1).step_by(2).take(2) {
        let point = stretch.transform_point(normal);
        normals.arrow(point, stretch.transform_direction(normal).normalize() * 0.8, BLUE);
        normals.arrow(point, stretch.transform_normal(normal) * 1.2, ORANGE);
    }
    normals.label([-0.2, 1.9], "transform_normal", ORANGE);
    normals.label([-0.2, 1.45], "transform_direction", BLUE);
    figure([
        ("shift * turn: turns first", steps(turn, shift * turn)),
        ("turn * shift: shifts first", steps(shift, turn * shift)),
        ("a circle's normals, scaled", normals),
    ])
}

fn circle(count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |step| Rot2::from_angle(std::f32::consts::TAU * f32::from(step) / f32::from(count)) * Vec2::X)
}

pub fn distances() -> String {
    let link = |panel: &mut Panel, from: Vec2, to: Vec2| {
        panel.dashes(from, to);
        panel.dot(from, BLUE);
        panel.dot(to, ORANGE);
    };
    let [mut feet, mut filled, mut pairs] = <[Panel; 3]>::default();

    let segment = Segment::new([-1.4, -0.6], [1.4, 0.2]);
    feet.line(segment, INK, 2.0);
    for (point, side) in [([-2.3, 0.6], -0.4), ([-0.4, 1.6], -0.4), ([2.2, -1.2], 0.4)] {
        let nearest = segment.nearest(point);
        link(&mut feet, point.into(), nearest.point);
        feet.label(nearest.point + Vec2::Y * side, &format!("{:.2}", nearest.parameter), ORANGE);
    }

    let triangle = Triangle::new([-1.4, -1.0], [1.5, -0.7], [-0.2, 1.2]);
    filled.polygon([triangle.a, triangle.b, triangle.c], INK);
    for point in circle(9).map(|direction| direction.scale([2.3, 2.0].into())) {
        link(&mut filled, point, triangle.nearest(point).point);
    }

    let base = Segment::new([-2.2, -0.1], [1.0, -0.1]);
    pairs.line(base, INK, 2.0);
    for other in [Segment::new([-1.6, 0.8], [0.4, 1.9]), Segment::new([0.8, -2.0], [2.5, 0.2])] {
        let pair = base.nearest_pair(other);
        pairs.line(other, INK, 2.0);
        link(&mut pairs, pair.point_b, pair.point_a);
    }
    figure([
        ("Segment::nearest, with parameters", feet),
        ("Triangle::nearest", filled),
        ("Segment::nearest_pair", pairs),
    ])
}

pub fn intersections() -> Result<String, ShapeError> {
    let first = Segment::new([-1.75, -1.75], [0.75, 0.75]);
    let case = |start: [f32; 2], end: [f32; 2]| {
        let (mut panel, second) = (Panel::default(), Segment::new(start, end));
        panel.line(first, INK, 2.0);
        panel.line(second, BLUE, 2.0);
        let caption = match first.intersection(second)? {
            SegmentIntersection::None => "None",
            SegmentIntersection::Point(point) => {
                panel.dot(point, ORANGE);
                "Point"
            }
            SegmentIntersection::Overlap(piece) => {
                panel.line(piece, ORANGE, 5.0);
                "Overlap"
            }
        };
        Ok::<_, ShapeError>((caption, panel))
    };
    Ok(figure([
        case([-1.5, 1.0], [1.0, -1.5])?,
        case([-1.5, 1.5], [0.0; 2])?,
        case([1.75; 2], [-0.5; 2])?,
        case([1.25; 2], [1.75; 2])?,
    ]))
}

pub fn volumes() -> Result<String, ShapeError> {
    let scattered =
        |index: u8| Vec2::from([0.754_877_7, 0.569_840_3].map(|step| (f32::from(index) * step).fract() - 0.5));
    let points = Vec::from_iter((1..40).map(|index| Rot2::from_angle(0.6) * scattered(index).scale([4.0, 1.5].into())));
    let panel = |outline: Vec<Vec2>| {
        let mut panel = Panel::default();
        panel.polygon(outline, ORANGE);
        points.iter().for_each(|&point| panel.dot(point, INK));
        panel
    };
    let outline = |obb: Obb| [0, 1, 3, 2].into_iter().filter_map(|corner| obb.corners().nth(corner)).collect();
    let ball = BoundingBall::from_points(&points)?;
    Ok(figure([
        ("Aabb", panel(outline(Aabb::from_points(&points)?.into()))),
        ("Obb", panel(outline(Obb::from_points(&points)?))),
        ("BoundingBall", panel(circle(72).map(|direction| ball.center() + direction * ball.radius()).collect())),
    ]))
}
