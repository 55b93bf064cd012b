//! Islands sleep and wake as one, and apart from each other.

use crate::stage::*;

fn asleep<S: Dim>(world: &World<S>, ids: &[BodyId]) -> usize {
    ids.iter().filter(|&&id| world.get(id).is_asleep()).count()
}

fn two_sleeping_towers<S: Dim>() -> (World<S>, [Vec<BodyId>; 2]) {
    let mut world = world_with_floor::<S>();
    let towers = [0.0, 5.0].map(|x| tower(&mut world, x, 4));
    world.run(120);
    assert_eq!(asleep(&world, &towers.concat()), 8);
    (world, towers)
}

fn sleepers_keep_their_bits<S: Dim>() {
    let (mut world, [near, _]) = two_sleeping_towers::<S>();
    let checksum = world.checksum();
    world.run(100);
    assert_eq!(world.checksum(), checksum);
    assert_eq!(world.get(near[3]).velocity(), S::Vector::ZERO);
}

fn nothing_sleeps_if_sleep_is_off<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0), sleepless());
    let ids = tower(&mut world, 0.0, 2);
    world.run(120);
    assert_eq!(asleep(&world, &ids), 0);
}

fn a_push_wakes_one_island_at_once<S: Dim>() {
    let (mut world, [near, far]) = two_sleeping_towers::<S>();
    world.body_mut(near[3]).unwrap().apply_impulse(S::vector([100.0, 0.0, 0.0])).unwrap();
    assert_eq!([asleep(&world, &near), asleep(&world, &far)], [0, 4]);
    world.run(180);
    assert_eq!([asleep(&world, &near), asleep(&world, &far)], [4, 4]);
}

fn a_body_that_lands_on_an_island_wakes_it<S: Dim>() {
    let (mut world, [near, far]) = two_sleeping_towers::<S>();
    let id = world.add(dynamic(cube(0.3), [0.0, 5.3, 0.0])).unwrap();
    world.run(35);
    assert_eq!([asleep(&world, &near), asleep(&world, &far)], [0, 4]);
    world.run(180);
    assert_near(world.height(id), 4.3, 5.0 * SLOP);
}

fn sleepers_fall_when_their_support_is_removed<S: Dim>() {
    let (mut world, [near, far]) = two_sleeping_towers::<S>();
    world.remove(near[0]).unwrap();
    assert_eq!([asleep(&world, &near[1..]), asleep(&world, &far)], [0, 4]);
    world.run(180);
    assert_near(world.height(near[3]), 2.5, 3.0 * SLOP);

    let floor = world.bodies().next().unwrap().id();
    world.remove(floor).unwrap();
    world.run(60);
    world.bodies().for_each(|body| assert_near(body.velocity()[1], -G, 0.1));
}

fn a_fixed_body_that_is_made_inside_a_sleeper_pushes_it_out<S: Dim>() {
    let (mut world, [near, _]) = two_sleeping_towers::<S>();
    world.add(Body::fixed().position(S::vector([0.0, -1.8, 0.0])).collider(cube(2.0))).unwrap();
    world.run(180);
    assert_near(world.height(near[0]), 0.7, SLOP);
}

fn a_sleeper_wakes_when_its_platform_starts_to_sink<S: Dim>() {
    let mut world = World::<S>::default();
    let platform = world.add(Body::kinematic().collider(slab(5.0))).unwrap();
    let ids = tower(&mut world, 0.0, 2);
    world.run(90);
    assert_eq!(asleep(&world, &ids), 2);

    // Slower than the speed below which a body counts as resting.
    world.body_mut(platform).unwrap().set_velocity(S::vector([0.0, -0.02, 0.0])).unwrap();
    world.run(300);
    assert_near(world.height(ids[1]), 1.4, SLOP);
    world.body_mut(platform).unwrap().set_velocity(S::Vector::ZERO).unwrap();
    world.run(90);
    assert_eq!(asleep(&world, &ids), 2);
}

fn a_kinematic_body_wakes_and_shoves_a_sleeper<S: Dim>() {
    let (mut world, [near, _]) = two_sleeping_towers::<S>();
    let blade = Body::kinematic().position(S::vector([-2.0, 0.5, 0.0])).collider(cuboid([0.5, 0.4, 2.0]));
    world.add(blade.velocity(S::vector([0.5, 0.0, 0.0]))).unwrap();
    world.run(240);
    assert_near(world.get(near[0]).position()[0], 1.0, 0.02);
}

fn a_body_does_not_sleep_at_the_top_of_its_flight_or_while_it_spins<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0).friction(0.0), Settings::default());
    let thrown = world.add(dynamic(ball(0.5), [0.0, 1.0, 0.0]).velocity(S::vector([0.0, 10.0, 0.0]))).unwrap();
    let wheel = world.add(dynamic(ball(0.5), [5.0, 0.5, 0.0]).angular_velocity(S::spin([0.0, 0.0, 1.0]))).unwrap();
    for _ in 0..120 {
        world.run(1);
        assert_eq!(asleep(&world, &[thrown, wheel]), 0);
    }
}

fn an_island_sleeps_once_its_restless_member_has_left<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let bench = world.add(dynamic(cuboid([2.0, 0.25, 1.0]), [0.0, 0.25, 0.0])).unwrap();
    let puck = dynamic(Collider::new(ball(0.1)).friction(0.0), [0.0, 0.6, 0.0]);
    let puck = world.add(puck.velocity(S::vector([1.0, 0.0, 0.0]))).unwrap();
    world.run(100);
    assert!(!world.get(bench).is_asleep());
    world.run(100);
    assert!(world.get(bench).is_asleep() && !world.get(puck).is_asleep());
}

in_2d_and_3d!(
    sleepers_keep_their_bits,
    nothing_sleeps_if_sleep_is_off,
    a_push_wakes_one_island_at_once,
    a_body_that_lands_on_an_island_wakes_it,
    sleepers_fall_when_their_support_is_removed,
    a_fixed_body_that_is_made_inside_a_sleeper_pushes_it_out,
    a_sleeper_wakes_when_its_platform_starts_to_sink,
    a_kinematic_body_wakes_and_shoves_a_sleeper,
    a_body_does_not_sleep_at_the_top_of_its_flight_or_while_it_spins,
    an_island_sleeps_once_its_restless_member_has_left,
);
