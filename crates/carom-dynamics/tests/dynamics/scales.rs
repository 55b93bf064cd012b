//! Other units, sizes, densities and places.

use crate::stage::*;

/// The places, masses and impacts of some bouncing bodies after two seconds, in meters.
fn heap_in_units<S: Dim>(units: f32) -> Vec<S::Vector> {
    let belt = Collider::new(tiles::<S>(10, units)).surface_velocity(S::vector([0.2 * units, 0.0, 0.0]));
    let mut world = world_on(belt.rolling_resistance(0.05), Settings::default().units_per_meter(units));
    world.add(fixed(slab(units).one_way(S::vector([0.0, 1.0, 0.0])), [0.0, 1.5 * units, 0.0])).unwrap();
    let shot = dynamic(ball(0.05 * units), [-5.0 * units, 3.0 * units, 0.0]);
    world.add(shot.velocity(S::vector([100.0 * units, 0.0, 0.0]))).unwrap();
    for (shape, level) in solids(0.3 * units).into_iter().zip([1.0, 2.0, 3.0, 4.0]) {
        let body = dynamic(Collider::new(shape).restitution(0.3), [0.1 * level * units, level * units, 0.0]);
        world.add(body.rotation(S::about([level, 0.0, level]))).unwrap();
    }
    let impacts = world.gather(120, Events::impacts).into_iter();
    let impacts = impacts.map(|impact| S::vector([impact.speed, 0.001 * impact.impulse, 0.0]));
    let bodies = world.bodies().flat_map(|body| [body.position(), S::Vector::filled(0.001 * units * body.mass())]);
    bodies.chain(impacts).map(|figures| figures * (1.0 / units)).collect()
}

/// A power of four changes no digit of any product, quotient or root, so a tolerance that does not scale shows.
fn the_unit_of_length_changes_nothing<S: Dim>() {
    for units in [1.0 / 256.0, 64.0, 1024.0] {
        assert_eq!(heap_in_units::<S>(units).len(), heap_in_units::<S>(1.0).len());
        for (scaled, meters) in heap_in_units::<S>(units).into_iter().zip(heap_in_units::<S>(1.0)) {
            assert_near((scaled - meters).length(), 0.0, 1e-4);
        }
    }
}

fn shapes_from_millimeters_to_a_hundred_meters_come_to_rest<S: Dim>() {
    for half in [0.002, 0.01, 0.05, 10.0, 100.0] {
        for (floor, shape) in floors::<S>(20.0 + 20.0 * half).iter().flat_map(|f| solids(half).map(|shape| (f, shape)))
        {
            let mut world = world_on(floor.clone(), Settings::default());
            let id = world.add(dynamic(shape.clone(), [0.0, half + 1.0, 0.0])).unwrap();
            world.run(180);
            let sunk = -lowest(world.get(id));
            assert!(sunk.abs() < SLOP.at_most(0.25 * half), "{shape:?} is {sunk} deep");
        }
    }
}

fn the_density_of_a_tower_changes_nothing<S: Dim>() {
    let top = |density: f32| {
        let mut world = world_with_floor::<S>();
        let collider = Collider::new(cube(0.5)).density(density);
        let ids = [0.6, 1.7, 2.8].map(|y| world.add(dynamic(collider.clone(), [0.1 * y, y, 0.0])).unwrap());
        world.run(90);
        world.get(ids[2]).position()
    };
    for density in [1e-12, 1e-6, 1e9, 1e15] {
        assert!((top(density) - top(1000.0)).length() < 1e-3, "{:?} at a density of {density}", top(density));
    }
}

/// At 5 km, single precision has steps of half a millimeter.
fn a_tower_stands_far_from_the_origin<S: Dim>() {
    let mut world = World::<S>::default();
    world.add(Body::fixed().position(S::vector([5000.0, 0.0, 0.0])).collider(slab(50.0))).unwrap();
    let top = tower(&mut world, 5000.0, 5)[4];
    world.run(180);
    assert!(world.get(top).is_asleep());
    assert_near((world.get(top).position() - S::vector([5000.0, 4.5, 0.0])).length(), 0.0, 5.0 * SLOP);
}

fn a_tower_stands_at_other_step_lengths<S: Dim>() {
    for (rate, substeps) in [(30u16, 4), (30, 8), (120, 2), (240, 1), (60, 16)] {
        let mut world = world_on(slab::<S>(50.0), sleepless().substeps(substeps));
        let top = tower(&mut world, 0.0, 4)[3];
        (0..4 * rate).for_each(|_| world.step(1.0 / f32::from(rate)).unwrap());
        assert_near((world.get(top).position() - S::vector([0.0, 3.5, 0.0])).length(), 0.0, 4.0 * SLOP);
    }
}

in_2d_and_3d!(
    the_unit_of_length_changes_nothing,
    shapes_from_millimeters_to_a_hundred_meters_come_to_rest,
    the_density_of_a_tower_changes_nothing,
    a_tower_stands_far_from_the_origin,
    a_tower_stands_at_other_step_lengths,
);
