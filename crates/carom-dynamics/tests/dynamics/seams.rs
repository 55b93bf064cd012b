//! A flat floor pushes only upward, however it is cut into triangles.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_math::D3;

fn assert_glides<S: Dim>(floor: &Shape<S>, shape: &Shape<S>, start: [f32; 3], velocity: [f32; 3]) {
    let mut world = world_on(Collider::new(floor.clone()).friction(0.0), Settings::default());
    let id = world.add(dynamic(Collider::new(shape.clone()).friction(0.0), start)).unwrap();
    world.run(30);
    let (velocity, case) = (S::vector(velocity), format!("{shape:?} at {velocity:?}"));
    world.body_mut(id).unwrap().set_velocity(velocity).unwrap();
    for step in 0..120 {
        world.run(1);
        let (rise, spin) = (world.get(id).velocity()[1], world.get(id).angular_velocity().length());
        assert!(rise.abs() < 0.01 && spin < 0.01, "{case} rises at {rise} and spins at {spin} in step {step}");
    }
    assert!((world.get(id).velocity() - velocity).length() < 1e-3 * velocity.length(), "{case}");
    assert!((world.get(id).position() - S::vector(start) - velocity * 2.0).length() < 0.01, "{case}");
}

fn a_box_slides_over_the_seams_of_a_mesh<S: Dim>() {
    let floor = tiles::<S>(22, 1.0);
    for speed in [2.0, 5.0, 10.0] {
        assert_glides(&floor, &cube(0.5), [0.0, 0.5, 0.2], [speed, 0.0, 0.0]);
    }
}

fn any_shape_slides_along_and_across_seams<S: Dim>() {
    for (floor, half) in [(tiles::<S>(22, 1.0), 0.1), (tiles(22, 1.0), 0.5), (tiles(44, 0.5), 1.2)] {
        for shape in [ball(half), cube(half), frustum(half)] {
            for velocity in [[-1.0, 0.0, 0.0], [7.0, 0.0, 7.0], [5.0, 0.0, -5.0], [-9.0, 0.0, 2.0]] {
                assert_glides(&floor, &shape, [0.0, half, 0.0], velocity);
            }
        }
    }
}

fn a_lying_capsule_slides_over_seams<S: Dim>() {
    let mut world = world_on(Collider::new(tiles::<S>(22, 1.0)).friction(0.0), Settings::default());
    let lying = S::about([0.0, 0.0, std::f32::consts::FRAC_PI_2]);
    let id = world.add(dynamic(Shape::capsule(0.8, 0.2).unwrap(), [0.0, 0.2, 0.1]).rotation(lying)).unwrap();
    world.run(30);
    world.body_mut(id).unwrap().set_velocity(S::vector([6.0, 0.0, 2.0])).unwrap();
    world.run(120);
    assert_near((world.get(id).velocity() - S::vector([6.0, 0.0, 2.0])).length(), 0.0, 0.006);
    assert_near(world.get(id).rotation().chord(lying), 0.0, 0.01);
}

#[test]
fn a_log_rolls_straight_over_the_seams_of_a_mesh() {
    type S = D3<f32>;
    let (mut tally, floor) = (Tally::default(), tiles::<S>(12, 1.3));
    for seed in 0..80 {
        let (mut dice, mut world) = (Dice::new(seed), world_on(floor.clone(), sleepless()));
        let (radius, speed) = (dice.between(0.1, 0.9), dice.between(1.0, 9.0));
        let log = dynamic(
            Shape::capsule(radius * dice.between(0.5, 3.0), radius).unwrap(),
            [0.0, radius, dice.between(0.0, 1.3)],
        )
        .rotation(S::about([std::f32::consts::FRAC_PI_2, 0.0, 0.0]));
        let id = world.add(log.velocity([speed, 0.0, 0.0]).angular_velocity([0.0, 0.0, -speed / radius])).unwrap();
        tally.check(
            worst(&mut world, 90, |world| world.get(id).velocity().distance(S::vector([speed, 0.0, 0.0]))),
            0.02,
            seed,
        );
    }
    tally.finish();
}

/// Over a ridge is a wedge in which the ball is above neither triangle.
#[test]
fn a_ball_is_held_on_a_ridge_however_slight() {
    let (mut tally, mut dice) = (Tally::default(), Dice::new(3));
    let triangles = || (0..12u32).filter(|i| i % 4 < 3).flat_map(|i| [[i, i + 4, i + 1], [i + 1, i + 4, i + 5]]);
    for (bump, stretch) in [1e-4, 4e-4, 2e-3, 1e-2].into_iter().flat_map(|it| [(it, 1.0), (it, 8.0)]).cycle().take(1600)
    {
        let at = |i: u8| [f32::from(i % 4) * 0.2 * stretch, dice.between(-bump, bump), f32::from(i / 4) * 0.2];
        let corners: Vec<_> = (0..16).map(at).map(D3::<f32>::vector).collect();
        let normal = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).cross(corners[c] - corners[a]).normalize();
        let up = normal([5, 9, 6]).lerp(normal([6, 9, 10]), dice.between(0.0, 1.0));
        let place = corners[6].lerp(corners[9], dice.between(0.05, 0.95)) + up * 0.02;
        let mut world = world_on::<D3<f32>>(Shape::mesh(&corners, triangles()).unwrap(), Settings::default());
        let id = world.add(dynamic(ball(0.02), place.into())).unwrap();
        world.run(1);
        tally.check(-world.get(id).velocity().y, 0.1 * G * DT, (bump, stretch, place));
    }
    tally.finish();
}

in_2d_and_3d!(
    a_box_slides_over_the_seams_of_a_mesh,
    any_shape_slides_along_and_across_seams,
    a_lying_capsule_slides_over_seams,
);
