//! Slow motion goes on: nothing sleeps out of equilibrium or while it coasts, and no drift is rounded away.

use crate::stage::*;

#[track_caller]
fn run_awake<S: Dim>(world: &mut World<S>, id: BodyId, seconds: f32) {
    for step in 0..(seconds / DT) as u32 {
        world.run(1);
        assert!(!world.get(id).is_asleep(), "it sleeps after {step} steps");
    }
}

fn without_gravity<S: Dim>() -> World<S> {
    World::new(Settings::default().gravity(S::Vector::ZERO)).unwrap()
}

fn a_box_slides_back_down_a_gentle_slope_of_ice<S: Dim>() {
    let (pull, speed) = (0.03, 0.06);
    let mut world = world_on(slab::<S>(50.0).friction(0.0), Settings::default().gravity(S::vector([-pull, -G, 0.0])));
    let id = world.add(dynamic(cube(0.2), [0.0, 0.2, 0.0]).velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
    run_awake(&mut world, id, 2.0 * speed / pull);
    assert_near(world.get(id).velocity()[0], -speed, 0.002);
}

fn a_slow_swing_goes_on_and_a_damped_one_sleeps_at_the_bottom<S: Dim>() {
    let mut world = World::<S>::new(Settings::default().gravity(S::vector([0.0, -0.6, 0.0]))).unwrap();
    let (post, bob) = (world.add(Body::fixed()).unwrap(), world.add(dynamic(ball(0.15), [0.04, -1.5, 0.0])).unwrap());
    S::pin(&mut world, [post, bob], [0.0; 3]).unwrap();
    run_awake(&mut world, bob, 25.0);
    world.edit(bob).set_damping(1.0).unwrap();
    world.run(1200);
    assert!(world.get(bob).is_asleep());
    assert_near(world.get(bob).position()[0], 0.0, SLOP);
}

fn a_crate_that_is_just_past_its_balance_tips_over<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let turn = S::about([0.0, 0.0, std::f32::consts::FRAC_PI_4 + 0.003]);
    let center = turn * S::vector([1.0, 1.0, 0.0]);
    let id = world.add(Body::dynamic().position(center).rotation(turn).collider(cube(1.0))).unwrap();
    run_awake(&mut world, id, 2.0);
    world.run(300);
    assert!(world.get(id).is_asleep());
    assert_near(world.height(id), 1.0, SLOP);
}

fn a_ball_rolls_on_at_a_crawl_unless_rolling_is_resisted<S: Dim>() {
    for speed in [0.0008, 0.02] {
        let mut world = world_with_floor::<S>();
        let rolling = dynamic(ball(0.25), [0.0, 0.25, 0.0]).velocity(S::vector([speed, 0.0, 0.0]));
        let id = world.add(rolling.angular_velocity(S::spin([0.0, 0.0, -4.0 * speed]))).unwrap();
        run_awake(&mut world, id, 10.0);
        assert_near(world.get(id).position()[0], 10.0 * speed, 0.1 * speed);

        world.edit(id).apply_angular_impulse(S::spin([0.0, 0.1, 0.0])).unwrap();
        world.edit_collider(id).set_rolling_resistance(0.01).unwrap();
        world.run(120);
        assert!(world.get(id).is_asleep());
    }
}

fn a_plank_coasts_on_rollers<S: Dim>() {
    let (mut world, speed) = (world_with_floor::<S>(), 0.01);
    let plank = dynamic(cuboid([2.0, 0.1, 0.5]), [0.0, 0.5, 0.0]).velocity(S::vector([speed, 0.0, 0.0]));
    let plank = world.add(plank).unwrap();
    for [x, z] in [[-1.0, 0.0], [0.5, 0.3], [1.0, -0.3]] {
        let roller = dynamic(ball(0.2), [x, 0.2, z]).velocity(S::vector([0.5 * speed, 0.0, 0.0]));
        world.add(roller.angular_velocity(S::spin([0.0, 0.0, -2.5 * speed]))).unwrap();
    }
    run_awake(&mut world, plank, 4.0);
}

fn a_wheel_coasts_on_its_axle<S: Dim>() {
    let mut world = World::<S>::default();
    let wheel = dynamic(ball(0.2), [0.0; 3]).angular_velocity(S::spin([0.0, 0.0, 0.004]));
    let (post, wheel) = (world.add(Body::fixed()).unwrap(), world.add(wheel).unwrap());
    let axle = world.join(post, wheel, S::hinge([0.0; 3])).unwrap();
    run_awake(&mut world, wheel, 10.0);
    assert_near(world.joint(axle).unwrap().angle(), 0.04, 0.001);
}

fn a_free_body_sleeps_only_if_it_stands_or_is_damped<S: Dim>() {
    let mut world = without_gravity::<S>();
    let drifting = |y: f32| dynamic(ball(0.5), [0.0, y, 0.0]).velocity(S::vector([1e-5, 0.0, 0.0]));
    let turning = dynamic(ball(0.5), [0.0, 6.0, 0.0]).angular_velocity(S::spin([0.0, 0.0, 1e-5]));
    let ids = [drifting(0.0), turning, drifting(2.0).damping(0.5), dynamic(ball(0.5), [0.0, 4.0, 0.0])];
    let ids = ids.map(|body| world.add(body).unwrap());
    world.run(400);
    assert_eq!(ids.map(|id| world.get(id).is_asleep()), [false, false, true, true]);
}

fn a_tall_tower_sleeps_while_its_contacts_still_give<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let ids = tower(&mut world, 0.0, 14);
    world.run(60);
    assert!(world.get(ids[13]).is_asleep());
}

fn a_drift_of_less_than_a_digit_a_step_adds_up<S: Dim>() {
    // At 3 km `f32` has steps of 0.24 mm, and a step moves the body by 0.05 mm.
    let (mut world, velocity) = (without_gravity::<S>(), S::vector([0.003, 0.0, 0.0]));
    let ids = [dynamic(ball(0.5), [3000.0, 0.0, 0.0]), kinematic(ball(0.5), [3000.0, 5.0, 0.0])];
    let ids = ids.map(|body| world.add(body.velocity(velocity)).unwrap());
    world.run(1202);
    ids.into_iter().for_each(|id| assert_near(world.get(id).position()[0], 3000.06, 0.0003));

    // A teleport leaves nothing of what was rounded off.
    world.edit(ids[0]).set_position(S::Vector::ZERO).unwrap();
    world.run(1);
    assert_near(world.get(ids[0]).position()[0], 0.003 * DT, 1e-9);
}

fn a_tower_far_from_the_origin_stands_and_sleeps<S: Dim>() {
    let mut world = World::<S>::default();
    world.add(fixed(slab(50.0), [2000.0, 2000.0, 0.0])).unwrap();
    let ids = [0.5, 1.5, 2.5, 3.5].map(|y| world.add(dynamic(cube(0.5), [2000.0, 2000.0 + y, 0.0])).unwrap());
    world.run(90);
    assert!(world.get(ids[3]).is_asleep());
    assert_near(world.height(ids[3]), 2003.5, SLOP);
}

in_2d_and_3d!(
    a_box_slides_back_down_a_gentle_slope_of_ice,
    a_slow_swing_goes_on_and_a_damped_one_sleeps_at_the_bottom,
    a_crate_that_is_just_past_its_balance_tips_over,
    a_ball_rolls_on_at_a_crawl_unless_rolling_is_resisted,
    a_plank_coasts_on_rollers,
    a_wheel_coasts_on_its_axle,
    a_free_body_sleeps_only_if_it_stands_or_is_damped,
    a_tall_tower_sleeps_while_its_contacts_still_give,
    a_drift_of_less_than_a_digit_a_step_adds_up,
    a_tower_far_from_the_origin_stands_and_sleeps,
);
