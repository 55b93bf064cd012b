//! Small worlds to record.

use carom_dynamics::{Body, World, WorldSpace, d2, d3};
use carom_math::{Packed, Pose};
use carom_narrow::Shape;
use carom_shapes::HeightField;
use carom_view::Recorder;

pub const DT: f32 = 1.0 / 60.0;

pub const MARKUP: &str = "</script><b>x";

pub fn record<S: WorldSpace<Scalar = f32>>(world: &mut World<S>, steps: u32) -> Recorder<S> {
    let mut recorder = Recorder::new(world);
    for _ in 0..steps {
        world.step(DT).unwrap();
        recorder.record(world, DT).unwrap();
    }
    recorder
}

/// A ground, a fixed mesh, and one body of each other shape above them. All four lie still within three seconds.
pub fn solid() -> d3::World {
    use d3::*;
    let mut world = World::default();
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]];
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0]).unwrap())).unwrap();
    world.add(Body::fixed().position([3.0, 0.0, -2.0]).collider(Shape::mesh(corners, [[1, 3, 2]]).unwrap())).unwrap();
    let shapes = [Shape::ball(0.5), Shape::cuboid([0.5; 3]), Shape::capsule(0.3, 0.4), Shape::hull(corners)];
    for (shape, x) in shapes.into_iter().zip([0.0, 2.0, 4.0, 6.0]) {
        let lying = Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2);
        world.add(Body::dynamic().position([x, 3.0, 0.0]).rotation(lying).collider(shape.unwrap())).unwrap();
    }
    world
}

/// The same in 2D.
pub fn flat() -> d2::World {
    use d2::*;
    let mut world = World::default();
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    world.add(Body::fixed().position([0.0, -1.0]).collider(Shape::cuboid([50.0, 1.0]).unwrap())).unwrap();
    world.add(Body::fixed().position([-2.0, 0.0]).collider(Shape::mesh(corners, [[0, 1, 2]]).unwrap())).unwrap();
    let shapes = [Shape::ball(0.5), Shape::cuboid([0.5; 2]), Shape::capsule(0.3, 0.4), Shape::hull(corners)];
    for (shape, x) in shapes.into_iter().zip([0.0, 2.0, 4.0, 6.0]) {
        let lying = Rot2::from_angle(std::f32::consts::FRAC_PI_2);
        world.add(Body::dynamic().position([x, 3.0]).rotation(lying).collider(shape.unwrap())).unwrap();
    }
    world
}

/// One shape of each kind but the half-space, none of which reaches farther than 1 along an axis.
pub fn solid_kinds() -> Vec<d3::Shape> {
    use d3::*;
    let corners = [[-0.7, -0.5, -0.7], [0.9, -0.5, 0.0], [0.0, -0.5, 0.9], [0.0, 0.9, 0.0]];
    let heights = (0..25u8).map(|at| f32::from(at * 3 % 7) / 16.0);
    let field = HeightField::new(heights, 5, [0.45; 2]).unwrap().with_holes([5]).unwrap();
    let mesh = Shape::mesh(corners, [[0, 1, 2], [0, 3, 1]]);
    kinds(corners.map(Vec3::from), mesh, field)
}

/// The same in 2D.
pub fn flat_kinds() -> Vec<d2::Shape> {
    use d2::*;
    let corners = [[-0.7, -0.5], [0.9, -0.7], [0.6, 0.4], [0.0, 0.9]];
    let field = HeightField::new([0.0, 0.5, 0.1, 0.4, -0.3], 0.45).unwrap().with_holes([2]).unwrap();
    let mesh = Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]);
    kinds(corners.map(Vec2::from), mesh, field)
}

fn kinds<S: WorldSpace<Scalar = f32>>(
    corners @ [a, b, _, d]: [S::Vector; 4],
    mesh: Result<Shape<S>, d3::ShapeError>,
    field: HeightField<S>,
) -> Vec<Shape<S>> {
    let sizes = S::Vector::from_fields(|axis| [0.7, 0.4, 0.5][axis]);
    let at = |position| Pose::<S> { position, ..Pose::IDENTITY };
    let pair = Shape::compound([a, b].map(|end| (at(end * 0.6), Shape::ellipsoid(sizes * 0.6).unwrap()))).unwrap();
    let shapes = [
        Shape::ball(0.7),
        Shape::cuboid(sizes),
        Shape::capsule(0.4, 0.4),
        Shape::cylinder(0.7, 0.5),
        Shape::cone(0.7, 0.6),
        Shape::tapered_cylinder(0.6, 0.7, 0.3),
        Shape::tapered_capsule(0.4, 0.55, 0.25),
        Shape::ellipsoid(sizes),
        Shape::segment(a, d),
        Shape::triangle(a, b, d),
        Shape::hull(corners),
        Shape::cuboid(sizes).unwrap().rounded(0.25),
        mesh,
        Shape::polyline(corners),
        Shape::height_field(field),
        Shape::compound([(at(d * 0.0), pair), (at(d * 0.3), Shape::capsule(0.5, 0.15).unwrap())]),
    ];
    shapes.map(Result::unwrap).into()
}

/// The shapes in rows of four, above a half-space and beside another. Each is there from the step of its number on,
/// counted from 1.
pub fn parade<S: WorldSpace<Scalar = f32>>(shapes: &[Shape<S>]) -> Recorder<S> {
    let vector = |x: f32, y: f32, z: f32| S::Vector::from_fields(|axis| [x, y, z][axis]);
    let mut world = World::<S>::default();
    for normal in [vector(0.0, 1.0, 0.0), vector(1.0, 0.0, 0.0)] {
        world.add(Body::fixed().position(normal * -1.2).collider(Shape::half_space(normal).unwrap())).unwrap();
    }
    let mut recorder = Recorder::new(&world);
    for (number, shape) in (0..u8::MAX).zip(shapes) {
        let [column, row] = [number % 4, number / 4].map(|at| 2.5 * f32::from(at));
        let position = vector(column, if S::DIM == 2 { row } else { 0.0 }, row);
        world.add(Body::kinematic().position(position).collider(shape.clone())).unwrap();
        recorder.record(&world, DT).unwrap();
    }
    recorder
}
