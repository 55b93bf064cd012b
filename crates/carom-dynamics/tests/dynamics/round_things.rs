//! Wheels, cylinders and cones stand, lie and roll, down to a centimeter.

use crate::stage::*;
use crate::variety::*;
use carom_math::{D3, Quat, Real, Vec3};
use std::f32::consts::FRAC_PI_2;

type S = D3<f32>;

const SIZES: [f32; 3] = [0.01, 0.1, 1.0];

/// A block and a mesh.
fn floored(variant: Variant) -> [World<S>; 2] {
    let mut world = variant.world(G);
    world.add(variant.body(tiles(8, 8.0 * variant.size), [0.3, 0.0, 0.7]).kind(BodyKind::Fixed)).unwrap();
    let mut block = variant.world(G);
    block.add(variant.body(slab(64.0 * variant.size), [0.0; 3]).kind(BodyKind::Fixed)).unwrap();
    [block, world]
}

/// A cone of unit radius and half height on its side, with its tip toward +z: its tilt, and its origin's height.
fn lying_cone() -> (Quat<f32>, f32) {
    let (sine, cosine) = (0.2f32.sqrt(), 0.8f32.sqrt());
    (S::about([FRAC_PI_2 + f32::angle_of(cosine, sine), 0.0, 0.0]), sine)
}

#[test]
fn cylinders_and_cones_stand_and_lie_without_creeping() {
    let (mut tally, lying) = (Tally::default(), S::about([FRAC_PI_2, 0.0, 0.0]));
    for variant in variants(&SIZES) {
        let size = variant.size;
        let cylinder = |half: f32| Shape::<S>::cylinder(half * size, size).unwrap();
        let (cone, (tilt, height)) = (Shape::<S>::cone(size, size).unwrap(), lying_cone());
        for (name, shape, rotation, height) in [
            ("standing coin", cylinder(0.1), Quat::IDENTITY, 0.1),
            ("standing can", cylinder(2.0), Quat::IDENTITY, 2.0),
            ("lying wheel", cylinder(0.5), lying, 1.0),
            ("lying log", cylinder(4.0), lying, 1.0),
            ("standing cone", cone.clone(), Quat::IDENTITY, 1.0),
            ("lying cone", cone, tilt, height),
        ] {
            for (floor, mut world) in floored(variant).into_iter().enumerate() {
                let body = variant.body(shape.clone(), [0.0, height, 0.0]).rotation(variant.turn::<S>() * rotation);
                let id = world.add(body).unwrap();
                world.run(300);
                let moved = (world.get(id).position() - variant.at::<S>([0.0, height, 0.0])).length();
                let turned = world.get(id).rotation().chord(variant.turn::<S>() * rotation) * size;
                tally.check(moved + turned, 1e-3, (variant, name, floor));
            }
        }
    }
    tally.finish();
}

#[test]
fn wheels_and_balls_roll_on_in_a_straight_line() {
    let mut tally = Tally::default();
    for (variant, rate) in variants(&SIZES).flat_map(|variant| [1.0, 10.0, 30.0].map(|rate| (variant, rate))) {
        let (size, steps) = (variant.size, (50.0 / rate / DT).at_most(300.0) as u32);
        let cylinder = |half: f32| Shape::<S>::cylinder(half * size, size).unwrap();
        for (name, shape) in [("wheel", cylinder(0.5)), ("log", cylinder(3.0)), ("ball", ball(size))] {
            for (floor, mut world) in floored(variant).into_iter().enumerate() {
                let upright = variant.turn::<S>() * S::about([FRAC_PI_2, 0.0, 0.0]);
                let body = variant.body(shape.clone(), [0.0, 1.0, 0.0]).rotation(upright);
                let body = body.velocity(variant.at::<S>([rate, 0.0, 0.0]));
                let id = world.add(body.angular_velocity(variant.along::<S>([0.0, 0.0, -rate]))).unwrap();
                world.run(steps);
                let (way, case) = (rate * steps as f32 * DT, (variant, name, rate, floor));
                let error = world.get(id).position() - variant.at::<S>([way, 1.0, 0.0]);
                tally.check(error.length(), 0.02 * way * size + 5e-4, ("place", case));
                tally.check(error.dot(variant.along::<S>([0.0, 1.0, 0.0])).abs(), 5e-4, ("height", case));
                tally.check((world.get(id).velocity().length() / (rate * size) - 1.0).abs(), 0.02, ("speed", case));
                let axis = world.get(id).rotation() * Vec3::Y;
                tally.check(axis.angle_between(upright * Vec3::Y).to_degrees(), 1.0, ("axis", case));
            }
        }
    }
    tally.finish();
}

/// Without slip it turns about the line that it lies on, so its tip stays where it is and it keeps its energy.
#[test]
fn a_cone_rolls_round_its_tip() {
    let (mut tally, (tilt, height)) = (Tally::default(), lying_cone());
    for variant in variants(&SIZES) {
        for (floor, mut world) in floored(variant).into_iter().enumerate() {
            let body = variant.body(Shape::cone(variant.size, variant.size).unwrap(), [0.0, height, 0.0]);
            let id = world.add(body.rotation(variant.turn::<S>() * tilt)).unwrap();
            let tip = |world: &World<S>| world.get(id).pose().transform_point(Vec3::Y * variant.size);
            let (start, spin) = (tip(&world), variant.along::<S>([0.0, 0.0, 2.0]));
            let velocity = spin.cross(world.get(id).center_of_mass() - start);
            world.edit(id).set_velocity(velocity).unwrap();
            world.edit(id).set_angular_velocity(spin).unwrap();
            let energy = totals(&world).2;
            let wander = worst(&mut world, 300, |world| (tip(world) - start).length());
            tally.check(wander / variant.size, 0.05, ("tip", variant, floor));
            tally.check((totals(&world).2 / energy - 1.0).abs(), 0.05, ("energy", variant, floor));
        }
    }
    tally.finish();
}
