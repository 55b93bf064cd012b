//! Forces, impulses, damping, locks and given masses, against their closed forms.

use crate::stage::*;

/// A cube of 1,000 kg, whose inertia about each axis is a sixth of that.
fn free_cube<S: Dim>() -> (World<S>, BodyId) {
    let mut world = weightless();
    let id = world.add(dynamic(cube(0.5), [0.0; 3])).unwrap();
    (world, id)
}

fn a_force_lasts_one_step<S: Dim>() {
    let (mut world, id) = free_cube::<S>();
    world.edit(id).apply_force(S::vector([4000.0, 0.0, 0.0])).unwrap();
    world.edit(id).apply_force(S::vector([2000.0, 0.0, 0.0])).unwrap();
    world.edit(id).apply_torque(S::spin([0.0, 0.0, 1000.0])).unwrap();
    assert_eq!(world.get(id).force()[0], 6000.0);
    world.run(10);
    assert_near(world.get(id).velocity()[0], 6.0 * DT, 1e-6);
    assert_near(S::about_z(world.get(id).angular_velocity()), 6.0 * DT, 1e-6);
    assert_eq!(world.get(id).force(), Vector::ZERO);
}

fn a_push_at_a_point_also_turns<S: Dim>() {
    let (push, point) = (S::vector([0.0, 1000.0, 0.0]), S::vector([0.5, 0.0, 0.0]));
    let ((mut kicked, id), (mut forced, twin)) = (free_cube::<S>(), free_cube::<S>());
    kicked.edit(id).apply_impulse_at(push, point).unwrap();
    forced.edit(twin).apply_force_at(push * (1.0 / DT), point).unwrap();
    forced.run(1);
    for body in [kicked.get(id), forced.get(twin)] {
        assert_near(body.velocity()[1], 1.0, 1e-5);
        assert_near(S::about_z(body.angular_velocity()), 3.0, 1e-5);
    }
    assert_near(kicked.get(id).velocity_at(point)[1], 2.5, 1e-5);
    kicked.edit(id).apply_angular_impulse(S::spin([0.0, 0.0, -500.0])).unwrap();
    assert_near(kicked.get(id).angular_velocity().length(), 0.0, 1e-5);
}

fn a_force_that_holds_a_body_up_leaves_no_load_on_the_floor<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let id = tower(&mut world, 0.0, 1)[0];
    for lift in [0.0, 0.75] {
        for _ in 0..30 {
            world.edit(id).apply_force(S::vector([0.0, lift * 1000.0 * G, 0.0])).unwrap();
            world.run(1);
        }
        let carried = world.get(id).contacts().next().unwrap().impulse()[1];
        assert_near(carried / DT, -(1.0 - lift) * 1000.0 * G, 10.0);
    }
}

fn damping_fades_speed_exponentially_and_gives_a_terminal_velocity<S: Dim>() {
    let mut world = World::<S>::default();
    let spinning = dynamic(ball(0.5), [0.0; 3]).angular_velocity(S::spin([0.0, 0.0, 3.0]));
    let id = world.add(spinning.velocity(S::vector([5.0, 0.0, 0.0])).damping(2.0).angular_damping(1.0)).unwrap();
    world.run(60);
    assert_near(world.get(id).velocity()[0], 5.0 * 0.135_335, 0.01);
    assert_near(S::about_z(world.get(id).angular_velocity()), 3.0 * 0.367_879, 0.005);
    world.run(400);
    assert_near(world.get(id).velocity()[1], -G / 2.0, 1e-3);
}

fn gravity_scales_and_speed_is_capped_only_if_asked<S: Dim>() {
    for (settings, expected) in [(Settings::<S>::default(), 10.0 * G), (Settings::default().max_speed(20.0), 20.0)] {
        let mut world = World::new(settings).unwrap();
        let balloon = world.add(dynamic(ball(0.5), [0.0; 3]).gravity_scale(-2.0)).unwrap();
        let train = world.add(kinematic(ball(0.5), [9.0, 0.0, 0.0]).velocity(S::vector([50.0, 0.0, 0.0]))).unwrap();
        world.run(300);
        assert_near(world.get(balloon).velocity()[1], expected, 0.01);
        assert_eq!(world.get(train).velocity()[0], 50.0);
    }
}

fn a_locked_axis_gives_way_to_nothing<S: Dim>() {
    let mut world = World::<S>::default();
    let shelf = dynamic(Collider::new(cuboid([2.0, 0.1, 2.0])).density(100.0), [0.0; 3]);
    let shelf = world.add(shelf.locks(Locks::Y | Locks::ROTATION)).unwrap();
    let load = world.add(dynamic(cube(0.5), [1.0, 1.0, 0.0])).unwrap();
    world.run(120);
    assert_eq!((world.height(shelf), world.get(shelf).rotation()), (0.0, Rotation::IDENTITY));
    assert_near(world.height(load), 0.6, SLOP);

    let mass = world.get(shelf).mass();
    world.edit(shelf).apply_impulse_at(S::vector([mass, mass, 0.0]), S::vector([1.0, 1.0, 0.0])).unwrap();
    assert_eq!(
        (world.get(shelf).velocity(), world.get(shelf).angular_velocity().length()),
        (S::vector([1.0, 0.0, 0.0]), 0.0)
    );
    world.edit(shelf).set_locks(Locks::NONE).unwrap();
    world.run(30);
    assert!(world.height(shelf) < -1.0);
}

#[test]
fn a_body_locked_to_a_plane_has_friction_and_joints_in_it() {
    type S = carom_math::D3<f32>;
    let (mut world, planar) = (world_with_floor::<S>(), Locks::Z | Locks::ROTATION_X | Locks::ROTATION_Y);
    let wheel = world.add(dynamic(ball(0.5), [0.0, 0.5, 0.0]).velocity([7.0, 0.0, 3.0]).locks(planar)).unwrap();
    let tilted = dynamic(cuboid([0.5, 0.1, 0.3]), [-8.0, 5.0, 0.0]).rotation(S::about([0.4, 0.3, 0.2]));
    let (post, bob) = (world.add(Body::fixed()).unwrap(), world.add(tilted.locks(planar)).unwrap());
    S::pin(&mut world, [post, bob], [-9.0, 5.0, 0.0]).unwrap();
    for _ in 0..120 {
        world.run(1);
        assert_near((world.get(bob).position() - S::vector([-9.0, 5.0, 0.0])).length(), 1.0, SLOP);
    }
    assert_near(world.joints().next().unwrap().force().z, 0.0, 1.0);
    // A sliding ball ends up rolling at 5/7 of its speed.
    assert_near(world.get(wheel).velocity().x, 5.0, 0.01);
    for body in [wheel, bob].map(|id| world.get(id)) {
        assert_eq!([body.position().z, body.angular_velocity().x, body.angular_velocity().y], [0.0; 3]);
    }
}

#[test]
fn a_body_with_one_free_axis_turns_by_its_inertia_about_that_axis() {
    type S = carom_math::D3<f32>;
    let (mut world, rotation) = (weightless::<S>(), S::about([0.5, 0.2, 0.9]));
    let locks = Locks::ROTATION_X | Locks::ROTATION_Z;
    let id = world.add(dynamic(cuboid([1.0, 0.2, 0.5]), [0.0; 3]).rotation(rotation).locks(locks)).unwrap();
    world.edit(id).apply_angular_impulse([70.0, 300.0, -40.0]).unwrap();
    let up = rotation.inverse() * S::vector([0.0, 1.0, 0.0]);
    let expected = S::vector([0.0, 300.0 / up.dot(world.get(id).inertia() * up), 0.0]);
    world.run(100);
    assert_near((world.get(id).angular_velocity() - expected).length(), 0.0, 1e-5);
}

fn a_given_mass_is_spread_like_the_colliders<S: Dim>() {
    let (mut world, id) = free_cube::<S>();
    let inertia =
        |world: &World<S>, id| S::about_z(S::inertia_times(world.get(id).inertia(), S::spin([0.0, 0.0, 1.0])));
    world.edit(id).set_mass(12.0).unwrap();
    assert_eq!(world.get(id).mass(), 12.0);
    assert_near(inertia(&world, id), 2.0, 1e-5);
    world.edit(id).set_mass(None).unwrap();
    assert_near(world.get(id).mass(), 1000.0, 1e-3);

    let hollow = world.add(dynamic(Collider::new(cube(0.5)).density(0.0), [5.0, 0.0, 0.0]).mass(12.0)).unwrap();
    assert_near(inertia(&world, hollow), 2.0, 1e-5);
    let doubled = world.get(hollow).inertia() * 2.0;
    world.edit(hollow).set_inertia(doubled).unwrap();
    assert_near(inertia(&world, hollow), 4.0, 1e-5);
    assert!(world.edit(hollow).set_inertia(doubled * -1.0).is_err() && world.edit(hollow).set_mass(-1.0).is_err());
}

fn a_ball_with_a_low_center_of_mass_rights_itself<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let toy = dynamic(ball(0.5), [0.0, 0.5, 0.0]).rotation(S::about([0.0, 0.0, 1.2])).angular_damping(2.0);
    let id = world.add(toy.center_of_mass(S::vector([0.0, -0.3, 0.0]))).unwrap();
    world.run(900);
    assert_near(world.get(id).center_of_mass()[1], 0.2, SLOP);
}

in_2d_and_3d!(
    a_force_lasts_one_step,
    a_push_at_a_point_also_turns,
    a_force_that_holds_a_body_up_leaves_no_load_on_the_floor,
    damping_fades_speed_exponentially_and_gives_a_terminal_velocity,
    gravity_scales_and_speed_is_capped_only_if_asked,
    a_locked_axis_gives_way_to_nothing,
    a_given_mass_is_spread_like_the_colliders,
    a_ball_with_a_low_center_of_mass_rights_itself,
);
