//! Joints whose bodies are far away, are points, have locked axes, or are teleported.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{BallJoint, FixedJoint, HingeJoint, JointId, Spring};
use carom_math::{D3, Real};
use std::f32::consts::PI;

/// A body that is held out level by a hinge at the origin.
fn lever<S: Dim>(body: Body<S>, length: f32, hinge: HingeJoint<S>) -> (World<S>, BodyId, JointId<HingeJoint<S>>) {
    let mut world = World::new(sleepless::<S>()).unwrap();
    let (wall, bob) =
        (world.add(Body::fixed()).unwrap(), world.add(body.position(S::Vector::along(0, length))).unwrap());
    let hinge = world.join(wall, bob, hinge).unwrap();
    (world, bob, hinge)
}

fn a_small_ball_on_a_long_lever_stops_at_its_limit<S: Dim>() {
    let mut tally = Tally::default();
    for (radius, length) in [(0.03, 0.7), (0.015, 1.3), (0.04, 3.5)] {
        let (mut world, bob, hinge) =
            lever(dynamic(ball(radius), [0.0; 3]), length, S::hinge([0.0; 3]).limits(-0.7..=0.2));
        let speed = worst(&mut world, 180, |world| world.get(bob).velocity().length());
        tally.check(speed / (2.0 * G * length * 0.7f32.sine_cosine().0).sqrt(), 1.02, ("speed", radius, length));
        tally.check((world.joint(hinge).unwrap().angle() + 0.7).abs(), 0.003, ("angle", radius, length));
    }
    tally.finish();
}

fn a_spring_on_a_long_lever_gains_no_energy<S: Dim>() {
    let mut tally = Tally::default();
    for (hertz, length) in [(0.7, 0.8), (3.0, 0.8), (3.0, 2.2), (9.0, 1.4), (2.0, 12.0)] {
        let hinge = S::hinge([0.0; 3]).spring(Spring::new(hertz, 0.0));
        let (mut world, bob, _) = lever(dynamic(ball(0.025), [0.0; 3]), length, hinge);
        // It falls by no more than twice what it would sag.
        let fall = 2.0 * G / (2.0 * PI * hertz * 2.0 * PI * hertz);
        tally.check(worst(&mut world, 300, |world| -world.height(bob)), 1.05 * fall + 0.001, (hertz, length));
    }
    tally.finish();
}

/// With few substeps to spare, the load has the solver add inertia to the wheel for a while.
fn a_spring_that_is_tuned_anew_under_a_load_keeps_its_frequency<S: Dim>() {
    let mut tally = Tally::default();
    for (load, hertz, budget) in [(400.0, 0.5, 60), (2000.0, 1.0, 200), (5000.0, 0.7, 1000)] {
        let mut world = World::new(sleepless::<S>().substep_budget(budget)).unwrap();
        let base = world.add(dynamic(ball(0.3), [0.0; 3]).mass(1e6).gravity_scale(0.0)).unwrap();
        let wheel = world.add(dynamic(ball(0.05), [0.0; 3]).mass(0.5)).unwrap();
        let weight = world.add(dynamic(ball(0.1), [0.0, -1.0, 0.0]).mass(load)).unwrap();
        let hinge = world.join(base, wheel, S::hinge([0.0; 3]).spring(Spring::new(hertz, 0.0))).unwrap();
        world.join(wheel, weight, S::hinge([0.0, -0.8, 0.0])).unwrap();
        world.run(30);
        world.edit(base).set_mass(2e6).unwrap();
        world.run(1);
        world.remove(weight).unwrap();
        world.run(180);
        world.edit(wheel).set_angular_velocity(S::spin([0.0, 0.0, 2.0])).unwrap();
        let swing = worst(&mut world, 45, |world| world.joint(hinge).unwrap().angle());
        tally.check((swing * PI * hertz - 1.0).abs(), 0.03, (load, hertz));
    }
    tally.finish();
}

/// The arm may lie along any of the joint's axes, about which the body then has next to no inertia.
#[test]
fn a_sprung_ball_joint_pumps_no_small_body_on_a_long_arm() {
    let (mut tally, mut dice) = (Tally::default(), Dice::new(3));
    for case in 0..150 {
        let (mut world, hertz) = (World::<D3<f32>>::default(), dice.between(6.0, 14.0));
        let [arm, axis] = [0.5, 1.0].map(|length| carom_math::Vec3::from(dice.within(1.0)).normalize() * length);
        let wall = world.add(Body::fixed()).unwrap();
        let bob = world.add(dynamic(cuboid([0.008, 0.012, 0.006]), arm.to_array()).mass(20.0)).unwrap();
        world.join(wall, bob, BallJoint::along([0.0; 3], axis).spring(Spring::new(hertz, 0.0))).unwrap();
        let start = energy(&world);
        tally.check(worst(&mut world, 120, |world| energy(world) - start) / (20.0 * G), 3e-4, (case, hertz));
    }
    tally.finish();
}

/// From level, a simple pendulum takes 1.854 √(l / g) to the bottom.
fn a_point_mass_swings_as_a_simple_pendulum<S: Dim>() {
    for length in [0.2, 1.7, 6.0] {
        let (mut world, bob, _) = lever(Body::dynamic().mass(3.0), length, S::hinge([0.0; 3]));
        (0..60).for_each(|_| world.step(1.854 * (length / G).sqrt() / 60.0).unwrap());
        assert_near((world.get(bob).position() - S::Vector::along(1, -length)).length() / length, 0.0, 0.03);
    }
}

fn a_jointed_body_that_is_teleported_comes_back_slowly<S: Dim>() {
    for distance in [0.4, 7.0, 40.0] {
        let (mut world, bob, hinge) = lever(dynamic(cube(0.1), [0.0; 3]), 0.6, S::hinge([0.0; 3]).limits(-1.0..=1.0));
        world.edit(bob).set_position(S::vector([0.6 + 0.6 * distance, 0.8 * distance, 0.0])).unwrap();
        assert_near(worst(&mut world, 600, |world| world.get(bob).velocity().length()), 0.0, 10.0);
        assert_near(world.joint(hinge).unwrap().relative_pose().position.length(), 0.0, 0.001);
    }
}

fn a_hinge_that_is_turned_by_a_teleport_reads_within_its_limits<S: Dim>() {
    for angle in [3.3, 4.4, 5.1] {
        let (mut world, door, hinge) = lever(dynamic(cube(0.2), [0.0; 3]), 0.0, S::hinge([0.0; 3]).limits(-0.2..=5.2));
        world.edit(door).set_rotation(S::about([0.0, 0.0, angle])).unwrap();
        world.run(10);
        assert_near(world.joint(hinge).unwrap().angle(), angle, 0.001);
    }
}

#[test]
fn a_weld_to_a_body_with_one_locked_rotation_gains_no_energy() {
    let mut tally = Tally::default();
    for (lock, spin) in [(Locks::ROTATION_X, [0.0, 2.0, 3.0]), (Locks::ROTATION_Y, [4.0, 0.0, -1.5])] {
        let mut world = weightless::<D3<f32>>();
        let hub = world.add(dynamic(cuboid([0.4, 0.1, 0.25]), [0.0; 3]).locks(lock).angular_velocity(spin)).unwrap();
        let load = world.add(dynamic(cube(0.15), [0.7, 0.2, 0.1])).unwrap();
        world.join(hub, load, FixedJoint::new([0.4, 0.1, 0.0])).unwrap();
        let start = totals(&world).2;
        tally.check(worst(&mut world, 600, |world| totals(world).2 / start), 1.01, spin);
    }
    tally.finish();
}

in_2d_and_3d!(
    a_small_ball_on_a_long_lever_stops_at_its_limit,
    a_spring_on_a_long_lever_gains_no_energy,
    a_spring_that_is_tuned_anew_under_a_load_keeps_its_frequency,
    a_point_mass_swings_as_a_simple_pendulum,
    a_jointed_body_that_is_teleported_comes_back_slowly,
    a_hinge_that_is_turned_by_a_teleport_reads_within_its_limits,
);
