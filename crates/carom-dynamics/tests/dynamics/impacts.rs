//! Bouncing, and what a collision conserves.

use crate::stage::*;
use crate::variety::*;

/// How high the lowest point gets after the first impact.
fn first_peak<S: Dim>(floor: Collider<S>, collider: Collider<S>, half: f32, height: f32) -> f32 {
    let mut world = world_on(floor, Settings::default());
    let id = world.add(dynamic(collider, [0.3, half + height, 0.4])).unwrap();
    let fall = ((2.0 * height / G).sqrt() / DT) as u32;
    world.run(fall + 3);
    (0..fall + 3).fold(0.0, |peak: f32, _| {
        world.run(1);
        peak.at_least(world.height(id) - half)
    })
}

fn a_ball_rebounds_to_restitution_squared_times_its_height<S: Dim>() {
    for floor in floors::<S>(20.0) {
        for (radius, height) in [(0.5, 5.0), (0.5, 1.3), (0.05, 5.0), (0.1, 2.17), (2.0, 7.7)] {
            for e in [0.0, 0.3, 0.5, 0.8, 0.95] {
                let rubber = Collider::new(ball(radius)).restitution(e);
                let peak = first_peak(floor.clone().restitution(e), rubber, radius, height);
                assert!((peak - e * e * height).abs() < 0.05, "{peak} for e {e}, radius {radius}, height {height}");
            }
        }
    }
}

fn any_shape_that_lands_squarely_rebounds_by_the_larger_restitution<S: Dim>() {
    for shape in solids::<S>(0.5) {
        for [floor, body] in [[0.7, 0.0], [0.2, 0.7]] {
            let collider = Collider::new(shape.clone()).restitution(body);
            let peak = first_peak(slab(20.0).restitution(floor), collider, 0.5, 3.0);
            assert!((peak - 0.49 * 3.0).abs() < 0.05, "{peak} for {shape:?}");
        }
    }
}

/// From 4 cm it lands at 0.89 m/s.
fn nothing_bounces_below_one_meter_a_second<S: Dim>() {
    assert_near(first_peak::<S>(slab(20.0), Collider::new(ball(0.5)).restitution(1.0), 0.5, 0.04), 0.0, 1e-3);
}

fn a_perfectly_elastic_ball_keeps_its_height_for_a_hundred_bounces<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, height) in variants(&[0.03, 0.25, 1.0]).zip([0.4, 1.0, 2.0].into_iter().cycle()) {
        let (mut world, period) = (variant.floored::<S>(), 2.0 * (2.0 * height / G).sqrt() / DT);
        let rubber = Collider::new(ball(variant.size)).restitution(1.0);
        let id = world.add(variant.body(rubber, [0.0, 1.0 + height / variant.size, 0.0])).unwrap();
        world.run((100.0 * period) as u32);
        let up = variant.along::<S>([0.0, 1.0, 0.0]);
        let peak = worst(&mut world, period as u32 + 2, |world| world.get(id).position().dot(up) - variant.size);
        tally.check((peak / height - 1.0).abs(), 0.02, (variant, height));
    }
    tally.finish();
}

fn a_fast_square_hit_leaves_no_spin_and_no_rebound<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, speed) in
        variants(&[0.04, 0.1, 1.0]).flat_map(|it| [3.0, 10.0, 100.0, 300.0].map(|speed| (it, speed)))
    {
        let half = 0.5 * variant.size;
        let shapes = [cube(half), variant.cuboid([1.5, 0.5, 0.8]), frustum(half), Shape::cylinder(half, half).unwrap()];
        for ((kind, shape), phase) in
            shapes.iter().enumerate().flat_map(|it| [0.1, 0.47, 0.83].map(|phase| (it, phase)))
        {
            let (mut world, up) = (variant.floored::<S>(), variant.along::<S>([0.0, 1.0, 0.0]));
            let body = variant.body(shape.clone(), [0.0, 0.5 + (1.0 + phase) * speed * DT / variant.size, 0.0]);
            let id = world.add(body.velocity(up * -speed)).unwrap();
            let stray = worst(&mut world, 20, |world| {
                let (body, rise) = (world.get(id), world.get(id).velocity().dot(up));
                (body.velocity() - up * rise).length().at_least(rise).at_least(body.angular_velocity().length() * half)
            });
            tally.check(stray, 0.1, (variant, speed, kind, phase));
        }
    }
    tally.finish();
}

/// As many balls leave as have struck, at the same speed.
fn newtons_cradle_hands_an_impact_on<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, speed) in variants(&[0.05, 1.0]).flat_map(|it| [2.0, 5.0, 17.0].map(|speed| (it, speed))) {
        for (strikers, count) in [(1, 3), (1, 8), (2, 5), (3, 5u8)] {
            let mut world = variant.world::<S>(0.0);
            let ball = Collider::new(ball(0.5 * variant.size)).friction(0.0).restitution(1.0);
            let velocity = |moves: bool| variant.along::<S>([if moves { speed } else { 0.0 }, 0.0, 0.0]);
            let add = |index: u8| {
                let x = f32::from(index) - if index < strikers { 0.3 / variant.size } else { 0.0 };
                world.add(variant.body(ball.clone(), [x, 0.0, 0.0]).velocity(velocity(index < strikers))).unwrap()
            };
            let ids: Vec<_> = (0..count).map(add).collect();
            world.run(30);
            for (index, id) in (0..count).zip(ids) {
                let error = (world.get(id).velocity() - velocity(index >= count - strikers)).length();
                tally.check(error / speed, 0.01, (variant, speed, strikers, count, index));
            }
        }
    }
    tally.finish();
}

/// Momentum is kept, and the balls part at `e` times the speed at which they met.
fn two_balls_that_meet_head_on_part_by_newtons_law<S: Dim>() {
    for (e, ratio) in [(0.0, 1.0), (1.0, 1.0), (0.5, 3.0), (0.8, 0.01)] {
        let (mut world, collider) = (weightless::<S>(), Collider::new(ball(0.5)).restitution(e));
        let a = world.add(dynamic(collider.clone(), [-2.03, 0.0, 0.0]).velocity(S::vector([4.0, 0.0, 0.0]))).unwrap();
        let b = world.add(dynamic(collider.density(1000.0 * ratio), [0.0; 3])).unwrap();
        world.run(60);
        assert_near(world.get(a).velocity()[0], 4.0 * (1.0 - e * ratio) / (1.0 + ratio), 0.02);
        assert_near(world.get(b).velocity()[0], 4.0 * (1.0 + e) / (1.0 + ratio), 0.02);
    }
}

fn a_glancing_collision_keeps_both_momenta_and_makes_no_energy<S: Dim>() {
    for (a, b) in solids::<S>(0.5).into_iter().flat_map(|a| solids::<S>(0.7).map(|b| (a.clone(), b))) {
        let (mut world, names) = (weightless::<S>(), format!("{a:?} and {b:?}"));
        let a = dynamic(Collider::new(a).restitution(0.4), [-2.0, 1.3, 0.1]).rotation(S::about([0.3, 0.2, 0.5]));
        world.add(a.velocity(S::vector([3.0, 0.0, 0.0])).angular_velocity(S::spin([1.0, 0.0, -2.0]))).unwrap();
        let b = world.add(dynamic(b, [0.0, 1.0, 0.0])).unwrap();
        let (linear, angular, energy) = totals(&world);
        world.run(90);
        let (later_linear, later_angular, later_energy) = totals(&world);
        assert!(world.get(b).velocity().length() > 0.1, "{names} missed");
        assert!((later_linear - linear).length() < 1e-4 * linear.length(), "{names}");
        assert!((later_angular - angular).length() < 0.02 * angular.length(), "{names}: {later_angular:?}");
        assert!(later_energy < energy, "{names}");
    }
}

in_2d_and_3d!(
    a_ball_rebounds_to_restitution_squared_times_its_height,
    any_shape_that_lands_squarely_rebounds_by_the_larger_restitution,
    nothing_bounces_below_one_meter_a_second,
    a_perfectly_elastic_ball_keeps_its_height_for_a_hundred_bounces,
    a_fast_square_hit_leaves_no_spin_and_no_rebound,
    newtons_cradle_hands_an_impact_on,
    two_balls_that_meet_head_on_part_by_newtons_law,
    a_glancing_collision_keeps_both_momenta_and_makes_no_energy,
);
