//! Thin things stay on their side of a floor that has no thickness.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_dynamics::ContactRef;
use carom_math::Real;
use carom_narrow::Triangles;

/// A strip along x through these points.
fn strip<S: Dim>(profile: &[[f32; 2]]) -> Shape<S> {
    let row = |z: f32| profile.iter().map(move |&[x, y]| S::vector([x, y, z]));
    if S::DIM == 2 {
        return Shape::polyline(row(0.0)).unwrap();
    }
    let count = profile.len() as u32;
    let triangles = (0..count - 1).flat_map(|i| [[i, i + count, i + 1], [i + 1, i + count, i + count + 1]]);
    Shape::mesh(row(-3.0).chain(row(3.0)), triangles).unwrap()
}

/// Each is `half` long and wide, and as thick as it is told.
fn plates<S: Dim>(half: f32, thick: f32) -> [Shape<S>; 4] {
    let half_extents = [half, 0.5 * thick, 0.7 * half];
    let tips = (0..S::DIM).flat_map(|axis| [-1.0, 1.0].map(|side| S::Vector::along(axis, side * half_extents[axis])));
    let lens = Shape::<S>::hull(tips).unwrap();
    [cuboid(half_extents), Shape::ellipsoid(S::vector(half_extents)).unwrap(), as_mesh(&lens, true), lens]
}

fn a_plate_that_topples_stays_on_top<S: Dim>() {
    let mut tally = Tally::default();
    for (half, thick, angle) in [(0.05, 0.0025, 0.62), (0.05, 0.002, 1.2), (0.3, 0.012, 0.9), (0.12, 0.003, 1.4f32)] {
        for (kind, plate) in plates::<S>(half, thick).into_iter().enumerate() {
            let mut world = world_on(strip::<S>(&[[-9.0, 0.0], [0.01, 0.0], [9.0, 0.0]]), Settings::default());
            let body = dynamic(plate, [0.0, half * angle.sine_cosine().0 + thick, 0.3]);
            let id = world.add(body.rotation(S::about([0.0, 0.0, angle]))).unwrap();
            world.run(60);
            tally.check(-world.height(id), 0.0, (half, angle, kind));
        }
    }
    tally.finish();
}

fn a_plate_that_slides_into_a_slope_stays_on_top<S: Dim>() {
    let mut tally = Tally::default();
    for (slope, speed, start) in [(0.3, 1.5, 0.2), (0.8, 1.7, 0.23), (0.8, 0.9, 0.11), (0.5, 3.0, 0.34)] {
        for (kind, plate) in plates::<S>(0.055, 0.005).into_iter().enumerate() {
            let mut world = world_on(strip::<S>(&[[-9.0, 0.0], [0.0, 0.0], [4.0, 4.0 * slope]]), Settings::default());
            let body = dynamic(Collider::new(plate).friction(0.0), [-start, 0.0025, 0.3]);
            let id = world.add(body.velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
            world.run(45);
            tally.check(
                slope * world.get(id).position()[0].at_least(0.0) - world.height(id),
                0.0,
                (slope, speed, kind),
            );
        }
    }
    tally.finish();
}

/// Ground of `count` cells to each side, whose corners are up to `relief` above or below y = 0.
fn rough<S: Dim>(dice: &mut Dice, (count, cell): (u32, f32), relief: f32) -> Shape<S> {
    if S::DIM == 2 {
        let point = |i: u32| [(i as f32 - count as f32) * cell, dice.between(-relief, relief)];
        return strip(&(0..=2 * count).map(point).collect::<Vec<_>>());
    }
    let Triangles { vertices, indices, .. } = tiles::<S>(count, cell).triangles(8).unwrap();
    Shape::mesh(vertices.into_iter().map(|it| it + S::vector([0.0, dice.between(-relief, relief), 0.0])), indices)
        .unwrap()
}

/// Its sharp rim gets a hair under the next facet, which must not take it for something below.
fn rough_ground_never_pulls_a_sliding_plate_down<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..if S::DIM == 2 { 1000 } else { 100 } {
        let dice = &mut Dice::new(seed);
        let (half, kind) = (dice.between(0.1, 1.6), seed as usize % 4);
        let (cell, relief) = (half * dice.between(0.4, 1.2), half * dice.between(0.005, 0.04));
        let mut world = world_on(rough::<S>(dice, (16, cell), relief), Settings::default());
        let plate = plates::<S>(half, half * dice.between(0.015, 0.06))[kind].clone();
        let body = dynamic(
            Collider::new(plate).friction(0.0),
            [0.0, relief + half * (0.04 + 0.1 * (seed / 4 % 4) as f32), 0.0],
        );
        let velocity = S::vector([dice.between(0.2, 1.0), 0.0, dice.between(-0.5, 0.5)]) * half;
        let id =
            world.add(body.velocity(velocity).angular_velocity(S::spin([0.0, dice.between(-2.0, 2.0), 0.0]))).unwrap();
        let pull = worst(&mut world, 180, |world| {
            let downward = |contact: ContactRef<'_, S>| {
                let sign = if contact.a().body().id() == id { 1.0 } else { -1.0 };
                contact.points().map(|point| (sign * point.normal[1]).at_least(0.0) * point.impulse).sum::<f32>()
            };
            world.get(id).contacts().map(downward).sum()
        });
        tally.check(pull / (world.get(id).mass() * G * DT), 0.0, (seed, kind));
    }
    tally.finish();
}

/// Neither has a face over the other's tip.
fn a_lens_that_drops_tip_first_on_a_peak_stays_on_top<S: Dim>() {
    let mut tally = Tally::default();
    for (thick, step) in [0.0016, 0.002, 0.003].into_iter().flat_map(|it| (0..12u8).map(move |step| (it, step))) {
        let mut world = world_on(strip::<S>(&[[-3.0, -0.017], [0.0, 0.0], [3.0, -0.011]]), Settings::default());
        let lens = plates::<S>(0.11, thick)[3].clone();
        let id = world.add(dynamic(lens, [0.0, 0.003 + 0.001 * f32::from(step), 0.7])).unwrap();
        world.run(20);
        tally.check(-world.height(id), 0.0, (thick, step));
    }
    tally.finish();
}

fn a_thin_thing_that_is_tossed_on_rough_ground_stays_on_top<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..if S::DIM == 2 { 1000 } else { 100 } {
        let dice = &mut Dice::new(seed);
        let (half, kind) = (dice.between(0.07, 1.2), seed as usize % 4);
        let (cell, tilt) = (half * dice.between(0.3, 1.5), dice.pick(&[0.0, 0.03, 0.3, 1.5]));
        let relief = cell * dice.pick(&[0.003, 0.02, 0.1, 0.3]);
        let mut world =
            world_on(rough::<S>(dice, (if S::DIM == 2 { 200 } else { 24 }, cell), relief), Settings::default());
        let plate = plates::<S>(half, (half * dice.between(0.005, 0.05)).at_least(0.002))[kind].clone();
        let plate = Collider::new(plate).friction(dice.pick(&[0.0, 0.6])).restitution(dice.pick(&[0.0, 0.0, 0.5]));
        let height = relief + half * (0.03 + (2.0 * tilt).at_most(1.0) + dice.between(0.0, 1.5));
        let body = dynamic(plate, [dice.between(0.0, cell), height, 0.0]).rotation(S::about(dice.within(tilt)));
        let id = world.add(body.velocity(S::vector(dice.within(half)))).unwrap();
        world.run(80);
        tally.check(-world.height(id), relief, (seed, kind));
    }
    tally.finish();
}

/// The peak that carries it is neither the lowest under it nor the farthest.
fn a_plank_rests_on_the_highest_peaks<S: Dim>() {
    let mut tally = Tally::default();
    for (thick, lower) in [(0.008, 0.004), (0.02, 0.012), (0.004, 0.006)] {
        let peaks = [(-0.9, 0.0), (-0.5, -lower), (0.3, 0.0), (0.6, -0.5 * lower), (0.95, -lower)];
        let profile: Vec<_> =
            peaks.into_iter().flat_map(|(x, y)| [[x - 0.1, -0.05], [x, y], [x + 0.1, -0.05]]).collect();
        let mut world = world_on(strip::<S>(&profile), Settings::default());
        let id = world.add(dynamic(cuboid([1.0, 0.5 * thick, 0.2]), [0.0, 0.03, 0.0])).unwrap();
        world.run(150);
        tally.check((world.height(id) / thick - 0.5).abs(), 0.02, ("height", thick));
        tally.check(world.get(id).velocity().length(), 0.0, ("speed", thick));
    }
    tally.finish();
}

/// No number of substeps lets a grain stop 50,000 times its mass within its own size.
fn a_crushed_grain_is_not_pressed_through<S: Dim>() {
    let mut tally = Tally::default();
    for (half, speed) in [(0.001, 2.0), (0.001, 9.0), (0.003, 25.0)] {
        let mut world = world_on(strip::<S>(&[[-1.0, 0.0], [1.0, 0.0]]), Settings::default());
        let grain = world.add(dynamic(cube(half), [0.0, half, 0.3]).mass(1e-5)).unwrap();
        let block = dynamic(cube(0.04), [0.003, 0.06, 0.3]).mass(0.5).velocity(S::vector([0.0, -speed, 0.0]));
        world.add(block).unwrap();
        tally.check(worst(&mut world, 12, |world| -world.height(grain)), 0.0, (half, speed));
    }
    tally.finish();
}

/// Its middle is over one facet, and its edge has dipped through the next.
fn a_plate_that_has_cut_in_comes_back_up<S: Dim>() {
    let mut tally = Tally::default();
    for (x, height, angle) in [(-0.06, 0.009, -0.3), (0.04, 0.004, 0.4), (-0.02, 0.002, -0.15), (0.1, 0.02, 0.5)] {
        for (kind, plate) in plates::<S>(0.28, 0.018).into_iter().enumerate() {
            let mut world = world_on(strip::<S>(&[[-9.0, 0.0], [0.0, 0.0], [9.0, 0.0]]), Settings::default());
            let id = world.add(dynamic(plate, [x, height, 0.3]).rotation(S::about([0.0, 0.0, angle]))).unwrap();
            world.run(60);
            tally.check(-world.height(id), 0.0, (x, kind));
        }
    }
    tally.finish();
}

fn a_press_that_closes_on_it_pushes_nothing_through<S: Dim>() {
    let mut tally = Tally::default();
    for (radius, steps) in [(0.03, 2), (0.03, 20), (0.1, 5), (0.01, 40)] {
        let mut world = world_on(strip::<S>(&[[-2.0, 0.0], [2.0, 0.0]]), Settings::default());
        let id = world.add(dynamic(ball(radius), [0.0, radius, 0.3])).unwrap();
        let velocity = S::vector([0.0, -2.0 * radius / (steps as f32 * DT), 0.0]);
        let press = world.add(kinematic(cube(0.5), [0.0, 0.5 + 2.0 * radius, 0.3]).velocity(velocity)).unwrap();
        world.run(steps);
        world.body_mut(press).unwrap().set_velocity(S::Vector::ZERO).unwrap();
        tally.check(worst(&mut world, 20, |world| -world.height(id)), 0.0, (radius, steps));
    }
    tally.finish();
}

in_2d_and_3d!(
    a_plate_that_has_cut_in_comes_back_up,
    a_press_that_closes_on_it_pushes_nothing_through,
    a_plate_that_topples_stays_on_top,
    a_plate_that_slides_into_a_slope_stays_on_top,
    rough_ground_never_pulls_a_sliding_plate_down,
    a_lens_that_drops_tip_first_on_a_peak_stays_on_top,
    a_thin_thing_that_is_tossed_on_rough_ground_stays_on_top,
    a_plank_rests_on_the_highest_peaks,
    a_crushed_grain_is_not_pressed_through,
);
