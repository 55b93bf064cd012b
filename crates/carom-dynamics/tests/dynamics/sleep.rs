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

fn a_steady_force_lets_a_body_sleep_until_it_changes_or_stops<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let ids = tower(&mut world, 0.0, 2);
    // Two forces and a torque, which friction and the weight of 1 t hold easily.
    let press = |world: &mut World<S>, side: f32, steps: u32| {
        for _ in 0..steps {
            world.edit(ids[1]).apply_force(S::vector([side, 0.0, 0.0])).unwrap();
            world.edit(ids[1]).apply_force_at(S::vector([0.0, -700.0, 0.0]), S::vector([0.3, 2.0, 0.0])).unwrap();
            world.edit(ids[1]).apply_torque(S::spin([0.0, 0.0, 90.0])).unwrap();
            world.run(1);
        }
    };
    for side in [400.0, 401.0] {
        press(&mut world, side, 1);
        assert_eq!(asleep(&world, &ids), 0);
        press(&mut world, side, 90);
        for _ in 0..60 {
            press(&mut world, side, 1);
            assert!(asleep(&world, &ids) == 2 && world.events().woke().is_empty());
        }
    }
    world.run(1);
    assert_eq!(asleep(&world, &ids), 0);
}

fn a_body_that_a_force_holds_against_the_ceiling_sleeps_and_then_falls<S: Dim>() {
    let (mut world, mut clock) = (World::<S>::default(), carom_dynamics::Clock::default());
    world.add(fixed(cube(1.0), [0.0, 1.5, 0.0])).unwrap();
    let id = world.add(dynamic(cube(0.5), [0.0; 3]).mass(3.0)).unwrap();
    // Some of these frames have no step, and some have several.
    for frame in [0.004, 0.05, 0.016].repeat(20) {
        world.edit(id).apply_force(S::vector([0.0, 50.0, 0.0])).unwrap();
        clock.advance(&mut world, frame).unwrap();
    }
    assert!(world.get(id).is_asleep());
    world.run(30);
    assert_near(world.get(id).velocity()[1], -0.5 * G, 0.01);
}

fn a_force_that_keeps_changing_keeps_a_body_awake<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let ids = tower(&mut world, 0.0, 1);
    for step in 0..120_u16 {
        world.edit(ids[0]).apply_force(S::vector([f32::from(step), 0.0, 0.0])).unwrap();
        world.run(1);
        assert_eq!(asleep(&world, &ids), 0);
    }
}

fn a_body_is_put_to_sleep_with_its_island<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let [near, far] = [0.0, 5.0].map(|x| tower(&mut world, x, 3));
    let thrown = world.add(dynamic(ball(0.2), [-5.0, 4.0, 0.0]).velocity(S::vector([3.0, 0.0, 0.0]))).unwrap();
    world.run(5);
    let height = world.height(thrown);
    [near[1], thrown, thrown].into_iter().for_each(|id| world.edit(id).sleep().unwrap());
    assert_eq!([asleep(&world, &near), asleep(&world, &far)], [3, 0]);
    assert_eq!(world.gather(10, Events::fell_asleep).len(), 4);
    assert_eq!((asleep(&world, &near), world.height(thrown)), (3, height));
    assert_eq!(world.get(thrown).velocity(), S::Vector::ZERO);

    world.edit(near[0]).wake();
    assert_eq!(asleep(&world, &near), 0);
    world.run(60);
    assert_near(world.height(near[2]), 2.5, SLOP);
}

fn a_body_that_is_teleported_and_put_to_sleep_leaves_its_old_island_awake<S: Dim>() {
    let (mut world, [near, _]) = two_sleeping_towers::<S>();
    world.edit(near[0]).set_position(S::vector([-5.0, 0.5, 0.0])).unwrap();
    world.edit(near[0]).sleep().unwrap();
    world.run(20);
    assert_eq!([asleep(&world, &near[..1]), asleep(&world, &near[1..])], [1, 0]);
    world.edit(near[0]).wake();
    world.run(120);
    near[..2].iter().for_each(|&id| assert_near(world.height(id), 0.5, SLOP));
}

fn a_tower_that_is_made_asleep_stays_so_until_it_is_hit<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let ids = [0.5, 1.5, 2.5].map(|y| world.add(dynamic(cube(0.5), [0.0, y, 0.0]).asleep(true)).unwrap());
    let checksum = world.checksum();
    assert!(world.gather(20, Events::woke).is_empty());
    assert_eq!((asleep(&world, &ids), world.checksum()), (3, checksum));

    let falling = dynamic(cube(0.3), [0.0, 3.5, 0.0]).velocity(S::vector([0.0, -1.0, 0.0]));
    let falling = world.add(falling.asleep(true)).unwrap();
    assert_eq!(world.gather(20, Events::woke).len(), 3);
    world.run(60);
    assert_near(world.height(falling), 3.3, 2.0 * SLOP);
}

fn a_body_that_is_made_asleep_on_an_awake_one_wakes<S: Dim>() {
    let mut world = world_with_floor::<S>();
    tower(&mut world, 0.0, 1);
    let ids = [1.5, 2.5].map(|y| world.add(dynamic(cube(0.5), [0.0, y, 0.0]).asleep(true)).unwrap());
    world.run(1);
    assert_eq!(asleep(&world, &ids), 0);
}

fn what_may_not_sleep_is_not_put_to_sleep<S: Dim>() {
    let mut world = World::<S>::default();
    let lift = world.add(Body::kinematic().collider(slab(5.0)).velocity(S::vector([0.0, 0.3, 0.0]))).unwrap();
    let ids = tower(&mut world, 0.0, 2);
    world.run(5);
    assert_eq!(world.edit(lift).sleep(), Err(WorldError::NotDynamic(lift)));
    assert_eq!(world.edit(ids[1]).sleep(), Err(WorldError::CannotSleep(lift)));
    world.edit(ids[0]).set_can_sleep(false);
    assert_eq!(world.edit(ids[1]).sleep(), Err(WorldError::CannotSleep(ids[0])));
    assert_eq!(asleep(&world, &ids), 0);

    let mut world = weightless::<S>();
    let id = world.add(Body::dynamic().asleep(true)).unwrap();
    assert_eq!(world.edit(id).sleep(), Err(WorldError::CannotSleep(id)));
    assert!(!world.get(id).is_asleep());
}

in_2d_and_3d!(
    a_steady_force_lets_a_body_sleep_until_it_changes_or_stops,
    a_body_that_a_force_holds_against_the_ceiling_sleeps_and_then_falls,
    a_force_that_keeps_changing_keeps_a_body_awake,
    a_body_is_put_to_sleep_with_its_island,
    a_body_that_is_teleported_and_put_to_sleep_leaves_its_old_island_awake,
    a_tower_that_is_made_asleep_stays_so_until_it_is_hit,
    a_body_that_is_made_asleep_on_an_awake_one_wakes,
    what_may_not_sleep_is_not_put_to_sleep,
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
