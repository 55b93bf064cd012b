//! Each law is silent on a motion that mechanics allows, and speaks up just past its bound.

use std::f32::consts::TAU;

use carom_math::d3::*;
use carom_scenes::Dimension::{self, Three, Two};
use carom_scenes::random::{Axis, Body, Change, Cue, Edit, JointKind, Kind, Motor, Role, Script, Spring, TWIST};
use carom_scenes::{Geometry, Motion};
use carom_soak::CAROM;

use crate::props::{GRAVITY, broken, cube_aloft, cube_at, cube_on, cuboid, scripted};

const BOTH: [Dimension; 2] = [Two, Three];

/// A free fall, in which the speed is too high by `share`.
fn fall(time: f32, motion: &mut Motion, share: f32) {
    motion.position[1] -= 0.5 * GRAVITY * time * time;
    motion.velocity[1] = -GRAVITY * time * (1.0 + share);
}

/// The same in a room that moves as the body started.
fn ride(time: f32, motion: &mut Motion, share: f32) {
    let rise = motion.velocity[1];
    motion.position = (Vec3::from(motion.position) + Vec3::from(motion.velocity) * time).into();
    fall(time, motion, share);
    motion.velocity[1] += rise;
}

fn turn(motion: &mut Motion, axis: Vec3, angle: f32) {
    motion.rotation = Quat::from_axis_angle(axis, angle).to_array();
}

#[test]
fn energy_may_be_converted_but_not_made() {
    for scenario in BOTH.map(cube_aloft) {
        // The fall of 5 m and the cube's own reach are at stake, and the energy goes with the square of the speed.
        assert_eq!(broken(scripted!(|time, it| fall(time, it, 0.005)), &scenario), "");
        assert_eq!(broken(scripted!(|time, it| fall(time, it, 0.02)), &scenario), "energy");
        assert_eq!(broken(scripted!(|time, it| fall(time, it, 0.1)), &scenario), "energy!");
        assert_eq!(broken(scripted!(|_, it| it.spin[2] = 5.0), &scenario), "energy!");
    }
}

#[test]
fn a_motor_gives_its_force_times_the_way_that_it_drives() {
    // 2 N speed up 1 kg by 2 m/s².
    let pushed = scripted!(|time, it| (it.position[0], it.velocity[0]) = (time * time, 2.0 * time));
    for (speed, max_force, verdict) in
        [(9.0, 2.0, ""), (9.0, 0.5, "energy!"), (-9.0, 2.0, "energy!"), (0.0, 2.0, "energy!")]
    {
        let axis = Axis { motor: Some(Motor { target: None, speed, max_force }), ..Axis::FREE };
        assert_eq!(broken(pushed, &cube_on(Three, JointKind::Slider, 0, axis)), verdict, "{speed} {max_force}");
    }
}

#[test]
fn a_motor_is_credited_with_over_half_a_turn_in_a_step() {
    // The cube's inertia is 1/6 kg m², so 20 N m speed it up by 120 rad/s².
    let spun = scripted!(|time, it| {
        turn(it, Vec3::Z, 200.0 * time + 60.0 * time * time);
        it.spin[2] = 200.0 + 120.0 * time;
    });
    for (max_force, verdict) in [(20.0, ""), (10.0, "energy!")] {
        let axis = Axis { motor: Some(Motor { target: None, speed: 400.0, max_force }), ..Axis::FREE };
        let mut scenario = cube_on(Two, JointKind::Hinge, TWIST, axis);
        scenario.bodies[1].spin.z = 200.0;
        assert_eq!(broken(spun, &scenario), verdict);
    }
}

#[test]
fn a_wound_spring_gives_what_it_holds() {
    let swung = scripted!(|time, it| {
        let (sin, cos) = libm::sincosf(TAU * time);
        (it.position[0], it.velocity[0]) = (1.0 - cos, TAU * sin);
    });
    for dimension in BOTH {
        for (hertz, verdict) in [(1.0, ""), (0.8, "energy!")] {
            let axis = Axis { spring: Some(Spring { hertz, damping_ratio: 0.0, rest: 1.0 }), ..Axis::FREE };
            assert_eq!(broken(swung, &cube_on(dimension, JointKind::Slider, 0, axis)), verdict);
        }
    }
}

#[test]
fn a_spring_on_a_lever_holds_what_swings_the_whole_lever() {
    for dimension in BOTH {
        let spring = Some(Spring { hertz: 1.0, damping_ratio: 0.0, rest: 1.0 });
        let mut scenario = cube_on(dimension, JointKind::Hinge, TWIST, Axis { spring, ..Axis::FREE });
        scenario.joints[0].frames.iter_mut().for_each(|frame| frame.position.y += 1.0);
        scenario.gravity = 0.0;
        assert_eq!(broken(CAROM, &scenario), "");
    }
}

#[test]
fn edits_may_add_energy() {
    let larger = Change::Shape(Geometry::Cuboid { half_extents: [0.8; 3] });
    let changes = [Change::Teleport([3.0, 4.0, 0.0].into()), Change::Mass(50.0), larger, Change::Kind(Kind::Fixed)];
    for dimension in BOTH {
        let mut scenario = cube_at(dimension, 0.5);
        let changes = changes.iter().cloned().chain([Change::Kind(Kind::Dynamic)]);
        scenario.edits = changes.zip(1..).map(|(change, n)| Edit { time: 0.1 * n as f32, body: 1, change }).collect();
        assert_eq!(broken(CAROM, &scenario), "");
    }
}

#[test]
fn a_gain_goes_with_the_mass_that_an_edit_takes() {
    // This gain is within the bound of the heavy cube, and many times all that is at stake for the light one.
    let mut scenario = cube_aloft(Three);
    scenario.edits.push(Edit { time: 0.5, body: 1, change: Change::Mass(0.001) });
    assert_eq!(broken(scripted!(|time, it| fall(time, it, 0.005)), &scenario), "");
    assert_eq!(broken(scripted!(|time, it| fall(time, it, 0.1)), &scenario), "energy!");
}

#[test]
fn a_teleport_into_a_solid_is_left_out() {
    let mut scenario = cube_at(Three, 0.5);
    scenario.edits.push(Edit { time: 0.0, body: 1, change: Change::Teleport([0.0, 0.2, 0.0].into()) });
    assert_eq!(broken(scripted!(|_, _| {}), &scenario), "");
}

#[test]
fn nothing_may_leave_its_room_or_be_lost() {
    for mut scenario in BOTH.map(|dimension| cube_at(dimension, 0.5)) {
        assert_eq!(broken(scripted!(|_, it| it.position[0] = 49.0), &scenario), "");
        assert_eq!(broken(scripted!(|_, it| it.position[0] = 52.0), &scenario), "inside!");
        assert_eq!(broken(scripted!(|_, it| it.velocity[0] = f32::NAN), &scenario), "inside!");

        let rows = if scenario.dimension == Two { 1 } else { 2 };
        scenario.bodies[0].geometry = Geometry::surface(&vec![0.5; 2 * rows], 2, 100.0);
        scenario.room = None;
        assert_eq!(broken(scripted!(|_, _| {}), &scenario), "");
        assert_eq!(broken(scripted!(|_, it| it.position[1] = -2.0), &scenario), "inside!");
    }
}

#[test]
fn a_body_may_go_round_a_solid_but_not_through() {
    for mut scenario in BOTH.map(cube_aloft) {
        scenario.bodies.push(cuboid(Kind::Fixed, [0.05, 8.0, 8.0], [1.0, 10.0, 0.0]));
        assert_eq!(broken(scripted!(|time, it| it.position[0] = 2.0 * time), &scenario), "inside");
        assert_eq!(broken(scripted!(|_, it| it.position[0] = 2.0), &scenario), "inside");
        // In and back out on the same side.
        assert_eq!(broken(scripted!(|time, it| it.position[0] = 4.1 * time * (1.0 - time)), &scenario), "");

        // Near the edge it may have gone round within one step, unless it was seen on its way.
        scenario.bodies[2].pose.position.y = 17.9;
        assert_eq!(broken(scripted!(|_, it| it.position[0] = 2.0), &scenario), "");
        assert_eq!(broken(scripted!(|time, it| it.position[0] = 2.0 * time), &scenario), "inside");
        scenario.bodies[2].pose.position.y = 10.0;
        scenario.bodies[2].role = Role::Wall;
        assert_eq!(broken(scripted!(|_, it| it.position[0] = 2.0), &scenario), "inside!");
    }
}

#[test]
fn a_fast_body_may_bounce_round_a_solid_but_not_fly_straight_through() {
    for mut scenario in BOTH.map(cube_aloft) {
        // At 480 m/s a step is 8 m long, which is enough for the way round a plate of 6 m.
        scenario.bodies.push(cuboid(Kind::Fixed, [0.05, 3.0, 3.0], [1.0, 10.0, 0.0]));
        (scenario.bodies[1].velocity.x, scenario.duration) = (480.0, 0.01);
        let round = scripted!(|_, it| it.position[0] = 2.0);
        assert_eq!(broken(round, &scenario), "");
        assert_eq!(broken(scripted!(|time, it| it.position[0] = 480.0 * time), &scenario), "inside");
        scenario.bodies[2].role = Role::Partition;
        assert_eq!(broken(round, &scenario), "inside!");
    }
}

#[test]
fn a_vessel_keeps_its_cargo_in_and_all_else_out() {
    for mut scenario in BOTH.map(cube_aloft) {
        let geometry = Geometry::HollowCuboid { half_extents: [3.0; 3] };
        scenario.bodies.push(Body { role: Role::Vessel, geometry, ..cuboid(Kind::Fixed, [3.0; 3], [0.0, 10.0, 0.0]) });
        let [within, beyond] = [scripted!(|_, it| it.position[0] = 2.0), scripted!(|_, it| it.position[0] = 4.0)];
        assert_eq!([within, beyond].map(|it| broken(it, &scenario)), ["", "inside!"]);
        scenario.bodies[1].pose.position.x = 6.0;
        assert_eq!([within, beyond].map(|it| broken(it, &scenario)), ["inside!", ""]);
    }
}

#[test]
fn a_moving_room_is_judged_from_within() {
    for mut scenario in BOTH.map(cube_aloft) {
        scenario.bodies[0].kind = Kind::Kinematic;
        scenario.bodies.iter_mut().for_each(|body| body.velocity = Vec3::new(200.0, 50.0, 0.0));
        assert_eq!(broken(scripted!(|time, it| ride(time, it, 0.005)), &scenario), "");
        // Seen from the ground, this one loses energy.
        assert_eq!(broken(scripted!(|time, it| ride(time, it, 0.1)), &scenario), "energy!");
        assert!(broken(scripted!(|_, it| it.position = [0.0, 10.0, 0.0]), &scenario).contains("inside!"));
    }
}

#[test]
fn a_joint_may_open_by_2_percent_of_its_body_or_by_5_mm() {
    // The ball around the cube is 1.73 m wide.
    let mut scenario = cube_on(Three, JointKind::Slider, 0, Axis::between(-1.0, 1.0));
    assert_eq!(broken(scripted!(|_, it| it.position = [1.03, 5.0, 0.0]), &scenario), "");
    assert_eq!(broken(scripted!(|_, it| it.position = [1.04, 5.0, 0.0]), &scenario), "closed");
    assert_eq!(broken(scripted!(|_, it| it.position[2] = 0.04), &scenario), "closed");
    scenario.bodies[1].geometry = Geometry::Ball { radius: 0.01 };
    assert_eq!(broken(scripted!(|_, it| it.position[2] = 0.004), &scenario), "");
    assert_eq!(broken(scripted!(|_, it| it.position[2] = 0.006), &scenario), "closed");
}

#[test]
fn a_hinge_turns_about_its_axis_and_within_its_limits() {
    let [flat, solid] = BOTH.map(|it| cube_on(it, JointKind::Hinge, TWIST, Axis::between(-0.5, 2.0)));
    assert_eq!(broken(scripted!(|_, it| turn(it, Vec3::X, 2.03)), &solid), "");
    assert_eq!(broken(scripted!(|_, it| turn(it, Vec3::X, 2.05)), &solid), "closed");
    assert_eq!(broken(scripted!(|_, it| turn(it, Vec3::Z, 0.05)), &solid), "closed");
    assert_eq!(broken(scripted!(|_, it| turn(it, Vec3::Z, 2.03)), &flat), "");
    assert_eq!(broken(scripted!(|_, it| turn(it, Vec3::Z, -0.55)), &flat), "closed");
}

#[test]
fn a_torn_joint_may_stay_open_but_not_fire_its_body_off() {
    let mut scenario = cube_on(Three, JointKind::Weld, 0, Axis::LOCKED);
    scenario.edits.push(Edit { time: 0.1, body: 1, change: Change::Tear(Vec3::X * 10.0) });
    assert_eq!(broken(scripted!(|time, it| it.velocity[0] = if time > 0.2 { -25.0 } else { 0.1 }), &scenario), "");
    assert_eq!(
        broken(scripted!(|time, it| it.velocity[0] = if time > 0.2 { -50.0 } else { 0.1 }), &scenario),
        "energy!"
    );
}

#[test]
fn a_body_at_rest_may_sink_by_2_percent_and_one_in_motion_by_more() {
    for scenario in BOTH.map(|dimension| cube_at(dimension, 0.5)) {
        assert_eq!(broken(scripted!(|_, it| it.position[1] = 0.481), &scenario), "");
        assert_eq!(broken(scripted!(|_, it| it.position[1] = 0.479), &scenario), "rigid");
        assert_eq!(broken(scripted!(|time, it| it.position[1] = (0.3 + 0.4 * time).at_most(0.5)), &scenario), "");
    }
}

#[test]
fn a_crate_has_to_fall_asleep_unless_it_can_roll_or_slide_or_is_stirred() {
    let trembling = scripted!(|_, it| it.velocity[0] = 0.01);
    for scenario in BOTH.map(|dimension| cube_at(dimension, 0.5)) {
        assert_eq!(broken(trembling, &scenario), "rest");
        assert_eq!(broken(scripted!(|time, it| it.velocity[0] = if time < 20.0 { 0.01 } else { 0.0 }), &scenario), "");

        let [mut round, mut slippery, mut stirred, mut apart] = [(); 4].map(|()| scenario.clone());
        round.bodies[1].geometry = Geometry::Ball { radius: 0.5 };
        slippery.bodies[0].material.friction = 0.0;
        for (scenario, x) in [(&mut stirred, 1.01), (&mut apart, 3.0)] {
            let mut ball = cuboid(Kind::Dynamic, [0.5; 3], [x, 0.5, 0.0]);
            (ball.geometry, ball.spin) = (Geometry::Ball { radius: 0.5 }, Vec3::Z * 0.1);
            scenario.bodies.push(ball);
        }
        assert_eq!([round, slippery, stirred, apart].map(|it| broken(trembling, &it)), ["", "", "", "rest"]);
    }
}

/// A character 1.8 m high that stands at `x`, may walk at 1 m/s, and pushes with this force.
fn character(x: f32, push_force: f32) -> Body {
    let cues = vec![Cue { time: 0.0, goal: Vec3::X * x, speed: 1.0, jump: 0.0 }];
    let script = Some(Script::Walk { push_force, gap: 0.01, cues });
    Body { mass: 80.0, script, ..cuboid(Kind::Kinematic, [0.3, 0.9, 0.3], [x, 0.91, 0.0]) }
}

#[test]
fn a_character_gives_its_force_times_its_way_to_what_is_near() {
    // The cube of 100 kg has 50 J after 0.1 s, in which the character can walk 0.1 m.
    let shoved = scripted!(|time, it| it.velocity[0] = (10.0 * time).at_most(1.0));
    for (x, push_force, verdict) in [(-0.81, 1000.0, ""), (-3.0, 1000.0, "energy")] {
        let mut scenario = cube_at(Three, 0.5);
        scenario.bodies[1].mass = 100.0;
        scenario.bodies.push(character(x, push_force));
        assert_eq!(broken(shoved, &scenario), verdict, "{x} {push_force}");
    }
}

#[test]
fn a_character_is_neither_flung_nor_lost() {
    for mut scenario in BOTH.map(|dimension| cube_at(dimension, 0.5)) {
        scenario.bodies[1] = character(0.0, 1000.0);
        assert_eq!(broken(scripted!(|time, it| it.position[0] = time), &scenario), "");
        assert_eq!(broken(scripted!(|time, it| it.position[0] = 9.0 * time), &scenario), "energy!");
        assert_eq!(broken(scripted!(|time, it| it.position[1] -= 9.0 * time), &scenario), "inside!");
    }
}
