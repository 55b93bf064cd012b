//! An edit takes effect at once, and wakes whom it can matter to and no one else.

use crate::stage::*;
use carom_dynamics::Mix;

/// Two cubes asleep on a block, and one asleep on a block of its own.
fn sleepers<S: Dim>() -> (World<S>, BodyId, [BodyId; 3]) {
    let mut world = World::new(Settings::default().gravity(S::vector([0.0, -10.0, 0.0]))).unwrap();
    let support = world.add(fixed(cube(2.0), [0.0, -2.0, 0.0])).unwrap();
    world.add(fixed(cube(2.0), [-9.0, -2.0, 0.0])).unwrap();
    let (cubes, bystander) = (tower(&mut world, 0.0, 2), tower(&mut world, -9.0, 1));
    world.run(300);
    assert_eq!(world.counters().awake, 0);
    (world, support, [cubes[0], cubes[1], bystander[0]])
}

type Edit<S> = fn(&mut World<S>, BodyId, BodyId) -> Result<(), WorldError>;

fn sleepers_fall_whatever_takes_their_support<S: Dim>() {
    let edits: [Edit<S>; 11] = [
        |world, support, _| world.remove(support),
        |world, support, _| world.edit(support).set_position(S::vector([20.0, -2.0, 0.0])),
        |world, support, _| world.edit_collider(support).set_shape(cuboid([2.0, 0.25, 2.0])),
        |world, support, _| world.edit_collider(support).set_layers(Layers::new(1, 0)),
        |world, support, _| world.edit_collider(support).set_pose(pose([0.0, -5.0, 0.0])),
        |world, support, _| world.edit_collider(support).set_sensor(true),
        |world, support, _| world.edit_collider(support).set_one_way(Some(S::vector([0.0, -1.0, 0.0]))),
        |world, support, _| world.remove_collider(world.first_collider(support)),
        |world, support, _| world.edit(support).set_kind(BodyKind::Dynamic),
        |world, support, _| world.body_mut(support).map(|mut body| body.set_enabled(false)),
        |world, support, lower| world.set_ignored(support, lower, true),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let (mut world, support, [lower, upper, bystander]) = sleepers::<S>();
        edit(&mut world, support, lower).unwrap();
        assert!(!world.get(upper).is_asleep(), "edit {number}");
        world.run(30);
        assert_near(world.height(lower), 0.5 - 1.25, 0.03);
        if number < 10 {
            assert_near(world.height(upper), 1.5 - 1.25, 0.03);
        }
        assert!(world.get(bystander).is_asleep(), "edit {number}");
    }
}

fn an_edit_that_cannot_matter_wakes_no_one<S: Dim>() {
    let edits: [Edit<S>; 12] = [
        |world, support, _| world.edit(support).set_position(S::vector([0.0, -2.0, 0.0])),
        |world, support, _| world.edit_collider(support).set_layers(Layers::new(3, 5)),
        |world, support, _| world.edit_collider(support).set_friction(0.6),
        |world, support, _| {
            world.edit_collider(support).set_user_data(7);
            Ok(())
        },
        |world, support, _| {
            world.edit(support).add_collider(Collider::new(ball(0.3)).pose(pose([1.5, 2.3, 0.0]))).map(drop)
        },
        |world, _, lower| world.edit(lower).add_collider(Collider::new(ball(3.0)).sensor(true)).map(drop),
        |world, _, lower| world.edit(lower).set_velocity(S::Vector::ZERO),
        |world, _, lower| world.edit(lower).apply_force(S::Vector::ZERO),
        |world, _, lower| world.edit(lower).set_damping(1.0),
        |world, _, _| world.add(fixed(ball(0.5), [1.1, 0.5, 0.0])).and_then(|near| world.remove(near)),
        |world, _, _| world.shift_origin(S::vector([100.0, 3.0, 7.0])),
        |world, _, _| world.set_gravity(world.gravity()),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let (mut world, support, [lower, ..]) = sleepers::<S>();
        edit(&mut world, support, lower).unwrap();
        assert!(world.gather(3, Events::woke).is_empty(), "edit {number}");
    }
}

fn what_is_put_into_a_sleeper_wakes_it<S: Dim>() {
    let edits: [Edit<S>; 4] = [
        |world, support, _| world.edit(support).set_position(S::vector([0.0, -1.7, 0.0])),
        |world, support, _| world.edit_collider(support).set_shape(cube(2.3)),
        |world, support, _| {
            world.edit(support).add_collider(Collider::new(cube(1.0)).pose(pose([0.0, 1.3, 0.0]))).map(drop)
        },
        |world, _, _| world.add(fixed(cube(1.0), [0.0, -0.7, 0.0])).map(drop),
    ];
    for edit in edits {
        let (mut world, support, [lower, upper, bystander]) = sleepers::<S>();
        edit(&mut world, support, lower).unwrap();
        world.run(120);
        assert_near(world.height(upper), 1.8, 2.0 * SLOP);
        assert!(world.get(bystander).is_asleep());
    }
}

fn a_new_gravity_or_friction_sets_sleepers_sliding<S: Dim>() {
    let (mut world, support, [lower, _, bystander]) = sleepers::<S>();
    world.set_gravity(S::vector([1.0, -10.0, 0.0])).unwrap();
    assert!(!world.get(bystander).is_asleep());
    world.run(60);
    assert!(world.get(lower).is_asleep());
    world.edit_collider(support).set_friction(0.0).unwrap();
    world.run(60);
    assert_near(world.get(lower).velocity()[0], 1.0, 0.01);
}

fn queries_see_every_edit_at_once<S: Dim>() {
    let mut world = World::<S>::default();
    let id = world.add(dynamic(cube(0.5), [0.0; 3])).unwrap();
    let depth = |world: &World<S>| {
        world.cast_ray(ray([7.0, 9.0, 0.0], [0.0, -1.0, 0.0]), Filter::default()).map(|hit| hit.distance)
    };
    assert_eq!(depth(&world), None);
    world.edit(id).set_position(S::vector([7.0, 0.0, 0.0])).unwrap();
    assert_eq!(depth(&world), Some(8.5));
    world.edit_collider(id).set_shape(cube(1.0)).unwrap();
    assert_eq!(depth(&world), Some(8.0));
    let hat = world.edit(id).add_collider(Collider::new(cube(1.0)).pose(pose([0.0, 2.0, 0.0]))).unwrap();
    assert_eq!((depth(&world), world.get(id).center_of_mass()[1]), (Some(6.0), 1.0));
    world.edit(id).set_enabled(false);
    assert_eq!(depth(&world), None);
    world.edit(id).set_enabled(true);
    world.remove_collider(hat).unwrap();
    assert_eq!((depth(&world), world.get(id).center_of_mass()[1]), (Some(8.0), 0.0));
    assert_eq!(world.remove_collider(hat), Err(WorldError::NoSuchCollider(hat)));
}

fn a_disabled_body_keeps_its_velocity_and_lets_go_of_its_joints<S: Dim>() {
    let mut world = World::<S>::default();
    let hook = world.add(kinematic(ball(0.1), [0.0; 3]).velocity(S::vector([1.0, 0.0, 0.0]))).unwrap();
    let bob = world.add(dynamic(ball(0.2), [0.0, -1.0, 0.0]).damping(3.0)).unwrap();
    S::pin(&mut world, [hook, bob], [0.0; 3]).unwrap();
    world.edit(hook).set_enabled(false);
    world.run(30);
    assert!(world.get(hook).position() == Vector::ZERO && world.height(bob) < -1.5);
    world.edit(hook).set_enabled(true);
    world.run(180);
    assert_near(world.get(hook).position()[0], 3.0, 1e-3);
    assert_near((world.get(bob).position() - world.get(hook).position()).length(), 1.0, SLOP);
}

fn a_joint_stays_put_when_the_center_of_mass_moves<S: Dim>() {
    let mut world = World::<S>::default();
    let (post, bob) = (world.add(Body::fixed()).unwrap(), world.add(dynamic(ball(0.2), [1.0, 0.0, 0.0])).unwrap());
    S::pin(&mut world, [post, bob], [0.0; 3]).unwrap();
    world.run(10);
    world.edit(bob).add_collider(Collider::new(ball(0.3)).pose(pose([1.0, 0.5, 0.0]))).unwrap();
    for _ in 0..60 {
        world.run(1);
        assert_near(world.get(bob).position().length(), 1.0, SLOP);
    }
}

fn all_that_is_given_can_be_read_and_changed<S: Dim>() {
    let collider =
        Collider::<S>::new(ball(0.5)).pose(pose([1.0, 0.0, 0.0])).density(5.0).friction(0.1).restitution(0.2);
    let collider = collider.rolling_resistance(0.3).friction_mix(Mix::Min).restitution_mix(Mix::Mean);
    let collider = collider.rolling_resistance_mix(Mix::Product).surface_velocity(S::vector([2.0, 0.0, 0.0]));
    let collider =
        collider.one_way(S::vector([0.0, 1.0, 0.0])).sensor(true).layers(Layers::new(2, 6)).material(4).user_data(8);
    let inertia = S::point_inertia(S::vector([1.0, 0.0, 0.0])) + S::point_inertia(S::vector([0.0, 2.0, 0.0]));
    let body =
        dynamic(collider, [1.0, 2.0, 3.0]).rotation(S::about([0.0, 0.0, 0.5])).velocity(S::vector([0.0, 1.0, 0.0]));
    let body =
        body.angular_velocity(S::spin([0.0, 0.0, 2.0])).mass(3.0).center_of_mass(S::vector([0.1; 3])).inertia(inertia);
    let body = body.damping(0.4).angular_damping(0.5).gravity_scale(0.6).locks(Locks::X).can_sleep(false);
    let body = body.drops_through(true).enabled(false).user_data(9);

    let mut world = World::default();
    let (given, edited) = (world.add(body.clone()).unwrap(), world.add(fixed(cube(1.0), [0.0; 3])).unwrap());
    let (mut it, wanted) = (world.edit_collider(edited), &body.colliders[0]);
    let outcomes = [
        it.set_shape(wanted.shape.clone()),
        it.set_pose(wanted.pose),
        it.set_density(wanted.density),
        it.set_friction(wanted.friction),
        it.set_friction_mix(wanted.friction_mix),
        it.set_restitution(wanted.restitution),
        it.set_restitution_mix(wanted.restitution_mix),
        it.set_rolling_resistance(wanted.rolling_resistance),
        it.set_rolling_resistance_mix(wanted.rolling_resistance_mix),
        it.set_surface_velocity(wanted.surface_velocity),
        it.set_one_way(wanted.one_way),
        it.set_sensor(wanted.sensor),
        it.set_layers(wanted.layers),
        it.set_material(wanted.material),
    ];
    it.set_user_data(wanted.user_data);
    outcomes.into_iter().for_each(Result::unwrap);
    let mut it = world.edit(edited);
    let outcomes = [
        it.set_kind(body.kind),
        it.set_position(body.position),
        it.set_rotation(body.rotation),
        it.set_mass(body.mass),
        it.set_center_of_mass(body.center_of_mass),
        it.set_inertia(body.inertia),
        it.set_velocity(body.velocity),
        it.set_angular_velocity(body.angular_velocity),
        it.set_damping(body.damping),
        it.set_angular_damping(body.angular_damping),
        it.set_gravity_scale(body.gravity_scale),
        it.set_locks(body.locks),
    ];
    outcomes.into_iter().for_each(Result::unwrap);
    it.set_can_sleep(false);
    it.set_drops_through(true);
    it.set_enabled(false);
    it.set_user_data(9);
    for id in [given, edited] {
        assert_eq!(format!("{:?}", world.get(id).to_body()), format!("{body:?}"));
    }
}

fn a_shift_of_the_origin_changes_nothing_else<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let top = tower(&mut world, 3.0, 3)[2];
    let thrown = world.add(dynamic(ball(0.3), [-5.0, 4.0, 0.0]).velocity(S::vector([3.0, 0.0, 0.0]))).unwrap();
    world.run(20);
    let (mut shifted, origin) = (world.clone(), S::vector([64.0, -32.0, 16.0]));
    shifted.shift_origin(origin).unwrap();
    assert_eq!(shifted.cast_ray(ray([-61.0, 50.0, -16.0], [0.0, -1.0, 0.0]), Filter::default()).unwrap().body, top);
    let [began, began_shifted] = [&mut world, &mut shifted].map(|world| world.gather(60, Events::contacts_began));
    assert!(began.len() == 1 && began == began_shifted);
    for id in [top, thrown] {
        assert_near((shifted.get(id).position() + origin - world.get(id).position()).length(), 0.0, 1e-3);
    }
}

in_2d_and_3d!(
    sleepers_fall_whatever_takes_their_support,
    an_edit_that_cannot_matter_wakes_no_one,
    what_is_put_into_a_sleeper_wakes_it,
    a_new_gravity_or_friction_sets_sleepers_sliding,
    queries_see_every_edit_at_once,
    a_disabled_body_keeps_its_velocity_and_lets_go_of_its_joints,
    a_joint_stays_put_when_the_center_of_mass_moves,
    all_that_is_given_can_be_read_and_changed,
    a_shift_of_the_origin_changes_nothing_else,
);
