//! A character on what moves, and what it carries.

use super::*;
use carom_dynamics::{Motor, SliderJoint};
use carom_math::D3;

fn it_rides_a_platform_and_lands_where_it_jumped<S: Dim>() {
    for velocity in [[2.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [-30.0, -20.0, 0.0]] {
        let mut world = World::<S>::default();
        let platform = world.add(kinematic(cuboid([10.0, 0.25, 10.0]), [0.0, -0.25, 0.0])).unwrap();
        let mut hero = Hero::at(world, [0.0; 3]);
        hero.world.edit(platform).set_velocity(S::vector(velocity)).unwrap();
        let aboard = |hero: &Hero<S>| {
            hero.world.get(hero.id).position()
                - hero.world.get(platform).position()
                - S::vector([0.0, 1.15 + SKIN, 0.0])
        };
        for _ in 0..180 {
            assert_eq!(hero.ask([0.0, -0.6, 0.0]).ground.unwrap().velocity, S::vector(velocity));
            assert_near(aboard(&hero).length(), 0.0, 1e-3);
        }
        hero.rise = 4.0;
        assert!(hero.go(0.0, 20).ground.is_none() && hero.go(0.0, 40).ground.is_some());
        assert_near(aboard(&hero).length(), 0.0, 0.002);
        hero.go(3.0, 60);
        assert_near(aboard(&hero)[0], 3.0, 0.005);
    }
}

#[test]
fn it_turns_with_a_turntable() {
    let mut world = World::<D3<f32>>::default();
    let table = world.add(kinematic(slab(5.0), [0.0; 3])).unwrap();
    let mut hero = Hero::at(world, [3.0, 0.0, 0.0]);
    hero.world.edit(table).set_angular_velocity([0.0, 1.0, 0.0]).unwrap();
    let pose = hero.go(0.0, 600).pose;
    let aboard = hero.world.get(table).pose().inverse_times(pose);
    assert_near((aboard.position - D3::vector([3.0, 0.9 + SKIN, 0.0])).length(), 0.0, 0.002);
    assert_near(aboard.rotation.angle_between(Rotation::IDENTITY), 0.0, 0.001);
}

fn it_rides_a_dynamic_lift_and_weighs_on_it<S: Dim>() {
    let mut world = World::<S>::default();
    let (post, lift) =
        (world.add(Body::fixed()).unwrap(), world.add(dynamic(slab(2.0), [0.0; 3]).mass(100.0)).unwrap());
    let motor = Motor::velocity(0.0).max_force(5000.0);
    let joint =
        world.join(post, lift, SliderJoint::new(S::Vector::ZERO, S::Vector::along(1, 1.0)).motor(motor)).unwrap();
    let mut hero = Hero::at(world, [0.5, 0.0, 0.0]);
    hero.world.joint_mut(joint).unwrap().set_motor(motor.speed(3.0)).unwrap();
    hero.go(0.0, 120);
    assert!(hero.feet() > 5.5);
    assert_near(hero.feet() - hero.world.height(lift), SKIN, 1e-3);
    assert_near(hero.world.joint(joint).unwrap().force()[1], 180.0 * G, 2.0);
}

fn a_jump_on_a_lift_is_as_on_the_ground<S: Dim>() {
    let speeds = [-25.0, -5.0, 0.0, 2.0, 11.0, 40.0];
    for (speed, kind) in speeds.into_iter().flat_map(|it| [(it, BodyKind::Kinematic), (it, BodyKind::Dynamic)]) {
        let mut world = World::<S>::default();
        let deck = kinematic(cuboid([4.0, 0.05, 4.0]), [0.0, -0.05, 0.0]).kind(kind).mass(1e6).gravity_scale(0.0);
        let lift = world.add(deck).unwrap();
        let mut hero = Hero::at(world, [0.0; 3]);
        hero.world.edit(lift).set_velocity(S::vector([0.0, speed, 0.0])).unwrap();
        hero.go(0.0, 5);
        hero.rise = 2.4;
        let mut peak = 0.0f32;
        for _ in 0..40 {
            hero.go(0.0, 1);
            peak = peak.at_least(hero.feet() - hero.world.height(lift) - 0.05 - SKIN);
        }
        assert_near(peak, 2.4 * 2.4 / (2.0 * G) - 1.2 * DT, 0.003);
        assert_near(hero.feet() - hero.world.height(lift), 0.05 + SKIN, 1e-3);
    }
}

fn a_jump_against_the_wall_and_the_roof_of_a_cabin_is_as_at_rest<S: Dim>() {
    let path = |velocity: [f32; 3]| {
        let plate = |half: [f32; 3], at: [f32; 3]| Collider::new(cuboid(half)).pose(pose(at));
        let mut cabin = kinematic(plate([2.0, 0.05, 2.0], [0.0, -0.05, 0.0]), [0.0; 3]);
        cabin = cabin.collider(plate([2.0, 0.05, 2.0], [0.0, 2.35, 0.0]));
        cabin = [-1.0, 1.0].into_iter().fold(cabin, |it, x| it.collider(plate([0.05, 2.0, 2.0], [x, 1.0, 0.0])));
        let mut world = World::<S>::default();
        let cabin = world.add(cabin).unwrap();
        let mut hero = Hero::at(world, [0.0; 3]);
        hero.world.edit(cabin).set_velocity(S::vector(velocity)).unwrap();
        hero.go(0.0, 3);
        hero.rise = 4.5;
        let step =
            |step| hero.go(if step < 18 { 3.0 } else { -1.0 }, 1).pose.position - hero.world.get(cabin).position();
        (0..50).map(step).collect::<Vec<_>>()
    };
    for velocity in [[22.0, 0.0, 0.0], [-22.0, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, -9.0, 0.0]] {
        for (step, (moving, still)) in path(velocity).into_iter().zip(path([0.0; 3])).enumerate() {
            assert!(moving.distance(still) < 0.01, "at {velocity:?} in step {step}: {moving:?} for {still:?}");
        }
    }
}

fn turning_does_not_slide_it_off_a_platform<S: Dim>() {
    let mut world = World::<S>::default();
    let platform = world.add(kinematic(slab(2.0), [0.0; 3])).unwrap();
    let mut hero = Hero::shaped(world, ball(0.9), [0.0; 3]);
    hero.world.edit(platform).set_velocity(S::vector([-7.0, 1.0, 0.0])).unwrap();
    for step in (0..90u8).map(f32::from) {
        hero.world.edit(hero.id).set_rotation(S::about([0.0, 0.0, 0.07 * step])).unwrap();
        hero.go_with(0.0, |walk| walk.facing(S::vector([step - 40.0, 0.0, 9.0])));
        hero.world.edit(hero.id).set_rotation(S::about([0.0, 0.3 * step, 0.1])).unwrap();
        assert_near(hero.x(), hero.world.get(platform).position()[0], 1e-3);
        assert_near(hero.velocity().distance(S::vector([-7.0, 1.0, 0.0])), 0.0, 1e-3);
    }
}

fn a_small_ball_underfoot_flings_nobody<S: Dim>() {
    for (radius, mass) in [0.05, 0.09, 0.13, 0.17].into_iter().flat_map(|it| [0.02, 0.7, 9.0, 30.0].map(|kg| (it, kg)))
    {
        for speed in [0.7, 2.0, 5.0] {
            let mut world = with::<S>([]);
            let toy = world.add(dynamic(ball(radius), [1.0, radius, 0.02]).mass(mass)).unwrap();
            let mut hero = Hero::at(world, [0.0; 3]);
            for _ in 0..200 {
                let before = hero.x();
                hero.go(speed, 1);
                // Its fall from the top gives it at most 2.6 m/s, or the ball all that energy.
                let found = [(hero.x() - before).abs() / DT, hero.world.get(toy).velocity().length()];
                let squirt = (4.0 * G * radius * 80.0 / mass.at_least(8.0)).sqrt();
                let is_bounded = found[0] < speed + 2.6 && found[1] < 2.0 * speed + squirt;
                assert!(is_bounded, "{found:?} m/s with {mass} kg of {radius} m at {speed} m/s");
            }
        }
    }
}

fn it_shares_the_momentum_of_a_sled_that_it_lands_on<S: Dim>() {
    for mass in [2.0, 40.0, 900.0] {
        let mut world = world_on::<S>(slab(90.0).friction(0.0), Settings::default());
        let sled = dynamic(cuboid([9.0, 0.1, 9.0]), [0.0, 0.1, 0.0]).mass(mass).velocity(S::vector([6.0, 0.0, 0.0]));
        let sled = world.add(sled).unwrap();
        let mut hero = Hero::at(world, [0.0, 0.5, 0.0]);
        hero.go(0.0, 40);
        for body in [hero.id, sled] {
            assert_near(hero.world.get(body).velocity()[0], 6.0 * mass / (mass + 80.0), 0.02);
        }
    }
}

fn what_it_carries_has_its_velocity<S: Dim>() {
    let mut hero = Hero::<S>::shaped(with([]), figures::<S>()[1].clone(), [0.0; 3]);
    let [held, borne] = [[0.6, 1.2, 0.0], [0.0, 1.86, 0.0]]
        .map(|at| hero.world.add(dynamic(cuboid([0.1, 0.05, 0.1]), at).mass(3.0)).unwrap());
    S::pin(&mut hero.world, [hero.id, held], [0.6, 1.2, 0.0]).unwrap();
    hero.go(0.0, 20);
    (1..=100u8).for_each(|step| _ = hero.go((0.04 * f32::from(step)).at_most(3.0), 1));
    for (body, ahead) in [(held, 0.6), (borne, 0.0)] {
        assert_near(hero.world.get(body).velocity().distance(S::vector([3.0, 0.0, 0.0])), 0.0, 0.02);
        assert_near(hero.world.get(body).position()[0] - hero.x(), ahead, if body == held { 0.005 } else { 0.07 });
    }
}

#[test]
fn its_rotation_keeps_its_length_on_a_light_ball_that_spins() {
    for (mass, spin) in [(3.5, 73.0), (1.0, 30.0), (8.0, 110.0)] {
        let top = dynamic(ball(0.13), [0.0, 0.13, 0.0]).mass(mass).angular_velocity([0.0, spin, 0.0]);
        let mut hero = Hero::shaped(with::<D3<f32>>([top]), figures()[2].clone(), [0.0, 0.26, 0.0]);
        hero.go(0.0, 600);
        let square = hero.world.get(hero.id).rotation().norm_squared();
        assert!((square - 1.0).abs() < 1e-5, "{mass} {spin}: {square}");
    }
}

in_2d_and_3d!(
    it_rides_a_platform_and_lands_where_it_jumped,
    it_rides_a_dynamic_lift_and_weighs_on_it,
    a_jump_on_a_lift_is_as_on_the_ground,
    a_jump_against_the_wall_and_the_roof_of_a_cabin_is_as_at_rest,
    turning_does_not_slide_it_off_a_platform,
    a_small_ball_underfoot_flings_nobody,
    it_shares_the_momentum_of_a_sled_that_it_lands_on,
    what_it_carries_has_its_velocity,
);
