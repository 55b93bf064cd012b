//! What hits something at speed loses no time, stays in one piece, and does not spring back.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;

const PHASES: [f32; 4] = [0.1, 0.35, 0.6, 0.85];

fn a_falling_stack_lands_dead<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, phase) in variants(&[0.3, 1.2]).flat_map(|it| PHASES.map(|phase| (it, phase))) {
        for speed in [7.0, 16.0, 45.0] {
            let (mut world, gap) = (variant.floored::<S>(), (2.0 + phase) * speed * DT / variant.size);
            let [_, top] = [0.5, 1.5].map(|height| {
                let body = variant.body(cube(0.5 * variant.size), [0.0, gap + height, 0.0]);
                world.add(body.velocity(variant.along::<S>([0.0, -speed, 0.0]))).unwrap()
            });
            world.run(4);
            let off =
                worst(&mut world, 40, |world| world.get(top).position().distance(variant.at::<S>([0.0, 1.5, 0.0])));
            tally.check(off, 0.01, (variant, phase, speed));
        }
    }
    tally.finish();
}

/// How far the top of a stack of cubes of these masses rises, and how far it strays, once the cubes from the `first` on have
/// fallen on the rest.
fn landing<S: Dim>(masses: &[f32], first: usize, size: f32, speed: f32, phase: f32) -> [f32; 2] {
    let (mut world, mut ids) = (world_with_floor::<S>(), Vec::new());
    for (level, &mass) in masses.iter().enumerate() {
        let speed = if level >= first { speed } else { 0.0 };
        let body = dynamic(cube(0.5 * size), [0.0, (0.5 + level as f32) * size + (2.0 + phase) * speed * DT, 0.0]);
        ids.push(world.add(body.mass(mass).velocity(S::vector([0.0, -speed, 0.0]))).unwrap());
    }
    let (top, place) = (ids[ids.len() - 1], S::vector([0.0, (masses.len() as f32 - 0.5) * size, 0.0]));
    world.run(3);
    let rise = worst(&mut world, 30, |world| world.height(top) - place[1]);
    [rise, world.get(top).position().distance(place)]
}

/// A blow may fall in any substep, so also in the last one of a step, or just before its manifold is made anew.
fn a_stack_lands_dead_whenever_it_lands<S: Dim>() {
    let mut tally = Tally::default();
    for phase in (0..32u8).map(|it| f32::from(it) / 32.0) {
        for (count, size) in [(2, 0.25), (2, 1.0), (3, 0.25), (4, 0.6)] {
            for speed in [3.0, 8.0, 18.0, 40.0] {
                let [rise, _] = landing::<S>(&vec![1.0; count], 0, size, speed, phase);
                tally.check(rise, 0.015, (count, size, speed, phase));
            }
        }
    }
    tally.finish();
}

fn a_cube_lands_square_on_one_of_any_mass<S: Dim>() {
    let mut tally = Tally::default();
    for ratio in [0.2, 1.0, 2.0, 4.0, 5.5, 6.5, 9.0, 20.0, 80.0] {
        for (speed, phase) in [5.0, 20.0, 40.0].into_iter().flat_map(|speed| PHASES.map(|phase| (speed, phase))) {
            let [rise, off] = landing::<S>(&[1.0, ratio], 1, 1.0, speed, phase);
            tally.check(rise, 0.015, (ratio, speed, phase));
            tally.check(off, 0.03, (ratio, speed, phase));
        }
    }
    tally.finish();
}

/// One corner is stopped first, and the others come down faster than the body did, from beyond the margin.
fn what_lands_almost_flat_sinks_in_with_no_corner<S: Dim>() {
    let (mut tally, mut dice) = (Tally::default(), Dice::new(7));
    for (half, speed) in [0.2, 0.7, 1.5].into_iter().flat_map(|it| [1.0, 2.5, 6.0, 14.0].map(|speed| (it, speed))) {
        let shapes = [cube(half), frustum(half), Shape::capsule(half, 0.3 * half).unwrap()];
        for (kind, ground) in (0..3).flat_map(|kind| [(kind, 0), (kind, 1)]).cycle().take(120) {
            let mut world = world_on(floors::<S>(20.0)[ground].clone(), sleepless());
            let [x, _, z] = dice.within(0.03 / half);
            let lying = S::about([0.0, 0.0, if kind == 2 { core::f32::consts::FRAC_PI_2 } else { 0.0 }]);
            let body = dynamic(shapes[kind].clone(), [0.3, 0.0, 0.2]).rotation(S::about([x, 0.0, z]) * lying);
            let id = world.add(body.velocity(S::vector([0.0, -speed, 0.0]))).unwrap();
            let height = dice.between(1.0, 2.0) * speed * DT - lowest(world.get(id));
            world.edit(id).set_position(S::vector([0.3, height, 0.2])).unwrap();
            tally.check(worst(&mut world, 6, |world| -lowest(world.get(id))), 0.01, (half, speed, kind, ground, x, z));
        }
    }
    tally.finish();
}

/// Each leg has a manifold of its own, and the passes stop one after another.
fn a_table_lands_dead_on_its_legs<S: Dim>() {
    let (mut tally, mut skids) = (Tally::default(), Vec::new());
    for (size, speed) in [0.7, 1.6].into_iter().flat_map(|it| (2..28u8).map(move |half| (it, 0.5 * f32::from(half)))) {
        let at = |place: [f32; 3]| pose::<S>(place.map(|it| it * size));
        let slab = |half: [f32; 3]| cuboid::<S>(half.map(|it| it * size));
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].into_iter().take(2 * S::DIM - 2);
        let legs = corners.map(|[x, z]| (at([0.35 * x, 0.25, 0.2 * z]), slab([0.03, 0.25, 0.03])));
        let table = Shape::compound(legs.chain([(at([0.0, 0.5, 0.0]), slab([0.4, 0.02, 0.25]))])).unwrap();
        let mut world = world_with_floor::<S>();
        let id = world.add(dynamic(table, [0.0, 0.12, 0.0]).velocity(S::vector([0.0, -speed, 0.0]))).unwrap();
        tally.check(worst(&mut world, 60, |world| world.get(id).velocity()[1]) / speed, 0.05, (size, speed));
        skids.push(world.get(id).position().length());
    }
    // The friction of the leg that is stopped first is not always taken back.
    tally.check(skids.iter().sum::<f32>() / skids.len() as f32, 0.01, "the mean skid");
    tally.finish();
}

fn a_smooth_body_keeps_its_pace_through_a_landing<S: Dim>() {
    let mut tally = Tally::default();
    for (shape, phase) in solids::<S>(0.15).into_iter().flat_map(|it| PHASES.map(|phase| (it.clone(), phase))) {
        let mut world = world_on(slab(60.0).friction(0.0), sleepless());
        let body = dynamic(Collider::new(shape.clone()).friction(0.0), [0.0, 0.15 + (1.0 + phase) * 25.0 * DT, 0.0]);
        let id = world.add(body.velocity(S::vector([18.0, -25.0, 0.0]))).unwrap();
        world.run(10);
        tally.check((world.get(id).position()[0] - 180.0 * DT).abs(), 1e-3, (shape, phase));
    }
    tally.finish();
}

/// The blow of the landing must not hold the body back.
fn a_body_can_jump_in_the_step_after_it_has_landed<S: Dim>() {
    let mut tally = Tally::default();
    for (height, half) in (0..40u8).flat_map(|it| [0.1, 0.8].map(|half| (0.02 + 0.031 * f32::from(it), half))) {
        let mut world = world_with_floor::<S>();
        let id = world.add(dynamic(cube(half), [0.0, half + height, 0.0])).unwrap();
        world.run(1);
        while world.get(id).velocity()[1] < -0.05 {
            world.run(1);
        }
        world.edit(id).set_velocity(S::vector([0.0, 4.0, 0.0])).unwrap();
        world.run(1);
        tally.check((world.get(id).velocity()[1] - (4.0 - G * DT)).abs(), 0.02, (height, half));
    }
    tally.finish();
}

fn a_jointed_pair_stops_at_a_thin_hinged_door<S: Dim>() {
    let mut tally = Tally::default();
    for (speed, phase) in [7.0, 24.0, 90.0].into_iter().flat_map(|speed| PHASES.map(|phase| (speed, phase))) {
        let mut world = weightless::<S>();
        let frame = world.add(Body::fixed()).unwrap();
        let door = world.add(dynamic(cuboid([0.012, 1.0, 1.0]), [0.0; 3]).mass(400.0)).unwrap();
        world.join(frame, door, S::hinge([0.0, 1.0, 0.0])).unwrap();
        let x = -0.1 - (1.0 + phase) * speed * DT;
        let balls = [-0.08, 0.08]
            .map(|y| world.add(dynamic(ball(0.04), [x, y, 0.0]).velocity(S::vector([speed, 0.0, 0.0]))).unwrap());
        S::pin(&mut world, balls, [x, 0.0, 0.0]).unwrap();
        world.run(8);
        for id in balls {
            let side = world.get(door).pose().inverse_transform_point(world.get(id).position())[0];
            tally.check(side, -0.052 + SLOP, (speed, phase));
        }
        let span = world.get(balls[0]).position().distance(world.get(balls[1]).position());
        tally.check(span, 0.16 + SLOP, (speed, phase));
    }
    tally.finish();
}

/// The rims roll over the curb, so the hubs rise by no more than their speed up its edge can carry them.
fn a_curb_does_not_launch_a_cart<S: Dim>() {
    let mut tally = Tally::default();
    for (speed, phase) in [12.0, 26.0].into_iter().flat_map(|speed| PHASES.map(|phase| (speed, phase))) {
        let (mut world, curb, velocity) = (world_on(slab(90.0), sleepless()), 0.04, S::vector([speed, 0.0, 0.0]));
        world.add(fixed(cuboid([20.0, curb, 5.0]), [24.0 + phase * speed * DT, 0.0, 0.0])).unwrap();
        let cart = dynamic(cuboid([1.4, 0.15, 0.6]), [0.0, 0.7, 0.0]).mass(700.0).locks(Locks::ROTATION_X);
        let cart = world.add(cart.velocity(velocity)).unwrap();
        let wheels = [-1.1, 1.1].map(|x| {
            let wheel = dynamic(ball(0.35), [x, 0.35, 0.0]).mass(25.0).velocity(velocity);
            let wheel = world.add(wheel.angular_velocity(S::spin([0.0, 0.0, -speed / 0.35]))).unwrap();
            world.join(cart, wheel, S::wheel([x, 0.35, 0.0])).unwrap();
            (wheel, x)
        });
        let mut highest = 0.0f32;
        let astray = worst(&mut world, 50, |world| {
            highest = highest.at_least(world.height(cart));
            let off = |&(id, x): &(BodyId, f32)| {
                (world.get(cart).pose().inverse_transform_point(world.get(id).position())[0] - x).abs()
            };
            wheels.iter().map(off).fold(0.0, f32::at_least)
        });
        let upward = speed * (2.0 * curb / 0.35).sqrt() * 50.0 / 750.0;
        tally.check(highest - 0.7, curb + upward * upward / G + 0.05, (speed, phase));
        tally.check(astray, SLOP, (speed, phase));
    }
    tally.finish();
}

/// Pointed meshes, of which other facets touch wherever they lie.
fn solid_meshes_rest_on_a_sheet_and_on_each_other<S: Dim>() {
    let mut tally = Tally::default();
    for variant in variants(&[0.01, 0.15, 2.0]) {
        let mut world = world_on(tiles(12, 0.9 * variant.size), Settings::default());
        let corners = (0..S::DIM).flat_map(|axis| [-1.0, 1.0].map(|side| S::Vector::along(axis, side)));
        let gem = Shape::<S>::hull(corners.map(|it| it.scale(S::vector([0.9, 0.4, 0.7])) * variant.size)).unwrap();
        let ids = [1.0, 3.0].map(|height| {
            let body = dynamic(as_mesh(&gem, true), [0.1 * height * variant.size, height * variant.size, 0.0]);
            world.add(body.rotation(variant.turn::<S>())).unwrap()
        });
        world.run(600);
        let [a, b] = ids.map(|id| world.get(id).pose());
        tally.check(-carom_narrow::separation(&gem, a, &gem, b).unwrap().distance / variant.size, 0.016, variant);
        for id in ids {
            tally.check(-lowest(world.get(id)) / variant.size, 0.016, variant);
            tally.check(world.get(id).velocity().length(), 0.0, variant);
        }
    }
    tally.finish();
}

in_2d_and_3d!(
    a_falling_stack_lands_dead,
    a_stack_lands_dead_whenever_it_lands,
    a_cube_lands_square_on_one_of_any_mass,
    what_lands_almost_flat_sinks_in_with_no_corner,
    a_table_lands_dead_on_its_legs,
    a_smooth_body_keeps_its_pace_through_a_landing,
    a_body_can_jump_in_the_step_after_it_has_landed,
    a_jointed_pair_stops_at_a_thin_hinged_door,
    a_curb_does_not_launch_a_cart,
    solid_meshes_rest_on_a_sheet_and_on_each_other,
);
