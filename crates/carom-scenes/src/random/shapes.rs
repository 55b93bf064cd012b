//! Random shapes of every kind: stout, thin and long.

use carom_math::d3::*;

use super::dice::Dice;
use crate::blueprint::Geometry;

/// No shape is drawn thinner than this, in meters.
pub(super) const THINNEST: f32 = 0.002;

/// Draws a shape of one kind that about fills a box with these half extents.
pub(super) type Mold = fn(&mut Dice, Vec3) -> Geometry;

/// The first four cannot roll.
const MOLDS: [Mold; 13] = [
    |_, half| cuboid(half),
    |dice, half| hull(dice, half, 4),
    octahedron,
    |dice, half| compound(dice, half, &MOLDS[..1]),
    |_, half| Geometry::Ball { radius: half.y },
    |_, half| Geometry::Capsule { half_height: half.y, radius: half.x.at_most(half.y) },
    |_, half| Geometry::Cylinder { half_height: half.y, radius: half.x },
    |_, half| Geometry::Cone { half_height: half.y, radius: half.x },
    |dice, half| Geometry::TaperedCylinder { half_height: half.y, radii: [half.x, half.x * dice.range(0.3, 0.9)] },
    |dice, half| {
        let radius = half.x.at_most(half.y);
        Geometry::TaperedCapsule { half_height: half.y, radii: [radius, radius * dice.range(0.3, 0.9)] }
    },
    |_, half| Geometry::Ellipsoid { radii: half.into() },
    |dice, half| {
        let radius = half.min_element() * dice.range(0.1, 0.7);
        Geometry::RoundedCuboid { half_extents: (half - Vec3::filled(radius)).into(), radius }
    },
    |dice, half| if dice.chance(0.5) { hull(dice, half, 30) } else { compound(dice, half, &MOLDS[4..7]) },
];

/// The kinds of shape that one scene is made of: only such as cannot roll, a few, or all.
pub(super) fn palette(dice: &mut Dice) -> Vec<Mold> {
    match dice.count(0..=3) {
        0 => vec![MOLDS[0], dice.pick(&MOLDS[..4])],
        1 => MOLDS.into(),
        _ => (0..dice.count(1..=4)).map(|_| dice.pick(&MOLDS)).collect(),
    }
}

/// A shape that is about `size` long. One in five is a plate and one in five a rod, of up to 50 to 1.
pub(super) fn shape(dice: &mut Dice, palette: &[Mold], size: f32) -> Geometry {
    let (stout, slim) = ([(); 2].map(|()| dice.range(0.4, 1.0)), dice.log(0.02, 0.2));
    let shares = match dice.count(0..=4) {
        0 => Vec3::new(1.0, slim, stout[0]),
        1 => Vec3::new(slim, 1.0, slim / stout[0]),
        _ => Vec3::new(stout[0], 1.0, stout[1]),
    };
    dice.pick(palette)(dice, (shares * size).max(Vec3::filled(THINNEST)) * 0.5)
}

pub(super) fn cuboid(half_extents: impl Into<Vec3>) -> Geometry {
    Geometry::Cuboid { half_extents: half_extents.into().into() }
}

/// A simplex, so that it is never flat, and up to `extra` more points on the same ellipsoid.
fn hull(dice: &mut Dice, half: Vec3, extra: usize) -> Geometry {
    let mut directions: Vec<Vec3> = match dice.is_flat {
        true => [[0.0, 1.0, 0.0], [-0.9, -0.5, 0.0], [0.9, -0.5, 0.0]].map(Vec3::from).into(),
        false => [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]].map(Vec3::from).into(),
    };
    directions.extend((0..dice.count(0..=extra)).map(|_| dice.direction()));
    Geometry::Hull { points: directions.iter().map(|it| it.normalize().scale(half).into()).collect() }
}

/// As a solid mesh. In 2D it is a rhombus.
fn octahedron(dice: &mut Dice, half: Vec3) -> Geometry {
    let mut vertices: Vec<_> = [Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y].map(|it| it.scale(half).into()).into();
    if dice.is_flat {
        return Geometry::SolidMesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] };
    }
    vertices.extend([[0.0, 0.0, half.z], [0.0, 0.0, -half.z]]);
    let triangles = (0..4).flat_map(|i| [[i, (i + 1) % 4, 4], [(i + 1) % 4, i, 5]]).collect();
    Geometry::SolidMesh { vertices, triangles }
}

/// Two or three parts, which all hold the origin so that they hang together.
fn compound(dice: &mut Dice, half: Vec3, molds: &[Mold]) -> Geometry {
    let half = (half * 0.6).max(Vec3::filled(0.5 * THINNEST));
    let part = |_| {
        let (rotation, shift) = (dice.rotation(), Vec3::Y * (half.y * dice.range(0.3, 0.9)));
        (Pose::new(rotation * shift, rotation), dice.pick(molds)(dice, half))
    };
    let mut parts: Vec<_> = (0..3).map(part).collect();
    parts.truncate(dice.count(2..=3));
    Geometry::Compound { parts }
}
