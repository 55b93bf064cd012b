//! What stands goes on standing, and what cannot stand falls.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_math::D3;

fn every_shape_comes_to_rest_on_the_surface<S: Dim>() {
    for (floor, shape) in floors::<S>(20.0).iter().flat_map(|floor| solids(0.5).map(|shape| (floor, shape))) {
        let mut world = world_on(floor.clone(), Settings::default());
        let id = world.add(dynamic(shape, [0.3, 2.0, 0.1]).rotation(S::about([0.2, 0.0, 0.3]))).unwrap();
        world.run(300);
        assert_near(lowest(world.get(id)), 0.0, 1e-3);
        assert_near(world.get(id).velocity()[1], 0.0, 0.05);
    }
}

/// Sleep is off, since it would hide a slow lean.
fn a_tower_stands_upright_and_hardly_sags<S: Dim>() {
    let [block, mesh] = floors::<S>(20.0);
    let towers =
        [(&block, 10, 1200, 0.01), (&block, 20, 1200, 0.01), (&mesh, 20, 1200, 0.01), (&block, 100, 300, 0.06)];
    for (floor, count, steps, sag) in towers {
        let mut world = world_on(floor.clone(), sleepless());
        let top = *tower(&mut world, 0.0, count).last().unwrap();
        world.run(steps);
        assert_near((world.get(top).position() - S::Vector::along(1, f32::from(count) - 0.5)).length(), 0.0, sag);
    }
}

fn a_pyramid_stands_and_falls_asleep<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let places =
        (0..12u8).flat_map(|row| (row..12).map(move |i| [f32::from(i) - 0.5 * f32::from(row), f32::from(row)]));
    let places: Vec<_> = places.map(|[x, y]| [1.05 * x, y + 0.5, 0.0]).collect();
    let ids: Vec<_> = places.iter().map(|&place| world.add(dynamic(cube(0.5), place)).unwrap()).collect();
    world.run(240);
    for (id, place) in ids.into_iter().zip(places) {
        assert!(world.get(id).is_asleep());
        assert_near((world.get(id).position() - S::vector(place)).length(), 0.0, 12.0 * SLOP);
    }
}

fn a_plank_tips_off_a_ledge_only_if_its_center_is_beyond_it<S: Dim>() {
    for (overhang, falls) in [(-0.03, false), (0.03, true)] {
        let mut world = world_on(slab::<S>(5.0), Settings::default());
        let id = world.add(dynamic(cuboid([1.0, 0.05, 0.3]), [5.0 + overhang, 0.05, 0.0])).unwrap();
        world.run(300);
        assert_eq!(world.height(id) < 0.0, falls);
    }
}

/// A hundred contacts on one moving body are more than the graph has colors.
fn a_tray_carries_a_hundred_boxes<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let tray = world.add(dynamic(cuboid([26.0, 0.25, 1.0]), [0.0, 0.25, 0.0])).unwrap();
    let place = |index: i8| [0.5 * f32::from(index), 0.8, 0.0];
    let boxes: Vec<_> = (-50..50).map(|index| world.add(dynamic(cube(0.2), place(index))).unwrap()).collect();
    world.run(120);
    assert!(world.get(tray).is_asleep());
    boxes.iter().step_by(3).for_each(|&id| world.remove(id).unwrap());
    world.run(20);
    assert_eq!(world.bodies().count(), 68);
    world.bodies().skip(2).for_each(|body| assert_near(body.position()[1], 0.7, SLOP));
}

/// Overlaps open at 3 m/s at most, which would throw a body 46 cm high if it kept that speed.
fn a_body_made_in_the_floor_rises_out_of_it_without_a_jump<S: Dim>() {
    for (floor, shape) in floors::<S>(50.0).iter().flat_map(|floor| solids(0.5).map(|shape| (floor, shape))) {
        let mut world = world_on(floor.clone(), Settings::default());
        let id = world.add(dynamic(shape, [0.3, 0.1, 0.2])).unwrap();
        for _ in 0..90 {
            world.run(1);
            assert!(lowest(world.get(id)) < 0.05);
        }
        assert_near(lowest(world.get(id)), 0.0, SLOP);
    }
}

fn bodies_made_in_one_place_part<S: Dim>() {
    for (a, b) in solids::<S>(0.5).into_iter().flat_map(|a| solids::<S>(0.5).map(|b| (a.clone(), b))) {
        let mut world = weightless::<S>();
        let ids = [&a, &b].map(|shape| world.add(dynamic(shape.clone(), [1.0, 2.0, 3.0])).unwrap());
        world.run(180);
        let [first, second] = ids.map(|id| world.get(id));
        let touching = carom_narrow::manifolds(&a, first.pose(), &b, second.pose(), 0.0).unwrap();
        assert!(touching.iter().flat_map(|manifold| manifold.points()).all(|point| point.gap > -SLOP), "{a:?} {b:?}");
        assert!(first.velocity().length() < 3.0 && second.velocity().length() < 3.0, "{a:?} {b:?}");
    }
}

/// Such a hull has faces that are small, and far to the side of its center.
#[test]
fn a_splinter_with_much_friction_falls_asleep() {
    let mut tally = Tally::default();
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let (mut world, size) =
            (world_on(slab::<D3<f32>>(20.0).friction(1.1), Settings::default()), dice.between(0.02, 0.5));
        let half = [size, size * dice.between(0.1, 0.5), size * dice.between(0.05, 0.3)];
        let splinter = Shape::hull((0..7).map(|_| D3::vector(half.map(|half| dice.between(-half, half))))).unwrap();
        let body = dynamic(Collider::new(splinter).friction(1.1), [0.0, 1.5 * size, 0.0]);
        let id = world.add(body.rotation(D3::about(dice.within(3.0)))).unwrap();
        world.run(900);
        tally.check(f32::from(!world.get(id).is_asleep()), 0.0, seed);
    }
    tally.finish();
}

in_2d_and_3d!(
    every_shape_comes_to_rest_on_the_surface,
    a_tower_stands_upright_and_hardly_sags,
    a_pyramid_stands_and_falls_asleep,
    a_plank_tips_off_a_ledge_only_if_its_center_is_beyond_it,
    a_tray_carries_a_hundred_boxes,
    a_body_made_in_the_floor_rises_out_of_it_without_a_jump,
    bodies_made_in_one_place_part,
);
