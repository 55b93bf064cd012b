//! Bodies that are sent to a pose, and bodies that change their kind.

use crate::stage::*;

fn a_body_reaches_its_target_exactly_and_then_stands<S: Dim>() {
    let mut world = World::<S>::default();
    let id = world.add(kinematic(cube(0.5), [0.0; 3])).unwrap();
    let target = Pose::new(S::vector([0.3, 0.7, -0.2]), S::about([0.5, -1.0, 2.0]));
    world.edit(id).move_to(target).unwrap();
    world.run(1);
    assert_eq!(world.get(id).position(), target.position);
    assert_near(world.get(id).rotation().angle_between(target.rotation), 0.0, 1e-6);
    assert_near(world.get(id).velocity()[1], 0.7 / DT, 1e-4);
    world.run(3);
    assert_eq!((world.get(id).position(), world.get(id).velocity()), (target.position, Vector::ZERO));
    assert_eq!((world.get(id).target(), world.counters().awake), (None, 0));
}

fn a_platform_that_is_sent_along_carries_its_rider<S: Dim>() {
    let mut world = World::<S>::default();
    let platform = world.add(kinematic(slab(5.0), [0.0; 3])).unwrap();
    let rider = world.add(dynamic(cube(0.5), [2.0, 0.5, 0.0])).unwrap();
    for _ in 0..60 {
        world.edit(platform).move_to(pose([0.0; 3])).unwrap();
        world.run(1);
    }
    assert!(world.get(rider).is_asleep());
    for time in (1..=240u8).map(|step| f32::from(step) * DT) {
        let way = 0.1 * time * time;
        world.edit(platform).move_to(Pose::new(S::vector([way, way, 0.0]), S::about([0.0, way, 0.0]))).unwrap();
        world.run(1);
    }
    let aboard = world.get(platform).pose().inverse_times(world.get(rider).pose());
    assert_near((aboard.position - S::vector([2.0, 0.5, 0.0])).length(), 0.0, 0.02);
    assert_near(aboard.rotation.angle_between(Rotation::IDENTITY), 0.0, 0.01);
}

fn a_body_changes_its_kind_with_its_contacts_and_joints<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let shelf = world.add(fixed(cube(0.5), [0.0, 3.0, 0.0])).unwrap();
    let load = world.add(dynamic(cube(0.4), [0.0, 3.9, 0.0])).unwrap();
    let bob = world.add(dynamic(ball(0.1), [0.0, 1.5, 0.0]).damping(1.0)).unwrap();
    S::pin(&mut world, [shelf, bob], [0.0, 2.5, 0.0]).unwrap();
    world.run(60);
    assert!(world.get(load).is_asleep() && world.get(bob).is_asleep());

    world.edit(shelf).set_kind(BodyKind::Kinematic).unwrap();
    world.edit(shelf).set_velocity(S::vector([0.0, 1.0, 0.0])).unwrap();
    assert!(world.gather(60, Events::contacts_ended).is_empty());
    [(load, 4.9), (bob, 2.5)].into_iter().for_each(|(id, height)| assert_near(world.height(id), height, 0.02));

    world.edit(shelf).set_kind(BodyKind::Dynamic).unwrap();
    assert_near(world.get(shelf).mass(), 1000.0, 0.01);
    world.run(30);
    assert_near(world.get(shelf).velocity()[1], 1.0 - 0.5 * G, 0.05);

    world.edit(shelf).set_kind(BodyKind::Fixed).unwrap();
    let height = world.height(shelf);
    world.run(120);
    assert_eq!((world.height(shelf), world.get(shelf).mass()), (height, 0.0));
    assert_near(world.height(load), height + 0.9, SLOP);
    assert!(matches!(world.edit(shelf).move_to(pose([0.0; 3])), Err(WorldError::NotKinematic(_))));
}

in_2d_and_3d!(
    a_body_reaches_its_target_exactly_and_then_stands,
    a_platform_that_is_sent_along_carries_its_rider,
    a_body_changes_its_kind_with_its_contacts_and_joints,
);
