//! A step in a steady scene allocates nothing, and neither does a copy into a world that is reused.

use carom::dynamics::{BallJoint, Body, Collider, Freedom, GeneralJoint, HingeJoint, Joint, JointAxis, Motor};
use carom::dynamics::{Settings, World, WorldSpace};
use carom::math::{D2, D3, Packed};
use carom::narrow::Shape;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Towers of cubes and rows of the other shapes on a mesh, a swinging chain, and a driven wheel in a sensor.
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

    let wheel = world.add(Body::dynamic().position(at(40.0, 5.0, 0.0)).collider(Shape::ball(0.5)?))?;
    let spin = Freedom::FREE.motor(Motor::velocity(1.0));
    world.join(ground, wheel, GeneralJoint::new(world.body(wheel)?.pose()).axis(JointAxis::RotationZ, spin))?;
    world.add(Body::fixed().position(at(40.0, 5.0, 0.0)).collider(Collider::new(Shape::ball(1.0)?).sensor(true)))?;

    let mut run = |steps| (0..steps).for_each(|_| world.step(1.0 / 60.0).unwrap());
    run(400);
    assert_eq!(allocation_counter::measure(|| run(300)).count_total, 0);
    assert!(!world.body(last)?.is_asleep());
    Ok(())
}

#[test]
fn a_steady_step_allocates_nothing_in_2d() -> Outcome {
    [false, true].into_iter().try_for_each(|sleep| assert_steady::<D2<f32>, _>(HingeJoint::<D2<f32>>::new, sleep))
}

#[test]
fn a_steady_step_allocates_nothing_in_3d() -> Outcome {
    [false, true].into_iter().try_for_each(|sleep| assert_steady::<D3<f32>, _>(BallJoint::new, sleep))
}

#[test]
fn adding_and_removing_bodies_at_every_step_leaves_the_memory_flat() -> Outcome {
    let mut world = World::<D3<f32>>::default();
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
    let (cube, mut alive) = (Shape::cuboid([0.4; 3])?, std::collections::VecDeque::new());
    let mut run = |steps: u16| {
        for number in 0..10 * steps {
            let position = [f32::from(number % 10), 0.5, f32::from(number / 10 % 20)];
            alive.push_back(world.add(Body::dynamic().position(position).collider(cube.clone())).unwrap());
            alive.drain(..alive.len().saturating_sub(150)).for_each(|body| world.remove(body).unwrap());
            if number % 10 == 0 {
                world.step(1.0 / 60.0).unwrap();
            }
        }
    };
    run(400);
    assert_eq!(allocation_counter::measure(|| run(1000)).bytes_current, 0);
    Ok(())
}

/// Goes to and fro between two moments of the tour, which differ in their bodies, contacts, joints and events.
fn assert_copies_in_place<S: carom_scenes::TourSpace>() -> Outcome {
    let mut tour = carom_scenes::Tour::<S>::new(100, if cfg!(feature = "parallel") { 2 } else { 1 })?;
    let mut later = |steps| (0..steps).try_for_each(|_| tour.step()).map(|()| tour.world.clone());
    let moments = [later(12)?, later(50)?];
    let mut reused = World::<S>::default();
    let mut copy_each = || moments.iter().for_each(|moment| reused.clone_from(moment));
    copy_each();
    assert_eq!(allocation_counter::measure(copy_each).count_total, 0);
    assert!(reused.to_bytes() == moments[1].to_bytes());
    Ok(())
}

#[test]
fn a_copy_into_a_reused_world_allocates_nothing() -> Outcome {
    assert_copies_in_place::<D2<f32>>().and(assert_copies_in_place::<D3<f32>>())
}

#[test]
fn a_clone_shares_its_geometry() -> Outcome {
    let mut world = World::<D3<f32>>::default();
    let corners = (0..30_000u16).map(|i| [f32::from(i / 3), f32::from(i % 3 / 2), f32::from(i % 3 % 2)]);
    world.add(Body::fixed().collider(Shape::mesh(corners, (0..10_000).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]))?))?;
    assert!(allocation_counter::measure(|| drop(world.clone())).bytes_total < 20_000);
    Ok(())
}
