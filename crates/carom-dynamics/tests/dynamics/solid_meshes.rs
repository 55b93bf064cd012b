//! A solid mesh is as solid to another as its hull would be.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_narrow::manifolds;

/// Their sides are flush, and must not hook into each other.
fn equal_boxes_that_overlap_part_along_their_row<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, depth) in variants(&[0.1, 1.0]).flat_map(|it| [0.02, 0.1, 0.3].map(|depth| (it, depth))) {
        let (mut world, block) = (variant.world::<S>(0.0), as_mesh(&variant.cuboid([0.5, 0.3, 0.4]), true));
        let [a, b] = [0.0, 1.0 - depth].map(|x| world.add(variant.body(block.clone(), [x, 0.0, 0.0])).unwrap());
        world.run(60);
        let apart = (world.get(b).position() - world.get(a).position()).dot(variant.along::<S>([1.0, 0.0, 0.0]));
        tally.check(1.0 - apart / variant.size, 0.012, (variant, depth));
    }
    tally.finish();
}

fn equal_boxes_that_collide_stay_apart<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, speed) in variants(&[0.1, 1.0]).flat_map(|it| [2.0, 25.0, 140.0].map(|speed| (it, speed))) {
        let (mut world, block) = (variant.world::<S>(0.0), as_mesh(&variant.cuboid([0.5, 0.3, 0.4]), true));
        let [a, b] = [(0.0, speed), (1.3, -speed)].map(|(x, speed)| {
            world
                .add(variant.body(block.clone(), [x, 0.0, 0.0]).velocity(variant.along::<S>([speed, 0.0, 0.0])))
                .unwrap()
        });
        world.run(60);
        tally.check(
            1.0 - world.get(b).position().distance(world.get(a).position()) / variant.size,
            0.012,
            (variant, speed),
        );
    }
    tally.finish();
}

fn a_small_one_comes_out_of_a_large_one<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, height) in variants(&[0.3, 1.0]).flat_map(|it| [0.97, 0.85, 0.6].map(|height| (it, height))) {
        let mut world = variant.world::<S>(G);
        let [large, small] = [[2.0, 1.0, 2.0], [0.1; 3]].map(|half| as_mesh(&variant.cuboid(half), true));
        world.add(variant.body(large, [0.0; 3]).kind(BodyKind::Fixed)).unwrap();
        let id = world.add(variant.body(small, [0.3, height, -0.5])).unwrap();
        world.run(120);
        let reached = world.get(id).position().dot(variant.along::<S>([0.0, 1.0, 0.0])) / variant.size;
        tally.check((reached - 1.1).abs(), 0.004, (variant, height));
    }
    tally.finish();
}

fn a_post_or_a_crossing_beam_comes_out_of_a_block<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, depth) in variants(&[0.3, 1.0]).flat_map(|it| [0.03, 0.15].map(|depth| (it, depth))) {
        for (half, is_first) in [[0.2, 2.0, 0.2], [3.0, 0.3, 0.3]].into_iter().flat_map(|it| [(it, true), (it, false)])
        {
            let mut world = variant.world::<S>(0.0);
            let [block, bar] = [[0.5, 0.4, 1.5], half].map(|half| as_mesh(&variant.cuboid(half), true));
            let mut bodies = [variant.body(block, [0.0, -0.4, 0.0]), variant.body(bar, [0.0, half[1] - depth, 0.0])];
            bodies.rotate_left(usize::from(is_first));
            let [a, b] = bodies.map(|body| world.add(body.locks(Locks::ROTATION)).unwrap());
            world.run(60);
            let apart = (world.get(b).position() - world.get(a).position()).dot(variant.along::<S>([0.0, 1.0, 0.0]));
            tally.check(0.4 + half[1] - apart.abs() / variant.size, 0.012, (variant, depth, half, is_first));
        }
    }
    tally.finish();
}

/// Its top is as near to the floor as the margin.
fn a_flat_block_lies_still_on_a_box<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..40 {
        let (mut dice, mut world) = (Dice::new(seed), world_with_floor::<S>());
        let (length, height) = (dice.between(0.03, 0.3), dice.between(0.003, 0.011));
        let corners = (0..1 << S::DIM).map(|corner: usize| {
            S::vector(std::array::from_fn(|axis| {
                [length, height, 0.5 * length][axis] * [-1.0, 1.0][corner >> axis & 1]
            }))
        });
        let block = dynamic(as_mesh(&Shape::hull(corners).unwrap(), true), [0.0, height + 0.01 + 0.1 * length, 0.0]);
        let id = world.add(block.rotation(S::about(dice.within(0.05)))).unwrap();
        world.run(120);
        tally.check(f32::from(!world.get(id).is_asleep()), 0.0, seed);
    }
    tally.finish();
}

/// A diamond or an octahedron.
fn spindle<S: Dim>(half: [f32; 3]) -> Shape<S> {
    Shape::hull((0..S::DIM).flat_map(|axis| [-1.0, 1.0].map(|side| S::Vector::along(axis, side * half[axis])))).unwrap()
}

/// Near a rim, a facet of one crosses those on both sides of the other.
fn thin_ones_that_overlap_a_little_are_parted_by_a_little<S: Dim>() {
    let (mut cases, mut deep) = (0, 0);
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let thin = dice.between(0.03, 0.15);
        let [a, b] = [(); 2].map(|()| spindle::<S>([thin, 1.0, dice.between(thin, 1.0)]));
        let mut place = Pose::new(S::vector(dice.within(2.0)), S::about(dice.within(3.0)));
        let deepest = |a: &Shape<S>, b: &Shape<S>, place: Pose<S>| {
            let found = manifolds(a, Pose::IDENTITY, b, place, 10.0).unwrap();
            let points = found.iter().flat_map(|it| it.points().iter().map(|point| (point.gap, it.normal)));
            points.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        };
        let ((gap, normal), depth) = (deepest(&a, &b, place), 0.3 * thin);
        place.position -= normal * (gap + depth);
        if (deepest(&a, &b, place).0 + depth).abs() < 0.1 * depth {
            cases += 1;
            deep += u32::from(deepest(&as_mesh(&a, true), &as_mesh(&b, true), place).0 < -4.0 * depth);
        }
    }
    // Where the hulls' way out is that of no two facets, the meshes' may be longer.
    assert!(cases > 300 && deep * 100 < cases, "{deep} of {cases}");
}

/// Its box is far thicker than it is.
fn a_small_one_rests_as_lightly_as_its_hull<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, half) in variants(&[1.0]).flat_map(|it| [0.001, 0.0017, 0.004].map(|half| (it, half))) {
        let corners = [[1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [0.3, -0.2, -0.6], [-0.2, 0.3, -0.6]];
        let hull = Shape::hull(corners.map(|it| S::vector(it) * half)).unwrap();
        let depths = [as_mesh(&hull, true), hull].map(|shape| {
            let mut world = world_with_floor::<S>();
            world.add(dynamic(shape, [0.0, 2.0 * half, 0.0]).rotation(variant.turn::<S>())).unwrap();
            world.run(120);
            world
                .contacts()
                .flat_map(|it| it.points().map(|point| -point.gap).collect::<Vec<_>>())
                .fold(0.0, f32::at_least)
        });
        tally.check(depths[0] / half, 0.04 * 0.35, (variant, half, depths));
    }
    tally.finish();
}

in_2d_and_3d!(
    thin_ones_that_overlap_a_little_are_parted_by_a_little,
    a_small_one_rests_as_lightly_as_its_hull,
    equal_boxes_that_overlap_part_along_their_row,
    equal_boxes_that_collide_stay_apart,
    a_small_one_comes_out_of_a_large_one,
    a_post_or_a_crossing_beam_comes_out_of_a_block,
    a_flat_block_lies_still_on_a_box,
);
