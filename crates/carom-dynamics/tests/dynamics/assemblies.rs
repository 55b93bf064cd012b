//! A body or a joint is given its motion along with all that hangs on it.

use crate::dice::*;
use crate::stage::*;
use carom_dynamics::{HingeJoint, JointId, SliderJoint, Spring, WheelJoint};

/// A chassis and two wheels.
fn car<S: Dim>(world: &mut World<S>) -> ([BodyId; 3], [JointId<WheelJoint<S>>; 2]) {
    let chassis = world.add(dynamic(cuboid([1.5, 0.2, 0.6]), [0.0, 1.0, 0.0])).unwrap();
    let wheels = [-1.0, 1.0].map(|x| world.add(dynamic(ball(0.4), [x, 0.4, 0.0])).unwrap());
    let axles = [0, 1].map(|it| world.join(chassis, wheels[it], S::wheel([[-1.0, 1.0][it], 0.4, 0.0])).unwrap());
    ([chassis, wheels[0], wheels[1]], axles)
}

/// A base, and three links of 1 m along x on hinges.
fn arm<S: Dim>(world: &mut World<S>) -> ([BodyId; 4], [JointId<HingeJoint<S>>; 3]) {
    let base = world.add(Body::fixed()).unwrap();
    let [a, b, c] = [0.5, 1.5, 2.5].map(|x| world.add(dynamic(cuboid([0.4, 0.05, 0.05]), [x, 0.0, 0.0])).unwrap());
    let hinge = |(from, to, x)| world.join(from, to, S::hinge([x, 0.0, 0.0]).limits(-8.0..=8.0)).unwrap();
    ([base, a, b, c], [(base, a, 0.0), (a, b, 1.0), (b, c, 2.0)].map(hinge))
}

#[track_caller]
fn assert_at<S: Dim>(found: S::Vector, expected: [f32; 3]) {
    assert_near((found - S::vector(expected)).length(), 0.0, 1e-4);
}

fn a_car_is_moved_and_launched_as_a_whole<S: Dim>() {
    let mut world = weightless::<S>();
    let ([chassis, rear, front], [axle, _]) = car(&mut world);
    world.joint_mut(axle).unwrap().set_speed(7.0).unwrap();
    let upended = Pose::new(S::vector([30.0, 5.0, 0.0]), S::about([0.0, 0.0, std::f32::consts::FRAC_PI_2]));
    world.edit(chassis).set_assembly_pose(upended).unwrap();
    assert_at::<S>(world.get(rear).position(), [30.6, 4.0, 0.0]);

    world.edit(chassis).set_assembly_velocity(S::vector([3.0, 0.0, 0.0]), S::spin([0.0, 0.0, 2.0])).unwrap();
    assert_at::<S>(world.get(front).velocity(), [1.0, 1.2, 0.0]);
    assert_near(world.joint(axle).unwrap().speed(), 7.0, 1e-4);

    world.edit(chassis).set_assembly_velocity(S::vector([3.0, 0.0, 0.0]), S::spin([0.0; 3])).unwrap();
    world.run(60);
    assert_near((world.get(front).position() - S::vector([33.6, 6.0, 0.0])).length(), 0.0, 0.001);
}

fn a_hinge_turns_all_that_hangs_on_it<S: Dim>() {
    let mut world = weightless::<S>();
    let ([_, upper, _, hand], [_, elbow, wrist]) = arm(&mut world);
    let angle = 2.5 * std::f32::consts::PI;
    world.joint_mut(elbow).unwrap().set_angle(angle).unwrap();
    world.run(5);
    assert_at::<S>(world.get(upper).position(), [0.5, 0.0, 0.0]);
    assert_at::<S>(world.get(hand).position(), [1.0, 1.5, 0.0]);
    assert_near(world.joint(elbow).unwrap().angle(), angle, 1e-4);

    world.joint_mut(elbow).unwrap().set_speed(2.0).unwrap();
    assert_at::<S>(world.get(hand).velocity(), [-3.0, 0.0, 0.0]);
    assert_near(world.joint(wrist).unwrap().speed(), 0.0, 1e-5);

    world.joint_mut(elbow).unwrap().set_relative_pose(Pose::IDENTITY).unwrap();
    world.joint_mut(elbow).unwrap().set_relative_velocity(S::Vector::ZERO, S::spin([0.0; 3])).unwrap();
    assert_at::<S>(world.get(hand).position(), [2.5, 0.0, 0.0]);
    assert_at::<S>(world.get(hand).velocity(), [0.0; 3]);
}

fn a_slider_whose_second_body_is_fixed_moves_the_first<S: Dim>() {
    let mut world = weightless::<S>();
    let (rail, ([chassis, rear, _], _)) = (world.add(Body::fixed()).unwrap(), car(&mut world));
    let slider = world.join(chassis, rail, SliderJoint::new(S::Vector::ZERO, S::vector([1.0, 0.0, 0.0]))).unwrap();
    world.joint_mut(slider).unwrap().set_position(2.0).unwrap();
    world.joint_mut(slider).unwrap().set_speed(0.5).unwrap();
    assert_at::<S>(world.get(rear).position(), [-3.0, 0.4, 0.0]);
    assert_at::<S>(world.get(rear).velocity(), [-0.5, 0.0, 0.0]);
}

fn a_motion_that_cannot_be_had_is_refused_and_changes_nothing<S: Dim>() {
    let mut world = weightless::<S>();
    let ([base, .., hand], [shoulder, elbow, _]) = arm(&mut world);
    let state = |world: &World<S>| world.bodies().map(|body| (body.pose(), body.velocity())).collect::<Vec<_>>();
    let before = state(&world);
    assert!(world.joint_mut(elbow).unwrap().set_angle(9.5).unwrap_err().to_string().contains("9.5"));
    assert!(world.joint_mut(elbow).unwrap().set_speed(f32::NAN).unwrap_err().to_string().contains("NaN"));
    assert!(world.edit(base).set_assembly_pose(pose::<S>([f32::INFINITY, 0.0, 0.0])).is_err());
    // That is in range for the first link, but not for the last.
    assert!(world.joint_mut(shoulder).unwrap().set_speed(9e14).is_err());

    world.join(hand, base, S::hinge([3.0, 0.0, 0.0])).unwrap();
    assert!(matches!(world.joint_mut(elbow).unwrap().set_angle(1.0), Err(WorldError::HeldJoint(_))));
    assert!(matches!(world.edit(hand).set_assembly_pose(Pose::IDENTITY), Err(WorldError::HeldJoint(_))));
    assert_eq!(state(&world), before);
}

fn an_assembly_is_not_set_turning_against_a_lock<S: Dim>() {
    let mut world = weightless::<S>();
    let ([.., forearm, hand], [_, elbow, _]) = arm(&mut world);
    world.edit(hand).set_locks(Locks::ROTATION_Z).unwrap();
    assert!(world.joint_mut(elbow).unwrap().set_speed(2.0).unwrap_err().to_string().contains("locks"));
    assert_at::<S>(world.get(forearm).velocity(), [0.0; 3]);
}

/// As a planner does.
fn an_arm_that_is_posed_again_and_again_stays_closed<S: Dim>() {
    let (mut world, mut dice) = (weightless::<S>(), Dice::new(5));
    let ([.., hand], hinges) = arm(&mut world);
    for hinge in hinges.into_iter().cycle().take(6000) {
        world.joint_mut(hinge).unwrap().set_angle(dice.between(-3.0, 3.0)).unwrap();
    }
    hinges.into_iter().for_each(|hinge| world.joint_mut(hinge).unwrap().set_angle(0.0).unwrap());
    assert_at::<S>(world.get(hand).position(), [2.5, 0.0, 0.0]);
}

/// The spring is tuned to the light wheel, so its load draws it far.
fn a_loaded_spring_goes_on_as_before_when_all_is_teleported<S: Dim>() {
    for (hertz, mass, is_whole) in [(9.0, 400.0, true), (9.0, 400.0, false), (4.0, 150.0, true), (14.0, 900.0, false)] {
        let swing = |way: S::Vector| {
            let mut world = World::new(sleepless::<S>()).unwrap();
            let parts =
                [Body::fixed(), dynamic(ball(0.2), [0.0; 3]).mass(1.0), dynamic(ball(0.2), [0.0; 3]).mass(mass)];
            let bodies @ [frame, wheel, load] = parts.map(|body| world.add(body).unwrap());
            world.join(frame, wheel, S::wheel([0.0; 3]).spring(Spring::new(hertz, 0.5))).unwrap();
            S::pin(&mut world, [wheel, load], [0.0; 3]).unwrap();
            world.run(45);
            for body in bodies.into_iter().take(if is_whole { 1 } else { 3 }).filter(|_| way != Vector::ZERO) {
                let (mut pose, mut body) = (world.get(body).pose(), world.edit(body));
                pose.position += way;
                if is_whole { body.set_assembly_pose(pose) } else { body.set_position(pose.position) }.unwrap();
            }
            world.run(20);
            world.height(load) - way[1]
        };
        assert_near(swing(S::vector([7.0, 3.0, -2.0])), swing(Vector::ZERO), 0.005);
    }
}

in_2d_and_3d!(
    a_loaded_spring_goes_on_as_before_when_all_is_teleported,
    a_car_is_moved_and_launched_as_a_whole,
    a_hinge_turns_all_that_hangs_on_it,
    an_assembly_is_not_set_turning_against_a_lock,
    an_arm_that_is_posed_again_and_again_stays_closed,
    a_slider_whose_second_body_is_fixed_moves_the_first,
    a_motion_that_cannot_be_had_is_refused_and_changes_nothing,
);
