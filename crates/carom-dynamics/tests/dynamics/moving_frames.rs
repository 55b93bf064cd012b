//! What a moving or turning body carries behaves as mechanics has it in that frame.

use crate::stage::*;
use crate::variety::*;
use carom_math::D3;

/// The four or six walls of a room, as one body.
fn room<S: Dim>(half: f32, wall: f32) -> Body<S> {
    let sides = (0..S::DIM).flat_map(|axis| [(axis, -half - wall), (axis, half + wall)]);
    sides.fold(Body::kinematic(), |body, (axis, side)| {
        let shape = cuboid(std::array::from_fn(|k| if k == axis { wall } else { half + wall }));
        body.collider(Collider::new(shape).pose(Pose::new(S::Vector::along(axis, side), Rotation::IDENTITY)))
    })
}

fn a_throw_ends_alike_in_a_room_at_any_speed<S: Dim>() {
    let mut tally = Tally::default();
    let end = |travel: S::Vector| {
        let mut world = World::new(sleepless()).unwrap();
        let room = world.add(room::<S>(1.5, 0.02).velocity(travel)).unwrap();
        let parcel = dynamic(Collider::new(ball(0.07)).restitution(0.4), [0.0; 3]);
        let parcel = world.add(parcel.velocity(travel + S::vector([13.0, -4.0, 2.0]))).unwrap();
        world.run(30);
        world.get(parcel).position() - world.get(room).position()
    };
    for travel in [[35.0, 0.0, 0.0], [-140.0, 0.0, 60.0], [20.0, 220.0, 0.0]] {
        tally.check(end(S::vector(travel)).distance(end(Vector::ZERO)), 0.02, travel);
    }
    tally.finish();
}

/// At up to 1,300 g it sinks by less than a twentieth of its radius.
fn a_centrifuge_holds_its_load_on_its_wall<S: Dim>() {
    let mut tally = Tally::default();
    for (spin, shape) in [9.0, 35.0, 110.0].into_iter().flat_map(|spin| [ball(0.03), cube(0.03)].map(|it| (spin, it))) {
        let mut world = weightless::<S>();
        let drum = kinematic(as_mesh(&cube(0.8), false), [0.0; 3]).angular_velocity(S::spin([0.0, 0.0, spin]));
        let drum = world.add(drum).unwrap();
        let load = dynamic(shape.clone(), [0.77, 0.77, 0.0]).velocity(S::vector([-0.77 * spin, 0.77 * spin, 0.0]));
        let load = world.add(load.angular_velocity(S::spin([0.0, 0.0, spin]))).unwrap();
        let sunk = worst(&mut world, 120, |world| {
            world.get(drum).pose().inverse_transform_point(world.get(load).position()).abs().max_element() - 0.77
        });
        tally.check(sunk, 0.0015, (spin, shape));
    }
    tally.finish();
}

#[test]
fn a_crate_stays_where_friction_holds_it_on_a_turntable() {
    type S = D3<f32>;
    let mut tally = Tally::default();
    for (radius, spin) in [(0.6, 2.2), (1.4, 1.3), (3.5, 0.8)] {
        let mut world = World::<S>::new(sleepless()).unwrap();
        let table = kinematic(Shape::cylinder(0.1, 4.0).unwrap(), [0.0, -0.1, 0.0]).angular_velocity([0.0, spin, 0.0]);
        let table = world.add(table).unwrap();
        let load = dynamic(cube(0.15), [radius, 0.15, 0.0]).velocity([0.0, 0.0, -radius * spin]);
        let load = world.add(load.angular_velocity([0.0, spin, 0.0])).unwrap();
        world.run(1200);
        let place = world.get(table).pose().inverse_transform_point(world.get(load).position());
        tally.check(place.distance(S::vector([radius, 0.25, 0.0])), 0.01, (radius, spin));
    }
    tally.finish();
}

fn an_ellipsoid_that_spins_or_rocks_gains_no_energy<S: Dim>() {
    let mut tally = Tally::default();
    for radii in [[0.11, 0.06, 0.08], [0.9, 0.45, 0.45]] {
        for spin in [[0.0, 33.0, 0.4], [0.0, 0.0, 12.0], [0.0, 0.0, 0.3]] {
            let mut world = world_on::<S>(slab(200.0), sleepless());
            let egg = dynamic(Shape::ellipsoid(S::vector(radii)).unwrap(), [0.0, radii[1], 0.0]);
            world.add(egg.angular_velocity(S::spin(spin))).unwrap();
            let start = energy(&world);
            tally.check(worst(&mut world, 900, energy) / start, 1.01, (radii, spin));
        }
    }
    tally.finish();
}

/// The wall ahead has turned since the step began, and must not be taken for a flush neighbor of the one that it slides on.
fn what_slides_along_a_spinning_drum_stops_at_its_next_wall<S: Dim>() {
    let mut tally = Tally::default();
    for (spin, slide) in [6.0, -9.0, 14.0, -25.0].into_iter().flat_map(|it| (4..20u8).map(move |slide| (it, slide))) {
        let (mut world, slide) = (weightless::<S>(), f32::from(slide));
        let drum = kinematic(Collider::new(as_mesh(&cube(0.6), false)).friction(0.0), [0.0; 3]);
        let drum = world.add(drum.angular_velocity(S::spin([0.0, 0.0, spin]))).unwrap();
        let load = dynamic(frustum(0.03), [0.0, -0.57, 0.0]).angular_velocity(S::spin([0.0, 0.0, spin]));
        let load = world.add(load.velocity(S::vector([0.57 * spin + slide * spin.signum(), 0.0, 0.0]))).unwrap();
        let sunk = worst(&mut world, 30, |world| {
            world.get(drum).pose().inverse_transform_point(world.get(load).position()).abs().max_element() - 0.6
        });
        // Its middle stays within.
        tally.check(sunk, 0.0, (spin, slide));
    }
    tally.finish();
}

in_2d_and_3d!(
    what_slides_along_a_spinning_drum_stops_at_its_next_wall,
    a_throw_ends_alike_in_a_room_at_any_speed,
    a_centrifuge_holds_its_load_on_its_wall,
    an_ellipsoid_that_spins_or_rocks_gains_no_energy,
);
