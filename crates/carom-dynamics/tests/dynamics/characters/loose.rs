//! Characters that walk, jump and stand among dynamic bodies.

use super::pushing::{before, truck};
use super::*;
use crate::variety::Tally;

fn a_sensor_sees_a_rider_pass_once<S: Dim>() {
    let mut tally = Tally::default();
    for (speed, place) in [6.0, 25.0, 70.0].into_iter().flat_map(|it| (0..9u8).map(move |place| (it, place))) {
        let velocity = S::vector([speed, 0.0, 0.0]);
        let deck = kinematic(cuboid([40.0, 0.1, 2.0]), [0.0, 0.2, 0.0]).velocity(velocity);
        let cargo = dynamic(cube(0.2), [-0.6, 0.5, 0.0]).velocity(velocity);
        let gate = Collider::new(cuboid([0.01, 0.2, 1.0])).sensor(true);
        let gate = fixed(gate, [speed * (0.4 + DT * f32::from(place) / 9.0), 1.5, 0.0]);
        let mut hero = Hero::<S>::at(with([deck, cargo, gate]), [speed * DT, 0.29, 0.0]);
        let mut counts = [0, 0];
        for _ in 0..40 {
            hero.go(0.0, 1);
            let events = hero.world.events();
            counts = [counts[0] + events.sensors_entered().len(), counts[1] + events.sensors_left().len()];
        }
        tally.check(f32::from(counts != [1, 1]), 0.0, (speed, place, counts));
    }
    tally.finish();
}

fn what_it_stands_on_falls_asleep_and_wakes_when_it_walks<S: Dim>() {
    for (mass, x) in [6.0, 45.0, 700.0].into_iter().flat_map(|it| [0.0, 0.37].map(|x| (it, x))) {
        let mut world = with::<S>([]);
        let pallet = world.add(dynamic(cuboid([0.8, 0.2, 0.8]), [0.0, 0.2, 0.0]).mass(mass)).unwrap();
        let mut hero = Hero::at(world, [x, 0.45, 0.0]);
        hero.go(0.0, 240);
        assert!((0..30).all(|_| hero.go(0.0, 1).ground.is_some() && hero.world.get(pallet).is_asleep()), "{mass} {x}");
        hero.go(0.5, 1);
        assert!(!hero.world.get(pallet).is_asleep());
    }
}

fn it_tips_a_seesaw_that_it_stands_still_on<S: Dim>() {
    let mut world = with::<S>([block([-0.05, 0.05], [0.0, 0.3])]);
    let plank = world.add(dynamic(cuboid([2.0, 0.05, 0.5]), [0.0, 0.35, 0.0]).mass(300.0)).unwrap();
    world.run(120);
    let mut hero = Hero::at(world, [0.6, 0.4, 0.0]);
    hero.go(0.0, 300);
    assert_near(lowest(hero.world.get(plank)), 0.0, SLOP);
}

fn it_resists_a_truck_with_its_push_and_its_grip<S: Dim>() {
    let mut tally = Tally::default();
    for (force, push) in [(1300.0, 1000.0), (2100.0, 1000.0), (4000.0, 1000.0), (1500.0, 400.0), (5000.0, 3000.0)] {
        let (mut hero, id) = before::<S>(truck(1000.0, 0.0).position(S::vector([-1.81, 0.9, 0.0])), []);
        let mut speed_after = |steps: u32| {
            for _ in 0..steps {
                hero.world.edit(id).apply_force(S::vector([force, 0.0, 0.0])).unwrap();
                hero.go_with(-1.0, |walk| walk.push_force(push));
            }
            hero.world.get(id).velocity()[0]
        };
        let gain = -speed_after(60) + speed_after(60);
        let expected = (force - push - 480.0f32).at_least(0.0) / 1080.0;
        tally.check((gain - expected).abs(), 0.01 + 0.05 * expected, (force, push, gain, expected));
    }
    tally.finish();
}

fn a_jump_shares_its_momentum_with_what_is_overhead<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, clear) in [0.01, 1.5, 20.0, 400.0].into_iter().flat_map(|it| [0.1, 0.13, 0.16].map(|clear| (it, clear)))
    {
        let lid = dynamic(cuboid([0.5, 0.05, 0.5]), [0.0, 1.88 + clear, 0.0]).mass(mass).gravity_scale(0.0);
        let (mut hero, id) = before::<S>(lid, []);
        hero.rise = 5.0;
        hero.go(0.0, 3);
        let expected = (5.0 - 3.0 * G * DT) * 80.0 / (80.0 + mass);
        hero.go(0.0, 2);
        tally.check((hero.rise + 2.0 * G * DT - expected).abs(), 0.35, ("jump", mass, clear, hero.rise, expected));
        let speed = hero.world.get(id).velocity()[1];
        tally.check((speed - expected).abs(), 0.35, ("lid", mass, clear, speed, expected));
    }
    tally.finish();
}

fn a_light_thing_under_a_ceiling_ends_a_jump<S: Dim>() {
    let lid = dynamic(cuboid([0.5, 0.05, 0.5]), [0.0, 2.05, 0.0]).mass(0.5).gravity_scale(0.0);
    let (mut hero, id) = before::<S>(lid, [block([-2.0, 2.0], [2.1, 3.0])]);
    hero.rise = 5.0;
    hero.go(0.0, 6);
    assert!(hero.rise <= 0.0, "{}", hero.rise);
    assert_near(hero.world.height(id), 2.05, 0.02);
}

fn a_ball_gains_no_more_from_a_runner_than_a_bounce_gives<S: Dim>() {
    let mut tally = Tally::default();
    for (run, speed) in [(5.0, 15.0), (2.0, 4.0), (7.0, 1.0)] {
        for phase in 0..8u8 {
            let mut hero = Hero::<S>::shaped(with([]), figures::<S>()[1].clone(), [0.0; 3]);
            let start = 0.41 + (run + speed) * DT * (8.0 + f32::from(phase) / 8.0);
            let shot = dynamic(Collider::new(ball(0.11)).restitution(0.8), [start, 1.0, 0.0]).mass(0.43);
            let id = hero.world.add(shot.gravity_scale(0.0).velocity(S::vector([-speed, 0.0, 0.0]))).unwrap();
            hero.go(run, 20);
            let (found, expected) = (hero.world.get(id).velocity()[0], 1.8 * (run + speed) * 80.0 / 80.43 - speed);
            tally.check(found / expected, 1.01, (run, speed, phase, found, expected));
        }
    }
    tally.finish();
}

in_2d_and_3d!(
    a_sensor_sees_a_rider_pass_once,
    what_it_stands_on_falls_asleep_and_wakes_when_it_walks,
    it_tips_a_seesaw_that_it_stands_still_on,
    it_resists_a_truck_with_its_push_and_its_grip,
    a_jump_shares_its_momentum_with_what_is_overhead,
    a_light_thing_under_a_ceiling_ends_a_jump,
    a_ball_gains_no_more_from_a_runner_than_a_bounce_gives,
);
