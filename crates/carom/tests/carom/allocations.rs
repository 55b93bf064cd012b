//! A step in a steady scene allocates nothing.

use carom::dynamics::{BallJoint, Body, HingeJoint, Joint, Settings, World, WorldSpace};
use carom::math::{D2, D3, Packed};
use carom::narrow::Shape;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Towers of cubes and rows of the other shapes on a mesh, and a swinging chain.
fn assert_steady<S: WorldSpace<Scalar = f32>, J: Joint<S>>(joint: fn(S::Vector) -> J, sleep: bool) -> Outcome {
    let at = |x: f32, y: f32, z: f32| S::Vector::from_fields(|axis| [x, y, z][axis]);
    let mut world = World::<S>::new(Settings::default().sleep(sleep))?;
    let apex = if S::DIM == 2 { at(0.0, -9.0, 0.0) } else { at(0.0, 0.0, 90.0) };
    let floor = Shape::mesh([at(-90.0, 0.0, -20.0), at(90.0, 0.0, -20.0), apex], [[0, 1, 2]])?;
    let ground = world.add(Body::fixed().collider(floor))?;

    let tent = Shape::hull([at(-0.5, -0.5, -0.5), at(0.5, -0.5, -0.5), at(0.0, -0.5, 0.5), at(0.0, 0.3, 0.0)])?;
    let (cube, tops) = (Shape::cuboid(at(0.5, 0.5, 0.5))?, [Shape::ball(0.5)?, Shape::capsule(0.01, 0.49)?, tent]);
    for (x, top) in (1..13u8).map(|column| 2.0 * f32::from(column)).zip(tops.iter().cycle()) {
        for y in [0.5, 1.5, 2.5] {
            world.add(Body::dynamic().position(at(x, y, 0.0)).collider(cube.clone()))?;
        }
        world.add(Body::dynamic().position(at(-x, 0.5, 0.0)).collider(top.clone()))?;
    }
    let mut last = ground;
    for y in (0..10u8).map(|link| 20.0 - f32::from(link)) {
        let link = Body::dynamic().position(at(0.0, y - 0.5, 0.0)).velocity(at(0.3 * (20.0 - y), 0.0, 0.0));
        let link = world.add(link.collider(Shape::capsule(0.3, 0.1)?))?;
        world.join(std::mem::replace(&mut last, link), link, joint(at(0.0, y, 0.0)))?;
    }

    let mut run = |steps| (0..steps).for_each(|_| world.step(1.0 / 60.0).unwrap());
    run(400);
    assert_eq!(allocation_counter::measure(|| run(300)).count_total, 0);
    assert!(!world.body(last)?.is_asleep());
    Ok(())
}

#[test]
fn a_steady_step_allocates_nothing_in_2d() -> Outcome {
    [false, true].into_iter().try_for_each(|sleep| assert_steady::<D2<f32>, _>(HingeJoint::new, sleep))
}

#[test]
fn a_steady_step_allocates_nothing_in_3d() -> Outcome {
    [false, true].into_iter().try_for_each(|sleep| assert_steady::<D3<f32>, _>(BallJoint::new, sleep))
}
