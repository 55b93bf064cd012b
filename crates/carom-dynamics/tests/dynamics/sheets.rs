//! Thin things stay on their side of a floor that has no thickness.

use crate::stage::*;
use crate::variety::*;
use carom_math::Real;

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
    a_plank_rests_on_the_highest_peaks,
    a_crushed_grain_is_not_pressed_through,
);
