//! Each kind of joint against a closed form.

use crate::stage::*;
use carom_dynamics::{BallJoint, DistanceJoint, DragJoint, FixedJoint, GeneralJoint, SliderJoint};
use carom_dynamics::{Freedom, HingeJoint, Joint, JointAxis, JointId, JointKind, Motor, Spring};
use carom_math::{D2, D3};
use std::f32::consts::{PI, TAU};

type Solid = D3<f32>;

/// Adds a body, and joins it to a fixed one at the origin.
fn hung<S: Dim, J: Joint<S>>(world: &mut World<S>, body: Body<S>, joint: J) -> (BodyId, JointId<J>) {
    let (post, id) = (world.add(Body::fixed()).unwrap(), world.add(body).unwrap());
    (id, world.join(post, id, joint).unwrap())
}

/// 1,000 kg, and a sixth of that about each axis.
fn block<S: Dim>(x: f32) -> Body<S> {
    dynamic(cube(0.5), [x, 0.0, 0.0])
}

/// The mean time between the moments at which `value` falls through 0 within ten seconds, and its last peak.
fn period<S: Dim>(world: &mut World<S>, value: impl Fn(&World<S>) -> f32) -> (f32, f32) {
    let (mut crossings, mut last, mut peak) = (Vec::new(), value(world), 0.0f32);
    for step in 0..600u16 {
        world.run(1);
        let now = value(world);
        crossings.extend((last > 0.0 && now <= 0.0).then(|| (f32::from(step) + last / (last - now)) * DT));
        (last, peak) = (now, if step > 480 { peak.at_least(now) } else { 0.0 });
    }
    ((crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32, peak)
}

fn a_motor_stops_a_hinge_at_limits_of_any_number_of_turns<S: Dim>() {
    for (lower, upper) in [(-170f32, 170f32), (-180.0, 180.0), (0.0, 270.0), (-400.0, 400.0)] {
        let hinge = S::hinge([0.0; 3]).limits(lower.to_radians()..=upper.to_radians());
        let (mut world, mut turned) = (weightless::<S>(), 0.0);
        let (id, joint) = hung(&mut world, block(0.0), hinge.motor(Motor::velocity(2.0).max_force(1000.0)));
        for _ in 0..300 {
            world.run(1);
            let step =
                world.get(id).rotation() * world.get(id).previous_pose().rotation.inverse() * S::Vector::along(0, 1.0);
            turned += carom_math::Real::angle_of(step[0], step[1]);
        }
        [turned, world.joint(joint).unwrap().angle()]
            .into_iter()
            .for_each(|it: f32| assert_near(it.to_degrees(), upper, 0.5));
        assert_near(world.joint(joint).unwrap().speed(), 0.0, 0.01);
    }
}

fn a_spring_or_a_motor_takes_a_hinge_to_a_target_past_a_half_turn<S: Dim>() {
    for target in [90f32, 135.0, 179.0, -179.0, 270.0, -700.0].map(f32::to_radians) {
        let (spring, motor) = (Spring::new(2.0, 1.0).target(target), Motor::position(target).max_force(2000.0));
        for hinge in [S::hinge([0.0; 3]).spring(spring), S::hinge([0.0; 3]).motor(motor)] {
            let mut world = weightless::<S>();
            let (id, joint) = hung(&mut world, block(0.0), hinge);
            for _ in 0..300 {
                world.run(1);
                assert!(world.joint(joint).unwrap().angle().abs() < target.abs() + 0.01);
            }
            assert_near(world.joint(joint).unwrap().angle(), target, 0.001);
            assert_near(world.get(id).rotation().angle_between(S::about([0.0, 0.0, target])), 0.0, 0.001);
        }
    }
}

fn a_free_hinge_counts_its_turns_at_any_speed_and_through_edits<S: Dim>() {
    for speed in [5.0, -40.0, 200.0] {
        let mut world = World::<S>::new(sleepless().substeps(16)).unwrap();
        let wheel = dynamic(ball(0.5), [0.0; 3])
            .rotation(S::about([0.0, 0.0, 2.0]))
            .angular_velocity(S::spin([0.0, 0.0, speed]));
        let (_, joint) = hung(&mut world, wheel, S::hinge([0.0; 3]));
        for limits in [None, Some(-1e4..=1e4), None] {
            world.joint_mut(joint).unwrap().set_limits(limits).unwrap();
            world.run(40);
        }
        assert_near(world.joint(joint).unwrap().angle(), 2.0 * speed, 0.01);
    }
}

/// The door's inertia about its hinge is 25 times that about its center.
fn a_spring_keeps_its_frequency_and_its_energy_on_a_long_lever<S: Dim>() {
    let mut world = weightless::<S>();
    let door = block(2.0).velocity(S::vector([0.0, 2.0, 0.0])).angular_velocity(S::spin([0.0, 0.0, 1.0]));
    let (_, joint) = hung(&mut world, door, S::hinge([0.0; 3]).spring(Spring::new(1.0, 0.0)));
    let (period, peak) = period(&mut world, |world| world.joint(joint).unwrap().angle());
    assert_near(period, 1.0, 0.005);
    assert_near(peak * TAU, 1.0, 0.03);
}

fn a_motor_speeds_up_by_its_force_and_holds_a_load_that_it_can<S: Dim>() {
    let mut world = weightless::<S>();
    let (_, joint) = hung(&mut world, block(1.0), S::hinge([0.0; 3]).motor(Motor::velocity(3.0).max_force(3500.0)));
    world.run(30);
    assert_near(world.joint(joint).unwrap().speed(), 1.5, 0.01);
    world.run(60);
    assert_near(world.joint(joint).unwrap().speed(), 3.0, 1e-3);

    for (share, holds) in [(1.05, true), (0.95, false)] {
        let mut world = World::<S>::new(sleepless()).unwrap();
        let (_, joint) =
            hung(&mut world, block(1.0), S::hinge([0.0; 3]).motor(Motor::velocity(0.0).max_force(share * 1000.0 * G)));
        world.run(120);
        let joint = world.joint(joint).unwrap();
        assert_eq!(joint.angle().abs() < 0.001, holds, "{}", joint.angle());
        if holds {
            assert_near((joint.force() - S::vector([0.0, 1000.0 * G, 0.0])).length(), 0.0, 5.0);
            assert_near(S::about_z(joint.torque()), 1000.0 * G, 5.0);
        }
    }
}

fn a_slow_motor_keeps_its_body_awake_until_it_is_there<S: Dim>() {
    let mut world = World::<S>::default();
    let slider = SliderJoint::new(S::Vector::ZERO, S::vector([0.0, 1.0, 0.0])).motor(Motor::position(0.05).speed(0.02));
    let (id, joint) = hung(&mut world, block(0.0), slider);
    world.run(120);
    assert_near(world.joint(joint).unwrap().position(), 0.04, 1e-3);
    world.run(120);
    assert!(world.get(id).is_asleep());
    assert_near(world.height(id), 0.05, 1e-4);
    world.joint_mut(joint).unwrap().set_motor(None).unwrap();
    world.run(30);
    assert!(world.height(id) < -1.0);
}

fn a_slider_starts_at_rest_however_its_bodies_are_turned<S: Dim>() {
    for eighths in 0..8u8 {
        let turned = S::about([1.0, 2.0, 3.0].map(|part| part / 14f32.sqrt() * f32::from(eighths) * PI / 4.0));
        let mut world = weightless::<S>();
        let [a, b] = [block(0.0), block(2.0).rotation(turned)].map(|body| world.add(body).unwrap());
        world.join(a, b, SliderJoint::new(S::Vector::ZERO, S::Vector::along(0, 1.0))).unwrap();
        world.run(120);
        assert_near(world.get(a).position().length() + (world.get(b).position()[0] - 2.0).abs(), 0.0, 1e-4);
        assert_near(world.get(b).rotation().angle_between(turned), 0.0, 1e-4);

        let (mut world, axis) = (
            World::<S>::new(Settings::default().gravity(S::vector([0.0, -10.0, 0.0]))).unwrap(),
            S::vector([0.866_025_4, -0.5, 0.0]),
        );
        let (id, joint) =
            hung(&mut world, block(0.0).rotation(turned), SliderJoint::new(S::Vector::ZERO, axis).limits(-1.0..=4.0));
        for step in 1..=180 {
            world.run(1);
            assert_near(world.get(id).position().reject_from(axis).length(), 0.0, 0.001);
            assert_near(world.get(id).rotation().angle_between(turned), 0.0, 0.001);
            if step == 60 {
                assert_near(world.joint(joint).unwrap().position(), 2.5, 0.02);
            }
        }
        assert_near(world.joint(joint).unwrap().position(), 4.0, 0.005);
    }
}

fn a_fixed_joint_holds_a_small_body_on_a_long_lever<S: Dim>() {
    let mut world = World::<S>::default();
    let (id, joint) = hung(&mut world, dynamic(ball(0.1), [2.0, 0.0, 0.0]), FixedJoint::new(S::Vector::ZERO));
    world.run(120);
    let weight = world.get(id).mass() * G;
    assert_near(world.height(id), 0.0, 0.001);
    assert_near(S::about_z(world.joint(joint).unwrap().torque()) / weight, 2.0, 0.01);

    let (id, _) =
        hung(&mut world, block(9.0), FixedJoint::new(S::vector([9.0, 0.0, 0.0])).spring(Spring::new(2.0, 1.0)));
    world.run(120);
    assert_near(world.height(id), -G / (4.0 * TAU * TAU), 0.001);
}

fn a_rod_swings_a_rope_goes_slack_and_a_spring_bobs<S: Dim>() {
    let (top, below) = (S::Vector::ZERO, |x: f32, y: f32| dynamic(ball::<S>(0.1), [x, y, 0.0]));
    let mut world = World::<S>::new(sleepless()).unwrap();
    let (id, _) = hung(&mut world, below(0.1, -2.0), DistanceJoint::rod(top, S::vector([0.1, -2.0, 0.0])));
    assert_near(period(&mut world, |world| world.get(id).position()[0]).0, TAU * (2.0025 / G).sqrt(), 0.005);

    let mut world = World::<S>::default();
    let thrown = below(0.0, -2.0).velocity(S::vector([0.0, 0.5 * G, 0.0]));
    let (id, rope) = hung(&mut world, thrown, DistanceJoint::rope(top, S::vector([0.0, -2.0, 0.0])));
    world.run(30);
    assert_near(world.joint(rope).unwrap().length(), 2.0 - G / 8.0, 0.02);
    assert_eq!(world.joint(rope).unwrap().force().length(), 0.0);
    world.run(90);
    assert_near(world.joint(rope).unwrap().length(), 2.0, 0.001);
    assert_near(world.joint(rope).unwrap().force()[1] / world.get(id).mass(), G, 0.01);

    let mut world = World::<S>::new(sleepless()).unwrap();
    let (id, _) = hung(
        &mut world,
        below(0.0, -2.0),
        DistanceJoint::sprung(top, S::vector([0.0, -2.0, 0.0]), Spring::new(1.0, 0.0)),
    );
    let sag = G / (TAU * TAU);
    let (period, peak) = period(&mut world, |world| world.height(id) + 2.0 + sag);
    assert_near(period, 1.0, 0.002);
    assert_near(peak / sag, 1.0, 0.03);
}

fn a_car_reaches_the_speed_of_its_wheels_on_springs_that_carry_it<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let chassis = world.add(dynamic(cuboid([1.5, 0.2, 0.8]), [-40.0, 0.9, 0.0]).mass(400.0)).unwrap();
    let places: &[[f32; 2]] =
        if S::DIM == 2 { &[[1.0, 0.0], [-1.0, 0.0]] } else { &[[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] };
    let mount = |&[x, z]: &[f32; 2]| {
        let wheel = world.add(dynamic(ball(0.4), [x - 40.0, 0.4, z]).mass(40.0)).unwrap();
        world.join(chassis, wheel, S::wheel([x - 40.0, 0.4, z])).unwrap()
    };
    let joints: Vec<_> = places.iter().map(mount).collect();
    world.run(240);
    let joint = world.joint(joints[0]).unwrap();
    assert_near(joint.force()[1], -400.0 * G / places.len() as f32, 20.0);
    assert!((0.01..0.1).contains(&joint.travel()), "{}", joint.travel());
    joints
        .iter()
        .for_each(|&joint| world.joint_mut(joint).unwrap().set_motor(Motor::velocity(-20.0).max_force(150.0)).unwrap());
    world.run(480);
    assert_near((world.get(chassis).velocity() - S::vector([8.0, 0.0, 0.0])).length(), 0.0, 0.05);
}

#[test]
fn a_steered_wheel_spins_about_its_turned_axle() {
    let mut world = weightless::<Solid>();
    let (id, joint) = hung(&mut world, block(0.0), Solid::wheel([0.0; 3]).motor(Motor::velocity(10.0)));
    world.joint_mut(joint).unwrap().set_steering(0.6).unwrap();
    world.run(120);
    assert_near(
        (world.get(id).angular_velocity() - Solid::about([0.0, 0.6, 0.0]) * Solid::vector([0.0, 0.0, 10.0])).length(),
        0.0,
        0.01,
    );
    assert_near(world.joint(joint).unwrap().steering(), 0.6, 1e-3);
    assert_near(world.joint(joint).unwrap().angle(), 20.0, 0.05);
}

fn a_drag_follows_its_target_with_no_more_than_its_force<S: Dim>() {
    let mut world = weightless::<S>();
    let (id, joint) = hung(&mut world, block(0.0), DragJoint::new(S::Vector::ZERO).max_force(5000.0));
    world.joint_mut(joint).unwrap().set_target(S::vector([30.0, 40.0, 0.0])).unwrap();
    world.run(60);
    assert_near((world.get(id).velocity() - S::vector([3.0, 4.0, 0.0])).length(), 0.0, 0.01);

    let mut world = World::<S>::default();
    let (id, joint) = hung(&mut world, block(0.0), DragJoint::new(S::vector([0.5, 0.0, 0.0])));
    world.joint_mut(joint).unwrap().set_target(S::vector([2.0, 3.0, 0.0])).unwrap();
    world.run(900);
    assert!(world.get(id).is_asleep());
    assert_near((world.get(id).position() - S::vector([2.0, 2.5 - G / (25.0 * TAU * TAU), 0.0])).length(), 0.0, 0.02);
}

#[test]
fn a_ball_joint_keeps_to_its_cone_and_its_twist() {
    let mut world = World::<Solid>::default();
    let limb = dynamic(cuboid([0.3, 0.05, 0.1]), [0.5, 0.0, 0.0]);
    let (id, joint) = hung(&mut world, limb, BallJoint::new([0.0; 3]).cone(0.5).twist_limits(-0.2..=0.3));
    for step in 0..600 {
        if step % 20 == 0 && step < 300 {
            let kick = if step % 60 == 0 { [9.0, 30.0, -20.0] } else { [-7.0, -10.0, 25.0] };
            world.edit(id).apply_angular_impulse(kick).unwrap();
        }
        world.run(1);
        let (joint, along) = (world.joint(joint).unwrap(), world.get(id).rotation() * Solid::vector([1.0, 0.0, 0.0]));
        assert_near(joint.swing(), along.angle_between(Solid::vector([1.0, 0.0, 0.0])), 1e-3);
        assert!(joint.swing() < 0.53 && (-0.23..0.33).contains(&joint.twist()), "{} {}", joint.swing(), joint.twist());
    }
    world.edit(id).set_damping(5.0).unwrap();
    world.run(180);
    assert_near(world.joint(joint).unwrap().swing(), 0.5, 0.0005);
}

#[test]
fn a_ball_joint_springs_back_and_its_friction_holds() {
    let mut world = weightless::<Solid>();
    let (id, joint) = hung(&mut world, block(1.0), BallJoint::new([0.0; 3]).spring(Spring::new(1.0, 1.0)));
    world.edit(id).apply_angular_impulse([900.0, 5000.0, -3000.0]).unwrap();
    world.run(10);
    assert!(world.joint(joint).unwrap().swing() > 0.2);
    world.run(170);
    assert_near(world.get(id).rotation().angle_between(Rotation::IDENTITY), 0.0, 1e-3);

    world.joint_mut(joint).unwrap().set_spring(None).unwrap();
    world.joint_mut(joint).unwrap().set_friction(11_000.0).unwrap();
    world.set_gravity([0.0, -10.0, 0.0]).unwrap();
    world.run(120);
    assert_near(world.height(id), 0.0, 0.01);
}

#[test]
fn a_general_joint_moves_along_or_about_just_its_free_axis() {
    use JointAxis::*;
    let frame = Pose::<Solid>::new([0.0; 3], Solid::about([0.3, -0.8, 0.5]));
    for (number, axis) in [X, Y, Z, RotationX, RotationY, RotationZ].into_iter().enumerate() {
        let (mut world, along) = (World::<Solid>::default(), frame.rotation * carom_math::Vec3::along(number % 3, 1.0));
        let driven = Freedom::limited(-1.0..=8.0).motor(Motor::velocity(5.0));
        let (id, joint) = hung(&mut world, block(0.0), GeneralJoint::new(frame).axis(axis, driven));
        world.run(120);
        let expected = if number < 3 {
            Pose::new(along * 8.0, Rotation::IDENTITY)
        } else {
            Pose::new([0.0; 3], Solid::about((along * 8.0).to_array()))
        };
        let error = expected.inverse_times(world.get(id).pose());
        assert_near(error.position.length() + error.rotation.angle_between(Rotation::IDENTITY), 0.0, 0.005);
        assert_near(world.joint(joint).unwrap().position(axis).unwrap(), 8.0, 1e-3);
    }
}

#[test]
fn the_swing_of_a_general_joint_has_a_limit_about_each_axis() {
    let mut world = weightless::<Solid>();
    let [y, z] = [0.3, 0.9].map(|most| Freedom::limited(-most..=most));
    let joint = GeneralJoint::new([0.0; 3]).axis(JointAxis::RotationX, Freedom::FREE).axis(JointAxis::RotationY, y);
    let (id, _) = hung(&mut world, block(0.0), joint.axis(JointAxis::RotationZ, z));
    for _ in 0..120 {
        let along = world.get(id).rotation() * Solid::vector([1.0, 0.0, 0.0]);
        world.edit(id).apply_torque(along.cross(Solid::vector([0.0, 2000.0, 2000.0]))).unwrap();
        world.run(1);
    }
    let along = world.get(id).rotation() * Solid::vector([1.0, 0.0, 0.0]);
    assert_near((along - Solid::about([0.0, -0.3, 0.9]) * Solid::vector([1.0, 0.0, 0.0])).length(), 0.0, 0.005);
}

#[test]
fn a_hinge_holds_a_body_that_is_locked_to_its_plane() {
    let mut world = World::<Solid>::new(sleepless()).unwrap();
    let door = dynamic(cuboid([0.5, 0.1, 0.3]), [1.0, 0.0, 0.0]).rotation(Solid::about([0.4, 0.3, 0.2]));
    let door = door.locks(Locks::Z | Locks::ROTATION_X | Locks::ROTATION_Y).damping(2.0);
    let (id, joint) = hung(&mut world, door, Solid::hinge([0.0; 3]).limits(-1.0..=0.0));
    world.run(300);
    assert_near(world.joint(joint).unwrap().angle(), -1.0, 1e-3);
    assert_near(world.get(id).position().length(), 1.0, 1e-3);
    assert_near(world.joint(joint).unwrap().force().length() / world.get(id).mass(), G, 0.1);
}

/// Hinges along one line hold the same axes several times over.
fn a_door_on_three_hinges_and_a_loop_of_four_stay_calm<S: Dim>() {
    let mut world = World::<S>::default();
    let (post, door) = (world.add(Body::fixed()).unwrap(), world.add(block(1.0).damping(1.0)).unwrap());
    [-0.4, 0.0, 0.4].into_iter().for_each(|z| _ = world.join(post, door, S::hinge([0.0, 0.0, z])).unwrap());
    let bar = |half: [f32; 2], [x, y]: [f32; 2]| dynamic(cuboid([half[0], half[1], 0.05]), [x, y, 0.0]).damping(1.0);
    let bars = [bar([0.5, 0.05], [9.5, 0.0]), bar([0.05, 0.4], [10.0, 0.5]), bar([0.5, 0.05], [9.5, 1.0])];
    let [low, side, high] = bars.map(|bar| world.add(bar).unwrap());
    for (a, b, [x, y]) in
        [(post, low, [9.0, 0.0]), (low, side, [10.0, 0.0]), (side, high, [10.0, 1.0]), (high, post, [9.0, 1.0])]
    {
        world.join(a, b, S::hinge([x, y, 0.0]).limits(-1.0..=1.0)).unwrap();
    }
    // The door's swing fades as e^(−t/2), and is under 0.1 mm after 20 s.
    world.run(1200);
    assert_eq!(world.counters().awake, 0);
    assert!(world.joints().all(|joint| joint.relative_pose().position.length() < 0.002));
    assert_near(world.height(door), -1.0, 0.002);
}

fn a_joint_breaks_above_its_load_and_says_so<S: Dim>() {
    for (share, breaks) in [(1.2, false), (0.9, true)] {
        let mut world = World::<S>::default();
        let (hanging, pin) =
            hung(&mut world, block(0.0), S::hinge([0.0, 1.0, 0.0]).break_force(share * 1000.0 * G).user_data(7));
        let (_, weld) =
            hung(&mut world, block(5.0), FixedJoint::new(S::vector([3.0, 0.0, 0.0])).break_torque(share * 2000.0 * G));
        let mut broke = world.gather(60, Events::joints_broke);
        broke.sort_by_key(|event| event.joint);
        assert_eq!(
            (broke.len(), world.joint(pin).is_err(), world.height(hanging) < -1.0),
            (2 * usize::from(breaks), breaks, breaks)
        );
        if breaks {
            assert!(
                broke[0].joint == pin && broke[1].joint == weld && (broke[0].user_data, broke[0].b) == (7, hanging)
            );
            assert!(broke[0].force[1] > 900.0 * G);
        }
    }
}

fn joined_bodies_collide_if_asked_and_once_parted<S: Dim>() {
    let mut world = World::<S>::default();
    let (floor, id) = (world.add(fixed(slab(50.0), [0.0, -0.5, 0.0])).unwrap(), world.add(block(0.0)).unwrap());
    let joint = world
        .join(floor, id, SliderJoint::new(S::Vector::ZERO, S::Vector::along(1, 1.0)).limits(-0.2..=0.0).collides(true))
        .unwrap();
    world.run(60);
    assert_near(world.height(id), 0.0, SLOP);
    world.joint_mut(joint).unwrap().set_collides(false);
    world.run(60);
    assert_near(world.height(id), -0.2, SLOP);
    world.remove_joint(joint).unwrap();
    world.run(120);
    assert_near(world.height(id), 0.0, SLOP);
    assert_eq!(world.remove_joint(joint), Err(WorldError::NoSuchJoint(joint.any())));
}

fn a_wheel_tells_how_it_moves_against_its_chassis<S: Dim>() {
    let (mut world, spin) = (weightless::<S>(), S::spin([0.0, 0.0, 3.0]));
    let wheel = block(0.0).velocity(S::vector([0.0, 2.0, 0.0])).angular_velocity(spin);
    let (_, joint) = hung(&mut world, wheel, carom_dynamics::WheelJoint::from_frames(Pose::IDENTITY, Pose::IDENTITY));
    let joint = world.joint(joint).unwrap();
    assert_eq!((joint.relative_velocity(), joint.relative_angular_velocity()), (S::vector([0.0, 2.0, 0.0]), spin));
    assert_near(joint.travel_speed(), 2.0, 1e-6);
}

fn a_joint_obeys_the_frames_and_strengths_that_it_is_given_later<S: Dim>() {
    let mut world = World::<S>::default();
    let [(id, weak), (_, brittle)] =
        [0.0, 5.0].map(|x| hung(&mut world, block(x), FixedJoint::new(S::vector([x - 1.0, 0.0, 0.0]))));
    world.joint_mut(weak).unwrap().set_frames(pose::<S>([0.0, 1.0, 0.0]), Pose::IDENTITY).unwrap();
    world.run(60);
    assert_near(world.height(id), 1.0, SLOP);

    // Each carries 1,000 kg, and the second on a lever of 1 m.
    world.joint_mut(weak).unwrap().set_break_force(900.0 * G).unwrap();
    world.joint_mut(brittle).unwrap().set_break_torque(900.0 * G).unwrap();
    world.run(5);
    assert_eq!(world.joints().count(), 0);

    let (id, hand) = hung(&mut world, block(10.0), DragJoint::new(S::vector([10.0, 0.0, 0.0])));
    world.joint_mut(hand).unwrap().set_max_force(500.0 * G).unwrap();
    world.run(60);
    assert_near(world.height(id), -G / 4.0, 0.2);
}

#[test]
fn a_cone_that_is_set_later_holds_a_limb() {
    let mut world = World::<Solid>::default();
    let (_, joint) = hung(&mut world, block(1.0), BallJoint::new([0.0; 3]));
    world.joint_mut(joint).unwrap().set_cone(0.3).unwrap();
    world.run(60);
    assert_near(world.joint(joint).unwrap().swing(), 0.3, 0.01);
}

fn frames_on_the_bodies_pull_them_into_place<S: Dim>() {
    let (mut world, frame) = (weightless::<S>(), Pose::new(S::vector([1.0, 2.0, 3.0]), S::about([0.4, 0.5, 0.6])));
    let (id, joint) = hung(&mut world, block(0.0), FixedJoint::from_frames(frame, pose::<S>([0.5, 0.0, 0.0])));
    world.run(60);
    assert_near((world.get(id).position() - frame.transform_point(S::vector([-0.5, 0.0, 0.0]))).length(), 0.0, 1e-3);
    assert_near(world.get(id).velocity().length() + world.get(id).angular_velocity().length(), 0.0, 0.01);
    let any = world.get(id).joints().next().unwrap();
    assert!(any.id() == joint && any.kind() == JointKind::Fixed && any.downcast::<HingeJoint<S>>().is_none());
    world.remove(id).unwrap();
    assert_eq!(world.joints().count(), 0);
}

fn a_bad_joint_is_refused_by_its_value<S: Dim>() {
    let mut world = World::<S>::default();
    let (id, hinge) = hung(&mut world, block(0.0), S::hinge([0.0; 3]).limits(0.0..=1.0));
    let (post, zero, x) = (world.bodies().next().unwrap().id(), S::Vector::ZERO, S::Vector::along(0, 1.0));
    let refusals = [
        (world.join(post, id, SliderJoint::new(zero, zero)).map(drop), "axis"),
        (world.join(post, id, SliderJoint::new(zero, x).limits(2.0..=1.5)).map(drop), "2.0..=1.5"),
        (world.join(post, id, S::hinge([0.0; 3]).limits(f32::NAN..=1.0)).map(drop), "NaN"),
        (world.join(post, id, S::hinge([0.0; 3]).spring(Spring::new(-3.0, 1.0))).map(drop), "-3"),
        (world.join(post, id, S::hinge([0.0; 3]).break_force(-4.0)).map(drop), "-4"),
        (world.join(post, id, DistanceJoint::rod(x, x)).map(drop), "length"),
        (world.joint_mut(hinge).unwrap().set_motor(Motor::velocity(1.0).max_force(-5.0)), "-5"),
        (world.joint_mut(hinge).unwrap().set_motor(Motor::velocity(f32::INFINITY)), "inf"),
    ];
    refusals
        .into_iter()
        .for_each(|(refusal, word)| assert!(refusal.clone().unwrap_err().to_string().contains(word), "{refusal:?}"));
    assert_eq!((world.joints().count(), world.joint(hinge).unwrap().motor()), (1, None));
}

#[test]
fn axes_that_cannot_be_are_refused() {
    let mut flat = World::<D2<f32>>::default();
    let [a, b] = [(); 2].map(|()| flat.add(Body::dynamic()).unwrap());
    assert!(flat.join(a, b, GeneralJoint::new([0.0; 2]).axis(JointAxis::Z, Freedom::FREE)).is_err());
    let mut solid = World::<Solid>::default();
    let [a, b] = [(); 2].map(|()| solid.add(Body::dynamic()).unwrap());
    let wide = GeneralJoint::new([0.0; 3])
        .axis(JointAxis::RotationX, Freedom::FREE)
        .axis(JointAxis::RotationY, Freedom::limited(0.0..=4.0));
    assert!(solid.join(a, b, wide).is_err() && solid.join(a, b, BallJoint::new([0.0; 3]).cone(4.0)).is_err());
    assert!(solid.join(a, b, carom_dynamics::d3::WheelJoint::new([0.0; 3], [0.0, 1.0, 0.0], [1.0, 0.2, 0.0])).is_err());
}

in_2d_and_3d!(
    a_door_on_three_hinges_and_a_loop_of_four_stay_calm,
    a_motor_stops_a_hinge_at_limits_of_any_number_of_turns,
    a_spring_or_a_motor_takes_a_hinge_to_a_target_past_a_half_turn,
    a_free_hinge_counts_its_turns_at_any_speed_and_through_edits,
    a_spring_keeps_its_frequency_and_its_energy_on_a_long_lever,
    a_motor_speeds_up_by_its_force_and_holds_a_load_that_it_can,
    a_slow_motor_keeps_its_body_awake_until_it_is_there,
    a_slider_starts_at_rest_however_its_bodies_are_turned,
    a_fixed_joint_holds_a_small_body_on_a_long_lever,
    a_rod_swings_a_rope_goes_slack_and_a_spring_bobs,
    a_car_reaches_the_speed_of_its_wheels_on_springs_that_carry_it,
    a_drag_follows_its_target_with_no_more_than_its_force,
    a_joint_breaks_above_its_load_and_says_so,
    joined_bodies_collide_if_asked_and_once_parted,
    frames_on_the_bodies_pull_them_into_place,
    a_wheel_tells_how_it_moves_against_its_chassis,
    a_joint_obeys_the_frames_and_strengths_that_it_is_given_later,
    a_bad_joint_is_refused_by_its_value,
);
