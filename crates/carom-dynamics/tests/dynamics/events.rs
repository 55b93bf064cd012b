//! Contacts, impacts, sleep and motion, as they are told.

use crate::stage::*;

fn a_contact_begins_at_the_surface_and_names_both<S: Dim>() {
    let mut world = World::<S>::new(sleepless().gravity(S::Vector::ZERO)).unwrap();
    let floor = world.add(Body::fixed().collider(slab(5.0).user_data(1)).user_data(2)).unwrap();
    let sinking =
        dynamic(Collider::new(ball(0.5)).user_data(3), [0.0, 0.5305, 0.0]).velocity(S::vector([0.0, -0.06, 0.0]));
    let id = world.add(sinking.user_data(4)).unwrap();
    let [began] = world.gather(60, Events::contacts_began)[..] else { panic!() };
    // It sinks by a millimeter a step.
    assert_eq!((began.step, began.a.body, began.b.body), (26, floor, id));
    assert_eq!([began.a.collider_data, began.a.body_data, began.b.collider_data, began.b.body_data], [1, 2, 3, 4]);

    let [point] = world.get(id).contacts().flat_map(|contact| contact.points()).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(point.position.length() < 1e-3 && point.gap.abs() < 1e-3 && point.normal[1] < -0.999);
    world.edit(id).set_velocity(S::vector([0.0, 1.0, 0.0])).unwrap();
    assert_eq!(world.gather(1, Events::contacts_ended).len(), 1);
    assert_eq!(world.contacts().count(), 0);
}

fn every_begin_gets_its_end_when_either_body_is_removed<S: Dim>() {
    for (is_sensor, removed, wait) in (0..8).map(|bits| (bits & 1 == 1, bits >> 1 & 1, if bits < 4 { 0 } else { 300 }))
    {
        let mut world = World::<S>::default();
        let bodies = match is_sensor {
            true => [
                fixed(Collider::new(cube(0.5)).sensor(true), [0.0; 3]),
                dynamic(ball(0.25), [0.0; 3]).gravity_scale(0.0),
            ],
            false => [fixed(slab(50.0), [0.0; 3]), dynamic(ball(0.5), [0.0, 1.0, 0.0])],
        };
        let ids = bodies.map(|body| world.add(body).unwrap());
        let step = |world: &mut World<S>| {
            world.run(1);
            let it = world.events();
            [
                it.contacts_began().len() + it.sensors_entered().len(),
                it.contacts_ended().len() + it.sensors_left().len(),
            ]
        };
        assert_eq!((0..60).map(|_| step(&mut world)).find(|&counts| counts != [0, 0]), Some([1, 0]));
        assert!((0..wait).all(|_| step(&mut world) == [0, 0]));
        world.remove(ids[removed]).unwrap();
        assert_eq!(step(&mut world), [0, 1]);
        assert!((0..5).all(|_| step(&mut world) == [0, 0]));
    }
}

fn a_slide_over_seams_is_one_contact<S: Dim>() {
    let mut world = world_on(Collider::new(tiles::<S>(20, 1.0)).friction(0.0), Settings::default());
    let id = world.add(dynamic(cube(0.5), [-10.0, 0.5, 0.2]).velocity(S::vector([5.0, 0.0, 0.0]))).unwrap();
    assert_eq!(world.gather(100, Events::contacts_began).len(), 1);
    world.edit_collider(id).set_shape(frustum(0.5)).unwrap();
    assert!(world.gather(100, Events::contacts_ended).is_empty() && world.contacts().count() == 1);
}

fn a_landing_is_one_impact_whatever_the_mass_and_the_phase<S: Dim>() {
    for (number, (density, restitution)) in (0..40u8).zip([(1.0, 0.0), (1e5, 0.0), (500.0, 0.5)].into_iter().cycle()) {
        let (mut world, drop) = (world_on(slab::<S>(50.0).material(7), sleepless()), 1.0 + 0.013 * f32::from(number));
        let shape = if number % 2 == 0 { ball(0.5) } else { cube(0.5) };
        let id = world
            .add(dynamic(Collider::new(shape).density(density).restitution(restitution), [2.0, 0.5 + drop, 0.0]))
            .unwrap();
        let impacts = world.gather(if restitution > 0.0 { 45 } else { 200 }, Events::impacts);
        let ([impact], speed) =
            (impacts[..].try_into().unwrap_or_else(|_| panic!("{impacts:?}")), (2.0 * G * drop).sqrt());
        let impact: carom_dynamics::ImpactEvent<S> = impact;
        assert_near(impact.speed, speed, 0.2);
        assert_near(impact.impulse / world.get(id).mass(), speed * (1.0 + restitution), 0.6);
        assert_near((impact.point - S::vector([2.0, 0.0, 0.0])).length(), 0.0, 0.1);
        let (up, materials) = if impact.b.body == id { (1.0, [Some(7), None]) } else { (-1.0, [None, Some(7)]) };
        assert_near(impact.normal[1], up, 1e-4);
        assert_eq!([impact.material_a, impact.material_b], materials);
    }
}

fn only_what_is_faster_than_the_setting_is_an_impact<S: Dim>() {
    for (least, count) in [(2.9, 1), (3.1, 0), (f32::INFINITY, 0)] {
        let mut world = world_on(slab::<S>(50.0), sleepless().gravity(S::Vector::ZERO).impact_speed(least));
        world.add(dynamic(ball(0.5), [0.0, 1.0, 0.0]).velocity(S::vector([9.0, -3.0, 0.0]))).unwrap();
        assert_eq!(world.gather(30, Events::impacts).len(), count);
    }
}

fn a_box_that_tips_over_hits_the_floor_that_it_already_touches<S: Dim>() {
    let mut world = world_with_floor::<S>();
    world.add(dynamic(cuboid([0.1, 1.0, 0.5]), [0.0, 0.985, 0.0]).rotation(S::about([0.0, 0.0, 0.3]))).unwrap();
    world.run(10);
    assert_eq!(world.contacts().count(), 1);
    assert!(world.gather(120, Events::impacts).iter().any(|impact| impact.speed > 5.0));
}

#[test]
fn an_impact_on_a_mesh_has_the_material_of_its_triangle() {
    use carom_dynamics::d3::{Mesh, Shape};
    let corners = [[-5.0, 0.0, -5.0], [5.0, 0.0, -5.0], [5.0, 0.0, 5.0], [-5.0, 0.0, 5.0]];
    let mesh = Mesh::new(corners, [[0, 2, 1], [0, 3, 2]]).unwrap().with_materials([11, 22]).unwrap();
    let mut world = world_on(Shape::from_mesh(mesh).unwrap(), Settings::default());
    world.add(dynamic(ball(0.5), [3.0, 1.0, 0.0])).unwrap();
    world.add(dynamic(ball(0.5), [-3.0, 2.0, 0.0])).unwrap();
    let materials: Vec<_> =
        world.gather(60, Events::impacts).iter().map(|it| it.material_a.or(it.material_b)).collect();
    assert_eq!(materials, [Some(11), Some(22)]);
}

fn sleep_waking_and_motion_are_told_once_each<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let (cubes, post) = (tower(&mut world, 0.0, 2), world.add(fixed(cube(0.5), [9.0, 0.5, 0.0]).user_data(5)).unwrap());
    assert_eq!(world.gather(1, Events::moved).len(), 2);
    assert!(world.events().woke().is_empty());
    assert_eq!(world.gather(100, Events::fell_asleep).len(), 2);
    assert!(world.gather(1, Events::moved).is_empty());

    for id in [post, post, cubes[1]] {
        let position = world.get(id).position() + S::vector([0.1, 0.0, 0.0]);
        world.edit(id).set_position(position).unwrap();
    }
    world.run(1);
    let events = world.take_events();
    assert_eq!((events.woke().len(), events.moved().len(), world.events().moved().len()), (2, 3, 0));
    assert!(events.moved().iter().any(|event| (event.body, event.user_data, event.step) == (post, 5, 103)));
}

in_2d_and_3d!(
    a_contact_begins_at_the_surface_and_names_both,
    every_begin_gets_its_end_when_either_body_is_removed,
    a_slide_over_seams_is_one_contact,
    a_landing_is_one_impact_whatever_the_mass_and_the_phase,
    only_what_is_faster_than_the_setting_is_an_impact,
    a_box_that_tips_over_hits_the_floor_that_it_already_touches,
    sleep_waking_and_motion_are_told_once_each,
);
