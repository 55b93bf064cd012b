//! Things that are small, thin or light beside what they carry, in meters and at default settings.

use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{DistanceJoint, Motor, SliderJoint};

fn a_stack_of_thin_tiles_keeps_its_height<S: Dim>() {
    let mut tally = Tally::default();
    for (thickness, count) in [0.0015, 0.004].into_iter().flat_map(|it| [7u8, 16].map(|count| (it, count))) {
        let (mut world, tile) = (world_with_floor::<S>(), cuboid::<S>([0.014, 0.5 * thickness, 0.014]));
        let place = |level: u8| [0.0, (f32::from(level) + 0.5) * thickness, 0.0];
        let ids: Vec<_> = (0..count).map(|level| world.add(dynamic(tile.clone(), place(level))).unwrap()).collect();
        world.run(120);
        let error = (world.get(*ids.last().unwrap()).position() - S::vector(place(count - 1))).length();
        tally.check(error / (thickness * f32::from(count)), 0.02, (thickness, count));
    }
    tally.finish();
}

/// Nothing that a falling crate squeezes out can be much faster than the crate.
fn a_crate_lands_on_a_stick_and_does_not_fire_it<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, x) in [35.0, 400.0].into_iter().flat_map(|mass| [0.0, 0.13, 0.28].map(|x| (mass, x))) {
        let mut world = world_with_floor::<S>();
        let stick = world.add(dynamic(cuboid([0.07, 0.005, 0.005]), [x, 0.005, 0.02]).mass(0.008)).unwrap();
        world.add(dynamic(cube(0.3), [0.0, 1.1, 0.0]).mass(mass)).unwrap();
        let speed = worst(&mut world, 120, |world| world.get(stick).velocity().length());
        tally.check(speed / (2.0 * G * 0.8).sqrt(), 2.0, ("speed", mass, x));
        tally.check(0.005 - world.height(stick), 0.001, ("depth", mass, x));
    }
    tally.finish();
}

fn a_bridge_of_light_planks_carries_any_crate<S: Dim>() {
    let mut tally = Tally::default();
    for load in [30.0, 70.0, 130.0, 260.0, 900.0] {
        let mut world = World::new(sleepless::<S>()).unwrap();
        let ground = world.add(Body::fixed()).unwrap();
        let pin = |index: i8| [0.4 * f32::from(index), 0.004 * f32::from(index * index), 0.0];
        let (mut last, mut hinges) = (ground, Vec::new());
        for index in -7..7 {
            let ([x, y, _], [next_x, next_y, _]) = (pin(index), pin(index + 1));
            let plank = dynamic(cuboid([0.18, 0.04, 0.5]), [0.5 * (x + next_x), 0.5 * (y + next_y), 0.0]);
            let plank = world.add(plank.mass(3.0).rotation(S::about([0.0, 0.0, (next_y - y) / 0.4]))).unwrap();
            hinges.push(world.join(std::mem::replace(&mut last, plank), plank, S::hinge(pin(index))).unwrap());
        }
        hinges.push(world.join(last, ground, S::hinge(pin(7))).unwrap());
        let cargo = world.add(dynamic(cube(0.3), [0.0, 0.37, 0.0]).mass(load)).unwrap();
        let start = energy(&world);
        tally.check(worst(&mut world, 300, |world| (energy(world) - start) / (load * G)), 0.005, ("gain", load));
        let gap = |&hinge| world.joint(hinge).unwrap().relative_pose().position.length();
        tally.check(hinges.iter().map(gap).fold(0.0, f32::at_least), 0.002, ("gap", load));
        tally.check(-world.height(cargo), 0.0, ("height", load));
    }
    tally.finish();
}

/// A ball falls into a cross of four light ropes, or two in 2D.
fn light_ropes_stop_a_heavy_weight<S: Dim>() {
    let mut tally = Tally::default();
    for mass in [5.0, 60.0, 300.0] {
        let mut world = World::new(sleepless::<S>()).unwrap();
        let ground = world.add(Body::fixed()).unwrap();
        let weight = world.add(dynamic(ball(0.2), [0.0; 3]).mass(mass)).unwrap();
        for [x, z] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].into_iter().take(2 * S::DIM - 2) {
            let at = |step: u8| [0.3 * x * f32::from(step), 0.0, 0.3 * z * f32::from(step)];
            let mut last = weight;
            for step in 1..=4 {
                let knot = if step < 4 { world.add(dynamic(ball(0.04), at(step)).mass(0.1)).unwrap() } else { ground };
                let rope = DistanceJoint::<S>::rope(S::vector(at(step - 1)), S::vector(at(step))).limits(0.0..=0.325);
                world.join(std::mem::replace(&mut last, knot), knot, rope).unwrap();
            }
        }
        // Ropes of 1.3 m that span 1.2 m let it down by 0.5 m.
        tally.check(worst(&mut world, 120, |world| -world.height(weight)) - 0.5, 0.03, mass);
    }
    tally.finish();
}

fn light_fingers_neither_crush_nor_drop_what_they_hold<S: Dim>() {
    let mut tally = Tally::default();
    for (force, half) in [3.0, 12.0, 40.0].into_iter().flat_map(|force| [0.006, 0.025].map(|half| (force, half))) {
        let mut world = World::<S>::default();
        let palm = world.add(Body::fixed()).unwrap();
        let held = world.add(dynamic(cube(half), [0.0; 3]).mass(0.06)).unwrap();
        let fingers = [-1.0, 1.0].map(|side| {
            let at = [side * (half + 0.005), 0.0, 0.0];
            let finger = world.add(dynamic(cuboid([0.005, 0.02, 0.01]), at).mass(0.02)).unwrap();
            let slider = SliderJoint::new(S::vector(at), S::vector([-side, 0.0, 0.0]));
            world.join(palm, finger, slider.motor(Motor::velocity(0.08).max_force(force))).unwrap();
            finger
        });
        let width = |world: &World<S>| world.get(fingers[1]).position()[0] - world.get(fingers[0]).position()[0];
        tally.check(worst(&mut world, 120, |world| 2.0 * (half + 0.005) - width(world)), 0.001, ("depth", force, half));
        tally.check(-world.height(held), 0.003, ("slip", force, half));
    }
    tally.finish();
}

/// The crate is so heavy that the pencil's contacts bottom out.
fn a_pencil_gives_a_crate_little_of_its_energy_back<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, x) in [20.0, 55.0, 130.0].into_iter().flat_map(|mass| [0.0, 0.04].map(|x| (mass, x))) {
        let mut world = world_with_floor::<S>();
        world.add(dynamic(cuboid([0.09, 0.004, 0.004]), [x, 0.004, 0.0]).mass(0.006)).unwrap();
        let id = world.add(dynamic(cube(0.25), [0.0, 1.2, 0.0]).mass(mass)).unwrap();
        tally.check(
            worst(&mut world, 45, |world| world.get(id).velocity()[1]) / (2.0 * G * 0.94).sqrt(),
            0.4,
            (mass, x),
        );
    }
    tally.finish();
}

fn thin_tiles_keep_their_order_under_a_weight_that_falls<S: Dim>() {
    let mut tally = Tally::default();
    for (count, ratio) in [3u8, 6, 11].into_iter().flat_map(|it| [3e3, 9e3].map(|ratio| (it, ratio))) {
        let (mut world, tile) = (world_with_floor::<S>(), cuboid::<S>([0.03, 0.002, 0.03]));
        let place = |level: u8| [0.0, 0.002 + 0.004 * f32::from(level), 0.0];
        let ids: Vec<_> =
            (0..count).map(|level| world.add(dynamic(tile.clone(), place(level)).mass(0.1)).unwrap()).collect();
        world.add(dynamic(cube(0.03), [0.0, 0.25, 0.0]).mass(0.1 * ratio)).unwrap();
        let swapped = |world: &World<S>, pair: &[BodyId]| {
            let above = world.get(pair[1]).pose().inverse_transform_point(world.get(pair[0]).position());
            above[1] > 0.0 && above.length() < 0.02
        };
        tally.check(
            worst(&mut world, 30, |world| ids.windows(2).filter(|it| swapped(world, it)).count() as f32),
            0.0,
            (count, ratio),
        );
    }
    tally.finish();
}

in_2d_and_3d!(
    a_stack_of_thin_tiles_keeps_its_height,
    a_crate_lands_on_a_stick_and_does_not_fire_it,
    a_bridge_of_light_planks_carries_any_crate,
    light_ropes_stop_a_heavy_weight,
    light_fingers_neither_crush_nor_drop_what_they_hold,
    a_pencil_gives_a_crate_little_of_its_energy_back,
    thin_tiles_keep_their_order_under_a_weight_that_falls,
);
