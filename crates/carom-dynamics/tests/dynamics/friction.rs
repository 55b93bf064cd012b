//! Coulomb's law, and rolling.

use crate::stage::*;
use crate::variety::*;
use carom_math::{D3, Real};

/// A slope is a level floor under tilted gravity, which pulls toward +x.
fn slope<S: Dim>(floor: Collider<S>, angle: f32) -> World<S> {
    let (sine, cosine) = angle.sine_cosine();
    world_on(floor, sleepless().gravity(S::vector([G * sine, -G * cosine, 0.0])))
}

fn brick<S: Dim>(friction: f32) -> Body<S> {
    dynamic(Collider::new(cuboid([0.5, 0.2, 0.5])).friction(friction), [0.0, 0.2, 0.0])
}

/// With the default friction of 0.6, that angle is 0.540.
fn a_brick_holds_on_a_slope_below_the_angle_of_friction<S: Dim>() {
    for (floor, angle) in floors::<S>(20.0).into_iter().flat_map(|floor| [(floor.clone(), 0.2), (floor, 0.52)]) {
        let mut world = slope(floor, angle);
        let id = world.add(brick(0.6)).unwrap();
        world.run(300);
        assert_near(world.get(id).position()[0], 0.0, SLOP);
        assert_near(world.get(id).velocity().length(), 0.0, 1e-3);
    }
}

/// It gains speed at `g (sin θ − μ cos θ)`, where `μ` is the geometric mean of the two coefficients.
fn a_brick_slides_down_a_steeper_slope<S: Dim>() {
    for floor in floors::<S>(20.0) {
        for (angle, frictions, mixed) in [(0.6, [0.6, 0.6], 0.6), (0.5, [0.9, 0.1], 0.3), (0.3, [0.0, 5.0], 0.0)] {
            let mut world = slope(floor.clone().friction(frictions[0]), angle);
            let id = world.add(brick(frictions[1])).unwrap();
            world.run(120);
            let (sine, cosine) = angle.sine_cosine();
            assert_near(world.get(id).velocity()[0] / (2.0 * G * (sine - mixed * cosine)), 1.0, 0.02);
        }
    }
}

fn a_brick_holds_on_a_floor_that_is_itself_tilted<S: Dim>() {
    let (mut world, tilt) = (World::<S>::default(), S::about([0.3, 0.0, 0.35]));
    world.add(Body::fixed().rotation(tilt).collider(slab(20.0))).unwrap();
    let start = tilt * S::vector([3.0, 0.2, 1.0]);
    let id = world.add(brick(0.6).position(start).rotation(tilt)).unwrap();
    world.run(120);
    assert!(world.get(id).is_asleep());
    assert_near((world.get(id).position() - start).length(), 0.0, SLOP);
}

fn a_cube_on_a_slope_neither_slips_nor_creeps<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, angle) in
        variants(&[0.1, 1.0, 3.0]).flat_map(|it| [0.2, std::f32::consts::FRAC_PI_6].map(|angle| (it, angle)))
    {
        let (mut world, (sine, cosine)) = (variant.floored::<S>(), angle.sine_cosine());
        world.set_gravity(variant.along::<S>([G * sine, -G * cosine, 0.0])).unwrap();
        let id = world.add(variant.body(cube(0.5 * variant.size), [0.0, 0.5, 0.0])).unwrap();
        let mut slip = |steps: u32| {
            let start = world.get(id).position();
            world.run(steps);
            (world.get(id).position() - start).dot(variant.along::<S>([1.0, 0.0, 0.0])).abs()
        };
        tally.check(slip(60), 1e-3, ("slip", variant, angle));
        tally.check(slip(3600), 2e-5 * variant.size.at_least(1.0), ("creep", variant, angle));
    }
    tally.finish();
}

/// It stops after `v² / 2μg`, whichever way it goes.
fn a_shoved_brick_slides_straight_to_a_stop<S: Dim>() {
    for direction in [[1.0, 0.0, 0.0], [-1.0, 0.0, 1.0], [0.9, 0.0, -0.4]] {
        let (mut world, direction) = (world_with_floor::<S>(), S::vector(direction).normalize());
        let id = world.add(brick(0.6).velocity(direction * 6.0)).unwrap();
        world.run(120);
        let expected = direction * (36.0 / (2.0 * 0.6 * G)) + S::vector([0.0, 0.2, 0.0]);
        assert_near((world.get(id).position() - expected).length(), 0.0, 0.03);
    }
}

/// `1 / (1 + I / m r²)`: 5/7 for a ball and 2/3 for a disc.
fn rolling_share<S: Dim>() -> f32 {
    if S::DIM == 3 { 5.0 / 7.0 } else { 2.0 / 3.0 }
}

/// Friction keeps the angular momentum about the point of contact.
fn a_ball_that_starts_without_spin_rolls_on_at_five_sevenths<S: Dim>() {
    for (floor, radius) in floors::<S>(40.0).into_iter().flat_map(|floor| [(floor.clone(), 0.5), (floor, 0.05)]) {
        let mut world = world_on(floor, Settings::default());
        let id = world.add(dynamic(ball(radius), [0.0, radius, 0.3]).velocity(S::vector([7.0, 0.0, 0.0]))).unwrap();
        world.run(240);
        let (speed, spin) = (world.get(id).velocity()[0], S::about_z(world.get(id).angular_velocity()));
        assert_near(speed / 7.0, rolling_share::<S>(), 0.005);
        assert_near(-spin * radius / speed, 1.0, 0.01);
    }
}

fn a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pull<S: Dim>() {
    let mut world = slope::<S>(slab(50.0), 0.3);
    let id = world.add(dynamic(ball(0.5), [0.0, 0.5, 0.0])).unwrap();
    world.run(180);
    assert_near(world.get(id).velocity()[0] / (3.0 * G * 0.3.sine_cosine().0), rolling_share::<S>(), 0.005);
}

in_2d_and_3d!(
    a_brick_holds_on_a_slope_below_the_angle_of_friction,
    a_brick_slides_down_a_steeper_slope,
    a_brick_holds_on_a_floor_that_is_itself_tilted,
    a_cube_on_a_slope_neither_slips_nor_creeps,
    a_shoved_brick_slides_straight_to_a_stop,
    a_ball_that_starts_without_spin_rolls_on_at_five_sevenths,
    a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pull,
);

/// On its corners, `√2 a` from the axis, friction brakes a square of half edge `a` at `μ g √2 a / (2 a² / 3)`.
#[test]
fn friction_brakes_a_brick_that_spins_on_the_spot() {
    let mut world = world_with_floor::<D3<f32>>();
    let id = world.add(brick(0.6).angular_velocity([0.0, 10.0, 0.0])).unwrap();
    world.run(20);
    let braking = 0.6 * G * 1.5 * std::f32::consts::SQRT_2 / 0.5;
    assert_near(world.get(id).angular_velocity().y, 10.0 - braking * 20.0 * DT, 0.2);
    world.run(90);
    assert!(world.get(id).is_asleep());
}
