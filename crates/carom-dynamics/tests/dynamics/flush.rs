//! A flat surface pushes only along its normal, however many shapes it is made of.

use crate::stage::*;
use crate::variety::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Paving {
    Bodies,
    KinematicBodies,
    Colliders,
    Compound,
    Sheets,
    HollowBoxes,
    Mixed,
}

const PAVINGS: [Paving; 7] = [
    Paving::Bodies,
    Paving::KinematicBodies,
    Paving::Colliders,
    Paving::Compound,
    Paving::Sheets,
    Paving::HollowBoxes,
    Paving::Mixed,
];

/// A strip of unit tiles along x, three wide, with its top at y = 0.
fn paved<S: Dim>(variant: Variant, paving: Paving, friction: f32) -> World<S> {
    let (mut world, rows) = (variant.world(G), if S::DIM == 2 { 0..=0i8 } else { -1..=1 });
    let places = rows.flat_map(|z| (-1..9i8).map(move |x| [f32::from(x), -0.5, f32::from(z)]));
    let local = |place: [f32; 3]| pose::<S>(place.map(|part| part * variant.size));
    let (block, ground) = (variant.cuboid::<S>([0.5; 3]), Body::fixed().rotation(variant.turn::<S>()));
    let surface = |shape: Shape<S>| Collider::new(shape).friction(friction);
    let bodies = match paving {
        Paving::Colliders => {
            vec![places.fold(ground, |body, place| body.collider(surface(block.clone()).pose(local(place))))]
        }
        Paving::Compound => {
            vec![ground.collider(surface(Shape::compound(places.map(|place| (local(place), block.clone()))).unwrap()))]
        }
        _ => places
            .map(|[x, y, z]| match paving {
                Paving::KinematicBodies => variant.body(surface(block.clone()), [x, y, z]).kind(BodyKind::Kinematic),
                Paving::HollowBoxes => variant.body(surface(as_mesh(&block, false)), [x, y, z]).kind(BodyKind::Fixed),
                _ if paving == Paving::Sheets || paving == Paving::Mixed && (x + z) % 2.0 == 0.0 => {
                    variant.body(surface(tiles(1, 0.5 * variant.size)), [x, 0.0, z]).kind(BodyKind::Fixed)
                }
                _ => variant.body(surface(block.clone()), [x, y, z]).kind(BodyKind::Fixed),
            })
            .collect(),
    };
    bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

fn anything_glides_over_flush_shapes<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, paving) in variants(&[0.2, 1.0, 5.0]).flat_map(|variant| PAVINGS.map(|paving| (variant, paving))) {
        let half = 0.4 * variant.size;
        for (name, shape) in [("cube", cube(half)), ("ball", ball(half)), ("frustum", frustum::<S>(half))] {
            for (speed, slant) in [(1.5, 0.0), (5.0, 0.1), (20.0, -0.1)] {
                let mut world = paved::<S>(variant, paving, 0.0);
                let id = world.add(variant.body(Collider::new(shape.clone()).friction(0.0), [0.0, 0.4, 0.2])).unwrap();
                world.run(20);
                let velocity = variant.along::<S>([speed, 0.0, slant * speed]);
                world.edit(id).set_velocity(velocity).unwrap();
                let steps = (7.0 * variant.size / speed / DT).at_most(90.0) as u32;
                let jolt = worst(&mut world, steps, |world| {
                    (world.get(id).velocity() - velocity).length() + world.get(id).angular_velocity().length() * half
                });
                tally.check(jolt, 0.01, (variant, paving, name, speed));
            }
        }
    }
    tally.finish();
}

/// It stops after `v² / 2μg`, as on one floor.
fn friction_on_tiles_is_that_of_one_floor<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, paving) in variants(&[1.0]).flat_map(|variant| PAVINGS.map(|paving| (variant, paving))) {
        let mut world = paved::<S>(variant, paving, 0.3);
        let brick = Collider::new(variant.cuboid([0.4, 0.2, 0.4])).friction(0.3);
        let id = world.add(variant.body(brick, [0.0, 0.2, 0.2]).velocity(variant.along::<S>([6.0, 0.0, 0.0]))).unwrap();
        world.run(150);
        let end = variant.at::<S>([36.0 / (0.6 * G), 0.2, 0.2]);
        tally.check((world.get(id).position() - end).length(), 0.02 * end.length(), (variant, paving));
    }
    tally.finish();
}

fn a_sled_of_several_parts_glides_over_flush_boxes<S: Dim>() {
    let mut tally = Tally::default();
    for variant in variants(&[1.0]) {
        let mut world = paved::<S>(variant, Paving::Bodies, 0.0);
        let runners = [-0.3, 0.3].map(|x| (pose::<S>([x, 0.0, 0.0]), cuboid::<S>([0.3, 0.2, 0.4])));
        let (sled, velocity) = (Shape::compound(runners).unwrap(), variant.along::<S>([4.0, 0.0, 0.0]));
        let id = world.add(variant.body(Collider::new(sled).friction(0.0), [0.0, 0.2, 0.2])).unwrap();
        world.run(20);
        world.edit(id).set_velocity(velocity).unwrap();
        tally.check(worst(&mut world, 100, |world| (world.get(id).velocity() - velocity).length()), 0.01, variant);
    }
    tally.finish();
}

fn a_real_step_or_wall_on_the_tiles_still_stops_a_box<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, height) in variants(&[0.2, 1.0]).flat_map(|variant| [0.05, 0.2, 2.0].map(|height| (variant, height)))
    {
        let mut world = paved::<S>(variant, Paving::Bodies, 0.0);
        let step = variant.body(variant.cuboid([1.0, 0.5 * height, 1.0]), [3.0, 0.5 * height, 0.0]);
        world.add(step.kind(BodyKind::Fixed)).unwrap();
        let brick = Collider::new(variant.cuboid([0.5, 0.1, 0.4])).friction(0.0);
        let id = world.add(variant.body(brick, [1.0, 0.1, 0.2]).velocity(variant.at::<S>([0.6, 0.0, 0.0]))).unwrap();
        let reach = worst(&mut world, 90, |world| world.get(id).position().dot(variant.along::<S>([1.0, 0.0, 0.0])));
        tally.check((reach - 1.5 * variant.size).abs(), 2.0 * SLOP, (variant, height));
    }
    tally.finish();
}

in_2d_and_3d!(
    anything_glides_over_flush_shapes,
    friction_on_tiles_is_that_of_one_floor,
    a_sled_of_several_parts_glides_over_flush_boxes,
    a_real_step_or_wall_on_the_tiles_still_stops_a_box,
);
