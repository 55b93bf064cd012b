//! Frames of any length.

use crate::stage::*;
use carom_dynamics::Clock;

fn uneven_frames_make_the_same_world_and_the_same_events<S: Dim>() {
    let mut stepped = world_with_floor::<S>();
    stepped.add(dynamic(Collider::new(ball(0.5)).restitution(0.8), [0.0, 1.0, 0.0])).unwrap();
    let (mut world, mut clock, mut impacts) = (stepped.clone(), Clock::default(), Vec::new());
    for frame in [0.003, 0.05, 0.0, 0.017, 0.1, 0.03].into_iter().cycle().take(60) {
        clock.advance(&mut world, frame).unwrap();
        impacts.extend_from_slice(world.events().impacts());
    }
    assert_eq!(world.steps(), 120);
    assert!(impacts.len() > 2 && impacts == stepped.gather(120, Events::impacts));
    assert_eq!(world.checksum(), stepped.checksum());
}

fn a_force_of_every_frame_gives_the_same_speed_at_any_frame_rate<S: Dim>() {
    for rate in [20u8, 60, 144] {
        let (mut world, mut clock) = (weightless::<S>(), Clock::default());
        let id = world.add(dynamic(cube(0.5), [0.0; 3])).unwrap();
        for _ in 0..rate {
            world.edit(id).apply_force(S::vector([2000.0, 0.0, 0.0])).unwrap();
            clock.advance(&mut world, 1.0 / f32::from(rate)).unwrap();
        }
        assert_near(world.get(id).velocity()[0], 2.0, 1e-4);
    }
}

fn a_target_is_reached_evenly_over_the_steps_of_a_frame<S: Dim>() {
    let (mut world, mut clock) = (World::<S>::default(), Clock::default());
    let id = world.add(Body::kinematic()).unwrap();
    world.edit(id).move_to(pose([0.3, 0.0, 0.0])).unwrap();
    assert_eq!([0.0, 3.0 * DT].map(|frame| clock.advance(&mut world, frame).unwrap()), [0, 3]);
    assert_eq!(world.get(id).position()[0], 0.3);
    assert_near(world.get(id).previous_pose().position[0], 0.2, 1e-6);
}

fn a_long_frame_is_cut_short_and_a_bad_one_refused<S: Dim>() {
    let (mut world, mut clock) = (World::<S>::default(), Clock::new(0.01).unwrap().with_max_steps(3).unwrap());
    assert_eq!([1.005, 0.0, 1e15].map(|frame| clock.advance(&mut world, frame).unwrap()), [3, 0, 3]);
    assert!([-0.1, f32::NAN, f32::INFINITY].iter().all(|&frame| clock.advance(&mut world, frame).is_err()));
    assert!(world.steps() == 6 && clock.dropped() > 0.9e15 && clock.advance(&mut world, 0.0) == Ok(0));
    assert!(Clock::<S>::new(0.0).is_err() && clock.with_max_steps(0).is_err());
}

fn drawn_poses_move_evenly_and_a_teleport_is_not_blended<S: Dim>() {
    let (mut world, mut clock) = (weightless::<S>(), Clock::default());
    let post = world.add(fixed(cube(0.5), [0.0, 9.0, 0.0])).unwrap();
    let id = world.add(kinematic(ball(0.5), [0.0; 3]).velocity(S::vector([6.0, 0.0, 0.0])).user_data(3)).unwrap();
    let mut frame = |world: &mut World<S>, seconds| {
        clock.advance(world, seconds).unwrap();
        clock.poses(world).map(|drawn| (drawn.body, drawn.pose.position[0])).collect::<Vec<_>>()
    };
    frame(&mut world, DT);
    for number in 1..20u8 {
        let [(body, x)] = frame(&mut world, 0.007)[..] else { panic!() };
        assert_eq!(body, id);
        assert_near(x, 6.0 * 0.007 * f32::from(number), 1e-5);
    }
    [post, id].into_iter().for_each(|body| world.edit(body).set_position(S::vector([50.0, 0.0, 0.0])).unwrap());
    assert_eq!(frame(&mut world, 0.0), [(post, 50.0), (id, 50.0)]);
    frame(&mut world, DT);
    world.edit(id).set_velocity(S::Vector::ZERO).unwrap();
    assert_eq!(frame(&mut world, 3.0 * DT), [(id, world.get(id).position()[0])]);
    assert_eq!(frame(&mut world, DT), []);
}

fn a_force_from_after_a_step_acts_in_the_next_one_alone<S: Dim>() {
    let (mut world, mut clock) = (weightless::<S>(), Clock::default());
    let id = world.add(dynamic(cube(0.5), [0.0; 3])).unwrap();
    for steps in [1.0, 0.0, 3.0, 0.0, 0.0, 7.0] {
        clock
            .advance_with(&mut world, steps * DT, |world| world.edit(id).apply_force(S::vector([6000.0, 0.0, 0.0])))
            .unwrap();
    }
    assert_near(world.get(id).velocity()[0], 1.0, 1e-5);
}

in_2d_and_3d!(
    a_force_from_after_a_step_acts_in_the_next_one_alone,
    uneven_frames_make_the_same_world_and_the_same_events,
    a_force_of_every_frame_gives_the_same_speed_at_any_frame_rate,
    a_target_is_reached_evenly_over_the_steps_of_a_frame,
    a_long_frame_is_cut_short_and_a_bad_one_refused,
    drawn_poses_move_evenly_and_a_teleport_is_not_blended,
);
