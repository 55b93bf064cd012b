//! A solid mesh is as solid to another as its hull would be.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_narrow::manifolds;
use std::f32::consts::TAU;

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
fn a_small_one_sinks_in_by_what_its_own_thickness_allows<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, half) in variants(&[1.0]).flat_map(|it| [0.001, 0.0017, 0.004].map(|half| (it, half))) {
        let corners = [[1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [0.3, -0.2, -0.6], [-0.2, 0.3, -0.6]];
        let hull = Shape::hull(corners.map(|it| S::vector(it) * half)).unwrap();
        let mut world = world_with_floor::<S>();
        world.add(dynamic(as_mesh(&hull, true), [0.0, 2.0 * half, 0.0]).rotation(variant.turn::<S>())).unwrap();
        world.run(120);
        let depth = world.contacts().flat_map(|it| it.points()).fold(0.0, |most, point| (-point.gap).at_least(most));
        tally.check(depth / half, 0.04 * 0.35, (variant, half));
    }
    tally.finish();
}

/// A gear or a star of radius `size`: as a solid mesh, and as convex parts that tell how deep two really overlap.
fn gear<S: Dim>(dice: &mut Dice, size: f32, half_height: f32) -> [Shape<S>; 2] {
    let (teeth, hub) = (5 + dice.below(5), dice.between(0.45, 0.8));
    let tooth = dice.pick(&[vec![(0.0, hub), (0.15, 1.0), (0.4, 1.0), (0.55, hub)], vec![(0.0, hub), (0.5, 1.0)]]);
    let count = teeth * tooth.len();
    // Each face has the rim, and then the center.
    let vertex = |index: usize| {
        let (face, place) = (index / (count + 1), index % (count + 1));
        let (phase, radius) = if place == count { (0.0, 0.0) } else { tooth[place % tooth.len()] };
        let turn = S::about([0.0, 0.0, ((place / tooth.len()) as f32 + phase) / teeth as f32 * TAU]);
        turn * S::vector([radius * size, 0.0, [half_height, -half_height][face]])
    };
    let triangles = (0..count).flat_map(|a| {
        let (b, back) = ((a + 1) % count, count + 1);
        let all = [[count, a, b], [count + back, b + back, a + back], [a, a + back, b], [b, a + back, b + back]];
        all.into_iter().take(3 * S::DIM - 5).map(|it| it.map(|index| index as u32))
    });
    let mesh = Shape::solid_mesh((0..(count + 1) * (S::DIM - 1)).map(vertex), triangles).unwrap();
    let prism = |places: Vec<usize>| {
        let corners = places.into_iter().flat_map(|it| [it % count, it % count + count + 1].map(vertex));
        (Pose::<S>::IDENTITY, Shape::hull(corners).unwrap())
    };
    let parts = (0..count).step_by(tooth.len()).map(|first| (first..first + tooth.len().max(3)).collect());
    let hub = (0..count).filter(|it| tooth[it % tooth.len()].1 == hub).collect();
    [mesh, Shape::compound(parts.chain([hub]).map(prism)).unwrap()]
}

fn overlap<S: Dim>([a, b]: [&Shape<S>; 2], poses: [Pose<S>; 2]) -> f32 {
    let found = manifolds(a, poses[0], b, poses[1], 0.0).unwrap();
    found.iter().flat_map(|it| it.points()).fold(0.0, |most, point| (-point.gap).at_least(most))
}

/// The deepest overlap among bodies, by their parts.
fn deepest<S: Dim>(world: &World<S>, bodies: &[(BodyId, Shape<S>)]) -> f32 {
    let pairs = bodies.iter().enumerate().flat_map(|(place, a)| bodies[..place].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| overlap([&a.1, &b.1], [a.0, b.0].map(|it| world.get(it).pose()))).fold(0.0, f32::at_least)
}

fn gears_in_a_bin_rest_on_each_other<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..if S::DIM == 2 { 60 } else { 6 } {
        let (mut dice, mut world) = (Dice::new(seed), world_with_floor::<S>());
        let size = dice.pick(&[0.03, 0.2, 1.0]);
        for (axis, side) in [0, 2].into_iter().take(S::DIM - 1).flat_map(|axis| [(axis, -3.0), (axis, 3.0)]) {
            let (mut half, mut place) = ([4.0 * size, 15.0 * size, 4.0 * size], [0.0; 3]);
            (half[axis], place[axis]) = (size, side * size);
            world.add(fixed(cuboid(half), place)).unwrap();
        }
        let gears = [1.2, 3.5, 5.8, 8.1, 10.4].map(|height| {
            let ([mesh, parts], [x, _, z]) = (gear::<S>(&mut dice, size, 0.25 * size), dice.within(0.6 * size));
            (world.add(dynamic(mesh, [x, height * size, z]).rotation(S::about(dice.within(3.0)))).unwrap(), parts)
        });
        world.run(300);
        // The soak's bound: 2% of the least side of a box around one.
        tally.check(deepest(&world, &gears) / size, 0.02 * if S::DIM == 2 { 1.7 } else { 0.5 }, seed);
    }
    tally.finish();
}

/// All that touches at first is near one rim, and the far one comes down within the step.
#[test]
fn a_gear_that_slaps_down_on_another_does_not_sink_in() {
    type S = carom_math::D3<f32>;
    let mut tally = Tally::default();
    for seed in 0..20 {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        let [[lower, lower_parts], [upper, upper_parts]] = [(); 2].map(|()| gear::<S>(&mut dice, 1.0, 0.15));
        let (tilt, spin) = (dice.between(0.01, 0.04), dice.between(2.0, 5.0));
        let rotation = S::about([0.0, -tilt, 0.0]) * S::about([0.0, 0.0, dice.between(0.0, TAU)]);
        let upper = dynamic(upper, [0.0, 0.0, 0.3 + tilt]).rotation(rotation).velocity([0.0, 0.0, -spin]);
        let upper = world.add(upper.angular_velocity([0.0, spin, 0.0])).unwrap();
        let gears = [(world.add(fixed(lower, [0.0; 3])).unwrap(), lower_parts), (upper, upper_parts)];
        tally.check(worst(&mut world, 5, |world| deepest(world, &gears)), 2.0 * SLOP, seed);
    }
    tally.finish();
}

#[test]
fn boxes_whose_triangles_are_not_wound_alike_stack() {
    type S = carom_math::D3<f32>;
    let mut tally = Tally::default();
    for (variant, period) in variants(&[0.2, 1.0]).flat_map(|it| [2, 5, 12].map(|period| (it, period))) {
        let (mut world, mut mesh) =
            (variant.floored::<S>(), variant.cuboid::<S>([0.5, 0.3, 0.4]).triangles(8).unwrap());
        mesh.indices.iter_mut().step_by(period).for_each(|triangle| triangle.reverse());
        let block = Shape::solid_mesh(mesh.vertices, mesh.indices).unwrap();
        let [_, top] =
            [[0.0, 0.3, 0.0], [0.1, 1.0, 0.15]].map(|at| world.add(variant.body(block.clone(), at)).unwrap());
        world.run(120);
        let height = world.get(top).position().dot(variant.along::<S>([0.0, 1.0, 0.0])) / variant.size;
        tally.check((height - 0.9).abs(), 0.02, (variant, period));
    }
    tally.finish();
}

in_2d_and_3d!(
    gears_in_a_bin_rest_on_each_other,
    thin_ones_that_overlap_a_little_are_parted_by_a_little,
    a_small_one_sinks_in_by_what_its_own_thickness_allows,
    equal_boxes_that_overlap_part_along_their_row,
    equal_boxes_that_collide_stay_apart,
    a_small_one_comes_out_of_a_large_one,
    a_post_or_a_crossing_beam_comes_out_of_a_block,
    a_flat_block_lies_still_on_a_box,
);
