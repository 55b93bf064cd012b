//! An assembly that a teleport has torn apart comes together again.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_dynamics::FixedJoint;

/// A base with a post on each side. Both are welded to it.
fn fork<S: Dim>(world: &mut World<S>) -> [BodyId; 3] {
    let base = world.add(dynamic(cuboid([0.6, 0.1, 0.3]), [0.0; 3]).mass(20.0)).unwrap();
    let [left, right] = [-0.4, 0.4].map(|x| {
        let post = world.add(dynamic(cuboid([0.05, 0.5, 0.3]), [x, 0.6, 0.0]).mass(5.0)).unwrap();
        world.join(base, post, FixedJoint::new(S::vector([x, 0.1, 0.0]))).unwrap();
        post
    });
    [base, left, right]
}

fn widest_gap<S: Dim>(world: &World<S>) -> f32 {
    world.joints().map(|it| it.relative_pose().position.length()).fold(0.0, f32::at_least)
}

fn shift<S: Dim>(world: &mut World<S>, body: BodyId, way: [f32; 3]) {
    let position = world.get(body).position() + S::vector(way);
    world.edit(body).set_position(position).unwrap();
}

fn a_part_that_is_put_far_away_is_soon_back<S: Dim>() {
    let mut tally = Tally::default();
    for way in [1.0, 2.5, 6.0, 11.0] {
        let mut world = weightless::<S>();
        let [_, left, _] = fork(&mut world);
        shift(&mut world, left, [-way, 0.0, 0.0]);
        world.run(45 + (way / 3.0 / DT) as u32);
        tally.check(widest_gap(&world), 0.001, way);
    }
    tally.finish();
}

fn a_part_that_is_put_behind_another_gets_back<S: Dim>() {
    let mut tally = Tally::default();
    for way in [1.0, 1.5, 3.0, 7.0] {
        let mut world = weightless::<S>();
        let [_, left, _] = fork(&mut world);
        shift(&mut world, left, [way, 0.0, 0.0]);
        world.run(360);
        tally.check(widest_gap(&world), 0.001, way);
    }
    tally.finish();
}

/// A bar is welded to the right post, and touches the left one.
fn the_parts_collide_again_once_their_knot_is_undone<S: Dim>() {
    let mut world = weightless::<S>();
    let [_, left, right] = fork(&mut world);
    let bar = world.add(dynamic(cuboid([0.35, 0.05, 0.1]), [0.0, 1.0, 0.0]).mass(1.0)).unwrap();
    world.join(right, bar, FixedJoint::new(S::vector([0.35, 1.0, 0.0]))).unwrap();
    shift(&mut world, left, [1.2, 0.0, 0.0]);
    world.run(40);
    assert!(widest_gap(&world) > 0.5 && world.contacts().count() > 0);
    let mut twin = world.clone();
    [&mut world, &mut twin].into_iter().for_each(|it| it.run(360));
    assert!(widest_gap(&world) < 0.001);
    assert_eq!((world.contacts().count(), world.get(bar).pose()), (1, twin.get(bar).pose()));
}

fn a_torn_part_still_collides_with_all_else<S: Dim>() {
    let mut world = weightless::<S>();
    let [_, _, right] = fork(&mut world);
    world.add(fixed(cuboid([0.1, 9.0, 9.0]), [2.0, 0.0, 0.0])).unwrap();
    shift(&mut world, right, [3.0, 0.0, 0.0]);
    assert!(worst(&mut world, 300, |world| 3.0 - world.get(right).position()[0]) < 0.9);
}

/// A body with four limbs of two links each, on hinges with limits. In 2D they could be left crossed.
#[test]
fn a_figure_whose_body_alone_is_moved_is_whole_again() {
    type S = carom_math::D3<f32>;
    let mut tally = Tally::default();
    for seed in 0..8 {
        let (mut dice, mut world) = (Dice::new(seed), world_with_floor::<S>());
        let body = world.add(dynamic(cuboid([0.15, 0.25, 0.1]), [0.0, 0.5, 0.0])).unwrap();
        for [side, y] in [[-1.0, 0.3], [1.0, 0.3], [-1.0, 0.7], [1.0, 0.7]] {
            [0.15, 0.45].into_iter().fold(body, |last, x| {
                let link = world.add(dynamic(cuboid([0.14, 0.05, 0.05]), [side * (x + 0.15), y, 0.0])).unwrap();
                world.join(last, link, S::hinge([side * x, y, 0.0]).limits(-1.0..=1.0)).unwrap();
                link
            });
        }
        world.run(30);
        shift(&mut world, body, [dice.between(-2.0, 2.0), dice.between(0.3, 1.0), 0.0]);
        world.edit(body).set_rotation(S::about([0.0, 0.0, dice.between(-3.0, 3.0)])).unwrap();
        let fastest =
            worst(&mut world, 600, |world| world.bodies().map(|it| it.velocity().length()).fold(0.0, f32::at_least));
        tally.check(fastest, 15.0, ("speed", seed));
        tally.check(widest_gap(&world), 0.005, ("gap", seed));
    }
    tally.finish();
}

in_2d_and_3d!(
    a_part_that_is_put_behind_another_gets_back,
    a_part_that_is_put_far_away_is_soon_back,
    the_parts_collide_again_once_their_knot_is_undone,
    a_torn_part_still_collides_with_all_else,
);
