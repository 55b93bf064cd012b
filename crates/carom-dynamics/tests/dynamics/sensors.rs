//! Sensors see every moving body, and block nothing.

use crate::stage::*;

fn sensor<S: Dim>(shape: Shape<S>) -> Collider<S> {
    Collider::new(shape).sensor(true)
}

fn a_visitor_is_told_in_the_steps_in_which_it_enters_and_leaves<S: Dim>() {
    for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
        let mut world = weightless::<S>();
        let walker = dynamic(ball(0.25), [-2.0, 0.0, 0.0]).velocity(S::vector([6.0, 0.0, 0.0]));
        let (id, gate) =
            (world.add(walker.kind(kind)).unwrap(), world.add(fixed(sensor(cube(0.5)), [0.0; 3])).unwrap());
        let visitors = |world: &World<S>| {
            world.collider(world.first_collider(gate)).unwrap().visitors().map(|it| it.body().id()).collect::<Vec<_>>()
        };
        let [entered] = world.gather(20, Events::sensors_entered)[..] else { panic!() };
        assert_eq!(
            (entered.step, entered.sensor.body, entered.visitor.body, visitors(&world)),
            (13, gate, id, vec![id])
        );
        let [left] = world.gather(20, Events::sensors_left)[..] else { panic!() };
        assert_eq!((left.step, visitors(&world), world.get(id).velocity()[0]), (28, vec![], 6.0));
    }
}

fn a_moving_sensor_sees_fixed_and_sleeping_bodies_and_wakes_none<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let (sleeper, post) = (tower(&mut world, 2.0, 1)[0], world.add(fixed(cube(0.5), [4.0, 1.0, 0.0])).unwrap());
    world.add(fixed(sensor(cube(0.5)), [6.0, 1.0, 0.0])).unwrap();
    world.run(60);
    let probe =
        dynamic(sensor(ball(0.3)), [0.0, 1.0, 0.0]).collider(Collider::new(ball(0.1)).pose(pose([0.0, 9.0, 0.0])));
    let probe = world.add(probe.gravity_scale(0.0).velocity(S::vector([4.0, 0.0, 0.0]))).unwrap();
    assert_near(world.get(probe).center_of_mass()[1], 10.0, 1e-5);
    let seen: Vec<_> = world.gather(120, Events::sensors_entered).iter().map(|event| event.visitor.body).collect();
    assert!(seen == [sleeper, post] && world.get(sleeper).is_asleep());
}

fn teleports_and_filters_make_visitors_come_and_go<S: Dim>() {
    let mut world = World::<S>::default();
    let gate = world.add(fixed(sensor(cube(1.0)), [0.0; 3])).unwrap();
    let id = world.add(kinematic(ball(0.25), [-9.0, 0.0, 0.0])).unwrap();
    let mut expect = |counts: [usize; 2], edit: &dyn Fn(&mut World<S>)| {
        edit(&mut world);
        world.run(1);
        assert_eq!([world.events().sensors_entered().len(), world.events().sensors_left().len()], counts);
    };
    expect([0, 0], &|world| world.edit(id).set_position(S::vector([9.0, 0.0, 0.0])).unwrap());
    expect([1, 0], &|world| world.edit(gate).set_position(S::vector([9.0, 0.0, 0.0])).unwrap());
    expect([0, 1], &|world| world.set_ignored(gate, id, true).unwrap());
    expect([1, 0], &|world| world.set_ignored(id, gate, false).unwrap());
    expect([0, 0], &|world| [false, true].into_iter().for_each(|on| world.edit(id).set_enabled(on)));
    expect([0, 1], &|world| world.edit_collider(gate).set_layers(Layers::new(1, 2)).unwrap());
    expect([1, 0], &|world| world.edit_collider(id).set_layers(Layers::new(2, 1)).unwrap());
    expect([0, 1], &|world| world.edit_collider(gate).set_pose(pose([0.0, 1.3, 0.0])).unwrap());
}

fn queries_see_sensors_only_if_asked<S: Dim>() {
    let world = world_on(sensor::<S>(cube(1.0)), Settings::default());
    let sees = |filter| world.cast_ray(ray([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]), filter).is_some();
    assert!(!sees(Filter::default()) && sees(Filter::default().sensors(true)));
}

fn a_bullet_is_seen_by_what_it_crosses_and_not_by_what_lies_behind_a_wall<S: Dim>() {
    for (bullet_is_sensor, kind) in
        [(false, BodyKind::Dynamic), (false, BodyKind::Kinematic), (true, BodyKind::Dynamic)]
    {
        let mut world = weightless::<S>();
        let sheet = Collider::new(cuboid([0.01, 2.0, 2.0])).sensor(!bullet_is_sensor);
        let gate = world.add(fixed(sheet, [5.5, 0.0, 0.0])).unwrap();
        let bullet = dynamic(Collider::new(ball(0.05)).sensor(bullet_is_sensor), [0.0; 3]).kind(kind);
        let id = world.add(bullet.velocity(S::vector([120.0, 0.0, 0.0]))).unwrap();
        let mut walled = world.clone();
        let [entered] = world.gather(3, Events::sensors_entered)[..] else { panic!() };
        assert_eq!(world.events().sensors_left(), [entered]);
        assert_eq!((entered.step, entered.sensor.body), (3, if bullet_is_sensor { id } else { gate }));
        assert!(world.gather(7, Events::sensors_entered).is_empty() && world.contacts().count() == 0);
        assert_near(world.get(id).position()[0], 20.0, 1e-3);

        if kind == BodyKind::Dynamic && !bullet_is_sensor {
            walled.add(fixed(cuboid([0.01, 2.0, 2.0]), [5.0, 0.0, 0.0])).unwrap();
            assert!(walled.gather(10, Events::sensors_entered).is_empty());
        }
    }
}

in_2d_and_3d!(
    a_visitor_is_told_in_the_steps_in_which_it_enters_and_leaves,
    a_moving_sensor_sees_fixed_and_sleeping_bodies_and_wakes_none,
    teleports_and_filters_make_visitors_come_and_go,
    queries_see_sensors_only_if_asked,
    a_bullet_is_seen_by_what_it_crosses_and_not_by_what_lies_behind_a_wall,
);
