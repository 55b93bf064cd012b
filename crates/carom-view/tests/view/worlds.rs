//! Small worlds to record.

use carom_dynamics::{World, WorldSpace, d2, d3};
use carom_view::Recorder;

pub const DT: f32 = 1.0 / 60.0;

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
