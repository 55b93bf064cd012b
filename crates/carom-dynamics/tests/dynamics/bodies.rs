//! Kinds of body, their colliders, their layers and their ids.

use crate::stage::*;

fn a_body_reads_back_as_it_was_given<S: Dim>() {
    let (mut world, turned) = (World::<S>::default(), S::about([0.1, 0.2, 0.3]));
    let body = dynamic(Collider::new(cube(0.5)).user_data(7), [1.0, 2.0, 3.0]).rotation(turned).user_data(u64::MAX);
    let body = body.collider(Collider::new(cube(0.5)).density(3000.0).pose(pose([2.0, 0.0, 0.0])).user_data(8));
    let id = world.add(body.velocity(S::vector([4.0, 5.0, 6.0]))).unwrap();

    let body = world.get(id);
    assert_eq!((body.id(), body.kind(), body.user_data()), (id, BodyKind::Dynamic, u64::MAX));
    assert_eq!((body.position(), body.rotation()), (S::vector([1.0, 2.0, 3.0]), turned));
    assert_eq!(body.velocity(), S::vector([4.0, 5.0, 6.0]));
    assert_eq!(body.colliders().map(|collider| collider.user_data()).collect::<Vec<_>>(), [7, 8]);
    assert_near(body.mass(), 4000.0, 0.01);
    assert_near((body.center_of_mass() - body.pose().transform_point(S::vector([1.5, 0.0, 0.0]))).length(), 0.0, 1e-5);
}

fn an_impulse_changes_the_velocity_by_itself_over_the_mass<S: Dim>() {
    let mut world = World::<S>::default();
    let point = dynamic(Collider::new(cube(0.5)).density(0.0), [0.0; 3]);
    for (body, mass) in [(dynamic(cube(0.5), [0.0; 3]), 1000.0), (Body::dynamic(), 1.0), (point, 1.0)] {
        let id = world.add(body).unwrap();
        world.body_mut(id).unwrap().apply_impulse(S::vector([500.0, 0.0, 0.0])).unwrap();
        assert_near(world.get(id).velocity()[0], 500.0 / mass, 1e-4);
    }
}

fn a_table_stands_on_its_legs_and_carries_a_box<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let leg = |[x, z]: [f32; 2]| Collider::new(cuboid([0.05, 0.5, 0.05])).pose(pose([x, -0.5, z]));
    let legs = [[-0.9, -0.9], [0.9, 0.9], [-0.9, 0.9], [0.9, -0.9]].map(leg);
    let table = legs.into_iter().fold(dynamic(cuboid([1.0, 0.05, 1.0]), [0.0, 1.2, 0.0]), Body::collider);
    let table = world.add(table).unwrap();
    let [under, on_top] = [0.2, 1.6].map(|y| world.add(dynamic(cube(0.2), [0.3, y, 0.0])).unwrap());
    world.run(180);
    assert_near(world.height(table), 1.0, SLOP);
    assert_near(world.height(under), 0.2, SLOP);
    assert_near(world.height(on_top), 1.25, SLOP);
    assert!(world.get(table).is_asleep());
}

fn a_dynamic_mesh_rests_on_a_block<S: Dim>() {
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(S::vector);
    let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]];
    let mesh = Shape::mesh(corners, &faces[..if S::DIM == 2 { 1 } else { 4 }]).unwrap();
    for height in [0.3, 3.0, 30.0] {
        let mut world = world_with_floor::<S>();
        let id = world.add(dynamic(mesh.clone(), [0.0, height, 0.0])).unwrap();
        world.run(400);
        assert_near(lowest(world.get(id)), 0.0, SLOP);
    }
}

fn a_kinematic_body_keeps_its_course_through_anything<S: Dim>() {
    let mut world = world_with_floor::<S>();
    tower(&mut world, 0.0, 3);
    world.add(Body::kinematic().position(S::vector([1.0, 0.0, 0.0])).collider(cube(1.0))).unwrap();
    let ram = Body::kinematic().position(S::vector([-3.0, 1.0, 0.0])).collider(cube(0.5));
    let ram = world.add(ram.velocity(S::vector([3.0, -1.0, 0.0])).angular_velocity(S::spin([0.0, 0.0, 1.0]))).unwrap();
    world.run(120);
    assert_near((world.get(ram).position() - S::vector([3.0, -1.0, 0.0])).length(), 0.0, 1e-4);
    assert_near(world.get(ram).rotation().chord(S::about([0.0, 0.0, 2.0])), 0.0, 1e-4);
}

/// The box slips until it has the platform's speed, and so lags by `v² / 2μg`, where the lift does not accelerate.
fn a_platform_carries_a_box_along<S: Dim>() {
    let mut world = World::<S>::default();
    world.add(Body::kinematic().collider(slab(5.0)).velocity(S::vector([2.0, 1.0, 0.0]))).unwrap();
    let id = world.add(dynamic(cuboid([0.5, 0.2, 0.5]), [0.0, 0.2, 0.0]).velocity(S::vector([0.0, 1.0, 0.0]))).unwrap();
    world.run(180);
    assert_near(world.get(id).position()[0], 6.0 - 4.0 / (2.0 * 0.6 * G), 0.01);
    assert_near(world.height(id), 3.2, SLOP);
}

fn colliders_touch_only_if_each_is_in_a_layer_that_the_other_collides_with<S: Dim>() {
    const LAST: u64 = 1 << 63;
    for (member_of, collides_with, lands) in
        [(1, LAST, true), (2, LAST, false), (1, 1, false), (3, !0, true), (0, !0, false)]
    {
        let mut world = world_on(slab::<S>(50.0).layers(Layers::new(LAST, 1)), Settings::default());
        let collider = Collider::new(ball(0.1)).layers(Layers::new(member_of, collides_with));
        let id = world.add(dynamic(collider, [0.0, 3.0, 0.0])).unwrap();
        world.run(90);
        assert_eq!(world.height(id) > 0.0, lands, "{member_of} and {collides_with}");
    }
}

fn a_body_that_takes_the_place_of_a_removed_one_inherits_nothing<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let ids = tower(&mut world, 0.0, 2);
    S::pin(&mut world, [ids[0], ids[1]], [0.0, 1.0, 0.0]).unwrap();
    world.run(10);
    world.remove(ids[1]).unwrap();
    let new = world.add(dynamic(ball(0.5), [0.0, 3.0, 0.0])).unwrap();
    assert!(new != ids[1] && world.body(ids[1]).is_err());
    world.run(120);
    assert_near(world.height(new), 1.5, SLOP);
}

fn a_body_that_overflows_is_put_back_stopped_and_reported<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let bystander = tower(&mut world, 0.0, 1)[0];
    let start = [1e15, 0.0, 0.0];
    let id = world.add(dynamic(ball(0.5), start).velocity(S::vector(start)).user_data(9)).unwrap();
    world.step(10.0).unwrap();

    let frozen: Vec<_> =
        world.events().frozen().iter().map(|event| (event.body, event.user_data, event.step)).collect();
    assert_eq!(frozen, [(id, 9, 1)]);
    assert_eq!((world.get(id).position(), world.get(id).velocity()), (S::vector(start), Vector::ZERO));
    world.run(1);
    assert!(world.events().frozen().is_empty() && world.get(bystander).position().length() < 1e3);
}

in_2d_and_3d!(
    a_body_reads_back_as_it_was_given,
    an_impulse_changes_the_velocity_by_itself_over_the_mass,
    a_table_stands_on_its_legs_and_carries_a_box,
    a_dynamic_mesh_rests_on_a_block,
    a_kinematic_body_keeps_its_course_through_anything,
    a_platform_carries_a_box_along,
    colliders_touch_only_if_each_is_in_a_layer_that_the_other_collides_with,
    a_body_that_takes_the_place_of_a_removed_one_inherits_nothing,
    a_body_that_overflows_is_put_back_stopped_and_reported,
);
