//! Mixing rules, rolling resistance and belts.

use crate::stage::*;
use carom_dynamics::Mix;

fn each_rule_mixes_friction_as_it_says<S: Dim>() {
    use Mix::*;
    let rules = [
        (GeometricMean, GeometricMean, 0.4),
        (Mean, GeometricMean, 0.5),
        (GeometricMean, Min, 0.2),
        (Product, GeometricMean, 0.16),
        (Product, Max, 0.8),
        (Max, Min, 0.2),
        (Mean, Min, 0.5),
    ];
    for (floor, block, friction) in rules {
        let mut world = world_on(slab::<S>(50.0).friction(0.2).friction_mix(floor), Settings::default());
        let block = Collider::new(cuboid([1.0, 0.2, 1.0])).friction(0.8).friction_mix(block);
        let id = world.add(dynamic(block, [0.0, 0.2, 0.0]).velocity(S::vector([8.0, 0.0, 0.0]))).unwrap();
        world.run(30);
        assert_near(world.get(id).velocity()[0], 8.0 - 0.5 * friction * G, 0.02);
    }
}

fn a_rule_that_is_asked_for_counts_before_the_default<S: Dim>() {
    let mut world = world_on(slab::<S>(50.0).restitution_mix(Mix::Min), Settings::default());
    let id = world.add(dynamic(Collider::new(ball(0.5)).restitution(0.9), [0.0, 2.0, 0.0])).unwrap();
    world.run(45);
    assert_near(world.height(id), 0.5, SLOP);
}

fn rolling_resistance_stops_a_ball_where_its_torque_says<S: Dim>() {
    let (speed, resistance, spin_share) = (3.0, 0.1, if S::DIM == 2 { 0.5 } else { 0.4 });
    let mut world = world_with_floor::<S>();
    let rolling = dynamic(Collider::new(ball(0.25)).rolling_resistance(resistance), [0.0, 0.25, 0.0]);
    let id = world
        .add(rolling.velocity(S::vector([speed, 0.0, 0.0])).angular_velocity(S::spin([0.0, 0.0, -speed / 0.25])))
        .unwrap();
    world.run(400);
    let braking = resistance * G / (1.0 + spin_share);
    assert_near(world.get(id).position()[0], speed * speed / (2.0 * braking), 0.05);
    assert!(world.get(id).is_asleep());
}

fn rolling_resistance_holds_a_ball_on_a_slope_up_to_its_tangent<S: Dim>() {
    for (slope, rolls) in [(0.09, false), (0.12, true)] {
        let mut world =
            world_on(slab::<S>(50.0).rolling_resistance(0.1), sleepless().gravity(S::vector([slope * G, -G, 0.0])));
        let id = world.add(dynamic(ball(0.5), [0.0, 0.5, 0.0])).unwrap();
        world.run(180);
        let way = world.get(id).position()[0];
        assert!(if rolls { way > 0.5 } else { way.abs() < 0.001 }, "{way} on {slope}");
    }
}

fn a_belt_carries_the_same_way_whichever_was_added_first<S: Dim>() {
    for (belt_first, shape) in [(true, cube(0.5)), (false, cube(0.5)), (false, frustum(0.5))] {
        let mut world = World::<S>::default();
        let mut bodies =
            [fixed(slab(50.0).surface_velocity(S::vector([2.0, 0.0, 0.0])), [0.0; 3]), dynamic(shape, [0.0, 0.5, 0.0])];
        bodies.rotate_left(usize::from(!belt_first));
        let id = bodies.map(|body| world.add(body).unwrap())[usize::from(belt_first)];
        world.run(60);
        assert_near((world.get(id).velocity() - S::vector([2.0, 0.0, 0.0])).length(), 0.0, 1e-3);
    }
}

fn a_belt_wakes_its_load_and_keeps_it_awake_however_slow<S: Dim>() {
    let mut world = World::<S>::default();
    let belt = world
        .add(Body::fixed().rotation(S::about([0.0, 0.0, std::f32::consts::PI])).collider(cuboid([9.0, 1.0, 9.0])))
        .unwrap();
    let id = world.add(dynamic(cube(0.5), [0.0, 1.5, 0.0])).unwrap();
    world.run(60);
    assert!(world.get(id).is_asleep());
    // The belt is upside down, and so is its own x.
    world.edit_collider(belt).set_surface_velocity(S::vector([0.02, 0.0, 0.0])).unwrap();
    world.run(300);
    assert_near(world.get(id).position()[0], -0.1, 0.002);
    world.edit_collider(belt).set_surface_velocity(S::Vector::ZERO).unwrap();
    world.run(60);
    assert!(world.get(id).is_asleep());
}

fn a_floor_that_becomes_the_first_belt_carries_what_lay_on_it_and_what_comes_later<S: Dim>() {
    let mut world = World::new(sleepless::<S>()).unwrap();
    let floor = world.add(fixed(slab(50.0), [0.0; 3])).unwrap();
    let early = world.add(dynamic(cube(0.5), [0.0, 0.5, 0.0])).unwrap();
    world.run(30);
    world.edit_collider(floor).set_surface_velocity(S::vector([1.0, 0.0, 0.0])).unwrap();
    let late = world.add(dynamic(cube(0.5), [5.0, 1.0, 0.0])).unwrap();
    world.run(90);
    [early, late].into_iter().for_each(|id| assert_near(world.get(id).velocity()[0], 1.0, 0.01));
}

fn only_a_hit_faster_than_the_bounce_speed_bounces<S: Dim>() {
    let rebound = |settings: Settings<S>, speed: f32| {
        let mut world = world_on(slab::<S>(50.0), settings.gravity(S::Vector::ZERO));
        let rubber = dynamic(Collider::new(ball(0.5)).restitution(0.8), [0.0, 0.6, 0.0]);
        let id = world.add(rubber.velocity(S::vector([0.0, -speed, 0.0]))).unwrap();
        world.run(60);
        world.get(id).velocity()[1] / speed
    };
    assert_near(rebound(sleepless(), 0.7), 0.0, 0.01);
    assert_near(rebound(sleepless(), 1.4), 0.8, 0.01);
    assert_near(rebound(sleepless().units_per_meter(2.0), 1.4), 0.0, 0.01);
    assert_near(rebound(sleepless().bounce_speed(0.1), 0.2), 0.8, 0.01);
    assert_near(rebound(sleepless().bounce_speed(3.0), 2.5), 0.0, 0.01);
    assert_near(rebound(sleepless().bounce_speed(f32::INFINITY), 6.0), 0.0, 0.01);
}

in_2d_and_3d!(
    only_a_hit_faster_than_the_bounce_speed_bounces,
    each_rule_mixes_friction_as_it_says,
    a_rule_that_is_asked_for_counts_before_the_default,
    rolling_resistance_stops_a_ball_where_its_torque_says,
    rolling_resistance_holds_a_ball_on_a_slope_up_to_its_tangent,
    a_belt_carries_the_same_way_whichever_was_added_first,
    a_belt_wakes_its_load_and_keeps_it_awake_however_slow,
    a_floor_that_becomes_the_first_belt_carries_what_lay_on_it_and_what_comes_later,
);
